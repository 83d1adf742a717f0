/* Function bodies: their sends, strings, pools, associations and block literals. They lean on SDK
 * types, and the rewriter's C++ is not valid, so they are read from tokens. */
#ifndef RS_REWRITTEN_BODIES_H
#define RS_REWRITTEN_BODIES_H

#include "read/rewritten/code/scopes.h"

/* What a block literal passes for one capture. */
typedef struct {
    const char *name;
    bool by_address;
    rs_constancy constancy;
    size_t depth; /* how many blocks enclose the variable's declaration */
} rs_passed;

typedef struct {
    rs_span name;
    const rs_chunk *function;
    RS_LIST(rs_passed) passed;
    rs_location location;
    const char *at; /* in the input */
    size_t depth;   /* how many blocks enclose it */
} rs_literal;

/* The method that a function implements. */
typedef struct {
    const char *class_name, *category, *selector;
    bool class_method;
} rs_method_name;

typedef struct {
    const rs_input *input;
    GHashTable *strings;         /* from a constant's name to its text */
    GPtrArray *literals;         /* of rs_literal, from the bodies read so far */
    GHashTable *methods;         /* from a function's chunk to its rs_method_name */
    GHashTable *block_functions; /* see rs_names_index() */
    GHashTable *block_bodies;    /* from a block's function to its rs_body, once it is read */
    GHashTable *properties;      /* from a property's name; made when it is first needed */
    GHashTable *functions;       /* the user's C functions, by name */
    bool has_byrefs, has_pool;
} rs_code;

rs_code rs_code_open(const rs_input *input);
void rs_code_clear(rs_code *code);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(rs_code, rs_code_clear)

/* Reads the bodies of its blocks too. `method` is NULL for other functions. NULL, with an error, if
 * the body nests too deeply. */
rs_body *rs_read_body(rs_code *code, const rs_chunk *function, const rs_method *method);

#endif
