/* One function, method or initializer: its sends, strings, pools, associations and blocks. */
#ifndef RS_SOURCE_BODIES_H
#define RS_SOURCE_BODIES_H

#include "read/source/parse/parsed.h"

/* Adds its blocks to the model; `owner` holds only where they stand. NULL if `declaration` has no
 * statements. */
rs_body *rs_read_source_body(rs_parsed *parsed, CXCursor declaration, const rs_block *owner,
                             bool arc);

#endif
