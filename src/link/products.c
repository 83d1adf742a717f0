/* A folder often holds code more than once: as source, as the objects, libraries and apps that were
 * built from it, and as builds for other devices. No program links two of those, so only one is
 * kept. A binary does not say what it was built from, so this goes by what it defines. */
#include "link/products.h"

#include "base/paths.h"
#include "link/programs.h"
#include "model/build.h"

#include <string.h>

/* A class or a category that an input implements. */
typedef struct {
    const char *key; /* "K", "K (A)" */
    const rs_members *members;
    rs_file *file;
    const rs_file *origin; /* a kept file that has much the same one */
    bool exact;            /* that one has the same methods */
} implementation;
typedef RS_LIST(implementation) implementations;

typedef struct {
    rs_model *model;
    rs_arena *scratch;
    GHashTable *kept;     /* a key to its implementations */
    GHashTable *targeted; /* the units that a project is known to link */
    GHashTable *launched; /* the units of programs that are linked already */
    GHashTable *products;
} product_search;

static bool is_in(GHashTable *units, const rs_file *file) {
    return file->unit && g_hash_table_contains(units, file->unit);
}

/* A category that the linker merged, "A|B", counts as the first of them. */
static implementations list_implementations(rs_arena *arena, const rs_model *part) {
    implementations all = {0};
    RS_EACH (class, part->classes) {
        implementation one = {class->runtime_name ? class->runtime_name : class->name,
                              &class->members, part->files.items[class->input]};
        if (class->implemented)
            RS_APPEND(arena, all, RS_COPY(arena, &one));
    }
    RS_EACH (category, part->categories) {
        if (!category->implemented)
            continue;
        const char *name = category->name ? category->name : "";
        implementation one = {
            rs_format_text(arena, "%s (%.*s)", category->class_name, (int)strcspn(name, "|"), name),
            &category->members, part->files.items[category->input]};
        RS_APPEND(arena, all, RS_COPY(arena, &one));
    }
    return all;
}

static void keep(product_search *search, implementation *one) {
    implementations *same = g_hash_table_lookup(search->kept, one->key);
    if (!same)
        g_hash_table_insert(search->kept, (void *)one->key,
                            same = RS_NEW(search->scratch, implementations));
    RS_APPEND(search->scratch, *same, one);
}

/* The source may have been edited since, so half of its methods are enough. */
static bool is_built_from(implementation *one, const rs_members *origin) {
    const rs_members *product = one->members;
    g_autoptr(GHashTable) selectors = g_hash_table_new(g_str_hash, g_str_equal);
    const rs_methods *lists[] = {&product->instance_methods, &product->class_methods,
                                 &origin->instance_methods, &origin->class_methods};
    size_t all = 0, shared = 0;
    for (size_t i = 0; i < G_N_ELEMENTS(lists); i++)
        RS_EACH (method, *lists[i]) {
            if (i < 2) {
                g_hash_table_add(selectors, (void *)method->selector);
            } else if (!method->direct) {
                all++;
                shared += g_hash_table_contains(selectors, method->selector);
            }
        }
    one->exact =
        shared == all && all >= product->instance_methods.count + product->class_methods.count;
    return 2 * shared >= all;
}

/* If a project links both, they really are two. */
static void find_origin(const product_search *search, implementation *one) {
    const implementations *same = g_hash_table_lookup(search->kept, one->key);
    if (same)
        RS_EACH (other, *same)
            if (!one->origin &&
                !(is_in(search->targeted, one->file) && is_in(search->targeted, other->file)) &&
                is_built_from(one, other->members))
                one->origin = other->file;
}

/* X.m gives X.o, X.m.o or X-HASH.o. Two libraries may each have an X.o of their own. */
static bool is_object_of(const rs_file *object, const rs_file *origin) {
    const char *name = object->member ? object->member : rs_file_name(object->path);
    const char *source = origin->member ? origin->member : rs_file_name(origin->path);
    const char *suffix = strrchr(source, '.');
    size_t stem = suffix ? (size_t)(suffix - source) : strlen(source);
    return object->kind == RS_OBJECT && !(object->member && origin->member) &&
           strncmp(name, source, stem) == 0 && (name[stem] == '.' || name[stem] == '-');
}

/* Whether a binary that mostly repeats `origin` is a build of the same code, and not a rival that
 * has a copy of it. `several` says that it repeats more than one file. */
static bool is_build_of(const rs_file *binary, const rs_file *origin, bool several) {
    if (origin->kind == RS_NOT_BINARY)
        return binary->kind != RS_OBJECT || several;
    return g_str_equal(rs_file_name(binary->path), rs_file_name(origin->path)) ||
           g_strcmp0(binary->arch, origin->arch) != 0 ||
           g_strcmp0(binary->platform, origin->platform) != 0 ||
           (binary->incidental && (several || binary->kind != origin->kind));
}

/* The input from which most of a binary's Objective-C comes, if it is a build of that. Swift is
 * never among the sources. An executable holds the libraries too, so any source is enough. */
