/* Jobs wait in a queue, and go to the cache or to a free seat, each of which has one worker. */
#include "workers/pool.h"

#include "base/options.h"
#include "model/build.h"
#include "read/clang/library.h"
#include "read/input.h"
#include "workers/cache.h"
#include "workers/nursery.h"
#include "workers/worker.h"

#include <poll.h>
#include <signal.h>
#include <unistd.h>

enum { MOST_WORKERS = 256 };

/* A cancelled job may run this long, as a worker that has read its headers is worth keeping. */
enum { GRACE_MILLISECONDS = 1000 };

typedef struct {
    rs_arena *arena; /* holds the job */
    rs_unit unit;
    const rs_reader *reader;
    GBytes *text;
    void *tag;
    gint64 queued_at, started_at;
    bool cancelled;
    bool is_saved;   /* its text is what the file holds, as when an editor has just opened it */
    rs_model *model; /* once it is done */
} job;

typedef struct {
    rs_child worker;
    bool has_libclang;
    job *job; /* NULL while idle */
} seat;

struct rs_pool {
    rs_request request; /* what all units have in common */
    rs_arena *folders;  /* holds its header folders */
    unsigned timeout;
    bool wants_cache, may_read_here, watches;
    GQueue urgent, waiting, done;
    rs_commons *commons;
    rs_disk *disk;
    rs_cache *cache; /* may be NULL */
    bool disk_is_old;
    gint64 asked_at; /* of the latest job */
    rs_child nursery;
    gint64 nursery_started_at;
    bool nursery_is_old; /* its workers may remember headers that have changed */
    size_t seat_count;
    seat seats[];
};

#define EACH_SEAT(item, pool)                                                                      \
    for (seat * (item) = (pool)->seats; (item) < (pool)->seats + (pool)->seat_count; (item)++)

rs_pool *rs_pool_new(const rs_options *options, bool watches) {
    size_t count = MIN(options->jobs ? options->jobs : g_get_num_processors(), MOST_WORKERS);
    rs_pool *pool = g_malloc0(sizeof *pool + count * sizeof *pool->seats);
    pool->request.all = options->all;
    pool->timeout = options->timeout ? options->timeout : RS_DEFAULT_TIMEOUT;
    pool->wants_cache = !rs_option(options->named, "no-cache");
    pool->may_read_here = rs_is_program() && !watches && !options->timeout;
    pool->watches = watches;
    pool->commons = rs_commons_new();
    pool->disk = rs_disk_new();
    pool->seat_count = count;
    return pool;
}

static void free_job(void *data) {
    job *ended = data;
    g_bytes_unref(ended->text);
    rs_model_free(ended->model);
    rs_arena_free(ended->arena);
}

/* The jobs that were running go back to their queues. */
static void stop_workers(rs_pool *pool) {
    EACH_SEAT (place, pool) {
        job *running = g_steal_pointer(&place->job);
        if (running)
            rs_nursery_reap(&pool->nursery, &place->worker);
        else if (place->worker.process)
            rs_child_dismiss(&place->worker);
        if (running && running->cancelled)
            free_job(running);
        else if (running)
            g_queue_push_head(running->text ? &pool->urgent : &pool->waiting, running);
    }
}

void rs_pool_free(rs_pool *pool) {
    stop_workers(pool);
    if (pool->cache)
        rs_cache_flush(pool->cache);
    rs_nursery_stop(&pool->nursery);
    g_queue_clear_full(&pool->urgent, free_job);
    g_queue_clear_full(&pool->waiting, free_job);
    g_queue_clear_full(&pool->done, free_job);
    rs_cache_free(pool->cache);
    rs_disk_free(pool->disk);
    rs_commons_free(pool->commons);
    rs_arena_free(pool->folders);
    g_free(pool);
}

/* ---- What has changed on disk ---- */

void rs_pool_use_header_folders(rs_pool *pool, const rs_names *folders) {
    rs_arena_free(pool->folders);
    pool->folders = rs_arena_new();
    pool->request.header_folders = rs_copy_words(pool->folders, folders->items, folders->count);
    rs_disk_use_header_folders(pool->disk, pool->request.header_folders);
    pool->nursery_is_old = true;
}

