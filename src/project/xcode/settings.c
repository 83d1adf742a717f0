/* Evaluating build settings as Xcode does. Variables are replaced only when a value is asked for,
 * so a project's setting may use one that only the target defines. */
#include "project/xcode/settings.h"

#include <string.h>

enum { DEEPEST = 200, MOST_WORK = 4 << 20 };

/* A list is split into words after its variables are replaced, but a space in $(SRCROOT) must not
 * split $(SRCROOT)/Vendor. So until the end, such characters are swapped for these others. */
#define SPECIAL " \"'\\"
#define SHIELDED "\1\2\3\4"

typedef struct assignment {
    const char *value;
    bool literal;
    bool busy; /* it is being expanded, so its own name means the one before */
    struct assignment *previous;
} assignment;

static void swap_characters(char *text, const char *from, const char *to) {
    for (; (text = strpbrk(text, from)); text++)
        *text = to[strchr(from, *text) - from];
}

/* ---- Assignments ---- */

/* "sdk=iphoneos*". Xcode's SDK names end in a version, which is not known here. */
static bool holds(const rs_conditions *conditions, char *condition) {
    char *pattern = strchr(condition, '=');
    if (!pattern)
        return true;
    *pattern++ = '\0';
    const char *name = g_strstrip(condition);
    const char *actual = g_str_equal(name, "sdk")       ? conditions->sdk
                         : g_str_equal(name, "arch")    ? conditions->arch
                         : g_str_equal(name, "config")  ? conditions->configuration
                         : g_str_equal(name, "variant") ? "normal"
                                                        : NULL;
    return g_pattern_match_simple(g_strstrip(pattern), actual ? actual : "");
}

static void push(rs_build_settings *settings, const char *name, assignment draft) {
    draft.previous = g_hash_table_lookup(settings->latest, name);
    g_hash_table_insert(settings->latest, (void *)name, RS_COPY(settings->arena, &draft));
}

/* NAME, NAME[sdk=A][arch=B] or NAME[sdk=A,arch=B]. */
void rs_assign_setting(rs_build_settings *settings, const char *key, const char *value) {
    size_t length = strcspn(key, "[ \t");
    if (key[length]) {
        g_auto(GStrv) conditions = g_strsplit_set(key + length, "[],", -1);
        for (char **condition = conditions; *condition; condition++)
            if (!holds(&settings->conditions, *condition))
                return;
        key = rs_copy_range(settings->arena, key, length);
    }
    push(settings, key, (assignment){value});
}

void rs_assign_literal(rs_build_settings *settings, const char *name, const char *value) {
    char *shielded = (char *)rs_copy_bytes(settings->arena, value);
    swap_characters(shielded, SPECIAL, SHIELDED);
    push(settings, name, (assignment){shielded, .literal = true});
}

/* An array stands for its items with spaces between them. */
static const char *value_of(rs_arena *arena, const rs_plist *setting) {
    if (setting->text)
        return setting->text;
    g_autoptr(GString) joined = g_string_new(NULL);
    for (const rs_plist *item = rs_plist_first(setting); item; item = item->next)
        if (item->text)
            g_string_append(g_string_append(joined, joined->len ? " " : ""), item->text);
    return rs_duplicate(arena, joined->str, joined->len + 1);
}

/* Those with conditions override those without, wherever they stand. */
void rs_assign_settings(rs_build_settings *settings, const rs_plist *dictionary) {
    for (int conditional = 0; conditional <= 1; conditional++)
        for (const rs_plist *setting = rs_plist_first(dictionary); setting; setting = setting->next)
            if (setting->key && (strchr(setting->key, '[') != NULL) == conditional)
                rs_assign_setting(settings, setting->key, value_of(settings->arena, setting));
}

/* ---- .xcconfig ---- */

