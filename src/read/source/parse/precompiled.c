/* The shared folder has, for a piece with the key K and a layer with the key L:
 *
 *     K.wanted    says that a layer should end with that piece, and is locked while one is made
 *     L.record    what the other workers need to know of the layer
 *     UUID.pch    the precompiled header */
#include "read/source/parse/precompiled.h"

#include "model/build.h"
#include "read/source/parse/trail.h"
#include "read/source/recovery/messages.h"

#include <fcntl.h>
#include <glib/gstdio.h>
#include <string.h>
#include <sys/file.h>
#include <unistd.h>
#ifdef __GLIBC__
#include <malloc.h>
#endif

enum {
    TESTED_IN_RECORD = 8,
    MOST_LAYERS = 48,
    MOST_OPEN = 3, /* each takes over 10 MB */
    /* In bytes of header text, of which clang reads about 30 MB a second. */
    COST_OF_FILE = 3 << 10,
    COST_OF_LAYER = 3 << 20,
    LEAST_WORTH_A_LAYER = 60 << 10
};

#define RECORD "(aysaybbaayaayaayaayaayaay)"

struct rs_layer {
    rs_layer *below;
    size_t pieces; /* how many it holds, with those below */
    bool portable;
    char *record_path;
    rs_arena *arena;

    /* Its record. The lists end with NULL. */
    GVariant *record;
    const char *path;  /* "" if those pieces cannot be precompiled */
    const char *stamp; /* of its files */
    const char *sdk_error;
    gboolean has_sdk_nsobject;
    gboolean bears_on_model; /* it has the user's declarations, or adds ivars to a class */
    const char **files, **names, **folders;
    const char **tested;  /* the macros that the SDK's headers ask about, sorted */
    const char **own;     /* the identity and the path of each file of the user's, in turn */
    const char **missing; /* clang's errors about headers that it did not find */

    rs_footprint shared;    /* the lists that its footprints have in common */
    GHashTable *footprints; /* by the key of the settings; NULL if their folders hide a header */
    rs_parsed *opened;
    guint checked_at, used_at; /* values of `known.looks` and `known.sources` */
};

typedef struct {
    size_t cost;
    guint parses, sources, last_source;
    bool wanted;
} usage;

static struct {
    GPtrArray *layers;  /* one comes after that below it */
    GHashTable *usages; /* by the key of a piece */
    guint looks;        /* how often the disk may have changed */
    guint sources;
} known;

/* ---- Records ---- */

static char *stamp_of(const char *const *files) {
    g_autoptr(GChecksum) sum = g_checksum_new(G_CHECKSUM_MD5);
    for (; *files; files++) {
        struct stat file = {0};
        stat(*files, &file);
        gint64 facts[] = {(gint64)file.st_ino, file.st_size, file.st_mtime, file.st_ctime};
        g_checksum_update(sum, (const guchar *)facts, sizeof facts);
    }
    return g_strdup(g_checksum_get_string(sum));
}

static bool is_current(const rs_layer *layer) {
    g_autofree char *stamp = stamp_of(layer->files);
    return strcmp(stamp, layer->stamp) == 0;
}

static void drop_record(rs_layer *layer) {
    const char **lists[] = {layer->files,  layer->names, layer->folders,
                            layer->tested, layer->own,   layer->missing};
    for (size_t i = 0; layer->record && i < G_N_ELEMENTS(lists); i++)
        g_free((void *)lists[i]);
    g_clear_pointer(&layer->record, g_variant_unref);
}

static void take_record(rs_layer *layer, GVariant *record) {
    drop_record(layer);
    layer->record = g_variant_ref_sink(record);
    g_variant_get_data(record); /* its strings stay where they are from here on */
    g_variant_get(record, "(^&ay&s^&aybb^a&ay^a&ay^a&ay^a&ay^a&ay^a&ay)", &layer->path,
                  &layer->stamp, &layer->sdk_error, &layer->has_sdk_nsobject,
                  &layer->bears_on_model, &layer->files, &layer->names, &layer->folders,
                  &layer->tested, &layer->own, &layer->missing);
}

static bool load_record(rs_layer *layer) {
    char *bytes = NULL;
    size_t length = 0;
    if (!g_file_get_contents(layer->record_path, &bytes, &length, NULL))
        return false;
    take_record(layer, g_variant_new_from_data(G_VARIANT_TYPE(RECORD), bytes, length, false, g_free,
                                               bytes));
    return is_current(layer) && (!*layer->path || g_file_test(layer->path, G_FILE_TEST_EXISTS));
}

