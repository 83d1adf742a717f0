/* Where comments, literals and directives end. Each function takes the text from the opening
 * character on. A backslash never continues a comment: in GBK and Big5 it may be half a letter. */
#ifndef RS_REWRITTEN_TRIVIA_H
#define RS_REWRITTEN_TRIVIA_H

#include "read/rewritten/text/span.h"

/* NULL if it is never closed. */
const char *rs_block_comment_end(rs_span rest);

/* A string ends with its line at the latest, and an apostrophe in prose is one byte long. */
const char *rs_literal_end(rs_span rest);

/* Whether only blanks precede `at` on its line. */
bool rs_starts_line(const char *text_start, const char *at);

/* The word after `#`. */
rs_span rs_directive_name(rs_span rest);

const char *rs_directive_end(rs_span rest);

/* Whether the directive is `#if 0`. */
bool rs_disables_code(rs_span rest);

/* For `#if 0`: the end of its `#else` or `#endif` line, or NULL. */
const char *rs_disabled_code_end(rs_span rest);

/* For `//`: where the declaration that the rewriter commented out starts, or NULL for a note.
 *     // @interface K (C)       // - (void)m;       // // @property int a, b; */
const char *rs_commented_declaration(rs_span line);

#endif
