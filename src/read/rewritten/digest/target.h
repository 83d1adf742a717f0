/* What the file was rewritten for. It does not say, so this goes by the traces. */
#ifndef RS_REWRITTEN_TARGET_H
#define RS_REWRITTEN_TARGET_H

#include "abi/layout.h"
#include "read/rewritten/text/slices.h"

typedef struct {
    const char *triple;   /* one that lays out and encodes types as the real one does */
    int64_t pointer_size; /* 8 where the file does not show it */
    bool pointer_size_shown;
    rs_bit_field_rule bit_field_rule;
    bool arc;
} rs_target;

/* `x86_64` is for a file whose tables have shown that already. */
rs_target rs_find_target(const rs_slices *slices, bool x86_64);

rs_answer rs_find_arc(const rs_slices *slices, const rs_target *target);

#endif
