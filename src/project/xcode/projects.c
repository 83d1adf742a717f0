/* Loading projects and workspaces. A project is a table of objects that name each other by
 * identifier; a file's path follows from the groups above it. A target may link the product of
 * any project that its own one sees: one nested in it, or one in the same workspace. */
#include "project/xcode/projects.h"

#include "model/build.h"
#include "project/files.h"
#include "read/input.h"

#include <string.h>

typedef struct {
    rs_inventory *inventory;
    rs_projects projects;
    GHashTable *loaded; /* the identities of projects, to NULL for a damaged one */
    GHashTable *opened; /* the paths of workspaces */
} loader;

const rs_plist *rs_project_object(const rs_project *project, const rs_plist *reference) {
    return reference && reference->text ? g_hash_table_lookup(project->objects, reference->text)
                                        : NULL;
}

bool rs_object_is(const rs_plist *object, const char *isa) {
    return g_strcmp0(rs_plist_text(object, "isa"), isa) == 0;
}

const char *rs_object_path(rs_inventory *inventory, const rs_project *project,
                           const rs_plist *object) {
    const char *path = rs_plist_text(object, "path"), *tree = rs_plist_text(object, "sourceTree");
    const char *start = NULL;
    if (!tree || g_str_equal(tree, "<group>"))
        start = g_hash_table_lookup(project->parent_folders, object->key);
    else if (!g_str_equal(tree, "SOURCE_ROOT") && !g_str_equal(tree, "<absolute>"))
        start = rs_format_text(inventory->arena, "$(%s)", tree);
    start = start ? start : project->folder;
    if (!path)
        return start;
    if (g_str_has_prefix(path, "$(") || g_str_has_prefix(path, "${"))
        return path;
    return rs_inventory_keep(inventory,
                             *start == '$' && *path != '/'
                                 ? g_build_filename(start, path, NULL)
                                 : g_canonicalize_filename(path, *start == '/' ? start : "/"));
}

/* ---- What is missing or damaged ---- */

void rs_report_flaw(rs_inventory *inventory, const char *path, rs_flaw flaw) {
    rs_location at = {rs_copy(inventory->problems->arena, rs_spell_path(inventory, path)),
                      flaw.line};
    at.column = at.end_column = flaw.line > 0;
    at.end_line = flaw.line;
    rs_report(inventory->problems, RS_ERROR, "bad-project", at,
              "cannot be read: %s; repair it, or restore it from version control", flaw.message);
}

void rs_note_unresolved(rs_inventory *inventory, rs_project *project, rs_unresolved_kind kind,
                        const char *name) {
    RS_APPEND(inventory->arena, project->unresolved[kind], rs_copy(inventory->arena, name));
}

/* With no Pods folder, only the Podfile says what belongs there: pod 'Masonry', '~> 1.1'. */
static void name_missing_pods(rs_inventory *inventory, rs_project *project) {
    g_autofree char *beside = g_canonicalize_filename("Podfile", project->folder);
    g_autofree char *above = g_canonicalize_filename("../Podfile", project->folder);
    const char *fault = NULL;
    const char *text = rs_inventory_read_file(
        inventory, g_file_test(beside, G_FILE_TEST_EXISTS) ? beside : above, &fault);
    g_autoptr(GRegex) pod = g_regex_new("^[ \\t]*pod[ \\t(]+['\"]([\\w+.-]+)",
                                        G_REGEX_MULTILINE | G_REGEX_RAW, 0, NULL);
    g_autoptr(GMatchInfo) match = NULL;
    if (!g_regex_match(pod, text ? text : "", 0, &match))
        return;
    project->unresolved[RS_UNRESOLVED_PODS] = (rs_names){0};
    for (; g_match_info_matches(match); g_match_info_next(match, NULL))
        RS_APPEND(inventory->arena, project->unresolved[RS_UNRESOLVED_PODS],
                  rs_inventory_keep(inventory, g_match_info_fetch(match, 1)));
}

