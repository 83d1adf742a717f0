#include "read/source/parse/settings.h"

#include "read/source/standin.h"

#include <stdbool.h>
#include <string.h>

/* What the user's flags settle. */
typedef struct {
    const char *sdk;
    bool target, runtime, arc_stated, foundation;
    bool host; /* they are for this machine's own headers or runtime, such as GNUstep's */
} given;

/* The value of `-Ivalue`, `-I value` or `--sysroot=value`; NULL for another flag. */
static const char *value_of(const char *const *flag, const char *name) {
    if (!g_str_has_prefix(*flag, name))
        return NULL;
    const char *joined = *flag + strlen(name);
    return *joined ? joined + (*joined == '=') : flag[1];
}

static const char *either(const char *const *flag, const char *first, const char *second) {
    const char *value = value_of(flag, first);
    return value ? value : value_of(flag, second);
}

static bool holds(const char *folder, const char *name) {
    g_autofree char *path = folder ? g_build_filename(folder, name, NULL) : NULL;
    return path && g_file_test(path, G_FILE_TEST_EXISTS);
}

static bool leads_to_foundation(const char *const *flag) {
    const char *folder = either(flag, "-isystem", "-idirafter");
    return holds(folder ? folder : value_of(flag, "-I"), "Foundation/NSObject.h") ||
           holds(either(flag, "-F", "-iframework"), "Foundation.framework");
}

static void read_flag(rs_compile_flags *settings, given *user, const char *const *flag) {
    const char *sdk = either(flag, "-isysroot", "--sysroot");
    const char *target = either(flag, "-target", "--target");
    const char *folder = either(flag, "-I", "-iquote");
    const char *runtime = value_of(flag, "-fobjc-runtime");
    user->sdk = sdk ? sdk : user->sdk;
    user->target |= target || strcmp(*flag, "-arch") == 0;
    user->runtime |= runtime != NULL;
    user->foundation = user->foundation || leads_to_foundation(flag);
    user->host |= (target && !strstr(target, "apple")) || (runtime && *runtime == 'g') ||
                  g_str_has_prefix(*flag, "/usr/include") || strstr(*flag, "-I/usr/include") ||
                  strstr(*flag, "GNUstep");
    settings->names_prefix_header |= g_str_has_prefix(*flag, "-include");
    static const char *const searched[] = {"-I",         "-iquote", "-isystem",
                                           "-idirafter", "-F",      "-iframework"};
    for (size_t i = 0; i < G_N_ELEMENTS(searched); i++)
        if (value_of(flag, searched[i]))
            g_ptr_array_add(settings->searched, g_strdup(value_of(flag, searched[i])));
    if (folder)
        g_ptr_array_add(settings->include_folders, (gpointer)folder);
    if (strcmp(*flag, "-fobjc-arc") == 0 || strcmp(*flag, "-fno-objc-arc") == 0) {
        user->arc_stated = true;
        settings->arc = strcmp(*flag, "-fobjc-arc") == 0;
    }
}

/* clang's own headers (stdarg.h), which libclang does not find by itself once it is packaged. */
static const char *resource_folder(void) {
    static char *found;
    if (found)
        return found;
    g_autofree char *versions = g_build_filename(rs_llvm_library_folder, "clang", NULL);
    g_autoptr(GDir) listing = g_dir_open(versions, 0, NULL);
    for (const char *name; !found && listing && (name = g_dir_read_name(listing));) {
        g_autofree char *probe = g_build_filename(versions, name, "include", "stdarg.h", NULL);
        if (g_file_test(probe, G_FILE_TEST_EXISTS))
            found = g_build_filename(versions, name, NULL);
    }
    return found;
}

static void add_all(GPtrArray *flags, const char *const *more) {
    for (; more && *more; more++)
        g_ptr_array_add(flags, (gpointer)*more);
}
#define ADD(flags, ...) add_all(flags, (const char *const[]){__VA_ARGS__, NULL})

/* An SDK with no target is taken for Apple silicon, except macOS's on a Mac. */
static const char *default_target(const given *user) {
    if (!user->sdk || strstr(user->sdk, "iPhoneOS"))
        return "arm64-apple-ios15";
    if (strstr(user->sdk, "iPhone"))
        return "arm64-apple-ios15-simulator";
#ifdef __APPLE__
    return NULL;
#else
    return "arm64-apple-macos11";
#endif
}

static void add_platform(GPtrArray *flags, const given *user) {
    if (!user->sdk && !user->host)
        ADD(flags, "-nostdlibinc");
    if (!user->target && !user->host && default_target(user))
        ADD(flags, "-target", default_target(user));
    else if (!user->target && user->host && !user->runtime)
        ADD(flags, "-fobjc-runtime=macosx-11.0");
}

void rs_settings_init(rs_compile_flags *settings, const rs_request *request) {
    *settings =
        (rs_compile_flags){.flags = g_ptr_array_new(), .include_folders = g_ptr_array_new()};
    settings->searched = g_ptr_array_new_with_free_func(g_free);
    given user = {0};
    for (const char *const *flag = request->unit->flags; flag && *flag; flag++)
        read_flag(settings, &user, flag);
    if (user.sdk) {
        g_ptr_array_add(settings->searched, g_build_filename(user.sdk, "usr/include", NULL));
        g_ptr_array_add(settings->searched,
                        g_build_filename(user.sdk, "System/Library/Frameworks", NULL));
    }
    settings->standin = !user.foundation && !holds(user.sdk, "usr/include") &&
                        !holds(user.sdk, "System/Library/Frameworks");
    settings->names_prefix_header |= user.arc_stated;
    settings->arc_assumed = !user.arc_stated && !user.target && !user.host;
    settings->arc |= settings->arc_assumed;

    GPtrArray *flags = settings->flags;
    ADD(flags, "-x",
        g_str_has_suffix(request->path, ".mm") || g_str_has_suffix(request->path, ".M")
            ? "objective-c++"
            : "objective-c",
        "-fblocks", "-fobjc-exceptions");
    if (resource_folder())
        ADD(flags, "-resource-dir", resource_folder());
    add_platform(flags, &user);
    add_all(flags, request->unit->flags);
    ADD(flags, "-I", RS_QUOTED_FOLDER, "-idirafter", RS_STANDIN_FOLDER, "-idirafter",
        RS_ANGLED_FOLDER);
}

void rs_settings_clear(rs_compile_flags *settings) {
    g_ptr_array_unref(settings->flags);
    g_ptr_array_unref(settings->searched);
    g_ptr_array_unref(settings->include_folders);
}

GPtrArray *rs_settings_flags(const rs_compile_flags *settings, rs_arc_mode mode) {
    GPtrArray *flags = g_ptr_array_copy(settings->flags, NULL, NULL);
    if (settings->arc && mode != RS_ARC_ON)
        ADD(flags, "-fno-objc-arc", "-fobjc-weak");
    if (mode == RS_ARC_PRETENDED)
        ADD(flags, "-D__has_feature(x)=(__rs_has_##x || __has_extension(x))",
            "-D__rs_has_objc_arc");
    if (mode == RS_ARC_ON && settings->arc_assumed)
        ADD(flags, "-fobjc-arc");
    return flags;
}
