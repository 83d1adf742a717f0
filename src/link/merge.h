/* One set of lists from those of several units. docs/model.md gives the rules. */
#ifndef RS_LINK_MERGE_H
#define RS_LINK_MERGE_H

#include <glib.h>
#include <rewrite-scan/model.h>

/* Fills the lists of entities of `model`, which has its parts, files and programs. It takes what
 * stands in those files, but not in its `derived_files`. With `warns`, it reports different
 * definitions under one name. */
void rs_merge_entities(rs_model *model, bool warns);

#endif
