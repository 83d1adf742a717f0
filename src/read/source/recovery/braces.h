/* The definitions that the text of a source shows, held against those that clang delivered. One
 * unclosed brace makes clang skip the rest of the file. */
#ifndef RS_READ_SOURCE_RECOVERY_BRACES_H
#define RS_READ_SOURCE_RECOVERY_BRACES_H

#include "read/source/parse/parsed.h"

typedef struct {
    uint32_t lost_count, first_lost_line; /* of methods and @implementations */
    /* The text with each member finished and every line in its place. NULL if all are. */
    GString *mended;
    uint32_t first_mended_line; /* where the first unfinished definition starts */
    bool mended_sign; /* what is wrong with that one is a dash in place of its minus sign */
} rs_braces;

rs_braces rs_braces_of(rs_parsed *parsed);
void rs_braces_clear(rs_braces *braces);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(rs_braces, rs_braces_clear)

#endif
