/* Running the rules, and putting their findings in order. */
#include "analysis/baseline.h"
#include "analysis/checker.h"
#include "model/build.h"

static const rs_rule_info rules[RS_RULE_COUNT] = {
    [RS_RULE_CATEGORY_COLLISION] =
        {"category-collision", "Two categories define one method.",
         "Only the last one linked runs. Give each method a prefix of its own, or remove one.",
         RS_WARNING},
    [RS_RULE_CATEGORY_REPLACES_METHOD] = {"category-replaces-method",
                                          "A category replaces the class's own method.",
                                          "Nothing can call the class's own any more, not even "
                                          "super. Rename the method, or override it in a subclass.",
                                          RS_WARNING},
    [RS_RULE_SIGNATURE_MISMATCH] = {"signature-mismatch",
                                    "Rival definitions of a method differ in type.",
                                    "A caller compiled for one passes the wrong values to the "
                                    "other. Rename one, or give both the same types.",
                                    RS_ERROR},
    [RS_RULE_MISSING_ACCESSOR] = {"missing-accessor",
                                  "A category's property has no accessor and is not @dynamic.",
                                  "Categories get no synthesized accessors. Write them, move the "
                                  "property to a class extension, or mark it @dynamic.",
                                  RS_WARNING},
    [RS_RULE_UNSAFE_ASSOCIATION] =
        {"unsafe-association", "A block or a new object is stored with OBJC_ASSOCIATION_ASSIGN.",
         "ASSIGN is not weak: the pointer dangles. Use a RETAIN policy for an object and a COPY "
         "policy for a block.",
         RS_WARNING},
    [RS_RULE_CATEGORY_HIDES_INHERITED] = {"category-hides-inherited",
                                          "A category hides a method that the class inherits.",
                                          "Every instance and subclass is affected. Override the "
                                          "method in the class itself, or rename it.",
                                          RS_NOTE},
    [RS_RULE_UNPREFIXED_METHOD] =
        {"unprefixed-method", "A category on an SDK class has a method without a prefix.",
         "The SDK or another library may define it too. Name it like xyz_method.", RS_NOTE},
    [RS_RULE_NEEDS_OBJC_FLAG] =
        {"needs-objc-flag", "A file implements categories and no class.",
         "The linker drops such a member of a static library. Link with -ObjC or -force_load.",
         RS_NOTE},
    [RS_RULE_CATEGORY_REPLACES_SDK_METHOD] =
        {"category-replaces-sdk-method", "A category replaces a method of the SDK.",
         "The system's own code then calls it too, and nothing can call the original. Remove the "
         "method, or give it a prefix.",
         RS_WARNING},
    [RS_RULE_DUPLICATE_CLASS] =
        {"duplicate-class", "A program implements one class twice.",
         "Each copy has its own state, and casts between them fail. Link the class into one "
         "image only, or rename one.",
         RS_WARNING},
    [RS_RULE_SWIZZLE_CONFLICT] =
        {"swizzle-conflict", "Two places swizzle one method.",
         "The one that runs later wraps or undoes the other. Make sure that each calls the "
         "original, or join them.",
         RS_NOTE},
};
G_STATIC_ASSERT(RS_RULE_COUNT <= RS_RULE_CAPACITY);

const rs_rule_info *rs_rule_describe(rs_rule rule) {
    return &rules[rule];
}

const char *rs_severity_name(rs_severity severity) {
    static const char *const names[] = {"note", "warning", "error"};
    return names[severity];
}

rs_rule rs_rule_named(const char *name) {
    rs_rule rule = 0;
    while (rule < RS_RULE_COUNT && !g_str_equal(rules[rule].name, name))
        rule++;
    return rule;
}

bool rs_checker_wants_class(const rs_checker *checker, const char *class_name) {
    return !checker->class_name || g_strcmp0(checker->class_name, class_name) == 0;
}

void rs_checker_add(rs_checker *checker, rs_finding finding, const char *format, ...) {
    if (!checker->checked[finding.rule] || !rs_checker_wants_class(checker, finding.class_name))
        return;
    va_list arguments;
    va_start(arguments, format);
    g_autofree char *message = g_strdup_vprintf(format, arguments);
    va_end(arguments);
    finding.message = rs_copy(checker->memory, message);
    finding.severity = rules[finding.rule].severity;
    rs_arena *memory = checker->memory;
    finding.runtime = checker->runtime;
    RS_EACH (rival, finding.rivals)
        RS_APPEND(memory, finding.parties, rival);
    if (finding.parties.count == 0)
        RS_APPEND(memory, finding.parties,
                  RS_COPY(memory, &(rs_party){.location = finding.location}));
    RS_APPEND(memory, finding.occurrences, RS_NEW(memory, rs_occurrence));
    g_ptr_array_add(checker->found, RS_COPY(checker->memory, &finding));
}

static int compare_numbers(uint32_t one, uint32_t other) {
    return (one > other) - (one < other);
}

static gint compare_places(gconstpointer one, gconstpointer other) {
    const rs_location *a = &(*(const rs_finding *const *)one)->location;
    const rs_location *b = &(*(const rs_finding *const *)other)->location;
    int order = g_strcmp0(a->file, b->file);
    if (order == 0)
        order = compare_numbers(a->line, b->line);
    return order != 0 ? order : compare_numbers(a->column, b->column);
}

static void keep_new(rs_findings *findings, GPtrArray *found, const rs_baseline *baseline) {
    g_autoptr(GHashTable) used = g_hash_table_new(NULL, NULL);
    g_ptr_array_sort(found, compare_places);
    for (guint i = 0; i < found->len; i++) {
        const rs_finding *finding = found->pdata[i];
        if (baseline &&
            rs_baseline_accepts(baseline, rs_identify(findings->memory, finding), used)) {
            findings->accepted++;
            continue;
        }
        RS_APPEND(findings->memory, findings->findings, finding);
        findings->errors += finding->severity == RS_ERROR;
        findings->warnings += finding->severity == RS_WARNING;
        findings->notes += finding->severity == RS_NOTE;
    }
}

rs_findings *rs_check(const rs_runtime *runtime, const rs_check_options *options) {
    static const rs_check_options defaults;
    options = options ? options : &defaults;
    rs_arena *memory = rs_arena_new();
    rs_findings *findings = RS_NEW(memory, rs_findings);
    findings->memory = memory;
    findings->runtime = runtime;
    for (rs_rule rule = 0; rule < RS_RULE_COUNT; rule++)
        findings->checked[rule] = options->rules[rule] == RS_SWITCH_DEFAULT
                                      ? rules[rule].severity != RS_NOTE
                                      : options->rules[rule] == RS_SWITCH_ON;

    g_autoptr(GPtrArray) found = g_ptr_array_new();
    rs_checker checker = {runtime, memory, findings->checked, options->class_name, found};
    rs_check_rivals(&checker);
    rs_check_accessors(&checker);
    rs_check_associations(&checker);
    rs_check_category_only_files(&checker);
    keep_new(findings, found, options->baseline);
    rs_note_blind_spots(&checker, findings);
    return findings;
}

void rs_findings_free(rs_findings *findings) {
    if (findings)
        rs_arena_free(findings->memory);
}
