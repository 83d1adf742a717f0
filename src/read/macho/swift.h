/* The names of Swift's classes. */
#ifndef RS_READ_MACHO_SWIFT_H
#define RS_READ_MACHO_SWIFT_H

#include "base/arena.h"

/* The runtime name that a class has by default: "_$s3App3FooCN" gives "_TtC3App3Foo". NULL unless
 * the symbol is that of a class at the top level of its module. */
const char *rs_swift_runtime_name(rs_arena *arena, const char *symbol);

#endif
