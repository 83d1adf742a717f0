/* The cache's files. Each starts with the hash of its other bytes, so one that is damaged, cut
 * short or being written by another run is passed over, and no lock is needed.
 *
 *   KEY.unit    hash, the state of its footprints, a count, that many packs' hashes, the model
 *   HASH.pack   hash, the blobs that one run added (see codec.h)
 *
 * KEY covers the source's path and text, its flags, the environment, libclang and this program. */
#include "workers/cache.h"

#include "model/build.h"
#include "read/clang/library.h"
#include "read/readers.h"
#include "workers/nursery.h"

#include <glib/gstdio.h>
#include <inttypes.h>
#include <string.h>
#include <unistd.h>
#include <utime.h>

#ifdef __APPLE__
#define st_mtim st_mtimespec
#endif

enum { MOST_BYTES = 512 << 20, KEPT_BYTES = MOST_BYTES / 4 * 3, DAY_SECONDS = 24 * 60 * 60 };

typedef struct {
    rs_hash state;
    size_t pack_count;
} entry_head;

typedef struct {
    char *path, *description;
    rs_file file; /* only its footprints, in a list of its own */
    GBytes *bytes;
    GPtrArray *used;
    rs_read_times times;
} offer;

struct rs_cache {
    char *folder;
    GString *common_key;
    rs_commons *commons;
    rs_disk *disk;
    GHashTable *packs; /* the hashes of those that are in `commons` */
    GPtrArray *offers;
};

/* ---- Keys ---- */

/* A new build is a new file, whatever its version says. */
static void add_identity(GString *key, const char *path) {
    GStatBuf file = {0};
    if (path)
        g_stat(path, &file);
    g_string_append_printf(key, "%s %ju %jd %jd %jd\n", path ? path : "", (uintmax_t)file.st_ino,
                           (intmax_t)file.st_size, (intmax_t)file.st_mtim.tv_sec,
                           (intmax_t)file.st_mtim.tv_nsec);
}

static GString *common_key(bool all) {
    static const char *const read_by_clang[] = {"CPATH",
                                                "C_INCLUDE_PATH",
                                                "CPLUS_INCLUDE_PATH",
                                                "OBJC_INCLUDE_PATH",
                                                "OBJCPLUS_INCLUDE_PATH",
                                                "SDKROOT",
                                                "MACOSX_DEPLOYMENT_TARGET",
                                                "IPHONEOS_DEPLOYMENT_TARGET",
                                                "TVOS_DEPLOYMENT_TARGET",
                                                "WATCHOS_DEPLOYMENT_TARGET"};
    g_autofree char *folder = g_get_current_dir();
    GString *key = g_string_new(NULL);
    g_string_printf(key, RS_VERSION " %d %s\n", all, folder);
    add_identity(key, rs_worker_program());
    add_identity(key, rs_libclang_path());
    for (size_t i = 0; i < G_N_ELEMENTS(read_by_clang); i++)
        if (g_getenv(read_by_clang[i]))
            g_string_append_printf(key, "%s=%s\n", read_by_clang[i], g_getenv(read_by_clang[i]));
    return key;
}

static char *describe(const rs_cache *cache, const rs_unit *unit) {
    g_autofree char *key = rs_unit_key(unit);
    return g_strconcat(cache->common_key->str, key, unit->path, NULL);
}

static char *file_named(const rs_cache *cache, const rs_hash *hash, const char *suffix) {
    return g_strdup_printf("%s/%016" PRIx64 "%016" PRIx64 ".%s", cache->folder, hash->halves[0],
                           hash->halves[1], suffix);
}

static char *entry_file(const rs_cache *cache, const char *description, rs_hash content) {
    rs_hash both[] = {rs_hash_of(description, strlen(description)), content};
    rs_hash key = rs_hash_of(both, sizeof both);
    return file_named(cache, &key, "unit");
}

/* ---- Files ---- */

/* Anyone else who could write there could choose our results. */
static bool is_private(const char *folder) {
    GStatBuf status;
    return g_stat(folder, &status) == 0 && status.st_uid == geteuid() &&
           ((status.st_mode & 077) == 0 || g_chmod(folder, 0700) == 0);
}

