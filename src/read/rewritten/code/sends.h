/* The shapes in which the rewriter writes a message send. */
#ifndef RS_REWRITTEN_SENDS_H
#define RS_REWRITTEN_SENDS_H

#include "read/rewritten/text/lexemes.h"

typedef struct {
    rs_run receiver;             /* without its cast */
    const rs_lexeme *class_name; /* the string, if the receiver is a class */
    rs_span selector;            /* from its opening quote or parenthesis, for rs_string_value() */
    rs_run arguments;
    const rs_lexeme *end;
    bool to_super;
    bool returns_struct;
    bool literal;   /* @1, @[...] or @{...} */
    bool abandoned; /* a broken first copy: the send follows again */
} rs_written_send;

/* False if no send starts at `token`. */
bool rs_send_at(const rs_lexeme *token, rs_written_send *send);

/* An argument without the casts in front of it. */
rs_run rs_without_casts(rs_run expression);

/* ((void (*)())&__F_block_impl_n(...)) in any of its spellings. Gives the name, or NULL. */
const rs_lexeme *rs_block_literal_at(const rs_lexeme *token, const rs_lexeme **end);

#endif
