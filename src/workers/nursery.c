/* Both ends of the nursery: finding and starting it, and its loop of forking and reaping. */
#include "workers/nursery.h"

#include "read/clang/library.h"
#include "workers/worker.h"

#include <dlfcn.h>
#include <errno.h>
#include <fcntl.h>
#include <ftw.h>
#include <rewrite-scan/scan.h>
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/resource.h>
#include <sys/socket.h>
#include <sys/wait.h>
#include <unistd.h>
#ifdef __APPLE__
#include <mach-o/dyld.h>
#endif

#ifndef __has_feature
#define __has_feature(name) 0
#endif
#if defined(__SANITIZE_ADDRESS__) || __has_feature(address_sanitizer)
#include <sanitizer/lsan_interface.h>
#define CHECK_LEAKS() __lsan_do_leak_check()
#else
#define CHECK_LEAKS() (void)0
#endif

/* The version keeps a library from talking to the program of another release. */
#define NURSERY_ARGUMENT "--nursery-" RS_VERSION

/* A request is one int: the worker to reap, or one of these with the new worker's socket attached.
 * The answer is one int too: the status, or the new process, or -errno. */
enum { FORK = 0, FORK_WITH_LIBCLANG = -1 };

typedef union {
    struct cmsghdr header;
    char room[64];
} attachment;

void rs_exit(int status) {
    CHECK_LEAKS();
    _exit(status);
}

/* ---- In the nursery, whose standard input is its socket ---- */

static void set_interrupts(void (*handler)(int)) {
    signal(SIGINT, handler);
    signal(SIGTERM, handler);
    signal(SIGHUP, handler);
}

static int fork_worker(int socket, const char *shared_folder) {
    pid_t process = socket < 0 ? -1 : fork();
    if (process == 0) {
        dup2(STDOUT_FILENO, STDIN_FILENO); /* /dev/null */
        set_interrupts(SIG_DFL);
        rs_work(socket, shared_folder);
        rs_exit(0);
    }
    int error = socket < 0 ? EMFILE : errno;
    close(socket);
    return process > 0 ? process : -error;
}

static int wait_for(pid_t process) {
    int status = 0;
    while (waitpid(process, &status, 0) < 0 && errno == EINTR)
        continue;
    return status;
}

static bool serve_request(const char *shared_folder) {
    int request = 0, socket = -1, answer = 0;
    attachment attached = {0};
    struct msghdr message = {.msg_iov = &(struct iovec){&request, sizeof request},
                             .msg_iovlen = 1,
                             .msg_control = &attached,
                             .msg_controllen = sizeof attached};
    if (recvmsg(STDIN_FILENO, &message, MSG_WAITALL) != sizeof request)
        return false;
    if (attached.header.cmsg_type == SCM_RIGHTS)
        memcpy(&socket, CMSG_DATA(&attached.header), sizeof socket);
    if (request == FORK_WITH_LIBCLANG)
        rs_libclang_problem();
    if (request > 0) {
        kill(request, SIGKILL);
        answer = wait_for(request);
    } else {
        answer = fork_worker(socket, shared_folder);
    }
    return rs_send_all(STDIN_FILENO, &answer, sizeof answer);
}

static int remove_entry(const char *path, G_GNUC_UNUSED const struct stat *file,
                        G_GNUC_UNUSED int kind, G_GNUC_UNUSED struct FTW *place) {
    remove(path);
    return 0;
}

/* It ends when the host closes its socket or dies, and not at an interrupt, so that it can always
 * remove the folder. */
static void run_nursery(void) {
    enum { OPEN_FOLDERS = 8 };
    set_interrupts(SIG_IGN);
    signal(SIGCHLD, SIG_DFL);
    setrlimit(RLIMIT_CORE, &(struct rlimit){0, 0});
    g_autofree char *shared_folder = g_dir_make_tmp("rewrite-scan-XXXXXX", NULL);
    while (serve_request(shared_folder))
        continue;
    while (wait(NULL) > 0)
        continue;
    if (shared_folder)
        nftw(shared_folder, remove_entry, OPEN_FOLDERS, FTW_DEPTH | FTW_PHYS);
}

static bool is_program;

void rs_start_program(char **arguments) {
    is_program = true;
    /* A thread for each parse costs its stack and a heap arena, and protects nothing. */
    g_setenv("LIBCLANG_NOTHREADS", "1", false);
    if (arguments[0] && g_strcmp0(arguments[1], NURSERY_ARGUMENT) == 0) {
        run_nursery();
        rs_exit(0);
    }
}

/* ---- In the host ---- */

bool rs_is_program(void) {
    return is_program;
}

static char *own_executable(void) {
#ifdef __APPLE__
    char path[PATH_MAX];
    return _NSGetExecutablePath(path, &(uint32_t){sizeof path}) == 0 ? realpath(path, NULL) : NULL;
#else
    return realpath("/proc/self/exe", NULL);
#endif
}

