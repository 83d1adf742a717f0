/* Making a plan. Xcode projects come first, and claim the files of their targets. What is left is
 * loose: it gets its flags from the compile commands and its order from the link list, if there
 * are any. The user's own flags go last on every source. */
#include "project/plan.h"

#include "base/options.h"
#include "model/build.h"
#include "project/binaries.h"
#include "project/database.h"
#include "project/flags.h"
#include "project/link_order.h"
#include "project/platform.h"
#include "project/xcode/targets.h"
#include "read/readers.h"
#include "toolchain/platform.h"

#include <string.h>

/* One way in which a file is compiled. */
typedef struct rs_variant {
    size_t unit;      /* index into the plan's units */
    const char *name; /* which target's it is, as far as its compile command shows */
} variant;

typedef struct rs_planner {
    rs_inventory *inventory;
    const rs_database *database; /* may be NULL */
    rs_xcode *xcode;             /* may be NULL */
    rs_found_files planned;      /* those that have a variant */
    GHashTable *flag_lists;      /* each list that units have, by its text */
    GHashTable *finished;        /* the address of a target's flags to that list */
} planner;

/* ---- Units ---- */

/* `flags` and then `more`, as an array that all equal lists share. */
static const char *const *share_flags(rs_plan *plan, const char *const *flags,
                                      const char *const *more) {
    g_autoptr(GPtrArray) all = g_ptr_array_new();
    g_autoptr(GString) text = g_string_new(NULL);
    const char *const *lists[] = {flags, more};
    for (size_t i = 0; i < G_N_ELEMENTS(lists); i++)
        for (const char *const *flag = lists[i]; flag && *flag; flag++) {
            g_ptr_array_add(all, (void *)*flag);
            g_string_append_printf(text, "%zu:%s", strlen(*flag), *flag);
        }
    const char *const *list = g_hash_table_lookup(plan->planner->flag_lists, text->str);
    if (!list) {
        list = rs_copy_words(plan->problems->arena, (const char *const *)all->pdata, all->len);
        g_hash_table_insert(plan->planner->flag_lists,
                            (void *)rs_copy_bytes(plan->planner->inventory->arena, text->str),
                            (void *)list);
    }
    return list;
}

static const char *const *finish_flags(rs_plan *plan, const char *const *flags) {
    return share_flags(plan, flags, plan->options->clang_flags);
}

static const char *const *command_flags(rs_plan *plan, const rs_compile_command *command) {
    g_autoptr(GPtrArray) flags = g_ptr_array_new_with_free_func(g_free);
    /* The reader assumes ARC where no flag speaks of it; the compiler does not. */
    g_ptr_array_add(flags, g_strdup("-fno-objc-arc"));
    rs_add_meaningful_flags(flags, (char **)command->words, command->folder);
    g_ptr_array_add(flags, NULL);
    return finish_flags(plan, (const char *const *)flags->pdata);
}

static const rs_compile_commands *commands_for(const rs_plan *plan, const char *path) {
    return plan->planner->database ? rs_database_find(plan->planner->database, path) : NULL;
}

/* For a source that neither a target nor a command has. */
static const char *const *bare_flags(rs_plan *plan, const char *path) {
    if (plan->planner->database)
        rs_report(plan->problems, RS_WARNING, "no-compile-command",
                  (rs_location){rs_copy(plan->problems->arena, path)},
                  "not in compile_commands.json, so it is read without the build's flags");
    return finish_flags(plan, NULL);
}

static void note_variant(planner *planning, rs_found_file *file, variant added) {
    rs_arena *scratch = planning->inventory->arena;
    if (file->variants.count == 0)
        RS_APPEND(scratch, planning->planned, file);
    RS_APPEND(scratch, file->variants, RS_COPY(scratch, &added));
}

static size_t add_variant(rs_plan *plan, rs_found_file *file, const char *const *flags,
                          const char *name) {
    size_t unit = plan->units.count;
    RS_EACH (other, file->variants)
        if (plan->units.items[other->unit]->flags == flags)
            unit = other->unit;
    rs_arena *arena = plan->problems->arena;
    if (unit == plan->units.count)
        RS_APPEND(arena, plan->units, RS_COPY(arena, (&(rs_unit){file->path, flags})));
    note_variant(plan->planner, file, (variant){unit, name});
    return unit;
}

