/* The `explain` command, and the ways in which it lets a method be named. */
#include "command.h"

#include <rewrite-scan/text.h>

static gboolean json, contested;
static char *selector;

/* "-[Person run]" or "-[Person(Eat) run]", as findings and crash logs name a method. */
#define METHOD_NAME "^([-+])\\[([^ (]+) ?(?:\\(.*\\))? ([^ ]+)\\]$"

static int explain(const cli_job *job) {
    rs_explain_options options = {job->class_name, selector};
    g_auto(GStrv) parts =
        g_regex_split_simple(METHOD_NAME, selector ? selector : "", G_REGEX_RAW, 0);
    g_autofree char *signed_selector = NULL;
    if (g_strv_length(parts) > 3) {
        signed_selector = g_strconcat(parts[1], parts[3], NULL);
        options =
            (rs_explain_options){job->class_name ? job->class_name : parts[2], signed_selector};
        if (!rs_model_has_class(job->model, options.class_name))
            return cli_fail("no class named '%s' in the inputs", options.class_name);
    }
    options.named = contested ? (const char *const[]){"contested", NULL} : NULL;
    rs_runtime *runtime = rs_runtime_new(job->model);
    if (json)
        rs_write_explanation_json(runtime, &options, job->compact, job->out);
    else
        rs_write_explanation(runtime, &options, job->colour, job->out);
    rs_runtime_free(runtime);
    return CLI_DONE;
}

static const GOptionEntry options[] = {{"selector", 's', 0, G_OPTION_ARG_STRING, &selector,
                                        "Trace run, -run, +run or '-[Person run]'", "NAME"},
                                       {"contested", 0, 0, G_OPTION_ARG_NONE, &contested,
                                        "Only contested methods, hooks and the +load order"},
                                       {"json", 0, 0, G_OPTION_ARG_NONE, &json, "Print JSON"},
                                       {0}};

const cli_command cli_explain = {
    .name = "explain",
    .summary = "Say which method wins once categories attach, and the +load order.",
    .examples = "rewrite-scan explain Person.m Person+Eat.m Person+Test.m\n"
                "rewrite-scan explain App.xcworkspace --contested\n"
                "rewrite-scan explain Sources --class Person --selector run\n"
                "rewrite-scan explain Sources --link-order App.LinkFileList --json\n",
    .options = options,
    .render = explain,
};
