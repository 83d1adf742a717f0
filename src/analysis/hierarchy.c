#include "analysis/hierarchy.h"

#include "abi/conventions.h"
#include "model/build.h"

#include <string.h>

typedef struct {
    rs_hierarchy *hierarchy;
    const rs_model *model;
    GHashTable *by_name;  /* the first class of each name */
    GHashTable *by_place; /* where several share one: "name/path", for the file and its folders */
    GHashTable *sdk;      /* the SDK's classes by name, each to its superclass's name or NULL */
} builder;

static void note_sdk_classes(builder *b) {
    RS_EACH (file, b->model->files)
        RS_EACH (class, file->sdk_classes)
            if (!g_hash_table_lookup(b->sdk, class->name))
                g_hash_table_insert(b->sdk, (gpointer) class->name, (gpointer) class->superclass);
}

static bool is_sdk_name(const builder *b, const char *name) {
    return g_hash_table_contains(b->sdk, name) || rs_sdk_prefix_length(name, strlen(name)) > 0;
}

static rs_class_node *add_node(builder *b, const char *name, const rs_class *definition) {
    rs_class_node *node = RS_NEW(b->hierarchy->memory, rs_class_node);
    node->winners = b->hierarchy->winners;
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

    rs_class_node *first = g_hash_table_lookup(b->by_name, name);
    if (first)
        first->class.shares_name = node->class.shares_name = true;
    else
        g_hash_table_insert(b->by_name, (gpointer)name, node);
    return node;
}

static GString *place_of(const builder *b, const char *name, size_t input) {
    GString *place = g_string_new(name);
    g_string_append_c(place, '/');
    if (input < b->model->files.count)
        g_string_append(place, b->model->files.items[input]->path);
    return place;
}

static bool go_up(GString *place) {
    const char *slash = strrchr(place->str, '/');
    if (slash)
        g_string_truncate(place, (gsize)(slash - place->str));
    return slash != NULL;
}

/* A folder stands for the class that is fewest levels below it, and of those for the first. */
static void register_place(builder *b, rs_class_node *node) {
    g_autoptr(GString) place = place_of(b, node->class.name, node->class.definition->input);
    for (const char *at = place->str; *at; at++)
        node->folder_depth += *at == '/';
    do {
        const rs_class_node *holder = g_hash_table_lookup(b->by_place, place->str);
        if (!holder || holder->folder_depth > node->folder_depth)
            g_hash_table_insert(b->by_place, g_strdup(place->str), node);
    } while (go_up(place));
}

/* The class that `input` means by `name`. */
static rs_class_node *resolve(builder *b, const char *name, size_t input) {
    rs_class_node *first = g_hash_table_lookup(b->by_name, name);
    if (!first)
        return add_node(b, name, NULL);
    if (!first->class.shares_name)
        return first;
    g_autoptr(GString) place = place_of(b, name, input);
    rs_class_node *nearest = g_hash_table_lookup(b->by_place, place->str);
    while (!nearest && go_up(place))
        nearest = g_hash_table_lookup(b->by_place, place->str);
    return nearest ? nearest : first;
}

static gint compare_inputs(gconstpointer one, gconstpointer other) {
    size_t first = (*(const rs_class *const *)one)->input;
    size_t second = (*(const rs_class *const *)other)->input;
    return (first > second) - (first < second);
}

static void add_classes(builder *b) {
    g_autoptr(GPtrArray) implemented = g_ptr_array_new();
    RS_EACH (class, b->model->classes)
        if (class->implemented)
            g_ptr_array_add(implemented, class);
    g_ptr_array_sort(implemented, compare_inputs);
    for (guint i = 0; i < implemented->len; i++) {
        const rs_class *class = implemented->pdata[i];
        add_node(b, class->name, class);
    }
    RS_EACH (node, b->hierarchy->nodes)
        if (node->class.shares_name)
            register_place(b, node);
    RS_EACH (class, b->model->classes)
        if (!g_hash_table_contains(b->by_name, class->name))
            add_node(b, class->name, class);
}

static void add_categories(builder *b) {
    rs_arena *memory = b->hierarchy->memory;
    RS_EACH (category, b->model->categories) {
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
    g_autoptr(GHashTable) by_name = g_hash_table_new(g_str_hash, g_str_equal);
    g_autoptr(GHashTable) by_place = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    g_autoptr(GHashTable) sdk = g_hash_table_new(g_str_hash, g_str_equal);
    builder b = {hierarchy, hierarchy->runtime.model, by_name, by_place, sdk};
    note_sdk_classes(&b);
    add_classes(&b);
    add_categories(&b);
    link_superclasses(&b);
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
