/* Publishing the findings of `check`, and what went wrong in reading, file by file;
 * and the quick fix for a finding. */
#include "request.h"
#include "rpc.h"

#include <string.h>

typedef struct {
    lsp_session *session;
    GHashTable *lists; /* by lsp_file: its diagnostics, a cJSON array */
} collector;

static cJSON *add_diagnostic(collector *all, lsp_file *file, lsp_span span, rs_severity severity,
                             const char *code, const char *message) {
    cJSON *list = g_hash_table_lookup(all->lists, file);
    if (!list)
        g_hash_table_insert(all->lists, file, list = cJSON_CreateArray());
    cJSON *diagnostic = lsp_add_object(list);
    const lsp_text *text = lsp_workspace_text(all->session->workspace, file);
    cJSON_AddItemToObject(diagnostic, "range", lsp_text_range(text, span));
    cJSON_AddNumberToObject(diagnostic, "severity", lsp_severity(severity));
    cJSON_AddStringToObject(diagnostic, "code", code);
    cJSON_AddStringToObject(diagnostic, "source", "rewrite-scan");
    cJSON_AddStringToObject(diagnostic, "message", message);
    return diagnostic;
}

static const rs_method *method_of(const rs_party *party) {
    return party->entry ? party->entry->method : NULL;
}

/* Every party but the one at `own`. */
static void add_parties(lsp_session *session, cJSON *diagnostic, const rs_finding *finding,
                        size_t own) {
    if (finding->parties.count < 2 ||
        !lsp_client_can(session, "textDocument.publishDiagnostics.relatedInformation"))
        return;
    cJSON *related = cJSON_AddArrayToObject(diagnostic, "relatedInformation");
    for (size_t i = 0; i < finding->parties.count; i++) {
        const rs_party *party = finding->parties.items[i];
        const rs_method *method = method_of(party);
        cJSON *location = i == own
                              ? NULL
                              : lsp_location(session, &party->location, method ? method->imp : NULL,
                                             method ? method->selector : NULL);
        if (!location)
            continue;
        cJSON *note = lsp_add_object(related);
        cJSON_AddItemToObject(note, "location", location);
        cJSON_AddStringToObject(note, "message", party->message ? party->message : party->name);
    }
}

/* Nobody opens a binary, so a finding shows at its first party that has lines. */
static size_t shown_party(const rs_finding *finding) {
    for (size_t i = 0; i < finding->parties.count; i++)
        if (finding->parties.items[i]->location.line && !finding->parties.items[i]->sdk)
            return i;
    return 0;
}

/* `method` is the one at `location`, if any. */
static void add_finding(collector *all, const rs_finding *finding, const rs_location *location,
                        const rs_method *method) {
    lsp_file *file = lsp_workspace_file(all->session->workspace, location->file);
    const char *symbol = method ? method->imp : NULL;
    const char *name = finding->rivals.count ? finding->selector : finding->property;
    lsp_span span =
        lsp_anchor(lsp_workspace_text(all->session->workspace, file), location, symbol, name);
    add_parties(all->session,
                add_diagnostic(all, file, span, finding->severity,
                               rs_rule_describe(finding->rule)->name, finding->message),
                finding, shown_party(finding));
}

/* A file that is not open shows only its own errors. What is wrong elsewhere, in a header or in
 * compile_commands.json, shows on the first line. */
static void add_reading_problems(collector *all, lsp_file *file) {
    RS_EACH (problem, file->model->diagnostics) {
        const rs_location *at = &problem->location;
        bool elsewhere = at->file && !lsp_is_in(all->session, at, file);
        if (!file->open && (elsewhere || problem->severity != RS_ERROR))
            continue;
        if (g_str_equal(problem->code, "empty-folder")) /* its first file is not saved yet */
            continue;
        const lsp_text *text = lsp_workspace_text(all->session->workspace, file);
        lsp_span span =
            elsewhere || at->line == 0 ? lsp_text_line(text, 0) : lsp_anchor(text, at, NULL, NULL);
        g_autofree char *message = elsewhere ? g_strdup_printf("%s: %s", at->file, problem->message)
                                             : g_strdup(problem->message);
        add_diagnostic(all, file, span, problem->severity, problem->code, message);
    }
}

/* ---- Twins ----
 * The program holds a definition once, though X.m and its X.cpp both have it. A finding stands in
 * one of them; the other shows it too while it is open. */

