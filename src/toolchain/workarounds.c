/* clang's rewriter crashes on several things that compile, and does not say where. This finds the
 * bodies that are to blame by leaving out halves, and words them otherwise. One that still fails
 * is left out. All of it happens in the preprocessed copy. */
#include "toolchain/workarounds.h"

#include "read/source/parse/text.h"

#include <stdlib.h>
#include <string.h>

#define STRING "\"(?:[^\"\\\\\\n]|\\\\.)*+\""
#define OUTSIDE_LITERALS "(?:" STRING "|'(?:[^'\\\\\\n]|\\\\.)*+')(*SKIP)(*FAIL)|"

static GRegex *compile(const char *pattern) {
    return g_regex_new(pattern, G_REGEX_RAW | G_REGEX_MULTILINE, 0, NULL);
}

/* ---- Boxed strings ---- */

static gboolean unbox(const GMatchInfo *match, GString *result, gpointer count) {
    g_autofree char *boxed = g_match_info_fetch(match, 0);
    const char *first = strchr(boxed, '"'), *last = strrchr(boxed, '"');
    g_string_append_c(result, '@');
    g_string_append_len(result, first, last + 1 - first);
    ++*(unsigned *)count;
    return false;
}

/* @("x"), @("a" "b"), @(("x")). The compiler makes a constant of it, and the rewriter then finds no
 * method to call. Apple's NSAssert expands to @(__FILE_NAME__). */
char *rs_unbox_strings(const char *text, unsigned *count) {
    g_autoptr(GRegex) boxed =
        compile(OUTSIDE_LITERALS "@\\s*+(\\(\\s*+(?:(?1)\\s*+|(?:(?:u8)?" STRING "\\s*+)++)\\))");
    *count = 0;
    return g_regex_replace_eval(boxed, text, -1, 0, 0, unbox, count, NULL);
}

/* ---- Other wordings ---- */

#define BYREF "__attribute__\\(\\(__blocks__\\(byref\\)\\)\\)"
/* a.b.c, a->b.c, [a b].c */
#define PROPERTY "(?<![\\w.>])((?:\\w++|\\[[^][]*+\\])(?:(?:\\.|->)\\w++)*\\.[A-Za-z_]\\w*+)"

/* Each is applied in turn to a body that crashes, so it has to keep the meaning of any code. */
static const struct {
    const char *pattern, *replacement, *description;
} mends[] = {
    /* a.b++;  ++a.b  x = a.b++ */
    {"(?<=[;{}])(\\s*+)" PROPERTY "\\s*+([-+])\\3(?=\\s*+;)", "\\1\\2 \\3= 1",
     "+= 1 or -= 1 for ++ or -- on a property"},
    {"(?<![\\w)\\]+-])([-+])\\1\\s*+" PROPERTY "(?!\\s*+[-[(.])", "(\\2 \\1= 1)",
     "+= 1 or -= 1 for ++ or -- on a property"},
    {PROPERTY "\\s*+([-+])\\2", "((\\1 \\2= 1) - \\g<2>1)",
     "+= 1 or -= 1 for ++ or -- on a property"},
    /* __typeof__(a.b) x = (a.b), from MIN, MAX and ABS */
    {"\\b__typeof__(\\((?:[^()]++|(?1))*+\\))(?=\\s*+\\w++\\s*+=\\s*+\\1;)", "__auto_type",
     "__auto_type for the __typeof__ in MIN, MAX or ABS"},
    /* a.b.c ?: x  a[k] ?: x */
    {"(?<![\\w.>)\\]])((?:\\w++|(\\[(?:[^][]++|(?2))*+\\]))(?:(?:\\.|->)\\w++|(?2))++)(?=\\s*+\\?"
     "\\s*+:)",
     "({\\1;})", "({x;}) for a property or a subscript before ?:"},
    /* __block T x = a.b;  __block void (^x)(void) = ^{};  __block id x = @""; */
    {"(" BYREF "(?|[^;={}]*?\\(\\s*+\\^[^)]*?(\\w++)\\s*+\\)[^;={}]*?|[^;={}]*?(\\w++)))\\s*+="
     "(?=\\s*+(?!\\{)[^;]*?(?:[[^@]|\\.\\s*+[A-Za-z_]))",
     "\\1 = {0}; \\2 =", "an assignment for the initializer of a __block variable"},
    /* __block id x; under ARC */
    {"(" BYREF "(?:[^;,={}()<]++|(\\((?:[^()]++|(?2))*+\\))|<[^;=]*>)*+)(?=[;,])", "\\1 = {0}",
     "= {0} after a __block variable that has no initializer"},
};

