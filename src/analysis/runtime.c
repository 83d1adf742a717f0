/* The runtime of a program: its categories attach to their classes, which decides the winners and
 * what each class inherits. A model with several programs gets one runtime for each. */
#include "analysis/hierarchy.h"
#include "model/build.h"

#include <rewrite-scan/scan.h>

/* ---- Attaching ---- */

/* A class with categories, or with more members than this, gets a table of its winners. Searching
 * the others' lists is quicker than making one, and a large program has tens of thousands of them.
 */
enum { LONGEST_SEARCH = 48 };

/* Two entries compete if they are of one kind and side, and have one name. */
static guint hash_name(gconstpointer entry) {
    return ((const rs_placed_entry *)entry)->hash;
}

static gboolean same_name(gconstpointer one, gconstpointer other) {
    const rs_entry *a = one, *b = other;
    return a->class_side == b->class_side && !a->method == !b->method &&
           !a->property == !b->property && g_str_equal(a->name, b->name);
}

static const rs_entry *find_winner(const rs_entries *list, const rs_placed_entry *like) {
    GHashTable *winners = rs_node_of(like->entry.owner)->winners;
    if (winners)
        return g_hash_table_lookup(winners, like);
    RS_EACH (entry, *list)
        if (hash_name(entry) == like->hash && same_name(entry, like))
            return entry;
    return NULL;
}

const rs_entry *rs_find_method(const rs_runtime_class *owner, const char *selector,
                               bool class_side) {
    static const rs_method any;
    rs_placed_entry like = {{selector, &any, .owner = owner, .class_side = class_side},
                            .hash = g_str_hash(selector)};
    return find_winner(&rs_side_of(owner, class_side)->methods, &like);
}

static void add_entry(rs_hierarchy *hierarchy, rs_entries *list, const rs_placed_entry *draft) {
    rs_placed_entry *placed = RS_COPY(hierarchy->memory, (rs_placed_entry *)draft);
    rs_entry *entry = &placed->entry;
    rs_class_node *node = (rs_class_node *)entry->owner;
    placed->hash = g_str_hash(entry->name);
    rs_entry *winner = (rs_entry *)find_winner(list, placed);
    entry->winner = winner ? winner : entry;
    node->meets_category |= winner || entry->category;
    if (winner)
        RS_APPEND(hierarchy->memory, winner->hides, entry);
    else if (node->winners)
        g_hash_table_add(node->winners, entry);
    RS_APPEND(hierarchy->memory, *list, entry);
}

/* The lists of the category at `position` in lookup order; past the last, the class's own. */
typedef struct {
    rs_runtime_class *class;
    const rs_category *category;
    const rs_members *members;
    size_t position;
} contribution;

/* A list that the linker has merged holds the methods of several categories. Each gets one to stand
 * for it, which has no members. `last` is that of the method before. */
static const rs_category *category_of(rs_hierarchy *hierarchy, contribution from,
                                      const rs_method *method, const rs_category *last) {
    if (!method->category)
        return from.category;
    if (last && g_str_equal(last->name, method->category))
        return last;
    rs_category merged = {from.class->name, method->category, .implemented = true,
                          .input =
                              from.category ? from.category->input : from.class->definition->input,
                          .location = method->location};
    return RS_COPY(hierarchy->memory, &merged);
}

static void add_side(rs_hierarchy *hierarchy, contribution from, bool class_side) {
    rs_side *side = class_side ? &from.class->class_side : &from.class->instance_side;
    rs_placed_entry placed = {
        {.owner = from.class, from.category, class_side}, from.position, !side->complete};
    /* In a large program, waiting for each method to come from memory is most of the time. */
    RS_EACH (method, *rs_methods_of(from.members, class_side)) {
        __builtin_prefetch(&method->selector);
        __builtin_prefetch(&method->category);
    }
    RS_EACH (method, *rs_methods_of(from.members, class_side)) {
        placed.entry.name = method->selector;
        placed.entry.method = method;
        placed.entry.category = category_of(hierarchy, from, method, placed.entry.category);
        if (!method->direct)
            add_entry(hierarchy, &side->methods, &placed);
    }
    placed.entry.method = NULL;
    placed.entry.category = from.category;
    RS_EACH (property, *rs_properties_of(from.members, class_side)) {
        placed.entry.name = property->name;
        placed.entry.property = property;
        if (!property->direct)
            add_entry(hierarchy, &side->properties, &placed);
    }
    side->complete &= !rs_methods_of(from.members, class_side)->unknown;
}

