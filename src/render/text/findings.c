/* `check`, in the compiler's style, which Xcode and editors pick up. The findings between the same
 * categories make one entry, the worst entry comes first, and a short summary ends the report. */
#include "analysis/baseline.h"
#include "analysis/names.h"
#include "render/text/printer.h"

enum { DIFFERENT_SHOWN = 12, ALIKE_SHOWN = 3, STALE_SHOWN = 3 };

static void print_message(rs_printer *p, const rs_location *at, rs_severity severity,
                          const char *message) {
    static const rs_style styles[] = {RS_CYAN, RS_YELLOW, RS_RED};
    const char *place = at->file
                            ? RS_TEXT(p, "%s:%u:%u", at->file, MAX(at->line, 1), MAX(at->column, 1))
                            : "rewrite-scan";
    bool in_binary = at->file && at->line == 0 && (at->member || at->offset);
    rs_print(p, RS_BOLD, RS_TEXT(p, "%s: ", in_binary ? rs_place(p, at) : place));
    rs_print(p, styles[severity], RS_TEXT(p, "%s: ", rs_severity_name(severity)));
    rs_print(p, RS_PLAIN, message);
    if (at->source_line)
        rs_print(p, RS_PLAIN, RS_TEXT(p, " (from %s)", rs_place(p, at)));
}

static void print_note(rs_printer *p, const rs_location *at, const char *message) {
    print_message(p, at, RS_NOTE, message);
    rs_end_line(p);
}

static void print_finding(rs_printer *p, const rs_finding *finding) {
    const rs_party *lead = rs_lead_party(finding);
    print_message(p, &lead->location, finding->severity, finding->message);
    if (finding->same_body)
        rs_print(p, RS_PLAIN, "; the bodies are the same");
    rs_print(p, RS_DIM, RS_TEXT(p, " [%s]", rs_rule_describe(finding->rule)->name));
    rs_end_line(p);
    RS_EACH (party, finding->parties)
        if (party != lead && party->location.file)
            print_note(p, &party->location, party->message);
}

/* ---- Entries ---- */

typedef RS_LIST(const rs_finding) entry;
typedef RS_LIST(entry) entries;

/* Lower is worse. */
static int rank_of(const rs_finding *finding) {
    int kind = finding->former_winner                                  ? 0
               : finding->rule == RS_RULE_CATEGORY_REPLACES_SDK_METHOD ? 1
               : finding->same_body                                    ? 3
                                                                       : 2;
    return (RS_ERROR - (int)finding->severity) * 4 + kind;
}

static gint compare_ranks(gconstpointer one, gconstpointer other) {
    return rank_of(*(const rs_finding *const *)one) - rank_of(*(const rs_finding *const *)other);
}

/* Equal for findings that say the same of different subjects. NULL for one that stands alone. */
static const char *entry_key(rs_printer *p, const rs_finding *finding) {
    bool of_categories = finding->rule == RS_RULE_CATEGORY_COLLISION ||
                         finding->rule == RS_RULE_CATEGORY_REPLACES_METHOD;
    bool of_libraries =
        finding->rule == RS_RULE_DUPLICATE_CLASS ||
        (finding->rule == RS_RULE_NEEDS_OBJC_FLAG && finding->parties.items[0]->library);
    if (finding->former_winner || !(of_categories || of_libraries))
        return NULL;
    g_autoptr(GString) key = g_string_new(rs_rule_describe(finding->rule)->name);
    RS_EACH (party, finding->parties)
        g_string_append_printf(
            key, "\n%s %s %s", party->library ? party->library : "",
            party->image ? party->image : "",
            of_categories
                ? RS_TEXT(p, "%s %s", party->name, party->location.file ? party->location.file : "")
                : "");
    RS_EACH (each, finding->occurrences)
        g_string_append_printf(key, "\n%s %d", each->target ? each->target : "",
                               each->winner_certain);
    return rs_copy(p->memory, key->str);
}

static entries make_entries(rs_printer *p, const rs_findings *findings, bool joined) {
    g_autoptr(GPtrArray) sorted = g_ptr_array_new();
    RS_EACH (finding, findings->findings)
        g_ptr_array_add(sorted, (gpointer)finding);
    g_ptr_array_sort(sorted, compare_ranks);
    g_autoptr(GHashTable) by_key = g_hash_table_new(g_str_hash, g_str_equal);
    entries all = {0};
    for (guint i = 0; i < sorted->len; i++) {
        const char *key = joined ? entry_key(p, sorted->pdata[i]) : NULL;
        entry *home = key ? g_hash_table_lookup(by_key, key) : NULL;
        if (!home) {
            home = RS_NEW(p->memory, entry);
            RS_APPEND(p->memory, all, home);
            if (key)
                g_hash_table_insert(by_key, (gpointer)key, home);
        }
        RS_APPEND(p->memory, *home, sorted->pdata[i]);
    }
    return all;
}

