/* missing-accessor: a category's property that nothing gives a getter or a setter. The classes are
 * walked from the roots down, and a table counts the selectors that the present class and its
 * superclasses define, or declare while their implementation is not in the input. */
#include "analysis/checker.h"
#include "analysis/hierarchy.h"
#include "model/build.h"

typedef struct {
    rs_checker *checker;
    bool class_side;
    GHashTable *offered;
    /* Selectors on the SDK's classes. Any of those may be an ancestor of a class whose ancestry
     * the input does not show to the root. */
    GHashTable *offered_in_sdk;
    bool rooted;       /* the present tree's top is a root class */
    int unknown_lists; /* on the way down to the present class */
    int unimplemented; /* likewise, not counting NSObject */
    int headerless;    /* of those, the SDK's classes whose real header was not read */
} survey;

static void offer(GHashTable *table, const char *selector, int change) {
    if (!selector)
        return;
    int count = GPOINTER_TO_INT(g_hash_table_lookup(table, selector)) + change;
    g_hash_table_insert(table, (gpointer)selector, GINT_TO_POINTER(count));
}

static bool is_offered(GHashTable *table, const char *selector) {
    return g_hash_table_lookup(table, selector) != NULL;
}

static void offer_members(const survey *s, GHashTable *table, const rs_members *members,
                          bool implemented, int change) {
    RS_EACH (method, *rs_methods_of(members, s->class_side))
        offer(table, method->selector, change);
    RS_EACH (property, *rs_properties_of(members, s->class_side)) {
        if (implemented && !property->dynamic && !property->ivar)
            continue;
        offer(table, property->getter, change);
        offer(table, property->setter, change);
    }
}

/* `@interface K (Private)` in a .m file, with no @implementation: written like an extension, but
 * the compiler neither synthesizes its properties nor warns. One in a header may well be
 * implemented in a file that was not given. */
static bool stands_for_extension(const rs_runtime_class *class, const rs_category *declared) {
    const rs_location *at = &declared->location;
    const char *file = at->source_file ? at->source_file : at->file;
    return class->implemented && file && rs_is_source(file);
}

static void offer_class(const survey *s, GHashTable *table, const rs_runtime_class *class,
                        int change) {
    if (class->definition)
        offer_members(s, table, &class->definition->members, class->implemented, change);
    RS_EACH (category, class->categories)
        offer_members(s, table, &category->members, true, change);
    RS_EACH (category, class->declared_categories)
        offer_members(s, table, &category->members, stands_for_extension(class, category), change);
    RS_EACH (extension, class->extensions)
        if (!class->implemented)
            offer_members(s, table, &extension->members, false, change);
}

/* The methods of a user's class are unknown if the input holds not even its interface. */
static bool has_unknown_list(const rs_runtime_class *class, bool class_side) {
    RS_EACH (category, class->categories)
        if (rs_methods_of(&category->members, class_side)->unknown)
            return true;
    if (!class->definition)
        return !class->sdk;
    return rs_methods_of(&class->definition->members, class_side)->unknown;
}

static void count_class(survey *s, const rs_runtime_class *class, int change) {
    offer_class(s, s->offered, class, change);
    s->unknown_lists += has_unknown_list(class, s->class_side) ? change : 0;
    if (class->implemented || g_str_equal(class->name, "NSObject"))
        return;
    s->unimplemented += change;
    s->headerless += class->sdk && !rs_node_of(class)->sdk_header ? change : 0;
}

static bool is_nsobject_property(const char *name) {
    static const char *const names[] = {"hash", "superclass", "description", "debugDescription",
                                        NULL};
    return g_strv_contains(names, name);
}

/* Why the accessor may not be missing after all, or NULL. */
static const char *doubt_about(const survey *s, const rs_category *category,
                               const rs_property *property) {
    if (s->headerless > 0 && !rs_has_prefix(property->name))
        return "the SDK, whose headers were not read, may have it";
    /* A binary lists the properties of a category's protocols, the optional ones too. */
    const rs_files *files = &s->checker->runtime->model->files;
    if (category->members.protocols.count > 0 && category->input < files->count &&
        !(files->items[category->input]->shows & RS_SHOWS_DECLARATIONS))
        return "it may be optional in a protocol";
    return NULL;
}

