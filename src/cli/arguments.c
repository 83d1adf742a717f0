#include "arguments.h"

#include "commands.h"

#include <string.h>

typedef struct {
    gboolean help, version, schema, all;
    int jobs, timeout;
} switches;

/* GLib converts a string option from the locale's encoding, and in the C locale refuses Chinese.
 * It leaves a file name's bytes alone. */
static void add_options(GOptionContext *context, const GOptionEntry *entries) {
    for (; entries && entries->long_name; entries++) {
        GOptionEntry entry[2] = {*entries};
        if (entry->arg == G_OPTION_ARG_STRING)
            entry->arg = G_OPTION_ARG_FILENAME;
        else if (entry->arg == G_OPTION_ARG_STRING_ARRAY)
            entry->arg = G_OPTION_ARG_FILENAME_ARRAY;
        else if (entry->arg == G_OPTION_ARG_CALLBACK)
            entry->flags |= G_OPTION_FLAG_FILENAME;
        g_option_context_add_main_entries(context, entry, NULL);
    }
}

static GOptionContext *new_context(cli_arguments *to, switches *set) {
    const GOptionEntry model[] = {
        {"class", 0, 0, G_OPTION_ARG_STRING, &to->class_name, "Only this class", "NAME"},
        {"compact", 0, 0, G_OPTION_ARG_NONE, &to->compact, "Print JSON on one line"},
        {0}};
    const GOptionEntry reading[] = {
        {"all", 0, 0, G_OPTION_ARG_NONE, &set->all, "Include the SDK's declarations"},
        {"link-order", 0, 0, G_OPTION_ARG_FILENAME, &to->link_order,
         "Order the inputs by a LinkFileList or list of paths", "FILE"},
        {"build-folder", 'p', 0, G_OPTION_ARG_FILENAME, &to->build_folder,
         "Take flags from DIR/compile_commands.json", "DIR"},
        {"jobs", 'j', 0, G_OPTION_ARG_INT, &set->jobs,
         "Read N files at once (default: one per core)", "N"},
        {"timeout", 0, 0, G_OPTION_ARG_INT, &set->timeout,
         "Give up on a file after this long (default: " G_STRINGIFY(RS_DEFAULT_TIMEOUT) ")",
         "SECONDS"},
        {0}};
    const GOptionEntry writing[] = {
        {"output", 'o', 0, G_OPTION_ARG_FILENAME, &to->output, "Write to FILE", "FILE"}, {0}};
    const GOptionEntry schema[] = {
        {"schema", 0, 0, G_OPTION_ARG_NONE, &set->schema, "Print the model's JSON Schema"}, {0}};
    const GOptionEntry general[] = {
        {"version", 0, 0, G_OPTION_ARG_NONE, &set->version, "Print the version"},
        {"help", 'h', 0, G_OPTION_ARG_NONE, &set->help, "Print this help"},
        {0}};

    const cli_command *command = to->command;
    GOptionContext *context = g_option_context_new(NULL);
    g_option_context_set_help_enabled(context, FALSE);
    add_options(context, command->options);
    add_options(context, command->render || command == &cli_rewrite ? writing : NULL);
    add_options(context, command->render ? model : NULL);
    add_options(context, command->render || command == &cli_lsp ? reading : NULL);
    add_options(context, command == &cli_model ? schema : NULL);
    add_options(context, general);
    return context;
}

static const char *operands(const cli_command *command) {
    if (command->render)
        return " INPUT... [-- CLANG FLAGS]";
    if (command == &cli_rewrite)
        return " FILE.m [-- CLANG FLAGS]";
    return command == &cli_lsp ? " [-- CLANG FLAGS]" : "";
}

static void append_indented(GString *text, const char *lines) {
    g_auto(GStrv) split = g_strsplit(lines, "\n", -1);
    for (char **line = split; *line; line++)
        if (*g_strchug(*line))
            g_string_append_printf(text, "  %s\n", *line);
}

static void print_help(const cli_command *command, GOptionContext *context) {
    g_autoptr(GString) text = g_string_new(NULL);
    g_string_printf(text, "Usage: rewrite-scan %s [OPTION...]%s\n\n%s\n",
                    command->name ? command->name : "[COMMAND]", operands(command),
                    command->summary);
    if (command->render)
        g_string_append(text, "\nAn INPUT is a file, a folder, or - for standard input. Their "
                              "order is the link order.\n.m and .mm are source; any other file is "
                              "read as the rewriter's output.\n");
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

/* What GLib is to parse: the words before "--", with "-j4" spelled as it expects. */
static char **own_words(char **words, cli_arguments *arguments) {
    GPtrArray *own = g_ptr_array_new();
    g_ptr_array_add(own, g_strdup("rewrite-scan"));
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

static int check_usage(const cli_arguments *arguments, const switches *set) {
    const cli_command *command = arguments->command;
    const char *first = arguments->inputs[0];
    if (set->jobs < 0 || set->timeout < 0)
        return wrong_usage(command, "--jobs and --timeout cannot be negative");
    if (arguments->output && !*arguments->output)
        return wrong_usage(command, "-o names no file");
    if (command == &cli_schema)
        return CLI_DONE;
    if (command->render && !first && !arguments->link_order && !arguments->build_folder)
        return wrong_usage(command, "no input: name a .cpp that `clang -rewrite-objc` wrote, "
                                    "a .m file or a folder");
    const cli_command *meant = first && command == &cli_model ? cli_nearest_command(first) : NULL;
    if (!meant || g_file_test(first, G_FILE_TEST_EXISTS))
        return CLI_DONE;
    if (strcmp(first, meant->name) == 0)
        return cli_fail("the command goes before the options: rewrite-scan %s ...", first);
    return cli_fail("'%s' is neither a command nor a file; did you mean '%s'?", first, meant->name);
}

bool cli_parse(char **words, cli_arguments *arguments, int *status) {
    switches set = {.help = g_strcmp0(*words, "help") == 0};
    words += set.help;
    const cli_command *named = *words ? cli_find_command(*words) : NULL;
    *arguments = (cli_arguments){.command = named ? named : &cli_model};
    *status = CLI_DONE;

    bool help = set.help;
    g_autoptr(GOptionContext) context = new_context(arguments, &set);
    g_auto(GStrv) own = own_words(named ? words + 1 : words, arguments);
    g_autoptr(GError) error = NULL;
    if (!g_option_context_parse_strv(context, &own, &error)) {
        *status = bad_option(arguments->command, error);
    } else if (help || set.help) {
        print_help(arguments->command, context);
    } else if (set.version) {
        puts("rewrite-scan " RS_VERSION);
    } else {
        arguments->command = set.schema ? &cli_schema : arguments->command;
        arguments->inputs = g_strdupv(own + 1);
        arguments->options.all = set.all;
        arguments->options.jobs = (unsigned)set.jobs;
        arguments->options.timeout = (unsigned)set.timeout;
        arguments->options.build_folder = arguments->build_folder;
        arguments->options.link_order = arguments->link_order;
        *status = check_usage(arguments, &set);
        return *status == CLI_DONE;
    }
    return false;
}

void cli_arguments_clear(cli_arguments *arguments) {
    g_strfreev(arguments->inputs);
    g_free(arguments->class_name);
    g_free(arguments->output);
    g_free(arguments->build_folder);
    g_free(arguments->link_order);
}
