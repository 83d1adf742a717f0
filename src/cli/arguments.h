/* The command line, and the help that describes it. */
#ifndef RS_CLI_ARGUMENTS_H
#define RS_CLI_ARGUMENTS_H

#include "command.h"

typedef struct {
    const cli_command *command;
    char **inputs; /* ends with NULL */
    char *class_name, *output, *build_folder, *link_order;
    gboolean compact;
    rs_options options;
} cli_arguments;

/* False if there is nothing left to do: help was printed, or a mistake reported, and `status` is
 * the exit status. Either way, release `arguments` with cli_arguments_clear(). */
bool cli_parse(char **words, cli_arguments *arguments, int *status);
void cli_arguments_clear(cli_arguments *arguments);

#endif
