/* The reader of Mach-O, then the analysis and the renderers: the output is UTF-8, and a model is
 * incomplete exactly when it holds an error. */
#include "read/macho/reader.h"
#include "target.h"

#include <glib.h>
#include <rewrite-scan/scan.h>
#include <rewrite-scan/text.h>
#include <stdlib.h>

static void check_output(const rs_model *model) {
    char *text = NULL;
    size_t length = 0;
    FILE *out = open_memstream(&text, &length);
    rs_runtime *runtime = rs_runtime_new(model);
    rs_findings *findings = rs_check(runtime, NULL);
    rs_write_declarations(model, &(rs_show_options){.sdk_protocols = true}, false, out);
    rs_write_explanation(runtime, NULL, false, out);
    rs_write_findings(findings, false, out);
    rs_findings_free(findings);
    rs_runtime_free(runtime);
    fclose(out);
    g_assert(g_utf8_validate_len(text, length, NULL));
    free(text);
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    if (size == 0)
        return 0;
    g_log_set_always_fatal(G_LOG_LEVEL_WARNING | G_LOG_LEVEL_CRITICAL);
    rs_request request = {"absent.a", (const char *)data, size, &(rs_unit){"absent.a"}};
    rs_model *part = rs_read_macho(&request);
    bool has_error = false;
    RS_EACH (diagnostic, part->diagnostics)
        has_error |= diagnostic->severity == RS_ERROR;
    g_assert(part->complete != has_error && part->files.count > 0);
    RS_EACH (class, part->classes)
        g_assert(class->input < part->files.count && class->location.offset < size);
    rs_model *model = rs_model_merge((const rs_model *[]){part}, 1);
    check_output(model);
    rs_model_free(model);
    rs_model_free(part);
    return 0;
}
