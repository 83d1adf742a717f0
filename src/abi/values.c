/* The rules that follow values through a function, for both readers. */
#include "abi/values.h"

#include <string.h>

/* Terms share their parts, so a few assignments could make one that is huge as a tree. */
enum { LARGEST_TERM = 200, DEEPEST_RECORD = 12 };

static bool is_among(const char *name, const char *const *names) {
    return name && g_strv_contains(names, name);
}

#define IS_AMONG(name, ...) is_among(name, (const char *const[]){__VA_ARGS__, NULL})

/* ---- Making terms ---- */

rs_term *rs_term_new(rs_flow *flow, rs_term_kind kind, rs_term_type type, const char *name) {
    return RS_COPY(flow->memory, (&(rs_term){kind, type, name}));
}

void rs_term_add(rs_flow *flow, rs_term *term, rs_term *part) {
    if (!part || (part->size > 0 && term->size + part->size >= LARGEST_TERM)) {
        rs_flow_keep(part);
        part = RS_NEW(flow->memory, rs_term);
    }
    term->size += part->size + 1;
    RS_APPEND(flow->memory, term->parts, part);
}

rs_term *rs_term_either(rs_flow *flow, rs_term *one, rs_term *other) {
    if (one == other || (other && other->kind == RS_TERM_NIL))
        return one;
    if (one && one->kind == RS_TERM_NIL)
        return other;
    rs_term *choice = rs_term_new(flow, RS_TERM_CHOICE, (one ? one : other)->type, NULL);
    rs_term_add(flow, choice, one);
    rs_term_add(flow, choice, other);
    return choice;
}

rs_term *rs_term_element(rs_flow *flow, rs_term *list, const char *loop_variable) {
    if (!list || list->kind != RS_TERM_LITERAL || list->parts.count == 0)
        return NULL;
    rs_term *element =
        rs_term_new(flow, RS_TERM_ELEMENT, list->parts.items[0]->type, loop_variable);
    rs_term_add(flow, element, list);
    return element;
}

rs_term *rs_term_block(rs_flow *flow) {
    return rs_term_new(flow, RS_TERM_BLOCK, RS_TERM_OF_BLOCK,
                       rs_format_text(flow->memory, "^%zu", flow->blocks++));
}

rs_term *rs_term_parameter(rs_flow *flow, const rs_term *block, size_t index, rs_term_type type) {
    rs_term *parameter = rs_term_new(flow, RS_TERM_PARAMETER, type, block ? block->name : NULL);
    parameter->index = index;
    return parameter;
}

rs_term_type rs_term_type_named(const char *name, size_t length) {
    static const char *const names[] = {[RS_TERM_OF_CLASS] = "Class",
                                        [RS_TERM_OF_SELECTOR] = "SEL",
                                        [RS_TERM_OF_METHOD] = "Method"};
    for (size_t type = RS_TERM_OF_CLASS; type < G_N_ELEMENTS(names); type++)
        if (strlen(names[type]) == length && memcmp(names[type], name, length) == 0)
            return (rs_term_type)type;
    return RS_TERM_OF_ANY_TYPE;
}

/* ---- Variables ---- */

/* What a variable held before a branch first assigned to it. */
typedef struct {
    rs_variable *variable;
    rs_variable before;
} change;

struct rs_branch {
    struct rs_branch *outer;
    RS_LIST(change) changes;
};

void rs_flow_enter_branch(rs_flow *flow) {
    flow->branch = RS_COPY(flow->memory, &(struct rs_branch){flow->branch});
}

void rs_flow_leave_branch(rs_flow *flow) {
    const struct rs_branch *left = flow->branch;
    if (!left)
        return;
    flow->branch = left->outer;
    RS_EACH (each, left->changes) {
        rs_term *value = each->variable->value;
        *each->variable = each->before;
        rs_flow_assign(flow, each->variable, value, false);
    }
}

void rs_flow_assign(rs_flow *flow, rs_variable *variable, rs_term *value, bool surely) {
    if (!variable || variable->is_static)
        rs_flow_keep(value);
    if (!variable)
        return;
    if (flow->branch && variable->assigned_in != flow->branch)
        RS_APPEND(flow->memory, flow->branch->changes,
                  RS_COPY(flow->memory, (&(change){variable, *variable})));
    if (variable->type != RS_TERM_OF_ANY_TYPE) {
        value = value ? value : RS_NEW(flow->memory, rs_term);
        value->type = variable->type;
    }
    variable->value = surely ? value : rs_term_either(flow, variable->value, value);
    variable->assigned_in = flow->branch;
}

/* ---- Sends and calls ---- */

/* `[x autorelease]` and `[x retain]` give x. */
static rs_term *passed_through(const rs_term *term) {
    return term->kind == RS_TERM_SEND && IS_AMONG(term->name, "autorelease", "retain")
               ? term->parts.items[0]
               : NULL;
}

void rs_flow_keep(rs_term *value) {
    if (!value || value->kept)
        return;
    value->kept = true;
    rs_flow_keep(passed_through(value));
    if (value->kind == RS_TERM_CHOICE)
        RS_EACH (part, value->parts)
            rs_flow_keep(part);
}

