#include "read/readers.h"

#include "abi/runtime_names.h"
#include "model/build.h"
#include "read/input.h"
#include "read/rewritten/reader.h"
#include "read/source/reader.h"
#include "toolchain/platform.h"

#include <errno.h>

enum { IMPORTS_LENGTH = 16 << 10 };

/* Where there is an Apple SDK, it goes in front, so that the user's flags still have the last
 * word. `flags` ends with NULL. */
static void add_sdk(GPtrArray *flags, const rs_request *request) {
    g_autofree char *imports = g_strndup(request->text, MIN(request->length, IMPORTS_LENGTH));
    char *sdk = rs_choose_platform(imports, (const char *const *)flags->pdata).sdk;
    if (sdk) {
        g_ptr_array_insert(flags, 0, g_strdup("-isysroot"));
        g_ptr_array_insert(flags, 1, sdk);
    }
}

static rs_model *read_source(const rs_settings *settings, rs_request request) {
    g_autoptr(GPtrArray) flags = g_ptr_array_new_with_free_func(g_free);
    bool unlisted =
        settings->database && !rs_database_add_flags(settings->database, request.path, flags);
    for (char **flag = settings->clang_flags; flag && *flag; flag++)
        g_ptr_array_add(flags, g_strdup(*flag));
    g_ptr_array_add(flags, NULL);
    add_sdk(flags, &request);
    request.clang_flags = (const char *const *)flags->pdata;
    request.header_folders = (const char *const *)settings->header_folders;

    rs_model *model = rs_read_source(&request);
    rs_add_to_checksum(&model->files.items[0]->checksum, request.text, request.length);
    if (unlisted)
        rs_report(model, RS_WARNING, "no-compile-command",
                  (rs_location){rs_copy(model->arena, request.path)},
                  "not in compile_commands.json, so it is read without the build's flags");
    return model;
}

rs_model *rs_read_input(const rs_settings *settings, const char *path, GBytes *text) {
    g_autoptr(GBytes) bytes = text ? g_bytes_ref(text) : rs_load_input(path);
    if (!bytes)
        return rs_refuse_unloaded(path, errno);
    rs_model *refusal = rs_refuse_unfit(path, bytes);
    if (refusal)
        return refusal;
    rs_request request = {.path = rs_input_name(path),
                          .text = g_bytes_get_data(bytes, NULL),
                          .length = g_bytes_get_size(bytes),
                          .all = settings->all,
                          .own_classes = (const char *const *)settings->own_classes};
    rs_model *model =
        rs_is_source(path) ? read_source(settings, request) : rs_read_rewritten(&request);
    rs_list_protocols_by_runtime_name(model);
    return model;
}
