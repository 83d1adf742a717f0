/* The server's life, and its loop: take the editor's messages, and between them do the work. */
#include "server.h"

#include "request.h"
#include "sync.h"

#include <signal.h>
#include <string.h>
#include <unistd.h>

/* Work that nobody waits for starts after this pause in the editor's messages. */
enum { QUIET_MILLISECONDS = 40 };

/* How far the reading of files from disk has come. All zero to start with. */
typedef struct {
    enum { PROGRESS_IDLE, PROGRESS_ASKED, PROGRESS_SHOWN, PROGRESS_REFUSED } state;
    int request_id;
    unsigned round; /* makes each token new */
    size_t total, left;
    size_t percentage;
} progress_bar;

typedef struct {
    enum { STARTING, RUNNING, SHUT_DOWN } phase;
    const lsp_setup *setup;
    bool exiting;
    lsp_inbox inbox;
    lsp_session session;
    lsp_queue queue;
    progress_bar progress;
    unsigned published_revision; /* of the workspace */
} server;

/* ---- The progress bar ---- */

static cJSON *progress_params(const progress_bar *progress) {
    g_autofree char *token = g_strdup_printf("rewrite-scan/%u", progress->round);
    cJSON *params = cJSON_CreateObject();
    cJSON_AddStringToObject(params, "token", token);
    return params;
}

static void report_progress(const progress_bar *progress, const char *kind) {
    cJSON *params = progress_params(progress), *value = cJSON_AddObjectToObject(params, "value");
    g_autofree char *message =
        g_strdup_printf("%zu/%zu", progress->total - progress->left, progress->total);
    cJSON_AddStringToObject(value, "kind", kind);
    cJSON_AddStringToObject(value, "message", message);
    if (g_str_equal(kind, "begin"))
        cJSON_AddStringToObject(value, "title", "Reading Objective-C");
    if (!g_str_equal(kind, "end"))
        cJSON_AddNumberToObject(value, "percentage", (double)progress->percentage);
    lsp_notify("$/progress", params);
}

/* `left` is the number of files that are still to be read. */
static void update_progress(progress_bar *progress, size_t left) {
    if (progress->state == PROGRESS_IDLE) {
        /* One file is read too soon for a progress bar. */
        if (left < 2)
            return;
        *progress = (progress_bar){PROGRESS_ASKED, .round = progress->round + 1};
        progress->request_id = lsp_ask("window/workDoneProgress/create", progress_params(progress));
    }
    progress->total += left - MIN(left, progress->left);
    progress->left = left;
    if (progress->state != PROGRESS_SHOWN)
        return;
    size_t percentage = 100 * (progress->total - left) / progress->total;
    if (left == 0) {
        report_progress(progress, "end");
        progress->state = PROGRESS_IDLE;
    } else if (percentage > progress->percentage) {
        progress->percentage = percentage;
        report_progress(progress, "report");
    }
}

static void take_response(progress_bar *progress, const cJSON *response) {
    if (progress->state != PROGRESS_ASKED ||
        cJSON_GetNumberValue(lsp_member(response, "id")) != progress->request_id)
        return;
    progress->state = lsp_member(response, "error") ? PROGRESS_REFUSED : PROGRESS_SHOWN;
    if (progress->state == PROGRESS_SHOWN)
        report_progress(progress, "begin");
}

/* ---- Messages ---- */

static void initialize(server *self, const cJSON *id, const cJSON *params) {
    if (!cJSON_IsObject(params)) {
        lsp_refuse(id, LSP_INVALID_PARAMS, "params must be an object");
        return;
    }
    self->phase = RUNNING;
    self->session.capabilities = cJSON_Duplicate(lsp_member(params, "capabilities"), true);

    cJSON *result = cJSON_CreateObject();
    cJSON *capabilities = cJSON_AddObjectToObject(result, "capabilities");
    cJSON_AddStringToObject(capabilities, "positionEncoding", "utf-16");
    lsp_announce_sync(capabilities);
    lsp_announce_features(capabilities);
    cJSON *info = cJSON_AddObjectToObject(result, "serverInfo");
    cJSON_AddStringToObject(info, "name", "rewrite-scan");
    cJSON_AddStringToObject(info, "version", RS_VERSION);
    lsp_reply(id, result);

    lsp_workspace *workspace = self->session.workspace;
    lsp_add_initial_folders(workspace, params);
    const char *root = workspace->folders->len > 0 ? workspace->folders->pdata[0] : ".";
    g_autofree char *problem = self->setup->configure(root, self->setup->data);
    if (problem)
        lsp_show_message(RS_ERROR, problem);
    workspace->options = *self->setup->options;
    lsp_workspace_survey(workspace);
}

/* A request that waits only for its document still gets its answer. */
static void shut_down(server *self, const cJSON *id) {
    lsp_workspace *workspace = self->session.workspace;
    while (lsp_queue_awaits_document(&self->queue) && lsp_workspace_submit(workspace) &&
           lsp_workspace_collect(workspace, -1))
        lsp_queue_answer_ready(&self->queue);
    lsp_queue_cancel_all(&self->queue);
    self->phase = SHUT_DOWN;
    lsp_reply(id, NULL);
}

