/* Xcode's LinkFileList, or any other file with one path on each line. */
#ifndef RS_PROJECT_LINK_ORDER_H
#define RS_PROJECT_LINK_ORDER_H

#include <glib.h>
#include <rewrite-scan/model.h>

typedef struct rs_link_order rs_link_order;

/* NULL after an error in `problems`. */
rs_link_order *rs_link_order_load(const char *path, rs_model *problems);
void rs_link_order_free(rs_link_order *order);

/* Appends the paths in the list that are not object files or libraries, as copies. */
void rs_link_order_add_inputs(const rs_link_order *order, GPtrArray *inputs);

/* Sorts `inputs` by the list; those that it lacks go last, where libraries are linked. Says in
 * `problems` what did not match, and gives whether the list decides the whole order. */
bool rs_link_order_sort(const rs_link_order *order, GPtrArray *inputs, rs_model *problems);

#endif
