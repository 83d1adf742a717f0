/* What a reader is asked to read. */
#ifndef RS_READ_REQUEST_H
#define RS_READ_REQUEST_H

#include <rewrite-scan/model.h>

typedef struct {
    const char *path;
    const char *text; /* not empty, within the size limit, and not NUL-terminated */
    size_t length;
    bool all;
    /* For rewritten files: classes that other inputs implement, which are therefore the user's
     * whatever their prefix. Ends with NULL, or is NULL. */
    const char *const *own_classes;
    /* For source. Both end with NULL, or are NULL. */
    const char *const *clang_flags;
    const char *const *header_folders; /* searched after those in the flags */
} rs_request;

#endif
