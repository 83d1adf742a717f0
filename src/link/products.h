/* Binaries that only repeat other inputs. */
#ifndef RS_LINK_PRODUCTS_H
#define RS_LINK_PRODUCTS_H

#include "base/arena.h"

/* Adds to `products` each rs_file of the model's parts that was built from other inputs, or is
 * another build of one. A note names each input that has some. */
void rs_find_products(rs_model *model, GHashTable *products);

#endif
