/* Constant strings. */
#ifndef RS_ABI_STRINGS_H
#define RS_ABI_STRINGS_H

#include <glib.h>
#include <rewrite-scan/model.h>

/* Sets `length` and `utf16` from `value`. */
void rs_measure_string(rs_string *string);

/* As in source: @"a\n". */
void rs_append_string_literal(GString *out, const char *value);

#endif
