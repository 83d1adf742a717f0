/* What a reader is asked to read. Its answer depends on nothing else, but for the files that it
 * lists in its footprints. */
#ifndef RS_READ_REQUEST_H
#define RS_READ_REQUEST_H

#include <rewrite-scan/model.h>

/* A file, and how it is to be read. */
typedef struct {
    const char *path;
    const char *const *flags; /* clang's, for source; ends with NULL, or is NULL */
    const char *arch;         /* the slice of a binary; NULL for the likeliest */
    bool system;              /* it is the platform's own */
    bool incidental;          /* nobody named it, so it is no error if it holds nothing to read */
} rs_unit;
typedef RS_LIST(rs_unit) rs_units;

typedef struct {
    const char *path; /* as the model spells it */
    const char *text; /* not empty, within the size limit, and not NUL-terminated */
    size_t length;
    const rs_unit *unit;
    bool all;
    bool in_worker; /* so a crash ends only the reading of this unit */
    /* For source: searched after the folders in the flags. Ends with NULL, or is NULL. */
    const char *const *header_folders;
    /* Where workers may leave files for each other, such as precompiled headers. NULL if there is
     * no such folder. It is emptied when the scanner ends. */
    const char *shared_folder;
    /* When the unit was queued, as g_get_monotonic_time() counts. What the process has learnt of
     * headers since then still holds. 0 if nothing does. */
    int64_t asked_at;
} rs_request;

#endif
