/* One unclosed brace makes clang skip the rest of a file. This finds the methods and containers in
 * the text by themselves, counts those that clang did not deliver, and closes what is open. */
#include "read/source/recovery/braces.h"

#include "read/source/parse/text.h"

#include <string.h>

typedef struct {
    rs_braces braces;
    GHashTable *delivered; /* lines */
    const char *text;
    const char *copied;   /* how much of it is in `mended` */
    const char *counted;  /* up to where `line` is */
    const char *code_end; /* just past the last token */
    const char *head;     /* a method or a property, until its body opens or its `;` comes */
    uint32_t line, definition_line;
    size_t depth;
    long parentheses; /* open in `head` */
    enum { OUTSIDE, IN_INTERFACE, IN_IMPLEMENTATION } place;
} scanner;

static enum CXChildVisitResult note_line(CXCursor cursor, G_GNUC_UNUSED CXCursor parent,
                                         CXClientData lines) {
    bool is_method = cursor.kind == CXCursor_ObjCInstanceMethodDecl ||
                     cursor.kind == CXCursor_ObjCClassMethodDecl;
    bool is_implementation = cursor.kind == CXCursor_ObjCImplementationDecl ||
                             cursor.kind == CXCursor_ObjCCategoryImplDecl;
    unsigned line = 0;
    if (is_method || is_implementation)
        clang_getFileLocation(clang_getRangeStart(clang_getCursorExtent(cursor)), NULL, &line, NULL,
                              NULL);
    g_hash_table_add(lines, GUINT_TO_POINTER(line));
    return is_implementation ? CXChildVisit_Recurse : CXChildVisit_Continue;
}

/* ---- Mending ---- */

/* Copies the text up to `at`, and gives the copy to add to. */
static GString *mend_at(scanner *s, const char *at) {
    if (!s->braces.mended) {
        s->braces.mended = g_string_new(NULL);
        s->braces.first_mended_line = s->definition_line;
    }
    g_string_append_len(s->braces.mended, s->copied, at - s->copied);
    s->copied = at;
    return s->braces.mended;
}

static void blank_out(scanner *s, const char *start, const char *end) {
    GString *mended = mend_at(s, MAX(start, s->copied));
    for (; s->copied < end; s->copied++)
        g_string_append_c(mended, g_ascii_isspace(*s->copied) ? *s->copied : ' ');
}

static void finish_definition(scanner *s) {
    if (s->head && s->place == IN_INTERFACE && s->parentheses == 0 && s->code_end[-1] != ':')
        g_string_append_c(mend_at(s, s->code_end), ';');
    else if (s->head)
        blank_out(s, s->head, s->code_end);
    for (; s->depth > 0; s->depth--)
        g_string_append(mend_at(s, s->code_end), ";}");
    s->head = NULL;
    s->parentheses = 0;
}

static void finish_container(scanner *s) {
    finish_definition(s);
    g_string_append(mend_at(s, s->code_end), " @end ");
}

/* ---- Scanning ---- */

static void start_member(scanner *s, const char *at) {
    for (; s->counted < at; s->counted++)
        s->line += *s->counted == '\n' || (*s->counted == '\r' && s->counted[1] != '\n');
    s->definition_line = s->line;
    if (s->place == IN_IMPLEMENTATION &&
        !g_hash_table_contains(s->delivered, GUINT_TO_POINTER(s->line)) &&
        s->braces.lost_count++ == 0)
        s->braces.first_lost_line = s->line;
}

static bool is_keyword(const char *at, const char *word) {
    const char *name = *at == '@' ? rs_skip_blank(at + 1) : "";
    return g_str_has_prefix(name, word) && !rs_is_word_byte(name[strlen(word)]);
}

/* Web pages and word processors turn the minus sign into a dash, or into its full-width form. */
static bool is_lookalike_sign(const char *at) {
    static const char *const signs[] = {"\u2010", "\u2011", "\u2012", "\u2013",
                                        "\u2014", "\u2212", "\uFF0D", "\uFF0B"};
    for (size_t i = 0; (*at & 0x80) && i < G_N_ELEMENTS(signs); i++)
        if (g_str_has_prefix(at, signs[i]))
            return *rs_skip_blank(at + strlen(signs[i])) == '(';
    return false;
}

