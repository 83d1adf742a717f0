#include "model/build.h"
#include "rewritten/reader.h"

#include <rewrite-scan/scan.h>
#ifdef RS_HAVE_SOURCE
#include "source/reader.h"
#endif

static rs_model *read_file(const char *path, const rs_options *options) {
    g_autofree char *text = NULL;
    rs_request request = {.path = path, .all = options->all, .clang_flags = options->clang_flags};
    if (g_file_get_contents(g_str_equal(path, "-") ? "/dev/stdin" : path, &text, &request.length,
                            NULL) &&
        request.length) {
        request.text = text;
        if (g_str_has_suffix(path, ".m") || g_str_has_suffix(path, ".mm")) {
#ifdef RS_HAVE_SOURCE
            return rs_read_source(&request);
#endif
        } else {
#ifdef RS_HAVE_REWRITTEN
            return rs_read_rewritten(&request);
#endif
        }
    }
    rs_model *model = rs_model_new();
    rs_report(model, RS_ERROR, "unreadable-input", (rs_location){rs_copy(model, path)},
              "cannot be read");
    return model;
}

#define TAKE(list)                                                                                 \
    RS_EACH (item, part->list) {                                                                   \
        item->input = i;                                                                           \
        RS_APPEND(model, model->list, item);                                                       \
    }

rs_model *rs_scan(const char *const *inputs, size_t count, const rs_options *options) {
    rs_model *model = rs_model_new();
    for (size_t i = 0; i < count; i++) {
        rs_model *part = read_file(inputs[i], options);
        rs_model_retain(model, part);
        model->complete &= part->complete;
        TAKE(classes) TAKE(categories) TAKE(extensions) TAKE(protocols) TAKE(blocks);
        RS_EACH (item, part->files)
            RS_APPEND(model, model->files, item);
        RS_EACH (item, part->functions)
            RS_APPEND(model, model->functions, item);
        RS_EACH (item, part->diagnostics)
            RS_APPEND(model, model->diagnostics, item);
        rs_model_free(part);
    }
    return model;
}
