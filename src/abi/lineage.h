/* Laying out a file's classes on their ancestors, as the compiler does.
 *
 * It emits each class at its @end, so it has not seen what a later @implementation adds. It works
 * out an ancestor's size when that is first needed, and again only after an ivar block in the
 * ancestor's @implementation. The runtime slides the offsets that come out too low. */
#ifndef RS_ABI_LINEAGE_H
#define RS_ABI_LINEAGE_H

#include "abi/layout.h"

typedef struct {
    int64_t size;         /* unpadded */
    const char *rests_on; /* the nearest class that may have more ivars than are shown */
} rs_class_end;

/* One class. The reader sets the first three fields, and the rest start as zero. */
typedef struct rs_lineage {
    const char *name;
    struct rs_lineage *parent;
    rs_ivars ivars;         /* of its interface and extensions; `unknown` gives an unknown size */
    rs_class_end inherited; /* without a parent, the reader sets this too */
    rs_class_end own;
    bool implemented, measured;
} rs_lineage;

/* Call it in the order of the implementations. `class` has all its ivars, with their origins. */
void rs_lay_out_implemented(rs_arena *arena, rs_lineage *lineage, rs_class *class,
                            rs_bit_field_rule rule);

/* For a class that the input only declares. Its size stays unknown, since its @implementation may
 * add ivars. */
void rs_lay_out_declared(rs_lineage *lineage, rs_class *class, rs_bit_field_rule rule);

#endif