static char *twin_key(lsp_kind kind, const char *class_name, const char *category, bool class_side,
                      const char *name, const char *key) {
    return g_strdup_printf("%d\n%s\n%s\n%d\n%s\n%s", kind, class_name ? class_name : "",
                           category ? category : "", class_side, name ? name : "", key ? key : "");
}

static char *finding_key(const rs_finding *finding) {
    lsp_kind kind = finding->rule == RS_RULE_UNSAFE_ASSOCIATION ? LSP_ASSOCIATION
                    : finding->property                         ? LSP_PROPERTY
                                                                : LSP_METHOD;
    return twin_key(kind, finding->class_name, finding->category, finding->class_side,
                    finding->property ? finding->property : finding->selector, finding->key);
}

static char *entity_key(const lsp_entity *entity) {
    bool association = entity->parent && entity->kind == LSP_ASSOCIATION;
    return twin_key(entity->kind, entity->class_name, entity->category, entity->class_side,
                    association ? entity->parent->name : entity->name,
                    association ? entity->association->key : NULL);
}

/* By key, the entities of `file` whose class or category the program took from another file. */
static GHashTable *index_twins(lsp_session *session, const lsp_file *file,
                               const GPtrArray *entities) {
    g_autoptr(GHashTable) taken = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    LSP_EACH (const lsp_entity, entity, lsp_session_whole(session)->entities)
        if (entity->implemented && lsp_is_in(session, entity->location, file))
            g_hash_table_add(taken, entity_key(entity));
    GHashTable *twins = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    bool in_twin = false;
    LSP_EACH (const lsp_entity, entity, entities) {
        if (!entity->parent) {
            g_autofree char *key = entity_key(entity);
            in_twin = entity->implemented && !g_hash_table_contains(taken, key);
        } else if (in_twin && lsp_is_in(session, entity->location, file)) {
            g_hash_table_insert(twins, entity_key(entity), (void *)entity);
        }
    }
    return twins;
}

static void add_twin_findings(collector *all, const lsp_file *file, const rs_findings *findings) {
    g_autoptr(GPtrArray) entities = lsp_entities(file->model, true);
    g_autoptr(GHashTable) twins = index_twins(all->session, file, entities);
    if (g_hash_table_size(twins) == 0)
        return;
    RS_EACH (finding, findings->findings) {
        g_autofree char *key = finding_key(finding);
        const lsp_entity *twin = g_hash_table_lookup(twins, key);
        if (twin && !lsp_is_in(all->session, &finding->location, file))
            add_finding(all, finding, twin->location,
                        twin->kind == LSP_METHOD ? twin->method : NULL);
    }
}

/* ---- Publishing ---- */

/* Takes over `list`. After an edit they go out even if unchanged, as the editor has moved them. */
static void publish(lsp_file *file, cJSON *list) {
    /* Sources read a header from disk, so their places do not fit an edited one. */
    if (file->kind == LSP_FILE_HEADER && file->unsaved) {
        cJSON_Delete(list);
        return;
    }
    char *json = list ? cJSON_PrintUnformatted(list) : NULL;
    bool edited = file->open && file->published_revision != file->model_revision;
    if (edited || g_strcmp0(json, file->published) != 0) {
        cJSON *params = cJSON_CreateObject();
        cJSON_AddStringToObject(params, "uri", file->uri);
        if (file->open)
            cJSON_AddNumberToObject(params, "version", file->version);
        cJSON_AddRawToObject(params, "diagnostics", json ? json : "[]");
        lsp_notify("textDocument/publishDiagnostics", params);
    }
    cJSON_Delete(list);
    cJSON_free(file->published);
    file->published = json;
    file->published_revision = file->model_revision;
}

/* What is wrong with a project shows in the file that it names. */
static void add_project_problems(collector *all) {
    RS_EACH (problem, lsp_session_whole(all->session)->model->diagnostics) {
        const rs_location *at = &problem->location;
        lsp_file *file = at->file ? lsp_workspace_file(all->session->workspace, at->file) : NULL;
        if (file && file->is_setting)
            add_diagnostic(all, file,
                           lsp_text_line(lsp_workspace_text(all->session->workspace, file),
                                         MAX(at->line, 1) - 1),
                           problem->severity, problem->code, problem->message);
    }
}