size_t rs_plan_source(rs_plan *plan, rs_found_file *file, const char *const *flags,
                      const char *target) {
    const rs_compile_commands *commands = commands_for(plan, file->path);
    if (commands) {
        const rs_compile_command *chosen = commands->items[0];
        RS_EACH (command, *commands)
            if (g_str_equal(command->target, target))
                chosen = command;
        return add_variant(plan, file, command_flags(plan, chosen), target);
    }
    GHashTable *finished = plan->planner->finished;
    if (!g_hash_table_contains(finished, (void *)flags))
        g_hash_table_insert(finished, (void *)flags, (void *)finish_flags(plan, flags));
    return add_variant(plan, file, g_hash_table_lookup(finished, (void *)flags), target);
}

/* ---- Loose files ---- */

/* An object or an archive stays loose. Any other binary has made an image or a program. */
static void add_loose_binary(rs_plan *plan, rs_found_file *file) {
    size_t units = plan->units.count;
    size_t placed = plan->link->programs.count + plan->link->loose_images.count;
    rs_plan_binary(plan, file->path, !file->named);
    if (plan->units.count > units &&
        plan->link->programs.count + plan->link->loose_images.count == placed)
        note_variant(plan->planner, file, (variant){units, ""});
}

/* Each command for a file is a unit of its own. A target's second one is "App 2". */
static void add_loose_source(rs_plan *plan, rs_found_file *file) {
    const rs_compile_commands *commands = commands_for(plan, file->path);
    if (!commands) {
        add_variant(plan, file, bare_flags(plan, file->path), "");
        return;
    }
    g_autoptr(GHashTable) counts = g_hash_table_new(g_str_hash, g_str_equal);
    RS_EACH (command, *commands) {
        guint number = GPOINTER_TO_UINT(g_hash_table_lookup(counts, command->target)) + 1;
        g_hash_table_insert(counts, (void *)command->target, GUINT_TO_POINTER(number));
        add_variant(
            plan, file, command_flags(plan, command),
            rs_format_text(plan->planner->inventory->arena, "%s %u", command->target, number));
    }
}

/* Compile commands do not say what is linked with what, so each program has every file: as the
 * variant `name`, or else as its first. */
static void add_loose_program(rs_plan *plan, const rs_found_files *files, const char *name,
                              bool ordered) {
    rs_arena *arena = plan->problems->arena;
    rs_image image = {.order = ordered ? RS_ORDER_GIVEN : RS_ORDER_ASSUMED};
    RS_EACH (file, *files) {
        if (file->variants.count == 0)
            continue;
        rs_linked_file linked = {file->variants.items[0]->unit, NULL,
                                 ordered && !file->listed ? RS_LINKED_MAYBE : RS_LINKED};
        RS_EACH (other, file->variants)
            if (g_str_equal(other->name, name))
                linked.input = other->unit;
        RS_APPEND(arena, image.files, RS_COPY(arena, &linked));
    }
    rs_program *program = RS_NEW(arena, rs_program);
    RS_APPEND(arena, program->images, RS_COPY(arena, &image));
    RS_APPEND(arena, plan->link->programs, program);
}

/* With no list and one variant of each file, the model's own order of files is the program. */
static void add_loose_programs(rs_plan *plan, const rs_found_files *files, bool ordered) {
    GHashTable *seen = rs_inventory_table(plan->planner->inventory);
    rs_names names = {0};
    RS_EACH (file, *files)
        RS_EACH (other, file->variants)
            if (other->unit != file->variants.items[0]->unit &&
                g_hash_table_add(seen, (void *)other->name))
                RS_APPEND(plan->planner->inventory->arena, names, other->name);
    if (ordered || names.count > 0)
        add_loose_program(plan, files, "", ordered);
    RS_EACH (name, names)
        add_loose_program(plan, files, name, ordered);
}

