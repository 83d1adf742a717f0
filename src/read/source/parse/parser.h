/* One parse of a source, with its flags, its headers and the repairs so far. */
#ifndef RS_READ_SOURCE_PARSE_PARSER_H
#define RS_READ_SOURCE_PARSE_PARSER_H

#include "read/source/parse/trail.h"
#include "read/source/recovery/braces.h"
#include "read/source/recovery/repairs.h"

typedef struct {
    rs_model *model;
    const rs_request *request;
    rs_compile_flags settings;
    rs_imports imports;
    rs_head head;
    rs_trail trail;
    rs_repairs *repairs;
    size_t repairs_at;     /* the first step of the head that has needed them */
    rs_braces braces;      /* if its `mended` is set, that is the text that is parsed */
    const char *sdk_error; /* of the last parse for declarations */
    bool arc;
    bool reads_all_text; /* nothing may be precompiled */
} rs_parser;

void rs_parser_init(rs_parser *parser, rs_model *model, const rs_request *request);
/* Also gives the model's file its footprints. */
void rs_parser_clear(rs_parser *parser);

/* NULL if libclang fails. A parse `for_bodies` only pretends to have ARC. */
rs_parsed *rs_parse_once(rs_parser *parser, bool for_bodies);

#endif
