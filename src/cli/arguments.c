/* The one table of options, reading a command line by it, and the help that is made from it. */
#include "arguments.h"

#include "commands.h"
#include "settings.h"

#include <string.h>

/* GLib converts a string option from the locale's encoding, and in the C locale refuses Chinese.
 * It leaves a file name's bytes alone. */
static void add_options(GArray *options, const GOptionEntry *entries) {
    for (; entries && entries->long_name; entries++) {
        GOptionEntry entry = *entries;
        if (entry.arg == G_OPTION_ARG_STRING)
            entry.arg = G_OPTION_ARG_FILENAME;
        else if (entry.arg == G_OPTION_ARG_STRING_ARRAY)
            entry.arg = G_OPTION_ARG_FILENAME_ARRAY;
        else if (entry.arg == G_OPTION_ARG_CALLBACK)
            entry.flags |= G_OPTION_FLAG_FILENAME;
        g_array_append_val(options, entry);
    }
}

GArray *cli_options_of(const cli_command *command, cli_arguments *to) {
    const GOptionEntry model[] = {
        {"class", 0, 0, G_OPTION_ARG_STRING, &to->class_name, "Only this class", "NAME"},
        {"compact", 0, 0, G_OPTION_ARG_NONE, &to->compact, "Print JSON on one line"},
        {"quiet", 'q', 0, G_OPTION_ARG_NONE, &to->quiet, "Print only results and errors"},
        {0}};
    const GOptionEntry project[] = {{"target", 0, 0, G_OPTION_ARG_STRING, &to->target,
                                     "Only this target, and what it links", "NAME"},
                                    {"configuration", 0, 0, G_OPTION_ARG_STRING, &to->configuration,
                                     "Use this build configuration", "NAME"},
                                    {"exclude", 0, 0, G_OPTION_ARG_STRING_ARRAY, &to->excluded,
                                     "Do not read the files that match", "GLOB"},
                                    {0}};
    const GOptionEntry reading[] = {
        {"all", 0, 0, G_OPTION_ARG_NONE, &to->all, "Include the SDK's declarations"},
        {"arch", 0, 0, G_OPTION_ARG_STRING, &to->arch,
         "Use this architecture, and this slice of binaries", "NAME"},
        {"system", 0, 0, G_OPTION_ARG_STRING_ARRAY, &to->system,
         "Take these binaries as the platform's own", "PATH"},
        {"link-order", 0, 0, G_OPTION_ARG_FILENAME, &to->link_order,
         "Order the inputs by a LinkFileList or list of paths", "FILE"},
        {"build-folder", 'p', 0, G_OPTION_ARG_FILENAME, &to->build_folder,
         "Take flags from DIR/compile_commands.json", "DIR"},
        {"no-cache", 0, 0, G_OPTION_ARG_NONE, &to->no_cache, "Neither use the cache nor add to it"},
        {"jobs", 'j', 0, G_OPTION_ARG_INT, &to->jobs,
         "Read N files at once (default: one per core)", "N"},
        {"timeout", 0, 0, G_OPTION_ARG_INT, &to->timeout,
         "Give up on a file after this long (default: " G_STRINGIFY(RS_DEFAULT_TIMEOUT) ")",
         "SECONDS"},
        {0}};
    const GOptionEntry sdk[] = {{"no-sdk", 0, 0, G_OPTION_ARG_NONE, &to->no_sdk,
                                 "Use the built-in headers, and no Apple SDK"},
                                {0}};
    const GOptionEntry writing[] = {
        {"output", 'o', 0, G_OPTION_ARG_FILENAME, &to->output, "Write to FILE", "FILE"}, {0}};
    const GOptionEntry describing[] = {
        {"schema", 0, 0, G_OPTION_ARG_NONE, &to->schema, "Print the model's JSON Schema"},
        {"completions", 0, 0, G_OPTION_ARG_STRING, &to->shell,
         "Print the completion script for bash or zsh", "SHELL"},
        {0}};
    const GOptionEntry general[] = {
        {"version", 0, 0, G_OPTION_ARG_NONE, &to->version, "Print the version"},
        {"help", 'h', 0, G_OPTION_ARG_NONE, &to->help, "Print this help"},
        {0}};

    GArray *options = g_array_new(TRUE, FALSE, sizeof(GOptionEntry));
    unsigned takes = cli_common_options(command);
    add_options(options, command->options);
    add_options(options, takes & CLI_TAKES_OUTPUT ? writing : NULL);
    add_options(options, command->render ? model : NULL);
    add_options(options, takes & CLI_TAKES_PROJECT ? project : NULL);
    add_options(options, takes & CLI_TAKES_READING ? reading : NULL);
    add_options(options, takes & CLI_TAKES_SDK ? sdk : NULL);
    add_options(options, command == &cli_model ? describing : NULL);
    add_options(options, general);
    return options;
}