/* `only_named` is for --target, which asks for no more of a folder than that program. */
static void plan_loose_files(rs_plan *plan, const rs_link_order *order, bool only_named) {
    rs_inventory *inventory = plan->planner->inventory;
    bool has_targets = plan->link->programs.count > 0;
    rs_found_files files = {0};
    RS_EACH (file, inventory->inputs)
        if (file->variants.count == 0 && (file->named || !only_named))
            RS_APPEND(inventory->arena, files, file);
    if (order)
        rs_link_order_sort(order, inventory, &files);
    RS_EACH (file, files) {
        if (file->binary)
            add_loose_binary(plan, file);
        else if (rs_is_source(file->path))
            add_loose_source(plan, file);
        else
            add_variant(plan, file, NULL, "");
    }
    if (!has_targets)
        add_loose_programs(plan, &files, order);
}

/* ---- The whole ---- */

/* Where flags name the target, the choice is the same for all the sources of one language that
 * share them, so it is made for the first. */
static void choose_platforms(rs_plan *plan) {
    g_autoptr(GHashTable) firsts = g_hash_table_new(NULL, NULL);
    g_autoptr(GHashTable) cxx_firsts = g_hash_table_new(NULL, NULL);
    rs_unit **follows =
        rs_alloc(plan->planner->inventory->arena, plan->units.count * sizeof(void *));
    rs_units asked = {0};
    for (size_t i = 0; i < plan->units.count; i++) {
        rs_unit *unit = plan->units.items[i];
        GHashTable *table = g_str_has_suffix(unit->path, ".m") ? firsts : cxx_firsts;
        if (!unit->flags || (follows[i] = g_hash_table_lookup(table, (void *)unit->flags)))
            continue;
        RS_APPEND(plan->planner->inventory->arena, asked, unit);
        if (rs_target_in(unit->flags))
            g_hash_table_insert(table, (void *)unit->flags, unit);
    }
    rs_plan_choose_platform(plan, &asked);
    RS_EACH (unit, asked)
        unit->flags = share_flags(plan, unit->flags, NULL);
    for (size_t i = 0; i < plan->units.count; i++)
        if (follows[i])
            plan->units.items[i]->flags = follows[i]->flags;
}

/* Lists the units in link order, each once, and gives each linked file its unit's key. */
typedef struct {
    rs_plan *plan;
    const char **keys;    /* for each unit */
    GHashTable *unlisted; /* a key to its unit, until that is listed */
    rs_units listed;
    bool order_known;
} finisher;

static void list_unit(finisher *finishing, const char *key) {
    rs_unit *unit = g_hash_table_lookup(finishing->unlisted, key);
    if (g_hash_table_remove(finishing->unlisted, key))
        RS_APPEND(finishing->plan->problems->arena, finishing->listed, unit);
}

static void list_images(finisher *finishing, const rs_images *images) {
    RS_EACH (image, *images)
        RS_EACH (file, image->files) {
            if (!file->unit)
                file->unit = finishing->keys[file->input];
            list_unit(finishing, file->unit);
            finishing->order_known &= image->order != RS_ORDER_ASSUMED && !file->unordered &&
                                      file->linkage != RS_LINKED_MAYBE;
        }
}

/* In a folder, a file that only a library has may be linked with anything. */
static void finish(rs_plan *plan, bool in_folder) {
    rs_link_plan *link = plan->link;
    rs_arena *arena = plan->problems->arena;
    const char **keys =
        rs_alloc(plan->planner->inventory->arena, plan->units.count * sizeof(void *));
    finisher finishing = {plan, keys, rs_inventory_table(plan->planner->inventory)};
    for (size_t i = plan->units.count; i-- > 0;) {
        g_autofree char *key = rs_unit_key(plan->units.items[i]);
        keys[i] = rs_copy(arena, key);
        g_hash_table_insert(finishing.unlisted, (void *)keys[i], plan->units.items[i]);
    }
    list_images(&finishing, &link->system_images);
    list_images(&finishing, &link->loose_images);
    finishing.order_known = link->programs.count > 0 && link->loose_images.count == 0;
    RS_EACH (program, link->programs)
        list_images(&finishing, &program->images);
    RS_EACH (file, plan->planner->planned)
        if (in_folder && file->in_library && !file->in_program)
            RS_APPEND(arena, link->unclaimed, keys[file->variants.items[0]->unit]);
    link->order_given = finishing.order_known && g_hash_table_size(finishing.unlisted) == 0 &&
                        (link->unclaimed.count == 0 || link->programs.count == 1);
    for (size_t i = 0; i < plan->units.count; i++)
        list_unit(&finishing, keys[i]);
    plan->units = finishing.listed;
}

