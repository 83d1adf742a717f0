/* Signs that a file was cut off, or garbled on its way through a web page. */
#ifndef RS_READ_REWRITTEN_DAMAGE_H
#define RS_READ_REWRITTEN_DAMAGE_H

#include "read/rewritten/text/input.h"

/* Reports it, and gives true, if none of the text can be trusted. */
bool rs_refuse_garbled(const rs_input *input);

void rs_report_damage(const rs_input *input);

/* Whether the text has some of the rewriter's that is too damaged to be read. */
bool rs_shows_damage(const rs_slices *slices);

/* _OBJC_IMAGE_INFO, or in the legacy ABI _OBJC_MODULES. */
bool rs_has_last_record(const rs_slices *slices);

#endif
