/* Type encodings. libclang has none for an ivar, its others vary by version, and they give `i`
 * for a type that is not known. Here each function gives NULL for such a type. */
#ifndef RS_CLANG_ENCODER_H
#define RS_CLANG_ENCODER_H

#include "clang/unit.h"

/* As in an ivar table, with class and field names. */
const char *rs_encode_ivar(rs_model *model, CXCursor declaration);

const char *rs_encode_method(rs_model *model, CXCursor method);
const char *rs_encode_accessor(rs_model *model, CXCursor property, bool setter);

/* Without `D`, `V` and `?`. */
const char *rs_encode_property(rs_model *model, CXCursor property);

#endif
