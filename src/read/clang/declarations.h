/* The walker of Objective-C declarations that both readers share. */
#ifndef RS_READ_CLANG_DECLARATIONS_H
#define RS_READ_CLANG_DECLARATIONS_H

#include "abi/declared.h"
#include "read/clang/types.h"

typedef struct {
    rs_arena *arena;
    rs_location (*locate)(CXSourceRange range, void *data);
    void *data;
} rs_walker;

/* Whether rs_read_declared() takes this kind of cursor. */
bool rs_is_container(CXCursor cursor);

/* An @interface, category, extension, @protocol or @implementation. A member whose type is not
 * known is still delivered, without its encoding, attributes or size. */
rs_declared *rs_read_declared(const rs_walker *walker, CXCursor container);

rs_property *rs_read_property(const rs_walker *walker, CXCursor cursor);
bool rs_is_class_property(CXCursor property);

/* The ivar that an ivar, field or property declaration stands for. Not laid out. */
rs_ivar *rs_read_ivar(const rs_walker *walker, CXCursor declaration);

/* The getter or setter that the compiler makes for `property`, which `declaration` declares. */
rs_method *rs_make_accessor(rs_arena *arena, CXCursor declaration, const rs_property *property,
                            bool setter);

#endif
