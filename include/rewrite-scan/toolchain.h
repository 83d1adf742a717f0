/* The compilers and SDKs on this computer, and running clang's rewriter. */
#ifndef REWRITE_SCAN_TOOLCHAIN_H
#define REWRITE_SCAN_TOOLCHAIN_H

#include <rewrite-scan/model.h>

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
} rs_toolchain;

/* Tries every clang in PATH and in Homebrew. Never NULL. */
RS_API rs_toolchain *rs_toolchain_find(void);
RS_API void rs_toolchain_free(rs_toolchain *toolchain);

/* The lists end with NULL. Their text comes from the input and from clang, as it is. */
typedef struct {
    char *text;     /* the rewriter's output; NULL if it failed */
    char *summary;  /* the compiler, target, SDK and flags used; or why it failed */
    char **details; /* after a failure, line by line: clang's errors, and what to do */
    char **inputs;  /* the source, and the headers that it brought in */
} rs_rewriting;

/* Runs `clang -rewrite-objc` on a .m or .mm file, with the flags that it needs; it writes nothing
 * outside a temporary folder. `compiler` is NULL for the first that has the rewriter. `flags` go
 * to clang and override ours; they end with NULL, or are NULL. Never NULL. */
RS_API rs_rewriting *rs_rewrite(const char *source, const char *compiler, const char *const *flags);
RS_API void rs_rewriting_free(rs_rewriting *rewriting);

#ifdef __cplusplus
}
#endif

#endif
