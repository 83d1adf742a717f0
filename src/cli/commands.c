/* The table of commands, and the one without a name, which prints the model. */
#include "commands.h"

#include <rewrite-scan/json.h>
#include <string.h>
#include <unistd.h>

const cli_command *const cli_commands[] = {&cli_show,   &cli_explain, &cli_check,   &cli_targets,
                                           &cli_report, &cli_tidy,    &cli_rewrite, &cli_doctor,
                                           &cli_lsp,    NULL};

unsigned cli_common_options(const cli_command *command) {
    enum { READS = CLI_TAKES_PROJECT | CLI_TAKES_READING | CLI_TAKES_SDK };
    if (command->render)
        return READS | CLI_TAKES_OUTPUT;
    if (command == &cli_rewrite || command == &cli_tidy)
        return CLI_TAKES_OUTPUT | CLI_TAKES_SDK;
    if (command == &cli_targets)
        return CLI_TAKES_PROJECT | CLI_TAKES_OUTPUT;
    return command == &cli_lsp ? READS : 0;
}

bool cli_reads_inputs(const cli_command *command) {
    return cli_common_options(command) & CLI_TAKES_PROJECT;
}

const char *cli_operands(const cli_command *command) {
    if (command->render || command == &cli_tidy)
        return " INPUT... [-- CLANG FLAGS]";
    if (command == &cli_targets)
        return " PROJECT...";
    if (command == &cli_rewrite)
        return " FILE.m [-- CLANG FLAGS]";
    return command == &cli_lsp ? " [-- CLANG FLAGS]" : " [-- -isysroot DIR]";
}

static gboolean brief;

static const GOptionEntry model_options[] = {
    {"brief", 0, 0, G_OPTION_ARG_NONE, &brief,
     "Print only names, selectors, encodings and functions"},
    {0}};

static int print_model(const cli_job *job) {
    rs_model *selected = job->class_name ? rs_model_select(job->model, job->class_name) : NULL;
    (brief ? rs_write_brief_json : rs_write_json)(selected ? selected : job->model, job->compact,
                                                  job->out);
    if (!brief && !job->quiet && isatty(fileno(job->out)) && !cli_model_is_empty(job->model) &&
        fflush(job->out) == 0)
        fputs(
            "For a short form, add --brief; to read it as declarations, use `rewrite-scan show`.\n",
            stderr);
    rs_model_free(selected);
    return CLI_DONE;
}

const cli_command cli_model = {
    .summary = "Print a JSON model of the Objective-C in `clang -rewrite-objc` output or source.",
    .examples = "  rewrite-scan Animal+Behavior.cpp --brief\n"
                "  rewrite-scan Sources --class Person -o person.json\n"
                "  rewrite-scan Person.m -- -fobjc-arc -I include\n"
                "  rewrite-scan main.cpp | jq '.categories[].instance_methods[].selector'\n"
                "  rewrite-scan explain Person.m Person+Eat.m Person+Test.m\n",
    .options = model_options,
    .render = print_model,
};

static int print_schema(const cli_job *job) {
    rs_write_schema(job->compact, job->out);
    return CLI_DONE;
}

const cli_command cli_schema = {.render = print_schema};

const cli_command *cli_find_command(const char *name) {
    for (size_t i = 0; cli_commands[i]; i++)
        if (strcmp(cli_commands[i]->name, name) == 0)
            return cli_commands[i];
    return NULL;
}

/* Equal but for case and one letter that is missing, added, changed or swapped with the next. */
static bool one_slip_apart(const char *typed, const char *name) {
    for (; *typed && g_ascii_tolower(*typed) == *name; typed++)
        name++;
    if (!*typed || !*name)
        return strlen(typed) + strlen(name) <= 1;
    bool swapped = typed[0] == name[1] && typed[1] == name[0];
    return strcmp(typed, name + 1) == 0 || strcmp(typed + 1, name) == 0 ||
           strcmp(typed + 1, name + 1) == 0 || (swapped && strcmp(typed + 2, name + 2) == 0);
}

const cli_command *cli_nearest_command(const char *word) {
    for (size_t i = 0; cli_commands[i]; i++)
        if (one_slip_apart(word, cli_commands[i]->name))
            return cli_commands[i];
    return NULL;
}

void cli_list_commands(GString *text) {
    for (size_t i = 0; cli_commands[i]; i++)
        g_string_append_printf(text, "  %-9s %.*s\n", cli_commands[i]->name,
                               (int)strcspn(cli_commands[i]->summary, "\n"),
                               cli_commands[i]->summary);
}
