/* The types that restored declarations use. libclang would take `int` for any that the unit lacks,
 * so each is copied from the file, with those that it uses in turn, or is marked as unknown. */
#ifndef RS_REWRITTEN_TYPES_H
#define RS_REWRITTEN_TYPES_H

#include "read/rewritten/digest/buffer.h"
#include "read/rewritten/text/input.h"

typedef struct rs_types rs_types;

rs_types *rs_types_new(const rs_input *input);
void rs_types_free(rs_types *types);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(rs_types, rs_types_free)

/* `retained` says that the first type is an object or a block, as after `@property (copy)`. The
 * tokens must outlive `types`. */
void rs_need_types(rs_types *types, rs_run declarations, bool retained);
void rs_need_class(rs_types *types, rs_span name);
void rs_need_protocols(rs_types *types, rs_run names);

/* Writes all that is needed. */
void rs_write_types(rs_types *types, rs_buffer *buffer);

/* A class's name, with as many type parameters as its uses give it. */
void rs_write_class_name(const rs_types *types, rs_buffer *buffer, rs_span name);

/* Writes declarations, without the attributes that do not bear on the model. */
void rs_put_declarations(rs_types *types, rs_buffer *buffer, rs_run run);

#endif
