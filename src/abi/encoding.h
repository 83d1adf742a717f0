/* Type encodings: "^{CGPoint=dd}", "v20@0:8i16". Decoding takes linear time, and refuses what
 * nests deeper than RS_MAX_DEPTH. Texts that are returned belong to the arena. */
#ifndef RS_ABI_ENCODING_H
#define RS_ABI_ENCODING_H

#include <rewrite-scan/model.h>

/* The length of the first type in `encoding`, or 0 if it starts with none. */
size_t rs_encoding_length(const char *encoding);

/* The first type in C: "int (*)[3]", or with `name` "int (*name)[3]". NULL if it does not decode.
 * A bit-field is "unsigned int", or "unsigned int name : 3". */
const char *rs_encoding_spell(rs_arena *arena, const char *encoding, const char *name);

/* False where the encoding does not show them: an opaque struct, bit-fields, long double. With
 * 4-byte pointers nothing is aligned to more than 4 bytes, as on i386 and armv7. */
bool rs_encoding_measure(const char *encoding, int64_t pointer_size, int64_t *size,
                         int64_t *alignment);

/* One type of a method's encoding, and the number after it. */
typedef struct {
    const char *type;   /* its encoding; "" for a vector, which has none */
    const char *number; /* the offset, or for the result the size of all arguments; may be "" */
} rs_encoded_slot;
typedef RS_LIST(rs_encoded_slot) rs_slots;

/* Gives the result, self, _cmd, then the arguments. False if it does not decode. */
bool rs_encoding_split(rs_arena *arena, const char *encoding, rs_slots *slots);

/* Whether two types are the same, apart from qualifiers, class and member names, and the ways in
 * which targets spell BOOL. With `mixed_widths`, also those for NSInteger and CGFloat. What does
 * not decode agrees with anything. */
bool rs_encodings_agree(const char *one, const char *other, bool mixed_widths);

#endif
