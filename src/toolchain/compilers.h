/* Finding the clangs that are installed, and trying what they can do. */
#ifndef RS_TOOLCHAIN_COMPILERS_H
#define RS_TOOLCHAIN_COMPILERS_H

#include <stdbool.h>

/* Absolute paths, to g_strfreev(): by folder as in PATH, then Homebrew's; in a folder, plain
 * `clang` and then the newest `clang-N`. Several names for one file count once. */
char **rs_find_compilers(void);

/* The rewriter is a build option of clang, so no version number tells. */
bool rs_has_rewriter(const char *compiler);

#endif
