/* Saying what the model of a source lacks, and why. */
#ifndef RS_SOURCE_GAPS_H
#define RS_SOURCE_GAPS_H

#include "source/parser.h"

/* Lost definitions are errors. Missing headers, unknown names and the errors that no repair
 * removed share one line. The two parses may be the same. */
void rs_report_gaps(const rs_parser *parser, rs_parsed *declarations, rs_parsed *bodies);

#endif
