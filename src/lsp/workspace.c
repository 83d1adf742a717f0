#include "workspace.h"

#include "entity.h"

#include <stdlib.h>
#include <string.h>

typedef struct {
    lsp_file *file;
    unsigned revision;
    bool from_buffer;
} job;

lsp_workspace *lsp_workspace_new(const rs_options *options) {
    lsp_workspace *workspace = g_new0(lsp_workspace, 1);
    workspace->options = *options;
    workspace->folders = g_ptr_array_new_with_free_func(g_free);
    workspace->files = g_ptr_array_new_with_free_func((GDestroyNotify)lsp_file_free);
    workspace->by_path = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    workspace->loaded = g_ptr_array_new();
    workspace->stale = g_ptr_array_new();
    workspace->jobs = g_hash_table_new_full(NULL, NULL, g_free, NULL);
    workspace->changed_headers = g_hash_table_new(NULL, NULL);
    return workspace;
}

static void stop_scanner(lsp_workspace *workspace) {
    g_clear_pointer(&workspace->scanner, rs_scanner_free);
    g_clear_pointer(&workspace->build_folder, g_free);
    g_hash_table_remove_all(workspace->jobs);
    workspace->disk_jobs = 0;
}

void lsp_workspace_free(lsp_workspace *workspace) {
    stop_scanner(workspace);
    g_ptr_array_unref(workspace->folders);
    g_ptr_array_unref(workspace->files);
    g_hash_table_unref(workspace->by_path);
    g_ptr_array_unref(workspace->loaded);
    g_ptr_array_unref(workspace->stale);
    g_hash_table_unref(workspace->jobs);
    g_hash_table_unref(workspace->changed_headers);
    g_free(workspace);
}

/* ---- Finding files ---- */

/* The file itself may not exist yet, or no longer. */
static char *real_path(const char *path) {
    g_autofree char *folder = g_path_get_dirname(path), *name = g_path_get_basename(path);
    char *whole = realpath(path, NULL);
    char *real = whole ? whole : realpath(folder, NULL);
    char *result = whole ? g_strdup(whole) : g_build_filename(real ? real : folder, name, NULL);
    free(real);
    return result;
}

lsp_file *lsp_workspace_file(lsp_workspace *workspace, const char *path) {
    lsp_file *file = g_hash_table_lookup(workspace->by_path, path);
    if (file)
        return file;
    char *real = real_path(path);
    file = g_hash_table_lookup(workspace->by_path, real);
    if (!file) {
        file = lsp_file_new(path);
        g_ptr_array_add(workspace->files, file);
    }
    g_hash_table_insert(workspace->by_path, real, file);
    g_hash_table_insert(workspace->by_path, g_strdup(path), file);
    return file;
}

lsp_file *lsp_workspace_file_at(lsp_workspace *workspace, const char *uri) {
    g_autofree char *path = uri ? g_filename_from_uri(uri, NULL, NULL) : NULL;
    return path ? lsp_workspace_file(workspace, path) : NULL;
}

const lsp_text *lsp_workspace_text(lsp_workspace *workspace, lsp_file *file) {
    if (!file->text) {
        file->text = lsp_text_load(file->path);
        g_ptr_array_add(workspace->loaded, file);
    }
    return file->text;
}

void lsp_workspace_unload_texts(lsp_workspace *workspace) {
    LSP_EACH (lsp_file, file, workspace->loaded)
        if (!file->open)
            g_clear_pointer(&file->text, lsp_text_free);
    g_ptr_array_set_size(workspace->loaded, 0);
}

/* ---- Changes ---- */

static bool is_input(const lsp_file *file) {
    return file->rank > 0 || file->visited || file->open;
}

static void set_model(lsp_workspace *workspace, lsp_file *file, rs_model *model) {
    rs_model_free(file->model);
    file->model = model;
    file->model_revision = file->revision;
    workspace->revision++;
    g_hash_table_remove_all(file->headers);
    if (!model)
        return;
    /* The model spells the path in valid UTF-8, which the real one need not be. */
    RS_EACH (input, model->files)
        g_hash_table_insert(workspace->by_path, g_strdup(input->path), file);
    g_autoptr(GPtrArray) entities = lsp_entities(model, false);
    LSP_EACH (const lsp_entity, entity, entities) {
        const rs_location *declared = entity->declared_at ? entity->declared_at : entity->location;
        lsp_file *header = declared ? lsp_workspace_file(workspace, declared->file) : file;
        if (header != file)
            g_hash_table_add(file->headers, header);
    }
}

