/* The `expression` of a send whose receiver and selector are set. */
#ifndef RS_ABI_SENDS_H
#define RS_ABI_SENDS_H

#include <rewrite-scan/model.h>

/* "[receiver a:1 b:2, 3]". `arguments` holds their texts. */
const char *rs_message_text(rs_arena *arena, const rs_send *send, const char *const *arguments,
                            size_t count);

/* For the send that `for (x in receiver)` makes. */
const char *rs_enumeration_text(rs_arena *arena, const rs_send *send);

#endif
