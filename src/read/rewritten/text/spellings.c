/* A page that quotes code spells its characters in other ways (&quot; “ \_), adds invisible ones,
 * and puts numbers or `>` before its lines. One pass undoes all of that, so that the slicer and the
 * tokenizer know one spelling of everything. A second blanks the comment signs that are prose. */
#include "read/rewritten/text/spellings.h"

#include "read/rewritten/text/trivia.h"

/* From `offset` on in the plain text, the original is `ahead` bytes further on. */
struct shift {
    size_t offset, ahead;
};

struct speller {
    rs_spellings *spellings;
    GString *plain;
    /* A string may hold &amp; or \\ in its own right, so there they count only with other signs. */
    bool has_entities, has_escapes;
    enum { OUTSIDE, PLAIN_QUOTES, CURLY_QUOTES } string;
    bool inner_quote; /* a string in plain quotes has an opening curly one */
};

/* ---- Characters ---- */

enum {
    OPENING_QUOTE = 0x201C,
    CLOSING_QUOTE = 0x201D,
    DOUBLE_PRIME = 0x2033, /* WordPress puts it after a digit */
    WIDE_QUOTE = 0xFF02,
    JOINER = 0x200D
};

/* `name` follows the ampersand. Gives the entity's end, or NULL. */
static const char *read_entity(rs_span name, gunichar *c) {
    static const struct {
        const char *name;
        gunichar c;
    } entities[] = {{"quot;", '"'},     {"amp;", '&'},      {"lt;", '<'},       {"gt;", '>'},
                    {"apos;", '\''},    {"nbsp;", 0xA0},    {"ensp;", 0x2002},  {"emsp;", 0x2003},
                    {"ldquo;", 0x201C}, {"rdquo;", 0x201D}, {"lsquo;", 0x2018}, {"rsquo;", 0x2019},
                    {"hellip;", 0x2026}};
    for (size_t i = 0; i < G_N_ELEMENTS(entities); i++) {
        *c = entities[i].c;
        if (rs_span_starts(name, entities[i].name))
            return name.start + strlen(entities[i].name);
    }
    if (!rs_span_starts(name, "#"))
        return NULL;
    bool hex = rs_span_starts(name, "#x") || rs_span_starts(name, "#X");
    const char *at = name.start + 1 + hex;
    for (*c = 0; at < name.end && g_ascii_isxdigit(*at) && *c <= 0x10FFFF; at++)
        *c = *c * (hex ? 16 : 10) + (gunichar)g_ascii_xdigit_value(*at);
    bool is_text = g_unichar_validate(*c) && (*c >= ' ' || *c == '\t');
    return is_text && at < name.end && *at == ';' ? at + 1 : NULL;
}

/* Takes one character off `rest`, in whichever spelling. 0 for a byte that is no UTF-8. */
static gunichar take_character(const struct speller *speller, rs_span *rest) {
    gunichar c = (unsigned char)*rest->start++, decoded;
    bool outside = speller->string == OUTSIDE;
    if (c >= 0x80) {
        c = g_utf8_get_char_validated(rest->start - 1, (gssize)rs_span_length(*rest) + 1);
        if (!g_unichar_validate(c))
            return 0;
        rest->start = g_utf8_next_char(rest->start - 1);
    } else if (c == '\\' && rest->start < rest->end && g_ascii_ispunct(*rest->start) &&
               (*rest->start == '\\' ? speller->has_escapes : !strchr("\"'?", *rest->start)) &&
               (outside || speller->has_escapes)) {
        c = (gunichar)*rest->start++;
    }
    for (const char *end;
         c == '&' && (outside || speller->has_entities) && (end = read_entity(*rest, &decoded));) {
        rest->start = end;
        c = decoded;
    }
    return c;
}

static bool is_invisible(gunichar c) {
    return c >= 0x80 && g_unichar_type(c) == G_UNICODE_FORMAT;
}

static bool is_curly_quote(gunichar c) {
    return c == OPENING_QUOTE || c == CLOSING_QUOTE || c == DOUBLE_PRIME || c == WIDE_QUOTE;
}

/* What code has where a page has `c`, or NULL for `c` itself. */
static const char *code_for(gunichar c) {
    if (is_invisible(c))
        return "";
    if (g_unichar_isspace(c))
        return " ";
    switch (c) {
    case 0x2018:
    case 0x2019:
        return "'";
    case 0x2013: /* en dash */
    case 0x2212:
        return "-";
    case 0x2026: /* … */
    case 0x22EF:
        return "...";
    case 0xB7: /* ··· and 。。。 */
    case 0x3002:
        return ".";
    case 0xFF1B: /* The wide comma and parentheses stay: they mark notes. */
        return ";";
    default:
        return NULL;
    }
}

