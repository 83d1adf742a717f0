/* What the rules of `check` share. */
#ifndef RS_ANALYSIS_CHECKER_H
#define RS_ANALYSIS_CHECKER_H

#include "analysis/names.h"

#include <glib.h>

typedef struct {
    const rs_runtime *runtime; /* of one program while the rules run, then of the whole */
    rs_arena *memory;
    const bool *checked; /* by rule */
    const rs_check_options *options;
    GPtrArray *found;        /* of rs_finding */
    GHashTable *inputs;      /* the program's, by path; filled when first needed */
    bool doubtful_accessors; /* missing-accessor has held back a note */
} rs_checker;

/* The definitions that a place lies in. A comment on one of them silences its findings. */
typedef struct {
    const char *class_name, *category, *selector;
    bool class_side;
    const char *function;
} rs_site;

/* What stands behind each rs_party. */
typedef struct {
    rs_party party;
    rs_site site;
} rs_sited_party;

/* `input` may be SIZE_MAX, for none. */
rs_party *rs_add_party(rs_checker *checker, rs_finding *finding, rs_site site, size_t input,
                       rs_location location);

/* Keeps a copy, with its rule's severity, unless the rule or the class is not asked for. A finding
 * without a party gets one for its own place. */
void rs_checker_add(rs_checker *checker, rs_finding finding, const char *format, ...)
    G_GNUC_PRINTF(3, 4);

/* Likewise as a note, whether its rule is on or not. */
void rs_checker_add_note(rs_checker *checker, rs_finding finding, const char *message);

bool rs_checker_wants_class(const rs_checker *checker, const char *class_name);

/* Whether two methods are known to do the same. */
bool rs_same_body(const rs_entry *one, const rs_entry *other);

void rs_check_rivals(rs_checker *checker);
void rs_check_accessors(rs_checker *checker);
void rs_check_associations(rs_checker *checker);
void rs_check_linking(rs_checker *checker);

/* Only the whole model still holds what the linker drops from one of its programs. */
void rs_check_dropped(rs_checker *checker, const rs_model *whole, const rs_program *program);

/* Moves what is to be reported from `found` into `findings`, and counts the rest. */
void rs_sift_findings(rs_checker *checker, rs_findings *findings);

/* Adds to `blind_spots` and `gaps`, and fills `unseen_classes` and `unresolved`. */
void rs_note_blind_spots(const rs_checker *checker, rs_findings *findings);

#endif