/* ---- Making a layer ---- */

static void add_sdk_tests(GHashTable *tested, const rs_parsed *parsed) {
    RS_EACH (file, parsed->read) {
        const rs_header_file *header =
            file->provenance == RS_FROM_SDK ? rs_header_file_at(file->name) : NULL;
        for (size_t i = 0; header && i < header->directives.all.count; i++)
            if (header->directives.all.items[i]->kind == RS_TESTS)
                g_hash_table_add(tested, (gpointer)header->directives.all.items[i]->name);
    }
}

/* Recovery needs the place of an error, unless it is about a header that is nowhere. And a class
 * is only read where it is implemented. */
static bool can_be_precompiled(const rs_parse_job *job, rs_parsed *parsed) {
    RS_EACH_ERROR (error, parsed) {
        g_autofree char *header = rs_header_not_found(error);
        if (!header || rs_find_header(job->imports->settings, header, true, "").where)
            return false;
    }
    RS_EACH_CURSOR (cursor, parsed->declarations)
        if (cursor->kind == CXCursor_ObjCImplementationDecl ||
            cursor->kind == CXCursor_ObjCCategoryImplDecl)
            return false;
    return true;
}

static bool bears_on_model(rs_parsed *parsed) {
    RS_EACH (file, parsed->read)
        if (file->provenance == RS_FROM_USER && file != parsed->source)
            return true;
    RS_EACH_CURSOR (cursor, parsed->declarations)
        if (cursor->kind == CXCursor_ObjCCategoryDecl && rs_cursor_is_named(*cursor, "") &&
            !clang_Cursor_isNull(rs_child_of_kind(*cursor, CXCursor_ObjCIvarDecl)))
            return true;
    return false;
}

static GVariant *record_of(const char *path, rs_parsed *parsed) {
    rs_trail trail;
    rs_trail_init(&trail);
    g_autoptr(GHashTable) tested_set = g_hash_table_new(g_str_hash, g_str_equal);
    g_autoptr(GPtrArray) own = g_ptr_array_new();
    g_autoptr(GPtrArray) missing = g_ptr_array_new();
    if (parsed) {
        rs_trail_add_parse(&trail, parsed);
        add_sdk_tests(tested_set, parsed);
        RS_EACH (file, parsed->read)
            if (file->provenance == RS_FROM_USER && file != parsed->source) {
                g_ptr_array_add(own, file->identity);
                g_ptr_array_add(own, (gpointer)file->path);
            }
        RS_EACH_ERROR (error, parsed)
            g_ptr_array_add(missing, error->message);
    }
    g_ptr_array_add(own, NULL);
    g_ptr_array_add(missing, NULL);
    g_autofree const char **files = rs_sorted_set(trail.files);
    g_autofree const char **names = rs_sorted_set(trail.names);
    g_autofree const char **folders = rs_sorted_set(trail.folders);
    g_autofree const char **tested = rs_sorted_set(tested_set);
    g_autofree char *stamp = stamp_of(files);
    GVariant *record =
        g_variant_new("(^ays^aybb^aay^aay^aay^aay^aay^aay)", path, stamp,
                      parsed && parsed->sdk_error ? parsed->sdk_error : "",
                      parsed && parsed->has_sdk_nsobject, parsed && bears_on_model(parsed), files,
                      names, folders, tested, own->pdata, missing->pdata);
    rs_trail_clear(&trail);
    return record;
}

static char *shared_path(const rs_parse_job *job, const char *key, const char *suffix) {
    return g_strconcat(job->imports->request->shared_folder, "/", key, suffix, NULL);
}

static rs_parse_range range_above(const rs_layer *layer, size_t to) {
    return (rs_parse_range){layer ? layer->path : NULL, layer ? layer->pieces : 0, to};
}

static void make(const rs_parse_job *job, rs_layer *layer) {
    rs_model *scratch = rs_model_new();
    rs_parsed *parsed = rs_invoke(job, range_above(layer->below, layer->pieces), scratch, NULL);
    g_autofree char *name = g_uuid_string_random(), *path = shared_path(job, name, ".pch");
    bool saved = parsed && can_be_precompiled(job, parsed) &&
                 clang_saveTranslationUnit(parsed->unit, path, 0) == CXSaveError_None;
    take_record(layer, record_of(saved ? path : "", parsed));
    g_file_set_contents_full(layer->record_path, g_variant_get_data(layer->record),
                             (gssize)g_variant_get_size(layer->record), G_FILE_SET_CONTENTS_NONE,
                             0600, NULL);
    g_clear_pointer(&parsed, rs_parsed_free);
    rs_model_free(scratch);
#ifdef __GLIBC__
    malloc_trim(0); /* or the worker would keep the 80 MB that UIKit takes */
#endif
}

