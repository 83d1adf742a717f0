/* Setting up a build. Its settings are layered, each over the last: Xcode's own, the project's
 * .xcconfig, the project's, the target's .xcconfig, the target's. They give its platform, its
 * product, its search paths, and which of the target's files take part. */
#include "project/xcode/builds.h"

#include "model/build.h"
#include "project/files.h"

#include <fnmatch.h>
#include <string.h>

enum { MOST_INCLUDES = 256, MOST_SUBFOLDERS = 4096 };

static const rs_xcode_platform platforms[] = {
    {"iphoneos", "iphonesimulator", "ios", "IPHONEOS_DEPLOYMENT_TARGET", "15", "arm64"},
    {"macosx", "macosx", "macos", "MACOSX_DEPLOYMENT_TARGET", "11", "arm64"},
    {"appletvos", "appletvsimulator", "tvos", "TVOS_DEPLOYMENT_TARGET", "15", "arm64"},
    {"watchos", "watchsimulator", "watchos", "WATCHOS_DEPLOYMENT_TARGET", "8", "arm64_32"},
    {"xros", "xrsimulator", "xros", "XROS_DEPLOYMENT_TARGET", "1", "arm64"},
};
#define END_OF_PLATFORMS (platforms + G_N_ELEMENTS(platforms))

const char *rs_build_setting(rs_build *build, const char *name) {
    g_autofree char *text = g_strdup_printf("$(%s)", name);
    return rs_expand(&build->settings, text);
}

bool rs_build_is_on(rs_build *build, const char *name) {
    return g_str_equal(rs_build_setting(build, name), "YES");
}

rs_names rs_build_words(rs_build *build, const char *name) {
    g_autofree char *text = g_strdup_printf("$(%s)", name);
    return rs_expand_words(&build->settings, text);
}

static const char *anchor(rs_xcode *xcode, const rs_build *build, const char *path) {
    return *path == '='
               ? path
               : rs_inventory_keep(xcode->inventory,
                                   g_canonicalize_filename(path, build->target->project->folder));
}

const char *rs_build_path(rs_xcode *xcode, rs_build *build, const char *path) {
    bool has_variable = strstr(path, "$(") || strstr(path, "${");
    if (!has_variable && *path == '/')
        return path;
    return anchor(xcode, build, has_variable ? rs_expand(&build->settings, path) : path);
}

/* ---- What cannot be read ---- */

void rs_note_lack(rs_xcode *xcode, rs_build *build, rs_unresolved_kind kind, const char *name) {
    RS_APPEND(xcode->inventory->arena, build->unresolved, name);
    rs_note_unresolved(xcode->inventory, build->target->project, kind, name);
}

static bool is_in_missing_pods(const char *path) {
    const char *pods = g_strrstr(path, "/Pods/");
    g_autofree char *project =
        pods ? g_strdup_printf("%.*s/Pods/Pods.xcodeproj", (int)(pods - path), path) : NULL;
    return pods && !g_file_test(project, G_FILE_TEST_EXISTS);
}

void rs_note_missing_file(rs_xcode *xcode, rs_build *build, rs_unresolved_kind kind,
                          const char *path) {
    if (rs_is_excluded(xcode->inventory, path))
        return;
    rs_note_lack(xcode, build, is_in_missing_pods(path) ? RS_UNRESOLVED_PODS : kind,
                 rs_is_within(path, RS_BUILD_FOLDER) ? rs_file_name(path)
                                                     : rs_spell_path(xcode->inventory, path));
}

/* ---- Settings ---- */

/* NULL if there is no such file. */
static const rs_config_lines *read_config(rs_xcode *xcode, const char *path) {
    rs_inventory *inventory = xcode->inventory;
    rs_config_lines *lines = g_hash_table_lookup(xcode->configs, path);
    if (lines)
        return lines->unknown ? NULL : lines;
    lines = RS_NEW(inventory->arena, rs_config_lines);
    g_hash_table_insert(xcode->configs, (void *)path, lines);
    g_autofree char *found = rs_find_on_disk(path);
    rs_flaw flaw = {0};
    const char *text = rs_inventory_read_file(inventory, found ? found : path, &flaw.message);
    if (text)
        *lines = rs_config_parse(inventory->arena, text, &flaw);
    if (found && flaw.message)
        rs_report_flaw(inventory, found, flaw);
    lines->unknown = !found;
    return found ? lines : NULL;
}

