/* The baseline file. Users commit it, so every version that was ever written stays readable:
 *
 *     {"baseline_version": 1, "findings": [{"rule": "category-collision",
 *      "subject": "-[Person run]", "parties": ["Person (Eat)", "Person (Test)"],
 *      "targets": ["App"], "winners": {"App": "Person (Test)"}}]}
 *
 * "winners" is by target, with "" for loose files, and like "targets" may be absent. */
#include "model/build.h"
#include "json/analysis.h"
#include "json/members.h"

#include <rewrite-scan/json.h>
#include <string.h>

enum { BASELINE_VERSION = 1 };

void rs_json_put_identity(cJSON *object, const rs_identity *identity) {
    rs_json_put_text(object, "rule", identity->rule);
    rs_json_put(object, "subject", cJSON_CreateString(identity->subject));
    cJSON *parties = rs_json_put_array(object, "parties");
    RS_EACH (party, identity->parties)
        cJSON_AddItemToArray(parties, cJSON_CreateString(party));
}

static const cJSON *member(const cJSON *object, const char *key) {
    return cJSON_GetObjectItemCaseSensitive(object, key);
}

void rs_json_put_baseline_entry(cJSON *object, const rs_finding *finding) {
    g_autoptr(rs_arena) scratch = rs_arena_new();
    rs_identity identity = rs_identify(scratch, finding);
    rs_json_put_identity(object, &identity);
    cJSON *targets = NULL, *winners = NULL;
    RS_EACH (each, finding->occurrences) {
        if (!each->target)
            continue;
        targets = targets ? targets : rs_json_put_array(object, "targets");
        cJSON_AddItemToArray(targets, rs_json_text(each->target));
    }
    RS_EACH (each, finding->occurrences) {
        const char *winner = rs_recorded_winner(scratch, finding, each);
        const char *target = each->target ? each->target : "";
        if (!winner || member(winners, target))
            continue;
        winners = winners ? winners : rs_json_put_object(object, "winners");
        cJSON_AddStringToObject(winners, target, winner);
    }
}

static gint compare_entries(gconstpointer one, gconstpointer other) {
    const cJSON *a = *(cJSON *const *)one, *b = *(cJSON *const *)other;
    int order = strcmp(member(a, "subject")->valuestring, member(b, "subject")->valuestring);
    if (order == 0)
        order = strcmp(member(a, "rule")->valuestring, member(b, "rule")->valuestring);
    return order != 0 ? order
                      : strcmp(member(a, "parties")->child->valuestring,
                               member(b, "parties")->child->valuestring);
}

/* Sorted, so that moving code does not change the file. */
void rs_write_baseline(const rs_findings *findings, FILE *out) {
    g_autoptr(GPtrArray) entries = g_ptr_array_new();
    RS_EACH (finding, findings->findings) {
        cJSON *entry = cJSON_CreateObject();
        rs_json_put_baseline_entry(entry, finding);
        g_ptr_array_add(entries, entry);
    }
    g_ptr_array_sort(entries, compare_entries);
    cJSON *root = cJSON_CreateObject();
    rs_json_put_count(root, "baseline_version", BASELINE_VERSION);
    cJSON *array = rs_json_put_array(root, "findings");
    for (guint i = 0; i < entries->len; i++)
        cJSON_AddItemToArray(array, entries->pdata[i]);
    rs_json_write(root, false, out);
}

static bool read_finding(rs_baseline *baseline, const cJSON *finding) {
    g_autoptr(rs_arena) scratch = rs_arena_new();
    rs_identity identity = {cJSON_GetStringValue(member(finding, "rule")),
                            cJSON_GetStringValue(member(finding, "subject"))};
    const cJSON *parties = member(finding, "parties"), *item;
    if (!identity.rule || !identity.subject || !cJSON_IsArray(parties))
        return false;
    cJSON_ArrayForEach (item, parties) {
        if (!cJSON_IsString(item))
            return false;
        RS_APPEND(scratch, identity.parties, item->valuestring);
    }
    rs_names targets = {0};
    const cJSON *listed = member(finding, "targets");
    cJSON_ArrayForEach (item, listed)
        if (cJSON_IsString(item))
            RS_APPEND(scratch, targets, item->valuestring);
    rs_baseline_add(baseline, &identity, &targets);
    const cJSON *winners = member(finding, "winners");
    cJSON_ArrayForEach (item, winners)
        if (item->string && cJSON_IsString(item))
            rs_baseline_add_winner(baseline, identity.subject, item->string, item->valuestring);
    return true;
}

/* Gives the problem, or NULL. */
static const char *read_document(rs_baseline *baseline, const cJSON *root) {
    const cJSON *own = member(root, "baseline_version");
    const cJSON *version = own ? own : member(root, "schema_version");
    const cJSON *findings = member(root, "findings"), *finding;
    if (cJSON_IsNumber(version) && version->valueint > (own ? BASELINE_VERSION : RS_SCHEMA_VERSION))
        return "it was written by a newer rewrite-scan";
    if (!cJSON_IsNumber(version) || !cJSON_IsArray(findings))
        return "it lacks \"baseline_version\" or \"findings\"";
    cJSON_ArrayForEach (finding, findings)
        if (!read_finding(baseline, finding))
            return "a finding lacks its \"rule\", \"subject\" or \"parties\"";
    return NULL;
}

rs_baseline *rs_baseline_parse(const char *text, size_t length, const char **problem) {
    g_autofree char *terminated = g_strndup(text, length);
    cJSON *root = cJSON_ParseWithOpts(terminated, NULL, true);
    rs_baseline *baseline = rs_baseline_new();
    *problem = root ? read_document(baseline, root) : "it is not JSON in UTF-8";
    cJSON_Delete(root);
    if (*problem)
        g_clear_pointer(&baseline, rs_baseline_free);
    return baseline;
}
