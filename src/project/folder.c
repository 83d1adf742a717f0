#include "project/folder.h"

#include "read/input.h"
#include "read/rewritten/reader.h"

#include <dirent.h>
#include <string.h>

struct walk {
    GPtrArray *inputs, *header_folders;
    GHashTable *visited; /* links can lead back to a folder */
    guint headers_checksum;
};

static int compare_names(const void *a, const void *b) {
    return strcmp(*(char *const *)a, *(char *const *)b);
}

/* Hidden names are other programs' business: .git, .build, and the ._X.m that macOS leaves. An
 * ordinary file of another kind is not worth a stat(). */
static bool may_matter(const struct dirent *entry) {
    const char *name = entry->d_name;
    return name[0] != '.' && (entry->d_type != DT_REG || rs_is_source(name) || rs_is_header(name) ||
                              g_str_has_suffix(name, ".cpp"));
}

/* NULL if the folder cannot be opened. */
static GPtrArray *sorted_names(const char *folder) {
    DIR *opened = opendir(folder);
    if (!opened)
        return NULL;
    GPtrArray *names = g_ptr_array_new_with_free_func(g_free);
    for (const struct dirent *entry; (entry = readdir(opened));)
        if (may_matter(entry))
            g_ptr_array_add(names, g_strdup(entry->d_name));
    closedir(opened);
    g_ptr_array_sort(names, compare_names);
    return names;
}

/* What cannot be opened may be the rewriter's, so it is not passed over in silence. */
static bool may_be_rewritten(const char *path) {
    g_autoptr(GBytes) text = rs_load_input(path);
    size_t length = 0;
    const char *bytes = text ? g_bytes_get_data(text, &length) : NULL;
    return !text || (length > 0 && rs_looks_rewritten(bytes, length));
}

static bool is_input(const char *path, const struct stat *file) {
    if (!file) /* a link that leads nowhere */
        return rs_is_source(path);
    return S_ISREG(file->st_mode) &&
           (rs_is_source(path) || (g_str_has_suffix(path, ".cpp") && may_be_rewritten(path)));
}

/* Gives whether the folder itself holds a header. */
static bool visit(struct walk *walk, const char *folder) {
    char *identity = rs_file_identity(folder);
    if (identity && !g_hash_table_add(walk->visited, identity))
        return false;
    g_autoptr(GPtrArray) names = sorted_names(folder);
    if (!names) {
        g_ptr_array_add(walk->inputs, g_strdup(folder));
        return false;
    }

    bool holds_header = false, child_holds_header = false; /* "X.h", and <Child/X.h> */
    for (guint i = 0; i < names->len; i++) {
        g_autofree char *path = g_build_filename(folder, names->pdata[i], NULL);
        struct stat file;
        bool exists = stat(path, &file) == 0;
        if (exists && S_ISDIR(file.st_mode)) {
            child_holds_header |= visit(walk, path);
        } else if (rs_is_header(path)) {
            holds_header = true;
            walk->headers_checksum = walk->headers_checksum * 31 + g_str_hash(path);
        } else if (is_input(path, exists ? &file : NULL)) {
            g_ptr_array_add(walk->inputs, g_steal_pointer(&path));
        }
    }
    if (holds_header || child_holds_header)
        g_ptr_array_add(walk->header_folders, g_strdup(folder));
    return holds_header;
}

guint rs_list_folder(const char *folder, GPtrArray *inputs, GPtrArray *header_folders) {
    g_autoptr(GHashTable) visited = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    struct walk walk = {inputs, header_folders, visited};
    if (visit(&walk, folder))
        g_ptr_array_add(header_folders, g_build_filename(folder, "..", NULL));
    return walk.headers_checksum;
}
