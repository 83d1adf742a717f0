/* The `show` command: headers, layouts and blocks as text. */
#include "command.h"

#include <rewrite-scan/text.h>

static gboolean bodies;

static int show(const cli_job *job) {
    rs_model *selected = job->class_name ? rs_model_select(job->model, job->class_name) : NULL;
    rs_show_options options = {
        .bodies = bodies, .sdk_protocols = job->all, .imported = job->all || selected};
    rs_write_declarations(selected ? selected : job->model, &options, job->colour, job->out);
    rs_model_free(selected);
    return CLI_DONE;
}

static const GOptionEntry options[] = {
    {"bodies", 0, 0, G_OPTION_ARG_NONE, &bodies, "Also the message sends, without their casts"},
    {0}};

const cli_command cli_show = {
    .name = "show",
    .summary = "Print declarations, ivar layout and blocks, for reading.",
    .examples = "rewrite-scan show Person.cpp\n"
                "rewrite-scan show main.cpp --bodies\n"
                "rewrite-scan show Sources --class Person\n",
    .options = options,
    .render = show,
};
