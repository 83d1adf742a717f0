/* What the order of a program's files decides: the order in which categories attach and +load
 * methods run, and whether a winner is certain. */
#include "analysis/hierarchy.h"
#include "analysis/names.h"
#include "model/build.h"

/* ---- Where each input is ---- */

static const rs_image no_image;

const rs_placement *rs_placement_of(const rs_runtime *runtime, size_t input) {
    return &((const rs_hierarchy *)runtime)->placements[MIN(input, runtime->model->files.count)];
}

size_t rs_input_of(const rs_entry *entry) {
    if (entry->category)
        return entry->category->input;
    return entry->owner->implemented ? entry->owner->definition->input : SIZE_MAX;
}

static int compare_sizes(size_t one, size_t other) {
    return (one > other) - (one < other);
}

static gint compare_categories(gconstpointer one, gconstpointer other, gpointer runtime) {
    return compare_sizes(rs_placement_of(runtime, (*(rs_category *const *)one)->input)->position,
                         rs_placement_of(runtime, (*(rs_category *const *)other)->input)->position);
}

/* Its path, and what it implements. */
static char *describe_reading(const rs_model *part) {
    GString *text = g_string_new(part->files.items[0]->path);
    RS_EACH (class, part->classes)
        if (class->implemented)
            g_string_append_printf(text, "\n%s", class->name);
    RS_EACH (category, part->categories)
        if (category->implemented)
            g_string_append_printf(text, "\n%s (%s)", category->class_name, category->name);
    return g_string_free(text, false);
}

/* A source that is in an app and in its tests is read with the flags of each, and the model has
 * its definitions under the first reading. Gives that first one for each input. */
static size_t *find_first_readings(rs_hierarchy *hierarchy) {
    const rs_model *model = hierarchy->runtime.model;
    size_t *firsts = rs_alloc(hierarchy->memory, (model->files.count + 1) * sizeof *firsts);
    g_autoptr(GHashTable) slots =
        g_hash_table_new(NULL, NULL); /* a file to its place in `firsts` */
    g_autoptr(GHashTable) readings = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    for (size_t i = 0; i < model->files.count; i++) {
        firsts[i] = i;
        g_hash_table_insert(slots, model->files.items[i], &firsts[i]);
    }
    RS_EACH (part, model->parts) {
        size_t *slot =
            part->files.count == 1 ? g_hash_table_lookup(slots, part->files.items[0]) : NULL;
        if (!slot)
            continue;
        char *reading = describe_reading(part);
        const size_t *first = g_hash_table_lookup(readings, reading);
        *slot = first ? *first : *slot;
        g_hash_table_insert(readings, reading, slot);
    }
    return firsts;
}

/* `next` counts the images and positions so far. */
static void place_image(rs_hierarchy *hierarchy, const rs_image *image, const size_t *firsts,
                        rs_placement *next) {
    bool own = g_strcmp0(image->name, rs_target_of(&hierarchy->runtime)) == 0;
    next->image_index++;
    RS_EACH (file, image->files) {
        rs_placement *place = &hierarchy->placements[firsts[file->input]];
        bool linked_before = place->image != &no_image && place->linkage != RS_DROPPED;
        if (linked_before && (file->linkage != RS_LINKED || place->image == image))
            continue;
        place->earlier = linked_before ? RS_COPY(hierarchy->memory, place) : NULL;
        place->image = image;
        place->library = file->library || own ? file->library : image->name;
        place->linkage = file->linkage;
        place->unordered = file->unordered;
        if (!place->system) {
            place->image_index = next->image_index;
            place->position = next->position++;
        }
    }
}

void rs_place_inputs(rs_hierarchy *hierarchy) {
    rs_runtime *runtime = &hierarchy->runtime;
    const rs_files *files = &runtime->model->files;
    /* One more stands for every input that the model does not list. */
    hierarchy->placements = rs_alloc(hierarchy->memory, (files->count + 1) * sizeof(rs_placement));
    for (size_t i = 0; i <= files->count; i++) {
        bool system = i < files->count && files->items[i]->system;
        hierarchy->placements[i] =
            (rs_placement){&no_image, .system = system, .image_index = !system,
                           .position = system ? i : files->count + i};
    }
    rs_placement next = {.image_index = 1, .position = 2 * files->count + 1};
    if (runtime->program) {
        const size_t *firsts = find_first_readings(hierarchy);
        RS_EACH (image, runtime->program->images)
            place_image(hierarchy, image, firsts, &next);
        for (size_t i = 0; i < files->count; i++)
            hierarchy->placements[i] = hierarchy->placements[firsts[i]];
    }

    g_autoptr(GPtrArray) linked = g_ptr_array_new();
    RS_EACH (category, runtime->model->categories)
        if (!category->implemented ||
            rs_placement_of(runtime, category->input)->linkage != RS_DROPPED)
            g_ptr_array_add(linked, category);
    g_ptr_array_sort_with_data(linked, compare_categories, runtime);
    for (guint i = 0; i < linked->len; i++)
        RS_APPEND(hierarchy->memory, hierarchy->categories, linked->pdata[i]);
}

