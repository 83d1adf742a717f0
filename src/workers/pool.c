#include "workers/pool.h"

#include "model/build.h"
#include "read/input.h"
#include "workers/transport.h"
#include "workers/worker.h"

#include <errno.h>
#include <poll.h>
#include <signal.h>
#include <sys/wait.h>

enum { MOST_WORKERS = 256 };

struct job {
    const rs_unit *unit;
    GBytes *text;
    void *tag;
};

struct seat {
    rs_worker worker;
    struct job *job; /* NULL while idle */
    bool outdated;   /* it has the old settings */
};

struct rs_pool {
    rs_request request;
    unsigned timeout;
    GQueue urgent, waiting;
    rs_commons *commons; /* may be NULL */
    int start_error;     /* why the last worker did not start */
    size_t seat_count;
    struct seat seats[];
};

rs_pool *rs_pool_new(const rs_options *options) {
    size_t count = MIN(options->jobs ? options->jobs : g_get_num_processors(), MOST_WORKERS);
    rs_pool *pool = g_malloc0(sizeof *pool + count * sizeof *pool->seats);
    pool->request.all = options->all;
    pool->commons = rs_commons_new();
    pool->timeout = options->timeout ? options->timeout : RS_DEFAULT_TIMEOUT;
    pool->seat_count = count;
    return pool;
}

static void free_job(void *data) {
    struct job *job = data;
    g_bytes_unref(job->text);
    g_free(job);
}

void rs_pool_free(rs_pool *pool) {
    for (struct seat *seat = pool->seats; seat < pool->seats + pool->seat_count; seat++) {
        if (seat->job)
            kill(seat->worker.process, SIGKILL);
        else if (seat->worker.process)
            rs_worker_dismiss(&seat->worker);
        g_clear_pointer(&seat->job, free_job);
    }
    for (struct seat *seat = pool->seats; seat < pool->seats + pool->seat_count; seat++)
        if (seat->worker.process)
            rs_worker_reap(&seat->worker);
    g_queue_clear_full(&pool->urgent, free_job);
    g_queue_clear_full(&pool->waiting, free_job);
    rs_commons_free(pool->commons);
    g_free(pool);
}

void rs_pool_use_header_folders(rs_pool *pool, const char *const *folders) {
    pool->request.header_folders = folders;
    for (struct seat *seat = pool->seats; seat < pool->seats + pool->seat_count; seat++)
        seat->outdated = true;
}

static GQueue *next_queue(rs_pool *pool) {
    return pool->urgent.length ? &pool->urgent : &pool->waiting;
}

static bool start_worker(rs_pool *pool, struct seat *empty) {
    int siblings[MOST_WORKERS];
    size_t count = 0;
    for (struct seat *seat = pool->seats; seat < pool->seats + pool->seat_count; seat++)
        if (seat->worker.process)
            siblings[count++] = seat->worker.socket;
    empty->outdated = false;
    bool started = rs_worker_start(&empty->worker, &pool->request, pool->timeout, siblings, count);
    pool->start_error = errno;
    return started;
}

static bool give_job(rs_pool *pool, struct seat *seat, const struct job *job) {
    if (seat->worker.process) {
        /* One that died while idle must not cost the job. */
        if (!seat->outdated && rs_worker_ask(&seat->worker, job->unit, job->text))
            return true;
        rs_worker_dismiss(&seat->worker);
        rs_worker_reap(&seat->worker);
    }
    if (!start_worker(pool, seat))
        return false;
    rs_worker_ask(&seat->worker, job->unit, job->text); /* a death shows as a missing answer */
    return true;
}

static void hand_out_jobs(rs_pool *pool) {
    for (struct seat *seat = pool->seats; seat < pool->seats + pool->seat_count; seat++) {
        GQueue *queue = next_queue(pool);
        if (!seat->job && queue->length && give_job(pool, seat, g_queue_peek_head(queue)))
            seat->job = g_queue_pop_head(queue);
    }
}

void rs_pool_submit(rs_pool *pool, const rs_unit *unit, GBytes *text, void *tag) {
    struct job *added = g_new(struct job, 1);
    *added = (struct job){unit, text ? g_bytes_ref(text) : NULL, tag};
    g_queue_push_tail(text ? &pool->urgent : &pool->waiting, added);
    hand_out_jobs(pool);
}

static rs_model *explain_death(const rs_pool *pool, const char *path, int status) {
    int signal = WIFSIGNALED(status) ? WTERMSIG(status) : 0;
    if (signal == SIGALRM)
        return rs_refuse(path, "reader-timeout",
                         "not read within %u s; allow more with --timeout, or leave the file out",
                         pool->timeout);
    /* Out of memory, GLib traps, LLVM aborts and the kernel kills. */
    bool starved = signal == SIGTRAP || signal == SIGABRT || signal == SIGKILL;
    return rs_refuse(path, "reader-crashed",
                     "the process that read it crashed (%s); the usual cause is %s, or leave the "
                     "file out",
                     signal ? g_strsignal(signal) : "it exited",
                     starved ? "a lack of memory, so allow more, lower --jobs"
                             : "an expression thousands of levels deep, so simplify that");
}

static rs_model *finish(struct job *job, rs_model *model, void **tag) {
    g_autofree char *key = rs_unit_key(job->unit);
    RS_EACH (file, model->files)
        file->unit = rs_copy(model->arena, key);
    if (tag)
        *tag = job->tag;
    free_job(job);
    return model;
}

static rs_model *collect(rs_pool *pool, struct seat *seat, void **tag) {
    struct job *done = g_steal_pointer(&seat->job);
    g_autoptr(GBytes) answer = rs_receive_bytes(seat->worker.socket);
    if (!answer)
        return finish(done, explain_death(pool, done->unit->path, rs_worker_reap(&seat->worker)),
                      tag);
    hand_out_jobs(pool); /* first, so that the worker does not wait for the unpacking */
    return finish(done, rs_unpack_model(answer, pool->commons), tag);
}

rs_model *rs_pool_next(rs_pool *pool, int wake_fd, void **tag) {
    hand_out_jobs(pool);
    /* poll() passes over a negative descriptor. */
    struct pollfd watched[MOST_WORKERS + 1];
    bool busy = false;
    for (size_t i = 0; i < pool->seat_count; i++) {
        const struct seat *seat = &pool->seats[i];
        watched[i] = (struct pollfd){seat->job ? seat->worker.socket : -1, POLLIN};
        busy |= seat->job != NULL;
    }
    watched[pool->seat_count] = (struct pollfd){wake_fd, POLLIN};

    struct job *stranded = busy ? NULL : g_queue_pop_head(next_queue(pool));
    if (stranded)
        return finish(stranded,
                      rs_refuse(stranded->unit->path, "no-worker",
                                "cannot start a process to read it: %s; free some, or raise the "
                                "limit with ulimit",
                                g_strerror(pool->start_error)),
                      tag);
    if (!busy && wake_fd < 0)
        return NULL;
    while (poll(watched, pool->seat_count + 1, -1) < 0)
        if (errno != EINTR && errno != EAGAIN)
            g_error("poll: %s", g_strerror(errno));
    for (size_t i = 0; i < pool->seat_count; i++)
        if (watched[i].revents)
            return collect(pool, &pool->seats[i], tag);
    return NULL;
}
