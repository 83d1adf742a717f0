/* The two file formats of Xcode's projects and workspaces: property lists, and plain XML. */
#ifndef RS_PROJECT_XCODE_PLIST_H
#define RS_PROJECT_XCODE_PLIST_H

#include "base/arena.h"

/* A string, an array or a dictionary. */
typedef struct rs_plist {
    const char *key;  /* in a dictionary */
    const char *text; /* NULL unless it is a string */
    struct rs_plist *first, *next;
} rs_plist;

/* What is wrong with a file. */
typedef struct {
    const char *message;
    uint32_t line; /* 0 for the whole file */
} rs_flaw;

/* Reads the OpenStep form or the XML form. NULL after setting `flaw`. */
const rs_plist *rs_plist_parse(rs_arena *arena, const char *text, rs_flaw *flaw);

/* The FileRefs of a contents.xcworkspacedata in `folder`, as absolute paths. Sets `flaw` if the
 * text is damaged. */
rs_names rs_workspace_parse(rs_arena *arena, const char *text, const char *folder, rs_flaw *flaw);

/* Whether a line starts with one of git's conflict markers. */
bool rs_is_merge_marker(const char *line);
#define RS_MERGE_CONFLICT "a merge conflict is left in it"

/* Each accepts NULL, and gives NULL if there is no such member. */
const rs_plist *rs_plist_get(const rs_plist *dictionary, const char *key);
const char *rs_plist_text(const rs_plist *dictionary, const char *key);

static inline const rs_plist *rs_plist_first(const rs_plist *container) {
    return container ? container->first : NULL;
}

static inline const rs_plist *rs_plist_items(const rs_plist *dictionary, const char *key) {
    return rs_plist_first(rs_plist_get(dictionary, key));
}

#endif
