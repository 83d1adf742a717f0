/* Code lenses on the methods that compete or are swizzled: "replaced by Person (Test)",
 * "replaces Person", "exchanged with xx_run". */
#include "request.h"
#include "rpc.h"

#include <string.h>

enum { MAX_NAMED = 3 };

static char *winner_title(const rs_entry *winner) {
    GString *title = g_string_new(winner->doubt > RS_DOUBT_ORDER ? "may replace " : "replaces ");
    for (size_t i = 0; i < MIN(winner->hides.count, MAX_NAMED); i++) {
        g_autofree char *owner = lsp_entry_owner(winner->hides.items[i]);
        g_string_append_printf(title, "%s%s", i > 0 ? ", " : "", owner);
    }
    if (winner->hides.count > MAX_NAMED)
        g_string_append_printf(title, " and %zu more", winner->hides.count - MAX_NAMED);
    return g_string_free(title, FALSE);
}

/* A lens of one method, and the programs in which it holds. */
typedef struct {
    char *title;
    cJSON *target;                    /* the Location that a click shows */
    const rs_runtime *first, *latest; /* of those programs */
    size_t programs;
} lens;

/* Takes over `target`. */
static void note_lens(GArray *lenses, const rs_runtime *runtime, const char *title, cJSON *target) {
    for (guint i = 0; i < lenses->len; i++) {
        lens *known = &g_array_index(lenses, lens, i);
        if (g_str_equal(known->title, title)) {
            known->programs += known->latest != runtime;
            known->latest = runtime;
            cJSON_Delete(target);
            return;
        }
    }
    g_array_append_vals(lenses, &(lens){g_strdup(title), target, runtime, runtime, 1}, 1);
}

static bool is_in_category(const rs_entry *entry, const char *category) {
    return g_strcmp0(entry->category ? entry->category->name : NULL, category) == 0;
}

/* The method's own entry among the winner and those that it hides; NULL if it is not linked. Two
 * libraries may have categories of one name, so its file decides. But X.cpp is in no list if X.m
 * is, and there the name has to do. */
static const rs_entry *own_entry(const lsp_request *request, const lsp_entity *method,
                                 const rs_entry *winner) {
    const rs_entry *namesake = NULL;
    for (size_t i = 0; i <= winner->hides.count; i++) {
        const rs_entry *entry = i == 0 ? winner : winner->hides.items[i - 1];
        if (!is_in_category(entry, method->category))
            continue;
        if (lsp_is_in(request->session, &entry->method->location, request->file))
            return entry;
        namesake = namesake ? namesake : entry;
    }
    return request->file->kind == LSP_FILE_OTHER ? namesake : NULL;
}

static void note_rivals(GArray *lenses, const lsp_request *request, const rs_runtime *runtime,
                        const rs_entry *own) {
    const rs_entry *winner = own->winner;
    bool won = own == winner, in_doubt = winner->doubt > RS_DOUBT_ORDER;
    g_autofree char *owner = lsp_entry_owner(winner);
    g_autofree char *outcome =
        won ? winner_title(winner)
            : g_strconcat(in_doubt ? "may be " : "", "replaced by ", owner, NULL);
    g_autofree char *title =
        in_doubt ? g_strdup_printf("%s (%s wins %s)", outcome, won ? "it" : "that", winner->proviso)
                 : g_strjoin(", ", outcome, winner->proviso, NULL);
    note_lens(
        lenses, runtime, title,
        lsp_method_location(request->session, (won ? winner->hides.items[0] : winner)->method));
}

static void note_hook(GArray *lenses, const lsp_request *request, const rs_runtime *runtime,
                      const lsp_entity *method, const rs_hook *hook) {
    const char *other =
        g_strcmp0(hook->selector, method->name) == 0 ? hook->other_selector : hook->selector;
    g_autofree char *owner = hook->site_class
                                 ? lsp_owner_title(hook->site_class, hook->site_category)
                                 : g_strdup(hook->site_function ? hook->site_function : "code");
    g_autofree char *title =
        hook->operation == RS_HOOK_EXCHANGE
            ? g_strdup_printf("exchanged with %s by %s", other ? other : "another method", owner)
            : g_strdup_printf("replaced at run time by %s", owner);
    note_lens(lenses, runtime, title, lsp_location(request->session, &hook->location, NULL, NULL));
}

/* The runtime calls every +load, and a direct method is in no list. */
static bool can_compete(const lsp_entity *entity) {
    return lsp_is_definition(entity) && !entity->method->direct &&
           !(entity->class_side && strcmp(entity->name, "load") == 0);
}

/* False if the program does not link the method. */
static bool note_program(GArray *lenses, const lsp_request *request, const rs_runtime *runtime,
                         const lsp_entity *method) {
    const rs_runtime_class *class =
        rs_runtime_class_named(runtime, method->class_name, request->file->path);
    const rs_entry *winner = class ? rs_find_method(class, method->name, method->class_side) : NULL;
    const rs_entry *own = winner ? own_entry(request, method, winner) : NULL;
    if (!own)
        return false;
    if (winner->hides.count > 0)
        note_rivals(lenses, request, runtime, own);
    RS_EACH (hook, class->hooks) /* a swizzle finds only the winner */
        if (own == winner && hook->operation != RS_HOOK_ADD &&
            rs_hook_changes(hook, class->name, method->name, method->class_side))
            note_hook(lenses, request, runtime, method, hook);
    return true;
}

/* A lens that holds in only some of the method's programs names them: "App: replaces Person". */
static char *full_title(const lens *noted, size_t programs) {
    const char *name = noted->first->program ? noted->first->program->name : NULL;
    if (noted->programs == programs || !name)
        return g_strdup(noted->title);
    return noted->programs == 1
               ? g_strdup_printf("%s: %s", name, noted->title)
               : g_strdup_printf("%s and %zu more: %s", name, noted->programs - 1, noted->title);
}

static void add_lenses(cJSON *list, const lsp_request *request, const lsp_entity *method) {
    const lsp_whole *whole = lsp_session_whole(request->session);
    g_autoptr(GArray) lenses = g_array_new(FALSE, FALSE, sizeof(lens));
    size_t programs = 0;
    for (size_t i = 0; i < whole->model->programs.count; i++)
        programs += note_program(lenses, request, rs_runtime_of_program(whole->runtime, i), method);
    for (guint i = 0; i < lenses->len; i++) {
        const lens *noted = &g_array_index(lenses, lens, i);
        g_autofree char *title = full_title(noted, programs);
        cJSON *added = lsp_add_object(list);
        lsp_span anchor = lsp_entity_anchor(request->text, method, method->location);
        cJSON_AddItemToObject(added, "range", lsp_text_range(request->text, anchor));
        cJSON *command = cJSON_AddObjectToObject(added, "command");
        cJSON_AddStringToObject(command, "title", title);
        cJSON_AddStringToObject(command, "command", LSP_SHOW_COMMAND);
        cJSON_AddItemToArray(cJSON_AddArrayToObject(command, "arguments"), noted->target);
        g_free(noted->title);
    }
}

cJSON *lsp_code_lenses(lsp_request *request) {
    cJSON *list = cJSON_CreateArray();
    LSP_EACH (const lsp_entity, entity, request->entities)
        if (can_compete(entity) && lsp_is_in(request->session, entity->location, request->file))
            add_lenses(list, request, entity);
    return list;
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
