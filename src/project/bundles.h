/* Which binary a path stands for, and what that says about how it is linked. */
#ifndef RS_PROJECT_BUNDLES_H
#define RS_PROJECT_BUNDLES_H

#include "read/macho/image.h"

typedef struct {
    const char *path; /* NULL if there is no binary */
    const char *arch; /* NULL if it has no slice that can be read, or not the wanted one */
    bool foreign;     /* an archive for another system, such as Android */
    rs_macho_header header;
} rs_binary;

/* `path` is a file, or a bundle such as X.framework or X.app. Of an .xcframework's libraries, it
 * takes the best for `sdk` ("iphonesimulator") and `arch`, which may be NULL. */
rs_binary rs_find_binary(rs_arena *arena, const char *path, const char *sdk, const char *arch);

/* The paths in a folder, sorted, without the hidden ones. */
rs_names rs_paths_in(rs_arena *arena, const char *folder);

#endif