bool rs_hook_operation_of(const rs_term *call, rs_hook_operation *operation) {
    static const struct {
        const char *name;
        size_t arguments;
        rs_hook_operation operation;
    } functions[] = {{"method_exchangeImplementations", 2, RS_HOOK_EXCHANGE},
                     {"method_setImplementation", 2, RS_HOOK_REPLACE},
                     {"class_replaceMethod", 4, RS_HOOK_REPLACE},
                     {"class_addMethod", 4, RS_HOOK_ADD}};
    for (size_t i = 0; call->kind == RS_TERM_CALL && i < G_N_ELEMENTS(functions); i++)
        if (call->parts.count == functions[i].arguments &&
            g_strcmp0(call->name, functions[i].name) == 0) {
            *operation = functions[i].operation;
            return true;
        }
    return false;
}

static rs_term_type result_type(const char *name) {
    if (IS_AMONG(name, "class", "superclass", "NSClassFromString", "object_getClass",
                 "objc_getClass", "objc_getMetaClass", "objc_lookUpClass"))
        return RS_TERM_OF_CLASS;
    if (IS_AMONG(name, "NSSelectorFromString", "sel_registerName", "sel_getUid"))
        return RS_TERM_OF_SELECTOR;
    return IS_AMONG(name, "class_getInstanceMethod", "class_getClassMethod") ? RS_TERM_OF_METHOD
                                                                             : RS_TERM_OF_ANY_TYPE;
}

/* These take classes and selectors all the time, and are nobody's helper. */
static bool is_the_platforms(const rs_term *term) {
    static const char *const prefixes[] = {"NS", "objc_", "object_", "class_", "method_", "sel_"};
    for (size_t i = 0; term->kind == RS_TERM_CALL && i < G_N_ELEMENTS(prefixes); i++)
        if (g_str_has_prefix(term->name, prefixes[i]))
            return true;
    return IS_AMONG(term->name, "respondsToSelector:", "isKindOfClass:", "performSelector:",
                    "addTarget:action:forControlEvents:");
}

bool rs_flow_use(rs_term *term) {
    bool is_send = term->kind == RS_TERM_SEND, names_a_method = false;
    bool only_looks =
        IS_AMONG(term->name, "NSLog", "printf", "objc_setAssociatedObject",
                 "isEqual:", "isEqualToString:", "containsObject:", "stringWithFormat:");
    for (size_t i = is_send && g_strcmp0(term->name, "retain") != 0; i < term->parts.count; i++) {
        if (!only_looks)
            rs_flow_keep(term->parts.items[i]);
        names_a_method |= term->parts.items[i]->type >= RS_TERM_OF_CLASS;
    }
    if (is_send && IS_AMONG(term->name, "release", "autorelease"))
        term->parts.items[0]->released = true;
    if (term->kind == RS_TERM_LITERAL || !term->name)
        return false;
    if (term->type == RS_TERM_OF_ANY_TYPE)
        term->type = result_type(term->name);
    /* A helper that takes only strings is known by its name. */
    rs_hook_operation operation;
    return rs_hook_operation_of(term, &operation) || strstr(term->name, "wizzl") ||
           strstr(term->name, "Hook") || strstr(term->name, "hook") ||
           (names_a_method && !is_the_platforms(term));
}

static rs_term *lasting_copy(rs_arena *arena, const rs_term *term, size_t depth) {
    if (depth == DEEPEST_RECORD)
        return RS_NEW(arena, rs_term);
    rs_term copy = {term->kind, term->type, rs_copy(arena, term->name), term->index};
    RS_EACH (part, term->parts)
        RS_APPEND(arena, copy.parts, lasting_copy(arena, part, depth + 1));
    return RS_COPY(arena, &copy);
}

void rs_flow_record(rs_flow *flow, const rs_term *term, rs_location location) {
    rs_call call = {lasting_copy(flow->arena, term, 0), location};
    RS_APPEND(flow->arena, flow->body->calls, RS_COPY(flow->arena, &call));
}

/* ---- Fresh values ---- */

/* As the compiler decides a method's family: one of the words, then no lower-case letter. */
static bool starts_with_any(const char *selector, const char *const *words) {
    for (; *words; words++)
        if (g_str_has_prefix(selector, *words) && !g_ascii_islower(selector[strlen(*words)]))
            return true;
    return false;
}

#define STARTS_WITH(selector, ...)                                                                 \
    starts_with_any(selector, (const char *const[]){__VA_ARGS__, NULL})

/* +arrayWithObject:, and the SDK's +array. The user's own +data may well be a singleton, and
 * NSBundle keeps every bundle. */
