/* The whole reader of rewriter output, then every renderer: the output is UTF-8, JSON parses,
 * and a model is incomplete exactly when it holds an error. */
#include "read/rewritten/reader.h"
#include "target.h"

#include <cJSON.h>
#include <glib.h>
#include <rewrite-scan/json.h>
#include <rewrite-scan/page.h>
#include <rewrite-scan/scan.h>
#include <rewrite-scan/text.h>
#include <stdlib.h>

static void render(const rs_model *model, FILE *out) {
    rs_runtime *runtime = rs_runtime_new(model);
    rs_findings *findings = rs_check(runtime, NULL);
    rs_write_json(model, true, out);
    rs_write_declarations(model, &(rs_show_options){.bodies = true}, false, out);
    rs_write_explanation(runtime, NULL, false, out);
    rs_write_findings(findings, false, out);
    rs_write_findings_sarif(findings, true, out);
    rs_write_page(runtime, NULL, out);
    rs_findings_free(findings);
    rs_runtime_free(runtime);
}

static void check_output(const rs_model *model) {
    char *text = NULL;
    size_t length = 0;
    FILE *out = open_memstream(&text, &length);
    render(model, out);
    fclose(out);
    cJSON *first = cJSON_ParseWithLength(text, length);
    g_assert(first && g_utf8_validate_len(text, length, NULL));
    cJSON_Delete(first);
    free(text);
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    if (size == 0)
        return 0;
    g_log_set_always_fatal(G_LOG_LEVEL_WARNING | G_LOG_LEVEL_CRITICAL);
    rs_request request = {"absent.cpp", (const char *)data, size, .all = size % 2};
    rs_model *part = rs_read_rewritten(&request);
    bool has_error = false;
    RS_EACH (diagnostic, part->diagnostics) {
        has_error |= diagnostic->severity == RS_ERROR;
        g_assert_cmpstr(diagnostic->code, !=, "crashed");
    }
    g_assert(part->complete != has_error);
    rs_model *model = rs_model_merge((const rs_model *[]){part}, 1);
    check_output(model);
    rs_model_free(model);
    rs_model_free(part);
    return 0;
}
