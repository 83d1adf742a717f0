/* What a block's struct captures. */
#ifndef RS_REWRITTEN_CAPTURES_H
#define RS_REWRITTEN_CAPTURES_H

#include "read/rewritten/text/input.h"

/* The chunks that the rewriter writes for one block. Any but `impl` may be absent. */
typedef struct {
    const rs_chunk *impl, *func, *copy, *dispose;
} rs_block_pieces;

typedef struct {
    const rs_input *input;
    GHashTable *structs; /* see rs_names_index() */
    GHashTable *classes; /* the set of their names */
} rs_capture_context;

/* Fills `captures` and `written_kind` from the struct. False if it has no constructor. A static's
 * address and a constant look like values here. */
bool rs_read_captures(const rs_capture_context *context, const rs_block_pieces *chunks,
                      rs_block *block);

#endif
