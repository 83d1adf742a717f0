/* Matching findings against a baseline. json/baseline.c reads and writes the file. */
#include "analysis/baseline.h"

#include "analysis/checker.h"
#include "model/build.h"

#include <inttypes.h>
#include <stdlib.h>
#include <string.h>

/* ---- Identity ---- */

static int compare_names(const void *one, const void *other) {
    return strcmp(*(const char *const *)one, *(const char *const *)other);
}

const char *rs_subject_of(rs_arena *memory, const rs_finding *finding) {
    if (finding->selector)
        return rs_name_method(memory, finding->class_name, finding->selector, finding->class_side);
    if (finding->function)
        return finding->function;
    return finding->class_name ? finding->class_name : "";
}

rs_identity rs_identify(rs_arena *memory, const rs_finding *finding) {
    rs_identity identity = {rs_rule_describe(finding->rule)->name, rs_subject_of(memory, finding)};
    RS_EACH (party, finding->parties)
        if (!party->sdk || identity.parties.count == 0)
            RS_APPEND(memory, identity.parties, party->name);
    if (identity.parties.count > 1)
        qsort((void *)identity.parties.items, identity.parties.count, sizeof(char *),
              compare_names);
    return identity;
}

const char *rs_place_key(rs_arena *memory, const rs_location *location) {
    return rs_format_text(memory, "%u:%u+%" PRIu64 " %s", location->line, location->column,
                          location->offset, location->file ? location->file : "");
}

/* ---- Winners ---- */

static const char *path_of(rs_arena *memory, const rs_party *party) {
    const rs_location *at = &party->location;
    return rs_format_text(memory, "/%s%s%s", at->file ? at->file : "", at->member ? "/" : "",
                          at->member ? at->member : "");
}

/* Its name. Two libraries may each have a UIView (Frame): that one is "UIView (Frame) in Kit", or
 * without a library of its own, "in" as much of the end of its path as tells it from the others. */
static const char *label_of(rs_arena *memory, const rs_finding *finding, const rs_party *party) {
    const char *path = path_of(memory, party), *end = strrchr(path, '/');
    bool namesake = false, by_library = party->library;
    RS_EACH (other, finding->parties) {
        const char *other_path = path_of(memory, other);
        if (!g_str_equal(other->name, party->name) || g_str_equal(other_path, path))
            continue;
        namesake = true;
        by_library &= g_strcmp0(other->library, party->library) != 0;
        while (end > path && g_str_has_suffix(other_path, end))
            end = g_strrstr_len(path, end - path, "/");
    }
    return namesake ? rs_format_text(memory, "%s in %s", party->name,
                                     by_library ? party->library : end + 1)
                    : party->name;
}

const char *rs_recorded_winner(rs_arena *memory, const rs_finding *finding,
                               const rs_occurrence *occurrence) {
    if (finding->rule != RS_RULE_CATEGORY_COLLISION || finding->same_body ||
        !occurrence->winner_certain)
        return NULL;
    return label_of(memory, finding, occurrence->winner);
}

/* ---- The baseline ---- */

typedef struct {
    const rs_identity *identity;
    rs_names targets;
} baseline_entry;

struct rs_baseline {
    rs_arena *memory;
    RS_LIST(const baseline_entry) entries;
    GHashTable *counts;  /* by rule, subject and party */
    GHashTable *winners; /* subject and target to rs_names: classes may share a name */
};

rs_baseline *rs_baseline_new(void) {
    rs_arena *memory = rs_arena_new();
    rs_baseline baseline = {memory, .counts = g_hash_table_new(g_str_hash, g_str_equal),
                            .winners = g_hash_table_new(g_str_hash, g_str_equal)};
    return RS_COPY(memory, &baseline);
}

void rs_baseline_free(rs_baseline *baseline) {
    if (!baseline)
        return;
    g_hash_table_unref(baseline->counts);
    g_hash_table_unref(baseline->winners);
    rs_arena_free(baseline->memory);
}

static const char *key_of(rs_arena *memory, const char *one, const char *two, const char *three) {
    return rs_format_text(memory, "%s\n%s\n%s", one, two ? two : "", three);
}

static guint count_of(GHashTable *counts, const char *key) {
    return GPOINTER_TO_UINT(g_hash_table_lookup(counts, key));
}

static guint count_one_more(GHashTable *counts, const char *key) {
    guint count = count_of(counts, key) + 1;
    g_hash_table_insert(counts, (gpointer)key, GUINT_TO_POINTER(count));
    return count;
}

static const rs_identity *copy_identity(rs_arena *memory, const rs_identity *identity) {
    rs_identity copy = {rs_copy(memory, identity->rule), rs_copy(memory, identity->subject)};
    RS_EACH (party, identity->parties)
        RS_APPEND(memory, copy.parties, rs_copy(memory, party));
    return RS_COPY(memory, &copy);
}

void rs_baseline_add(rs_baseline *baseline, const rs_identity *identity, const rs_names *targets) {
    rs_arena *memory = baseline->memory;
    baseline_entry entry = {copy_identity(memory, identity)};
    RS_EACH (target, *targets)
        RS_APPEND(memory, entry.targets, rs_copy(memory, target));
    RS_APPEND(memory, baseline->entries, RS_COPY(memory, &entry));
    RS_EACH (party, identity->parties)
        count_one_more(baseline->counts, key_of(memory, identity->rule, identity->subject, party));
}

