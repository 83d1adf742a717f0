#include "rewritten/unit/target.h"

#include "rewritten/text/lexemes.h"

/* {&offset, "name", "@", 3, 8} */
static int64_t from_ivars(const rs_piece *record) {
    g_auto(rs_lexemes) tokens = rs_tokenize(record->text);
    for (const rs_lexeme *token = tokens.all.first; token < tokens.all.end; token++) {
        if (!rs_match(token, "%s , %n , %n }") || !strchr("@#^*:", token->text.start[1]))
            continue;
        if (rs_lexeme_is(token + 4, "4") || rs_lexeme_is(token + 4, "8"))
            return *token[4].text.start - '0';
    }
    return RS_UNKNOWN;
}

/* A method's types give the offset of _cmd, which follows one pointer. */
static int64_t from_record(const rs_piece *record) {
    if (rs_span_find(record->name, "_INSTANCE_VARIABLES_"))
        return from_ivars(record);
    const char *types = rs_span_find(record->text, "@0:");
    const char *digit = types ? types + strlen("@0:") : record->text.end;
    return digit < record->text.end && (*digit == '4' || *digit == '8') ? *digit - '0' : RS_UNKNOWN;
}

static int64_t from_nsinteger(rs_span text) {
    const char *name = rs_span_find(text, " NSInteger;");
    rs_span before = {text.start, name ? name : text.start};
    return rs_span_ends(before, "typedef long")  ? 8
           : rs_span_ends(before, "typedef int") ? 4
                                                 : RS_UNKNOWN;
}

int64_t rs_find_pointer_size(const rs_slices *slices) {
    RS_EACH_IN (rs_piece, record, slices->pieces[RS_PIECE_RECORD]) {
        int64_t size = from_record(record);
        if (size != RS_UNKNOWN)
            return size;
    }
    return from_nsinteger(slices->text);
}

bool rs_shows_arc(const rs_slices *slices) {
    RS_EACH_IN (rs_header, header, slices->headers) {
        rs_span text = header->ivars ? header->ivars->text : header->text;
        if (header->sdk || (!header->ivars && !rs_is_implementation(header)))
            continue;
        if (!rs_span_find(text, "strong"))
            continue;
        g_auto(rs_lexemes) tokens = rs_tokenize(text);
        for (const rs_lexeme *token = tokens.all.first; token < tokens.all.end; token++)
            if (rs_lexeme_is(token, "__strong") || rs_match(token, "objc_ownership ( strong"))
                return true;
    }
    return false;
}
