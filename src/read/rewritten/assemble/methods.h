/* An implementation's methods: each table row with its declaration and its function. */
#ifndef RS_REWRITTEN_METHODS_H
#define RS_REWRITTEN_METHODS_H

#include "read/rewritten/assemble/implementations.h"

/* The methods of one side, instance or class. */
typedef struct {
    rs_methods *list;
    GHashTable *by_selector;
    GHashTable *functions; /* from a method to its chunk */
    bool of_class;
} rs_method_side;

/* Fills `list` from the table, and claims the functions. */
rs_method_side rs_side_open(rs_assembly *assembly, const rs_implementation *implementation,
                            rs_methods *list, bool of_class);
void rs_side_clear(rs_method_side *side);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(rs_method_side, rs_side_clear)

/* NULL for a NULL selector too. */
rs_method *rs_side_find(const rs_method_side *side, const char *selector);

/* Whether the compiler made the method, for a property that `ivar` backs. */
bool rs_is_synthesized(const rs_assembly *assembly, const rs_method_side *side,
                       const rs_method *method, const char *ivar);

/* Gives each method its origin, declaration and body. `declarations` are searched in order, and
 * each of them gets the table's encodings in return. */
void rs_side_finish(rs_assembly *assembly, const rs_implementation *implementation,
                    rs_method_side *side, const rs_properties *properties,
                    const rs_declared_list *declarations);

#endif
