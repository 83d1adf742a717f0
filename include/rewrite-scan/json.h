/* The model as JSON. docs/model.md describes the form. */
#ifndef REWRITE_SCAN_JSON_H
#define REWRITE_SCAN_JSON_H

#include <rewrite-scan/model.h>
#include <stdio.h>

#ifdef __cplusplus
extern "C" {
#endif

/* Goes up when a key is removed or changes its meaning, not when one is added. */
#define RS_SCHEMA_VERSION 1

/* Both write UTF-8 that ends with a newline; `compact` puts it all on one line.
 * A failed write shows in ferror(out). */
RS_API void rs_write_json(const rs_model *model, bool compact, FILE *out);

/* Only names, selectors, encodings, functions, ivars and properties, under the same keys. */
RS_API void rs_write_brief_json(const rs_model *model, bool compact, FILE *out);

/* The JSON Schema (2020-12) of what rs_write_json() writes. */
RS_API void rs_write_schema(bool compact, FILE *out);

#ifdef __cplusplus
}
#endif

#endif
