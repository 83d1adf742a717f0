/* A private temporary folder. */
#ifndef RS_TOOLCHAIN_SCRATCH_H
#define RS_TOOLCHAIN_SCRATCH_H

#include <glib.h>
#include <stdbool.h>

/* The folder's absolute path. */
typedef char rs_scratch;

rs_scratch *rs_scratch_new(GError **error);
/* Makes the folders that the relative `path` needs. */
bool rs_scratch_write(const rs_scratch *scratch, const char *path, const char *text,
                      GError **error);
/* Removes the folder with all that it holds. */
void rs_scratch_free(rs_scratch *scratch);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(rs_scratch, rs_scratch_free)

#endif
