/* Message sends, also those that dot syntax, subscripts, literals and `for ... in` stand for. */
#ifndef RS_SOURCE_SENDS_H
#define RS_SOURCE_SENDS_H

#include "read/source/code/syntax.h"
#include "read/source/parse/parsed.h"

/* Adds the sends or the constant string that `node` itself makes, and sets its `send` and `text`.
 * Call it after its children. */
void rs_read_sends(rs_parsed *parsed, rs_syntax *node, rs_body *body);

/* The type of an expression's value, also where it is a property's. */
CXType rs_value_type(const rs_syntax *node);

#endif
