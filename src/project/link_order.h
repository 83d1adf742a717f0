/* Xcode's LinkFileList, or any other file with one path on each line. */
#ifndef RS_PROJECT_LINK_ORDER_H
#define RS_PROJECT_LINK_ORDER_H

#include "project/inventory.h"

typedef struct {
    const char *path;
    const char *product; /* X, if the list is X.LinkFileList; else NULL */
    rs_names entries;
} rs_link_order;

/* It lives as long as the inventory. NULL after an error in the inventory's problems. */
const rs_link_order *rs_link_order_load(rs_inventory *inventory, const char *path);

/* Adds the sources and rewriter output that it lists; if there are none, the binaries. */
void rs_link_order_add_inputs(const rs_link_order *order, rs_inventory *inventory);

/* Sorts `inputs` by the list and sets their `listed`. Those that it lacks go last, where libraries
 * are linked. Warns of what did not match. */
void rs_link_order_sort(const rs_link_order *order, rs_inventory *inventory,
                        rs_found_files *inputs);

#endif
