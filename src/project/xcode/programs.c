/* From targets to programs. An image is a target's own objects and then its static libraries, as
 * the linker takes them. A program is the images that dyld would load for an app or a tool; a test
 * bundle's are those of its host and then its own. */
#include "project/xcode/targets.h"

#include "model/build.h"
#include "project/binaries.h"
#include "project/files.h"
#include "read/readers.h"

#include <string.h>

/* A target that is linked by itself, or a dynamic library on disk. */
typedef struct node {
    rs_image image;
    rs_found_files sources;
    RS_LIST(struct node) below;     /* the dynamic libraries that it links, in order */
    RS_LIST(struct node) certainly; /* those of them that are more than a dependency */
} node;
typedef RS_LIST(node) nodes;

typedef struct {
    rs_plan *plan;
    rs_inventory *inventory;
    rs_arena *scratch;
    GHashTable *nodes; /* by rs_build or rs_unit */
    int depth;
} assembler;

static const char *lasting(const assembler *assembling, const char *name) {
    return rs_copy(assembling->plan->problems->arena, name);
}

/* ---- Images ---- */

/* One image in the making. */
typedef struct {
    assembler *assembling;
    rs_build *build;
    node *made;
    GHashTable *taken; /* the builds and the binaries' units that it has */
} image_link;

static void add_file(const assembler *assembling, rs_image *image, rs_linked_file file) {
    rs_arena *arena = assembling->plan->problems->arena;
    RS_APPEND(arena, image->files, RS_COPY(arena, &file));
}

static void add_binary(const assembler *assembling, rs_image *image, const rs_unit *unit,
                       rs_linked_file file) {
    g_autofree char *key = rs_unit_key(unit);
    file.unit = lasting(assembling, key);
    add_file(assembling, image, file);
}

static void add_sources(image_link *link, const rs_build *build, rs_linked_file file) {
    RS_EACH (source, build->sources) {
        rs_linked_file placed = file;
        placed.input = rs_plan_source(link->assembling->plan, source->file, source->flags,
                                      build->target->name);
        placed.unordered = source->unordered;
        if (source->unlisted)
            placed.linkage = RS_LINKED_MAYBE;
        add_file(link->assembling, &link->made->image, placed);
        RS_APPEND(link->assembling->scratch, link->made->sources, source->file);
    }
    build->target->placed = true;
}

static node *node_of_build(assembler *assembling, rs_build *build);

static node *node_of_binary(assembler *assembling, const rs_unit *unit) {
    node *made = g_hash_table_lookup(assembling->nodes, unit);
    if (!made) {
        made = RS_NEW(assembling->scratch, node);
        made->image = (rs_image){lasting(assembling, rs_file_name(unit->path)), RS_ORDER_FINAL};
        add_binary(assembling, &made->image, unit, (rs_linked_file){0});
        g_hash_table_insert(assembling->nodes, (void *)unit, made);
    }
    return made;
}

static void add_dynamic(image_link *link, node *library, bool implied) {
    RS_APPEND(link->assembling->scratch, link->made->below, library);
    if (!implied)
        RS_APPEND(link->assembling->scratch, link->made->certainly, library);
}

static rs_unit *plan_binary(image_link *link, const char *path, bool *dynamic) {
    const rs_build *build = link->build;
    rs_inventory *inventory = link->assembling->inventory;
    rs_unit *unit =
        rs_plan_linked_binary(link->assembling->plan, rs_spell_path(inventory, path),
                              build->platform ? build->platform->sdk : NULL, build->arch, dynamic);
    g_autofree char *folder = unit ? g_path_get_dirname(unit->path) : NULL;
    g_autofree char *headers = unit ? g_build_filename(folder, "Headers", NULL) : NULL;
    if (unit && g_str_has_suffix(path, ".xcframework")) /* Xcode would unpack it for the compiler */
        rs_inventory_add_header_folder(inventory, headers);
    return unit;
}

/* Such a library has one member, so any use of it links all its categories. */
static bool is_prelinked(rs_build *library) {
    return rs_build_is_on(library, "GENERATE_MASTER_OBJECT_FILE") ||
           rs_build_is_on(library, "GENERATE_PRELINK_OBJECT_FILE");
}

/* A library counts where it is first named. One that a static library has taken in comes with it;
 * `depth` counts the static libraries round `build`'s links. `linkage` is RS_DROPPED for members
 * that are linked only if they are used. */
