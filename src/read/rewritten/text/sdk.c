/* The preprocessor has run the SDK's headers and the user's together, and without -g nothing marks
 * the seams. So this goes by Apple's prefixes, by the availability attributes that Apple puts on
 * nearly everything, and by neighbours. docs/rewriter.md lists the rules. */
#include "read/rewritten/text/sdk.h"

#include "abi/conventions.h"
#include "read/rewritten/text/heads.h"

struct separator {
    const rs_input *input;
    GPtrArray *definitions; /* the headings that define a class or a protocol */
    /* In these three, a class is its rs_namesakes. */
    GHashTable *own;         /* the set of the user's classes */
    GHashTable *sdk;         /* from a class of the SDK to its heading */
    GHashTable *implemented; /* from a class to the names of its implemented categories */
    GHashTable *frameworks;  /* the prefixes of those that have been seen, with their attributes */
    bool system_is_marked;
    bool gnustep; /* its headers have no attributes */
};

/* ---- Signs ---- */

static rs_span prefix_of(rs_span name) {
    return (rs_span){name.start,
                     name.start + rs_sdk_prefix_length(name.start, rs_span_length(name))};
}

/* Apple's prefix, or else two initials: SK3DNode, MXCPUMetric. */
static rs_span initials_of(rs_span name) {
    rs_span prefix = prefix_of(name);
    const char *letter = name.start;
    if (!rs_span_length(prefix) && rs_span_length(name) > 2 && g_ascii_isupper(letter[0]) &&
        g_ascii_isupper(letter[1]) && (g_ascii_isupper(letter[2]) || g_ascii_isdigit(letter[2])))
        prefix.end += 2;
    return prefix;
}

/* Initials such as SK or MTL are other people's too. These are nobody else's. */
static bool is_reserved(const struct separator *separator, rs_span prefix) {
    return rs_span_among(prefix, "NS UI OS_") || (separator->gnustep && rs_span_is(prefix, "GS"));
}

/* What stands before `at` in the same declaration: attributes, `static inline`. */
static rs_span lead_of(const char *floor, const char *at) {
    enum { LONGEST_LEAD = 400 };
    floor = at - MIN(at - floor, LONGEST_LEAD);
    rs_span lead = {at, at};
    while (lead.start > floor && lead.start[-1] != ';' && lead.start[-1] != '}')
        lead.start--;
    return lead;
}

/* Libraries mark what Swift may not use, but seldom which system they need. */
static bool names_a_platform(rs_span text) {
    static const char attribute[] = "availability(";
    while ((text.start = rs_span_find(text, attribute))) {
        text.start += strlen(attribute);
        if (!rs_span_starts(text, "swift"))
            return true;
    }
    return false;
}

static bool is_exported(const rs_heading *heading) {
    rs_span lead = lead_of(heading->lead, heading->text.start);
    return names_a_platform(lead) || rs_span_find(lead, "visibility");
}

static bool has_apples_attributes(const rs_heading *heading) {
    return is_exported(heading) || names_a_platform(heading->text);
}

/* Whether line markers decide it. They do not if the SDK came in through a plain -I. */
static bool is_marked(const struct separator *separator, const char *at, bool *sdk) {
    const rs_marker *marker = rs_marker_at(separator->input, at);
    if (!marker)
        return false;
    const rs_marker *main_file = separator->input->slices.markers->pdata[0];
    *sdk = marker->system;
    return separator->system_is_marked || rs_span_same(marker->file, main_file->file);
}

static bool is_addition(const rs_heading *heading) {
    return heading->kind == RS_DECLARED_CATEGORY || heading->kind == RS_DECLARED_EXTENSION;
}

