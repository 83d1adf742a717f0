/* The command line, and the help that describes it. */
#ifndef RS_CLI_ARGUMENTS_H
#define RS_CLI_ARGUMENTS_H

#include "command.h"

typedef struct {
    const cli_command *command;
    char **words;  /* the options and inputs as they were given; ends with NULL */
    char **inputs; /* likewise */
    char *class_name, *output, *build_folder, *link_order, *target, *configuration, *arch, *shell;
    char **excluded, **system;
    gboolean compact, quiet, all, no_cache, no_sdk, help, version, schema;
    int jobs, timeout;
    char *settings_path; /* of the .rewrite-scan that was read, or NULL */
    rs_options options;
} cli_arguments;

/* False if there is nothing left to do: help was printed, or a mistake reported, and `status` is
 * the exit status. Either way, release `arguments` with cli_arguments_clear(). */
bool cli_parse(char **words, cli_arguments *arguments, int *status);
void cli_arguments_clear(cli_arguments *arguments);

/* The GOptionEntry of each option that `command` takes. They store into `arguments`. */
GArray *cli_options_of(const cli_command *command, cli_arguments *arguments);

/* Whether the value of the option is a path or a pattern of paths. */
bool cli_names_path(const GOptionEntry *option);

/* The arguments that a command's `run` got these options from. */
static inline cli_arguments *cli_arguments_with(const rs_options *options) {
    return (cli_arguments *)(void *)((char *)options - offsetof(cli_arguments, options));
}

/* For the server, whose settings are its workspace's and not those of the current folder. */
bool cli_take_settings(cli_arguments *arguments, const char *folder, GError **error);

#endif
