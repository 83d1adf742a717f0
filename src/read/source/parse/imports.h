/* A look at a source's imports before it is parsed. Giving clang every folder of a project would
 * cost each file time for each folder, so it gets just the headers that the file asks for. */
#ifndef RS_READ_SOURCE_PARSE_IMPORTS_H
#define RS_READ_SOURCE_PARSE_IMPORTS_H

#include "read/source/parse/settings.h"

typedef struct {
    GHashTable *forwarders; /* path to the text that clang is given for it */
    GHashTable *own;        /* canonical path of each header of the user's, to the path to show */
    char *prefix_header;    /* the folder's, or NULL */
    /* The `#import <...>` lines that the compiler meets before anything else. */
    GPtrArray *leading;
} rs_imports;

void rs_imports_init(rs_imports *imports, const rs_request *request,
                     const rs_compile_flags *settings);
void rs_imports_clear(rs_imports *imports);

/* Makes a header known that the look could not see, such as one named by a macro. */
bool rs_imports_add(rs_imports *imports, const char *name, const char *importer);

#endif
