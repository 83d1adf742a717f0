/* Declarations as written, and how the compiler folds them into a class. */
#ifndef RS_ABI_DECLARED_H
#define RS_ABI_DECLARED_H

#include <rewrite-scan/model.h>

typedef enum {
    RS_DECLARED_INTERFACE,
    RS_DECLARED_EXTENSION,
    RS_DECLARED_CATEGORY,
    RS_DECLARED_PROTOCOL,
    RS_DECLARED_IMPLEMENTATION,
    RS_DECLARED_CATEGORY_IMPLEMENTATION
} rs_declared_kind;

/* One `@interface`, `@protocol` or `@implementation`, up to its `@end`. It holds no accessor or
 * ivar that a property only implies, and its properties' attributes lack `D` and `V`. */
typedef struct {
    rs_declared_kind kind;
    const char *name; /* the class's or the protocol's */
    const char *category;
    const char *superclass;
    const char *runtime_name;
    bool root, nonlazy, weak_import, non_runtime;
    bool direct_members;                    /* objc_direct_members */
    rs_ivars ivars;                         /* not laid out; an unnamed bit-field has a NULL name */
    bool constructs_ivars, destructs_ivars; /* some ivar needs .cxx_construct, .cxx_destruct */
    rs_members members;
    rs_location location;
} rs_declared;
typedef RS_LIST(rs_declared) rs_declared_list;

#endif
