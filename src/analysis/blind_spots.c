/* What `check` could not see, or was told not to look at. */
#include "analysis/checker.h"
#include "model/build.h"

enum { NAMES_SHOWN = 8 };

static void add_spot(rs_findings *findings, const char *lead, const rs_names *names,
                     const char *rest) {
    rs_arena *memory = findings->memory;
    if (names->count > 0)
        RS_APPEND(memory, findings->blind_spots,
                  rs_format_text(memory, "%s %s%s.", lead, rs_name_list(memory, names, NAMES_SHOWN),
                                 rest));
}

static void note_classes(const rs_checker *checker, rs_findings *findings) {
    RS_EACH (class, checker->runtime->classes)
        if (class->categories.count > 0 && rs_checker_wants_class(checker, class->name) &&
            !(class->instance_side.complete && class->class_side.complete))
            RS_APPEND(checker->memory, findings->unseen_classes, class->name);
    add_spot(findings, "Not seen: the methods of", &findings->unseen_classes,
             ", which a category may replace");
}

static void note_categories(const rs_checker *checker, rs_findings *findings) {
    rs_names names = {0};
    RS_EACH (category, checker->runtime->model->categories)
        if (!category->implemented && !category->sdk &&
            rs_checker_wants_class(checker, category->class_name))
            RS_APPEND(checker->memory, names,
                      rs_name_container(checker->memory, category->class_name, category->name));
    add_spot(findings, "Not seen: an @implementation for", &names, "");
}

/* A missing header, or a file that is cut short, can hide whole definitions. */
static void note_diagnostics(const rs_checker *checker, rs_findings *findings) {
    rs_names codes = {0};
    RS_EACH (diagnostic, checker->runtime->model->diagnostics)
        if (!rs_names_contain(&codes, diagnostic->code))
            RS_APPEND(checker->memory, codes, diagnostic->code);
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
    if (checker->runtime->classes.count == 0)
        RS_APPEND(checker->memory, findings->blind_spots,
                  "Not seen: any @implementation, so there were no methods to compare.");
    note_classes(checker, findings);
    note_categories(checker, findings);
    RS_APPEND(checker->memory, findings->blind_spots,
              "Not seen: the SDK's methods, Swift, and libraries that were not given.");
    note_diagnostics(checker, findings);
    note_rules(checker, findings);
}
