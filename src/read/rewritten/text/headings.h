/* The slicer's part that follows Objective-C containers through the comments that remain of them.
 */
#ifndef RS_REWRITTEN_HEADINGS_H
#define RS_REWRITTEN_HEADINGS_H

#include "read/rewritten/text/slices.h"

typedef struct {
    rs_slices *slices;
    rs_heading *interface, *implementation; /* those that are open */
    const char *last_end;                   /* of the last header that closed */
    bool saw_typedef_block;
} rs_heading_tracker;

/* `keyword` is "interface", "implementation" or "protocol", and `start` opens its comment. False
 * if what follows is no header. */
bool rs_open_commented(rs_heading_tracker *tracker, const char *start, rs_span keyword);

/* For the `_REWRITER_typedef_K` block, which stands for `@class K` and for `@interface K` alike. */
void rs_open_typedef_block(rs_heading_tracker *tracker, const char *start, rs_span name);

/* Takes `chunk` as a class's ivars if it is K_IMPL, or in the legacy ABI `struct K`. */
void rs_offer_ivars(rs_heading_tracker *tracker, const rs_chunk *chunk);

/* The rewriter closes an interface or a protocol with a block comment, and an implementation with
 * a line comment. */
void rs_end_interface(rs_heading_tracker *tracker, const char *end);
void rs_end_implementation(rs_heading_tracker *tracker, const char *end);

/* At the end of the text: closes what is open, and links the headings that share a name. */
void rs_finish_headings(rs_heading_tracker *tracker);

#endif