static void add_lists(rs_hierarchy *hierarchy, contribution from) {
    add_side(hierarchy, from, false);
    add_side(hierarchy, from, true);
    RS_EACH (protocol, from.members->protocols)
        add_entry(
            hierarchy, &from.class->protocols,
            &(rs_placed_entry){{protocol, .owner = from.class, from.category}, from.position});
}

static bool has_long_lists(const rs_runtime_class *class) {
    const rs_members *own = class->implemented ? &class->definition->members : &(rs_members){0};
    return class->categories.count > 0 ||
           own->instance_methods.count + own->class_methods.count + own->properties.count +
                   own->class_properties.count + own->protocols.count >
               LONGEST_SEARCH;
}

/* Each category's lists go in front of those that are there. */
static void attach(rs_hierarchy *hierarchy, rs_runtime_class *class) {
    size_t count = class->categories.count;
    if (has_long_lists(class))
        ((rs_class_node *)class)->winners = g_hash_table_new(hash_name, same_name);
    class->instance_side.complete = class->class_side.complete = true;
    for (size_t position = 0; position < count; position++) {
        const rs_category *category = class->categories.items[count - 1 - position];
        add_lists(hierarchy, (contribution){class, category, &category->members, position});
    }
    if (class->implemented)
        add_lists(hierarchy, (contribution){class, NULL, &class->definition->members, count});
    else
        class->instance_side.complete = class->class_side.complete = false;
    for (int side = 0; side < 2 && count > 0; side++)
        RS_EACH (entry, rs_side_of(class, side)->methods)
            if (entry->hides.count > 0 && entry->category)
                rs_weigh_winner(hierarchy, (rs_entry *)entry);
}

/* ---- Inheriting. On the way down, a set holds the nearest winner of each name. ---- */

static void for_each_winner(const rs_runtime_class *class, void (*action)(GHashTable *, rs_entry *),
                            GHashTable *visible) {
    const rs_entries *lists[] = {&class->instance_side.methods, &class->instance_side.properties,
                                 &class->class_side.methods, &class->class_side.properties};
    for (size_t i = 0; i < G_N_ELEMENTS(lists); i++)
        RS_EACH (entry, *lists[i])
            if (entry->winner == entry)
                action(visible, (rs_entry *)entry);
}

static void inherit(GHashTable *visible, rs_entry *entry) {
    entry->inherited = g_hash_table_lookup(visible, entry);
    if (entry->inherited && entry->inherited->category)
        ((rs_class_node *)entry->owner)->meets_category = true;
}

static void cover(GHashTable *visible, rs_entry *entry) {
    g_hash_table_add(visible, entry);
}

static void uncover(GHashTable *visible, rs_entry *entry) {
    if (entry->inherited)
        g_hash_table_add(visible, (gpointer)entry->inherited);
    else
        g_hash_table_remove(visible, entry);
}

static void find_initialize(rs_runtime_class *class) {
    const rs_entry *own = rs_find_method(class, "initialize", true);
    const rs_runtime_class *above = class->superclass;
    class->initialize = own || !above ? own : above->initialize;
    if (own)
        class->initialize_certain = !((const rs_placed_entry *)own)->behind_unseen;
    else
        class->initialize_certain =
            class->class_side.complete && (above ? above->initialize_certain : class->root);
}

