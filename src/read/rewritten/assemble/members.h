/* The methods, protocols and properties of an implemented class or category. */
#ifndef RS_REWRITTEN_MEMBERS_H
#define RS_REWRITTEN_MEMBERS_H

#include "read/rewritten/assemble/implementations.h"

/* `interface` and `extensions` may be NULL. `ivars` are the class's, NULL for a category. */
void rs_assemble_members(rs_assembly *assembly, const rs_implementation *implementation,
                         const rs_declared *interface, const rs_declared_list *extensions,
                         const rs_ivars *ivars, rs_members *members);

/* Clears each encoding that rests on what the file does not show: its pointer size, or whether a
 * typedef is a block or a function pointer. Call it before the tables supply theirs. */
void rs_clear_doubtful_encodings(const rs_assembly *assembly, rs_members *members);

bool rs_defines_load(const rs_members *members);

#endif
