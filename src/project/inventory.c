/* Finding what there is to read. Named files are taken as they are; a folder gives the sources,
 * rewriter output, binaries, headers and Xcode projects below it, and names what it skipped. */
#include "project/inventory.h"

#include "base/options.h"
#include "base/text.h"
#include "model/build.h"
#include "project/binaries.h"
#include "project/files.h"
#include "read/input.h"
#include "read/rewritten/reader.h"

#include <errno.h>
#include <string.h>

enum { NAMES_SHOWN = 8 };

/* In `headers`, for a name that several have. */
static const char several[] = "";

const char *rs_inventory_keep(rs_inventory *inventory, char *text) {
    const char *kept = rs_copy_bytes(inventory->arena, text);
    g_free(text);
    return kept;
}

GHashTable *rs_inventory_table(rs_inventory *inventory) {
    GHashTable *table = g_hash_table_new(g_str_hash, g_str_equal);
    g_ptr_array_add(inventory->tables, table);
    return table;
}

rs_inventory *rs_inventory_new(const char *const *named, rs_model *problems) {
    rs_inventory *inventory = g_new0(rs_inventory, 1);
    inventory->arena = rs_arena_new();
    inventory->problems = problems;
    inventory->current_folder = rs_inventory_keep(inventory, g_get_current_dir());
    inventory->tables = g_ptr_array_new_with_free_func((GDestroyNotify)g_hash_table_unref);
    inventory->by_identity = rs_inventory_table(inventory);
    inventory->headers = rs_inventory_table(inventory);
    inventory->folders = rs_inventory_table(inventory);
    inventory->excluded = rs_option_values(named, "exclude");
    return inventory;
}

void rs_inventory_free(rs_inventory *inventory) {
    g_strfreev(inventory->excluded);
    g_ptr_array_unref(inventory->tables);
    rs_arena_free(inventory->arena);
    g_free(inventory);
}

bool rs_is_excluded(const rs_inventory *inventory, const char *path) {
    return rs_path_matches(inventory->excluded, path);
}

const char *rs_spell_path(const rs_inventory *inventory, const char *path) {
    if (!inventory->relative || !rs_is_within(path, inventory->current_folder))
        return path;
    const char *rest = path + strlen(inventory->current_folder);
    rest += *rest == '/';
    /* Written so, it would pass for a flag, a response file or a path in the SDK. */
    if (*rest && strchr("-@=", *rest))
        return path;
    return *rest ? rest : ".";
}

void rs_warn_of_names(rs_inventory *inventory, const char *code, const char *path, const char *what,
                      const rs_names *names) {
    if (names->count == 0)
        return;
    g_autoptr(GString) text = g_string_new(NULL);
    for (size_t i = 0; i < MIN(names->count, NAMES_SHOWN); i++)
        g_string_append_printf(text, "%s%s", i ? ", " : "", names->items[i]);
    if (names->count > NAMES_SHOWN)
        g_string_append_printf(text, " and %zu more", names->count - NAMES_SHOWN);
    rs_report(inventory->problems, RS_WARNING, code,
              (rs_location){rs_copy(inventory->problems->arena, path)}, "%s: %s", what, text->str);
}

static const char *lasting(rs_inventory *inventory, const char *path) {
    return rs_copy_bytes(inventory->problems->arena, path);
}

const char *rs_inventory_read(rs_inventory *inventory, const char *path, const char **fault) {
    RS_APPEND(inventory->problems->arena, inventory->rests_on, lasting(inventory, path));
    g_autoptr(GBytes) bytes = rs_load_input(path);
    if (!bytes) {
        *fault = g_strerror(errno);
        return NULL;
    }
    size_t length = 0;
    const char *data = g_bytes_get_data(bytes, &length);
    if (length == 0)
        return "";
    if (memchr(data, '\0', length)) {
        *fault = "it is UTF-16 or binary";
        return NULL;
    }
    const char *text = memcpy(rs_alloc(inventory->arena, length + 1), data, length);
    return text + rs_byte_order_mark_length(text, length);
}

const char *rs_inventory_read_file(rs_inventory *inventory, const char *path, const char **fault) {
    if (g_file_test(path, G_FILE_TEST_IS_REGULAR) || !g_file_test(path, G_FILE_TEST_EXISTS))
        return rs_inventory_read(inventory, path, fault);
    *fault = "it is not an ordinary file";
    return NULL;
}

/* ---- Headers ---- */

void rs_inventory_add_header_folder(rs_inventory *inventory, const char *folder) {
    if (g_hash_table_contains(inventory->folders, folder))
        return;
    const char *kept = lasting(inventory, folder);
    g_hash_table_add(inventory->folders, (void *)kept);
    RS_APPEND(inventory->problems->arena, inventory->header_folders, kept);
}

