#include "scan/scanner.h"

#include "model/build.h"
#include "project/folder.h"
#include "read/input.h"

rs_scanner *rs_scanner_new(const rs_options *options) {
    const rs_options defaults = {0};
    options = options ? options : &defaults;
    rs_scanner *scanner = g_new0(rs_scanner, 1);
    scanner->problems = rs_model_new();
    scanner->settings.all = options->all;
    scanner->settings.clang_flags = g_strdupv((char **)options->clang_flags);
    if (options->build_folder)
        scanner->settings.database = rs_database_load(options->build_folder, scanner->problems);
    if (options->link_order)
        scanner->link_order = rs_link_order_load(options->link_order, scanner->problems);
    scanner->order_decided = scanner->link_order != NULL;
    scanner->header_folders = g_hash_table_new(g_str_hash, g_str_equal);
    scanner->listings =
        g_hash_table_new_full(g_str_hash, g_str_equal, g_free, (GDestroyNotify)g_ptr_array_unref);
    scanner->checksums = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    scanner->pool = rs_pool_new(&scanner->settings, options);
    return scanner;
}

void rs_scanner_free(rs_scanner *scanner) {
    if (!scanner)
        return;
    rs_pool_free(scanner->pool);
    g_strfreev(scanner->settings.clang_flags);
    g_strfreev(scanner->settings.header_folders);
    g_strfreev(scanner->settings.own_classes);
    rs_database_free(scanner->settings.database);
    rs_link_order_free(scanner->link_order);
    rs_model_free(scanner->problems);
    g_hash_table_unref(scanner->header_folders);
    g_hash_table_unref(scanner->listings);
    g_hash_table_unref(scanner->checksums);
    g_free(scanner);
}

void rs_scanner_add_header_folders(rs_scanner *scanner, const GPtrArray *folders) {
    guint before = g_hash_table_size(scanner->header_folders), count = before;
    char **list = g_renew(char *, scanner->settings.header_folders, before + folders->len + 1);
    for (guint i = 0; i < folders->len; i++) {
        if (!g_hash_table_contains(scanner->header_folders, folders->pdata[i])) {
            list[count] = g_strdup(folders->pdata[i]);
            g_hash_table_add(scanner->header_folders, list[count++]);
        }
    }
    list[count] = NULL;
    scanner->settings.header_folders = list;
    if (count > before)
        rs_pool_renew(scanner->pool);
}

void rs_drop_repeated_inputs(GPtrArray *inputs) {
    g_autoptr(GHashTable) seen = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    guint kept = 0;
    for (guint i = 0; i < inputs->len; i++) {
        char *path = g_steal_pointer(&inputs->pdata[i]), *identity = rs_file_identity(path);
        if (!identity || g_hash_table_add(seen, identity))
            inputs->pdata[kept++] = path;
        else
            g_free(path);
    }
    g_ptr_array_set_size(inputs, (int)kept);
}

const char *const *rs_scanner_add_folder(rs_scanner *scanner, const char *folder) {
    GPtrArray *inputs = g_ptr_array_new_with_free_func(g_free);
    g_autoptr(GPtrArray) header_folders = g_ptr_array_new_with_free_func(g_free);
    void *checksum = GUINT_TO_POINTER(rs_list_folder(folder, inputs, header_folders));
    /* A worker lists the headers only once. */
    if (g_hash_table_lookup(scanner->checksums, folder) != checksum)
        rs_pool_renew(scanner->pool);
    g_hash_table_insert(scanner->checksums, g_strdup(folder), checksum);
    rs_scanner_add_header_folders(scanner, header_folders);
    rs_drop_repeated_inputs(inputs);
    if (scanner->link_order) {
        /* The list may span several folders, so what one of them lacks is no news. */
        rs_model *mismatches = rs_model_new();
        scanner->order_decided = rs_link_order_sort(scanner->link_order, inputs, mismatches);
        rs_model_free(mismatches);
    }
    g_ptr_array_add(inputs, NULL);
    g_hash_table_insert(scanner->listings, g_strdup(folder), inputs);
    return (const char *const *)inputs->pdata;
}

void rs_scanner_submit(rs_scanner *scanner, const char *path, const char *text, size_t length,
                       void *tag) {
    g_autoptr(GBytes) copy = text ? g_bytes_new(text, length) : NULL;
    rs_pool_submit(scanner->pool, path, copy, tag);
}

rs_model *rs_scanner_next(rs_scanner *scanner, int wake_fd, void **tag) {
    rs_model *model = rs_pool_next(scanner->pool, wake_fd, tag);
    if (!model)
        return NULL;
    model->link_order_given = scanner->order_decided;
    model->complete &= scanner->problems->complete;
    rs_arena_keep(model->arena, scanner->problems->arena);
    RS_EACH (problem, scanner->problems->diagnostics)
        RS_APPEND(model->arena, model->diagnostics, problem);
    return model;
}
