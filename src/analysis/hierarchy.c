/* The tree of classes: one node for each class that a program implements or names, with its
 * categories, extensions and hooks. Here too is the rule for which class a file means by a name. */
#include "analysis/hierarchy.h"

#include "abi/conventions.h"
#include "model/build.h"

#include <string.h>

typedef struct {
    rs_hierarchy *hierarchy;
    const rs_model *model;
    GHashTable *sdk; /* the SDK's classes by name, each to its superclass's name or NULL */
} builder;

static void note_sdk_classes(builder *b) {
    RS_EACH (file, b->model->files)
        RS_EACH (class, file->sdk_classes)
            if (!g_hash_table_lookup(b->sdk, class->name))
                g_hash_table_insert(b->sdk, (gpointer) class->name, (gpointer) class->superclass);
}

static bool is_sdk_name(const builder *b, const char *name) {
    return g_hash_table_contains(b->sdk, name) || rs_is_sdk_name(name);
}

static rs_class_node *add_node(builder *b, const char *name, const rs_class *definition) {
    rs_class_node *node = RS_NEW(b->hierarchy->memory, rs_class_node);
    node->class = (rs_runtime_class){
        .name = name,
        .definition = definition,
        .root = definition && definition->root,
        .implemented = definition && definition->implemented,
        .sdk = definition ? definition->sdk : is_sdk_name(b, name),
    };
    if (!node->class.implemented && (g_str_equal(name, "NSObject") || g_str_equal(name, "NSProxy")))
        node->class.root = true;
    RS_APPEND(b->hierarchy->memory, b->hierarchy->nodes, node);

    rs_class_node *first = g_hash_table_lookup(b->hierarchy->by_name, name);
    if (first)
        first->class.shares_name = node->class.shares_name = true;
    else
        g_hash_table_insert(b->hierarchy->by_name, (gpointer)name, node);
    return node;
}

/* ---- Classes that share a name ---- */

/* "Person/App/Person.m" */
static GString *place_of(const char *name, const char *path) {
    g_autofree char *absolute = g_canonicalize_filename(path, NULL);
    return g_string_append(g_string_new(name), absolute);
}

static const char *path_of(const builder *b, size_t input) {
    return input < b->model->files.count ? b->model->files.items[input]->path : ".";
}

static bool go_up(GString *place) {
    const char *slash = strrchr(place->str, '/');
    if (slash)
        g_string_truncate(place, (gsize)(slash - place->str));
    return slash != NULL;
}

/* Files the class under its own path and under each folder above. Where two classes claim a
 * folder, the one whose file lies less deep gets it, and of equals the first. */
static void register_place(builder *b, rs_class_node *node) {
    GHashTable *by_place = b->hierarchy->by_place;
    g_autoptr(GString) place =
        place_of(node->class.name, path_of(b, node->class.definition->input));
    for (const char *at = place->str; *at; at++)
        node->folder_depth += *at == '/';
    do {
        const rs_class_node *holder = g_hash_table_lookup(by_place, place->str);
        if (!holder || holder->folder_depth > node->folder_depth)
            g_hash_table_insert(by_place, g_strdup(place->str), node);
    } while (go_up(place));
}

const rs_runtime_class *rs_runtime_class_named(const rs_runtime *runtime, const char *name,
                                               const char *path) {
    const rs_hierarchy *hierarchy = (const rs_hierarchy *)runtime;
    const rs_runtime_class *first = g_hash_table_lookup(hierarchy->by_name, name);
    if (!first || !first->shares_name || !path)
        return first;
    g_autoptr(GString) place = place_of(name, path);
    const rs_runtime_class *nearest = g_hash_table_lookup(hierarchy->by_place, place->str);
    while (!nearest && go_up(place))
        nearest = g_hash_table_lookup(hierarchy->by_place, place->str);
    return nearest ? nearest : first;
}

/* ---- Building the tree ---- */

/* The class that `input` means by `name`, which is added if this is its first mention. */
static rs_class_node *resolve(builder *b, const char *name, size_t input) {
    const rs_runtime_class *class =
        rs_runtime_class_named(&b->hierarchy->runtime, name, path_of(b, input));
    return class ? (rs_class_node *)class : add_node(b, name, NULL);
}

static gint compare_positions(gconstpointer one, gconstpointer other, gpointer runtime) {
    size_t first = rs_placement_of(runtime, (*(const rs_class *const *)one)->input)->position;
    size_t second = rs_placement_of(runtime, (*(const rs_class *const *)other)->input)->position;
    return (first > second) - (first < second);
}

static void add_classes(builder *b) {
    rs_runtime *runtime = &b->hierarchy->runtime;
    g_autoptr(GPtrArray) implemented = g_ptr_array_new();
    RS_EACH (class, b->model->classes)
        if (class->implemented)
            g_ptr_array_add(implemented, class);
    g_ptr_array_sort_with_data(implemented, compare_positions, runtime);
    for (guint i = 0; i < implemented->len; i++) {
        const rs_class *class = implemented->pdata[i];
        rs_class_node *node = add_node(b, class->name, class);
        node->system = rs_placement_of(runtime, class->input)->system;
        node->class.sdk |= node->system;
    }
    RS_EACH (node, b->hierarchy->nodes)
        if (node->class.shares_name)
            register_place(b, node);
    RS_EACH (class, b->model->classes)
        if (!class->implemented && !g_hash_table_contains(b->hierarchy->by_name, class->name))
            add_node(b, class->name, class);
}

