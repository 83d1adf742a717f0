/* Collecting the files, header names and folders of a footprint. */
#include "read/source/parse/trail.h"

#include <string.h>

static void add_path(GHashTable *set, const char *path) {
    if (!g_str_has_prefix(path, RS_MEMORY_FOLDER))
        g_hash_table_add(set, rs_absolute_path(path));
}

void rs_trail_init(rs_trail *trail) {
    *trail = (rs_trail){g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL),
                        g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL),
                        g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL)};
}

void rs_trail_clear(rs_trail *trail) {
    g_hash_table_unref(trail->files);
    g_hash_table_unref(trail->names);
    g_hash_table_unref(trail->folders);
}

void rs_trail_add_folders(rs_trail *trail, const rs_compile_flags *settings) {
    RS_EACH (folder, settings->folders)
        add_path(rs_is_header_map(folder->path) ? trail->files : trail->folders, folder->path);
    for (size_t i = 1; i < settings->flags.count; i++)
        if (strcmp(settings->flags.items[i - 1], "-ivfsoverlay") == 0)
            add_path(trail->files, settings->flags.items[i]);
}

static void add_name(rs_trail *trail, const char *name) {
    char *in_framework = rs_name_in_framework(name);
    g_hash_table_add(trail->names, g_strdup(name));
    if (in_framework)
        g_hash_table_add(trail->names, in_framework);
}

void rs_trail_add_names(rs_trail *trail, const char *path, const rs_directives *directives) {
    bool looks_beside = directives->computed;
    RS_EACH (directive, directives->all) {
        if (!RS_NAMES_HEADER(directive))
            continue;
        add_name(trail, directive->name);
        looks_beside |= !directive->angled;
    }
    g_autofree char *beside = looks_beside ? g_path_get_dirname(path) : NULL;
    if (beside)
        add_path(trail->folders, beside);
}

void rs_trail_add_parse(rs_trail *trail, const rs_parsed *parsed) {
    RS_EACH (file, parsed->read) {
        const rs_header_file *header =
            file == parsed->source ? NULL : rs_header_file_at(file->name);
        if (!header)
            continue;
        add_path(trail->files, file->name);
        rs_trail_add_names(trail, file->name, &header->directives);
    }
    /* Those that a macro puts together show only here. */
    RS_EACH (name, parsed->included)
        add_name(trail, name);
}

static int compare_strings(const void *a, const void *b) {
    return strcmp(*(char *const *)a, *(char *const *)b);
}

const char **rs_sorted_set(GHashTable *set) {
    guint count = 0;
    const char **keys = (const char **)g_hash_table_get_keys_as_array(set, &count);
    qsort((void *)keys, count, sizeof *keys, compare_strings);
    return keys;
}

static void list_sorted(rs_arena *arena, rs_names *list, GHashTable *set) {
    g_autofree const char **keys = rs_sorted_set(set);
    for (const char **key = keys; *key; key++)
        RS_APPEND(arena, *list, rs_copy_bytes(arena, *key));
}

rs_footprint *rs_trail_footprint(const rs_trail *trail, rs_arena *arena) {
    rs_footprint *footprint = RS_NEW(arena, rs_footprint);
    list_sorted(arena, &footprint->files, trail->files);
    list_sorted(arena, &footprint->names, trail->names);
    list_sorted(arena, &footprint->folders, trail->folders);
    return footprint;
}
