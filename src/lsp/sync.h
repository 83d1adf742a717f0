/* The notifications that keep the workspace in step with the editor. */
#ifndef RS_LSP_SYNC_H
#define RS_LSP_SYNC_H

#include "queue.h"

/* Adds them to ServerCapabilities. */
void lsp_announce_sync(cJSON *capabilities);

/* Takes the folders from InitializeParams. */
void lsp_add_initial_folders(lsp_workspace *workspace, const cJSON *params);

/* Asks the editor to report changes on disk, if it can. */
void lsp_watch_files(const lsp_session *session);

/* Any other notification is ignored, as the protocol asks. */
void lsp_synchronize(lsp_queue *queue, const char *method, const cJSON *params);

#endif
