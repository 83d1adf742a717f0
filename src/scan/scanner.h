/* What a batch and a long-running program share: the options, made ready, and the workers. */
#ifndef RS_SCAN_SCANNER_H
#define RS_SCAN_SCANNER_H

#include "project/link_order.h"
#include "workers/pool.h"

struct rs_scanner {
    rs_settings settings;
    rs_pool *pool;
    rs_link_order *link_order; /* may be NULL */
    rs_model *problems;        /* diagnostics that are about no one input */
    GHashTable *header_folders;
    GHashTable *listings;  /* a folder's last list of inputs */
    GHashTable *checksums; /* of the headers that it had then */
    bool order_decided;
};

/* Lets sources find the headers in these folders too. */
void rs_scanner_add_header_folders(rs_scanner *scanner, const GPtrArray *folders);

/* Drops each path that leads to the same file as an earlier one. */
void rs_drop_repeated_inputs(GPtrArray *inputs);

#endif
