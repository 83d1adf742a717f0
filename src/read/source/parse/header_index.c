#include "read/source/parse/header_index.h"

#include <glib.h>
#include <rewrite-scan/model.h>
#include <string.h>

/* They are all listed under this name. */
#define PREFIX_HEADERS ".pch"

static struct {
    char **folders;
    GHashTable *paths; /* file name to GPtrArray of paths */
} headers;

void rs_use_header_folders(const char *const *folders) {
    static const char *const none[] = {NULL};
    folders = folders ? folders : none;
    if (headers.folders && g_strv_equal((const char *const *)headers.folders, folders))
        return;
    g_strfreev(headers.folders);
    headers.folders = g_strdupv((char **)folders);
    g_clear_pointer(&headers.paths, g_hash_table_unref);
}

static void list_folder(const char *folder) {
    g_autoptr(GDir) listing = g_dir_open(folder, 0, NULL);
    for (const char *name; listing && (name = g_dir_read_name(listing));) {
        if (rs_is_source(name))
            continue;
        const char *key = g_str_has_suffix(name, PREFIX_HEADERS) ? PREFIX_HEADERS : name;
        GPtrArray *paths = g_hash_table_lookup(headers.paths, key);
        if (!paths) {
            paths = g_ptr_array_new_with_free_func(g_free);
            g_hash_table_insert(headers.paths, g_strdup(key), paths);
        }
        g_ptr_array_add(paths, g_build_filename(folder, name, NULL));
    }
}

static void list_folders(void) {
    if (headers.paths)
        return;
    headers.paths =
        g_hash_table_new_full(g_str_hash, g_str_equal, g_free, (GDestroyNotify)g_ptr_array_unref);
    for (char **folder = headers.folders; *folder; folder++)
        list_folder(*folder);
}

static size_t fit(const char *path, const char *name, const char *importer) {
    size_t shared_folders = 0;
    for (size_t i = 0; path[i] && path[i] == importer[i]; i++)
        shared_folders += path[i] == '/';
    return shared_folders + (g_str_has_suffix(path, name) ? strlen(importer) : 0);
}

char *rs_find_header(const char *name, const char *importer) {
    list_folders();
    const char *slash = strrchr(name, '/');
    const char *key = g_str_has_suffix(name, PREFIX_HEADERS) ? PREFIX_HEADERS
                      : slash                                ? slash + 1
                                                             : name;
    const GPtrArray *paths = g_hash_table_lookup(headers.paths, key);
    const char *best = NULL;
    for (guint i = 0; paths && i < paths->len; i++)
        if (!best || fit(paths->pdata[i], name, importer) > fit(best, name, importer))
            best = paths->pdata[i];
    return best && g_file_test(best, G_FILE_TEST_IS_REGULAR) ? g_strdup(best) : NULL;
}

/* The length of the folder that a prefix header serves, if `source` is in it; else 0. */
static size_t reach_of(const char *header, const char *source) {
    g_autofree char *absolute = g_canonicalize_filename(header, NULL);
    *strrchr(absolute, '/') = '\0';
    if (g_str_has_suffix(absolute, "/Supporting Files"))
        *strrchr(absolute, '/') = '\0';
    size_t length = strlen(absolute);
    return strncmp(source, absolute, length) == 0 && source[length] == '/' ? length + 1 : 0;
}

char *rs_find_prefix_header(const char *source) {
    list_folders();
    const GPtrArray *paths = g_hash_table_lookup(headers.paths, PREFIX_HEADERS);
    g_autofree char *absolute = g_canonicalize_filename(source, NULL);
    const char *best = NULL;
    size_t longest = 0;
    for (guint i = 0; paths && i < paths->len; i++) {
        const char *path = paths->pdata[i];
        size_t reach = reach_of(path, absolute);
        if (reach > longest || (best && reach == longest && strcmp(path, best) < 0)) {
            best = path;
            longest = reach;
        }
    }
    return best && g_file_test(best, G_FILE_TEST_IS_REGULAR) ? g_strdup(best) : NULL;
}
