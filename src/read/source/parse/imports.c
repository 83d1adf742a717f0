#include "read/source/parse/imports.h"

#include "read/source/parse/header_index.h"
#include "read/source/parse/text.h"

#include <glib/gstdio.h>
#include <string.h>

typedef struct {
    rs_imports *imports;
    const rs_compile_flags *settings;
    GQueue pending; /* paths of headers to look into */
} search;

/* #import <name>, #include "name" */
typedef struct {
    char *name;
    bool angled, once;
    const char *end;
    bool computed; /* a macro gives the name */
} directive;

static const char *skip_spaces(const char *at) {
    return at + strspn(at, " \t");
}

/* What follows `#keyword`; NULL if something else stands at `at`. */
static const char *after_directive(const char *at, const char *keyword) {
    if (*at != '#')
        return NULL;
    at = skip_spaces(at + 1);
    size_t length = strlen(keyword);
    bool matches = strncmp(at, keyword, length) == 0 && rs_skip_word(at) == at + length;
    return matches ? skip_spaces(at + length) : NULL;
}

static directive read_directive(const char *at) {
    const char *import = after_directive(at, "import");
    const char *open = import ? import : after_directive(at, "include");
    if (!open || (*open != '<' && *open != '"'))
        return (directive){.computed = open != NULL};
    size_t length = strcspn(open + 1, ">\"\n");
    const char *close = open + 1 + length;
    if (*close != '>' && *close != '"')
        return (directive){0};
    return (directive){g_strndup(open + 1, length), *open == '<', import != NULL, close + 1};
}

static char *existing(const char *folder, const char *name) {
    g_autofree char *path = g_build_filename(strcmp(folder, ".") ? folder : "", name, NULL);
    return g_file_test(path, G_FILE_TEST_IS_REGULAR) ? g_steal_pointer(&path) : NULL;
}

/* Where clang finds a quoted name by itself. */
static char *find_quoted(const rs_compile_flags *settings, const char *name, const char *importer) {
    g_autofree char *beside = g_path_get_dirname(importer);
    char *path = existing(beside, name);
    for (guint i = 0; !path && i < settings->include_folders->len; i++)
        path = existing(settings->include_folders->pdata[i], name);
    return path;
}

static bool add_own(rs_imports *imports, const char *path) {
    return g_hash_table_insert(imports->own, g_canonicalize_filename(path, NULL), g_strdup(path));
}

static bool add_forwarder(rs_imports *imports, const char *folder, const char *name, char *text) {
    return g_hash_table_insert(imports->forwarders, g_build_filename(folder, name, NULL), text);
}

static bool forward(rs_imports *imports, const char *folder, const char *name, const char *path) {
    g_autofree char *absolute = g_canonicalize_filename(path, NULL);
    bool quotable = !strchr(absolute, '"');
    return add_forwarder(
        imports, folder, name,
        g_strdup_printf(quotable ? "#include \"%s\"\n" : "#include <%s>\n", absolute));
}

/* <Foundation/NSString.h> stands for its whole framework. */
static void forward_to_standin(rs_imports *imports, const char *name) {
    static const char *const frameworks[] = {
        "Foundation", "UIKit", "AppKit", "CoreGraphics", "QuartzCore", "CoreFoundation", NULL};
    g_autofree char *framework = g_path_get_dirname(name);
    if (g_strv_contains(frameworks, framework))
        add_forwarder(imports, RS_ANGLED_FOLDER, name,
                      g_strdup_printf("#import <%s/%s.h>\n", framework, framework));
}

/* The path of the user's header that a directive names, or NULL. */
static char *resolve(search *s, const directive *import, const char *importer) {
    char *path = import->angled ? NULL : find_quoted(s->settings, import->name, importer);
    if (path)
        return path;
    path = rs_find_header(import->name, importer);
    if (path)
        forward(s->imports, import->angled ? RS_ANGLED_FOLDER : RS_QUOTED_FOLDER, import->name,
                path);
    else if (s->settings->standin)
        forward_to_standin(s->imports, import->name);
    return path;
}

/* clang would wait on a pipe, and read a device until memory runs out. */
static void shut_out_if_endless(rs_imports *imports, const char *folder, const char *name) {
    g_autofree char *path = g_build_filename(g_path_is_absolute(name) ? "" : folder, name, NULL);
    GStatBuf status;
    if (g_stat(path, &status) == 0 && !S_ISREG(status.st_mode) && !S_ISDIR(status.st_mode))
        g_hash_table_insert(imports->forwarders, g_steal_pointer(&path),
                            g_strdup("#error an #include names this pipe or device\n"));
}

static void shut_out_endless_files(search *s, const char *name, const char *importer) {
    g_autofree char *beside = g_path_get_dirname(importer);
    shut_out_if_endless(s->imports, beside, name);
    for (guint i = 0; i < s->settings->include_folders->len; i++)
        shut_out_if_endless(s->imports, s->settings->include_folders->pdata[i], name);
}