bool cli_names_path(const GOptionEntry *option) {
    static const char *const placeholders[] = {"FILE", "DIR", "PATH", "GLOB", NULL};
    return option->arg_description && g_strv_contains(placeholders, option->arg_description);
}

static GOptionContext *new_context(cli_arguments *arguments) {
    g_autoptr(GArray) options = cli_options_of(arguments->command, arguments);
    GOptionContext *context = g_option_context_new(NULL);
    g_option_context_set_help_enabled(context, FALSE);
    g_option_context_add_main_entries(context, (GOptionEntry *)(void *)options->data, NULL);
    return context;
}

/* ---- Help ---- */

static void append_indented(GString *text, const char *lines) {
    g_auto(GStrv) split = g_strsplit(lines, "\n", -1);
    for (char **line = split; *line; line++)
        if (*g_strchug(*line))
            g_string_append_printf(text, "  %s\n", *line);
}

static void print_help(const cli_command *command, GOptionContext *context) {
    g_autoptr(GString) text = g_string_new(NULL);
    g_string_printf(text, "Usage: rewrite-scan %s [OPTION...]%s\n\n%s\n",
                    command->name ? command->name : "[COMMAND]", cli_operands(command),
                    command->summary);
    if (command->render)
        g_string_append(text, "\nAn INPUT is source (.m, .mm), the rewriter's output, an Xcode "
                              "project or workspace, a binary,\na folder, or - for standard input. "
                              "The order of loose files is the link order.\n");
    if (command == &cli_model) {
        g_string_append(text, "\nCommands (each has its own --help):\n");
        cli_list_commands(text);
    }
    /* GLib lays out the options, under a usage line of its own. */
    g_autofree char *layout = g_option_context_get_help(context, FALSE, NULL);
    g_string_append_printf(text, "%s\n\nExamples:\n", g_strchomp(strstr(layout, "\n\n")) + 1);
    append_indented(text, command->examples);
    g_string_append(text, "\nExit status: 0 done; 1 check has findings; 2 wrong usage, or an input "
                          "not read whole.\n");
    fputs(text->str, stdout);
}

/* ---- Reading ---- */

/* What GLib is to parse: the words before "--", with "-j4" spelled as it expects. */
static char **own_words(char **words, cli_arguments *arguments) {
    GPtrArray *own = g_ptr_array_new();
    for (; *words && strcmp(*words, "--") != 0; words++) {
        bool joined = g_str_has_prefix(*words, "-j") && g_ascii_isdigit((*words)[2]);
        g_ptr_array_add(own, joined ? g_strconcat("--jobs=", *words + 2, NULL) : g_strdup(*words));
    }
    if (*words)
        arguments->options.clang_flags = (const char *const *)words + 1;
    g_ptr_array_add(own, NULL);
    return (char **)g_ptr_array_free(own, FALSE);
}

