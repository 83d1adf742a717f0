/* The reader of `clang -rewrite-objc` output. */
#ifndef RS_READ_REWRITTEN_READER_H
#define RS_READ_REWRITTEN_READER_H

#include "read/request.h"

/* A model of one file. Never NULL: a failure is a diagnostic. */
rs_model *rs_read_rewritten(const rs_request *request);

/* Whether the text holds anything that only the rewriter writes. */
bool rs_looks_rewritten(const char *text, size_t length);

#endif