/* A library finds it beside itself, as in a build folder, or where it is installed. */
static void *find_program(G_GNUC_UNUSED void *nothing) {
    if (is_program)
        return own_executable();
    Dl_info library = {0};
    dladdr(&is_program, &library);
    g_autofree char *real = library.dli_fname ? realpath(library.dli_fname, NULL) : NULL;
    g_autofree char *folder = g_path_get_dirname(real ? real : "/");
    static const char *const places[] = {".", RS_LIBDIR_TO_BINDIR};
    for (size_t i = 0; i < G_N_ELEMENTS(places); i++) {
        g_autofree char *path = g_build_filename(folder, places[i], "rewrite-scan", NULL);
        if (g_file_test(path, G_FILE_TEST_IS_REGULAR))
            return g_steal_pointer(&path);
    }
    return g_find_program_in_path("rewrite-scan");
}

const char *rs_worker_program(void) {
    static GOnce once = G_ONCE_INIT;
    return g_once(&once, find_program, NULL);
}

static bool fail(GError **error, const char *cause) {
    g_set_error_literal(error, G_SPAWN_ERROR, G_SPAWN_ERROR_FAILED, cause);
    return false;
}

/* They are clear of 0, 1 and 2, which may have been closed, and of programs that are run later. */
static bool make_sockets(int ends[2], GError **error) {
    int made[2];
    if (socketpair(AF_UNIX, SOCK_STREAM, 0, made) != 0)
        return fail(error, g_strerror(errno));
    for (int i = 0; i < 2; i++) {
        ends[i] = fcntl(made[i], F_DUPFD_CLOEXEC, STDERR_FILENO + 1);
        close(made[i]);
    }
    return true;
}

static bool start(rs_child *nursery, GError **error) {
    const char *const command[] = {rs_worker_program(), NURSERY_ARGUMENT, NULL};
    int ends[2] = {-1, -1};
    if (!command[0])
        return fail(error, "the program rewrite-scan is not installed with the library");
    if (!make_sockets(ends, error))
        return false;
    bool started = g_spawn_async_with_pipes_and_fds(
        NULL, command, NULL, G_SPAWN_DO_NOT_REAP_CHILD | G_SPAWN_STDOUT_TO_DEV_NULL, NULL, NULL,
        ends[1], -1, -1, NULL, NULL, 0, &nursery->process, NULL, NULL, NULL, error);
    close(ends[1]);
    if (started)
        nursery->socket = ends[0];
    else
        close(ends[0]);
    return started;
}

static bool ask(const rs_child *nursery, int request, int socket, int *answer) {
    attachment attached = {.header = {.cmsg_len = CMSG_LEN(sizeof socket),
                                      .cmsg_level = SOL_SOCKET,
                                      .cmsg_type = SCM_RIGHTS}};
    memcpy(CMSG_DATA(&attached.header), &socket, sizeof socket);
    struct msghdr message = {.msg_iov = &(struct iovec){&request, sizeof request},
                             .msg_iovlen = 1,
                             .msg_control = socket < 0 ? NULL : &attached,
                             .msg_controllen = socket < 0 ? 0 : CMSG_SPACE(sizeof socket)};
    return nursery->process && sendmsg(nursery->socket, &message, MSG_NOSIGNAL) == sizeof request &&
           rs_receive_all(nursery->socket, answer, sizeof *answer);
}

bool rs_nursery_fork(rs_child *nursery, bool with_libclang, rs_child *worker, GError **error) {
    int ends[2] = {-1, -1}, answer = 0;
    if ((!nursery->process && !start(nursery, error)) || !make_sockets(ends, error))
        return false;
    bool answered = ask(nursery, with_libclang ? FORK_WITH_LIBCLANG : FORK, ends[1], &answer);
    close(ends[1]);
    if (answered && answer > 0) {
        *worker = (rs_child){answer, ends[0]};
        return true;
    }
    close(ends[0]);
    if (answered)
        return fail(error, g_strerror(-answer));
    rs_nursery_stop(nursery);
    return fail(error, "the program rewrite-scan ended at once, or is of another version");
}

int rs_nursery_reap(rs_child *nursery, rs_child *worker) {
    int status = 0;
    ask(nursery, worker->process, -1, &status);
    rs_child_dismiss(worker);
    return status;
}

void rs_child_dismiss(rs_child *child) {
    shutdown(child->socket, SHUT_RDWR); /* a fork of the host may hold a copy */
    close(child->socket);
    *child = (rs_child){0};
}

void rs_nursery_stop(rs_child *nursery) {
    pid_t process = nursery->process;
    if (process) {
        rs_child_dismiss(nursery);
        wait_for(process);
    }
}
