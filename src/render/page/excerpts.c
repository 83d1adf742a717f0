/* Collects the lines that the page quotes, and reads them from the files at the end. The SDK's
 * text is never quoted. */
#include "render/page/excerpts.h"

#include "json/tree.h"

#include <glib.h>
#include <string.h>

enum { LONGEST_LINE = 4000 };

typedef struct {
    uint32_t first, last;
} line_span;

typedef struct {
    const char *path;
    const rs_file *input; /* NULL for a header */
    bool users;           /* an input, or a header that declares something of the user's */
    bool derived;
    GArray *wanted; /* line_span */
} quoted_file;

struct rs_excerpts {
    GArray *files;       /* quoted_file */
    GHashTable *indexes; /* by key_of() */
};

static char *key_of(const char *path, const char *member) {
    return g_strjoin("\n", path, member, NULL);
}

static size_t add_file(rs_excerpts *excerpts, const char *path, const rs_file *input) {
    quoted_file file = {path, input, input != NULL, false,
                        g_array_new(false, false, sizeof(line_span))};
    g_array_append_val(excerpts->files, file);
    return excerpts->files->len - 1;
}

size_t rs_excerpts_file_index(rs_excerpts *excerpts, const char *path, const char *member) {
    g_autofree char *key = key_of(path, member);
    void *index;
    if (!g_hash_table_lookup_extended(excerpts->indexes, key, NULL, &index)) {
        index = GSIZE_TO_POINTER(add_file(excerpts, path, NULL));
        g_hash_table_insert(excerpts->indexes, g_steal_pointer(&key), index);
    }
    return GPOINTER_TO_SIZE(index);
}

static quoted_file *file_named(rs_excerpts *excerpts, const char *path) {
    size_t index = rs_excerpts_file_index(excerpts, path, NULL);
    return &g_array_index(excerpts->files, quoted_file, index);
}

bool rs_excerpts_is_rewritten(rs_excerpts *excerpts, const char *path) {
    const rs_file *input = file_named(excerpts, path)->input;
    return input && (input->shows & RS_SHOWS_RECORDS);
}

static void note_declaration(rs_excerpts *excerpts, const rs_location *location, bool sdk) {
    if (location->line && !sdk)
        file_named(excerpts, location->file)->users = true;
}

rs_excerpts *rs_excerpts_new(const rs_model *model) {
    rs_excerpts *excerpts = g_new(rs_excerpts, 1);
    excerpts->files = g_array_new(false, false, sizeof(quoted_file));
    excerpts->indexes = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    RS_EACH (input, model->files)
        add_file(excerpts, input->path, input);
    for (size_t i = model->files.count; i-- > 0;)
        g_hash_table_insert(excerpts->indexes,
                            key_of(model->files.items[i]->path, model->files.items[i]->member),
                            GSIZE_TO_POINTER(i));
    RS_EACH (input, model->derived_files)
        file_named(excerpts, input->path)->derived = true;
    RS_EACH (definition, model->classes)
        note_declaration(excerpts, &definition->declared_at, definition->sdk);
    RS_EACH (category, model->categories)
        note_declaration(excerpts, &category->declared_at, category->sdk);
    RS_EACH (extension, model->extensions)
        note_declaration(excerpts, &extension->location, extension->sdk);
    RS_EACH (protocol, model->protocols)
        note_declaration(excerpts, &protocol->location, protocol->sdk);
    return excerpts;
}

void rs_excerpts_free(rs_excerpts *excerpts) {
    for (size_t i = 0; i < excerpts->files->len; i++)
        g_array_unref(g_array_index(excerpts->files, quoted_file, i).wanted);
    g_array_unref(excerpts->files);
    g_hash_table_unref(excerpts->indexes);
    g_free(excerpts);
}

static int compare_line_to_range(const void *line, const void *item) {
    const rs_location *range = *(const rs_location *const *)item;
    uint32_t number = *(const uint32_t *)line;
    uint32_t last = range->end_line - (range->end_column == 1);
    return number < range->line ? -1 : number > last;
}

static bool is_sdk_text(const quoted_file *file, uint32_t line) {
    if (!file->input || !file->input->sdk_ranges.count)
        return !file->users;
    const rs_locations *ranges = &file->input->sdk_ranges;
    return bsearch(&line, ranges->items, ranges->count, sizeof *ranges->items,
                   compare_line_to_range);
}

