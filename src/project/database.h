/* compile_commands.json: https://clang.llvm.org/docs/JSONCompilationDatabase.html */
#ifndef RS_PROJECT_DATABASE_H
#define RS_PROJECT_DATABASE_H

#include "project/inventory.h"

typedef struct {
    const char *const *words;
    const char *folder; /* where it ran */
    const char *target; /* by the folder of its output; "" if that is not given */
} rs_compile_command;
typedef RS_LIST(rs_compile_command) rs_compile_commands;

typedef struct {
    rs_names sources; /* the Objective-C files that it lists */
    GHashTable *by_identity;
} rs_database;

/* `path` is the file or its folder. The result lives as long as the inventory. NULL after an error
 * in the inventory's problems. */
const rs_database *rs_database_load(rs_inventory *inventory, const char *path);

/* NULL if the source is not listed. */
const rs_compile_commands *rs_database_find(const rs_database *database, const char *source);

#endif
