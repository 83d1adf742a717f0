/* A batch: every unit of a plan through one scanner, and one model from the results. */
#include "model/build.h"
#include "read/input.h"
#include "scan/scanner.h"

#include <errno.h>
#include <string.h>

/* Also /dev/stdin and /dev/fd/3, whatever they lead to. */
static bool is_stream(const char *path) {
    struct stat file, standard;
    if (!rs_stat_input(path, &file))
        return strcmp(path, RS_STANDARD_INPUT) == 0;
    return !S_ISREG(file.st_mode) || g_str_has_prefix(path, "/dev/fd/") ||
           g_str_has_prefix(path, "/proc/self/") ||
           (rs_stat_input(RS_STANDARD_INPUT, &standard) && standard.st_dev == file.st_dev &&
            standard.st_ino == file.st_ino);
}

/* No worker could open a stream again, so it is read here. Gives a refusal, or NULL. */
static rs_model *submit(rs_scanner *scanner, const rs_unit *unit, void *tag) {
    g_autoptr(GBytes) text = NULL;
    if (is_stream(unit->path) && !(text = rs_load_input(unit->path)))
        return rs_refuse_unloaded(unit->path, errno);
    rs_scanner_submit_unit(scanner, unit, text, tag);
    return NULL;
}

rs_model *rs_scan(const char *const *inputs, size_t count, const rs_options *options) {
    const rs_plan *plan = NULL;
    rs_scanner *scanner = rs_scanner_for_batch(inputs, count, options, &plan);
    size_t total = plan->units.count, done = 0;
    if (total == 0 && plan->problems->complete)
        rs_report(plan->problems, RS_ERROR, "no-input", (rs_location){0},
                  "there is no Objective-C to read; name the files or the folder that holds them");
    g_autofree rs_model **parts = g_new0(rs_model *, total + 1);
    for (size_t i = 0; i < total; i++)
        done += (parts[i] = submit(scanner, plan->units.items[i], &parts[i])) != NULL;
    for (;; done++) {
        if (options && options->progress && total > 0)
            options->progress(done, total, options->progress_data);
        void *place = NULL;
        rs_model *model = rs_scanner_next(scanner, -1, &place);
        if (!model)
            break;
        *(rs_model **)place = model;
    }
    rs_model *model = rs_scanner_merge(scanner, (const rs_model *const *)parts, total);
    for (size_t i = 0; i < total; i++)
        rs_model_free(parts[i]);
    rs_scanner_free(scanner);
    return model;
}
