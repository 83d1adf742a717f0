/* Reads backwards from an opening brace to learn what it opens, and knows the names that the
 * rewriter generates. Backwards, because prose or a cut may precede any definition. */
#include "read/rewritten/text/heads.h"

struct reverse {
    rs_span text; /* what is left to read */
    const rs_span *gaps;
    size_t gap_count;
};

/* Where the stretch that is being read starts. */
static const char *floor_of(const struct reverse *reader) {
    return reader->gap_count ? reader->gaps[reader->gap_count - 1].end : reader->text.start;
}

static void skip_gaps(struct reverse *reader) {
    for (;;) {
        const char *floor = floor_of(reader);
        while (reader->text.end > floor && g_ascii_isspace(reader->text.end[-1]))
            reader->text.end--;
        if (!reader->gap_count || reader->text.end > floor)
            return;
        reader->text.end = reader->gaps[--reader->gap_count].start;
    }
}

/* The previous word or character. Empty at the start of the text. */
static rs_span previous(struct reverse *reader) {
    skip_gaps(reader);
    const char *floor = floor_of(reader);
    rs_span token = {reader->text.end, reader->text.end};
    while (token.start > floor && rs_is_word_byte(token.start[-1]))
        token.start--;
    if (token.start == token.end && token.start > floor)
        token.start--;
    reader->text.end = token.start;
    return token;
}

static char last_byte(rs_span token) {
    return (char)(token.end > token.start ? token.end[-1] : '\0');
}

static bool is_word(rs_span token) {
    return rs_is_word_byte(last_byte(token));
}

/* Moves from just before a closing bracket to just before its partner. */
static void skip_group(struct reverse *reader, char open, char close) {
    for (size_t depth = 1; depth;) {
        skip_gaps(reader);
        const char *floor = floor_of(reader), *at = reader->text.end;
        if (at <= floor)
            return;
        for (; depth && at > floor; at--)
            depth += (size_t)(at[-1] == close) - (size_t)(at[-1] == open);
        reader->text.end = at;
    }
}

static rs_span previous_past_attributes(struct reverse *reader) {
    for (;;) {
        rs_span token = previous(reader);
        if (last_byte(token) != ')')
            return token;
        struct reverse ahead = *reader;
        skip_group(&ahead, '(', ')');
        rs_span word = previous(&ahead);
        if (!rs_span_is(word, "__attribute__") && !rs_span_is(word, "__declspec"))
            return token;
        *reader = ahead;
    }
}

/* TYPE NAME [N] __attribute__((...)) = { */
static rs_chunk read_variable(struct reverse *reader) {
    rs_span name = previous_past_attributes(reader);
    while (last_byte(name) == '.') /* an ellipsis in place of the attributes */
        name = previous_past_attributes(reader);
    if (rs_span_is(name, "__attribute__"))
        name = previous(reader);
    if (last_byte(name) == ']') {
        skip_group(reader, '[', ']');
        name = previous(reader);
    }
    /* Prose may run straight into the name. */
    while (name.start < name.end && (unsigned char)*name.start >= 0x80)
        name.start++;
    rs_chunk chunk = {.text.start = name.start, .name = name, .type = previous(reader)};
    if (rs_is_record_name(name))
        chunk.kind = RS_CHUNK_RECORD;
    else if (rs_span_starts(name, "__NSConstantStringImpl_"))
        chunk.kind = RS_CHUNK_STRING;
    return chunk;
}

/* Back to `static`, which starts every function that the rewriter makes. */
static const char *start_of_result(struct reverse *reader, const char *name) {
    for (rs_span token; last_byte(token = previous(reader)) && last_byte(token) != ';';)
        if (rs_span_ends(token, "static"))
            return token.end - strlen("static");
    return name;
}

/* TYPE NAME(...) {    or, for one that returns a block,    TYPE (* NAME(...))(...) { */
static rs_chunk read_function(struct reverse *reader, bool *typed) {
    skip_group(reader, '(', ')');
    rs_span name = previous(reader);
    while (last_byte(name) == ')') {
        if (last_byte(previous(reader)) != ')')
            return (rs_chunk){0};
        skip_group(reader, '(', ')');
        name = previous(reader);
    }
    if (!is_word(name) || rs_span_among(name, "if for while switch catch return sizeof"))
        return (rs_chunk){0};
    struct reverse ahead = *reader;
    rs_span type = previous(&ahead);
    *typed = last_byte(type) == '*' || (is_word(type) && !rs_span_among(type, "else do return"));
    rs_chunk chunk = {.text.start = name.start, .name = name, .kind = RS_CHUNK_FUNCTION};
    if (rs_is_generated(&chunk))
        chunk.text.start = start_of_result(reader, name.start);
    return chunk;
}

