#include "command.h"
#include "lsp/server.h"
#include "rules.h"

#include <unistd.h>

static gboolean stdio;

static const GOptionEntry entries[] = {
    CLI_RULE_OPTIONS,
    {"stdio", 0, 0, G_OPTION_ARG_NONE, &stdio, "No effect; some editors pass it to every server"},
    {0}};

static int run(char **arguments, const rs_options *options, const char *output G_GNUC_UNUSED) {
    if (arguments[0])
        return cli_fail("lsp takes no input, as the editor names the files; see 'rewrite-scan lsp "
                        "--help'");
    if (isatty(STDIN_FILENO))
        fputs("rewrite-scan: waiting for an editor on standard input; Ctrl-D ends this\n", stderr);
    return lsp_serve(options, cli_rule_options());
}

const cli_command cli_lsp = {
    .name = "lsp",
    .summary = "Serve an editor, as a language server on standard input and output.",
    .examples = "  rewrite-scan lsp\n"
                "  rewrite-scan lsp -p build --link-order App.LinkFileList\n"
                "  rewrite-scan lsp -- -fobjc-arc -I include\n",
    .options = entries,
    .run = run,
};
