#include "toolchain/scratch.h"

#include <ftw.h>
#include <stdio.h>

rs_scratch *rs_scratch_new(GError **error) {
    g_autofree char *folder = g_dir_make_tmp("rewrite-scan-XXXXXX", error);
    return folder ? g_canonicalize_filename(folder, NULL) : NULL;
}

bool rs_scratch_write(const rs_scratch *scratch, const char *path, const char *text,
                      GError **error) {
    g_autofree char *file = g_build_filename(scratch, path, NULL);
    g_autofree char *folder = g_path_get_dirname(file);
    g_mkdir_with_parents(folder, 0700);
    return g_file_set_contents_full(file, text, -1, G_FILE_SET_CONTENTS_NONE, 0600, error);
}

static int remove_entry(const char *path, const struct stat *status G_GNUC_UNUSED,
                        int kind G_GNUC_UNUSED, struct FTW *position G_GNUC_UNUSED) {
    return remove(path);
}

void rs_scratch_free(rs_scratch *scratch) {
    enum { OPEN_FOLDERS = 8 };
    nftw(scratch, remove_entry, OPEN_FOLDERS, FTW_DEPTH | FTW_PHYS);
    g_free(scratch);
}
