/* The state of a footprint has two parts. One is the content of each file that was read. The other
 * is where each header name leads, so that a header that appears, or hides another, counts too. */
#include "workers/disk.h"

#include "base/arena.h"
#include "base/paths.h"

#include <string.h>
#include <sys/stat.h>

#ifdef __APPLE__
#define st_ctim st_ctimespec
#endif

/* In microseconds: how far a file's stamp can lag, and on a volume that counts whole seconds. */
enum { CLOCK_TICK = 10000, COARSE_TICK = 2 * G_USEC_PER_SEC };

typedef struct {
    rs_disk_state state;
    struct stat status; /* all zero if there is no such file */
    gint64 hashed_at;
    unsigned look;
} content;

typedef struct {
    const char *path;
    bool of_headers;    /* one of the header folders, which are searched by file name */
    const void *marked; /* by the footprint that is being looked at */
} folder;

typedef struct {
    folder *folder;
    const char *name;
} entry;
typedef RS_LIST(entry) entries;

struct rs_disk {
    const char *const *header_folders;
    unsigned look;
    GHashTable *contents; /* by path */
    /* The rest lasts for one look. */
    rs_arena *arena;
    GHashTable *folders;    /* by path */
    GHashTable *by_name;    /* from a folded name to its entries in those folders */
    GHashTable *footprints; /* to their state */
};

rs_disk *rs_disk_new(void) {
    rs_disk *disk = g_new(rs_disk, 1);
    *disk = (rs_disk){.look = 1,
                      .contents = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, g_free),
                      .arena = rs_arena_new(),
                      .folders = g_hash_table_new(g_str_hash, g_str_equal),
                      .by_name = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL),
                      .footprints = g_hash_table_new(NULL, NULL)};
    return disk;
}

void rs_disk_free(rs_disk *disk) {
    g_hash_table_unref(disk->contents);
    g_hash_table_unref(disk->folders);
    g_hash_table_unref(disk->by_name);
    g_hash_table_unref(disk->footprints);
    rs_arena_free(disk->arena);
    g_free(disk);
}

void rs_disk_look_again(rs_disk *disk) {
    disk->look++;
    g_hash_table_remove_all(disk->folders);
    g_hash_table_remove_all(disk->by_name);
    g_hash_table_remove_all(disk->footprints);
    rs_arena_free(disk->arena);
    disk->arena = rs_arena_new();
}

void rs_disk_use_header_folders(rs_disk *disk, const char *const *folders) {
    disk->header_folders = folders;
    rs_disk_look_again(disk);
}

/* ---- Contents ---- */

/* The latest that it can have changed. Unlike the time of the last write, no program can set it. */
static gint64 change_time(const struct stat *status) {
    struct timespec stamp = status->st_ctim;
    return (gint64)stamp.tv_sec * G_USEC_PER_SEC + stamp.tv_nsec / 1000 +
           (stamp.tv_nsec ? CLOCK_TICK : COARSE_TICK);
}

static struct stat status_of(const char *path) {
    struct stat status;
    return stat(path, &status) == 0 ? status : (struct stat){0};
}

rs_disk_state rs_disk_content(rs_disk *disk, const char *path) {
    content *known = g_hash_table_lookup(disk->contents, path);
    if (!known)
        g_hash_table_insert(disk->contents, g_strdup(path), known = g_new0(content, 1));
    if (known->look == disk->look)
        return known->state;
    known->look = disk->look;
    struct stat status = status_of(path);
    if (status.st_ino == known->status.st_ino && status.st_size == known->status.st_size &&
        change_time(&status) == change_time(&known->status) &&
        change_time(&status) < known->hashed_at)
        return known->state;
    g_autofree char *bytes = NULL;
    size_t length = 0;
    known->hashed_at = g_get_real_time();
    bool readable = S_ISREG(status.st_mode) && g_file_get_contents(path, &bytes, &length, NULL);
    known->status = status;
    known->state = (rs_disk_state){readable ? rs_hash_of(bytes, length) : (rs_hash){{0}},
                                   change_time(&status)};
    return known->state;
}

/* ---- Names ---- */

/* <X/Y.h> may be in X.framework. Any prefix header may come to serve a source. */
static char *index_key(const char *name, size_t length) {
    g_autofree char *part = g_strndup(name, length);
    char *key = rs_fold_name(part);
    if (g_str_has_suffix(key, ".framework"))
        *strrchr(key, '.') = '\0';
    else if (g_str_has_suffix(key, ".pch"))
        g_strlcpy(key, ".pch", sizeof ".pch");
    return key;
}

static folder *list_folder(rs_disk *disk, const char *path) {
    folder *listed = g_hash_table_lookup(disk->folders, path);
    if (listed)
        return listed;
    listed = RS_COPY(disk->arena, &(folder){rs_copy_bytes(disk->arena, path)});
    g_hash_table_insert(disk->folders, (void *)listed->path, listed);
    g_autoptr(GDir) listing = g_dir_open(*path ? path : ".", 0, NULL);
    for (const char *name; listing && (name = g_dir_read_name(listing));) {
        g_autofree char *key = index_key(name, strlen(name));
        entries *namesakes = g_hash_table_lookup(disk->by_name, key);
        if (!namesakes)
            g_hash_table_insert(disk->by_name, g_steal_pointer(&key),
                                namesakes = RS_NEW(disk->arena, entries));
        RS_APPEND(disk->arena, *namesakes,
                  RS_COPY(disk->arena, (&(entry){listed, rs_copy_bytes(disk->arena, name)})));
    }
    return listed;
}

