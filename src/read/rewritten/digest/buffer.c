/* Writes tokens of the input into the text that libclang is given, and remembers where each came
 * from. */
#include "read/rewritten/digest/buffer.h"

#include "model/build.h"

struct origin {
    size_t offset; /* in the unit */
    rs_span input;
};

rs_buffer rs_buffer_new(void) {
    return (rs_buffer){g_string_sized_new(8192),
                       g_array_sized_new(FALSE, FALSE, sizeof(struct origin), 1024)};
}

void rs_buffer_clear(rs_buffer *buffer) {
    g_string_free(buffer->text, TRUE);
    g_array_unref(buffer->origins);
}

void rs_put(rs_buffer *buffer, const char *text) {
    g_string_append(buffer->text, text);
}

/* A builtin macro may act on its own: _Pragma("..."), __has_include(...). */
static bool is_builtin_macro(rs_span word) {
    return rs_span_among(word, "_Pragma __pragma __building_module __identifier") ||
           rs_span_starts(word, "__has_");
}

void rs_put_name(rs_buffer *buffer, rs_span name) {
    g_string_append_len(buffer->text, name.start, (gssize)rs_span_length(name));
    if (is_builtin_macro(name))
        rs_put(buffer, "_");
}

static void note_origin(rs_buffer *buffer, rs_span input) {
    struct origin origin = {buffer->text->len, input};
    g_array_append_val(buffer->origins, origin);
}

void rs_put_for(rs_buffer *buffer, const char *text, rs_span origin) {
    rs_put(buffer, " ");
    note_origin(buffer, origin);
    rs_put(buffer, text);
}

/* Whether libclang would end the literal where we do. If not, what we took for a string's inside
 * would be code to it, and a carriage return there would start a line for a directive. */
static bool is_whole_literal(rs_span text) {
    for (const char *at = text.start + 1; at < text.end; at += 1 + (*at == '\\')) {
        if (*at == *text.start)
            return !memchr(text.start, '\r', rs_span_length(text));
    }
    return false;
}

static bool is_quoted(const rs_lexeme *token) {
    return token->kind == RS_LEXEME_STRING || token->kind == RS_LEXEME_CHARACTER;
}

bool rs_is_harmless(const rs_lexeme *token) {
    return is_quoted(token) ? is_whole_literal(token->text)
                            : token->mark != '\\' && !is_builtin_macro(token->text);
}

void rs_put_token(rs_buffer *buffer, const rs_lexeme *token) {
    rs_span text = token->text;
    bool quoted = is_quoted(token);
    if (token->kind != RS_LEXEME_WORD && !rs_is_harmless(token))
        return;
    /* The space keeps a neighbour from making a raw string, a digraph, a comment or a new word. */
    char last = (char)(buffer->text->len ? buffer->text->str[buffer->text->len - 1] : '\n');
    if (token->spaced || quoted || last == '%' || last == '/' ||
        (rs_is_word_byte(last) && rs_is_word_byte(*text.start)))
        rs_put(buffer, " ");
    note_origin(buffer, text);
    if (token->kind == RS_LEXEME_MARK && token->mark)
        g_string_append_c(buffer->text, token->mark);
    else
        rs_put_name(buffer, text);
}

/* How many origins start before `offset`. */
static guint count_before(const GArray *origins, size_t offset) {
    guint low = 0, high = origins->len;
    while (low < high) {
        guint middle = low + (high - low) / 2;
        if (g_array_index(origins, struct origin, middle).offset < offset)
            low = middle + 1;
        else
            high = middle;
    }
    return low;
}

rs_span rs_buffer_origin(const rs_buffer *buffer, size_t start, size_t end) {
    const GArray *origins = buffer->origins;
    guint first = MIN(count_before(origins, start), origins->len - 1);
    guint last = MAX(count_before(origins, end), first + 1) - 1;
    return (rs_span){g_array_index(origins, struct origin, first).input.start,
                     g_array_index(origins, struct origin, last).input.end};
}

bool rs_is_numbered(CXCursor declaration, const char *prefix, guint count, guint *number) {
    g_autofree char *name = rs_take_owned_string(clang_getCursorSpelling(declaration));
    guint64 found =
        g_str_has_prefix(name, prefix) ? g_ascii_strtoull(name + strlen(prefix), NULL, 10) : count;
    *number = (guint)found;
    return found < count;
}

bool rs_fits_parser(rs_run run) {
    /* The tokens since the last separator, at each open level. Commas part only list items. */
    struct {
        size_t base;
        char bracket;
    } levels[RS_MAX_DEPTH + 1] = {{0, '{'}};
    size_t depth = 0, length = 0;
    for (const rs_lexeme *token = run.first; token < run.end; token++) {
        if (++length > RS_MAX_EXPRESSION)
            return false;
        if (token->partner && token->partner > token && depth < RS_MAX_DEPTH) {
            levels[++depth].base = length;
            levels[depth].bracket = token->mark;
        } else if (token->partner && depth) {
            length = levels[depth--].base;
        } else if (token->mark == ';' || (token->mark == ',' && levels[depth].bracket == '{')) {
            length = levels[depth].base;
        }
    }
    return true;
}

bool rs_is_balanced(rs_run run) {
    for (const rs_lexeme *token = run.first; token < run.end; token++)
        if (token->mark && strchr("()[]{}", token->mark) &&
            (!token->partner || token->partner < run.first || token->partner >= run.end))
            return false;
    return true;
}
