/* Checksums of definitions, and matching the rewriter's outputs with their sources. */
#include "link/identity.h"

#include "model/build.h"

#include <string.h>

/* ---- Definitions. Each member gives one checksum, and these are added up. ---- */

static void add_word(uint64_t *sum, const char *word) {
    rs_add_to_checksum(sum, word ? word : "", word ? strlen(word) + 1 : 1);
}

static uint64_t sum_of(const char *kind, const char *name, const char *detail) {
    uint64_t sum = 0;
    add_word(&sum, kind);
    add_word(&sum, name);
    add_word(&sum, detail);
    return sum;
}

static uint64_t with_body(uint64_t sum, const rs_body *body, bool whole) {
    if (!body)
        return sum;
    RS_EACH (send, body->sends)
        add_word(&sum, whole && send->expression ? send->expression : send->selector);
    if (!whole)
        return sum;
    RS_EACH (string, body->strings)
        add_word(&sum, string->value);
    RS_EACH (association, body->associations) {
        add_word(&sum, association->key);
        add_word(&sum, association->policy);
    }
    return sum * (body->checksum | 1);
}

static uint64_t side_sum(const char *side, const rs_methods *methods,
                         const rs_properties *properties, bool whole) {
    uint64_t sum = 0;
    RS_EACH (method, *methods) {
        if (whole)
            sum += with_body(sum_of(side, method->selector, method->encoding), method->body, true);
        else if (!g_str_has_prefix(method->selector, ".cxx_")) /* these depend on ARC */
            sum += sum_of(side, method->selector, NULL);
    }
    RS_EACH (property, *properties)
        sum += 3 * sum_of(side, property->name, whole ? property->attributes : NULL);
    return sum;
}

static uint64_t block_sum(const rs_block *block, bool whole) {
    uint64_t sum = sum_of("block", block->name, whole ? block->signature : NULL);
    if (!whole)
        return sum;
    RS_EACH (capture, block->captures)
        sum += sum_of(block->name, capture->name, capture->type) * (capture->kind * 2 + 1);
    return with_body(sum, block->body, true);
}

uint64_t rs_makeup_checksum(const rs_makeup *makeup, rs_comparison comparison) {
    bool whole = comparison == RS_COMPARE_WHOLE;
    uint64_t sum = with_body(sum_of("superclass", makeup->superclass, NULL), makeup->body, whole);
    for (size_t i = 0; makeup->ivars && i < makeup->ivars->count; i++) { /* their order counts */
        add_word(&sum, makeup->ivars->items[i]->name);
        add_word(&sum, whole ? makeup->ivars->items[i]->encoding : NULL);
    }
    const rs_members *members = makeup->members;
    if (members) {
        sum += side_sum("-", &members->instance_methods, &members->properties, whole);
        sum += side_sum("+", &members->class_methods, &members->class_properties, whole);
        RS_EACH (protocol, members->protocols)
            sum += sum_of("adopts", protocol, NULL);
    }
    RS_EACH (block, makeup->blocks)
        sum += block_sum(block, whole);
    return sum;
}

/* ---- Rewritings ---- */

static bool has_shown(const rs_model *part, rs_shows what) {
    return part->files.count == 1 && (part->files.items[0]->shows & what);
}

/* /a/X for a/X.m, a/X.cpp and a/X-arm64.cpp. */
static char *stem_of(const char *path) {
    char *stem = g_canonicalize_filename(path, NULL), *dot = strrchr(strrchr(stem, '/'), '.');
    if (dot)
        *dot = '\0';
    for (char *mark = strrchr(stem, '/'); (mark = strpbrk(mark + 1, "-_."));)
        if (g_regex_match_simple("^(.(ios|arm64e?|armv7s?|x86_64|i386))+$", mark, G_REGEX_RAW, 0))
            *mark = '\0';
    return stem;
}

