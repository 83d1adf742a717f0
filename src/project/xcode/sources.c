/* A build's Objective-C sources, and the flags that Xcode would compile each with. Only the
 * settings that bear on what the code means are turned into flags. */
#include "project/xcode/builds.h"

#include "base/paths.h"
#include "project/files.h"
#include "project/flags.h"

#include <string.h>

typedef struct {
    rs_xcode *xcode;
    rs_build *build;
    rs_names words;
    GHashTable *folders; /* those on the search path so far, each with its flag */
} command;

static void add(command *line, const char *word) {
    RS_APPEND(line->xcode->inventory->arena, line->words, word);
}

static bool is_off(rs_build *build, const char *setting) {
    return g_str_equal(rs_build_setting(build, setting), "NO");
}

static void add_value(command *line, const char *flag, const char *setting) {
    const char *value = rs_build_setting(line->build, setting);
    if (*value && !g_str_equal(value, "compiler-default"))
        add(line, rs_format_text(line->xcode->inventory->arena, "%s%s", flag, value));
}

static void add_target(command *line) {
    const rs_xcode_platform *platform = line->build->platform;
    if (!platform)
        return;
    const char *os = platform->os;
    const char *version = rs_build_setting(line->build, platform->deployment_setting);
    if (!g_ascii_isdigit(*version) || version[strspn(version, "0123456789.")])
        version = platform->usual_version;
    /* Old pods say 4.3, which has no weak references. No 64-bit device ran less than 7. */
    if (g_str_equal(os, "ios") && g_ascii_strtoull(version, NULL, 10) < 7)
        version = "7";
    if (g_str_equal(os, "xros")) { /* not every libclang knows it, and its code is as for iOS */
        os = "ios";
        version = "17";
    }
    const char *arch = line->build->arch;
    bool simulator = !g_str_equal(os, "macos") && (g_str_has_prefix(arch, "x86") || *arch == 'i');
    add(line, "-target");
    add(line, rs_format_text(line->xcode->inventory->arena, "%s-apple-%s%s%s", arch, os, version,
                             simulator ? "-simulator" : ""));
}

static void add_language(command *line, bool cxx) {
    static const char *const switches[][2] = {
        {"CLANG_ENABLE_OBJC_WEAK", "-fobjc-weak"},
        {"CLANG_ENABLE_MODULES", "-fmodules"},
        {"GCC_CHAR_IS_UNSIGNED_CHAR", "-funsigned-char"},
        {"GCC_SHORT_ENUMS", "-fshort-enums"},
        {"ENABLE_STRICT_OBJC_MSGSEND", "-DOBJC_OLD_DISPATCH_PROTOTYPES=0"},
    };
    rs_build *build = line->build;
    if (rs_build_is_on(build, "CLANG_ENABLE_OBJC_ARC"))
        add(line, "-fobjc-arc");
    else if (is_off(build, "CLANG_ENABLE_OBJC_ARC") || !build->lacks_config)
        add(line, "-fno-objc-arc");
    for (size_t i = 0; i < G_N_ELEMENTS(switches); i++)
        if (rs_build_is_on(build, switches[i][0]))
            add(line, switches[i][1]);
    if (is_off(build, "ENABLE_NS_ASSERTIONS"))
        add(line, "-DNS_BLOCK_ASSERTIONS=1");
    add_value(line, "-O", "GCC_OPTIMIZATION_LEVEL");
    add_value(line, "-std=", cxx ? "CLANG_CXX_LANGUAGE_STANDARD" : "GCC_C_LANGUAGE_STANDARD");
    if (cxx)
        add(line, "-stdlib=libc++");
}

static void add_macros(command *line, const char *setting) {
    rs_names macros = rs_build_words(line->build, setting);
    RS_EACH (macro, macros) {
        add(line, "-D");
        add(line, macro);
    }
}

/* Every import tries each folder, so those that are repeated or not there are left out. */
static void add_folder(command *line, const char *flag, const char *folder) {
    rs_inventory *inventory = line->xcode->inventory;
    bool in_sdk = *folder == '=';
    if (in_sdk ? !g_str_equal(flag, "-I") : !g_file_test(folder, G_FILE_TEST_IS_DIR))
        return;

    if (!g_hash_table_add(line->folders,
                          (void *)rs_inventory_keep(inventory, g_strconcat(flag, folder, NULL))))
        return;
    add(line, flag);
    add(line, folder);
    if (!in_sdk && !g_str_equal(flag, "-F"))
        rs_inventory_add_header_folder(inventory, rs_spell_path(inventory, folder));
}

static void add_folders(command *line, const char *flag, const char *setting) {
    rs_names folders = rs_search_paths(line->xcode, line->build, setting, !g_str_equal(flag, "-F"));
    RS_EACH (folder, folders)
        add_folder(line, flag, folder);
}

