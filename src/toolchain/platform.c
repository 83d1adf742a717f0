#include "toolchain/platform.h"

#include "toolchain/sdk.h"

#include <glib.h>
#include <string.h>

typedef struct {
    const char *sdk_name;
    const char *mark; /* matches its targets and the names of its SDK folders */
    const char *target, *runtime;
} known_platform;

enum { SIMULATOR, MACOS, IOS };
static const known_platform known[] = {
    [SIMULATOR] = {"iphonesimulator", "ios.*simulator|iPhoneSimulator",
                   "arm64-apple-ios15-simulator", "-fobjc-runtime=ios-15.0"},
    [MACOS] = {"macosx", "macos|darwin|MacOSX", "arm64-apple-macos11",
               "-fobjc-runtime=macosx-11.0"},
    [IOS] = {"iphoneos", "", "arm64-apple-ios15", "-fobjc-runtime=ios-15.0"},
};

/* The value in the last `NAME VALUE` or `JOINEDVALUE`. */
static const char *flag_value(const char *const *flags, const char *name, const char *joined) {
    const char *value = NULL;
    for (; *flags; flags++) {
        if (g_str_equal(*flags, name))
            value = flags[1];
        else if (g_str_has_prefix(*flags, joined))
            value = *flags + strlen(joined);
    }
    return value;
}

static const known_platform *platform_named(const char *name) {
    const known_platform *platform = known;
    while (platform != &known[IOS] && !g_regex_match_simple(platform->mark, name, G_REGEX_RAW, 0))
        platform++;
    return platform;
}

static const char *runtime_flag(const known_platform *platform, const char *const *flags) {
    const char *runtime = g_strv_contains(flags, "-rewrite-legacy-objc")
                              ? "-fobjc-runtime=macosx-fragile-10.6"
                              : platform->runtime;
    for (; *flags; flags++)
        if (g_str_has_prefix(*flags, "-fobjc-runtime="))
            runtime = *flags;
    return runtime;
}

rs_platform rs_choose_platform(const char *text, const char *const *flags) {
    const char *target = flag_value(flags, "-target", "--target=");
    const char *given_sdk = flag_value(flags, "-isysroot", "--sysroot=");
    const known_platform *platform = &known[IOS];
    if (target || given_sdk)
        platform = platform_named(target ? target : given_sdk);
    else if (strstr(text, "<AppKit/") || strstr(text, "<Cocoa/"))
        platform = &known[MACOS];

    char *sdk = given_sdk ? g_strdup(given_sdk) : rs_find_sdk(platform->sdk_name);
    /* The Command Line Tools have no iOS SDK. */
    if (!sdk && !target && platform == &known[IOS] && !strstr(text, "<UIKit/") &&
        (sdk = rs_find_sdk(known[MACOS].sdk_name)))
        platform = &known[MACOS];
    return (rs_platform){target ? target : platform->target, runtime_flag(platform, flags), sdk};
}
