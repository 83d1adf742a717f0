/* What rs_scan() needs of a scanner, beyond the public API. */
#ifndef RS_SCAN_SCANNER_H
#define RS_SCAN_SCANNER_H

#include "project/plan.h"

/* Plans these inputs in place of any earlier ones. The plan stays the scanner's. */
const rs_plan *rs_scanner_plan(rs_scanner *scanner, const char *const *inputs, size_t count);

/* Queues one unit of the plan. `text` may be NULL. */
void rs_scanner_submit_unit(rs_scanner *scanner, const rs_unit *unit, GBytes *text, void *tag);

#endif
