/* Findings as SARIF 2.1.0. Numbers in comments are sections of the OASIS standard. */
#include "analysis/baseline.h"
#include "analysis/names.h"
#include "model/build.h"
#include "json/members.h"

#define SCHEMA                                                                                     \
    "https://docs.oasis-open.org/sarif/sarif/v2.1.0/errata01/os/schemas/sarif-schema-2.1.0.json"

enum { MOST_LINKS = 20 };

/* 3.11.5: a single brace would open a placeholder. */
static void put_message(cJSON *object, const char *key, const char *text) {
    g_autoptr(GString) escaped = g_string_new(NULL);
    for (; *text; text++) {
        if (*text == '{' || *text == '}')
            g_string_append_c(escaped, *text);
        g_string_append_c(escaped, *text);
    }
    rs_json_put(rs_json_put_object(object, key), "text", cJSON_CreateString(escaped->str));
}

/* 3.4.3: a URI reference. A relative path stays relative, to the folder that the tool ran in. */
static void put_artifact(cJSON *physical, const char *path) {
    while (g_str_has_prefix(path, "./"))
        path += 2;
    g_autofree char *escaped = g_uri_escape_string(path, "/", false);
    g_autofree char *uri = g_strconcat(*path == '/' ? "file://" : "", escaped, NULL);
    rs_json_put(rs_json_put_object(physical, "artifactLocation"), "uri", cJSON_CreateString(uri));
}

/* Only the line: SARIF counts columns in characters, and the model in bytes. */
static cJSON *add_location(cJSON *array, const rs_location *location) {
    cJSON *object = rs_json_append_object(array);
    if (!location->file)
        return object;
    cJSON *physical = rs_json_put_object(object, "physicalLocation");
    put_artifact(physical, location->file);
    if (location->line > 0)
        rs_json_put_count(rs_json_put_object(physical, "region"), "startLine", location->line);
    else if (location->offset > 0)
        rs_json_put_count(rs_json_put_object(physical, "region"), "byteOffset", location->offset);
    if (location->member) {
        cJSON *member = rs_json_append_object(rs_json_put_array(object, "logicalLocations"));
        rs_json_put_text(member, "name", location->member);
        rs_json_put_text(member, "kind", "module");
    }
    return object;
}

static void put_tool(cJSON *run) {
    cJSON *driver = rs_json_put_object(rs_json_put_object(run, "tool"), "driver");
    rs_json_put_text(driver, "name", "rewrite-scan");
    rs_json_put_text(driver, "version", RS_VERSION);
    cJSON *rules = rs_json_put_array(driver, "rules");
    for (rs_rule rule = 0; rule < RS_RULE_COUNT; rule++) {
        const rs_rule_info *info = rs_rule_describe(rule);
        cJSON *object = rs_json_append_object(rules);
        rs_json_put_text(object, "id", info->name);
        put_message(object, "shortDescription", info->summary);
        put_message(object, "fullDescription", info->summary);
        put_message(object, "help", info->advice);
        cJSON *defaults = rs_json_put_object(object, "defaultConfiguration");
        rs_json_put_text(defaults, "level", rs_severity_name(info->severity));
        rs_json_put_flag(defaults, "enabled", info->severity != RS_NOTE);
    }
}

static cJSON *add_notification(cJSON *array, rs_severity severity, const char *message) {
    cJSON *object = rs_json_append_object(array);
    rs_json_put_text(object, "level", rs_severity_name(severity));
    put_message(object, "message", message);
    return object;
}

