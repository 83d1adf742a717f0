/* Joining tables, restored declarations and functions into what the compiler would emit. */
#ifndef RS_REWRITTEN_ASSEMBLY_H
#define RS_REWRITTEN_ASSEMBLY_H

#include "read/rewritten/code/bodies.h"
#include "read/rewritten/digest/digest.h"

/* Adds the file's classes, categories, extensions and protocols to the model. */
void rs_assemble(const rs_input *input, rs_digest *digest, rs_code *code, bool all);

/* Fills the file's `sdk_classes`, and each category's `on_sdk_class`. */
void rs_relate_to_sdk(const rs_input *input, const rs_target *target);

#endif
