/* The table of features, and the requests that wait for their models. */
#include "queue.h"

#include "request.h"

#include <string.h>

enum { DOCUMENT = 1, POSITION = 2, WORKSPACE = 4 };

typedef struct {
    const char *method, *capability;
    cJSON *(*answer)(lsp_request *request);
    unsigned needs;
} lsp_feature;

static const lsp_feature features[] = {
    {"textDocument/documentSymbol", "documentSymbolProvider", lsp_document_symbols, DOCUMENT},
    {"textDocument/foldingRange", "foldingRangeProvider", lsp_folding_ranges, DOCUMENT},
    {"textDocument/hover", "hoverProvider", lsp_hover, DOCUMENT | POSITION},
    {"textDocument/definition", "definitionProvider", lsp_definition, DOCUMENT | POSITION},
    {"textDocument/implementation", "implementationProvider", lsp_implementation,
     DOCUMENT | POSITION | WORKSPACE},
    {"textDocument/codeLens", NULL, lsp_code_lenses, DOCUMENT | WORKSPACE},
    {"textDocument/codeAction", "codeActionProvider", lsp_code_actions, DOCUMENT},
    {"workspace/symbol", "workspaceSymbolProvider", lsp_workspace_symbols, WORKSPACE},
    {"workspace/executeCommand", NULL, lsp_execute_command, 0}};

typedef struct {
    cJSON *message;
    const lsp_feature *feature;
    unsigned needs;
    lsp_file *file;
    gint64 came_at;
} waiting_request;

void lsp_announce_features(cJSON *capabilities) {
    for (size_t i = 0; i < G_N_ELEMENTS(features); i++)
        if (features[i].capability)
            cJSON_AddTrueToObject(capabilities, features[i].capability);
    cJSON_AddFalseToObject(cJSON_AddObjectToObject(capabilities, "codeLensProvider"),
                           "resolveProvider");
    cJSON_AddItemToObject(cJSON_AddObjectToObject(capabilities, "executeCommandProvider"),
                          "commands",
                          cJSON_CreateStringArray((const char *[]){LSP_SHOW_COMMAND}, 1));
}

static const cJSON *id_of(const waiting_request *waiting) {
    return lsp_member(waiting->message, "id");
}

/* Old models will do for lenses while only headers have changed, as the editor is told to ask
 * again. They do for any request that has waited a moment while many files are read. */
static bool is_ready(const lsp_queue *queue, const waiting_request *waiting) {
    enum { PATIENCE_MICROSECONDS = 300000 };
    const lsp_workspace *workspace = queue->session->workspace;
    bool needs_workspace = waiting->needs & WORKSPACE;
    if (needs_workspace ? lsp_workspace_is_settled(workspace)
                        : !waiting->file || lsp_file_is_fresh(waiting->file))
        return true;
    if (waiting->feature->answer == lsp_code_lenses && lsp_workspace_fits_texts(workspace) &&
        lsp_model_fits_text(waiting->file) && lsp_client_can(queue->session, LSP_REFRESHES_LENSES))
        return true;
    if (!lsp_workspace_is_busy_with_disk(workspace) ||
        (waiting->file && !lsp_model_fits_text(waiting->file)))
        return false;
    return !needs_workspace ||
           (lsp_workspace_is_complete(workspace) && lsp_workspace_follows_edits(workspace) &&
            g_get_monotonic_time() - waiting->came_at > PATIENCE_MICROSECONDS);
}

static cJSON *answer_on_document(lsp_request *request, const lsp_feature *feature) {
    lsp_file *file = request->file;
    g_autoptr(GPtrArray) entities = lsp_entities(file->model, true);
    request->entities = entities;
    request->text = lsp_workspace_text(request->session->workspace, file);
    if (feature->needs & POSITION)
        request->offset = lsp_text_offset(request->text, lsp_member(request->params, "position"));
    return feature->answer(request);
}

/* False if the request has to wait. */
static bool try_to_answer(lsp_queue *queue, waiting_request *waiting) {
    if (!is_ready(queue, waiting))
        return false;
    lsp_request request = {queue->session, lsp_member(waiting->message, "params"), waiting->file};
    request.has_workspace = waiting->needs & WORKSPACE;
    cJSON *result = waiting->file ? answer_on_document(&request, waiting->feature)
                                  : waiting->feature->answer(&request);
    if (request.deferred)
        waiting->needs |= WORKSPACE;
    else
        lsp_reply(id_of(waiting), result);
    lsp_workspace_unload_texts(queue->session->workspace);
    return !request.deferred;
}