/* Follows the string that `c` opens, closes or is in. Gives what to write for it, or NULL. */
static const char *in_context(struct speller *speller, gunichar c) {
    bool curly = is_curly_quote(c), quote = curly || c == '"';
    if (speller->string == OUTSIDE) {
        const GString *plain = speller->plain;
        bool is_character = plain->len && plain->str[plain->len - 1] == '\'';
        speller->string = !quote || is_character ? OUTSIDE : curly ? CURLY_QUOTES : PLAIN_QUOTES;
        speller->inner_quote = false;
        return quote ? "\"" : c < 0x80 ? NULL : code_for(c);
    }
    if (!quote)
        return is_invisible(c) && c != JOINER ? "" : NULL;
    size_t backslashes = 0;
    while (speller->plain->str[speller->plain->len - 1 - backslashes] == '\\')
        backslashes++;
    if (backslashes % 2)
        return "\"";
    speller->inner_quote |= c == OPENING_QUOTE || c == WIDE_QUOTE;
    if (curly && speller->string == PLAIN_QUOTES && speller->inner_quote)
        return NULL;
    speller->string = OUTSIDE;
    return "\"";
}

static void note_shift(struct speller *speller, const char *original) {
    GArray *shifts = speller->spellings->shifts;
    struct shift shift = {speller->plain->len,
                          (size_t)(original - speller->spellings->original.start) -
                              speller->plain->len};
    if (shift.ahead !=
        (shifts->len ? g_array_index(shifts, struct shift, shifts->len - 1).ahead : 0))
        g_array_append_val(shifts, shift);
}

static void respell_characters(struct speller *speller, rs_span rest) {
    speller->string = OUTSIDE;
    while (rest.start < rest.end) {
        const char *start = rest.start;
        if (*start != '"' && *start != '&' && *start != '\\' && (unsigned char)*start < 0x80) {
            g_string_append_c(speller->plain, *rest.start++);
            continue;
        }
        gunichar c = take_character(speller, &rest);
        const char *text = in_context(speller, c);
        if (text)
            g_string_append(speller->plain, text);
        else if (c)
            g_string_append_unichar(speller->plain, c);
        else
            g_string_append_c(speller->plain, *start);
        note_shift(speller, rest.start);
    }
}

/* ---- Margins ---- */

static const char *past_quotation_marks(rs_span line) {
    while (line.start < line.end && (*line.start == '>' || g_ascii_isspace(*line.start)))
        line.start++;
    return line.start;
}

/* "12  code", "12. code", "12: code", "12 | code". Gives the number and its end, or 0. A cell of a
 * record is no such number, as a comma follows it. */
static long line_number(rs_span line, const char **end) {
    enum { MOST_DIGITS = 7 };
    const char *first = past_quotation_marks(line), *at = first;
    long number = 0;
    while (at < line.end && g_ascii_isdigit(*at) && at - first < MOST_DIGITS)
        number = number * 10 + (*at++ - '0');
    const char *next = rs_skip_blanks(at, line.end);
    if (next < line.end && *next == ',')
        return 0;
    bool has_separator = next < line.end && (*next == '|' || (next == at && strchr(".:)", *next)));
    *end = has_separator ? next + 1 : at;
    return number;
}

static rs_span next_filled_line(const char *at, const char *end) {
    at = rs_skip_space(at, end);
    return (rs_span){at, rs_line_end((rs_span){at, end})};
}

/* Blank lines may have lost theirs. */
static bool are_successive(long one, long other) {
    enum { LONGEST_STEP = 4 };
    return one > 0 && other > one && other - one <= LONGEST_STEP;
}

static void blank(rs_span text) {
    for (char *at = (char *)text.start; at < text.end; at++)
        *at = *at == '\n' ? '\n' : ' ';
}

static void blank_margins(rs_span text) {
    long previous = 0;
    for (rs_span line = next_filled_line(text.start, text.end), next; line.start < text.end;
         line = next) {
        next = next_filled_line(line.end, text.end);
        const char *end = line.start, *next_end;
        long number = line_number(line, &end);
        if (!are_successive(previous, number) &&
            !are_successive(number, number ? line_number(next, &next_end) : 0))
            end = past_quotation_marks(line);
        blank((rs_span){line.start, end});
        previous = number;
        line.start = rs_skip_blanks(end, line.end);
        if (rs_span_starts(line, "```"))
            memcpy((char *)line.start, RS_FENCE, sizeof RS_FENCE - 1);
    }
}

