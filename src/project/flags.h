/* The part of a build's command line that is safe and useful for reading its source. */
#ifndef RS_PROJECT_FLAGS_H
#define RS_PROJECT_FLAGS_H

#include <glib.h>

/* Appends copies of those of `words` that bear on what the source means, with paths that no longer
 * depend on `folder`, where the command ran. Response files are expanded. */
void rs_add_meaningful_flags(GPtrArray *flags, char **words, const char *folder);

#endif
