#include "read/source/parse/parser.h"

#include "base/arena.h"
#include "read/source/parse/precompiled.h"
#include "read/source/standin.h"

#include <string.h>

#define PRELUDE_PATH RS_MEMORY_FOLDER "/prelude.h"

enum { MANY_SDK_FILES = 8 }; /* worth precompiling */

void rs_parser_init(rs_parser *parser, rs_model *model, const rs_request *request) {
    *parser = (rs_parser){.model = model, .request = request, .reads_all_text = request->all};
    rs_settings_init(&parser->settings, request);
    rs_imports_init(&parser->imports, request, &parser->settings);
    rs_trail_init(&parser->trail, &parser->settings);
    g_autofree char *text = g_strndup(request->text, request->length);
    rs_trail_add_text(&parser->trail, request->path, text);
    parser->repairs = rs_repairs_new(parser->settings.standin);
    parser->arc = parser->settings.arc;
}

void rs_parser_clear(rs_parser *parser) {
    rs_arena *arena = parser->model->arena;
    RS_APPEND(arena, parser->model->files.items[0]->footprints,
              rs_trail_footprint(&parser->trail, arena));
    rs_trail_clear(&parser->trail);
    rs_settings_clear(&parser->settings);
    rs_imports_clear(&parser->imports);
    rs_repairs_free(parser->repairs);
    rs_braces_clear(&parser->braces);
}

/* ---- One parse ---- */

static void add_file(GArray *files, char *path, const char *text, size_t length) {
    struct CXUnsavedFile file = {path, text, length};
    g_array_append_val(files, file);
}

static void clear_file(gpointer file) {
    g_free((char *)((struct CXUnsavedFile *)file)->Filename);
}

static GArray *files_in_memory(const rs_parser *parser, const char *prelude) {
    const rs_request *request = parser->request;
    GArray *files = g_array_new(false, false, sizeof(struct CXUnsavedFile));
    g_array_set_clear_func(files, clear_file);
    const GString *mended = parser->braces.mended;
    bool looks_like_flag = *request->path == '-' || *request->path == '@';
    add_file(files, g_strconcat(looks_like_flag ? "./" : "", request->path, NULL),
             mended ? mended->str : request->text, mended ? mended->len : request->length);
    if (prelude)
        add_file(files, g_strdup(PRELUDE_PATH), prelude, strlen(prelude));
    for (size_t i = 0; parser->settings.standin && i < rs_standin_header_count; i++) {
        const rs_standin_header *header = &rs_standin_headers[i];
        add_file(files, g_build_filename(RS_STANDIN_FOLDER, header->path, NULL), header->text,
                 header->length);
    }
    GHashTableIter each;
    g_hash_table_iter_init(&each, parser->imports.forwarders);
    for (gpointer path, text; g_hash_table_iter_next(&each, &path, &text);)
        add_file(files, g_strdup(path), text, strlen(text));
    return files;
}

static rs_parsed *run_clang(const rs_parser *parser, const rs_precompile_job *job, bool prelude,
                            const char *precompiled) {
    g_autoptr(GPtrArray) flags = g_ptr_array_copy((GPtrArray *)job->flags, NULL, NULL);
    const char *const with_header[] = {"-include-pch", precompiled, "-Xclang",
                                       "-fmodules-validate-system-headers"};
    for (size_t i = 0; precompiled && i < G_N_ELEMENTS(with_header); i++)
        g_ptr_array_add(flags, (gpointer)with_header[i]);
    if (prelude)
        g_ptr_array_add(flags, "-include" PRELUDE_PATH);
    if (parser->imports.prefix_header) {
        g_ptr_array_add(flags, "-include");
        g_ptr_array_add(flags, parser->imports.prefix_header);
    }
    g_ptr_array_add(flags, NULL);
    /* Without attributed types, libclang drops the `__strong` that ARC puts round `_Nullable`. */
    CXTranslationUnit unit = rs_parse((const struct CXUnsavedFile *)(void *)job->files->data,
                                      job->files->len, (const char *const *)flags->pdata,
                                      CXTranslationUnit_DetailedPreprocessingRecord |
                                          CXTranslationUnit_IncludeAttributedTypes);
    rs_parsed *parsed = unit ? rs_parsed_new(parser->model, unit, parser->imports.own) : NULL;
    if (parsed)
        parsed->has_precompiled = precompiled != NULL;
    return parsed;
}

/* The extensions of such a class would not be listed. */
static bool implements_precompiled_class(rs_parsed *parsed) {
    RS_EACH_CURSOR (cursor, parsed->declarations)
        if (cursor->kind == CXCursor_ObjCImplementationDecl &&
            rs_parsed_file_at(parsed, clang_getCursorLocation(rs_interface_of(*cursor)))
                ->precompiled)
            return true;
    return false;
}

rs_parsed *rs_parse_once(rs_parser *parser, bool for_bodies) {
    rs_arc_mode mode = !parser->arc ? RS_ARC_OFF : for_bodies ? RS_ARC_PRETENDED : RS_ARC_ON;
    g_autofree char *prelude = rs_repairs_prelude(parser->repairs);
    g_autoptr(GPtrArray) flags = rs_settings_flags(&parser->settings, mode);
    g_autoptr(GArray) files = files_in_memory(parser, prelude);
    rs_precompile_job job = {flags, files, &parser->imports, &parser->settings};
    const char *precompiled = parser->reads_all_text ? NULL : rs_precompiled_find(&job);
    rs_parsed *parsed = precompiled ? run_clang(parser, &job, prelude, precompiled) : NULL;
    if (precompiled && !parsed)
        rs_precompiled_discard(precompiled);
    if (parsed && implements_precompiled_class(parsed)) {
        parser->reads_all_text = true;
        g_clear_pointer(&parsed, rs_parsed_free);
    }
    if (!parsed)
        parsed = run_clang(parser, &job, prelude, NULL);
    if (parsed)
        rs_trail_add_parse(&parser->trail, parsed);
    if (parsed && parsed->has_precompiled)
        rs_precompiled_add_footprint(precompiled, parser->model);
    if (parsed && parsed->sdk_files >= MANY_SDK_FILES && !parser->reads_all_text)
        rs_precompiled_consider(&job);
    return parsed;
}

rs_parsed *rs_parse_whole_text(rs_parser *parser) {
    parser->reads_all_text = true;
    return rs_parse_once(parser, false);
}
