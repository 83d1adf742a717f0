/* A type encoding, parsed. */
#ifndef RS_ABI_ENCODING_TREE_H
#define RS_ABI_ENCODING_TREE_H

#include <glib.h>
#include <stdbool.h>
#include <stdint.h>

typedef struct {
    const char *at;
    size_t length;
} rs_excerpt;

/* A code that is a whole type. Its size is 0 if the encoding does not show it. */
typedef struct {
    const char *spelling;
    int8_t size;
} rs_scalar;
enum { RS_POINTER_SIZED = -1 };

/* The code of a vector, for which clang writes nothing. */
#define RS_VECTOR '\0'

/* Nodes lie in one array, each followed by its parts: what a pointer points to, an array's
 * element, a struct's members, or a block's result and arguments. */
typedef struct {
    char code;
    bool block; /* @? */
    bool constant;
    rs_excerpt name;   /* of a struct or union; of an object, its class and protocols */
    rs_excerpt member; /* its name in the enclosing struct */
    int64_t count;     /* of an array's elements, or of a bit-field's bits */
    size_t extent;     /* this node and all its parts */
} rs_type;

#define RS_EACH_PART(part, type)                                                                   \
    for (const rs_type *(part) = (type) + 1; (part) < (type) + (type)->extent;                     \
         (part) += (part)->extent)

/* Parses the type at `*cursor`, and moves past it. The result points into the text; release it
 * with g_free(). NULL if it does not decode. */
rs_type *rs_type_parse(const char **cursor);

/* NULL for any other code. */
const rs_scalar *rs_scalar_of(char code);

#endif
