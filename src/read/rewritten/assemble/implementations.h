/* Each class and category that the file implements, from whichever of its parts are there: the
 * commented @implementation, the records, or only a list. */
#ifndef RS_REWRITTEN_IMPLEMENTATIONS_H
#define RS_REWRITTEN_IMPLEMENTATIONS_H

#include "read/rewritten/assemble/lists.h"

typedef enum {
    RS_LIST_INSTANCE_METHODS,
    RS_LIST_CLASS_METHODS,
    RS_LIST_PROTOCOLS,
    RS_LIST_PROPERTIES,
    RS_LIST_IVARS,
    RS_LIST_SLOTS
} rs_list_slot;

typedef struct {
    const char *class_name, *category;
    const rs_container *container;
    const rs_table *record, *ro, *meta, *meta_ro;
    rs_list lists[RS_LIST_SLOTS];
    rs_span text; /* the best place to point at */
    bool legacy;
} rs_implementation;

/* In the order in which the runtime meets them. */
GPtrArray *rs_find_implementations(const rs_assembly *assembly);

/* "K" or "K(C)". Free it with g_free(). */
char *rs_owner_key(const char *class_name, const char *category);

#endif
