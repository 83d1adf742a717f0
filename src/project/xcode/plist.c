/* Parsing project.pbxproj and contents.xcworkspacedata. Xcode writes a project as an OpenStep
 * property list:
 *
 *     { objects = { 1A2B = { isa = PBXGroup; children = ( 3C4D, "5E 6F", ); }; }; }
 *
 * CocoaPods and CMake have also written the XML form, which Xcode reads as well. */
#include "project/xcode/plist.h"

#include "model/build.h"

#include <string.h>

const rs_plist *rs_plist_get(const rs_plist *dictionary, const char *key) {
    for (const rs_plist *member = rs_plist_first(dictionary); member; member = member->next)
        if (member->key && g_str_equal(member->key, key))
            return member;
    return NULL;
}

const char *rs_plist_text(const rs_plist *dictionary, const char *key) {
    const rs_plist *member = rs_plist_get(dictionary, key);
    return member ? member->text : NULL;
}

bool rs_is_merge_marker(const char *line) {
    return g_str_has_prefix(line, "<<<<<<<") || g_str_has_prefix(line, "=======") ||
           g_str_has_prefix(line, ">>>>>>>");
}

static uint32_t line_of(const char *text, const char *at) {
    uint32_t line = 1;
    for (; text < at; text++)
        line += *text == '\n' || (*text == '\r' && text[1] != '\n');
    return line;
}

/* A conflict explains a flaw better than the parser can. */
static void blame_conflict(const char *text, rs_flaw *flaw) {
    for (const char *line = text; *line; line += strspn(line, "\r\n")) {
        if (strspn(line, "<=>") >= 7 && rs_is_merge_marker(line)) {
            *flaw = (rs_flaw){RS_MERGE_CONFLICT, line_of(text, line)};
            return;
        }
        line += strcspn(line, "\r\n");
    }
}

/* ---- The OpenStep form ---- */

typedef struct {
    rs_arena *arena;
    const char *at;
    const char *fault;
} parser;

static void *fail(parser *p, const char *fault) {
    if (!p->fault)
        p->fault = *p->at ? fault : "it ends too early";
    return NULL;
}

static void skip_space(parser *p) {
    for (;;) {
        p->at += strspn(p->at, " \t\r\n");
        const char *end = p->at[0] == '/' && p->at[1] == '*' ? strchr(p->at + 2, '*') : NULL;
        while (end && end[1] != '/')
            end = strchr(end + 1, '*');
        if (end)
            p->at = end + 2;
        else if (p->at[0] == '/' && p->at[1] == '/')
            p->at += strcspn(p->at, "\r\n");
        else
            return;
    }
}

static bool take(parser *p, char mark) {
    skip_space(p);
    if (*p->at != mark)
        return false;
    p->at++;
    return true;
}

/* Up to `most` digits. */
static gunichar read_number(const char **at, int base, int most) {
    gunichar value = 0;
    for (; most > 0 && g_ascii_isxdigit(**at) && g_ascii_xdigit_value(**at) < base; most--)
        value = value * (gunichar)base + (gunichar)g_ascii_xdigit_value(*(*at)++);
    return value;
}

/* What follows a backslash: n, t, r, three octal digits, U and four hexadecimal ones (a unit of
 * UTF-16), or any character for itself. */
static const char *add_escape(GString *text, const char *at) {
    gunichar value = 0;
    if (*at == 'U') {
        at++;
        value = read_number(&at, 16, 4);
        if (value >> 10 == 0xD800 >> 10 && at[0] == '\\' && at[1] == 'U') {
            at += 2;
            value = 0x10000 + ((value & 0x3FF) << 10) + (read_number(&at, 16, 4) & 0x3FF);
        }
    } else if (*at >= '0' && *at <= '7') {
        value = read_number(&at, 8, 3);
    } else {
        g_string_append_c(text, *at == 'n' ? '\n' : *at == 't' ? '\t' : *at == 'r' ? '\r' : *at);
        at++;
    }
    if (value)
        g_string_append_unichar(text, value);
    return at;
}

static const char *parse_quoted(parser *p) {
    g_autoptr(GString) text = g_string_new(NULL);
    const char *at = p->at + 1;
    while (*at != *p->at) {
        if (!*at || (*at == '\\' && !at[1]))
            return fail(p, "a quotation is not closed");
        if (*at == '\\')
            at = add_escape(text, at + 1);
        else
            g_string_append_c(text, *at++);
    }
    p->at = at + 1;
    return rs_duplicate(p->arena, text->str, text->len + 1);
}

