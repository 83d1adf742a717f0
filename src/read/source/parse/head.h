/* The head of a source: what clang reads before the source itself, cut into pieces.
 *
 * It has the prefix header, and the imports that the source starts with, which then do nothing when
 * clang meets them again. The head depends on the source alone, and is read in the same way whether
 * or not its first pieces are precompiled, so that precompiling changes no result. */
#ifndef RS_READ_SOURCE_PARSE_HEAD_H
#define RS_READ_SOURCE_PARSE_HEAD_H

#include "read/source/parse/imports.h"

typedef struct {
    const rs_step *first;
    RS_LIST(const rs_step) steps; /* the last is the source's own */
    size_t prefix_count;          /* how many of them belong to prefix headers */
    bool reordered;
    const rs_step *umbrella; /* one that was moved ahead of other imports, or NULL */
} rs_head;

/* Sources share more if the head is `reordered`: the SDK's frameworks come first, as if they were
 * modules, and an umbrella header comes before those that it imports anyway. It lives in the
 * settings' arena. */
rs_head rs_head_of(rs_imports *imports, bool reordered);

/* The user's macros that were defined before a framework which the head has moved ahead of them. */
GPtrArray *rs_overtaken_macros(const rs_head *head);

typedef struct {
    const char *text;
    const rs_step *step; /* NULL for a framework and for the repairs */
    size_t index;        /* of that step in the head, or else of the next */
    bool of_sdk;
    bool moved;      /* it is the head's `umbrella` */
    const char *key; /* see rs_name_pieces() */
} rs_head_piece;
typedef RS_LIST(rs_head_piece) rs_head_pieces;

/* The repairs in `prelude`, which may be NULL, go before the step with the index `repairs_at`. */
rs_head_pieces rs_cut_head(const rs_head *head, const rs_imports *imports, const char *prelude,
                           size_t repairs_at);

#endif
