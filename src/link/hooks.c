/* Finds the swizzles. Each call of a runtime function that changes a method list is evaluated from
 * its terms. Where that needs a parameter or `self`, the function is a helper, and the call is
 * evaluated again for each of its callers. */
#include "link/hooks.h"

#include "abi/values.h"

#include <string.h>

/* Helpers are followed through MOST_CALLERS. The ways through them multiply, so once MOST_STEPS
 * are spent on callers in one model, the rest stay unresolved. */
enum { MOST_CALLERS = 4, MOST_STEPS = 4000000 };

/* A method or function that has calls. `site` holds only where it stands. */
typedef struct {
    rs_hook site;
    const rs_body *body;
} routine;

typedef struct {
    const routine *in;
    const rs_call *call;
} frame;

typedef RS_LIST(const frame) frames;

typedef struct {
    rs_model *model;
    rs_arena *scratch;
    RS_LIST(const routine) routines;
    GHashTable *callers; /* from a function's name or a selector to frames */
    GHashTable *defined; /* see definition_key() */
    GHashTable *found;   /* the hooks so far, as text */
    size_t steps;
    /* The runtime call, then the call of the helper that holds it, and so on outwards. */
    frame chain[MOST_CALLERS + 1];
    size_t length;
    /* Set by an evaluation: whose arguments it lacked, and the loop that it stands in. */
    const char *wanted, *loop;
    size_t round, rounds;
} linker;

static const char *name_of(const routine *each) {
    return each->site.site_selector ? each->site.site_selector : each->site.site_function;
}

/* ---- Evaluating terms ---- */

/* A class, an instance of one, a selector or string, or, with both names, a method or its
 * implementation. What is not known is NULL. */
typedef struct {
    const char *class_name;
    bool meta, instance;
    const char *text;
    bool on_either_side; /* as a helper finds it that tries both kinds of method */
} value;

static value evaluate(linker *l, const rs_term *term, size_t level);

static value evaluate_part(linker *l, const rs_term *term, size_t index, size_t level) {
    return index < term->parts.count ? evaluate(l, term->parts.items[index], level) : (value){0};
}

/* The call that gave the arguments of `callee`, as a level in the chain; 0 if there is none yet. */
static size_t caller_of(linker *l, const char *callee, size_t level) {
    while (++level < l->length)
        if (g_strcmp0(l->chain[level].call->term->name, callee) == 0)
            return level;
    if (!l->wanted)
        l->wanted = callee;
    return 0;
}

/* With no caller to say otherwise, `self` is of the method's own class. A helper on NSObject is
 * meant for any class. */
static value evaluate_self(linker *l, size_t level) {
    const rs_hook *site = &l->chain[level].in->site;
    value own = {site->site_class, .instance = !site->site_class_method};
    if (!site->site_selector || strcmp(site->site_selector, "load") == 0)
        return own;
    size_t caller = caller_of(l, site->site_selector, level);
    value given = caller ? evaluate_part(l, l->chain[caller].call->term, 0, caller) : (value){0};
    bool is_open = g_strcmp0(own.class_name, "NSObject") == 0 || (caller && !own.instance);
    return given.class_name || is_open ? given : own;
}

static value evaluate_parameter(linker *l, const rs_term *parameter, size_t level) {
    size_t caller =
        caller_of(l, parameter->name ? parameter->name : name_of(l->chain[level].in), level);
    const rs_term *call = l->chain[caller].call->term;
    return caller ? evaluate_part(l, call, parameter->index + (call->kind == RS_TERM_SEND), caller)
                  : (value){0};
}

static value evaluate_choice(linker *l, const rs_term *choice, size_t level) {
    value one = evaluate_part(l, choice, 0, level), other = evaluate_part(l, choice, 1, level);
    if (g_strcmp0(one.class_name, other.class_name) != 0)
        one.class_name = NULL;
    one.on_either_side |= other.on_either_side || one.meta != other.meta;
    if (g_strcmp0(one.text, other.text) != 0)
        one.text = NULL;
    return one;
}

/* Only one loop is followed. */
static value evaluate_element(linker *l, const rs_term *element, size_t level) {
    if (element->parts.count == 0 || (l->loop && g_strcmp0(l->loop, element->name) != 0))
        return (value){0};
    l->loop = element->name;
    l->rounds = MAX(l->rounds, element->parts.items[0]->parts.count);
    return evaluate_part(l, element->parts.items[0], l->round, level);
}