void rs_pool_look_again(rs_pool *pool) {
    pool->disk_is_old = true;
}

static rs_disk *current_disk(rs_pool *pool) {
    if (pool->disk_is_old)
        rs_disk_look_again(pool->disk);
    pool->disk_is_old = false;
    return pool->disk;
}

/* Never 0, which stands for headers that changed while they were read. */
static uint64_t headers_stamp(rs_disk_state state) {
    return state.hash.halves[0] | 1;
}

bool rs_pool_is_stale(rs_pool *pool, const rs_file *file) {
    bool stale = file->footprints.count > 0 &&
                 file->headers_stamp != headers_stamp(rs_disk_footprints(current_disk(pool), file));
    pool->nursery_is_old |= stale;
    return stale;
}

/* ---- Queueing ---- */

static void hand_out_jobs(rs_pool *pool);

void rs_pool_submit(rs_pool *pool, const rs_unit *unit, GBytes *text, void *tag) {
    rs_arena *arena = rs_arena_new();
    job *added = RS_COPY(arena, (&(job){arena, *unit, rs_reader_of(unit->path, text),
                                        text ? g_bytes_ref(text) : NULL, tag}));
    added->queued_at = g_get_real_time();
    added->unit.path = rs_copy_bytes(arena, unit->path);
    added->unit.arch = rs_copy_bytes(arena, unit->arch);
    added->unit.flags = rs_copy_word_list(arena, unit->flags);
    g_queue_push_tail(text ? &pool->urgent : &pool->waiting, added);
    pool->disk_is_old = true;
    pool->asked_at = g_get_monotonic_time();
    if (pool->watches) /* a batch has more to queue, and then asks for the answers */
        hand_out_jobs(pool);
}

static void drop_tagged(GQueue *queue, const void *tag) {
    for (GList *link = queue->head, *next; link; link = next) {
        next = link->next;
        if (((job *)link->data)->tag == tag) {
            free_job(link->data);
            g_queue_delete_link(queue, link);
        }
    }
}

void rs_pool_cancel(rs_pool *pool, void *tag) {
    drop_tagged(&pool->urgent, tag);
    drop_tagged(&pool->waiting, tag);
    drop_tagged(&pool->done, tag);
    EACH_SEAT (place, pool)
        if (place->job && place->job->tag == tag)
            place->job->cancelled = true;
}

/* `headers_read_at` is when its reader began to look at headers. */
static void finish(rs_pool *pool, job *ended, rs_model *model, gint64 headers_read_at) {
    ended->model = model;
    if (ended->cancelled) {
        free_job(ended);
        return;
    }
    g_autofree char *key = rs_unit_key(&ended->unit);
    const char *unit = rs_copy(model->arena, key);
    RS_EACH (file, model->files) {
        file->unit = unit;
        if (pool->watches && file->footprints.count > 0) {
            rs_disk_state state = rs_disk_footprints(current_disk(pool), file);
            file->headers_stamp = state.changed_at < headers_read_at ? headers_stamp(state) : 0;
        }
    }
    g_queue_push_tail(&pool->done, ended);
}

/* ---- Handing out ---- */

static bool is_cacheable(const job *candidate) {
    return candidate->reader->cached && (!candidate->text || candidate->is_saved);
}

static rs_model *find_cached(rs_pool *pool, job *next) {
    if (!pool->wants_cache && !pool->cache)
        return NULL;
    if (next->text && next->reader->cached) {
        rs_hash held = rs_hash_of(g_bytes_get_data(next->text, NULL), g_bytes_get_size(next->text));
        rs_hash saved = rs_disk_content(current_disk(pool), next->unit.path).hash;
        next->is_saved = rs_hash_equal(&held, &saved);
    }
    if (!is_cacheable(next))
        return NULL;
    rs_disk *disk = current_disk(pool);
    if (pool->wants_cache)
        pool->cache = rs_cache_new(pool->commons, disk, pool->request.all);
    pool->wants_cache = false;
    return pool->cache ? rs_cache_find(pool->cache, &next->unit) : NULL;
}

