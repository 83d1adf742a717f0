/* Saying what the model of a source lacks, and why, in as few messages as will do. */
#include "read/source/recovery/rounds.h"

#include "model/build.h"
#include "read/source/recovery/messages.h"

#include <string.h>

enum { MOST_NAMED = 3 };

/* "a, b, c and 2 more" */
static void append_some(GString *out, const GPtrArray *names) {
    guint shown = MIN(names->len, MOST_NAMED);
    for (guint i = 0; i < shown; i++)
        g_string_append_printf(out, "%s%s",
                               i == 0                ? ""
                               : i + 1 == names->len ? " and "
                                                     : ", ",
                               (const char *)names->pdata[i]);
    if (shown < names->len)
        g_string_append_printf(out, " and %u more", names->len - shown);
}

static rs_location place_of(rs_parsed *parsed, const rs_parse_error *error) {
    rs_location place = rs_parsed_locate(clang_getRange(error->location, error->location), parsed);
    return place.file ? place : (rs_location){parsed->source->path};
}

static GPtrArray *missing_headers(rs_parsed *parsed) {
    GPtrArray *headers = g_ptr_array_new_with_free_func(g_free);
    g_autoptr(GHashTable) seen = g_hash_table_new(g_str_hash, g_str_equal);
    RS_EACH_ERROR (error, parsed) {
        g_autofree char *header = rs_header_not_found(error);
        if (header && !g_hash_table_contains(seen, header)) {
            g_hash_table_add(seen, header);
            g_ptr_array_add(headers, g_steal_pointer(&header));
        }
    }
    return headers;
}

static rs_location line_of(const rs_parsed *parsed, uint32_t line) {
    return (rs_location){parsed->source->path, line, 1, line, 1};
}

static void report_lost(const rs_parser *parser, rs_parsed *declarations) {
    if (parser->braces.mended)
        rs_report(parser->model, RS_ERROR, "unfinished-definition",
                  line_of(declarations, parser->braces.first_mended_line),
                  "%s; the rest of the file is read",
                  parser->braces.mended_sign
                      ? "this starts with a character that only looks like - or +, as pasted text "
                        "often does"
                      : "this is unfinished: it lacks a body, a bracket or an @end after it");
    if (declarations->errors->len == 0)
        return;
    g_auto(rs_braces) braces = rs_braces_of(declarations);
    if (braces.lost_count > 0)
        rs_report(parser->model, RS_ERROR, "definition-not-understood",
                  line_of(declarations, braces.first_lost_line),
                  "clang could not read this definition%s; correct it, or give the build's flags "
                  "after --",
                  braces.lost_count > 1
                      ? rs_format_text(parser->model->arena, " and %u more", braces.lost_count - 1)
                      : "");
}

typedef struct {
    const rs_parse_error *first; /* of syntax, if there is one */
    unsigned count;
} remaining;

static remaining remaining_errors(rs_parsed *parsed) {
    remaining found = {0};
    RS_EACH_ERROR (error, parsed) {
        if (rs_is_about_import(error) ||
            rs_parsed_file_at(parsed, error->location)->provenance == RS_FROM_REPAIR)
            continue;
        if (found.count++ == 0 || (rs_is_syntax_error(error) && !rs_is_syntax_error(found.first)))
            found.first = error;
    }
    return found;
}

/* NULL if every header was found and every name declared. */
static char *what_is_unknown(const rs_parser *parser, rs_parsed *parsed, bool in_bodies_too) {
    g_autoptr(GPtrArray) headers = missing_headers(parsed);
    g_autoptr(GPtrArray) names = rs_repairs_names(parser->repairs, false);
    if (names->len > 0 || in_bodies_too)
        g_ptr_array_extend_and_steal(names, rs_repairs_names(parser->repairs, true));
    if (headers->len == 0 && names->len == 0)
        return NULL;
    GString *text = g_string_new(NULL);
    append_some(text, headers);
    if (headers->len > 0)
        g_string_append(text, names->len > 0 ? " not found, and " : " not found");
    else if (parser->settings.standin)
        g_string_append(text, "with no Apple SDK, ");
    g_string_append(text, names->len > 0 ? "nothing declares " : "");
    append_some(text, names);
    g_string_append_printf(text, "; what rests on %s is null",
                           headers->len + names->len > 1 ? "them" : "it");
    return g_string_free(text, false);
}

void rs_report_gaps(const rs_parser *parser, rs_parsed *declarations, rs_parsed *bodies) {
    report_lost(parser, declarations);
    remaining errors = remaining_errors(bodies);
    g_autofree char *unknown = what_is_unknown(parser, declarations, errors.count > 0);
    rs_location place =
        errors.first ? place_of(bodies, errors.first) : (rs_location){bodies->source->path};
    g_autofree char *more =
        errors.count > 1 ? g_strdup_printf(" (and in %u more places)", errors.count - 1) : NULL;
    if (unknown)
        rs_report(parser->model, RS_NOTE, "unknown-names", place, "%s%s%s", unknown,
                  errors.first ? ", and may be missing here" : "", more ? more : "");
    else if (errors.first)
        rs_report(parser->model, rs_is_syntax_error(errors.first) ? RS_WARNING : RS_NOTE,
                  "clang-error", place, "%s; something may be missing here%s",
                  errors.first->message, more ? more : "");
}
