/* Comparing file names and paths. */
#ifndef RS_BASE_PATHS_H
#define RS_BASE_PATHS_H

#include <stdbool.h>

/* The same for names that a Mac takes for one: in any letter case and Unicode normal form. To
 * g_free(). */
char *rs_fold_name(const char *name);

/* What follows the last slash. */
const char *rs_file_name(const char *path);

/* Whether `path` is `folder` or lies below it, by their text. */
bool rs_is_within(const char *path, const char *folder);

#endif