/* Xcode passes over a line that it does not understand. */
static void add_config_line(rs_arena *arena, rs_config_lines *lines, char *text) {
    rs_config_line line = {0};
    if (*text == '#') {
        char *directive = g_strchug(text + 1), *open = strchr(directive, '"');
        char *close = open ? strchr(open + 1, '"') : NULL;
        if (!g_str_has_prefix(directive, "include") || !close)
            return;
        *close = '\0';
        line.value = open + 1;
        line.optional = directive[strlen("include")] == '?';
    } else {
        char *equals = text + strcspn(text, "=[");
        while (*equals == '[' && strchr(equals, ']')) {
            equals = strchr(equals, ']');
            equals += strcspn(equals, "=[");
        }
        if (*equals != '=')
            return;
        *equals = '\0';
        char *value = g_strstrip(equals + 1);
        if (g_str_has_suffix(value, ";"))
            value[strlen(value) - 1] = '\0';
        line.key = rs_copy(arena, g_strchomp(text));
        line.value = value;
    }
    line.value = rs_copy_bytes(arena, line.value);
    RS_APPEND(arena, *lines, RS_COPY(arena, &line));
}

/* // starts a comment even in quotes, and a backslash at the end of a line continues it. */
rs_config_lines rs_config_parse(rs_arena *arena, const char *text, rs_flaw *flaw) {
    rs_config_lines lines = {0};
    g_autoptr(GString) pending = g_string_new(NULL);
    for (uint32_t number = 1; *text; number++) {
        size_t length = strcspn(text, "\r\n");
        g_autofree char *line = g_strndup(text, length);
        text +=
            length + (text[length] != '\0') + (text[length] == '\r' && text[length + 1] == '\n');
        if (rs_is_merge_marker(line)) {
            *flaw = (rs_flaw){RS_MERGE_CONFLICT, number};
            return (rs_config_lines){0};
        }
        char *comment = strstr(line, "//");
        if (comment)
            *comment = '\0';
        g_string_append(pending, g_strstrip(line));
        if (pending->len > 0 && pending->str[pending->len - 1] == '\\' && *text) {
            pending->str[pending->len - 1] = ' ';
            continue;
        }
        add_config_line(arena, &lines, pending->str);
        g_string_truncate(pending, 0);
    }
    return lines;
}

/* ---- Variables ---- */

typedef struct {
    rs_build_settings *settings;
    size_t work; /* values that name each other can double at each step */
    int depth;
} expander;

static void expand(expander *e, const char *text, const assignment *within, GString *out);

static void make_identifier(GString *value, char filler) {
    for (char *c = value->str; *c; c++)
        if (!g_ascii_isalnum(*c) && (unsigned char)*c < 0x80 && !(filler == '-' && *c == '.'))
            *c = filler;
}

/* The :lower of $(NAME:lower). */
static void apply(const char *operation, GString *value) {
    g_autofree char *changed = NULL;
    if (g_str_equal(operation, "lower"))
        g_string_ascii_down(value);
    else if (g_str_equal(operation, "upper"))
        g_string_ascii_up(value);
    else if (g_str_has_suffix(operation, "identifier"))
        make_identifier(value, g_str_equal(operation, "rfc1034identifier") ? '-' : '_');
    else if (g_str_has_prefix(operation, "default=") && value->len == 0)
        g_string_assign(value, operation + strlen("default="));
    else if (g_str_equal(operation, "dir"))
        changed = g_path_get_dirname(value->str);
    else if (g_str_equal(operation, "file") || g_str_equal(operation, "base"))
        changed = g_path_get_basename(value->str);
    else if (g_str_equal(operation, "quote"))
        swap_characters(value->str, SPECIAL, SHIELDED);
    if (changed)
        g_string_assign(value, changed);
    if (g_str_equal(operation, "dir"))
        g_string_append_c(value, '/');
    if (g_str_equal(operation, "base") && strrchr(value->str, '.'))
        g_string_truncate(value, (gsize)(strrchr(value->str, '.') - value->str));
}

