/* The search for a header: clang's own, then the inputs, then names as a Mac compares them. */
#include "read/source/parse/headers.h"

#include "base/paths.h"
#include "read/input.h"
#include "read/source/standin.h"

#include <stdlib.h>
#include <string.h>

static struct {
    gint64 since;
    const char *const *folders; /* the request's */
    const char *here;           /* the current folder */
    rs_arena *arena;
    GHashTable *files;    /* path to rs_header_file, or to NULL */
    GHashTable *listings; /* folder to a table from folded name to name */
    GHashTable *by_flags; /* flags and name to rs_found_header */
    GHashTable *inputs;   /* folded file name to rs_names of paths; made when first needed */
    rs_names prefix_headers;
} known;

static const char *keep(const char *text) {
    return rs_copy_bytes(known.arena, text);
}

static const char *keep_and_free(char *text) {
    g_autofree char *freed = text;
    return keep(freed);
}

bool rs_headers_begin(const rs_request *request) {
    const char *const *folders = request->header_folders;
    folders = folders ? folders : (const char *const[]){NULL};
    if (known.arena && request->asked_at && request->asked_at <= known.since &&
        g_strv_equal(known.folders, folders))
        return false;
    GHashTable *tables[] = {known.files, known.listings, known.by_flags, known.inputs};
    for (size_t i = 0; i < G_N_ELEMENTS(tables); i++)
        g_clear_pointer(&tables[i], g_hash_table_unref);
    rs_arena_free(known.arena);
    known =
        (__typeof__(known)){g_get_monotonic_time(), .arena = rs_arena_new(),
                            .files = g_hash_table_new(g_str_hash, g_str_equal),
                            .listings = g_hash_table_new_full(g_str_hash, g_str_equal, NULL,
                                                              (GDestroyNotify)g_hash_table_unref),
                            .by_flags = g_hash_table_new(g_str_hash, g_str_equal)};
    known.folders = rs_copy_words(known.arena, folders, g_strv_length((char **)folders));
    known.here = keep_and_free(g_get_current_dir());
    return true;
}

/* ---- Files ---- */

char *rs_identity_of(guint64 device, guint64 inode) {
    return g_strdup_printf("%" G_GUINT64_FORMAT ":%" G_GUINT64_FORMAT, device, inode);
}

static bool is_same_file(const char *a, const char *b) {
    struct stat first, second;
    return stat(a, &first) == 0 && stat(b, &second) == 0 && first.st_ino == second.st_ino &&
           first.st_dev == second.st_dev;
}

char *rs_absolute_path(const char *path) {
    g_autofree char *plain = g_canonicalize_filename(path, known.here);
    if (!strstr(path, "..") || is_same_file(path, plain))
        return g_steal_pointer(&plain);
    return g_build_filename(g_path_is_absolute(path) ? "" : known.here, path, NULL);
}

const rs_header_file *rs_header_file_at(const char *path) {
    rs_header_file *file = NULL;
    if (g_hash_table_lookup_extended(known.files, path, NULL, (gpointer *)&file))
        return file;
    struct stat status;
    g_autofree char *text = NULL;
    size_t size = 0;
    if (stat(path, &status) == 0 && S_ISREG(status.st_mode) &&
        g_file_get_contents(path, &text, &size, NULL)) {
        g_autofree char *sum = g_compute_checksum_for_data(G_CHECKSUM_MD5, (guchar *)text, size);
        file = RS_NEW(known.arena, rs_header_file);
        *file = (rs_header_file){
            keep_and_free(rs_identity_of((guint64)status.st_dev, status.st_ino)),
            rs_format_text(known.arena, "%s %lld", sum, (long long)status.st_mtime), size,
            rs_read_directives(known.arena, text, size)};
    }
    g_hash_table_insert(known.files, (gpointer)keep(path), file);
    return file;
}

static char *joined(const char *folder, const char *name) {
    bool alone = strcmp(folder, ".") == 0 || g_path_is_absolute(name);
    return g_build_filename(alone ? "" : folder, name, NULL);
}

/* ---- Names as a Mac compares them ---- */

