/* What the files of this folder share while they assemble one model. */
#ifndef RS_REWRITTEN_PARTS_H
#define RS_REWRITTEN_PARTS_H

#include "abi/fold.h"
#include "read/rewritten/assemble/assembly.h"
#include "read/rewritten/digest/definitions.h"

typedef struct {
    const rs_input *input;
    rs_model *model;
    rs_digest *digest;
    rs_code *code;
    bool all;
    rs_fold_context folder;
    GHashTable *protocols; /* from a name to its rs_declared */
    GHashTable *functions; /* methods' and setup functions: see rs_names_index() */
    rs_definitions *definitions;
    bool lists_twice; /* some accessor is listed twice, as from clang 10 on */
} rs_assembly;

static inline GHashTable *rs_string_table_new(void) {
    return g_hash_table_new(g_str_hash, g_str_equal);
}

/* ---- lists.c ---- */

/* With no table the list is empty, unless it is unknown. */
typedef struct {
    const rs_table *table;
    bool unknown;
} rs_list;

/* The list that a field of `record` points to. Warns if the input does not hold it. */
rs_list rs_follow(const rs_assembly *assembly, const rs_table *record, const char *field,
                  rs_table_kind kind);

/* Each selector once, with its encoding, `imp` and table row. Not decoded. */
rs_methods rs_listed_methods(const rs_assembly *assembly, rs_list list);

/* With attributes and table row. Not decoded. */
rs_properties rs_listed_properties(const rs_assembly *assembly, rs_list list, rs_origin origin);

rs_names rs_listed_protocols(const rs_assembly *assembly, rs_list list);

/* Decode, and warn if the table's text makes no sense. */
void rs_decode_listed_method(const rs_assembly *assembly, rs_method *method, bool class_method);
void rs_decode_listed_property(const rs_assembly *assembly, rs_property *property);

/* The initializer as written. NULL for a NULL table. */
rs_record *rs_record_of(const rs_assembly *assembly, const rs_table *table);

/* ---- implementations.c ---- */

typedef enum {
    RS_LIST_INSTANCE_METHODS,
    RS_LIST_CLASS_METHODS,
    RS_LIST_PROTOCOLS,
    RS_LIST_PROPERTIES,
    RS_LIST_IVARS,
    RS_LIST_SLOTS
} rs_list_slot;

typedef struct {
    const char *class_name, *category;
    const rs_container *container;
    const rs_table *record, *ro, *meta, *meta_ro;
    rs_list lists[RS_LIST_SLOTS];
    rs_span text; /* the best place to point at */
    bool legacy;
} rs_implementation;

/* In the order in which the runtime meets them. */
GPtrArray *rs_find_implementations(const rs_assembly *assembly);

/* "K" or "K(C)". Free it with g_free(). */
char *rs_owner_key(const char *class_name, const char *category);

/* ---- ivars.c ---- */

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

/* ---- members.c ---- */

/* `interface` and `extensions` may be NULL. `ivars` are the class's, NULL for a category. */
void rs_assemble_members(rs_assembly *assembly, const rs_implementation *implementation,
                         const rs_declared *interface, const rs_declared_list *extensions,
                         const rs_ivars *ivars, rs_members *members);

/* Clears each encoding that rests on what the file does not show: its pointer size, or whether a
 * typedef is a block or a function pointer. Call it before the tables supply theirs. */
void rs_clear_doubtful_encodings(const rs_assembly *assembly, rs_members *members);

bool rs_defines_load(const rs_members *members);

/* ---- protocols.c ---- */

/* Fills the assembly's `protocols`. */
void rs_define_protocols(rs_assembly *assembly);

/* Adds the names and all that they inherit to `seen`, and the definitions of the new ones to
 * `reached`. */
void rs_reach_protocols(const rs_assembly *assembly, const rs_names *names, GHashTable *seen,
                        rs_declared_list *reached);

/* Adds to the model the user's, and those that its classes and categories adopt. */
void rs_add_protocols(const rs_assembly *assembly);

/* ---- classes.c ---- */

void rs_add_classes(rs_assembly *assembly, const GPtrArray *implementations);

/* Call it once the model has its classes. */
void rs_add_categories(rs_assembly *assembly, const GPtrArray *implementations);

#endif
