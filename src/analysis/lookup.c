/* Following one message up the hierarchy, and what else bears on it: the SDK's headers,
 * hooks and forwarding. */
#include "analysis/hierarchy.h"
#include "model/build.h"

/* ---- The SDK's headers ---- */

/* A category on NSObject is mostly an informal protocol, whose methods nothing implements, and a
 * header does not tell. Foundation implements these. */
static bool is_informal(const rs_runtime_class *class, const rs_sdk_method *method) {
    static const char *const implemented[] = {"",
                                              "NSCoderMethods",
                                              "NSDelayedPerforming",
                                              "NSKeyValueCoding",
                                              "NSKeyValueObserverNotification",
                                              "NSKeyValueObserverRegistration",
                                              "NSKeyValueObserving",
                                              "NSKeyValueObservingCustomization",
                                              "NSThreadPerformAdditions",
                                              NULL};
    return method->category && g_str_equal(class->name, "NSObject") &&
           !g_strv_contains(implemented, method->category);
}

static const rs_sdk_method *find_sdk_method(const rs_runtime_class *class, const rs_entry *like) {
    GHashTable *methods = rs_node_of(class)->sdk_methods[like->class_side];
    return methods ? g_hash_table_lookup(methods, like->name) : NULL;
}

rs_sdk_match rs_match_in_sdk(const rs_entry *entry) {
    static const rs_sdk_method unlisted = {"dealloc"};
    const rs_runtime_class *class = entry->owner;
    /* Headers do not list -dealloc, which most classes have. */
    if (class->sdk && !class->implemented && !entry->class_side &&
        g_str_equal(entry->name, unlisted.selector) && !find_sdk_method(class, entry))
        return (rs_sdk_match){class, &unlisted};
    /* A protocol that a class adopts says only that it answers: an ancestor may have the method. */
    rs_sdk_match match = {0};
    for (class = rs_node_of(class)->sdk_base; class && (!match.method || match.method->protocol);
         class = class->superclass) {
        const rs_sdk_method *method = find_sdk_method(class, entry);
        if (method && !method->optional && !is_informal(class, method) &&
            (class->root || g_strcmp0(method->protocol, "NSObject") != 0))
            match = (rs_sdk_match){class, method};
    }
    return match;
}

const rs_sdk_method *rs_hidden_in_sdk(const rs_entry *winner) {
    if (!winner->method || !winner->category || winner->winner != winner ||
        winner->owner->implemented || rs_is_load(winner))
        return NULL;
    rs_sdk_match match = rs_match_in_sdk(winner);
    return match.class == winner->owner ? match.method : NULL;
}

/* ---- The search ---- */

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
