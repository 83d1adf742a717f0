#include "project/link_order.h"

#include "model/build.h"
#include "read/input.h"

#include <errno.h>
#include <string.h>

enum { NAMES_SHOWN = 3, XCODE_HASH_DIGITS = 32 };
#define UNPLACED G_MAXUINT

struct rs_link_order {
    char *path;
    GPtrArray *entries;
};

/* A relative path starts at the current folder, or else at the list's. */
static char *entry_path(const char *line, const char *list_folder) {
    char *path = line[0] == '"' || line[0] == '\'' ? g_shell_unquote(line, NULL) : NULL;
    if (!path)
        path = g_strdup(line);
    if (g_path_is_absolute(path) || g_file_test(path, G_FILE_TEST_EXISTS))
        return path;
    char *beside = g_build_filename(list_folder, path, NULL);
    bool exists = g_file_test(beside, G_FILE_TEST_EXISTS);
    g_free(exists ? path : beside);
    return exists ? beside : path;
}

/* Gives what is wrong with the list, or NULL. */
static const char *add_entries(rs_link_order *order, GBytes *bytes) {
    size_t length = 0;
    const char *data = g_bytes_get_data(bytes, &length);
    g_autofree char *text = g_strndup(length ? data : "", length);
    if (strlen(text) < length)
        return "it is UTF-16 or binary";
    g_autofree char *folder = g_path_get_dirname(order->path);
    g_auto(GStrv) lines =
        g_strsplit_set(text + (g_str_has_prefix(text, "\xEF\xBB\xBF") ? 3 : 0), "\r\n", -1);
    for (char **line = lines; *line; line++)
        if (*g_strstrip(*line) && **line != '#')
            g_ptr_array_add(order->entries, entry_path(*line, folder));
    return order->entries->len > 0 ? NULL : "it lists no path";
}

rs_link_order *rs_link_order_load(const char *path, rs_model *problems) {
    rs_link_order *order = g_new(rs_link_order, 1);
    *order = (rs_link_order){g_strdup(path), g_ptr_array_new_with_free_func(g_free)};
    g_autoptr(GBytes) text = rs_load_input(path);
    const char *fault = text ? add_entries(order, text) : g_strerror(errno);
    if (!fault)
        return order;
    rs_report(problems, RS_ERROR, "bad-link-order", (rs_location){rs_copy(problems->arena, path)},
              "cannot be used as the link order: %s; give Xcode's .LinkFileList, or a UTF-8 file "
              "with one path on each line",
              fault);
    rs_link_order_free(order);
    return NULL;
}

void rs_link_order_free(rs_link_order *order) {
    if (!order)
        return;
    g_free(order->path);
    g_ptr_array_unref(order->entries);
    g_free(order);
}

void rs_link_order_add_inputs(const rs_link_order *order, GPtrArray *inputs) {
    for (guint i = 0; i < order->entries->len; i++) {
        const char *path = order->entries->pdata[i];
        if (rs_is_source(path) || g_str_has_suffix(path, ".cpp"))
            g_ptr_array_add(inputs, g_strdup(path));
    }
}

static void cut_suffix(char *name, const char *suffix) {
    if (g_str_has_suffix(name, suffix))
        name[strlen(name) - strlen(suffix)] = '\0';
}

/* a/X for a/X.m, a/X.cpp, a/X.o, CMake's a/X.m.o, and the a/X-<hash>.o that Xcode writes when
 * two sources have one name. */
static char *without_suffixes(const char *path) {
    char *stem = g_strdup(path);
    bool object = g_str_has_suffix(stem, ".o");
    static const char *const suffixes[] = {".o", ".cpp", ".mm", ".m"};
    for (size_t i = 0; i < G_N_ELEMENTS(suffixes); i++)
        cut_suffix(stem, suffixes[i]);
    char *dash = object ? strrchr(stem, '-') : NULL;
    if (dash && strlen(dash + 1) == XCODE_HASH_DIGITS &&
        strspn(dash + 1, "0123456789abcdef") == XCODE_HASH_DIGITS)
        *dash = '\0';
    return stem;
}

typedef struct {
    char *path;
    char *stem; /* absolute */
    guint rank;
} candidate;

typedef struct {
    RS_LIST(candidate) candidates;
    bool placed;
} candidate_group;

/* Inputs by identity, and by each tail of their stem: "X", "a/X", "src/a/X". */
static void index_candidate(GHashTable *groups, rs_arena *arena, candidate *input) {
    g_autofree char *identity = rs_file_identity(input->path);
    const char *key = rs_format_text(arena, "/%s", identity ? identity : "");
    for (const char *slash = input->stem; key; key = slash ? ++slash : NULL) {
        candidate_group *group = g_hash_table_lookup(groups, key);
        if (!group) {
            group = RS_NEW(arena, candidate_group);
            g_hash_table_insert(groups, (void *)key, group);
        }
        RS_APPEND(arena, group->candidates, input);
        slash = strchr(slash, '/');
    }
}