static void survey(struct separator *separator) {
    const rs_slices *slices = &separator->input->slices;
    RS_EACH_IN (rs_heading, heading, slices->headers) {
        const rs_marker *marker = rs_marker_at(separator->input, heading->text.start);
        separator->system_is_marked |= marker && marker->system;
        separator->gnustep |= rs_span_starts(heading->category, "GNUstep");
        if (!heading->forward)
            heading->prefix = initials_of(heading->name);
        if (rs_is_definition(heading))
            g_ptr_array_add(separator->definitions, heading);
        if (heading->kind == RS_DECLARED_IMPLEMENTATION)
            g_hash_table_add(separator->own, heading->namesakes);
        if (heading->kind != RS_DECLARED_CATEGORY_IMPLEMENTATION)
            continue;
        if (!g_hash_table_contains(separator->implemented, heading->namesakes))
            g_hash_table_insert(separator->implemented, heading->namesakes,
                                rs_span_table_new(NULL));
        g_hash_table_add(g_hash_table_lookup(separator->implemented, heading->namesakes),
                         &heading->category);
    }
    static const char ro[] = "_OBJC_CLASS_RO_$_";
    RS_EACH_IN (rs_chunk, record, slices->chunks[RS_CHUNK_RECORD]) {
        if (!rs_span_starts(record->name, ro))
            continue;
        rs_span name = {record->name.start + strlen(ro), record->name.end};
        g_hash_table_add(separator->own, (void *)rs_headings_named(slices->classes, name));
    }
}

/* ---- Classes and protocols ---- */

static bool is_implemented(const struct separator *separator, const rs_heading *definition) {
    return definition->kind == RS_DECLARED_INTERFACE &&
           g_hash_table_contains(separator->own, definition->namesakes);
}

enum { FRAMEWORK_SIZE = 3 };

/* Apple adds frameworks every year. Unlike a library, it gives most classes their availability. */
static bool is_unlisted_framework(const struct separator *separator, rs_heading *const *run,
                                  size_t count) {
    size_t classes = 0, versioned = 0;
    for (size_t i = 0; i < count; i++) {
        if (is_implemented(separator, run[i]))
            return false;
        if (run[i]->kind == RS_DECLARED_INTERFACE) {
            classes++;
            versioned += names_a_platform(lead_of(run[i]->lead, run[i]->text.start));
        }
    }
    return versioned >= FRAMEWORK_SIZE && 2 * versioned > classes;
}

/* `run` is a row of definitions with one prefix. */
static bool is_framework(const struct separator *separator, rs_heading *const *run, size_t count) {
    bool listed = rs_span_lookup(separator->frameworks, run[0]->prefix);
    for (size_t i = 0; i < count && !listed; i++)
        listed = rs_span_length(prefix_of(run[i]->name));
    if (!listed)
        return is_unlisted_framework(separator, run, count);
    bool exported = false, versioned = false;
    for (size_t i = 0; i < count && !exported; i++) {
        if (is_implemented(separator, run[i]))
            return false;
        /* `rewrite` has a QuartzCore of its own, without attributes. */
        exported = is_exported(run[i]) || rs_span_is(run[i]->name, "CALayer");
    }
    for (size_t i = 0; i < count && count >= FRAMEWORK_SIZE && !exported && !versioned; i++)
        versioned = names_a_platform(run[i]->text);
    return exported || versioned;
}

static void separate_run(const struct separator *separator, rs_heading *const *run, size_t count,
                         bool follows_own) {
    rs_span prefix = run[0]->prefix;
    bool sdk = rs_span_length(prefix) && is_framework(separator, run, count);
    if (sdk)
        g_hash_table_add(separator->frameworks, &run[0]->prefix);
    /* Once the real UIKit has passed, a UIFoo among the user's classes is the user's too. */
    sdk |=
        is_reserved(separator, prefix) && !(follows_own && run[0]->kind == RS_DECLARED_INTERFACE &&
                                            rs_span_lookup(separator->frameworks, prefix));
    for (size_t i = 0; i < count; i++) {
        rs_heading *definition = run[i];
        if (!is_marked(separator, definition->text.start, &definition->sdk))
            definition->sdk = sdk || rs_span_is(definition->name, "Protocol");
        definition->sdk &= !is_implemented(separator, definition);
    }
}

/* A user's UIFoo stands after the last class of UIKit that has Apple's attributes. */
static void find_doubtful(const struct separator *separator) {
    g_autoptr(GHashTable) vouched = rs_span_table_new(NULL); /* prefixes */
    for (guint i = separator->definitions->len; i-- > 0;) {
        rs_heading *definition = separator->definitions->pdata[i];
        rs_span prefix = definition->prefix;
        if (!definition->sdk || rs_span_lookup(vouched, prefix))
            continue;
        if (has_apples_attributes(definition))
            g_hash_table_add(vouched, RS_COPY(separator->input->slices.memory, &prefix));
        else
            definition->doubtful = !separator->system_is_marked;
    }
}

