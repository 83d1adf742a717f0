/* The program: read the command line, read the inputs, and run the command on their model. */
#include "commands.h"
#include "output.h"
#include "terminal.h"

#include <signal.h>
#include <unistd.h>

static int render_model(const cli_arguments *arguments, const rs_model *model) {
    const gboolean *notes = arguments->command->shows_notes;
    cli_print_diagnostics(model, arguments->quiet   ? RS_ERROR
                                 : notes && !*notes ? RS_WARNING
                                                    : RS_NOTE);
    const char *name = arguments->class_name;
    if (name && !rs_model_has_class(model, name))
        return cli_fail("no class named '%s' in the inputs%s", name,
                        arguments->options.all ? "" : "; if it is the SDK's, add --all");
    int status = cli_render(arguments, model);
    return model->complete ? status : CLI_FAILED;
}

static int run(cli_arguments *arguments) {
    if (arguments->command->run)
        return arguments->command->run(arguments->inputs, &arguments->options, arguments->output);
    if (cli_is_terminal(STDERR_FILENO) && !arguments->quiet)
        arguments->options.progress = cli_show_progress;
    /* It is not freed, as the process is about to end; being static keeps it from being a leak. */
    static rs_model *volatile model;
    model = arguments->command == &cli_schema
                ? rs_model_merge(NULL, 0)
                : rs_scan((const char *const *)arguments->inputs, g_strv_length(arguments->inputs),
                          &arguments->options);
    return render_model(arguments, model);
}

int main(int count, char **words) {
    rs_start_program(words);
    /* A closed pipe and a file size limit then show as failed writes. */
    signal(SIGPIPE, SIG_IGN);
    signal(SIGXFSZ, SIG_IGN);

    cli_arguments arguments;
    int status = CLI_DONE;
    if (cli_parse(words + (count > 0), &arguments, &status))
        status = run(&arguments);
    cli_arguments_clear(&arguments);
    rs_exit(cli_flush(stdout, "standard output", status));
}