/* At the first project that has any. A folder of examples may lack one pod in dozens. */
static void report_kind(rs_inventory *inventory, const rs_projects *projects, size_t kind,
                        const char *code, const char *what) {
    GHashTable *seen = rs_inventory_table(inventory);
    rs_projects lacking = {0};
    rs_names names = {0};
    RS_EACH (project, *projects) {
        if (project->unresolved[kind].count == 0)
            continue;
        if (kind == RS_UNRESOLVED_PODS)
            name_missing_pods(inventory, project);
        RS_APPEND(inventory->arena, lacking, project);
        RS_EACH (name, project->unresolved[kind])
            if (g_hash_table_add(seen, (void *)name))
                RS_APPEND(inventory->arena, names, name);
    }
    if (lacking.count > 1)
        what = rs_format_text(inventory->arena, "%s, here and in %zu more project%s", what,
                              lacking.count - 1, lacking.count > 2 ? "s" : "");
    if (lacking.count > 0)
        rs_warn_of_names(inventory, code, rs_spell_path(inventory, lacking.items[0]->path), what,
                         &names);
}

void rs_report_unresolved(rs_inventory *inventory, const rs_projects *projects) {
    static const char *const wording[RS_UNRESOLVED_KINDS][2] = {
        {"unresolved-pods", "pods are not read until `pod install` is run"},
        {"unresolved-library", "linked, but neither on disk nor built by a project, so not read"},
        {"unresolved-package", "Swift packages are not read"},
        {"unresolved-file", "listed, but not on disk"},
        {"unresolved-swift", "Swift sources are not read"},
    };
    for (size_t kind = 0; kind < RS_UNRESOLVED_KINDS; kind++)
        report_kind(inventory, projects, kind, wording[kind][0], wording[kind][1]);
}

/* ---- Projects ---- */

static void add_header(rs_inventory *inventory, rs_project *project, const char *path) {
    RS_APPEND(inventory->arena, project->headers, path);
    rs_inventory_add_header(inventory, rs_spell_path(inventory, path));
}

typedef struct {
    rs_inventory *inventory;
    rs_project *project;
    rs_synchronized *folder;
} folder_listing;

/* Xcode takes these folders for one file. */
static bool is_package(const char *name) {
    static const char *const suffixes[] = {".framework", ".xcframework", ".bundle",    ".xcassets",
                                           ".docc",      ".playground",  ".xcodeproj", NULL};
    const char *suffix = strrchr(name, '.');
    return suffix && g_strv_contains(suffixes, suffix);
}

static bool list_file(const rs_visit *visit, void *data) {
    folder_listing *listing = data;
    if (visit->kind == RS_VISIT_FOLDER && !is_package(visit->name))
        return true;
    const char *path = rs_copy_bytes(listing->inventory->arena, visit->path);
    if (visit->kind == RS_VISIT_CLOSED)
        rs_note_unresolved(listing->inventory, listing->project, RS_UNRESOLVED_FILE,
                           rs_spell_path(listing->inventory, path));
    else if (rs_is_header(path))
        add_header(listing->inventory, listing->project, path);
    else
        RS_APPEND(listing->inventory->arena, listing->folder->files,
                  path + strlen(listing->folder->path) + 1);
    return false;
}

static void add_synchronized(rs_inventory *inventory, rs_project *project, const rs_plist *object) {
    const char *path = rs_object_path(inventory, project, object);
    const char *found = *path == '/' ? rs_inventory_keep(inventory, rs_find_on_disk(path)) : NULL;
    rs_synchronized *folder =
        RS_COPY(inventory->arena, (&(rs_synchronized){object, found ? found : path}));
    if (found && !g_str_equal(found, "/"))
        rs_walk(found, list_file, &(folder_listing){inventory, project, folder});
    RS_APPEND(inventory->arena, project->synchronized, folder);
}

static void see(loader *load, rs_project *project, rs_project *other) {
    if (other && other != project)
        RS_APPEND(load->inventory->arena, project->sees, other);
}

