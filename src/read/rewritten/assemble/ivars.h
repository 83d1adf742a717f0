/* A class's ivars, from K_IMPL, its table and the commented ivar blocks. Not laid out. */
#ifndef RS_REWRITTEN_IVARS_H
#define RS_REWRITTEN_IVARS_H

#include "abi/layout.h"
#include "read/rewritten/assemble/implementations.h"

/* Any of `interface`, `implementation` and `extensions` may be NULL. */
rs_ivars rs_assemble_ivars(const rs_assembly *assembly, const rs_container *interface,
                           const rs_implementation *implementation,
                           const rs_declared_list *extensions);

/* K_IMPL does not say where an ivar came from, but its order narrows it down. */
void rs_infer_ivar_origins(const rs_class *class);

/* Gives back the ownership that K_IMPL leaves out. */
void rs_qualify_ivars(const rs_class *class, bool arc);

/* Adds .cxx_construct and .cxx_destruct where the ivars need them. `interface` may be NULL. */
void rs_add_cxx_methods(rs_assembly *assembly, rs_class *class, const rs_container *interface);

#endif
