/* One input's bytes, and the reasons to refuse them before a reader sees them. */
#ifndef RS_READ_INPUT_H
#define RS_READ_INPUT_H

#include <glib.h>
#include <rewrite-scan/model.h>
#include <sys/stat.h>

#define RS_STANDARD_INPUT "-"

/* The input's name in the model. */
const char *rs_input_name(const char *path);

/* stat(), also for standard input. */
bool rs_stat_input(const char *path, struct stat *file);

/* The same for every path that leads to one file; to g_free(). NULL if there is no such file. */
char *rs_file_identity(const char *path);

/* Reads a file or a pipe. NULL on failure, with errno set; EFBIG is the size limit. */
GBytes *rs_load_input(const char *path);

/* Maps a file of any size. If the file shrinks meanwhile, the process dies. */
GBytes *rs_map_input(const char *path);

/* The first few kilobytes of an ordinary file; empty for anything else. */
GBytes *rs_load_start(const char *path);

/* These give a model of one file that holds only an error. */
rs_model *rs_refuse(const char *path, const char *code, const char *format, ...)
    G_GNUC_PRINTF(3, 4);
rs_model *rs_refuse_unloaded(const char *path, int error);

/* NULL if `text` is fit for a reader. */
rs_model *rs_refuse_unfit(const char *path, GBytes *text);

#endif
