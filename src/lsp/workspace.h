/* The files of a workspace, each with a model that worker processes keep up to date. */
#ifndef RS_LSP_WORKSPACE_H
#define RS_LSP_WORKSPACE_H

#include "file.h"

#include <rewrite-scan/scan.h>

typedef struct {
    rs_options options;
    rs_scanner *scanner;
    char *build_folder;  /* found, where the options give none */
    GPtrArray *folders;  /* paths */
    int64_t listed_at;   /* when they were last listed, in seconds */
    GPtrArray *files;    /* of lsp_file; each lives as long as the workspace */
    GHashTable *by_path; /* every spelling met so far, and the real path */
    GPtrArray *loaded;   /* of lsp_file: those whose text came from disk */

    GPtrArray *stale; /* of lsp_file: changed, and not yet handed to the scanner */
    GHashTable *jobs; /* those that the scanner holds */
    size_t disk_jobs; /* of these, the ones that read from disk */
    int64_t next_survey_at;
    bool survey_due, restart_due;
    unsigned revision; /* counts the changes to the set of models */
} lsp_workspace;

lsp_workspace *lsp_workspace_new(const rs_options *options);
void lsp_workspace_free(lsp_workspace *workspace);

/* Makes the entry if there is none. NULL for a URI that names no local file. */
lsp_file *lsp_workspace_file(lsp_workspace *workspace, const char *path);
lsp_file *lsp_workspace_file_at(lsp_workspace *workspace, const char *uri);

/* Text that came from disk is valid until it is unloaded. */
const lsp_text *lsp_workspace_text(lsp_workspace *workspace, lsp_file *file);
void lsp_workspace_unload_texts(lsp_workspace *workspace);

/* What the editor reports. */
void lsp_workspace_set_folder(lsp_workspace *workspace, const char *uri, bool present);
void lsp_workspace_open(lsp_workspace *workspace, lsp_file *file, const char *text);
/* False, with the rest left out, at a change that is malformed. */
bool lsp_workspace_edit(lsp_workspace *workspace, lsp_file *file, const cJSON *changes);
void lsp_workspace_close(lsp_workspace *workspace, lsp_file *file);
void lsp_workspace_visit(lsp_workspace *workspace, lsp_file *file); /* a request names it */
void lsp_workspace_touch(lsp_workspace *workspace, lsp_file *file); /* it changed on disk */

/* Lists the folders again, and marks as stale what has changed on disk. */
void lsp_workspace_survey(lsp_workspace *workspace);

/* For an editor that reports no changes on disk: calls for a survey, unless the last is recent. */
void lsp_workspace_suspect_disk(lsp_workspace *workspace);

/* Hands stale files to the scanner, and says whether it has any job. */
bool lsp_workspace_submit(lsp_workspace *workspace);
/* Waits for one model. False if `wake_fd` became readable first. */
bool lsp_workspace_collect(lsp_workspace *workspace, int wake_fd);

/* Whether every model is up to date. */
bool lsp_workspace_is_settled(const lsp_workspace *workspace);

/* Whether every listed file has a model, be it an old one. */
bool lsp_workspace_is_complete(const lsp_workspace *workspace);
/* Whether the open files are read, and many others are not. */
bool lsp_workspace_is_busy_with_disk(const lsp_workspace *workspace);

#endif
