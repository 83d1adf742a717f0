/* Turning the settings file into options. It may be a stranger's, so it cannot name an output. */
#include "settings.h"

#include "commands.h"

#include <string.h>

#define GROUP "rewrite-scan"

char *cli_find_settings(const char *folder) {
    for (g_autofree char *place = g_canonicalize_filename(folder, NULL);;) {
        g_autofree char *path = g_build_filename(*place ? place : "/", RS_SETTINGS_FILE, NULL);
        if (g_file_test(path, G_FILE_TEST_IS_REGULAR))
            return g_steal_pointer(&path);
        char *slash = strrchr(place, '/');
        if (!slash)
            return NULL;
        *slash = '\0';
    }
}

static bool find_option(const cli_command *command, const char *name, GOptionEntry *found) {
    static const char *const never[] = {"output", "help", "version", "schema", "completions", NULL};
    cli_arguments unused;
    g_autoptr(GArray) options = cli_options_of(command, &unused);
    for (guint i = 0; cli_reads_inputs(command) && i < options->len; i++) {
        *found = g_array_index(options, GOptionEntry, i);
        if (strcmp(found->long_name, name) == 0)
            return !g_strv_contains(never, name);
    }
    return false;
}

/* One file serves every command, and each takes the keys that it knows. */
static bool is_known(const char *name) {
    GOptionEntry found;
    for (const cli_command *const *command = cli_commands; *command; command++)
        if (find_option(*command, name, &found))
            return true;
    return find_option(&cli_model, name, &found);
}

/* Lists add up. Anything else on the command line replaces the setting. */
static bool is_overridden(const GOptionEntry *option, char **words) {
    if (option->arg == G_OPTION_ARG_FILENAME_ARRAY || option->arg == G_OPTION_ARG_STRING_ARRAY ||
        (option->arg_description && (g_str_has_suffix(option->arg_description, "...") ||
                                     strcmp(option->arg_description, "GLOB") == 0)))
        return false;
    g_autofree char *name = g_strconcat("--", option->long_name, NULL);
    for (size_t length = strlen(name); *words; words++)
        if ((strncmp(*words, name, length) == 0 && strchr("=", (*words)[length])) ||
            (option->short_name && g_str_equal(*words, ((char[]){'-', option->short_name, 0}))))
            return true;
    return false;
}

static bool add_words(GStrvBuilder *words, GKeyFile *file, const char *folder,
                      const GOptionEntry *option, GError **error) {
    const char *key = option->long_name;
    if (option->arg == G_OPTION_ARG_NONE || (option->flags & G_OPTION_FLAG_NO_ARG)) {
        g_autofree char *word = g_strconcat("--", key, NULL);
        if (g_key_file_get_boolean(file, GROUP, key, error))
            g_strv_builder_add(words, word);
        return !*error;
    }
    g_auto(GStrv) values = g_key_file_get_string_list(file, GROUP, key, NULL, error);
    for (char **value = values; value && *value; value++) {
        if (!*g_strstrip(*value))
            continue;
        g_autofree char *path =
            cli_names_path(option) ? g_canonicalize_filename(*value, folder) : NULL;
        g_autofree char *word = g_strconcat("--", key, "=", path ? path : *value, NULL);
        g_strv_builder_add(words, word);
    }
    return !*error;
}

static GKeyFile *load(const char *path, GError **error) {
    g_autofree char *text = NULL;
    g_autoptr(GKeyFile) file = g_key_file_new();
    size_t length = 0;
    if (!g_file_get_contents(path, &text, &length, error))
        return NULL;
    if (strlen(text) < length) {
        g_set_error_literal(error, G_KEY_FILE_ERROR, G_KEY_FILE_ERROR_UNKNOWN_ENCODING,
                            "it is UTF-16 or binary; save it as UTF-8");
        return NULL;
    }
    size_t mark = g_str_has_prefix(text, "\xEF\xBB\xBF") ? 3 : 0;
    return g_key_file_load_from_data(file, text + mark, length - mark, G_KEY_FILE_NONE, error)
               ? g_steal_pointer(&file)
               : NULL;
}

char **cli_settings_as_words(const char *path, cli_arguments *arguments, GError **error) {
    g_autoptr(GKeyFile) file = load(path, error);
    g_autofree char *first_group = file ? g_key_file_get_start_group(file) : NULL;
    g_auto(GStrv) keys = first_group ? g_key_file_get_keys(file, GROUP, NULL, error) : NULL;
    g_autofree char *folder = g_path_get_dirname(path);
    g_autoptr(GStrvBuilder) words = g_strv_builder_new();
    g_strv_builder_add(words, "rewrite-scan");
    for (char **key = keys; key && *key && !*error; key++) {
        GOptionEntry option;
        if (!is_known(*key))
            g_set_error(error, G_KEY_FILE_ERROR, G_KEY_FILE_ERROR_INVALID_VALUE,
                        "'%s' is not an option that can be set here; the keys are long options, "
                        "without the dashes",
                        *key);
        else if (find_option(arguments->command, *key, &option) &&
                 !is_overridden(&option, arguments->words))
            add_words(words, file, folder, &option, error);
    }
    return *error ? NULL : g_strv_builder_end(words);
}
