#include "command.h"

#include <rewrite-scan/text.h>

static gboolean json;
static char *selector;

static int explain(const cli_job *job) {
    rs_runtime *runtime = rs_runtime_new(job->model);
    rs_explain_options options = {job->class_name, selector};
    if (json)
        rs_write_explanation_json(runtime, &options, job->compact, job->out);
    else
        rs_write_explanation(runtime, &options, job->colour, job->out);
    rs_runtime_free(runtime);
    return CLI_DONE;
}

static const GOptionEntry options[] = {{"selector", 's', 0, G_OPTION_ARG_STRING, &selector,
                                        "Trace the lookup of run, -run or +run", "NAME"},
                                       {"json", 0, 0, G_OPTION_ARG_NONE, &json, "Print JSON"},
                                       {0}};

const cli_command cli_explain = {
    .name = "explain",
    .summary = "Say which method wins once categories attach, and the +load order.",
    .examples = "rewrite-scan explain Person.m Person+Eat.m Person+Test.m\n"
                "rewrite-scan explain Sources --class Person --selector run\n"
                "rewrite-scan explain Sources --link-order App.LinkFileList --json\n",
    .options = options,
    .render = explain,
};
