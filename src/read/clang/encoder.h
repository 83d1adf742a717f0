/* Type encodings. libclang has none for an ivar, its others vary by version, and they give `i`
 * for a type that is not known. Here each function gives NULL for such a type. */
#ifndef RS_READ_CLANG_ENCODER_H
#define RS_READ_CLANG_ENCODER_H

#include "read/clang/cursors.h"

/* As in an ivar table, with class and field names. */
const char *rs_encode_ivar(rs_arena *arena, CXCursor declaration);

const char *rs_encode_method(rs_arena *arena, CXCursor method);
const char *rs_encode_accessor(rs_arena *arena, CXCursor property, bool setter);

/* Without `D`, `V` and `?`. */
const char *rs_encode_property(rs_arena *arena, CXCursor property);

#endif
