/* Finding headers and reading their directives. A process remembers what it has found until it is
 * asked for a source at a later time, so a batch looks at each header once. */
#ifndef RS_READ_SOURCE_PARSE_HEADERS_H
#define RS_READ_SOURCE_PARSE_HEADERS_H

#include "read/source/parse/directives.h"
#include "read/source/parse/settings.h"

#include <sys/stat.h>

/* Call it before each source. What the other functions give lasts until a call that returns true:
 * everything was then forgotten, as the disk may have changed. */
bool rs_headers_begin(const rs_request *request);

typedef struct {
    const char *identity; /* the same for every path that leads to it */
    const char *version;  /* changes with its content and its time */
    size_t size;
    rs_directives directives;
} rs_header_file;

/* NULL unless it is an ordinary file. */
const rs_header_file *rs_header_file_at(const char *path);

/* To g_free(). */
char *rs_identity_of(guint64 device, guint64 inode);

typedef enum {
    RS_NOT_FOUND,
    RS_FOUND_BESIDE,    /* its importer */
    RS_FOUND_BY_FLAGS,  /* -iquote, -I, -F */
    RS_FOUND_IN_INPUTS, /* somewhere in the request's header folders */
    RS_FOUND_IN_SYSTEM, /* -isystem and the like */
    RS_FOUND_IN_SDK     /* or in its stand-in */
} rs_found_where;

typedef struct {
    rs_found_where where;
    const char *path;
    bool forwarded; /* clang would not find it by that name */
} rs_found_header;

/* Looks where clang does, then among the inputs, then as a Mac does, which ignores letter case
 * and normal form. It may find a pipe or a device. */
rs_found_header rs_find_header(const rs_compile_flags *settings, const char *name, bool angled,
                               const char *importer);

bool rs_is_header_map(const char *path);

/* `names` ends with NULL. It is quick if they are sorted. */
bool rs_folder_has_any(const char *folder, const char *const *names);

/* The path by which the inputs have that file, and not by a link if they can. NULL if they do not.
 */
const char *rs_path_among_inputs(const char *path);

/* Output gets published, so outside the inputs and the search path only headers and sources are
 * opened. Nor are pipes and devices: clang would wait, or read until memory runs out. */
bool rs_may_include(const rs_compile_flags *settings, const char *path);

/* The prefix header (*.pch) of the nearest folder at or above `source`, or NULL. One in
 * "Supporting Files", where Xcode puts it, counts for the folder above. */
const char *rs_find_prefix_header(const char *source);

/* To g_free(). It keeps a ".." that goes through a link. */
char *rs_absolute_path(const char *path);

#endif
