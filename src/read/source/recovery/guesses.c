#include "read/source/recovery/guesses.h"

#include "read/source/parse/text.h"

#include <string.h>

/* An error, and the text of its file. */
typedef struct {
    rs_parsed *parsed;
    GArray *guesses;
    const char *message;
    const char *start, *at;
    bool for_bodies;
} site;

char *rs_quoted_name(const char *message) {
    const char *open = strchr(message, '\'');
    return open ? g_strndup(open + 1, strcspn(open + 1, "'")) : g_strdup("");
}

/* clang takes a full-width semicolon for a letter. */
static bool can_be_declared(const char *name) {
    if (!*name || *rs_skip_word(name) || strcmp(name, "self") == 0 ||
        !g_utf8_validate(name, -1, NULL))
        return false;
    for (const char *at = name; *at; at = g_utf8_next_char(at))
        if ((*at & 0x80) && !g_unichar_isalnum(g_utf8_get_char(at)))
            return false;
    return true;
}

static void add_name(const site *s, char *name, rs_guess_kind kind) {
    rs_guess guess = {name, kind, s->for_bodies};
    if (can_be_declared(name))
        g_array_append_val(s->guesses, guess);
    else
        g_free(name);
}

static void add(const site *s, const char *word, rs_guess_kind kind) {
    add_name(s, rs_word_at(word), kind);
}

static const char *after_word(const char *word) {
    return rs_skip_blank(rs_skip_word(word));
}

static bool is_one_of(char c, const char *set) {
    return c && strchr(set, c);
}

/* Just past the code that precedes `at`. */
static const char *end_before(const site *s, const char *at) {
    while (at > s->start && g_ascii_isspace(at[-1]))
        at--;
    return at;
}

static char byte_before(const site *s, const char *at) {
    at = end_before(s, at);
    return (char)(at > s->start ? at[-1] : '\0');
}

/* The `NAME` of a `NAME` or `NAME(...)` that precedes `at`. */
static const char *word_before(const site *s, const char *at) {
    at = end_before(s, at);
    for (size_t depth = 0; at > s->start && (depth > 0 || at[-1] == ')');) {
        at--;
        depth += (size_t)((*at == ')') - (*at == '('));
        if (depth == 0)
            break;
    }
    at = end_before(s, at);
    while (at > s->start && rs_is_word_byte(at[-1]))
        at--;
    return at;
}

static bool has_lower_case(const char *word) {
    for (; rs_is_word_byte(*word); word++)
        if (g_ascii_islower(*word) || (*word & 0x80))
            return true;
    return false;
}

static bool looks_like_macro(const char *word) {
    size_t length = (size_t)(rs_skip_word(word) - word);
    return strncmp(word, "__", 2) == 0 || (!has_lower_case(word) && memchr(word, '_', length));
}

static bool looks_like_class(const char *word) {
    const char *first = word + strspn(word, "_");
    return !g_ascii_islower(*first) && !looks_like_macro(word) && strncmp(word, "FILE", 4) != 0;
}

static void add_macro(const site *s, const char *word) {
    const char *next = after_word(word);
    bool takes_arguments = *next == '(' && !is_one_of(*rs_skip_blank(next + 1), "^*");
    add(s, word, takes_arguments ? RS_GUESS_FUNCTION_MACRO : RS_GUESS_MACRO);
}

/* `NAME x;` uses a type. `NAME void f()`, `NAME Type *x` and `NAME @interface` use a macro. */
static void guess_type(const site *s) {
    const char *word = s->at, *next = after_word(word);
    bool two_more = rs_is_word_byte(*next) && !is_one_of(*after_word(next), ";,)=[(:");
    if (!*next || is_one_of(*next, "@-+#") || (two_more && looks_like_macro(word)))
        add_macro(s, word);
    else if (is_one_of(*next, "*<") && looks_like_class(word))
        add(s, word, RS_GUESS_LIKELY_CLASS);
    else if (*next != ':')
        add(s, word, RS_GUESS_TYPE);
}

