/* The stretches of a file that are not the user's, for an editor to fold. */
#ifndef RS_REWRITTEN_SDK_RANGES_H
#define RS_REWRITTEN_SDK_RANGES_H

#include "read/rewritten/text/input.h"

/* Fills the file's `sdk_ranges`, once the headers have been separated. */
void rs_find_sdk_ranges(const rs_input *input);

#endif
