/* Where the file defines a type or a constant. Nothing is indexed until it is asked for, since
 * most files need few types, and those stand early. */
#ifndef RS_REWRITTEN_DEFINITIONS_H
#define RS_REWRITTEN_DEFINITIONS_H

#include "read/rewritten/text/slices.h"

typedef struct {
    const rs_slices *slices;
    GHashTable *typedefs, *tags, *enumerators, *aliases;
    const char *next_typedef; /* the first that is not indexed yet, or NULL */
} rs_definitions;

rs_definitions rs_definitions_new(const rs_slices *slices);
void rs_definitions_clear(rs_definitions *definitions);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(rs_definitions, rs_definitions_clear)

/* Each gives the defining text, without its `;`, or NULL. One text has one address. */
const rs_span *rs_find_typedef(rs_definitions *definitions, rs_span name);
const rs_span *rs_find_tag(rs_definitions *definitions, rs_span name);
const rs_span *rs_find_enumerator(rs_definitions *definitions, rs_span name);

/* The name of the class that `name` is an alias of, or NULL. */
const rs_span *rs_find_alias(rs_definitions *definitions, rs_span name);

#endif