/* Names the findings after the first whose bodies are, or are not, the same. */
static void print_others(rs_printer *p, const entry *findings, bool same_body) {
    rs_names names = {0};
    const rs_finding *first = NULL;
    for (size_t i = 1; i < findings->count; i++) {
        const rs_finding *finding = findings->items[i];
        if (finding->same_body != same_body)
            continue;
        first = first ? first : finding;
        RS_APPEND(p->memory, names,
                  finding->selector
                      ? RS_TEXT(p, "%c%s", finding->class_side ? '+' : '-', finding->selector)
                      : finding->parties.items[0]->name);
    }
    if (first)
        print_note(
            p, &rs_lead_party(first)->location,
            RS_TEXT(p, "likewise %zu more%s: %s", names.count,
                    same_body ? ", whose bodies are the same" : "",
                    rs_name_list(p->memory, &names, same_body ? ALIKE_SHOWN : DIFFERENT_SHOWN)));
}

/* ---- The summary ---- */

static const char *tally(rs_printer *p, const rs_findings *findings) {
    const size_t counts[] = {findings->notes, findings->warnings, findings->errors};
    const char *text = NULL;
    for (rs_severity severity = RS_NOTE; severity <= RS_ERROR; severity++)
        if (counts[severity] > 0)
            text = rs_joined(p, rs_counted(p, counts[severity], rs_severity_name(severity), "s"),
                             ", ", text);
    return text;
}

static const char *left_out(rs_printer *p, const char *before, size_t count, const char *why) {
    return count ? rs_joined(p, before, ", ", RS_TEXT(p, "%zu %s", count, why)) : before;
}

static size_t count_users_files(const rs_model *model) {
    size_t count = 0;
    RS_EACH (file, model->files)
        count += !file->system;
    return count;
}

static void print_result(rs_printer *p, const rs_findings *findings) {
    const rs_model *model = findings->runtime->model;
    const char *found = tally(p, findings), *result;
    const char *files = rs_counted(p, count_users_files(model), "file", "s");
    if (model->programs.count > 1)
        files = RS_TEXT(p, "%s of %zu programs", files, model->programs.count);
    if (!model->complete)
        result = rs_joined(p, found, ". ", "The check is incomplete: some input could not be read");
    else if (findings->unresolved > 0)
        result = RS_TEXT(p, "The check is partial, as %s could not be read: %s in %s",
                         rs_counted(p, findings->unresolved, "part", "s"),
                         found                ? found
                         : findings->accepted ? "nothing new"
                                              : "nothing found",
                         files);
    else if (found)
        result = RS_TEXT(p, "%s in %s", found, files);
    else
        result = RS_TEXT(p, "No %sfindings in %s", findings->accepted ? "new " : "", files);
    const char *rest = left_out(p, NULL, findings->accepted, "in the baseline");
    rest = left_out(p, rest, findings->silenced, "silenced");
    rest = left_out(p, rest, findings->elsewhere, "outside --only");
    rs_add_line(p, 0, RS_BOLD, RS_TEXT(p, "%s.", rs_joined(p, result, "; ", rest)));
}

static void print_briefly(rs_printer *p, const rs_findings *findings) {
    rs_names stale = {0};
    RS_EACH (identity, findings->stale)
        RS_APPEND(p->memory, stale, identity->subject);
    if (stale.count > 0)
        rs_add_line(p, 0, RS_PLAIN,
                    RS_TEXT(p, "Stale in the baseline, as no finding matches: %s.",
                            rs_name_list(p->memory, &stale, STALE_SHOWN)));
    const char *gaps = NULL;
    RS_EACH (gap, findings->gaps)
        gaps = rs_joined(p, gaps, "; ", gap);
    if (gaps)
        rs_add_line(p, 0, RS_DIM, RS_TEXT(p, "Not seen: %s. --verbose says more.", gaps));
}

static void print_in_full(rs_printer *p, const rs_findings *findings) {
    RS_EACH (identity, findings->stale)
        rs_add_line(p, 0, RS_PLAIN,
                    RS_TEXT(p, "Stale in the baseline: %s in %s [%s]", identity->subject,
                            rs_name_list(p->memory, &identity->parties, SIZE_MAX), identity->rule));
    RS_EACH (spot, findings->blind_spots)
        rs_add_line(p, 0, RS_DIM, spot);
}

void rs_write_findings_in_detail(const rs_findings *findings, rs_detail detail, bool colour,
                                 FILE *out) {
    g_auto(rs_printer) printer = rs_printer_new(colour, out);
    rs_printer *p = &printer;
    entries all = make_entries(p, findings, detail != RS_DETAIL_VERBOSE);
    RS_EACH (each, all) {
        print_finding(p, each->items[0]);
        print_others(p, each, false);
        print_others(p, each, true);
    }
    if (detail == RS_DETAIL_QUIET)
        return;
    print_result(p, findings);
    if (detail == RS_DETAIL_VERBOSE)
        print_in_full(p, findings);
    else
        print_briefly(p, findings);
    rs_print_table(p);
}

void rs_write_findings(const rs_findings *findings, bool colour, FILE *out) {
    rs_write_findings_in_detail(findings, RS_DETAIL_NORMAL, colour, out);
}
