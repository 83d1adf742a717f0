/* The reader of Objective-C source. */
#ifndef RS_READ_SOURCE_READER_H
#define RS_READ_SOURCE_READER_H

#include "read/request.h"

/* Never NULL. Headers that several calls share are precompiled, for as long as the process lives.
 * Deeply nested input can overflow libclang's stack, so call it in a worker process. */
rs_model *rs_read_source(const rs_request *request);

#endif
