/* What an opening brace belongs to, read backwards from it. */
#ifndef RS_REWRITTEN_HEADS_H
#define RS_REWRITTEN_HEADS_H

#include "read/rewritten/text/slices.h"

/* `before` runs from the previous brace to this one, and `gaps` are its comments, literals and
 * directives. `typed` tells whether a function's name follows a type, as no statement's does. */
rs_chunk rs_read_head(rs_span before, const rs_span *gaps, size_t gap_count, bool *typed);

/* The rewriter sometimes leaves the last bytes of a method's own header before its brace:
 *     static void _I_K_with_(K * self, SEL _cmd, UIEvent *event) ent {
 * Gives `before` without them, or as it is. */
rs_span rs_without_leftover(rs_span before);

/* _OBJC_$_CATEGORY_..., OBJC_CLASS_$_..., L_OBJC_LABEL_... */
bool rs_is_record_name(rs_span name);

/* _I_K_sel, _C_K_sel */
bool rs_is_method_function(rs_span name);

/* __<stem>_block_<part>_<n>, with a part such as "impl" or "func". Split from the right, since the
 * stem may hold the same words. */
bool rs_split_block_name(rs_span name, const char *part, rs_span *stem, rs_span *number);

/* A function or struct whose name only the rewriter gives. */
bool rs_is_generated(const rs_chunk *chunk);

/* Whether the text has one of the names that the rewriter puts into code. */
bool rs_holds_rewriting(rs_span text);

#endif
