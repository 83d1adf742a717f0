/* A process that reads one unit at a time, so that a crash, a hang or a lack of memory costs only
 * that unit. All of these block, and false or NULL means that the other end has gone. */
#ifndef RS_WORKERS_WORKER_H
#define RS_WORKERS_WORKER_H

#include "read/readers.h"

bool rs_send_all(int socket, const void *bytes, size_t length);
bool rs_receive_all(int socket, void *bytes, size_t length);

/* The worker's life. */
void rs_work(int socket, const char *shared_folder);

/* First, what holds for every unit; `timeout` is in seconds. */
bool rs_worker_brief(int socket, const rs_request *request, unsigned timeout);

/* Then each unit; `text` may be NULL. Each is answered with two messages: the new blobs, and the
 * model (see codec.h). */
bool rs_worker_ask(int socket, const rs_unit *unit, GBytes *text, gint64 asked_at);
GBytes *rs_receive_message(int socket);

/* The model of a unit whose worker ended with `status`, as waitpid() gives it. */
rs_model *rs_explain_death(const char *path, int status, unsigned timeout);

#endif
