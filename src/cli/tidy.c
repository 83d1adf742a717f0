/* `tidy`: prints the user's part of rewriter output, after running the rewriter on a source. */
#include "output.h"
#include "terminal.h"

#include <rewrite-scan/tidy.h>
#include <rewrite-scan/toolchain.h>
#include <string.h>

static char *class_name;

static const GOptionEntry entries[] = {
    {"class", 0, 0, G_OPTION_ARG_STRING, &class_name, "Only this class and its categories", "NAME"},
    {0}};

/* NULL after a message. */
static rs_tidier *open_source(const char *source, const rs_options *options) {
    rs_rewriting *rewriting = rs_rewrite_with(source, NULL, options);
    if (!rewriting->text)
        cli_fail("%s", rewriting->summary);
    for (char **line = rewriting->details; *line; line++)
        cli_print_line(*line);
    rs_tidier *tidier =
        rewriting->text ? rs_tidier_new(source, rewriting->text, strlen(rewriting->text)) : NULL;
    rs_rewriting_free(rewriting);
    return tidier;
}

/* A control character from the input must not reach a terminal. */
static void append_printable(GString *out, const char *text) {
    for (; *text; text = g_utf8_next_char(text)) {
        gunichar character = g_utf8_get_char(text);
        g_string_append_unichar(
            out, g_unichar_iscntrl(character) && !strchr("\n\t", *text) ? 0xFFFD : character);
    }
}

static int tidy(char **inputs, const rs_options *options, const char *output) {
    if (!inputs[0])
        return cli_fail(
            "no input: name the rewriter's output or a .m file; see 'rewrite-scan tidy --help'");
    g_autoptr(GString) out = g_string_new(NULL);
    int status = CLI_DONE;
    for (char **input = inputs; *input; input++) {
        rs_tidier *tidier =
            rs_is_source(*input) ? open_source(*input, options) : rs_tidier_new(*input, NULL, 0);
        if (!tidier || !rs_tidier_problems(tidier)->complete)
            status = CLI_FAILED;
        if (!tidier)
            continue;
        cli_print_diagnostics(rs_tidier_problems(tidier), RS_NOTE);
        const char *text = rs_tidy_file(tidier, class_name);
        if (*text && out->len > 0)
            g_string_append_c(out, '\n');
        append_printable(out, text);
        rs_tidier_free(tidier);
    }
    if (out->len == 0 && status == CLI_DONE)
        return class_name ? cli_fail("no class named '%s' in the inputs", class_name)
                          : cli_fail("the inputs hold none of your own Objective-C");
    if (out->len == 0)
        return status;
    /* It has no preamble, so nothing tells an earlier result from someone's own work. */
    if (output && cli_is_code(output))
        return cli_fail("%s is code, and is left as it is; give -o another name", output);
    int written = cli_write(output, (const char *const *)inputs, out->str, out->len);
    return MAX(status, written);
}

const cli_command cli_tidy = {
    .name = "tidy",
    .summary =
        "Print your part of the rewriter's output, cleaned for reading.\n"
        "It drops the SDK, the casts and the section attributes. A .m file is rewritten first.\n"
        "ARC's calls and objc_msgSendSuper2 are not there, as only the compiler makes them.",
    .examples = "rewrite-scan tidy Animal+Behavior.cpp\n"
                "rewrite-scan tidy main.cpp --class Person\n"
                "rewrite-scan tidy Person.m -o Person.txt\n",
    .options = entries,
    .run = tidy,
};
