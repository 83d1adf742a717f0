/* The user's method and function definitions. */
#ifndef RS_SOURCE_DEFINITIONS_H
#define RS_SOURCE_DEFINITIONS_H

#include "read/source/parse/parsed.h"

/* Gives the model's methods their bodies, and adds its functions and blocks. `parsed` need not be
 * the parse that the methods came from. */
void rs_read_definitions(rs_parsed *parsed, bool arc);

#endif
