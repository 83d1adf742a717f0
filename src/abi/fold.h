/* How the compiler folds declarations into a class or a category. */
#ifndef RS_ABI_FOLD_H
#define RS_ABI_FOLD_H

#include "abi/declared.h"

#include <glib.h>

typedef struct {
    rs_arena *arena;
    /* NULL for a protocol that has no definition. */
    const rs_declared *(*find_protocol)(const char *name, void *data);
    void *data;
} rs_fold_context;

/* Replaces the protocol and property lists of `members` by the compiler's, in its order.
 * `primary` is the class's or category's @interface, and `extensions` are in source order; either
 * may be NULL. The properties are copies, and those of adopted protocols come last. */
void rs_fold(const rs_fold_context *folder, rs_members *members, const rs_declared *primary,
             const rs_declared_list *extensions);

/* The definitions (rs_declared) of the protocols and of all that they inherit, each once. */
GPtrArray *rs_reached_protocols(const rs_fold_context *folder, const rs_names *names);

/* Appends copies of the interface's ivars, then of the extensions', the last extension first. */
void rs_fold_ivars(rs_arena *arena, rs_ivars *ivars, const rs_declared *interface,
                   const rs_declared_list *extensions);

/* Applies `@synthesize property = ivar`, or `@dynamic property` if `ivar` is NULL. */
void rs_implement_property(rs_arena *arena, rs_property *property, const char *ivar);

/* The arena repeats an adopted protocol's property only if it is synthesized or dynamic. */
void rs_drop_unimplemented_protocol_properties(rs_members *members);

/* Appends .cxx_destruct and .cxx_construct, the first also if an ivar is strong or weak. */
void rs_add_ivar_methods(rs_arena *arena, rs_class *class, bool constructs, bool destructs,
                         int64_t pointer_size);

/* Sets what the @interface says of the class itself: superclass, attributes, `declared_at`. */
void rs_describe_class(rs_class *class, const rs_declared *interface);

/* Entities for what is only declared. A class's ivars are left to the caller. */
rs_class *rs_declared_class(const rs_fold_context *folder, const rs_declared *interface,
                            const rs_declared_list *extensions);
rs_category *rs_declared_category(const rs_fold_context *folder, const rs_declared *interface);
rs_extension *rs_declared_extension(rs_arena *arena, const rs_declared *extension);
rs_protocol *rs_declared_protocol(rs_arena *arena, const rs_declared *protocol);

#endif