static void mark_stale(lsp_workspace *workspace, lsp_file *file) {
    file->revision++;
    if (!is_input(file)) {
        set_model(workspace, file, NULL);
    } else if (!file->queued) {
        file->queued = true;
        g_ptr_array_add(workspace->stale, file);
    }
}

static void mark_changed_on_disk(lsp_workspace *workspace, lsp_file *file) {
    g_autofree char *name = g_path_get_basename(file->path);
    if (file->kind == LSP_FILE_HEADER)
        g_hash_table_add(workspace->changed_headers, file);
    if (strcmp(name, RS_COMPILE_COMMANDS) == 0 || file == workspace->link_order)
        workspace->restart_due = true;
    else if (is_input(file) && !file->open)
        mark_stale(workspace, file);
}

void lsp_workspace_set_folder(lsp_workspace *workspace, const char *uri, bool present) {
    char *path = uri ? g_filename_from_uri(uri, NULL, NULL) : NULL;
    guint index = 0;
    if (path && g_ptr_array_find_with_equal_func(workspace->folders, path, g_str_equal, &index))
        g_ptr_array_remove_index(workspace->folders, index);
    if (path && present)
        g_ptr_array_add(workspace->folders, path);
    else
        g_free(path);
    workspace->survey_due = workspace->restart_due = true;
}

void lsp_workspace_open(lsp_workspace *workspace, lsp_file *file, const char *text) {
    file->open = true;
    file->unsaved = false;
    /* A file that is newer than the listing may belong in it. Stamps lag the clock a little. */
    workspace->survey_due |= file->rank == 0 && file->stamp.seconds + 1 >= workspace->listed_at;
    lsp_text_free(file->text);
    file->text = lsp_text_new(text, strlen(text));
    mark_stale(workspace, file);
}

bool lsp_workspace_edit(lsp_workspace *workspace, lsp_file *file, const cJSON *changes) {
    file->unsaved = true;
    mark_stale(workspace, file);
    const cJSON *change = NULL;
    cJSON_ArrayForEach (change, changes)
        if (!lsp_text_apply(file->text, change))
            return false;
    return true;
}

void lsp_workspace_close(lsp_workspace *workspace, lsp_file *file) {
    file->open = file->unsaved = false;
    g_clear_pointer(&file->text, lsp_text_free);
    mark_stale(workspace, file);
}

void lsp_workspace_visit(lsp_workspace *workspace, lsp_file *file) {
    if (is_input(file))
        return;
    file->visited = true;
    mark_stale(workspace, file);
}

void lsp_workspace_touch(lsp_workspace *workspace, lsp_file *file) {
    lsp_file_restamp(file);
    mark_changed_on_disk(workspace, file);
    workspace->survey_due = true;
}

/* ---- The survey ---- */

/* As clangd does, it looks in a folder and in its "build". */
static char *find_build_folder(const GPtrArray *folders) {
    LSP_EACH (const char, folder, folders) {
        for (const char *const *inner = (const char *[]){".", "build", NULL}; *inner; inner++) {
            g_autofree char *path = g_build_filename(folder, *inner, RS_COMPILE_COMMANDS, NULL);
            if (g_file_test(path, G_FILE_TEST_IS_REGULAR))
                return g_path_get_dirname(path);
        }
    }
    return NULL;
}

/* A scanner reads its flags and the link order once, so a change to them takes a new one. */
static void restart_scanner(lsp_workspace *workspace) {
    stop_scanner(workspace);
    rs_options options = workspace->options;
    if (!options.build_folder)
        options.build_folder = workspace->build_folder = find_build_folder(workspace->folders);
    /* Giving these two an entry gives them a stamp. */
    if (options.build_folder) {
        g_autofree char *path = g_build_filename(options.build_folder, RS_COMPILE_COMMANDS, NULL);
        lsp_workspace_file(workspace, path);
    }
    if (options.link_order)
        workspace->link_order = lsp_workspace_file(workspace, options.link_order);
    workspace->scanner = rs_scanner_new(&options);
    LSP_EACH (lsp_file, file, workspace->files) {
        file->reading_buffer = false;
        mark_stale(workspace, file);
    }
    workspace->restart_due = false;
}

