/* Requests for the features, each kept until the models that it needs are fresh. */
#ifndef RS_LSP_QUEUE_H
#define RS_LSP_QUEUE_H

#include "rpc.h"
#include "session.h"

typedef struct {
    lsp_session *session;
    GQueue waiting;
} lsp_queue;

/* Replies at once if it can: with the answer, or with an error. */
void lsp_queue_add(lsp_queue *queue, const cJSON *message);
void lsp_queue_answer_ready(lsp_queue *queue);

/* Whether a request waits for nothing but its own document. */
bool lsp_queue_awaits_document(const lsp_queue *queue);

void lsp_queue_cancel(lsp_queue *queue, const cJSON *id);
void lsp_queue_cancel_all(lsp_queue *queue);
/* Refuses the requests that point at a position in text that has since changed. */
void lsp_queue_outdate(lsp_queue *queue, const lsp_file *file);

/* Adds the features to ServerCapabilities. */
void lsp_announce_features(cJSON *capabilities);

#endif