/* struct {    struct NAME {    enum NAME : TYPE {    struct NAME : BASE { */
static rs_chunk read_tag(struct reverse *reader, rs_span token) {
    enum { MOST_WORDS = 8 };
    rs_span name = {token.end, token.end};
    for (int words = 0; words < MOST_WORDS && (is_word(token) || last_byte(token) == ':');
         words++) {
        bool is_enum = rs_span_is(token, "enum");
        if (is_enum || rs_span_is(token, "struct") || rs_span_is(token, "union") ||
            rs_span_is(token, "class"))
            return (rs_chunk){.text.start = token.start,
                              .name = name,
                              .kind = is_enum ? RS_CHUNK_ENUM : RS_CHUNK_STRUCT};
        name = is_word(token) ? token : (rs_span){token.start, token.start};
        token = previous_past_attributes(reader);
    }
    return (rs_chunk){0};
}

rs_chunk rs_read_head(rs_span before, const rs_span *gaps, size_t gap_count, bool *typed) {
    struct reverse reader = {before, gaps, gap_count};
    rs_span token = previous_past_attributes(&reader);
    *typed = false;
    rs_chunk chunk = last_byte(token) == '='   ? read_variable(&reader)
                     : last_byte(token) == ')' ? read_function(&reader, typed)
                                               : read_tag(&reader, token);
    chunk.brace = before.end;
    return chunk;
}

rs_span rs_without_leftover(rs_span before) {
    const char *line = before.end;
    while (line > before.start && line[-1] != '\n')
        line--;
    const char *at = rs_span_find((rs_span){line, before.end}, "self, SEL _cmd");
    for (int depth = 1; at && at < before.end && *at != ';' && *at != '/'; at++)
        if ((depth += (*at == '(') - (*at == ')')) == 0)
            return (rs_span){before.start, at + 1};
    return before;
}

bool rs_is_record_name(rs_span name) {
    return rs_span_starts(name, "_OBJC_") || rs_span_starts(name, "OBJC_CLASS_") ||
           rs_span_starts(name, "OBJC_METACLASS_$_") || rs_span_starts(name, "L_OBJC_LABEL_") ||
           rs_span_is(name, "OBJC_CATEGORY_SETUP");
}

bool rs_is_method_function(rs_span name) {
    return rs_span_starts(name, "_I_") || rs_span_starts(name, "_C_");
}

bool rs_split_block_name(rs_span name, const char *part, rs_span *stem, rs_span *number) {
    if (!rs_span_starts(name, "__"))
        return false;
    rs_span rest = {name.start + 2, name.end};
    while (rest.end > rest.start && g_ascii_isdigit(rest.end[-1]))
        rest.end--;
    *number = (rs_span){rest.end, name.end};
    const char *endings[] = {"_", part, "_block_"};
    for (size_t i = 0; i < G_N_ELEMENTS(endings); i++) {
        if (!rs_span_ends(rest, endings[i]))
            return false;
        rest.end -= strlen(endings[i]);
    }
    *stem = rest;
    return number->start < number->end;
}

bool rs_is_generated(const rs_chunk *chunk) {
    rs_span name = chunk->name, stem, number;
    if (chunk->kind == RS_CHUNK_FUNCTION)
        return rs_is_method_function(name) || rs_split_block_name(name, "func", &stem, &number);
    return chunk->kind == RS_CHUNK_STRUCT &&
           (rs_span_ends(name, "_IMPL") || rs_span_starts(name, "__Block_byref_") ||
            rs_split_block_name(name, "impl", &stem, &number));
}

bool rs_holds_rewriting(rs_span text) {
    static const char *const names[] = {"_block_impl_",
                                        "__cself",
                                        "__forwarding",
                                        "_OBJC_$_",
                                        "OBJC_IVAR_$_",
                                        "__NSConstantStringImpl_",
                                        " _I_",
                                        "__AtAutoreleasePool",
                                        ", sel_registerName(\""};
    for (size_t i = 0; i < G_N_ELEMENTS(names); i++)
        if (rs_span_find(text, names[i]))
            return true;
    return false;
}
