/* The slicer and the tokenizer: whatever they give lies inside the text, and in its order. */
#include "read/rewritten/text/lexemes.h"
#include "read/rewritten/text/slices.h"
#include "target.h"

static void assert_within(rs_span inner, rs_span outer) {
    g_assert(outer.start <= inner.start && inner.start <= inner.end && inner.end <= outer.end);
}

static void check_pieces(const GPtrArray *chunks, rs_span text) {
    const char *previous = text.start;
    RS_EACH_IN (rs_chunk, chunk, chunks) {
        assert_within(chunk->text, (rs_span){previous, text.end});
        assert_within(chunk->name, text);
        g_assert(rs_span_holds(chunk->text, chunk->brace) && *chunk->brace == '{');
        g_assert(!chunk->closed || chunk->text.end[-1] == '}');
        previous = chunk->text.start;
    }
}

static void check_tokens(const rs_lexemes *tokens, rs_span text) {
    for (const rs_lexeme *token = tokens->all.first; token < tokens->all.end; token++) {
        assert_within(token->text, (rs_span){token[-1].text.end, text.end});
        g_assert(rs_span_length(token->text) > 0);
        g_assert(!token->partner || token->partner->partner == token);
    }
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    if (size == 0)
        return 0;
    rs_span text = {(const char *)data, (const char *)data + size};
    g_auto(rs_slices) slices = rs_slice(text);
    g_assert(rs_original_place(&slices.spellings, slices.text.end) == text.end);
    text = slices.text;
    for (int kind = 0; kind < RS_CHUNK_KINDS; kind++)
        check_pieces(slices.chunks[kind], text);
    RS_EACH_IN (rs_heading, header, slices.headers) {
        assert_within(header->text, text);
        assert_within(header->name, text);
        assert_within((rs_span){header->lead, header->text.start}, text);
    }
    g_auto(rs_lexemes) code = rs_tokenize(text);
    g_auto(rs_lexemes) restored = rs_tokenize_restoring(text);
    check_tokens(&code, text);
    check_tokens(&restored, text);
    return 0;
}