/* What `#include MACRO` names is not known here, but clang tells files apart by their inodes. */
static void shut_out_devices(search *s) {
    static const char *const devices[] = {"zero", "full", "random", "urandom", "tty"};
    for (size_t i = 0; i < G_N_ELEMENTS(devices); i++)
        shut_out_if_endless(s->imports, "/dev", devices[i]);
}

/* Conditionals and comments are not looked at: a header too many does no harm. */
static void look_into(search *s, const char *text, const char *importer) {
    for (const char *at = strchr(text, '#'); at; at = strchr(at + 1, '#')) {
        directive import = read_directive(at);
        g_autofree char *path = import.name ? resolve(s, &import, importer) : NULL;
        if (import.name && !path)
            shut_out_endless_files(s, import.name, importer);
        else if (import.computed)
            shut_out_devices(s);
        else if (path && add_own(s->imports, path))
            g_queue_push_tail(&s->pending, g_steal_pointer(&path));
        g_free(import.name);
    }
}

static char *contents_of(const char *path) {
    char *text = NULL;
    return g_file_get_contents(path, &text, NULL, NULL) ? text : g_strdup("");
}

/* Past comments, `#pragma once` and the start of an include guard. */
static const char *first_code(const char *text) {
    const char *at = rs_skip_blank(text + (g_str_has_prefix(text, RS_BYTE_ORDER_MARK) ? 3 : 0));
    const char *pragma = after_directive(at, "pragma");
    if (pragma && g_str_has_prefix(pragma, "once"))
        return rs_skip_blank(rs_skip_word(pragma));
    const char *tested = after_directive(at, "ifndef");
    const char *defined =
        tested ? after_directive(rs_skip_blank(rs_skip_word(tested)), "define") : NULL;
    if (!defined)
        return at;
    g_autofree char *name = rs_word_at(defined);
    bool is_guard = g_str_has_prefix(tested, name) && (strstr(name, "_h") || strstr(name, "_H"));
    return is_guard ? rs_skip_blank(rs_skip_word(defined)) : at;
}

/* Collects the leading imports of `text`. If the very first is the user's own, gives its path. */
static char *read_leading(search *s, const char *text, const char *importer) {
    for (const char *at = first_code(text);;) {
        const char *tested = after_directive(at, "ifdef");
        if (tested && g_str_has_prefix(tested, "__OBJC__"))
            at = rs_skip_blank(rs_skip_word(tested));
        directive import = read_directive(at);
        g_autofree char *name = import.name;
        g_autofree char *path = name ? resolve(s, &import, importer) : NULL;
        if (path || !import.angled || !import.once)
            return s->imports->leading->len == 0 ? g_steal_pointer(&path) : NULL;
        g_ptr_array_add(s->imports->leading, g_strdup_printf("#import <%s>\n", name));
        at = rs_skip_blank(import.end);
    }
}

static void find_leading(search *s, const char *text, const char *path) {
    char *next = read_leading(s, text, path);
    /* Headers may import each other in a ring. */
    for (guint left = g_hash_table_size(s->imports->own); next && left > 0; left--) {
        g_autofree char *header = next;
        g_autofree char *contents = contents_of(header);
        next = read_leading(s, contents, header);
    }
    g_free(next);
}

/* Gives its text. A .pch may also be the compiler's binary output, which is of no use. */
static char *read_prefix(search *s, const char *source) {
    g_autofree char *path = rs_find_prefix_header(source);
    g_autofree char *text = NULL;
    size_t length = 0;
    if (!path || !g_file_get_contents(path, &text, &length, NULL) || strlen(text) < length)
        return NULL;
    add_own(s->imports, path);
    look_into(s, text, path);
    s->imports->prefix_header = g_steal_pointer(&path);
    return g_steal_pointer(&text);
}

void rs_imports_init(rs_imports *imports, const rs_request *request,
                     const rs_compile_flags *settings) {
    *imports = (rs_imports){g_hash_table_new_full(g_str_hash, g_str_equal, g_free, g_free),
                            g_hash_table_new_full(g_str_hash, g_str_equal, g_free, g_free),
                            .leading = g_ptr_array_new_with_free_func(g_free)};
    rs_use_header_folders(request->header_folders);
    search s = {imports, settings, G_QUEUE_INIT};
    g_autofree char *text = g_strndup(request->text, request->length);
    g_autofree char *prefix = settings->names_prefix_header ? NULL : read_prefix(&s, request->path);
    look_into(&s, text, request->path);
    while (!g_queue_is_empty(&s.pending)) {
        g_autofree char *header = g_queue_pop_head(&s.pending);
        g_autofree char *contents = contents_of(header);
        look_into(&s, contents, header);
    }
    find_leading(&s, prefix ? prefix : text, prefix ? imports->prefix_header : request->path);
}

void rs_imports_clear(rs_imports *imports) {
    g_hash_table_unref(imports->forwarders);
    g_hash_table_unref(imports->own);
    g_free(imports->prefix_header);
    g_ptr_array_unref(imports->leading);
}

bool rs_imports_add(rs_imports *imports, const char *name, const char *importer) {
    g_autofree char *path = rs_find_header(name, importer);
    if (!path)
        return false;
    add_own(imports, path);
    return forward(imports, RS_ANGLED_FOLDER, name, path);
}
