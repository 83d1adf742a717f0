/* Signs that a file was cut off, or lost a closing brace. */
#ifndef RS_READ_REWRITTEN_DAMAGE_H
#define RS_READ_REWRITTEN_DAMAGE_H

#include "read/rewritten/text/input.h"

void rs_report_damage(const rs_input *input);

/* Whether the text ends between a record's first word and its opening brace. */
bool rs_ends_in_record_head(const rs_slices *slices);

#endif
