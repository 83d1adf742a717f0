/* The tokens of a short stretch of the input, with brackets paired. */
#ifndef RS_REWRITTEN_LEXEMES_H
#define RS_REWRITTEN_LEXEMES_H

#include "read/rewritten/text/slices.h"

typedef enum {
    RS_LEXEME_NONE, /* pads both ends, so that a neighbour can always be read */
    RS_LEXEME_WORD,
    RS_LEXEME_NUMBER,
    RS_LEXEME_STRING,
    RS_LEXEME_CHARACTER,
    RS_LEXEME_MARK /* one character, or `->` or `...` */
} rs_lexeme_kind;

typedef struct rs_lexeme {
    rs_span text;
    const struct rs_lexeme *partner; /* the other bracket, if there is one */
    rs_lexeme_kind kind;
    char mark;        /* for a mark of one character */
    bool spaced;      /* white space or a comment precedes it */
    bool uncommented; /* first in a declaration that the rewriter commented out */
} rs_lexeme;

/* From `first` up to, and not including, `end`. */
typedef struct {
    const rs_lexeme *first, *end;
} rs_run;

typedef struct {
    rs_run all;
    bool too_deep; /* brackets nest beyond RS_MAX_DEPTH; none are paired then */
    GArray *storage;
    const char *elided; /* the first ellipsis that rs_tokenize_inside() left out, or NULL */
} rs_lexemes;

/* Leaves out comments, directives, and what `#if 0` disables. */
rs_lexemes rs_tokenize(rs_span text);

/* The same, but reads on inside the comments and `#if 0` in which the rewriter keeps Objective-C.
 * The end of a commented ivar block gives `}`. */
rs_lexemes rs_tokenize_restoring(rs_span text);

/* What stands between the braces of a struct or a record, without the notes and ellipses that
 * authors put there. NULL gives no tokens. */
rs_lexemes rs_tokenize_inside(const rs_chunk *chunk);

void rs_lexemes_clear(rs_lexemes *tokens);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(rs_lexemes, rs_lexemes_clear)

static inline bool rs_lexeme_is(const rs_lexeme *token, const char *text) {
    return token->kind != RS_LEXEME_NONE && rs_span_is(token->text, text);
}

static inline bool rs_lexeme_among(const rs_lexeme *token, const char *words) {
    return token->kind == RS_LEXEME_WORD && rs_span_among(token->text, words);
}

/* The next token, passing over the whole group if `token` opens one. */
static inline const rs_lexeme *rs_lexeme_after(const rs_lexeme *token) {
    return (token->partner && token->partner > token ? token->partner : token) + 1;
}

/* What stands between a paired bracket and its partner. */
static inline rs_run rs_inside(const rs_lexeme *open) {
    return (rs_run){open + 1, open->partner};
}

static inline rs_span rs_run_span(rs_run run) {
    const char *start = run.first->text.start;
    return (rs_span){start, run.end > run.first ? run.end[-1].text.end : start};
}

/* The first `mark` outside any group, or the end of the run. */
const rs_lexeme *rs_run_find(rs_run run, char mark);

/* Takes the next item off a list such as arguments. False when none is left. */
bool rs_run_take(rs_run *list, char separator, rs_run *item);

/* Matches tokens against a pattern with spaces between its items, where %w is any word, %s a
 * string, %n a number, and %( or %{ a whole group. Gives the token after the match, or NULL. */
const rs_lexeme *rs_match(const rs_lexeme *token, const char *pattern);

/* A string token's value. Free it with g_free(). */
char *rs_string_value(rs_span literal);

#endif
