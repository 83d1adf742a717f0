/* The `check` command: its formats and its exit status. */
#include "command.h"
#include "rules.h"

#include <rewrite-scan/text.h>

static enum { TEXT, JSON, SARIF, BASELINE } format;
static gboolean verbose;

static gboolean choose_format(G_GNUC_UNUSED const char *option, const char *value,
                              G_GNUC_UNUSED gpointer data, GError **error) {
    static const char *const names[] = {"text", "json", "sarif", "baseline"};
    for (format = TEXT; format <= BASELINE; format++)
        if (g_str_equal(value, names[format]))
            return TRUE;
    g_set_error(error, G_OPTION_ERROR, G_OPTION_ERROR_BAD_VALUE,
                "--format is text, json, sarif or baseline, not '%s'", value);
    return FALSE;
}

static void write_findings(const rs_findings *findings, const cli_job *job) {
    if (format == TEXT)
        rs_write_findings_in_detail(findings,
                                    verbose      ? RS_DETAIL_VERBOSE
                                    : job->quiet ? RS_DETAIL_QUIET
                                                 : RS_DETAIL_NORMAL,
                                    job->colour, job->out);
    else if (format == JSON)
        rs_write_findings_json(findings, job->compact, job->out);
    else if (format == SARIF)
        rs_write_findings_sarif(findings, job->compact, job->out);
    else
        rs_write_baseline(findings, job->out);
}

static int check(const cli_job *job) {
    if (job->model->complete && cli_model_is_empty(job->model))
        return cli_fail(
            "the inputs hold no Objective-C to check; name the .m files or their folder");
    if (format == BASELINE && !job->model->complete)
        return cli_fail("no baseline is written, since some input could not be read");
    rs_check_options options = *cli_rule_options();
    options.class_name = job->class_name;
    if (format == BASELINE)
        options.baseline = NULL;
    /* Like the model, it is left for the end of the process to free. */
    static rs_runtime *volatile runtime;
    runtime = rs_runtime_new(job->model);
    rs_findings *findings = rs_check(runtime, &options);
    write_findings(findings, job);
    bool failed = format != BASELINE && findings->errors + findings->warnings > 0;
    rs_findings_free(findings);
    return failed ? CLI_FINDINGS : CLI_DONE;
}

static const GOptionEntry options[] = {{"format", 0, 0, G_OPTION_ARG_CALLBACK, choose_format,
                                        "text (default), json, sarif or baseline", "FORMAT"},
                                       {"verbose", 0, 0, G_OPTION_ARG_NONE, &verbose,
                                        "List every finding, stale entry and blind spot"},
                                       CLI_RULE_OPTIONS,
                                       {0}};

const cli_command cli_check = {
    .name = "check",
    .summary = "Find category collisions and other category faults.",
    .examples = "rewrite-scan check App.xcworkspace\n"
                "rewrite-scan check Sources Pods --only Sources\n"
                "rewrite-scan check Sources --notes --disable needs-objc-flag\n"
                "rewrite-scan check Sources --format sarif -o findings.sarif\n"
                "rewrite-scan check Sources --format baseline -o accepted.json\n"
                "rewrite-scan check Sources --baseline accepted.json\n",
    .options = options,
    .render = check,
    .shows_notes = &verbose,
};
