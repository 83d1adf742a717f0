/* One file that the server has heard of: an input, a header, or the source behind a line marker. */
#ifndef RS_LSP_FILE_H
#define RS_LSP_FILE_H

#include "text.h"

typedef enum { LSP_FILE_SOURCE, LSP_FILE_HEADER, LSP_FILE_OTHER } lsp_file_kind;

/* What tells that a file on disk has changed. */
typedef struct {
    int64_t seconds, nanoseconds, size, inode;
} lsp_stamp;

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
    unsigned model_revision; /* the one that the model shows */
    struct lsp_job *job;     /* the one that the scanner holds */
    bool queued;
    bool is_suspect; /* the disk was surveyed while its job ran */
    bool is_setting; /* a project or a list that says what is compiled */

    char *published; /* the diagnostics that the editor holds, as JSON; NULL for none */
    unsigned published_revision;
} lsp_file;

lsp_file *lsp_file_new(const char *path);
void lsp_file_free(lsp_file *file);

bool lsp_file_is_fresh(const lsp_file *file);
/* An editor opens ordinary C++ with the same server, and a new file starts empty. */
bool lsp_holds_objective_c(const lsp_file *file);

/* Takes a new stamp, and says whether it differs from the last. */
bool lsp_file_restamp(lsp_file *file);

#endif
