/* What a block's struct captures. */
#ifndef RS_REWRITTEN_CAPTURES_H
#define RS_REWRITTEN_CAPTURES_H

#include "read/rewritten/code/bodies.h"

/* The chunks that the rewriter writes for one block. In pasted text any may be absent. */
typedef struct {
    const rs_chunk *impl, *func, *desc, *copy, *dispose;
} rs_block_chunks;

/* Fills `captures` and `written_kind`. A static's address and a constant look like values here.
 * `structs` is an index of the rewriter's structs. False if the struct has no constructor. */
bool rs_read_captures(const rs_code *code, GHashTable *structs, const rs_block_chunks *chunks,
                      rs_block *block);

/* The variable that a __Block_byref struct holds, as "int age"; NULL if the text does not show it.
 */
const char *rs_byref_variable(const rs_input *input, const rs_chunk *byref);

#endif
