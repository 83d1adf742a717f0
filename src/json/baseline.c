/* The baseline file. Users commit it, so every version that was ever written stays readable:
 *
 *     {"baseline_version": 1, "findings": [{"rule": "category-collision",
 *      "subject": "-[Person run]", "parties": ["Person (Eat)", "Person (Test)"]}]} */
#include "model/build.h"
#include "json/analysis.h"
#include "json/members.h"

#include <rewrite-scan/json.h>
#include <string.h>

enum { BASELINE_VERSION = 1 };

void rs_json_put_identity(cJSON *object, rs_identity identity) {
    rs_json_put_text(object, "rule", identity.rule);
    rs_json_put(object, "subject", cJSON_CreateString(identity.subject));
    cJSON *parties = rs_json_put_array(object, "parties");
    RS_EACH (party, identity.parties)
        cJSON_AddItemToArray(parties, cJSON_CreateString(party));
}

static gint compare_identities(gconstpointer one, gconstpointer other) {
    const rs_identity *a = one, *b = other;
    int order = strcmp(a->subject, b->subject);
    if (order == 0)
        order = strcmp(a->rule, b->rule);
    return order != 0 ? order : strcmp(a->parties.items[0], b->parties.items[0]);
}

/* Sorted, so that moving code does not change the file. */
void rs_write_baseline(const rs_findings *findings, FILE *out) {
    rs_arena *scratch = rs_arena_new();
    g_autoptr(GArray) identities = g_array_new(false, false, sizeof(rs_identity));
    RS_EACH (finding, findings->findings) {
        rs_identity identity = rs_identify(scratch, finding);
        g_array_append_val(identities, identity);
    }
    g_array_sort(identities, compare_identities);
    cJSON *root = cJSON_CreateObject();
    rs_json_put_count(root, "baseline_version", BASELINE_VERSION);
    cJSON *array = rs_json_put_array(root, "findings");
    for (guint i = 0; i < identities->len; i++)
        rs_json_put_identity(rs_json_append_object(array),
                             g_array_index(identities, rs_identity, i));
    rs_json_write(root, false, out);
    rs_arena_free(scratch);
}

static const cJSON *member(const cJSON *object, const char *key) {
    return cJSON_GetObjectItemCaseSensitive(object, key);
}

static bool read_finding(rs_baseline *baseline, const cJSON *finding) {
    const char *rule = cJSON_GetStringValue(member(finding, "rule"));
    const char *subject = cJSON_GetStringValue(member(finding, "subject"));
    const cJSON *parties = member(finding, "parties"), *party;
    if (!rule || !subject || !cJSON_IsArray(parties))
        return false;
    cJSON_ArrayForEach (party, parties) {
        if (!cJSON_IsString(party))
            return false;
        rs_baseline_add(baseline, rule, subject, party->valuestring);
    }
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
