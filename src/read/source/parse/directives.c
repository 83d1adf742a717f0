/* One pass over a file's text that notes its imports and the macros that it defines and tests. */
#include "read/source/parse/directives.h"

#include "base/text.h"
#include "read/source/parse/text.h"
#include "toolchain/modules.h"

#include <string.h>

typedef struct {
    rs_arena *arena;
    rs_directives found;
    const char *text;
    size_t length;
    unsigned conditions;    /* how many are open, not counting those that always hold */
    unsigned first_unusual; /* the depth of the outermost that is not about the platform, or 0 */
    bool leading;
} scan;

static const char *skip_spaces(const char *at) {
    return at + strspn(at, " \t");
}

static bool is_word(const char *at, const char *word) {
    return g_str_has_prefix(at, word) && rs_skip_word(at) == at + strlen(word);
}

static rs_directive *add(scan *s, rs_directive_kind kind, const char *name, const char *end) {
    char *copy = memcpy(rs_alloc(s->arena, (size_t)(end - name) + 1), name, (size_t)(end - name));
    rs_directive directive = {kind, copy,
                              .condition = s->first_unusual || kind == RS_MENTIONS ? RS_SOMETIMES
                                           : s->conditions                         ? RS_BY_PLATFORM
                                                                                   : RS_ALWAYS,
                              .leading = s->leading};
    RS_APPEND(s->arena, s->found.all, RS_COPY(s->arena, &directive));
    return s->found.all.items[s->found.all.count - 1];
}

/* Where <name> or "name" closes; NULL if something else stands at `open`. */
static const char *end_of_header_name(const char *open) {
    if (*open != '<' && *open != '"')
        return NULL;
    const char *close = open + 1 + strcspn(open + 1, *open == '<' ? ">\r\n" : "\"\r\n");
    return (*close == '>' || *close == '"') && close > open + 1 ? close : NULL;
}

static bool add_header(scan *s, rs_directive_kind kind, const char *open) {
    const char *close = end_of_header_name(open);
    if (close)
        add(s, kind, open + 1, close)->angled = *open == '<';
    return close != NULL;
}

/* The rest of an #if, whose words it tests, or of a #define. */
static void read_operands(scan *s, const char *at, const char *end, bool tests) {
    for (; (at = rs_skip_blank(at)) < end; at = rs_skip_token(at)) {
        const char *close = end_of_header_name(at);
        if (close && strncmp(close - 2, ".h", 2) == 0) {
            add_header(s, RS_MENTIONS, at);
            at = *at == '<' ? close : at;
        } else if (g_str_has_prefix(at, "__has_include")) {
            const char *open = rs_skip_blank(rs_skip_word(at));
            if (*open == '(')
                add_header(s, RS_MENTIONS, rs_skip_blank(open + 1));
        } else if (tests && rs_skip_word(at) > at && !g_ascii_isdigit(*at)) {
            add(s, RS_TESTS, at, rs_skip_word(at));
        }
    }
}

/* #ifndef K_h, and then #define K_h */
static const char *end_of_guard(scan *s, const char *name, const char *end) {
    g_autofree char *macro = rs_identifier_at(name);
    const char *next = rs_skip_blank(end), *keyword = *next == '#' ? skip_spaces(next + 1) : "";
    if (s->found.all.count > 0 || !s->leading || !is_word(keyword, "define") ||
        !is_word(skip_spaces(rs_skip_word(keyword)), macro) ||
        (!strstr(macro, "_h") && !strstr(macro, "_H") && !strstr(macro, "_pch")))
        return NULL;
    s->found.guard = add(s, RS_TESTS, name, rs_skip_word(name))->name;
    add(s, RS_DEFINES, name, rs_skip_word(name));
    return rs_skip_directive(next);
}

