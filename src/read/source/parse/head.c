/* Choosing which imports go into a source's head, and in which order clang reads them. */
#include "read/source/parse/head.h"

#include <string.h>

enum {
    MOST_STEPS = 16, /* of the source; few sources start with more of the same imports */
    MOST_DEPTH = 6,
    UMBRELLA_IMPORTS = 24
};

/* A file whose leading imports are being taken out. */
typedef struct open_file {
    const struct open_file *importer;
    const char *path;
    const rs_directives *directives;
    const char *identity; /* NULL for the source */
    unsigned depth;
} open_file;

typedef struct {
    rs_imports *imports;
    rs_head head;
    const rs_step *last;
} builder;

static void add_step(builder *b, const rs_step *step) {
    RS_APPEND(b->imports->settings->arena, b->head.steps, step);
    b->last = step;
}

static bool is_leading_import(const rs_directive *directive) {
    return directive->kind == RS_IMPORTS && directive->leading;
}

/* Whether the directive leads to a header of the user's that no step has had; `opened` is it. */
static bool open_header(const builder *b, const open_file *importer, const rs_directive *directive,
                        open_file *opened) {
    rs_found_header found = rs_step_find(b->imports, b->last, directive, importer->path);
    bool is_users = found.where && found.where < RS_FOUND_IN_SYSTEM &&
                    (!directive->angled || strchr(directive->name, '/')) &&
                    rs_may_include(b->imports->settings, found.path);
    const rs_header_file *file = is_users ? rs_header_file_at(found.path) : NULL;
    if (!file || rs_step_own_path(b->last, file->identity) || importer->depth == MOST_DEPTH)
        return false;
    const char *guard = file->directives.guard;
    for (const rs_step *step = b->last; guard && step; step = step->earlier)
        if (g_hash_table_contains(step->definers, guard))
            return false;
    *opened =
        (open_file){importer, found.path, &file->directives, file->identity, importer->depth + 1};
    return true;
}

static bool is_umbrella(const open_file *file) {
    size_t imports = 0;
    RS_EACH (directive, file->directives->all)
        if ((imports += RS_NAMES_HEADER(directive)) == UMBRELLA_IMPORTS)
            return true;
    return false;
}

/* ---- Leading imports, in their order ---- */

/* Taken out of its importers, a step would read one of them, or miss its include guard. */
static bool needs_importer(const rs_step *step, const open_file *importer) {
    for (; importer; importer = importer->importer)
        if ((importer->identity && g_hash_table_contains(step->own, importer->identity)) ||
            (importer->directives->guard &&
             g_hash_table_contains(step->testers, importer->directives->guard)))
            return true;
    return false;
}

/* A header's own leading imports come before it, since more sources share those. */
static void add_leading_imports(builder *b, const open_file *file, size_t most) {
    RS_EACH (directive, file->directives->all) {
        open_file header;
        if (!is_leading_import(directive))
            continue;
        if (b->head.steps.count < most && open_header(b, file, directive, &header) &&
            !is_umbrella(&header))
            add_leading_imports(b, &header, most);
        const rs_step *step = b->head.steps.count < most
                                  ? rs_step_of(b->imports, b->last, directive, file->path)
                                  : NULL;
        if (!step || needs_importer(step, file))
            return;
        add_step(b, step);
    }
}

/* ---- An umbrella header after others ---- */

/* No header asks about a macro that another defines, so their order hardly matters. */
static bool is_free_of_order(const rs_step *step) {
    GHashTableIter each;
    g_hash_table_iter_init(&each, step->testers);
    for (gpointer macro, tester; g_hash_table_iter_next(&each, &macro, &tester);) {
        const void *definer = g_hash_table_lookup(step->definers, macro);
        if (definer && (definer != tester || definer == step))
            return false;
    }
    return true;
}

/* The step of the first umbrella header among the leading imports, if only frameworks come before
 * it, and headers whose identities are then in `passed`. */
static const rs_step *find_umbrella(builder *b, const open_file *file, GPtrArray *passed) {
    RS_EACH (directive, file->directives->all) {
        open_file header;
        if (!is_leading_import(directive))
            continue;
        rs_found_header found = rs_step_find(b->imports, b->last, directive, file->path);
        if (rs_framework_header(found, directive->name))
            continue;
        if (passed->len == MOST_STEPS || !open_header(b, file, directive, &header))
            return NULL;
        if (is_umbrella(&header))
            return rs_step_of(b->imports, b->last, directive, file->path);
        g_ptr_array_add(passed, (gpointer)header.identity);
        const rs_step *inner = find_umbrella(b, &header, passed);
        if (inner)
            return inner;
    }
    return NULL;
}

/* #import "K.h", then #import "All.h", which imports K.h too; or K.h itself imports All.h. */
static void add_umbrella(builder *b, const open_file *source) {
    g_autoptr(GPtrArray) passed = g_ptr_array_new();
    const rs_step *umbrella = find_umbrella(b, source, passed);
    for (guint i = 0; umbrella && i < passed->len; i++)
        if (!g_hash_table_contains(umbrella->own, passed->pdata[i]))
            return;
    if (umbrella && passed->len > 0 && is_free_of_order(umbrella))
        add_step(b, b->head.umbrella = umbrella);
}

