/* Linking: the models of units become one model, and that one model for each program. */
#include "link/merge.h"
#include "link/programs.h"
#include "model/build.h"

#include <rewrite-scan/scan.h>

/* A model that was itself merged counts as its parts. */
static void add_part(rs_model *model, const rs_model *part) {
    rs_arena_keep(model->arena, part->arena);
    if (part->plan && (!model->plan || part->plan->made_at > model->plan->made_at))
        model->plan = part->plan;
    if (part->parts.count == 0)
        RS_APPEND(model->arena, model->parts, part);
    RS_EACH (inner, part->parts)
        RS_APPEND(model->arena, model->parts, inner);
}

rs_model *rs_model_merge(const rs_model *const *parts, size_t count) {
    rs_model *model = rs_model_new();
    for (size_t i = 0; i < count; i++)
        add_part(model, parts[i]);
    model->link_order_given = model->plan && model->plan->order_given;
    rs_merge_parts(model, NULL);
    rs_place_in_programs(model);
    return model;
}

rs_model *rs_model_link(const rs_model *model, const rs_program *program) {
    rs_model *linked = rs_model_new();
    add_part(linked, model);
    linked->link_order_given = model->link_order_given;
    rs_files files = rs_files_of_program(linked->arena, model, program);
    rs_merge_parts(linked, &files);
    rs_adopt_program(linked, model, program);
    return linked;
}
