/* The scanner: a plan, and the pool that reads its units. A file that is compiled in several ways
 * is several units, and its model holds them all. */
#include "scan/scanner.h"

#include "base/paths.h"
#include "link/link.h"
#include "model/build.h"
#include "read/input.h"
#include "workers/pool.h"

/* One call of rs_scanner_submit(). */
typedef struct {
    void *tag;
    size_t awaited;
    GPtrArray *keys;   /* of its units, in the plan's order */
    GPtrArray *models; /* in the same order; NULL until they arrive */
} submission;

struct rs_scanner {
    rs_arena *arena; /* holds the options */
    rs_options options;
    GPtrArray *folders;   /* those that were added */
    GHashTable *listings; /* each one's last list of inputs */
    rs_plan *plan;
    GHashTable *units_by_path; /* absolute paths; made when it is first needed */
    rs_pool *pool;
    bool is_batch; /* it gives the models of units as they are, to be merged at once */
    GHashTable *submissions;
};

static void free_submission(void *data) {
    submission *ended = data;
    g_ptr_array_unref(ended->keys);
    g_ptr_array_unref(ended->models);
    g_free(ended);
}

static rs_scanner *new_scanner(const rs_options *options, bool keeps_running) {
    rs_scanner *scanner = g_new0(rs_scanner, 1);
    rs_arena *arena = scanner->arena = rs_arena_new();
    rs_options *own = &scanner->options;
    if (options)
        *own = *options;
    own->clang_flags = rs_copy_word_list(arena, own->clang_flags);
    own->named = rs_copy_word_list(arena, own->named);
    own->build_folder = rs_copy_bytes(arena, own->build_folder);
    own->link_order = rs_copy_bytes(arena, own->link_order);
    scanner->folders = g_ptr_array_new_with_free_func(g_free);
    scanner->listings =
        g_hash_table_new_full(g_str_hash, g_str_equal, g_free, (GDestroyNotify)g_strfreev);
    scanner->pool = rs_pool_new(own, keeps_running);
    scanner->submissions = g_hash_table_new_full(NULL, NULL, free_submission, NULL);
    return scanner;
}

rs_scanner *rs_scanner_new(const rs_options *options) {
    return new_scanner(options, true);
}

void rs_scanner_free(rs_scanner *scanner) {
    if (!scanner)
        return;
    rs_pool_free(scanner->pool);
    g_hash_table_unref(scanner->submissions);
    g_clear_pointer(&scanner->units_by_path, g_hash_table_unref);
    rs_plan_free(scanner->plan);
    g_hash_table_unref(scanner->listings);
    g_ptr_array_unref(scanner->folders);
    rs_arena_free(scanner->arena);
    g_free(scanner);
}

/* ---- The plan ---- */

static bool has_same_headers(const rs_plan *one, const rs_plan *other) {
    bool same = one->headers_checksum == other->headers_checksum &&
                one->header_folders.count == other->header_folders.count;
    for (size_t i = 0; same && i < one->header_folders.count; i++)
        same = g_str_equal(one->header_folders.items[i], other->header_folders.items[i]);
    return same;
}

static void make_plan(rs_scanner *scanner, const char *const *inputs, size_t count) {
    rs_plan *plan = rs_plan_new(inputs, count, &scanner->options);
    if (!scanner->plan || !has_same_headers(scanner->plan, plan))
        rs_pool_use_header_folders(scanner->pool, &plan->header_folders);
    rs_pool_look_again(scanner->pool);
    g_clear_pointer(&scanner->units_by_path, g_hash_table_unref);
    rs_plan_free(scanner->plan);
    scanner->plan = plan;
}

rs_scanner *rs_scanner_for_batch(const char *const *inputs, size_t count, const rs_options *options,
                                 const rs_plan **plan) {
    rs_scanner *scanner = new_scanner(options, false);
    scanner->is_batch = true;
    make_plan(scanner, inputs, count);
    *plan = scanner->plan;
    return scanner;
}

static rs_plan *current_plan(rs_scanner *scanner) {
    if (!scanner->plan)
        make_plan(scanner, NULL, 0);
    return scanner->plan;
}

/* A project may have sources outside its folder. They go with any folder that no other claims. */
static bool is_listed_for(const rs_scanner *scanner, const char *path, const char *folder) {
    for (guint i = 0; i < scanner->folders->len && !rs_is_within(path, folder); i++)
        if (rs_is_within(path, scanner->folders->pdata[i]))
            return false;
    return true;
}

const char *const *rs_scanner_add_folder(rs_scanner *scanner, const char *folder) {
    if (!g_ptr_array_find_with_equal_func(scanner->folders, folder, g_str_equal, NULL))
        g_ptr_array_add(scanner->folders, g_strdup(folder));
    make_plan(scanner, (const char *const *)scanner->folders->pdata, scanner->folders->len);
    g_autoptr(GStrvBuilder) paths = g_strv_builder_new();
    g_autoptr(GHashTable) listed = g_hash_table_new(g_str_hash, g_str_equal);
    RS_EACH (unit, scanner->plan->units)
        if (is_listed_for(scanner, unit->path, folder) &&
            g_hash_table_add(listed, (void *)unit->path))
            g_strv_builder_add(paths, unit->path);
    char **listing = g_strv_builder_end(paths);
    g_hash_table_insert(scanner->listings, g_strdup(folder), listing);
    return (const char *const *)listing;
}

