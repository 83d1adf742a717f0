/* Categories, implemented and only declared. */
#ifndef RS_REWRITTEN_CATEGORIES_H
#define RS_REWRITTEN_CATEGORIES_H

#include "read/rewritten/assemble/implementations.h"

/* Call it once the model has its classes. */
void rs_add_categories(rs_assembly *assembly, const GPtrArray *implementations);

#endif
