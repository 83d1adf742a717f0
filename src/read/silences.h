/* The comments and pragmas that turn a rule of `check` off. */
#ifndef RS_READ_SILENCES_H
#define RS_READ_SILENCES_H

#include "read/request.h"

/* Fills the `silences` of the model's file: from the request's text, and from the headers in which
 * a finding may lie. */
void rs_read_silences(rs_model *model, const rs_request *request);

#endif
