#include "render/page/data.h"
#include "render/page/template.h"

#include <glib.h>
#include <rewrite-scan/page.h>
#include <string.h>

/* Only "<" can end a script element or change how it is parsed, and in JSON it occurs only inside
 * strings, where an escape means the same. */
static void write_inside_script(const char *json, FILE *out) {
    for (const char *bracket; (bracket = strchr(json, '<')); json = bracket + 1) {
        fwrite(json, 1, (size_t)(bracket - json), out);
        fputs("\\u003c", out);
    }
    fputs(json, out);
}

void rs_write_page(const rs_runtime *runtime, const char *class_name, FILE *out) {
    rs_check_options every_rule = {.class_name = class_name};
    for (size_t rule = 0; rule < RS_RULE_COUNT; rule++)
        every_rule.rules[rule] = RS_SWITCH_ON;
    rs_findings *findings = rs_check(runtime, &every_rule);
    cJSON *data = rs_page_data(findings, class_name);
    char *json = cJSON_PrintUnformatted(data);
    if (!json)
        g_error("out of memory");
    cJSON_Delete(data);
    rs_findings_free(findings);

    fputs((const char *)rs_page_before_data, out);
    write_inside_script(json, out);
    fputs((const char *)rs_page_after_data, out);
    cJSON_free(json);
}
