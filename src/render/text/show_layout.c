/* An object's bytes: each ivar's offset and size, and the padding between them. */
#include "abi/attributes.h"
#include "abi/layout.h"
#include "render/text/show.h"

#include <inttypes.h>
#include <string.h>

/* Where a file does not show its pointer size, its reader lays it out for a 64-bit target. */
enum { MALLOC_GRAIN = 16, ASSUMED_POINTER_SIZE = 8 };

const char *rs_ivar_declaration(rs_printer *p, const rs_ivar *ivar) {
    const char *named =
        rs_declarator(p->memory, ivar->type ? ivar->type : "?", ivar->name ? ivar->name : "");
    /* A Class is unretained without saying so. */
    bool unretained =
        ivar->ownership == RS_OWNERSHIP_UNRETAINED && g_strcmp0(ivar->encoding, "#") != 0;
    const char *ownership = ivar->ownership == RS_OWNERSHIP_WEAK ? "__weak "
                            : unretained                         ? "__unsafe_unretained "
                                                                 : "";
    if (ivar->bit_width != RS_UNKNOWN)
        return RS_TEXT(p, "%s : %" PRId64 ";", named, ivar->bit_width);
    return RS_TEXT(p, "%s%s;", strstr(named, ownership) ? "" : ownership, named);
}

static const char *number(rs_printer *p, int64_t value) {
    return value == RS_UNKNOWN ? "?" : RS_TEXT(p, "%" PRId64, value);
}

static void add_bytes(rs_printer *p, rs_text_cell what, const char *offset, const char *size) {
    rs_add_row(p, (rs_text_row){RS_INDENT,
                                {what,
                                 {what.style == RS_PLAIN ? "//" : "", RS_DIM},
                                 {offset, RS_CYAN, true},
                                 {size, RS_CYAN}}});
}

static void add_padding(rs_printer *p, int64_t start, int64_t end) {
    if (start != RS_UNKNOWN && end > start)
        add_bytes(p, (rs_text_cell){"// padding", RS_DIM}, number(p, start),
                  number(p, end - start));
}

static const char *size_of(rs_printer *p, const rs_ivar *ivar) {
    if (ivar->bit_width == RS_UNKNOWN)
        return number(p, ivar->size);
    const char *bits = rs_counted(p, (size_t)ivar->bit_width, "bit", "s");
    return ivar->bit_offset > 0 ? RS_TEXT(p, "%s, from bit %" PRId64, bits, ivar->bit_offset)
                                : bits;
}

static int64_t end_of(const rs_ivar *ivar) {
    int64_t size = ivar->size, end;
    if (ivar->bit_width != RS_UNKNOWN && ivar->bit_offset == RS_UNKNOWN)
        return RS_UNKNOWN;
    if (ivar->bit_width != RS_UNKNOWN)
        size = (int64_t)(((uint64_t)ivar->bit_offset + (uint64_t)ivar->bit_width + 7) / 8);
    bool known = ivar->offset != RS_UNKNOWN && size != RS_UNKNOWN &&
                 !__builtin_add_overflow(ivar->offset, size, &end);
    return known ? end : RS_UNKNOWN;
}

static const char *describe_size(rs_printer *p, const rs_class *class, int64_t pointer_size) {
    int64_t size = class->instance_size;
    if (size == RS_UNKNOWN)
        return "the input does not show the size";
    if (class->layout_rests_on)
        return RS_TEXT(p, "at least %" PRId64 " bytes", size);
    if (pointer_size <= 0)
        pointer_size = ASSUMED_POINTER_SIZE;
    return RS_TEXT(
        p, "%" PRId64 " bytes; class_getInstanceSize %" PRId64 "; malloc_size about %" PRId64, size,
        rs_round_up(size, pointer_size), rs_round_up(MAX(size, 1), MALLOC_GRAIN));
}

void rs_add_layout(rs_printer *p, const rs_class *class, int64_t pointer_size) {
    int64_t end = class->root ? 0 : class->inherited_size;
    add_bytes(p, (rs_text_cell){"//", RS_DIM}, "offset", "size");
    if (end != 0)
        add_bytes(p,
                  (rs_text_cell){rs_joined(p, "// inherited", " from ", class->superclass), RS_DIM},
                  "0",
                  RS_TEXT(p, "%s%s", class->layout_rests_on && end != RS_UNKNOWN ? "at least " : "",
                          number(p, end)));
    RS_EACH (ivar, class->ivars) {
        add_padding(p, end, ivar->offset);
        add_bytes(p, (rs_text_cell){rs_ivar_declaration(p, ivar)}, number(p, ivar->offset),
                  size_of(p, ivar));
        end = end_of(ivar);
    }
    add_padding(p, end, class->instance_size);
    rs_print_table(p);
    rs_add_code(p, 0, (rs_text_cell){"}", RS_BOLD}, describe_size(p, class, pointer_size));
    if (class->layout_rests_on)
        rs_add_line(p, 0, RS_DIM,
                    RS_TEXT(p, "// The offsets slide at run time if %s has hidden ivars.",
                            class->layout_rests_on));
}