static void guess_class(const site *s) {
    add_name(s, rs_quoted_name(s->message), RS_GUESS_CLASS);
}

static void guess_protocol(const site *s) {
    add_name(s, rs_quoted_name(s->message), RS_GUESS_PROTOCOL);
}

/* @property (copy) Name x */
static void guess_object_type(const site *s) {
    const char *close = s->at + strcspn(s->at, ");");
    const char *word = rs_skip_blank(close + (*close == ')'));
    if (rs_is_word_byte(*after_word(word)))
        add(s, word, RS_GUESS_OBJECT_TYPE);
}

/* sending 'void (^)(void)' to parameter of incompatible type 'Name' (aka 'int') */
static void guess_block_type(const site *s) {
    const char *end = strstr(s->message, "' (aka 'int')");
    const char *quote = end ? g_strrstr_len(s->message, end - s->message, "'") : NULL;
    if (quote && (strstr(s->message, "(^") || g_str_has_prefix(s->message, "called")))
        add(s, quote + 1, RS_GUESS_BLOCK_TYPE);
}

/* An SDK name in the brackets of `NSArray<Name>` is more likely a type than a protocol. */
static bool is_type_argument(const site *s) {
    static const char *const collections[] = {"Array", "Dictionary", "Set"};
    const char *open = s->at;
    while (open > s->start && !is_one_of(open[-1], "<;(\n"))
        open--;
    if (byte_before(s, open) != '<' || rs_sdk_prefix_length(s->at, strcspn(s->at, " ,>")) == 0)
        return false;
    g_autofree char *base = rs_word_at(word_before(s, open - 1));
    for (size_t i = 0; i < G_N_ELEMENTS(collections); i++)
        if (g_str_has_prefix(base, "NS") && g_str_has_suffix(base, collections[i]))
            return true;
    return false;
}

static void guess_in_angle_brackets(const site *s) {
    if (!is_type_argument(s)) {
        guess_protocol(s);
        return;
    }
    add(s, s->at, RS_GUESS_TYPE);
    add(s, s->at, RS_GUESS_OBJECT_TYPE);
}

/* The error is at `typedef` or at the brace, by version. */
static void guess_enum_macro(const site *s) {
    add(s, *s->at == '{' ? word_before(s, s->at) : after_word(s->at), RS_GUESS_ENUM_MACRO);
}

static void guess_statement_macro(const site *s) {
    bool is_keyword = g_str_has_prefix(s->at, "@property") || g_str_has_prefix(s->at, "@catch");
    if (*s->at == '@' && !is_keyword && *after_word(s->at + 1) == '(')
        add(s, s->at + 1, RS_GUESS_STATEMENT_MACRO);
}

/* A header that ends in `NAME(...)`: the error is then in the file that imports it. */
static void guess_closing_macros(const site *s) {
    GHashTableIter each;
    g_hash_table_iter_init(&each, s->parsed->by_path);
    for (rs_parsed_file *file; g_hash_table_iter_next(&each, NULL, (gpointer *)&file);) {
        if (file->provenance != RS_FROM_USER)
            continue;
        site header = *s;
        header.start = rs_parsed_text(s->parsed, file);
        const char *end = header.start;
        for (const char *at = rs_skip_blank(end); *at; at = rs_skip_blank(at)) {
            bool is_code = *at != '#';
            at = is_code ? rs_skip_token(at) : rs_skip_directive(at);
            end = is_code ? at : end;
        }
        if (end > header.start && end[-1] == ')')
            add_macro(&header, word_before(&header, end));
    }
}

/* SINGLETON(K) on a line of its own. */
static void guess_declaration_macro(const site *s) {
    if (byte_before(s, s->at) != ')')
        guess_closing_macros(s);
    const char *word = word_before(s, s->at), *next = rs_skip_blank(s->at);
    if (looks_like_macro(next))
        add_macro(s, next);
    else if (looks_like_macro(word) || word == s->start || is_one_of(word[-1], "\r\n"))
        add_macro(s, word);
}

