/* What `check` could not see, or was told not to look at. Each is a sentence, and those that the
 * reader can do something about are also a few words in the summary. */
#include "analysis/checker.h"
#include "analysis/hierarchy.h"
#include "model/build.h"

enum { NAMES_IN_SPOT = 8, NAMES_IN_GAP = 2 };

static void add_spot(rs_findings *findings, const char *lead, const rs_names *names,
                     const char *rest) {
    rs_arena *memory = findings->memory;
    if (names->count > 0)
        RS_APPEND(memory, findings->blind_spots,
                  rs_format_text(memory, "%s %s%s.", lead,
                                 rs_name_list(memory, names, NAMES_IN_SPOT), rest));
}

static void add_gap(rs_findings *findings, const char *what, const rs_names *names,
                    const char *rest) {
    rs_arena *memory = findings->memory;
    add_spot(findings, rs_format_text(memory, "Not seen: %s", what), names, rest);
    if (names->count > 0)
        RS_APPEND(memory, findings->gaps,
                  rs_format_text(memory, "%s %s", what, rs_name_list(memory, names, NAMES_IN_GAP)));
}

static void note_classes(const rs_checker *checker, rs_findings *findings) {
    rs_names own = {0}, headerless = {0}, private = {0};
    RS_EACH (class, checker->runtime->classes) {
        if (class->categories.count == 0 || !rs_checker_wants_class(checker, class->name) ||
            !rs_is_users(checker->runtime, class) ||
            (class->instance_side.complete && class->class_side.complete))
            continue;
        rs_names *kind = !class->sdk                     ? &own
                         : rs_node_of(class)->sdk_header ? &private
                                                         : &headerless;
        RS_APPEND(checker->memory, *kind, class->name);
        RS_APPEND(checker->memory, findings->unseen_classes, class->name);
    }
    add_gap(findings, "the methods of", &own, ", which a category may replace");
    add_gap(findings, "the SDK's headers for", &headerless,
            "; give the SDK with -- -isysroot PATH");
    add_gap(findings, "the private methods of", &private, "; --system shows them");
    if (checker->doubtful_accessors)
        RS_APPEND(checker->memory, findings->blind_spots,
                  "Not sure: whether some properties have accessors. --notes lists them.");
}

static void note_categories(const rs_checker *checker, rs_findings *findings) {
    rs_names names = {0};
    RS_EACH (category, checker->runtime->model->categories)
        if (!category->implemented && !category->sdk &&
            rs_checker_wants_class(checker, category->class_name))
            RS_APPEND(checker->memory, names,
                      rs_name_container(checker->memory, category->class_name, category->name));
    add_gap(findings, "an @implementation for", &names, "");
}

/* A pod that is not installed, Swift source, a binary that cannot be read. */
static bool says_code_is_unread(const rs_diagnostic *diagnostic) {
    return g_str_has_prefix(diagnostic->code, "unresolved-") ||
           g_str_equal(diagnostic->code, "skipped-input") ||
           g_str_equal(diagnostic->code, "binary-not-read");
}

/* A missing header, or a file that is cut short, can hide whole definitions. */
static void note_diagnostics(const rs_checker *checker, rs_findings *findings) {
    rs_names codes = {0}, binaries = {0};
    RS_EACH (diagnostic, checker->runtime->model->diagnostics) {
        findings->unresolved += says_code_is_unread(diagnostic);
        if (diagnostic->location.file && g_str_equal(diagnostic->code, "binary-not-read"))
            RS_APPEND(checker->memory, binaries, diagnostic->location.file);
        if (!rs_names_contain(&codes, diagnostic->code))
            RS_APPEND(checker->memory, codes, diagnostic->code);
    }
    if (rs_names_contain(&codes, "unknown-names"))
        RS_APPEND(checker->memory, findings->gaps, "some headers");
    add_spot(findings, "Not read:", &binaries, "");
    add_spot(findings, "Reading the inputs reported:", &codes, "");
}

static void note_rules(const rs_checker *checker, rs_findings *findings) {
    rs_names off = {0};
    for (rs_rule rule = 0; rule < RS_RULE_COUNT; rule++)
        if (!checker->checked[rule] && rs_rule_describe(rule)->severity != RS_NOTE)
            RS_APPEND(checker->memory, off, rs_rule_describe(rule)->name);
    add_spot(findings, "Turned off:", &off, "");
}

void rs_note_blind_spots(const rs_checker *checker, rs_findings *findings) {
    if (checker->runtime->classes.count == 0 && checker->runtime->model->complete) {
        RS_APPEND(checker->memory, findings->gaps, "any @implementation");
        RS_APPEND(checker->memory, findings->blind_spots,
                  "Not seen: any @implementation, so there were no methods to compare.");
    }
    note_classes(checker, findings);
    note_categories(checker, findings);
    RS_APPEND(checker->memory, findings->blind_spots,
              "Not seen: code that is in no input, such as a library that was not given.");
    note_diagnostics(checker, findings);
    note_rules(checker, findings);
}