static void separate_definitions(const struct separator *separator) {
    rs_heading *const *definitions = (rs_heading *const *)separator->definitions->pdata;
    for (guint first = 0, end = 0, count = separator->definitions->len; first < count;
         first = end) {
        rs_span prefix = definitions[first]->prefix;
        while (end < count && rs_span_same(prefix, definitions[end]->prefix))
            end++;
        separate_run(separator, definitions + first, end - first,
                     first && !definitions[first - 1]->sdk);
    }
    find_doubtful(separator);
    RS_EACH_IN (rs_heading, definition, separator->definitions)
        if (definition->kind == RS_DECLARED_INTERFACE)
            g_hash_table_insert(definition->sdk ? separator->sdk : separator->own,
                                definition->namesakes, definition);
}

/* ---- Categories and extensions ---- */

/* The nearest definitions around a category, where they are the SDK's. */
struct neighbours {
    const rs_heading *before, *after;
};

static bool has_prefix(const rs_heading *definition, rs_span prefix) {
    return definition && rs_span_length(prefix) && rs_span_same(definition->prefix, prefix);
}

/* NSArray (NSExtendedArray), NSString (CKRecordValue) within CloudKit, NSArray (GameplayKit) */
static bool is_named_by_apple(const struct separator *separator, const rs_heading *addition,
                              struct neighbours near) {
    rs_span name = addition->category, prefix = initials_of(name);
    return is_reserved(separator, prefix) || has_prefix(near.before, prefix) ||
           has_prefix(near.after, prefix) || rs_span_starts(name, "GNUstep") ||
           (near.before && (rs_span_find(name, "Deprecated") || rs_span_ends(name, "Kit")));
}

/* In its class's own header, as after UITabBarDelegate for UITabBar; or in the middle of a
 * framework. Foundation and AppKit share a prefix, so a user's header can stand between two NS. */
static bool stands_in_sdk(const struct separator *separator, const rs_heading *addition,
                          struct neighbours near) {
    if (!near.before)
        return false;
    rs_span start = {near.before->name.start,
                     near.before->name.start +
                         MIN(rs_span_length(near.before->name), rs_span_length(addition->name))};
    rs_span prefix = near.before->prefix;
    if (rs_span_same(start, addition->name))
        return near.after || start.end == near.before->name.end;
    if (!is_reserved(separator, addition->prefix) && has_prefix(near.after, addition->prefix))
        return true;
    if (is_reserved(separator, prefix))
        return separator->gnustep && near.after;
    return has_prefix(near.after, prefix) || (near.after && has_prefix(addition, prefix));
}

/* A library marks the odd method that it has deprecated, and Apple most of what it adds. */
static bool is_mostly_versioned(rs_span text) {
    int versioned = 0, members = 0;
    for (const char *end; (end = rs_span_find(text, ";")); text.start = end + 1, members++)
        versioned += names_a_platform((rs_span){text.start, end});
    return versioned && 2 * versioned >= members;
}

static void separate_addition(const struct separator *separator, rs_heading *addition,
                              struct neighbours near) {
    GHashTable *implemented = g_hash_table_lookup(separator->implemented, addition->namesakes);
    if (g_hash_table_contains(separator->own, addition->namesakes) ||
        (implemented && rs_span_lookup(implemented, addition->category)) ||
        is_marked(separator, addition->text.start, &addition->sdk))
        return;
    bool named = (near.before || near.after) && is_named_by_apple(separator, addition, near);
    addition->sdk =
        named || stands_in_sdk(separator, addition, near) ||
        ((near.before || near.after) && is_exported(addition)) ||
        (near.before && (near.after ? names_a_platform : is_mostly_versioned)(addition->text));
    const rs_heading *class = g_hash_table_lookup(separator->sdk, addition->namesakes);
    addition->doubtful = addition->sdk && class && class->doubtful &&
                         !rs_span_starts(addition->category, "NS") && !separator->gnustep;
}

