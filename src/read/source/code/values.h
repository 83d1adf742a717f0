/* The terms of a function's expressions, and its calls of the associated-object functions. */
#ifndef RS_SOURCE_VALUES_H
#define RS_SOURCE_VALUES_H

#include "read/source/code/locals.h"

/* Call the first before a node's children, and the second after them and after its sends. `body` is
 * the innermost one. */
void rs_values_enter(rs_flow *flow, rs_locals *locals, rs_syntax *node);
void rs_values_leave(rs_flow *flow, rs_locals *locals, rs_syntax *node, rs_body *body);

#endif
