/* A worker's messages, its loop and its limits. A message is its length and its bytes. */
#include "workers/worker.h"

#include "model/codec.h"
#include "read/input.h"

#include <errno.h>
#include <poll.h>
#include <signal.h>
#include <stdatomic.h>
#include <sys/resource.h>
#include <sys/socket.h>
#include <sys/wait.h>
#include <unistd.h>

enum { MEMORY_LIMIT_GB = 2, WATCH_MILLISECONDS = 20 };
enum { EXIT_ORPHANED = 70, EXIT_OUT_OF_TIME, EXIT_OUT_OF_MEMORY };

/* As GVariant has them. Paths and flags are bytes, which need not be UTF-8. */
#define BRIEF_TYPE "(buaay)" /* all, timeout, header folders */
#define UNIT_TYPE                                                                                  \
    "(bayaayaybbx)" /* a text follows, path, flags, arch, system, incidental, asked at */

/* ---- Messages ---- */

bool rs_send_all(int socket, const void *bytes, size_t length) {
    for (size_t done = 0; done < length;) {
        ssize_t sent = send(socket, (const char *)bytes + done, length - done, MSG_NOSIGNAL);
        if (sent < 0 && errno != EINTR)
            return false;
        done += (size_t)MAX(sent, 0);
    }
    return true;
}

bool rs_receive_all(int socket, void *bytes, size_t length) {
    for (size_t done = 0; done < length;) {
        ssize_t received = recv(socket, (char *)bytes + done, length - done, 0);
        if (received == 0 || (received < 0 && errno != EINTR))
            return false;
        done += (size_t)MAX(received, 0);
    }
    return true;
}

static bool send_message(int socket, const void *bytes, size_t length) {
    return rs_send_all(socket, &length, sizeof length) && rs_send_all(socket, bytes, length);
}

GBytes *rs_receive_message(int socket) {
    size_t length = 0;
    if (!rs_receive_all(socket, &length, sizeof length))
        return NULL;
    g_autofree char *bytes = g_malloc(length + 1);
    return rs_receive_all(socket, bytes, length) ? g_bytes_new_take(g_steal_pointer(&bytes), length)
                                                 : NULL;
}

static bool send_variant(int socket, GVariant *floating) {
    g_autoptr(GVariant) value = g_variant_ref_sink(floating);
    return send_message(socket, g_variant_get_data(value), g_variant_get_size(value));
}

static GVariant *receive_variant(int socket, const char *type) {
    g_autoptr(GBytes) bytes = rs_receive_message(socket);
    return bytes ? g_variant_ref_sink(g_variant_new_from_bytes(G_VARIANT_TYPE(type), bytes, true))
                 : NULL;
}

static const char *const *or_none(const char *const *words) {
    static const char *const none[] = {NULL};
    return words ? words : none;
}

bool rs_worker_brief(int socket, const rs_request *request, unsigned timeout) {
    return send_variant(
        socket, g_variant_new("(bu^aay)", request->all, timeout, or_none(request->header_folders)));
}

bool rs_worker_ask(int socket, const rs_unit *unit, GBytes *text, gint64 asked_at) {
    return send_variant(socket, g_variant_new("(b^ay^aay^aybbx)", text != NULL, unit->path,
                                              or_none(unit->flags), unit->arch ? unit->arch : "",
                                              unit->system, unit->incidental, asked_at)) &&
           (!text || send_message(socket, g_bytes_get_data(text, NULL), g_bytes_get_size(text)));
}

/* ---- Limits. A thread watches them, since macOS enforces no limit on memory. ---- */

static _Atomic gint64 deadline; /* 0 between units */

static uint64_t peak_memory(void) {
    struct rusage usage = {0};
    getrusage(RUSAGE_SELF, &usage);
#ifdef __APPLE__
    return (uint64_t)usage.ru_maxrss;
#else
    return (uint64_t)usage.ru_maxrss << 10;
#endif
}