static void separate_additions(const struct separator *separator) {
    const GPtrArray *definitions = separator->definitions;
    guint passed = 0;
    const rs_heading *before = NULL;
    RS_EACH_IN (rs_heading, heading, separator->input->slices.headers) {
        passed += rs_is_definition(heading);
        const rs_heading *next = passed < definitions->len ? definitions->pdata[passed] : NULL;
        const rs_heading *after = next && next->sdk ? next : NULL;
        if (is_addition(heading))
            separate_addition(separator, heading, (struct neighbours){before, after});
        if (rs_is_definition(heading))
            before = heading->sdk ? heading : NULL;
        else if (!heading->forward && !heading->sdk)
            before = NULL;
    }
}

/* ---- Functions, and the stretches that are not the user's ---- */

static rs_span head_of(const rs_input *input, const rs_chunk *function) {
    return lead_of(input->slices.text.start, function->text.start);
}

static bool has_sdk_name(const rs_chunk *function) {
    return rs_span_length(prefix_of(function->name)) || rs_span_starts(function->name, "UI_");
}

/* static inline __attribute__((always_inline)) NSRange NSMakeRange(...) */
static bool is_written_like_sdk(const rs_input *input, const rs_chunk *function) {
    rs_span head = head_of(input, function);
    return rs_span_find(head, "inline") &&
           (has_sdk_name(function) || rs_span_find(head, "__attribute__"));
}

/* Accelerate has `static inline` only on a prototype, shortly before the function's blocks. */
static bool is_declared_like_sdk(const rs_input *input, const rs_chunk *function,
                                 const char *blocks) {
    enum { NEARBY = 8000 };
    rs_span before = {blocks - MIN(blocks - input->slices.text.start, NEARBY), blocks};
    g_autofree char *name =
        g_strdup_printf(" %.*s(", (int)rs_span_length(function->name), function->name.start);
    rs_chunk prototype = {.name = function->name};
    for (; (before.start = rs_span_find(before, name)); before.start++)
        prototype.text.start = before.start;
    return prototype.text.start && is_written_like_sdk(input, &prototype);
}

/* __f_block_impl_0, __f_block_func_0, __Block_byref_x_0: they precede the function that they
 * came from. */
static bool serves_a_block(const rs_chunk *chunk) {
    return rs_span_starts(chunk->name, "__") &&
           (rs_span_find(chunk->name, "_block_") || rs_span_starts(chunk->name, "__Block_byref_"));
}

/* Where the user's text is sure to be: a method, main(), or a block that is in no inline function.
 * In the order of the text. Such an inline function gets `sdk` for the time being. */
static GPtrArray *own_functions(const rs_input *input) {
    GPtrArray *own = g_ptr_array_new();
    guint waiting = 0; /* blocks since the last other function */
    RS_EACH_IN (rs_chunk, function, input->slices.chunks[RS_CHUNK_FUNCTION]) {
        bool of_block = serves_a_block(function);
        const rs_chunk *first = waiting && !of_block ? own->pdata[own->len - waiting] : NULL;
        function->sdk = first && (is_written_like_sdk(input, function) ||
                                  is_declared_like_sdk(input, function, first->text.start));
        if (function->sdk)
            g_ptr_array_set_size(own, (int)(own->len - waiting));
        waiting = of_block ? waiting + rs_is_generated(function) : 0;
        if (rs_is_generated(function) || rs_span_is(function->name, "main"))
            g_ptr_array_add(own, function);
    }
    return own;
}

/* The user's text starts at `limit`. The SDK's C headers have no @end, but nearly all of them mark
 * availability. */
static void end_range(GArray *ranges, rs_span *range, const char *limit) {
    if (range->end && range->start < limit) {
        range->end = MIN(range->end, limit);
        for (const char *at; (at = rs_span_find((rs_span){range->end, limit}, "availability("));)
            range->end = rs_line_end((rs_span){at, limit});
        g_array_append_val(ranges, *range);
    }
    *range = (rs_span){0};
}

