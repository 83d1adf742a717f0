/* What an encoding says of a type's size and of a method's slots, and whether two agree. */
#include "abi/encoding.h"

#include "abi/encoding_tree.h"
#include "abi/layout.h"
#include "model/build.h"

#include <string.h>

size_t rs_encoding_length(const char *encoding) {
    const char *end = encoding;
    g_autofree rs_type *type = rs_type_parse(&end);
    return type && type->code != RS_VECTOR ? (size_t)(end - encoding) : 0;
}

/* ---- Size and alignment ---- */

typedef struct {
    int64_t size, alignment;
} shape;

/* Keeps sums of sizes far from overflow. */
#define LARGEST_SIZE (INT64_C(1) << 60)

static bool measure(const rs_type *type, int64_t pointer_size, shape *out);

static bool measure_record(const rs_type *type, int64_t pointer_size, shape *out) {
    *out = (shape){0, 1};
    RS_EACH_PART(member, type) {
        shape part;
        if (!measure(member, pointer_size, &part))
            return false;
        int64_t start = type->code == '(' ? 0 : rs_round_up(out->size, part.alignment);
        out->size = MAX(out->size, start + part.size);
        out->alignment = MAX(out->alignment, part.alignment);
        if (out->size > LARGEST_SIZE)
            return false;
    }
    out->size = rs_round_up(out->size, out->alignment);
    return type->extent > 1;
}

static bool measure_array(const rs_type *element, int64_t count, int64_t pointer_size, shape *out) {
    return measure(element, pointer_size, out) &&
           !__builtin_mul_overflow(out->size, count, &out->size) && out->size <= LARGEST_SIZE;
}

static bool measure(const rs_type *type, int64_t pointer_size, shape *out) {
    const rs_scalar *scalar = rs_scalar_of(type->code);
    if (type->code == '@' || type->code == '^' || (scalar && scalar->size == RS_POINTER_SIZED)) {
        *out = (shape){pointer_size, pointer_size};
        return pointer_size > 0;
    }
    switch (type->code) {
    case '{':
    case '(':
        return measure_record(type, pointer_size, out);
    case '[':
        return measure_array(type + 1, type->count, pointer_size, out);
    case 'j':
        return measure_array(type + 1, 2, pointer_size, out);
    case 'A': /* an atomic scalar is aligned to its size; an atomic struct may be padded */
        if (type[1].code == '{' || type[1].code == '(' || !measure(type + 1, pointer_size, out))
            return false;
        out->alignment = out->size;
        return out->size > 0 && out->size <= 16;
    default:
        if (!scalar || scalar->size == 0)
            return false;
        *out = (shape){scalar->size, pointer_size == 4 ? MIN(scalar->size, 4) : scalar->size};
        return true;
    }
}

bool rs_encoding_measure(const char *encoding, int64_t pointer_size, int64_t *size,
                         int64_t *alignment) {
    g_autofree rs_type *type = rs_type_parse(&encoding);
    shape measured;
    if (!type || !measure(type, pointer_size, &measured))
        return false;
    *size = measured.size;
    *alignment = measured.alignment;
    return true;
}

/* ---- Methods ---- */

/* A vector has no encoding, so its offset runs on from the one before: ":816" is ":8", then a
 * vector at 16. An offset is not above the total, and not below the one before. */
static size_t offset_length(const char *digits, uint64_t previous, uint64_t total) {
    size_t length = 0, shortest = 0;
    for (uint64_t value = 0; g_ascii_isdigit(digits[length]);) {
        value = value * 10 + (uint64_t)(digits[length++] - '0');
        if (value > total && shortest > 0)
            return shortest;
        if (value > previous && shortest == 0)
            shortest = length;
    }
    return length;
}

bool rs_encoding_split(rs_arena *arena, const char *encoding, rs_slots *slots) {
    *slots = (rs_slots){0};
    uint64_t total = 0, previous = 0;
    for (const char *at = encoding; *at;) {
        const char *start = at;
        g_autofree rs_type *type = rs_type_parse(&at);
        size_t digits = offset_length(at, previous, slots->count > 0 ? total : UINT64_MAX);
        if (!type || at + digits == start)
            return false;
        rs_encoded_slot slot = {rs_copy_range(arena, start, (size_t)(at - start)),
                                rs_copy_range(arena, at, digits)};
        *(slots->count > 0 ? &previous : &total) = g_ascii_strtoull(slot.number, NULL, 10);
        RS_APPEND(arena, *slots, RS_COPY(arena, &slot));
        at += digits;
    }
    return slots->count >= 3 && *slots->items[1]->type != '\0' && *slots->items[2]->type != '\0';
}

/* ---- Comparing ---- */

static bool both_in(const char *codes, char one, char other) {
    return strchr(codes, one) && strchr(codes, other);
}

static bool codes_agree(char one, char other, bool mixed_widths) {
    if (one == RS_VECTOR || other == RS_VECTOR)
        return one == other;
    if (one == other || both_in("Bc", one, other) || both_in("BC", one, other))
        return true;
    return mixed_widths &&
           (both_in("ilq", one, other) || both_in("ILQ", one, other) || both_in("fd", one, other));
}

/* BOOL * is *, ^c or ^B. */
static bool points_to_bytes(const rs_type *type) {
    return type->code == '*' || (type->code == '^' && codes_agree(type[1].code, 'B', false));
}

static bool same_span(rs_excerpt one, rs_excerpt other) {
    return one.length == other.length && memcmp(one.at, other.at, one.length) == 0;
}

static bool types_agree(const rs_type *one, const rs_type *other, bool mixed_widths) {
    /* An object, a block and a class are passed alike, and each is an `id`. */
    if (both_in("@#", one->code, other->code))
        return true;
    if (points_to_bytes(one) && points_to_bytes(other))
        return true;
    if (!codes_agree(one->code, other->code, mixed_widths) || one->count != other->count)
        return false;
    if ((one->code == '{' || one->code == '(') && !same_span(one->name, other->name))
        return false;
    if (one->extent == 1 || other->extent == 1)
        return true; /* no parts, or parts left out on one side */
    const rs_type *rival = other + 1, *end = other + other->extent;
    RS_EACH_PART(part, one) {
        if (rival == end || !types_agree(part, rival, mixed_widths))
            return false;
        rival += rival->extent;
    }
    return rival == end;
}

bool rs_encodings_agree(const char *one, const char *other, bool mixed_widths) {
    g_autofree rs_type *first = rs_type_parse(&one);
    g_autofree rs_type *second = rs_type_parse(&other);
    return !first || !second || types_agree(first, second, mixed_widths);
}
