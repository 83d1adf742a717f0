/* Saying why clang refused a source or crashed on it, and what to do. */
#ifndef RS_TOOLCHAIN_REFUSALS_H
#define RS_TOOLCHAIN_REFUSALS_H

#include "toolchain/process.h"

bool rs_clang_crashed(const rs_process *clang);
unsigned rs_count_errors(const rs_process *clang);

/* Both add lines to `details`. */
void rs_explain_errors(const rs_process *clang, GStrvBuilder *details);
void rs_explain_crash(const char *path, const char *text, GStrvBuilder *details);

#endif