void rs_excerpts_want(rs_excerpts *excerpts, const char *path, uint32_t line, uint32_t end_line) {
    if (!line)
        return;
    quoted_file *file = file_named(excerpts, path);
    line_span span = {line, MAX(line, end_line)};
    if (!is_sdk_text(file, line))
        g_array_append_val(file->wanted, span);
}

/* ---- Reading the lines ---- */

typedef struct {
    const char *at, *end;
    uint32_t line; /* the one that starts at `at` */
} line_reader;

/* Moves past one line, and appends it to `text` unless that is NULL. */
static void take_line(line_reader *reader, GString *text) {
    const char *newline = memchr(reader->at, '\n', (size_t)(reader->end - reader->at));
    size_t length = (size_t)((newline ? newline : reader->end) - reader->at);
    if (text) {
        length -= length && reader->at[length - 1] == '\r';
        g_string_append_len(text, reader->at, (gssize)MIN(length, LONGEST_LINE));
        g_string_append(text, length > LONGEST_LINE ? "…\n" : "\n");
    }
    reader->at = newline ? newline + 1 : reader->end;
    reader->line++;
}

static void add_excerpt(cJSON *list, line_reader *reader, line_span span) {
    g_autoptr(GString) text = g_string_new(NULL);
    while (reader->at < reader->end && reader->line <= span.last)
        take_line(reader, reader->line >= span.first ? text : NULL);
    if (!text->len)
        return;
    g_autofree char *valid = g_utf8_make_valid(text->str, (gssize)text->len - 1);
    cJSON *excerpt = cJSON_CreateObject();
    cJSON_AddItemToObjectCS(excerpt, "line", rs_json_integer(span.first));
    cJSON_AddStringToObject(excerpt, "text", valid);
    cJSON_AddItemToArray(list, excerpt);
}

static int compare_spans(const void *left, const void *right) {
    const line_span *a = left, *b = right;
    return (a->first > b->first) - (a->first < b->first);
}

bool rs_can_read_again(const char *path) {
    return strcmp(path, "-") != 0 && g_file_test(path, G_FILE_TEST_IS_REGULAR);
}

/* Spans that overlap or touch become one, so no line is given twice. */
static void add_excerpts(cJSON *list, const quoted_file *file) {
    g_autofree char *text = NULL;
    gsize length;
    if (!file->wanted->len || !rs_can_read_again(file->path) ||
        !g_file_get_contents(file->path, &text, &length, NULL))
        return;
    line_reader reader = {text, text + length, 1};
    g_array_sort(file->wanted, compare_spans);
    line_span joined = g_array_index(file->wanted, line_span, 0);
    for (size_t i = 1; i < file->wanted->len; i++) {
        line_span next = g_array_index(file->wanted, line_span, i);
        if (next.first > joined.last + 1) {
            add_excerpt(list, &reader, joined);
            joined = next;
        }
        joined.last = MAX(joined.last, next.last);
    }
    add_excerpt(list, &reader, joined);
}

static void describe_input(cJSON *json, const rs_file *input) {
    if (input->member)
        cJSON_AddItemToObjectCS(json, "member", rs_json_text(input->member));
    if (input->pointer_size != RS_UNKNOWN)
        cJSON_AddItemToObjectCS(json, "pointer_size", rs_json_integer(input->pointer_size));
    if (input->shows & RS_SHOWS_RECORDS)
        cJSON_AddStringToObject(json, "records",
                                input->format == RS_FORMAT_LEGACY ? "legacy" : "modern");
    if (!(input->shows & RS_SHOWS_LINES))
        cJSON_AddTrueToObject(json, "binary");
}

cJSON *rs_excerpts_to_json(rs_excerpts *excerpts) {
    cJSON *files = cJSON_CreateArray();
    for (size_t i = 0; i < excerpts->files->len; i++) {
        const quoted_file *file = &g_array_index(excerpts->files, quoted_file, i);
        cJSON *json = cJSON_CreateObject();
        cJSON_AddItemToObjectCS(json, "path", rs_json_text(file->path));
        if (file->input)
            describe_input(json, file->input);
        if (file->derived)
            cJSON_AddTrueToObject(json, "derived");
        add_excerpts(cJSON_AddArrayToObject(json, "excerpts"), file);
        cJSON_AddItemToArray(files, json);
    }
    return files;
}