typedef struct includer {
    const char *path;
    const struct includer *outer;
} includer;

static bool is_being_included(const includer *chain, const char *path) {
    for (; chain; chain = chain->outer)
        if (g_str_equal(chain->path, path))
            return true;
    return false;
}

/* An #include is looked for beside the file, and then from the project's folder. Gives false if
 * there is no file at `here->path`. */
static bool apply_config(rs_xcode *xcode, rs_build *build, const includer *here, int *includes) {
    const rs_config_lines *lines = read_config(xcode, here->path);
    if (!lines || is_being_included(here->outer, here->path))
        return lines != NULL;
    g_autofree char *folder = g_path_get_dirname(here->path);
    RS_EACH (line, *lines) {
        if (line->key) {
            rs_assign_setting(&build->settings, line->key, line->value);
            continue;
        }
        if (++*includes > MOST_INCLUDES) {
            build->settings.overgrown = true;
            break;
        }
        includer beside = {
            rs_inventory_keep(xcode->inventory, g_canonicalize_filename(line->value, folder)),
            here};
        if (!apply_config(xcode, build, &beside, includes) &&
            !apply_config(xcode, build, &(includer){anchor(xcode, build, line->value), here},
                          includes) &&
            !line->optional && *line->value != '<') /* <DEVELOPER_DIR>/... is Xcode's own */
            RS_APPEND(xcode->inventory->arena, build->missing_configs, beside.path);
    }
    return true;
}

/* `owner` is a project's root object or a target. */
static const rs_plist *find_configuration(const rs_project *project, const rs_plist *owner,
                                          const char *name) {
    const rs_plist *list =
        rs_project_object(project, rs_plist_get(owner, "buildConfigurationList"));
    name = name ? name : rs_plist_text(list, "defaultConfigurationName");
    for (const rs_plist *id = rs_plist_items(list, "buildConfigurations"); id; id = id->next) {
        const rs_plist *configuration = rs_project_object(project, id);
        const char *own = rs_plist_text(configuration, "name");
        if (own && (!name || g_str_equal(own, name)))
            return configuration;
    }
    return NULL;
}

static void add_configurations(rs_arena *arena, const rs_project *project, const rs_plist *owner,
                               rs_names *names) {
    const rs_plist *list =
        rs_project_object(project, rs_plist_get(owner, "buildConfigurationList"));
    for (const rs_plist *id = rs_plist_items(list, "buildConfigurations"); id; id = id->next) {
        const char *name = rs_plist_text(rs_project_object(project, id), "name");
        if (name && !rs_names_contain(names, name))
            RS_APPEND(arena, *names, name);
    }
}

void rs_add_configurations(rs_arena *arena, const rs_project *project, rs_names *names) {
    add_configurations(arena, project, project->root, names);
    RS_EACH (target, project->targets)
        add_configurations(arena, project, target->object, names);
}

/* As in Xcode, a project that lacks the wanted one is built with its default one. */
static const char *choose_configuration(const rs_xcode *xcode, const rs_native_target *target) {
    const char *wanted = xcode->configuration ? xcode->configuration : "Debug";
    const rs_project *project = target->project;
    const rs_plist *chosen = find_configuration(project, target->object, wanted);
    chosen = chosen ? chosen : find_configuration(project, project->root, wanted);
    chosen = chosen ? chosen : find_configuration(project, project->root, NULL);
    chosen = chosen ? chosen : find_configuration(project, target->object, NULL);
    return chosen ? rs_plist_text(chosen, "name") : wanted;
}

static void apply_layer(rs_xcode *xcode, rs_build *build, const rs_plist *owner) {
    const rs_project *project = build->target->project;
    const rs_plist *configuration = find_configuration(project, owner, build->configuration);
    const rs_plist *file =
        rs_project_object(project, rs_plist_get(configuration, "baseConfigurationReference"));
    const rs_plist *folder =
        rs_project_object(project, rs_plist_get(configuration, "baseConfigurationReferenceAnchor"));
    if (file || folder) {
        const char *below = rs_plist_text(configuration, "baseConfigurationReferenceRelativePath");
        const char *path = rs_object_path(xcode->inventory, project, file ? file : folder);
        if (!file)
            path = rs_inventory_keep(xcode->inventory, g_build_filename(path, below, NULL));
        path = rs_build_path(xcode, build, path);
        if (*path == '/' && !apply_config(xcode, build, &(includer){path}, &(int){0}))
            RS_APPEND(xcode->inventory->arena, build->missing_configs, path);
    }
    rs_assign_settings(&build->settings, rs_plist_get(configuration, "buildSettings"));
}

