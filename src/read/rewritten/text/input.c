#include "read/rewritten/text/input.h"

rs_input rs_input_open(const char *path, rs_span text) {
    if (rs_span_starts(text, "\xEF\xBB\xBF"))
        text.start += 3;
    rs_input input = {
        .model = rs_model_new(), .slices = rs_slice(text), .source_names = rs_span_table_new(NULL)};
    input.lines = rs_lines_new(text);
    input.file = RS_NEW(input.model->arena, rs_file);
    input.file->path = rs_copy(input.model->arena, path);
    input.file->pointer_size = RS_UNKNOWN;
    RS_APPEND(input.model->arena, input.model->files, input.file);
    return input;
}

void rs_input_clear(rs_input *input) {
    g_hash_table_unref(input->source_names);
    rs_lines_clear(&input->lines);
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

static uint32_t line_at(const rs_input *input, const char *at, uint32_t *column) {
    return rs_line_at(&input->lines, rs_original_place(&input->slices.spellings, at), column);
}

rs_location rs_locate(const rs_input *input, rs_span span) {
    rs_location location = rs_whole_file(input);
    location.line = line_at(input, span.start, &location.column);
    location.end_line = line_at(input, MAX(span.start, span.end), &location.end_column);
    const rs_marker *marker = rs_marker_at(input, span.start);
    if (!marker)
        return location;
    location.source_file = source_name(input, marker);
    uint32_t marker_line = line_at(input, marker->at, NULL);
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