/* ---- Comment signs in prose ---- */

struct sweeper {
    rs_span text;
    const char *stop; /* the next comment's end or fence, or the end of the text */
};

static const char *next_stop(const struct sweeper *sweeper, const char *at) {
    for (; at < sweeper->text.end; at++) {
        rs_span rest = {at, sweeper->text.end};
        if (rs_span_starts(rest, "*/") ||
            (rs_span_starts(rest, RS_FENCE) && rs_starts_line(sweeper->text.start, at)))
            break;
    }
    return at;
}

/* A comment that is left open ends with its fence. One in the middle of a line is prose if it is a
 * pattern of file names, or if it runs into another comment or off the text. */
static const char *sweep_comment(struct sweeper *sweeper, const char *at) {
    const char *inside = at + 2, *end = sweeper->text.end;
    if (sweeper->stop < inside)
        sweeper->stop = next_stop(sweeper, inside);
    const char *stop = sweeper->stop;
    bool closed = stop < end && *stop == '*';
    bool is_prose = !closed || rs_span_starts((rs_span){inside, end}, ".") ||
                    rs_span_find((rs_span){inside, stop + 1}, "/*");
    bool starts_line = rs_starts_line(sweeper->text.start, at);
    if (closed && (starts_line || !is_prose))
        return stop + 2;
    if (stop == end && rs_span_starts((rs_span){at, end}, "/** i"))
        return end; /* the rewriter's own, in a file that was cut */
    blank((rs_span){at, !starts_line ? inside
                        : stop < end ? stop
                                     : rs_line_end((rs_span){at, end})});
    return inside;
}

static void blank_stray_comments(rs_span text) {
    struct sweeper sweeper = {text, text.start};
    for (rs_span rest = text; rest.start < rest.end;) {
        if (*rest.start == '"' || *rest.start == '\'')
            rest.start = rs_literal_end(rest);
        else if (rs_span_starts(rest, "//"))
            rest.start = rs_line_end(rest);
        else if (rs_span_starts(rest, "/*"))
            rest.start = sweep_comment(&sweeper, rest.start);
        else
            rest.start++;
    }
}

/* ---- The whole text ---- */

static bool holds_any(rs_span text, const char *const *signs) {
    while (*signs && !rs_span_find(text, *signs))
        signs++;
    return *signs != NULL;
}

rs_span rs_respell(rs_spellings *spellings) {
    rs_span text = spellings->original;
    struct speller speller = {
        spellings, g_string_sized_new(rs_span_length(text)),
        holds_any(text, (const char *[]){"&quot;", "&amp;_", "&amp;OBJC", ",&amp;", "-&gt;",
                                         "&#34;", "&#x22;", "&amp;quot;", NULL}),
        holds_any(text, (const char *[]){"\\_\\_", "\\_OBJC", "\\_IMPL", "OBJC\\_", NULL})};
    spellings->shifts = g_array_new(FALSE, FALSE, sizeof(struct shift));
    for (const char *end; text.start < text.end; text.start = end) {
        end = rs_line_end(text);
        end += end < text.end;
        respell_characters(&speller, (rs_span){text.start, end});
    }
    rs_span plain = {speller.plain->str, speller.plain->str + speller.plain->len};
    spellings->plain = g_string_free(speller.plain, FALSE);
    blank_margins(plain);
    blank_stray_comments(plain);
    return plain;
}

const char *rs_original_place(const rs_spellings *spellings, const char *at) {
    if (!spellings->plain)
        return at;
    const struct shift *shifts = (const struct shift *)(void *)spellings->shifts->data;
    size_t offset = (size_t)(at - spellings->plain), low = 0, high = spellings->shifts->len;
    while (low < high) {
        size_t middle = low + (high - low) / 2;
        if (shifts[middle].offset <= offset)
            low = middle + 1;
        else
            high = middle;
    }
    return spellings->original.start + offset + (low ? shifts[low - 1].ahead : 0);
}

void rs_spellings_clear(rs_spellings *spellings) {
    g_free(spellings->plain);
    g_clear_pointer(&spellings->shifts, g_array_unref);
}
