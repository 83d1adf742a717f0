/* What the rules of `check` share. */
#ifndef RS_ANALYSIS_CHECKER_H
#define RS_ANALYSIS_CHECKER_H

#include "analysis/names.h"

#include <glib.h>

typedef struct {
    const rs_runtime *runtime;
    rs_arena *memory;
    const bool *checked;    /* by rule */
    const char *class_name; /* or NULL for all */
    GPtrArray *found;       /* of rs_finding */
} rs_checker;

/* Keeps a copy, with its rule's severity, unless the rule or the class is not asked for. */
void rs_checker_add(rs_checker *checker, rs_finding finding, const char *format, ...)
    G_GNUC_PRINTF(3, 4);

void rs_check_rivals(rs_checker *checker);
void rs_check_accessors(rs_checker *checker);
void rs_check_associations(rs_checker *checker);
void rs_check_category_only_files(rs_checker *checker);

bool rs_checker_wants_class(const rs_checker *checker, const char *class_name);

/* Fills `unseen_classes` and `blind_spots`. */
void rs_note_blind_spots(const rs_checker *checker, rs_findings *findings);

#endif
