/* Following a send: what its receiver is, and which definitions that can reach. */
#include "cursor.h"

#include <string.h>

typedef struct {
    char *class_name; /* NULL if the text does not show it */
    bool class_side;
    bool exact; /* it cannot be a subclass */
} receiver;

static const lsp_entity *class_in_document(const lsp_request *request, const char *name) {
    LSP_EACH (const lsp_entity, entity, request->entities)
        if (entity->kind == LSP_CLASS && g_strcmp0(entity->name, name) == 0)
            return entity;
    return NULL;
}

static const char *superclass_of(const lsp_request *request, const char *name) {
    const lsp_entity *declared = class_in_document(request, name);
    if (declared && declared->class->superclass)
        return declared->class->superclass;
    const rs_runtime_class *class = lsp_class_named(request->session, name, request->file);
    return class && class->superclass ? class->superclass->name : NULL;
}

/* K, from [K alloc], [K new] or [[K alloc] init...]. */
static char *allocated_class(const char *expression) {
    g_autoptr(GRegex) pattern = g_regex_new(
        "^(?|\\[(\\p{Lu}\\w*) (?:alloc|new)\\]$|\\[\\[(\\p{Lu}\\w*) alloc\\] init)", 0, 0, NULL);
    g_autoptr(GMatchInfo) match = NULL;
    return g_regex_match(pattern, expression, 0, &match) ? g_match_info_fetch(match, 1) : NULL;
}

static receiver receiver_of(const lsp_request *request, const lsp_entity *entity) {
    const rs_send *send = entity->kind == LSP_SEND ? entity->send : NULL;
    if (send && send->to_super)
        return (receiver){g_strdup(superclass_of(request, entity->class_name)), entity->class_side,
                          true};
    if (!send || g_strcmp0(send->receiver, "self") == 0)
        return (receiver){g_strdup(entity->class_name), entity->class_side, false};
    if (send->to_class)
        return (receiver){g_strdup(send->receiver), true, true};
    char *allocated = send->receiver ? allocated_class(send->receiver) : NULL;
    return (receiver){allocated ? allocated : g_strdup(send->receiver_class), false,
                      allocated != NULL};
}

static void add_with_hidden(GPtrArray *entries, const rs_entry *winner) {
    if (!winner)
        return;
    g_ptr_array_add(entries, (void *)winner);
    RS_EACH (hidden, winner->hides)
        g_ptr_array_add(entries, (void *)hidden);
}

static bool descends_from(const rs_runtime_class *class, const rs_runtime_class *ancestor) {
    while (class && class->superclass != ancestor)
        class = class->superclass;
    return class != NULL;
}

/* The class that a message starts at: the first on the way up that the program holds. */
static const rs_runtime_class *first_class(const lsp_request *request, const char *name) {
    for (guint steps = 0; name && steps <= request->entities->len; steps++) {
        const rs_runtime_class *class = lsp_class_named(request->session, name, request->file);
        if (class)
            return class;
        name = superclass_of(request, name);
    }
    return NULL;
}

/* Whether the inputs show each of the class's ancestors. */
static bool has_known_ancestry(const rs_runtime_class *class) {
    while (class && class->superclass)
        class = class->superclass;
    return class && (class->root || strcmp(class->name, "NSObject") == 0);
}

GPtrArray *lsp_definitions(const lsp_request *request, const lsp_entity *entity, bool overrides) {
    GPtrArray *entries = g_ptr_array_new();
    const char *selector = entity->kind == LSP_PROPERTY ? entity->property->getter : entity->name;
    if (!selector)
        return entries;
    receiver to = receiver_of(request, entity);
    const rs_runtime_class *start = first_class(request, to.class_name);
    if (start) {
        rs_lookup *lookup = rs_lookup_new(start, selector, to.class_side);
        for (const rs_entry *entry = lookup->found; entry; entry = entry->inherited)
            add_with_hidden(entries, entry);
        rs_lookup_free(lookup);
    }
    /* Any class of the SDK may be an ancestor that the inputs do not show. */
    bool open_ended = entries->len == 0 && entity->kind == LSP_SEND && !has_known_ancestry(start);
    RS_EACH (class, lsp_runtime_of(request->session, request->file)->classes) {
        const rs_entry *winner = rs_find_method(class, selector, to.class_side);
        if (winner && (!to.class_name || (open_ended && !class->implemented) ||
                       (start && overrides && !to.exact && descends_from(class, start))))
            add_with_hidden(entries, winner);
    }
    g_free(to.class_name);
    return entries;
}

static bool declares(const lsp_entity *entity, const char *selector) {
    if (entity->kind == LSP_PROPERTY)
        return g_strcmp0(entity->property->getter, selector) == 0 ||
               g_strcmp0(entity->property->setter, selector) == 0;
    return entity->kind == LSP_METHOD && g_strcmp0(entity->name, selector) == 0;
}

static const lsp_entity *declared_method(const lsp_request *request, const char *class_name,
                                         bool class_side, const char *selector) {
    LSP_EACH (const lsp_entity, entity, request->entities)
        if (selector && declares(entity, selector) && entity->class_side == class_side &&
            (!class_name || g_strcmp0(entity->class_name, class_name) == 0))
            return entity;
    return NULL;
}

const lsp_entity *lsp_declaration_of_send(const lsp_request *request, const lsp_entity *send) {
    receiver to = receiver_of(request, send);
    const char *name = to.class_name;
    const lsp_entity *found = declared_method(request, name, to.class_side, send->name);
    /* The count ends the climb where half-typed classes inherit from each other. */
    for (guint steps = 0; !found && name && steps < request->entities->len; steps++) {
        name = superclass_of(request, name);
        found = name ? declared_method(request, name, to.class_side, send->name) : NULL;
    }
    g_free(to.class_name);
    return found;
}