/* Adds to `done` what it wrote. */
static char *mend(const char *body, GString *done) {
    char *text = g_strdup(body);
    for (size_t i = 0; i < G_N_ELEMENTS(mends); i++) {
        g_autofree char *pattern = g_strconcat(OUTSIDE_LITERALS, mends[i].pattern, NULL);
        g_autoptr(GRegex) regex = compile(pattern);
        g_autofree char *changed =
            g_regex_replace(regex, text, -1, 0, mends[i].replacement, 0, NULL);
        if (!changed || strcmp(changed, text) == 0)
            continue;
        if (!strstr(done->str, mends[i].description))
            g_string_append_printf(done, "%s%s", done->len ? ", and " : "", mends[i].description);
        g_free(text);
        text = g_steal_pointer(&changed);
    }
    return text;
}

/* ---- Finding the bodies ---- */

typedef struct {
    const char *head, *start, *end; /* the braces are from `start` up to `end` */
    char *replacement;
} body;

static void clear_body(gpointer item) {
    g_free(((body *)item)->replacement);
}

/* What has been met of a declaration, outside any body. */
typedef struct {
    const char *start, *previous;
    size_t parentheses;
    bool is_method, has_parameters, is_initializer;
} head;

static const char *skip_token(const char *at) {
    return *at == '#' ? rs_skip_directive(at) : rs_skip_token(at);
}

static const char *skip_braces(const char *at) {
    for (size_t depth = 0; *at; at = rs_skip_blank(skip_token(at)))
        if ((depth += (size_t)((*at == '{') - (*at == '}'))) == 0)
            return at + 1;
    return at;
}

static void read_head_token(head *h, const char *at) {
    bool outermost = h->parentheses == 0 && !h->is_method;
    if (outermost && !h->is_initializer && (*at == '-' || *at == '+'))
        *h = (head){at, .is_method = true};
    h->start = h->start ? h->start : at;
    h->is_initializer |= outermost && *at == '=';
    if (outermost && (*at == '=' || *at == '^'))
        h->has_parameters = *at == '^';
    else if (outermost && *at == '(' && !h->is_initializer && h->previous &&
             !g_str_has_prefix(h->previous, "__attribute__"))
        h->has_parameters = true;
    h->parentheses += (size_t)((*at == '(') - (*at == ')' && h->parentheses > 0));
    h->previous = at;
}

/* # 12 "path" 1 3    The flag 3 stands for a system header. */
static bool is_in_system_header(const char *marker) {
    g_autofree char *line = g_strndup(marker, strcspn(marker, "\n"));
    const char *flags = strrchr(line, '"');
    return flags && strchr(flags, '3');
}

/* Those of methods, functions and global blocks, outside the SDK. Other braces, such as those of a
 * namespace or a C++ class, are looked into. */
static GArray *find_bodies(const char *text) {
    GArray *bodies = g_array_new(false, false, sizeof(body));
    g_array_set_clear_func(bodies, clear_body);
    const char *marker = text;
    bool in_interface = false;
    head h = {0};
    for (const char *at = rs_skip_blank(text), *end; *at; at = rs_skip_blank(end)) {
        end = skip_token(at);
        if (*at == '#') {
            marker = at[1] == ' ' ? at : marker;
        } else if (*at == '{' && !in_interface && (h.is_method || h.has_parameters)) {
            body found = {h.start, at, end = skip_braces(at)};
            if (!is_in_system_header(marker))
                g_array_append_val(bodies, found);
            h = (head){0};
        } else if (*at == '@' || *at == '{' || *at == '}' ||
                   (*at == ';' && *rs_skip_blank(end) != '{')) {
            in_interface = g_str_has_prefix(at, "@interface") ||
                           (in_interface && !g_str_has_prefix(at, "@end"));
            h = (head){0};
        } else {
            read_head_token(&h, at);
        }
    }
    return bodies;
}