rs_head rs_head_of(rs_imports *imports, bool reordered) {
    const rs_compile_flags *settings = imports->settings;
    const char *path = imports->request->path;
    builder b = {imports, {imports->first, .reordered = reordered}, imports->first};
    const char *prefix = settings->names_prefix_header ? NULL : rs_find_prefix_header(path);
    const rs_names includes = prefix ? (rs_names){&prefix, 1} : settings->includes;
    RS_EACH (name, includes) {
        /* -include looks in the current folder first. */
        open_file command_line = {NULL, "-include", &(rs_directives){.guard = NULL}}, header;
        rs_directive directive = {RS_INCLUDES, name};
        if (!reordered && open_header(&b, &command_line, &directive, &header))
            add_leading_imports(&b, &header, MOST_STEPS);
        add_step(&b, rs_step_of(imports, b.last, &directive, command_line.path));
    }
    b.head.prefix_count = b.head.steps.count;
    open_file source = {NULL, path, &imports->directives};
    if (reordered)
        add_umbrella(&b, &source);
    if (!b.head.umbrella)
        add_leading_imports(&b, &source, b.head.steps.count + MOST_STEPS);
    add_step(&b, rs_last_step(imports, b.last));
    return b.head;
}

GPtrArray *rs_overtaken_macros(const rs_head *head) {
    GPtrArray *macros = g_ptr_array_new();
    bool overtaken = false; /* by a later step's framework */
    for (size_t i = head->steps.count; head->reordered && i-- > 0;) {
        const rs_step *step = head->steps.items[i];
        overtaken = overtaken && i + 1 != head->prefix_count;
        for (size_t k = 0; k < (overtaken ? step->defined.count : step->defined_early); k++)
            g_ptr_array_add(macros, (gpointer)step->defined.items[k]);
        overtaken |= step->frameworks.count > 0;
    }
    return macros;
}

/* ---- Pieces ---- */

typedef struct {
    const rs_imports *imports;
    rs_arena *arena;
    rs_head_pieces pieces;
    GPtrArray *imported; /* names of frameworks' headers */
} cutter;

static void add_piece(cutter *c, rs_head_piece piece) {
    RS_APPEND(c->arena, c->pieces, RS_COPY(c->arena, &piece));
}

/* The largest come first, which makes the same few pieces of most sources' frameworks. */
static int heavier_first(gconstpointer a, gconstpointer b) {
    return rs_weight_of_framework(*(char *const *)b) - rs_weight_of_framework(*(char *const *)a);
}

static void add_frameworks(cutter *c, GPtrArray *names, size_t index) {
    g_ptr_array_sort(names, heavier_first);
    for (guint i = 0; i < names->len; i++) {
        const char *name = names->pdata[i];
        if (g_ptr_array_find_with_equal_func(c->imported, name, g_str_equal, NULL))
            continue;
        if (rs_weight_of_framework(name) > rs_weight_of_framework("Foundation/Foundation.h"))
            g_ptr_array_add(c->imported, "Foundation/Foundation.h");
        g_ptr_array_add(c->imported, (gpointer)name);
        rs_found_header found = rs_find_header(c->imports->settings, name, true, "");
        add_piece(c, (rs_head_piece){rs_format_text(c->arena, "#import <%s>\n", name), NULL, index,
                                     found.where == RS_FOUND_IN_SDK && !found.forwarded});
    }
}

/* Gives what follows the imports with which the prelude starts. */
static const char *take_imports(rs_arena *arena, const char *prelude, GPtrArray *names) {
    for (const char *end; g_str_has_prefix(prelude, "#import <") && (end = strstr(prelude, ">\n"));
         prelude = end + 2) {
        const char *name = strchr(prelude, '<') + 1;
        g_ptr_array_add(names, (gpointer)rs_copy_range(arena, name, (size_t)(end - name)));
    }
    return prelude;
}

/* The prefix headers are one part and the source is another, each with its frameworks first. */
static void cut_part(cutter *c, const rs_head *head, size_t from, size_t to, const char *prelude,
                     size_t repairs_at) {
    g_autoptr(GPtrArray) frameworks = g_ptr_array_new();
    for (size_t i = from; head->reordered && i < to; i++)
        RS_EACH (name, head->steps.items[i]->frameworks)
            g_ptr_array_add(frameworks, (gpointer)name);
    bool has_repairs = prelude && repairs_at >= from && repairs_at < to;
    const char *repairs = has_repairs ? take_imports(c->arena, prelude, frameworks) : NULL;
    add_frameworks(c, frameworks, from);
    for (size_t i = from; i < to; i++) {
        const rs_step *step = head->steps.items[i];
        bool is_framework = step->frameworks.count > 0 && g_hash_table_size(step->own) == 0;
        if (repairs && i == repairs_at)
            add_piece(c, (rs_head_piece){repairs, NULL, i});
        if (*step->text && !(head->reordered && is_framework))
            add_piece(c, (rs_head_piece){step->text, step, i, .moved = step == head->umbrella});
    }
}

rs_head_pieces rs_cut_head(const rs_head *head, const rs_imports *imports, const char *prelude,
                           size_t repairs_at) {
    g_autoptr(GPtrArray) imported = g_ptr_array_new();
    cutter c = {imports, imports->settings->arena, .imported = imported};
    repairs_at = MIN(repairs_at, head->steps.count - 1);
    cut_part(&c, head, 0, head->prefix_count, prelude, repairs_at);
    cut_part(&c, head, head->prefix_count, head->steps.count, prelude, repairs_at);
    return c.pieces;
}
