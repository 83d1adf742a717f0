/* clang says that a name is undeclared, but not what kind of thing it is. The text around the name
 * nearly always does. Each recogniser here looks at the place of one kind of error. */
#include "read/source/recovery/guesses.h"

#include "abi/conventions.h"
#include "read/source/parse/text.h"
#include "read/source/recovery/messages.h"

#include <string.h>

/* An error, and the text of its file. */
typedef struct {
    rs_parsed *parsed;
    GArray *guesses;
    const rs_parse_error *error;
    const char *start, *at;
    bool for_bodies;
    rs_guess_basis basis;
    bool can_wait;
} site;

bool rs_has_sdk_prefix(const char *name) {
    g_autofree char *word = rs_identifier_at(name + (*name == 'k'));
    return rs_is_sdk_name(word);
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
    rs_guess guess = {name, kind, s->for_bodies, s->basis, s->can_wait};
    if (can_be_declared(name))
        g_array_append_val(s->guesses, guess);
    else
        g_free(name);
}

static void add(const site *s, const char *word, rs_guess_kind kind) {
    add_name(s, rs_identifier_at(word), kind);
}

/* ---- Looking around ---- */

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

/* Calls `guess` at each later word of the statement. clang stops at its first error, so that each
 * name in it would otherwise take a parse of its own. */
static void guess_in_rest(const site *s, rs_guess_basis basis, void (*guess)(const site *)) {
    enum { MOST_TOKENS = 2000 };
    site later = *s;
    later.basis = basis;
    for (int left = MOST_TOKENS; left > 0 && *later.at && *later.at != ';'; left--) {
        later.at = rs_skip_blank(rs_skip_token(later.at));
        if (rs_is_word_byte(*later.at))
            guess(&later);
    }
}

/* ---- In declarations ---- */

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

/* `- (Name *)a:(Name)b;` in a header. clang keeps the method, and it is read as it is written. */
static void guess_method_type(const site *s) {
    site in_method = *s;
    const char *next = after_word(s->at);
    in_method.can_wait = rs_parsed_file_at(s->parsed, s->error->location) != s->parsed->source &&
                         *rs_skip_blank(next + (*next == '*')) == ')';
    guess_type(&in_method);
}

static void guess_class(const site *s) {
    add_name(s, rs_error_subject(s->error), RS_GUESS_CLASS);
}

/* <A, B, C>: where one is a protocol, all are. */
static void guess_protocols(const site *s) {
    add_name(s, rs_error_subject(s->error), RS_GUESS_PROTOCOL);
    site later = *s;
    later.basis = RS_NAMED_NEARBY;
    while (*after_word(later.at) == ',') {
        later.at = rs_skip_blank(after_word(later.at) + 1);
        add(&later, later.at, RS_GUESS_PROTOCOL);
    }
}

/* @property (copy) Name x */
static void guess_object_type(const site *s) {
    const char *close = s->at + strcspn(s->at, ");");
    const char *word = rs_skip_blank(close + (*close == ')'));
    site again = *s;
    again.basis = RS_NAMED_AGAIN;
    if (rs_is_word_byte(*after_word(word)))
        add(&again, word, RS_GUESS_OBJECT_TYPE);
}

/* An SDK name in the brackets of `NSArray<Name>` is more likely a type than a protocol. */
static bool is_type_argument(const site *s) {
    static const char *const collections[] = {"Array", "Dictionary", "Set"};
    const char *open = s->at;
    while (open > s->start && !is_one_of(open[-1], "<;(\n"))
        open--;
    if (byte_before(s, open) != '<' || !rs_has_sdk_prefix(s->at))
        return false;
    g_autofree char *base = rs_identifier_at(word_before(s, open - 1));
    for (size_t i = 0; i < G_N_ELEMENTS(collections); i++)
        if (g_str_has_prefix(base, "NS") && g_str_has_suffix(base, collections[i]))
            return true;
    return false;
}

static void guess_in_angle_brackets(const site *s) {
    if (!is_type_argument(s)) {
        guess_protocols(s);
        return;
    }
    add(s, s->at, RS_GUESS_TYPE);
    add(s, s->at, RS_GUESS_OBJECT_TYPE);
}