bool rs_is_header_map(const char *path) {
    return g_str_has_suffix(path, ".hmap");
}

/* Xcode's stand-in for a folder. It is 32-bit words: "pamh", a version, the offset of the strings,
 * the numbers of entries and of buckets, one more, and for each bucket the offsets of a name and of
 * the two halves of its path. */
static void list_header_map(GHashTable *entries, const char *path) {
    enum { STRINGS = 2, BUCKET_COUNT = 4, BUCKETS = 6 };
    g_autofree char *bytes = NULL;
    size_t size = 0;
    if (!g_file_test(path, G_FILE_TEST_IS_REGULAR) ||
        !g_file_get_contents(path, &bytes, &size, NULL) || size < BUCKETS * sizeof(guint32) ||
        !g_str_has_prefix(bytes, "pamh"))
        return;
    const guint32 *words = (const guint32 *)(void *)bytes;
    size_t count = MIN(words[BUCKET_COUNT], (size / sizeof *words - BUCKETS) / 3);
    for (const guint32 *at = words + BUCKETS; at < words + BUCKETS + count * 3; at += 3) {
        const char *parts[3];
        for (int i = 0; i < 3; i++)
            parts[i] = bytes + MIN((size_t)words[STRINGS] + at[i], size);
        if (at[0])
            g_hash_table_insert(entries, rs_fold_name(parts[0]),
                                (gpointer)keep_and_free(g_strconcat(parts[1], parts[2], NULL)));
    }
}

static const char *entry_like(const char *folder, const char *name) {
    GHashTable *entries = g_hash_table_lookup(known.listings, folder);
    if (!entries) {
        entries = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
        g_hash_table_insert(known.listings, (gpointer)keep(folder), entries);
        if (rs_is_header_map(folder))
            list_header_map(entries, folder);
        g_autoptr(GDir) listing = g_dir_open(folder, 0, NULL);
        for (const char *entry; listing && (entry = g_dir_read_name(listing));)
            g_hash_table_insert(entries, rs_fold_name(entry), (gpointer)keep(entry));
    }
    g_autofree char *key = rs_fold_name(name);
    return strcmp(name, ".") == 0 || strcmp(name, "..") == 0 ? name
                                                             : g_hash_table_lookup(entries, key);
}

/* NULL if the folder has no such thing, or only a folder of that name. */
static const char *find_in(const char *folder, const char *name, bool exactly) {
    if (rs_is_header_map(folder)) {
        const char *mapped = entry_like(folder, name);
        return mapped ? find_in(".", mapped, true) : NULL;
    }
    g_autofree char *path = exactly ? joined(folder, name) : g_strdup(*name == '/' ? "/" : folder);
    g_auto(GStrv) parts = exactly ? NULL : g_strsplit(name, "/", -1);
    for (char **part = parts; part && *part; part++) {
        const char *entry = **part ? entry_like(path, *part) : ".";
        if (!entry)
            return NULL;
        g_autofree char *above = path;
        path = joined(above, entry);
    }
    struct stat status;
    return stat(path, &status) == 0 && !S_ISDIR(status.st_mode) ? keep(path) : NULL;
}

bool rs_folder_has_any(const char *folder, const char *const *names) {
    g_autofree char *absent = NULL; /* "UIKit/" */
    for (; *names; names++) {
        if (absent && g_str_has_prefix(*names, absent))
            continue;
        g_autofree char *first = g_strndup(*names, strcspn(*names, "/"));
        if (!rs_is_header_map(folder) && !entry_like(folder, first)) {
            g_free(absent);
            absent = g_strconcat(first, "/", NULL);
        } else if (find_in(folder, *names, true)) {
            return true;
        }
    }
    return false;
}

/* ---- The inputs' headers ---- */

static void list_input(const char *folder, const char *name) {
    g_autofree char *key = rs_fold_name(name);
    rs_names *paths = g_hash_table_lookup(known.inputs, key);
    if (!paths) {
        paths = RS_NEW(known.arena, rs_names);
        g_hash_table_insert(known.inputs, (gpointer)keep(key), paths);
    }
    const char *path = keep_and_free(joined(folder, name));
    RS_APPEND(known.arena, *paths, path);
    if (g_str_has_suffix(name, ".pch"))
        RS_APPEND(known.arena, known.prefix_headers, path);
}

