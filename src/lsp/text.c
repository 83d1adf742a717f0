/* Keeping a text in step with the editor, and converting places in it. */
#include "text.h"

#include "rpc.h"

#include <string.h>

static const char byte_order_mark[] = "\xEF\xBB\xBF";

static size_t line_start(const lsp_text *text, size_t line) {
    return g_array_index(text->line_starts, size_t, line);
}

/* Inserts, from index `line` on, the starts that follow the terminators in `span`. */
static void index_lines(lsp_text *text, size_t line, lsp_span span) {
    const char *bytes = text->bytes->str;
    g_autoptr(GArray) starts = g_array_new(FALSE, FALSE, sizeof(size_t));
    for (size_t at = span.start; (at += strcspn(bytes + at, "\r\n")) < span.end;) {
        char terminator = bytes[at++];
        if (terminator == '\n' || (terminator == '\r' && bytes[at] != '\n'))
            g_array_append_val(starts, at);
    }
    g_array_insert_vals(text->line_starts, (guint)line, starts->data, starts->len);
}

lsp_text *lsp_text_new(const char *bytes, size_t length) {
    lsp_text *text = g_new(lsp_text, 1);
    text->bytes = g_string_new_len(bytes, (gssize)length);
    text->line_starts = g_array_set_size(g_array_new(FALSE, TRUE, sizeof(size_t)), 1);
    index_lines(text, 1, (lsp_span){0, length});
    return text;
}

lsp_text *lsp_text_load(const char *path) {
    g_autofree char *bytes = NULL;
    size_t length = 0;
    if (!g_file_test(path, G_FILE_TEST_IS_REGULAR) ||
        !g_file_get_contents(path, &bytes, &length, NULL))
        return lsp_text_new("", 0);
    size_t skipped = g_str_has_prefix(bytes, byte_order_mark) ? strlen(byte_order_mark) : 0;
    return lsp_text_new(bytes + skipped, length - skipped);
}

void lsp_text_free(lsp_text *text) {
    if (!text)
        return;
    g_string_free(text->bytes, TRUE);
    g_array_unref(text->line_starts);
    g_free(text);
}

size_t lsp_text_line_at(const lsp_text *text, size_t offset) {
    size_t low = 0, high = text->line_starts->len;
    while (high - low > 1) {
        size_t middle = low + (high - low) / 2;
        *(line_start(text, middle) <= offset ? &low : &high) = middle;
    }
    return low;
}

lsp_span lsp_text_line(const lsp_text *text, size_t line) {
    size_t count = text->line_starts->len, length = text->bytes->len;
    if (line + 1 >= count)
        return (lsp_span){line < count ? line_start(text, line) : length, length};
    lsp_span span = {line_start(text, line), line_start(text, line + 1) - 1};
    if (span.end > span.start && text->bytes->str[span.end - 1] == '\r')
        span.end--;
    return span;
}

static void replace(lsp_text *text, lsp_span span, const char *inserted) {
    size_t length = strlen(inserted);
    /* From the byte before, which may be a \r that the edit joins to a \n. */
    size_t rescanned = span.start > 0 ? span.start - 1 : 0;
    size_t first = lsp_text_line_at(text, rescanned) + 1;
    size_t past = lsp_text_line_at(text, span.end) + 1;
    g_string_erase(text->bytes, (gssize)span.start, (gssize)(span.end - span.start));
    g_string_insert_len(text->bytes, (gssize)span.start, inserted, (gssize)length);

    g_array_remove_range(text->line_starts, (guint)first, (guint)(past - first));
    for (size_t line = first; line < text->line_starts->len; line++)
        g_array_index(text->line_starts, size_t, line) += length - (span.end - span.start);
    index_lines(text, first, (lsp_span){rescanned, span.start + length});
}

bool lsp_text_apply(lsp_text *text, const cJSON *change) {
    const char *inserted = lsp_string(change, "text");
    const cJSON *range = lsp_member(change, "range");
    lsp_span span = {0, text->bytes->len};
    if (range && !cJSON_IsNull(range)) {
        const cJSON *start = lsp_member(range, "start"), *end = lsp_member(range, "end");
        if (!lsp_is_position(start) || !lsp_is_position(end))
            return false;
        span = (lsp_span){lsp_text_offset(text, start), lsp_text_offset(text, end)};
    }
    if (!inserted || span.start > span.end)
        return false;
    replace(text, span, inserted);
    return true;
}