static void add_libraries(image_link *link, const rs_build *build, rs_linkage linkage, int depth) {
    assembler *assembling = link->assembling;
    RS_EACH (library, build->links) {
        bool dynamic = library->build && library->build->kind != RS_TARGET_STATIC_LIBRARY;
        const rs_unit *unit = library->build ? NULL : plan_binary(link, library->path, &dynamic);
        void *identity = library->build ? (void *)library->build : (void *)unit;
        if (!identity || (dynamic && depth > 0) || !g_hash_table_add(link->taken, identity))
            continue;
        rs_linked_file file = {.linkage = library->forced ? RS_LINKED : linkage};
        if (dynamic) {
            add_dynamic(link,
                        unit ? node_of_binary(assembling, unit)
                             : node_of_build(assembling, library->build),
                        library->implied);
        } else if (unit) {
            bool object = g_str_has_suffix(unit->path, ".o");
            file.library = object ? NULL : lasting(assembling, rs_file_name(unit->path));
            file.linkage = object ? RS_LINKED : file.linkage;
            add_binary(assembling, &link->made->image, unit, file);
        } else if (depth < RS_MAX_DEPTH) {
            file.library = lasting(assembling, library->build->target->name);
            if (file.linkage == RS_DROPPED && is_prelinked(library->build))
                file.linkage = RS_LINKED_MAYBE;
            add_sources(link, library->build, file);
            add_libraries(link, library->build, file.linkage, depth + 1);
        }
    }
}

static node *node_of_build(assembler *assembling, rs_build *build) {
    node *made = g_hash_table_lookup(assembling->nodes, build);
    if (made)
        return made;
    made = RS_NEW(assembling->scratch, node);
    made->image = (rs_image){lasting(assembling, build->target->name), RS_ORDER_GIVEN};
    g_hash_table_insert(assembling->nodes, build, made);
    g_autoptr(GHashTable) taken = g_hash_table_new(NULL, NULL);
    g_hash_table_add(taken, build);
    image_link link = {assembling, build, made, taken};
    bool archive = build->kind == RS_TARGET_STATIC_LIBRARY;
    add_sources(&link, build, (rs_linked_file){0});
    if (++assembling->depth < RS_MAX_DEPTH)
        add_libraries(&link, build, build->loads_objc || archive ? RS_LINKED : RS_DROPPED,
                      archive ? 1 : 0);
    assembling->depth--;
    return made;
}

/* ---- Programs ---- */

/* One program in the making. */
typedef struct {
    assembler *assembling;
    rs_program program;
    nodes loaded;        /* dyld's list */
    GHashTable *images;  /* each of those to its copy for this program */
    GHashTable *certain; /* those that are known to be loaded */
    int64_t ranks;
} launch;

static void load(launch *run, node *added) {
    if (g_hash_table_contains(run->images, added))
        return;
    g_hash_table_insert(run->images, added,
                        RS_COPY(run->assembling->plan->problems->arena, &added->image));
    RS_APPEND(run->assembling->scratch, run->loaded, added);
}

/* dyld lists all that an image links, and then goes into each of those. */
static void load_below(launch *run, const node *from) {
    size_t first = run->loaded.count;
    RS_EACH (library, from->below)
        load(run, library);
    for (size_t i = first, end = run->loaded.count; i < end; i++)
        load_below(run, run->loaded.items[i]);
}

static void mark_certain(launch *run, node *from) {
    if (g_hash_table_add(run->certain, from))
        RS_EACH (library, from->certainly)
            mark_certain(run, library);
}

static void add_needs(rs_arena *arena, rs_image *image, const rs_image *needed) {
    if (!rs_names_contain(&image->needs, needed->name))
        RS_APPEND(arena, image->needs, needed->name);
    for (size_t i = 0; i < needed->needs.count; i++)
        if (!rs_names_contain(&image->needs, needed->needs.items[i]))
            RS_APPEND(arena, image->needs, needed->needs.items[i]);
}

/* +load runs from the bottom up: in an image after all that it links, in the order of linking. */
static void rank(launch *run, const node *from) {
    rs_image *image = g_hash_table_lookup(run->images, from);
    if (image->load_rank != 0)
        return;
    image->load_rank = RS_UNKNOWN;
    RS_EACH (library, from->below) {
        rank(run, library);
        add_needs(run->assembling->plan->problems->arena, image,
                  g_hash_table_lookup(run->images, library));
    }
    image->load_rank = ++run->ranks;
}