static void list_inputs(lsp_workspace *workspace) {
    workspace->listed_at = g_get_real_time() / G_USEC_PER_SEC;
    g_autoptr(GHashTable) ranks = g_hash_table_new(NULL, NULL);
    LSP_EACH (const char, folder, workspace->folders) {
        const char *const *paths = rs_scanner_add_folder(workspace->scanner, folder);
        for (; *paths; paths++) {
            lsp_file *file = lsp_workspace_file(workspace, *paths);
            if (!g_hash_table_contains(ranks, file))
                g_hash_table_insert(ranks, file, GUINT_TO_POINTER(g_hash_table_size(ranks) + 1));
        }
    }
    LSP_EACH (lsp_file, file, workspace->files) {
        size_t rank = GPOINTER_TO_UINT(g_hash_table_lookup(ranks, file));
        if (rank == file->rank)
            continue;
        bool was_input = is_input(file);
        file->rank = rank;
        workspace->revision++;
        if (is_input(file) != was_input)
            mark_stale(workspace, file);
    }
}

/* A model shows the headers that its declarations stand in. One that no model shows, such as a
 * new one or one of macros, may matter to any source. */
static void mark_importers(lsp_workspace *workspace) {
    g_autoptr(GHashTable) shown = g_hash_table_new(NULL, NULL);
    LSP_EACH (lsp_file, file, workspace->files) {
        GHashTableIter headers;
        g_hash_table_iter_init(&headers, file->headers);
        for (void *header = NULL; g_hash_table_iter_next(&headers, &header, NULL);) {
            if (g_hash_table_contains(workspace->changed_headers, header)) {
                if (file->kind == LSP_FILE_SOURCE)
                    g_hash_table_add(shown, header);
                mark_stale(workspace, file);
            }
        }
    }
    bool all_shown = g_hash_table_size(shown) == g_hash_table_size(workspace->changed_headers);
    LSP_EACH (lsp_file, file, workspace->files)
        if (file->kind == LSP_FILE_SOURCE && (!all_shown || file->open))
            mark_stale(workspace, file);
    g_hash_table_remove_all(workspace->changed_headers);
}

void lsp_workspace_survey(lsp_workspace *workspace) {
    LSP_EACH (lsp_file, file, workspace->files)
        if (lsp_file_restamp(file))
            mark_changed_on_disk(workspace, file);
    if (workspace->restart_due || !workspace->scanner)
        restart_scanner(workspace);
    list_inputs(workspace);
    if (g_hash_table_size(workspace->changed_headers) > 0)
        mark_importers(workspace);
    workspace->survey_due = false;
}

/* ---- Reading ---- */

static void submit(lsp_workspace *workspace, lsp_file *file) {
    job *new = g_new(job, 1);
    *new = (job){file, file->revision, file->open};
    g_hash_table_add(workspace->jobs, new);
    /* The scanner knows source by its suffix, so a header's text goes in under another name. */
    bool header = file->kind == LSP_FILE_HEADER;
    g_autofree char *path = g_strconcat(file->path, header ? ".m" : "", NULL);
    const GString *buffer =
        file->open || header ? lsp_workspace_text(workspace, file)->bytes : NULL;
    file->reading_buffer |= new->from_buffer;
    workspace->disk_jobs += !new->from_buffer;
    rs_scanner_submit(workspace->scanner, path, buffer ? buffer->str : NULL,
                      buffer ? buffer->len : 0, new);
}

bool lsp_workspace_submit(lsp_workspace *workspace) {
    guint kept = 0;
    LSP_EACH (lsp_file, file, workspace->stale) {
        /* One read of a buffer at a time: the edits made meanwhile share the next. */
        file->queued = file->reading_buffer && file->open;
        if (file->queued)
            workspace->stale->pdata[kept++] = file;
        else if (is_input(file))
            submit(workspace, file);
    }
    g_ptr_array_set_size(workspace->stale, (gint)kept);
    return g_hash_table_size(workspace->jobs) > 0;
}

bool lsp_workspace_collect(lsp_workspace *workspace, int wake_fd) {
    void *tag = NULL;
    rs_model *model = rs_scanner_next(workspace->scanner, wake_fd, &tag);
    if (!model)
        return false;
    const job *done = tag;
    done->file->reading_buffer &= !done->from_buffer;
    workspace->disk_jobs -= !done->from_buffer;
    if (done->revision == done->file->revision)
        set_model(workspace, done->file, model);
    else
        rs_model_free(model);
    g_hash_table_remove(workspace->jobs, tag);
    return true;
}

bool lsp_workspace_is_settled(const lsp_workspace *workspace) {
    return !workspace->survey_due && workspace->stale->len == 0 &&
           g_hash_table_size(workspace->jobs) == 0;
}
