/* What tells one finding from another, whatever its file and line, and matching a baseline. */
#ifndef RS_ANALYSIS_BASELINE_H
#define RS_ANALYSIS_BASELINE_H

#include <glib.h>
#include <rewrite-scan/analysis.h>

const char *rs_subject_of(rs_arena *memory, const rs_finding *finding);

/* Its parties are sorted, and never none. The SDK is not among them. */
rs_identity rs_identify(rs_arena *memory, const rs_finding *finding);

/* Equal for two locations only if they are one place. */
const char *rs_place_key(rs_arena *memory, const rs_location *location);

/* The winner as a baseline records it; NULL if it is uncertain, or if it makes no difference. */
const char *rs_recorded_winner(rs_arena *memory, const rs_finding *finding,
                               const rs_occurrence *occurrence);

/* These copy their texts. */
rs_baseline *rs_baseline_new(void);
void rs_baseline_add(rs_baseline *baseline, const rs_identity *identity, const rs_names *targets);
void rs_baseline_add_winner(rs_baseline *baseline, const char *subject, const char *target,
                            const char *winner);

/* What one check has used of a baseline. */
typedef struct rs_tally rs_tally;
rs_tally *rs_tally_new(const rs_baseline *baseline);
void rs_tally_free(rs_tally *tally);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(rs_tally, rs_tally_free)

/* A finding is accepted while no party to it is new, so one rival fewer is fine and one more is
 * not, and while a recorded winner still wins. If another does, the finding is made to say so. */
bool rs_tally_accepts(rs_tally *tally, rs_arena *memory, rs_finding *finding);

/* Fills `stale` with the entries, of rules that ran and of programs that `model` has, that no
 * finding has touched. */
void rs_tally_list_stale(const rs_tally *tally, const rs_model *model, rs_findings *findings);

#endif