static void apply_defaults(rs_build *build) {
    static const char *const defaults[][2] = {
        {"SOURCE_ROOT", "$(SRCROOT)"},
        {"PROJECT_DIR", "$(SRCROOT)"},
        {"PROJECT", "$(PROJECT_NAME)"},
        {"PROJECT_NAME", "$(PROJECT_FILE_PATH:base)"},
        {"TARGETNAME", "$(TARGET_NAME)"},
        {"PRODUCT_NAME", "$(TARGET_NAME)"},
        {"PRODUCT_MODULE_NAME", "$(PRODUCT_NAME:c99extidentifier)"},
        {"BUILD_DIR", RS_BUILD_FOLDER},
        {"BUILD_ROOT", RS_BUILD_FOLDER},
        {"SYMROOT", RS_BUILD_FOLDER},
        {"OBJROOT", RS_BUILD_FOLDER},
        {"DERIVED_FILE_DIR", RS_BUILD_FOLDER "/DerivedSources"},
        {"DERIVED_SOURCES_DIR", "$(DERIVED_FILE_DIR)"},
        {"EFFECTIVE_PLATFORM_NAME", "-$(PLATFORM_NAME)"},
        {"CONFIGURATION_BUILD_DIR", "$(BUILD_DIR)/$(CONFIGURATION)$(EFFECTIVE_PLATFORM_NAME)"},
        {"BUILT_PRODUCTS_DIR", "$(CONFIGURATION_BUILD_DIR)"},
        {"TARGET_BUILD_DIR", "$(CONFIGURATION_BUILD_DIR)"},
        {"SDK_DIR", "="},
        {"SYSTEM_LIBRARY_DIR", "/System/Library"},
        {"PLATFORM_DIR", "=/../../.."},
        {"DEVELOPER_DIR", "=/../../../../.."},
        {"DEVELOPER_FRAMEWORKS_DIR", "$(DEVELOPER_DIR)/Library/Frameworks"},
        {"OTHER_CPLUSPLUSFLAGS", "$(OTHER_CFLAGS)"},
        {"GCC_OPTIMIZATION_LEVEL", "s"},
    };
    rs_build_settings *settings = &build->settings;
    for (size_t i = 0; i < G_N_ELEMENTS(defaults); i++)
        rs_assign_setting(settings, defaults[i][0], defaults[i][1]);
    rs_assign_literal(settings, "SRCROOT", build->target->project->folder);
    rs_assign_literal(settings, "PROJECT_FILE_PATH", build->target->project->path);
    rs_assign_literal(settings, "TARGET_NAME", build->target->name);
    rs_assign_literal(settings, "CONFIGURATION", build->configuration);
    rs_assign_literal(settings, "PLATFORM_NAME", settings->conditions.sdk);
    rs_assign_literal(settings, "CURRENT_ARCH", build->arch);
}

static void evaluate(rs_xcode *xcode, rs_build *build) {
    const rs_xcode_platform *platform = build->platform ? build->platform : platforms;
    build->arch = xcode->arch ? xcode->arch : platform->usual_arch;
    build->missing_configs = (rs_names){0};
    build->settings = (rs_build_settings){xcode->inventory->arena,
                                          rs_inventory_table(xcode->inventory),
                                          {platform->sdk, build->arch, build->configuration}};
    apply_defaults(build);
    apply_layer(xcode, build, build->target->project->root);
    apply_layer(xcode, build, build->target->object);
}

/* ---- The platform and the product ---- */

/* "iphoneos", "iphoneos8.1", "iphonesimulator" or ".../iPhoneOS.sdk". */
static bool names_platform(const char *sdk, const rs_xcode_platform *platform) {
    const char *name = rs_file_name(sdk);
    return g_ascii_strncasecmp(name, platform->sdk, strlen(platform->sdk)) == 0 ||
           g_ascii_strncasecmp(name, platform->simulator, strlen(platform->simulator)) == 0;
}

static bool supports(rs_build *build, const rs_xcode_platform *platform) {
    rs_names supported = rs_build_words(build, "SUPPORTED_PLATFORMS");
    return rs_names_contain(&supported, platform->sdk) ||
           rs_names_contain(&supported, platform->simulator);
}

