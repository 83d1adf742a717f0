/* Parsing a source as often as it takes for clang to keep everything in it. */
#ifndef RS_READ_SOURCE_RECOVERY_ROUNDS_H
#define RS_READ_SOURCE_RECOVERY_ROUNDS_H

#include "read/source/parse/parser.h"

/* NULL if libclang fails. Settles `arc`. */
rs_parsed *rs_parse_declarations(rs_parser *parser);

/* For a source whose `declarations` have errors: a parse that keeps more of its bodies. It is
 * without ARC, under which clang drops a send of an undeclared method. NULL if there is no better.
 */
rs_parsed *rs_parse_bodies(rs_parser *parser, rs_parsed *declarations);

#endif
