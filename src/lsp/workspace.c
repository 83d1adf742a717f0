/* Following the editor and the disk, and handing what has changed to the scanner. */
#include "workspace.h"

#include "entity.h"

#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>

#ifdef __APPLE__
#define st_ctim st_ctimespec
#endif

typedef struct lsp_job {
    lsp_file *file;
    unsigned revision;
    bool from_buffer;
} lsp_job;

/* ---- One file ---- */

/* Takes a new stamp, and says whether it differs from the last. */
static bool restamp(lsp_file *file) {
    struct stat status;
    lsp_stamp last = file->stamp;
    file->stamp = stat(file->path, &status) == 0
                      ? (lsp_stamp){status.st_ctim.tv_sec, status.st_ctim.tv_nsec, status.st_size,
                                    (int64_t)status.st_ino}
                      : (lsp_stamp){0};
    return memcmp(&last, &file->stamp, sizeof last) != 0;
}

static lsp_file_kind kind_of(const char *path) {
    if (rs_is_source(path))
        return LSP_FILE_SOURCE;
    return rs_is_header(path) ? LSP_FILE_HEADER : LSP_FILE_OTHER;
}

static lsp_file *new_file(const char *path) {
    lsp_file *file = g_new0(lsp_file, 1);
    file->path = g_canonicalize_filename(path, NULL);
    file->uri = g_filename_to_uri(file->path, NULL, NULL);
    file->kind = kind_of(path);
    restamp(file);
    return file;
}

static void free_file(lsp_file *file) {
    g_free(file->path);
    g_free(file->uri);
    lsp_text_free(file->text);
    rs_model_free(file->model);
    cJSON_free(file->published);
    g_free(file);
}

bool lsp_file_is_fresh(const lsp_file *file) {
    return file->model_revision == file->revision;
}

bool lsp_model_fits_text(const lsp_file *file) {
    return file->model && file->model_revision >= file->text_revision;
}

bool lsp_holds_objective_c(const lsp_file *file) {
    static const char *const codes[] = {"not-rewriter-output", "empty-input", NULL};
    if (!file->model)
        return false;
    RS_EACH (diagnostic, file->model->diagnostics)
        if (g_strv_contains(codes, diagnostic->code))
            return false;
    return true;
}

/* ---- The workspace ---- */