/* An image attaches after those that it links. Only a linked app shows the order of the others. */
static bool loads_after(const rs_runtime *runtime, const rs_image *image, const rs_image *other) {
    if (other->name && rs_names_contain(&image->needs, other->name))
        return true;
    const rs_program *program = runtime->program;
    return program && program->name &&
           program->images.items[program->images.count - 1]->order == RS_ORDER_FINAL;
}

static bool is_ordered(const rs_runtime *runtime, const rs_placement *one,
                       const rs_placement *other) {
    if (one->image != other->image)
        return loads_after(runtime, one->image, other->image);
    return one->image->order != RS_ORDER_ASSUMED &&
           !((one->unordered || other->unordered) && g_strcmp0(one->library, other->library) == 0);
}

/* ---- What ld64 does with categories ----
 *
 * It folds an image's categories into a class of that image, unless they and the class have two
 * +load methods or more. They then lose to the categories of any other image. Otherwise it merges
 * the categories that have no +load into the first of them:
 *
 *     A, B (with +load), C  become  [C+A, B], and B beats C. */

static bool is_nonlazy(const rs_runtime_class *class) {
    return class->implemented && (class->definition->nonlazy || class->definition->has_load);
}

static bool folds_into_class(const rs_runtime *runtime, const rs_runtime_class *class,
                             const rs_image *image) {
    if (!class->implemented || rs_placement_of(runtime, class->definition->input)->image != image)
        return false;
    size_t loads = is_nonlazy(class);
    RS_EACH (category, class->categories)
        if (category->has_load && rs_placement_of(runtime, category->input)->image == image &&
            ++loads > 1)
            return false;
    return true;
}

/* Whether merging can move the winner's category in front of the rival's, so that it loses. */
static bool merging_upsets(const rs_runtime *runtime, const rs_entry *winner,
                           const rs_entry *rival) {
    const rs_image *image = rs_placement_of(runtime, winner->category->input)->image;
    if (image->order == RS_ORDER_FINAL || !rival->category)
        return false;
    const rs_placement *theirs = rs_placement_of(runtime, rival->category->input);
    if (theirs->image != image)
        return folds_into_class(runtime, winner->owner, image);
    if (winner->category->has_load || !rival->category->has_load ||
        folds_into_class(runtime, winner->owner, image))
        return false;
    bool before = true;
    RS_EACH (category, winner->owner->categories) {
        const rs_placement *place = rs_placement_of(runtime, category->input);
        bool anywhere = place != theirs &&
                        (!is_ordered(runtime, place, theirs) || place->linkage == RS_LINKED_MAYBE);
        before &= category != rival->category;
        if (place->image == image && !category->has_load && (before || anywhere))
            return true;
    }
    return false;
}

/* ---- Certainty ---- */

static rs_doubt doubt_against(const rs_runtime *runtime, const rs_entry *winner,
                              const rs_entry *rival) {
    const rs_placement *ours = rs_placement_of(runtime, rs_input_of(winner));
    const rs_placement *theirs = rs_placement_of(runtime, rs_input_of(rival));
    if (ours == theirs || theirs->system)
        return RS_DOUBT_NONE;
    if (ours->linkage == RS_LINKED_MAYBE || theirs->linkage == RS_LINKED_MAYBE)
        return RS_DOUBT_LINKAGE;
    return rival->category && !is_ordered(runtime, ours, theirs) ? RS_DOUBT_ORDER : RS_DOUBT_NONE;
}

static const char *order_proviso(rs_hierarchy *hierarchy, const rs_entry *winner) {
    const rs_image *ours = rs_placement_of(&hierarchy->runtime, rs_input_of(winner))->image;
    const rs_image *theirs =
        rs_placement_of(&hierarchy->runtime, rs_input_of(winner->challenger))->image;
    if (ours == theirs || !ours->name || !theirs->name)
        return "if the files link in this order";
    return rs_format_text(hierarchy->memory, "if %s attaches after %s", ours->name, theirs->name);
}

static const char *linkage_proviso(rs_hierarchy *hierarchy, const rs_entry *winner) {
    const rs_runtime *runtime = &hierarchy->runtime;
    bool own = rs_placement_of(runtime, rs_input_of(winner))->linkage == RS_LINKED_MAYBE;
    size_t input = rs_input_of(own ? winner : winner->challenger);
    const rs_file *file = runtime->model->files.items[input];
    g_autofree char *name = g_path_get_basename(file->member ? file->member : file->path);
    bool category = winner->challenger->category;
    if (rs_placement_of(runtime, input)->library)
        return rs_format_text(hierarchy->memory,
                              "%s %s, which without -ObjC is linked only if used",
                              own ? "if the linker takes" : "over", name);
    const char *why = rs_target_of(runtime) ? "is in no target" : "the link list lacks";
    if (own || !category)
        return rs_format_text(hierarchy->memory, "if %s, which %s, is linked%s", name, why,
                              category ? " last" : "");
    return rs_format_text(hierarchy->memory,
                          "unless %s, which %s, is linked after it: then %s wins", name, why,
                          rs_name_origin(hierarchy->memory, winner->challenger));
}

