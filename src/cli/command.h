/* A subcommand that works on the model of its inputs. */
#ifndef RS_CLI_COMMAND_H
#define RS_CLI_COMMAND_H

#include <glib.h>
#include <rewrite-scan/scan.h>
#include <stdio.h>

enum { CLI_DONE = 0, CLI_FINDINGS = 1, CLI_FAILED = 2 };

typedef struct {
    const rs_model *model;
    const char *class_name; /* --class, or NULL */
    bool all;               /* --all */
    bool compact;           /* --compact */
    bool colour;            /* `out` is a terminal, and NO_COLOR is not set */
    bool quiet;             /* --quiet */
    FILE *out;              /* standard output, or what becomes the -o file */
} cli_job;

typedef struct {
    const char *name;
    const char *summary;
    const char *examples;
    const GOptionEntry *options; /* its own, beside the common ones; may be NULL */
    /* One of the two. `render` runs once the inputs are read and their diagnostics printed; an
     * incomplete model turns its status into CLI_FAILED. `run` gets the arguments left over. */
    int (*render)(const cli_job *job);
    int (*run)(char **arguments, const rs_options *options, const char *output);
    const gboolean *shows_notes; /* if set, the notes from reading are printed only if it is true */
} cli_command;

extern const cli_command cli_show, cli_explain, cli_check, cli_report, cli_rewrite, cli_doctor,
    cli_lsp, cli_tidy, cli_targets;

/* Whether it holds no Objective-C at all. */
bool cli_model_is_empty(const rs_model *model);

/* Prints "rewrite-scan: error: ..." without control characters, and returns CLI_FAILED. */
int cli_fail(const char *format, ...) G_GNUC_PRINTF(1, 2);

#endif
