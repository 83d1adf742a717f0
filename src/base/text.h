/* Text as people's editors save it. */
#ifndef RS_BASE_TEXT_H
#define RS_BASE_TEXT_H

#include <stddef.h>
#include <string.h>

/* The length of the UTF-8 byte order mark that `text` starts with, or 0. It reads no further than
 * `length` bytes or a NUL. */
static inline size_t rs_byte_order_mark_length(const char *text, size_t length) {
    return length >= 3 && strncmp(text, "\xEF\xBB\xBF", 3) == 0 ? 3 : 0;
}

#endif
