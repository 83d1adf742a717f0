/* The declarations that survive only as comments, restored as Objective-C in the unit. */
#ifndef RS_REWRITTEN_RESTORED_H
#define RS_REWRITTEN_RESTORED_H

#include "read/rewritten/digest/containers.h"
#include "read/rewritten/digest/tables.h"

typedef struct {
    const rs_input *input;
    GPtrArray *containers;  /* the user's, and what they rest on, in the order of the text */
    GHashTable *interfaces; /* from a class's name to its container */
    GHashTable *protocols;
    GHashTable *letters; /* from the address of a property's name to its attributes after the type,
                            if that is unknown */
    GArray *written;
} rs_restored;

/* With `all`, the SDK's declarations too. */
rs_restored rs_restored_write(const rs_input *input, const rs_tables *tables, bool all,
                              rs_buffer *buffer);
void rs_restored_clear(rs_restored *restored);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(rs_restored, rs_restored_clear)

/* Fills each container from the parsed unit's top-level cursors, and reports each member that did
 * not come back. */
void rs_restored_read(rs_restored *restored, const rs_buffer *buffer, const GArray *cursors);

/* The same two steps for a few members of the SDK's containers, which give their `methods`. */
void rs_write_members_apart(const rs_input *input, const GPtrArray *containers, rs_buffer *buffer);
void rs_read_members_apart(const rs_input *input, const GPtrArray *containers,
                           const rs_buffer *buffer, const GArray *cursors);

#endif
