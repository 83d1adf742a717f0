/* A look at a source's imports before it is parsed. Giving clang every folder of a project would
 * cost each file time for each folder, so it gets just the headers that the file asks for, through
 * small files in memory that forward to them.
 *
 * The look goes in steps, each a piece of text with all that it imports. Sources that start with
 * the same steps share them. */
#ifndef RS_READ_SOURCE_PARSE_IMPORTS_H
#define RS_READ_SOURCE_PARSE_IMPORTS_H

#include "read/source/parse/headers.h"

/* Each table and list holds only what no earlier step has. */
typedef struct rs_step {
    const struct rs_step *earlier;
    const char *text;
    char *key;              /* a checksum of the text and of the headers */
    GHashTable *own;        /* the identity of each header of the user's, to the path to show */
    GHashTable *forwarders; /* path in memory to rs_found_header */
    GHashTable *in_memory;  /* path to GBytes: all that clang needs for this step, new or not */
    rs_names frameworks;    /* the SDK's that it is sure to import: "UIKit/UIKit.h" */
    rs_names defined;       /* macros, but for those that their own header first asks about */
    size_t defined_early;   /* how many of them precede the last of those frameworks */
    GHashTable *definers,
        *testers; /* each macro to its rs_header_file, or to the step if several */
    rs_arena *arena;
} rs_step;

typedef struct {
    const rs_compile_flags *settings;
    const rs_request *request;
    rs_directives directives; /* the source's */
    GString *extra;           /* directives for the headers that only a parse has shown */
    const rs_step *first;     /* it stands for those */
    GPtrArray *unshared;      /* steps */
} rs_imports;

/* The steps of earlier sources may be freed. Gives whether the disk may have changed since. */
bool rs_imports_init(rs_imports *imports, const rs_request *request,
                     const rs_compile_flags *settings);
void rs_imports_clear(rs_imports *imports);

/* Makes a header known that the look could not see, such as one whose name a macro puts together.
 * Whether there is such a header, and it is news; `first` then changes. */
bool rs_imports_add(rs_imports *imports, const char *name, const char *importer);

/* The step of a directive in the file `importer`, whose text can be read from any folder. */
const rs_step *rs_step_of(rs_imports *imports, const rs_step *earlier,
                          const rs_directive *directive, const char *importer);

/* The step of the source itself. */
const rs_step *rs_last_step(rs_imports *imports, const rs_step *earlier);

/* What a directive finds after these steps. One name leads to one forwarded header. */
rs_found_header rs_step_find(const rs_imports *imports, const rs_step *step,
                             const rs_directive *directive, const char *importer);

/* The path to show, if this step or an earlier one has that header as the user's; else NULL. */
const char *rs_step_own_path(const rs_step *step, const char *identity);

/* The name by which to import it, if that is a header of one of the SDK's frameworks; else NULL. */
const char *rs_framework_header(rs_found_header found, const char *name);

/* 0, but for the few largest. The large headers of the C++ library count as frameworks. */
int rs_weight_of_framework(const char *name);

#endif