/* The error is at `typedef` or at the brace, by version. */
static void guess_enum_macro(const site *s) {
    add(s, *s->at == '{' ? word_before(s, s->at) : after_word(s->at), RS_GUESS_ENUM_MACRO);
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

/* ^(Name *x) {...} and ^Name {...} */
static void guess_in_block_head(const site *s) {
    char before = byte_before(s, s->at);
    if (before == '^' && *after_word(s->at) == '{')
        add(s, s->at, RS_GUESS_TYPE);
    else if (before == '^' || before == '(')
        guess_type(s);
}

/* In `Name (^block)(void)` clang takes Name for what is declared. The error is at Name, at the
 * parenthesis or at `block`. */
static void guess_result_type(const site *s) {
    const char *open = rs_is_word_byte(*s->at) ? after_word(s->at) : s->at;
    if (byte_before(s, s->at) == '^' && byte_before(s, end_before(s, s->at) - 1) == '(')
        open = end_before(s, end_before(s, s->at) - 1) - 1;
    if (*open == '(' && is_one_of(*rs_skip_blank(open + 1), "^*") &&
        rs_is_word_byte(byte_before(s, open)))
        add(s, word_before(s, open), RS_GUESS_RESULT_TYPE);
    else if (s->for_bodies)
        guess_in_block_head(s);
}

/* void (^block)(First, Second *) */
static void guess_parameter_types(const site *s) {
    site parameter = *s;
    for (bool more = true; more; parameter.at = rs_skip_blank(parameter.at + more)) {
        guess_type(&parameter);
        parameter.basis = RS_NAMED_NEARBY;
        parameter.at += strcspn(parameter.at, ",()<;");
        more = *parameter.at == ',';
    }
}

static void guess_stray_macro(const site *s) {
    const char *next = rs_skip_blank(s->at), *word = word_before(s, s->at);
    if (looks_like_macro(next))
        add_macro(s, next);
    else if (looks_like_macro(word) && !is_one_of(byte_before(s, word), ":=[|&+"))
        add_macro(s, word);
}

/* ---- In expressions ---- */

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
    g_autofree char *name = rs_identifier_at(word);
    for (size_t i = 0; i < G_N_ELEMENTS(endings); i++)
        if (g_str_has_suffix(name, endings[i]))
            return true;
    return false;
}

static bool declares_variable(const char *next) {
    const char *after = after_word(next);
    return rs_is_word_byte(*next) && (is_one_of(*after, "=;,[") || g_str_has_prefix(after, "in "));
}

/* `(Name)x`, but not `if (Name) x` or `[a with:(Name) and:b]`. */
static bool is_in_cast(const site *s) {
    const char *close = after_word(s->at);
    if (byte_before(s, s->at) != '(' || *close != ')')
        return false;
    const char *operand = rs_skip_blank(close + 1);
    char before = byte_before(s, end_before(s, s->at) - 1);
    return rs_is_word_byte(*operand) && !rs_is_word_byte(before) &&
           !(before == ':' && *after_word(operand) == ':');
}

static void guess_from_use(const site *s) {
    const char *word = s->at, *next = after_word(word);
    char before = byte_before(s, word);
    bool receives = before == '[' && rs_is_word_byte(*next);
    bool has_members = receives || *next == '.';
    if ((has_members && looks_like_class(word)) || (*next == '*' && starts_pointer_type(s, next)))
        add(s, word, RS_GUESS_LIKELY_CLASS);
    else if (has_members || has_address_taken(s) || (next[0] == '=' && next[1] != '='))
        add(s, word, RS_GUESS_VARIABLE);
    else if (*next == '(')
        add(s, word, RS_GUESS_FUNCTION);
    else if (is_in_cast(s) || declares_variable(next) ||
             (rs_is_word_byte(*next) && is_one_of(before, ";{}")))
        add(s, word, RS_GUESS_TYPE);
    else if (next[0] != ':' || next[1] != ':')
        add(s, word, looks_like_string(word) ? RS_GUESS_VARIABLE : RS_GUESS_CONSTANT);
}

