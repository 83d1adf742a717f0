/* What both readers put into a body in the same way: the wording of sends, constant strings, and
 * the fingerprint. */
#ifndef RS_ABI_BODIES_H
#define RS_ABI_BODIES_H

#include "base/arena.h"

/* The `expression` of a send whose receiver and selector are set: "[receiver a:1 b:2, 3]".
 * `arguments` holds their texts. A send with no selector is a subscript of unknown kind. */
const char *rs_message_text(rs_arena *arena, const rs_send *send, const char *const *arguments,
                            size_t count);

/* The same, for the send that `for (x in receiver)` makes. */
const char *rs_enumeration_text(rs_arena *arena, const rs_send *send);

/* `value` is NULL if the input does not show it. */
rs_string *rs_string_new(rs_arena *arena, const char *value, rs_location location);

/* As in source: @"a\n". */
void rs_append_string_literal(GString *out, const char *value);

/* Whether a C function with this body is listed, even if it holds no block. */
bool rs_body_uses_runtime(const rs_body *body);

/* `meaning` spells out all that a body's effect rests on. */
uint64_t rs_fingerprint_of(const GString *meaning);

#endif
