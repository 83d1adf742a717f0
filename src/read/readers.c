/* The table of readers, and what is done to the result of each. */
#include "read/readers.h"

#include "abi/runtime_names.h"
#include "model/build.h"
#include "read/clang/library.h"
#include "read/input.h"
#include "read/macho/reader.h"
#include "read/rewritten/reader.h"
#include "read/silences.h"
#include "read/source/reader.h"

#include <errno.h>

enum { TEXT = RS_SHOWS_LINES | RS_SHOWS_BODIES | RS_SHOWS_DECLARATIONS };

static bool names_source(const char *path, G_GNUC_UNUSED const char *start,
                         G_GNUC_UNUSED size_t length) {
    return rs_is_source(path);
}

static const rs_reader readers[] = {
    {names_source, rs_read_source, TEXT | RS_SHOWS_ORIGINAL, .needs_libclang = true,
     .cached = true},
    {rs_is_binary, rs_read_macho, .tame = true},
    {NULL, rs_read_rewritten, TEXT | RS_SHOWS_RECORDS, .needs_libclang = true, .tame = true},
};

const rs_reader *rs_reader_of(const char *path, GBytes *text) {
    g_autoptr(GBytes) start = text                 ? g_bytes_ref(text)
                              : rs_is_source(path) ? g_bytes_new("", 0)
                                                   : rs_load_start(path);
    size_t length = 0;
    const char *bytes = g_bytes_get_data(start, &length);
    const rs_reader *reader = readers;
    while (reader->recognises && !reader->recognises(path, bytes, length))
        reader++;
    return reader;
}

char *rs_unit_key(const rs_unit *unit) {
    g_autoptr(GChecksum) sum = g_checksum_new(G_CHECKSUM_MD5);
    g_autofree char *path = g_canonicalize_filename(unit->path, NULL);
    g_autofree char *head =
        g_strdup_printf("%s\n%s\n%d", path, unit->arch ? unit->arch : "", unit->system);
    g_checksum_update(sum, (const guchar *)head, (gssize)strlen(head) + 1);
    for (const char *const *flag = unit->flags; flag && *flag; flag++)
        g_checksum_update(sum, (const guchar *)*flag, (gssize)strlen(*flag) + 1);
    return g_strdup(g_checksum_get_string(sum));
}

/* A binary is mapped, as it may be of any size. Mapping a text saves a copy, but kills the process
 * if the file is cut meanwhile. NULL on failure, with errno set. */
static GBytes *bytes_on_disk(const char *path, const rs_reader *reader, bool in_worker) {
    if (!(reader->shows & RS_SHOWS_LINES))
        return rs_map_input(path);
    GBytes *mapped = in_worker && reader->tame ? rs_map_input(path) : NULL;
    return mapped ? mapped : rs_load_input(path);
}

rs_model *rs_read_unit(rs_request request, GBytes *text) {
    const char *path = request.unit->path;
    const rs_reader *reader = rs_reader_of(path, text);
    g_autoptr(GBytes) bytes =
        text ? g_bytes_ref(text) : bytes_on_disk(path, reader, request.in_worker);
    if (!bytes)
        return rs_refuse_unloaded(path, errno);
    rs_model *refusal = reader->shows & RS_SHOWS_LINES ? rs_refuse_unfit(path, bytes) : NULL;
    if (refusal && request.unit->incidental && (reader->shows & RS_SHOWS_ORIGINAL) &&
        g_str_equal(refusal->diagnostics.items[0]->code, "empty-input")) {
        refusal->diagnostics.items[0]->severity = RS_NOTE; /* it compiles */
        refusal->complete = true;
    }
    if (refusal)
        return refusal;
    request.path = rs_input_name(path);
    request.text = g_bytes_get_data(bytes, &request.length);
    rs_model *model = reader->read(&request);
    if (reader->needs_libclang && rs_libclang_was_missed()) {
        rs_model_free(model);
        model = rs_refuse(path, "no-libclang", "%s", rs_libclang_problem());
        model->diagnostics.items[0]->location.file = NULL; /* so that a batch says it once */
        return model;
    }
    RS_EACH (file, model->files) {
        file->shows = reader->shows;
        file->system = request.unit->system;
        file->incidental = request.unit->incidental && file->kind != RS_NOT_BINARY;
    }
    if (reader->shows & RS_SHOWS_LINES)
        rs_read_silences(model, &request);
    rs_list_protocols_by_runtime_name(model);
    return model;
}
