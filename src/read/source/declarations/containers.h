/* A source's @interface and @protocol declarations, each read once, when it is first needed. */
#ifndef RS_READ_SOURCE_DECLARATIONS_CONTAINERS_H
#define RS_READ_SOURCE_DECLARATIONS_CONTAINERS_H

#include "abi/fold.h"
#include "abi/lineage.h"
#include "read/clang/declarations.h"
#include "read/source/parse/parsed.h"

/* What has been met of one class so far. */
typedef struct {
    GArray *extensions; /* CXCursor */
    rs_lineage lineage;
} rs_class_parts;

typedef struct {
    rs_parsed *parsed;
    rs_walker walker;
    rs_fold_context folder;
    GHashTable *declared, *protocols, *classes;
} rs_containers;

void rs_containers_init(rs_containers *containers, rs_parsed *parsed);
void rs_containers_clear(rs_containers *containers);

/* As rs_read_declared(), but a member on a line with an error has no encoding. */
const rs_declared *rs_containers_read(rs_containers *containers, CXCursor container);

/* A type of unknown size may be an object. */
void rs_doubt_ownership(rs_ivar *ivar);

/* `class` is the class's declaration, or a reference to it. */
rs_class_parts *rs_containers_parts(rs_containers *containers, CXCursor class);
rs_declared_list rs_containers_extensions(rs_containers *containers, CXCursor class);

/* A reference to a protocol that something read so far adopts. NULL for any other name. */
const CXCursor *rs_containers_protocol(const rs_containers *containers, const char *name);

#endif
