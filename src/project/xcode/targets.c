/* Picking targets by the options, following what they link, and listing them for the user. */
#include "project/xcode/targets.h"

#include "base/options.h"
#include "model/build.h"
#include "project/files.h"
#include "toolchain/platform.h"

#include <string.h>

static void resolve(rs_xcode *xcode, rs_build *build) {
    if (!build || build->resolved)
        return;
    build->resolved = true;
    RS_APPEND(xcode->inventory->arena, xcode->resolved, build);
    rs_find_sources(xcode, build);
    rs_find_links(xcode, build);
    if (build->settings.overgrown)
        rs_report_flaw(xcode->inventory, build->target->project->path,
                       (rs_flaw){rs_format_text(xcode->inventory->arena,
                                                "the build settings of %s grow without end",
                                                build->target->name)});
}

/* The list grows as it is gone through. */
static void resolve_picked(rs_xcode *xcode) {
    RS_EACH (build, xcode->picked)
        resolve(xcode, build);
    for (size_t i = 0; i < xcode->resolved.count; i++) {
        const rs_build *build = xcode->resolved.items[i];
        resolve(xcode, build->host);
        RS_EACH (link, build->links) {
            resolve(xcode, link->build);
            if (link->build)
                link->build->target->linked = true;
        }
    }
    rs_report_unresolved(xcode->inventory, &xcode->projects);
}

/* With no name, every target of the inputs. A name may also be a product's, as a link list has
 * it, and then counts only if no target has that name. */
static void pick(rs_xcode *xcode, const char *name, bool of_product) {
    RS_EACH (project, xcode->projects)
        RS_EACH (target, project->targets) {
            if (name ? !of_product && !g_str_equal(target->name, name) : !project->wanted)
                continue;
            rs_build *build = rs_build_of(xcode, target, NULL);
            if (!of_product || g_str_equal(rs_build_setting(build, "PRODUCT_NAME"), name))
                RS_APPEND(xcode->inventory->arena, xcode->picked, build);
        }
}

static bool pick_by_name(rs_xcode *xcode, const char *name) {
    pick(xcode, name, false);
    if (xcode->picked.count == 0)
        pick(xcode, name, true);
    return xcode->picked.count > 0;
}

static void report_unknown_target(rs_xcode *xcode, rs_severity severity) {
    rs_report(xcode->inventory->problems, severity, "no-such-target", (rs_location){0},
              xcode->inventory->projects.count > 0
                  ? "no target is named '%s'; `rewrite-scan targets` lists them"
                  : "there is no Xcode project among the inputs, and so no target '%s'",
              xcode->target);
}

static void check_configuration(rs_xcode *xcode) {
    rs_names known = {0};
    RS_EACH (project, xcode->projects)
        rs_add_configurations(xcode->inventory->arena, project, &known);
    if (!xcode->configuration || xcode->projects.count == 0 ||
        rs_names_contain(&known, xcode->configuration))
        return;
    RS_APPEND(xcode->inventory->arena, known, NULL);
    g_autofree char *names = g_strjoinv(", ", (char **)known.items);
    rs_report(xcode->inventory->problems, RS_ERROR, "no-such-configuration", (rs_location){0},
              "no configuration is named '%s'; there are: %s", xcode->configuration, names);
}

/* A link list is of one target. Xcode's is named after it. Any other list, with a folder, is the
 * user's own word on what is linked, and the projects are then not used. */
static bool pick_by_list(rs_xcode *xcode, const rs_link_order *order) {
    xcode->target = order->product;
    if (order->product && pick_by_name(xcode, order->product))
        return true;
    rs_model *problems = xcode->inventory->problems;
    if (!xcode->inventory->has_folder && xcode->projects.count > 0)
        rs_report(problems, RS_ERROR, "bad-link-order",
                  (rs_location){rs_copy(problems->arena, order->path)},
                  "its name does not say which target it is for; add --target");
    return false;
}