static bool is_bare(char c) {
    return g_ascii_isalnum(c) || (unsigned char)c >= 0x80 || (c && strchr("_$/:.-+", c));
}

static const char *parse_string(parser *p) {
    skip_space(p);
    if (*p->at == '"' || *p->at == '\'')
        return parse_quoted(p);
    size_t length = 0;
    while (is_bare(p->at[length]) && !(p->at[length] == '/' && p->at[length + 1] == '*'))
        length++;
    if (length == 0)
        return fail(p, "a name or a value is missing");
    p->at += length;
    return memcpy(rs_alloc(p->arena, length + 1), p->at - length, length);
}

static rs_plist *parse_value(parser *p, int depth);

/* KEY = VALUE; */
static rs_plist *parse_pair(parser *p, int depth) {
    const char *key = parse_string(p);
    if (!key || !take(p, '='))
        return fail(p, "an '=' is missing");
    rs_plist *value = parse_value(p, depth);
    const char *end = p->at;
    if (!value || !take(p, ';')) {
        p->at = value && *p->at ? end : p->at;
        return fail(p, "a ';' is missing");
    }
    value->key = key;
    return value;
}

/* VALUE, where the last one needs no comma. */
static rs_plist *parse_element(parser *p, int depth) {
    rs_plist *value = parse_value(p, depth);
    if (!value || (!take(p, ',') && *p->at != ')'))
        return fail(p, "a ',' or a ')' is missing");
    return value;
}

static rs_plist *parse_value(parser *p, int depth) {
    if (depth > RS_MAX_DEPTH)
        return fail(p, "it nests too deeply");
    rs_plist *value = RS_NEW(p->arena, rs_plist);
    bool dictionary = take(p, '{');
    if (!dictionary && !take(p, '('))
        return (value->text = parse_string(p)) ? value : NULL;
    for (rs_plist **end = &value->first; !take(p, dictionary ? '}' : ')'); end = &(*end)->next)
        if (!(*end = dictionary ? parse_pair(p, depth + 1) : parse_element(p, depth + 1)))
            return NULL;
    return value;
}

static const rs_plist *parse_openstep(rs_arena *arena, const char *text, rs_flaw *flaw) {
    parser p = {arena, text};
    const rs_plist *root = parse_value(&p, 0);
    if (root) {
        skip_space(&p);
        if (!*p.at)
            return root;
    }
    *flaw = (rs_flaw){root ? "text follows its last brace" : p.fault, line_of(text, p.at)};
    return NULL;
}

/* ---- XML ---- */

static bool parse_xml(rs_arena *arena, const char *text, const GMarkupParser *handlers, void *data,
                      rs_flaw *flaw) {
    g_autoptr(GMarkupParseContext) context =
        g_markup_parse_context_new(handlers, G_MARKUP_TREAT_CDATA_AS_TEXT, data, NULL);
    g_autoptr(GError) error = NULL;
    if (g_markup_parse_context_parse(context, text, -1, &error) &&
        g_markup_parse_context_end_parse(context, &error))
        return true;
    int line = 0;
    g_markup_parse_context_get_position(context, &line, NULL);
    const char *colon = strstr(error->message, ": "); /* after "Error on line 3 char 1" */
    *flaw = (rs_flaw){rs_copy(arena, colon ? colon + 2 : error->message), (uint32_t)line};
    return false;
}

static bool refuse_depth(int depth, GError **error) {
    if (depth >= RS_MAX_DEPTH)
        g_set_error_literal(error, G_MARKUP_ERROR, G_MARKUP_ERROR_INVALID_CONTENT,
                            "it nests too deeply");
    return depth >= RS_MAX_DEPTH;
}

/* <dict><key>isa</key><string>PBXGroup</string>...</dict>. Each element is first a member. */
typedef struct {
    rs_arena *arena;
    int depth;
    rs_plist *open[RS_MAX_DEPTH + 1], **ends[RS_MAX_DEPTH + 1];
    const char *key; /* for the next member */
} xml_tree;

