/* A method's declaration, from its encoding and from what its author wrote. */
#ifndef RS_ABI_SIGNATURE_H
#define RS_ABI_SIGNATURE_H

#include <rewrite-scan/model.h>

/* Takes from the encoding the result type and the parameter types that are absent, and builds
 * `declaration`: v16@0:8 and eat give "- (void)eat". A parameter's name stays NULL if it is not
 * known, and is "arg1" in the declaration; a type that is not known is "?" there. With no
 * encoding and no type at all, the declaration is NULL.
 *
 * False if there is an encoding that does not decode or does not fit the selector. What the author
 * wrote still gives a declaration then. */
bool rs_method_decode(rs_arena *arena, rs_method *method, bool class_method);

#endif
