/* What passes between a program and its workers. Both ends are the same executable, so values
 * travel as they lie in memory, with nothing to print or parse. */
#ifndef RS_WORKERS_TRANSPORT_H
#define RS_WORKERS_TRANSPORT_H

#include <glib.h>
#include <rewrite-scan/model.h>

/* Every source reports all that its headers declare. Models that are unpacked with one commons
 * share such declarations, so memory does not grow with sources times headers. They outlive it. */
typedef struct rs_commons rs_commons;
rs_commons *rs_commons_new(void);
void rs_commons_free(rs_commons *commons);

/* All of these block. False or NULL means that the other end has gone. */
bool rs_send_bytes(int socket, const void *bytes, size_t length);
GBytes *rs_receive_bytes(int socket);

bool rs_send_model(int socket, const rs_model *model);
rs_model *rs_unpack_model(GBytes *received, rs_commons *commons);

#endif
