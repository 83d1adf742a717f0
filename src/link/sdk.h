/* What is the SDK's and what the user's, once all the inputs are known. */
#ifndef RS_LINK_SDK_H
#define RS_LINK_SDK_H

#include <rewrite-scan/model.h>

/* Settles `sdk`, `on_sdk_class` and `redeclares_sdk` in a model that has just been merged, and
 * drops the doubtful declarations that are the SDK's after all. */
void rs_link_sdk(rs_model *model);

#endif
