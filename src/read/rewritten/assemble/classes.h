/* Classes and their extensions. */
#ifndef RS_REWRITTEN_CLASSES_H
#define RS_REWRITTEN_CLASSES_H

#include "read/rewritten/assemble/implementations.h"

void rs_add_classes(rs_assembly *assembly, const GPtrArray *implementations);

#endif
