#include "link/merge_rivals.h"

#include <inttypes.h>
#include <string.h>

/* The ways in which an entry can repeat another. */
typedef enum {
    SAME_PLACE = 1 << 0, /* a header reached twice */
    SAME_WHOLE = 1 << 1,
    SAME_NAMES = 1 << 2,
    SAME_STEM = 1 << 3 /* X.m and X.cpp in one folder, even if one is out of date */
} likeness;

struct contest {
    GHashTable *kept; /* a likeness and its text, to the first entry that has it */
    const char *folder;
};

static bool from_source(const rs_listing *entry) {
    return entry->file->format == RS_FORMAT_SOURCE;
}

/* NULL if the entry cannot be compared in that way. */
static char *describe(const struct contest *contest, const rs_listing *entry, likeness way) {
    /* Equal methods may use different statics, and both categories are linked. */
    if (way != SAME_PLACE && way != SAME_STEM && entry->kind == RS_RIVAL_CATEGORY &&
        entry->definition)
        return NULL;
    if (way == SAME_WHOLE || way == SAME_NAMES)
        return rs_outline(&entry->content, way == SAME_WHOLE ? RS_OUTLINE_WHOLE : RS_OUTLINE_NAMES);
    if (way == SAME_STEM) {
        char *path = g_canonicalize_filename(entry->file->path, contest->folder);
        char *dot = strrchr(strrchr(path, '/'), '.');
        if (dot)
            *dot = '\0';
        return path;
    }
    const rs_location *at = &entry->location;
    if (!at->file)
        return NULL;
    g_autofree char *path = g_canonicalize_filename(at->file, contest->folder);
    return g_strdup_printf("%u:%u:%s", at->line, at->column, path);
}

/* Drops the entry if it is like a kept one of another input in any of the `fatal` ways. Otherwise
 * later entries can be compared with it in the `lasting` ways. */
static void enter(struct contest *contest, rs_listing *entry, unsigned fatal, unsigned lasting) {
    g_autoptr(GPtrArray) keys = g_ptr_array_new_with_free_func(g_free);
    for (unsigned way = SAME_PLACE; way <= SAME_STEM; way <<= 1) {
        g_autofree char *text = way & (fatal | lasting) ? describe(contest, entry, way) : NULL;
        if (!text)
            continue;
        g_autofree char *key = g_strdup_printf("%u %s", way, text);
        const rs_listing *first = g_hash_table_lookup(contest->kept, key);
        if (first && (way & fatal) && first->input != entry->input)
            entry->dropped = true;
        else if (!first && (way & lasting))
            g_ptr_array_add(keys, g_steal_pointer(&key));
    }
    /* A source that repeats another still stands in for its own rewritten form. */
    for (guint i = 0; i < keys->len; i++)
        if (!entry->dropped || from_source(entry))
            g_hash_table_insert(contest->kept, g_steal_pointer(&keys->pdata[i]), entry);
}

/* Of a category's copies the last is kept, since its place decides what wins. */
static rs_listing *in_turn(const rs_listings *rivals, size_t turn) {
    return rivals
        ->items[rivals->items[0]->kind == RS_RIVAL_CATEGORY ? rivals->count - 1 - turn : turn];
}

/* Source goes first: it is never out of date, and its lines are the ones that people edit. The
 * readers differ in detail, so between them equal names are enough. */
static void settle_definitions(struct contest *contest, const rs_listings *rivals) {
    /* What a file shows of a protocol's types depends on whether the file uses it. */
    unsigned same =
        SAME_PLACE | (rivals->items[0]->kind == RS_RIVAL_PROTOCOL ? SAME_NAMES : SAME_WHOLE);
    unsigned across_readers = 0;
    RS_EACH (entry, *rivals)
        if (!from_source(entry) && entry->definition)
            across_readers = SAME_NAMES | SAME_STEM;
    for (size_t turn = 0; turn < rivals->count; turn++) {
        rs_listing *entry = in_turn(rivals, turn);
        if (from_source(entry) && entry->definition)
            enter(contest, entry, same, same | across_readers);
    }
    if (g_hash_table_size(contest->kept) == 0)
        across_readers = 0;
    for (size_t turn = 0; turn < rivals->count; turn++) {
        rs_listing *entry = in_turn(rivals, turn);
        if (!from_source(entry) && entry->definition)
            enter(contest, entry, same | across_readers, same);
    }
    RS_EACH (entry, *rivals)
        entry->dropped |= !entry->definition;
}

/* An extension goes with the implementation that it is folded into. */
static void settle_extensions(struct contest *contest, const rs_listings *rivals) {
    RS_EACH (entry, *rivals) {
        if (entry->owner && entry->owner->dropped)
            entry->dropped = true;
        else if (entry->owner)
            enter(contest, entry, SAME_PLACE, SAME_PLACE | SAME_NAMES);
    }
    RS_EACH (entry, *rivals)
        if (!entry->owner)
            enter(contest, entry, SAME_PLACE | SAME_NAMES, SAME_PLACE | SAME_NAMES);
}

static size_t member_count(const rs_listing *entry) {
    const rs_members *members = entry->content.members;
    return members->instance_methods.count + members->class_methods.count +
           members->protocols.count + members->properties.count + members->class_properties.count +
           (entry->content.ivars ? entry->content.ivars->count : 0) +
           (entry->kind == RS_RIVAL_PROTOCOL && ((const rs_protocol *)entry->entity)->defined);
}

static void keep_fullest(const rs_listings *rivals) {
    rs_listing *fullest = rivals->items[0];
    RS_EACH (entry, *rivals) {
        entry->dropped = true;
        if (member_count(entry) > member_count(fullest))
            fullest = entry;
    }
    fullest->dropped = false;
}

void rs_settle_rivals(const rs_listings *rivals, const char *folder) {
    if (rivals->count < 2)
        return;
    g_autoptr(GHashTable) kept = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    struct contest contest = {kept, folder};
    rs_rival_kind kind = rivals->items[0]->kind;
    bool defined = false;
    RS_EACH (entry, *rivals)
        defined |= entry->definition;

    if (kind == RS_RIVAL_EXTENSION)
        settle_extensions(&contest, rivals);
    else if (defined)
        settle_definitions(&contest, rivals);
    else if (kind != RS_RIVAL_CATEGORY)
        keep_fullest(rivals);
    else /* Many files declare a category (Private) of their own. */
        RS_EACH (entry, *rivals)
            enter(&contest, entry, SAME_PLACE | SAME_NAMES, SAME_PLACE | SAME_NAMES);
}
