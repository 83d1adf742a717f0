/* The editor's notifications about documents, folders and files on disk. */
#include "sync.h"

#include <string.h>

void lsp_announce_sync(cJSON *capabilities) {
    enum { INCREMENTAL = 2 };
    cJSON *sync = cJSON_AddObjectToObject(capabilities, "textDocumentSync");
    cJSON_AddTrueToObject(sync, "openClose");
    cJSON_AddNumberToObject(sync, "change", INCREMENTAL);
    cJSON_AddTrueToObject(sync, "save");
    cJSON *folders = cJSON_AddObjectToObject(cJSON_AddObjectToObject(capabilities, "workspace"),
                                             "workspaceFolders");
    cJSON_AddTrueToObject(folders, "supported");
    cJSON_AddTrueToObject(folders, "changeNotifications");
}

static void set_folders(lsp_workspace *workspace, const cJSON *folders, bool present) {
    const cJSON *folder = NULL;
    cJSON_ArrayForEach (folder, folders)
        lsp_workspace_set_folder(workspace, lsp_string(folder, "uri"), present);
}

void lsp_add_initial_folders(lsp_workspace *workspace, const cJSON *params) {
    set_folders(workspace, lsp_member(params, "workspaceFolders"), true);
    if (workspace->folders->len == 0)
        lsp_workspace_set_folder(workspace, lsp_string(params, "rootUri"), true);
}

void lsp_watch_files(const lsp_session *session) {
    static const char *const patterns[] = {"**/*.{m,mm,M,cpp,h,hh,hpp,pch,inc,def,a,dylib}",
                                           "**/*.{pbxproj,xcconfig,xcworkspacedata}",
                                           ("**/" RS_COMPILE_COMMANDS)};
    if (!lsp_client_can(session, LSP_WATCHES_FILES))
        return;
    cJSON *params = cJSON_CreateObject();
    cJSON *registration = lsp_add_object(cJSON_AddArrayToObject(params, "registrations"));
    cJSON_AddStringToObject(registration, "id", "files");
    cJSON_AddStringToObject(registration, "method", "workspace/didChangeWatchedFiles");
    cJSON *watchers = cJSON_AddArrayToObject(
        cJSON_AddObjectToObject(registration, "registerOptions"), "watchers");
    for (size_t i = 0; i < G_N_ELEMENTS(patterns); i++)
        cJSON_AddStringToObject(lsp_add_object(watchers), "globPattern", patterns[i]);
    lsp_ask("client/registerCapability", params);
}

/* A notification has no reply that could carry an error. */
static void log_error(const char *method, const char *problem) {
    enum { ERROR = 1 };
    g_autofree char *message = g_strdup_printf("%s: %s", method, problem);
    cJSON *params = cJSON_CreateObject();
    cJSON_AddNumberToObject(params, "type", ERROR);
    cJSON_AddStringToObject(params, "message", message);
    lsp_notify("window/logMessage", params);
}

/* These give what is wrong with the notification, or NULL. */

static const char *did_open(lsp_workspace *workspace, lsp_file *file, const cJSON *params) {
    const char *text = lsp_string(params, "textDocument.text");
    if (!text)
        return "textDocument.text must be a string";
    g_free(file->uri);
    file->uri = g_strdup(lsp_string(params, "textDocument.uri"));
    lsp_workspace_open(workspace, file, text);
    return NULL;
}

static const char *did_change(lsp_workspace *workspace, lsp_file *file, const cJSON *params) {
    const cJSON *changes = lsp_member(params, "contentChanges");
    if (!file->open)
        return "the document is not open";
    if (!cJSON_IsArray(changes) || !lsp_workspace_edit(workspace, file, changes))
        return "a change is malformed; close and open the document to bring it back in step";
    return NULL;
}

static void synchronize_document(lsp_queue *queue, const char *method, const cJSON *params) {
    lsp_workspace *workspace = queue->session->workspace;
    lsp_file *file = lsp_workspace_file_at(workspace, lsp_string(params, "textDocument.uri"));
    if (!file)
        return;
    unsigned revision = file->revision;
    const char *problem = NULL;
    if (strcmp(method, "textDocument/didOpen") == 0) {
        problem = did_open(workspace, file, params);
    } else if (strcmp(method, "textDocument/didChange") == 0) {
        problem = did_change(workspace, file, params);
    } else if (strcmp(method, "textDocument/didClose") == 0) {
        lsp_workspace_close(workspace, file);
    } else if (strcmp(method, "textDocument/didSave") == 0) {
        file->unsaved = false;
        lsp_workspace_touch(workspace, file);
    }
    if (problem)
        log_error(method, problem);
    const cJSON *version = lsp_member(params, "textDocument.version");
    if (cJSON_IsNumber(version))
        file->version = version->valueint;
    if (file->revision != revision)
        lsp_queue_outdate(queue, file);
}

void lsp_synchronize(lsp_queue *queue, const char *method, const cJSON *params) {
    lsp_workspace *workspace = queue->session->workspace;
    if (g_str_has_prefix(method, "textDocument/")) {
        synchronize_document(queue, method, params);
    } else if (strcmp(method, "workspace/didChangeWorkspaceFolders") == 0) {
        set_folders(workspace, lsp_member(params, "event.removed"), false);
        set_folders(workspace, lsp_member(params, "event.added"), true);
    } else if (strcmp(method, "workspace/didChangeWatchedFiles") == 0) {
        const cJSON *change = NULL;
        cJSON_ArrayForEach (change, lsp_member(params, "changes")) {
            lsp_file *file = lsp_workspace_file_at(workspace, lsp_string(change, "uri"));
            if (file)
                lsp_workspace_touch(workspace, file);
        }
    }
}
