/* Code lenses on the methods that compete: "replaced by Person (Test)", "replaces Person". */
#include "request.h"
#include "rpc.h"

#include <string.h>

enum { MAX_NAMED = 3 };

static char *winner_title(const rs_entry *winner) {
    GString *title = g_string_new("replaces ");
    for (size_t i = 0; i < MIN(winner->hides.count, MAX_NAMED); i++) {
        g_autofree char *owner = lsp_entry_owner(winner->hides.items[i]);
        g_string_append_printf(title, "%s%s", i > 0 ? ", " : "", owner);
    }
    if (winner->hides.count > MAX_NAMED)
        g_string_append_printf(title, " and %zu more", winner->hides.count - MAX_NAMED);
    return g_string_free(title, FALSE);
}

static void add_lens(cJSON *lenses, const lsp_request *request, const lsp_entity *method,
                     const rs_entry *winner) {
    bool wins = g_strcmp0(winner->category ? winner->category->name : NULL, method->category) == 0;
    const rs_entry *rival = wins ? winner->hides.items[0] : winner;
    g_autofree char *owner = lsp_entry_owner(winner);
    g_autofree char *title = wins ? winner_title(winner) : g_strconcat("replaced by ", owner, NULL);

    cJSON *lens = lsp_add_object(lenses);
    lsp_span anchor = lsp_entity_anchor(request->text, method, method->location);
    cJSON_AddItemToObject(lens, "range", lsp_text_range(request->text, anchor));
    cJSON *command = cJSON_AddObjectToObject(lens, "command");
    cJSON_AddStringToObject(command, "title", title);
    cJSON_AddStringToObject(command, "command", LSP_SHOW_COMMAND);
    cJSON_AddItemToArray(cJSON_AddArrayToObject(command, "arguments"),
                         lsp_method_location(request->session, rival->method));
}

/* The runtime calls every +load, and a direct method is in no list. */
static bool can_compete(const lsp_entity *entity) {
    return lsp_is_definition(entity) && !entity->method->direct &&
           !(entity->class_side && strcmp(entity->name, "load") == 0);
}

cJSON *lsp_code_lenses(lsp_request *request) {
    const lsp_program *program = lsp_session_program(request->session);
    cJSON *lenses = cJSON_CreateArray();
    const rs_runtime_class *class = NULL;
    LSP_EACH (const lsp_entity, entity, request->entities) {
        if (entity->implemented)
            class = lsp_program_class(program, entity->class_name, request->file);
        if (!class || !can_compete(entity) ||
            !lsp_is_in(request->session, entity->location, request->file))
            continue;
        const rs_entry *winner = rs_find_method(class, entity->name, entity->class_side);
        if (winner && winner->hides.count > 0)
            add_lens(lenses, request, entity, winner);
    }
    return lenses;
}

cJSON *lsp_execute_command(lsp_request *request) {
    const cJSON *location = cJSON_GetArrayItem(lsp_member(request->params, "arguments"), 0);
    const char *uri = lsp_string(location, "uri");
    if (!lsp_workspace_file_at(request->session->workspace, uri) ||
        !lsp_client_can(request->session, "window.showDocument.support"))
        return NULL;
    cJSON *params = cJSON_CreateObject();
    cJSON_AddStringToObject(params, "uri", uri);
    cJSON_AddTrueToObject(params, "takeFocus");
    cJSON_AddItemToObject(params, "selection",
                          cJSON_Duplicate(lsp_member(location, "range"), true));
    lsp_ask("window/showDocument", params);
    return NULL;
}
