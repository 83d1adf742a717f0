/* Planning binaries. An executable is a program of its own, whose images are found and ordered as
 * dyld finds and orders them. */
#include "project/binaries.h"

#include "base/options.h"
#include "model/build.h"
#include "project/bundles.h"
#include "project/files.h"
#include "read/input.h"
#include "read/readers.h"

bool rs_may_name_binary(const char *name) {
    const char *suffix = strrchr(name, '.');
    return !suffix || g_strv_contains((const char *[]){".a", ".o", ".dylib", ".ipa", NULL}, suffix);
}

bool rs_is_binary_input(const char *path, bool named) {
    g_autoptr(rs_arena) scratch = rs_arena_new();
    rs_binary binary = rs_find_binary(scratch, path, NULL, NULL);
    return binary.path && (named || !binary.foreign);
}

/* ---- Units and images ---- */

static rs_arena *memory_of(const rs_plan *plan) {
    return plan->problems->arena;
}

/* What --arch asks for is an error to lack. What is only `preferred` is not. */
static rs_binary find(rs_plan *plan, const char *path, const char *sdk, const char *preferred) {
    const char *asked = rs_option(plan->options->named, "arch");
    rs_binary binary = rs_find_binary(memory_of(plan), path, sdk, asked ? asked : preferred);
    if (!asked && preferred && !binary.arch)
        binary = rs_find_binary(memory_of(plan), path, sdk, NULL);
    if (asked)
        binary.arch = rs_copy(memory_of(plan), asked);
    return binary;
}

static rs_unit *planned_unit(const rs_plan *plan, const char *path) {
    g_autofree char *identity = rs_file_identity(path);
    return identity ? g_hash_table_lookup(plan->binaries, identity) : NULL;
}

static void remember(rs_plan *plan, const char *path, rs_unit *unit) {
    char *identity = rs_file_identity(path);
    if (identity)
        g_hash_table_insert(plan->binaries, identity, unit);
}

/* A file is read once, so its slices never meet. */
static rs_unit *unit_of(rs_plan *plan, const rs_binary *binary, bool incidental) {
    rs_unit *unit = planned_unit(plan, binary->path);
    if (!unit) {
        unit = RS_COPY(memory_of(plan),
                       (&(rs_unit){binary->path, .arch = binary->arch, .incidental = true}));
        RS_APPEND(memory_of(plan), plan->units, unit);
        remember(plan, binary->path, unit);
    }
    unit->incidental &= incidental;
    return unit;
}

static rs_image *image_of(rs_plan *plan, const rs_unit *unit, rs_linkage linkage) {
    rs_arena *arena = memory_of(plan);
    g_autofree char *key = rs_unit_key(unit);
    rs_image *image =
        RS_COPY(arena, (&(rs_image){rs_copy(arena, rs_file_name(unit->path)), RS_ORDER_FINAL}));
    RS_APPEND(arena, image->files,
              RS_COPY(arena, (&(rs_linked_file){.linkage = linkage, .unit = rs_copy(arena, key)})));
    return image;
}

rs_unit *rs_plan_linked_binary(rs_plan *plan, const char *path, const char *platform,
                               const char *arch, bool *dynamic) {
    rs_binary binary = find(plan, path, platform, arch);
    *dynamic = binary.header.kind == RS_DYNAMIC_LIBRARY;
    rs_unit *unit = binary.path ? unit_of(plan, &binary, true) : NULL;
    if (unit)
        remember(plan, path, unit);
    return unit;
}

/* ---- An executable and its libraries ---- */

typedef struct loaded_image {
    rs_binary binary;
    rs_image *image;
    const struct loaded_image *loader;  /* the first that asked for it */
    RS_LIST(struct loaded_image) below; /* what it links, but not upward */
    bool initialized;
} loaded_image;

typedef struct {
    rs_plan *plan;
    bool incidental;
    rs_names folders;             /* where else a library is looked for, by its name alone */
    RS_LIST(loaded_image) loaded; /* dyld's list: the executable first */
    int64_t initialized;
} app_launch;

static const char *folder_of(rs_arena *arena, const char *path) {
    g_autofree char *folder = g_path_get_dirname(path);
    return rs_copy_bytes(arena, folder);
}

