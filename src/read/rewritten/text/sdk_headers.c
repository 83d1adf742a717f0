#include "read/rewritten/text/sdk_headers.h"

#include "abi/conventions.h"

enum { FRAMEWORK_SIZE = 3, LONGEST_ATTRIBUTES = 400 };

struct separator {
    const rs_input *input;
    GHashTable *own;          /* names of the classes that are the user's */
    GHashTable *implemented;  /* from a class's name to the set of its implemented categories */
    GHashTable *prefix_count; /* definitions under each Apple prefix; 0 if the user shares it */
    bool system_is_marked;
};

static rs_span prefix_of(rs_span name) {
    return (rs_span){name.start,
                     name.start + rs_sdk_prefix_length(name.start, rs_span_length(name))};
}

static bool is_landmark(const rs_heading *header) {
    return !header->forward && header->kind != RS_DECLARED_CATEGORY &&
           header->kind != RS_DECLARED_EXTENSION;
}

static void add_own(struct separator *separator, rs_span name) {
    rs_arena *memory = separator->input->slices.memory;
    rs_span prefix = prefix_of(name);
    g_hash_table_add(separator->own, RS_COPY(memory, &name));
    g_hash_table_insert(separator->prefix_count, RS_COPY(memory, &prefix), NULL);
}

static void count_prefixes(struct separator *separator) {
    const rs_input *input = separator->input;
    RS_EACH_IN (rs_heading, header, input->slices.headers) {
        const rs_marker *marker = rs_marker_at(input, header->text.start);
        separator->system_is_marked |= marker && marker->system;
        rs_span prefix = is_landmark(header) ? prefix_of(header->name) : (rs_span){0};
        guint count = GPOINTER_TO_UINT(rs_span_lookup(separator->prefix_count, prefix));
        if (count < FRAMEWORK_SIZE && rs_span_length(prefix))
            g_hash_table_insert(separator->prefix_count, RS_COPY(input->slices.memory, &prefix),
                                GUINT_TO_POINTER(count + 1));
    }
}

static void note_implementations(struct separator *separator) {
    const rs_slices *slices = &separator->input->slices;
    RS_EACH_IN (rs_heading, header, slices->headers) {
        if (header->kind == RS_DECLARED_IMPLEMENTATION)
            add_own(separator, header->name);
        if (header->kind != RS_DECLARED_CATEGORY_IMPLEMENTATION)
            continue;
        if (!rs_span_lookup(separator->implemented, header->name))
            g_hash_table_insert(separator->implemented, &header->name, rs_span_table_new(NULL));
        g_hash_table_add(rs_span_lookup(separator->implemented, header->name), &header->category);
    }
    static const char ro[] = "_OBJC_CLASS_RO_$_";
    RS_EACH_IN (rs_chunk, record, slices->chunks[RS_CHUNK_RECORD])
        if (rs_span_starts(record->name, ro))
            add_own(separator, (rs_span){record->name.start + strlen(ro), record->name.end});
}

/* Whether line markers decide it. They do not if the SDK came in through a plain -I. */
static bool marked(const struct separator *separator, const rs_heading *header, bool *sdk) {
    const rs_marker *marker = rs_marker_at(separator->input, header->text.start);
    if (!marker)
        return false;
    const rs_marker *main_file = separator->input->slices.markers->pdata[0];
    *sdk = marker->system;
    return separator->system_is_marked || rs_span_same(marker->file, main_file->file);
}

static bool is_exported(const rs_heading *header) {
    rs_span lead = {header->text.start - MIN(header->text.start - header->lead, LONGEST_ATTRIBUTES),
                    header->text.start};
    return rs_span_find(lead, "availability(") || rs_span_find(lead, "visibility");
}

/* Initials such as SK or CL are Apple's prefixes too, so those need a second sign. */
static bool is_sdk_definition(const struct separator *separator, const rs_heading *header) {
    bool sdk;
    if (header->kind == RS_DECLARED_INTERFACE && rs_span_lookup(separator->own, header->name))
        return false;
    if (marked(separator, header, &sdk))
        return sdk;
    rs_span prefix = prefix_of(header->name);
    return rs_span_length(prefix) &&
           (header->forward || rs_span_among(prefix, "NS UI OS_") ||
            GPOINTER_TO_UINT(rs_span_lookup(separator->prefix_count, prefix)) >= FRAMEWORK_SIZE ||
            is_exported(header));
}

/* For one that is only declared, on a class of the SDK, its neighbours are the best sign. */
static bool is_sdk_addition(const struct separator *separator, const rs_heading *header,
                            const rs_heading *before, const rs_heading *after) {
    bool sdk;
    GHashTable *implemented = rs_span_lookup(separator->implemented, header->name);
    if (rs_span_lookup(separator->own, header->name) ||
        (implemented && rs_span_lookup(implemented, header->category)))
        return false;
    if (marked(separator, header, &sdk))
        return sdk;
    if (!before || !before->sdk)
        return rs_span_length(prefix_of(header->category)) && after && after->sdk;
    return (after && after->sdk) || rs_span_same(before->name, header->name) ||
           rs_span_length(prefix_of(header->category)) ||
           rs_span_starts(header->category, "GNUstep") ||
           rs_span_find(header->category, "Deprecated") ||
           rs_span_find(header->text, "availability(");
}

static void separate_additions(const struct separator *separator) {
    const GPtrArray *headers = separator->input->slices.headers;
    const rs_heading *before = NULL, *after = NULL;
    for (guint i = 0, next = 0; i < headers->len; i++) {
        rs_heading *header = headers->pdata[i];
        for (; next < headers->len && (next <= i || !is_landmark(headers->pdata[next]));)
            next++;
        after = next < headers->len ? headers->pdata[next] : NULL;
        if (header->kind == RS_DECLARED_CATEGORY || header->kind == RS_DECLARED_EXTENSION)
            header->sdk = is_sdk_addition(separator, header, before, after);
        if (is_landmark(header) || (!header->forward && !header->sdk && (!after || !after->sdk)))
            before = header;
    }
}

void rs_separate_sdk(rs_input *input) {
    g_autoptr(GHashTable) own = rs_span_table_new(NULL);
    g_autoptr(GHashTable) implemented = rs_span_table_new((GDestroyNotify)g_hash_table_unref);
    g_autoptr(GHashTable) prefix_count = rs_span_table_new(NULL);
    struct separator separator = {input, own, implemented, prefix_count, false};
    count_prefixes(&separator);
    note_implementations(&separator);
    RS_EACH_IN (rs_heading, header, input->slices.headers) {
        if (header->kind != RS_DECLARED_INTERFACE && header->kind != RS_DECLARED_PROTOCOL)
            continue;
        header->sdk = is_sdk_definition(&separator, header);
        if (header->kind == RS_DECLARED_INTERFACE && !header->forward && !header->sdk)
            g_hash_table_add(own, &header->name);
    }
    separate_additions(&separator);
}
