/* The reader of Objective-C source: parses it, then reads its declarations, then its bodies. */
#include "read/source/reader.h"

#include "model/build.h"
#include "read/clang/types.h"
#include "read/source/code/definitions.h"
#include "read/source/declarations/entities.h"
#include "read/source/declarations/sdk_classes.h"
#include "read/source/recovery/doubts.h"
#include "read/source/recovery/rounds.h"
#include "toolchain/platform.h"

static const char *platform_of(CXTranslationUnit unit) {
    CXTargetInfo target = clang_getTranslationUnitTargetInfo(unit);
    g_autofree char *triple = rs_take_owned_string(clang_TargetInfo_getTriple(target));
    clang_TargetInfo_dispose(target);
    const rs_platform *platform = rs_platform_named(triple);
    return platform ? platform->name : NULL;
}

static void read_parsed(rs_parser *parser, rs_parsed *declarations, rs_file *file) {
    file->arc = parser->arc ? RS_YES : RS_NO;
    file->platform = platform_of(declarations->unit);
    file->pointer_size = rs_pointer_size(declarations->unit);
    rs_read_entities(declarations, parser->arc, parser->request->all);
    rs_add_undeclared_properties(declarations);
    rs_mark_properties_in_macros(declarations, parser->repairs);
    rs_list_sdk_classes(declarations, file);
    g_autoptr(rs_parsed) repaired = rs_parse_bodies(parser, declarations);
    rs_parsed *bodies = repaired ? repaired : declarations;
    rs_add_precompiled_code(bodies, parser->arc);
    rs_read_definitions(bodies, parser->arc);
    if (repaired && parser->arc)
        rs_restore_ownership(declarations);
    if (repaired || declarations->errors->len > 0)
        rs_doubt_captures(bodies, parser->repairs);
    rs_report_gaps(parser, declarations, bodies);
}

rs_model *rs_read_source(const rs_request *request) {
    rs_model *model = rs_model_new();
    rs_file *file = RS_NEW(model->arena, rs_file);
    *file = (rs_file){rs_copy(model->arena, request->path), RS_FORMAT_SOURCE, RS_UNKNOWN};
    RS_APPEND(model->arena, model->files, file);
    rs_parser parser;
    rs_parser_init(&parser, model, request);
    g_autoptr(rs_parsed) declarations = rs_parse_declarations(&parser);
    if (declarations)
        read_parsed(&parser, declarations, file);
    else
        rs_report(model, RS_ERROR, "clang-failed", (rs_location){file->path},
                  "libclang could not parse it; check the compiler flags");
    rs_parser_clear(&parser);
    return model;
}
