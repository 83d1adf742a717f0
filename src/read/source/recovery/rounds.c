/* Parsing a source as often as it takes for clang to keep everything in it. A source with no error
 * is parsed once. Otherwise each round declares what the last one missed: first for the sake of the
 * declarations, then for that of the bodies. */
#include "read/source/recovery/rounds.h"

#include "read/source/recovery/messages.h"

/* One error can hide the next. A lost declaration costs more than a lost statement. */
enum { MOST_ROUNDS = 16, MOST_ROUNDS_FOR_BODIES = 6 };

static bool some_error_says(const rs_parsed *parsed, rs_says says) {
    RS_EACH_ERROR (error, parsed)
        if (rs_error_says(error) == says)
            return true;
    return false;
}

static bool find_missing_headers(rs_parser *parser, rs_parsed *parsed) {
    bool found = false;
    RS_EACH_ERROR (error, parsed) {
        const char *importer = rs_parsed_file_at(parsed, error->location)->path;
        g_autofree char *header = rs_header_not_found(error);
        found |= header && importer && rs_imports_add(&parser->imports, header, importer);
    }
    return found;
}

static bool give_up_arc(rs_parser *parser, const rs_parsed *parsed) {
    if (!parser->arc || !parser->settings.arc_assumed ||
        !some_error_says(parsed, RS_SAYS_MANUAL_COUNTING))
        return false;
    parser->arc = false;
    return true;
}

/* Macros can make balanced braces look otherwise, so clang has to have missed something too. What
 * was guessed from the broken text is forgotten. */
static bool mend(rs_parser *parser, rs_parsed *parsed) {
    if (parser->braces.mended || parsed->errors->len == 0)
        return false;
    g_auto(rs_braces) braces = rs_braces_of(parsed);
    if (!braces.mended || (braces.lost_count == 0 && !braces.mended_sign &&
                           !some_error_says(parsed, RS_SAYS_UNFINISHED)))
        return false;
    parser->braces = braces;
    braces.mended = NULL;
    rs_repairs_free(parser->repairs);
    parser->repairs = rs_repairs_new(parser->settings.standin);
    return true;
}

/* Mending comes last, since an unknown macro in valid code also makes clang lose definitions. */
static bool learn(rs_parser *parser, rs_parsed *parsed) {
    bool found_header = find_missing_headers(parser, parsed);
    bool gave_up_arc = give_up_arc(parser, parsed);
    return found_header || rs_repairs_learn(parser->repairs, parsed, false) || gave_up_arc ||
           mend(parser, parsed);
}

rs_parsed *rs_parse_declarations(rs_parser *parser) {
    for (int round = 1;; round++) {
        rs_parsed *parsed = rs_parse_once(parser, false);
        if (!parsed || round == MOST_ROUNDS || !learn(parser, parsed))
            return parsed;
        rs_parsed_free(parsed);
    }
}

static bool has_errors_in_code(rs_parsed *parsed) {
    RS_EACH_ERROR (error, parsed)
        if (!rs_is_about_import(error))
            return true;
    return false;
}

rs_parsed *rs_parse_bodies(rs_parser *parser, rs_parsed *declarations) {
    if (!has_errors_in_code(declarations) ||
        (!rs_repairs_learn(parser->repairs, declarations, true) && !parser->arc))
        return NULL;
    for (int round = 1;; round++) {
        rs_parsed *parsed = rs_parse_once(parser, true);
        if (!parsed || round == MOST_ROUNDS_FOR_BODIES || !has_errors_in_code(parsed) ||
            !rs_repairs_learn(parser->repairs, parsed, true))
            return parsed;
        rs_parsed_free(parsed);
    }
}
