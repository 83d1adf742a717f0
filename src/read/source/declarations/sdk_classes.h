/* What the analysis needs to know of the SDK, whose classes are otherwise not in the model. */
#ifndef RS_READ_SOURCE_DECLARATIONS_SDK_CLASSES_H
#define RS_READ_SOURCE_DECLARATIONS_SDK_CLASSES_H

#include "read/source/parse/parsed.h"

/* Whether the class or protocol is the SDK's. Where no header defines it, its name has to tell. */
bool rs_belongs_to_sdk(rs_parsed *parsed, CXCursor reference);

/* Fills `sdk_classes`. */
void rs_list_sdk_classes(rs_parsed *parsed, rs_file *file);

/* Whether an implemented category has a property and not all of its accessors. */
bool rs_lacks_accessors(const rs_model *model);

/* Sets `redeclares_sdk` on such properties. Nothing in `parsed` may be precompiled. */
void rs_mark_sdk_redeclarations(rs_parsed *parsed);

#endif