/* Of several that are supported, the user's flags may pick one. Otherwise SDKROOT says it, unless
 * that is "auto", is missing, or is not among them. The last hint is a sole deployment target. */
static const rs_xcode_platform *own_platform(const rs_xcode *xcode, rs_build *build) {
    for (const rs_xcode_platform *platform = platforms; platform < END_OF_PLATFORMS; platform++)
        if (xcode->sdk && names_platform(xcode->sdk, platform) && supports(build, platform))
            return platform;
    const char *sdk = rs_build_setting(build, "SDKROOT");
    bool any = !*rs_build_setting(build, "SUPPORTED_PLATFORMS");
    for (const rs_xcode_platform *platform = platforms; platform < END_OF_PLATFORMS; platform++)
        if (names_platform(sdk, platform) && (any || supports(build, platform)))
            return platform;
    const rs_xcode_platform *deployed = NULL;
    size_t count = 0;
    for (const rs_xcode_platform *platform = platforms; platform < END_OF_PLATFORMS; platform++) {
        if (!any && supports(build, platform))
            return platform;
        if (*rs_build_setting(build, platform->deployment_setting)) {
            deployed = platform;
            count++;
        }
    }
    return count == 1 ? deployed : NULL;
}

static void choose_product(rs_xcode *xcode, rs_build *build) {
    /* The first whose word is in com.apple.product-type.*. */
    static const struct {
        const char *word;
        rs_target_kind kind;
        const char *prefix, *suffix;
    } types[] = {
        {".application", RS_TARGET_APP, "", ".app"},
        {"-test", RS_TARGET_TESTS, "", ".xctest"},
        {"extension", RS_TARGET_EXTENSION, "", ".appex"},
        {".xpc-service", RS_TARGET_EXTENSION, "", ".xpc"},
        {".tool", RS_TARGET_TOOL, "", ""},
        {".framework.static", RS_TARGET_STATIC_LIBRARY, "", ".framework"},
        {".framework", RS_TARGET_DYNAMIC_LIBRARY, "", ".framework"},
        {".library.static", RS_TARGET_STATIC_LIBRARY, "lib", ".a"},
        {".library.dynamic", RS_TARGET_DYNAMIC_LIBRARY, "lib", ".dylib"},
        {"", RS_TARGET_BUNDLE, "", ".bundle"},
    };
    const char *type = rs_plist_text(build->target->object, "productType");
    size_t i = 0;
    while (!strstr(type ? type : "", types[i].word))
        i++;
    build->product = rs_format_text(xcode->inventory->arena, "%s%s%s", types[i].prefix,
                                    rs_build_setting(build, "PRODUCT_NAME"), types[i].suffix);
    build->kind = types[i].kind;
    const char *binary = rs_build_setting(build, "MACH_O_TYPE");
    bool library =
        build->kind == RS_TARGET_STATIC_LIBRARY || build->kind == RS_TARGET_DYNAMIC_LIBRARY;
    if (library && g_str_equal(binary, "staticlib"))
        build->kind = RS_TARGET_STATIC_LIBRARY;
    else if (library && g_str_equal(binary, "mh_dylib"))
        build->kind = RS_TARGET_DYNAMIC_LIBRARY;
    else if (build->kind == RS_TARGET_BUNDLE &&
             g_str_has_suffix(rs_build_setting(build, "WRAPPER_EXTENSION"), "test"))
        build->kind = RS_TARGET_TESTS; /* as Xcode 5 wrote them */
}

/* Conditions need the platform, so one that the settings give costs a second evaluation. */
static rs_build *new_build(rs_xcode *xcode, rs_native_target *target,
                           const rs_xcode_platform *platform) {
    rs_build *build = RS_COPY(xcode->inventory->arena,
                              (&(rs_build){target, platform, choose_configuration(xcode, target)}));
    evaluate(xcode, build);
    if (!platform && (build->platform = own_platform(xcode, build)) && build->platform != platforms)
        evaluate(xcode, build);
    rs_assign_literal(&build->settings, "SDKROOT", "=");
    RS_EACH (path, build->missing_configs)
        build->lacks_config |= !is_in_missing_pods(path);
    choose_product(xcode, build);
    RS_APPEND(xcode->inventory->arena, target->builds, build);
    return build;
}

rs_build *rs_build_of(rs_xcode *xcode, rs_native_target *target,
                      const rs_xcode_platform *platform) {
    rs_build *own = target->builds.count ? target->builds.items[0] : new_build(xcode, target, NULL);
    RS_EACH (build, target->builds)
        if (!platform || build->platform == platform)
            return build;
    return !own->platform || supports(own, platform) ? new_build(xcode, target, platform) : own;
}

