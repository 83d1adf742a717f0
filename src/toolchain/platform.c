/* Apple's platforms and their SDKs: which one flags or sources mean, and where its SDK is. */
#include "toolchain/platform.h"

#include "toolchain/process.h"

#include <string.h>

#define IOS_RUNTIME "-fobjc-runtime=ios-15.0"
#define WATCH_RUNTIME "-fobjc-runtime=watchos-8.0"

/* `marks` are parts of targets, of the names of SDKs and of flags such as -mios-version-min. */
static const struct {
    const char *marks[4];
    rs_platform platform;
} known[] = {
    {{"macabi"},
     {"maccatalyst", "Mac Catalyst", "macosx", "arm64-apple-ios15-macabi", "-mios-version-min=15.0",
      IOS_RUNTIME}},
    {{"macos", "darwin"},
     {"macos", "macOS", "macosx", "arm64-apple-macos11", "-mmacosx-version-min=11.0",
      "-fobjc-runtime=macosx-11.0"}},
    {{"tv*simulator"},
     {"tvos", "tvOS", "appletvsimulator", "arm64-apple-tvos15-simulator",
      "-mtvos-simulator-version-min=15.0", IOS_RUNTIME}},
    {{"tvos"},
     {"tvos", "tvOS", "appletvos", "arm64-apple-tvos15", "-mtvos-version-min=15.0", IOS_RUNTIME}},
    {{"watch*simulator"},
     {"watchos", "watchOS", "watchsimulator", "arm64-apple-watchos8-simulator",
      "-mwatchos-simulator-version-min=8.0", WATCH_RUNTIME}},
    {{"watchos"},
     {"watchos", "watchOS", "watchos", "arm64_32-apple-watchos8", "-mwatchos-version-min=8.0",
      WATCH_RUNTIME}},
    {{"xr*simulator"},
     {"visionos", "visionOS", "xrsimulator", "arm64-apple-xros1-simulator",
      "-mios-simulator-version-min=15.0", IOS_RUNTIME}},
    {{"xros"},
     {"visionos", "visionOS", "xros", "arm64-apple-xros1", "-mios-version-min=15.0", IOS_RUNTIME}},
    {{"iphonesimulator", "-ios*simulator", "-mios*simulator"},
     {"ios", "iOS", "iphonesimulator", "arm64-apple-ios15-simulator",
      "-mios-simulator-version-min=15.0", IOS_RUNTIME}},
    {{"iphoneos", "-ios", "-mios"},
     {"ios", "iOS", "iphoneos", "arm64-apple-ios15", "-mios-version-min=15.0", IOS_RUNTIME}},
};

const rs_platform *rs_platform_named(const char *name) {
    g_autofree char *base = g_path_get_basename(name ? name : "");
    g_autofree char *lower = g_ascii_strdown(base, -1);
    for (size_t i = 0; i < G_N_ELEMENTS(known); i++)
        for (const char *const *mark = known[i].marks; *mark; mark++) {
            g_autofree char *pattern = g_strconcat("*", *mark, "*", NULL);
            if (g_pattern_match_simple(pattern, lower))
                return &known[i].platform;
        }
    return NULL;
}

/* ---- Flags ---- */

static const char *const target_flags[] = {"-target", "--target", NULL};
static const char *const sdk_flags[] = {"-isysroot", "--sysroot", NULL};

/* Of `NAME VALUE`, `NAME=VALUE` or `-isysrootVALUE` at `flag`; NULL if another flag is there. */
static const char *value_at(const char *const *flag, const char *const *names) {
    for (; *names; names++) {
        if (!g_str_has_prefix(*flag, *names))
            continue;
        const char *rest = *flag + strlen(*names);
        if (!*rest || *rest == '=')
            return *rest ? rest + 1 : flag[1];
        if (*names == sdk_flags[0])
            return rest;
    }
    return NULL;
}

static const char *last_value(const char *const *flags, const char *const *names) {
    const char *last = NULL;
    for (; flags && *flags; flags++) {
        const char *value = value_at(flags, names);
        last = value ? value : last;
    }
    return last;
}

const char *rs_target_in(const char *const *flags) {
    return last_value(flags, target_flags);
}

const char *rs_sdk_in(const char *const *flags) {
    return last_value(flags, sdk_flags);
}

