/* The stand-in SDK: the headers under sdk/, built into the library. They compile as Objective-C
 * and Objective-C++, with and without ARC, for any Apple target and with no other header. */
#ifndef RS_READ_SOURCE_STANDIN_H
#define RS_READ_SOURCE_STANDIN_H

#include <stddef.h>

typedef struct {
    const char *path; /* "Foundation/Foundation.h" */
    const char *text;
    size_t length;
} rs_standin_header;

/* A header comes after those that it imports. */
extern const rs_standin_header rs_standin_headers[];
extern const size_t rs_standin_header_count;

#endif