/* In `typedef Name (^Block)(void)` clang takes the name for a function's. */
static void guess_result_type(const site *s) {
    if (*s->at == '(' && is_one_of(*rs_skip_blank(s->at + 1), "^*"))
        add(s, word_before(s, s->at), RS_GUESS_RESULT_TYPE);
}

static void guess_stray_macro(const site *s) {
    const char *next = rs_skip_blank(s->at), *word = word_before(s, s->at);
    if (looks_like_macro(next))
        add_macro(s, next);
    else if (looks_like_macro(word))
        add_macro(s, word);
}

/* `Name *x = ` and `(Name *)` are no products. */
static bool starts_pointer_type(const site *s, const char *star) {
    const char *next = rs_skip_blank(star + 1);
    return is_one_of(*next, ")*>") ||
           (looks_like_class(s->at) && !is_one_of(byte_before(s, s->at), "=+-*") &&
            (is_one_of(*after_word(next), "=;") || g_str_has_prefix(after_word(next), "in ")));
}

/* `&x`, but not `a & x` or `a && x`. */
static bool has_address_taken(const site *s) {
    if (byte_before(s, s->at) != '&')
        return false;
    char before = byte_before(s, end_before(s, s->at) - 1);
    return !rs_is_word_byte(before) && !is_one_of(before, "&])");
}

/* Cocoa names its string constants so. */
static bool looks_like_string(const char *word) {
    static const char *const endings[] = {"Key", "Name", "Notification", "Domain", "Exception"};
    g_autofree char *name = rs_word_at(word);
    for (size_t i = 0; i < G_N_ELEMENTS(endings); i++)
        if (g_str_has_suffix(name, endings[i]))
            return true;
    return false;
}

static bool declares_variable(const char *next) {
    const char *after = after_word(next);
    return rs_is_word_byte(*next) && (is_one_of(*after, "=;,[") || g_str_has_prefix(after, "in "));
}

static void guess_identifier(const site *s) {
    const char *word = s->at, *next = after_word(word);
    char before = byte_before(s, word);
    bool receives = before == '[' && rs_is_word_byte(*next);
    bool is_cast = before == '(' && *next == ')' && rs_is_word_byte(*rs_skip_blank(next + 1)) &&
                   !rs_is_word_byte(byte_before(s, end_before(s, word) - 1));
    bool has_members = receives || *next == '.';
    if ((has_members && looks_like_class(word)) || (*next == '*' && starts_pointer_type(s, next)))
        add(s, word, RS_GUESS_LIKELY_CLASS);
    else if (has_members || has_address_taken(s) || (next[0] == '=' && next[1] != '='))
        add(s, word, RS_GUESS_VARIABLE);
    else if (*next == '(')
        add(s, word, RS_GUESS_FUNCTION);
    else if (is_cast || declares_variable(next) ||
             (rs_is_word_byte(*next) && is_one_of(before, ";{}")))
        add(s, word, RS_GUESS_TYPE);
    else if (next[0] != ':' || next[1] != ':')
        add(s, word, looks_like_string(word) ? RS_GUESS_VARIABLE : RS_GUESS_CONSTANT);
}

/* In `x.a.b.c` the error stops at `a`. */
static void guess_properties(const site *s) {
    if (strstr(s->message, "forward class"))
        add_name(s, rs_quoted_name(strstr(s->message, "forward class")), RS_GUESS_CLASS);
    g_autofree char *first = rs_quoted_name(s->message);
    add(s, first, RS_GUESS_PROPERTY);
    for (const char *next = after_word(s->at); *next == '.'; next = after_word(next + 1))
        add(s, next + 1, RS_GUESS_PROPERTY);
}