/* ---- The layers of this process ---- */

static void close_layer(rs_layer *layer) {
    if (!layer->opened)
        return;
    rs_model *model = layer->opened->model;
    g_clear_pointer(&layer->opened, rs_parsed_free);
    rs_model_free(model);
}

static bool rests_on(const rs_layer *layer, const rs_layer *lower) {
    while (layer && layer != lower)
        layer = layer->below;
    return layer != NULL;
}

/* With those above it. */
static void forget(const rs_layer *lowest) {
    for (guint i = known.layers->len; i-- > 0 && lowest;) {
        rs_layer *layer = known.layers->pdata[i];
        if (!rests_on(layer, lowest))
            continue;
        lowest = layer == lowest ? NULL : lowest;
        g_ptr_array_remove_index(known.layers, i);
        g_unlink(layer->path);
        close_layer(layer);
        drop_record(layer);
        g_hash_table_unref(layer->footprints);
        rs_arena_free(layer->arena);
        g_free(layer->record_path);
        g_free(layer);
    }
}

/* The one used longest ago, if there are more than `most`; else NULL. */
static rs_layer *spare_layer(bool opened, guint most) {
    rs_layer *oldest = NULL;
    guint count = 0;
    for (guint i = 0; i < known.layers->len; i++) {
        rs_layer *layer = known.layers->pdata[i];
        if (opened && !layer->opened)
            continue;
        count++;
        oldest = !oldest || layer->used_at <= oldest->used_at ? layer : oldest;
    }
    return count > most ? oldest : NULL;
}

void rs_layers_begin(bool disk_may_have_changed) {
    if (!known.layers) {
        known.layers = g_ptr_array_new();
        known.usages = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, g_free);
    }
    known.looks += disk_may_have_changed;
    known.sources++;
    for (rs_layer *layer; (layer = spare_layer(false, MOST_LAYERS));)
        forget(layer);
    for (rs_layer *layer; (layer = spare_layer(true, MOST_OPEN));)
        close_layer(layer);
}

/* Another worker may have deleted one that it had no more use for. */
static rs_layer *find_known(const char *record_path) {
    for (guint i = 0; i < known.layers->len; i++) {
        rs_layer *layer = known.layers->pdata[i];
        if (strcmp(layer->record_path, record_path) != 0)
            continue;
        if (layer->used_at != known.sources &&
            ((*layer->path && !g_file_test(layer->path, G_FILE_TEST_EXISTS)) ||
             (layer->checked_at != known.looks && !is_current(layer)))) {
            forget(layer);
            return NULL;
        }
        if (layer->checked_at != known.looks)
            g_hash_table_remove_all(layer->footprints);
        return layer;
    }
    return NULL;
}

/* NULL if no layer is wanted there. */
static rs_layer *obtain(const rs_parse_job *job, rs_layer *below, size_t pieces) {
    const char *key = job->pieces.items[pieces - 1]->key;
    g_autofree char *wanted = shared_path(job, key, ".wanted");
    if (!g_file_test(wanted, G_FILE_TEST_EXISTS))
        return NULL;
    g_autofree char *both = g_strconcat(key, below ? below->path : "", NULL);
    g_autofree char *own_key = g_compute_checksum_for_string(G_CHECKSUM_MD5, both, -1);
    g_autofree char *record_path = shared_path(job, own_key, ".record");
    rs_layer *layer = find_known(record_path);
    if (!layer) {
        layer = g_new(rs_layer, 1);
        *layer =
            (rs_layer){below,
                       pieces,
                       pieces <= job->portable,
                       g_steal_pointer(&record_path),
                       rs_arena_new(),
                       .footprints = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL)};
        g_ptr_array_add(known.layers, layer);
        int lock = open(wanted, O_RDWR | O_CLOEXEC);
        flock(lock, LOCK_EX);
        if (!load_record(layer))
            make(job, layer);
        close(lock);
    }
    layer->checked_at = known.looks;
    layer->used_at = known.sources;
    return layer;
}

/* ---- Whether a layer suits a source ---- */

static int compare_to_string(const void *key, const void *item) {
    return strcmp(key, *(char *const *)item);
}

