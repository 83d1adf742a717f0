/* Where comments, literals and directives end, for both the slicer and the tokenizer. */
#include "read/rewritten/text/trivia.h"

enum { LONGEST_CHARACTER_LITERAL = 12 }; /* '\U0001F600' */

const char *rs_block_comment_end(rs_span rest) {
    const char *close = rs_span_find((rs_span){rest.start + 2, rest.end}, "*/");
    return close ? close + 2 : NULL;
}

const char *rs_literal_end(rs_span rest) {
    char quote = *rest.start;
    if (quote == '\'' && rs_span_length(rest) > LONGEST_CHARACTER_LITERAL)
        rest.end = rest.start + LONGEST_CHARACTER_LITERAL;
    const char *at = rest.start + 1;
#define MAY_END(place)                                                                             \
    ((rs_vector_at(place) == (unsigned char)quote) | (rs_vector_at(place) == '\\') |               \
     (rs_vector_at(place) == '\n'))
    for (uint64_t stops = 0; !stops && rest.end - at >= RS_STRIDE;
         at += stops ? __builtin_ctzll(stops) : RS_STRIDE)
        stops = RS_STRIDE_BITS(MAY_END, at);
    for (; at < rest.end && *at != '\n'; at++) {
        if (*at == quote)
            return at + 1;
        if (*at == '\\' && at + 1 < rest.end && at[1] != '\n')
            at++;
    }
    return quote == '\'' ? rest.start + 1 : at;
}

bool rs_starts_line(const char *text_start, const char *at) {
    while (at > text_start && (at[-1] == ' ' || at[-1] == '\t'))
        at--;
    return at == text_start || at[-1] == '\n';
}

rs_span rs_directive_name(rs_span rest) {
    return rs_word_at(rs_skip_blanks(rest.start + 1, rest.end), rest.end);
}

const char *rs_directive_end(rs_span rest) {
    const char *end = rs_line_end(rest);
    while (end < rest.end && end[end[-1] == '\r' ? -2 : -1] == '\\' &&
           rs_span_is(rs_directive_name(rest), "define"))
        end = rs_line_end((rs_span){end + 1, rest.end});
    return end;
}

bool rs_disables_code(rs_span rest) {
    rs_span name = rs_directive_name(rest);
    return rs_span_is(name, "if") &&
           rs_span_is(rs_word_at(rs_skip_blanks(name.end, rest.end), rest.end), "0");
}

const char *rs_disabled_code_end(rs_span rest) {
    size_t depth = 0;
    const char *at = rest.start;
    while ((at = memchr(at, '#', (size_t)(rest.end - at)))) {
        rs_span directive = {at, rest.end};
        rs_span name = rs_directive_name(directive);
        if (rs_starts_line(rest.start, at)) {
            if (rs_span_starts(name, "if"))
                depth++;
            else if (rs_span_is(name, "endif") ? --depth == 0
                                               : depth == 1 && rs_span_among(name, "else elif"))
                return rs_line_end(directive);
        }
        at = rs_line_end(directive);
    }
    return NULL;
}

const char *rs_commented_declaration(rs_span line) {
    /* An editor's "comment out" leaves no space after the slashes, and the rewriter always does. */
    const char *at = line.start;
    size_t markers = 0;
    while (rs_span_starts((rs_span){at, line.end}, "//")) {
        const char *after = rs_skip_blanks(at + 2, line.end);
        if (after == at + 2)
            return NULL;
        at = after;
        markers++;
    }
    if (at == line.end)
        return NULL;
    if (*at == '-' || *at == '+') {
        const char *next = rs_skip_blanks(at + 1, line.end);
        bool is_method =
            next < line.end && (*next == '(' || *next == '_' || g_ascii_isalpha(*next));
        return markers == 1 && is_method ? at : NULL;
    }
    if (*at != '@')
        return NULL;
    rs_span keyword = rs_word_at(at + 1, line.end);
    if (rs_span_is(keyword, "property") || rs_span_among(keyword, "synthesize dynamic"))
        return at;
    return markers == 1 && rs_span_among(keyword, "interface implementation protocol class end")
               ? at
               : NULL;
}
