/* Laying out a class on top of its superclasses. */
#ifndef RS_READ_SOURCE_DECLARATIONS_ANCESTORS_H
#define RS_READ_SOURCE_DECLARATIONS_ANCESTORS_H

#include "read/source/declarations/containers.h"

/* Each sets the offsets, the sizes and `layout_rests_on` of the class that `interface` declares. */
void rs_place_declared(rs_containers *containers, rs_class *class, CXCursor interface);
void rs_place_implemented(rs_containers *containers, rs_class *class, CXCursor interface);

#endif
