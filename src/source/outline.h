/* The definitions that the text of a source shows, held against those that clang delivered. One
 * unclosed brace makes clang skip the rest of the file. */
#ifndef RS_SOURCE_OUTLINE_H
#define RS_SOURCE_OUTLINE_H

#include "source/parsed.h"

typedef struct {
    uint32_t lost_count, first_lost_line; /* of methods and @implementations */
    /* The text with each member finished and every line in its place. NULL if all are. */
    GString *mended;
    uint32_t first_mended_line; /* where the first unfinished definition starts */
} rs_outline;

rs_outline rs_outline_of(rs_parsed *parsed);
void rs_outline_clear(rs_outline *outline);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(rs_outline, rs_outline_clear)

#endif
