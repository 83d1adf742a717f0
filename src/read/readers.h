/* Reading one input in this process, with the right reader and flags. */
#ifndef RS_READ_READERS_H
#define RS_READ_READERS_H

#include "project/database.h"

/* The arrays end with NULL, or are NULL. */
typedef struct {
    bool all;
    char **clang_flags;
    rs_database *database; /* may be NULL */
    char **header_folders;
    char **own_classes;
} rs_settings;

/* `text` is NULL to read what is on disk. Never NULL: a failure is a diagnostic. */
rs_model *rs_read_input(const rs_settings *settings, const char *path, GBytes *text);

#endif
