#include "source/reader.h"

#include "model/build.h"
#include "clang/types.h"
#include "source/code/definitions.h"
#include "source/entities.h"
#include "source/parser.h"

rs_model *rs_read_source(const rs_request *request) {
    rs_model *model = rs_model_new();
    rs_file *file = RS_NEW(model, rs_file);
    *file = (rs_file){rs_copy(model, request->path), RS_FORMAT_SOURCE, RS_UNKNOWN};
    RS_APPEND(model, model->files, file);
    rs_parser parser;
    rs_parser_init(&parser, model, request);
    g_autoptr(rs_parsed) parsed = rs_parse_declarations(&parser);
    if (parsed) {
        file->pointer_size = rs_pointer_size(parsed->unit);
        rs_read_entities(parsed, parser.arc, request->all);
        g_autoptr(rs_parsed) repaired = rs_parse_bodies(&parser, parsed);
        rs_read_definitions(repaired ? repaired : parsed, parser.arc);
    } else {
        rs_report(model, RS_ERROR, "clang-failed", (rs_location){file->path},
                  "libclang could not parse it; check the compiler flags");
    }
    rs_parser_clear(&parser);
    return model;
}
