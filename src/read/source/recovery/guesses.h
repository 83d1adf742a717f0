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
    /* Protocols have names of their own, and so have properties. */
    RS_GUESS_PROTOCOL,
    RS_GUESS_PROPERTY,
    RS_GUESS_NUMBER_PROPERTY, /* @(a.name) or @([a name]) */
} rs_guess_kind;

typedef struct {
    char *name;
    rs_guess_kind kind;
    bool for_bodies; /* no declaration needed it */
} rs_guess;

/* An array of rs_guess, for all errors. */
GArray *rs_guess_names(rs_parsed *parsed, bool for_bodies);

/* The text at an error, up to the end of its file; in a macro's definition if it is there. */
const char *rs_text_at_error(rs_parsed *parsed, const rs_parse_error *error);

/* The first name in quotes, to g_free(). */
char *rs_quoted_name(const char *message);

#endif
