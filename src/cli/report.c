/* The `report` command: writing the page. */
#include "command.h"
#include "terminal.h"

#include <rewrite-scan/page.h>

static int report(const cli_job *job) {
    if (cli_is_terminal(fileno(job->out)))
        return cli_fail("the page is HTML, for a browser: add -o page.html");
    rs_runtime *runtime = rs_runtime_new(job->model);
    rs_write_page(runtime, job->class_name, job->out);
    rs_runtime_free(runtime);
    return CLI_DONE;
}

const cli_command cli_report = {
    .name = "report",
    .summary = "Write one interactive page that shows what the runtime does.",
    .examples = "rewrite-scan report Person.m Person+Eat.m Person+Test.m -o page.html\n"
                "rewrite-scan report Sources --class Person -o page.html\n",
    .render = report,
};
