/* What the analysis needs to know of the SDK, whose classes are otherwise not in the model. */
#ifndef RS_READ_SOURCE_DECLARATIONS_SDK_CLASSES_H
#define RS_READ_SOURCE_DECLARATIONS_SDK_CLASSES_H

#include "read/source/parse/parsed.h"

/* Whether the class or protocol is the SDK's. Where no header defines it, its name has to tell. */
bool rs_belongs_to_sdk(rs_parsed *parsed, CXCursor reference);

/* Fills `sdk_classes`, once the model has the source's classes and categories. */
void rs_list_sdk_classes(rs_parsed *parsed, rs_file *file);

#endif
