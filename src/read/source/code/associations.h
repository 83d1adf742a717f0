/* Calls of the associated-object functions, and whether what they store has another owner. */
#ifndef RS_SOURCE_ASSOCIATIONS_H
#define RS_SOURCE_ASSOCIATIONS_H

#include "read/source/code/locals.h"

typedef struct {
    rs_locals *locals;
    GHashTable
        *stored_locals; /* rs_association to the rs_local_variable whose fresh value it has */
} rs_associations;

void rs_associations_init(rs_associations *associations, rs_locals *locals);

/* Call it for each node, after its children and its sends. */
void rs_associations_read(rs_associations *associations, const rs_syntax *node, rs_body *body);

/* A local's value is not fresh if it is handed on anywhere, which only the end of the walk shows.
 */
void rs_associations_finish(rs_associations *associations);

#endif
