/* `explain --json` and `check --format json` as trees, which borrow strings as tree.h describes. */
#ifndef RS_JSON_ANALYSIS_H
#define RS_JSON_ANALYSIS_H

#include "analysis/baseline.h"

#include <cJSON.h>

/* `options` may be NULL. */
cJSON *rs_explanation_to_json(const rs_runtime *runtime, const rs_explain_options *options);
cJSON *rs_findings_to_json(const rs_findings *findings);

/* An object with the members that both documents start with. */
cJSON *rs_json_analysis_head(const rs_model *model);

/* A method's class, category, types and place. NULL gives null. */
cJSON *rs_json_definition(const rs_entry *entry);

/* Adds copies of "rule", "subject" and "parties": all that a baseline reads of a finding. */
void rs_json_put_identity(cJSON *object, rs_identity identity);

#endif
