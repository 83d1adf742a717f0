/* What rs_scan() needs of a scanner, beyond the public API. */
#ifndef RS_SCAN_SCANNER_H
#define RS_SCAN_SCANNER_H

#include "project/plan.h"

/* A scanner for one pass over `inputs`. `plan` is set to its plan, which stays its own. */
rs_scanner *rs_scanner_for_batch(const char *const *inputs, size_t count, const rs_options *options,
                                 const rs_plan **plan);

/* Queues one unit of the plan. `text` may be NULL. */
void rs_scanner_submit_unit(rs_scanner *scanner, const rs_unit *unit, GBytes *text, void *tag);

#endif