static int wrong_usage(const cli_command *command, const char *mistake) {
    g_autofree char *name = g_strjoin(" ", "rewrite-scan", command->name, NULL);
    return cli_fail("%s; see '%s --help'", mistake, name);
}

static int bad_option(const cli_command *command, const GError *error) {
    bool clangs = g_error_matches(error, G_OPTION_ERROR, G_OPTION_ERROR_UNKNOWN_OPTION) &&
                  g_regex_match_simple(" -([DFIUWfx]|arch|isys|include|std|target)", error->message,
                                       G_REGEX_RAW, 0);
    g_autofree char *mistake =
        g_strconcat(error->message, clangs ? "; clang's flags go last, after --" : NULL, NULL);
    return wrong_usage(command, mistake);
}

static int check_usage(const cli_arguments *arguments) {
    const cli_command *command = arguments->command;
    const char *first = arguments->inputs[0];
    if (arguments->jobs < 0 || arguments->timeout < 0)
        return wrong_usage(command, "--jobs and --timeout cannot be negative");
    if (arguments->output && !*arguments->output)
        return wrong_usage(command, "-o names no file");
    if (command == &cli_schema)
        return CLI_DONE;
    if (command->render && !first && !arguments->link_order && !arguments->build_folder)
        return wrong_usage(command, "no input: name a .cpp that `clang -rewrite-objc` wrote, "
                                    "a .m file, a project or a folder");
    const cli_command *meant = first && command == &cli_model ? cli_nearest_command(first) : NULL;
    if (!meant || g_file_test(first, G_FILE_TEST_EXISTS))
        return CLI_DONE;
    if (strcmp(first, meant->name) == 0)
        return cli_fail("the command goes before the options: rewrite-scan %s ...", first);
    return cli_fail("'%s' is neither a command nor a file; did you mean '%s'?", first, meant->name);
}

static void add_named(GStrvBuilder *named, const char *name, const char *value) {
    g_autofree char *option = g_strconcat(name, "=", value, NULL);
    if (value)
        g_strv_builder_add(named, option);
}

static void fill_options(cli_arguments *arguments) {
    g_autoptr(GStrvBuilder) named = g_strv_builder_new();
    add_named(named, "target", arguments->target);
    add_named(named, "configuration", arguments->configuration);
    add_named(named, "arch", arguments->arch);
    add_named(named, "no-cache", arguments->no_cache ? "" : NULL);
    add_named(named, "no-sdk", arguments->no_sdk ? "" : NULL);
    for (char **pattern = arguments->excluded; pattern && *pattern; pattern++)
        add_named(named, "exclude", *pattern);
    for (char **path = arguments->system; path && *path; path++)
        add_named(named, "system", *path);
    rs_options *options = &arguments->options;
    g_strfreev((char **)options->named);
    options->named = (const char *const *)g_strv_builder_end(named);
    options->all = arguments->all;
    options->jobs = (unsigned)arguments->jobs;
    options->timeout = (unsigned)arguments->timeout;
    options->build_folder = arguments->build_folder;
    options->link_order = arguments->link_order;
}

/* A mistake in the settings must not hide the help, nor break a build in a folder below them. */
static bool asks_about_program(char **words) {
    static const char *const questions[] = {"--help",        "-h", "--version", "--schema",
                                            "--completions", NULL};
    for (; *words; words++)
        if (g_strv_contains(questions, *words))
            return true;
    return false;
}

/* The words that stand for the settings file, or only the program's name if there is none. */
static char **settings_words(cli_arguments *arguments, const char *folder, GError **error) {
    arguments->settings_path =
        folder && cli_reads_inputs(arguments->command) && !asks_about_program(arguments->words)
            ? cli_find_settings(folder)
            : NULL;
    return arguments->settings_path
               ? cli_settings_as_words(arguments->settings_path, arguments, error)
               : g_strsplit("rewrite-scan", " ", 1);
}

