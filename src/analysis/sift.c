/* From the findings of each program to those that are reported. What several programs have becomes
 * one finding. Then those go that the source silences, the baseline accepts or --only leaves out.
 */
#include "analysis/baseline.h"
#include "analysis/checker.h"
#include "analysis/hierarchy.h"
#include "base/options.h"
#include "model/build.h"

/* ---- One finding for several programs ---- */

typedef struct {
    rs_arena *memory, *scratch;
    GHashTable *kept;    /* rule and subject, to a GPtrArray of findings */
    GHashTable *members; /* a set: a kept finding's address, with the place of one of its parties */
} joiner;

static const char *member_key(const joiner *j, const rs_finding *kept, const rs_party *party) {
    return rs_format_text(j->scratch, "%p %s", (const void *)kept,
                          rs_place_key(j->scratch, &party->location));
}

/* One party in common is not enough: a library's category may meet another rival in each app. */
static bool is_same_fault(const joiner *j, const rs_finding *kept, const rs_finding *finding) {
    size_t shared = 0;
    RS_EACH (party, finding->parties)
        if (kept->runtime != finding->runtime && shared < 2)
            shared += g_hash_table_contains(j->members, member_key(j, kept, party));
    return shared >= MIN(finding->parties.count, 2);
}

static void join(joiner *j, rs_finding *kept, const rs_finding *finding) {
    const rs_occurrence *there = finding->occurrences.items[0];
    RS_APPEND(j->memory, kept->occurrences, there);
    RS_EACH (party, finding->parties) {
        if (!g_hash_table_add(j->members, (gpointer)member_key(j, kept, party)))
            continue;
        ((rs_party *)party)->message =
            rs_format_text(j->memory, "in %s, %s",
                           there->target ? there->target : "another program", party->message);
        RS_APPEND(j->memory, kept->parties, party);
        kept->same_body &= finding->same_body;
    }
}

/* True if the finding is the first of its fault. */
static bool keep_or_join(joiner *j, rs_finding *finding) {
    const char *key =
        rs_format_text(j->scratch, "%d %s", finding->rule, rs_subject_of(j->scratch, finding));
    GPtrArray *alike = g_hash_table_lookup(j->kept, key);
    if (!alike) {
        alike = g_ptr_array_new();
        g_hash_table_insert(j->kept, (gpointer)key, alike);
    }
    for (guint i = 0; i < alike->len; i++)
        if (is_same_fault(j, alike->pdata[i], finding)) {
            join(j, alike->pdata[i], finding);
            return false;
        }
    g_ptr_array_add(alike, finding);
    RS_EACH (party, finding->parties)
        g_hash_table_add(j->members, (gpointer)member_key(j, finding, party));
    return true;
}

static int compare_numbers(uint64_t one, uint64_t other) {
    return (one > other) - (one < other);
}

static gint compare_party_counts(gconstpointer one, gconstpointer other) {
    return compare_numbers((*(const rs_finding *const *)one)->parties.count,
                           (*(const rs_finding *const *)other)->parties.count);
}

/* The program with the fewest parties speaks for the others, so an app does and not its tests. */
static void join_programs(rs_checker *checker) {
    g_autoptr(rs_arena) scratch = rs_arena_new();
    g_autoptr(GHashTable) kept =
        g_hash_table_new_full(g_str_hash, g_str_equal, NULL, (GDestroyNotify)g_ptr_array_unref);
    g_autoptr(GHashTable) members = g_hash_table_new(g_str_hash, g_str_equal);
    joiner j = {checker->memory, scratch, kept, members};
    GPtrArray *found = checker->found;
    g_ptr_array_sort(found, compare_party_counts);
    guint count = 0;
    for (guint i = 0; i < found->len; i++)
        if (keep_or_join(&j, found->pdata[i]))
            found->pdata[count++] = found->pdata[i];
    g_ptr_array_set_size(found, (gint)count);
}

/* Ends the message with " (target App)", and with another program's winner if that differs. */
static void name_targets(rs_arena *memory, rs_finding *finding) {
    const rs_occurrence *first = finding->occurrences.items[0], *other = NULL;
    rs_names targets = {0};
    RS_EACH (each, finding->occurrences) {
        if (!each->target)
            continue;
        RS_APPEND(memory, targets, each->target);
        if (!other && each->winner && first->winner &&
            !g_str_equal(rs_place_key(memory, &each->winner->location),
                         rs_place_key(memory, &first->winner->location)))
            other = each;
    }
    if (targets.count == 0)
        return;
    const char *aside = "";
    if (other)
        aside =
            rs_format_text(memory, "; in %s, %s %s", other->target,
                           rs_name_in_library(memory, other->winner->name, other->winner->library),
                           other->winner_certain ? "wins" : "may win");
    finding->message =
        rs_format_text(memory, "%s (target%s %s%s)", finding->message, targets.count > 1 ? "s" : "",
                       rs_name_list(memory, &targets, 2), aside);
}

/* ---- Silenced in source ---- */

static char *silence_key(const char *rule, const char *file, uint32_t line) {
    return g_strdup_printf("%s %u %s", rule, line, file);
}

