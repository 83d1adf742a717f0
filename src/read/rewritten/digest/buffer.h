/* The text of the small unit that libclang is given, with a map back to the input. Input reaches
 * it only token by token, so it can hold no directive, pragma or comment of the input's. */
#ifndef RS_REWRITTEN_BUFFER_H
#define RS_REWRITTEN_BUFFER_H

#include "read/clang/cursors.h"
#include "read/rewritten/text/lexemes.h"

/* libclang's parser recurses once for each cast or prefix operator in a row. */
#define RS_MAX_EXPRESSION 400

typedef struct {
    GString *text;
    GArray *origins;
} rs_buffer;

rs_buffer rs_buffer_new(void);
void rs_buffer_clear(rs_buffer *buffer);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(rs_buffer, rs_buffer_clear)

/* Text of our own. */
void rs_put(rs_buffer *buffer, const char *text);
void rs_put_name(rs_buffer *buffer, rs_span name);

/* Text of our own that stands for `origin`. */
void rs_put_for(rs_buffer *buffer, const char *text, rs_span origin);

void rs_put_token(rs_buffer *buffer, const rs_lexeme *token);

/* Whether libclang would take the token for no more than we do. */
bool rs_is_harmless(const rs_lexeme *token);

/* The input that the unit's bytes from `start` up to `end` came from. */
rs_span rs_buffer_origin(const rs_buffer *buffer, size_t start, size_t end);

/* Whether the declaration's name is `prefix` and a number below `count`. */
bool rs_is_numbered(CXCursor declaration, const char *prefix, guint count, guint *number);

/* Whether the run is short of RS_MAX_EXPRESSION everywhere. */
bool rs_fits_parser(rs_run run);

/* Whether every bracket has its partner within the run. */
bool rs_is_balanced(rs_run run);

#endif