static void take_request(server *self, const char *method, const cJSON *message) {
    const cJSON *id = lsp_member(message, "id");
    bool initializing = strcmp(method, "initialize") == 0;
    if (self->phase == SHUT_DOWN)
        lsp_refuse(id, LSP_INVALID_REQUEST, "the server has been shut down");
    else if (initializing && self->phase == STARTING)
        initialize(self, id, lsp_member(message, "params"));
    else if (initializing)
        lsp_refuse(id, LSP_INVALID_REQUEST, "the server is initialized already");
    else if (self->phase == STARTING)
        lsp_refuse(id, LSP_NOT_INITIALIZED, "the first request must be initialize");
    else if (strcmp(method, "shutdown") == 0)
        shut_down(self, id);
    else
        lsp_queue_add(&self->queue, message);
}

static void take_notification(server *self, const char *method, const cJSON *params) {
    self->exiting = strcmp(method, "exit") == 0;
    if (self->phase != RUNNING)
        return;
    if (strcmp(method, "initialized") == 0)
        lsp_watch_files(&self->session);
    else if (strcmp(method, "$/cancelRequest") == 0)
        lsp_queue_cancel(&self->queue, lsp_member(params, "id"));
    else
        lsp_synchronize(&self->queue, method, params);
}

static void take_message(server *self, const cJSON *message) {
    const char *method = lsp_string(message, "method");
    const cJSON *id = lsp_member(message, "id");
    bool valid_id = cJSON_IsNumber(id) || cJSON_IsString(id);
    bool has_outcome = lsp_member(message, "result") || lsp_member(message, "error");
    if (!method && has_outcome)
        take_response(&self->progress, message);
    else if (g_strcmp0(lsp_string(message, "jsonrpc"), "2.0") != 0 || !method || (id && !valid_id))
        lsp_refuse(valid_id ? id : NULL, LSP_INVALID_REQUEST, "not a JSON-RPC 2.0 message");
    else if (id)
        take_request(self, method, message);
    else
        take_notification(self, method, lsp_member(message, "params"));
}

static void receive(server *self) {
    self->exiting = !lsp_inbox_fill(&self->inbox);
    for (cJSON *message = NULL; !self->exiting && (message = lsp_inbox_take(&self->inbox));) {
        if (self->phase == RUNNING && !lsp_client_can(&self->session, LSP_WATCHES_FILES) &&
            lsp_member(message, "method"))
            lsp_workspace_suspect_disk(self->session.workspace);
        take_message(self, message);
        cJSON_Delete(message);
    }
}

/* ---- Work ---- */

static void publish(server *self) {
    self->published_revision = self->session.workspace->revision;
    lsp_publish_diagnostics(&self->session);
    lsp_workspace_unload_texts(self->session.workspace);
    if (lsp_client_can(&self->session, LSP_REFRESHES_LENSES))
        lsp_ask("workspace/codeLens/refresh", NULL);
}

/* Whether an open file has been read, and has had no diagnostics since. */
static bool owes_open_file(const lsp_workspace *workspace) {
    LSP_EACH (const lsp_file, file, workspace->files)
        if (file->open && file->kind != LSP_FILE_HEADER && lsp_file_is_fresh(file) &&
            file->published_revision != file->revision)
            return true;
    return false;
}

/* Does one piece of work. False if there is none, or if a message has come. */
static bool work(server *self) {
    lsp_workspace *workspace = self->session.workspace;
    bool reading = lsp_workspace_submit(workspace);
    lsp_queue_answer_ready(&self->queue);
    if (lsp_client_can(&self->session, "window.workDoneProgress"))
        update_progress(&self->progress, workspace->disk_jobs);
    if (reading && workspace->survey_due) {
        lsp_workspace_survey(workspace);
        return true;
    }
    if (lsp_workspace_is_busy_with_disk(workspace) && owes_open_file(workspace) &&
        lsp_workspace_follows_edits(workspace) && !lsp_input_arrives_within(0))
        publish(self); /* it does not wait for all the others */
    if (reading)
        return lsp_workspace_collect(workspace, STDIN_FILENO);
    if (!workspace->survey_due && self->published_revision == workspace->revision)
        return false;
    if (lsp_input_arrives_within(self->queue.waiting.length > 0 ? 0 : QUIET_MILLISECONDS))
        return false;
    if (workspace->survey_due)
        lsp_workspace_survey(workspace);
    else
        publish(self);
    return true;
}

int lsp_serve(const lsp_setup *setup) {
    signal(SIGPIPE, SIG_IGN);
    server self = {.setup = setup,
                   .session = {.check_options = setup->check_options,
                               .workspace = lsp_workspace_new(setup->options)}};
    self.queue.session = &self.session;
    while (!self.exiting)
        if (self.phase != RUNNING || !work(&self))
            receive(&self);

    lsp_queue_cancel_all(&self.queue);
    lsp_inbox_clear(&self.inbox);
    lsp_session_clear(&self.session);
    return self.phase == SHUT_DOWN ? 0 : 1;
}
