/* `rewrite`: writes the rewriter's output beside a source, and never over someone's work. */
#include "output.h"
#include "terminal.h"

#include <rewrite-scan/toolchain.h>
#include <string.h>

static char *compiler;
static int timeout;

static const GOptionEntry entries[] = {
    {"clang", 0, 0, G_OPTION_ARG_FILENAME, &compiler,
     "Use this clang (default: the first that has the rewriter)", "PROGRAM"},
    {"timeout", 0, 0, G_OPTION_ARG_INT, &timeout,
     "Take the rewriter to hang after this long (default: 10, or more for a large source)",
     "SECONDS"},
    {0}};

static void G_GNUC_PRINTF(1, 2) say(const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    g_autofree char *line = g_strdup_vprintf(format, arguments);
    va_end(arguments);
    cli_print_line(line);
}

static void print_details(const rs_rewriting *rewriting) {
    for (char **line = rewriting->details; *line; line++)
        cli_print_line(*line);
}

static int explain_failure(const char *source, const rs_rewriting *rewriting) {
    cli_fail("%s", rewriting->summary);
    print_details(rewriting);
    if (rewriting->inputs[0])
        say("note: the other commands need no rewriter: give them %s itself", source);
    return CLI_FAILED;
}

/* People annotate the rewriter's output. A last line with the checksum of the rest tells a file
 * that can be made again from one that may hold notes. */
#define STAMP "// Made by rewrite-scan rewrite. SHA-256 of the lines above: "

static char *stamped(const char *text, size_t length) {
    g_autofree char *sum = g_compute_checksum_for_string(G_CHECKSUM_SHA256, text, (gssize)length);
    return g_strdup_printf("%.*s" STAMP "%s\n", (int)length, text, sum);
}

static bool is_unedited(const char *text) {
    const char *stamp = g_strrstr(text, STAMP);
    g_autofree char *original = stamp ? stamped(text, (size_t)(stamp - text)) : NULL;
    return g_strcmp0(original, text) == 0;
}

static int back_up(const char *path, const char *text, size_t length) {
    g_autofree char *copy = NULL;
    for (unsigned number = 1; !copy || g_file_test(copy, G_FILE_TEST_EXISTS); number++) {
        g_free(copy);
        copy = g_strdup_printf("%s.%u.bak", path, number);
    }
    int status = cli_write(copy, (const char *[]){NULL}, text, length);
    if (status == CLI_DONE)
        say("Kept the old %s as %s, since it may hold your edits", path, copy);
    return status;
}

static int save(const char *source, const char *output, const rs_rewriting *rewriting) {
    g_autofree char *beside =
        g_strdup_printf("%.*s.cpp", (int)(strrchr(source, '.') - source), source);
    const char *path = output ? output : beside;
    g_autofree char *old = NULL;
    size_t old_length = 0;
    g_autoptr(GError) error = NULL;
    bool to_file = !g_str_equal(path, "-");
    if (to_file && g_file_test(path, G_FILE_TEST_IS_REGULAR) &&
        !g_file_get_contents(path, &old, &old_length, &error))
        return cli_fail("%s", error->message);
    bool rewritten = old_length && strstr(old, "struct objc_selector; struct objc_class;");
    /* X.cpp may be the author's own C++, and `-o *.m` names a source. */
    if (old_length && !rewritten && (!output || cli_is_code(path)))
        return cli_fail("%s is not the rewriter's output, and is left as it is; name another "
                        "output with -o",
                        path);
    bool precious = rewritten && !g_str_equal(old, rewriting->text) && !is_unedited(old);
    if (precious && back_up(path, old, old_length) != CLI_DONE)
        return CLI_FAILED;

    g_autofree char *text =
        to_file ? stamped(rewriting->text, strlen(rewriting->text)) : g_strdup(rewriting->text);
    int status = cli_write(path, (const char *const *)rewriting->inputs, text, strlen(text));
    if (status == CLI_DONE)
        print_details(rewriting);
    if (status == CLI_DONE && to_file)
        say("Wrote %s (%s)", path, rewriting->summary);
    return status;
}

static int rewrite(char **sources, const rs_options *options, const char *output) {
    if (!sources[0])
        return cli_fail("no input: name a .m or .mm file; see 'rewrite-scan rewrite --help'");
    if (output && sources[1])
        return cli_fail("-o names one output, and there are several sources");
    if (timeout < 0)
        return cli_fail("--timeout cannot be negative; see 'rewrite-scan rewrite --help'");
    rs_options timed = *options;
    timed.timeout = (unsigned)timeout;
    int status = CLI_DONE;
    for (char **source = sources; *source; source++) {
        rs_rewriting *rewriting = rs_rewrite_with(*source, compiler, &timed);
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
