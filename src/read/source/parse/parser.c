/* A parse is made again if it shows that its head was in the wrong order, or read a file that it
 * should not have. */
#include "read/source/parse/parser.h"

#include "model/build.h"
#include "read/source/parse/precompiled.h"

#include <string.h>

void rs_parser_init(rs_parser *parser, rs_model *model, const rs_request *request) {
    *parser = (rs_parser){.model = model,
                          .request = request,
                          .repairs_at = SIZE_MAX,
                          .reads_all_text = request->all || !request->shared_folder};
    rs_settings_init(&parser->settings, request, model);
    rs_layers_begin(rs_imports_init(&parser->imports, request, &parser->settings));
    parser->head = rs_head_of(&parser->imports, true);
    rs_trail_init(&parser->trail);
    rs_trail_add_folders(&parser->trail, &parser->settings);
    rs_trail_add_names(&parser->trail, request->path, &parser->imports.directives);
    RS_EACH (name, parser->settings.includes)
        rs_trail_add_names(
            &parser->trail, "./",
            &(rs_directives){{(rs_directive *[]){&(rs_directive){RS_INCLUDES, name}}, 1}});
    parser->repairs = rs_repairs_new(parser->settings.standin);
    parser->arc = parser->settings.arc;
}

void rs_parser_clear(rs_parser *parser) {
    rs_arena *arena = parser->model->arena;
    RS_APPEND(arena, parser->model->files.items[0]->footprints,
              rs_trail_footprint(&parser->trail, arena));
    if (parser->sdk_error)
        rs_report(
            parser->model, RS_NOTE, "clang-error",
            (rs_location){parser->model->files.items[0]->path},
            "in %s; this libclang may be older than that header, and something may be missing",
            parser->sdk_error);
    rs_trail_clear(&parser->trail);
    rs_imports_clear(&parser->imports);
    rs_settings_clear(&parser->settings);
    rs_repairs_free(parser->repairs);
    rs_braces_clear(&parser->braces);
}

static struct CXUnsavedFile source_file(const rs_parser *parser) {
    const rs_request *request = parser->request;
    const GString *mended = parser->braces.mended;
    const char *text = parser->imports.directives.without_modules;
    bool looks_like_flag = *request->path == '-' || *request->path == '@';
    g_autofree char *path = g_strconcat(looks_like_flag ? "./" : "", request->path, NULL);
    return (struct CXUnsavedFile){rs_copy_bytes(parser->settings.arena, path),
                                  mended ? mended->str
                                  : text ? text
                                         : request->text,
                                  mended ? mended->len : request->length};
}

/* What the errors of a parse say about its head. Missing headers do not count. */
typedef struct {
    size_t sound_pieces; /* how many come before the first error */
    size_t repairs_at;
    bool in_moved_piece;
} head_errors;

static head_errors errors_in_head(const rs_parse_job *job, rs_parsed *parsed) {
    head_errors found = {job->pieces.count, SIZE_MAX};
    RS_EACH_ERROR (error, parsed) {
        if (rs_is_about_import(error))
            continue;
        const rs_head_piece *piece = rs_parsed_file_at(parsed, error->location)->piece;
        for (size_t i = 0; piece && i < found.sound_pieces; i++)
            found.sound_pieces = job->pieces.items[i] == piece ? i : found.sound_pieces;
        found.in_moved_piece |= piece && piece->moved;
        /* An unknown macro at the end of a header shows as bad syntax in whatever comes next. */
        bool may_start_earlier = rs_is_syntax_error(error) && rs_error_opens_file(parsed, error);
        found.repairs_at = may_start_earlier      ? 0
                           : piece && piece->step ? MIN(found.repairs_at, piece->index)
                                                  : found.repairs_at;
    }
    return found;
}

/* A file that a macro names shows only now. Gives whether one has to be shut out. */
static bool shut_out_strays(rs_parser *parser, const rs_parsed *parsed) {
    bool found = false;
    RS_EACH (file, parsed->read) {
        if (!file->unforeseen || rs_may_include(&parser->settings, file->name))
            continue;
        g_autofree char *path = rs_absolute_path(file->name);
        found |= rs_imports_add(&parser->imports, path, "");
    }
    return found;
}

/* NULL with `again` set if the parse has shown that it must be made in another way. */
static rs_parsed *try_parse(rs_parser *parser, rs_arc_mode mode, const char *prelude, bool *again) {
    if (parser->head.first != parser->imports.first)
        parser->head = rs_head_of(&parser->imports, parser->head.reordered);
    rs_parse_job job = {&parser->imports, &parser->head,
                        rs_cut_head(&parser->head, &parser->imports, prelude, parser->repairs_at),
                        mode};
    while (job.portable < job.pieces.count && job.pieces.items[job.portable]->of_sdk)
        job.portable++;
    rs_name_pieces(&job);
    rs_layer *layer = parser->reads_all_text ? NULL : rs_layer_for(&job);
    struct CXUnsavedFile source = source_file(parser);
    g_autoptr(rs_parsed) parsed = rs_parse_on(&job, layer, &source, parser->model);
    if (!parsed) {
        *again = parser->reads_all_text = layer != NULL;
        return NULL;
    }
    rs_trail_add_parse(&parser->trail, parsed);
    head_errors errors = errors_in_head(&job, parsed);
    g_autoptr(GPtrArray) overtaken = rs_overtaken_macros(&parser->head);
    bool is_misordered = errors.in_moved_piece || rs_sdk_tests_any(layer, parsed, overtaken);
    if (parser->head.reordered && is_misordered) {
        parser->head = rs_head_of(&parser->imports, false);
        parser->repairs_at = parser->repairs_at == SIZE_MAX ? SIZE_MAX : 0;
        *again = true;
    }
    if ((*again |= shut_out_strays(parser, parsed)))
        return NULL;
    parser->repairs_at = MIN(parser->repairs_at, errors.repairs_at);
    if (!parser->reads_all_text)
        rs_consider_layer(&job, layer, parsed, errors.sound_pieces);
    return g_steal_pointer(&parsed);
}

rs_parsed *rs_parse_once(rs_parser *parser, bool for_bodies) {
    rs_arc_mode mode = !parser->arc ? RS_ARC_OFF : for_bodies ? RS_ARC_PRETENDED : RS_ARC_ON;
    g_autofree char *prelude = rs_repairs_prelude(parser->repairs);
    for (;;) {
        bool again = false;
        rs_parsed *parsed = try_parse(parser, mode, prelude, &again);
        if (parsed && !for_bodies)
            parser->sdk_error = rs_copy(parser->settings.arena, parsed->sdk_error);
        if (!again)
            return parsed;
    }
}
