/* A batch: which inputs, in which order; reading them; and one model from the results. */
#include "abi/conventions.h"
#include "model/build.h"
#include "project/folder.h"
#include "read/input.h"
#include "scan/scanner.h"

#include <errno.h>
#include <string.h>

struct input {
    const char *path;
    GBytes *text; /* of a stream, which no worker could open again */
    rs_model *model;
};

struct batch {
    rs_scanner *scanner;
    const rs_options *options;
    struct input *inputs;
    size_t count;
};

static void add_named(rs_scanner *scanner, const char *path, GPtrArray *paths,
                      GPtrArray *header_folders) {
    struct stat file;
    if (!rs_stat_input(path, &file) || !S_ISDIR(file.st_mode)) {
        g_ptr_array_add(paths, g_strdup(path));
        return;
    }
    guint before = paths->len;
    rs_list_folder(path, paths, header_folders);
    if (paths->len == before)
        rs_report(scanner->problems, RS_ERROR, "empty-folder",
                  (rs_location){rs_copy(scanner->problems->arena, path)},
                  "the folder holds no .m or .mm file, and no .cpp that `clang -rewrite-objc` "
                  "wrote; name the folder that holds the sources");
}

/* With no input named, the link order or the build says what there is. */
static void add_implied(const rs_scanner *scanner, GPtrArray *paths) {
    if (scanner->link_order)
        rs_link_order_add_inputs(scanner->link_order, paths);
    if (paths->len == 0 && scanner->settings.database)
        rs_database_add_sources(scanner->settings.database, paths);
    if (paths->len == 0 && scanner->problems->complete)
        rs_report(scanner->problems, RS_ERROR, "no-input", (rs_location){0},
                  "there is no Objective-C to read; name the files or the folder that holds them");
}

static GPtrArray *list_inputs(rs_scanner *scanner, const char *const *named, size_t count) {
    GPtrArray *paths = g_ptr_array_new_with_free_func(g_free);
    g_autoptr(GPtrArray) header_folders = g_ptr_array_new_with_free_func(g_free);
    for (size_t i = 0; i < count; i++)
        add_named(scanner, named[i], paths, header_folders);
    if (count == 0)
        add_implied(scanner, paths);
    rs_drop_repeated_inputs(paths);
    for (guint i = 0; i < paths->len; i++)
        if (rs_is_source(paths->pdata[i]))
            g_ptr_array_add(header_folders, g_path_get_dirname(paths->pdata[i]));
    rs_scanner_add_header_folders(scanner, header_folders);
    if (scanner->link_order)
        scanner->order_decided = rs_link_order_sort(scanner->link_order, paths, scanner->problems);
    return paths;
}

/* Also /dev/stdin, whatever it leads to. */
static bool is_stream(const char *path) {
    struct stat file, standard;
    if (!rs_stat_input(path, &file))
        return strcmp(path, RS_STANDARD_INPUT) == 0;
    return !S_ISREG(file.st_mode) ||
           (rs_stat_input(RS_STANDARD_INPUT, &standard) && standard.st_dev == file.st_dev &&
            standard.st_ino == file.st_ino);
}

static struct input open_input(const char *path) {
    struct input opened = {path};
    if (is_stream(path)) {
        opened.text = rs_load_input(path);
        opened.model =
            opened.text ? rs_refuse_unfit(path, opened.text) : rs_refuse_unloaded(path, errno);
    }
    return opened;
}

static uintmax_t size_of(const struct input *input) {
    struct stat file;
    if (input->text)
        return g_bytes_get_size(input->text);
    return rs_stat_input(input->path, &file) ? (uintmax_t)file.st_size : 0;
}

/* A lone rewritten file saves the fork: its reader keeps libclang's stack shallow. One that is
 * large enough to exhaust memory does not, as then someone must be left to say so. */
static bool needs_no_worker(const struct batch *batch) {
    enum { ORDINARY_SIZE = 8 << 20 };
    const struct input *only = batch->inputs;
    return batch->count == 1 && !only->model && !rs_is_source(only->path) &&
           !(batch->options && batch->options->timeout) && size_of(only) <= ORDINARY_SIZE;
}

