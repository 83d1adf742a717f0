/* `explain --json` and `check --format json` as trees. The caller deletes them. */
#ifndef RS_JSON_ANALYSIS_H
#define RS_JSON_ANALYSIS_H

#include <cJSON.h>
#include <rewrite-scan/analysis.h>

/* `options` may be NULL. */
cJSON *rs_explanation_to_json(const rs_runtime *runtime, const rs_explain_options *options);
cJSON *rs_findings_to_json(const rs_findings *findings);

#endif