GPtrArray *rs_flags_without_sdk(const char *const *flags) {
    GPtrArray *kept = g_ptr_array_new();
    for (; flags && *flags; flags++) {
        const char *sdk = value_at(flags, sdk_flags);
        if (!sdk)
            g_ptr_array_add(kept, (gpointer)*flags);
        else if (sdk == flags[1])
            flags++;
    }
    return kept;
}

const rs_platform *rs_platform_in(const char *const *flags) {
    const rs_platform *platform = rs_platform_named(rs_target_in(flags));
    if (!platform)
        platform = rs_platform_named(rs_sdk_in(flags));
    for (; !platform && flags && *flags; flags++)
        if (g_str_has_prefix(*flags, "-m") && strstr(*flags, "-version-min="))
            platform = rs_platform_named(*flags);
    return platform;
}

const char *rs_default_target(const char *const *flags) {
    const rs_platform *platform = rs_platform_in(flags);
    return (platform ? platform : rs_platform_named("iphoneos"))->target;
}

/* ---- SDKs ---- */

typedef struct {
    char *folder, *problem;
} answer;

static answer *ask_xcrun(const char *sdk_name) {
    answer *found = g_new0(answer, 1);
    g_auto(rs_process) xcrun = rs_process_run(
        (const char *[]){"xcrun", "--sdk", sdk_name, "--show-sdk-path", NULL}, NULL, 0);
    g_autofree char *folder = rs_first_line(xcrun.output);
    if (xcrun.succeeded && folder && g_file_test(folder, G_FILE_TEST_IS_DIR))
        found->folder = g_steal_pointer(&folder);
    else if (xcrun.started)
        found->problem = rs_first_line(xcrun.errors);
    return found;
}

const char *rs_sdkroot(void) {
    const char *path = g_getenv("SDKROOT");
    return path && strchr(path, '/') ? path : NULL;
}

static bool has_folder(const char *sdk, const char *name) {
    g_autofree char *folder = g_build_filename(sdk, name, NULL);
    return g_file_test(folder, G_FILE_TEST_IS_DIR);
}

const char *rs_sdk_problem(const char *path) {
    if (!g_file_test(path, G_FILE_TEST_EXISTS))
        return "does not exist";
    return has_folder(path, "usr/include") || has_folder(path, "System/Library/Frameworks")
               ? NULL
               : "holds neither usr/include nor System/Library/Frameworks";
}

const char *rs_find_sdk(const rs_platform *platform, const char **problem) {
    const char *root = rs_sdkroot();
    const rs_platform *rooted = rs_platform_named(root);
    if (root && !rs_sdk_problem(root) &&
        (!rooted || strcmp(rooted->sdk_name, platform->sdk_name) == 0))
        return root;

    /* xcrun is slow, so a process asks it once for each name. */
    static GMutex mutex;
    static GHashTable *answers;
    g_mutex_lock(&mutex);
    if (!answers)
        answers = g_hash_table_new(g_str_hash, g_str_equal);
    if (!g_hash_table_contains(answers, platform->sdk_name))
        g_hash_table_insert(answers, (gpointer)platform->sdk_name, ask_xcrun(platform->sdk_name));
    const answer *found = g_hash_table_lookup(answers, platform->sdk_name);
    g_mutex_unlock(&mutex);
    if (problem)
        *problem = found->problem;
    return found->folder;
}

char *rs_cxx_headers_of(const char *sdk) {
    g_autofree char *folder = g_build_filename(sdk, "usr", "include", "c++", "v1", NULL);
    return g_file_test(folder, G_FILE_TEST_IS_DIR) ? g_steal_pointer(&folder) : NULL;
}

/* ---- Choosing ---- */

/* What the sources need goes before SDKROOT, which the `make` and `python3` of macOS set to its own
 * SDK. And it goes before what is installed: the Command Line Tools have no iOS SDK, and the
 * stand-in headers lose less of an iOS library than `#if TARGET_OS_IOS` would. */
const rs_platform *rs_choose_platform(rs_kits kits, bool use_sdks) {
    const rs_platform *ios = rs_platform_named("iphoneos"), *macos = rs_platform_named("macosx");
    const rs_platform *rooted = rs_platform_named(g_getenv("SDKROOT"));
    if (kits.appkit.needed > kits.uikit.needed)
        return macos;
    if (rooted && (rooted != macos || kits.uikit.needed == 0))
        return rooted;
    if (kits.uikit.named)
        return ios;
    bool only_macos = use_sdks && !rs_find_sdk(ios, NULL) && rs_find_sdk(macos, NULL);
    return kits.appkit.named || only_macos ? macos : ios;
}
