/* Which declarations are the SDK's and which the user's. No marker separates the two. */
#ifndef RS_REWRITTEN_OWNERSHIP_H
#define RS_REWRITTEN_OWNERSHIP_H

#include "read/rewritten/text/input.h"

/* Sets each header's `sdk`, and the file's `sdk_ranges`. `own_classes` may be NULL. */
void rs_separate_sdk(rs_input *input);

#endif
