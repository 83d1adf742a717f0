/* Where a command's result goes: standard output, or the -o file. */
#ifndef RS_CLI_OUTPUT_H
#define RS_CLI_OUTPUT_H

#include "arguments.h"

/* Writes to `output`, or to standard output if that is NULL or "-", and gives the exit status.
 * A file is replaced whole or not at all, and never if it is among `inputs`, which ends with NULL.
 */
int cli_write(const char *output, const char *const *inputs, const char *text, size_t length);

/* Whether there is such a file, and it or what it links to is named like a source or a header. */
bool cli_is_code(const char *path);

/* Runs the command's `render` into its output, and gives the exit status. */
int cli_render(const cli_arguments *arguments, const rs_model *model);

/* Flushes `out`, and gives `status`, or CLI_FAILED after a message if a write failed. A reader
 * that stopped listening, as `head` does, is no failure. */
int cli_flush(FILE *out, const char *name, int status);

#endif
