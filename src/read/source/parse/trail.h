/* What parsing has rested on so far: it becomes a footprint, by which the cache sees a header
 * edited, added, shadowed or deleted. */
#ifndef RS_READ_SOURCE_PARSE_TRAIL_H
#define RS_READ_SOURCE_PARSE_TRAIL_H

#include "read/source/parse/parsed.h"

typedef struct {
    GHashTable *files, *names, *folders; /* sets of strings */
} rs_trail;

void rs_trail_init(rs_trail *trail);
void rs_trail_clear(rs_trail *trail);

/* The folders that the flags and the SDK give. */
void rs_trail_add_folders(rs_trail *trail, const rs_compile_flags *settings);

/* The headers that the file at `path` may look for. */
void rs_trail_add_names(rs_trail *trail, const char *path, const rs_directives *directives);

/* The files that it read as text, but for the source itself, and the headers that they name. */
void rs_trail_add_parse(rs_trail *trail, const rs_parsed *parsed);

/* Each list is sorted, so that equal trails give equal footprints. */
rs_footprint *rs_trail_footprint(const rs_trail *trail, rs_arena *arena);

/* The strings of a set, sorted, with NULL at the end. g_free() only the array. */
const char **rs_sorted_set(GHashTable *set);

#endif
