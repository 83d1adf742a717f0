/* From the programs that a project plans, whose files are units, to those of a model. */
#ifndef RS_LINK_PROGRAMS_H
#define RS_LINK_PROGRAMS_H

#include <rewrite-scan/model.h>

/* How units are to be linked. The model of each unit points to it. */
typedef struct rs_link_plan {
    /* Their files have a `unit`, and no `input` yet; RS_DROPPED stands for a library that gives
     * only the members that are used. What none of them has is loose: it may be in each program
     * that is still to be linked, and is a program of its own if there is no such one. */
    rs_programs programs;
    rs_images system_images; /* they come first in every program */
    rs_images loose_images;  /* dynamic libraries that no program is known to link */
    rs_names unclaimed;      /* units that are loose too, as only such a library has them */
    bool order_given;
    const rs_model *problems; /* the diagnostics that are about no one unit */
    int64_t made_at;          /* of the parts of one model, the latest plan counts */
} rs_link_plan;

/* Fills model->programs, from its files and its plan, which may be NULL. */
void rs_place_in_programs(rs_model *model);

/* The files of `program` that are linked, each once, in load order. The list is in
 * `arena`. */
rs_files rs_files_of_program(rs_arena *arena, const rs_model *model, const rs_program *program);

/* Gives `linked`, which was merged from those files, `program` as its only one. */
void rs_adopt_program(rs_model *linked, const rs_model *model, const rs_program *program);

#endif
