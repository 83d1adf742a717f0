/* What a function's local variables hold, as far as its text has been read. */
#ifndef RS_REWRITTEN_LOCALS_H
#define RS_REWRITTEN_LOCALS_H

#include "read/rewritten/text/input.h"

/* A name in an initializer may be an enumerator, or a global variable. */
typedef enum { RS_VARIES, RS_MAY_BE_CONSTANT, RS_CONSTANT } rs_constancy;

typedef struct {
    rs_span name;
    rs_value_kind value_kind;
    rs_constancy constancy;
    bool is_class; /* its type is Class */
    bool is_static;
    bool handed_on; /* to something that may keep its value alive */
} rs_local;

/* From names to rs_local. `method` may be NULL; its encoding tells which parameters are blocks. */
GHashTable *rs_locals_new(const rs_input *input, const rs_chunk *function, const rs_method *method);

/* Notes a declaration or an assignment, given its `=`. */
void rs_note_local(GHashTable *locals, const rs_lexeme *token);

/* Notes a declaration with no initializer, given its `;`. */
void rs_note_empty_local(GHashTable *locals, const rs_lexeme *token);

/* The variable that the expression is, apart from casts; or NULL. */
rs_local *rs_local_of(GHashTable *locals, rs_run expression);

/* Notes that the expression is given to a method, a collection or another variable. */
void rs_hand_on(GHashTable *locals, rs_run expression);

rs_value_kind rs_value_kind_of(GHashTable *locals, rs_run expression);

#endif