static void forget(lsp_queue *queue, GList *link) {
    waiting_request *waiting = link->data;
    cJSON_Delete(waiting->message);
    g_free(waiting);
    g_queue_delete_link(&queue->waiting, link);
}

static const lsp_feature *find_feature(const char *method) {
    for (size_t i = 0; i < G_N_ELEMENTS(features); i++)
        if (strcmp(features[i].method, method) == 0)
            return &features[i];
    return NULL;
}

static const char *parameter_problem(const lsp_feature *feature, const cJSON *params) {
    if ((feature->needs & DOCUMENT) && !lsp_string(params, "textDocument.uri"))
        return "textDocument.uri must be a string";
    if ((feature->needs & POSITION) && !lsp_is_position(lsp_member(params, "position")))
        return "position must have a line and a character, neither below 0";
    if (feature->answer == lsp_workspace_symbols && !lsp_string(params, "query"))
        return "query must be a string";
    if (feature->answer == lsp_execute_command &&
        g_strcmp0(lsp_string(params, "command"), LSP_SHOW_COMMAND) != 0)
        return "the only command is " LSP_SHOW_COMMAND;
    return NULL;
}

void lsp_queue_add(lsp_queue *queue, const cJSON *message) {
    const cJSON *id = lsp_member(message, "id"), *params = lsp_member(message, "params");
    const lsp_feature *feature = find_feature(lsp_string(message, "method"));
    const char *problem = feature ? parameter_problem(feature, params) : "no such method";
    if (problem) {
        lsp_refuse(id, feature ? LSP_INVALID_PARAMS : LSP_METHOD_NOT_FOUND, problem);
        return;
    }
    lsp_file *file = NULL;
    if (feature->needs & DOCUMENT) {
        const char *uri = lsp_string(params, "textDocument.uri");
        if (!(file = lsp_workspace_file_at(queue->session->workspace, uri))) {
            lsp_reply(id, NULL);
            return;
        }
        lsp_workspace_visit(queue->session->workspace, file);
    }
    waiting_request *waiting = g_new(waiting_request, 1);
    *waiting = (waiting_request){cJSON_Duplicate(message, true), feature, feature->needs, file,
                                 g_get_monotonic_time()};
    g_queue_push_tail(&queue->waiting, waiting);
    if (try_to_answer(queue, waiting))
        forget(queue, queue->waiting.tail);
}

/* The body may forget `link`. */
#define EACH_LINK(link, queue)                                                                     \
    for (GList * (link) = (queue)->waiting.head, *next = NULL;                                     \
         (link) && (next = (link)->next, true); (link) = next)

void lsp_queue_answer_ready(lsp_queue *queue) {
    /* First those that need no analysis of the workspace. */
    for (unsigned workspace = 0; workspace <= WORKSPACE; workspace += WORKSPACE) {
        EACH_LINK (link, queue) {
            waiting_request *waiting = link->data;
            if ((waiting->needs & WORKSPACE) == workspace && try_to_answer(queue, waiting))
                forget(queue, link);
        }
    }
}

bool lsp_queue_awaits_document(const lsp_queue *queue) {
    EACH_LINK (link, queue)
        if (!(((const waiting_request *)link->data)->needs & WORKSPACE))
            return true;
    return false;
}

static void refuse(lsp_queue *queue, GList *link, lsp_error code, const char *reason) {
    lsp_refuse(id_of(link->data), code, reason);
    forget(queue, link);
}

void lsp_queue_cancel(lsp_queue *queue, const cJSON *id) {
    EACH_LINK (link, queue)
        if (cJSON_Compare(id_of(link->data), id, true))
            refuse(queue, link, LSP_REQUEST_CANCELLED, "cancelled");
}

void lsp_queue_cancel_all(lsp_queue *queue) {
    EACH_LINK (link, queue)
        refuse(queue, link, LSP_REQUEST_CANCELLED, "the server is shutting down");
}

void lsp_queue_outdate(lsp_queue *queue, const lsp_file *file) {
    EACH_LINK (link, queue) {
        const waiting_request *waiting = link->data;
        if (waiting->file == file && (waiting->needs & POSITION))
            refuse(queue, link, LSP_CONTENT_MODIFIED, "the document has changed");
    }
}