void rs_baseline_add_winner(rs_baseline *baseline, const char *subject, const char *target,
                            const char *winner) {
    const char *key = key_of(baseline->memory, subject, target, "");
    rs_names *winners = g_hash_table_lookup(baseline->winners, key);
    if (!winners) {
        winners = RS_NEW(baseline->memory, rs_names);
        g_hash_table_insert(baseline->winners, (gpointer)key, winners);
    }
    RS_APPEND(baseline->memory, *winners, rs_copy(baseline->memory, winner));
}

/* ---- Using it ---- */

struct rs_tally {
    const rs_baseline *baseline;
    rs_arena *memory;
    GHashTable *counts; /* as in the baseline: how many places have taken each */
    GHashTable *places; /* such a key with a place, to the count at which it came */
};

rs_tally *rs_tally_new(const rs_baseline *baseline) {
    rs_arena *memory = rs_arena_new();
    rs_tally tally = {baseline, memory, g_hash_table_new(g_str_hash, g_str_equal),
                      g_hash_table_new(g_str_hash, g_str_equal)};
    return RS_COPY(memory, &tally);
}

void rs_tally_free(rs_tally *tally) {
    g_hash_table_unref(tally->counts);
    g_hash_table_unref(tally->places);
    rs_arena_free(tally->memory);
}

/* Each entry's party accepts one place. That place may have a part in several findings, where a
 * library's category meets another rival in each program. */
static bool accepts_party(rs_tally *tally, const rs_finding *finding, const rs_party *party) {
    rs_arena *memory = tally->memory;
    const char *key = key_of(memory, rs_rule_describe(finding->rule)->name,
                             rs_subject_of(memory, finding), party->name);
    const char *place = key_of(memory, key, finding->key, rs_place_key(memory, &party->location));
    guint turn = count_of(tally->places, place);
    if (turn == 0) {
        turn = count_one_more(tally->counts, key);
        g_hash_table_insert(tally->places, (gpointer)place, GUINT_TO_POINTER(turn));
    }
    return turn <= count_of(tally->baseline->counts, key);
}

/* A label that was recorded beside a namesake still fits once the namesake has gone. */
static bool fits(const char *recorded, const char *label) {
    return g_str_has_prefix(recorded, label) &&
           (!recorded[strlen(label)] || g_str_has_prefix(recorded + strlen(label), " in "));
}

/* The recorded winner, if one that does something else now certainly wins; or NULL. */
static const char *former_winner(rs_tally *tally, const rs_finding *finding,
                                 const rs_occurrence *now) {
    rs_arena *memory = tally->memory;
    const rs_names *recorded = g_hash_table_lookup(
        tally->baseline->winners, key_of(memory, rs_subject_of(memory, finding), now->target, ""));
    if (!recorded || !rs_recorded_winner(memory, finding, now))
        return NULL;
    RS_EACH (party, finding->parties) {
        if (!rs_same_body(party->entry, now->winner->entry) &&
            !g_str_equal(rs_place_key(memory, &party->location),
                         rs_place_key(memory, &now->winner->location)))
            continue;
        RS_EACH (name, *recorded)
            if (g_str_has_prefix(name, party->name) && fits(name, label_of(memory, finding, party)))
                return NULL;
    }
    return recorded->items[0];
}

bool rs_tally_accepts(rs_tally *tally, rs_arena *memory, rs_finding *finding) {
    bool known = true;
    RS_EACH (party, finding->parties)
        known &= party->sdk || accepts_party(tally, finding, party);
    RS_EACH (now, finding->occurrences) {
        finding->former_winner = rs_copy(memory, former_winner(tally, finding, now));
        if (!finding->former_winner)
            continue;
        bool elsewhere = now != finding->occurrences.items[0] && now->target;
        finding->message = rs_format_text(memory, "%s; the winner%s%s has changed: it was %s",
                                          finding->message, elsewhere ? " in " : "",
                                          elsewhere ? now->target : "", finding->former_winner);
        return false;
    }
    return known;
}

/* A workspace's baseline also serves a check of one of its targets. */
static bool is_for_other_programs(const baseline_entry *entry, const rs_model *model) {
    RS_EACH (program, model->programs)
        if (program->name && rs_names_contain(&entry->targets, program->name))
            return false;
    return entry->targets.count > 0;
}

void rs_tally_list_stale(const rs_tally *tally, const rs_model *model, rs_findings *findings) {
    RS_EACH (listed, tally->baseline->entries) {
        const rs_identity *entry = listed->identity;
        rs_rule rule = rs_rule_named(entry->rule);
        bool touched = rule == RS_RULE_COUNT || !findings->checked[rule] ||
                       is_for_other_programs(listed, model);
        RS_EACH (party, entry->parties)
            touched |= count_of(tally->counts,
                                key_of(tally->memory, entry->rule, entry->subject, party)) > 0;
        if (!touched)
            RS_APPEND(findings->memory, findings->stale, copy_identity(findings->memory, entry));
    }
}
