#include "toolchain/refusals.h"

#include <string.h>

enum { ERRORS_SHOWN = 10 };

static const struct {
    const char *error, *advice;
} advice[] = {
    {"'@import'", "note: the rewriter cannot follow modules; write #import <Name/Name.h> instead"},
    {"file not found",
     "note: name the header's folder after `--`, as in `-- -I DIR` or `-- -F DIR`"},
};

/* What the rewriter is known to crash on. Each pattern is a group of the expression below. */
static const char *const crash_causes[] = {
    "++ or -- on a property crashes the rewriter; if this is one, write `+= 1` or `-= 1`",
    "a __block variable initialized with a block crashes the rewriter; assign it afterwards",
    "a __block variable initialized from a property crashes the rewriter; assign it afterwards",
    "a __block variable set to @\"\" or @selector crashes the rewriter; assign it afterwards",
    "under ARC, a __block object with no initializer crashes the rewriter; write `= nil`",
};
static const char crash_pattern[] =
    "(?: //.* | /\\*(?s:.*?)\\*/ | \"(?:[^\"\\\\\\n]|\\\\.)*+\" | '(?:[^'\\\\\\n]|\\\\.)*+' )"
    "| ( \\.[A-Za-z_]\\w*+ \\s*+ (?:\\+\\+|--) | (?:\\+\\+|--) \\s*+ \\w++ \\.[A-Za-z_] )"
    "| ( \\b__block\\b [^;=]*+ = \\s*+ \\^ )"
    "| ( \\b__block\\b [^;=]*+ = [^;\"]*? \\.[A-Za-z_] )"
    "| ( \\b__block\\b [^;=]*+ = \\s*+ @(?:\"|selector) )"
    "| ( \\b__block\\b [^;=]*? (?:\\bid\\b|[*^]) [^;=]*+ ; )";

bool rs_clang_crashed(const rs_process *clang) {
    /* The driver catches the signal that ends its front end, and reports it. */
    return clang->signalled || (!clang->succeeded && (strstr(clang->errors, "due to signal") ||
                                                      strstr(clang->errors, "\nStack dump:")));
}

static bool is_error(const char *line) {
    return strstr(line, "error: ") != NULL;
}

unsigned rs_count_errors(const rs_process *clang) {
    unsigned count = 0;
    g_auto(GStrv) lines = g_strsplit(clang->errors, "\n", -1);
    for (char **line = lines; *line; line++)
        count += is_error(*line);
    return count;
}

void rs_explain_errors(const rs_process *clang, GStrvBuilder *details) {
    unsigned shown = 0;
    g_auto(GStrv) lines = g_strsplit(clang->errors, "\n", -1);
    for (char **line = lines; *line && shown < ERRORS_SHOWN; line++) {
        if (is_error(*line) || !clang->started) {
            g_strv_builder_add(details, *line);
            shown++;
        }
    }
    for (size_t i = 0; i < G_N_ELEMENTS(advice); i++)
        if (strstr(clang->errors, advice[i].error))
            g_strv_builder_add(details, advice[i].advice);
}

void rs_explain_crash(const char *path, const char *text, GStrvBuilder *details) {
    g_autoptr(GRegex) pattern = g_regex_new(crash_pattern, G_REGEX_EXTENDED | G_REGEX_RAW, 0, NULL);
    g_autoptr(GMatchInfo) match = NULL;
    unsigned line = 1;
    int counted = 0;
    bool suspected = false;
    for (g_regex_match(pattern, text, 0, &match); g_match_info_matches(match);
         g_match_info_next(match, NULL)) {
        /* The count ends with the group that matched: none for a comment or a literal. */
        int group = g_match_info_get_match_count(match) - 1, start = 0;
        if (group == 0)
            continue;
        g_match_info_fetch_pos(match, group, &start, NULL);
        for (; counted < start; counted++)
            line += text[counted] == '\n';
        g_autofree char *note =
            g_strdup_printf("%s:%u: note: %s", path, line, crash_causes[group - 1]);
        g_strv_builder_add(details, note);
        suspected = true;
    }
    if (!suspected)
        g_strv_builder_add(details,
                           "note: the source compiles, so the fault is the rewriter's. It gives no "
                           "position, and no line looks like a known cause; to find it, leave out "
                           "one method at a time, those with blocks first");
}