static void enter_class(rs_class_node *node, void *visible) {
    if (g_hash_table_size(visible) > 0)
        for_each_winner(&node->class, inherit, visible);
    if (node->first_child)
        for_each_winner(&node->class, cover, visible);
    find_initialize(&node->class);
    node->sdk_base = node->class.sdk ? &node->class : node->parent ? node->parent->sdk_base : NULL;
}

static void leave_class(rs_class_node *node, void *visible) {
    if (node->first_child)
        for_each_winner(&node->class, uncover, visible);
}

/* ---- The whole ---- */

rs_runtime *rs_runtime_new(const rs_model *model) {
    rs_hierarchy *hierarchy = g_new0(rs_hierarchy, 1);
    hierarchy->runtime.model = model;
    hierarchy->memory = rs_arena_new();
    if (model->programs.count == 1)
        hierarchy->runtime.program = model->programs.items[0];
    for (size_t i = 0; i < model->programs.count; i++)
        RS_APPEND(hierarchy->memory, hierarchy->programs, NULL);
    rs_place_inputs(hierarchy);
    rs_hierarchy_build(hierarchy);
    RS_EACH (node, hierarchy->nodes) {
        attach(hierarchy, &node->class);
        if (node->class.implemented || node->class.categories.count > 0)
            RS_APPEND(hierarchy->memory, hierarchy->runtime.classes, &node->class);
    }
    g_autoptr(GHashTable) visible = g_hash_table_new(hash_name, same_name);
    rs_hierarchy_walk(&hierarchy->runtime, enter_class, leave_class, visible);
    rs_order_loads(hierarchy);
    return &hierarchy->runtime;
}

static void free_one(rs_hierarchy *hierarchy) {
    rs_hierarchy_clear(hierarchy);
    rs_arena_free(hierarchy->memory);
    g_free(hierarchy);
}

void rs_runtime_free(rs_runtime *runtime) {
    if (!runtime)
        return;
    rs_hierarchy *hierarchy = (rs_hierarchy *)runtime;
    for (size_t i = 0; i < hierarchy->programs.count; i++) {
        rs_runtime *program = hierarchy->programs.items[i];
        if (!program)
            continue;
        rs_model_free((rs_model *)program->model);
        free_one((rs_hierarchy *)program);
    }
    free_one(hierarchy);
}

const rs_runtime *rs_runtime_of_program(const rs_runtime *runtime, size_t index) {
    const rs_model *model = runtime->model;
    if (model->programs.count < 2)
        return runtime;
    rs_runtime **made = &((const rs_hierarchy *)runtime)->programs.items[index];
    if (g_once_init_enter(made))
        g_once_init_leave(made, rs_runtime_new(rs_model_link(model, model->programs.items[index])));
    return *made;
}

/* The bytes that two paths start with alike, the final NUL among them. */
static size_t nearness(const char *absolute, const char *path, const char *folder) {
    g_autofree char *other = g_canonicalize_filename(path, folder);
    size_t length = 0;
    while (absolute[length] && absolute[length] == other[length])
        length++;
    return length + (absolute[length] == other[length]);
}

const rs_runtime *rs_runtime_of_file(const rs_runtime *runtime, const char *path) {
    const rs_model *model = runtime->model;
    if (model->programs.count < 2)
        return runtime;
    g_autofree char *folder = g_get_current_dir();
    g_autofree char *absolute = g_canonicalize_filename(path, folder);
    g_autoptr(rs_arena) scratch = rs_arena_new();
    size_t *near = rs_alloc(scratch, model->files.count * sizeof *near);
    for (size_t i = 0; i < model->files.count; i++)
        near[i] = nearness(absolute, model->files.items[i]->path, folder);
    size_t chosen = 0, best = 0;
    for (size_t i = 0; i < model->programs.count; i++)
        RS_EACH (image, model->programs.items[i]->images)
            RS_EACH (file, image->files) {
                size_t score = 2 * near[file->input] + (file->linkage == RS_LINKED);
                chosen = score > best ? i : chosen;
                best = MAX(best, score);
            }
    return rs_runtime_of_program(runtime, chosen);
}
