/* A method's fingerprint: see rs_body. */
#ifndef RS_SOURCE_FINGERPRINT_H
#define RS_SOURCE_FINGERPRINT_H

#include "read/source/code/locals.h"

/* Call it once the method's nodes have their sends. */
uint64_t rs_source_fingerprint(rs_locals *locals, const rs_syntax *method, bool arc);

#endif
