/* compile_commands.json: https://clang.llvm.org/docs/JSONCompilationDatabase.html */
#ifndef RS_PROJECT_DATABASE_H
#define RS_PROJECT_DATABASE_H

#include <glib.h>
#include <rewrite-scan/model.h>

typedef struct rs_database rs_database;

/* `path` is the file or its folder. NULL after an error in `problems`. */
rs_database *rs_database_load(const char *path, rs_model *problems);
void rs_database_free(rs_database *database);

/* Appends the Objective-C files that it lists, as copies. */
void rs_database_add_sources(const rs_database *database, GPtrArray *inputs);

/* Appends the flags that bear on what the source means, as copies. False if it is not listed. */
bool rs_database_add_flags(const rs_database *database, const char *source, GPtrArray *flags);

#endif