static GBytes *load(const char *path) {
    GStatBuf status;
    g_autofree char *bytes = NULL;
    size_t length = 0;
    if (g_stat(path, &status) != 0 || !S_ISREG(status.st_mode) || status.st_size > MOST_BYTES ||
        !g_file_get_contents(path, &bytes, &length, NULL) || length < sizeof(rs_hash))
        return NULL;
    rs_hash hash = rs_hash_of(bytes + sizeof hash, length - sizeof hash);
    if (!rs_hash_equal(&hash, bytes))
        return NULL;
    if (status.st_mtime + DAY_SECONDS < time(NULL))
        g_utime(path, NULL); /* the oldest files are the first to go */
    g_autoptr(GBytes) whole = g_bytes_new_take(g_steal_pointer(&bytes), length);
    return g_bytes_new_from_bytes(whole, sizeof hash, length - sizeof hash);
}

static bool save(const char *path, GString *contents, const rs_hash *hash) {
    g_string_prepend_len(contents, (const char *)hash, sizeof *hash);
    g_unlink(path); /* it may be a link */
    return g_file_set_contents_full(path, contents->str, (gssize)contents->len,
                                    G_FILE_SET_CONTENTS_NONE, 0600, NULL);
}

typedef struct {
    const char *path;
    GStatBuf status;
} stored_file;

static int newest_first(const void *a, const void *b) {
    time_t first = ((const stored_file *)a)->status.st_mtime,
           second = ((const stored_file *)b)->status.st_mtime;
    return (first < second) - (first > second);
}

static void trim(const char *folder) {
    g_autoptr(rs_arena) arena = rs_arena_new();
    g_autoptr(GArray) files = g_array_new(false, false, sizeof(stored_file));
    g_autoptr(GDir) listing = g_dir_open(folder, 0, NULL);
    int64_t total = 0;
    for (const char *name; listing && (name = g_dir_read_name(listing));) {
        g_autofree char *path = g_build_filename(folder, name, NULL);
        stored_file file = {rs_copy_bytes(arena, path)};
        if ((g_str_has_suffix(name, ".unit") || g_str_has_suffix(name, ".pack")) &&
            g_lstat(path, &file.status) == 0) {
            total += file.status.st_size;
            g_array_append_val(files, file);
        }
    }
    if (total <= MOST_BYTES)
        return;
    g_array_sort(files, newest_first);
    for (guint i = files->len; total > KEPT_BYTES && i-- > 0;) {
        const stored_file *file = &g_array_index(files, stored_file, i);
        g_unlink(file->path);
        total -= file->status.st_size;
    }
}

/* ---- Finding ---- */

static void free_offer(void *data) {
    offer *offered = data;
    g_free(offered->path);
    g_free(offered->description);
    g_free(offered->file.footprints.items);
    g_bytes_unref(offered->bytes);
    g_ptr_array_unref(offered->used);
    g_free(offered);
}

rs_cache *rs_cache_new(rs_commons *commons, rs_disk *disk, bool all) {
    g_autofree char *folder = g_build_filename(g_get_user_cache_dir(), "rewrite-scan", NULL);
    if (!g_path_is_absolute(folder) || g_mkdir_with_parents(folder, 0700) != 0 ||
        !is_private(folder))
        return NULL;
    rs_cache *cache = g_new(rs_cache, 1);
    *cache = (rs_cache){g_steal_pointer(&folder),
                        common_key(all),
                        commons,
                        disk,
                        g_hash_table_new_full(rs_hash_hash, rs_hash_equal, g_free, NULL),
                        g_ptr_array_new_with_free_func(free_offer)};
    return cache;
}

void rs_cache_free(rs_cache *cache) {
    if (!cache)
        return;
    g_free(cache->folder);
    g_string_free(cache->common_key, true);
    g_hash_table_unref(cache->packs);
    g_ptr_array_unref(cache->offers);
    g_free(cache);
}

/* The cache's own copy of the hash. */
static const rs_hash *note_pack(rs_cache *cache, const rs_hash *hash) {
    rs_hash *known = g_hash_table_lookup(cache->packs, hash);
    if (!known)
        g_hash_table_add(cache->packs, known = g_memdup2(hash, sizeof *hash));
    return known;
}

static bool load_pack(rs_cache *cache, const rs_hash *hash) {
    if (g_hash_table_contains(cache->packs, hash))
        return true;
    g_autofree char *path = file_named(cache, hash, "pack");
    g_autoptr(GBytes) blobs = load(path);
    return blobs && rs_commons_add(cache->commons, g_bytes_get_data(blobs, NULL),
                                   g_bytes_get_size(blobs), note_pack(cache, hash));
}

