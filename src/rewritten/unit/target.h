/* What the file was rewritten for. It does not say, so this goes by the traces. */
#ifndef RS_REWRITTEN_TARGET_H
#define RS_REWRITTEN_TARGET_H

#include "rewritten/text/slices.h"

/* 4, 8 or RS_UNKNOWN. */
int64_t rs_find_pointer_size(const rs_slices *slices);

/* ARC leaves no trace but ownership qualifiers. */
bool rs_shows_arc(const rs_slices *slices);

#endif
