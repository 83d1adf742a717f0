/* The table of readers, and reading one unit in this process with the right one. */
#ifndef RS_READ_READERS_H
#define RS_READ_READERS_H

#include "read/request.h"

#include <glib.h>

typedef struct {
    /* By the file's name and its first bytes. NULL takes whatever the others leave. */
    bool (*recognises)(const char *path, const char *start, size_t length);
    rs_model *(*read)(const rs_request *request);
    unsigned shows; /* of rs_shows */
    bool needs_libclang;
    bool tame; /* no input makes it crash, hang or exhaust memory, so it can do without a worker */
    bool cached; /* its result is quicker to check than to make again */
} rs_reader;

/* `text` is NULL to look at what is on disk. Never NULL. */
const rs_reader *rs_reader_of(const char *path, GBytes *text);

/* The same for two units only if they are read in the same way. To g_free(). */
char *rs_unit_key(const rs_unit *unit);

/* `request` lacks its path and text. `text` is NULL to read what is on disk. Never NULL: a failure
 * is a diagnostic. */
rs_model *rs_read_unit(rs_request request, GBytes *text);

#endif