/* Xcode's header map lets a target import any header of its project by its bare name. The reader
 * finds those by itself, but where two have one name, it must be told which is the project's. */
static void add_header_map(command *line) {
    const rs_names *headers = &line->build->target->project->headers;
    if (is_off(line->build, "USE_HEADERMAP"))
        return;
    g_autoptr(GHashTable) counts = g_hash_table_new(g_str_hash, g_str_equal);
    g_autoptr(GPtrArray) contested = g_ptr_array_new();
    RS_EACH (header, *headers) {
        const char *name = rs_file_name(header);
        if (!rs_header_has_namesake(line->xcode->inventory, name) || g_str_has_suffix(name, ".pch"))
            continue;
        guint count = GPOINTER_TO_UINT(g_hash_table_lookup(counts, name));
        g_hash_table_insert(counts, (void *)name, GUINT_TO_POINTER(count + 1));
        g_ptr_array_add(contested, (void *)header);
    }
    for (guint i = 0; i < contested->len; i++) {
        const char *header = contested->pdata[i];
        if (GPOINTER_TO_UINT(g_hash_table_lookup(counts, rs_file_name(header))) == 1)
            add_folder(line, "-iquote",
                       rs_inventory_keep(line->xcode->inventory, g_path_get_dirname(header)));
    }
}

/* CocoaPods names its folders with -isystem to silence warnings. That would make its headers the
 * SDK's, so here they become ordinary ones. */
static void add_written_flags(command *line, const rs_names *words) {
    static const char *const searches[][2] = {{"-isystem", "-I"},
                                              {"-I", "-I"},
                                              {"-iframework", "-F"},
                                              {"-F", "-F"},
                                              {"-iquote", "-iquote"}};
    for (size_t i = 0; i < words->count; i++) {
        const char *word = words->items[i];
        size_t kind = 0;
        while (kind < G_N_ELEMENTS(searches) && !g_str_has_prefix(word, searches[kind][0]))
            kind++;
        if (kind < G_N_ELEMENTS(searches)) {
            const char *folder = word + strlen(searches[kind][0]);
            if (!*folder && i + 1 < words->count)
                folder = words->items[++i];
            add_folder(line, searches[kind][1], rs_build_path(line->xcode, line->build, folder));
        } else if (!g_str_has_prefix(word, "-fmodule-map-file=" RS_BUILD_FOLDER)) {
            add(line, word);
        }
    }
}

static const char *find_prefix_header(rs_xcode *xcode, rs_build *build) {
    const char *written = rs_build_setting(build, "GCC_PREFIX_HEADER");
    if (!*written)
        return NULL;
    const char *path = rs_build_path(xcode, build, written);
    const char *name = rs_file_name(path);
    /* /System/Library/Frameworks/AppKit.framework/Headers/AppKit.h is <AppKit/AppKit.h>. */
    if (*path == '=' || g_str_has_prefix(path, "/System/Library/"))
        return rs_format_text(xcode->inventory->arena, "%.*s/%s", (int)strcspn(name, "."), name,
                              name);
    const char *found = rs_inventory_keep(xcode->inventory, rs_find_on_disk(path));
    if (!found)
        rs_note_missing_file(xcode, build, RS_UNRESOLVED_FILE, path);
    return found;
}

/* They pass the same filter as a compile command. It wants absolute paths, which are then spelled
 * as the user's are, so that a header has one name in the report. */
static void add_filtered(GPtrArray *flags, command *line) {
    rs_inventory *inventory = line->xcode->inventory;
    add(line, NULL);
    rs_add_meaningful_flags(flags, (char **)line->words.items,
                            line->build->target->project->folder);
    for (guint i = 1; i < flags->len; i++) {
        char *path = flags->pdata[i];
        if (!g_str_equal(flags->pdata[i - 1], "-D")) {
            flags->pdata[i] = g_strdup(rs_spell_path(inventory, path));
            g_free(path);
        }
    }
}

static const char *const *kept(rs_xcode *xcode, const GPtrArray *flags) {
    return rs_copy_words(xcode->inventory->arena, (const char *const *)flags->pdata, flags->len);
}

