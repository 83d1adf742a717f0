/* What the compiler makes of an @implementation. */
#ifndef RS_READ_SOURCE_DECLARATIONS_IMPLEMENTATION_H
#define RS_READ_SOURCE_DECLARATIONS_IMPLEMENTATION_H

#include "read/source/declarations/containers.h"

/* Call these in source order: a class is laid out by what precedes it. */
rs_class *rs_implement_class(rs_containers *containers, CXCursor implementation, bool arc);
rs_category *rs_implement_category(rs_containers *containers, CXCursor implementation);

#endif
