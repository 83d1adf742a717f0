/* What a run is to read, and how that is linked: the units and programs that the named inputs,
 * the projects in them, the compile commands and the link order add up to. */
#ifndef RS_PROJECT_PLAN_H
#define RS_PROJECT_PLAN_H

#include "link/programs.h"
#include "project/inventory.h"
#include "read/request.h"

#include <rewrite-scan/scan.h>

typedef struct {
    rs_model *problems; /* all that the plan points to is in its arena */
    rs_units units;     /* in link order. A path has one for each way in which it is compiled */
    rs_link_plan *link;
    rs_names header_folders;   /* from which an import could name a header of the inputs */
    unsigned headers_checksum; /* of the paths of those headers */
    rs_names rests_on;         /* the projects, settings and lists that were read to make it */

    const rs_options *options;
    GHashTable *binaries;       /* private to binaries.c */
    struct rs_planner *planner; /* private to plan.c */
} rs_plan;

/* Never NULL. It borrows `options`. With no inputs, it plans what the link order or the build
 * lists. */
rs_plan *rs_plan_new(const char *const *inputs, size_t count, const rs_options *options);
void rs_plan_free(rs_plan *plan);

/* A unit for a file that the plan does not list, such as a new one in an editor. */
rs_unit *rs_plan_improvise(rs_plan *plan, const char *path);

/* Plans a source of a target, with `flags` unless a compile command gives them. The result goes
 * into an rs_linked_file as its `input`, and the plan then fills in its `unit`. */
size_t rs_plan_source(rs_plan *plan, rs_found_file *file, const char *const *flags,
                      const char *target);

#endif
