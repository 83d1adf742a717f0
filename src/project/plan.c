/* Making a plan: listing the inputs, putting them in order, and giving each its flags. */
#include "project/plan.h"

#include "model/build.h"
#include "project/folder.h"
#include "project/link_order.h"
#include "project/platform.h"
#include "read/input.h"

static void add_named(rs_plan *plan, const char *path, GPtrArray *paths,
                      GPtrArray *header_folders) {
    struct stat file;
    if (!rs_stat_input(path, &file) || !S_ISDIR(file.st_mode)) {
        g_ptr_array_add(paths, g_strdup(path));
        return;
    }
    guint before = paths->len;
    plan->headers_checksum += rs_list_folder(path, paths, header_folders);
    if (paths->len == before)
        rs_report(plan->problems, RS_ERROR, "empty-folder",
                  (rs_location){rs_copy(plan->problems->arena, path)},
                  "the folder holds no .m or .mm file, and no .cpp that `clang -rewrite-objc` "
                  "wrote; name the folder that holds the sources");
}

/* With no input named, the link order or the build says what there is. */
static void add_implied(const rs_plan *plan, const rs_link_order *order, GPtrArray *paths) {
    if (order)
        rs_link_order_add_inputs(order, paths);
    if (paths->len == 0 && plan->database)
        rs_database_add_sources(plan->database, paths);
}

/* Drops each path that leads to the same file as an earlier one. */
static void drop_repeated(GPtrArray *inputs) {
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

static rs_unit *new_unit(rs_plan *plan, const char *path) {
    rs_arena *arena = plan->problems->arena;
    rs_unit *unit = RS_NEW(arena, rs_unit);
    unit->path = rs_duplicate(arena, path, strlen(path) + 1);
    if (!rs_is_source(path))
        return unit;
    g_autoptr(GPtrArray) flags = g_ptr_array_new_with_free_func(g_free);
    if (plan->database && !rs_database_add_flags(plan->database, path, flags))
        rs_report(plan->problems, RS_WARNING, "no-compile-command",
                  (rs_location){rs_copy(arena, path)},
                  "not in compile_commands.json, so it is read without the build's flags");
    for (const char *const *flag = plan->options->clang_flags; flag && *flag; flag++)
        g_ptr_array_add(flags, g_strdup(*flag));
    unit->flags = rs_copy_words(arena, (const char *const *)flags->pdata, flags->len);
    return unit;
}

static void keep_header_folders(rs_plan *plan, const GPtrArray *folders) {
    g_autoptr(GHashTable) seen = g_hash_table_new(g_str_hash, g_str_equal);
    rs_arena *arena = plan->problems->arena;
    for (guint i = 0; i < folders->len; i++)
        if (g_hash_table_add(seen, folders->pdata[i]))
            RS_APPEND(arena, plan->header_folders,
                      rs_duplicate(arena, folders->pdata[i], strlen(folders->pdata[i]) + 1));
}

rs_plan *rs_plan_new(const char *const *inputs, size_t count, const rs_options *options) {
    rs_plan *plan = g_new0(rs_plan, 1);
    plan->problems = rs_model_new();
    plan->options = options;
    rs_arena *arena = plan->problems->arena;
    plan->link = RS_COPY(
        arena, (&(rs_link_plan){.problems = plan->problems, .made_at = g_get_monotonic_time()}));
    if (options->build_folder)
        plan->database = rs_database_load(options->build_folder, plan->problems);
    rs_link_order *order =
        options->link_order ? rs_link_order_load(options->link_order, plan->problems) : NULL;

    g_autoptr(GPtrArray) paths = g_ptr_array_new_with_free_func(g_free);
    g_autoptr(GPtrArray) header_folders = g_ptr_array_new_with_free_func(g_free);
    for (size_t i = 0; i < count; i++)
        add_named(plan, inputs[i], paths, header_folders);
    if (count == 0)
        add_implied(plan, order, paths);
    drop_repeated(paths);
    for (guint i = 0; i < paths->len; i++)
        if (rs_is_source(paths->pdata[i]))
            g_ptr_array_add(header_folders, g_path_get_dirname(paths->pdata[i]));
    keep_header_folders(plan, header_folders);
    plan->link->order_given = order && rs_link_order_sort(order, paths, plan->problems);
    rs_link_order_free(order);
    for (guint i = 0; i < paths->len; i++)
        RS_APPEND(arena, plan->units, new_unit(plan, paths->pdata[i]));
    rs_plan_choose_platform(plan, &plan->units);
    return plan;
}

void rs_plan_free(rs_plan *plan) {
    if (!plan)
        return;
    rs_database_free(plan->database);
    rs_model_free(plan->problems);
    g_free(plan);
}

rs_unit *rs_plan_improvise(rs_plan *plan, const char *path) {
    rs_unit *unit = new_unit(plan, path);
    rs_plan_choose_platform(plan, &(rs_units){&unit, 1});
    return unit;
}
