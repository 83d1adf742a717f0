/* A queue of inputs, and the workers that take them. Workers are forked as they are needed. */
#ifndef RS_WORKERS_POOL_H
#define RS_WORKERS_POOL_H

#include "read/readers.h"

#include <rewrite-scan/scan.h>

typedef struct rs_pool rs_pool;

rs_pool *rs_pool_new(const rs_options *options);
void rs_pool_free(rs_pool *pool);
void rs_pool_use_header_folders(rs_pool *pool, const char *const *folders);
void rs_pool_submit(rs_pool *pool, const rs_unit *unit, GBytes *text, void *tag);
rs_model *rs_pool_next(rs_pool *pool, int wake_fd, void **tag);

#endif