static void add_folder_of(rs_inventory *inventory, const char *path) {
    g_autofree char *folder = g_path_get_dirname(path);
    rs_inventory_add_header_folder(inventory, folder);
}

static bool same_place(const rs_inventory *inventory, const char *a, const char *b) {
    g_autofree char *first = g_canonicalize_filename(a, inventory->current_folder);
    g_autofree char *second = g_canonicalize_filename(b, inventory->current_folder);
    return g_str_equal(first, second);
}

/* Gives false if it is known already, under whatever spelling. */
static bool note_header_name(rs_inventory *inventory, const char *path) {
    const char *kept = rs_copy_bytes(inventory->arena, path);
    const char *name = rs_file_name(kept);
    const char *other = g_hash_table_lookup(inventory->headers, name);
    if (other && other != several && same_place(inventory, other, path))
        return false;
    g_hash_table_insert(inventory->headers, (void *)name, (void *)(other ? several : kept));
    return true;
}

static void note_header_place(rs_inventory *inventory, const char *path) {
    inventory->headers_checksum = inventory->headers_checksum * 31 + g_str_hash(path);
    add_folder_of(inventory, path);
}

void rs_inventory_add_header(rs_inventory *inventory, const char *path) {
    if (note_header_name(inventory, path))
        note_header_place(inventory, path);
}

bool rs_header_has_namesake(const rs_inventory *inventory, const char *name) {
    return g_hash_table_lookup(inventory->headers, name) == several;
}

/* ---- Inputs ---- */

/* `identity` is NULL for a path that leads nowhere, which its reader will report. */
static rs_found_file *new_input(rs_inventory *inventory, const char *path, const char *identity) {
    rs_found_file *input = RS_NEW(inventory->arena, rs_found_file);
    input->path = lasting(inventory, path);
    if (identity)
        g_hash_table_insert(inventory->by_identity,
                            (void *)rs_copy_bytes(inventory->arena, identity), input);
    if (rs_is_source(path))
        add_folder_of(inventory, path);
    return input;
}

static void add_input(rs_inventory *inventory, const char *path, bool named, bool binary) {
    g_autofree char *identity = rs_file_identity(path);
    rs_found_file *input = identity ? g_hash_table_lookup(inventory->by_identity, identity) : NULL;
    if (!input) {
        input = new_input(inventory, path, identity);
        input->binary = binary;
        RS_APPEND(inventory->arena, inventory->inputs, input);
    }
    input->named |= named;
}

rs_found_file *rs_inventory_find(rs_inventory *inventory, const char *path) {
    g_autofree char *identity = rs_file_identity(path);
    rs_found_file *input = identity ? g_hash_table_lookup(inventory->by_identity, identity) : NULL;
    if (input)
        return input;
    g_autofree char *found = rs_find_on_disk(path);
    if (!found || !g_file_test(found, G_FILE_TEST_IS_REGULAR))
        return NULL;
    return identity ? new_input(inventory, rs_spell_path(inventory, path), identity)
                    : rs_inventory_find(inventory, found);
}

static bool is_project(const char *path) {
    return g_str_has_suffix(path, ".xcodeproj") || g_str_has_suffix(path, ".xcworkspace");
}

static void add_project(rs_inventory *inventory, const char *path, bool named) {
    rs_found_file project = {
        rs_inventory_keep(inventory, g_canonicalize_filename(path, inventory->current_folder)),
        named};
    RS_APPEND(inventory->arena, inventory->projects, RS_COPY(inventory->arena, &project));
}

/* ---- Folders ---- */

typedef struct {
    rs_inventory *inventory;
    const char *top;
    const char *binary; /* the framework or app that the walk is in, or was in last */
    size_t found;       /* inputs and projects, excluded ones too */
    rs_names skipped;
} folder_walk;

/* What cannot be opened may be the rewriter's, so it is not passed over in silence. Nor is its
 * output in UTF-16, which the reader will refuse by name. */
static bool may_be_rewritten(GBytes *loaded) {
    g_autoptr(GBytes) text = loaded;
    gsize length = 0;
    const char *bytes = text ? g_bytes_get_data(text, &length) : NULL;
    bool wide = length >= 4 && memchr(bytes, '\0', 4);
    g_autofree char *converted =
        wide ? g_convert(bytes, (gssize)length, "UTF-8", "UTF-16", NULL, &length, NULL) : NULL;
    bytes = wide ? converted : bytes;
    return !text || (bytes && length > 0 && rs_looks_rewritten(bytes, length));
}

