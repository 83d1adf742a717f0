/* The comments and pragmas that turn a rule of `check` off, and the lines that they cover:
 *
 *     // rewrite-scan: ignore category-collision, signature-mismatch
 *     #pragma clang diagnostic ignored "-Wobjc-protocol-method-implementation"
 *
 * A comment covers its own line and, if no code stands before it, the next line of code. The pragma
 * is clang's for a category that implements a method of its class, and lasts as it does in clang.
 */
#include "read/silences.h"

#include "base/text.h"
#include "model/build.h"
#include "read/rewritten/text/span.h"

#include <string.h>

#define MARK "rewrite-scan:"
#define WARNING "-Wobjc-protocol-method-implementation"

/* One token at a time. `#if 0` and a #define are passed over, as nothing in them is in force. */
static const char TOKEN[] =
    "(?<comment>//[^\\r\\n]*+|/\\*(?s:.*?)(?:\\*/|\\z))"
    "|(?:#[ \\t]*+pragma|_Pragma\\s*+\\(\\s*+\")[ \\t]*+(?:clang|GCC)[ \\t]++diagnostic[ \\t]++"
    "(?<verb>\\w++)(?:[ \\t]*+\\\\?\"(?<warning>[\\w=+-]*+)\\\\?\")?\"?"
    "|#[ \\t]*+if[ \\t]++0\\b(?s:.*?)(?:#[ \\t]*+(?:endif|else|elif)|\\z)"
    "|#[ \\t]*+define(?:\\\\\\R|[^\\r\\n])*+"
    "|\"(?:[^\"\\\\\\r\\n]|\\\\.)*+\"?|'(?:[^'\\\\\\r\\n]|\\\\.){1,8}+'"
    "|[^\\s/\"'#_][^\\r\\n/\"'#_]*+|\\S";
static const char COMMENT[] = MARK "[ \\t]*ignore[ \\t]+([a-z-]+(?:[ \\t]*,[ \\t]*[a-z-]+)*)";

typedef struct {
    rs_model *model;
    const char *path, *text;
    size_t counted;         /* the bytes whose line ends have been counted */
    uint32_t line;          /* at `counted` */
    uint32_t code_line;     /* the last line that has code */
    GPtrArray *waiting;     /* the silences of comments that wait for a line of code */
    GArray *pushed;         /* of bool: whether the warning was ignored at each push */
    uint32_t ignored_since; /* 0 while the warning is on */
} scan;

static void count_lines(scan *s, size_t up_to) {
    for (; s->counted < up_to; s->counted++)
        s->line +=
            s->text[s->counted] == '\r' ||
            (s->text[s->counted] == '\n' && (s->counted == 0 || s->text[s->counted - 1] != '\r'));
}

static rs_silence *add_silence(scan *s, const char *rule, uint32_t first_line) {
    rs_arena *arena = s->model->arena;
    rs_silence silence = {rs_copy(arena, rule), {s->path, first_line, 1, s->line, 1}};
    rs_silence *added = RS_COPY(arena, &silence);
    RS_APPEND(arena, s->model->files.items[0]->silences, added);
    return added;
}

static void read_comment(scan *s, const char *comment) {
    if (!strstr(comment, MARK))
        return;
    g_auto(GStrv) parts = g_regex_split_simple(COMMENT, comment, G_REGEX_RAW, 0);
    g_auto(GStrv) rules = g_strsplit(g_strv_length(parts) > 1 ? parts[1] : "", ",", -1);
    for (char **rule = rules; *rule; rule++) {
        rs_silence *silence = add_silence(s, g_strstrip(*rule), s->line);
        if (s->code_line != s->line)
            g_ptr_array_add(s->waiting, silence);
    }
}

static void set_ignored(scan *s, bool ignored) {
    if (s->ignored_since && !ignored) {
        add_silence(s, "category-replaces-method", s->ignored_since);
        add_silence(s, "category-replaces-sdk-method", s->ignored_since);
    }
    s->ignored_since = !ignored ? 0 : s->ignored_since ? s->ignored_since : s->line;
}

static void read_pragma(scan *s, const char *verb, const char *warning) {
    bool ignored = s->ignored_since;
    if (g_str_equal(verb, "push")) {
        g_array_append_val(s->pushed, ignored);
    } else if (g_str_equal(verb, "pop") && s->pushed->len > 0) {
        set_ignored(s, g_array_index(s->pushed, bool, s->pushed->len - 1));
        g_array_set_size(s->pushed, s->pushed->len - 1);
    } else if (g_strcmp0(warning, WARNING) == 0) {
        set_ignored(s, g_str_equal(verb, "ignored"));
    }
}

static void read_token(scan *s, const GMatchInfo *match) {
    int start = 0;
    g_match_info_fetch_pos(match, 0, &start, NULL);
    count_lines(s, (size_t)start);
    g_autofree char *comment = g_match_info_fetch_named(match, "comment");
    g_autofree char *verb = g_match_info_fetch_named(match, "verb");
    if (comment && *comment) {
        read_comment(s, comment);
    } else if (verb && *verb) {
        g_autofree char *warning = g_match_info_fetch_named(match, "warning");
        read_pragma(s, verb, warning);
    } else {
        s->code_line = s->line;
        for (guint i = 0; i < s->waiting->len; i++)
            ((rs_silence *)s->waiting->pdata[i])->location.end_line = s->line;
        g_ptr_array_set_size(s->waiting, 0);
    }
}

static void read_text(rs_model *model, const char *path, const char *text, size_t length) {
    rs_span whole = {text, text + length};
    if (!rs_span_find(whole, MARK) && !rs_span_find(whole, WARNING))
        return;
    size_t mark = rs_byte_order_mark_length(text, length);
    g_autoptr(GPtrArray) waiting = g_ptr_array_new();
    g_autoptr(GArray) pushed = g_array_new(false, false, sizeof(bool));
    scan s = {model,     rs_copy(model->arena, path), text,
              .line = 1, .waiting = waiting,          .pushed = pushed};
    g_autoptr(GRegex) token = g_regex_new(TOKEN, G_REGEX_RAW, 0, NULL);
    g_autoptr(GMatchInfo) match = NULL;
    g_regex_match_full(token, text, (gssize)length, (int)mark, 0, &match, NULL);
    for (; g_match_info_matches(match); g_match_info_next(match, NULL))
        read_token(&s, match);
    count_lines(&s, length);
    set_ignored(&s, false);
}

static void read_header(rs_model *model, GHashTable *seen, const char *path) {
    g_autofree char *text = NULL;
    gsize length = 0;
    if (path && g_hash_table_add(seen, (gpointer)path) &&
        g_file_test(path, G_FILE_TEST_IS_REGULAR) &&
        g_file_get_contents(path, &text, &length, NULL))
        read_text(model, path, text, length);
}

void rs_read_silences(rs_model *model, const rs_request *request) {
    if (model->files.count == 0)
        return;
    g_autoptr(GHashTable) seen = g_hash_table_new(g_str_hash, g_str_equal);
    g_hash_table_add(seen, (gpointer)model->files.items[0]->path);
    read_text(model, model->files.items[0]->path, request->text, request->length);
    RS_EACH (category, model->categories)
        if (category->implemented) {
            read_header(model, seen, category->location.file);
            read_header(model, seen, category->declared_at.file);
        }
    RS_EACH (class, model->classes)
        if (class->implemented)
            read_header(model, seen, class->location.file);
    RS_EACH (function, model->functions)
        read_header(model, seen, function->location.file);
}