static bool is_factory(const char *selector, const rs_term *class) {
    if (STARTS_WITH(selector, "shared", "default", "standard", "current", "main", "bundle"))
        return false;
    if (g_strstr_len(selector, (gssize)strcspn(selector, ":"), "With"))
        return strchr(selector, ':') != NULL;
    return class->kind == RS_TERM_NAME &&
           g_regex_match_simple("^(NS|UI|CA)[A-Z]", class->name, G_REGEX_RAW, 0) &&
           IS_AMONG(selector, "array", "dictionary", "set", "orderedSet", "indexSet", "string",
                    "data", "date", "UUID", "layer", "bezierPath", "animation",
                    "indexPathForRow:inSection:", "indexPathForItem:inSection:",
                    "weakObjectsHashTable", "weakObjectsPointerArray", "strongObjectsPointerArray",
                    "strongToStrongObjectsMapTable", "strongToWeakObjectsMapTable",
                    "weakToStrongObjectsMapTable", "weakToWeakObjectsMapTable");
}

/* Foundation's ways to make a changed copy of an immutable value. */
static bool derives_value(const char *selector) {
    return STARTS_WITH(selector, "stringBy", "arrayBy", "setBy", "dateBy", "URLBy", "indexPathBy",
                       "decimalNumberBy", "imageBy", "substring", "subarrayWith", "subdataWith",
                       "sortedArray", "filteredArray", "filteredSet", "componentsSeparatedBy",
                       "componentsJoinedBy", "lowercaseString", "uppercaseString",
                       "capitalizedString", "dataUsingEncoding", "colorWithAlphaComponent");
}

static bool gives_ownership(const rs_term *term) {
    return term->kind == RS_TERM_SEND && term->name &&
           STARTS_WITH(term->name + strspn(term->name, "_"), "alloc", "init", "new", "copy",
                       "mutableCopy");
}

static bool makes_object(const rs_term *term) {
    /* There are only two boxed BOOLs, and they never die. A boxed value of unknown type may be one.
     */
    if (!term->name || IS_AMONG(term->name, "numberWithBool:", "initWithBool:"))
        return false;
    if (term->kind != RS_TERM_SEND)
        return term->kind == RS_TERM_LITERAL;
    const rs_term *receiver = term->parts.items[0];
    return gives_ownership(term) || derives_value(term->name) ||
           (receiver && receiver->type == RS_TERM_OF_CLASS && is_factory(term->name, receiver));
}

/* A choice is as dangerous as the worst of its parts. A block that the function neither made nor
 * was given has another owner; and without ARC, what `alloc` gives lives until it is released. */
static void judge(const rs_flow *flow, rs_association *association, const rs_term *value) {
    if (value->kind == RS_TERM_CHOICE) {
        RS_EACH (part, value->parts)
            judge(flow, association, part);
        return;
    }
    if (passed_through(value)) {
        judge(flow, association, passed_through(value));
        return;
    }
    bool is_new = makes_object(value), is_argument = value->kind == RS_TERM_PARAMETER;
    bool is_ours = !value->kept && (is_new || is_argument || value->kind == RS_TERM_BLOCK);
    association->value_is_argument |= is_ours && is_argument && !value->name && value->index == 0;
    bool is_settled = association->value_kind != RS_VALUE_OTHER && !association->value_is_kept;
    if (is_settled || !(is_new ? is_ours : value->type == RS_TERM_OF_BLOCK))
        return;
    association->value_kind = is_new ? RS_VALUE_FRESH : RS_VALUE_BLOCK;
    association->value_is_kept =
        !is_ours || (flow->without_arc && gives_ownership(value) && !value->released);
}

/* ---- Associated objects ---- */

struct rs_store {
    rs_association *association;
    rs_term *value;
};

bool rs_association_operation_of(const char *function, rs_association_operation *operation) {
    static const char *const functions[] = {[RS_ASSOCIATION_SET] = "objc_setAssociatedObject",
                                            [RS_ASSOCIATION_GET] = "objc_getAssociatedObject",
                                            [RS_ASSOCIATION_REMOVE] =
                                                "objc_removeAssociatedObjects"};
    for (size_t i = 0; i < G_N_ELEMENTS(functions); i++)
        if (g_strcmp0(function, functions[i]) == 0) {
            *operation = (rs_association_operation)i;
            return true;
        }
    return false;
}

const char *rs_association_policy_name(int64_t policy) {
    switch (policy) {
    case 0:
        return "OBJC_ASSOCIATION_ASSIGN";
    case 1:
        return "OBJC_ASSOCIATION_RETAIN_NONATOMIC";
    case 3:
        return "OBJC_ASSOCIATION_COPY_NONATOMIC";
    case 01401:
        return "OBJC_ASSOCIATION_RETAIN";
    case 01403:
        return "OBJC_ASSOCIATION_COPY";
    default:
        return NULL;
    }
}

void rs_flow_store(rs_flow *flow, rs_association *association, rs_term *value) {
    if (!value)
        return;
    if (g_strcmp0(association->policy, rs_association_policy_name(0)) == 0) {
        RS_APPEND(flow->memory, flow->stores,
                  RS_COPY(flow->memory, (&(struct rs_store){association, value})));
    } else {
        judge(flow, association, value);
        rs_flow_keep(value);
    }
}

void rs_flow_finish(rs_flow *flow) {
    RS_EACH (store, flow->stores)
        judge(flow, store->association, store->value);
}
