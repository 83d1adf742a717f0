/* The variables that are in scope at the point that a walk through a function has reached, and the
 * terms of the expressions that it has passed. */
#ifndef RS_REWRITTEN_SCOPES_H
#define RS_REWRITTEN_SCOPES_H

#include "abi/values.h"
#include "read/rewritten/text/input.h"

/* A name in an initializer may be an enumerator, or a global variable. */
typedef enum { RS_VARIES, RS_MAY_BE_CONSTANT, RS_CONSTANT } rs_constancy;

typedef struct rs_local {
    rs_span name;
    rs_span type; /* the `K` of `K *name`, or `id`; empty for any other type */
    rs_variable held;
    rs_constancy constancy;
    size_t depth; /* how many blocks enclose the declaration */
    struct rs_local *shadowed;
} rs_local;

typedef struct {
    rs_flow flow;
    GHashTable *by_name;
    GPtrArray *declared; /* of rs_local, with NULL where a scope starts */
    GHashTable *terms;   /* from an expression's first token to what rs_scopes_note_term() got */
    size_t depth;
} rs_scopes;

rs_scopes rs_scopes_new(const rs_input *input, rs_body *body);
void rs_scopes_clear(rs_scopes *scopes);

void rs_scopes_open(rs_scopes *scopes);
void rs_scopes_close(rs_scopes *scopes);

/* `method` may be NULL; its encoding tells which parameters are blocks. `block` is the term of the
 * block whose function this is, or NULL. */
void rs_scopes_add_parameters(rs_scopes *scopes, const rs_chunk *function, const rs_method *method,
                              const rs_term *block);

/* The variable that `name` is, or NULL. */
rs_local *rs_local_named(const rs_scopes *scopes, const rs_lexeme *name);

/* The name that is declared, if a declaration's `=` or `;` is at `mark`. */
const rs_lexeme *rs_declared_before(const rs_lexeme *mark);

/* Declares the variable, if a declaration's `=` or `;` is at `mark`. */
rs_local *rs_scopes_declare(rs_scopes *scopes, const rs_lexeme *mark);

/* After the walk has passed `value`, which follows the `=`. `declared` is what that `=` declared.
 */
void rs_scopes_assign(rs_scopes *scopes, rs_local *declared, rs_run value, rs_term *term);

/* For a send, a call or a literal, which only the walk reads. */
void rs_scopes_note_term(rs_scopes *scopes, rs_run expression, rs_term *term);

/* Of an expression that the walk has passed. */
rs_term *rs_term_of(rs_scopes *scopes, rs_run expression);

/* list[i], where i is a variable and no parameter, is taken for a loop over the list. */
rs_term *rs_term_of_element(rs_scopes *scopes, rs_run list, rs_run index);

/* The `K` of the type `K *`, or `id`, where `end` is the token after that type; or else NULL. */
const rs_lexeme *rs_pointee_before(const rs_lexeme *end);

#endif