/* An import may be "X.h" or <Kit/X.h>. CocoaPods' links to a header are no namesakes of it. */
static void visit_header(folder_walk *walk, const rs_visit *entry) {
    if (!entry->link)
        note_header_name(walk->inventory, entry->path);
    note_header_place(walk->inventory, entry->path);
    g_autofree char *folder = g_path_get_dirname(entry->path);
    g_autofree char *above = strlen(folder) > strlen(walk->top)
                                 ? g_path_get_dirname(folder)
                                 : g_build_filename(walk->top, "..", NULL);
    rs_inventory_add_header_folder(walk->inventory, above);
}

static void take(folder_walk *walk, const char *path, bool binary) {
    walk->found++;
    if (!rs_is_excluded(walk->inventory, path))
        add_input(walk->inventory, path, false, binary);
}

static bool visit_folder(folder_walk *walk, const rs_visit *entry) {
    if (is_project(entry->name)) {
        walk->found++;
        if (!rs_is_excluded(walk->inventory, entry->path))
            add_project(walk->inventory, entry->path, false);
        return false;
    }
    if (strchr(entry->name, '.') && rs_is_binary_input(entry->path, false)) {
        take(walk, entry->path, true);
        walk->binary = rs_copy_bytes(walk->inventory->arena, entry->path);
    }
    return !g_str_has_suffix(entry->name, ".dSYM");
}

static void visit_file(folder_walk *walk, const rs_visit *entry) {
    if (rs_is_source(entry->name) ||
        (g_str_has_suffix(entry->name, ".cpp") && (may_be_rewritten(rs_load_start(entry->path)) ||
                                                   may_be_rewritten(rs_load_input(entry->path)))))
        take(walk, entry->path, false);
    else if (rs_may_name_binary(entry->name) && rs_is_binary_input(entry->path, false))
        take(walk, entry->path, true);
}

static void skip(folder_walk *walk, const char *path) {
    if (!rs_is_excluded(walk->inventory, path))
        RS_APPEND(walk->inventory->arena, walk->skipped, rs_copy(walk->inventory->arena, path));
}

/* Excluded folders and frameworks are entered too, for their headers. A closed folder, and a
 * source that leads nowhere, are listed as inputs so that each is an error with its cause. */
static bool visit(const rs_visit *entry, void *data) {
    folder_walk *walk = data;
    if (entry->kind == RS_VISIT_FILE && rs_is_header(entry->name))
        visit_header(walk, entry);
    else if (walk->binary && rs_is_within(entry->path, walk->binary))
        return true;
    else if (entry->kind == RS_VISIT_FOLDER)
        return visit_folder(walk, entry);
    else if (entry->kind == RS_VISIT_FILE)
        visit_file(walk, entry);
    else if (entry->kind == RS_VISIT_CLOSED ||
             (entry->kind == RS_VISIT_BROKEN && rs_is_source(entry->name)))
        take(walk, entry->path, false);
    else if (entry->kind == RS_VISIT_BROKEN || rs_is_source(entry->name))
        skip(walk, entry->path);
    return false;
}

static void add_folder(rs_inventory *inventory, const char *folder) {
    inventory->has_folder = true;
    rs_inventory_add_header_folder(inventory, folder);
    folder_walk walk = {inventory, folder};
    rs_walk(folder, visit, &walk);
    rs_warn_of_names(inventory, "skipped-input", folder,
                     "skipped, as they lead to no ordinary file or folder", &walk.skipped);
    if (walk.found == 0)
        rs_report(inventory->problems, RS_ERROR, "empty-folder",
                  (rs_location){rs_copy(inventory->problems->arena, folder)},
                  "the folder holds no .m or .mm file, no binary, and no .cpp that `clang "
                  "-rewrite-objc` wrote; name the folder that holds the sources");
}

void rs_inventory_add(rs_inventory *inventory, const char *path) {
    inventory->relative |= !g_path_is_absolute(path);
    g_autofree char *absolute = g_canonicalize_filename(path, inventory->current_folder);
    g_autofree char *holder = g_path_get_dirname(absolute);
    struct stat file;
    bool exists = rs_stat_input(path, &file), folder = exists && S_ISDIR(file.st_mode);
    bool binary = exists && rs_is_binary_input(path, true);
    if (folder && is_project(absolute))
        add_project(inventory, absolute, true);
    else if (exists && is_project(holder) &&
             (g_str_has_suffix(path, ".pbxproj") || g_str_has_suffix(path, ".xcworkspacedata")))
        add_project(inventory, holder, true);
    else if (folder && !binary)
        add_folder(inventory, path);
    else if (!rs_is_excluded(inventory, path))
        add_input(inventory, path, true, binary);
}