static void add_property(const site *s, const char *name) {
    const char *next = after_word(name);
    bool gets_block = *next == '=' && *rs_skip_blank(next + 1) == '^';
    add(s, name, gets_block ? RS_GUESS_BLOCK_PROPERTY : RS_GUESS_PROPERTY);
}

/* a.name = handler; */
static void guess_block_property(const site *s) {
    const char *equals = *s->at == '=' ? s->at : end_before(s, s->at) - 1;
    site again = *s;
    again.basis = RS_NAMED_AGAIN;
    if (equals >= s->start && *equals == '=')
        add(&again, word_before(s, equals), RS_GUESS_BLOCK_PROPERTY);
}

static void guess_nearby(const site *s) {
    const char *before = end_before(s, s->at);
    if (byte_before(s, s->at) == '.')
        add_property(s, s->at);
    else if (rs_has_sdk_prefix(s->at) &&
             !(*after_word(s->at) == ':' && before > s->start && !is_one_of(before[-1], "{,?")))
        guess_from_use(s);
}

static void guess_identifier(const site *s) {
    char *name = rs_error_subject(s->error);
    if (!g_str_has_prefix(s->at, name)) { /* ## made it */
        add_name(s, name, RS_GUESS_CONSTANT);
        return;
    }
    g_free(name);
    guess_from_use(s);
    guess_in_rest(s, RS_NAMED_NEARBY, guess_nearby);
}

static void guess_property(const site *s) {
    add_property(s, s->at + (*s->at == '.'));
    for (const char *next = after_word(s->at); *next == '.'; next = after_word(next + 1))
        add_property(s, next + 1);
    guess_in_rest(s, RS_NAMED_NEARBY, guess_nearby);
}

static void guess_class_and_property(const site *s) {
    guess_class(s);
    guess_property(s);
}

static void guess_statement_macro(const site *s) {
    bool is_keyword = g_str_has_prefix(s->at, "@property") || g_str_has_prefix(s->at, "@catch");
    if (*s->at == '@' && !is_keyword && *after_word(s->at + 1) == '(')
        add(s, s->at + 1, RS_GUESS_STATEMENT_MACRO);
}

static void guess_block_type(const site *s) {
    site again = *s;
    again.basis = RS_NAMED_AGAIN;
    add_name(&again, rs_error_subject(s->error), RS_GUESS_BLOCK_TYPE);
}

/* The `[` of the send of which an argument starts at the error. NULL if there is none. */
static const char *start_of_send(const site *s) {
    enum { FARTHEST = 4096 };
    int depth = 0;
    for (const char *at = s->at; at-- > s->start && s->at - at < FARTHEST;)
        if ((depth += is_one_of(*at, ")]}") - is_one_of(*at, "([{")) < 0)
            return *at == '[' ? at : NULL;
    return NULL;
}

/* Where the receiver's class does not declare a selector, clang takes the method of any other
 * class, and drops the send if the arguments do not fit that. So this gives the receiver its own:
 * [set each:^(id x) {} after:2.5] gives `each:(id)x after:(__rs_scalar)x`. */
