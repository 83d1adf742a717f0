/* The user's C functions, and statements that were pasted without their function. */
#ifndef RS_REWRITTEN_FUNCTIONS_H
#define RS_REWRITTEN_FUNCTIONS_H

#include "read/rewritten/code/bodies.h"

/* Call it once the methods have claimed their functions. */
void rs_read_functions(rs_code *code);

/* Whether the text holds a send or a block literal as only the rewriter writes one. */
bool rs_holds_rewritten_send(rs_span text);

#endif
