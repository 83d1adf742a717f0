/* The model and its analysis, for reading in a terminal.
 *
 * `colour` allows ANSI escape sequences. Characters of the input that are not printable are
 * spelled out as <U+001B>. A failed write shows in ferror(out). */
#ifndef REWRITE_SCAN_TEXT_H
#define REWRITE_SCAN_TEXT_H

#include <rewrite-scan/analysis.h>

#ifdef __cplusplus
extern "C" {
#endif

/* All zero gives the defaults. */
typedef struct {
    bool bodies;        /* the sends in each method, block and function */
    bool sdk_protocols; /* their members, and not only their names */
    bool imported;      /* likewise for the classes that source only gets from its headers */
} rs_show_options;

/* Declarations, ivar layout and blocks. `options` may be NULL. */
RS_API void rs_write_declarations(const rs_model *model, const rs_show_options *options,
                                  bool colour, FILE *out);

/* What is contested, the +load sequence and the merged lists; or a selector's lookups. `options`
 * may be NULL. */
RS_API void rs_write_explanation(const rs_runtime *runtime, const rs_explain_options *options,
                                 bool colour, FILE *out);

typedef enum {
    RS_DETAIL_NORMAL, /* one entry for the methods that two categories share, and a short summary */
    RS_DETAIL_QUIET,  /* no summary */
    RS_DETAIL_VERBOSE /* every finding, stale baseline entry and blind spot */
} rs_detail;

/* "file:line:col: warning: text [rule]", the worst first, with a note at each rival. */
RS_API void rs_write_findings(const rs_findings *findings, bool colour, FILE *out);
RS_API void rs_write_findings_in_detail(const rs_findings *findings, rs_detail detail, bool colour,
                                        FILE *out);

/* Writes any bytes as text that a terminal will not act on. */
RS_API void rs_write_printable(const char *text, FILE *out);

#ifdef __cplusplus
}
#endif

#endif
