/* What an undeclared name must be, going by clang's error and the text around it. */
#ifndef RS_READ_SOURCE_RECOVERY_GUESSES_H
#define RS_READ_SOURCE_RECOVERY_GUESSES_H

#include "read/source/parse/parsed.h"

/* Where one name gets several, the later kind counts. */
typedef enum {
    RS_GUESS_CONSTANT,
    RS_GUESS_VARIABLE,
    RS_GUESS_FUNCTION,
    RS_GUESS_LIKELY_CLASS, /* Name *x */
    RS_GUESS_TYPE,
    RS_GUESS_RESULT_TYPE, /* typedef Name (^Block)(void) */
    RS_GUESS_OBJECT_TYPE, /* @property (copy) Name x */
    RS_GUESS_BLOCK_TYPE,  /* a block is passed for it */
    RS_GUESS_CLASS,
    RS_GUESS_LATER_CLASS, /* its declaration follows its first use */
    RS_GUESS_MACRO,
    RS_GUESS_FUNCTION_MACRO,
    RS_GUESS_ENUM_MACRO,      /* typedef NAME(int, E) {...} */
    RS_GUESS_STATEMENT_MACRO, /* @weakify(self) */
    /* Each of these has names of its own, but that the last three share theirs. */
    RS_GUESS_PROTOCOL,
    RS_GUESS_STRUCT,
    RS_GUESS_METHOD, /* named by its keywords and their types */
    RS_GUESS_PROPERTY,
    RS_GUESS_BLOCK_PROPERTY,  /* a.name = ^{} */
    RS_GUESS_NUMBER_PROPERTY, /* @(a.name) or @([a name]) */
} rs_guess_kind;

typedef enum {
    RS_NAMED_BY_ERROR,
    RS_NAMED_NEARBY, /* in the rest of a statement that clang gave up; it may well be declared */
    RS_NAMED_AGAIN   /* this only corrects an earlier guess */
} rs_guess_basis;

typedef struct {
    char *name;
    rs_guess_kind kind;
    bool for_bodies; /* no declaration needed it */
    rs_guess_basis basis;
    bool can_wait; /* the declarations come out right without it, so it is worth no parse */
} rs_guess;

/* What a method of the prelude takes for any number or pointer. */
#define RS_ANY_SCALAR "__rs_scalar"

/* An array of rs_guess, for all errors. */
GArray *rs_guess_names(rs_parsed *parsed, bool for_bodies);

/* The text at an error, up to the end of its file; in a macro's definition if it is there. */
const char *rs_text_at_error(rs_parsed *parsed, const rs_parse_error *error);

/* Whether it is named as Apple names its own: UIViewContentModeTop, kCFNull. */
bool rs_has_sdk_prefix(const char *name);

#endif