static GArray *find_ranges(const rs_input *input) {
    const rs_slices *slices = &input->slices;
    GArray *ranges = g_array_new(FALSE, FALSE, sizeof(rs_span));
    g_autoptr(GPtrArray) own = own_functions(input);
    rs_span range = {slices->text.start, slices->preamble_end};
    guint passed = 0;
    for (guint i = 0; i <= slices->headers->len; i++) {
        const rs_heading *heading = i < slices->headers->len ? slices->headers->pdata[i] : NULL;
        const char *start = heading ? heading->text.start : slices->text.end;
        if (heading && heading->forward)
            continue;
        for (; passed < own->len && ((rs_chunk *)own->pdata[passed])->text.start <= start; passed++)
            end_range(ranges, &range, ((rs_chunk *)own->pdata[passed])->text.start);
        if (heading && heading->sdk)
            range = (rs_span){range.start ? range.start : start,
                              heading->ended ? heading->text.end : heading->name.end};
        else
            end_range(ranges, &range, start);
    }
    return ranges;
}

/* A header of the user's between two imports lies inside a range. Its functions stand out only if
 * they hold Objective-C. */
static bool is_sdk_function(const rs_input *input, const rs_chunk *function, bool in_range) {
    if (!in_range)
        return has_sdk_name(function) && rs_span_find(head_of(input, function), "inline");
    static const char *const signs[] = {"sel_registerName", "_block_impl_", "AssociatedObject",
                                        "__NSConstantStringImpl_"};
    rs_span body = {function->brace, function->text.end};
    for (size_t i = 0; i < G_N_ELEMENTS(signs); i++)
        if (rs_span_find(body, signs[i]))
            return function->sdk || is_written_like_sdk(input, function);
    return true;
}

static void separate_chunks(const struct separator *separator, const GArray *ranges,
                            rs_chunk_kind kind) {
    const rs_input *input = separator->input;
    const rs_span *range = (const rs_span *)(void *)ranges->data;
    guint passed = 0;
    RS_EACH_IN (rs_chunk, chunk, input->slices.chunks[kind]) {
        while (passed < ranges->len && range[passed].end <= chunk->brace)
            passed++;
        bool in_range = passed < ranges->len && range[passed].start <= chunk->brace;
        if (!is_marked(separator, chunk->brace, &chunk->sdk))
            chunk->sdk =
                kind == RS_CHUNK_FUNCTION ? is_sdk_function(input, chunk, in_range) : in_range;
        chunk->sdk &= !rs_is_method_function(chunk->name);
    }
}

/* A block's structs and functions go with the function that follows them. */
static void separate_blocks(const rs_slices *slices) {
    const GPtrArray *functions = slices->chunks[RS_CHUNK_FUNCTION];
    bool sdk = false;
    for (guint i = functions->len; i-- > 0;) {
        rs_chunk *function = functions->pdata[i];
        sdk = function->sdk = serves_a_block(function) ? sdk : function->sdk;
    }
    RS_EACH_IN (rs_chunk, chunk, slices->chunks[RS_CHUNK_STRUCT]) {
        if (!serves_a_block(chunk))
            continue;
        guint next = rs_count_up_to(functions, chunk->brace);
        chunk->sdk = next < functions->len && ((const rs_chunk *)functions->pdata[next])->sdk;
    }
}

void rs_separate_sdk(rs_input *input) {
    g_autoptr(GPtrArray) definitions = g_ptr_array_new();
    g_autoptr(GHashTable) own = g_hash_table_new(NULL, NULL);
    g_autoptr(GHashTable) sdk = g_hash_table_new(NULL, NULL);
    g_autoptr(GHashTable) implemented =
        g_hash_table_new_full(NULL, NULL, NULL, (GDestroyNotify)g_hash_table_unref);
    g_autoptr(GHashTable) frameworks = rs_span_table_new(NULL);
    struct separator separator = {input, definitions, own, sdk, implemented, frameworks};
    survey(&separator);
    separate_definitions(&separator);
    separate_additions(&separator);
    g_autoptr(GArray) ranges = find_ranges(input);
    for (rs_chunk_kind kind = RS_CHUNK_STRUCT; kind <= RS_CHUNK_FUNCTION; kind++)
        separate_chunks(&separator, ranges, kind);
    separate_blocks(&input->slices);
    for (guint i = 0; i < ranges->len; i++) {
        rs_location location = rs_locate(input, g_array_index(ranges, rs_span, i));
        RS_APPEND(input->model->arena, input->file->sdk_ranges,
                  RS_COPY(input->model->arena, &location));
    }
}