static bool tests(const rs_layer *layer, const char *macro) {
    g_autoptr(GVariant) list = g_variant_get_child_value(layer->record, TESTED_IN_RECORD);
    return bsearch(macro, (void *)layer->tested, g_variant_n_children(list), sizeof *layer->tested,
                   compare_to_string);
}

bool rs_sdk_tests_any(const rs_layer *layer, const rs_parsed *parsed, const GPtrArray *macros) {
    g_autoptr(GHashTable) tested = g_hash_table_new(g_str_hash, g_str_equal);
    if (macros->len > 0)
        add_sdk_tests(tested, parsed);
    for (guint i = 0; i < macros->len; i++) {
        bool is_tested = g_hash_table_contains(tested, macros->pdata[i]);
        for (const rs_layer *at = layer; at && !is_tested; at = at->below)
            is_tested = tests(at, macros->pdata[i]);
        if (is_tested)
            return true;
    }
    return false;
}

/* Whether one of the user's folders has a header that the layer found elsewhere, or not at all. */
static bool is_hidden(const rs_layer *layer, const rs_compile_flags *settings) {
    RS_EACH (folder, settings->folders)
        if (folder->flag && rs_folder_has_any(folder->path, layer->names))
            return true;
    return false;
}

static rs_names names_from(rs_arena *arena, const char *const *words) {
    rs_names names = {0};
    for (; *words; words++)
        RS_APPEND(arena, names, rs_copy_bytes(arena, *words));
    return names;
}

static rs_footprint *footprint_for(rs_layer *layer, const rs_compile_flags *settings) {
    rs_footprint *footprint = NULL;
    if (g_hash_table_lookup_extended(layer->footprints, settings->key, NULL,
                                     (gpointer *)&footprint))
        return footprint;
    if (!layer->portable || !is_hidden(layer, settings)) {
        rs_trail trail;
        rs_trail_init(&trail);
        rs_trail_add_folders(&trail, settings);
        for (const char **folder = layer->folders; *folder; folder++)
            g_hash_table_add(trail.folders, g_strdup(*folder));
        footprint = rs_trail_footprint(&trail, layer->arena);
        rs_trail_clear(&trail);
        if (!layer->shared.files.count)
            layer->shared = (rs_footprint){names_from(layer->arena, layer->files),
                                           names_from(layer->arena, layer->names)};
        footprint->files = layer->shared.files;
        footprint->names = layer->shared.names;
    }
    g_hash_table_insert(layer->footprints, g_strdup(settings->key), footprint);
    return footprint;
}

/* Whether it has learnt of a macro that the layer should have been given. */
static bool learn_macros(const rs_parse_job *job, const rs_layer *layer) {
    bool learned = false;
    RS_EACH (flag, job->imports->settings->macros) {
        g_autofree char *name = rs_withheld_macro(job, flag);
        if (name && tests(layer, name)) {
            rs_note_that_sdk_tests(name);
            learned = true;
        }
    }
    return learned;
}

static void want(const rs_parse_job *job, size_t piece) {
    g_autofree char *path = shared_path(job, job->pieces.items[piece]->key, ".wanted");
    close(open(path, O_WRONLY | O_CREAT | O_CLOEXEC, 0600));
}

rs_layer *rs_layer_for(rs_parse_job *job) {
    rs_name_pieces(job);
    bool starts_with_sdk = job->pieces.count > 0 && job->pieces.items[0]->of_sdk;
    if (starts_with_sdk && known.sources > 1)
        want(job, 0);
    rs_layer *top = NULL;
    for (size_t count = 1; count <= job->pieces.count; count++) {
        rs_layer *layer = obtain(job, top, count);
        if (!layer || !*layer->path)
            continue;
        if (layer->portable && learn_macros(job, layer))
            return rs_layer_for(job);
        if (!footprint_for(layer, job->imports->settings)) {
            job->portable = top ? top->pieces : 0;
            return rs_layer_for(job);
        }
        top = layer;
    }
    /* A lone source is not worth a layer, but the next parse in any worker need not wait for it. */
    if (starts_with_sdk && !top)
        want(job, 0);
    return top;
}

/* ---- Parsing on a layer ---- */

/* NULL if libclang fails. */
static rs_parsed *opened(const rs_parse_job *job, rs_layer *layer) {
    CXTranslationUnit unit =
        layer->opened ? NULL : rs_open_precompiled(job, range_above(layer, layer->pieces));
    if (!unit)
        return layer->opened;
    g_autoptr(GHashTable) own = g_hash_table_new(g_str_hash, g_str_equal);
    for (const rs_layer *at = layer; at; at = at->below)
        for (const char **file = at->own; *file; file += 2)
            g_hash_table_insert(own, (gpointer)file[0], (gpointer)file[1]);
    return layer->opened = rs_parsed_from_precompiled(unit, own);
}

