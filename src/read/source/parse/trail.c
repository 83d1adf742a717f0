#include "read/source/parse/trail.h"

#include "base/arena.h"
#include "read/source/parse/text.h"

#include <string.h>

static bool add_path(GHashTable *set, const char *path) {
    if (g_str_has_prefix(path, RS_MEMORY_FOLDER))
        return false;
    g_autofree char *here = g_path_is_absolute(path) ? NULL : g_get_current_dir();
    return g_hash_table_add(set, g_build_filename(here ? here : "", path, NULL));
}

void rs_trail_init(rs_trail *trail, const rs_compile_flags *settings) {
    *trail = (rs_trail){g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL),
                        g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL),
                        g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL)};
    for (guint i = 0; i < settings->searched->len; i++)
        add_path(trail->folders, settings->searched->pdata[i]);
}

void rs_trail_clear(rs_trail *trail) {
    g_hash_table_unref(trail->files);
    g_hash_table_unref(trail->names);
    g_hash_table_unref(trail->folders);
}

static void add_name(rs_trail *trail, const char *name, int length) {
    const char *slash = memchr(name, '/', (size_t)length);
    g_hash_table_add(trail->names, g_strndup(name, (size_t)length));
    if (slash && slash > name)
        g_hash_table_add(trail->names,
                         g_strdup_printf("%.*s.framework/Headers%.*s", (int)(slash - name), name,
                                         length - (int)(slash - name), slash));
}

/* Any <name> or "name" on a line that starts with # and has "include" or "import" in it. */
void rs_trail_add_text(rs_trail *trail, const char *path, const char *text) {
    for (const char *at = strchr(text, '#'), *end; at; at = strchr(end, '#')) {
        end = rs_skip_directive(at);
        g_autofree char *line = g_strndup(at, (size_t)(end - at));
        if (!strstr(line, "include") && !strstr(line, "import") && !strstr(line, ".h"))
            continue;
        for (const char *open = line; (open = strpbrk(open, "<\"")); open++) {
            const char *close = strchr(open + 1, *open == '<' ? '>' : '"');
            if (!close || close == open + 1)
                continue;
            add_name(trail, open + 1, (int)(close - open - 1));
            g_autofree char *beside = g_path_get_dirname(path);
            if (*open == '"')
                add_path(trail->folders, beside);
            open = close;
        }
    }
}

void rs_trail_add_parse(rs_trail *trail, const rs_parsed *parsed) {
    GHashTableIter each;
    g_hash_table_iter_init(&each, parsed->by_path);
    for (rs_parsed_file *file; g_hash_table_iter_next(&each, NULL, (gpointer *)&file);) {
        g_autofree char *path = rs_take_owned_string(clang_getFileName(file->handle));
        g_autofree char *text = NULL;
        if (file != parsed->source && !file->precompiled &&
            g_file_test(path, G_FILE_TEST_IS_REGULAR) && add_path(trail->files, path) &&
            g_file_get_contents(path, &text, NULL, NULL))
            rs_trail_add_text(trail, path, text);
    }
}

static int compare_strings(const void *a, const void *b) {
    return strcmp(*(char *const *)a, *(char *const *)b);
}

static void list_sorted(rs_arena *arena, rs_names *list, GHashTable *set) {
    guint count = 0;
    g_autofree const char **keys = (const char **)g_hash_table_get_keys_as_array(set, &count);
    qsort((void *)keys, count, sizeof *keys, compare_strings);
    for (guint i = 0; i < count; i++)
        RS_APPEND(arena, *list, rs_duplicate(arena, keys[i], strlen(keys[i]) + 1));
}

rs_footprint *rs_trail_footprint(const rs_trail *trail, rs_arena *arena) {
    rs_footprint *footprint = RS_NEW(arena, rs_footprint);
    list_sorted(arena, &footprint->files, trail->files);
    list_sorted(arena, &footprint->names, trail->names);
    list_sorted(arena, &footprint->folders, trail->folders);
    return footprint;
}
