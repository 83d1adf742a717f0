/* How messages name things. The texts belong to `memory`. */
#ifndef RS_ANALYSIS_NAMES_H
#define RS_ANALYSIS_NAMES_H

#include <rewrite-scan/analysis.h>

/* "Person (Eat)", or "Person" without a category. */
const char *rs_name_container(rs_arena *memory, const char *class_name, const char *category);
const char *rs_name_origin(rs_arena *memory, const rs_entry *entry);

/* "-[Person run]" */
const char *rs_name_method(rs_arena *memory, const char *class_name, const char *selector,
                           bool class_side);

/* "a, b, c", and past `limit` names " and 7 more". */
const char *rs_name_list(rs_arena *memory, const rs_names *names, size_t limit);

#endif
