/* Whether two files, or two definitions, are the same thing. */
#ifndef RS_LINK_IDENTITY_H
#define RS_LINK_IDENTITY_H

#include <glib.h>
#include <rewrite-scan/model.h>

/* What a definition is made of. Any pointer may be NULL. */
typedef struct {
    const char *superclass;
    const rs_ivars *ivars;
    const rs_members *members;
    const rs_body *body; /* a function's */
    RS_LIST(const rs_block) blocks;
} rs_makeup;

typedef enum {
    RS_COMPARE_NAMES, /* what all readers agree on, for any target and with any SDK */
    RS_COMPARE_WHOLE  /* also types, and the text of bodies */
} rs_comparison;

/* Equal for an equal makeup, in whatever order a reader lists its members. */
uint64_t rs_makeup_checksum(const rs_makeup *makeup, rs_comparison comparison);

/* Adds to `outputs` each rs_file of the model's parts that is the rewriting of a source among them.
 * A note names one that has gone out of date. */
void rs_find_rewritings(rs_model *model, GHashTable *outputs);

#endif
