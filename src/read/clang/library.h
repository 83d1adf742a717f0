/* libclang, loaded at run time. With this header, each clang_ function loads it at its first call.
 */
#ifndef RS_READ_CLANG_LIBRARY_H
#define RS_READ_CLANG_LIBRARY_H

#include <clang-c/Index.h>
#include <stdbool.h>

/* The library that is, or would be, loaded. */
const char *rs_libclang_path(void);

/* Starts loading it on another thread. */
void rs_libclang_preload(void);

/* These load it. The first is NULL if that works, and otherwise says what to install. Only then may
 * a clang_ function be called. */
const char *rs_libclang_problem(void);
const char *rs_libclang_version(void); /* "Debian clang version 14.0.6"; NULL after a problem */
const char *rs_libclang_folder(void);  /* the one that holds clang/VERSION/include */
CXIndex rs_libclang_index(void);       /* the one of this process; NULL after a problem */

/* Whether a parse has asked for the index in vain. */
bool rs_libclang_was_missed(void);

void *rs_libclang_function(const char *name) __attribute__((returns_nonnull));

#define RS_LIBCLANG_CALL(name)                                                                     \
    (*({                                                                                           \
        static __typeof__(name) *name##_at;                                                        \
        name##_at ? name##_at : (name##_at = rs_libclang_function(#name));                         \
    }))

/* Made by the build: `#define clang_X RS_LIBCLANG_CALL(clang_X)` for each function. */
#include "libclang_calls.h"

#endif
