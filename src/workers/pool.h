/* A queue of inputs, and the workers that take them. Workers are forked as they are needed. */
#ifndef RS_WORKERS_POOL_H
#define RS_WORKERS_POOL_H

#include "read/readers.h"

#include <rewrite-scan/scan.h>

typedef struct rs_pool rs_pool;

/* Borrows `settings`. */
rs_pool *rs_pool_new(const rs_settings *settings, const rs_options *options);
void rs_pool_free(rs_pool *pool);

/* For one batch: equal declarations are held once, and none is freed before the last model is. */
void rs_pool_share_declarations(rs_pool *pool);

/* Call it after a change to the settings, which running workers cannot see. */
void rs_pool_renew(rs_pool *pool);

/* As rs_scanner_submit() and rs_scanner_next(). */
void rs_pool_submit(rs_pool *pool, const char *path, GBytes *text, void *tag);
rs_model *rs_pool_next(rs_pool *pool, int wake_fd, void **tag);

#endif