static bool is_excluded(const rs_plan *plan, const char *path) {
    g_auto(GStrv) globs = rs_option_values(plan->options->named, "exclude");
    return rs_path_matches(globs, path);
}

static bool is_platform_path(const char *path) {
    return g_str_has_prefix(path, "/System/") || g_str_has_prefix(path, "/usr/lib/");
}

/* `path` and then `rest`, with a leading @executable_path or @loader_path filled in. */
static rs_binary try_path(app_launch *launch, const loaded_image *from, const char *path,
                          const char *rest) {
    const loaded_image *first = launch->loaded.items[0];
    const char *folder = "";
    if (g_str_has_prefix(path, "@executable_path") || g_str_has_prefix(path, "@loader_path")) {
        folder = folder_of(memory_of(launch->plan), (path[1] == 'e' ? first : from)->binary.path);
        path += strcspn(path, "/");
    }
    g_autofree char *whole = g_build_filename(folder, path, rest, NULL);
    rs_binary binary = is_platform_path(whole)
                           ? (rs_binary){0}
                           : find(launch->plan, whole, NULL, first->binary.arch);
    return binary.header.kind == RS_OBJECT || binary.header.kind == RS_EXECUTABLE ? (rs_binary){0}
                                                                                  : binary;
}

/* "@rpath/X.framework/X" is looked for along the run paths of the image and of its loaders. */
static rs_binary find_library(app_launch *launch, const loaded_image *from, const char *name) {
    bool searched = g_str_has_prefix(name, "@rpath/");
    rs_binary binary = {0};
    for (const loaded_image *at = from; searched && at; at = at->loader)
        RS_EACH (rpath, at->binary.header.rpaths)
            if (!binary.path)
                binary = try_path(launch, at, rpath, name + strlen("@rpath/"));
    if (*name == '@' && !searched)
        binary = try_path(launch, from, name, NULL);
    g_autofree char *framework = g_strconcat(rs_file_name(name), ".framework", NULL);
    RS_EACH (folder, launch->folders)
        if (!binary.path)
            binary = try_path(launch, from, folder,
                              strstr(name, ".framework/") ? framework : rs_file_name(name));
    return binary.path || *name == '@' ? binary : try_path(launch, from, name, NULL);
}

static loaded_image *load(app_launch *launch, rs_binary binary, const loaded_image *loader,
                          rs_linkage linkage) {
    const rs_unit *unit = unit_of(launch->plan, &binary, launch->incidental);
    binary.path = unit->path;
    RS_EACH (known, launch->loaded)
        if (known->binary.path == binary.path)
            return known;
    rs_arena *arena = memory_of(launch->plan);
    loaded_image *loaded =
        RS_COPY(arena, (&(loaded_image){binary, image_of(launch->plan, unit, linkage), loader}));
    RS_APPEND(arena, launch->loaded, loaded);
    return loaded;
}

/* dyld lists all that an image links, and then goes into each of those. */
static void load_dependencies(app_launch *launch, loaded_image *from, unsigned depth) {
    rs_model *problems = launch->plan->problems;
    size_t first = launch->loaded.count;
    RS_EACH (dependency, from->binary.header.dependencies) {
        const char *name = dependency->install_name;
        if (is_platform_path(name))
            continue;
        rs_binary binary = find_library(launch, from, name);
        if (binary.path && is_excluded(launch->plan, binary.path))
            continue;
        loaded_image *library =
            binary.path ? load(launch, binary, from, from->image->files.items[0]->linkage) : NULL;
        if (library && !dependency->upward)
            RS_APPEND(problems->arena, from->below, library);
        if (!library && *name != '/' && !g_str_has_prefix(rs_file_name(name), "libswift"))
            rs_report(problems, RS_WARNING, "library-not-found",
                      (rs_location){rs_copy(problems->arena, from->binary.path)},
                      "not read: it links %s, which is not there", name);
    }
    for (size_t i = first, end = launch->loaded.count; i < end && depth < RS_MAX_DEPTH; i++)
        load_dependencies(launch, launch->loaded.items[i], depth + 1);
}

