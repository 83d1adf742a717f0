/* What the SDK's classes, which are not read, mean for the user's. */
#ifndef RS_REWRITTEN_SDK_CLASSES_H
#define RS_REWRITTEN_SDK_CLASSES_H

#include "read/rewritten/digest/target.h"
#include "read/rewritten/text/input.h"

/* Fills the file's `sdk_classes`, and each category's `on_sdk_class`. */
void rs_relate_to_sdk(const rs_input *input, const rs_target *target);

#endif
