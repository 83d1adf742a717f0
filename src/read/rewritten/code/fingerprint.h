/* A method's fingerprint: see rs_body. */
#ifndef RS_REWRITTEN_FINGERPRINT_H
#define RS_REWRITTEN_FINGERPRINT_H

#include "read/rewritten/code/bodies.h"

uint64_t rs_rewritten_fingerprint(const rs_code *code, const rs_chunk *function, rs_run body);

#endif