/* The name that ends a boxed expression, if it is a property's or a method's. */
static void guess_boxed_number(const site *s) {
    const char *name = NULL, *at = rs_skip_blank(s->at + (*s->at == '@'));
    char before = '(';
    for (int depth = 0; *at && (depth += (*at == '(') - (*at == ')')) > 0;
         at = rs_skip_blank(rs_skip_token(at))) {
        if (*at != ']')
            name = rs_is_word_byte(*at) && (is_one_of(before, ".])") || rs_is_word_byte(before))
                       ? at
                       : NULL;
        before = *at;
    }
    if (name)
        add(s, name, RS_GUESS_NUMBER_PROPERTY);
}

/* A name that was taken for a number is in a collection. */
static void guess_element(const site *s) {
    if (is_one_of(*after_word(s->at), ",:]}"))
        add(s, s->at, RS_GUESS_VARIABLE);
}

/* ^(Name *x) {...} and ^Name {...} */
static void guess_in_block_head(const site *s) {
    char before = byte_before(s, s->at);
    if (before == '^' && *after_word(s->at) == '{')
        add(s, s->at, RS_GUESS_TYPE);
    else if (before == '^' || before == '(')
        guess_type(s);
}

static const struct {
    const char *message; /* a part of it */
    void (*guess)(const site *);
    bool for_bodies;
} rules[] = {
    {"unknown type name", guess_type},
    {"expected a type", guess_type},
    {"function cannot return function type", guess_result_type},
    {"cannot find interface declaration for", guess_class},
    {"for undefined class", guess_class},
    {"attempting to use the forward class", guess_class},
    {"no type or protocol named", guess_in_angle_brackets},
    {"cannot find protocol declaration for", guess_protocol},
    {"attribute must be of object type", guess_object_type},
    {"function definition declared 'typedef'", guess_enum_macro},
    {"expected function body after function declarator", guess_declaration_macro},
    {"unexpected '@' in program", guess_statement_macro, true},
    {"use of undeclared identifier", guess_identifier, true},
    {"' not found on object of type", guess_properties, true},
    {"' cannot be found in forward class object", guess_properties, true},
    {"incompatible type", guess_block_type, true},
    {"called object type", guess_block_type, true},
    {"used in a boxed expression", guess_boxed_number, true},
    {"collection element of type 'int'", guess_element, true},
    {"type-id cannot have a name", guess_in_block_head, true},
    {"type name requires a specifier", guess_in_block_head, true},
    {"expected ", guess_stray_macro},
};

static site site_of(rs_parsed *parsed, const rs_parse_error *error) {
    CXSourceLocation location = error->location;
    if (rs_parsed_file_at(parsed, location)->path)
        location = rs_spelling_of(parsed->unit, location);
    const char *text = rs_parsed_text(parsed, rs_parsed_file_at(parsed, location));
    const char *at = *text ? text + rs_offset_of(location) : text;
    return (site){.parsed = parsed, .message = error->message, .start = text, .at = at};
}

const char *rs_text_at_error(rs_parsed *parsed, const rs_parse_error *error) {
    return site_of(parsed, error).at;
}

static void clear_guess(gpointer guess) {
    g_free(((rs_guess *)guess)->name);
}

GArray *rs_guess_names(rs_parsed *parsed, bool for_bodies) {
    GArray *guesses = g_array_new(false, false, sizeof(rs_guess));
    g_array_set_clear_func(guesses, clear_guess);
    RS_EACH_ERROR (error, parsed) {
        size_t rule = 0;
        while (rule < G_N_ELEMENTS(rules) && !strstr(error->message, rules[rule].message))
            rule++;
        if (rule == G_N_ELEMENTS(rules) || (rules[rule].for_bodies && !for_bodies) ||
            rs_parsed_file_at(parsed, error->location)->provenance != RS_FROM_USER)
            continue;
        site s = site_of(parsed, error);
        s.guesses = guesses;
        s.for_bodies = for_bodies;
        rules[rule].guess(&s);
    }
    return guesses;
}
