/* Says what is wrong with a text that has been cut, joined, or copied out of a web page, wherever
 * that loses something. Other spellings of the same code are no damage: see text/spellings.c. */
#include "read/rewritten/damage.h"

#include "read/rewritten/digest/tables.h"
#include "read/rewritten/text/heads.h"

/* ---- Text that has been through something else ---- */

static bool has_tags(rs_span text) {
    return rs_span_find(text, "</span>") || rs_span_find(text, "<br>") ||
           rs_span_find(text, "<br/>") || rs_span_find(text, "<br />") ||
           rs_span_find(text, "</div>") || rs_span_find(text, "</em>");
}

/* A Markdown article may have tags in its prose, but not in its code. */
static bool is_html(const rs_slices *slices) {
    rs_span start = {rs_skip_space(slices->text.start, slices->text.end), slices->text.end};
    static const char *const openings[] = {"<!doctype html", "<html"};
    for (size_t i = 0; i < G_N_ELEMENTS(openings); i++)
        if (rs_span_length(start) >= strlen(openings[i]) &&
            g_ascii_strncasecmp(start.start, openings[i], strlen(openings[i])) == 0)
            return true;
    if (slices->preamble_end)
        return false;
    bool has_chunks = slices->chunks[RS_CHUNK_RECORD]->len ||
                      slices->chunks[RS_CHUNK_STRUCT]->len ||
                      slices->chunks[RS_CHUNK_FUNCTION]->len;
    if (slices->joined_line || (!has_chunks && !rs_span_find(slices->text, "*)objc_msgSend")))
        return has_tags(slices->text);
    for (rs_chunk_kind kind = RS_CHUNK_RECORD; kind <= RS_CHUNK_STRUCT; kind++)
        RS_EACH_IN (rs_chunk, chunk, slices->chunks[kind])
            if ((kind == RS_CHUNK_RECORD || rs_is_generated(chunk)) && chunk->closed &&
                has_tags(chunk->text))
                return true;
    return false;
}

static bool has_lone_returns(rs_span text) {
    const char *feed = rs_line_end(text), *at = rs_span_find((rs_span){text.start, feed}, "\r");
    return at && at + 1 < feed &&
           (feed == text.end || rs_line_end((rs_span){feed + 1, text.end}) == text.end);
}

bool rs_refuse_garbled(const rs_input *input) {
    if (has_lone_returns(input->slices.text))
        rs_report(input->model, RS_ERROR, "line-endings", rs_whole_file(input),
                  "its lines end in a lone carriage return; save it with LF or CRLF line endings");
    else if (is_html(&input->slices))
        rs_report(input->model, RS_ERROR, "html-input", rs_whole_file(input),
                  "this is HTML, with tags inside the code; open the page in a browser, and copy "
                  "the code from there into a text file");
    return !input->model->complete;
}

/* ---- What looks like the rewriter's, and is not read ---- */

/* Whether the text has a generated name, going by its letters and digits alone. */
static bool resembles(rs_span text, const char *const *names) {
    g_autoptr(GString) letters = g_string_new(NULL);
    bool in_tag = false;
    for (const char *at = text.start; at < text.end; at++) {
        in_tag = *at == '<' || (in_tag && *at != '>');
        if (!in_tag && (g_ascii_isalnum(*at) || *at == ' '))
            g_string_append_c(letters, g_ascii_isdigit(*at) ? '0' : *at);
    }
    while (*names && !strstr(letters->str, *names))
        names++;
    return *names != NULL;
}

static bool resembles_record(rs_span head) {
    static const char *const names[] = {
        "OBJCCATEGORY", "OBJCCLASS", "OBJCMETACLASS", "OBJCINSTANCE", "OBJCPROPLIST",
        "OBJCPROTOCOL", NULL};
    return rs_span_find(head, "OBJC") && resembles(head, names) && !rs_span_find(head, "SETUP");
}

static bool resembles_block(rs_span head) {
    static const char *const names[] = {"blockimpl0", "blockfunc0", "Blockbyref", NULL};
    return rs_span_find(head, "lock") && resembles(head, names);
}

static bool opens_rows(const rs_slices *slices, rs_span stray) {
    rs_span inside = {rs_skip_space(stray.end + 1, slices->text.end), slices->text.end};
    return rs_span_starts(inside, "(struct objc_selector *)\"") ||
           rs_span_starts(inside, "(unsigned long int *)&OBJC_IVAR_");
}

typedef struct {
    rs_span text;
    rs_severity severity;
    const char *cause;
} lost_part;

static void add_lost(GArray *lost, rs_span text, rs_severity severity, bool is_misspelt) {
    lost_part part = {
        text, severity,
        has_tags(text) ? "it has HTML tags in it; copy the code from the page as a browser shows it"
        : is_misspelt  ? "its name has lost underscores or dollar signs, as happens where Markdown "
                         "takes them for emphasis or mathematics; copy it from the page's source"
                       : "its name does not stand right before its opening brace"};
    g_array_append_val(lost, part);
}

static void find_lost_blocks(const rs_slices *slices, GArray *lost) {
    for (rs_chunk_kind kind = RS_CHUNK_STRUCT; kind <= RS_CHUNK_FUNCTION; kind++)
        RS_EACH_IN (rs_chunk, chunk, slices->chunks[kind]) {
            rs_span stem, number;
            if (resembles_block(chunk->name) && !rs_span_starts(chunk->name, "__Block_byref") &&
                !rs_split_block_name(chunk->name, "func", &stem, &number) &&
                !rs_split_block_name(chunk->name, "impl", &stem, &number) &&
                (kind == RS_CHUNK_FUNCTION           ? rs_span_find(chunk->text, "cself")
                 : rs_span_find(chunk->text, "Desc") ? chunk->brace
                                                     : rs_span_find(chunk->text, "forwarding;")) &&
                !rs_span_starts(chunk->name, "Block_byref"))
                add_lost(lost, chunk->name, RS_WARNING, true);
        }
}

