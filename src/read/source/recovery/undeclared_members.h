/* Members that clang cannot deliver because a header is missing, and that the text still shows. */
#ifndef RS_READ_SOURCE_RECOVERY_UNDECLARED_MEMBERS_H
#define RS_READ_SOURCE_RECOVERY_UNDECLARED_MEMBERS_H

#include "read/source/recovery/repairs.h"

/* For `@synthesize x = _x;` with no property in sight, adds the property, the ivar and the getter.
 * Whether there is a setter cannot be told. */
void rs_add_undeclared_properties(rs_parsed *parsed);

/* Sets `in_unknown_macro`. */
void rs_mark_properties_in_macros(rs_parsed *parsed, const rs_repairs *repairs);

#endif
