/* Files as a Mac finds them, and the walk through a folder. */
#ifndef RS_PROJECT_FILES_H
#define RS_PROJECT_FILES_H

#include "base/paths.h"

#include <glib.h>

/* `path` as the disk spells it, to g_free(). NULL if a Mac would find no such file either. */
char *rs_find_on_disk(const char *path);

typedef enum {
    RS_VISIT_FILE,
    RS_VISIT_FOLDER,
    RS_VISIT_CLOSED,  /* a folder that was to be entered, and cannot be opened */
    RS_VISIT_BROKEN,  /* a link that leads nowhere, or a name that may not be looked at */
    RS_VISIT_SPECIAL, /* a pipe, a socket or a device */
} rs_visit_kind;

typedef struct {
    const char *path, *name;
    rs_visit_kind kind;
    bool link;
} rs_visit;

/* Visits what is below `folder`, sorted by bytes at each level, and enters a folder if `visit`
 * gives true. Links are followed, each folder once. Hidden names are other programs' business:
 * .git, .build, and the ._X.m that macOS leaves. */
void rs_walk(const char *folder, bool (*visit)(const rs_visit *entry, void *data), void *data);

#endif
