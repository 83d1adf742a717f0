/* Joining tables, restored declarations and functions into what the compiler would emit. */
#ifndef RS_REWRITTEN_ASSEMBLY_H
#define RS_REWRITTEN_ASSEMBLY_H

#include "abi/fold.h"
#include "read/rewritten/code/bodies.h"
#include "read/rewritten/digest/definitions.h"
#include "read/rewritten/digest/digest.h"

typedef struct {
    const rs_input *input;
    rs_model *model;
    rs_digest *unit;
    rs_code *code;
    bool all;
    rs_fold_context folder;
    GHashTable *protocols; /* from a name to its rs_declared */
    GHashTable *functions; /* methods' and setup functions: see rs_names_index() */
    rs_definitions *definitions;
    bool lists_twice; /* some accessor is listed twice, as from clang 10 on */
} rs_assembly;

/* Adds the file's classes, categories, extensions and protocols to the model. */
void rs_assemble(const rs_input *input, rs_digest *unit, rs_code *code, bool all);

static inline GHashTable *rs_string_table_new(void) {
    return g_hash_table_new(g_str_hash, g_str_equal);
}

#endif
