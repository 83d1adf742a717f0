#include "rewritten/text/input.h"

#include "rewritten/text/trivia.h"

static void index_lines(rs_input *input) {
    enum { TYPICAL_LINE = 32 };
    rs_span text = input->slices.text;
    size_t room = rs_span_length(text) / TYPICAL_LINE + 1;
    input->line_starts = g_new(uint32_t, room);
    for (const char *at = text.start;; at++) {
        if (input->line_count == room) {
            room *= 2;
            input->line_starts = g_renew(uint32_t, input->line_starts, room);
        }
        input->line_starts[input->line_count++] = (uint32_t)(at - text.start);
        at = memchr(at, '\n', (size_t)(text.end - at));
        if (!at)
            return;
    }
}

/* Web pages give no-break and ideographic spaces for plain ones. */
static const char *const wide_spaces[] = {"\xC2\xA0", "\xE3\x80\x80"};

static bool has_wide_space(rs_span text) {
    for (size_t i = 0; i < G_N_ELEMENTS(wide_spaces); i++) {
        const char *first = memchr(text.start, *wide_spaces[i], rs_span_length(text));
        if (first && rs_span_find((rs_span){first, text.end}, wide_spaces[i]))
            return true;
    }
    return false;
}

/* A copy with as many plain spaces as those have bytes, outside strings. */
static char *with_plain_spaces(rs_span text) {
    char *copy = g_memdup2(text.start, rs_span_length(text));
    for (rs_span rest = text; rest.start < rest.end;) {
        for (size_t i = 0; i < G_N_ELEMENTS(wide_spaces); i++)
            if (rs_span_starts(rest, wide_spaces[i]))
                memset(copy + (rest.start - text.start), ' ', strlen(wide_spaces[i]));
        rest.start = *rest.start == '"' ? rs_literal_end(rest) : rest.start + 1;
    }
    return copy;
}

rs_input rs_input_open(const char *path, rs_span text) {
    if (rs_span_starts(text, "\xEF\xBB\xBF"))
        text.start += 3;
    char *copy = has_wide_space(text) ? with_plain_spaces(text) : NULL;
    if (copy)
        text = (rs_span){copy, copy + rs_span_length(text)};
    rs_input input = {.model = rs_model_new(),
                      .copy = copy,
                      .slices = rs_slice(text),
                      .source_names = rs_span_table_new(NULL)};
    input.file = RS_NEW(input.model, rs_file);
    input.file->path = rs_copy(input.model, path);
    input.file->pointer_size = RS_UNKNOWN;
    RS_APPEND(input.model, input.model->files, input.file);
    index_lines(&input);
    return input;
}

void rs_input_clear(rs_input *input) {
    g_hash_table_unref(input->source_names);
    g_free(input->line_starts);
    rs_slices_clear(&input->slices);
    g_free(input->copy);
}

static uint32_t line_of(const rs_input *input, const char *at, uint32_t *column) {
    uint32_t offset = (uint32_t)(at - input->slices.text.start);
    size_t low = 1, high = input->line_count;
    while (low < high) {
        size_t middle = low + (high - low) / 2;
        if (input->line_starts[middle] <= offset)
            low = middle + 1;
        else
            high = middle;
    }
    *column = offset - input->line_starts[low - 1] + 1;
    return (uint32_t)low;
}

const rs_marker *rs_marker_at(const rs_input *input, const char *at) {
    guint count = rs_count_up_to(input->slices.markers, at);
    return count ? input->slices.markers->pdata[count - 1] : NULL;
}

static const char *source_name(const rs_input *input, const rs_marker *marker) {
    const char *name = rs_span_lookup(input->source_names, marker->file);
    if (!name) {
        g_autofree char *value = rs_string_value(marker->file);
        name = rs_copy(input->model, value);
        g_hash_table_insert(input->source_names, (void *)&marker->file, (void *)name);
    }
    return name;
}

rs_location rs_locate(const rs_input *input, rs_span span) {
    rs_location location = rs_whole_file(input);
    location.line = line_of(input, span.start, &location.column);
    location.end_line = line_of(input, MAX(span.start, span.end), &location.end_column);
    const rs_marker *marker = rs_marker_at(input, span.start);
    if (!marker)
        return location;
    location.source_file = source_name(input, marker);
    uint32_t column, marker_line = line_of(input, marker->at, &column);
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
