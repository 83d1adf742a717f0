/* The rules of `check`, and running them on each program. sift.c decides which findings stay. */
#include "analysis/checker.h"
#include "analysis/hierarchy.h"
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

/* ---- Making a finding ---- */

bool rs_checker_wants_class(const rs_checker *checker, const char *class_name) {
    const char *wanted = checker->options->class_name;
    return !wanted || g_strcmp0(wanted, class_name) == 0;
}

rs_party *rs_add_party(rs_checker *checker, rs_finding *finding, rs_site site, size_t input,
                       rs_location location) {
    const rs_placement *place = rs_placement_of(checker->runtime, input);
    const char *name = site.class_name
                           ? rs_name_container(checker->memory, site.class_name, site.category)
                           : site.function;
    rs_sited_party sited = {{.name = name ? name : "",
                             .library = place->library,
                             .image = place->image->name,
                             .sdk = place->system,
                             .location = location},
                            site};
    rs_party *party = &RS_COPY(checker->memory, &sited)->party;
    RS_APPEND(checker->memory, finding->parties, party);
    return party;
}

static size_t input_named(rs_checker *checker, const char *path) {
    const rs_files *files = &checker->runtime->model->files;
    if (g_hash_table_size(checker->inputs) == 0)
        for (size_t i = 0; i < files->count; i++)
            g_hash_table_insert(checker->inputs, (gpointer)files->items[i]->path,
                                GSIZE_TO_POINTER(i));
    gpointer input = NULL;
    return path && g_hash_table_lookup_extended(checker->inputs, path, NULL, &input)
               ? GPOINTER_TO_SIZE(input)
               : SIZE_MAX;
}

static void keep(rs_checker *checker, rs_finding *finding) {
    if (finding->parties.count == 0)
        rs_add_party(checker, finding,
                     (rs_site){finding->class_name, finding->category, finding->selector,
                               finding->class_side, finding->function},
                     input_named(checker, finding->location.file), finding->location);
    rs_occurrence here = {rs_target_of(checker->runtime)};
    RS_EACH (rival, finding->rivals)
        if (finding->winner && rival->entry == finding->winner)
            here = (rs_occurrence){here.target, rival, finding->winner->doubt == RS_DOUBT_NONE};
    RS_APPEND(checker->memory, finding->occurrences, RS_COPY(checker->memory, &here));
    finding->runtime = checker->runtime;
    g_ptr_array_add(checker->found, RS_COPY(checker->memory, finding));
}

void rs_checker_add(rs_checker *checker, rs_finding finding, const char *format, ...) {
    if (!checker->checked[finding.rule] || !rs_checker_wants_class(checker, finding.class_name))
        return;
    va_list arguments;
    va_start(arguments, format);
    finding.message = rs_format_list(checker->memory, format, arguments);
    va_end(arguments);
    finding.severity = rules[finding.rule].severity;
    keep(checker, &finding);
}

void rs_checker_add_note(rs_checker *checker, rs_finding finding, const char *message) {
    finding.message = message;
    finding.severity = RS_NOTE;
    if (rs_checker_wants_class(checker, finding.class_name))
        keep(checker, &finding);
}

/* ---- Running the rules ---- */

static bool shows_bodies(const rs_model *model) {
    RS_EACH (file, model->files)
        if (file->shows & RS_SHOWS_BODIES)
            return true;
    return false;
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
    g_autoptr(GHashTable) inputs = g_hash_table_new(g_str_hash, g_str_equal);
    rs_checker checker = {runtime, memory, findings->checked, options, found, inputs};
    for (size_t i = 0; i < rs_program_count(runtime); i++) {
        checker.runtime = rs_runtime_of_program(runtime, i);
        g_hash_table_remove_all(inputs);
        rs_check_rivals(&checker);
        rs_check_accessors(&checker);
        if (shows_bodies(checker.runtime->model))
            rs_check_associations(&checker);
        rs_check_linking(&checker);
        if (i < runtime->model->programs.count)
            rs_check_dropped(&checker, runtime->model, runtime->model->programs.items[i]);
    }
    checker.runtime = runtime;
    rs_sift_findings(&checker, findings);
    rs_note_blind_spots(&checker, findings);
    return findings;
}

void rs_findings_free(rs_findings *findings) {
    if (findings)
        rs_arena_free(findings->memory);
}
