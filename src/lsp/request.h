/* The features: a request for one, and the functions that answer it. */
#ifndef RS_LSP_REQUEST_H
#define RS_LSP_REQUEST_H

#include "session.h"

typedef struct {
    lsp_session *session;
    const cJSON *params;
    /* For a request on a document. Its model is fresh. */
    lsp_file *file;
    const lsp_text *text;
    const GPtrArray *entities;
    size_t offset;      /* of the position, if it has one */
    bool has_workspace; /* it has waited for the other files */
    /* Set by an answer that needs files which are not read yet: it is then asked for again. */
    bool deferred;
} lsp_request;

/* Each gives the result, or NULL for null. */
cJSON *lsp_document_symbols(lsp_request *request);
cJSON *lsp_workspace_symbols(lsp_request *request);
cJSON *lsp_folding_ranges(lsp_request *request);
cJSON *lsp_hover(lsp_request *request);
cJSON *lsp_definition(lsp_request *request);
cJSON *lsp_implementation(lsp_request *request);
cJSON *lsp_code_lenses(lsp_request *request);
cJSON *lsp_code_actions(lsp_request *request);
cJSON *lsp_execute_command(lsp_request *request);

/* Checks the models that are there, and tells the editor of each file whose diagnostics changed. */
void lsp_publish_diagnostics(lsp_session *session);

/* The one command: a code lens runs it to show the Location that is its argument. */
#define LSP_SHOW_COMMAND "rewrite-scan.show"

#endif
