/* What libclang is given for one parse: the flags, and the files that exist only in memory. */
#ifndef RS_READ_SOURCE_PARSE_INVOCATION_H
#define RS_READ_SOURCE_PARSE_INVOCATION_H

#include "read/source/parse/head.h"
#include "read/source/parse/parsed.h"

typedef struct {
    const rs_imports *imports;
    const rs_head *head;
    rs_head_pieces pieces;
    rs_arc_mode mode;
    /* The first pieces may be the SDK's frameworks. They are precompiled without the user's folders
     * and most macros, so that all of a project's targets share them. */
    size_t portable;
} rs_parse_job;

/* The part of a job that one parse reads. */
typedef struct {
    const char *precompiled; /* the header that holds the pieces before `from`, or NULL */
    size_t from, to;
    const struct CXUnsavedFile *source; /* NULL to read the pieces alone, and precompile them */
} rs_parse_range;

/* NULL if libclang fails. The parse borrows `base`, which may be NULL. */
rs_parsed *rs_invoke(const rs_parse_job *job, rs_parse_range range, rs_model *model,
                     rs_parsed *base);

/* A translation unit that lists what the header declares. NULL if libclang fails. */
CXTranslationUnit rs_open_precompiled(const rs_parse_job *job, rs_parse_range range);

/* Gives each piece a key, which is the same where it and all before it are read in the same way. */
void rs_name_pieces(const rs_parse_job *job);

/* The name in "-DNAME=1", to g_free(), if the portable pieces are read without it; else NULL. */
char *rs_withheld_macro(const rs_parse_job *job, const char *flag);

/* From now on they are read with it. */
void rs_note_that_sdk_tests(const char *macro);

#endif
