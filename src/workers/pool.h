/* A queue of units. Each is answered from the cache, or by a worker; those are forked as needed. */
#ifndef RS_WORKERS_POOL_H
#define RS_WORKERS_POOL_H

#include "read/readers.h"

#include <rewrite-scan/scan.h>

typedef struct rs_pool rs_pool;

/* A pool that `watches` serves a program that keeps running, and can tell what is stale. */
rs_pool *rs_pool_new(const rs_options *options, bool watches);
void rs_pool_free(rs_pool *pool);

/* Copies the list. Call it again when headers come or go, as workers list them once. */
void rs_pool_use_header_folders(rs_pool *pool, const rs_names *folders);

/* Copies the unit. A job with a `text` goes ahead of those without. */
void rs_pool_submit(rs_pool *pool, const rs_unit *unit, GBytes *text, void *tag);

/* As rs_scanner_cancel() and rs_scanner_next(). */
void rs_pool_cancel(rs_pool *pool, void *tag);
rs_model *rs_pool_next(rs_pool *pool, int wake_fd, void **tag);

/* Whether a header that `file` rests on has changed, come or gone since the pool gave its model. */
bool rs_pool_is_stale(rs_pool *pool, const rs_file *file);

/* The pool looks at each file on disk once, until this is called. */
void rs_pool_look_again(rs_pool *pool);

#endif
