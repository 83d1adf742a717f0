/* Searching, comparing and hashing stretches of the input. */
#include "read/rewritten/text/span.h"

bool rs_span_same(rs_span one, rs_span other) {
    size_t length = rs_span_length(one);
    return length == rs_span_length(other) && (!length || !memcmp(one.start, other.start, length));
}

/* memmem() builds a table at each call, and then takes a few bytes at a step. This takes many
 * places at a time, and looks closer only where the first and the last byte both fit. */
const char *rs_span_find(rs_span span, const char *text) {
    size_t length = strlen(text), last = length - 1;
    const char *at = span.start;
#define ENDS_FIT(place)                                                                            \
    ((rs_vector_at(place) == (unsigned char)text[0]) &                                             \
     (rs_vector_at((place) + last) == (unsigned char)text[last]))
    for (; (size_t)(span.end - at) >= RS_STRIDE + last; at += RS_STRIDE)
        for (uint64_t fit = RS_STRIDE_BITS(ENDS_FIT, at); fit; fit &= fit - 1)
            if (memcmp(at + __builtin_ctzll(fit), text, length) == 0)
                return at + __builtin_ctzll(fit);
    for (; (size_t)(span.end - at) >= length &&
           (at = memchr(at, *text, (size_t)(span.end - at) - last));
         at++)
        if (memcmp(at, text, length) == 0)
            return at;
    return NULL;
}

bool rs_span_among(rs_span span, const char *words) {
    size_t length = rs_span_length(span);
    if (length == 0 || !*span.start)
        return false;
    for (const char *at = words; (at = strchr(at, *span.start)); at++)
        if ((at == words || at[-1] == ' ') && strnlen(at, length) == length &&
            memcmp(at, span.start, length) == 0 && (at[length] == ' ' || !at[length]))
            return true;
    return false;
}

/* Eight bytes at a time. */
static guint hash_span(gconstpointer key) {
    const uint64_t odd = 0x9E3779B97F4A7C15;
    rs_span rest = *(const rs_span *)key;
    uint64_t hash = 0, word;
    for (; rs_span_length(rest) >= sizeof word; rest.start += sizeof word) {
        memcpy(&word, rest.start, sizeof word);
        hash = (hash ^ hash >> 32 ^ word) * odd;
    }
    for (word = 0; rest.start < rest.end; rest.start++)
        word = word << 8 | (unsigned char)*rest.start;
    return (guint)((hash ^ hash >> 32 ^ word) * odd >> 32);
}

static gboolean same_span(gconstpointer one, gconstpointer other) {
    return rs_span_same(*(const rs_span *)one, *(const rs_span *)other);
}

GHashTable *rs_span_table_new(GDestroyNotify free_value) {
    return g_hash_table_new_full(hash_span, same_span, NULL, free_value);
}

guint rs_count_up_to(const GPtrArray *items, const char *at) {
    guint low = 0, high = items->len;
    while (low < high) {
        guint middle = low + (high - low) / 2;
        if (*(const char *const *)items->pdata[middle] <= at)
            low = middle + 1;
        else
            high = middle;
    }
    return low;
}