/* [NSString stringWithFormat:@"xy_%@", name] */
static const char *formatted(linker *l, const rs_term *send, size_t level) {
    const char *format = evaluate_part(l, send, 1, level).text;
    g_autoptr(GString) text = g_string_new(NULL);
    for (size_t next = 2; format && *format; format++) {
        if (*format != '%') {
            g_string_append_c(text, *format);
            continue;
        }
        format++;
        const char *piece =
            *format == '@' || *format == 's' ? evaluate_part(l, send, next++, level).text : NULL;
        if (!piece)
            return NULL;
        g_string_append(text, piece);
    }
    return format ? rs_copy(l->scratch, text->str) : NULL;
}

static value method_of(value class, value selector) {
    return (value){class.instance ? NULL : class.class_name, class.meta, .text = selector.text,
                   .on_either_side = class.on_either_side};
}

#define IS(...) g_strv_contains((const char *const[]){__VA_ARGS__, NULL}, term->name)
#define PART(index) evaluate_part(l, term, index, level)

static value evaluate_call(linker *l, const rs_term *term, size_t level) {
    if (IS("NSClassFromString", "objc_getClass", "objc_lookUpClass", "objc_getRequiredClass",
           "objc_getMetaClass"))
        return (value){PART(0).text, IS("objc_getMetaClass")};
    if (IS("NSStringFromClass", "class_getName"))
        return (value){.text = PART(0).class_name};
    if (IS("NSSelectorFromString", "NSStringFromSelector", "sel_registerName", "sel_getUid",
           "sel_getName", "method_getName", "UTF8String"))
        return (value){.text = PART(0).text};
    if (IS("class", "object_getClass")) {
        value object = PART(0);
        return (value){object.class_name,
                       object.class_name && (IS("class") ? object.meta : !object.instance)};
    }
    if (IS("class_getInstanceMethod", "class_getClassMethod", "class_getMethodImplementation",
           "instanceMethodForSelector:")) {
        value class = PART(0);
        class.meta |= IS("class_getClassMethod");
        return method_of(class, PART(1));
    }
    if (IS("method_getImplementation", "self"))
        return PART(0);
    if (IS("stringWithFormat:"))
        return (value){.text = formatted(l, term, level)};
    const char *head = IS("stringByAppendingString:") ? PART(0).text : NULL;
    const char *tail = head ? PART(1).text : NULL;
    return (value){.text = tail ? rs_format_text(l->scratch, "%s%s", head, tail) : NULL};
}

static value evaluate(linker *l, const rs_term *term, size_t level) {
    if (l->length > 1 && ++l->steps > MOST_STEPS)
        return (value){0};
    switch (term->kind) {
    case RS_TERM_SELF:
        return evaluate_self(l, level);
    case RS_TERM_CMD:
        return (value){.text = l->chain[level].in->site.site_selector};
    case RS_TERM_PARAMETER:
        return evaluate_parameter(l, term, level);
    case RS_TERM_NAME:
        return term->type == RS_TERM_OF_CLASS ? (value){term->name} : (value){.text = term->name};
    case RS_TERM_CHOICE:
        return evaluate_choice(l, term, level);
    case RS_TERM_ELEMENT:
        return evaluate_element(l, term, level);
    case RS_TERM_SEND:
    case RS_TERM_CALL:
        return term->name ? evaluate_call(l, term, level) : (value){0};
    default:
        return (value){0};
    }
}

/* ---- From calls to hooks ---- */

/* Two of the functions take (method, other), and two (class, selector, other, types). */
static bool takes_method(const rs_term *call) {
    return call->parts.count == 2;
}

static bool has_method(const rs_members *members, bool class_side, value one, value other) {
    RS_EACH (method, *(class_side ? &members->class_methods : &members->instance_methods))
        if (!g_strcmp0(method->selector, one.text) || !g_strcmp0(method->selector, other.text))
            return true;
    return false;
}

/* Settles the side by where the inputs have either of the two methods. */
static void settle_side(const rs_model *model, value *changed, value other) {
    bool found[2] = {false, false};
    for (int side = 0; side < 2 && changed->class_name; side++) {
        RS_EACH (class, model->classes)
            found[side] |= strcmp(class->name, changed->class_name) == 0 &&
                           has_method(&class->members, side, *changed, other);
        RS_EACH (category, model->categories)
            found[side] |= strcmp(category->class_name, changed->class_name) == 0 &&
                           has_method(&category->members, side, *changed, other);
    }
    changed->meta = found[true] && !found[false];
    changed->class_name = found[true] != found[false] ? changed->class_name : NULL;
}