static void end_at_cut_file(G_GNUC_UNUSED int signal) {
    static const char message[] =
        "rewrite-scan: error: the input was written while it was read; try again\n";
    G_GNUC_UNUSED ssize_t written = write(STDERR_FILENO, message, sizeof message - 1);
    _exit(2);
}

/* The program reads a lone file itself, if its reader is tame. Not a text that is large enough to
 * exhaust memory, though, as then someone must be left to say so. */
static rs_model *read_here(const rs_pool *pool, const job *only) {
    enum { ORDINARY_SIZE = 8 << 20 };
    if (!pool->may_read_here || pool->urgent.length + pool->waiting.length > 0 ||
        !only->reader->tame)
        return NULL;
    struct stat file = {.st_size = only->text ? (off_t)g_bytes_get_size(only->text) : 0};
    if (!only->text)
        rs_stat_input(only->unit.path, &file);
    if (!(only->reader->shows & RS_SHOWS_LINES))
        signal(SIGBUS, end_at_cut_file); /* it is mapped */
    else if (file.st_size > ORDINARY_SIZE)
        return NULL;
    if (only->reader->needs_libclang)
        rs_libclang_preload();
    rs_request request = pool->request;
    request.unit = &only->unit;
    return rs_read_unit(request, only->text);
}

static bool start_worker(rs_pool *pool, seat *place, bool with_libclang, GError **error) {
    if (place->worker.process)
        rs_nursery_reap(&pool->nursery, &place->worker);
    bool first = !pool->nursery.process;
    if (!rs_nursery_fork(&pool->nursery, with_libclang, &place->worker, error))
        return false;
    if (first)
        pool->nursery_started_at = g_get_real_time();
    place->has_libclang = with_libclang;
    rs_worker_brief(place->worker.socket, &pool->request, pool->timeout);
    return true;
}

static bool give_job(rs_pool *pool, seat *place, job *next, GError **error) {
    bool with_libclang = next->reader->needs_libclang;
    next->started_at = g_get_real_time();
    /* One that died while idle must not cost the job. */
    if (!place->worker.process || (with_libclang && !place->has_libclang) ||
        !rs_worker_ask(place->worker.socket, &next->unit, next->text, pool->asked_at)) {
        if (!start_worker(pool, place, with_libclang, error))
            return false;
        next->started_at = g_get_real_time();
        rs_worker_ask(place->worker.socket, &next->unit, next->text,
                      pool->asked_at); /* a death shows later */
    }
    place->job = next;
    return true;
}

static bool is_busy(rs_pool *pool) {
    EACH_SEAT (place, pool)
        if (place->job)
            return true;
    return false;
}

/* Takes one job from the queue. False if there is none, or it has to wait. */
static bool dispatch(rs_pool *pool, seat *place) {
    GQueue *queue = pool->urgent.length ? &pool->urgent : &pool->waiting;
    job *next = g_queue_pop_head(queue);
    if (!next)
        return false;
    rs_model *model = find_cached(pool, next);
    model = model ? model : read_here(pool, next);
    pool->may_read_here = false;
    g_autoptr(GError) error = NULL;
    if (!model && give_job(pool, place, next, &error))
        return true;
    if (!model && is_busy(pool)) {
        g_queue_push_head(queue, next);
        return false;
    }
    finish(pool, next,
           model ? model
                 : rs_refuse(next->unit.path, "no-worker",
                             "cannot start a process to read it: %s; check the installation, and "
                             "the limits that ulimit shows",
                             error->message),
           G_MAXINT64);
    return true;
}

/* It stops after a few answers from the cache, so that the caller stays responsive. */
static void hand_out_jobs(rs_pool *pool) {
    enum { MOST_AHEAD = 8 };
    if (pool->nursery_is_old) {
        stop_workers(pool);
        rs_nursery_stop(&pool->nursery);
        pool->nursery_is_old = false;
    }
    EACH_SEAT (place, pool)
        while (!place->job && pool->done.length < MOST_AHEAD)
            if (!dispatch(pool, place))
                return;
}