/* Inside braces, only the first column tells a method from a subtraction. */
static bool starts_method(const scanner *s, const char *at) {
    if (s->place == OUTSIDE || (*at != '-' && *at != '+'))
        return false;
    bool in_first_column = at[-1] == '\n' || at[-1] == '\r';
    if (s->depth == 0 && s->code_end[-1] != '=' && in_first_column)
        return true;
    return *rs_skip_blank(at + 1) == '(' &&
           (in_first_column || (s->depth == 0 && strchr(";}", s->code_end[-1])));
}

static void read_boundary(scanner *s, const char *at) {
    bool implements = is_keyword(at, "implementation");
    bool opens = implements || is_keyword(at, "interface"), closes = is_keyword(at, "end");
    bool is_member =
        starts_method(s, at) || (s->place == IN_INTERFACE && is_keyword(at, "property"));
    if (opens && s->place != OUTSIDE)
        finish_container(s);
    else if (is_member || closes)
        finish_definition(s);
    if (opens || closes)
        s->place = closes ? OUTSIDE : implements ? IN_IMPLEMENTATION : IN_INTERFACE;
    if (opens || is_member)
        start_member(s, at);
    if (is_member)
        s->head = at;
}

/* Each lookalike takes three bytes, so the columns stay. */
static void mend_sign(scanner *s, const char *at) {
    finish_definition(s);
    start_member(s, at);
    if (!s->braces.mended)
        s->braces.mended_sign = true;
    g_string_append(mend_at(s, at), g_str_has_prefix(at, "\uFF0B") ? "+  " : "-  ");
    s->copied = at + strlen("-  ");
    s->head = at;
}

static void read_token(scanner *s, const char *at) {
    if (*at == '@' || *at == '-' || *at == '+')
        read_boundary(s, at);
    else if (s->depth == 0 && s->place != OUTSIDE && is_lookalike_sign(at))
        mend_sign(s, at);
    bool is_stray =
        (*at == '}' && s->depth == 0 && s->place != OUTSIDE) ||
        (*at == '@' && (!*rs_skip_blank(at + 1) || strchr("-+@}", *rs_skip_blank(at + 1))));
    if (is_stray)
        blank_out(s, at, at + 1);
    else if (s->place != OUTSIDE)
        s->depth += (size_t)((*at == '{') - (*at == '}'));
    if (s->head)
        s->parentheses += (*at == '(') - (*at == ')');
    if (*at == (s->place == IN_INTERFACE ? ';' : '{'))
        s->head = NULL;
    s->code_end = rs_skip_token(at);
}

static void scan(scanner *s, const CXSourceRangeList *skipped) {
    unsigned next = 0;
    for (const char *at = rs_skip_blank(s->text); *at; at = rs_skip_blank(at)) {
        if (*at != '#') {
            read_token(s, at);
            at = s->code_end;
        } else if (next < skipped->count &&
                   s->text + rs_offset_of(clang_getRangeStart(skipped->ranges[next])) <= at) {
            const char *end = s->text + rs_offset_of(clang_getRangeEnd(skipped->ranges[next++]));
            at = rs_skip_directive(MAX(at, end));
        } else {
            at = rs_skip_directive(at);
        }
    }
    if (s->place != OUTSIDE)
        finish_container(s);
    if (s->braces.mended)
        g_string_append(s->braces.mended, s->copied);
}

rs_braces rs_braces_of(rs_parsed *parsed) {
    g_autoptr(GHashTable) delivered = g_hash_table_new(NULL, NULL);
    RS_EACH_CURSOR (cursor, parsed->declarations)
        if (rs_parsed_file_at(parsed, clang_getCursorLocation(*cursor)) == parsed->source &&
            note_line(*cursor, *cursor, delivered) == CXChildVisit_Recurse)
            clang_visitChildren(*cursor, note_line, delivered);
    const char *text = rs_parsed_text(parsed, parsed->source);
    scanner s = {.delivered = delivered, .text = text, .copied = text, .counted = text, .line = 1};
    CXSourceRangeList *skipped = clang_getSkippedRanges(parsed->unit, parsed->source->handle);
    scan(&s, skipped);
    clang_disposeSourceRangeList(skipped);
    return s.braces;
}

void rs_braces_clear(rs_braces *braces) {
    if (braces->mended)
        g_string_free(braces->mended, true);
}
