/* Apple's platforms and their SDKs: which one is meant, and where it is. */
#ifndef RS_TOOLCHAIN_PLATFORM_H
#define RS_TOOLCHAIN_PLATFORM_H

#include "toolchain/survey.h"

typedef struct {
    const char *name;  /* as in the model: "ios" */
    const char *title; /* "iOS" */
    const char *sdk_name;
    const char *target;
    const char *version_flag; /* asks for the platform without settling the rest of the target */
    const char *runtime;      /* the whole flag; without a versioned runtime, __weak is an error */
} rs_platform;

/* Lists of flags end with NULL. These give the last -target and -isysroot, or NULL. */
const char *rs_target_in(const char *const *flags);
const char *rs_sdk_in(const char *const *flags);

/* The flags without those that name an SDK. The strings are borrowed, and no NULL ends them. */
GPtrArray *rs_flags_without_sdk(const char *const *flags);

/* The platform of a target or of an SDK's path or name. NULL if it is none of Apple's. */
const rs_platform *rs_platform_named(const char *name);

/* The one that flags ask for, by a target, an SDK or a least version. NULL if they do not. */
const rs_platform *rs_platform_in(const char *const *flags);

/* For flags that have no target: that of their platform, or else iOS's. */
const char *rs_default_target(const char *const *flags);

/* The one for sources whose flags leave it open. */
const rs_platform *rs_choose_platform(rs_kits kits, bool use_sdks);

/* SDKROOT if it is that platform's, or else what xcrun gives. NULL if there is none; `problem`,
 * which may be NULL, then gets xcrun's own error if it gave one. Both last as long as the process.
 */
const char *rs_find_sdk(const rs_platform *platform, const char **problem);

/* SDKROOT if it is a path, as Xcode sets it. NULL if it is not set, or is a name: "iphoneos". */
const char *rs_sdkroot(void);

/* Why that path is no SDK, as in "does not exist". NULL if it is one. */
const char *rs_sdk_problem(const char *path);

/* The folder of the SDK's C++ library, to g_free(). NULL if it has none. */
char *rs_cxx_headers_of(const char *sdk);

#endif
