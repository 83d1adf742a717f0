/* An index of chunks by name, in which position decides among namesakes. */
#include "read/rewritten/text/names.h"

GHashTable *rs_names_index(const GPtrArray *chunks, bool (*wanted)(const rs_chunk *chunk)) {
    GHashTable *index = rs_span_table_new((GDestroyNotify)g_ptr_array_unref);
    RS_EACH_IN (rs_chunk, chunk, chunks) {
        if (!wanted(chunk))
            continue;
        GPtrArray *namesakes = rs_span_lookup(index, chunk->name);
        if (!namesakes) {
            namesakes = g_ptr_array_sized_new(1);
            g_hash_table_insert(index, &chunk->name, namesakes);
        }
        g_ptr_array_add(namesakes, chunk);
    }
    return index;
}

const rs_chunk *rs_named_before(GHashTable *index, rs_span name, const char *at) {
    const GPtrArray *namesakes = rs_span_lookup(index, name);
    guint count = namesakes ? rs_count_up_to(namesakes, at) : 0;
    return namesakes ? namesakes->pdata[count ? count - 1 : 0] : NULL;
}

const rs_chunk *rs_named_after(GHashTable *index, rs_span name, const char *at) {
    const GPtrArray *namesakes = rs_span_lookup(index, name);
    guint count = namesakes ? rs_count_up_to(namesakes, at) : 0;
    return namesakes ? namesakes->pdata[MIN(count, namesakes->len - 1)] : NULL;
}
