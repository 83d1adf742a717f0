/* The table of commands. */
#ifndef RS_CLI_COMMANDS_H
#define RS_CLI_COMMANDS_H

#include "arguments.h"

/* Those that have a name. Ends with NULL. */
extern const cli_command *const cli_commands[];

enum {
    CLI_TAKES_OUTPUT = 1 << 0,
    CLI_TAKES_PROJECT = 1 << 1,
    CLI_TAKES_READING = 1 << 2,
    CLI_TAKES_SDK = 1 << 3
};

/* Which groups of the common options it takes. */
unsigned cli_common_options(const cli_command *command);

/* Only such a command follows the settings file. */
bool cli_reads_inputs(const cli_command *command);

/* What follows the options in its usage line. */
const char *cli_operands(const cli_command *command);

/* Gives the exit status. */
int cli_write_completions(const char *shell, FILE *out);

/* What runs when no command is named: it prints the JSON model. */
extern const cli_command cli_model;

/* What runs for --schema. It reads no input. */
extern const cli_command cli_schema;

/* NULL if there is none of that name. */
const cli_command *cli_find_command(const char *name);

/* The command that `word` is, or is a slip of the fingers for; or NULL. */
const cli_command *cli_nearest_command(const char *word);

/* One line for each, for --help. */
void cli_list_commands(GString *text);

#endif
