/* Following one message up the hierarchy, and what else bears on it: hooks and forwarding. */
#include "analysis/hierarchy.h"
#include "model/build.h"

bool rs_hook_changes(const rs_hook *hook, const char *class_name, const char *selector,
                     bool class_side) {
    if (hook->class_side != class_side)
        return false;
    if (g_strcmp0(hook->class_name, class_name) == 0 && g_strcmp0(hook->selector, selector) == 0)
        return true;
    return hook->operation == RS_HOOK_EXCHANGE && g_strcmp0(hook->other_selector, selector) == 0 &&
           g_strcmp0(hook->other_class ? hook->other_class : hook->class_name, class_name) == 0;
}

static void note_unseen(rs_lookup *lookup, const rs_runtime_class *class) {
    if (!lookup->unseen)
        lookup->unseen = class;
}

static void search(rs_lookup *lookup, rs_lookup_step step, const char *selector) {
    step.found = lookup->found = rs_find_method(step.owner, selector, step.class_side);
    const rs_placed_entry *placed = (const rs_placed_entry *)step.found;
    step.categories_missed = placed ? placed->categories_before : step.owner->categories.count;
    if (placed ? placed->behind_unseen : !rs_side_of(step.owner, step.class_side)->complete)
        note_unseen(lookup, step.owner);
    RS_EACH (hook, step.owner->hooks)
        if (rs_hook_changes(hook, step.owner->name, selector, step.class_side))
            RS_APPEND(lookup->memory, lookup->hooks, hook);
    RS_APPEND(lookup->memory, lookup->steps, RS_COPY(lookup->memory, &step));
}

static rs_lookup_outcome follow(rs_lookup *lookup, const rs_runtime_class *class,
                                const char *selector, bool class_side) {
    search(lookup, (rs_lookup_step){class, class_side}, selector);
    while (!lookup->found && class->superclass) {
        class = class->superclass;
        search(lookup, (rs_lookup_step){class, class_side}, selector);
    }
    if (!lookup->found && class_side && class->root) {
        if (g_str_equal(selector, "initialize"))
            return lookup->unseen ? RS_LOOKUP_NOT_IN_INPUT : RS_LOOKUP_BUILT_IN;
        search(lookup, (rs_lookup_step){class, false, .root_fallback = true}, selector);
    }
    if (lookup->found)
        return RS_LOOKUP_FOUND;
    if (!class->root)
        note_unseen(lookup, class);
    return lookup->unseen ? RS_LOOKUP_NOT_IN_INPUT : RS_LOOKUP_UNRECOGNIZED;
}

/* NSObject's own, which a system binary shows, only give up. */
static void add_forwarder(rs_lookup *lookup, const rs_runtime_class *class, const char *selector,
                          bool class_side) {
    const rs_entry *found = NULL;
    for (; class && !found; class = class->superclass)
        found = rs_find_method(class, selector, class_side);
    if (found && (found->category || !found->owner->root || !found->owner->sdk))
        RS_APPEND(lookup->memory, lookup->forwarders, found);
}

rs_lookup *rs_lookup_new(const rs_runtime_class *receiver, const char *selector, bool class_side) {
    rs_arena *memory = rs_arena_new();
    rs_lookup *lookup = RS_NEW(memory, rs_lookup);
    lookup->memory = memory;
    lookup->outcome = follow(lookup, receiver, selector, class_side);
    if (!lookup->found && lookup->outcome != RS_LOOKUP_BUILT_IN) {
        add_forwarder(lookup, receiver,
                      class_side ? "resolveClassMethod:" : "resolveInstanceMethod:", true);
        add_forwarder(lookup, receiver, "forwardingTargetForSelector:", class_side);
        add_forwarder(lookup, receiver, "forwardInvocation:", class_side);
    }
    return lookup;
}

void rs_lookup_free(rs_lookup *lookup) {
    if (lookup)
        rs_arena_free(lookup->memory);
}
