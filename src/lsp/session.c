/* Merging the workspace's models, and turning their locations into the editor's. */
#include "session.h"

#include "rpc.h"

#include <string.h>

bool lsp_client_can(const lsp_session *session, const char *path) {
    return cJSON_IsTrue(lsp_member(session->capabilities, path));
}

/* ---- The whole ---- */

bool lsp_is_checked(const lsp_file *file) {
    return (file->rank > 0 || file->open) && file->kind != LSP_FILE_HEADER &&
           lsp_holds_objective_c(file);
}

/* A file that its folder holds and does not list is excluded, or outside the chosen target. But a
 * .cpp is listed by what it holds on disk, which its unsaved text may not be. */
static bool is_left_out(const lsp_workspace *workspace, const lsp_file *file) {
    if (file->rank > 0 || !file->stamp.inode || (file->kind == LSP_FILE_OTHER && file->unsaved))
        return false;
    LSP_EACH (const char, folder, workspace->folders)
        if (g_str_has_prefix(file->path, folder) && file->path[strlen(folder)] == '/')
            return true;
    return false;
}

/* A file that no folder lists is linked last. */
static int compare_link_order(const void *left, const void *right) {
    const lsp_file *a = *(lsp_file *const *)left, *b = *(lsp_file *const *)right;
    size_t rank_a = a->rank ? a->rank : SIZE_MAX, rank_b = b->rank ? b->rank : SIZE_MAX;
    if (rank_a != rank_b)
        return rank_a < rank_b ? -1 : 1;
    return strcmp(a->path, b->path);
}

static rs_model *merge(const lsp_workspace *workspace) {
    g_autoptr(GPtrArray) inputs = g_ptr_array_new();
    LSP_EACH (lsp_file, file, workspace->files)
        if (lsp_is_checked(file) && !is_left_out(workspace, file))
            g_ptr_array_add(inputs, file);
    g_ptr_array_sort(inputs, compare_link_order);
    g_autoptr(GPtrArray) models = g_ptr_array_new();
    LSP_EACH (lsp_file, file, inputs)
        g_ptr_array_add(models, file->model);
    return rs_scanner_merge(workspace->scanner, (const rs_model *const *)models->pdata,
                            models->len);
}

static void clear_whole(lsp_whole *whole) {
    if (!whole->model)
        return;
    g_hash_table_unref(whole->runtimes);
    g_ptr_array_unref(whole->entities);
    rs_runtime_free(whole->runtime);
    rs_model_free(whole->model);
}

void lsp_session_clear(lsp_session *session) {
    clear_whole(&session->whole);
    lsp_workspace_free(session->workspace);
    cJSON_Delete(session->capabilities);
}

const lsp_whole *lsp_session_whole(lsp_session *session) {
    lsp_whole *whole = &session->whole;
    if (!whole->model || whole->revision != session->workspace->revision) {
        clear_whole(whole);
        rs_model *model = merge(session->workspace);
        *whole = (lsp_whole){session->workspace->revision, model, rs_runtime_new(model),
                             lsp_entities(model, false), g_hash_table_new(NULL, NULL)};
    }
    return whole;
}

const rs_runtime *lsp_runtime_of(lsp_session *session, lsp_file *file) {
    const lsp_whole *whole = lsp_session_whole(session);
    if (!g_hash_table_contains(whole->runtimes, file))
        g_hash_table_insert(whole->runtimes, file,
                            (void *)rs_runtime_of_file(whole->runtime, file->path));
    return g_hash_table_lookup(whole->runtimes, file);
}

const rs_runtime_class *lsp_class_named(lsp_session *session, const char *name, lsp_file *file) {
    return name ? rs_runtime_class_named(lsp_runtime_of(session, file), name, file->path) : NULL;
}

char *lsp_entry_owner(const rs_entry *entry) {
    return lsp_owner_title(entry->owner->name, entry->category ? entry->category->name : NULL);
}

/* ---- Locations ---- */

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
