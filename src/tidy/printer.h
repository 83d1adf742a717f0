/* Printing one declaration of the rewriter's output without its clutter. */
#ifndef RS_TIDY_PRINTER_H
#define RS_TIDY_PRINTER_H

#include "read/rewritten/text/lexemes.h"

typedef struct {
    GHashTable *strings; /* from the name of a constant string to its rs_chunk */
    GHashTable *structs; /* likewise for the structs that records are of */
} rs_tidy_names;

/* Appends it, with a line break at its end. `record` is NULL unless it is one. */
void rs_print_tidy(GString *out, rs_run declaration, const rs_chunk *record,
                   const rs_tidy_names *names);

/* Appends the comments in text that has no tokens, each on a line of its own. */
void rs_print_tidy_comments(GString *out, rs_span gap);

#endif
