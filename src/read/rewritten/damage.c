#include "read/rewritten/damage.h"

#include "read/rewritten/text/heads.h"

static const rs_chunk *last_piece(const rs_slices *slices, rs_chunk_kind kind) {
    const GPtrArray *chunks = slices->chunks[kind];
    return chunks->len ? chunks->pdata[chunks->len - 1] : NULL;
}

/* static struct { unsigned int entsize; ... } NAME __attribute__ ((...)) = { */
static bool is_list_type(const rs_chunk *chunk) {
    static const char *const signs[] = {"_list_t*/",  "entsize",      "protocol_count",
                                        "ivar_count", "method_count", "next_method"};
    for (size_t i = 0; chunk && !rs_span_length(chunk->name) && i < G_N_ELEMENTS(signs); i++)
        if (rs_span_find(chunk->text, signs[i]))
            return true;
    return false;
}

bool rs_ends_in_record_head(const rs_slices *slices) {
    const rs_chunk *type = last_piece(slices, RS_CHUNK_STRUCT);
    g_auto(rs_lexemes) tail = rs_tokenize(slices->tail);
    if (is_list_type(type) && (!type->closed || type->text.end == slices->tail.start) &&
        rs_run_find(tail.all, ';') == tail.all.end)
        return true;
    for (const rs_lexeme *token = tail.all.end - 1; token >= tail.all.first && token->mark != ';';
         token--) {
        bool typed = token[-1].kind == RS_LEXEME_WORD && rs_lexeme_is(token - 2, "struct");
        bool continued = token[1].mark == '=' || rs_span_starts(token[1].text, "__attr");
        if (rs_is_record_name(token->text) &&
            (continued || (typed && !rs_match(token - 6, "__declspec ( dllimport"))))
            return true;
    }
    return false;
}

static void report_unclosed(const rs_input *input, const rs_chunk *chunk, rs_severity severity) {
    bool at_end = chunk->text.end == input->slices.text.end;
    rs_report(input->model, severity, at_end ? "cut-short" : "not-closed",
              rs_locate(input, chunk->text),
              at_end ? "the file ends inside %s; the rest is missing"
                     : "%s has no closing brace; part of it may be missing",
              rs_span_length(chunk->name) ? rs_keep(input, chunk->name) : "a struct");
}

static bool has_last_record(const rs_slices *slices) {
    RS_EACH_IN (rs_chunk, record, slices->chunks[RS_CHUNK_RECORD])
        if (rs_span_among(record->name, "_OBJC_IMAGE_INFO _OBJC_MODULES"))
            return true;
    return false;
}

/* The gravest sign of a cut that is no unclosed record. */
static void report_cut(const rs_input *input) {
    const rs_slices *slices = &input->slices;
    const GPtrArray *headers = slices->headers;
    const rs_heading *header = headers->len ? headers->pdata[headers->len - 1] : NULL;
    const rs_chunk *function = last_piece(slices, RS_CHUNK_FUNCTION);
    rs_location end = rs_locate(input, (rs_span){slices->text.end, slices->text.end});
    if (rs_ends_in_record_head(slices))
        rs_report(input->model, RS_ERROR, "cut-short", end,
                  "the file ends at the start of a record; the rest is missing");
    else if (slices->open_comment)
        rs_report(input->model, RS_WARNING, "cut-short",
                  rs_locate(input, (rs_span){slices->open_comment, slices->open_comment + 2}),
                  "this comment is never closed, so the rest of the file was not read");
    else if (function && !function->closed && function->text.end == slices->text.end)
        report_unclosed(input, function, RS_WARNING);
    else if (has_last_record(slices))
        return;
    else if (slices->modern_preamble)
        rs_report(input->model, RS_WARNING, "cut-short", end,
                  "the file ends before _OBJC_IMAGE_INFO, the rewriter's last line; tables may be "
                  "missing");
    else if (header && !header->ended && !header->forward && header->kind != RS_DECLARED_INTERFACE)
        rs_report(input->model, RS_WARNING, "cut-short", end,
                  "the file ends inside %s; the rest is missing", rs_keep(input, header->name));
}

void rs_report_damage(const rs_input *input) {
    const rs_slices *slices = &input->slices;
    size_t reported = input->model->diagnostics.count;
    RS_EACH_IN (rs_chunk, chunk, slices->chunks[RS_CHUNK_RECORD])
        if (!chunk->closed)
            report_unclosed(input, chunk, RS_ERROR);
    RS_EACH_IN (rs_chunk, chunk, slices->chunks[RS_CHUNK_STRUCT])
        if (!chunk->closed && rs_is_generated(chunk))
            report_unclosed(input, chunk, RS_ERROR);
    if (input->model->diagnostics.count == reported)
        report_cut(input);
}
