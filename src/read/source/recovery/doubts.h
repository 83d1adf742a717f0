/* Corrections to a model that was read with repairs, from what the text of the source shows. */
#ifndef RS_READ_SOURCE_RECOVERY_DOUBTS_H
#define RS_READ_SOURCE_RECOVERY_DOUBTS_H

#include "read/source/recovery/repairs.h"

/* For `@synthesize x = _x;` with no property in sight, adds the property, the ivar and the getter.
 * Whether there is a setter cannot be told. */
void rs_add_undeclared_properties(rs_parsed *parsed);

/* Sets `in_unknown_macro`. */
void rs_mark_properties_in_macros(rs_parsed *parsed, const rs_repairs *repairs);

/* Makes `captures` unknown in each block that uses a macro or a variable which nothing declares. */
void rs_doubt_captures(rs_parsed *parsed, const rs_repairs *repairs);

/* Corrects the captures of bodies that were parsed without ARC, by the parse that had it. */
void rs_restore_ownership(rs_parsed *with_arc);

#endif
