/* Which parts of a rewritten file are the SDK's, and which the user's. */
#ifndef RS_REWRITTEN_SDK_H
#define RS_REWRITTEN_SDK_H

#include "read/rewritten/text/input.h"

/* Sets `sdk` on the headings and the chunks, and fills the file's `sdk_ranges`. */
void rs_separate_sdk(rs_input *input);

#endif