static void list_inputs(void) {
    if (known.inputs)
        return;
    known.inputs = g_hash_table_new(g_str_hash, g_str_equal);
    for (const char *const *folder = known.folders; *folder; folder++) {
        g_autoptr(GDir) listing = g_dir_open(*folder, 0, NULL);
        for (const char *name; listing && (name = g_dir_read_name(listing));)
            if (!rs_is_source(name))
                list_input(*folder, name);
    }
}

static rs_names inputs_named_like(const char *path) {
    list_inputs();
    g_autofree char *name = g_path_get_basename(path), *key = rs_fold_name(name);
    const rs_names *paths = g_hash_table_lookup(known.inputs, key);
    return paths ? *paths : (rs_names){0};
}

static size_t fit(const char *path, const char *name, const char *importer) {
    size_t shared_folders = 0;
    for (size_t i = 0; path[i] && path[i] == importer[i]; i++)
        shared_folders += path[i] == '/';
    return shared_folders + (g_str_has_suffix(path, name) ? strlen(importer) : 0);
}

/* One that ends in the whole name if there is one, and then the nearest. */
static const char *find_among_inputs(const char *name, const char *importer, bool exactly) {
    g_autofree char *file_name = g_path_get_basename(name);
    const char *best = NULL;
    const rs_names paths = inputs_named_like(name);
    RS_EACH (path, paths)
        if ((!exactly || g_str_has_suffix(path, file_name)) &&
            (!best || fit(path, name, importer) > fit(best, name, importer)) &&
            g_file_test(path, G_FILE_TEST_IS_REGULAR))
            best = path;
    return best;
}

const char *rs_path_among_inputs(const char *path) {
    const char *link = NULL;
    const rs_names paths = inputs_named_like(path);
    RS_EACH (input, paths) {
        if (!is_same_file(input, path))
            continue;
        if (!g_file_test(input, G_FILE_TEST_IS_SYMLINK))
            return input;
        link = link ? link : input;
    }
    return link;
}

/* The length of the folder that a prefix header serves, if `source` is in it; else 0. */
static size_t reach_of(const char *header, const char *source) {
    g_autofree char *absolute = g_canonicalize_filename(header, known.here);
    *strrchr(absolute, '/') = '\0';
    if (g_str_has_suffix(absolute, "/Supporting Files"))
        *strrchr(absolute, '/') = '\0';
    size_t length = strlen(absolute);
    return strncmp(source, absolute, length) == 0 && source[length] == '/' ? length + 1 : 0;
}

/* A .pch may also be the compiler's binary output. */
static bool is_text(const char *path) {
    g_autoptr(GBytes) start = rs_load_start(path);
    size_t length = 0;
    const char *bytes = g_bytes_get_data(start, &length);
    return length > 0 && !memchr(bytes, '\0', length);
}

const char *rs_find_prefix_header(const char *source) {
    list_inputs();
    g_autofree char *absolute = g_canonicalize_filename(source, known.here);
    const char *best = NULL;
    size_t longest = 0;
    RS_EACH (path, known.prefix_headers) {
        size_t reach = reach_of(path, absolute);
        if (reach > longest || (best && reach == longest && strcmp(path, best) < 0)) {
            best = path;
            longest = reach;
        }
    }
    return best && is_text(best) ? best : NULL;
}

/* ---- The search ---- */

static const char *find_in_stand_in(const char *name, bool exactly) {
    g_autofree char *framework = g_path_get_dirname(name);
    g_autofree char *umbrella = g_strdup_printf("%s/%s.h", framework, framework);
    for (size_t i = 0; i < rs_standin_header_count; i++) {
        const char *path = rs_standin_headers[i].path;
        /* <Foundation/NSString.h> stands for its whole framework. */
        if (exactly ? strcmp(path, name) == 0
                    : g_ascii_strcasecmp(path, name) == 0 ||
                          (g_ascii_isupper(*path) && g_ascii_strcasecmp(path, umbrella) == 0))
            return keep_and_free(g_build_filename(RS_STANDIN_FOLDER, path, NULL));
    }
    return NULL;
}

