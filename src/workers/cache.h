/* Units that were read before, kept in the user's cache folder. Whatever goes wrong with that
 * folder only makes a unit be read again. */
#ifndef RS_WORKERS_CACHE_H
#define RS_WORKERS_CACHE_H

#include "read/request.h"
#include "workers/disk.h"

typedef struct rs_cache rs_cache;

/* It borrows `commons` and `disk`. `all` is as in rs_request. */
rs_cache *rs_cache_new(rs_commons *commons, rs_disk *disk, bool all);
void rs_cache_free(rs_cache *cache); /* accepts NULL */

/* NULL unless it holds what reading the unit would give now. */
rs_model *rs_cache_find(rs_cache *cache, const rs_unit *unit);

/* When a worker began to look at files, as g_get_real_time() counts. */
typedef struct {
    gint64 source, headers;
} rs_read_times;

/* Notes a worker's answer: `model`, which was unpacked from `bytes` and the blobs `used`. */
void rs_cache_offer(rs_cache *cache, const rs_unit *unit, const rs_model *model, GBytes *bytes,
                    GPtrArray *used, rs_read_times times);

/* Stores those answers whose files have not changed since they were read. */
void rs_cache_flush(rs_cache *cache);

#endif