rs_xcode *rs_xcode_open(rs_inventory *inventory, const rs_options *options,
                        const rs_link_order *order) {
    const char *const *named = options->named;
    const rs_platform *platform =
        options->clang_flags ? rs_platform_in(options->clang_flags) : NULL;
    rs_xcode *xcode =
        RS_COPY(inventory->arena,
                (&(rs_xcode){inventory, rs_load_projects(inventory), rs_option(named, "target"),
                             rs_option(named, "configuration"), rs_option(named, "arch"),
                             platform ? platform->sdk_name : rs_sdkroot(),
                             rs_inventory_table(inventory), rs_inventory_table(inventory)}));
    if (inventory->projects.count == 0) {
        /* The settings file may name a target, while the command names one file. */
        if (xcode->target)
            report_unknown_target(xcode, inventory->has_folder ? RS_WARNING : RS_NOTE);
        return NULL;
    }
    check_configuration(xcode);
    if (!xcode->target && !order)
        pick(xcode, NULL, false);
    else if (!xcode->target && !pick_by_list(xcode, order))
        return NULL;
    else if (xcode->picked.count == 0 && !pick_by_name(xcode, xcode->target))
        report_unknown_target(xcode, RS_ERROR);
    resolve_picked(xcode);
    return xcode;
}

static size_t shared_folders(const char *a, const char *b) {
    size_t count = 0;
    for (; *a && *a == *b; a++, b++)
        count += *a == '/';
    return count;
}

const char *const *rs_flags_of_nearest_target(rs_xcode *xcode, const char *path) {
    const char *here = xcode->inventory->current_folder;
    g_autofree char *absolute = g_canonicalize_filename(path, here);
    rs_build *nearest = NULL;
    size_t most = 0;
    RS_EACH (build, xcode->resolved) {
        if (!rs_is_within(absolute, build->target->project->folder))
            continue;
        RS_EACH (source, build->sources) {
            g_autofree char *other = g_canonicalize_filename(source->file->path, here);
            if (shared_folders(absolute, other) > most) {
                most = shared_folders(absolute, other);
                nearest = build;
            }
        }
    }
    return nearest ? rs_shared_flags(xcode, nearest, !g_str_has_suffix(path, ".m")) : NULL;
}

/* ---- The public list ---- */

static rs_project_target *describe(rs_arena *arena, const rs_inventory *inventory,
                                   const rs_build *build) {
    rs_project_target target = {
        .name = rs_copy(arena, build->target->name),
        .project = rs_copy(arena, rs_spell_path(inventory, build->target->project->path)),
        .kind = build->kind,
        .product = rs_copy(arena, build->product),
        .platform = build->platform ? build->platform->os : NULL,
        .configuration = rs_copy(arena, build->configuration),
        .host = build->host ? rs_copy(arena, build->host->target->name) : NULL,
    };
    RS_EACH (source, build->sources)
        RS_APPEND(arena, target.sources, rs_copy(arena, source->file->path));
    RS_EACH (link, build->links)
        RS_APPEND(arena, target.links,
                  rs_copy(arena, link->build ? link->build->target->name
                                             : rs_spell_path(inventory, link->path)));
    RS_EACH (name, build->unresolved)
        RS_APPEND(arena, target.unresolved, rs_copy(arena, name));
    return RS_COPY(arena, &target);
}

rs_project_targets *rs_list_targets(const char *const *inputs, size_t count,
                                    const char *const *named) {
    rs_model *problems = rs_model_new();
    rs_project_targets *list =
        RS_COPY(problems->arena, &(rs_project_targets){.problems = problems});
    rs_inventory *inventory = rs_inventory_new(named, problems);
    for (size_t i = 0; i < count; i++) {
        size_t before = inventory->projects.count;
        rs_inventory_add(inventory, inputs[i]);
        if (inventory->projects.count == before)
            rs_report(problems, RS_ERROR, "no-project",
                      (rs_location){rs_copy(problems->arena, inputs[i])},
                      "%s; name an .xcodeproj, an .xcworkspace, or a folder that holds one",
                      g_file_test(inputs[i], G_FILE_TEST_EXISTS) ? "no Xcode project is there"
                                                                 : "no such file or folder");
    }
    const rs_xcode *xcode = rs_xcode_open(inventory, &(rs_options){.named = named}, NULL);
    g_autoptr(GHashTable) listed = g_hash_table_new(NULL, NULL);
    for (size_t i = 0; xcode && i < xcode->resolved.count; i++)
        if (g_hash_table_add(listed, xcode->resolved.items[i]->target))
            RS_APPEND(problems->arena, list->targets,
                      describe(problems->arena, inventory, xcode->resolved.items[i]));
    rs_inventory_free(inventory);
    return list;
}

void rs_project_targets_free(rs_project_targets *list) {
    if (list)
        rs_model_free(list->problems);
}
