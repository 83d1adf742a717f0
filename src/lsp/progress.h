/* Tells the editor how far the reading of files from disk has come. */
#ifndef RS_LSP_PROGRESS_H
#define RS_LSP_PROGRESS_H

#include <cJSON.h>
#include <stddef.h>

/* All zero to start with. */
typedef struct {
    enum { LSP_PROGRESS_IDLE, LSP_PROGRESS_ASKED, LSP_PROGRESS_SHOWN, LSP_PROGRESS_REFUSED } state;
    int request_id;
    unsigned round; /* makes each token new */
    size_t total, left;
    size_t percentage;
} lsp_progress;

/* `left` is the number of files that are still to be read. */
void lsp_progress_update(lsp_progress *progress, size_t left);

/* Takes any response from the editor. */
void lsp_progress_take_response(lsp_progress *progress, const cJSON *response);

#endif