/* The inputs that are the entry's file, or else that share the longest tail of its stem. */
static candidate_group *match(GHashTable *groups, const char *entry) {
    g_autofree char *identity = rs_file_identity(entry), *stem = without_suffixes(entry);
    g_autofree char *key = identity ? g_strconcat("/", identity, NULL) : NULL;
    candidate_group *group = key ? g_hash_table_lookup(groups, key) : NULL;
    if (group) /* X.m speaks for X.cpp too */
        return g_hash_table_lookup(groups, group->candidates.items[0]->stem + 1);
    for (const char *tail = stem + (*stem == '/'); tail && !group;) {
        group = g_hash_table_lookup(groups, tail);
        tail = strchr(tail, '/');
        tail = tail ? tail + 1 : NULL;
    }
    return group;
}

/* False if the group holds files of different folders, so that the entry could mean either. */
static bool place(candidate_group *group, guint rank) {
    bool certain = true;
    RS_EACH (input, group->candidates) {
        input->rank = MIN(input->rank, rank);
        certain &= strcmp(input->stem, group->candidates.items[0]->stem) == 0;
    }
    group->placed = true;
    return certain;
}

static void warn_of(const rs_link_order *order, rs_model *problems, const char *what,
                    const GPtrArray *paths) {
    if (paths->len == 0)
        return;
    g_autoptr(GString) names = g_string_new(NULL);
    for (guint i = 0; i < MIN(paths->len, NAMES_SHOWN); i++)
        g_string_append_printf(names, "%s%s", i ? ", " : "", (char *)paths->pdata[i]);
    if (paths->len > NAMES_SHOWN)
        g_string_append_printf(names, " and %u more", paths->len - NAMES_SHOWN);
    rs_report(problems, RS_WARNING, "link-order-mismatch",
              (rs_location){rs_copy(problems->arena, order->path)}, "%s: %s", what, names->str);
}

static bool rank_candidates(const rs_link_order *order, GHashTable *groups, rs_model *problems) {
    g_autoptr(GPtrArray) unmatched = g_ptr_array_new();
    g_autoptr(GPtrArray) unclear = g_ptr_array_new();
    for (guint i = 0; i < order->entries->len; i++) {
        char *entry = order->entries->pdata[i];
        candidate_group *group = match(groups, entry);
        if (!group)
            g_ptr_array_add(unmatched, entry);
        else if (!group->placed && !place(group, i))
            g_ptr_array_add(unclear, entry);
    }
    warn_of(order, problems, "listed, but matching no input", unmatched);
    warn_of(order, problems, "matching inputs in several folders, whose order is assumed", unclear);
    return unclear->len == 0;
}

static int compare_ranks(const void *a, const void *b) {
    guint first = ((const candidate *)a)->rank, second = ((const candidate *)b)->rank;
    return (first > second) - (first < second);
}

static void clear_candidate(void *input) {
    g_free(((candidate *)input)->stem);
}

bool rs_link_order_sort(const rs_link_order *order, GPtrArray *inputs, rs_model *problems) {
    g_autoptr(GArray) candidates = g_array_sized_new(FALSE, FALSE, sizeof(candidate), inputs->len);
    g_array_set_clear_func(candidates, clear_candidate);
    g_array_set_size(candidates, inputs->len);
    g_autoptr(GHashTable) groups = g_hash_table_new(g_str_hash, g_str_equal);
    g_autofree char *folder = g_get_current_dir();
    rs_arena *arena = rs_arena_new();
    for (guint i = 0; i < inputs->len; i++) {
        g_autofree char *absolute = g_canonicalize_filename(inputs->pdata[i], folder);
        candidate *input = &g_array_index(candidates, candidate, i);
        *input = (candidate){inputs->pdata[i], without_suffixes(absolute), UNPLACED};
        index_candidate(groups, arena, input);
    }
    bool certain = rank_candidates(order, groups, problems);
    rs_arena_free(arena);

    g_array_sort(candidates, compare_ranks); /* stable */
    g_autoptr(GPtrArray) unlisted = g_ptr_array_new();
    for (guint i = 0; i < inputs->len; i++) {
        const candidate *input = &g_array_index(candidates, candidate, i);
        inputs->pdata[i] = input->path;
        if (input->rank == UNPLACED)
            g_ptr_array_add(unlisted, input->path);
    }
    warn_of(order, problems, "not listed, so assumed to be linked last", unlisted);
    return certain && unlisted->len == 0;
}
