/* Precompiled heads. A layer is a precompiled header that holds some pieces of a head, on top of
 * the layer for the pieces before them. The first worker that needs a layer makes it in the shared
 * folder, for all. */
#ifndef RS_READ_SOURCE_PARSE_PRECOMPILED_H
#define RS_READ_SOURCE_PARSE_PRECOMPILED_H

#include "read/source/parse/invocation.h"

typedef struct rs_layer rs_layer;

/* Call it before each source. Layers, and parses that were a `base`, may be freed. */
void rs_layers_begin(bool disk_may_have_changed);

/* Names the pieces, and gives the layer that holds most of them; NULL if there is none. It may
 * lower `job->portable`. */
rs_layer *rs_layer_for(rs_parse_job *job);

/* Parses a source on top of `layer`, which may be NULL, and gives the model's file the layers'
 * footprints. NULL if libclang fails, or if the source cannot be read on that layer. */
rs_parsed *rs_parse_on(const rs_parse_job *job, rs_layer *layer, const struct CXUnsavedFile *source,
                       rs_model *model);

/* Whether a header that is not the user's, precompiled or not, asks about one of those macros. */
bool rs_sdk_tests_any(const rs_layer *layer, const rs_parsed *parsed, const GPtrArray *macros);

/* Counts what reading the first `count` pieces has cost, and asks for a layer where one will pay.
 */
void rs_consider_layer(const rs_parse_job *job, const rs_layer *layer, const rs_parsed *parsed,
                       size_t count);

#endif
