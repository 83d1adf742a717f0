/* Link lists. A list names object files in a build folder, so each entry has to be matched with
 * the input that it was made from: by being that file, by Xcode's hash, or by the end of its path.
 */
#include "project/link_order.h"

#include "model/build.h"
#include "project/files.h"
#include "read/input.h"

#include <string.h>

enum { HASH_DIGITS = 32 };
#define UNPLACED SIZE_MAX
#define XCODE_SUFFIX ".LinkFileList"

static bool is_text_input(const char *path) {
    return rs_is_source(path) || g_str_has_suffix(path, ".cpp");
}

/* A relative path starts at the current folder, or else at the list's. */
static char *entry_path(const char *line, const char *list_folder) {
    g_autofree char *path = line[0] == '"' || line[0] == '\'' ? g_shell_unquote(line, NULL) : NULL;
    if (!path)
        path = g_strdup(line);
    g_autofree char *beside = g_canonicalize_filename(path, list_folder);
    if (g_file_test(path, G_FILE_TEST_EXISTS))
        return g_steal_pointer(&path);
    if (g_file_test(beside, G_FILE_TEST_EXISTS))
        return g_steal_pointer(&beside);
    char *found = is_text_input(path) ? rs_find_on_disk(path) : NULL;
    if (!found && is_text_input(path))
        found = rs_find_on_disk(beside);
    return found ? found : g_steal_pointer(&path);
}

const rs_link_order *rs_link_order_load(rs_inventory *inventory, const char *path) {
    rs_link_order order = {path};
    const char *fault = "it lists no path", *text = rs_inventory_read(inventory, path, &fault);
    g_autofree char *absolute = g_canonicalize_filename(path, NULL);
    g_autofree char *folder = g_path_get_dirname(absolute), *name = g_path_get_basename(path);
    g_auto(GStrv) lines = g_strsplit_set(text ? text : "", "\r\n", -1);
    inventory->relative |= !g_path_is_absolute(path);
    for (char **line = lines; *line; line++)
        if (*g_strstrip(*line) && **line != '#') {
            const char *entry = rs_inventory_keep(inventory, entry_path(*line, folder));
            RS_APPEND(inventory->arena, order.entries,
                      g_path_is_absolute(*line) ? entry : rs_spell_path(inventory, entry));
        }
    if (g_str_has_suffix(name, XCODE_SUFFIX))
        order.product = rs_copy_range(inventory->arena, name, strlen(name) - strlen(XCODE_SUFFIX));
    if (order.entries.count > 0)
        return RS_COPY(inventory->arena, &order);
    rs_report(inventory->problems, RS_ERROR, "bad-link-order",
              (rs_location){rs_copy(inventory->problems->arena, path)},
              "cannot be used as the link order: %s; give Xcode's .LinkFileList, or a UTF-8 file "
              "with one path on each line",
              fault);
    return NULL;
}

void rs_link_order_add_inputs(const rs_link_order *order, rs_inventory *inventory) {
    RS_EACH (entry, order->entries)
        if (is_text_input(entry))
            rs_inventory_add(inventory, entry);
    if (inventory->inputs.count > 0)
        return;
    RS_EACH (entry, order->entries)
        if (g_file_test(entry, G_FILE_TEST_IS_REGULAR))
            rs_inventory_add(inventory, entry);
}

/* ---- Matching ---- */

typedef struct {
    rs_found_file *input;
    const char *stem; /* absolute */
    size_t rank;
} candidate;
typedef RS_LIST(candidate) candidates;

typedef struct {
    rs_inventory *inventory;
    GHashTable *marks; /* a file's identity, and the MD5 of its path, to its candidates */
    /* Each tail of a stem ("X", "a/X", "src/a/X") to its candidates: as it is, and folded. */
    GHashTable *tails, *folded_tails;
} matcher;

static void cut_suffix(char *name, const char *suffix) {
    if (g_str_has_suffix(name, suffix))
        name[strlen(name) - strlen(suffix)] = '\0';
}

/* a/X for a/X.m, a/X.cpp, a/X.o and CMake's a/X.m.o. */
static char *without_suffixes(const char *path) {
    char *stem = g_strdup(path);
    static const char *const suffixes[] = {".o", ".cpp", ".mm", ".m", ".M"};
    for (size_t i = 0; i < G_N_ELEMENTS(suffixes); i++)
        cut_suffix(stem, suffixes[i]);
    return stem;
}

/* Of two sources with one name, Xcode calls the object X-<MD5 of the source's path>.o. */
static const char *cut_hash(char *stem) {
    char *dash = strrchr(stem, '-');
    if (!dash || strlen(dash + 1) != HASH_DIGITS ||
        strspn(dash + 1, "0123456789abcdef") != HASH_DIGITS)
        return NULL;
    *dash = '\0';
    return dash + 1;
}

