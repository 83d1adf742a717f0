/* Finding the clangs that are installed, trying what they can do, and the report for `doctor`. */
#include "toolchain/compilers.h"

#include "read/clang/library.h"
#include "toolchain/platform.h"
#include "toolchain/process.h"

#include <glob.h>
#include <rewrite-scan/toolchain.h>
#include <stdlib.h>
#include <string.h>

/* Homebrew keeps LLVM off PATH. */
static const char *const kegs[] = {"/opt/homebrew/opt/llvm*/bin", "/usr/local/opt/llvm*/bin"};

static GStrv search_folders(void) {
    g_autoptr(GStrvBuilder) folders = g_strv_builder_new();
    g_auto(GStrv) path = g_strsplit(g_getenv("PATH") ? g_getenv("PATH") : "", ":", -1);
    for (char **folder = path; *folder; folder++)
        g_strv_builder_add(folders, *folder);
    for (size_t i = 0; i < G_N_ELEMENTS(kegs); i++) {
        glob_t found = {0};
        glob(kegs[i], 0, NULL, &found);
        for (size_t k = 0; k < found.gl_pathc; k++)
            g_strv_builder_add(folders, found.gl_pathv[k]);
        globfree(&found);
    }
    return g_strv_builder_end(folders);
}

/* N for clang-N, more than any N for clang, and 0 for another name. */
static guint64 rank(const char *name) {
    guint64 version = 0;
    if (g_str_has_prefix(name, "clang-"))
        g_ascii_string_to_unsigned(name + strlen("clang-"), 10, 1, G_MAXINT, &version, NULL);
    return g_str_equal(name, "clang") ? G_MAXUINT : version;
}

static int by_rank(const void *a, const void *b) {
    guint64 first = rank(*(char *const *)a), second = rank(*(char *const *)b);
    return (first < second) - (first > second);
}

static GPtrArray *compiler_names(const char *folder) {
    GPtrArray *names = g_ptr_array_new_with_free_func(g_free);
    g_autoptr(GDir) listing = g_dir_open(folder, 0, NULL);
    for (const char *name; listing && (name = g_dir_read_name(listing));)
        if (rank(name) > 0)
            g_ptr_array_add(names, g_strdup(name));
    g_ptr_array_sort(names, by_rank);
    return names;
}

char **rs_find_compilers(void) {
    g_autoptr(GStrvBuilder) compilers = g_strv_builder_new();
    g_autoptr(GHashTable) seen = g_hash_table_new_full(g_str_hash, g_str_equal, free, NULL);
    g_auto(GStrv) folders = search_folders();
    for (char **folder = folders; *folder; folder++) {
        /* A relative entry would run a program that came with the sources. */
        if (!g_path_is_absolute(*folder))
            continue;
        g_autoptr(GPtrArray) names = compiler_names(*folder);
        for (guint i = 0; i < names->len; i++) {
            g_autofree char *path = g_build_filename(*folder, names->pdata[i], NULL);
            char *real = g_file_test(path, G_FILE_TEST_IS_EXECUTABLE) ? realpath(path, NULL) : NULL;
            if (real && g_hash_table_add(seen, real))
                g_strv_builder_add(compilers, path);
        }
    }
    return g_strv_builder_end(compilers);
}

bool rs_has_rewriter(const char *compiler) {
    /* A child's standard input is empty, and an empty file is rewritten into the preamble. */
    const char *arguments[] = {compiler,
                               "-cc1",
                               "-rewrite-objc",
                               "-fobjc-runtime=ios-15.0",
                               "-x",
                               "objective-c",
                               "-",
                               "-o",
                               "-",
                               NULL};
    g_auto(rs_process) process = rs_process_run(arguments, NULL, 0);
    return process.succeeded && strstr(process.output, "objc_msgSend");
}

/* ---- The report ---- */

static rs_compiler describe(const char *path) {
    g_auto(rs_process) clang = rs_process_run((const char *[]){path, "--version", NULL}, NULL, 0);
    return (rs_compiler){g_strdup(path), clang.succeeded ? rs_first_line(clang.output) : NULL,
                         rs_has_rewriter(path)};
}

static void find_sdks(rs_toolchain *toolchain, const char *const *flags) {
    const char *ios_problem = NULL, *macos_problem = NULL;
    toolchain->ios_sdk = g_strdup(rs_find_sdk(rs_platform_named("iphoneos"), &ios_problem));
    toolchain->macos_sdk = g_strdup(rs_find_sdk(rs_platform_named("macosx"), &macos_problem));
    toolchain->xcrun_error = g_strdup(ios_problem ? ios_problem : macos_problem);
    const char *named = rs_sdk_in(flags) ? rs_sdk_in(flags) : rs_sdkroot();
    toolchain->named_sdk = g_strdup(named);
    toolchain->named_sdk_problem = named ? g_strdup(rs_sdk_problem(named)) : NULL;
}

rs_toolchain *rs_toolchain_find_with(const rs_options *options) {
    rs_toolchain *toolchain = g_new0(rs_toolchain, 1);
    toolchain->libclang = g_strdup(rs_libclang_version());
    toolchain->libclang_problem = g_strdup(rs_libclang_problem());

    g_auto(GStrv) paths = rs_find_compilers();
    toolchain->compiler_count = g_strv_length(paths);
    toolchain->compilers = g_new(rs_compiler, toolchain->compiler_count);
    for (size_t i = 0; paths[i]; i++)
        toolchain->compilers[i] = describe(paths[i]);
    find_sdks(toolchain, options ? options->clang_flags : NULL);
    return toolchain;
}

rs_toolchain *rs_toolchain_find(void) {
    return rs_toolchain_find_with(NULL);
}

void rs_toolchain_free(rs_toolchain *toolchain) {
    if (!toolchain)
        return;
    for (size_t i = 0; i < toolchain->compiler_count; i++) {
        g_free(toolchain->compilers[i].path);
        g_free(toolchain->compilers[i].version);
    }
    g_free(toolchain->compilers);
    g_free(toolchain->libclang);
    g_free(toolchain->libclang_problem);
    g_free(toolchain->ios_sdk);
    g_free(toolchain->macos_sdk);
    g_free(toolchain->xcrun_error);
    g_free(toolchain->named_sdk);
    g_free(toolchain->named_sdk_problem);
    g_free(toolchain);
}
