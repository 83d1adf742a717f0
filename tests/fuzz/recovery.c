/* The source reader with no SDK, where every error goes through recovery: nothing that a repair
 * made up reaches the model, and a model is incomplete exactly when it holds an error. */
#include "read/source/reader.h"
#include "target.h"

#include <glib.h>
#include <rewrite-scan/json.h>
#include <rewrite-scan/scan.h>
#include <stdlib.h>
#include <string.h>

static void check_json(const rs_model *model) {
    char *text = NULL;
    size_t length = 0;
    FILE *out = open_memstream(&text, &length);
    rs_write_json(model, true, out);
    fclose(out);
    g_assert(g_utf8_validate_len(text, length, NULL));
    const char *made_up = strstr(text, "__rs_");
    if (made_up)
        g_error("the model holds %.200s", MAX(text, made_up - 100));
    free(text);
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    /* The program refuses a NUL before any reader sees it. The rest would lead to other files. */
    g_autofree char *text = g_strndup((const char *)data, size);
    if (size == 0 || strlen(text) < size ||
        g_regex_match_simple("__rs_|[\"<]/|\\.\\./", text, G_REGEX_RAW, 0))
        return 0;
    g_log_set_always_fatal(G_LOG_LEVEL_WARNING | G_LOG_LEVEL_CRITICAL);
    rs_unit unit = {size % 4 ? "/absent/K.m" : "/absent/K.mm", (const char *[]){NULL}};
    rs_model *part = rs_read_source(&(rs_request){unit.path, (const char *)data, size, &unit});
    bool has_error = false;
    RS_EACH (diagnostic, part->diagnostics)
        has_error |= diagnostic->severity == RS_ERROR;
    g_assert(part->complete != has_error);
    rs_model *model = rs_model_merge((const rs_model *[]){part}, 1);
    check_json(model);
    rs_model_free(model);
    rs_model_free(part);
    return 0;
}
