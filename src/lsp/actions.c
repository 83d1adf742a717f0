/* The quick fix for a finding: a comment above it that silences its rule. */
#include "request.h"
#include "rpc.h"

#include <string.h>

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

cJSON *lsp_code_actions(lsp_request *request) {
    cJSON *actions = cJSON_CreateArray();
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
        size_t line = lsp_text_line_at(request->text, lsp_text_offset(request->text, start));
        cJSON_AddItemToArray(
            cJSON_AddArrayToObject(changes, lsp_string(request->params, "textDocument.uri")),
            silencing_edit(request->text, line, rule));
    }
    return actions;
}
