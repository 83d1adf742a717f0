/* Reading compile commands, also as Xcode's tools leave them: xcpretty keeps the shell's escapes
 * in "file", and clang's -gen-cdb-fragment-path writes entries that each end in a comma. */
#include "project/database.h"

#include "model/build.h"
#include "project/files.h"
#include "read/input.h"

#include <cJSON.h>
#include <rewrite-scan/scan.h>
#include <string.h>

static const char *text_of(const cJSON *entry, const char *key) {
    return cJSON_GetStringValue(cJSON_GetObjectItemCaseSensitive(entry, key));
}

/* NULL if the entry has neither form. */
static char **words_of(const cJSON *entry) {
    const cJSON *arguments = cJSON_GetObjectItemCaseSensitive(entry, "arguments"), *word = NULL;
    char **words = NULL;
    if (cJSON_IsArray(arguments)) {
        g_autoptr(GStrvBuilder) builder = g_strv_builder_new();
        cJSON_ArrayForEach (word, arguments)
            if (cJSON_IsString(word))
                g_strv_builder_add(builder, word->valuestring);
        words = g_strv_builder_end(builder);
    } else if (text_of(entry, "command")) {
        g_shell_parse_argv(text_of(entry, "command"), NULL, &words, NULL);
    }
    return words;
}

/* The path as it is written, unless only the one without its escapes exists. */
static char *resolve(const char *written, const char *folder) {
    char *path = g_canonicalize_filename(written, folder), *found = rs_find_on_disk(path);
    g_autofree char *unescaped = found ? NULL : g_shell_unquote(written, NULL);
    if (unescaped) {
        g_autofree char *other = g_canonicalize_filename(unescaped, folder);
        found = rs_find_on_disk(other);
    }
    if (!found)
        return path;
    g_free(path);
    return found;
}

/* App for Xcode's App.build/Objects-normal/arm64/X.o and CMake's App.dir/src/X.m.o. For any other
 * output, its folder. */
static char *target_of(const cJSON *entry, char **words) {
    const char *output = text_of(entry, "output");
    for (; !output && *words; words++)
        if (g_str_equal(*words, "-o"))
            output = words[1];
    g_auto(GStrv) names = g_strsplit(output ? output : "", "/", -1);
    for (guint i = g_strv_length(names); i-- > 0;)
        if (g_str_has_suffix(names[i], ".build") || g_str_has_suffix(names[i], ".dir"))
            return g_strndup(names[i], (gsize)(strrchr(names[i], '.') - names[i]));
    return output ? g_path_get_dirname(output) : g_strdup("");
}

/* Gives false if the entry is malformed. */
static bool add_entry(rs_inventory *inventory, rs_database *database, const cJSON *entry,
                      const char *own_folder) {
    const char *file = text_of(entry, "file"), *directory = text_of(entry, "directory");
    if (!file || !rs_is_source(file))
        return file != NULL;
    g_auto(GStrv) words = words_of(entry);
    if (!words)
        return false;
    rs_arena *arena = inventory->arena;
    rs_compile_command command = {
        rs_copy_words(arena, (const char *const *)words, g_strv_length(words)),
        rs_inventory_keep(inventory, resolve(directory ? directory : ".", own_folder)),
        rs_inventory_keep(inventory, target_of(entry, words))};
    const char *path = rs_inventory_keep(inventory, resolve(file, command.folder));
    const char *identity = rs_inventory_keep(inventory, rs_file_identity(path));
    RS_APPEND(arena, database->sources, path);
    if (!identity)
        return true;
    if (!g_hash_table_contains(database->by_identity, identity))
        g_hash_table_insert(database->by_identity, (void *)identity,
                            RS_NEW(arena, rs_compile_commands));
    rs_compile_commands *commands = g_hash_table_lookup(database->by_identity, identity);
    RS_APPEND(arena, *commands, RS_COPY(arena, &command));
    return true;
}

/* Joined fragments are `{...},{...},` with or without brackets round them. */
static cJSON *parse_entries(const char *text) {
    cJSON *entries = cJSON_ParseWithOpts(text, NULL, true);
    const char *first = strchr(text, '{'), *last = strrchr(text, '}');
    if (entries || !first || last < first || strspn(text, "[ \t\r\n") != (size_t)(first - text) ||
        last[1 + strspn(last + 1, " \t\r\n")] != ',')
        return entries;
    const char *end = last + 1 + strspn(last + 1, ", \t\r\n");
    if ((*end == ']') != (memchr(text, '[', (size_t)(first - text)) != NULL) ||
        end[strspn(end, "] \t\r\n")])
        return NULL;
    g_autofree char *array = g_strdup_printf("[%.*s]", (int)(last + 1 - first), first);
    return cJSON_ParseWithOpts(array, NULL, true);
}

/* Gives what is wrong with the entries, or NULL. */
static const char *add_entries(rs_inventory *inventory, rs_database *database, const cJSON *entries,
                               const char *file) {
    if (!cJSON_IsArray(entries))
        return "not a JSON array";
    if (!entries->child)
        return "it lists no command, as happens after an incremental build";
    g_autofree char *absolute = g_canonicalize_filename(file, NULL);
    g_autofree char *folder = g_path_get_dirname(absolute);
    const cJSON *entry = NULL;
    size_t number = 0;
    cJSON_ArrayForEach (entry, entries) {
        number++;
        if (!add_entry(inventory, database, entry, folder))
            return rs_format_text(
                inventory->arena,
                "entry %zu lacks a \"file\", or a well-formed \"command\" or \"arguments\"",
                number);
    }
    return NULL;
}

const rs_database *rs_database_load(rs_inventory *inventory, const char *path) {
    g_autofree char *file = g_file_test(path, G_FILE_TEST_IS_REGULAR)
                                ? g_strdup(path)
                                : g_build_filename(path, RS_COMPILE_COMMANDS, NULL);
    rs_database database = {.by_identity = rs_inventory_table(inventory)};
    const char *fault = NULL, *text = rs_inventory_read_file(inventory, file, &fault);
    if (text) {
        cJSON *entries = parse_entries(text);
        fault = add_entries(inventory, &database, entries, file);
        cJSON_Delete(entries);
    }
    if (!fault)
        return RS_COPY(inventory->arena, &database);
    rs_report(inventory->problems, RS_ERROR, "bad-compile-commands",
              (rs_location){rs_copy(inventory->problems->arena, file)},
              "%s; make it again with a clean build, or give the flags after --", fault);
    return NULL;
}

const rs_compile_commands *rs_database_find(const rs_database *database, const char *source) {
    g_autofree char *identity = rs_file_identity(source);
    return identity ? g_hash_table_lookup(database->by_identity, identity) : NULL;
}
