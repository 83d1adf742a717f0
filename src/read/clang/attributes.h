/* What libclang shows of a declaration only as text: most attributes. */
#ifndef RS_READ_CLANG_ATTRIBUTES_H
#define RS_READ_CLANG_ATTRIBUTES_H

#include "read/clang/cursors.h"

/* Also through a macro, and in the spelling `__name__`. */
bool rs_has_attribute(CXCursor declaration, const char *name);

/* Of a class or a protocol. NULL without objc_runtime_name. */
const char *rs_runtime_name(rs_arena *arena, CXCursor declaration);

/* Of a field or an ivar, with `aligned` and `packed` applied. */
int64_t rs_field_alignment(CXCursor field);

/* NULL for an unnamed field. */
const char *rs_field_name(rs_arena *arena, CXCursor field);

#endif
