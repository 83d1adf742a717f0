/* The rules on how a program is put together: needs-objc-flag, duplicate-class and
 * swizzle-conflict. */
#include "analysis/checker.h"
#include "analysis/hierarchy.h"
#include "model/build.h"

/* ---- needs-objc-flag ---- */

static rs_finding finding_on(const rs_category *category) {
    return (rs_finding){.rule = RS_RULE_NEEDS_OBJC_FLAG,
                        .class_name = category->class_name,
                        .category = category->name,
                        .location = category->location};
}

/* Where a project or a linked image says how a file is linked, there is nothing to guess. */
static void check_category_only_files(rs_checker *checker) {
    const rs_model *model = checker->runtime->model;
    g_autoptr(GHashTable) settled = g_hash_table_new(NULL, NULL); /* inputs */
    RS_EACH (class, model->classes)
        if (class->implemented)
            g_hash_table_add(settled, GSIZE_TO_POINTER(class->input));
    RS_EACH (category, model->categories) {
        const rs_placement *place = rs_placement_of(checker->runtime, category->input);
        if (!category->implemented || place->system || place->image->order == RS_ORDER_FINAL ||
            (place->image->name && place->linkage != RS_LINKED_MAYBE) ||
            !g_hash_table_add(settled, GSIZE_TO_POINTER(category->input)))
            continue;
        rs_checker_add(checker, finding_on(category),
                       "this file implements no class: from a static library, %s is linked only "
                       "with -ObjC",
                       rs_name_container(checker->memory, category->class_name, category->name));
    }
}

/* This is a fact and not a guess, so it is reported unless the rule is turned off. */
void rs_check_dropped(rs_checker *checker, const rs_model *whole, const rs_program *program) {
    g_autoptr(GHashTable) dropped = g_hash_table_new(NULL, NULL); /* input to rs_linked_file */
    RS_EACH (image, program->images)
        RS_EACH (file, image->files)
            if (file->linkage == RS_DROPPED)
                g_hash_table_insert(dropped, GSIZE_TO_POINTER(file->input), file);
    if (g_hash_table_size(dropped) == 0 ||
        checker->options->rules[RS_RULE_NEEDS_OBJC_FLAG] == RS_SWITCH_OFF)
        return;
    RS_EACH (image, program->images)
        RS_EACH (file, image->files)
            if (file->linkage != RS_DROPPED)
                g_hash_table_remove(dropped, GSIZE_TO_POINTER(file->input));
    RS_EACH (category, whole->categories) {
        const rs_linked_file *file =
            g_hash_table_lookup(dropped, GSIZE_TO_POINTER(category->input));
        if (!file || !category->implemented)
            continue;
        rs_finding finding = finding_on(category);
        rs_party *party =
            rs_add_party(checker, &finding, (rs_site){category->class_name, category->name},
                         SIZE_MAX, category->location);
        party->library = file->library;
        rs_checker_add_note(
            checker, finding,
            rs_format_text(checker->memory,
                           "%s is dropped, with its methods: its library is linked without -ObjC",
                           rs_name_in_library(checker->memory, party->name, party->library)));
    }
}

/* ---- duplicate-class ---- */

/* Loose files are only taken for one program, and may well be separate examples. */
static bool is_surely_linked(const rs_runtime *runtime, const rs_placement *place) {
    return place->linkage == RS_LINKED &&
           (rs_target_of(runtime) || place->image->order == RS_ORDER_GIVEN);
}

/* "Kit", "Kit in App", or else the file. */
static const char *holder_of(rs_checker *checker, const rs_party *party) {
    if (party->library && party->image && !g_str_equal(party->library, party->image))
        return rs_format_text(checker->memory, "%s in %s", party->library, party->image);
    const char *name = party->library ? party->library : party->image;
    return name ? name : party->location.file ? party->location.file : "an input";
}

/* One party for each image that has a copy; the user's come first. */
static void add_copies(rs_checker *checker, rs_finding *finding, const rs_class *class,
                       bool every_copy) {
    const rs_placement *place = rs_placement_of(checker->runtime, class->input);
    for (; place; place = place->earlier) {
        if (!every_copy && !is_surely_linked(checker->runtime, place))
            continue;
        rs_party *party =
            rs_add_party(checker, finding, (rs_site){class->name}, class->input, class->location);
        party->library = place->library;
        party->image = place->image->name;
        party->message =
            rs_format_text(checker->memory, "%s has this one", holder_of(checker, party));
    }
}

/* The system's classes are in every program, and a loose library is there to be linked. */
static bool counts_against_any(const rs_runtime *runtime, const rs_runtime_class *class) {
    const rs_files *files = &runtime->model->files;
    const rs_file *file =
        class->definition->input < files->count ? files->items[class->definition->input] : NULL;
    return file && (file->system || (!rs_target_of(runtime) && !file->incidental &&
                                     (file->member || file->kind == RS_DYNAMIC_LIBRARY)));
}

static void check_copies(rs_checker *checker, const GPtrArray *namesakes) {
    const rs_runtime_class *first = namesakes->pdata[0];
    bool every_copy = false;
    for (guint i = 0; i < namesakes->len; i++)
        every_copy |= counts_against_any(checker->runtime, namesakes->pdata[i]);
    rs_finding finding = {.rule = RS_RULE_DUPLICATE_CLASS, .class_name = first->name};
    for (guint i = namesakes->len; i-- > 0;)
        add_copies(checker, &finding, ((const rs_runtime_class *)namesakes->pdata[i])->definition,
                   every_copy);
    if (finding.parties.count < 2 || finding.parties.items[0]->sdk)
        return;
    const rs_party *one = finding.parties.items[0], *other = finding.parties.items[1];
    const char *here = holder_of(checker, one), *there = holder_of(checker, other);
    finding.location = one->location;
    if (g_str_equal(here, there))
        rs_checker_add(checker, finding, "class %s is implemented twice in %s", first->name, here);
    else
        rs_checker_add(checker, finding, "class %s is implemented in both %s and %s", first->name,
                       here, there);
}

