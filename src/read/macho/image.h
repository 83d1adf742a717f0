/* One 64-bit Mach-O file, as memory: its bytes by address, and where its pointers lead. */
#ifndef RS_READ_MACHO_IMAGE_H
#define RS_READ_MACHO_IMAGE_H

#include "base/arena.h"
#include "read/macho/region.h"

/* A null pointer's address. In an object file 0 is a real one. */
#define RS_NOWHERE UINT64_MAX

typedef struct {
    const char *install_name;
    bool upward; /* it is initialized later, not first */
} rs_dependency;

/* What the load commands say. */
typedef struct {
    rs_binary_kind kind;
    const char *platform; /* "ios", "ios-simulator"; NULL if it is not recorded */
    RS_LIST(rs_dependency) dependencies;
    rs_names rpaths;
    const char *refusal; /* why its metadata cannot be read */
    const char *damage;  /* the first that was met */
} rs_macho_header;

typedef struct rs_macho rs_macho;

/* Reads only the load commands. Never NULL. What the header points to is in `arena`. */
rs_macho *rs_macho_open(rs_arena *arena, rs_region bytes);
void rs_macho_free(rs_macho *macho);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(rs_macho, rs_macho_free)

const rs_macho_header *rs_macho_header_of(const rs_macho *macho);

/* Records damage, unless some is recorded already. `what` must outlive the header. */
void rs_macho_note_damage(rs_macho *macho, const char *what);

/* A crafted file can refer to the same bytes without end, so all work is paid for from an allowance
 * in step with its size. False once that is spent. */
bool rs_macho_spend(rs_macho *macho, uint64_t work);

/* The address of the first section of that name, or RS_NOWHERE. */
uint64_t rs_macho_section(const rs_macho *macho, const char *name, uint64_t *size);

/* From `address` to the end of its section. */
rs_region rs_macho_bytes(const rs_macho *macho, uint64_t address);

typedef struct {
    uint64_t address;   /* RS_NOWHERE if it is null, or only has a name */
    const char *symbol; /* if it goes by name */
} rs_pointer;

/* The pointer that is stored at `address`. */
rs_pointer rs_macho_pointer(rs_macho *macho, uint64_t address);

/* Its address, even if it goes by name: with -flat_namespace or -interposable, an image refers to
 * its own symbols in that way too. */
uint64_t rs_macho_resolve(rs_macho *macho, rs_pointer pointer);

/* Where the 32-bit offset that is stored at `address` leads. */
uint64_t rs_macho_relative(rs_macho *macho, uint64_t address);

/* The symbol of a category's method, "-[K(A) m]", or of a class, if there is one there. */
const char *rs_macho_category_method_at(rs_macho *macho, uint64_t address);
const char *rs_macho_class_symbol_at(rs_macho *macho, uint64_t address);

/* Whether it exports a function or a variable, apart from the copies that the compiler shares
 * between files, such as the helpers of blocks. */
bool rs_macho_defines_symbols(const rs_macho *macho);

#endif