/* Moves past one character, and gives its length in UTF-16 units. A file on disk may be in
 * another encoding: each byte that is not UTF-8 counts as a character. */
static size_t step(const lsp_text *text, size_t *offset) {
    const char *at = text->bytes->str + *offset;
    gunichar character = g_utf8_get_char_validated(at, (gssize)(text->bytes->len - *offset));
    bool valid = g_unichar_validate(character);
    *offset += valid ? (size_t)(g_utf8_next_char(at) - at) : 1;
    return valid && character > 0xFFFF ? 2 : 1;
}

static bool is_count(const cJSON *number) {
    return cJSON_IsNumber(number) && number->valueint >= 0;
}

bool lsp_is_position(const cJSON *position) {
    return is_count(lsp_member(position, "line")) && is_count(lsp_member(position, "character"));
}

size_t lsp_text_offset(const lsp_text *text, const cJSON *position) {
    lsp_span line = lsp_text_line(text, (size_t)lsp_member(position, "line")->valueint);
    size_t wanted = (size_t)lsp_member(position, "character")->valueint, offset = line.start;
    for (size_t units = 0; units < wanted && offset < line.end;)
        units += step(text, &offset);
    return offset;
}

static size_t model_offset(const lsp_text *text, uint32_t line, uint32_t column) {
    lsp_span span = lsp_text_line(text, MAX(line, 1) - 1);
    if (span.start == 0 && g_str_has_prefix(text->bytes->str, byte_order_mark))
        span.start = strlen(byte_order_mark);
    return MIN(span.start + MAX(column, 1) - 1, span.end);
}

lsp_span lsp_text_span(const lsp_text *text, const rs_location *location) {
    size_t start = model_offset(text, location->line, location->column);
    size_t end = model_offset(text, location->end_line, location->end_column);
    return (lsp_span){start, MAX(start, end)};
}

static void add_position(cJSON *range, const char *name, const lsp_text *text, size_t offset) {
    size_t line = lsp_text_line_at(text, offset), units = 0;
    for (size_t at = line_start(text, line); at < offset;)
        units += step(text, &at);
    cJSON *position = cJSON_AddObjectToObject(range, name);
    cJSON_AddNumberToObject(position, "line", (double)line);
    cJSON_AddNumberToObject(position, "character", (double)units);
}

cJSON *lsp_text_range(const lsp_text *text, lsp_span span) {
    cJSON *range = cJSON_CreateObject();
    add_position(range, "start", text, span.start);
    add_position(range, "end", text, span.end);
    return range;
}

static bool is_word_byte(char byte) {
    return g_ascii_isalnum(byte) || byte == '_' || byte == '$' || (unsigned char)byte >= 0x80;
}

lsp_span lsp_text_word(const lsp_text *text, size_t offset) {
    const char *bytes = text->bytes->str;
    lsp_span word = {offset, offset};
    while (word.start > 0 && is_word_byte(bytes[word.start - 1]))
        word.start--;
    while (is_word_byte(bytes[word.end]))
        word.end++;
    return word;
}

lsp_span lsp_text_literal(const lsp_text *text, size_t offset) {
    const char *bytes = text->bytes->str;
    lsp_span line = lsp_text_line(text, lsp_text_line_at(text, offset));
    for (size_t at = line.start; at <= offset && at < line.end; at++) {
        if (bytes[at] != '"')
            continue;
        size_t start = ++at;
        while (at < line.end && bytes[at] != '"')
            at += bytes[at] == '\\' ? 2 : 1;
        if (at < line.end && at >= offset)
            return (lsp_span){start, at};
    }
    return (lsp_span){offset, offset};
}

lsp_span lsp_text_find_word(const lsp_text *text, lsp_span within, const char *word) {
    const char *bytes = text->bytes->str;
    size_t length = strlen(word);
    for (size_t at = within.start; length > 0 && at < within.end; at++) {
        const char *found = memmem(bytes + at, within.end - at, word, length);
        if (!found)
            break;
        at = (size_t)(found - bytes);
        if ((at == 0 || !is_word_byte(found[-1])) && !is_word_byte(found[length]))
            return (lsp_span){at, at + length};
    }
    return (lsp_span){within.start, within.start};
}

char *lsp_text_copy(const lsp_text *text, lsp_span span) {
    return g_strndup(text->bytes->str + span.start, span.end - span.start);
}