const rs_names *rs_scanner_settings_files(rs_scanner *scanner) {
    return &current_plan(scanner)->rests_on;
}

rs_model *rs_scanner_merge(rs_scanner *scanner, const rs_model *const *parts, size_t count) {
    const rs_plan *plan = current_plan(scanner);
    g_autoptr(rs_model) planned = rs_model_new();
    planned->plan = plan->link;
    rs_arena_keep(planned->arena, plan->problems->arena);
    g_autofree const rs_model **all = g_new(const rs_model *, count + 1);
    for (size_t i = 0; i < count; i++)
        all[i] = parts[i];
    all[count] = planned;
    return rs_model_merge(all, count + 1);
}

/* Those of the plan, or else one made up for a file that it does not list. */
static rs_units units_of(rs_scanner *scanner, const char *path) {
    rs_plan *plan = current_plan(scanner);
    rs_arena *arena = plan->problems->arena;
    g_autofree char *here = g_get_current_dir();
    if (!scanner->units_by_path) {
        scanner->units_by_path = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
        RS_EACH (unit, plan->units) {
            g_autofree char *absolute = g_canonicalize_filename(unit->path, here);
            rs_units *units = g_hash_table_lookup(scanner->units_by_path, absolute);
            if (!units)
                g_hash_table_insert(scanner->units_by_path, g_steal_pointer(&absolute),
                                    units = RS_NEW(arena, rs_units));
            RS_APPEND(arena, *units, unit);
        }
    }
    g_autofree char *absolute = g_canonicalize_filename(path, here);
    rs_units *units = g_hash_table_lookup(scanner->units_by_path, absolute);
    if (!units) {
        g_hash_table_insert(scanner->units_by_path, g_steal_pointer(&absolute),
                            units = RS_NEW(arena, rs_units));
        RS_APPEND(arena, *units, rs_plan_improvise(plan, path));
    }
    return *units;
}

bool rs_scanner_is_stale(rs_scanner *scanner, const char *path, const rs_model *model) {
    g_autoptr(GHashTable) read = g_hash_table_new(g_str_hash, g_str_equal);
    RS_EACH (file, model->files) {
        if (rs_pool_is_stale(scanner->pool, file))
            return true;
        g_hash_table_add(read, (void *)file->unit);
    }
    rs_units units = units_of(scanner, path);
    RS_EACH (unit, units) {
        g_autofree char *key = rs_unit_key(unit);
        if (model->files.count > 0 && !g_hash_table_remove(read, key))
            return true;
    }
    return g_hash_table_size(read) > 0;
}

/* ---- Jobs ---- */

static void submit(rs_scanner *scanner, const rs_units *units, const char *path, GBytes *text,
                   void *tag) {
    submission *added = g_new(submission, 1);
    *added = (submission){tag, units->count, g_ptr_array_new_with_free_func(g_free),
                          g_ptr_array_new_with_free_func((GDestroyNotify)rs_model_free)};
    g_hash_table_add(scanner->submissions, added);
    RS_EACH (planned, *units) {
        rs_unit unit = *planned;
        unit.path = path; /* as the caller spells it */
        g_ptr_array_add(added->keys, units->count > 1 ? rs_unit_key(&unit) : NULL);
        g_ptr_array_add(added->models, NULL);
        rs_pool_submit(scanner->pool, &unit, text, added);
    }
}

void rs_scanner_submit_unit(rs_scanner *scanner, const rs_unit *unit, GBytes *text, void *tag) {
    submit(scanner, &(rs_units){(rs_unit **)&unit, 1}, unit->path, text, tag);
}

void rs_scanner_submit(rs_scanner *scanner, const char *path, const char *text, size_t length,
                       void *tag) {
    g_autoptr(GBytes) copy = text ? g_bytes_new(text, length) : NULL;
    rs_units units = units_of(scanner, path);
    submit(scanner, &units, path, copy, tag);
}

void rs_scanner_cancel(rs_scanner *scanner, void *tag) {
    GHashTableIter each;
    g_hash_table_iter_init(&each, scanner->submissions);
    for (void *waiting = NULL; g_hash_table_iter_next(&each, &waiting, NULL);) {
        if (((submission *)waiting)->tag == tag) {
            rs_pool_cancel(scanner->pool, waiting);
            g_hash_table_iter_remove(&each);
        }
    }
}

static void take_part(submission *waiting, rs_model *model) {
    const char *key = model->files.count > 0 ? model->files.items[0]->unit : NULL;
    guint place = 0;
    for (guint i = waiting->models->len; i-- > 0;) {
        if (waiting->models->pdata[i])
            continue;
        place = i;
        if (g_strcmp0(waiting->keys->pdata[i], key) == 0)
            break;
    }
    waiting->models->pdata[place] = model;
    waiting->awaited--;
}

rs_model *rs_scanner_next(rs_scanner *scanner, int wake_fd, void **tag) {
    submission *ended = NULL;
    do {
        void *waiting = NULL;
        rs_model *part = rs_pool_next(scanner->pool, wake_fd, &waiting);
        if (!part)
            return NULL;
        take_part(ended = waiting, part);
    } while (ended->awaited > 0);
    if (tag)
        *tag = ended->tag;
    rs_model *model = scanner->is_batch
                          ? g_steal_pointer(&ended->models->pdata[0])
                          : rs_model_of_file((const rs_model *const *)ended->models->pdata,
                                             ended->models->len, scanner->plan->link);
    g_hash_table_remove(scanner->submissions, ended);
    return model;
}
