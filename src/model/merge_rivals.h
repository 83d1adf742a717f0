/* Choosing among the entries that several inputs have under one name. */
#ifndef RS_MODEL_MERGE_RIVALS_H
#define RS_MODEL_MERGE_RIVALS_H

#include "model/merge_outline.h"

typedef enum {
    RS_ENTRY_CLASS,
    RS_ENTRY_CATEGORY,
    RS_ENTRY_PROTOCOL,
    RS_ENTRY_FUNCTION, /* or whatever else holds blocks */
    RS_ENTRY_EXTENSION
} rs_entry_kind;

typedef struct rs_entry {
    rs_entry_kind kind;
    const char *title; /* "class Person": rivals have the same one */
    void *entity;      /* NULL for blocks whose owner is not in the model */
    size_t input;
    const rs_file *file;
    rs_location location;
    bool definition; /* false for what gives way to a definition */
    rs_content content;
    const struct rs_entry *owner; /* an extension's class, if its input implements that */
    bool dropped;
} rs_entry;
typedef RS_LIST(rs_entry) rs_entries;

/* Marks as dropped those of `rivals` that say nothing new. They are in link order. For extensions,
 * the classes must be settled first. Relative paths start at `folder`. */
void rs_settle_rivals(const rs_entries *rivals, const char *folder);

#endif
