/* Options by name, as the public API takes them: a list of "name=value" and "name" that ends with
 * NULL. Each function accepts NULL for the list. */
#ifndef RS_BASE_OPTIONS_H
#define RS_BASE_OPTIONS_H

#include <stdbool.h>

/* The last value of that name; "" for a switch that is there; NULL if it is not. */
const char *rs_option(const char *const *named, const char *name);

/* Every value of that name, in order. To g_strfreev(). */
char **rs_option_values(const char *const *named, const char *name);

/* Whether `path` matches one of the globs, or lies in a folder that does. Both start at the current
 * folder, and `*` crosses `/`. */
bool rs_path_matches(char **globs, const char *path);

#endif
