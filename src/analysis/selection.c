#include "analysis/selection.h"

#include "analysis/hierarchy.h"
#include "model/build.h"

/* Every subclass's trace repeats its superclass's, so a long chain would take quadratic time.
 * A class that is asked for by name is traced however far the definition is. */
enum { LONGEST_UNASKED_TRACE = 32 };

static bool defines_nearby(const rs_runtime_class *class, const char *selector, bool class_side,
                           bool with_fallback) {
    for (int steps = 0; class && steps < LONGEST_UNASKED_TRACE; class = class->superclass, steps++)
        if (rs_find_method(class, selector, class_side) ||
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

bool rs_selection_has_class(const rs_selection *selection, const rs_runtime_class *class) {
    return selection->class_name ? g_str_equal(selection->class_name, class->name)
                                 : class->implemented || class->categories.count > 0;
}

rs_selection rs_select(const rs_runtime *runtime, const rs_explain_options *options) {
    rs_selection selection = {.class_name = options ? options->class_name : NULL,
                              .memory = rs_arena_new()};
    RS_EACH (node, ((const rs_hierarchy *)runtime)->nodes)
        if (rs_selection_has_class(&selection, &node->class))
            RS_APPEND(selection.memory, selection.classes, &node->class);
    if (!options || !options->selector)
        return selection;
    char sign = *options->selector;
    selection.selector =
        rs_copy(selection.memory, options->selector + (sign == '-' || sign == '+'));
    RS_EACH (class, selection.classes)
        trace(&selection, class, sign);
    return selection;
}

void rs_selection_clear(rs_selection *selection) {
    RS_EACH (lookup, selection->lookups)
        rs_lookup_free(lookup);
    rs_arena_free(selection->memory);
}