/* ---- Collecting ---- */

static void collect(rs_pool *pool, seat *place) {
    job *ended = g_steal_pointer(&place->job);
    g_autoptr(GBytes) blobs = rs_receive_message(place->worker.socket);
    g_autoptr(GBytes) bytes = blobs ? rs_receive_message(place->worker.socket) : NULL;
    int status = bytes ? 0 : rs_nursery_reap(&pool->nursery, &place->worker);
    /* A text was compared with its file at some time since it was queued. */
    rs_read_times times = {ended->text ? ended->queued_at : ended->started_at,
                           pool->nursery_started_at};
    hand_out_jobs(pool); /* first, so that the worker does not wait for the unpacking */

    g_autoptr(GPtrArray) used = g_ptr_array_new();
    rs_model *model = NULL;
    if (bytes &&
        rs_commons_add(pool->commons, g_bytes_get_data(blobs, NULL), g_bytes_get_size(blobs), NULL))
        model = rs_unpack_model(pool->commons, g_bytes_get_data(bytes, NULL),
                                g_bytes_get_size(bytes), used);
    if (model && pool->cache && is_cacheable(ended))
        rs_cache_offer(pool->cache, &ended->unit, model, bytes, used, times);
    finish(pool, ended, model ? model : rs_explain_death(ended->unit.path, status, pool->timeout),
           times.headers);
}

/* Gives how many milliseconds the next of them has left, or -1 if there is none. */
static int stop_cancelled(rs_pool *pool) {
    int soonest = -1;
    EACH_SEAT (place, pool) {
        if (!place->job || !place->job->cancelled)
            continue;
        int left =
            (int)CLAMP(GRACE_MILLISECONDS - (g_get_real_time() - place->job->started_at) / 1000, 0,
                       GRACE_MILLISECONDS);
        soonest = soonest < 0 ? left : MIN(soonest, left);
        if (left == 0) {
            rs_nursery_reap(&pool->nursery, &place->worker);
            free_job(g_steal_pointer(&place->job));
        }
    }
    return soonest;
}

/* False if `wake_fd` became readable, and no worker is done. */
static bool wait_for_answers(rs_pool *pool, int wake_fd) {
    int patience = stop_cancelled(pool);
    struct pollfd watched[MOST_WORKERS + 1]; /* poll() passes over a negative descriptor */
    for (size_t i = 0; i < pool->seat_count; i++)
        watched[i] =
            (struct pollfd){pool->seats[i].job ? pool->seats[i].worker.socket : -1, POLLIN};
    watched[pool->seat_count] = (struct pollfd){wake_fd, POLLIN};
    if (poll(watched, pool->seat_count + 1, patience) < 0)
        return true;
    for (size_t i = 0; i < pool->seat_count; i++) {
        if (watched[i].revents) {
            collect(pool, &pool->seats[i]);
            return true;
        }
    }
    return watched[pool->seat_count].revents == 0;
}

/* One worker is enough for edits, and with an SDK each holds about 100 MB. */
static void rest(rs_pool *pool) {
    if (pool->cache)
        rs_cache_flush(pool->cache);
    EACH_SEAT (place, pool)
        if (place != pool->seats && place->worker.process)
            rs_nursery_reap(&pool->nursery, &place->worker);
}

rs_model *rs_pool_next(rs_pool *pool, int wake_fd, void **tag) {
    for (hand_out_jobs(pool); pool->done.length == 0; hand_out_jobs(pool)) {
        if (!is_busy(pool) && wake_fd < 0)
            return NULL;
        if (!wait_for_answers(pool, wake_fd))
            return NULL;
    }
    job *ended = g_queue_pop_head(&pool->done);
    rs_model *model = g_steal_pointer(&ended->model);
    if (tag)
        *tag = ended->tag;
    free_job(ended);
    if (pool->watches && !is_busy(pool) && pool->waiting.length == 0)
        rest(pool);
    return model;
}
