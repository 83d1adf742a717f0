/* Finding the inputs and the headers in a folder. */
#ifndef RS_PROJECT_FOLDER_H
#define RS_PROJECT_FOLDER_H

#include <glib.h>
#include <stdbool.h>

/* Appends the folder's inputs to `inputs`, sorted by their bytes at each level, and to
 * `header_folders` each folder from which an import could name a header in it. Both arrays own
 * their strings. A folder that cannot be opened is listed as an input, and so gets reported.
 * The result is a checksum of the paths of its headers. */
guint rs_list_folder(const char *folder, GPtrArray *inputs, GPtrArray *header_folders);

#endif
