/* The targets of the Xcode projects among the inputs, and the programs that they make. */
#ifndef RS_PROJECT_XCODE_TARGETS_H
#define RS_PROJECT_XCODE_TARGETS_H

#include "project/link_order.h"
#include "project/plan.h"
#include "project/xcode/builds.h"

/* Reads the projects, and resolves the targets that the options pick and all that those link. It
 * lives as long as the inventory. NULL if no project is to be used. `order` may be NULL. */
rs_xcode *rs_xcode_open(rs_inventory *inventory, const rs_options *options,
                        const rs_link_order *order);

/* The flags for a source that no target has yet. NULL if it lies in no project's folder. */
const char *const *rs_flags_of_nearest_target(rs_xcode *xcode, const char *path);

/* Adds the units and programs of the picked targets. `order` is for their own objects. It is in
 * programs.c. */
void rs_plan_targets(rs_plan *plan, const rs_xcode *xcode, const rs_link_order *order);

#endif
