/* From a source's containers to the model's classes, categories, extensions and protocols. */
#ifndef RS_READ_SOURCE_DECLARATIONS_ENTITIES_H
#define RS_READ_SOURCE_DECLARATIONS_ENTITIES_H

#include "read/source/parse/parsed.h"

/* Adds the user's to the model, and with `all` the SDK's. Those that are only declared may be
 * shared with other models, and must not be changed. Sets the file's `defines_symbols`. */
void rs_read_entities(rs_parsed *parsed, bool arc, bool all);

/* Adds the functions and blocks of the precompiled headers. */
void rs_add_precompiled_code(rs_parsed *parsed, bool arc);

#endif
