/* The interactive page. docs/report.md describes it. */
#ifndef REWRITE_SCAN_PAGE_H
#define REWRITE_SCAN_PAGE_H

#include <rewrite-scan/analysis.h>
#include <stdio.h>

#ifdef __cplusplus
extern "C" {
#endif

/* Writes one HTML file that needs no other. With `class_name`, it holds only that class and its
 * ancestors. The page quotes the user's code, so the model's files are read again; one that is
 * gone, or is no regular file, is shown without quotations. A failed write shows in ferror(out). */
RS_API void rs_write_page(const rs_runtime *runtime, const char *class_name, FILE *out);

#ifdef __cplusplus
}
#endif

#endif
