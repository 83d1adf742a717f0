/* A stretch of the input. The input is not NUL-terminated, so nothing here reads past `end`. */
#ifndef RS_REWRITTEN_SPAN_H
#define RS_REWRITTEN_SPAN_H

#include "abi/conventions.h"

#include <glib.h>
#include <stdbool.h>
#include <string.h>
#ifdef __SSE2__
#include <emmintrin.h>
#endif

typedef struct {
    const char *start, *end;
} rs_span;

static inline size_t rs_span_length(rs_span span) {
    return (size_t)(span.end - span.start);
}

static inline rs_span rs_span_of(const char *text) {
    return (rs_span){text, text + strlen(text)};
}

static inline bool rs_span_starts(rs_span span, const char *prefix) {
    size_t length = strlen(prefix);
    return rs_span_length(span) >= length && memcmp(span.start, prefix, length) == 0;
}

static inline bool rs_span_ends(rs_span span, const char *suffix) {
    size_t length = strlen(suffix);
    return rs_span_length(span) >= length && memcmp(span.end - length, suffix, length) == 0;
}

static inline bool rs_span_is(rs_span span, const char *text) {
    return rs_span_length(span) == strlen(text) && rs_span_starts(span, text);
}

/* Nearly all of a file is the SDK's text, so searches take it sixteen bytes at a time. */
typedef unsigned char rs_vector __attribute__((vector_size(16)));

static inline rs_vector rs_vector_at(const char *at) {
    rs_vector bytes;
    memcpy(&bytes, at, sizeof bytes);
    return bytes;
}

/* From the result of a comparison, a bit for each byte. The first byte's is the lowest. */
static inline uint64_t rs_bits_of(rs_vector compared) {
#ifdef __SSE2__
    return (uint64_t)_mm_movemask_epi8((__m128i)compared);
#else
    const uint64_t ones = 0x0101010101010101, gather = 0x0102040810204080;
    uint64_t halves[2];
    memcpy(halves, &compared, sizeof halves);
    return (GUINT64_FROM_LE(halves[0]) & ones) * gather >> 56 |
           (GUINT64_FROM_LE(halves[1]) & ones) * gather >> 56 << 8;
#endif
}

/* A bit for each of the RS_STRIDE places from `at` on. `test` compares sixteen of them. */
enum { RS_STRIDE = 64 };
#define RS_STRIDE_BITS(test, at)                                                                   \
    (rs_bits_of((rs_vector)test(at)) | rs_bits_of((rs_vector)test((at) + 16)) << 16 |              \
     rs_bits_of((rs_vector)test((at) + 32)) << 32 | rs_bits_of((rs_vector)test((at) + 48)) << 48)

/* `text` is not empty. */
const char *rs_span_find(rs_span span, const char *text);

static inline bool rs_span_holds(rs_span span, const char *at) {
    return at >= span.start && at < span.end;
}

/* The line break that ends the line, or the end of the span. */
static inline const char *rs_line_end(rs_span span) {
    const char *found = memchr(span.start, '\n', rs_span_length(span));
    return found ? found : span.end;
}

static inline const char *rs_skip_space(const char *at, const char *end) {
    while (at < end && g_ascii_isspace(*at))
        at++;
    return at;
}

static inline const char *rs_skip_blanks(const char *at, const char *end) {
    while (at < end && (*at == ' ' || *at == '\t'))
        at++;
    return at;
}

/* Empty if no word starts at `at`. */
static inline rs_span rs_word_at(const char *at, const char *end) {
    rs_span word = {at, at};
    while (word.end < end && rs_is_word_byte(*word.end))
        word.end++;
    return word;
}

bool rs_span_same(rs_span one, rs_span other);

/* `words` are separated by single spaces. */
bool rs_span_among(rs_span span, const char *words);

/* A table whose keys point to spans, which must outlive it. */
GHashTable *rs_span_table_new(GDestroyNotify free_value);

static inline void *rs_span_lookup(GHashTable *table, rs_span key) {
    return g_hash_table_lookup(table, &key);
}

/* Among `items`, which are in the order of the text and each point to a struct that starts with
 * a pointer into the text: how many start at or before `at`. */
guint rs_count_up_to(const GPtrArray *items, const char *at);

#endif