static void check_accessor(const survey *s, const rs_category *category,
                           const rs_property *property, const char *role, const char *selector) {
    if (!selector || is_offered(s->offered, selector) ||
        (!s->rooted && is_offered(s->offered_in_sdk, selector)))
        return;
    rs_checker *checker = s->checker;
    rs_finding finding = {.rule = RS_RULE_MISSING_ACCESSOR,
                          .class_name = category->class_name,
                          .category = category->name,
                          .selector = selector,
                          .class_side = s->class_side,
                          .property = property->name,
                          .location = property->location};
    const rs_party *party =
        rs_add_party(checker, &finding, (rs_site){category->class_name, category->name},
                     category->input, property->location);
    const char *method =
        rs_name_method(checker->memory, category->class_name, selector, s->class_side);
    const char *doubt = doubt_about(s, category, property);
    if (!doubt)
        rs_checker_add(checker, finding, "property '%s' of %s has no %s: no input defines %s",
                       property->name, party->name, role, method);
    else if (checker->options->rules[finding.rule] == RS_SWITCH_ON)
        rs_checker_add_note(checker, finding,
                            rs_format_text(checker->memory,
                                           "no input defines %s, the %s of property '%s' of %s; %s",
                                           method, role, property->name, party->name, doubt));
    else
        checker->doubtful_accessors = true;
}

static void check_category(const survey *s, const rs_category *category) {
    if (rs_placement_of(s->checker->runtime, category->input)->system)
        return;
    RS_EACH (property, *rs_properties_of(&category->members, s->class_side)) {
        if (property->dynamic || property->optional || property->redeclares_sdk ||
            property->in_unknown_macro || is_nsobject_property(property->name))
            continue;
        check_accessor(s, category, property, "getter", property->getter);
        check_accessor(s, category, property, "setter", property->setter);
    }
}

/* Most classes have neither a category nor a subclass, and so no part in this rule. */
static bool matters(const rs_class_node *node) {
    return node->first_child || node->class.categories.count > 0 ||
           node->class.declared_categories.count > 0;
}

static void enter_class(rs_class_node *node, void *data) {
    survey *s = data;
    const rs_runtime_class *class = &node->class;
    if (!matters(node))
        return;
    if (!node->parent)
        s->rooted = class->root;
    count_class(s, class, 1);
    if (s->unknown_lists > 0)
        return;
    RS_EACH (category, class->categories)
        check_category(s, category);
    RS_EACH (category, class->declared_categories)
        if (stands_for_extension(class, category) && s->rooted && s->unimplemented == 0)
            check_category(s, category);
}

static void leave_class(rs_class_node *node, void *data) {
    if (matters(node))
        count_class(data, &node->class, -1);
}

static void check_side(rs_checker *checker, bool class_side) {
    g_autoptr(GHashTable) offered = g_hash_table_new(g_str_hash, g_str_equal);
    g_autoptr(GHashTable) in_sdk = g_hash_table_new(g_str_hash, g_str_equal);
    survey s = {checker, class_side, offered, in_sdk};
    RS_EACH (node, ((const rs_hierarchy *)checker->runtime)->nodes)
        if (node->class.sdk)
            offer_class(&s, in_sdk, &node->class, 1);
    rs_hierarchy_walk(checker->runtime, enter_class, leave_class, &s);
}

static bool has_category_properties(const rs_model *model, bool class_side) {
    RS_EACH (category, model->categories)
        if (rs_properties_of(&category->members, class_side)->count > 0)
            return true;
    return false;
}

void rs_check_accessors(rs_checker *checker) {
    for (int side = 0; side < 2 && checker->checked[RS_RULE_MISSING_ACCESSOR]; side++)
        if (has_category_properties(checker->runtime->model, side))
            check_side(checker, side);
}
