/* What a libclang type is called, how large it is and who owns its value. */
#ifndef RS_READ_CLANG_TYPES_H
#define RS_READ_CLANG_TYPES_H

#include "read/clang/cursors.h"

/* A reader puts this first in its unit, and then declares each name that it cannot resolve:
 *     typedef __rs_unknown Name;
 *     @interface Name : __rs_unknown_class @end    (if it is only likely to be a class) */
#define RS_UNKNOWN_TYPE "__rs_unknown"
#define RS_UNKNOWN_CLASS "__rs_unknown_class"
#define RS_UNKNOWN_PRELUDE "typedef int " RS_UNKNOWN_TYPE "; @interface " RS_UNKNOWN_CLASS " @end\n"

/* In the author's names, without nullability or ownership qualifiers. */
const char *rs_type_name(rs_arena *arena, CXType type);

/* One step through a typedef, `typeof` or the like; an invalid type if there is none to take. */
CXType rs_desugar(CXType type);

/* Desugars until the type is of the same kind as its canonical form. */
CXType rs_shape_of(CXType type);

/* Whether the type itself is an unresolved name, under any typedefs. */
bool rs_type_is_unknown(CXType type);

/* Whether the class is only taken to be one. */
bool rs_class_is_unknown(CXCursor interface);

/* In bytes; RS_UNKNOWN if it rests on an unresolved name. */
int64_t rs_type_size(CXType type);

int64_t rs_pointer_size(CXTranslationUnit unit);

/* An array of CXCursor: a struct's or a union's fields, unnamed ones too. */
GArray *rs_fields(CXType record);

/* An object or a block. */
bool rs_type_is_retainable(CXType type);

/* `Class`, with or without protocols. */
bool rs_type_is_class_object(CXType type);

/* The qualifier in force on an object, a block or an array of them. */
rs_ownership rs_type_ownership(CXType type);

/* Whether an ivar of this type takes part in .cxx_construct, or in .cxx_destruct. */
bool rs_type_needs_construction(CXType type);
bool rs_type_needs_destruction(CXType type);

#endif