static rs_found_header search_folders(const rs_compile_flags *settings, const char *name,
                                      bool angled, bool exactly) {
    g_autofree char *in_framework = rs_name_in_framework(name);
    RS_EACH (folder, settings->folders) {
        if ((angled && folder->rank == RS_QUOTED_ONLY) || (folder->of_frameworks && !in_framework))
            continue;
        const char *path =
            find_in(folder->path, folder->of_frameworks ? in_framework : name, exactly);
        if (path)
            return (rs_found_header){folder->rank == RS_OF_SDK     ? RS_FOUND_IN_SDK
                                     : folder->rank <= RS_ORDINARY ? RS_FOUND_BY_FLAGS
                                                                   : RS_FOUND_IN_SYSTEM,
                                     path, !exactly};
    }
    const char *path = settings->standin ? find_in_stand_in(name, exactly) : NULL;
    return (rs_found_header){path ? RS_FOUND_IN_SDK : RS_NOT_FOUND, path, !exactly};
}

static rs_found_header find_by_flags(const rs_compile_flags *settings, const char *name,
                                     bool angled, bool exactly) {
    g_autofree char *key = g_strdup_printf("%s %d%d %s", settings->key, angled, exactly, name);
    rs_found_header *found = g_hash_table_lookup(known.by_flags, key);
    if (!found) {
        found = RS_NEW(known.arena, rs_found_header);
        *found = search_folders(settings, name, angled, exactly);
        g_hash_table_insert(known.by_flags, (gpointer)keep(key), found);
    }
    return *found;
}

rs_found_header rs_find_header(const rs_compile_flags *settings, const char *name, bool angled,
                               const char *importer) {
    g_autofree char *beside = g_path_get_dirname(importer);
    bool looks_beside = !angled || g_path_is_absolute(name);
    const char *path = looks_beside ? find_in(beside, name, true) : NULL;
    if (path)
        return (rs_found_header){RS_FOUND_BESIDE, path};
    rs_found_header found = find_by_flags(settings, name, angled, true);
    if (found.where == RS_FOUND_BY_FLAGS || (found.where && angled))
        return found;
    if (looks_beside && !found.where && (path = find_in(beside, name, false)))
        return (rs_found_header){RS_FOUND_BESIDE, path, true};
    if ((path = find_among_inputs(name, importer, true)))
        return (rs_found_header){RS_FOUND_IN_INPUTS, path, true};
    found = found.where ? found : find_by_flags(settings, name, angled, false);
    /* <time.h> is not the user's Time.h. */
    if (!found.where && (!angled || strchr(name, '/')) &&
        (path = find_among_inputs(name, importer, false)))
        return (rs_found_header){RS_FOUND_IN_INPUTS, path, true};
    return found;
}

static bool lies_under(const char *real_path, const char *folder) {
    g_autofree char *real = realpath(folder, NULL);
    return real && g_str_has_prefix(real_path, real) && real_path[strlen(real)] == '/';
}

bool rs_may_include(const rs_compile_flags *settings, const char *path) {
    static const char *const suffixes[] = {".hxx", ".c",   ".cc",  ".cpp", ".inc",
                                           ".inl", ".ipp", ".def", NULL};
    if (!g_file_test(path, G_FILE_TEST_IS_REGULAR))
        return false;
    if (rs_is_header(path) && !g_file_test(path, G_FILE_TEST_IS_SYMLINK))
        return true;
    g_autofree char *real = realpath(path, NULL);
    const char *suffix = real ? strrchr(real, '.') : NULL;
    if (!real || rs_is_header(real) || rs_is_source(real) ||
        (suffix && g_strv_contains(suffixes, suffix)))
        return real != NULL;
    RS_EACH (folder, settings->folders)
        if (lies_under(real, folder->path))
            return true;
    /* The folder above an input is only there for <Input/X.h>. */
    for (const char *const *folder = known.folders; *folder; folder++)
        if (!g_str_has_suffix(*folder, "/..") && lies_under(real, *folder))
            return true;
    return false;
}