rs_model *rs_cache_find(rs_cache *cache, const rs_unit *unit) {
    g_autofree char *description = describe(cache, unit);
    g_autofree char *path =
        entry_file(cache, description, rs_disk_content(cache->disk, unit->path).hash);
    g_autoptr(GBytes) entry = load(path);
    size_t length = 0;
    const entry_head *head = entry ? g_bytes_get_data(entry, &length) : NULL;
    if (length < sizeof *head || head->pack_count > (length - sizeof *head) / sizeof(rs_hash))
        return NULL;
    const rs_hash *packs = (const rs_hash *)(head + 1);
    for (size_t i = 0; i < head->pack_count; i++)
        if (!load_pack(cache, &packs[i]))
            return NULL;
    size_t start = sizeof *head + head->pack_count * sizeof *packs;
    g_autoptr(rs_model) model =
        rs_unpack_model(cache->commons, (const char *)head + start, length - start, NULL);
    if (!model || model->files.count != 1)
        return NULL;
    rs_disk_state now = rs_disk_footprints(cache->disk, model->files.items[0]);
    return rs_hash_equal(&now.hash, &head->state) ? g_steal_pointer(&model) : NULL;
}

/* ---- Storing ---- */

void rs_cache_offer(rs_cache *cache, const rs_unit *unit, const rs_model *model, GBytes *bytes,
                    GPtrArray *used, rs_read_times times) {
    /* Without a footprint, nothing was parsed. */
    if (model->files.count != 1 || model->files.items[0]->footprints.count == 0)
        return;
    offer *offered = g_new(offer, 1);
    *offered = (offer){g_strdup(unit->path),
                       describe(cache, unit),
                       {.footprints = model->files.items[0]->footprints},
                       g_bytes_ref(bytes),
                       g_ptr_array_ref(used),
                       times};
    offered->file.footprints.items =
        g_memdup2(offered->file.footprints.items, offered->file.footprints.count * sizeof(void *));
    g_ptr_array_add(cache->offers, offered);
}

/* Writes the blobs that are in no pack yet. */
static bool save_pack(rs_cache *cache) {
    g_autoptr(GString) blobs = g_string_new(NULL);
    g_autoptr(GHashTable) added = g_hash_table_new(NULL, NULL);
    for (guint i = 0; i < cache->offers->len; i++) {
        const GPtrArray *used = ((const offer *)cache->offers->pdata[i])->used;
        for (guint j = 0; j < used->len; j++) {
            rs_blob *blob = used->pdata[j];
            if (!blob->pack && g_hash_table_add(added, blob))
                g_string_append_len(blobs, blob->record, (gssize)blob->length);
        }
    }
    if (blobs->len == 0)
        return true;
    rs_hash hash = rs_hash_of(blobs->str, blobs->len);
    g_autofree char *path = file_named(cache, &hash, "pack");
    return save(path, blobs, &hash) &&
           rs_commons_add(cache->commons, blobs->str + sizeof hash, blobs->len - sizeof hash,
                          note_pack(cache, &hash));
}

static void save_entry(const rs_cache *cache, const offer *offered) {
    rs_disk_state source = rs_disk_content(cache->disk, offered->path),
                  headers = rs_disk_footprints(cache->disk, &offered->file);
    if (source.changed_at >= offered->times.source || headers.changed_at >= offered->times.headers)
        return;
    g_autoptr(GString) entry = g_string_new(NULL);
    g_autoptr(GHashTable) packs = g_hash_table_new(NULL, NULL);
    for (guint i = 0; i < offered->used->len; i++) {
        const rs_hash *pack = ((const rs_blob *)offered->used->pdata[i])->pack;
        if (g_hash_table_add(packs, (void *)pack))
            g_string_append_len(entry, (const char *)pack, sizeof *pack);
    }
    entry_head head = {headers.hash, g_hash_table_size(packs)};
    g_string_prepend_len(entry, (const char *)&head, sizeof head);
    g_string_append_len(entry, g_bytes_get_data(offered->bytes, NULL),
                        (gssize)g_bytes_get_size(offered->bytes));
    g_autofree char *path = entry_file(cache, offered->description, source.hash);
    rs_hash hash = rs_hash_of(entry->str, entry->len);
    save(path, entry, &hash);
}

void rs_cache_flush(rs_cache *cache) {
    if (cache->offers->len == 0)
        return;
    rs_disk_look_again(cache->disk);
    if (save_pack(cache))
        for (guint i = 0; i < cache->offers->len; i++)
            save_entry(cache, cache->offers->pdata[i]);
    g_ptr_array_set_size(cache->offers, 0);
    trim(cache->folder);
}