static const char *next_tail(const char *tail) {
    const char *slash = strchr(tail, '/');
    return slash ? slash + 1 : NULL;
}

static void file_under(rs_arena *arena, GHashTable *table, const char *key, candidate *item) {
    candidates *group = g_hash_table_lookup(table, key);
    if (!group) {
        group = RS_NEW(arena, candidates);
        g_hash_table_insert(table, (void *)key, group);
    }
    RS_APPEND(arena, *group, item);
}

static void add_candidate(matcher *match, candidate *item) {
    rs_inventory *inventory = match->inventory;
    g_autofree char *path = g_canonicalize_filename(item->input->path, inventory->current_folder);
    item->stem = rs_inventory_keep(inventory, without_suffixes(path));
    const char *identity = rs_inventory_keep(inventory, rs_file_identity(path));
    if (identity)
        file_under(inventory->arena, match->marks, identity, item);
    file_under(
        inventory->arena, match->marks,
        rs_inventory_keep(inventory, g_compute_checksum_for_string(G_CHECKSUM_MD5, path, -1)),
        item);
    for (const char *tail = item->stem; tail; tail = next_tail(tail))
        file_under(inventory->arena, match->tails, tail, item);
    for (const char *tail = rs_inventory_keep(inventory, rs_fold_name(item->stem)); tail;
         tail = next_tail(tail))
        file_under(inventory->arena, match->folded_tails, tail, item);
}

/* The inputs that are the entry's file, or else that share the longest tail of its stem. */
static const candidates *find_candidates(const matcher *match, const char *entry) {
    g_autofree char *identity = rs_file_identity(entry), *stem = without_suffixes(entry);
    const char *hash = g_str_has_suffix(entry, ".o") ? cut_hash(stem) : NULL;
    const candidates *group = identity ? g_hash_table_lookup(match->marks, identity) : NULL;
    if (!group && hash)
        group = g_hash_table_lookup(match->marks, hash);
    if (group) /* X.m speaks for X.cpp too */
        return g_hash_table_lookup(match->tails, group->items[0]->stem);
    for (const char *tail = stem; tail && !group; tail = next_tail(tail)) {
        g_autofree char *folded = rs_fold_name(tail);
        group = g_hash_table_lookup(match->tails, tail);
        group = group ? group : g_hash_table_lookup(match->folded_tails, folded);
    }
    return group;
}

/* Gives false if the group holds files of different folders, so that the entry could mean either.
 */
static bool place(const candidates *group, size_t rank) {
    bool clear = true;
    RS_EACH (item, *group)
        clear &= g_str_equal(item->stem, group->items[0]->stem);
    RS_EACH (item, *group)
        if (!item->input->listed && (clear || item->rank == UNPLACED)) {
            item->rank = rank;
            item->input->listed = clear;
        }
    return clear;
}

static int compare_ranks(const void *a, const void *b) {
    size_t first = ((const candidate *)a)->rank, second = ((const candidate *)b)->rank;
    return (first > second) - (first < second);
}

void rs_link_order_sort(const rs_link_order *order, rs_inventory *inventory,
                        rs_found_files *inputs) {
    g_autoptr(GArray) all = g_array_new(FALSE, FALSE, sizeof(candidate));
    RS_EACH (input, *inputs)
        g_array_append_vals(all, &(candidate){input, .rank = UNPLACED}, 1);
    matcher match = {inventory, rs_inventory_table(inventory), rs_inventory_table(inventory),
                     rs_inventory_table(inventory)};
    for (guint i = 0; i < all->len; i++)
        add_candidate(&match, &g_array_index(all, candidate, i));

    rs_names unmatched = {0}, unclear = {0}, unlisted = {0};
    g_autoptr(GHashTable) placed = g_hash_table_new(NULL, NULL);
    for (size_t i = 0; i < order->entries.count; i++) {
        const char *entry = order->entries.items[i];
        const candidates *group = find_candidates(&match, entry);
        if (!group && !rs_is_excluded(inventory, entry))
            RS_APPEND(inventory->arena, unmatched, entry);
        else if (group && g_hash_table_add(placed, (void *)group) && !place(group, i))
            RS_APPEND(inventory->arena, unclear, entry);
    }
    g_array_sort(all, compare_ranks); /* stable */
    for (guint i = 0; i < all->len; i++) {
        const candidate *item = &g_array_index(all, candidate, i);
        inputs->items[i] = item->input;
        if (item->rank == UNPLACED)
            RS_APPEND(inventory->arena, unlisted, item->input->path);
    }
    const char *code = "link-order-mismatch";
    rs_warn_of_names(inventory, code, order->path, "listed, but matching no input", &unmatched);
    rs_warn_of_names(inventory, code, order->path,
                     "matching inputs in several folders, whose order is assumed", &unclear);
    rs_warn_of_names(inventory, code, order->path, "not listed, so assumed to be linked last",
                     &unlisted);
}
