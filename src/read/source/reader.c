#include "read/source/reader.h"

#include "model/build.h"
#include "read/clang/types.h"
#include "read/source/code/definitions.h"
#include "read/source/declarations/entities.h"
#include "read/source/declarations/sdk_classes.h"
#include "read/source/recovery/gaps.h"
#include "read/source/recovery/rounds.h"
#include "read/source/recovery/undeclared_members.h"
#include "toolchain/platform.h"

static bool implements_category(const rs_model *model) {
    RS_EACH (category, model->categories)
        if (category->implemented)
            return true;
    return false;
}

static const char *platform_of(CXTranslationUnit unit) {
    CXTargetInfo target = clang_getTranslationUnitTargetInfo(unit);
    g_autofree char *triple = rs_take_owned_string(clang_TargetInfo_getTriple(target));
    clang_TargetInfo_dispose(target);
    const rs_platform *platform = rs_platform_named(triple);
    return platform ? platform->name : NULL;
}

/* `int x;` at file scope is only a tentative definition, but the object file has the symbol. */
static bool defines_symbols(const rs_parsed *parsed) {
    RS_EACH_CURSOR (cursor, parsed->declarations) {
        bool is_variable = cursor->kind == CXCursor_VarDecl;
        if ((!is_variable && cursor->kind != CXCursor_FunctionDecl) ||
            clang_getCursorLinkage(*cursor) != CXLinkage_External ||
            clang_Cursor_isFunctionInlined(*cursor))
            continue;
        if (clang_isCursorDefinition(*cursor) ||
            (is_variable && !clang_Cursor_hasVarDeclExternalStorage(*cursor)))
            return true;
    }
    return false;
}

static void read_parsed(rs_parser *parser, rs_parsed *declarations, rs_file *file) {
    file->arc = parser->arc ? RS_YES : RS_NO;
    file->platform = platform_of(declarations->unit);
    file->defines_symbols = defines_symbols(declarations) ? RS_YES : RS_NO;
    file->pointer_size = rs_pointer_size(declarations->unit);
    rs_read_entities(declarations, parser->arc, parser->request->all);
    rs_add_undeclared_properties(declarations);
    rs_mark_properties_in_macros(declarations, parser->repairs);
    g_autoptr(rs_parsed) whole = declarations->has_precompiled && implements_category(parser->model)
                                     ? rs_parse_whole_text(parser)
                                     : NULL;
    rs_list_sdk_classes(whole ? whole : declarations, file);
    g_autoptr(rs_parsed) repaired = rs_parse_bodies(parser, declarations);
    rs_parsed *bodies = repaired ? repaired : declarations;
    rs_read_definitions(bodies, parser->arc);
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
