/* Objective-C source that stands in the same text as rewriter output. */
#ifndef RS_REWRITTEN_SOURCE_H
#define RS_REWRITTEN_SOURCE_H

#include "read/request.h"
#include "read/rewritten/text/input.h"

/* Adds it to the model, once that has all that the rewriter's output shows. */
void rs_read_quoted_source(const rs_input *input, const rs_request *request);

#endif
