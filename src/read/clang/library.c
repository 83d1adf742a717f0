/* Choosing a libclang and loading it. A run that parses nothing never pays for that. */
#include "read/clang/library.h"

#include <glib.h>
#include <gmodule.h>
#include <stdlib.h>
#include <string.h>

enum { OLDEST_VERSION = 14 };

#define ADVICE                                                                                     \
    "install Xcode or its Command Line Tools (macOS) or libclang-dev (Debian), or name a "         \
    "libclang of version 14 or "                                                                   \
    "later in REWRITE_SCAN_LIBCLANG"

static struct {
    GModule *module;
    char *problem, *version, *folder;
    CXIndex index;
    bool missed;
} library;

/* Xcode's matches the SDK and the flags of the user's projects. The folders are in the order in
 * which xcode-select looks. */
static char *find_in_xcode(void) {
    const char *const developer_folders[] = {g_getenv("DEVELOPER_DIR"), "/var/db/xcode_select_link",
                                             "/Applications/Xcode.app",
                                             "/Library/Developer/CommandLineTools"};
    static const char *const toolchains[] = {
        "Contents/Developer/Toolchains/XcodeDefault.xctoolchain",
        "Toolchains/XcodeDefault.xctoolchain", ""};
    for (size_t i = 0; i < G_N_ELEMENTS(developer_folders); i++) {
        for (size_t j = 0; developer_folders[i] && j < G_N_ELEMENTS(toolchains); j++) {
            g_autofree char *path = g_build_filename(developer_folders[i], toolchains[j],
                                                     "usr/lib/libclang.dylib", NULL);
            if (g_path_is_absolute(path) && g_file_test(path, G_FILE_TEST_EXISTS))
                return g_steal_pointer(&path);
        }
    }
    return NULL;
}

static void *choose(G_GNUC_UNUSED void *nothing) {
    const char *named = g_getenv("REWRITE_SCAN_LIBCLANG");
    char *path = named && *named ? g_strdup(named) : find_in_xcode();
    return path ? path : g_strdup(RS_BUILT_WITH_LIBCLANG);
}

const char *rs_libclang_path(void) {
    static GOnce once = G_ONCE_INIT;
    return g_once(&once, choose, NULL);
}

/* Debian keeps the library apart from its headers, and links to it from their folder. */
static char *find_folder(const char *path, long version) {
    g_autofree char *real = realpath(path, NULL);
    g_autofree char *debians = g_strdup_printf("/usr/lib/llvm-%ld/lib/libclang.so", version);
    const char *const libraries[] = {path, real ? real : path, debians};
    for (size_t i = 0; i < G_N_ELEMENTS(libraries); i++) {
        g_autofree char *folder = g_path_get_dirname(libraries[i]);
        g_autofree char *headers = g_build_filename(folder, "clang", NULL);
        if (strchr(libraries[i], '/') && g_file_test(headers, G_FILE_TEST_IS_DIR))
            return g_steal_pointer(&folder);
    }
    return g_path_get_dirname(RS_BUILT_WITH_LIBCLANG);
}

static void *symbol(const char *name) {
    void *address = NULL;
    return g_module_symbol(library.module, name, &address) ? address : NULL;
}

/* NULL if the library is no libclang. */
static char *ask_version(void) {
    CXString (*get_version)(void) = symbol("clang_getClangVersion");
    const char *(*characters)(CXString) = symbol("clang_getCString");
    void (*dispose)(CXString) = symbol("clang_disposeString");
    if (!get_version || !characters)
        return NULL;
    CXString text = get_version();
    char *version = g_strdup(characters(text));
    if (dispose)
        dispose(text);
    return version;
}

/* Gives the problem, or NULL. */
static char *open_library(const char *path) {
    library.module = g_module_open(path, G_MODULE_BIND_LAZY | G_MODULE_BIND_LOCAL);
    if (!library.module)
        return g_strdup_printf("libclang cannot be loaded (%s); " ADVICE, g_module_error());
    g_autofree char *version = ask_version();
    CXIndex (*create_index)(int, int) = symbol("clang_createIndex");
    const char *number = version ? strstr(version, "version ") : NULL;
    long major = number ? strtol(number + strlen("version "), NULL, 10) : 0;
    if (number && major < OLDEST_VERSION)
        return g_strdup_printf("%s is too old (%s); " ADVICE, path, version);
    if (!version || !create_index)
        return g_strdup_printf("%s is not a libclang; " ADVICE, path);
    library.version = g_steal_pointer(&version);
    library.folder = find_folder(path, major);
    library.index = create_index(/* skip precompiled declarations */ 1, /* print errors */ 0);
    return NULL;
}

static void *load(G_GNUC_UNUSED void *nothing) {
    library.problem = open_library(rs_libclang_path());
    return NULL;
}

const char *rs_libclang_problem(void) {
    static GOnce once = G_ONCE_INIT;
    g_once(&once, load, NULL);
    return library.problem;
}

static void *load_aside(G_GNUC_UNUSED void *nothing) {
    return (void *)rs_libclang_problem();
}

void rs_libclang_preload(void) {
    GThread *thread = g_thread_try_new("libclang", load_aside, NULL, NULL);
    if (thread)
        g_thread_unref(thread);
}

const char *rs_libclang_version(void) {
    return rs_libclang_problem() ? NULL : library.version;
}

const char *rs_libclang_folder(void) {
    return rs_libclang_problem() ? "" : library.folder;
}

CXIndex rs_libclang_index(void) {
    library.missed = rs_libclang_problem() != NULL;
    return library.index;
}

bool rs_libclang_was_missed(void) {
    return library.missed;
}

void *rs_libclang_function(const char *name) {
    void *function = rs_libclang_problem() ? NULL : symbol(name);
    if (!function)
        g_error("%s has no %s; " ADVICE, rs_libclang_path(), name);
    return function;
}
