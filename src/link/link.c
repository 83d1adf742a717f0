/* Linking: the models of units become one model, and that one model for each program. Whatever
 * needs more than one unit to answer is decided from here. */
#include "link/link.h"

#include "link/hooks.h"
#include "link/identity.h"
#include "link/merge.h"
#include "link/products.h"
#include "link/sdk.h"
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

/* A unit that is given twice counts once. */
static void add_files(rs_model *model) {
    g_autoptr(GHashTable) seen = g_hash_table_new(g_str_hash, g_str_equal);
    RS_EACH (part, model->parts) {
        const rs_file *first = part->files.count > 0 ? part->files.items[0] : NULL;
        if (first && g_hash_table_add(seen, (void *)(first->unit ? first->unit : first->path)))
            RS_EACH (file, part->files)
                RS_APPEND(model->arena, model->files, file);
    }
}

/* Many units report one fault of a header. */
static void add_diagnostics(rs_model *model, const rs_model *part, GHashTable *seen,
                            const char *folder) {
    model->complete &= part->complete;
    RS_EACH (diagnostic, part->diagnostics) {
        const rs_location *at = &diagnostic->location;
        g_autofree char *path = g_canonicalize_filename(at->file ? at->file : "", folder);
        if (g_hash_table_add(seen, g_strdup_printf("%s %u:%u %s(%s) %s", diagnostic->code, at->line,
                                                   at->column, path, at->member ? at->member : "",
                                                   diagnostic->message)))
            RS_APPEND(model->arena, model->diagnostics, diagnostic);
    }
}

/* The files that were made from other inputs, which speak for them. */
static void find_derived_files(rs_model *model) {
    g_autoptr(GHashTable) derived = g_hash_table_new(NULL, NULL);
    rs_find_rewritings(model, derived);
    rs_find_products(model, derived);
    RS_EACH (file, model->files)
        if (g_hash_table_contains(derived, file))
            RS_APPEND(model->arena, model->derived_files, file);
}

static void link_entities(rs_model *model, bool warns) {
    rs_merge_entities(model, warns);
    rs_link_sdk(model);
    rs_link_hooks(model);
}

rs_model *rs_model_merge(const rs_model *const *parts, size_t count) {
    rs_model *model = rs_model_new();
    for (size_t i = 0; i < count; i++)
        add_part(model, parts[i]);
    model->link_order_given = model->plan && model->plan->order_given;
    add_files(model);

    g_autoptr(GHashTable) seen = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    g_autofree char *folder = g_get_current_dir();
    if (model->plan)
        add_diagnostics(model, model->plan->problems, seen, folder);
    RS_EACH (part, model->parts)
        add_diagnostics(model, part, seen, folder);

    find_derived_files(model);
    rs_place_in_programs(model);
    link_entities(model, true);
    return model;
}

rs_model *rs_model_link(const rs_model *model, const rs_program *program) {
    rs_model *linked = rs_model_new();
    add_part(linked, model);
    linked->complete = model->complete;
    linked->link_order_given = model->link_order_given;
    linked->diagnostics = model->diagnostics;
    linked->derived_files = model->derived_files;
    linked->files = rs_files_of_program(linked->arena, model, program);
    rs_adopt_program(linked, model, program);
    link_entities(linked, false);
    return linked;
}

rs_model *rs_model_of_file(const rs_model *const *units, size_t count, const rs_link_plan *plan) {
    rs_model *model = NULL;
    if (count == 1 && units[0]->files.count == 1 &&
        units[0]->files.items[0]->footprints.count > 0) {
        /* Merging would copy all that its headers declare, which a program's sources share. */
        rs_arena *arena = rs_arena_new();
        model = RS_COPY(arena, (rs_model *)units[0]);
        model->arena = arena;
        add_part(model, units[0]);
        model->diagnostics = (__typeof__(model->diagnostics)){0};
        RS_EACH (diagnostic, units[0]->diagnostics)
            RS_APPEND(arena, model->diagnostics, diagnostic);
        rs_place_in_programs(model);
    } else {
        model = rs_model_merge(units, count);
    }
    rs_arena_keep(model->arena, plan->problems->arena);
    model->plan = plan;
    model->link_order_given = plan->order_given;
    RS_EACH (problem, plan->problems->diagnostics) {
        if (problem->severity == RS_ERROR) {
            RS_APPEND(model->arena, model->diagnostics, problem);
            model->complete = false;
        }
    }
    return model;
}