const char *const *rs_shared_flags(rs_xcode *xcode, rs_build *build, bool cxx) {
    command line = {xcode, build, .folders = rs_inventory_table(xcode->inventory)};
    add_target(&line);
    add_language(&line, cxx);
    add_macros(&line, "GCC_PREPROCESSOR_DEFINITIONS");
    add_header_map(&line);
    add_folders(&line, rs_build_is_on(build, "ALWAYS_SEARCH_USER_PATHS") ? "-I" : "-iquote",
                "USER_HEADER_SEARCH_PATHS");
    add_folders(&line, "-I", "HEADER_SEARCH_PATHS");
    add_folders(&line, "-I", "SYSTEM_HEADER_SEARCH_PATHS");
    add_folders(&line, "-F", "FRAMEWORK_SEARCH_PATHS");
    add_folders(&line, "-F", "SYSTEM_FRAMEWORK_SEARCH_PATHS");
    rs_names other = rs_build_words(build, cxx ? "OTHER_CPLUSPLUSFLAGS" : "OTHER_CFLAGS");
    add_written_flags(&line, &other);
    add_macros(&line, "GCC_PREPROCESSOR_DEFINITIONS_NOT_USED_IN_PRECOMPS");
    if (build->prefix_header) {
        add(&line, "-include");
        add(&line, build->prefix_header);
    }
    g_autoptr(GPtrArray) flags = g_ptr_array_new_with_free_func(g_free);
    add_filtered(flags, &line);
    if (build->kind == RS_TARGET_TESTS) { /* XCTest lies beside the SDK */
        g_ptr_array_add(flags, g_strdup("-iframeworkwithsysroot"));
        g_ptr_array_add(flags, g_strdup("/../../Library/Frameworks"));
    }
    return kept(xcode, flags);
}

static const char *const *with_own_flags(rs_xcode *xcode, rs_build *build,
                                         const char *const *shared, const char *own) {
    g_autoptr(GPtrArray) flags = g_ptr_array_new_with_free_func(g_free);
    for (; *shared; shared++)
        g_ptr_array_add(flags, g_strdup(*shared));
    command line = {xcode, build, .folders = rs_inventory_table(xcode->inventory)};
    rs_names words = rs_expand_words(&build->settings, own);
    add_written_flags(&line, &words);
    add_filtered(flags, &line);
    return kept(xcode, flags);
}

/* `known` keeps each list, so that files with equal flags share one. */
static const char *const *flags_of(rs_xcode *xcode, rs_build *build, bool cxx, GHashTable *known,
                                   const char *own) {
    const char *const *flags = g_hash_table_lookup(known, own);
    if (flags)
        return flags;
    flags = *own ? with_own_flags(xcode, build, flags_of(xcode, build, cxx, known, ""), own)
                 : rs_shared_flags(xcode, build, cxx);
    g_hash_table_insert(known, (void *)own, (void *)flags);
    return flags;
}

/* The file's type or the target's setting may make Objective-C++ of a .m file. */
static bool is_forced_cxx(const rs_build_file *file, const char *compile_as) {
    const char *type = rs_plist_text(file->reference, "explicitFileType");
    return g_str_has_suffix(file->path, ".m") &&
           g_strcmp0(g_str_has_prefix(compile_as, "sourcecode.") ? compile_as : type,
                     "sourcecode.cpp.objcpp") == 0;
}

void rs_find_sources(rs_xcode *xcode, rs_build *build) {
    rs_inventory *inventory = xcode->inventory;
    RS_EACH (path, build->missing_configs)
        rs_note_missing_file(xcode, build, RS_UNRESOLVED_FILE, path);
    build->prefix_header = find_prefix_header(xcode, build);
    const char *compile_as = rs_build_setting(build, "GCC_INPUT_FILETYPE");
    /* For Objective-C and Objective-C++: a file's own flags to all that it gets. */
    GHashTable *variants[2] = {rs_inventory_table(inventory), rs_inventory_table(inventory)};
    g_autoptr(GHashTable) seen = g_hash_table_new(NULL, NULL);
    rs_build_files files = rs_files_of_phase(xcode, build, "PBXSourcesBuildPhase");
    RS_EACH (file, files) {
        if (g_str_has_suffix(file->path, ".swift") && !rs_is_excluded(inventory, file->path))
            rs_note_lack(xcode, build, RS_UNRESOLVED_SWIFT, rs_spell_path(inventory, file->path));
        if (!rs_is_source(file->path) || rs_is_excluded(inventory, file->path))
            continue;
        rs_build_source source = {rs_inventory_find(inventory, file->path),
                                  .unordered = !file->reference};
        if (!source.file)
            rs_note_missing_file(xcode, build, RS_UNRESOLVED_FILE, file->path);
        if (!source.file || !g_hash_table_add(seen, source.file))
            continue;
        bool forced = is_forced_cxx(file, compile_as);
        bool cxx = forced || !g_str_has_suffix(file->path, ".m");
        const char *own = file->flags ? file->flags : "";
        if (forced)
            own = rs_format_text(inventory->arena, "-x objective-c++ %s", own);
        source.flags = flags_of(xcode, build, cxx, variants[cxx], own);
        RS_APPEND(inventory->arena, build->sources, RS_COPY(inventory->arena, &source));
    }
}
