#include "read/rewritten/code/functions.h"

#include "abi/conventions.h"
#include "read/rewritten/text/heads.h"

bool rs_holds_rewritten_send(rs_span text) {
    return rs_span_find(text, "*)objc_msgSend") && rs_span_find(text, "sel_registerName(\"");
}

static bool may_use_runtime(rs_span text) {
    static const char *const signs[] = {"sel_registerName", "__NSConstantStringImpl_",
                                        "_block_impl_", "__AtAutoreleasePool", "AssociatedObject"};
    for (size_t i = 0; i < G_N_ELEMENTS(signs); i++)
        if (rs_span_find(text, signs[i]))
            return true;
    return false;
}

/* The SDK's inline functions stand among its declarations, or carry its prefixes. */
static bool is_sdk_function(const rs_input *input, const rs_chunk *function) {
    enum { LONGEST_HEAD = 160 };
    const char *at = function->text.start;
    const rs_marker *marker = rs_marker_at(input, at);
    if (marker && marker->system)
        return true;
    rs_span head = {at - MIN(at - input->slices.text.start, LONGEST_HEAD), at};
    for (const char *c = head.start; c < at; c++)
        if (*c == ';' || *c == '}')
            head.start = c;
    if (!rs_span_find(head, "inline"))
        return false;
    const GPtrArray *headers = input->slices.headers;
    guint next = rs_count_up_to(headers, at);
    return rs_sdk_prefix_length(at, rs_span_length(function->name)) ||
           rs_span_starts(function->name, "UI_") ||
           (next < headers->len && ((const rs_heading *)headers->pdata[next])->sdk);
}

static void add_function(rs_code *code, const rs_chunk *chunk) {
    const rs_input *input = code->input;
    guint literals = code->literals->len;
    rs_body *body = rs_read_body(code, chunk, NULL);
    if (!body || (!body->sends.count && !body->strings.count && !body->associations.count &&
                  !body->autorelease_pools.count && code->literals->len == literals))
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
        if (!g_hash_table_contains(code->methods, chunk) &&
            !rs_split_block_name(chunk->name, "func", &stem, &number) &&
            may_use_runtime((rs_span){chunk->brace, chunk->text.end}) &&
            !is_sdk_function(code->input, chunk))
            add_function(code, chunk);
    }
    if (!slices->preamble_end)
        add_loose_statements(code, (rs_span){loose, slices->text.end});
}
