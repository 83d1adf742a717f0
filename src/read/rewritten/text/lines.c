#include "read/rewritten/text/lines.h"

enum { BLOCK = 240 }; /* a count fits a byte, so the compiler can take many bytes at a time */

static uint8_t count_breaks(const char *text, size_t length) {
    uint8_t count = 0;
    for (size_t i = 0; i < length; i++)
        count += text[i] == '\n';
    return count;
}

rs_lines rs_lines_new(rs_span text) {
    size_t blocks = rs_span_length(text) / BLOCK;
    uint32_t *before = g_new(uint32_t, blocks + 1);
    before[0] = 0;
    for (size_t i = 0; i < blocks; i++)
        before[i + 1] = before[i] + count_breaks(text.start + i * BLOCK, BLOCK);
    return (rs_lines){text, before};
}

void rs_lines_clear(rs_lines *lines) {
    g_free(lines->breaks_before);
}

/* The start of the line that has `breaks` line breaks before it, and reaches `at`. */
static const char *line_start(const rs_lines *lines, uint32_t breaks, const char *at) {
    if (breaks == 0)
        return lines->text.start;
    size_t offset = (size_t)(at - lines->text.start), low = 0, high = offset / BLOCK;
    while (low < high) {
        size_t middle = high - (high - low) / 2;
        if (lines->breaks_before[middle] < breaks)
            low = middle;
        else
            high = middle - 1;
    }
    at = lines->text.start + MIN(offset, (low + 1) * BLOCK);
    while (at[-1] != '\n')
        at--;
    return at;
}

uint32_t rs_line_at(const rs_lines *lines, const char *at, uint32_t *column) {
    size_t offset = (size_t)(at - lines->text.start);
    uint32_t breaks =
        lines->breaks_before[offset / BLOCK] + count_breaks(at - offset % BLOCK, offset % BLOCK);
    if (column)
        *column = (uint32_t)(at - line_start(lines, breaks, at)) + 1;
    return breaks + 1;
}