/* Gives each object below `group` its parent's folder, and notes headers and nested projects. */
static void read_group(rs_inventory *inventory, rs_project *project, const rs_plist *group,
                       rs_names *nested, int depth) {
    const char *folder = rs_object_path(inventory, project, group);
    for (const rs_plist *id = rs_plist_items(group, "children"); id; id = id->next) {
        const rs_plist *child = rs_project_object(project, id);
        if (!child || g_hash_table_contains(project->parent_folders, child->key))
            continue;
        g_hash_table_insert(project->parent_folders, (void *)child->key, (void *)folder);
        const char *name = rs_plist_text(child, "path");
        if (rs_object_is(child, "PBXFileSystemSynchronizedRootGroup")) {
            add_synchronized(inventory, project, child);
        } else if (rs_plist_get(child, "children")) {
            if (depth < RS_MAX_DEPTH)
                read_group(inventory, project, child, nested, depth + 1);
        } else if (name && (rs_is_header(name) || g_str_has_suffix(name, ".xcodeproj"))) {
            const char *path = rs_object_path(inventory, project, child);
            if (*path == '/' && rs_is_header(name))
                add_header(inventory, project, path);
            else if (*path == '/')
                RS_APPEND(inventory->arena, *nested, path);
        }
    }
}

static void read_targets(rs_inventory *inventory, rs_project *project) {
    for (const rs_plist *id = rs_plist_items(project->root, "targets"); id; id = id->next) {
        const rs_plist *object = rs_project_object(project, id);
        const char *name = rs_plist_text(object, "name");
        if (name && rs_object_is(object, "PBXNativeTarget"))
            RS_APPEND(inventory->arena, project->targets,
                      RS_COPY(inventory->arena, (&(rs_native_target){project, object, name})));
    }
}

/* NULL after an error. */
static rs_project *parse_project(rs_inventory *inventory, const char *path) {
    g_autofree char *file = g_build_filename(path, "project.pbxproj", NULL);
    rs_flaw flaw = {0};
    const char *text = rs_inventory_read_file(inventory, file, &flaw.message);
    const rs_plist *top = text ? rs_plist_parse(inventory->arena, text, &flaw) : NULL;
    rs_project project = {path, .objects = rs_inventory_table(inventory),
                          .parent_folders = rs_inventory_table(inventory)};
    for (const rs_plist *object = rs_plist_items(top, "objects"); object; object = object->next)
        if (object->key)
            g_hash_table_insert(project.objects, (void *)object->key, (void *)object);
    project.root = rs_project_object(&project, rs_plist_get(top, "rootObject"));
    if (!rs_object_is(project.root, "PBXProject")) {
        rs_report_flaw(inventory, file, top ? (rs_flaw){"its rootObject is no project"} : flaw);
        return NULL;
    }
    g_autofree char *holder = g_path_get_dirname(path);
    const char *folder = rs_plist_text(project.root, "projectDirPath");
    project.folder =
        rs_inventory_keep(inventory, g_canonicalize_filename(folder ? folder : ".", holder));
    return RS_COPY(inventory->arena, &project);
}

/* NULL if it is not there, or is damaged. */
static rs_project *load_project(loader *load, const char *path) {
    rs_inventory *inventory = load->inventory;
    g_autofree char *file = g_build_filename(path, "project.pbxproj", NULL);
    g_autofree char *found = rs_find_on_disk(file);
    const char *identity = found ? rs_inventory_keep(inventory, rs_file_identity(found)) : NULL;
    if (!identity || g_hash_table_contains(load->loaded, identity))
        return identity ? g_hash_table_lookup(load->loaded, identity) : NULL;
    rs_project *project =
        parse_project(inventory, rs_inventory_keep(inventory, g_path_get_dirname(found)));
    g_hash_table_insert(load->loaded, (void *)identity, project);
    if (!project)
        return NULL;
    RS_APPEND(inventory->arena, load->projects, project);
    rs_inventory_add_header_folder(inventory, rs_spell_path(inventory, project->folder));
    read_targets(inventory, project);
    rs_names nested = {0};
    const rs_plist *group = rs_project_object(project, rs_plist_get(project->root, "mainGroup"));
    if (group)
        read_group(inventory, project, group, &nested, 0);
    RS_APPEND(inventory->arena, nested,
              rs_inventory_keep(inventory,
                                g_build_filename(project->folder, "Pods", "Pods.xcodeproj", NULL)));
    RS_EACH (other, nested)
        see(load, project, load_project(load, other));
    return project;
}

static bool has_project_file(const char *path) {
    g_autofree char *file = g_build_filename(path, "project.pbxproj", NULL);
    g_autofree char *found = rs_find_on_disk(file);
    return found != NULL;
}

