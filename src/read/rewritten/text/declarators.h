/* A C declaration's name and type, as its author spelled them. Its types may be defined nowhere,
 * so this goes by shape alone. */
#ifndef RS_REWRITTEN_DECLARATORS_H
#define RS_REWRITTEN_DECLARATORS_H

#include "read/rewritten/text/input.h"

/* Passes over `__attribute__((...))` and the like. */
const rs_lexeme *rs_skip_attributes(const rs_lexeme *token);

/* From the `<` of `<NSString *, id<P>>` to just past its `>`. */
const rs_lexeme *rs_skip_angles(const rs_lexeme *token, const rs_lexeme *end);

/* `const`, `_Nullable`, `__weak`, `struct`: a word that is part of a type and names none. */
bool rs_is_qualifier(const rs_lexeme *token);

/* `int`, `unsigned`, `id`: a type that needs no definition. */
bool rs_is_builtin_type(const rs_lexeme *token);

/* The name in `NSString *name` or `void (*name)(int)`. NULL if there is none. `continued` is for
 * a declarator after a comma, which has no type of its own. */
const rs_lexeme *rs_declared_name(rs_run declaration, bool continued);

/* The declaration without `omitted`, attributes, ownership and nullability: "NSString *". The
 * rewriter turns a block's `^` into `*`, and `as_block` turns it back. */
const char *rs_type_text(const rs_input *input, rs_run declaration, rs_run omitted, bool as_block);

rs_parameter *rs_read_parameter(const rs_input *input, rs_run declaration, bool as_block);

rs_ownership rs_written_ownership(rs_run declaration);

/* The head of a function: static RESULT NAME(PARAMETERS). */
typedef struct {
    rs_lexemes tokens;
    rs_run result;     /* the whole head, without `static` */
    rs_run declarator; /* the name and the parameters, which the result omits */
    rs_run parameters;
} rs_function_head;

/* False if the head is damaged. Clear `tokens` either way. */
bool rs_read_function_head(const rs_chunk *function, rs_function_head *head);

/* Takes the next parameter off a list. A comma between type arguments parts nothing. */
bool rs_take_parameter(rs_run *list, rs_run *parameter);

#endif
