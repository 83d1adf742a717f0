/* Looking at source text where libclang cannot: before a parse, and around an error. */
#ifndef RS_READ_SOURCE_PARSE_TEXT_H
#define RS_READ_SOURCE_PARSE_TEXT_H

#include <stddef.h>

/* The text ends with NUL. Each gives the first byte after what it skips. */
const char *rs_skip_blank(const char *at); /* white space and comments */
const char *rs_skip_word(const char *at);
const char *rs_skip_token(const char *at); /* a word, a literal in quotes, or else one byte */
const char *rs_skip_directive(const char *at);

/* To g_free(). "" if no identifier starts there. */
char *rs_identifier_at(const char *at);

#endif