/* 3.20.14: an input that was not read whole is a failed run, never a clean one. */
static void put_invocation(cJSON *run, const rs_findings *findings) {
    const rs_model *model = findings->runtime->model;
    cJSON *invocation = rs_json_append_object(rs_json_put_array(run, "invocations"));
    rs_json_put_flag(invocation, "executionSuccessful", model->complete);
    cJSON *notifications = rs_json_put_array(invocation, "toolExecutionNotifications");
    RS_EACH (diagnostic, model->diagnostics) {
        cJSON *object = add_notification(notifications, diagnostic->severity, diagnostic->message);
        if (diagnostic->location.file)
            add_location(rs_json_put_array(object, "locations"), &diagnostic->location);
    }
    RS_EACH (spot, findings->blind_spots)
        add_notification(notifications, RS_NOTE, spot);
}

/* 3.27.17: what follows a result from run to run. */
static void put_fingerprint(cJSON *result, rs_identity identity) {
    g_autoptr(GString) text = g_string_new(identity.subject);
    RS_EACH (party, identity.parties)
        g_string_append_printf(text, "\n%s", party);
    g_autofree char *hash = g_compute_checksum_for_string(G_CHECKSUM_SHA256, text->str, -1);
    rs_json_put(rs_json_put_object(result, "partialFingerprints"), "subjectAndParties/v1",
                cJSON_CreateString(hash));
}

/* 3.11.6: "[text](id)", with \, [ and ] escaped in the text. GitHub shows a related location only
 * if the message links to it. */
static void append_link(GString *message, const char *text, size_t id) {
    g_string_append_c(message, '[');
    for (; *text; text++) {
        if (*text == '\\' || *text == '[' || *text == ']')
            g_string_append_c(message, '\\');
        g_string_append_c(message, *text);
    }
    g_string_append_printf(message, "](%zu)", id);
}

static void put_properties(cJSON *result, const rs_finding *finding) {
    cJSON *properties = rs_json_put_object(result, "properties");
    rs_json_put_text(properties, "target", finding->occurrences.items[0]->target);
    if (!finding->winner)
        return;
    rs_json_put_flag(properties, "winner_certain", finding->winner->doubt == RS_DOUBT_NONE);
    rs_json_put_flag(properties, "same_body", finding->same_body);
}

static void add_result(cJSON *results, const rs_finding *finding, rs_arena *scratch) {
    cJSON *result = rs_json_append_object(results);
    rs_json_put_text(result, "ruleId", rs_rule_describe(finding->rule)->name);
    rs_json_put_count(result, "ruleIndex", finding->rule);
    rs_json_put_text(result, "level", rs_severity_name(finding->severity));
    const rs_party *lead = rs_lead_party(finding);
    add_location(rs_json_put_array(result, "locations"), &lead->location);
    cJSON *related = rs_json_put_array(result, "relatedLocations");
    g_autoptr(GString) message = g_string_new(finding->message);
    for (size_t i = 0, links = 0; i < finding->parties.count; i++) {
        const rs_party *party = finding->parties.items[i];
        if (party == lead || !party->location.file)
            continue;
        cJSON *location = add_location(related, &party->location);
        rs_json_put_count(location, "id", i);
        put_message(location, "message", party->message);
        if (links++ < MOST_LINKS)
            append_link(g_string_append(message, links == 1 ? ". See: " : "; "), party->message, i);
    }
    put_message(result, "message", message->str);
    put_properties(result, finding);
    put_fingerprint(result, rs_identify(scratch, finding));
}

void rs_write_findings_sarif(const rs_findings *findings, bool compact, FILE *out) {
    rs_arena *scratch = rs_arena_new();
    cJSON *log = cJSON_CreateObject();
    rs_json_put_text(log, "$schema", SCHEMA);
    rs_json_put_text(log, "version", "2.1.0");
    cJSON *run = rs_json_append_object(rs_json_put_array(log, "runs"));
    put_tool(run);
    put_invocation(run, findings);
    rs_json_put_text(run, "columnKind", "unicodeCodePoints"); /* 3.14.27 asks for it regardless */
    cJSON *results = rs_json_put_array(run, "results");
    RS_EACH (finding, findings->findings)
        add_result(results, finding, scratch);
    rs_json_write(log, compact, out);
    rs_arena_free(scratch);
}
