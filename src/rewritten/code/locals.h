/* What a function's local variables were initialized with. */
#ifndef RS_REWRITTEN_LOCALS_H
#define RS_REWRITTEN_LOCALS_H

#include "rewritten/text/input.h"

/* A name in an initializer may be an enumerator, or a global variable. */
typedef enum { RS_VARIES, RS_MAY_BE_CONSTANT, RS_CONSTANT } rs_constancy;

typedef struct {
    rs_span name;
    rs_value_kind value_kind;
    rs_constancy constancy;
} rs_local;

/* From names to rs_local. `method` may be NULL; its encoding tells which parameters are blocks. */
GHashTable *rs_locals_new(const rs_input *input, const rs_piece *function, const rs_method *method);

/* Notes the variable if `token` is the `=` of its declaration. */
void rs_note_local(GHashTable *locals, const rs_lexeme *token);

rs_value_kind rs_value_kind_of(GHashTable *locals, rs_run expression);

#endif
