/* Lines and columns of places in a text. Few of a file's lines are ever asked for, so only the
 * line breaks in each block of the text are counted ahead. */
#ifndef RS_REWRITTEN_LINES_H
#define RS_REWRITTEN_LINES_H

#include "read/rewritten/text/span.h"

typedef struct {
    rs_span text;
    uint32_t *breaks_before; /* each block */
} rs_lines;

rs_lines rs_lines_new(rs_span text);
void rs_lines_clear(rs_lines *lines);

/* Both count from 1. `column` may be NULL. */
uint32_t rs_line_at(const rs_lines *lines, const char *at, uint32_t *column);

#endif
