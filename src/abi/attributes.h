/* Property attributes: "T@\"NSString\",C,N,V_name". */
#ifndef RS_ABI_ATTRIBUTES_H
#define RS_ABI_ATTRIBUTES_H

#include <rewrite-scan/model.h>

/* Gives the items between the commas, `T...` first. False if they do not decode. */
bool rs_attributes_split(rs_arena *arena, const char *attributes, rs_names *items);

/* From the name and attributes, fills whichever of type, getter, setter, ivar, dynamic, optional
 * and declaration are not set. False, with nothing changed, if the attributes do not decode or
 * are NULL. */
bool rs_property_decode(rs_arena *arena, rs_property *property, bool class_property);

/* Puts a name into a C type: "void (^)(int)" and "done" give "void (^done)(int)". */
const char *rs_declarator(rs_arena *arena, const char *type, const char *name);

#endif