/* ---- Search paths ---- */

typedef struct {
    rs_inventory *inventory;
    rs_names all, for_headers;
    GHashTable *useful; /* those that hold a header, and their parents */
} subfolders;

static bool add_subfolder(const rs_visit *visit, void *data) {
    /* Xcode's EXCLUDED_RECURSIVE_SEARCH_PATH_SUBDIRECTORIES, and what holds no code. */
    static const char *const closed[] = {".nib",         ".lproj",    ".framework", ".xcodeproj",
                                         ".xcframework", ".xcassets", ".bundle",    NULL};
    subfolders *below = data;
    if (visit->kind == RS_VISIT_FILE && rs_is_header(visit->name)) {
        const char *folder = rs_inventory_keep(below->inventory, g_path_get_dirname(visit->path));
        if (g_hash_table_add(below->useful, (void *)folder))
            g_hash_table_add(below->useful, (void *)rs_inventory_keep(below->inventory,
                                                                      g_path_get_dirname(folder)));
    }
    const char *suffix = strrchr(visit->name, '.');
    if (visit->kind != RS_VISIT_FOLDER || (suffix && g_strv_contains(closed, suffix)) ||
        below->all.count >= MOST_SUBFOLDERS)
        return false;
    RS_APPEND(below->inventory->arena, below->all,
              rs_copy_bytes(below->inventory->arena, visit->path));
    return true;
}

static const subfolders *list_subfolders(rs_xcode *xcode, const char *top) {
    subfolders *below = g_hash_table_lookup(xcode->subfolders, top);
    if (below)
        return below;
    rs_inventory *inventory = xcode->inventory;
    below = RS_COPY(inventory->arena,
                    (&(subfolders){inventory, .useful = rs_inventory_table(inventory)}));
    g_hash_table_insert(xcode->subfolders, (void *)top, below);
    rs_walk(top, add_subfolder, below);
    RS_EACH (folder, below->all)
        if (g_hash_table_contains(below->useful, folder))
            RS_APPEND(inventory->arena, below->for_headers, folder);
    return below;
}

rs_names rs_search_paths(rs_xcode *xcode, rs_build *build, const char *name, bool for_headers) {
    rs_names words = rs_build_words(build, name), folders = {0};
    RS_EACH (word, words) {
        bool recursive = g_str_has_suffix(word, "/**") || g_str_equal(word, "**");
        g_autofree char *written = g_strndup(word, strlen(word) - (recursive ? 2 : 0));
        const char *top = anchor(xcode, build, rs_copy_bytes(xcode->inventory->arena, written));
        const char *found = *top == '/' && !rs_is_within(top, RS_BUILD_FOLDER)
                                ? rs_inventory_keep(xcode->inventory, rs_find_on_disk(top))
                                : NULL;
        RS_APPEND(xcode->inventory->arena, folders, found ? found : top);
        /* An unknown variable leaves the whole disk. */
        if (!recursive || !found || g_str_equal(found, "/"))
            continue;
        const subfolders *below = list_subfolders(xcode, found);
        const rs_names *wanted = for_headers ? &below->for_headers : &below->all;
        RS_EACH (folder, *wanted)
            RS_APPEND(xcode->inventory->arena, folders, folder);
    }
    return folders;
}

/* ---- Files ---- */

typedef struct {
    rs_xcode *xcode;
    rs_build *build;
    rs_names excluded, included; /* patterns */
    rs_build_files files;
} file_list;

/* A relative pattern is held against as many names from the end of the path as it has. */
static bool matches_any(const rs_names *patterns, const char *path) {
    RS_EACH (pattern, *patterns)
        for (const char *tail = path; tail; tail = strchr(tail + 1, '/'))
            if (fnmatch(pattern, tail + (*pattern != '/' && *tail == '/'), FNM_PATHNAME) == 0)
                return true;
    return false;
}

/* platformFilter = ios, or platformFilters = (ios, tvos). */
static bool passes(const rs_plist *filters, const rs_xcode_platform *platform) {
    if (!filters || !platform)
        return true;
    for (const rs_plist *filter = filters->first; filter; filter = filter->next)
        if (g_strcmp0(filter->text, platform->os) == 0)
            return true;
    return filters->text ? g_str_equal(filters->text, platform->os) : !filters->first;
}