static void add_categories(builder *b) {
    rs_arena *memory = b->hierarchy->memory;
    RS_EACH (category, b->hierarchy->categories) {
        rs_runtime_class *class = &resolve(b, category->class_name, category->input)->class;
        if (!class->definition)
            class->sdk = category->on_sdk_class;
        if (category->implemented)
            RS_APPEND(memory, class->categories, category);
        else
            RS_APPEND(memory, class->declared_categories, category);
    }
    RS_EACH (extension, b->model->extensions) {
        rs_runtime_class *class = &resolve(b, extension->class_name, extension->input)->class;
        RS_APPEND(memory, class->extensions, extension);
    }
}

static void add_hook(builder *b, const rs_hook *hook, const char *class_name) {
    rs_runtime_class *class = &resolve(b, class_name, hook->input)->class;
    RS_APPEND(b->hierarchy->memory, class->hooks, hook);
}

static void add_hooks(builder *b) {
    RS_EACH (hook, b->model->hooks) {
        if (rs_placement_of(&b->hierarchy->runtime, hook->input)->linkage == RS_DROPPED)
            continue;
        if (hook->class_name)
            add_hook(b, hook, hook->class_name);
        if (hook->operation == RS_HOOK_EXCHANGE && hook->other_class &&
            g_strcmp0(hook->class_name, hook->other_class) != 0)
            add_hook(b, hook, hook->other_class);
    }
}

/* Of several declarations, the heaviest says most surely that the class has the method. */
static int weight_of(const rs_sdk_method *method) {
    return !method ? 0 : method->optional ? 1 : method->protocol ? 2 : method->category ? 3 : 4;
}

static void add_sdk_methods(rs_class_node *node, const rs_sdk_class *class) {
    node->sdk_header |= !class->methods.unknown;
    RS_EACH (method, class->methods) {
        GHashTable **methods = &node->sdk_methods[method->class_side];
        if (!*methods)
            *methods = g_hash_table_new(g_str_hash, g_str_equal);
        if (weight_of(method) > weight_of(g_hash_table_lookup(*methods, method->selector)))
            g_hash_table_insert(*methods, (gpointer)method->selector, method);
    }
}

/* Edited or unrelated inputs can make a class its own ancestor. The circle is opened. */
static void open_circles(const rs_class_nodes *nodes) {
    size_t visit = 0;
    RS_EACH (start, *nodes) {
        visit++;
        for (rs_class_node *node = start; node && node->visit == 0; node = node->parent) {
            node->visit = visit;
            if (node->parent && node->parent->visit == visit)
                node->parent = NULL;
        }
    }
}

static void link_superclasses(builder *b) {
    rs_class_nodes *nodes = &b->hierarchy->nodes;
    for (size_t i = 0; i < nodes->count; i++) { /* resolving adds to the list */
        rs_class_node *node = nodes->items[i];
        const rs_class *definition = node->class.definition;
        const char *sdk_superclass = g_hash_table_lookup(b->sdk, node->class.name);
        if (definition && definition->superclass)
            node->parent = resolve(b, definition->superclass, definition->input);
        else if (!definition && sdk_superclass)
            node->parent = resolve(b, sdk_superclass, 0);
    }
    open_circles(nodes);
    RS_EACH (node, *nodes) {
        if (!node->parent)
            continue;
        node->class.superclass = &node->parent->class;
        node->class.root = false;
        node->next_sibling = node->parent->first_child;
        node->parent->first_child = node;
    }
}

void rs_hierarchy_build(rs_hierarchy *hierarchy) {
    hierarchy->by_name = g_hash_table_new(g_str_hash, g_str_equal);
    hierarchy->by_place = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    g_autoptr(GHashTable) sdk = g_hash_table_new(g_str_hash, g_str_equal);
    builder b = {hierarchy, hierarchy->runtime.model, sdk};
    note_sdk_classes(&b);
    add_classes(&b);
    add_categories(&b);
    add_hooks(&b);
    link_superclasses(&b);
    RS_EACH (file, b.model->files)
        RS_EACH (class, file->sdk_classes) {
            rs_class_node *node = g_hash_table_lookup(hierarchy->by_name, class->name);
            if (node && node->class.sdk)
                add_sdk_methods(node, class);
        }
}

void rs_hierarchy_clear(rs_hierarchy *hierarchy) {
    RS_EACH (node, hierarchy->nodes) {
        g_clear_pointer(&node->winners, g_hash_table_unref);
        for (int side = 0; side < 2; side++)
            g_clear_pointer(&node->sdk_methods[side], g_hash_table_unref);
    }
    g_hash_table_unref(hierarchy->by_name);
    g_hash_table_unref(hierarchy->by_place);
}

bool rs_is_system(const rs_runtime *runtime, const rs_entry *entry) {
    return entry->category ? rs_placement_of(runtime, entry->category->input)->system
                           : !entry->owner->implemented || rs_node_of(entry->owner)->system;
}

bool rs_is_users(const rs_runtime *runtime, const rs_runtime_class *class) {
    size_t count = class->categories.count; /* the system's come first */
    return (class->implemented && !rs_node_of(class)->system) || class->hooks.count > 0 ||
           (count && !rs_placement_of(runtime, class->categories.items[count - 1]->input)->system);
}

/* A loop, since the input chooses the depth. */
static void walk_tree(rs_class_node *node, rs_visitor *enter, rs_visitor *leave, void *data) {
    while (node) {
        enter(node, data);
        rs_class_node *next = node->first_child;
        for (; !next && node; node = node->parent) {
            leave(node, data);
            next = node->next_sibling;
        }
        node = next;
    }
}

void rs_hierarchy_walk(const rs_runtime *runtime, rs_visitor *enter, rs_visitor *leave,
                       void *data) {
    RS_EACH (node, ((const rs_hierarchy *)runtime)->nodes)
        if (!node->parent)
            walk_tree(node, enter, leave, data);
}