static rs_hook evaluate_hook(linker *l) {
    const rs_term *term = l->chain[0].call->term;
    const size_t level = 0;
    value changed = PART(0);
    if (!takes_method(term))
        changed = method_of(changed, PART(1));
    /* Which implementation a method gets is no reason to look for callers. */
    const char *wanted = l->wanted;
    value other = PART(takes_method(term) ? 1 : 2);
    if (changed.on_either_side)
        settle_side(l->model, &changed, other);
    const frame *outermost = &l->chain[l->length - 1];
    rs_hook hook = outermost->in->site;
    rs_hook_operation_of(term, &hook.operation);
    if (hook.operation != RS_HOOK_EXCHANGE)
        l->wanted = wanted;
    hook.class_name = changed.class_name;
    hook.selector = changed.text;
    hook.class_side = changed.meta;
    hook.other_class = other.text ? other.class_name : NULL;
    hook.other_selector = other.text;
    hook.location = outermost->call->location;
    return hook;
}

static void add_hook(linker *l, rs_hook hook) {
    const char **names[] = {&hook.class_name, &hook.selector, &hook.other_class,
                            &hook.other_selector};
    GString *key = g_string_new(NULL);
    g_string_printf(key, "%zu %u:%u %d %d", hook.input, hook.location.line, hook.location.column,
                    hook.operation, hook.class_side);
    for (size_t i = 0; i < G_N_ELEMENTS(names); i++)
        g_string_append_printf(key, " %s", *names[i] ? *names[i] : "");
    if (!g_hash_table_add(l->found, g_string_free(key, false)))
        return;
    for (size_t i = 0; i < G_N_ELEMENTS(names); i++)
        *names[i] = rs_copy(l->model->arena, *names[i]);
    RS_APPEND(l->model->arena, l->model->hooks, RS_COPY(l->model->arena, &hook));
}

static char *definition_key(size_t input, const char *name) {
    return g_strdup_printf("%zu %s", input, name);
}

/* Many files have a static helper of their own under one name. A block is called where it stands,
 * and recursion is not followed.
 */
static bool may_call(const linker *l, const frame *caller, const routine *callee) {
    const rs_term *call = caller->call->term;
    if (*call->name == '^')
        return caller->in == callee && caller->call != l->chain[l->length - 1].call;
    for (size_t i = 0; i < l->length; i++)
        if (l->chain[i].in == caller->in)
            return false;
    g_autofree char *own = definition_key(caller->in->site.input, call->name);
    return (call->kind == RS_TERM_SEND) == (callee->site.site_selector != NULL) &&
           (caller->in->site.input == callee->site.input ||
            !g_hash_table_contains(l->defined, own));
}

static void resolve(linker *l) {
    l->wanted = l->loop = NULL;
    l->round = l->rounds = 0;
    evaluate_hook(l);
    const routine *callee = l->chain[l->length - 1].in;
    const frames *callers = l->wanted ? g_hash_table_lookup(l->callers, l->wanted) : NULL;
    bool is_helper = l->wanted != NULL, called = false;
    for (size_t i = 0;
         callers && i < callers->count && l->length <= MOST_CALLERS && l->steps++ < MOST_STEPS;
         i++) {
        if (!may_call(l, callers->items[i], callee))
            continue;
        called = true;
        l->chain[l->length++] = *callers->items[i];
        resolve(l);
        l->length--;
    }
    /* A helper in a header is compiled only where it is called. */
    const char *file = callee->body->location.file;
    if ((called && l->steps < MOST_STEPS) || (is_helper && !callers && file && rs_is_header(file)))
        return;
    for (l->round = 0; l->round == 0 || l->round < l->rounds; l->round++)
        add_hook(l, evaluate_hook(l));
}

static bool same_term(const rs_term *one, const rs_term *other) {
    bool same = one->kind == other->kind && one->index == other->index &&
                g_strcmp0(one->name, other->name) == 0 && one->parts.count == other->parts.count;
    for (size_t i = 0; same && i < one->parts.count; i++)
        same = same_term(one->parts.items[i], other->parts.items[i]);
    return same;
}

static bool mentions(const rs_term *whole, const rs_term *term) {
    RS_EACH (part, whole->parts)
        if (mentions(part, term))
            return true;
    return same_term(whole, term);
}

/* A class may only inherit the method, so a swizzle usually has two arms, which do the same:
 *     if (class_addMethod(c, a, method_getImplementation(B), t))
 *         class_replaceMethod(c, b, method_getImplementation(A), t);
 *     else
 *         method_exchangeImplementations(A, B);
 * An exchange stands for the replacements and additions near it that name its methods, and a
 * replacement for such additions. */
