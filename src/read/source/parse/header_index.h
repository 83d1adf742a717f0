/* The headers in the input's folders, by file name. One index is kept for the process. */
#ifndef RS_READ_SOURCE_PARSE_HEADER_INDEX_H
#define RS_READ_SOURCE_PARSE_HEADER_INDEX_H

/* `folders` ends with NULL, or is NULL. They are listed only once a header is looked for. */
void rs_use_header_folders(const char *const *folders);

/* The path, to g_free(), that best fits `#import "name"` in the file `importer`: one that ends in
 * the whole name if there is one, and then the nearest. NULL if no header has that file name. */
char *rs_find_header(const char *name, const char *importer);

/* The prefix header (*.pch) of the nearest folder at or above `source`, to g_free(); else NULL.
 * One in "Supporting Files", where Xcode puts it, counts for the folder above. */
char *rs_find_prefix_header(const char *source);

#endif
