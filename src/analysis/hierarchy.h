/* What stands behind an rs_runtime: the tree of classes, and where the program has each file. */
#ifndef RS_ANALYSIS_HIERARCHY_H
#define RS_ANALYSIS_HIERARCHY_H

#include <glib.h>
#include <rewrite-scan/analysis.h>

/* Where a program has one of the model's files. */
typedef struct rs_placement {
    const rs_image *image;
    const char *library; /* static or dynamic; NULL for the program's own code */
    rs_linkage linkage;
    bool system;
    bool unordered;
    size_t image_index, position;       /* in load order, the system's first */
    const struct rs_placement *earlier; /* if an earlier image has the file too */
} rs_placement;

/* What stands behind each rs_runtime_class. */
typedef struct rs_class_node rs_class_node;
typedef RS_LIST(rs_class_node) rs_class_nodes;
struct rs_class_node {
    rs_runtime_class class;
    rs_class_node *parent, *first_child, *next_sibling;
    GHashTable *winners; /* a set of its winning entries; NULL if its lists are short */
    bool meets_category; /* some entry is a category's, or has a rival, or overrides a category's */
    const rs_image *loaded_in;        /* the last image that has scheduled its +load */
    bool system;                      /* a system binary implements it */
    const rs_runtime_class *sdk_base; /* itself or the nearest ancestor that is the SDK's */
    bool sdk_header;                  /* some file was read with the SDK's own header for it */
    GHashTable *sdk_methods[2];       /* by side, selector to rs_sdk_method; NULL while empty */
    size_t visit;                     /* for finding circles */
    size_t folder_depth;              /* of its file, if it shares its name */
};

/* What stands behind each rs_entry. */
typedef struct {
    rs_entry entry;
    size_t categories_before;
    bool behind_unseen; /* one of those has a method list that the input lacks */
    guint hash;         /* of its name */
} rs_placed_entry;

/* What stands behind an rs_runtime. */
typedef struct {
    rs_runtime runtime;
    rs_arena *memory;
    rs_class_nodes nodes;                  /* the implemented classes first, in link order */
    rs_placement *placements;              /* by input */
    RS_LIST(const rs_category) categories; /* those that are linked, in attach order */
    GHashTable *by_name;                   /* the first class of each name */
    GHashTable *by_place; /* where several share one: "name/path", for the file and its folders */
    RS_LIST(rs_runtime) programs; /* if the model has several; each NULL until it is asked for */
} rs_hierarchy;

/* Fills `placements` and `categories`. */
void rs_place_inputs(rs_hierarchy *hierarchy);
const rs_placement *rs_placement_of(const rs_runtime *runtime, size_t input);

/* The input that defines it; SIZE_MAX for what the SDK only declares. */
size_t rs_input_of(const rs_entry *entry);

/* Sets the doubt of a winning method that hides others. */
void rs_weigh_winner(rs_hierarchy *hierarchy, rs_entry *winner);

/* Fills the runtime's `load_order`. */
void rs_order_loads(rs_hierarchy *hierarchy);

/* For rs_runtime_of_program(): a model without programs counts as one. */
static inline size_t rs_program_count(const rs_runtime *runtime) {
    return MAX(runtime->model->programs.count, 1);
}

/* NULL for loose files. */
static inline const char *rs_target_of(const rs_runtime *runtime) {
    return runtime->program ? runtime->program->name : NULL;
}

static inline const rs_class_node *rs_node_of(const rs_runtime_class *class) {
    return (const rs_class_node *)class;
}

/* Makes the nodes, links them, and gives each its categories and extensions. */
void rs_hierarchy_build(rs_hierarchy *hierarchy);
void rs_hierarchy_clear(rs_hierarchy *hierarchy);

typedef struct {
    const rs_runtime_class *class;
    const rs_sdk_method *method;
} rs_sdk_match;

/* The method of that name that the SDK's headers give a category's class or, failing that, its
 * nearest ancestor. All NULL if there is none. */
rs_sdk_match rs_match_in_sdk(const rs_entry *entry);

/* The SDK's method that a winner replaces, where only a header shows it; or NULL. */
const rs_sdk_method *rs_hidden_in_sdk(const rs_entry *winner);

/* Whether it comes from a system binary, or from the SDK's header. */
bool rs_is_system(const rs_runtime *runtime, const rs_entry *entry);

/* Whether the user's code implements the class, adds to it or hooks it. */
bool rs_is_users(const rs_runtime *runtime, const rs_runtime_class *class);

/* Enters each class after its superclass, and leaves it after its subclasses. */
typedef void rs_visitor(rs_class_node *node, void *data);
void rs_hierarchy_walk(const rs_runtime *runtime, rs_visitor *enter, rs_visitor *leave, void *data);

/* The runtime calls every +load directly, so none hides another. */
static inline bool rs_is_load(const rs_entry *entry) {
    return entry->method && entry->class_side && g_str_equal(entry->name, "load");
}

/* Whether a loser is to be named as a possible winner. Under an assumed order they all are, and
 * the winner's proviso says so. */
static inline bool rs_may_win(const rs_entry *loser) {
    const rs_entry *winner = loser->winner;
    return loser == winner->challenger && loser->category && winner->doubt != RS_DOUBT_ORDER;
}

/* NULL for a root class, and where the input ends. */
static inline const char *rs_superclass_name(const rs_runtime_class *class) {
    return class->superclass ? class->superclass->name : NULL;
}

static inline const rs_side *rs_side_of(const rs_runtime_class *class, bool class_side) {
    return class_side ? &class->class_side : &class->instance_side;
}

static inline const rs_methods *rs_methods_of(const rs_members *members, bool class_side) {
    return class_side ? &members->class_methods : &members->instance_methods;
}

static inline const rs_properties *rs_properties_of(const rs_members *members, bool class_side) {
    return class_side ? &members->class_properties : &members->properties;
}

#endif
