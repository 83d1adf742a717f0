/* The steps of reading rewriter output: slice the text, set the SDK's part aside, have libclang
 * read the tables and the commented declarations, assemble classes from those, and read the code.
 */
#include "read/rewritten/reader.h"

#include "read/rewritten/assemble/assembly.h"
#include "read/rewritten/code/blocks.h"
#include "read/rewritten/code/functions.h"
#include "read/rewritten/damage.h"
#include "read/rewritten/digest/tables.h"
#include "read/rewritten/source.h"
#include "read/rewritten/text/heads.h"
#include "read/rewritten/text/sdk.h"

static bool shows_rewriter(const rs_slices *slices) {
    if (slices->preamble_end || slices->modern_preamble)
        return true;
    rs_table_kind kind;
    RS_EACH_IN (rs_chunk, record, slices->chunks[RS_CHUNK_RECORD])
        if (rs_kind_of_record(record, &kind) || rs_span_is(record->name, "_OBJC_IMAGE_INFO"))
            return true;
    /* Ordinary C++ has structs named Foo_IMPL too, and comments that quote Objective-C. */
    RS_EACH_IN (rs_heading, header, slices->headers)
        if (header->ivars
                ? rs_span_find(header->ivars->text, "_IVARS") ||
                      rs_span_find(header->ivars->text, " isa;")
                : *header->text.start == '#' || (header->ended && !rs_is_implementation(header)))
            return true;
    RS_EACH_IN (rs_chunk, chunk, slices->chunks[RS_CHUNK_STRUCT])
        if (rs_is_generated(chunk) && !rs_span_ends(chunk->name, "_IMPL"))
            return true;
    RS_EACH_IN (rs_chunk, function, slices->chunks[RS_CHUNK_FUNCTION]) {
        rs_span head = {function->text.start, function->brace};
        if (rs_is_generated(function) &&
            (rs_span_find(head, "_cmd") || rs_span_find(head, "__cself")))
            return true;
    }
    return rs_holds_rewritten_send(slices->text) ||
           rs_span_find(slices->text, "__AtAutoreleasePool") || rs_shows_damage(slices);
}

bool rs_looks_rewritten(const char *text, size_t length) {
    enum { PREAMBLE_LENGTH = 1024 };
    if (rs_span_find((rs_span){text, text + MIN(length, PREAMBLE_LENGTH)},
                     "\n#define __OBJC_RW_DLLIMPORT"))
        return true;
    /* UTF-16 counts too, so that it is refused by name. Its ASCII is every other byte. */
    g_autoptr(GString) narrow =
        memchr(text, 0, MIN(length, PREAMBLE_LENGTH)) ? g_string_new(NULL) : NULL;
    for (size_t i = 0; narrow && i < length; i++)
        if (text[i])
            g_string_append_c(narrow, text[i]);
    g_auto(rs_slices) slices =
        rs_slice(narrow ? rs_span_of(narrow->str) : (rs_span){text, text + length});
    return shows_rewriter(&slices);
}

static void report_other_text(const rs_input *input, const char *path) {
    if (rs_span_find(input->slices.text, "\n@implementation"))
        rs_report(input->model, RS_ERROR, "not-rewriter-output", rs_whole_file(input),
                  "this is Objective-C source, which is read only from a file whose name ends in "
                  ".m or .mm; rename it, or give what `clang -rewrite-objc` makes of it");
    else
        rs_report(
            input->model, RS_ERROR, "not-rewriter-output", rs_whole_file(input),
            "%s; make that with `clang -rewrite-objc X.m -o X.cpp`, or give the .m file itself",
            g_str_has_suffix(path, ".h") ? "a header is not rewriter output"
                                         : "nothing in it was written by the Objective-C rewriter");
}

static bool refuse(const rs_input *input, const rs_request *request) {
    const rs_slices *slices = &input->slices;
    if (rs_refuse_garbled(input))
        return true;
    if (!shows_rewriter(slices))
        report_other_text(input, request->path);
    else if (slices->too_deep)
        rs_report(input->model, RS_ERROR, "too-deep",
                  rs_locate(input, (rs_span){slices->too_deep, slices->too_deep + 1}),
                  "brackets nest more than %d deep here, which is the limit", RS_MAX_DEPTH);
    return !input->model->complete;
}

static rs_format format_of(const rs_input *input, const rs_digest *digest) {
    RS_EACH_IN (rs_table, table, digest->tables.all)
        if (table->understood)
            return table->legacy ? RS_FORMAT_LEGACY : RS_FORMAT_MODERN;
    RS_EACH_IN (rs_chunk, record, input->slices.chunks[RS_CHUNK_RECORD])
        if (rs_span_is(record->name, "_OBJC_IMAGE_INFO"))
            return RS_FORMAT_MODERN;
    if (input->slices.modern_preamble)
        return RS_FORMAT_MODERN;
    return rs_span_starts(input->slices.text, "struct objc_selector;") ? RS_FORMAT_LEGACY
                                                                       : RS_FORMAT_UNKNOWN;
}

rs_model *rs_read_rewritten(const rs_request *request) {
    g_auto(rs_input) input =
        rs_input_open(request->path, (rs_span){request->text, request->text + request->length});
    if (refuse(&input, request))
        return input.model;
    rs_report_damage(&input);
    rs_separate_sdk(&input);
    g_auto(rs_digest) digest = rs_digest_read(&input, request->all);
    g_auto(rs_code) code = rs_code_open(&input);
    input.file->format = format_of(&input, &digest);
    rs_assemble(&input, &digest, &code, request->all);
    rs_relate_to_sdk(&input, &digest.target);
    rs_read_functions(&code);
    rs_read_blocks(&code, digest.target.arc);
    rs_read_quoted_source(&input, request);
    return input.model;
}