static void check_duplicate_classes(rs_checker *checker) {
    g_autoptr(GHashTable) by_name = g_hash_table_new(g_str_hash, g_str_equal);
    g_autoptr(GPtrArray) groups = g_ptr_array_new_with_free_func((GDestroyNotify)g_ptr_array_unref);
    RS_EACH (class, checker->runtime->classes) {
        if (!class->implemented ||
            !(class->shares_name ||
              rs_placement_of(checker->runtime, class->definition->input)->earlier))
            continue;
        GPtrArray *namesakes = g_hash_table_lookup(by_name, class->name);
        if (!namesakes) {
            namesakes = g_ptr_array_new();
            g_ptr_array_add(groups, namesakes);
            g_hash_table_insert(by_name, (gpointer) class->name, namesakes);
        }
        g_ptr_array_add(namesakes, (gpointer) class);
    }
    for (guint i = 0; i < groups->len; i++)
        check_copies(checker, groups->pdata[i]);
}

/* ---- swizzle-conflict ---- */

typedef RS_LIST(const rs_hook) hook_list;

/* The hooks on one method of a class. */
typedef struct {
    const char *selector;
    bool class_side;
    hook_list hooks; /* one for each class, category or function: a second one there undoes it */
} hooked_method;

typedef struct {
    rs_checker *checker;
    const rs_runtime_class *class;
    GHashTable *by_name; /* "-run" to its hooked_method; also the sites that each has */
    RS_LIST(hooked_method) methods;
} hook_index;

static rs_site site_of(const rs_hook *hook) {
    return (rs_site){hook->site_class, hook->site_category, hook->site_selector,
                     hook->site_class_method, hook->site_function};
}

static void index_hook(hook_index *index, const rs_hook *hook, const char *selector) {
    rs_arena *memory = index->checker->memory;
    if (!selector || !rs_hook_changes(hook, index->class->name, selector, hook->class_side))
        return;
    const char *name = rs_name_method(memory, index->class->name, selector, hook->class_side);
    hooked_method *method = g_hash_table_lookup(index->by_name, name);
    if (!method) {
        method = RS_COPY(memory, (&(hooked_method){selector, hook->class_side}));
        g_hash_table_insert(index->by_name, (gpointer)name, method);
        RS_APPEND(memory, index->methods, method);
    }
    const char *site = hook->site_class
                           ? rs_name_container(memory, hook->site_class, hook->site_category)
                           : rs_name_site(memory, hook);
    if (g_hash_table_add(index->by_name,
                         (gpointer)rs_format_text(memory, "%zu %s %s", hook->input, site, name)))
        RS_APPEND(memory, method->hooks, hook);
}

/* Two exchanges of the same pair are reported once, on the method that they name first. */
static bool is_only_the_partner(const hooked_method *method) {
    const char *first = method->hooks.items[0]->selector;
    RS_EACH (hook, method->hooks)
        if (g_strcmp0(hook->selector, first) != 0)
            return false;
    return first && !g_str_equal(first, method->selector);
}

static void check_hooked(const hook_index *index, const hooked_method *method) {
    rs_checker *checker = index->checker;
    if (method->hooks.count < 2 || is_only_the_partner(method))
        return;
    const rs_hook *first = method->hooks.items[0];
    rs_finding finding = {.rule = RS_RULE_SWIZZLE_CONFLICT,
                          .class_name = index->class->name,
                          .selector = method->selector,
                          .class_side = method->class_side,
                          .location = first->location};
    const char *here = NULL;
    RS_EACH (hook, method->hooks) {
        rs_party *party =
            rs_add_party(checker, &finding, site_of(hook), hook->input, hook->location);
        party->message =
            rs_format_text(checker->memory, "%s %s", rs_name_site(checker->memory, hook),
                           rs_name_hook(checker->memory, hook));
        here = here ? here : party->message;
    }
    rs_checker_add(
        checker, finding, "%s is hooked in %zu places; here %s",
        rs_name_method(checker->memory, finding.class_name, finding.selector, finding.class_side),
        method->hooks.count, here);
}

static void check_hooks(rs_checker *checker, const rs_runtime_class *class) {
    g_autoptr(GHashTable) by_name = g_hash_table_new(g_str_hash, g_str_equal);
    hook_index index = {checker, class, by_name};
    RS_EACH (hook, class->hooks) {
        index_hook(&index, hook, hook->selector);
        index_hook(&index, hook, hook->other_selector);
    }
    RS_EACH (method, index.methods)
        check_hooked(&index, method);
}

void rs_check_linking(rs_checker *checker) {
    if (checker->checked[RS_RULE_NEEDS_OBJC_FLAG])
        check_category_only_files(checker);
    check_duplicate_classes(checker);
    RS_EACH (node, ((const rs_hierarchy *)checker->runtime)->nodes)
        if (node->class.hooks.count > 1 && checker->checked[RS_RULE_SWIZZLE_CONFLICT])
            check_hooks(checker, &node->class);
}
