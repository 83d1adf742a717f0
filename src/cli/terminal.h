/* What goes to standard error: messages, diagnostics and the progress bar. */
#ifndef RS_CLI_TERMINAL_H
#define RS_CLI_TERMINAL_H

#include <rewrite-scan/model.h>

/* Control characters and those that reorder text are spelled out, so a name stays a name. */
void cli_print_line(const char *text);

/* file:line:col: severity: text [code] */
void cli_print_diagnostics(const rs_model *model, rs_severity least);

/* An rs_options.progress. It draws nothing in a short run, and clears its line at the end. */
void cli_show_progress(size_t done, size_t total, void *data);

/* Whether `fd` is a terminal that understands escape sequences. */
bool cli_is_terminal(int fd);

#endif
