/* A forked process that reads one input at a time, so that a crash or a hang costs only that. */
#ifndef RS_WORKERS_WORKER_H
#define RS_WORKERS_WORKER_H

#include "read/readers.h"

#include <sys/types.h>

typedef struct {
    pid_t process; /* 0 while there is none */
    int socket;
} rs_worker;

/* The worker keeps `settings` as they are now. It closes the sockets of `siblings`, so that each
 * of them still learns when its parent has gone. False on failure, with errno set. */
bool rs_worker_start(rs_worker *worker, const rs_request *settings, unsigned timeout,
                     const int *siblings, size_t sibling_count);

/* The answer is a model, as transport.h sends it. False if the worker has died. */
bool rs_worker_ask(const rs_worker *worker, const rs_unit *unit, GBytes *text);

/* Tells an idle worker to end, without waiting for it. */
void rs_worker_dismiss(const rs_worker *worker);

/* Waits for the process to end, and gives its status as waitpid() does. */
int rs_worker_reap(rs_worker *worker);

#endif