static const rs_file *origin_of_whole(const rs_model *part, const implementations *all) {
    const rs_file *origin = NULL, *binary = part->files.items[0];
    size_t repeated = 0, swift = 0;
    bool several = false;
    RS_EACH (one, *all) {
        repeated += one->origin != NULL;
        several |= origin && one->origin && one->origin != origin;
        origin = origin ? origin : one->origin;
    }
    RS_EACH (class, part->classes)
        swift += class->swift && origin && origin->kind == RS_NOT_BINARY;
    bool most = binary->kind == RS_EXECUTABLE || 2 * repeated > all->count - swift;
    /* An archive's members each have a source of their own, or none. */
    bool by_member = origin && origin->kind == RS_NOT_BINARY && part->files.count > 1;
    return origin && most && !by_member && is_build_of(binary, origin, several) ? origin : NULL;
}

static void leave_out(product_search *search, const rs_model *part, const char *origin) {
    RS_EACH (file, part->files)
        g_hash_table_add(search->products, file);
    rs_report(search->model, RS_NOTE, "built-from-inputs",
              (rs_location){part->files.items[0]->path},
              "left out, as a build of the same code as %s", origin);
}

/* A vendor's library may have its own version of a well-known file, under the same name. So where
 * most of a library has no source, only a member with the very same methods counts as a build. */
static void leave_out_members(product_search *search, const rs_model *part,
                              const implementations *all) {
    size_t built = 0, objects = 0;
    RS_EACH (one, *all)
        built += one->origin && is_object_of(one->file, one->origin);
    bool foreign = 2 * built < all->count && part->files.count > 1;
    const rs_file *origin = NULL;
    RS_EACH (one, *all)
        if (one->origin && is_object_of(one->file, one->origin) && (one->exact || !foreign)) {
            objects += g_hash_table_add(search->products, one->file);
            origin = origin ? origin : one->origin;
        }
    if (origin && objects == part->files.count)
        leave_out(search, part, origin->path);
    else if (origin)
        rs_report(search->model, foreign ? RS_WARNING : RS_NOTE, "built-from-inputs",
                  (rs_location){part->files.items[0]->path},
                  "%zu of its %zu members are left out, as builds of inputs such as %s%s", objects,
                  part->files.count, origin->path,
                  foreign ? "; if both are linked, give the Xcode project or the built app" : "");
}

static void judge(product_search *search, const rs_model *part) {
    const rs_file *binary = part->files.items[0], *origin = NULL;
    implementations all = list_implementations(search->scratch, part);
    RS_EACH (one, all)
        if (binary->kind != RS_NOT_BINARY)
            find_origin(search, one);
    if ((origin = origin_of_whole(part, &all))) {
        leave_out(search, part, origin->path);
        return;
    }
    leave_out_members(search, part, &all);
    RS_EACH (one, all)
        if (!is_in(search->launched, one->file) &&
            !g_hash_table_contains(search->products, one->file))
            keep(search, one);
}

static void list_units(product_search *search, const rs_program *program) {
    bool linked_already = true;
    RS_EACH (image, program->images)
        linked_already &= image->order == RS_ORDER_FINAL;
    RS_EACH (image, program->images)
        RS_EACH (file, image->files)
            g_hash_table_add(linked_already ? search->launched : search->targeted,
                             (void *)file->unit);
}

/* Of two builds, the one in the earlier round is kept. An app is a program apart, so it matters
 * only whether it is a stale copy of the sources; one that was named is never left out. */
enum { SOURCES, APPS, TARGETED, NAMED, OBJECTS, LIBRARIES, ROUNDS };

static int round_of(const product_search *search, const rs_file *file) {
    if (file->kind == RS_NOT_BINARY)
        return SOURCES;
    if (file->system)
        return ROUNDS;
    if (is_in(search->targeted, file))
        return TARGETED;
    if (is_in(search->launched, file))
        return file->incidental ? APPS : ROUNDS;
    return !file->incidental ? NAMED : file->kind == RS_OBJECT ? OBJECTS : LIBRARIES;
}

void rs_find_products(rs_model *model, GHashTable *products) {
    size_t inputs = 0, binaries = 0;
    RS_EACH (part, model->parts) {
        inputs += part->files.count > 0;
        binaries += part->files.count > 0 && part->files.items[0]->kind != RS_NOT_BINARY;
    }
    if (binaries == 0 || inputs < 2)
        return;
    g_autoptr(rs_arena) scratch = rs_arena_new();
    g_autoptr(GHashTable) kept = g_hash_table_new(g_str_hash, g_str_equal);
    g_autoptr(GHashTable) targeted = g_hash_table_new(g_str_hash, g_str_equal);
    g_autoptr(GHashTable) launched = g_hash_table_new(g_str_hash, g_str_equal);
    product_search search = {model, scratch, kept, targeted, launched, products};
    if (model->plan)
        RS_EACH (program, model->plan->programs)
            list_units(&search, program);
    for (int round = SOURCES; round < ROUNDS; round++)
        RS_EACH (part, model->parts)
            if (part->files.count > 0 && round_of(&search, part->files.items[0]) == round)
                judge(&search, part);
}
