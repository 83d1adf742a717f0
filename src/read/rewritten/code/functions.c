/* Chooses the C functions that are listed. Statements that were pasted without their function
 * count as one with no name. */
#include "read/rewritten/code/functions.h"

#include "abi/bodies.h"
#include "read/rewritten/text/heads.h"

bool rs_holds_rewritten_send(rs_span text) {
    return (rs_span_find(text, "objc_msgSend") && rs_span_find(text, "sel_registerName(\"")) ||
           (rs_span_find(text, "_block_impl_") &&
            (rs_span_find(text, "_DATA,") || rs_span_find(text, "_DATA)")));
}

/* Saves reading the many functions that are plain C. */
static bool may_use_runtime(rs_span text) {
    static const char *const signs[] = {"sel_registerName",
                                        "__NSConstantStringImpl_",
                                        "@",
                                        "_block_impl_",
                                        "__AtAutoreleasePool",
                                        "AssociatedObject",
                                        "Class",
                                        "SEL",
                                        "Method",
                                        "wizzl",
                                        "ook",
                                        "left this body out"};
    for (size_t i = 0; i < G_N_ELEMENTS(signs); i++)
        if (rs_span_find(text, signs[i]))
            return true;
    return false;
}

static void add_function(rs_code *code, const rs_chunk *chunk) {
    const rs_input *input = code->input;
    guint literals = code->literals->len;
    rs_body *body = rs_read_body(code, chunk, NULL);
    if (!body || (!rs_body_uses_runtime(body) && code->literals->len == literals))
        return;
    rs_function function = {rs_span_length(chunk->name) ? rs_keep(input, chunk->name) : NULL, body,
                            rs_locate(input, chunk->text)};
    RS_APPEND(input->model->arena, input->model->functions,
              RS_COPY(input->model->arena, &function));
}

static void add_loose_statements(rs_code *code, rs_span text) {
    if (text.start >= text.end || !rs_holds_rewritten_send(text))
        return;
    rs_chunk chunk = {.text = text, .name = {text.start, text.start}, .brace = text.start};
    add_function(code, RS_COPY(code->input->slices.memory, &chunk));
}

void rs_read_functions(rs_code *code) {
    const rs_slices *slices = &code->input->slices;
    const char *loose = slices->text.start;
    RS_EACH_IN (rs_chunk, chunk, slices->chunks[RS_CHUNK_FUNCTION]) {
        rs_span stem, number;
        if (!slices->preamble_end)
            add_loose_statements(code, (rs_span){loose, chunk->text.start});
        loose = chunk->text.end;
        if (!chunk->sdk && !g_hash_table_contains(code->methods, chunk) &&
            !rs_split_block_name(chunk->name, "func", &stem, &number) &&
            may_use_runtime(chunk->text))
            add_function(code, chunk);
    }
    if (!slices->preamble_end)
        add_loose_statements(code, (rs_span){loose, slices->text.end});
}
