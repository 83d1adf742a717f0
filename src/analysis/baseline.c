#include "analysis/baseline.h"

#include "analysis/names.h"
#include "model/build.h"

#include <stdlib.h>
#include <string.h>

struct rs_baseline {
    GHashTable *counts; /* by rule, subject and party */
};

static int compare_names(const void *one, const void *other) {
    return strcmp(*(const char *const *)one, *(const char *const *)other);
}

static const char *subject_of(rs_arena *memory, const rs_finding *finding) {
    if (finding->selector)
        return rs_name_method(memory, finding->class_name, finding->selector, finding->class_side);
    if (finding->function)
        return finding->function;
    return finding->class_name ? finding->class_name : "";
}

rs_identity rs_identify(rs_arena *memory, const rs_finding *finding) {
    rs_identity identity = {rs_rule_describe(finding->rule)->name, subject_of(memory, finding)};
    RS_EACH (rival, finding->rivals)
        RS_APPEND(memory, identity.parties, rs_name_origin(memory, rival->entry));
    if (identity.parties.count == 0)
        RS_APPEND(memory, identity.parties,
                  finding->class_name
                      ? rs_name_container(memory, finding->class_name, finding->category)
                      : identity.subject);
    qsort((void *)identity.parties.items, identity.parties.count, sizeof(char *), compare_names);
    return identity;
}

rs_baseline *rs_baseline_new(void) {
    rs_baseline *baseline = g_new(rs_baseline, 1);
    baseline->counts = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    return baseline;
}

void rs_baseline_free(rs_baseline *baseline) {
    if (baseline)
        g_hash_table_unref(baseline->counts);
    g_free(baseline);
}

static char *key_of(const char *rule, const char *subject, const char *party) {
    return g_strjoin("\n", rule, subject, party, NULL);
}

static guint count_one_more(GHashTable *counts, gpointer key) {
    guint count = GPOINTER_TO_UINT(g_hash_table_lookup(counts, key)) + 1;
    g_hash_table_insert(counts, key, GUINT_TO_POINTER(count));
    return count;
}

void rs_baseline_add(rs_baseline *baseline, const char *rule, const char *subject,
                     const char *party) {
    count_one_more(baseline->counts, key_of(rule, subject, party));
}

bool rs_baseline_accepts(const rs_baseline *baseline, rs_identity identity, GHashTable *used) {
    RS_EACH (party, identity.parties) {
        g_autofree char *key = key_of(identity.rule, identity.subject, party);
        gpointer stored_key, allowed;
        if (!g_hash_table_lookup_extended(baseline->counts, key, &stored_key, &allowed) ||
            count_one_more(used, stored_key) > GPOINTER_TO_UINT(allowed))
            return false;
    }
    return true;
}