/* A copy, since listing a further folder may add to the list. */
static entries entries_named(const rs_disk *disk, const char *name, size_t length) {
    g_autofree char *key = index_key(name, length);
    const entries *found = g_hash_table_lookup(disk->by_name, key);
    return found ? *found : (entries){0};
}

/* Adds to `found` the paths that `rest` leads to from `start`. */
static void follow(rs_disk *disk, const char *start, const char *rest, GPtrArray *found) {
    rest += strspn(rest, "/");
    size_t length = strcspn(rest, "/");
    if (length == 0) {
        g_ptr_array_add(found, g_strdup(start));
    } else if (g_str_has_suffix(start, ".framework")) {
        g_autofree char *public = g_build_filename(start, "Headers", NULL),
                        *private = g_build_filename(start, "PrivateHeaders", NULL);
        follow(disk, public, rest, found);
        follow(disk, private, rest, found);
    } else if (strspn(rest, ".") == length) {
        g_autofree char *step = g_strndup(rest, length),
                        *next = g_build_filename(start, step, NULL);
        follow(disk, next, rest + length, found);
    } else {
        const folder *parent = list_folder(disk, start);
        entries namesakes = entries_named(disk, rest, length);
        RS_EACH (child, namesakes) {
            g_autofree char *next =
                child->folder == parent ? g_build_filename(start, child->name, NULL) : NULL;
            if (next)
                follow(disk, next, rest + length, found);
        }
    }
}

/* The folders of `footprint` are marked. */
static void find_in_folders(rs_disk *disk, const rs_footprint *footprint, const char *name,
                            GPtrArray *found) {
    size_t length = strcspn(name, "/");
    if (length == 0) {
        follow(disk, "/", name, found);
    } else if (strspn(name, ".") == length) {
        RS_EACH (path, footprint->folders)
            follow(disk, path, name, found);
    } else {
        entries namesakes = entries_named(disk, name, length);
        RS_EACH (first, namesakes) {
            g_autofree char *start = first->folder->marked == footprint
                                         ? g_build_filename(first->folder->path, first->name, NULL)
                                         : NULL;
            if (start)
                follow(disk, start, name + length, found);
        }
    }
}

static void find_in_header_folders(const rs_disk *disk, const char *name, GPtrArray *found) {
    const char *last = rs_file_name(name);
    entries namesakes = entries_named(disk, last, strlen(last));
    RS_EACH (header, namesakes)
        if (header->folder->of_headers)
            g_ptr_array_add(found, g_build_filename(header->folder->path, header->name, NULL));
}

/* ---- Footprints ---- */

static int compare_paths(const void *a, const void *b) {
    return strcmp(*(char *const *)a, *(char *const *)b);
}

static void add_state(GString *summary, gint64 *changed_at, rs_disk_state state) {
    g_string_append_len(summary, (const char *)&state.hash, sizeof state.hash);
    *changed_at = MAX(*changed_at, state.changed_at);
}

static rs_disk_state look_at(rs_disk *disk, const rs_footprint *footprint) {
    g_autoptr(GString) summary = g_string_new(NULL);
    gint64 changed_at = 0;
    RS_EACH (path, footprint->files) {
        rs_disk_state state = rs_disk_content(disk, path);
        if (rs_hash_equal(&state.hash, &(rs_hash){{0}})) /* it was read, so it has only just gone */
            state.changed_at = G_MAXINT64;
        add_state(summary, &changed_at, state);
    }

    if (g_hash_table_size(disk->folders) == 0)
        for (const char *const *path = disk->header_folders; path && *path; path++)
            list_folder(disk, *path)->of_headers = true;
    RS_EACH (path, footprint->folders)
        list_folder(disk, path)->marked = footprint;
    g_autoptr(GPtrArray) found = g_ptr_array_new_with_free_func(g_free);
    RS_EACH (name, footprint->names)
        find_in_folders(disk, footprint, name, found);
    /* So far their order is that in which folders happened to be listed. Among the header folders
     * it is the inputs', which settles a tie. */
    g_ptr_array_sort(found, compare_paths);
    RS_EACH (name, footprint->names)
        find_in_header_folders(disk, name, found);
    find_in_header_folders(disk, ".pch", found);
    for (guint i = 0; i < found->len; i++) {
        g_string_append_len(summary, found->pdata[i], (gssize)strlen(found->pdata[i]) + 1);
        changed_at = MAX(changed_at, rs_disk_content(disk, found->pdata[i]).changed_at);
    }
    return (rs_disk_state){rs_hash_of(summary->str, summary->len), changed_at};
}

rs_disk_state rs_disk_footprints(rs_disk *disk, const rs_file *file) {
    g_autoptr(GString) summary = g_string_new(NULL);
    gint64 changed_at = 0;
    RS_EACH (footprint, file->footprints) {
        rs_disk_state *state = g_hash_table_lookup(disk->footprints, footprint);
        if (!state) {
            rs_disk_state now = look_at(disk, footprint);
            g_hash_table_insert(disk->footprints, footprint, state = RS_COPY(disk->arena, &now));
        }
        add_state(summary, &changed_at, *state);
    }
    return (rs_disk_state){rs_hash_of(summary->str, summary->len), changed_at};
}
