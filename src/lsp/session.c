#include "session.h"

#include "rpc.h"

#include <string.h>

bool lsp_client_can(const lsp_session *session, const char *path) {
    return cJSON_IsTrue(lsp_member(session->capabilities, path));
}

const lsp_program *lsp_session_program(lsp_session *session) {
    if (!session->program || session->program->revision != session->workspace->revision) {
        lsp_program_free(session->program);
        session->program = lsp_program_new(session->workspace);
    }
    return session->program;
}

bool lsp_is_in(lsp_session *session, const rs_location *location, const lsp_file *file) {
    return location && location->file &&
           lsp_workspace_file(session->workspace, location->file) == file;
}

lsp_span lsp_anchor(const lsp_text *text, const rs_location *location, const char *symbol,
                    const char *name) {
    lsp_span whole = lsp_text_span(text, location);
    g_autofree char *first_word = name ? g_strndup(name, strcspn(name, ":")) : NULL;
    const char *words[] = {symbol, first_word};
    for (size_t i = 0; i < G_N_ELEMENTS(words); i++) {
        lsp_span found = lsp_text_find_word(text, whole, words[i] ? words[i] : "");
        if (!lsp_span_is_empty(found))
            return found;
    }
    lsp_span line = lsp_text_line(text, lsp_text_line_at(text, whole.start));
    return (lsp_span){whole.start, MIN(whole.end, line.end)};
}

lsp_span lsp_entity_anchor(const lsp_text *text, const lsp_entity *entity,
                           const rs_location *location) {
    return lsp_anchor(text, location, entity->kind == LSP_METHOD ? entity->method->imp : NULL,
                      entity->name);
}

cJSON *lsp_span_location(lsp_session *session, lsp_file *file, lsp_span span) {
    cJSON *location = cJSON_CreateObject();
    cJSON_AddStringToObject(location, "uri", file->uri);
    cJSON_AddItemToObject(location, "range",
                          lsp_text_range(lsp_workspace_text(session->workspace, file), span));
    return location;
}

cJSON *lsp_location(lsp_session *session, const rs_location *location, const char *symbol,
                    const char *name) {
    if (!location || !location->file)
        return NULL;
    lsp_file *file = lsp_workspace_file(session->workspace, location->file);
    const lsp_text *text = lsp_workspace_text(session->workspace, file);
    return lsp_span_location(session, file, lsp_anchor(text, location, symbol, name));
}

cJSON *lsp_entity_location(lsp_session *session, const lsp_entity *entity,
                           const rs_location *location) {
    return lsp_location(session, location, entity->kind == LSP_METHOD ? entity->method->imp : NULL,
                        entity->name);
}

cJSON *lsp_method_location(lsp_session *session, const rs_method *method) {
    return lsp_location(session, &method->location, method->imp, method->selector);
}
