/* A definition as one string, such that two definitions are the same if their strings are. */
#ifndef RS_LINK_MERGE_OUTLINE_H
#define RS_LINK_MERGE_OUTLINE_H

#include <glib.h>
#include <rewrite-scan/model.h>

typedef enum {
    RS_OUTLINE_NAMES, /* what both readers agree on, for any target and with any SDK */
    RS_OUTLINE_WHOLE  /* also types, and what the bodies do */
} rs_outline_detail;

/* What is to be outlined. Any pointer may be NULL. */
typedef struct {
    const char *superclass;
    const rs_ivars *ivars;
    const rs_members *members;
    const rs_body *body; /* a function's */
    RS_LIST(const rs_block) blocks;
} rs_content;

/* To g_free(). */
char *rs_outline(const rs_content *content, rs_outline_detail detail);

#endif
