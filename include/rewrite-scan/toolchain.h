/* The compilers and SDKs on this computer, and running clang's rewriter. */
#ifndef REWRITE_SCAN_TOOLCHAIN_H
#define REWRITE_SCAN_TOOLCHAIN_H

#include <rewrite-scan/scan.h>

#ifdef __cplusplus
extern "C" {
#endif

typedef struct {
    char *path;
    char *version;     /* the first line of --version; NULL if it does not run */
    bool has_rewriter; /* as found by running it */
} rs_compiler;

typedef struct {
    char *libclang;         /* the version of the library that reads the inputs */
    rs_compiler *compilers; /* in the order in which rs_rewrite() tries them */
    size_t compiler_count;
    char *ios_sdk, *macos_sdk; /* folders, or NULL */
    /* Each is NULL unless there is something to say. */
    char *libclang_problem;  /* why none could be loaded; `libclang` is then NULL */
    char *xcrun_error;       /* what xcrun printed in place of an SDK */
    char *named_sdk;         /* by -isysroot, or else by SDKROOT */
    char *named_sdk_problem; /* "does not exist" */
} rs_toolchain;

/* Tries every clang in PATH and in Homebrew. Never NULL. */
RS_API rs_toolchain *rs_toolchain_find(void);
RS_API rs_toolchain *rs_toolchain_find_with(const rs_options *options); /* for its `clang_flags` */
RS_API void rs_toolchain_free(rs_toolchain *toolchain);

/* The lists end with NULL. Their text comes from the input and from clang, as it is. */
typedef struct {
    char *text;    /* the rewriter's output; NULL if it failed */
    char *summary; /* the compiler, target, SDK and flags used; or why it failed */
    char *
        *details;  /* line by line: what was changed to get it through; or errors, and what to do */
    char **inputs; /* the source, and the headers that it brought in */
} rs_rewriting;

/* Runs `clang -rewrite-objc` on a .m or .mm file, with the flags that it needs; it leaves no
 * file behind. `compiler` is NULL for the first that has the rewriter. `flags` go
 * to clang and override ours; they end with NULL, or are NULL. Never NULL. */
RS_API rs_rewriting *rs_rewrite(const char *source, const char *compiler, const char *const *flags);
/* The same with `clang_flags`, the named option "no-sdk", and the `timeout` after which the
 * rewriter is taken to hang; 0 goes by how long the source takes to compile. */
RS_API rs_rewriting *rs_rewrite_with(const char *source, const char *compiler,
                                     const rs_options *options);
RS_API void rs_rewriting_free(rs_rewriting *rewriting);

#ifdef __cplusplus
}
#endif

#endif
