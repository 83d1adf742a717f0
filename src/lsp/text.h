/* A file's text, and the three ways to point into it: a byte offset, the model's line and byte
 * column (from 1), and the protocol's line and UTF-16 character (from 0). A place that lies
 * outside the text is moved to the end of its line, or of the text. */
#ifndef RS_LSP_TEXT_H
#define RS_LSP_TEXT_H

#include <cJSON.h>
#include <glib.h>
#include <rewrite-scan/model.h>

typedef struct {
    GString *bytes;
    GArray *line_starts; /* size_t; a line ends with \n, \r\n or \r */
} lsp_text;

/* Byte offsets; the end is excluded. */
typedef struct {
    size_t start, end;
} lsp_span;

lsp_text *lsp_text_new(const char *bytes, size_t length);
/* The file as an editor would hold it, so without a BOM. Empty if it cannot be read. */
lsp_text *lsp_text_load(const char *path);
void lsp_text_free(lsp_text *text);

/* Applies a TextDocumentContentChangeEvent. False, and no change, if it is malformed. */
bool lsp_text_apply(lsp_text *text, const cJSON *change);

bool lsp_is_position(const cJSON *position);
size_t lsp_text_offset(const lsp_text *text, const cJSON *position);
lsp_span lsp_text_span(const lsp_text *text, const rs_location *location);
cJSON *lsp_text_range(const lsp_text *text, lsp_span span);

/* The line, from 0, that holds `offset`; and a line without its terminator. */
size_t lsp_text_line_at(const lsp_text *text, size_t offset);
lsp_span lsp_text_line(const lsp_text *text, size_t line);

/* The identifier under `offset`, and the inside of the string literal under it. May be empty. */
lsp_span lsp_text_word(const lsp_text *text, size_t offset);
lsp_span lsp_text_literal(const lsp_text *text, size_t offset);

/* Where `word` first stands as a whole identifier in `within`; failing that, its empty start. */
lsp_span lsp_text_find_word(const lsp_text *text, lsp_span within, const char *word);

char *lsp_text_copy(const lsp_text *text, lsp_span span);

static inline bool lsp_span_is_empty(lsp_span span) {
    return span.end == span.start;
}

static inline bool lsp_span_holds(lsp_span span, size_t offset) {
    return span.start <= offset && offset < span.end;
}

#endif
