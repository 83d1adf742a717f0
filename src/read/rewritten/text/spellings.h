/* Text as it comes from web pages and Markdown, turned back into what the rewriter wrote. */
#ifndef RS_REWRITTEN_SPELLINGS_H
#define RS_REWRITTEN_SPELLINGS_H

#include "read/rewritten/text/span.h"

/* Every Markdown fence starts like this in the plain text. */
#define RS_FENCE "~~~"

/* It has the lines of the original, and none of them is longer. */
typedef struct {
    rs_span original;
    char *plain; /* NULL if nothing has been respelled */
    GArray *shifts;
} rs_spellings;

/* Gives the plain text, which `spellings` owns. */
rs_span rs_respell(rs_spellings *spellings);

/* Where a place in the plain text is in the original. */
const char *rs_original_place(const rs_spellings *spellings, const char *at);

void rs_spellings_clear(rs_spellings *spellings);

#endif
