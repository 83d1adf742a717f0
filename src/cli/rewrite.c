#include "output.h"
#include "terminal.h"

#include <rewrite-scan/toolchain.h>
#include <string.h>

static char *compiler;

static const GOptionEntry entries[] = {{"clang", 0, 0, G_OPTION_ARG_FILENAME, &compiler,
                                        "Use this clang (default: the first that has the rewriter)",
                                        "PROGRAM"},
                                       {0}};

static int explain_failure(const char *source, const rs_rewriting *rewriting) {
    cli_fail("%s", rewriting->summary);
    for (char **line = rewriting->details; *line; line++)
        cli_print_line(*line);
    if (rewriting->inputs[0]) {
        g_autofree char *advice = g_strdup_printf(
            "note: the other commands need no rewriter: give them %s itself", source);
        cli_print_line(advice);
    }
    return CLI_FAILED;
}

static bool is_hand_written(const char *path) {
    g_autofree char *text = NULL;
    return g_file_test(path, G_FILE_TEST_IS_REGULAR) &&
           g_file_get_contents(path, &text, NULL, NULL) && *text &&
           !strstr(text, "struct objc_selector; struct objc_class;");
}

static int save(const char *source, const char *output, const rs_rewriting *rewriting) {
    g_autofree char *beside =
        g_strdup_printf("%.*s.cpp", (int)(strrchr(source, '.') - source), source);
    const char *path = output ? output : beside;
    /* X.cpp may be the author's own C++, and `-o *.m` names a source. */
    if (cli_is_code(path) && is_hand_written(path))
        return cli_fail("%s is not the rewriter's output, and is left as it is; name another "
                        "output with -o",
                        path);
    int status = cli_write(path, (const char *const *)rewriting->inputs, rewriting->text,
                           strlen(rewriting->text));
    if (status == CLI_DONE && !g_str_equal(path, "-")) {
        g_autofree char *done = g_strdup_printf("Wrote %s (%s)", path, rewriting->summary);
        cli_print_line(done);
    }
    return status;
}

static int rewrite(char **sources, const rs_options *options, const char *output) {
    if (!sources[0])
        return cli_fail("no input: name a .m or .mm file; see 'rewrite-scan rewrite --help'");
    if (output && sources[1])
        return cli_fail("-o names one output, and there are several sources");
    int status = CLI_DONE;
    for (char **source = sources; *source; source++) {
        rs_rewriting *rewriting = rs_rewrite(*source, compiler, options->clang_flags);
        int result = rewriting->text ? save(*source, output, rewriting)
                                     : explain_failure(*source, rewriting);
        status = MAX(status, result);
        rs_rewriting_free(rewriting);
    }
    return status;
}

const cli_command cli_rewrite = {
    .name = "rewrite",
    .summary = "Run `clang -rewrite-objc` with the flags that the source needs.\n"
               "X.m gives X.cpp beside it, with ARC unless the source or the flags rule that out.",
    .examples =
        "rewrite-scan rewrite Person.m\n"
        "rewrite-scan rewrite main.m -o - | rewrite-scan show -\n"
        "rewrite-scan rewrite Old.m -- -fno-objc-arc -target x86_64-apple-macos11 -I include\n",
    .options = entries,
    .run = rewrite,
};