/* With no input named, the link order or the build says what there is. */
static void take_inventory(planner *planning, const char *const *inputs, size_t count,
                           const rs_link_order *order) {
    rs_inventory *inventory = planning->inventory;
    for (size_t i = 0; i < count; i++)
        rs_inventory_add(inventory, inputs[i]);
    if (count == 0 && order)
        rs_link_order_add_inputs(order, inventory);
    if (count == 0 && inventory->inputs.count == 0 && planning->database)
        RS_EACH (path, planning->database->sources)
            rs_inventory_add(inventory, path);
}

static void mark_incidental_sources(const rs_plan *plan, const char *const *inputs, size_t count) {
    g_autoptr(GHashTable) named = g_hash_table_new(g_str_hash, g_str_equal);
    for (size_t i = 0; i < count; i++)
        g_hash_table_add(named, (void *)inputs[i]);
    RS_EACH (unit, plan->units)
        if (rs_is_source(unit->path))
            unit->incidental = !g_hash_table_contains(named, unit->path);
}

rs_plan *rs_plan_new(const char *const *inputs, size_t count, const rs_options *options) {
    rs_plan *plan = g_new0(rs_plan, 1);
    plan->problems = rs_model_new();
    plan->options = options;
    plan->binaries = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    plan->link =
        RS_COPY(plan->problems->arena,
                (&(rs_link_plan){.problems = plan->problems, .made_at = g_get_monotonic_time()}));
    rs_inventory *inventory = rs_inventory_new(options->named, plan->problems);
    planner *planning = plan->planner = RS_COPY(
        inventory->arena, (&(planner){inventory, .flag_lists = rs_inventory_table(inventory),
                                      .finished = g_hash_table_new(NULL, NULL)}));
    if (options->build_folder)
        planning->database = rs_database_load(inventory, options->build_folder);
    const rs_link_order *order =
        options->link_order ? rs_link_order_load(inventory, options->link_order) : NULL;
    take_inventory(planning, inputs, count, order);

    planning->xcode = count > 0 ? rs_xcode_open(inventory, options, order) : NULL;
    bool one_target = planning->xcode && planning->xcode->target;
    if (planning->xcode)
        rs_plan_targets(plan, planning->xcode, order);
    plan_loose_files(plan, one_target ? NULL : order, one_target);
    rs_plan_system(plan);

    plan->header_folders = inventory->header_folders;
    plan->headers_checksum = inventory->headers_checksum;
    plan->rests_on = inventory->rests_on;
    choose_platforms(plan);
    finish(plan, inventory->has_folder && !one_target);
    mark_incidental_sources(plan, inputs, count);
    return plan;
}

void rs_plan_free(rs_plan *plan) {
    if (!plan)
        return;
    g_hash_table_unref(plan->planner->finished);
    rs_inventory_free(plan->planner->inventory);
    g_hash_table_unref(plan->binaries);
    rs_model_free(plan->problems);
    g_free(plan);
}

rs_unit *rs_plan_improvise(rs_plan *plan, const char *path) {
    rs_arena *arena = plan->problems->arena;
    rs_unit *unit = RS_COPY(arena, &(rs_unit){rs_copy_bytes(arena, path)});
    if (!rs_is_source(path))
        return unit;
    const rs_compile_commands *commands = commands_for(plan, path);
    const char *const *nearby =
        plan->planner->xcode ? rs_flags_of_nearest_target(plan->planner->xcode, path) : NULL;
    unit->flags = commands ? command_flags(plan, commands->items[0])
                  : nearby ? finish_flags(plan, nearby)
                           : bare_flags(plan, path);
    rs_plan_choose_platform(plan, &(rs_units){&unit, 1});
    return unit;
}
