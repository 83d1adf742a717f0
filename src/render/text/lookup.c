/* `explain --selector`: the lists that one message meets on its way up the hierarchy. */
#include "render/text/lookup.h"

#include "analysis/hierarchy.h"
#include "analysis/names.h"

enum { LISTS_SHOWN = 6 };

static void add_list(rs_printer *p, const char *name, rs_text_cell result, const char *place) {
    rs_add_row(p, (rs_text_row){4, {{name}, result, {place, RS_DIM}}});
}

static void add_miss(rs_printer *p, const char *name, const rs_members *members, bool class_side) {
    bool seen = members && !rs_methods_of(members, class_side)->unknown;
    add_list(p, name,
             seen ? (rs_text_cell){"not here", RS_DIM}
                  : (rs_text_cell){"not in the input", RS_YELLOW},
             NULL);
}

static void add_misses(rs_printer *p, const rs_lookup_step *step, size_t limit) {
    const rs_runtime_class *class = step->owner;
    for (size_t i = 0; i < MIN(step->categories_missed, limit); i++) {
        const rs_category *category = class->categories.items[class->categories.count - 1 - i];
        add_miss(p, rs_name_container(p->memory, class->name, category->name), &category->members,
                 step->class_side);
    }
    if (step->categories_missed > limit)
        add_list(p, RS_TEXT(p, "%zu more", step->categories_missed - limit),
                 (rs_text_cell){"not here", RS_DIM}, NULL);
    if (!step->found)
        add_miss(p, class->name, class->implemented ? &class->definition->members : NULL,
                 step->class_side);
}

static void add_definition(rs_printer *p, const rs_entry *entry, rs_text_cell result) {
    add_list(p, rs_name_origin(p->memory, entry), result, rs_place(p, &entry->method->location));
}

void rs_add_hidden_in_sdk(rs_printer *p, const rs_entry *winner, const char *fate) {
    const rs_sdk_method *method = rs_hidden_in_sdk(winner);
    if (method)
        add_list(p, RS_TEXT(p, "the SDK's %s", winner->owner->name),
                 (rs_text_cell){fate, RS_YELLOW}, rs_place(p, &method->location));
}

static void add_find(rs_printer *p, const rs_entry *found, size_t limit) {
    add_definition(p, found, (rs_text_cell){"found", RS_GREEN});
    for (size_t i = 0; i < MIN(found->hides.count, limit); i++) {
        const rs_entry *loser = found->hides.items[i];
        add_definition(
            p, loser,
            (rs_text_cell){rs_may_win(loser) ? "may come first" : "never reached", RS_YELLOW});
    }
    if (found->hides.count > limit)
        add_list(p, RS_TEXT(p, "%zu more", found->hides.count - limit),
                 (rs_text_cell){"never reached", RS_YELLOW}, NULL);
    rs_add_hidden_in_sdk(p, found, "never reached");
}

static const char *step_title(rs_printer *p, const rs_lookup_step *step, bool first) {
    if (step->root_fallback)
        return RS_TEXT(p, "the root metaclass inherits from the class %s", step->owner->name);
    return RS_TEXT(p, "%s: the %s %s", first ? "isa" : "superclass",
                   step->class_side ? "metaclass of" : "class", step->owner->name);
}

static const char *conclusion(rs_printer *p, const rs_lookup *lookup) {
    const rs_runtime_class *last = lookup->steps.items[lookup->steps.count - 1]->owner;
    switch (lookup->outcome) {
    case RS_LOOKUP_FOUND: {
        const char *text = RS_TEXT(p, "%s wins", rs_name_origin(p->memory, lookup->found));
        text = rs_joined(p, text, " ", lookup->found->proviso);
        if (lookup->unseen)
            text = RS_TEXT(p, "%s, unless %s defines it outside the input", text,
                           lookup->unseen->name);
        return RS_TEXT(p, "%s%s.", text, lookup->hooks.count ? ", until a hook runs" : "");
    }
    case RS_LOOKUP_UNRECOGNIZED:
        if (lookup->hooks.count > 0)
            return "No list has it, until a hook runs.";
        return lookup->forwarders.count > 0
                   ? "No list has it: forwarding begins."
                   : "No list has it: forwarding begins, and ends in an unrecognized selector.";
    case RS_LOOKUP_BUILT_IN:
        return "The empty +initialize that the runtime gives a root class runs.";
    default:
        return last->root
                   ? RS_TEXT(p, "Not in the input; %s may define it elsewhere.",
                             lookup->unseen->name)
                   : RS_TEXT(p, "Not in the input, which does not show the superclass of %s.",
                             last->name);
    }
}

void rs_add_hook(rs_printer *p, int indent, const rs_hook *hook) {
    const char *text =
        RS_TEXT(p, "%s %s", rs_name_site(p->memory, hook), rs_name_hook(p->memory, hook));
    rs_add_row(p,
               (rs_text_row){indent, {{text, RS_YELLOW}, {rs_place(p, &hook->location), RS_DIM}}});
}

static void add_forwarder(rs_printer *p, const rs_entry *entry) {
    const char *text = RS_TEXT(p, "%c%s in %s may still answer it", entry->class_side ? '+' : '-',
                               entry->name, rs_name_origin(p->memory, entry));
    rs_add_row(p, (rs_text_row){4, {{text}, {rs_place(p, &entry->method->location), RS_DIM}}});
}

void rs_print_lookup(rs_printer *p, const rs_lookup *lookup, const char *selector, bool in_full) {
    const rs_lookup_step *first = lookup->steps.items[0];
    const rs_runtime_class *receiver = first->owner;
    const char *title = rs_name_method(p->memory, receiver->name, selector, first->class_side);
    const char *place = receiver->shares_name ? rs_place(p, &receiver->definition->location) : NULL;
    rs_start_paragraph(p);
    rs_add_line(p, 0, RS_BOLD, rs_joined(p, title, "  ", place));
    RS_EACH (step, lookup->steps) {
        size_t limit = in_full || step == first ? SIZE_MAX : LISTS_SHOWN;
        rs_add_line(p, 2, RS_CYAN, step_title(p, step, step == first));
        add_misses(p, step, limit);
        if (step->found)
            add_find(p, step->found, limit);
    }
    rs_add_line(p, 2, RS_PLAIN, conclusion(p, lookup));
    rs_print_table(p);
    RS_EACH (hook, lookup->hooks)
        rs_add_hook(p, 4, hook);
    RS_EACH (entry, lookup->forwarders)
        add_forwarder(p, entry);
    if (lookup->found && rs_is_load(lookup->found))
        rs_add_line(p, 2, RS_PLAIN,
                    "That is for a send. At launch the runtime calls every +load directly.");
    const rs_entry *inherited = lookup->found ? lookup->found->inherited : NULL;
    if (inherited)
        rs_add_line(p, 2, RS_PLAIN,
                    RS_TEXT(p, "From there, super reaches the one in %s.",
                            rs_name_origin(p->memory, inherited)));
}
