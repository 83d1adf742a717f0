/* Protocols, from their restored declarations or else from their tables. */
#ifndef RS_REWRITTEN_PROTOCOLS_H
#define RS_REWRITTEN_PROTOCOLS_H

#include "read/rewritten/assemble/assembly.h"

/* Fills the assembly's `protocols`. */
void rs_define_protocols(rs_assembly *assembly);

/* Adds the names and all that they inherit to `seen`, and the definitions of the new ones to
 * `reached`. */
void rs_reach_protocols(const rs_assembly *assembly, const rs_names *names, GHashTable *seen,
                        rs_declared_list *reached);

/* Adds to the model the user's, and those that its classes and categories adopt. */
void rs_add_protocols(const rs_assembly *assembly);

#endif
