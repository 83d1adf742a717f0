/* An @interface, @protocol or @implementation, taken apart from the comments that remain of it. */
#ifndef RS_REWRITTEN_CONTAINERS_H
#define RS_REWRITTEN_CONTAINERS_H

#include "read/rewritten/text/input.h"

/* One name in a @synthesize or a @dynamic. */
typedef struct {
    const char *property;
    const char *ivar; /* NULL for @dynamic */
    bool of_class;
} rs_backing;

typedef struct {
    const rs_heading *header;
    rs_run attributes, protocols, ivars;
    GArray *members; /* of rs_run: methods, properties, @optional and @required */
    RS_LIST(rs_backing) backings;
    const char *superclass;    /* from K_IMPL, or from the @implementation */
    bool root, direct_members; /* by attribute */
    GArray *fields;            /* of rs_field_run: K_IMPL's, with bit-field groups opened up */
    bool elided;               /* K_IMPL has an ellipsis */
    const char *first_adrift;  /* the field after it, if there is one */
    GArray *token_sets;

    /* What libclang makes of it. */
    rs_declared *declared;          /* of an implementation, only the ivars */
    rs_declared *declared_fields;   /* of K_IMPL */
    RS_LIST(rs_sdk_method) methods; /* in place of both, from rs_digest_methods() */
} rs_container;

typedef struct {
    rs_run run;
    bool grouped;
} rs_field_run;

/* `groups` is an index of the bit-field groups. Without `members`, only K_IMPL is read. */
rs_container *rs_container_new(const rs_input *input, const rs_heading *header, GHashTable *groups,
                               bool members);
void rs_container_free(rs_container *container);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(rs_container, rs_container_free)

static inline bool rs_is_section(rs_run member) {
    return rs_match(member.first, "@ optional") || rs_match(member.first, "@ required");
}

/* struct K__T_1 */
bool rs_is_bit_field_group(const rs_chunk *chunk);

#endif
