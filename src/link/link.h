/* Linking, beyond what the public API offers. */
#ifndef RS_LINK_LINK_H
#define RS_LINK_LINK_H

#include "link/programs.h"

/* The model that a scanner gives for one file: its units, and the plan that rs_model_merge() is to
 * follow. Of the plan's diagnostics it has those that make every model incomplete. */
rs_model *rs_model_of_file(const rs_model *const *units, size_t count, const rs_link_plan *plan);

#endif
