/* `check`, in the compiler's style, which Xcode and editors pick up. */
#include "render/text/printer.h"

static void print_message(rs_printer *p, const rs_location *at, rs_severity severity,
                          const char *message) {
    static const rs_style styles[] = {RS_CYAN, RS_YELLOW, RS_RED};
    rs_print(p, RS_BOLD,
             at->file ? RS_TEXT(p, "%s:%u:%u: ", at->file, MAX(at->line, 1), MAX(at->column, 1))
                      : "rewrite-scan: ");
    rs_print(p, styles[severity], RS_TEXT(p, "%s: ", rs_severity_name(severity)));
    rs_print(p, RS_PLAIN, message);
    if (at->source_line)
        rs_print(p, RS_PLAIN, RS_TEXT(p, " (from %s)", rs_place(p, at)));
}

static void print_finding(rs_printer *p, const rs_finding *finding) {
    print_message(p, &finding->location, finding->severity, finding->message);
    rs_print(p, RS_DIM, RS_TEXT(p, " [%s]", rs_rule_describe(finding->rule)->name));
    rs_end_line(p);
    for (size_t i = 1; i < finding->rivals.count; i++) {
        const rs_rival *rival = finding->rivals.items[i];
        print_message(p, &rival->entry->method->location, RS_NOTE, rival->message);
        rs_end_line(p);
    }
}

static const char *tally(rs_printer *p, const rs_findings *findings) {
    const size_t counts[] = {findings->notes, findings->warnings, findings->errors};
    const char *text = NULL;
    for (rs_severity severity = RS_NOTE; severity <= RS_ERROR; severity++)
        if (counts[severity] > 0)
            text = rs_joined(p, rs_counted(p, counts[severity], rs_severity_name(severity), "s"),
                             ", ", text);
    return text;
}

static void print_summary(rs_printer *p, const rs_findings *findings) {
    const rs_model *model = findings->runtime->model;
    const char *found = tally(p, findings), *files = rs_counted(p, model->files.count, "file", "s");
    const char *result;
    if (!model->complete)
        result = rs_joined(p, found, ". ", "The check is incomplete: some input could not be read");
    else if (found)
        result = RS_TEXT(p, "%s in %s", found, files);
    else
        result = RS_TEXT(p, "No %sfindings in %s", findings->accepted ? "new " : "", files);
    if (findings->accepted)
        result = RS_TEXT(p, "%s; %zu in the baseline", result, findings->accepted);
    rs_add_line(p, 0, RS_BOLD, RS_TEXT(p, "%s.", result));
}

void rs_write_findings(const rs_findings *findings, bool colour, FILE *out) {
    g_auto(rs_printer) printer = rs_printer_new(colour, out);
    RS_EACH (finding, findings->findings)
        print_finding(&printer, finding);
    print_summary(&printer, findings);
    RS_EACH (spot, findings->blind_spots)
        rs_add_line(&printer, 0, RS_DIM, spot);
    rs_print_table(&printer);
}
