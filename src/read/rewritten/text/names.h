/* Pieces by name. The rewriter gives one name to several things, so position decides. */
#ifndef RS_REWRITTEN_NAMES_H
#define RS_REWRITTEN_NAMES_H

#include "read/rewritten/text/slices.h"

/* From a name to the array of the chunks that bear it, for those that `wanted` accepts. */
GHashTable *rs_names_index(const GPtrArray *chunks, bool (*wanted)(const rs_chunk *chunk));

/* The last before `at`, or failing that the first after it. NULL if there is none. */
const rs_chunk *rs_named_before(GHashTable *index, rs_span name, const char *at);

/* The first after `at`, or failing that the last before it. */
const rs_chunk *rs_named_after(GHashTable *index, rs_span name, const char *at);

#endif
