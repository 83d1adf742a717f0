/* What wraps Mach-O files: universal files, which hold a slice for each architecture, and static
 * archives. */
#ifndef RS_READ_MACHO_CONTAINER_H
#define RS_READ_MACHO_CONTAINER_H

#include "base/arena.h"
#include "read/macho/region.h"

typedef enum {
    RS_CONTENT_OTHER,
    RS_CONTENT_MACH_O,
    RS_CONTENT_UNIVERSAL,
    RS_CONTENT_ARCHIVE,
    RS_CONTENT_THIN_ARCHIVE,
    RS_CONTENT_BITCODE,
    RS_CONTENT_SHARED_CACHE
} rs_content;

/* By the first bytes. */
rs_content rs_content_of(rs_region bytes);

/* The architecture of a Mach-O file: "arm64". NULL if it ends before that. */
const char *rs_arch_of(rs_region mach_o);

typedef struct {
    const char *name; /* NULL for a file that is no archive */
    rs_region bytes;
} rs_member;

typedef struct {
    const char *arch;           /* NULL if nothing says, as in an archive of bitcode */
    RS_LIST(rs_member) members; /* of an archive, without its index; else the slice itself */
    const char *refusal;        /* why there is no slice to read */
    const char *damage;         /* why members may be missing */
} rs_arch_slice;

/* The slice for `arch`, or with NULL the first of arm64, arm64e and x86_64 that there is. */
rs_arch_slice rs_find_slice(rs_arena *arena, rs_region file, const char *arch);

#endif