static void guess_method(const site *s) {
    const char *at = start_of_send(s);
    g_autofree char *sent = rs_error_subject(s->error);
    g_autoptr(GString) method = g_string_new(NULL);
    for (int depth = 0, conditions = 0; at && *at; at = rs_skip_blank(rs_skip_token(at))) {
        if ((depth += is_one_of(*at, "([{") - is_one_of(*at, ")]}")) == 0)
            break;
        conditions += depth == 1 && *at == '?';
        if (depth > 1 || *at != ':' || (conditions > 0 && conditions--))
            continue;
        const char *argument = rs_skip_blank(at + 1), *type = RS_ANY_SCALAR;
        if (*argument == '^' || (argument == s->at && strchr(sent, '^')))
            type = "id";
        else if (argument == s->at && rs_has_sdk_prefix(sent) && !*rs_skip_word(sent))
            type = sent;
        g_autofree char *keyword = rs_identifier_at(word_before(s, at));
        g_string_append_printf(method, "%s:(%s)x%zu ", keyword, type, method->len);
    }
    rs_guess guess = {method->len > 0 ? g_strdup(method->str) : NULL, RS_GUESS_METHOD, true};
    if (guess.name)
        g_array_append_val(s->guesses, guess);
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

/* [view setAlpha:a.b.name] */
static void guess_number(const site *s) {
    const char *name = s->at;
    while (*after_word(name) == '.')
        name = rs_skip_blank(after_word(name) + 1);
    site again = *s;
    again.basis = RS_NAMED_AGAIN;
    if (name > s->at && *after_word(name) != '(')
        add(&again, name, RS_GUESS_NUMBER_PROPERTY);
}

static void guess_element(const site *s) {
    if (is_one_of(*after_word(s->at), ",:]}") && is_one_of(byte_before(s, s->at), "[{,:"))
        add(s, s->at, RS_GUESS_VARIABLE);
}

static void guess_sibling_element(const site *s) {
    /* After a colon it may be the argument of a send. */
    if (byte_before(s, s->at) != ':')
        guess_element(s);
}

/* A name that was taken for a number is in a collection. */
static void guess_elements(const site *s) {
    site again = *s;
    again.basis = RS_NAMED_AGAIN;
    guess_element(&again);
    guess_in_rest(s, RS_NAMED_AGAIN, guess_sibling_element);
}

/* ---- All errors ---- */

static void (*const recognisers[RS_SAYS_COUNT])(const site *) = {
    [RS_SAYS_UNKNOWN_TYPE] = guess_type,
    [RS_SAYS_UNKNOWN_METHOD_TYPE] = guess_method_type,
    [RS_SAYS_UNKNOWN_RESULT_TYPE] = guess_result_type,
    [RS_SAYS_UNKNOWN_PARAMETER_TYPES] = guess_parameter_types,
    [RS_SAYS_UNKNOWN_CLASS] = guess_class,
    [RS_SAYS_UNKNOWN_PROTOCOL] = guess_protocols,
    [RS_SAYS_UNKNOWN_IN_ANGLES] = guess_in_angle_brackets,
    [RS_SAYS_RETAINED_NON_OBJECT] = guess_object_type,
    [RS_SAYS_TYPEDEF_WITH_BODY] = guess_enum_macro,
    [RS_SAYS_FUNCTION_WITHOUT_BODY] = guess_declaration_macro,
    [RS_SAYS_UNFINISHED] = guess_stray_macro,
    [RS_SAYS_EXPECTED_TOKEN] = guess_stray_macro,
    [RS_SAYS_STRAY_AT] = guess_statement_macro,
    [RS_SAYS_UNKNOWN_IDENTIFIER] = guess_identifier,
    [RS_SAYS_UNKNOWN_PROPERTY] = guess_property,
    [RS_SAYS_PROPERTY_OF_FORWARD_CLASS] = guess_class_and_property,
    [RS_SAYS_NUMBER_USED_AS_BLOCK] = guess_block_type,
    [RS_SAYS_BLOCK_ASSIGNED] = guess_block_property,
    [RS_SAYS_NUMBER_EXPECTED] = guess_number,
    [RS_SAYS_WRONG_ARGUMENT] = guess_method,
    [RS_SAYS_OBJECT_BOXED] = guess_boxed_number,
    [RS_SAYS_NUMBER_IN_COLLECTION] = guess_elements,
    [RS_SAYS_BAD_BLOCK_HEAD] = guess_in_block_head,
};

static site site_of(rs_parsed *parsed, const rs_parse_error *error) {
    CXSourceLocation location = error->location;
    if (rs_parsed_file_at(parsed, location)->path)
        location = rs_spelling_of(parsed->unit, location);
    const char *text = rs_parsed_text(parsed, rs_parsed_file_at(parsed, location));
    const char *at = *text ? text + rs_offset_of(location) : text;
    return (site){.parsed = parsed, .error = error, .start = text, .at = at};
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
        rs_says says = rs_error_says(error);
        if (!recognisers[says] || (says >= RS_SAYS_STRAY_AT && !for_bodies) ||
            rs_parsed_file_at(parsed, error->location)->provenance != RS_FROM_USER)
            continue;
        site s = site_of(parsed, error);
        s.guesses = guesses;
        s.for_bodies = for_bodies;
        recognisers[says](&s);
    }
    return guesses;
}
