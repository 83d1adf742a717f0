/* The forms in which the rewriter writes sends, casts, block literals and __block variables. */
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

/* Whether a cast starts at `open`, in an expression that ends at `end`. */
bool rs_is_cast(const rs_lexeme *open, const rs_lexeme *end);

/* An argument without the casts in front of it. */
rs_run rs_without_casts(rs_run expression);

/* ((void (*)())&__F_block_impl_n(...)) in any of its spellings. Gives the name, or NULL. */
const rs_lexeme *rs_block_literal_at(const rs_lexeme *token, const rs_lexeme **end);

/* __<stem>_block_<part>_<number>. To g_free(). */
char *rs_block_part_name(rs_span stem, const char *part, rs_span number);

/* (v.__forwarding->v), or in a block (v->__forwarding->v). In a getter that is left as written, the
 * first `v` is the whole again. Gives the token after it, or NULL. */
const rs_lexeme *rs_byref_use_at(const rs_lexeme *token);

/* Whether the brace opens a __block variable's initializer. */
bool rs_starts_byref(const rs_lexeme *brace);

/* The rewriter ends that initializer with a `}` before the first `;` of the original text. Where
 * that `;` was in a block or a string, the brace lands anywhere before, even inside a word of
 * another function. The second gives a mended copy of a body, of the same length. */
bool rs_has_byrefs(rs_span text);
rs_span rs_without_stray_braces(rs_arena *arena, rs_span body);

#endif