void lsp_publish_diagnostics(lsp_session *session) {
    rs_check_options options = *session->check_options;
    /* The accessor, or the class itself, may be in a file that is not read yet. */
    if (!lsp_workspace_is_complete(session->workspace))
        options.rules[RS_RULE_MISSING_ACCESSOR] = RS_SWITCH_OFF;
    rs_findings *findings = rs_check(lsp_session_whole(session)->runtime, &options);
    collector all = {session, g_hash_table_new(NULL, NULL)};
    RS_EACH (finding, findings->findings) {
        const rs_party *party =
            finding->parties.count ? finding->parties.items[shown_party(finding)] : NULL;
        const rs_location *location =
            party && !finding->location.line ? &party->location : &finding->location;
        if (location->file)
            add_finding(&all, finding, location,
                        party && finding->rivals.count ? method_of(party) : NULL);
    }
    add_project_problems(&all);
    /* By index: looking up a location may add a file. */
    const GPtrArray *files = session->workspace->files;
    for (guint i = 0; i < files->len; i++) {
        lsp_file *file = files->pdata[i];
        if (lsp_is_checked(file))
            add_reading_problems(&all, file);
        if (file->open && lsp_is_checked(file) && findings->findings.count > 0)
            add_twin_findings(&all, file, findings);
        publish(file, g_hash_table_lookup(all.lists, file));
    }
    g_hash_table_unref(all.lists);
    rs_findings_free(findings);
}

/* ---- The quick fix: a comment above the finding that silences its rule ---- */

#define IGNORE "rewrite-scan: ignore "

/* Only the line above counts, so a second rule joins the comment that is there. */
static cJSON *silencing_edit(const lsp_text *text, size_t line_number, const char *rule) {
    lsp_span line = lsp_text_line(text, line_number), at = {line.start, line.start};
    lsp_span above = line_number > 0 ? lsp_text_line(text, line_number - 1) : at;
    g_autofree char *own = lsp_text_copy(text, line), *before = lsp_text_copy(text, above);
    g_autofree char *added = NULL;
    if (g_regex_match_simple("^\\s*//\\s*" IGNORE "[-a-z, ]+$", before, G_REGEX_RAW, 0)) {
        at = (lsp_span){above.end, above.end};
        added = g_strconcat(", ", rule, NULL);
    } else {
        added = g_strdup_printf("%.*s// " IGNORE "%s%s", (int)strspn(own, " \t"), own, rule,
                                text->bytes->str[line.end] == '\r' ? "\r\n" : "\n");
    }
    cJSON *edit = cJSON_CreateObject();
    cJSON_AddItemToObject(edit, "range", lsp_text_range(text, at));
    cJSON_AddStringToObject(edit, "newText", added);
    return edit;
}

/* A finding is marked at a name, which may stand below the first line of its definition. */
static size_t first_line_of(const lsp_request *request, size_t marked) {
    LSP_EACH (const lsp_entity, entity, request->entities)
        if ((entity->kind == LSP_METHOD || entity->kind == LSP_PROPERTY) &&
            lsp_is_in(request->session, entity->location, request->file) &&
            lsp_entity_anchor(request->text, entity, entity->location).start == marked)
            return MAX(entity->location->line, 1) - 1;
    return lsp_text_line_at(request->text, marked);
}

cJSON *lsp_code_actions(lsp_request *request) {
    cJSON *actions = cJSON_CreateArray();
    if (request->file->kind == LSP_FILE_OTHER) /* the rewriter would overwrite the comment */
        return actions;
    const cJSON *diagnostic = NULL;
    cJSON_ArrayForEach (diagnostic, lsp_member(request->params, "context.diagnostics")) {
        const char *rule = lsp_string(diagnostic, "code");
        const cJSON *start = lsp_member(diagnostic, "range.start");
        if (g_strcmp0(lsp_string(diagnostic, "source"), "rewrite-scan") != 0 || !rule ||
            rs_rule_named(rule) == RS_RULE_COUNT || !lsp_is_position(start))
            continue;
        g_autofree char *title = g_strdup_printf("Ignore %s here", rule);
        cJSON *action = lsp_add_object(actions);
        cJSON_AddStringToObject(action, "title", title);
        cJSON_AddStringToObject(action, "kind", "quickfix");
        cJSON_AddItemToArray(cJSON_AddArrayToObject(action, "diagnostics"),
                             cJSON_Duplicate(diagnostic, true));
        cJSON *changes =
            cJSON_AddObjectToObject(cJSON_AddObjectToObject(action, "edit"), "changes");
        size_t line = first_line_of(request, lsp_text_offset(request->text, start));
        cJSON_AddItemToArray(
            cJSON_AddArrayToObject(changes, lsp_string(request->params, "textDocument.uri")),
            silencing_edit(request->text, line, rule));
    }
    return actions;
}
