/* Choosing among the entries that several inputs have under one name. */
#ifndef RS_LINK_MERGE_RIVALS_H
#define RS_LINK_MERGE_RIVALS_H

#include "link/merge_outline.h"

typedef enum {
    RS_RIVAL_CLASS,
    RS_RIVAL_CATEGORY,
    RS_RIVAL_PROTOCOL,
    RS_RIVAL_FUNCTION, /* or whatever else holds blocks */
    RS_RIVAL_EXTENSION
} rs_rival_kind;

typedef struct rs_listing {
    rs_rival_kind kind;
    const char *title; /* "class Person": rivals have the same one */
    void *entity;      /* NULL for blocks whose owner is not in the model */
    size_t input;
    const rs_file *file;
    rs_location location;
    bool definition; /* false for what gives way to a definition */
    rs_content content;
    const struct rs_listing *owner; /* an extension's class, if its input implements that */
    bool dropped;
} rs_listing;
typedef RS_LIST(rs_listing) rs_listings;

/* Marks as dropped those of `rivals` that say nothing new. They are in link order. For extensions,
 * the classes must be settled first. Relative paths start at `folder`. */
void rs_settle_rivals(const rs_listings *rivals, const char *folder);

#endif
