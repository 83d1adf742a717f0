/* What `explain --json`, `check --format json` and a baseline share. */
#ifndef RS_JSON_ANALYSIS_H
#define RS_JSON_ANALYSIS_H

#include "analysis/baseline.h"

#include <cJSON.h>

/* An object with the members that both documents start with. */
cJSON *rs_json_analysis_head(const rs_model *model);

/* A method's class, category, types and place. NULL gives null. */
cJSON *rs_json_definition(const rs_entry *entry);

/* Adds copies of "rule", "subject" and "parties". */
void rs_json_put_identity(cJSON *object, const rs_identity *identity);

/* Adds all that a baseline reads of a finding: its identity, and any "targets" and "winners". */
void rs_json_put_baseline_entry(cJSON *object, const rs_finding *finding);

/* Adds "winner_certain", "depends_on" and "challenger", for a winning method or NULL. */
void rs_json_put_certainty(cJSON *object, const rs_entry *winner);

#endif
