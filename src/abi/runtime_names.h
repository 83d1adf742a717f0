/* The compiler lists a protocol under its objc_runtime_name. */
#ifndef RS_ABI_RUNTIME_NAMES_H
#define RS_ABI_RUNTIME_NAMES_H

#include <rewrite-scan/model.h>

/* Puts each protocol's `name` wherever a list still has its `source_name`. */
void rs_list_protocols_by_runtime_name(rs_model *model);

#endif
