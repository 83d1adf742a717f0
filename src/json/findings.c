/* `check --format json`. */
#include "analysis/checker.h"
#include "json/analysis.h"
#include "json/members.h"

static cJSON *party_tree(const rs_party *party) {
    cJSON *object = party->entry ? rs_json_definition(party->entry) : cJSON_CreateObject();
    if (!party->entry) {
        const rs_site *site = &((const rs_sited_party *)party)->site;
        rs_json_put_text(object, "class", site->class_name);
        rs_json_put_text(object, "category", site->category);
        rs_json_put_text(object, "encoding", NULL);
        rs_json_put_text(object, "declaration", NULL);
        rs_json_put(object, "location", rs_json_location(&party->location));
    }
    rs_json_put_text(object, "library", party->library);
    rs_json_put_text(object, "image", party->image);
    rs_json_put_flag(object, "sdk", party->sdk);
    return object;
}

/* A duplicate class's copies and a conflict's hooks are listed as its rivals. */
static void put_contest(cJSON *object, const rs_finding *finding) {
    cJSON *rivals = rs_json_put_array(object, "rivals");
    RS_EACH (rival, finding->rivals)
        cJSON_AddItemToArray(rivals, party_tree(rival));
    if (finding->rivals.count == 0 && finding->parties.count > 1)
        RS_EACH (party, finding->parties)
            cJSON_AddItemToArray(rivals, party_tree(party));
    const rs_party *winner = finding->occurrences.items[0]->winner;
    rs_json_put(object, "winner",
                winner ? party_tree(winner) : rs_json_definition(finding->winner));
    rs_json_put_certainty(object, finding->winner);
    rs_json_put(object, "same_body",
                finding->winner ? cJSON_CreateBool(finding->same_body) : cJSON_CreateNull());
    rs_json_put_text(object, "former_winner", finding->former_winner);
}

static void add_finding(cJSON *array, const rs_finding *finding) {
    cJSON *object = rs_json_append_object(array);
    rs_json_put_baseline_entry(object, finding);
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
    rs_json_put_text(object, "library", finding->parties.items[0]->library);
    rs_json_put_text(object, "target", finding->occurrences.items[0]->target);
    if (!cJSON_HasObjectItem(object, "targets"))
        rs_json_put_array(object, "targets");
    put_contest(object, finding);
}

static void put_names(cJSON *object, const char *key, const rs_names *names) {
    cJSON *array = rs_json_put_array(object, key);
    RS_EACH (name, *names)
        cJSON_AddItemToArray(array, rs_json_text(name));
}

static cJSON *findings_document(const rs_findings *findings) {
    cJSON *root = rs_json_analysis_head(findings->runtime->model);
    cJSON *rules = rs_json_put_array(root, "rules");
    for (rs_rule rule = 0; rule < RS_RULE_COUNT; rule++)
        if (findings->checked[rule])
            cJSON_AddItemToArray(rules, rs_json_text(rs_rule_describe(rule)->name));
    cJSON *array = rs_json_put_array(root, "findings");
    RS_EACH (finding, findings->findings)
        add_finding(array, finding);
    rs_json_put_count(root, "accepted", findings->accepted);
    rs_json_put_count(root, "silenced", findings->silenced);
    rs_json_put_count(root, "elsewhere", findings->elsewhere);
    cJSON *stale = rs_json_put_array(root, "stale");
    RS_EACH (entry, findings->stale)
        rs_json_put_identity(rs_json_append_object(stale), entry);
    rs_json_put_count(root, "unresolved", findings->unresolved);
    put_names(root, "unseen_classes", &findings->unseen_classes);
    put_names(root, "blind_spots", &findings->blind_spots);
    return root;
}

void rs_write_findings_json(const rs_findings *findings, bool compact, FILE *out) {
    rs_json_write(findings_document(findings), compact, out);
}
