/* Looking at the disk. What builds on a Mac may spell a file in another letter case or normal
 * form than the file has, which other file systems do not forgive. */
#include "project/files.h"

#include "read/input.h"

#include <dirent.h>
#include <string.h>

static char *find_in_folder(const char *folder, const char *name) {
    char *path = g_build_filename(folder, name, NULL);
    if (g_file_test(path, G_FILE_TEST_EXISTS))
        return path;
    g_clear_pointer(&path, g_free);
    g_autofree char *wanted = rs_fold_name(name);
    g_autoptr(GDir) listing = g_dir_open(folder, 0, NULL);
    for (const char *other; listing && !path && (other = g_dir_read_name(listing));) {
        g_autofree char *folded = rs_fold_name(other);
        if (g_str_equal(folded, wanted) && !g_str_equal(other, name))
            path = g_build_filename(folder, other, NULL);
    }
    return path;
}

char *rs_find_on_disk(const char *path) {
    if (g_file_test(path, G_FILE_TEST_EXISTS))
        return g_strdup(path);
    g_auto(GStrv) names = g_strsplit(path, "/", -1);
    char *found = g_strdup(g_path_is_absolute(path) ? "/" : ".");
    for (char **name = names; *name && found; name++) {
        g_autofree char *folder = found;
        found = find_in_folder(folder, *name);
    }
    return found;
}

typedef struct {
    bool (*visit)(const rs_visit *entry, void *data);
    void *data;
    GHashTable *entered; /* links can lead back to a folder */
} walker;

static int compare_entries(const struct dirent **a, const struct dirent **b) {
    return strcmp((*a)->d_name, (*b)->d_name);
}

static int is_visible(const struct dirent *entry) {
    return entry->d_name[0] != '.';
}

/* The listing says enough of most entries to save a stat(). */
static rs_visit_kind kind_of(const struct dirent *listed, const char *path) {
    struct stat file;
    if (listed->d_type == DT_REG)
        return RS_VISIT_FILE;
    if (stat(path, &file) != 0)
        return RS_VISIT_BROKEN;
    if (S_ISDIR(file.st_mode))
        return RS_VISIT_FOLDER;
    return S_ISREG(file.st_mode) ? RS_VISIT_FILE : RS_VISIT_SPECIAL;
}

static void enter(walker *walk, const char *folder) {
    char *identity = rs_file_identity(folder);
    if (identity && !g_hash_table_add(walk->entered, identity))
        return;
    struct dirent **listing = NULL;
    int count = scandir(folder, &listing, is_visible, compare_entries);
    if (count < 0)
        walk->visit(&(rs_visit){folder, folder, RS_VISIT_CLOSED}, walk->data);
    for (int i = 0; i < count; i++) {
        g_autofree char *path = g_build_filename(folder, listing[i]->d_name, NULL);
        rs_visit entry = {path, listing[i]->d_name, kind_of(listing[i], path),
                          listing[i]->d_type == DT_LNK};
        if (walk->visit(&entry, walk->data) && entry.kind == RS_VISIT_FOLDER)
            enter(walk, path);
        free(listing[i]);
    }
    free((void *)listing);
}

void rs_walk(const char *folder, bool (*visit)(const rs_visit *entry, void *data), void *data) {
    g_autoptr(GHashTable) entered = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    enter(&(walker){visit, data, entered}, folder);
}
