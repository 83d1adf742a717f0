#include "project/database.h"

#include "model/build.h"
#include "project/flags.h"
#include "read/input.h"

#include <cJSON.h>
#include <rewrite-scan/scan.h>

struct rs_database {
    cJSON *commands;
    char *folder;
    GPtrArray *sources;
    GHashTable *by_identity; /* a file's first command */
};

static const char *text_of(const cJSON *command, const char *key) {
    return cJSON_GetStringValue(cJSON_GetObjectItemCaseSensitive(command, key));
}

static char *working_folder(const rs_database *database, const cJSON *command) {
    const char *folder = text_of(command, "directory");
    return g_canonicalize_filename(folder ? folder : ".", database->folder);
}

/* NULL if the command has neither form. */
static char **words_of(const cJSON *command) {
    const cJSON *arguments = cJSON_GetObjectItemCaseSensitive(command, "arguments"), *word = NULL;
    char **words = NULL;
    if (cJSON_IsArray(arguments)) {
        g_autoptr(GStrvBuilder) builder = g_strv_builder_new();
        cJSON_ArrayForEach (word, arguments)
            if (cJSON_IsString(word))
                g_strv_builder_add(builder, word->valuestring);
        words = g_strv_builder_end(builder);
    } else if (text_of(command, "command")) {
        g_shell_parse_argv(text_of(command, "command"), NULL, &words, NULL);
    }
    return words;
}

static bool index_command(rs_database *database, const cJSON *command) {
    const char *file = text_of(command, "file");
    if (!file || !rs_is_source(file))
        return file != NULL;
    g_auto(GStrv) words = words_of(command);
    g_autofree char *folder = working_folder(database, command);
    char *path = g_canonicalize_filename(file, folder);
    g_autofree char *identity = rs_file_identity(path);
    g_ptr_array_add(database->sources, path);
    if (identity && !g_hash_table_contains(database->by_identity, identity))
        g_hash_table_insert(database->by_identity, g_steal_pointer(&identity), (void *)command);
    return words != NULL;
}

/* What is wrong with the file, to g_free(); or NULL. */
static char *read_commands(rs_database *database, const char *path) {
    g_autofree char *text = NULL;
    g_autoptr(GError) error = NULL;
    if (!g_file_get_contents(path, &text, NULL, &error))
        return g_strdup(error->message);
    database->commands = cJSON_ParseWithOpts(text, NULL, true);
    if (!cJSON_IsArray(database->commands))
        return g_strdup("not a JSON array");
    if (!database->commands->child)
        return g_strdup("it lists no command, as happens after an incremental build");
    const cJSON *command = NULL;
    size_t number = 0;
    cJSON_ArrayForEach (command, database->commands) {
        number++;
        if (!index_command(database, command))
            return g_strdup_printf("entry %zu lacks a \"file\", or a well-formed \"command\" or "
                                   "\"arguments\"",
                                   number);
    }
    return NULL;
}

rs_database *rs_database_load(const char *path, rs_model *problems) {
    g_autofree char *file = g_file_test(path, G_FILE_TEST_IS_REGULAR)
                                ? g_strdup(path)
                                : g_build_filename(path, RS_COMPILE_COMMANDS, NULL);
    g_autofree char *absolute = g_canonicalize_filename(file, NULL);
    rs_database *database = g_new0(rs_database, 1);
    database->folder = g_path_get_dirname(absolute);
    database->sources = g_ptr_array_new_with_free_func(g_free);
    database->by_identity = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    g_autofree char *fault = read_commands(database, file);
    if (!fault)
        return database;
    rs_report(problems, RS_ERROR, "bad-compile-commands",
              (rs_location){rs_copy(problems->arena, file)},
              "%s; make it again with a clean build, or give the flags after --", fault);
    rs_database_free(database);
    return NULL;
}

void rs_database_free(rs_database *database) {
    if (!database)
        return;
    cJSON_Delete(database->commands);
    g_free(database->folder);
    g_ptr_array_unref(database->sources);
    g_hash_table_unref(database->by_identity);
    g_free(database);
}

void rs_database_add_sources(const rs_database *database, GPtrArray *inputs) {
    for (guint i = 0; i < database->sources->len; i++)
        g_ptr_array_add(inputs, g_strdup(database->sources->pdata[i]));
}

bool rs_database_add_flags(const rs_database *database, const char *source, GPtrArray *flags) {
    g_autofree char *identity = rs_file_identity(source);
    const cJSON *command = identity ? g_hash_table_lookup(database->by_identity, identity) : NULL;
    if (!command)
        return false;
    g_auto(GStrv) words = words_of(command);
    g_autofree char *folder = working_folder(database, command);
    /* The reader assumes ARC where no flag speaks of it; the compiler does not. */
    g_ptr_array_add(flags, g_strdup("-fno-objc-arc"));
    rs_add_meaningful_flags(flags, words, folder);
    return true;
}
