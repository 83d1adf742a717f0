/* A batch: which inputs, in which order; reading them; and one model from the results. */
#include "model/build.h"
#include "read/input.h"
#include "scan/scanner.h"

#include <errno.h>
#include <string.h>

/* Also /dev/stdin, whatever it leads to. */
static bool is_stream(const char *path) {
    struct stat file, standard;
    if (!rs_stat_input(path, &file))
        return strcmp(path, RS_STANDARD_INPUT) == 0;
    return !S_ISREG(file.st_mode) ||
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
    rs_scanner *scanner = rs_scanner_new(options);
    const rs_plan *plan = rs_scanner_plan(scanner, inputs, count);
    size_t total = plan->units.count, done = 0;
    if (total == 0 && plan->problems->complete)
        rs_report(plan->problems, RS_ERROR, "no-input", (rs_location){0},
                  "there is no Objective-C to read; name the files or the folder that holds them");
    /* The last part stands for the plan, in case there is no unit. */
    g_autofree rs_model **parts = g_new0(rs_model *, total + 1);
    parts[total] = rs_model_new();
    parts[total]->plan = plan->link;
    rs_arena_keep(parts[total]->arena, plan->problems->arena);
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
    rs_scanner_free(scanner);

    rs_model *model = rs_model_merge((const rs_model *const *)parts, total + 1);
    for (size_t i = 0; i <= total; i++)
        rs_model_free(parts[i]);
    return model;
}