/* ---- Workspaces ---- */

static const char *contents_file(rs_inventory *inventory, const char *workspace) {
    return rs_inventory_keep(inventory,
                             g_build_filename(workspace, "contents.xcworkspacedata", NULL));
}

static rs_names read_workspace(rs_inventory *inventory, const char *path, rs_flaw *flaw) {
    const char *text =
        rs_inventory_read_file(inventory, contents_file(inventory, path), &flaw->message);
    g_autofree char *folder = g_path_get_dirname(path);
    return text ? rs_workspace_parse(inventory->arena, text, folder, flaw) : (rs_names){0};
}

/* Pods that are not installed are reported by the project that needs them. */
static void open_workspace(loader *load, const char *path, const rs_names *members, bool wanted) {
    rs_inventory *inventory = load->inventory;
    rs_projects projects = {0};
    rs_names missing = {0};
    RS_EACH (member, *members) {
        if (!g_str_has_suffix(member, ".xcodeproj"))
            continue;
        rs_project *project = load_project(load, member);
        bool excluded = rs_is_excluded(inventory, member);
        if (project) {
            project->wanted |= wanted && !excluded;
            RS_APPEND(inventory->arena, projects, project);
        } else if (!excluded && !has_project_file(member) &&
                   !g_str_has_suffix(member, "/Pods.xcodeproj")) {
            RS_APPEND(inventory->arena, missing, rs_spell_path(inventory, member));
        }
    }
    if (!g_hash_table_add(load->opened, (void *)path))
        return;
    RS_EACH (project, projects)
        RS_EACH (other, projects)
            see(load, project, other);
    rs_warn_of_names(inventory, "unresolved-file", rs_spell_path(inventory, path),
                     "listed, but not on disk", &missing);
}

/* A project that is named alone is still built in its workspace, which is beside it or one folder
 * up. */
static void open_workspaces_in(loader *load, const char *folder, const rs_project *project) {
    g_autoptr(GDir) listing = g_dir_open(folder, 0, NULL);
    g_autoptr(GList) names = NULL;
    for (const char *name; listing && (name = g_dir_read_name(listing));)
        if (g_str_has_suffix(name, ".xcworkspace"))
            names = g_list_insert_sorted(
                names,
                (void *)rs_inventory_keep(load->inventory, g_build_filename(folder, name, NULL)),
                (GCompareFunc)strcmp);
    for (const GList *name = names; name; name = name->next) {
        rs_names members = read_workspace(load->inventory, name->data, &(rs_flaw){0});
        if (rs_names_contain(&members, project->path))
            open_workspace(load, name->data, &members, false);
    }
}

/* In a folder, an empty X.xcodeproj or X.xcworkspace is what git leaves of a renamed one. */
static void load_input(loader *load, const rs_found_file *input) {
    rs_inventory *inventory = load->inventory;
    if (g_str_has_suffix(input->path, ".xcworkspace")) {
        const char *contents = contents_file(inventory, input->path);
        rs_flaw flaw = {0};
        rs_names members = read_workspace(inventory, input->path, &flaw);
        if (flaw.message && (input->named || g_file_test(contents, G_FILE_TEST_EXISTS)))
            rs_report_flaw(inventory, contents, flaw);
        open_workspace(load, input->path, &members, input->named);
        return;
    }
    rs_project *project = load_project(load, input->path);
    if (!project) {
        if (input->named && !has_project_file(input->path))
            rs_report_flaw(inventory, input->path, (rs_flaw){"it holds no project.pbxproj"});
        return;
    }
    project->wanted = true;
    if (input->named) {
        g_autofree char *beside = g_path_get_dirname(project->path);
        g_autofree char *above = g_path_get_dirname(beside);
        open_workspaces_in(load, beside, project);
        open_workspaces_in(load, above, project);
    }
}

rs_projects rs_load_projects(rs_inventory *inventory) {
    loader load = {inventory, .loaded = rs_inventory_table(inventory),
                   .opened = rs_inventory_table(inventory)};
    RS_EACH (input, inventory->projects)
        load_input(&load, input);
    return load.projects;
}
