#include "workers/worker.h"

#include "model/build.h"
#include "workers/transport.h"

#include <errno.h>
#include <fcntl.h>
#include <rewrite-scan/scan.h>
#include <signal.h>
#include <string.h>
#include <sys/resource.h>
#include <sys/socket.h>
#include <sys/wait.h>
#include <unistd.h>

bool rs_worker_ask(const rs_worker *worker, const rs_unit *unit, GBytes *text) {
    g_autoptr(GVariant) request =
        g_variant_ref_sink(g_variant_new("(b^ay^aaymsbb)", text != NULL, unit->path,
                                         unit->flags ? unit->flags : (const char *const[]){NULL},
                                         unit->arch, unit->system, unit->incidental));
    return rs_send_bytes(worker->socket, g_variant_get_data(request),
                         g_variant_get_size(request)) &&
           (!text ||
            rs_send_bytes(worker->socket, g_bytes_get_data(text, NULL), g_bytes_get_size(text)));
}

static bool answer(int socket, const rs_request *settings, unsigned timeout) {
    g_autoptr(GBytes) received = rs_receive_bytes(socket);
    if (!received)
        return false;
    g_autoptr(GVariant) message = g_variant_ref_sink(
        g_variant_new_from_bytes(G_VARIANT_TYPE("(bayaaymsbb)"), received, TRUE));
    gboolean with_text, system, incidental;
    const char *path, *arch;
    g_autofree const char **flags = NULL;
    g_variant_get(message, "(b^&ay^a&aym&sbb)", &with_text, &path, &flags, &arch, &system,
                  &incidental);
    rs_request request = *settings;
    request.unit = &(rs_unit){path, flags, arch, system, incidental};
    g_autoptr(GBytes) text = NULL;
    if (with_text && !(text = rs_receive_bytes(socket)))
        return false;
    alarm(timeout);
    rs_model *model = rs_read_unit(request, text);
    alarm(0);
    bool sent = rs_send_model(socket, model);
    rs_model_free(model);
    return sent;
}

/* Standard input and output may be an editor's connection, and the alarm must be fatal. */
static void detach_from_parent(void) {
    int nothing = open("/dev/null", O_RDWR);
    dup2(nothing, STDIN_FILENO);
    dup2(nothing, STDOUT_FILENO);
    if (nothing > STDERR_FILENO)
        close(nothing);
    signal(SIGALRM, SIG_DFL);
    sigset_t none;
    sigemptyset(&none);
    sigprocmask(SIG_SETMASK, &none, NULL);
    setrlimit(RLIMIT_CORE, &(struct rlimit){0, 0});
}

/* Clear of 0, 1 and 2, which may have been closed, and of programs that are run later. */
static int keep_private(int fd) {
    int moved = fcntl(fd, F_DUPFD_CLOEXEC, STDERR_FILENO + 1);
    close(fd);
    return moved;
}

bool rs_worker_start(rs_worker *worker, const rs_request *settings, unsigned timeout,
                     const int *siblings, size_t sibling_count) {
    int ends[2];
    if (socketpair(AF_UNIX, SOCK_STREAM, 0, ends) != 0)
        return false;
    int parent_end = keep_private(ends[0]), worker_end = keep_private(ends[1]);
    pid_t process = parent_end < 0 || worker_end < 0 ? -1 : fork();
    if (process == 0) {
        close(parent_end);
        for (size_t i = 0; i < sibling_count; i++)
            close(siblings[i]);
        detach_from_parent();
        while (answer(worker_end, settings, timeout))
            continue;
        rs_exit(0);
    }
    int error = errno;
    close(worker_end);
    if (process > 0)
        *worker = (rs_worker){process, parent_end};
    else
        close(parent_end);
    errno = error;
    return process > 0;
}

void rs_worker_dismiss(const rs_worker *worker) {
    shutdown(worker->socket, SHUT_RDWR);
}

int rs_worker_reap(rs_worker *worker) {
    close(worker->socket);
    int status = 0;
    while (waitpid(worker->process, &status, 0) < 0 && errno == EINTR)
        continue;
    *worker = (rs_worker){0};
    return status;
}
