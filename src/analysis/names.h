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

/* "Person (Eat) of Kit", or the name alone without a library. */
const char *rs_name_in_library(rs_arena *memory, const char *name, const char *library);

/* Where a hook is made: "+[Person(Spy) load]", or a function's name. */
const char *rs_name_site(rs_arena *memory, const rs_hook *hook);

/* What it does: "exchanges -[Person run] with -[Person xy_run]". */
const char *rs_name_hook(rs_arena *memory, const rs_hook *hook);

/* The party at which to report a finding: its first, or if that is in a binary, the first in the
 * user's text, since Xcode and GitHub show only what has a line. */
const rs_party *rs_lead_party(const rs_finding *finding);

/* sd_image, _sd_image and setSd_image: have one; _image has none. */
bool rs_has_prefix(const char *selector);

/* "a, b, c", and past `limit` names " and 7 more". */
const char *rs_name_list(rs_arena *memory, const rs_names *names, size_t limit);

#endif
