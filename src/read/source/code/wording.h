/* An expression as the model shows it: on one line, without comments or leading casts, and with
 * its sends, strings and blocks in their standard form. */
#ifndef RS_SOURCE_WORDING_H
#define RS_SOURCE_WORDING_H

#include "read/source/code/syntax.h"
#include "read/source/parse/parsed.h"

/* `operand` is a part of the expression `whole`, whose inner nodes already have their `text`.
 * Of what stands in a macro's definition, anything but a name, a literal or a call is "...". */
const char *rs_wording_of(rs_parsed *parsed, const rs_syntax *operand, const rs_syntax *whole);

/* The "a:b:" of `@selector(a:b:)`. NULL if a macro makes it in a way that is not followed. */
const char *rs_selector_named_by(rs_parsed *parsed, rs_arena *arena, const rs_syntax *node);

/* Of a string literal, with or without its `@`. */
const char *rs_string_value_of(rs_arena *arena, const rs_syntax *literal);

/* Sets the body's location and checksum from its statements. */
void rs_place_body(rs_parsed *parsed, rs_body *body, const rs_syntax *statements);

#endif
