/* One set of lists from those of several units. */
#ifndef RS_LINK_MERGE_H
#define RS_LINK_MERGE_H

#include <rewrite-scan/model.h>

/* Fills the lists of `model` from its parts. If `order` is not NULL, only those of the parts' files
 * count, and in that order. */
void rs_merge_parts(rs_model *model, const rs_files *order);

#endif