static bool is_other_arm(const rs_body *body, size_t index, rs_hook_operation operation) {
    enum { NEAR = 8 };
    const rs_term *call = body->calls.items[index]->term;
    for (size_t i = index - MIN(index, NEAR); i < MIN(index + NEAR, body->calls.count); i++) {
        const rs_term *main = body->calls.items[i]->term;
        rs_hook_operation main_operation;
        if (takes_method(call) || !rs_hook_operation_of(main, &main_operation) ||
            main_operation >= operation)
            continue;
        const rs_term *given = call->parts.items[2];
        for (size_t side = 0; side < (main_operation == RS_HOOK_EXCHANGE ? 2 : 1); side++) {
            const rs_term *method = takes_method(main) ? main->parts.items[side] : main;
            bool names_it = method->parts.count >= 2 &&
                            same_term(method->parts.items[1], call->parts.items[1]) &&
                            mentions(call->parts.items[0], method->parts.items[0]);
            if (names_it || (main_operation == RS_HOOK_EXCHANGE && given->parts.count == 1 &&
                             same_term(given->parts.items[0], method)))
                return true;
        }
    }
    return false;
}

/* ---- The model's routines ---- */

static void add_routine(linker *l, rs_hook site, const rs_body *body) {
    if (!body || body->calls.count == 0)
        return;
    routine *added = RS_COPY(l->scratch, (&(routine){site, body}));
    RS_APPEND(l->scratch, l->routines, added);
    if (name_of(added))
        g_hash_table_add(l->defined, definition_key(site.input, name_of(added)));
    RS_EACH (call, body->calls) {
        frames *callers = g_hash_table_lookup(l->callers, call->term->name);
        if (!callers) {
            callers = RS_NEW(l->scratch, frames);
            g_hash_table_insert(l->callers, (void *)call->term->name, callers);
        }
        RS_APPEND(l->scratch, *callers, RS_COPY(l->scratch, (&(frame){added, call})));
    }
}

static void add_methods(linker *l, rs_hook site, const rs_members *members) {
    const rs_file *file = l->model->files.items[site.input];
    if (!(file->shows & RS_SHOWS_BODIES)) /* a binary may have very many methods */
        return;
    for (int side = 0; side < 2; side++) {
        site.site_class_method = side;
        RS_EACH (method, *(side ? &members->class_methods : &members->instance_methods)) {
            site.site_selector = method->selector;
            add_routine(l, site, method->body);
        }
    }
}

/* A function does not name its input, so that is taken from the part that has its body. */
static void add_functions(linker *l) {
    g_autoptr(GHashTable) inputs = g_hash_table_new(NULL, NULL); /* of files, and then of bodies */
    for (size_t i = 0; i < l->model->files.count; i++)
        g_hash_table_insert(inputs, (void *)l->model->files.items[i]->path, GSIZE_TO_POINTER(i));
    RS_EACH (part, l->model->parts)
        RS_EACH (function, part->functions)
            g_hash_table_insert(inputs, function->body,
                                g_hash_table_lookup(inputs, part->files.items[0]->path));
    RS_EACH (function, l->model->functions) {
        size_t input = GPOINTER_TO_SIZE(g_hash_table_lookup(inputs, function->body));
        add_routine(l, (rs_hook){.site_function = function->name, .input = input}, function->body);
    }
}

static int compare_places(const void *first, const void *second, G_GNUC_UNUSED void *data) {
    const rs_hook *one = *(rs_hook *const *)first, *other = *(rs_hook *const *)second;
    if (one->input != other->input)
        return one->input < other->input ? -1 : 1;
    return (one->location.line > other->location.line) -
           (one->location.line < other->location.line);
}

void rs_link_hooks(rs_model *model) {
    g_autoptr(rs_arena) scratch = rs_arena_new();
    g_autoptr(GHashTable) callers = g_hash_table_new(g_str_hash, g_str_equal);
    g_autoptr(GHashTable) defined = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    g_autoptr(GHashTable) found = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    linker l = {model, scratch, .callers = callers, .defined = defined, .found = found};
    RS_EACH (class, model->classes)
        add_methods(&l, (rs_hook){.site_class = class->name, .input = class->input},
                    &class->members);
    RS_EACH (category, model->categories)
        add_methods(&l,
                    (rs_hook){.site_class = category->class_name,
                              .site_category = category->name,
                              .input = category->input},
                    &category->members);
    add_functions(&l);
    RS_EACH (block, model->blocks)
        add_routine(&l, (rs_hook){.site_function = block->function, .input = block->input},
                    block->body);

    RS_EACH (each, l.routines)
        for (size_t i = 0; i < each->body->calls.count; i++) {
            rs_hook_operation operation;
            l.chain[0] = (frame){each, each->body->calls.items[i]};
            l.length = 1;
            if (rs_hook_operation_of(l.chain[0].call->term, &operation) &&
                !is_other_arm(each->body, i, operation))
                resolve(&l);
        }
    g_qsort_with_data(model->hooks.items, (int)model->hooks.count, sizeof(rs_hook *),
                      compare_places, NULL);
}
