/* The scanner: a plan, and the workers that read its units. */
#include "scan/scanner.h"

#include "model/build.h"
#include "workers/pool.h"

struct rs_scanner {
    rs_arena *arena;
    rs_options options;
    rs_plan *plan;
    rs_pool *pool;
    GPtrArray *folders;
    GHashTable *listings;
};

rs_scanner *rs_scanner_new(const rs_options *options) {
    rs_scanner *scanner = g_new0(rs_scanner, 1);
    rs_arena *arena = scanner->arena = rs_arena_new();
    if (options)
        scanner->options = *options;
    rs_options *own = &scanner->options;
    own->clang_flags = own->clang_flags ? rs_copy_words(arena, own->clang_flags,
                                                        g_strv_length((char **)own->clang_flags))
                                        : NULL;
    own->named =
        own->named ? rs_copy_words(arena, own->named, g_strv_length((char **)own->named)) : NULL;
    own->build_folder = rs_copy(arena, own->build_folder);
    own->link_order = rs_copy(arena, own->link_order);
    scanner->folders = g_ptr_array_new_with_free_func(g_free);
    scanner->listings =
        g_hash_table_new_full(g_str_hash, g_str_equal, g_free, (GDestroyNotify)g_strfreev);
    scanner->pool = rs_pool_new(own);
    return scanner;
}

void rs_scanner_free(rs_scanner *scanner) {
    if (!scanner)
        return;
    rs_pool_free(scanner->pool);
    rs_plan_free(scanner->plan);
    g_ptr_array_unref(scanner->folders);
    g_hash_table_unref(scanner->listings);
    rs_arena_free(scanner->arena);
    g_free(scanner);
}

const rs_plan *rs_scanner_plan(rs_scanner *scanner, const char *const *inputs, size_t count) {
    rs_plan *old = scanner->plan,
            *plan = scanner->plan = rs_plan_new(inputs, count, &scanner->options);
    rs_arena_keep(scanner->arena, plan->problems->arena);
    if (!old || old->headers_checksum != plan->headers_checksum ||
        old->header_folders.count != plan->header_folders.count)
        rs_pool_use_header_folders(scanner->pool,
                                   rs_copy_words(plan->problems->arena, plan->header_folders.items,
                                                 plan->header_folders.count));
    rs_plan_free(old);
    return plan;
}

const char *const *rs_scanner_add_folder(rs_scanner *scanner, const char *folder) {
    if (!g_ptr_array_find_with_equal_func(scanner->folders, folder, g_str_equal, NULL))
        g_ptr_array_add(scanner->folders, g_strdup(folder));
    const rs_plan *plan = rs_scanner_plan(scanner, (const char *const *)scanner->folders->pdata,
                                          scanner->folders->len);
    g_autoptr(GStrvBuilder) paths = g_strv_builder_new();
    RS_EACH (unit, plan->units)
        if (g_str_has_prefix(unit->path, folder))
            g_strv_builder_add(paths, unit->path);
    char **listing = g_strv_builder_end(paths);
    g_hash_table_insert(scanner->listings, g_strdup(folder), listing);
    return (const char *const *)listing;
}

void rs_scanner_submit_unit(rs_scanner *scanner, const rs_unit *unit, GBytes *text, void *tag) {
    rs_pool_submit(scanner->pool, unit, text, tag);
}

void rs_scanner_submit(rs_scanner *scanner, const char *path, const char *text, size_t length,
                       void *tag) {
    if (!scanner->plan)
        rs_scanner_plan(scanner, NULL, 0);
    g_autoptr(GBytes) copy = text ? g_bytes_new(text, length) : NULL;
    rs_scanner_submit_unit(scanner, rs_plan_improvise(scanner->plan, path), copy, tag);
}

rs_model *rs_scanner_next(rs_scanner *scanner, int wake_fd, void **tag) {
    rs_model *model = rs_pool_next(scanner->pool, wake_fd, tag);
    if (model) {
        rs_arena_keep(model->arena, scanner->plan->problems->arena);
        model->plan = scanner->plan->link;
    }
    return model;
}
