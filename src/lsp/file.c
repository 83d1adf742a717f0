/* A file's entry, and its stamp. */
#include "file.h"

#include <string.h>
#include <sys/stat.h>

#ifdef __APPLE__
#define st_ctim st_ctimespec
#endif

static lsp_file_kind kind_of(const char *path) {
    if (rs_is_source(path))
        return LSP_FILE_SOURCE;
    return rs_is_header(path) ? LSP_FILE_HEADER : LSP_FILE_OTHER;
}

lsp_file *lsp_file_new(const char *path) {
    lsp_file *file = g_new0(lsp_file, 1);
    file->path = g_canonicalize_filename(path, NULL);
    file->uri = g_filename_to_uri(file->path, NULL, NULL);
    file->kind = kind_of(path);
    lsp_file_restamp(file);
    return file;
}

void lsp_file_free(lsp_file *file) {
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

bool lsp_holds_objective_c(const lsp_file *file) {
    static const char *const codes[] = {"not-rewriter-output", "empty-input", NULL};
    if (!file->model)
        return false;
    RS_EACH (diagnostic, file->model->diagnostics)
        if (g_strv_contains(codes, diagnostic->code))
            return false;
    return true;
}

bool lsp_file_restamp(lsp_file *file) {
    struct stat status;
    lsp_stamp last = file->stamp;
    file->stamp = stat(file->path, &status) == 0
                      ? (lsp_stamp){status.st_ctim.tv_sec, status.st_ctim.tv_nsec, status.st_size,
                                    (int64_t)status.st_ino}
                      : (lsp_stamp){0};
    return memcmp(&last, &file->stamp, sizeof last) != 0;
}
