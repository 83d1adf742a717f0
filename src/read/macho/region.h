/* A stretch of a binary file. Every read is checked: what lies outside it reads as nothing. */
#ifndef RS_READ_MACHO_REGION_H
#define RS_READ_MACHO_REGION_H

#include <glib.h>
#include <stdbool.h>
#include <stdint.h>
#include <string.h>

typedef struct {
    const char *at; /* NULL for what is not in the file */
    size_t size;
} rs_region;

static inline rs_region rs_region_part(rs_region bytes, uint64_t offset, uint64_t size) {
    bool inside = bytes.at && offset <= bytes.size && size <= bytes.size - offset;
    return inside ? (rs_region){bytes.at + offset, size} : (rs_region){0};
}

static inline rs_region rs_region_from(rs_region bytes, uint64_t offset) {
    return rs_region_part(bytes, offset, bytes.size - offset);
}

/* As much of that part as there is. */
static inline rs_region rs_region_up_to(rs_region bytes, uint64_t offset, uint64_t size) {
    return rs_region_part(bytes, offset, MIN(size, bytes.size - offset));
}

static inline bool rs_region_start_with(rs_region bytes, const char *text) {
    return bytes.at && bytes.size >= strlen(text) && memcmp(bytes.at, text, strlen(text)) == 0;
}

/* A little-endian number of up to 8 bytes; 0 outside. */
static inline uint64_t rs_region_number(rs_region bytes, uint64_t offset, size_t size) {
    uint64_t number = 0;
    rs_region part = rs_region_part(bytes, offset, size);
    if (part.at)
        memcpy(&number, part.at, size);
    return GUINT64_FROM_LE(number);
}

static inline uint32_t rs_u32(rs_region bytes, uint64_t offset) {
    return (uint32_t)rs_region_number(bytes, offset, 4);
}

static inline uint64_t rs_u64(rs_region bytes, uint64_t offset) {
    return rs_region_number(bytes, offset, 8);
}

/* NULL unless it ends inside. */
static inline const char *rs_region_string(rs_region bytes, uint64_t offset) {
    rs_region rest = rs_region_from(bytes, offset);
    return rest.at && memchr(rest.at, '\0', rest.size) ? rest.at : NULL;
}

#endif
