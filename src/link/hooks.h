/* Swizzles: the changes that a model's code makes to method lists at run time. */
#ifndef RS_LINK_HOOKS_H
#define RS_LINK_HOOKS_H

#include <rewrite-scan/model.h>

/* Fills model->hooks, once its entities are merged, and changes nothing else. */
void rs_link_hooks(rs_model *model);

#endif