static void add_need(rs_arena *arena, rs_image *image, const char *name) {
    if (!rs_names_contain(&image->needs, name))
        RS_APPEND(arena, image->needs, name);
}

/* +load runs from the bottom up: in an image after all that it links, in the order of linking. */
static void initialize(app_launch *launch, loaded_image *loaded, unsigned depth) {
    if (loaded->initialized || depth > RS_MAX_DEPTH)
        return;
    loaded->initialized = true;
    RS_EACH (library, loaded->below) {
        initialize(launch, library, depth + 1);
        add_need(memory_of(launch->plan), loaded->image, library->image->name);
        RS_EACH (name, library->image->needs)
            add_need(memory_of(launch->plan), loaded->image, name);
    }
    loaded->image->load_rank = ++launch->initialized;
}

/* Loads what is not loaded yet, as a launch or dlopen() does. The runtime goes through each such
 * batch backwards, so of two frameworks the categories of the one that is linked first win. */
static void open_image(app_launch *launch, rs_program *program, rs_binary binary,
                       rs_linkage linkage) {
    size_t first = launch->loaded.count;
    loaded_image *loaded =
        load(launch, binary, first > 0 ? launch->loaded.items[0] : NULL, linkage);
    if (launch->loaded.count > first)
        load_dependencies(launch, loaded, 0);
    for (size_t i = first; i < launch->loaded.count; i++)
        initialize(launch, launch->loaded.items[i], 0);
    for (size_t i = launch->loaded.count; i-- > first;)
        RS_APPEND(memory_of(launch->plan), program->images, launch->loaded.items[i]->image);
}

/* The path of `name` among the contents of the binary's bundle. */
static const char *beside(rs_arena *arena, const rs_binary *binary, const char *name) {
    const char *folder = folder_of(arena, binary->path);
    if (g_str_has_suffix(folder, "/Contents/MacOS"))
        folder = folder_of(arena, folder);
    g_autofree char *path = g_build_filename(folder, name, NULL);
    return rs_copy_bytes(arena, path);
}

static void plan_program(rs_plan *plan, rs_binary executable, bool bundled, bool incidental) {
    rs_arena *arena = memory_of(plan);
    rs_program *program =
        RS_COPY(arena, &(rs_program){rs_copy(arena, rs_file_name(executable.path))});
    app_launch launch = {plan, incidental};
    RS_APPEND(arena, launch.folders, beside(arena, &executable, "Frameworks"));
    RS_APPEND(arena, launch.folders, folder_of(arena, executable.path));
    open_image(&launch, program, executable, RS_LINKED);
    RS_APPEND(arena, plan->link->programs, program);
    if (!bundled)
        return;
    /* What is embedded and not linked may be loaded by the app's code. */
    rs_names embedded = rs_paths_in(arena, launch.folders.items[0]);
    RS_EACH (path, embedded) {
        rs_binary library = find(plan, path, NULL, executable.arch);
        if (library.header.kind == RS_DYNAMIC_LIBRARY && !is_excluded(plan, library.path))
            open_image(&launch, program, library, RS_LINKED_MAYBE);
    }
}

/* The app and each of its extensions, unless --target names one of them. */
static void plan_app(rs_plan *plan, rs_binary executable, bool incidental) {
    rs_arena *arena = memory_of(plan);
    const char *target = rs_option(plan->options->named, "target");
    rs_names plug_ins = rs_paths_in(arena, beside(arena, &executable, "PlugIns"));
    RS_LIST(rs_binary) programs = {0};
    RS_APPEND(arena, programs, &executable);
    RS_EACH (path, plug_ins) {
        if (!g_str_has_suffix(path, ".appex"))
            continue;
        rs_binary extension = find(plan, path, NULL, NULL);
        if (extension.path && !is_excluded(plan, extension.path))
            RS_APPEND(arena, programs, RS_COPY(arena, &extension));
    }
    const rs_binary *picked = NULL;
    RS_EACH (program, programs)
        if (g_strcmp0(rs_file_name(program->path), target) == 0)
            picked = program;
    RS_EACH (program, programs)
        if ((!picked || program == picked) && !planned_unit(plan, program->path))
            plan_program(plan, *program, true, incidental);
}

/* ---- What no target links ---- */