static GArray *find_lost(const rs_slices *slices) {
    GArray *lost = g_array_new(FALSE, FALSE, sizeof(lost_part));
    RS_EACH_IN (rs_chunk, record, slices->chunks[RS_CHUNK_RECORD])
        if (rs_is_garbled(record))
            add_lost(lost, record->name, RS_ERROR, true);
    bool rows_seen = false;
    RS_EACH_IN (rs_span, stray, slices->strays) {
        if (resembles_record(*stray) && rs_span_find(*stray, "=")) {
            add_lost(lost, *stray, RS_ERROR, !rs_span_find(*stray, " _OBJC_$_"));
            rows_seen = true;
        } else if (!slices->preamble_end && resembles_block(*stray) &&
                   rs_span_find(*stray, "struct") && !rs_span_find(*stray, "=")) {
            add_lost(lost, *stray, RS_WARNING, !rs_span_find(*stray, "struct __"));
        } else if (!rows_seen && opens_rows(slices, *stray)) {
            add_lost(lost, *stray, RS_WARNING, false);
            rows_seen = true;
        }
    }
    if (!slices->preamble_end)
        find_lost_blocks(slices, lost);
    return lost;
}

static void report_lost(const rs_input *input) {
    g_autoptr(GArray) lost = find_lost(&input->slices);
    for (guint i = 0; i < lost->len; i++) {
        const lost_part *part = &g_array_index(lost, lost_part, i);
        rs_report(input->model, part->severity, "name-not-understood", rs_locate(input, part->text),
                  "this looks like the rewriter's, and is not read: %s", part->cause);
    }
}

/* ---- Text that is missing ---- */

static const rs_chunk *last_chunk(const rs_slices *slices, rs_chunk_kind kind) {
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

static bool ends_in_record_head(const rs_slices *slices) {
    const rs_chunk *type = last_chunk(slices, RS_CHUNK_STRUCT);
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

bool rs_has_last_record(const rs_slices *slices) {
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
    const rs_chunk *function = last_chunk(slices, RS_CHUNK_FUNCTION);
    rs_location end = rs_locate(input, (rs_span){slices->text.end, slices->text.end});
    if (ends_in_record_head(slices))
        rs_report(input->model, RS_ERROR, "cut-short", end,
                  "the file ends at the start of a record; the rest is missing");
    else if (slices->open_comment)
        rs_report(input->model, RS_WARNING, "cut-short",
                  rs_locate(input, (rs_span){slices->open_comment, slices->open_comment + 2}),
                  "this comment is never closed, so the rest of the file was not read");
    else if (function && !function->closed && function->text.end == slices->text.end)
        report_unclosed(input, function, RS_WARNING);
    else if (rs_has_last_record(slices))
        return;
    else if (slices->modern_preamble)
        rs_report(input->model, RS_WARNING, "cut-short", end,
                  "the file ends before _OBJC_IMAGE_INFO, the rewriter's last line; tables may be "
                  "missing");
    else if (header && !header->ended && !header->forward && header->kind != RS_DECLARED_INTERFACE)
        rs_report(input->model, RS_WARNING, "cut-short", end,
                  "the file ends inside %s; the rest is missing", rs_keep(input, header->name));
}

static void report_elided(const rs_input *input, const rs_chunk *chunk) {
    g_auto(rs_lexemes) tokens = rs_tokenize_inside(chunk);
    if (tokens.elided)
        rs_report(input->model, RS_WARNING, "left-out",
                  rs_locate(input, (rs_span){tokens.elided, tokens.elided + 2}),
                  "%s has an ellipsis, so it may have more fields than are listed",
                  rs_keep(input, chunk->name));
}

void rs_report_damage(const rs_input *input) {
    const rs_slices *slices = &input->slices;
    report_lost(input);
    if (slices->joined_line) {
        rs_report(input->model, RS_ERROR, "lines-joined",
                  rs_locate(input, (rs_span){slices->joined_line, slices->joined_line + 2}),
                  "line breaks were lost here, so the rest of this line is taken for a %s; paste "
                  "the text again with its line breaks",
                  *slices->joined_line == '#' ? "directive" : "comment");
        return;
    }
    size_t reported = input->model->diagnostics.count;
    RS_EACH_IN (rs_chunk, chunk, slices->chunks[RS_CHUNK_RECORD])
        if (!chunk->closed)
            report_unclosed(input, chunk, RS_ERROR);
    RS_EACH_IN (rs_chunk, chunk, slices->chunks[RS_CHUNK_STRUCT])
        if (!chunk->closed && rs_is_generated(chunk))
            report_unclosed(input, chunk, RS_ERROR);
    if (input->model->diagnostics.count == reported)
        report_cut(input);
    RS_EACH_IN (rs_chunk, chunk, slices->chunks[RS_CHUNK_STRUCT])
        if (!slices->preamble_end && rs_is_generated(chunk) && rs_span_find(chunk->text, ".."))
            report_elided(input, chunk);
}

bool rs_shows_damage(const rs_slices *slices) {
    g_autoptr(GArray) lost = find_lost(slices);
    return lost->len || slices->joined_line || ends_in_record_head(slices);
}
