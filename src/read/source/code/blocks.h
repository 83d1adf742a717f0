/* The block literals of one function, method or initializer, and what they capture. */
#ifndef RS_SOURCE_BLOCKS_H
#define RS_SOURCE_BLOCKS_H

#include "read/source/code/locals.h"

typedef struct {
    rs_parsed *parsed;
    const rs_block *owner; /* holds only where they stand */
    bool arc;
    GPtrArray *open; /* those that enclose the current node, outermost first */
    size_t count;    /* of those closed */
} rs_blocks;

void rs_blocks_init(rs_blocks *blocks, rs_parsed *parsed, const rs_block *owner, bool arc);
void rs_blocks_clear(rs_blocks *blocks);

void rs_blocks_open(rs_blocks *blocks, const rs_syntax *literal);
/* Adds the innermost open block to the model. */
const rs_block *rs_blocks_close(rs_blocks *blocks);

/* Of the innermost open block; NULL if there is none. */
rs_body *rs_blocks_body(const rs_blocks *blocks);

/* Makes the open blocks capture the variable, `self` or `this` that `node` uses, if any. */
void rs_blocks_note_use(rs_blocks *blocks, rs_locals *locals, const rs_syntax *node);

#endif
