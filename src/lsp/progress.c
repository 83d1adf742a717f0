#include "progress.h"

#include "rpc.h"

static cJSON *new_params(const lsp_progress *progress) {
    g_autofree char *token = g_strdup_printf("rewrite-scan/%u", progress->round);
    cJSON *params = cJSON_CreateObject();
    cJSON_AddStringToObject(params, "token", token);
    return params;
}

static void report(const lsp_progress *progress, const char *kind) {
    cJSON *params = new_params(progress), *value = cJSON_AddObjectToObject(params, "value");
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

void lsp_progress_update(lsp_progress *progress, size_t left) {
    if (progress->state == LSP_PROGRESS_IDLE) {
        /* One file is read too soon for a progress bar. */
        if (left < 2)
            return;
        *progress = (lsp_progress){LSP_PROGRESS_ASKED, .round = progress->round + 1};
        progress->request_id = lsp_ask("window/workDoneProgress/create", new_params(progress));
    }
    progress->total += left - MIN(left, progress->left);
    progress->left = left;
    if (progress->state != LSP_PROGRESS_SHOWN)
        return;
    size_t percentage = 100 * (progress->total - left) / progress->total;
    if (left == 0) {
        report(progress, "end");
        progress->state = LSP_PROGRESS_IDLE;
    } else if (percentage > progress->percentage) {
        progress->percentage = percentage;
        report(progress, "report");
    }
}

void lsp_progress_take_response(lsp_progress *progress, const cJSON *response) {
    if (progress->state != LSP_PROGRESS_ASKED ||
        cJSON_GetNumberValue(lsp_member(response, "id")) != progress->request_id)
        return;
    progress->state = lsp_member(response, "error") ? LSP_PROGRESS_REFUSED : LSP_PROGRESS_SHOWN;
    if (progress->state == LSP_PROGRESS_SHOWN)
        report(progress, "begin");
}
