/* `lsp`: starts the language server, with the settings file of its workspace. */
#include "../lsp/server.h"
#include "arguments.h"
#include "rules.h"

#include <unistd.h>

static gboolean stdio;

static const GOptionEntry entries[] = {
    CLI_RULE_OPTIONS,
    {"stdio", 0, 0, G_OPTION_ARG_NONE, &stdio, "No effect; some editors pass it to every server"},
    {0}};

static char *take_settings(const char *folder, void *arguments) {
    g_autoptr(GError) error = NULL;
    bool taken = cli_take_settings(arguments, folder, &error);
    return taken ? NULL : g_strdup(error->message);
}

static int run(char **arguments, const rs_options *options, const char *output G_GNUC_UNUSED) {
    if (arguments[0])
        return cli_fail("lsp takes no input, as the editor names the files; see 'rewrite-scan lsp "
                        "--help'");
    if (isatty(STDIN_FILENO))
        fputs("rewrite-scan: waiting for an editor on standard input; Ctrl-D ends this\n", stderr);
    return lsp_serve(
        &(lsp_setup){options, cli_rule_options(), take_settings, cli_arguments_with(options)});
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
