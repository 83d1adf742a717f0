/* The process that workers are forked from.
 *
 * A host may have threads, and then its own fork could inherit a lock that nobody will release. So
 * the nursery is the program `rewrite-scan`, started afresh with no descriptor of the host's. It
 * loads libclang once, for all of its workers, and keeps a folder that they share. */
#ifndef RS_WORKERS_NURSERY_H
#define RS_WORKERS_NURSERY_H

#include <glib.h>
#include <stdbool.h>
#include <sys/types.h>

typedef struct {
    pid_t process; /* 0 while there is none */
    int socket;
} rs_child;

/* Whether this process is the program itself, and not a host of the library. */
bool rs_is_program(void);

/* The file of the program that workers run; NULL if it is not found. */
const char *rs_worker_program(void);

/* Gives a new worker, after starting the nursery if it is not running. */
bool rs_nursery_fork(rs_child *nursery, bool with_libclang, rs_child *worker, GError **error);

/* Kills the worker unless it has ended, and gives its status as waitpid() does. */
int rs_nursery_reap(rs_child *nursery, rs_child *worker);

/* Closes its socket, at which an idle worker ends. */
void rs_child_dismiss(rs_child *child);

/* Call it once the workers' sockets are closed. It waits for them, and for the nursery. */
void rs_nursery_stop(rs_child *nursery);

#endif
