/* What tells one finding from another, whatever its file and line. */
#ifndef RS_ANALYSIS_BASELINE_H
#define RS_ANALYSIS_BASELINE_H

#include <glib.h>
#include <rewrite-scan/analysis.h>

rs_identity rs_identify(rs_arena *memory, const rs_finding *finding);

rs_baseline *rs_baseline_new(void);
void rs_baseline_add(rs_baseline *baseline, const char *rule, const char *subject,
                     const char *party);

/* A finding is accepted while no party to it is new, so one rival fewer is fine and one more is
 * not. Each accepted party counts once: `used`, at first an empty table of pointers, keeps tally.
 */
bool rs_baseline_accepts(const rs_baseline *baseline, rs_identity identity, GHashTable *used);

#endif
