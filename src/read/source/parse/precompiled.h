/* Precompiled SDK headers, shared by the sources that one process reads. Each is a temporary file
 * that is open and already deleted, and clang checks it against its headers at every use. */
#ifndef RS_READ_SOURCE_PARSE_PRECOMPILED_H
#define RS_READ_SOURCE_PARSE_PRECOMPILED_H

#include "read/source/parse/imports.h"
#include "read/source/parse/parsed.h"

/* What a source would be parsed with. `files` holds CXUnsavedFile, the source first. */
typedef struct {
    const GPtrArray *flags;
    const GArray *files;
    const rs_imports *imports;
    const rs_compile_flags *settings;
} rs_precompile_job;

/* For -include-pch: the header that covers most of the leading imports. NULL if there is none. */
const char *rs_precompiled_find(const rs_precompile_job *job);

/* Tells of a parse that read much of the SDK as text. Imports are precompiled when they recur. */
void rs_precompiled_consider(const rs_precompile_job *job);

void rs_precompiled_add_footprint(const char *path, rs_model *model);

/* Gives up a header that clang refused. */
void rs_precompiled_discard(const char *path);

#endif