/* "K.m:12", from the last marker before the body's head. */
static char *place_of(const char *text, const body *b) {
    const char *marker = g_strrstr_len(text, b->head - text, "\n# ");
    marker = marker ? marker + 1 : text;
    char *name = NULL;
    unsigned long line = strtoul(marker + 1, &name, 10) - 1;
    for (const char *at = marker; at < b->head; at++)
        line += *at == '\n';
    name += strspn(name, " ");
    g_autofree char *escaped = g_strndup(name + 1, (gsize)MAX(rs_skip_token(name) - name - 2, 0));
    g_autofree char *path = g_strcompress(escaped);
    return g_strdup_printf("%s:%lu", path, line);
}

/* The head on one line, and not much longer than a line. */
static char *name_of(const body *b) {
    enum { LONGEST = 100 };
    GString *name = g_string_new(NULL);
    for (const char *at = b->head, *end = at; at < b->start; at = rs_skip_blank(end)) {
        if (at > end && name->len > LONGEST)
            return g_string_free(g_string_append(name, " ..."), false);
        if (at > end)
            g_string_append_c(name, ' ');
        end = skip_token(at);
        if (*at != '#')
            g_string_append_len(name, at, end - at);
    }
    return g_string_free(name, false);
}

/* ---- The search ---- */

typedef struct {
    const char *text;
    GArray *bodies;
    bool keep_markers;
    rs_trial *passes;
    void *data;
} search;

/* The text with the first `count` bodies, or what replaces them, and the others empty. */
static char *with_bodies(const search *s, guint count) {
    g_autoptr(GString) text = g_string_new(NULL);
    const char *copied = s->text;
    for (guint i = 0; i < s->bodies->len; i++) {
        const body *b = &g_array_index(s->bodies, body, i);
        if (i < count && !b->replacement)
            continue;
        g_string_append_len(text, copied, b->start - copied);
        g_string_append(text, i < count ? b->replacement : "{}");
        copied = b->end;
    }
    g_string_append(text, copied);
    g_autoptr(GRegex) marker = compile("^# \\d+ \".*\\n");
    return s->keep_markers ? g_strdup(text->str)
                           : g_regex_replace_literal(marker, text->str, -1, 0, "", 0, NULL);
}

static bool passes_with(const search *s, guint count) {
    g_autofree char *text = with_bodies(s, count);
    return s->passes(text, s->data);
}

/* The lines after it keep their numbers. */
static char *left_out(const search *s, const body *b) {
    GString *text =
        g_string_new("{ /* rewrite-scan left this body out: the rewriter fails on it */");
    for (const char *at = b->start; s->keep_markers && at < b->end; at++)
        if (*at == '\n')
            g_string_append_c(text, '\n');
    return g_string_free(g_string_append(text, " }"), false);
}

/* Those before `index` pass. */
static void get_past(const search *s, guint index, GStrvBuilder *messages) {
    body *b = &g_array_index(s->bodies, body, index);
    g_autofree char *written = g_strndup(b->start, (gsize)(b->end - b->start));
    g_autofree char *place = place_of(s->text, b), *name = name_of(b), *message = NULL;
    g_autoptr(GString) done = g_string_new(NULL);
    b->replacement = mend(written, done);
    if (done->len > 0 && passes_with(s, index + 1)) {
        message = g_strdup_printf("%s: note: `%s` crashes the rewriter, so the output has %s",
                                  place, name, done->str);
    } else {
        g_free(b->replacement);
        b->replacement = left_out(s, b);
        message = g_strdup_printf("%s: warning: the rewriter crashes or hangs on `%s`, so that "
                                  "body is left out of the output",
                                  place, name);
    }
    g_strv_builder_add(messages, message);
}

char *rs_get_past_crashes(const char *text, bool keep_markers, rs_trial *passes, void *data,
                          GStrvBuilder *messages) {
    g_autoptr(GArray) bodies = find_bodies(text);
    search s = {text, bodies, keep_markers, passes, data};
    if (!passes_with(&s, 0))
        return NULL;
    /* It passes with `good` bodies, and fails with `bad`. */
    for (guint good = 0; good < bodies->len && !passes_with(&s, bodies->len); good++) {
        for (guint bad = bodies->len; bad - good > 1;) {
            guint middle = good + (bad - good) / 2;
            *(passes_with(&s, middle) ? &good : &bad) = middle;
        }
        get_past(&s, good, messages);
    }
    return with_bodies(&s, bodies->len);
}
