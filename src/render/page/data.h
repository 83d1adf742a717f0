/* What the page is told about a runtime. data.d.ts describes the form. */
#ifndef RS_RENDER_PAGE_DATA_H
#define RS_RENDER_PAGE_DATA_H

#include <cJSON.h>
#include <rewrite-scan/analysis.h>

/* Its classes, +load calls, blocks, findings and diagnostics, with the model's parts in the form
 * of the JSON model. The tree borrows strings from the findings and what they were made from. */
cJSON *rs_page_data(const rs_findings *findings, const char *class_name);

#endif
