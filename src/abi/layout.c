/* Placing ivars and bit-fields one after another, as the compiler does for Apple's targets. */
#include "abi/layout.h"

#include "model/build.h"

#include <limits.h>
#include <string.h>

/* The ivar table's fields are 32 bits wide. */
#define LARGEST_SIZE UINT32_MAX
#define APCS_UNIT_BITS 32

/* Positions count bits. A bit-field packs against its neighbour unless it would then straddle a
 * unit of its type; one of width 0 closes the unit. */
static int64_t place(rs_ivar *ivar, int64_t position, rs_bit_field_rule rule) {
    int64_t size = ivar->size * CHAR_BIT, alignment = ivar->alignment * CHAR_BIT;
    bool bit_field = ivar->bit_width != RS_UNKNOWN;
    bool straddles = rule != RS_BIT_FIELDS_APCS && position % alignment + ivar->bit_width > size;
    if (rule == RS_BIT_FIELDS_APCS && ivar->bit_width == 0)
        alignment = MAX(alignment, APCS_UNIT_BITS);
    if (ivar->bit_width <= 0 || straddles)
        position = rs_round_up(position, alignment);
    ivar->offset = position / CHAR_BIT;
    ivar->bit_offset = bit_field ? position % CHAR_BIT : RS_UNKNOWN;
    return position + (bit_field ? ivar->bit_width : size);
}

void rs_close_bit_fields(rs_arena *arena, rs_ivars *ivars) {
    if (ivars->count == 0 || ivars->items[ivars->count - 1]->bit_width <= 0)
        return;
    rs_ivar *closer = rs_ivar_new(arena, NULL);
    closer->size = closer->alignment = 1;
    closer->bit_width = 0;
    RS_APPEND(arena, *ivars, closer);
}

static bool can_place(const rs_ivar *ivar) {
    return ivar->size >= 0 && ivar->size <= LARGEST_SIZE && ivar->alignment > 0 &&
           ivar->alignment <= LARGEST_SIZE && ivar->bit_width <= LARGEST_SIZE;
}

int64_t rs_lay_out(const rs_ivars *ivars, int64_t start, rs_bit_field_rule rule) {
    bool known = start != RS_UNKNOWN;
    int64_t position = start * CHAR_BIT;
    RS_EACH (ivar, *ivars) {
        known = known && can_place(ivar);
        if (known)
            position = place(ivar, position, rule);
        else
            ivar->offset = ivar->bit_offset = RS_UNKNOWN;
    }
    return known && !ivars->unknown ? rs_round_up(position, CHAR_BIT) / CHAR_BIT : RS_UNKNOWN;
}

void rs_lay_out_class(rs_class *class, int64_t start, rs_bit_field_rule rule) {
    class->inherited_size = start;
    class->instance_size = rs_lay_out(&class->ivars, start, rule);
    class->instance_start =
        class->ivars.count ? class->ivars.items[0]->offset : class->instance_size;
    size_t named = 0;
    RS_EACH (ivar, class->ivars)
        if (ivar->name)
            class->ivars.items[named++] = ivar;
    class->ivars.count = named;
}

/* The two root classes hold `isa` and nothing else: the runtime's ABI fixes that. */
bool rs_may_hide_ivars(const char *class_name) {
    return strcmp(class_name, "NSObject") != 0 && strcmp(class_name, "NSProxy") != 0;
}