static void make_doubtful(const assembler *assembling, rs_image *image) {
    rs_image doubtful = {0};
    RS_EACH (file, image->files) {
        add_file(assembling, &doubtful, *file);
        if (file->linkage == RS_LINKED)
            doubtful.files.items[doubtful.files.count - 1]->linkage = RS_LINKED_MAYBE;
    }
    image->files = doubtful.files;
}

/* Loads what is not loaded yet, as a launch or dlopen() does. The runtime goes through each such
 * batch backwards as it attaches categories. */
static void open_image(launch *run, rs_build *build) {
    rs_arena *arena = run->assembling->plan->problems->arena;
    node *top = node_of_build(run->assembling, build);
    size_t first = run->loaded.count;
    load(run, top);
    load_below(run, top);
    mark_certain(run, top);
    rank(run, top);
    for (size_t i = run->loaded.count; i-- > first;) {
        rs_image *image = g_hash_table_lookup(run->images, run->loaded.items[i]);
        if (first > 0)
            add_needs(arena, image, g_hash_table_lookup(run->images, run->loaded.items[0]));
        if (!g_hash_table_contains(run->certain, run->loaded.items[i]))
            make_doubtful(run->assembling, image);
        RS_APPEND(arena, run->program.images, image);
    }
}

static bool runs(const rs_build *build) {
    return build->host ||
           (build->kind != RS_TARGET_STATIC_LIBRARY && build->kind != RS_TARGET_DYNAMIC_LIBRARY &&
            build->kind != RS_TARGET_BUNDLE);
}

/* One with nothing to read, such as a bundle of resources, is left out. */
static void add_program(assembler *assembling, rs_build *build) {
    g_autoptr(GHashTable) images = g_hash_table_new(NULL, NULL);
    g_autoptr(GHashTable) certain = g_hash_table_new(NULL, NULL);
    launch run = {assembling, {lasting(assembling, build->target->name)}, {0}, images, certain};
    if (build->host)
        open_image(&run, build->host);
    open_image(&run, build);
    size_t files = 0;
    RS_EACH (loaded, run.loaded) {
        files += loaded->image.files.count;
        RS_EACH (source, loaded->sources)
            *(runs(build) ? &source->in_program : &source->in_library) = true;
    }
    rs_arena *arena = assembling->plan->problems->arena;
    if (files > 0)
        RS_APPEND(arena, assembling->plan->link->programs, RS_COPY(arena, &run.program));
}

/* The list has the last word on the target's own objects. */
static void apply_order(rs_inventory *inventory, rs_build *build, const rs_link_order *order) {
    g_autoptr(GHashTable) sources = g_hash_table_new(NULL, NULL);
    rs_found_files files = {0};
    RS_EACH (source, build->sources) {
        g_hash_table_insert(sources, source->file, source);
        RS_APPEND(inventory->arena, files, source->file);
        source->file->listed = false;
    }
    rs_link_order_sort(order, inventory, &files);
    for (size_t i = 0; i < files.count; i++) {
        rs_build_source *source = g_hash_table_lookup(sources, files.items[i]);
        build->sources.items[i] = source;
        source->unlisted = !source->file->listed;
        source->unordered = false;
    }
}

/* Apps come before their tests. A library is a program by itself if none of those has it. */
void rs_plan_targets(rs_plan *plan, const rs_xcode *xcode, const rs_link_order *order) {
    g_autoptr(GHashTable) made = g_hash_table_new(NULL, NULL);
    assembler assembling = {plan, xcode->inventory, xcode->inventory->arena, made};
    RS_EACH (build, xcode->picked)
        if (order)
            apply_order(xcode->inventory, build, order);
    RS_EACH (build, xcode->picked)
        if (runs(build) && build->kind != RS_TARGET_TESTS)
            add_program(&assembling, build);
    RS_EACH (build, xcode->picked)
        if (build->kind == RS_TARGET_TESTS)
            add_program(&assembling, build);
    for (int linked = 0; linked <= 1; linked++)
        RS_EACH (build, xcode->picked)
            if (!build->target->placed && build->target->linked == linked)
                add_program(&assembling, build);
}