static GHashTable *silenced_lines(const rs_model *model) {
    GHashTable *lines = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    RS_EACH (file, model->files)
        RS_EACH (silence, file->silences) {
            const rs_location *at = &silence->location;
            for (uint32_t line = at->line; at->file && line && line <= at->end_line; line++)
                g_hash_table_add(lines, silence_key(silence->rule, at->file, line));
        }
    return lines;
}

typedef struct {
    GHashTable *lines;
    const char *rule;
    const rs_sited_party *at;
} silence_query;

/* Only a definition in the party's own file can lie round it. */
static bool covers(const silence_query *q, const rs_location *at) {
    if (!at->file || g_strcmp0(at->file, q->at->party.location.file) != 0)
        return false;
    g_autofree char *key = silence_key(q->rule, at->file, at->line);
    return g_hash_table_contains(q->lines, key);
}

static bool covers_method(const silence_query *q, const rs_members *members) {
    RS_EACH (method, *rs_methods_of(members, q->at->site.class_side))
        if (!q->at->party.entry && g_strcmp0(method->selector, q->at->site.selector) == 0)
            return covers(q, &method->location);
    return false;
}

static bool covers_site(const silence_query *q, const rs_runtime *runtime) {
    const rs_site *site = &q->at->site;
    if (!site->class_name) {
        RS_EACH (function, runtime->model->functions)
            if (g_strcmp0(function->name, site->function) == 0 && covers(q, &function->location))
                return true;
        return false;
    }
    const rs_runtime_class *class =
        rs_runtime_class_named(runtime, site->class_name, q->at->party.location.file);
    if (!class || !site->category)
        return class && class->implemented &&
               (covers(q, &class->definition->location) ||
                covers_method(q, &class->definition->members));
    RS_EACH (category, class->categories)
        if (g_str_equal(category->name, site->category) &&
            (covers(q, &category->location) || covers(q, &category->declared_at) ||
             covers_method(q, &category->members)))
            return true;
    return false;
}

/* Any party can silence it, as the others may be a library's. A method that is replaced cannot,
 * since the pragma round it says nothing of categories elsewhere. */
static bool is_silenced(GHashTable *lines, const rs_finding *finding) {
    if (g_hash_table_size(lines) == 0)
        return false;
    /* What only another program adds, such as a test's stub, has no say. */
    size_t count = finding->rivals.count ? finding->rivals.count : finding->parties.count;
    for (size_t i = 0; i < count; i++) {
        silence_query q = {lines, rs_rule_describe(finding->rule)->name,
                           (const rs_sited_party *)finding->parties.items[i]};
        if (finding->rule == RS_RULE_CATEGORY_REPLACES_METHOD && !q.at->site.category)
            continue;
        if (covers(&q, &q.at->party.location) || covers_site(&q, finding->runtime))
            return true;
    }
    return false;
}

/* ---- The whole ---- */

static bool has_party_in(char **only, const rs_finding *finding) {
    RS_EACH (party, finding->parties)
        if (!party->sdk && party->location.file && rs_path_matches(only, party->location.file))
            return true;
    return false;
}

/* A mistyped pattern would let everything pass. */
static void note_idle_patterns(const rs_model *model, char **only, rs_findings *findings) {
    RS_EACH (file, model->files)
        if (rs_path_matches(only, file->path))
            return;
    RS_APPEND(findings->memory, findings->gaps, "any input that --only matches");
    RS_APPEND(findings->memory, findings->blind_spots, "Not seen: any input that --only matches.");
}

static gint compare_places(gconstpointer one, gconstpointer other) {
    const rs_location *a = &(*(const rs_finding *const *)one)->location;
    const rs_location *b = &(*(const rs_finding *const *)other)->location;
    int order = g_strcmp0(a->file, b->file);
    if (order == 0)
        order = compare_numbers(a->line, b->line);
    if (order == 0)
        order = compare_numbers(a->offset, b->offset);
    return order != 0 ? order : compare_numbers(a->column, b->column);
}

void rs_sift_findings(rs_checker *checker, rs_findings *findings) {
    const rs_model *model = checker->runtime->model;
    const rs_check_options *options = checker->options;
    if (model->programs.count > 1)
        join_programs(checker);
    g_ptr_array_sort(checker->found, compare_places);
    g_autoptr(GHashTable) lines = silenced_lines(model);
    g_auto(GStrv) only = rs_option_values(options->named, "only");
    g_autoptr(rs_tally) tally = options->baseline ? rs_tally_new(options->baseline) : NULL;
    for (guint i = 0; i < checker->found->len; i++) {
        rs_finding *finding = checker->found->pdata[i];
        if (is_silenced(lines, finding)) {
            findings->silenced++;
        } else if (tally && rs_tally_accepts(tally, findings->memory, finding)) {
            findings->accepted++;
        } else if (*only && !has_party_in(only, finding)) {
            findings->elsewhere++;
        } else {
            name_targets(findings->memory, finding);
            RS_APPEND(findings->memory, findings->findings, finding);
            findings->errors += finding->severity == RS_ERROR;
            findings->warnings += finding->severity == RS_WARNING;
            findings->notes += finding->severity == RS_NOTE;
        }
    }
    if (*only)
        note_idle_patterns(model, only, findings);
    if (tally && model->complete && !options->class_name)
        rs_tally_list_stale(tally, model, findings);
}
