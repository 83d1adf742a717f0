/* Saying what the model of a source lacks, and why. */
#ifndef RS_READ_SOURCE_RECOVERY_GAPS_H
#define RS_READ_SOURCE_RECOVERY_GAPS_H

#include "read/source/parse/parser.h"

/* Lost definitions are errors. Missing headers, unknown names and the errors that no repair
 * removed share one line. The two parses may be the same. */
void rs_report_gaps(const rs_parser *parser, rs_parsed *declarations, rs_parsed *bodies);

#endif