/* GLib takes one command line, so the settings go in front of the real one. */
static bool parse_with_settings(cli_arguments *arguments, const char *folder, GError **error) {
    g_auto(GStrv) settings = settings_words(arguments, folder, error);
    if (!settings) {
        g_prefix_error(error, "%s: ", arguments->settings_path);
        return false;
    }
    g_autoptr(GStrvBuilder) all = g_strv_builder_new();
    for (char **word = settings; *word; word++)
        g_strv_builder_add(all, *word);
    for (char **word = arguments->words; *word; word++)
        g_strv_builder_add(all, *word);
    g_auto(GStrv) left = g_strv_builder_end(all);
    g_autoptr(GOptionContext) context = new_context(arguments);
    if (!g_option_context_parse_strv(context, &left, error)) {
        if (settings[1])
            g_prefix_error(error, "with the settings in %s: ", arguments->settings_path);
        return false;
    }
    arguments->inputs = g_strdupv(left + 1);
    fill_options(arguments);
    return true;
}

/* Takes over `more`. GLib replaces a list that is parsed a second time. */
static void append_list(char ***list, char **more) {
    g_autoptr(GStrvBuilder) both = g_strv_builder_new();
    char **parts[] = {*list, more};
    for (size_t i = 0; i < G_N_ELEMENTS(parts); i++) {
        for (char **word = parts[i]; word && *word; word++)
            g_strv_builder_add(both, *word);
        g_strfreev(parts[i]);
    }
    *list = g_strv_builder_end(both);
}

bool cli_take_settings(cli_arguments *arguments, const char *folder, GError **error) {
    g_auto(GStrv) settings = settings_words(arguments, folder, error);
    char **excluded = g_steal_pointer(&arguments->excluded);
    char **system = g_steal_pointer(&arguments->system);
    g_autoptr(GOptionContext) context = new_context(arguments);
    bool taken = settings && g_option_context_parse_strv(context, &settings, error);
    if (!taken)
        g_prefix_error(error, "%s: ", arguments->settings_path);
    append_list(&arguments->excluded, excluded);
    append_list(&arguments->system, system);
    fill_options(arguments);
    return taken;
}

bool cli_parse(char **words, cli_arguments *arguments, int *status) {
    bool help = g_strcmp0(*words, "help") == 0;
    words += help;
    const cli_command *named = *words ? cli_find_command(*words) : NULL;
    *arguments = (cli_arguments){.command = named ? named : &cli_model};
    arguments->words = own_words(named ? words + 1 : words, arguments);
    *status = CLI_DONE;

    g_autoptr(GError) error = NULL;
    if (!parse_with_settings(arguments, named == &cli_lsp ? NULL : ".", &error)) {
        *status = bad_option(arguments->command, error);
    } else if (help || arguments->help) {
        g_autoptr(GOptionContext) context = new_context(arguments);
        print_help(arguments->command, context);
    } else if (arguments->version) {
        puts("rewrite-scan " RS_VERSION);
    } else if (arguments->shell) {
        *status = cli_write_completions(arguments->shell, stdout);
    } else {
        arguments->command = arguments->schema ? &cli_schema : arguments->command;
        *status = check_usage(arguments);
        return *status == CLI_DONE;
    }
    return false;
}

void cli_arguments_clear(cli_arguments *arguments) {
    char *texts[] = {arguments->class_name, arguments->output, arguments->build_folder,
                     arguments->link_order, arguments->target, arguments->configuration,
                     arguments->arch,       arguments->shell,  arguments->settings_path};
    char **lists[] = {arguments->words, arguments->inputs, arguments->excluded, arguments->system,
                      (char **)arguments->options.named};
    for (size_t i = 0; i < G_N_ELEMENTS(texts); i++)
        g_free(texts[i]);
    for (size_t i = 0; i < G_N_ELEMENTS(lists); i++)
        g_strfreev(lists[i]);
}
