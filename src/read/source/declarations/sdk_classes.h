/* What the analysis needs to know of the SDK, whose classes are otherwise not in the model. */
#ifndef RS_READ_SOURCE_DECLARATIONS_SDK_CLASSES_H
#define RS_READ_SOURCE_DECLARATIONS_SDK_CLASSES_H

#include "read/source/parse/parsed.h"

/* Whether a header of the SDK defines the class or protocol that is referred to. */
bool rs_belongs_to_sdk(rs_parsed *parsed, CXCursor reference);

/* Fills `sdk_classes`, once the model has the source's classes and categories. */
void rs_list_sdk_classes(rs_parsed *parsed, rs_file *file);

#endif