/* Of the names of all that a unit implements. */
static uint64_t implemented_sum(const rs_model *part) {
    uint64_t sum = 0;
    RS_EACH (class, part->classes)
        if (class->implemented)
            sum += sum_of("class", class->name, NULL) *
                   (rs_makeup_checksum(&(rs_makeup){.members = &class->members}, RS_COMPARE_NAMES) |
                    1);
    RS_EACH (category, part->categories)
        if (category->implemented)
            sum +=
                sum_of("category", category->class_name, category->name) *
                (rs_makeup_checksum(&(rs_makeup){.members = &category->members}, RS_COMPARE_NAMES) |
                 1);
    return sum;
}

/* What its line markers call the source, or NULL. */
static const char *marked_source(const rs_model *output) {
    RS_EACH (class, output->classes)
        if (class->implemented && class->location.source_file)
            return class->location.source_file;
    RS_EACH (category, output->categories)
        if (category->implemented && category->location.source_file)
            return category->location.source_file;
    return NULL;
}

static bool has_source_beside(const char *stem) {
    g_autofree char *plain = g_strconcat(stem, ".m", NULL), *mixed = g_strconcat(stem, ".mm", NULL);
    return g_file_test(plain, G_FILE_TEST_EXISTS) || g_file_test(mixed, G_FILE_TEST_EXISTS);
}

/* People also write X.m to out/X.cpp or X-mrc.cpp. There the name alone proves nothing, so the
 * two must implement the same. */
static const rs_model *source_elsewhere(GHashTable *by_name, const rs_model *output,
                                        const char *stem) {
    uint64_t implemented = implemented_sum(output);
    if (!implemented || has_source_beside(stem))
        return NULL;
    const char *marked = marked_source(output);
    g_autofree char *named = marked ? stem_of(marked) : g_strdup(stem);
    char *name = strrchr(named, '/');
    for (char *end = name + strlen(name); end > name; end--) {
        if (*end && !strchr("-_.", *end))
            continue;
        *end = '\0';
        const GPtrArray *sources = g_hash_table_lookup(by_name, name);
        for (guint i = 0; sources && i < sources->len; i++)
            if (implemented_sum(sources->pdata[i]) == implemented)
                return sources->pdata[i];
    }
    return NULL;
}

void rs_find_rewritings(rs_model *model, GHashTable *outputs) {
    bool any = false;
    RS_EACH (part, model->parts)
        any |= has_shown(part, RS_SHOWS_RECORDS);
    if (!any)
        return;
    g_autoptr(GHashTable) by_stem = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    g_autoptr(GHashTable) by_name =
        g_hash_table_new_full(g_str_hash, g_str_equal, g_free, (GDestroyNotify)g_ptr_array_unref);
    RS_EACH (part, model->parts) {
        if (!has_shown(part, RS_SHOWS_ORIGINAL))
            continue;
        char *stem = stem_of(part->files.items[0]->path), *name = strrchr(stem, '/');
        if (!g_hash_table_contains(by_name, name))
            g_hash_table_insert(by_name, g_strdup(name), g_ptr_array_new());
        g_ptr_array_add(g_hash_table_lookup(by_name, name), (void *)part);
        g_hash_table_insert(by_stem, stem, (void *)part);
    }
    RS_EACH (part, model->parts) {
        if (!has_shown(part, RS_SHOWS_RECORDS) || g_hash_table_size(by_stem) == 0)
            continue;
        rs_file *file = part->files.items[0];
        g_autofree char *stem = stem_of(file->path);
        const rs_model *source = g_hash_table_lookup(by_stem, stem);
        source = source ? source : source_elsewhere(by_name, part, stem);
        if (source && g_hash_table_add(outputs, file) &&
            implemented_sum(source) != implemented_sum(part))
            rs_report(model, RS_NOTE, "stale-output", (rs_location){file->path},
                      "it differs from its source %s, which is used in its place; rewrite it "
                      "again, or name it alone",
                      source->files.items[0]->path);
    }
}
