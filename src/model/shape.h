/* The model's structs, member by member. JSON, its schema and the codec all follow
 * these tables, so a member that is added to model.h needs one row in shape.c and no more. */
#ifndef RS_MODEL_SHAPE_H
#define RS_MODEL_SHAPE_H

#include <rewrite-scan/model.h>

typedef enum {
    RS_SLOT_TEXT,     /* const char * */
    RS_SLOT_FLAG,     /* bool */
    RS_SLOT_NUMBER,   /* int64_t, or RS_UNKNOWN */
    RS_SLOT_POSITION, /* uint32_t, 0 if unknown */
    RS_SLOT_INDEX,    /* size_t */
    RS_SLOT_WORD,     /* an enum */
    RS_SLOT_VALUE,    /* an rs_field's `text`, or failing that its `number` */
    RS_SLOT_LOCATION, /* rs_location */
    RS_SLOT_OBJECT,   /* a pointer to a struct of `shape` */
    RS_SLOT_LIST,     /* an RS_LIST of structs of `shape`, or of strings if there is none */
    RS_SLOT_ANSWER,   /* rs_answer */
    RS_SLOT_BYTES     /* plain bytes, for an internal member */
} rs_slot_kind;

typedef enum {
    RS_SLOT_ALWAYS,
    RS_SLOT_IF_KNOWN, /* JSON has the key only where the member is not NULL or 0 */
    RS_SLOT_INTERNAL  /* only the codec carries it */
} rs_slot_use;

typedef struct rs_shape rs_shape;

typedef struct {
    const char *key;
    size_t offset, size;
    rs_slot_kind kind;
    bool always_known;
    const char *description;
    const rs_shape *shape;
    const char *const *words; /* by the enum's value; NULL stands for unknown */
    size_t word_count;
    rs_slot_use use;
} rs_slot;

struct rs_shape {
    const char *name;
    const char *description;
    size_t size;
    const rs_slot *slots;
    size_t slot_count;
};

typedef RS_LIST(char) rs_any_list;

#define RS_EACH_SLOT(slot, shape)                                                                  \
    for (const rs_slot *(slot) = (shape)->slots; (slot) < (shape)->slots + (shape)->slot_count;    \
         (slot)++)

/* The member that `slot` describes, in the struct at `item`. */
#define RS_SLOT_AT(type, item, slot) (*(__typeof__(type) *)((char *)(item) + (slot)->offset))

extern const rs_shape rs_model_shape, rs_location_shape, rs_file_shape, rs_class_shape,
    rs_category_shape, rs_extension_shape, rs_protocol_shape, rs_block_shape, rs_function_shape,
    rs_method_shape, rs_property_shape, rs_ivar_shape, rs_diagnostic_shape, rs_body_shape,
    rs_hook_shape, rs_program_shape, rs_footprint_shape, rs_string_shape;

#endif
