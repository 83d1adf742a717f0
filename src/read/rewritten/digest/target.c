/* Works out the pointer size, the bit-field rule and ARC from the traces that they leave in a file.
 */
#include "read/rewritten/digest/target.h"

#include "read/rewritten/text/heads.h"
#include "read/rewritten/text/lexemes.h"

/* {&offset, "name", "@", 3, 8}: a pointer is aligned to its size, and so are a double and a long
 * long, which 32-bit targets align to 4 bytes. */
static int64_t from_ivars(const rs_chunk *record) {
    g_auto(rs_lexemes) tokens = rs_tokenize(record->text);
    for (const rs_lexeme *token = tokens.all.first; token < tokens.all.end; token++) {
        if (!rs_match(token, "%s , %n , %n }") || !strchr("@#^*:dqQ", token->text.start[1]))
            continue;
        if (rs_lexeme_is(token + 2, "2") || rs_lexeme_is(token + 2, "3"))
            return 1 << (*token[2].text.start - '0');
    }
    return RS_UNKNOWN;
}

/* A method's types give the offset of _cmd, which follows one pointer. */
static int64_t from_record(const rs_chunk *record) {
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

static int64_t find_pointer_size(const rs_slices *slices) {
    RS_EACH_IN (rs_chunk, record, slices->chunks[RS_CHUNK_RECORD]) {
        int64_t size = from_record(record);
        if (size != RS_UNKNOWN)
            return size;
    }
    return from_nsinteger(slices->text);
}

/* On 32-bit ARM a group of bit-fields is aligned to one byte, unless one of them has no width:
 *     {&offset, "K__GRBF_1", "{K__T_1=\"a\"b1}", 0, 1} */
static bool aligns_a_group(const rs_chunk *ivars) {
    g_auto(rs_lexemes) tokens = rs_tokenize(ivars->text);
    for (const rs_lexeme *token = tokens.all.first; token < tokens.all.end; token++)
        if (rs_match(token, "%s , %s , %n") && rs_span_find(token->text, "__GRBF_") &&
            !rs_lexeme_is(token + 4, "0") && !rs_span_find(token[2].text, "\"b0"))
            return true;
    return false;
}

static bool is_i386(const rs_slices *slices) {
    RS_EACH_IN (rs_chunk, record, slices->chunks[RS_CHUNK_RECORD])
        if (rs_span_find(record->name, "_INSTANCE_VARIABLES_") && aligns_a_group(record))
            return true;
    RS_EACH_IN (rs_chunk, chunk, slices->chunks[RS_CHUNK_STRUCT])
        if (rs_span_is(chunk->name, "__darwin_i386_thread_state"))
            return true;
    return false;
}

/* Only the rewriter writes these two: an author's have become attributes by then. Under ARC even
 * the root class has one, on its `isa`. */
static bool has_arc_qualifier(rs_span text) {
    if (!rs_span_find(text, "__strong") && !rs_span_find(text, "__unsafe_unretained"))
        return false;
    g_auto(rs_lexemes) tokens = rs_tokenize(text);
    for (const rs_lexeme *token = tokens.all.first; token < tokens.all.end; token++)
        if (rs_lexeme_is(token, "__strong") || rs_match(token, "__unsafe_unretained Class"))
            return true;
    return false;
}

static bool shows_arc(const rs_slices *slices) {
    RS_EACH_IN (rs_heading, header, slices->headers)
        if (slices->modern_preamble && rs_is_implementation(header) &&
            has_arc_qualifier(header->text))
            return true;
    RS_EACH_IN (rs_chunk, chunk, slices->chunks[RS_CHUNK_STRUCT])
        if (rs_is_generated(chunk) && has_arc_qualifier(chunk->text))
            return true;
    return false;
}

rs_target rs_find_target(const rs_slices *slices, bool x86_64) {
    int64_t shown = x86_64 ? 8 : find_pointer_size(slices);
    rs_target target = {x86_64 ? "x86_64-apple-ios15-simulator" : "arm64-apple-ios15", 8,
                        shown != RS_UNKNOWN, RS_BIT_FIELDS_ALIGNED, shows_arc(slices)};
    if (shown == 4) {
        bool intel = is_i386(slices);
        target.triple = intel ? "i386-apple-ios10-simulator" : "armv7-apple-ios10";
        target.pointer_size = 4;
        target.bit_field_rule = intel ? RS_BIT_FIELDS_ALIGNED : RS_BIT_FIELDS_APCS;
    }
    return target;
}

/* Under ARC a root class's `isa` has a qualifier. Authors delete it, so its absence counts only in
 * a whole file. */
rs_answer rs_find_arc(const rs_slices *slices, const rs_target *target) {
    if (target->arc)
        return RS_YES;
    RS_EACH_IN (rs_heading, header, slices->headers)
        if (slices->modern_preamble && header->ivars &&
            rs_span_find(header->ivars->text, "\tClass isa;"))
            return RS_NO;
    return RS_NOT_KNOWN;
}
