/* Follows which @interface, @protocol or @implementation is open, as the slicer meets the comments
 * and typedef blocks that remain of them. */
#include "read/rewritten/text/headings.h"

#include "model/build.h"

enum { LONGEST_TYPE_PARAMETERS = 512 };

static void abandon_interface(rs_heading_tracker *tracker, const char *end) {
    rs_heading *header = g_steal_pointer(&tracker->interface);
    if (!header)
        return;
    header->text.end = end;
    if (header->kind == RS_DECLARED_INTERFACE)
        header->forward = !header->ivars;
}

static void close_headings(rs_heading_tracker *tracker, const char *end) {
    abandon_interface(tracker, end);
    if (tracker->implementation)
        tracker->implementation->text.end = end;
    tracker->implementation = NULL;
}

static rs_namesakes *namesakes_of(const rs_slices *slices, const rs_heading *heading) {
    GHashTable *table = heading->kind == RS_DECLARED_PROTOCOL ? slices->protocols : slices->classes;
    rs_namesakes *namesakes = rs_span_lookup(table, heading->name);
    if (!namesakes) {
        namesakes = RS_COPY(slices->memory, &(rs_namesakes){heading->name});
        g_hash_table_add(table, namesakes); /* it starts with its key */
    }
    return namesakes;
}

static rs_heading *open_heading(rs_heading_tracker *tracker, rs_heading header) {
    GPtrArray *headers = tracker->slices->headers;
    const rs_heading *last = headers->len ? headers->pdata[headers->len - 1] : NULL;
    header.lead = last ? last->name.end : tracker->slices->text.start;
    header.lead = MIN(MAX(header.lead, tracker->last_end), header.text.start);
    header.namesakes = namesakes_of(tracker->slices, &header);
    rs_heading *opened = RS_COPY(tracker->slices->memory, &header);
    /* `@class` and `@protocol P;` may stand inside an implementation. */
    if (header.kind == RS_DECLARED_INTERFACE || header.forward)
        abandon_interface(tracker, header.text.start);
    else
        close_headings(tracker, header.text.start);
    if (rs_is_implementation(opened))
        tracker->implementation = opened;
    else
        tracker->interface = opened;
    g_ptr_array_add(headers, opened);
    return opened;
}

static char peek(const char **at, const char *end) {
    *at = rs_skip_space(*at, end);
    return (char)(*at < end ? **at : '\0');
}

/* K <T> (C): the parentheses, with `at` just after the name. */
static bool read_category(const char *at, const char *end, rs_span *category) {
    if (peek(&at, end) == '<') {
        const char *limit = at + MIN(end - at, LONGEST_TYPE_PARAMETERS);
        for (int depth = 0; at < limit && (depth += (*at == '<') - (*at == '>'));)
            at++;
        at = MIN(at + 1, end);
    }
    if (peek(&at, end) != '(')
        return false;
    *category = rs_word_at(rs_skip_space(at + 1, end), end);
    at = category->end;
    return peek(&at, end) == ')';
}

bool rs_open_commented(rs_heading_tracker *tracker, const char *start, rs_span keyword) {
    const char *end = tracker->slices->text.end;
    rs_heading header = {.text = {start, end},
                         .name = rs_word_at(rs_skip_space(keyword.end, end), end)};
    if (!rs_span_length(header.name))
        return false;
    const char *after = header.name.end;
    header.category = (rs_span){after, after};
    if (rs_span_is(keyword, "protocol")) {
        header.kind = RS_DECLARED_PROTOCOL;
        header.forward = peek(&after, end) == ';' || peek(&after, end) == ',';
    } else if (rs_span_is(keyword, "implementation")) {
        header.kind = read_category(after, end, &header.category) && rs_span_length(header.category)
                          ? RS_DECLARED_CATEGORY_IMPLEMENTATION
                          : RS_DECLARED_IMPLEMENTATION;
    } else if (read_category(after, end, &header.category)) {
        header.kind =
            rs_span_length(header.category) ? RS_DECLARED_CATEGORY : RS_DECLARED_EXTENSION;
    } else {
        return false; /* the rewriter erases a class's own header, so this is somebody's note */
    }
    open_heading(tracker, header);
    return true;
}

static rs_heading *open_class(rs_heading_tracker *tracker, const char *start, rs_span name) {
    return open_heading(tracker, (rs_heading){.text = {start, tracker->slices->text.end},
                                              .name = name,
                                              .category = {name.end, name.end},
                                              .kind = RS_DECLARED_INTERFACE});
}

void rs_open_typedef_block(rs_heading_tracker *tracker, const char *start, rs_span name) {
    if (!tracker->saw_typedef_block && rs_span_is(name, "Protocol"))
        return; /* the preamble's */
    tracker->saw_typedef_block = true;
    open_class(tracker, start, name);
}

void rs_offer_ivars(rs_heading_tracker *tracker, const rs_chunk *chunk) {
    rs_span name = chunk->name;
    bool suffixed = rs_span_ends(name, "_IMPL") && rs_span_length(name) > strlen("_IMPL");
    if (suffixed)
        name.end -= strlen("_IMPL");
    const rs_heading *open = tracker->interface;
    bool awaited = open && open->kind == RS_DECLARED_INTERFACE && !open->ivars &&
                   (rs_span_same(open->name, name) || rs_span_same(open->name, chunk->name));
    /* Without its typedef block, the struct is a class only in a file that has been trimmed. In a
     * whole one, an author wrote it to mimic the layout. */
    bool whole = tracker->slices->preamble_end && tracker->saw_typedef_block;
    const GPtrArray *headers = tracker->slices->headers;
    bool straddles = rs_count_up_to(headers, chunk->text.start) < headers->len;
    if (!awaited && (!suffixed || whole || straddles))
        return;
    rs_heading *owner = awaited ? tracker->interface : open_class(tracker, chunk->text.start, name);
    owner->ivars = chunk;
    owner->bare = !awaited;
}

void rs_end_interface(rs_heading_tracker *tracker, const char *end) {
    rs_heading *header = g_steal_pointer(&tracker->interface);
    if (!header)
        return;
    header->text.end = tracker->last_end = end;
    header->ended = !header->forward;
}

void rs_end_implementation(rs_heading_tracker *tracker, const char *end) {
    const rs_heading *open = tracker->interface;
    GPtrArray *headers = tracker->slices->headers;
    if (open && !open->forward && open->kind != RS_DECLARED_INTERFACE) {
        /* An interface closed this way is source that somebody quoted in a note. */
        g_ptr_array_set_size(headers, (int)headers->len - 1);
        tracker->interface = NULL;
    } else if (tracker->implementation) {
        tracker->implementation->ended = true;
        tracker->last_end = end;
        close_headings(tracker, end);
    }
}

static size_t ivar_text_length(const rs_heading *heading) {
    return heading->ivars ? rs_span_length(heading->ivars->text) : 0;
}

void rs_finish_headings(rs_heading_tracker *tracker) {
    close_headings(tracker, tracker->slices->text.end);
    const GPtrArray *headers = tracker->slices->headers;
    for (guint i = headers->len; i-- > 0;) {
        rs_heading *heading = headers->pdata[i];
        rs_namesakes *namesakes = heading->namesakes;
        heading->next_namesake = namesakes->first;
        namesakes->first = heading;
        namesakes->is_declared_class |= heading->kind == RS_DECLARED_INTERFACE;
        /* Of two definitions of a class, the one made with its implementation shows more ivars. */
        if (rs_is_definition(heading) &&
            (!namesakes->definition ||
             ivar_text_length(heading) >= ivar_text_length(namesakes->definition)))
            namesakes->definition = heading;
    }
}