lsp_workspace *lsp_workspace_new(const rs_options *options) {
    lsp_workspace *workspace = g_new0(lsp_workspace, 1);
    workspace->options = *options;
    workspace->folders = g_ptr_array_new_with_free_func(g_free);
    workspace->files = g_ptr_array_new_with_free_func((GDestroyNotify)free_file);
    workspace->by_path = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    workspace->loaded = g_ptr_array_new();
    workspace->stale = g_ptr_array_new();
    workspace->jobs = g_hash_table_new_full(NULL, NULL, g_free, NULL);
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
    g_free(workspace->plan_errors);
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
        file = new_file(path);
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

static bool is_binary(const lsp_file *file) {
    return file->model && file->model->files.count > 0 &&
           file->model->files.items[0]->kind != RS_NOT_BINARY;
}

const lsp_text *lsp_workspace_text(lsp_workspace *workspace, lsp_file *file) {
    if (!file->text) {
        file->text = is_binary(file) ? lsp_text_new("", 0) : lsp_text_load(file->path);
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
    if (!model)
        return;
    /* The model spells the path in valid UTF-8, which the real one need not be. */
    RS_EACH (input, model->files)
        g_hash_table_insert(workspace->by_path, g_strdup(input->path), file);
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

/* Its own text has changed, or may have. */
static void mark_edited(lsp_workspace *workspace, lsp_file *file) {
    file->text_revision = file->revision + 1;
    mark_stale(workspace, file);
}

/* The scanner looks at headers and settings again when its folders are listed. Without any folder
 * it has to be replaced. */
static void mark_changed_on_disk(lsp_workspace *workspace, lsp_file *file) {
    if (is_input(file) && !file->open)
        mark_edited(workspace, file);
    workspace->revision += file->is_setting || (file->open && file->rank == 0);
    workspace->restart_due |=
        workspace->folders->len == 0 && (file->is_setting || file->kind == LSP_FILE_HEADER);
    /* A header is read from disk, so its places fit again once it is saved. */
    workspace->revision += file->kind == LSP_FILE_HEADER;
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
    mark_edited(workspace, file);
}

bool lsp_workspace_edit(lsp_workspace *workspace, lsp_file *file, const cJSON *changes) {
    file->unsaved = true;
    mark_edited(workspace, file);
    const cJSON *change = NULL;
    cJSON_ArrayForEach (change, changes)
        if (!lsp_text_apply(file->text, change))
            return false;
    return true;
}

void lsp_workspace_close(lsp_workspace *workspace, lsp_file *file) {
    file->open = file->unsaved = false;
    g_clear_pointer(&file->text, lsp_text_free);
    mark_edited(workspace, file);
}

void lsp_workspace_visit(lsp_workspace *workspace, lsp_file *file) {
    if (is_input(file))
        return;
    file->visited = true;
    mark_edited(workspace, file);
}

void lsp_workspace_touch(lsp_workspace *workspace, lsp_file *file) {
    restamp(file);
    mark_changed_on_disk(workspace, file);
    workspace->survey_due = true;
}

/* ---- The survey: listing the folders again, and finding what has changed on disk ---- */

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

/* A scanner keeps its options and its folders, so a change to them takes a new one. */
static void restart_scanner(lsp_workspace *workspace, char *build_folder) {
    stop_scanner(workspace);
    rs_options options = workspace->options;
    workspace->build_folder = build_folder;
    options.build_folder = build_folder ? build_folder : options.build_folder;
    workspace->scanner = rs_scanner_new(&options);
    LSP_EACH (lsp_file, file, workspace->files) {
        file->job = NULL;
        mark_edited(workspace, file);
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
            mark_edited(workspace, file);
    }
}

/* The scanner knows source by its suffix, so a header's text goes in under another name. */
static char *submitted_path(const lsp_file *file) {
    return g_strconcat(file->path, file->kind == LSP_FILE_HEADER ? ".m" : "", NULL);
}

/* A running job may have read a header before it changed, so it is checked again when it ends. */
static void follow_headers(lsp_workspace *workspace, lsp_file *file) {
    g_autofree char *path = submitted_path(file);
    file->is_suspect = file->job != NULL;
    if (file->model && lsp_file_is_fresh(file) &&
        rs_scanner_is_stale(workspace->scanner, path, file->model))
        mark_stale(workspace, file);
}

/* An error in a project or a list is in every model, so all are out of date once it is mended. */
static void follow_plan_errors(lsp_workspace *workspace) {
    rs_model *plan = rs_scanner_merge(workspace->scanner, NULL, 0);
    GString *errors = g_string_new(NULL);
    RS_EACH (problem, plan->diagnostics)
        if (problem->severity == RS_ERROR)
            g_string_append_printf(errors, "%u %s\n", problem->location.line, problem->message);
    rs_model_free(plan);
    if (g_strcmp0(errors->str, workspace->plan_errors) != 0)
        LSP_EACH (lsp_file, file, workspace->files)
            if (file->model)
                mark_stale(workspace, file);
    g_free(workspace->plan_errors);
    workspace->plan_errors = g_string_free(errors, FALSE);
}

void lsp_workspace_survey(lsp_workspace *workspace) {
    gint64 start = g_get_monotonic_time();
    LSP_EACH (lsp_file, file, workspace->files)
        if (restamp(file))
            mark_changed_on_disk(workspace, file);
    g_autofree char *build_folder =
        workspace->options.build_folder ? NULL : find_build_folder(workspace->folders);
    if (workspace->restart_due || !workspace->scanner ||
        g_strcmp0(build_folder, workspace->build_folder) != 0)
        restart_scanner(workspace, g_steal_pointer(&build_folder));
    list_inputs(workspace);
    follow_plan_errors(workspace);
    RS_EACH (path, *rs_scanner_settings_files(workspace->scanner)) {
        lsp_file *file = lsp_workspace_file(workspace, path); /* which gives it a stamp */
        workspace->revision += !file->is_setting;
        file->is_setting = true;
    }
    LSP_EACH (lsp_file, file, workspace->files)
        follow_headers(workspace, file);
    workspace->survey_due = false;
    /* Surveys that nothing calls for take a twentieth of the time at most. */
    gint64 end = g_get_monotonic_time();
    workspace->next_survey_at = end + MAX(20 * (end - start), G_USEC_PER_SEC);
}

void lsp_workspace_suspect_disk(lsp_workspace *workspace) {
    workspace->survey_due |=
        workspace->disk_jobs == 0 && g_get_monotonic_time() > workspace->next_survey_at;
}

/* ---- Reading ---- */

static void end_job(lsp_workspace *workspace, lsp_file *file) {
    workspace->disk_jobs -= !file->job->from_buffer;
    g_hash_table_remove(workspace->jobs, g_steal_pointer(&file->job));
}

static void submit(lsp_workspace *workspace, lsp_file *file) {
    if (file->job) {
        rs_scanner_cancel(workspace->scanner, file->job);
        end_job(workspace, file);
    }
    file->job = g_new(lsp_job, 1);
    *file->job = (lsp_job){file, file->revision, file->open};
    g_hash_table_add(workspace->jobs, file->job);
    workspace->disk_jobs += !file->open;
    g_autofree char *path = submitted_path(file);
    const GString *buffer = file->open || file->kind == LSP_FILE_HEADER
                                ? lsp_workspace_text(workspace, file)->bytes
                                : NULL;
    rs_scanner_submit(workspace->scanner, path, buffer ? buffer->str : NULL,
                      buffer ? buffer->len : 0, file->job);
}

/* The open files go first. */
bool lsp_workspace_submit(lsp_workspace *workspace) {
    for (int open = 1; open >= 0; open--)
        LSP_EACH (lsp_file, file, workspace->stale)
            if (file->open == open && is_input(file))
                submit(workspace, file);
    LSP_EACH (lsp_file, file, workspace->stale)
        file->queued = false;
    g_ptr_array_set_size(workspace->stale, 0);
    return g_hash_table_size(workspace->jobs) > 0;
}

bool lsp_workspace_collect(lsp_workspace *workspace, int wake_fd) {
    void *tag = NULL;
    rs_model *model = rs_scanner_next(workspace->scanner, wake_fd, &tag);
    if (!model)
        return false;
    lsp_job done = *(lsp_job *)tag;
    end_job(workspace, done.file);
    if (done.revision == done.file->revision)
        set_model(workspace, done.file, model);
    else
        rs_model_free(model);
    if (done.file->is_suspect)
        follow_headers(workspace, done.file);
    return true;
}

bool lsp_workspace_is_settled(const lsp_workspace *workspace) {
    return !workspace->survey_due && workspace->stale->len == 0 &&
           g_hash_table_size(workspace->jobs) == 0;
}

bool lsp_workspace_is_complete(const lsp_workspace *workspace) {
    LSP_EACH (const lsp_file, file, workspace->files)
        if (file->rank > 0 && !file->model)
            return false;
    return true;
}

bool lsp_workspace_is_busy_with_disk(const lsp_workspace *workspace) {
    enum { MANY = 8 };
    return workspace->disk_jobs > MANY;
}

bool lsp_workspace_follows_edits(const lsp_workspace *workspace) {
    LSP_EACH (const lsp_file, file, workspace->files)
        if (file->open && !lsp_model_fits_text(file))
            return false;
    return true;
}

bool lsp_workspace_fits_texts(const lsp_workspace *workspace) {
    LSP_EACH (const lsp_file, file, workspace->files)
        if (is_input(file) && !lsp_model_fits_text(file))
            return false;
    return !workspace->survey_due;
}