static void add_file(file_list *list, rs_build_file file, const rs_plist *filters) {
    rs_arena *arena = list->xcode->inventory->arena;
    if (*file.path && passes(filters, list->build->platform) &&
        (!matches_any(&list->excluded, file.path) || matches_any(&list->included, file.path)))
        RS_APPEND(arena, list->files, RS_COPY(arena, &file));
}

static void add_phase(file_list *list, const rs_plist *phase) {
    const rs_project *project = list->build->target->project;
    for (const rs_plist *id = rs_plist_items(phase, "files"); id; id = id->next) {
        const rs_plist *entry = rs_project_object(project, id);
        const rs_plist *reference = rs_project_object(project, rs_plist_get(entry, "fileRef"));
        const rs_plist *filters = rs_plist_get(entry, "platformFilters");
        if (reference)
            add_file(list,
                     (rs_build_file){
                         rs_build_path(list->xcode, list->build,
                                       rs_object_path(list->xcode->inventory, project, reference)),
                         reference,
                         rs_plist_text(rs_plist_get(entry, "settings"), "COMPILER_FLAGS")},
                     filters ? filters : rs_plist_get(entry, "platformFilter"));
    }
}

static bool lists(const rs_plist *first, const char *text) {
    for (; first; first = first->next)
        if (g_strcmp0(first->text, text) == 0)
            return true;
    return false;
}

/* Whether `paths` has this file, or a folder above it. */
static bool covers(GHashTable *paths, const char *file) {
    g_autofree char *path = g_strdup(file);
    while (!g_hash_table_contains(paths, path)) {
        if (!strrchr(path, '/'))
            return false;
        *strrchr(path, '/') = '\0';
    }
    return true;
}

static GHashTable *set_of(rs_inventory *inventory, const rs_plist *first) {
    GHashTable *set = rs_inventory_table(inventory);
    for (; first; first = first->next)
        if (first->text)
            g_hash_table_add(set, (void *)first->text);
    return set;
}

/* A folder's exceptions take files from a target that has the folder, and give them to one that
 * has not. */
static void add_synchronized(file_list *list, const rs_synchronized *folder) {
    rs_inventory *inventory = list->xcode->inventory;
    const rs_native_target *target = list->build->target;
    bool owned =
        lists(rs_plist_items(target->object, "fileSystemSynchronizedGroups"), folder->object->key);
    const rs_plist *exceptions = NULL;
    for (const rs_plist *id = rs_plist_items(folder->object, "exceptions"); id; id = id->next) {
        const rs_plist *set = rs_project_object(target->project, id);
        if (g_strcmp0(rs_plist_text(set, "target"), target->object->key) == 0)
            exceptions = set;
    }
    if (!owned && !exceptions)
        return;
    if (!g_file_test(folder->path, G_FILE_TEST_IS_DIR))
        rs_note_missing_file(list->xcode, list->build, RS_UNRESOLVED_FILE, folder->path);
    GHashTable *excepted = set_of(inventory, rs_plist_items(exceptions, "membershipExceptions"));
    GHashTable *copied = set_of(inventory, rs_plist_items(folder->object, "explicitFolders"));
    const rs_plist *flags = rs_plist_get(exceptions, "additionalCompilerFlagsByRelativePath");
    const rs_plist *filters = rs_plist_get(exceptions, "platformFiltersByRelativePath");
    RS_EACH (file, folder->files)
        if (covers(excepted, file) != owned && !covers(copied, file))
            add_file(list,
                     (rs_build_file){
                         rs_inventory_keep(inventory, g_build_filename(folder->path, file, NULL)),
                         NULL, rs_plist_text(flags, file)},
                     rs_plist_get(filters, file));
}

rs_build_files rs_files_of_phase(rs_xcode *xcode, rs_build *build, const char *isa) {
    file_list list = {xcode, build, rs_build_words(build, "EXCLUDED_SOURCE_FILE_NAMES"),
                      rs_build_words(build, "INCLUDED_SOURCE_FILE_NAMES")};
    const rs_native_target *target = build->target;
    for (const rs_plist *id = rs_plist_items(target->object, "buildPhases"); id; id = id->next)
        if (rs_object_is(rs_project_object(target->project, id), isa))
            add_phase(&list, rs_project_object(target->project, id));
    RS_EACH (folder, target->project->synchronized)
        add_synchronized(&list, folder);
    return list.files;
}
