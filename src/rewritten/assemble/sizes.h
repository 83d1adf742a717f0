/* Laying out a file's classes on their ancestors. */
#ifndef RS_REWRITTEN_SIZES_H
#define RS_REWRITTEN_SIZES_H

#include "rewritten/assemble/implementations.h"

/* What the file has of one class. */
typedef struct rs_class_entry {
    const char *name;
    const rs_container *interface;
    const rs_implementation *implementation;
    rs_declared_list extensions;
    rs_class *class; /* NULL if there are only extensions */
    struct rs_class_entry *parent;
    /* As the compiler knows them, at the point that the layout has reached. */
    bool measured;
    int64_t size;
    const char *size_rests_on;
} rs_class_entry;

/* Call it for the implemented classes in their order, as the compiler emits them, then the rest. */
void rs_lay_out_entry(const rs_target *target, rs_class_entry *entry);

#endif