void rs_weigh_winner(rs_hierarchy *hierarchy, rs_entry *winner) {
    const rs_entry *by_merging = NULL;
    RS_EACH (rival, winner->hides) {
        if (!by_merging && merging_upsets(&hierarchy->runtime, winner, rival))
            by_merging = rival;
        if (!winner->challenger) {
            winner->doubt = doubt_against(&hierarchy->runtime, winner, rival);
            winner->challenger = winner->doubt == RS_DOUBT_NONE ? NULL : rival;
        }
    }
    rs_arena *memory = hierarchy->memory;
    if (winner->challenger) {
        winner->proviso = winner->doubt == RS_DOUBT_ORDER ? order_proviso(hierarchy, winner)
                                                          : linkage_proviso(hierarchy, winner);
        if (by_merging)
            winner->proviso =
                rs_format_text(memory, "%s (a linker that merges categories may pick %s)",
                               winner->proviso, rs_name_origin(memory, by_merging));
    } else if (by_merging) {
        winner->doubt = RS_DOUBT_LINKER;
        winner->challenger = by_merging;
        winner->proviso = rs_format_text(
            memory, "unless the linker merges categories, as ld64 does: then %s wins",
            rs_name_origin(memory, by_merging));
    }
}

/* ---- +load ---- */

/* A class or a category that an image realizes at launch. */
typedef struct {
    const rs_placement *place;
    rs_class_node *node;
    const rs_category *category;
} loader;

/* Image by image: first its classes, then its categories. */
static gint compare_loaders(gconstpointer one, gconstpointer other) {
    const loader *a = one, *b = other;
    int order = b->place->system - a->place->system;
    if (order == 0)
        order = compare_sizes(a->place->image->load_rank, b->place->image->load_rank);
    if (order == 0)
        order = compare_sizes(a->place->image_index, b->place->image_index);
    if (order == 0)
        order = compare_sizes(a->category != NULL, b->category != NULL);
    return order != 0 ? order : compare_sizes(a->place->position, b->place->position);
}

static void add_load(rs_hierarchy *hierarchy, const rs_runtime_class *owner,
                     const rs_category *category, const rs_image *image) {
    if (!category && !owner->definition->has_load)
        return;
    rs_load load = {owner, category, NULL, image,
                    category && image->order != RS_ORDER_FINAL &&
                        folds_into_class(&hierarchy->runtime, owner, image)};
    const rs_members *members = category ? &category->members : &owner->definition->members;
    RS_EACH (method, members->class_methods)
        if (!load.method && g_str_equal(method->selector, "load"))
            load.method = method;
    const rs_entry *first = rs_find_method(owner, "load", true);
    if (first && first->method == load.method)
        load.category = first->category; /* the linker may have folded it in */
    RS_APPEND(hierarchy->memory, hierarchy->runtime.load_order, RS_COPY(hierarchy->memory, &load));
}

/* A class is preceded by each superclass that is not yet loaded. */
static void schedule_class(rs_hierarchy *hierarchy, rs_class_node *node, const rs_image *image) {
    g_autoptr(GPtrArray) waiting = g_ptr_array_new();
    if (node->loaded_in != image)
        node->loaded_in = NULL; /* this image has a copy of its own */
    for (; node && !node->loaded_in; node = node->parent) {
        node->loaded_in = image;
        if (node->class.implemented)
            g_ptr_array_add(waiting, &node->class);
    }
    for (guint i = waiting->len; i-- > 0;)
        add_load(hierarchy, waiting->pdata[i], NULL, image);
}

static void add_loaders(const rs_runtime *runtime, GArray *loaders, size_t input, loader each) {
    for (each.place = rs_placement_of(runtime, input); each.place; each.place = each.place->earlier)
        g_array_append_val(loaders, each);
}

void rs_order_loads(rs_hierarchy *hierarchy) {
    const rs_runtime *runtime = &hierarchy->runtime;
    g_autoptr(GArray) loaders = g_array_new(false, false, sizeof(loader));
    g_autoptr(GHashTable) owners = g_hash_table_new(NULL, NULL);
    RS_EACH (node, hierarchy->nodes) {
        if (is_nonlazy(&node->class))
            add_loaders(runtime, loaders, node->class.definition->input, (loader){NULL, node});
        RS_EACH (category, node->class.categories)
            if (category->has_load)
                g_hash_table_insert(owners, (gpointer)category, node);
    }
    RS_EACH (category, hierarchy->categories) {
        rs_class_node *owner = g_hash_table_lookup(owners, category);
        if (owner)
            add_loaders(runtime, loaders, category->input, (loader){NULL, owner, category});
    }
    g_array_sort(loaders, compare_loaders);
    for (guint i = 0; i < loaders->len; i++) {
        const loader *each = &g_array_index(loaders, loader, i);
        if (each->category)
            add_load(hierarchy, &each->node->class, each->category, each->place->image);
        else
            schedule_class(hierarchy, each->node, each->place->image);
    }
}
