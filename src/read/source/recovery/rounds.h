/* Parsing a source as often as it takes for clang to keep everything in it, and saying what
 * is still missing then. */
#ifndef RS_READ_SOURCE_RECOVERY_ROUNDS_H
#define RS_READ_SOURCE_RECOVERY_ROUNDS_H

#include "read/source/parse/parser.h"

/* NULL if libclang fails. Settles `arc`. */
rs_parsed *rs_parse_declarations(rs_parser *parser);

/* For a source whose `declarations` have errors: a parse that keeps more of its bodies. It is
 * without ARC, under which clang drops a send of an undeclared method. NULL if there is no better.
 */
rs_parsed *rs_parse_bodies(rs_parser *parser, rs_parsed *declarations);

/* Lost definitions are errors. Missing headers, unknown names and the errors that no repair
 * removed share one line. The two parses may be the same. */
void rs_report_gaps(const rs_parser *parser, rs_parsed *declarations, rs_parsed *bodies);

#endif
