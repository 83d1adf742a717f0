/* Reading inputs into a model. */
#ifndef REWRITE_SCAN_SCAN_H
#define REWRITE_SCAN_SCAN_H

#include <rewrite-scan/model.h>

#ifdef __cplusplus
extern "C" {
#endif

#define RS_COMPILE_COMMANDS "compile_commands.json"
#define RS_SETTINGS_FILE ".rewrite-scan"
#define RS_DEFAULT_TIMEOUT 120

/* All zero gives the defaults. */
typedef struct {
    bool all;                       /* the SDK's declarations too */
    unsigned jobs;                  /* worker processes; 0 for one per core */
    unsigned timeout;               /* seconds that a worker may spend on one file */
    const char *const *clang_flags; /* for source inputs; ends with NULL */
    const char *build_folder;       /* the folder that holds compile_commands.json */
    const char *link_order;         /* a file that lists the inputs in link order */
    void (*progress)(size_t done, size_t total, void *data);
    void *progress_data;
    /* Further options, as the command line has them: "target=App", "exclude=*Tests.m", "no-cache".
     * Ends with NULL. New options come here, so that this struct keeps its size. */
    const char *const *named;
} rs_options;

/* Reads files, folders and "-" into one model. Never NULL: a failure is a diagnostic, and
 * `complete` is then false. With no inputs, it reads what the link order or the build lists.
 * `options` may be NULL. Threads may call it at the same time. */
RS_API rs_model *rs_scan(const char *const *inputs, size_t count, const rs_options *options);

/* One model from several, in link order; docs/model.md gives the rules. The parts stay the
 * caller's, to free at any time. */
RS_API rs_model *rs_model_merge(const rs_model *const *parts, size_t count);

/* One of the model's programs as a model of its own: its files only, in load order, and without
 * what the linker drops. `model` stays the caller's, to free at any time. */
RS_API rs_model *rs_model_link(const rs_model *model, const rs_program *program);

/* Whether the model has a class of that name, or a category or extension on one. */
RS_API bool rs_model_has_class(const rs_model *model, const char *name);

/* The class with its categories, extensions and blocks, and the protocols that they adopt.
 * `model` stays the caller's, to free at any time. */
RS_API rs_model *rs_model_select(const rs_model *model, const char *class_name);

/* Worker processes that read one file at a time, for a program that keeps running. Use each
 * scanner from one thread at a time. */
typedef struct rs_scanner rs_scanner;

/* Copies what it needs of `options`, which may be NULL. A build folder or link order that cannot
 * be read is an error in each model. */
RS_API rs_scanner *rs_scanner_new(const rs_options *options);

/* Ends the workers, and forgets the jobs that are left. Accepts NULL. */
RS_API void rs_scanner_free(rs_scanner *scanner);

/* Lists the inputs in `folder` as rs_scan() would, and lets sources find that folder's headers.
 * Add it again when files come or go.
 * The result ends with NULL, and lives until the folder is added again or the scanner is freed. */
RS_API const char *const *rs_scanner_add_folder(rs_scanner *scanner, const char *folder);

/* Queues a file. `text`, if not NULL, is copied and read in place of what is on disk; such a job
 * goes ahead of those without. */
RS_API void rs_scanner_submit(rs_scanner *scanner, const char *path, const char *text,
                              size_t length, void *tag);

/* Forgets the jobs that have this tag, and stops those that run on. */
RS_API void rs_scanner_cancel(rs_scanner *scanner, void *tag);

/* Waits for a job to end, and gives its model and tag. A crash gives a model with an error.
 * NULL once `wake_fd` is readable, or, if `wake_fd` is -1, when no job is left. */
RS_API rs_model *rs_scanner_next(rs_scanner *scanner, int wake_fd, void **tag);

/* Whether `model`, which this scanner gave for `path`, is out of date for another reason than a
 * change to that file: one of its headers has changed, come or gone, or its flags have changed. It
 * sees the disk as it is after the last rs_scanner_add_folder() or rs_scanner_submit(). */
RS_API bool rs_scanner_is_stale(rs_scanner *scanner, const char *path, const rs_model *model);

/* The projects, build settings and lists that say what is compiled. When one of them changes, add
 * the folders again. The result lives until then. */
RS_API const rs_names *rs_scanner_settings_files(rs_scanner *scanner);

/* As rs_model_merge(), but by the projects as they were when a folder was last added, and not as
 * they were when the newest part was read. */
RS_API rs_model *rs_scanner_merge(rs_scanner *scanner, const rs_model *const *parts, size_t count);

/* For the program `rewrite-scan` alone, first in main(): it is its own worker, and this does not
 * return where it was started as one. */
RS_API void rs_start_program(char **arguments);

/* Ends the process as _exit() does, so flush streams first. It skips the teardown of libclang's
 * static objects, which is a good part of a short run. A sanitizer build still checks for leaks. */
RS_API void rs_exit(int status) __attribute__((noreturn));

#ifdef __cplusplus
}
#endif

#endif