/* Reads each input that has no model. */
static void read_inputs(struct batch *batch) {
    if (needs_no_worker(batch)) {
        struct input *only = batch->inputs;
        only->model = rs_read_input(&batch->scanner->settings, only->path, only->text);
        return;
    }
    size_t done = 0, total = 0;
    for (struct input *input = batch->inputs; input < batch->inputs + batch->count; input++) {
        if (!input->model) {
            rs_pool_submit(batch->scanner->pool, input->path, input->text, input);
            total++;
        }
    }
    for (;; done++) {
        if (batch->options && batch->options->progress && total > 0)
            batch->options->progress(done, total, batch->options->progress_data);
        void *tag = NULL;
        rs_model *model = rs_pool_next(batch->scanner->pool, -1, &tag);
        if (!model)
            return;
        ((struct input *)tag)->model = model;
    }
}

/* The implemented classes that another file would take for the SDK's, by their prefix. */
static char **classes_like_apples(const struct batch *batch) {
    g_autoptr(GHashTable) seen = g_hash_table_new(g_str_hash, g_str_equal);
    g_autoptr(GStrvBuilder) names = g_strv_builder_new();
    for (size_t i = 0; i < batch->count; i++)
        RS_EACH (class, batch->inputs[i].model->classes)
            if (class->implemented && rs_sdk_prefix_length(class->name, strlen(class->name)) &&
                g_hash_table_add(seen, (void *)class->name))
                g_strv_builder_add(names, class->name);
    return g_strv_builder_end(names);
}

/* Whether a rewritten file may speak of one of `classes` without knowing that it is the user's. */
static bool may_mistake(const struct input *input, char **classes) {
    enum { WORTH_SEARCHING = 8 }; /* beyond that, reading the file again is as quick */
    rs_format format = input->model->files.items[0]->format;
    if (!*classes || format == RS_FORMAT_UNKNOWN || format == RS_FORMAT_SOURCE)
        return false;
    g_autoptr(GBytes) text = input->text ? g_bytes_ref(input->text) : rs_load_input(input->path);
    for (size_t i = 0; text && classes[i]; i++) {
        bool known = false;
        RS_EACH (class, input->model->classes)
            known |= class->implemented && strcmp(class->name, classes[i]) == 0;
        if (i == WORTH_SEARCHING || (!known && g_bytes_get_size(text) > 0 &&
                                     memmem(g_bytes_get_data(text, NULL), g_bytes_get_size(text),
                                            classes[i], strlen(classes[i]))))
            return true;
    }
    return false;
}

static void read_again_knowing_own_classes(struct batch *batch) {
    char **classes = batch->scanner->settings.own_classes = classes_like_apples(batch);
    for (size_t i = 0; i < batch->count; i++)
        if (may_mistake(&batch->inputs[i], classes))
            g_clear_pointer(&batch->inputs[i].model, rs_model_free);
    rs_pool_renew(batch->scanner->pool);
    read_inputs(batch);
}

static rs_model *merge_inputs(const struct batch *batch) {
    g_autofree const rs_model **parts = g_new(const rs_model *, batch->count + 1);
    parts[0] = batch->scanner->problems;
    for (size_t i = 0; i < batch->count; i++)
        parts[i + 1] = batch->inputs[i].model;
    rs_model *model = rs_model_merge(parts, batch->count + 1);
    model->link_order_given = batch->scanner->order_decided;
    return model;
}

rs_model *rs_scan(const char *const *inputs, size_t count, const rs_options *options) {
    rs_scanner *scanner = rs_scanner_new(options);
    g_autoptr(GPtrArray) paths = list_inputs(scanner, inputs, count);
    struct batch batch = {scanner, options, g_new(struct input, paths->len), paths->len};
    for (size_t i = 0; i < batch.count; i++)
        batch.inputs[i] = open_input(paths->pdata[i]);
    if (batch.count > 1)
        rs_pool_share_declarations(scanner->pool);
    read_inputs(&batch);
    if (batch.count > 1)
        read_again_knowing_own_classes(&batch);

    rs_model *model = merge_inputs(&batch);
    for (size_t i = 0; i < batch.count; i++) {
        rs_model_free(batch.inputs[i].model);
        g_bytes_unref(batch.inputs[i].text);
    }
    g_free(batch.inputs);
    rs_scanner_free(scanner);
    return model;
}
