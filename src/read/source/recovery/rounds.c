/* Parsing a source as often as it takes for clang to keep everything in it. */
#include "read/source/recovery/rounds.h"

#include <string.h>

enum { MOST_ROUNDS = 16 }; /* one error can hide the next */

static bool counts_references_by_hand(const rs_parse_error *error) {
    static const char *const signs[] = {"'release'", "'retain'",      "'autorelease'",
                                        "'dealloc'", "'retainCount'", "'NSAutoreleasePool'"};
    for (size_t i = 0; i < G_N_ELEMENTS(signs); i++)
        if (strstr(error->message, signs[i]) && g_str_has_prefix(error->category, "ARC"))
            return true;
    return strcmp(error->category, "ARC and @properties") == 0;
}

/* Macros can make balanced braces look otherwise, so clang has to have missed something too. */
static bool mend(rs_parser *parser, rs_parsed *parsed) {
    bool misses_end = false;
    RS_EACH_ERROR (error, parsed)
        misses_end |= strcmp(error->message, "missing '@end'") == 0 ||
                      strcmp(error->message, "expected method body") == 0 ||
                      g_str_has_prefix(error->message, "extraneous closing brace");
    g_auto(rs_braces) braces = rs_braces_of(parsed);
    if (!braces.mended || (braces.lost_count == 0 && !misses_end))
        return false;
    parser->braces = braces;
    braces.mended = NULL;
    return true;
}

static bool learn(rs_parser *parser, rs_parsed *parsed) {
    if (!parser->braces.mended && mend(parser, parsed))
        return true;
    bool found_header = false, by_hand = false;
    RS_EACH_ERROR (error, parsed) {
        const char *importer = rs_parsed_file_at(parsed, error->location)->path;
        g_autofree char *header = rs_missing_header(parsed, error);
        found_header |= header && importer && rs_imports_add(&parser->imports, header, importer);
        by_hand |= parser->settings.arc_assumed && counts_references_by_hand(error);
    }
    parser->arc = parser->arc && !by_hand;
    return found_header || by_hand || rs_repairs_learn(parser->repairs, parsed, false);
}

rs_parsed *rs_parse_declarations(rs_parser *parser) {
    for (int round = 1;; round++) {
        rs_parsed *parsed = rs_parse_once(parser, false);
        if (!parsed || parsed->errors->len == 0 || round == MOST_ROUNDS || !learn(parser, parsed))
            return parsed;
        rs_parsed_free(parsed);
    }
}

static bool has_errors_in_code(rs_parsed *parsed) {
    RS_EACH_ERROR (error, parsed) {
        g_autofree char *header = rs_missing_header(parsed, error);
        if (!header)
            return true;
    }
    return false;
}

rs_parsed *rs_parse_bodies(rs_parser *parser, rs_parsed *declarations) {
    if (!has_errors_in_code(declarations) ||
        (!rs_repairs_learn(parser->repairs, declarations, true) && !parser->arc))
        return NULL;
    for (int round = 1;; round++) {
        rs_parsed *parsed = rs_parse_once(parser, true);
        if (!parsed || round == MOST_ROUNDS || !has_errors_in_code(parsed) ||
            !rs_repairs_learn(parser->repairs, parsed, true))
            return parsed;
        rs_parsed_free(parsed);
    }
}