/* A library goes before the first that links it. */
static void add_library(rs_plan *plan, rs_images *images, const rs_binary *binary,
                        const rs_unit *unit) {
    rs_arena *arena = memory_of(plan);
    rs_image *image =
        image_of(plan, unit, unit->incidental && !unit->system ? RS_LINKED_MAYBE : RS_LINKED);
    RS_EACH (dependency, binary->header.dependencies)
        if (unit->system || !is_platform_path(dependency->install_name))
            RS_APPEND(arena, image->needs, rs_copy(arena, rs_file_name(dependency->install_name)));
    size_t place = 0;
    while (place < images->count && !rs_names_contain(&images->items[place]->needs, image->name))
        place++;
    RS_APPEND(arena, *images, image);
    memmove((void *)(images->items + place + 1), (void *)(images->items + place),
            (images->count - 1 - place) * sizeof(void *));
    images->items[place] = image;
}

void rs_plan_binary(rs_plan *plan, const char *path, bool incidental) {
    rs_unit *known = planned_unit(plan, path);
    rs_binary binary = known ? (rs_binary){0} : find(plan, path, NULL, NULL);
    if (binary.path)
        known = planned_unit(plan, binary.path);
    if (known)
        known->incidental &= incidental;
    if (known || !binary.path)
        return;
    if (binary.header.kind == RS_EXECUTABLE) {
        if (g_str_equal(path, binary.path))
            plan_program(plan, binary, false, incidental);
        else
            plan_app(plan, binary, incidental);
        return;
    }
    const rs_unit *unit = unit_of(plan, &binary, incidental);
    if (binary.header.kind != RS_DYNAMIC_LIBRARY)
        return;
    add_library(plan, &plan->link->loose_images, &binary, unit);
    /* An umbrella framework holds others. */
    if (!g_str_equal(path, binary.path)) {
        rs_names nested =
            rs_paths_in(memory_of(plan), beside(memory_of(plan), &binary, "Frameworks"));
        RS_EACH (inner, nested)
            if (!is_excluded(plan, inner))
                rs_plan_binary(plan, inner, incidental);
    }
}

/* ---- The platform's ---- */

static void add_system(rs_plan *plan, const rs_binary *binary, bool incidental) {
    if (planned_unit(plan, binary->path))
        return;
    rs_unit *unit = unit_of(plan, binary, incidental);
    unit->system = true;
    add_library(plan, &plan->link->system_images, binary, unit);
}

typedef struct {
    rs_plan *plan;
    bool found;
} system_walk;

/* A folder gives its libraries, also those inside frameworks, but not its programs. */
static bool visit_system(const rs_visit *entry, void *data) {
    system_walk *walk = data;
    if (entry->kind != RS_VISIT_FOLDER &&
        !(entry->kind == RS_VISIT_FILE && rs_may_name_binary(entry->name)))
        return false;
    rs_binary binary = find(walk->plan, entry->path, NULL, NULL);
    if (binary.header.kind == RS_EXECUTABLE || binary.foreign)
        return false;
    if (binary.path)
        add_system(walk->plan, &binary, true);
    walk->found |= binary.path != NULL;
    return !entry->link && !g_str_has_suffix(entry->name, ".xcframework") &&
           !g_str_has_suffix(entry->name, ".dSYM");
}

void rs_plan_system(rs_plan *plan) {
    g_auto(GStrv) paths = rs_option_values(plan->options->named, "system");
    for (char **path = paths; *path; path++) {
        rs_binary binary = find(plan, *path, NULL, NULL);
        system_walk walk = {plan, binary.path != NULL};
        rs_location at = {rs_copy(memory_of(plan), *path)};
        if (binary.path)
            add_system(plan, &binary, false);
        else
            rs_walk(*path, visit_system, &walk);
        if (!g_file_test(*path, G_FILE_TEST_EXISTS))
            rs_report(plan->problems, RS_ERROR, "missing-input", at,
                      "--system names no file or folder; check the path");
        else if (!walk.found)
            rs_report(plan->problems, RS_ERROR, "binary-not-read", at,
                      "--system finds no binary there; an SDK has only .tbd stubs, so give the "
                      "frameworks of a simulator runtime");
    }
}