/* What a source that implements an SDK class adds to it would change the layer's entities. */
static bool look_at_implementations(rs_parsed *parsed, bool *has_category) {
    RS_EACH_CURSOR (cursor, parsed->declarations) {
        *has_category |= cursor->kind == CXCursor_ObjCCategoryImplDecl;
        if (cursor->kind != CXCursor_ObjCImplementationDecl)
            continue;
        const rs_parsed_file *file =
            rs_parsed_file_at(parsed, clang_getCursorLocation(rs_interface_of(*cursor)));
        if (file->precompiled && file->provenance == RS_FROM_SDK)
            return false;
    }
    return true;
}

static void add_what_layers_hold(const rs_parse_job *job, rs_layer *layer, rs_parsed *parsed) {
    rs_model *model = parsed->model;
    rs_file *file = model->files.items[0];
    for (; layer; layer = layer->below) {
        parsed->sdk_error = *layer->sdk_error ? layer->sdk_error : parsed->sdk_error;
        parsed->has_sdk_nsobject |= layer->has_sdk_nsobject;
        for (guint i = 0; layer->missing[i]; i++) {
            rs_parse_error error = {g_strdup(layer->missing[i]),
                                    g_strdup("Lexical or Preprocessor Issue")};
            g_array_insert_val(parsed->errors, i, error);
        }
        rs_footprint *footprint = footprint_for(layer, job->imports->settings);
        bool is_listed = false;
        RS_EACH (listed, file->footprints)
            is_listed |= listed == footprint;
        if (!is_listed) {
            rs_arena_keep(model->arena, layer->arena);
            RS_APPEND(model->arena, file->footprints, footprint);
        }
    }
}

rs_parsed *rs_parse_on(const rs_parse_job *job, rs_layer *layer, const struct CXUnsavedFile *source,
                       rs_model *model) {
    bool needs_base = false;
    for (const rs_layer *at = layer; at; at = at->below)
        needs_base |= at->bears_on_model;
    rs_parse_range range = range_above(layer, job->pieces.count);
    range.source = source;
    g_autoptr(rs_parsed) parsed =
        rs_invoke(job, range, model, needs_base ? opened(job, layer) : NULL);
    if (!parsed || !layer)
        return g_steal_pointer(&parsed);
    if (!look_at_implementations(parsed, &needs_base) ||
        (needs_base && !(parsed->base = opened(job, layer))))
        return NULL;
    if (parsed->base)
        rs_arena_keep(model->arena, parsed->base->model->arena);
    add_what_layers_hold(job, layer, parsed);
    return g_steal_pointer(&parsed);
}

/* ---- Where a layer pays ---- */

static usage *count_use(const rs_head_piece *piece, const rs_parsed *parsed) {
    usage *use = g_hash_table_lookup(known.usages, piece->key);
    if (!use) {
        use = g_new0(usage, 1);
        g_hash_table_insert(known.usages, g_strdup(piece->key), use);
        RS_EACH (file, parsed->read) {
            const rs_header_file *header =
                file->piece == piece ? rs_header_file_at(file->name) : NULL;
            use->cost += header ? header->size + COST_OF_FILE : 0;
        }
    }
    use->parses++;
    use->sources += use->last_source != known.sources;
    use->last_source = known.sources;
    return use;
}

/* Once reading some pieces again and again has cost as much as a layer would. */
void rs_consider_layer(const rs_parse_job *job, const rs_layer *layer, const rs_parsed *parsed,
                       size_t count) {
    size_t cost = 0, most_spent = COST_OF_LAYER, best_piece = 0;
    usage *best = NULL;
    for (size_t i = layer ? layer->pieces : 0; i < count; i++) {
        const rs_head_piece *piece = job->pieces.items[i];
        usage *use = count_use(piece, parsed);
        cost += use->cost;
        bool is_shared = use->sources > 1 || i < job->portable;
        if (is_shared && !use->wanted && cost >= LEAST_WORTH_A_LAYER &&
            cost * use->parses > most_spent) {
            most_spent = cost * use->parses;
            best = use;
            best_piece = i;
        }
        /* The first piece is about to get a layer of its own. */
        cost = i == 0 && piece->of_sdk ? 0 : cost;
    }
    if (best) {
        best->wanted = true;
        want(job, best_piece);
    }
}
