/* One rewritten file while it is being read: its slices, its model, and positions in it. */
#ifndef RS_REWRITTEN_INPUT_H
#define RS_REWRITTEN_INPUT_H

#include "model/build.h"
#include "read/rewritten/text/lexemes.h"
#include "read/rewritten/text/slices.h"

/* Few of a file's lines are ever asked for, so only the line breaks in each block of the text are
 * counted ahead. */
typedef struct {
    rs_span text;
    uint32_t *breaks_before; /* each block */
} rs_lines;

typedef struct {
    rs_model *model;
    rs_file *file;
    rs_slices slices;
    rs_lines lines;
    GHashTable *source_names; /* the quoted name in a line marker, to its value */
} rs_input;

/* Slices the text, and starts a model with its file. The model outlives the input. */
rs_input rs_input_open(const char *path, rs_span text);
void rs_input_clear(rs_input *input);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(rs_input, rs_input_clear)

rs_location rs_locate(const rs_input *input, rs_span span);

static inline rs_location rs_whole_file(const rs_input *input) {
    return (rs_location){.file = input->file->path};
}

/* The line marker in force at `at`, or NULL. */
const rs_marker *rs_marker_at(const rs_input *input, const char *at);

static inline const char *rs_keep(const rs_input *input, rs_span span) {
    return rs_copy_range(input->model->arena, span.start, rs_span_length(span));
}

/* Reports it, and gives false, if the tokens nest too deeply. */
bool rs_within_depth(const rs_input *input, const rs_lexemes *tokens);

#endif
