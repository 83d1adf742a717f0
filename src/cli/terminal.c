/* What goes to standard error: messages, diagnostics and the progress bar. */
#include "terminal.h"

#include "command.h"

#include <rewrite-scan/analysis.h>
#include <rewrite-scan/text.h>
#include <unistd.h>

enum { QUIET_MICROSECONDS = 500000, REDRAW_MICROSECONDS = 100000, BAR_WIDTH = 30 };
enum { NOTES_OF_A_KIND = 3 };

void cli_print_line(const char *text) {
    rs_write_printable(text, stderr);
    fputc('\n', stderr);
}

int cli_fail(const char *format, ...) {
    g_autoptr(GString) message = g_string_new("rewrite-scan: error: ");
    va_list arguments;
    va_start(arguments, format);
    g_string_append_vprintf(message, format, arguments);
    va_end(arguments);
    cli_print_line(message->str);
    return CLI_FAILED;
}

static void print_diagnostic(const rs_diagnostic *diagnostic) {
    const rs_location *at = &diagnostic->location;
    g_autoptr(GString) line = g_string_new(at->file ? at->file : "rewrite-scan");
    if (at->member)
        g_string_append_printf(line, "(%s)", at->member);
    if (at->line)
        g_string_append_printf(line, ":%u:%u", at->line, MAX(at->column, 1));
    g_string_append_printf(line, ": %s: %s [%s]", rs_severity_name(diagnostic->severity),
                           diagnostic->message, diagnostic->code);
    cli_print_line(line->str);
}

/* A note for each file of a project would bury the warnings. */
void cli_print_diagnostics(const rs_model *model, rs_severity least) {
    g_autoptr(GHashTable) notes = g_hash_table_new(g_str_hash, g_str_equal); /* a count by code */
    size_t left_out = 0;
    RS_EACH (diagnostic, model->diagnostics) {
        if (diagnostic->severity < least)
            continue;
        size_t earlier = GPOINTER_TO_SIZE(g_hash_table_lookup(notes, diagnostic->code));
        if (diagnostic->severity == RS_NOTE)
            g_hash_table_insert(notes, (void *)diagnostic->code, GSIZE_TO_POINTER(earlier + 1));
        if (diagnostic->severity == RS_NOTE && earlier >= NOTES_OF_A_KIND)
            left_out++;
        else
            print_diagnostic(diagnostic);
    }
    if (left_out)
        fprintf(stderr,
                "rewrite-scan: note: and %zu more like these, which the JSON model lists "
                "under `diagnostics`\n",
                left_out);
}

void cli_show_progress(size_t done, size_t total, void *data) {
    (void)data;
    static gint64 next_draw;
    static bool drawn;
    gint64 now = g_get_monotonic_time();
    if (!next_draw)
        next_draw = now + QUIET_MICROSECONDS;
    if (done == total) {
        if (drawn)
            fputs("\r\033[K", stderr);
        drawn = false;
    } else if (now >= next_draw) {
        g_autofree char *bar = g_strnfill(BAR_WIDTH * done / total, '#');
        fprintf(stderr, "\rReading [%-*s] %zu/%zu\033[K", BAR_WIDTH, bar, done, total);
        next_draw = now + REDRAW_MICROSECONDS;
        drawn = true;
    }
}

bool cli_is_terminal(int fd) {
    return isatty(fd) && g_strcmp0(g_getenv("TERM"), "dumb") != 0;
}