static bool is_about_platform(const char *at, const char *end) {
    static const char *const signs[] = {"TARGET_OS_", "__IPHONE_OS_", "__MAC_OS_X_", "UIKIT",
                                        "UIKit",      "__OBJC__",     "__cplusplus"};
    for (size_t i = 0; i < G_N_ELEMENTS(signs); i++)
        if (g_strstr_len(at, end - at, signs[i]))
            return true;
    return false;
}

/* Gives its end. A condition that always holds is not counted, so its #else opens one. */
static const char *read_directive(scan *s, const char *hash) {
    const char *end = rs_skip_directive(hash), *keyword = skip_spaces(hash + 1);
    const char *operand = skip_spaces(rs_skip_word(keyword));
    const char *past_guard = is_word(keyword, "ifndef") ? end_of_guard(s, operand, end) : NULL;
    if (past_guard)
        return past_guard;
    if ((is_word(keyword, "import") && add_header(s, RS_IMPORTS, operand)) ||
        (is_word(keyword, "ifdef") && is_word(operand, "__OBJC__") && s->conditions == 0) ||
        (is_word(keyword, "pragma") && (is_word(operand, "once") || is_word(operand, "mark"))))
        return end;
    s->leading = false;
    if (g_str_has_prefix(keyword, "include") || is_word(keyword, "import") ||
        is_word(keyword, "embed")) {
        s->found.computed |= !add_header(s, RS_INCLUDES, operand);
    } else if (is_word(keyword, "define") || is_word(keyword, "undef")) {
        add(s, RS_DEFINES, operand, rs_skip_word(operand));
        read_operands(s, rs_skip_word(operand), end, false);
    } else if (g_str_has_prefix(keyword, "if") || g_str_has_prefix(keyword, "el")) {
        bool opens = *keyword == 'i' || s->conditions == 0;
        s->conditions += opens;
        if (opens && !s->first_unusual && !is_about_platform(operand, end))
            s->first_unusual = s->conditions;
        read_operands(s, operand, end, true);
    } else if (is_word(keyword, "endif") && s->conditions > 0) {
        s->first_unusual = s->first_unusual == s->conditions-- ? 0 : s->first_unusual;
    }
    return end;
}

/* `@import A.B;` on a line of its own. Gives its end, or NULL for anything else. */
static const char *read_module(scan *s, const char *at, bool starts_line) {
    if (!starts_line || *at != '@' || !is_word(at + 1, "import"))
        return NULL;
    const char *name = skip_spaces(rs_skip_word(at + 1)), *end = rs_skip_word(name);
    while (*end == '.')
        end = rs_skip_word(end + 1);
    const char *semicolon = skip_spaces(end);
    if (end == name || *semicolon != ';' ||
        rs_skip_blank(semicolon + 1) < rs_skip_directive(semicolon))
        return NULL;
    if (!s->found.without_modules)
        s->found.without_modules = rs_duplicate(s->arena, s->text, s->length + 1);
    char *copy = (char *)s->found.without_modules;
    copy[at - s->text] = '#';
    copy[semicolon - s->text] = ' ';
    copy[name - 1 - s->text] = copy[end - s->text] = '"';
    g_autofree char *imports = rs_imports_for_module(add(s, RS_MODULE, name, end)->name);
    for (const char *line = rs_skip_blank(imports); *line;)
        line = rs_skip_blank(read_directive(s, line));
    return semicolon + 1;
}

rs_directives rs_read_directives(rs_arena *arena, const char *text, size_t length) {
    scan s = {arena, .text = text, .length = length, .leading = true};
    const char *start = text + rs_byte_order_mark_length(text, length);
    for (const char *end = start, *at; *(at = rs_skip_blank(end));) {
        bool starts_line = *at == '@' && (end == start || end + strcspn(end, "\r\n") < at);
        end = *at == '#' ? read_directive(&s, at) : read_module(&s, at, starts_line);
        s.leading = s.leading && end;
        end = end ? end : rs_skip_token(at);
    }
    return s.found;
}
