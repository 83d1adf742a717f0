/* Which Apple platform a source is rewritten for. */
#ifndef RS_TOOLCHAIN_PLATFORM_H
#define RS_TOOLCHAIN_PLATFORM_H

typedef struct {
    const char *target;
    const char *runtime; /* the whole flag; without a versioned runtime, __weak is an error */
    char *sdk;           /* a folder to g_free(), or NULL */
} rs_platform;

/* What `flags` ask for with -target or -isysroot; failing that macOS for a source that imports
 * AppKit, and otherwise iOS, unless only the macOS SDK is installed. */
rs_platform rs_choose_platform(const char *text, const char *const *flags);

#endif