/* The host sends nothing while a unit is read, so the socket is then readable only at its end. */
static void *watch(void *socket) {
    for (;;) {
        bool reading = deadline != 0;
        g_usleep((gulong)(reading ? 1 : 5) * WATCH_MILLISECONDS * 1000);
        gint64 before = deadline;
        if (!before)
            continue;
        if (poll(&(struct pollfd){GPOINTER_TO_INT(socket), POLLIN}, 1, 0) > 0 && deadline == before)
            _exit(EXIT_ORPHANED);
        if (peak_memory() > (uint64_t)MEMORY_LIMIT_GB << 30)
            _exit(EXIT_OUT_OF_MEMORY);
        if (g_get_monotonic_time() > before)
            _exit(EXIT_OUT_OF_TIME);
    }
    return NULL;
}

rs_model *rs_explain_death(const char *path, int status, unsigned timeout) {
    int exit_status = WIFEXITED(status) ? WEXITSTATUS(status) : 0;
    int signal = WIFSIGNALED(status) ? WTERMSIG(status) : 0;
    if (exit_status == EXIT_OUT_OF_TIME)
        return rs_refuse(path, "reader-timeout",
                         "not read within %u s; allow more with --timeout, or leave the file out",
                         timeout);
    if (exit_status == EXIT_OUT_OF_MEMORY)
        return rs_refuse(path, "reader-out-of-memory",
                         "reading it took over %d GB of memory, which is the limit; the usual "
                         "cause is a macro that "
                         "expands without end, so simplify that, or leave the file out",
                         MEMORY_LIMIT_GB);
    /* Out of memory, GLib traps, LLVM aborts and the kernel kills. */
    bool starved = signal == SIGTRAP || signal == SIGABRT || signal == SIGKILL;
    return rs_refuse(
        path, "reader-crashed",
        "the process that read it crashed (%s); the usual cause is %s, or leave the file out",
        signal ? g_strsignal(signal) : "it exited",
        starved            ? "a lack of memory, so allow more, lower --jobs"
        : signal == SIGBUS ? "a file that is written while it is read, so try again"
                           : "an expression thousands of levels deep, so simplify that");
}

/* ---- The loop ---- */

static bool answer(int socket, rs_request request, unsigned timeout, rs_sender *sender) {
    g_autoptr(GVariant) message = receive_variant(socket, UNIT_TYPE);
    if (!message)
        return false;
    gboolean with_text, system, incidental;
    gint64 asked_at;
    const char *path, *arch;
    g_autofree const char **flags = NULL;
    g_variant_get(message, "(b^&ay^a&ay^&aybbx)", &with_text, &path, &flags, &arch, &system,
                  &incidental, &asked_at);
    request.asked_at = asked_at;
    g_autoptr(GBytes) text = with_text ? rs_receive_message(socket) : NULL;
    if (with_text && !text)
        return false;
    request.unit = &(rs_unit){path, flags, *arch ? arch : NULL, system, incidental};

    deadline = g_get_monotonic_time() + (gint64)timeout * G_USEC_PER_SEC;
    rs_model *model = rs_read_unit(request, text);
    g_autoptr(GString) bytes = g_string_new(NULL), blobs = g_string_new(NULL);
    rs_pack_model(sender, model, bytes, blobs);
    deadline = 0;
    bool sent = send_message(socket, blobs->str, blobs->len) &&
                send_message(socket, bytes->str, bytes->len);
    rs_model_free(model);
    return sent;
}

void rs_work(int socket, const char *shared_folder) {
    g_autoptr(GVariant) brief = receive_variant(socket, BRIEF_TYPE);
    if (!brief)
        return;
    gboolean all;
    guint32 timeout;
    g_autofree const char **header_folders = NULL;
    g_variant_get(brief, "(bu^a&ay)", &all, &timeout, &header_folders);
    rs_request request = {.all = all,
                          .header_folders = header_folders,
                          .shared_folder = shared_folder,
                          .in_worker = true};
    g_thread_unref(g_thread_new("limits", watch, GINT_TO_POINTER(socket)));
    rs_sender *sender = rs_sender_new();
    while (answer(socket, request, timeout, sender))
        continue;
    rs_sender_free(sender);
}
