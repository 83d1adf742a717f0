/* One small Objective-C++ unit for the whole file: its records and its restored declarations. */
#ifndef RS_REWRITTEN_DIGEST_H
#define RS_REWRITTEN_DIGEST_H

#include "read/rewritten/digest/restored.h"
#include "read/rewritten/digest/target.h"

typedef struct {
    rs_tables tables;
    rs_restored restored;
    rs_target target;
} rs_digest;

/* Builds, parses and reads it, and sets the file's pointer size and `arc`. */
rs_digest rs_digest_read(const rs_input *input, bool all);
void rs_digest_clear(rs_digest *digest);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(rs_digest, rs_digest_clear)

/* Fills the containers' `methods` from their members, in a unit of their own. */
void rs_digest_methods(const rs_input *input, const rs_target *target, const GPtrArray *containers);

#endif
