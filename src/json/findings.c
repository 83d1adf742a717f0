#include "model/build.h"
#include "json/analysis.h"
#include "json/members.h"

static void add_finding(cJSON *array, const rs_finding *finding, rs_arena *scratch) {
    cJSON *object = rs_json_append_object(array);
    rs_json_put_identity(object, rs_identify(scratch, finding));
    rs_json_put_text(object, "severity", rs_severity_name(finding->severity));
    rs_json_put_text(object, "message", finding->message);
    rs_json_put_text(object, "class", finding->class_name);
    rs_json_put_text(object, "category", finding->category);
    rs_json_put_text(object, "selector", finding->selector);
    rs_json_put_flag(object, "class_method", finding->class_side);
    rs_json_put_text(object, "property", finding->property);
    rs_json_put_text(object, "function", finding->function);
    rs_json_put_text(object, "key", finding->key);
    rs_json_put(object, "location", rs_json_location(&finding->location));
    cJSON *rivals = rs_json_put_array(object, "rivals");
    RS_EACH (rival, finding->rivals)
        cJSON_AddItemToArray(rivals, rs_json_definition(rival->entry));
    rs_json_put(object, "winner", rs_json_definition(finding->winner));
}

static void put_names(cJSON *object, const char *key, const rs_names *names) {
    cJSON *array = rs_json_put_array(object, key);
    RS_EACH (name, *names)
        cJSON_AddItemToArray(array, rs_json_text(name));
}

cJSON *rs_findings_to_json(const rs_findings *findings) {
    rs_arena *scratch = rs_arena_new();
    cJSON *root = rs_json_analysis_head(findings->runtime->model);
    cJSON *rules = rs_json_put_array(root, "rules");
    for (rs_rule rule = 0; rule < RS_RULE_COUNT; rule++)
        if (findings->checked[rule])
            cJSON_AddItemToArray(rules, rs_json_text(rs_rule_describe(rule)->name));
    cJSON *array = rs_json_put_array(root, "findings");
    RS_EACH (finding, findings->findings)
        add_finding(array, finding, scratch);
    rs_json_put_count(root, "accepted", findings->accepted);
    put_names(root, "unseen_classes", &findings->unseen_classes);
    put_names(root, "blind_spots", &findings->blind_spots);
    rs_arena_free(scratch);
    return root;
}

void rs_write_findings_json(const rs_findings *findings, bool compact, FILE *out) {
    rs_json_write(rs_findings_to_json(findings), compact, out);
}