static void open_element(G_GNUC_UNUSED GMarkupParseContext *context, const char *name,
                         G_GNUC_UNUSED const char **attributes, G_GNUC_UNUSED const char **values,
                         void *data, GError **error) {
    xml_tree *tree = data;
    if (refuse_depth(tree->depth, error))
        return;
    rs_plist *node = RS_NEW(tree->arena, rs_plist);
    if (!g_strv_contains((const char *[]){"plist", "dict", "array", NULL}, name))
        node->text = "";
    if (!g_str_equal(name, "key")) {
        node->key = g_steal_pointer(&tree->key);
        *tree->ends[tree->depth] = node;
        tree->ends[tree->depth] = &node->next;
    }
    tree->open[++tree->depth] = node;
    tree->ends[tree->depth] = &node->first;
}

static void close_element(G_GNUC_UNUSED GMarkupParseContext *context, const char *name, void *data,
                          G_GNUC_UNUSED GError **error) {
    xml_tree *tree = data;
    const rs_plist *node = tree->open[tree->depth--];
    tree->key = g_str_equal(name, "key") ? node->text : NULL;
}

static void add_text(G_GNUC_UNUSED GMarkupParseContext *context, const char *text, gsize length,
                     void *data, G_GNUC_UNUSED GError **error) {
    xml_tree *tree = data;
    if (tree->depth > 0 && tree->open[tree->depth]->text && length > 0)
        tree->open[tree->depth]->text = rs_copy_range(tree->arena, text, length);
}

static const rs_plist *parse_xml_plist(rs_arena *arena, const char *text, rs_flaw *flaw) {
    rs_plist *plist = NULL;
    xml_tree tree = {arena, .ends = {&plist}};
    if (!parse_xml(arena, text, &(GMarkupParser){open_element, close_element, add_text}, &tree,
                   flaw))
        return NULL;
    if (!plist || !plist->first)
        *flaw = (rs_flaw){"it holds no property list"};
    return rs_plist_first(plist);
}

const rs_plist *rs_plist_parse(rs_arena *arena, const char *text, rs_flaw *flaw) {
    const rs_plist *root = text[strspn(text, " \t\r\n")] == '<' ? parse_xml_plist(arena, text, flaw)
                                                                : parse_openstep(arena, text, flaw);
    if (!root)
        blame_conflict(text, flaw);
    return root;
}

/* <Workspace><Group location="group:Apps"><FileRef location="group:A.xcodeproj">... A location
 * starts at the enclosing group, or with "container:" at the workspace's folder. */
typedef struct {
    rs_arena *arena;
    int depth;
    const char *folders[RS_MAX_DEPTH + 1];
    rs_names paths;
} workspace_reader;

static void open_reference(G_GNUC_UNUSED GMarkupParseContext *context, const char *name,
                           const char **attributes, const char **values, void *data,
                           GError **error) {
    workspace_reader *reader = data;
    if (refuse_depth(reader->depth, error))
        return;
    const char *location = "group:";
    for (; *attributes; attributes++, values++)
        if (g_str_equal(*attributes, "location") && strchr(*values, ':'))
            location = *values;
    const char *start = reader->folders[g_str_has_prefix(location, "group:") ? reader->depth : 0];
    /* The workspace inside a project calls it "self:", with a name that may be out of date. */
    g_autofree char *path = g_canonicalize_filename(
        g_str_has_prefix(location, "self:") ? "." : strchr(location, ':') + 1, start);
    const char *kept = rs_copy_bytes(reader->arena, path);
    reader->folders[++reader->depth] = kept;
    if (g_str_equal(name, "FileRef"))
        RS_APPEND(reader->arena, reader->paths, kept);
}

static void close_reference(G_GNUC_UNUSED GMarkupParseContext *context,
                            G_GNUC_UNUSED const char *name, void *data,
                            G_GNUC_UNUSED GError **error) {
    ((workspace_reader *)data)->depth--;
}

rs_names rs_workspace_parse(rs_arena *arena, const char *text, const char *folder, rs_flaw *flaw) {
    workspace_reader reader = {arena, .folders = {folder}};
    rs_flaw found = {0};
    parse_xml(arena, text, &(GMarkupParser){open_reference, close_reference}, &reader, &found);
    blame_conflict(text, &found);
    if (!found.message)
        return reader.paths;
    *flaw = found;
    return (rs_names){0};
}
