/* Opens a text for reading, and turns places in it into lines and columns. */
#include "read/rewritten/text/input.h"

#include "base/text.h"

/* ---- Lines ---- */

enum { BLOCK = 240 }; /* a count fits a byte, so the compiler can take many bytes at a time */

static uint8_t count_breaks(const char *text, size_t length) {
    uint8_t count = 0;
    for (size_t i = 0; i < length; i++)
        count += text[i] == '\n';
    return count;
}

static rs_lines lines_new(rs_span text) {
    size_t blocks = rs_span_length(text) / BLOCK;
    uint32_t *before = g_new(uint32_t, blocks + 1);
    before[0] = 0;
    for (size_t i = 0; i < blocks; i++)
        before[i + 1] = before[i] + count_breaks(text.start + i * BLOCK, BLOCK);
    return (rs_lines){text, before};
}

static void lines_clear(rs_lines *lines) {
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

/* Both count from 1. `column` may be NULL. */
static uint32_t line_at(const rs_lines *lines, const char *at, uint32_t *column) {
    size_t offset = (size_t)(at - lines->text.start);
    uint32_t breaks =
        lines->breaks_before[offset / BLOCK] + count_breaks(at - offset % BLOCK, offset % BLOCK);
    if (column)
        *column = (uint32_t)(at - line_start(lines, breaks, at)) + 1;
    return breaks + 1;
}

/* ---- The input ---- */

rs_input rs_input_open(const char *path, rs_span text) {
    text.start += rs_byte_order_mark_length(text.start, (size_t)(text.end - text.start));
    rs_input input = {
        .model = rs_model_new(), .slices = rs_slice(text), .source_names = rs_span_table_new(NULL)};
    input.lines = lines_new(text);
    input.file = RS_NEW(input.model->arena, rs_file);
    input.file->path = rs_copy(input.model->arena, path);
    input.file->pointer_size = RS_UNKNOWN;
    RS_APPEND(input.model->arena, input.model->files, input.file);
    return input;
}

void rs_input_clear(rs_input *input) {
    g_hash_table_unref(input->source_names);
    lines_clear(&input->lines);
    rs_slices_clear(&input->slices);
}

const rs_marker *rs_marker_at(const rs_input *input, const char *at) {
    guint count = rs_count_up_to(input->slices.markers, at);
    return count ? input->slices.markers->pdata[count - 1] : NULL;
}

static const char *source_name(const rs_input *input, const rs_marker *marker) {
    const char *name = rs_span_lookup(input->source_names, marker->file);
    if (!name) {
        g_autofree char *value = rs_string_value(marker->file);
        name = rs_copy(input->model->arena, value);
        g_hash_table_insert(input->source_names, (void *)&marker->file, (void *)name);
    }
    return name;
}

static uint32_t input_line_at(const rs_input *input, const char *at, uint32_t *column) {
    return line_at(&input->lines, rs_original_place(&input->slices.spellings, at), column);
}

rs_location rs_locate(const rs_input *input, rs_span span) {
    rs_location location = rs_whole_file(input);
    location.line = input_line_at(input, span.start, &location.column);
    location.end_line = input_line_at(input, MAX(span.start, span.end), &location.end_column);
    const rs_marker *marker = rs_marker_at(input, span.start);
    if (!marker)
        return location;
    location.source_file = source_name(input, marker);
    uint32_t marker_line = input_line_at(input, marker->at, NULL);
    if (marker->line && location.line > marker_line)
        location.source_line = marker->line + (location.line - marker_line - 1);
    return location;
}

bool rs_within_depth(const rs_input *input, const rs_lexemes *tokens) {
    if (tokens->too_deep)
        rs_report(input->model, RS_ERROR, "too-deep", rs_locate(input, rs_run_span(tokens->all)),
                  "brackets nest more than %d deep here, which is the limit", RS_MAX_DEPTH);
    return !tokens->too_deep;
}
