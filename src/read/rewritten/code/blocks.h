/* Blocks: their structs and functions, joined to the literals that make them. */
#ifndef RS_REWRITTEN_BLOCKS_H
#define RS_REWRITTEN_BLOCKS_H

#include "read/rewritten/code/bodies.h"

/* Call it once the methods and the C functions have been read. */
void rs_read_blocks(rs_code *code, bool arc);

#endif
