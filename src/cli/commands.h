/* The table of commands. */
#ifndef RS_CLI_COMMANDS_H
#define RS_CLI_COMMANDS_H

#include "command.h"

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
