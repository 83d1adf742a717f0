/* A stretch of a binary file. Every read is checked: what lies outside it reads as nothing. */
#ifndef RS_READ_MACHO_BYTES_H
#define RS_READ_MACHO_BYTES_H

#include <glib.h>
#include <stdbool.h>
#include <stdint.h>
#include <string.h>

typedef struct {
    const char *at; /* NULL for what is not in the file */
    size_t size;
} rs_bytes;

static inline rs_bytes rs_bytes_part(rs_bytes bytes, uint64_t offset, uint64_t size) {
    bool inside = bytes.at && offset <= bytes.size && size <= bytes.size - offset;
    return inside ? (rs_bytes){bytes.at + offset, size} : (rs_bytes){0};
}

static inline rs_bytes rs_bytes_from(rs_bytes bytes, uint64_t offset) {
    return rs_bytes_part(bytes, offset, bytes.size - offset);
}

/* As much of that part as there is. */
static inline rs_bytes rs_bytes_up_to(rs_bytes bytes, uint64_t offset, uint64_t size) {
    return rs_bytes_part(bytes, offset, MIN(size, bytes.size - offset));
}

static inline bool rs_bytes_start_with(rs_bytes bytes, const char *text) {
    return bytes.at && bytes.size >= strlen(text) && memcmp(bytes.at, text, strlen(text)) == 0;
}

/* A little-endian number of up to 8 bytes; 0 outside. */
static inline uint64_t rs_bytes_number(rs_bytes bytes, uint64_t offset, size_t size) {
    uint64_t number = 0;
    rs_bytes part = rs_bytes_part(bytes, offset, size);
    if (part.at)
        memcpy(&number, part.at, size);
    return GUINT64_FROM_LE(number);
}

static inline uint32_t rs_u32(rs_bytes bytes, uint64_t offset) {
    return (uint32_t)rs_bytes_number(bytes, offset, 4);
}

static inline uint64_t rs_u64(rs_bytes bytes, uint64_t offset) {
    return rs_bytes_number(bytes, offset, 8);
}

/* NULL unless it ends inside. */
static inline const char *rs_bytes_string(rs_bytes bytes, uint64_t offset) {
    rs_bytes rest = rs_bytes_from(bytes, offset);
    return rest.at && memchr(rest.at, '\0', rest.size) ? rest.at : NULL;
}

#endif
