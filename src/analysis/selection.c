/* Choosing the classes, lookups, +load methods and hooks that `explain` shows. */
#include "analysis/selection.h"

#include "analysis/hierarchy.h"
#include "base/options.h"
#include "model/build.h"

/* Every subclass's trace repeats its superclass's, so a long chain would take quadratic time.
 * A class that is asked for by name is traced however far the definition is. */
enum { LONGEST_UNASKED_TRACE = 32 };

static bool is_hooked(const rs_runtime_class *class, const char *selector, bool class_side) {
    RS_EACH (hook, class->hooks)
        if (rs_hook_changes(hook, class->name, selector, class_side))
            return true;
    return false;
}

static bool defines_nearby(const rs_runtime_class *class, const char *selector, bool class_side,
                           bool with_fallback) {
    for (int steps = 0; class && steps < LONGEST_UNASKED_TRACE; class = class->superclass, steps++)
        if (rs_find_method(class, selector, class_side) ||
            (steps == 0 && is_hooked(class, selector, class_side)) ||
            (with_fallback && class->root && rs_find_method(class, selector, false)))
            return true;
    return false;
}

static void add_lookup(rs_selection *selection, const rs_runtime_class *class, bool class_side) {
    RS_APPEND(selection->memory, selection->lookups,
              rs_lookup_new(class, selection->selector, class_side));
}

static void trace(rs_selection *selection, const rs_runtime_class *class, char sign) {
    bool instance = sign != '+' && defines_nearby(class, selection->selector, false, false);
    bool meta = sign != '-' && defines_nearby(class, selection->selector, true, sign == '+');
    bool show_misses = selection->class_name && !instance && !meta;
    if (instance || (show_misses && sign != '+'))
        add_lookup(selection, class, false);
    if (meta || (show_misses && sign != '-'))
        add_lookup(selection, class, true);
}

bool rs_is_contested(const rs_runtime *runtime, const rs_entry *entry) {
    return entry->method && (entry->hides.count > 0 || rs_hidden_in_sdk(entry)) &&
           !rs_is_load(entry) && !rs_is_system(runtime, entry);
}

bool rs_selection_has_entry(const rs_selection *selection, const rs_entry *entry) {
    if (selection->contested && !rs_is_contested(selection->runtime, entry->winner))
        return false;
    return !selection->selector || !entry->method || g_str_equal(entry->name, selection->selector);
}

static bool has_contest(const rs_runtime *runtime, const rs_runtime_class *class) {
    for (int side = 0; side < 2; side++)
        RS_EACH (entry, rs_side_of(class, side)->methods)
            if (rs_is_contested(runtime, entry))
                return true;
    return false;
}

static bool has_class(const rs_selection *selection, const rs_runtime_class *class) {
    if (selection->class_name)
        return g_str_equal(selection->class_name, class->name);
    /* A class that is only hooked has no list to show, but a message to it can be traced. */
    return rs_is_users(selection->runtime, class) &&
           (class->implemented || class->categories.count > 0 || selection->selector);
}

/* What is unresolved may be anything. */
static bool may_be(const char *wanted, const char *one, const char *other) {
    return !wanted || !one || g_str_equal(wanted, one) || g_strcmp0(wanted, other) == 0;
}

static bool has_hook(const rs_selection *selection, const rs_hook *hook) {
    bool narrowed = selection->class_name || selection->selector;
    return rs_placement_of(selection->runtime, hook->input)->linkage != RS_DROPPED &&
           (!narrowed || (selection->class_name && hook->class_name) ||
            (selection->selector && hook->selector)) &&
           may_be(selection->class_name, hook->class_name, hook->other_class) &&
           may_be(selection->selector, hook->selector, hook->other_selector);
}

static bool has_load(const rs_selection *selection, const rs_load *load) {
    if (selection->class_name)
        return g_str_equal(selection->class_name, load->owner->name);
    size_t input = load->category ? load->category->input : load->owner->definition->input;
    return !rs_placement_of(selection->runtime, input)->system;
}

rs_selection rs_select(const rs_runtime *runtime, const rs_explain_options *options) {
    static const rs_explain_options everything;
    options = options ? options : &everything;
    rs_selection selection = {runtime, rs_option(options->named, "contested"),
                              .class_name = options->class_name, .memory = rs_arena_new()};
    char sign = *(options->selector ? options->selector : "");
    if (options->selector)
        selection.selector =
            rs_copy(selection.memory, options->selector + (sign == '-' || sign == '+'));
    RS_EACH (node, ((const rs_hierarchy *)runtime)->nodes) {
        const rs_runtime_class *class = &node->class;
        if (!has_class(&selection, class) || (selection.contested && !has_contest(runtime, class)))
            continue;
        RS_APPEND(selection.memory, selection.classes, class);
        if (selection.selector)
            trace(&selection, class, sign);
    }
    RS_EACH (load, runtime->load_order)
        if (has_load(&selection, load))
            RS_APPEND(selection.memory, selection.loads, load);
    RS_EACH (hook, runtime->model->hooks)
        if (has_hook(&selection, hook))
            RS_APPEND(selection.memory, selection.hooks, hook);
    return selection;
}

void rs_selection_clear(rs_selection *selection) {
    RS_EACH (lookup, selection->lookups)
        rs_lookup_free(lookup);
    rs_arena_free(selection->memory);
}
