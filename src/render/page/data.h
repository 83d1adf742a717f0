/* What the page is told about a runtime. data.d.ts describes the form. */
#ifndef RS_RENDER_PAGE_DATA_H
#define RS_RENDER_PAGE_DATA_H

#include <cJSON.h>
#include <rewrite-scan/analysis.h>

/* Its classes, +load calls, blocks, functions, findings and diagnostics, and the lines that they
 * quote. The tree borrows strings from the model. */
cJSON *rs_page_data(const rs_findings *findings, const char *class_name);

#endif
