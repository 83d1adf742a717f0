/* Where the compiler puts ivars on Apple targets. */
#ifndef RS_ABI_LAYOUT_H
#define RS_ABI_LAYOUT_H

#include <rewrite-scan/model.h>

/* 32-bit iOS follows the older ARM convention, in which a bit-field's type does not align it. */
typedef enum { RS_BIT_FIELDS_ALIGNED, RS_BIT_FIELDS_APCS } rs_bit_field_rule;

/* Appends the `char : 0` with which the compiler ends the ivars of an @interface or an extension
 * if the last is a bit-field. */
void rs_close_bit_fields(rs_arena *arena, rs_ivars *ivars);

static inline int64_t rs_round_up(int64_t value, int64_t multiple) {
    return (value + multiple - 1) / multiple * multiple;
}

/* Sets `offset` and `bit_offset` from each ivar's size, alignment and bit width, beginning at
 * `start`, the unpadded end of the superclass. Gives the unpadded end. From the first thing that
 * is RS_UNKNOWN on, offsets and the result are too. */
int64_t rs_lay_out(const rs_ivars *ivars, int64_t start, rs_bit_field_rule rule);

/* Lays out the class's ivars from `start`, sets its sizes and instance_start, and takes
 * out the unnamed bit-fields, which the compiler does not list. */
void rs_lay_out_class(rs_class *class, int64_t start, rs_bit_field_rule rule);

/* Whether an ancestor that the input only declares may have more ivars than it shows. */
bool rs_may_hide_ivars(const char *class_name);

#endif