/* `alone` says that the variable is a word by itself, and so may stand for a list. */
static void add_variable(expander *e, const char *reference, bool alone, const assignment *within,
                         GString *out) {
    g_auto(GStrv) parts = g_strsplit(reference, ":", -1);
    if (!parts[0])
        return;
    bool inherited = g_str_equal(parts[0], "inherited");
    assignment *found = inherited ? (within ? within->previous : NULL)
                                  : g_hash_table_lookup(e->settings->latest, parts[0]);
    while (found && found->busy)
        found = found->previous;
    g_autoptr(GString) value = g_string_new(NULL);
    if (found && found->literal) {
        g_string_assign(value, found->value);
    } else if (found) {
        found->busy = true;
        expand(e, found->value, found, value);
        found->busy = false;
    }
    for (char **operation = parts + 1; *operation; operation++) {
        e->work += value->len;
        if (e->work <= MOST_WORK)
            apply(*operation, value);
    }
    if (!alone && !inherited)
        swap_characters(value->str, " ", SHIELDED);
    e->work += value->len + 16;
    g_string_append_len(out, value->str, (gssize)value->len);
}

/* Just past the $(NAME), ${NAME} or $NAME at `dollar`; NULL if there is none. Brackets may nest:
 * $(FLAGS_$(CONFIGURATION)). */
static const char *end_of_variable(const char *dollar) {
    const char *at = dollar + 1;
    if (*at != '(' && *at != '{') {
        while (g_ascii_isalpha(*at) || *at == '_' || (at > dollar + 1 && g_ascii_isdigit(*at)))
            at++;
        return at > dollar + 1 ? at : NULL;
    }
    for (size_t open = 0; *at; at++) {
        open += *at == '(' || *at == '{';
        if ((*at == ')' || *at == '}') && --open == 0)
            return at + 1;
    }
    return NULL;
}

static void expand(expander *e, const char *text, const assignment *within, GString *out) {
    e->depth++;
    e->work += strlen(text);
    for (const char *at = text; *at;) {
        if (e->depth > DEEPEST || e->work > MOST_WORK) {
            e->settings->overgrown = true;
            break;
        }
        const char *end = *at == '$' ? end_of_variable(at) : NULL;
        if (!end) {
            bool unclosed = at[0] == '$' && (at[1] == '(' || at[1] == '{');
            size_t length = unclosed ? strlen(at) : 1 + strcspn(at + 1, "$");
            g_string_append_len(out, at, (gssize)length);
            at += length;
            continue;
        }
        size_t bracket = at[1] == '(' || at[1] == '{';
        g_autofree char *inner = g_strndup(at + 1 + bracket, (size_t)(end - at) - 1 - 2 * bracket);
        g_autoptr(GString) reference = g_string_new(NULL);
        expand(e, inner, within, reference);
        bool alone = (at == text || g_ascii_isspace(at[-1])) && (!*end || g_ascii_isspace(*end));
        add_variable(e, reference->str, alone, within, out);
        at = end;
    }
    e->depth--;
}

static const char *unshield(rs_arena *arena, char *text) {
    swap_characters(text, SHIELDED, SPECIAL);
    return rs_copy_bytes(arena, text);
}

const char *rs_expand(rs_build_settings *settings, const char *text) {
    g_autoptr(GString) out = g_string_new(NULL);
    expand(&(expander){settings}, text, NULL, out);
    char *value = g_strstrip(out->str);
    size_t length = strlen(value);
    if (length >= 2 && value[0] == '"' && strchr(value + 1, '"') == value + length - 1) {
        value[length - 1] = '\0';
        value++;
    }
    return unshield(settings->arena, value);
}

/* As a shell splits, but # is no comment, a backslash works in both kinds of quotes, and a quote
 * may stay open. Empty words are dropped. */
rs_names rs_expand_words(rs_build_settings *settings, const char *text) {
    g_autoptr(GString) out = g_string_new(NULL);
    g_autoptr(GString) word = g_string_new(NULL);
    expand(&(expander){settings}, text, NULL, out);
    rs_names words = {0};
    char quote = '\0';
    for (const char *at = out->str; at <= out->str + out->len; at++) {
        if (!*at || (!quote && g_ascii_isspace(*at))) {
            if (word->len > 0)
                RS_APPEND(settings->arena, words, unshield(settings->arena, word->str));
            g_string_truncate(word, 0);
        } else if (*at == '\\' && at[1]) {
            g_string_append_c(word, *++at);
        } else if (quote ? *at == quote : *at == '"' || *at == '\'') {
            quote = (char)(quote ? '\0' : *at);
        } else {
            g_string_append_c(word, *at);
        }
    }
    return words;
}
