/* The files of a workspace, each with a model that worker processes keep up to date. */
#ifndef RS_LSP_WORKSPACE_H
#define RS_LSP_WORKSPACE_H

#include "text.h"

#include <rewrite-scan/scan.h>

typedef enum { LSP_FILE_SOURCE, LSP_FILE_HEADER, LSP_FILE_OTHER } lsp_file_kind;

/* What tells that a file on disk has changed. */
typedef struct {
    int64_t seconds, nanoseconds, size, inode;
} lsp_stamp;

/* A file that the server has heard of: an input, a header, or the source behind a line marker. */
typedef struct {
    char *path;
    char *uri; /* as the editor spells it, once it has */
    lsp_file_kind kind;
    size_t rank; /* its place in link order, from 1; 0 if no workspace folder lists it */

    bool visited; /* a request named it, so it is read even if it is neither listed nor open */
    bool open;
    int version;
    lsp_text *text; /* the editor's while it is open, else loaded on demand */
    bool unsaved;
    lsp_stamp stamp;

    rs_model *model;         /* a header's serves only the requests on it */
    unsigned revision;       /* counts its changes */
    unsigned text_revision;  /* the last that changed its own text, and not only a header */
    unsigned model_revision; /* the one that the model shows */
    struct lsp_job *job;     /* the one that the scanner holds */
    bool queued;             /* it is in the workspace's `stale` */
    bool is_suspect;         /* the disk was surveyed while its job ran */
    bool is_setting;         /* a project or a list that says what is compiled */

    char *published; /* the diagnostics that the editor holds, as JSON; NULL for none */
    unsigned published_revision;
} lsp_file;

bool lsp_file_is_fresh(const lsp_file *file);
/* Whether the places in its model are those of its text, even if a header has changed since. */
bool lsp_model_fits_text(const lsp_file *file);
/* An editor opens ordinary C++ with the same server, and a new file starts empty. */
bool lsp_holds_objective_c(const lsp_file *file);

typedef struct {
    rs_options options;
    rs_scanner *scanner;
    char *build_folder;  /* found, where the options give none */
    char *plan_errors;   /* the lines and messages of what is wrong with the projects and lists */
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
/* Whether so many files are still to be read that nobody should wait for them. */
bool lsp_workspace_is_busy_with_disk(const lsp_workspace *workspace);
/* Whether each open file, and whether every input, has a model that fits its text. */
bool lsp_workspace_follows_edits(const lsp_workspace *workspace);
bool lsp_workspace_fits_texts(const lsp_workspace *workspace);

#endif
