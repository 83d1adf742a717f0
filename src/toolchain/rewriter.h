/* Running `clang -rewrite-objc`. */
#ifndef RS_TOOLCHAIN_REWRITER_H
#define RS_TOOLCHAIN_REWRITER_H

#include "toolchain/scratch.h"

#include <rewrite-scan/toolchain.h>

/* Puts headers that stand in for Apple's at the top of `scratch`. */
typedef bool rs_write_headers(const rs_scratch *scratch, GError **error);

/* rs_rewrite(). `write_headers` is called only if no SDK is found. */
rs_rewriting *rs_run_rewriter(const char *source, const char *compiler, const char *const *flags,
                              rs_write_headers *write_headers);

#endif
