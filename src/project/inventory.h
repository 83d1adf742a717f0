/* What the named paths hold: inputs, headers and Xcode projects. */
#ifndef RS_PROJECT_INVENTORY_H
#define RS_PROJECT_INVENTORY_H

#include "base/arena.h"

/* A file to read. All the paths that lead to it give the same rs_found_file. */
typedef struct {
    const char *path; /* as it was named or found */
    bool named;       /* by the user, and not just found in a folder or a project */
    bool binary;
    /* The rest is the planner's. */
    bool in_program; /* an app, a tool or a test bundle has it */
    bool in_library; /* a library that none of those links has it */
    bool listed;     /* the link list has it, and cannot mean another file */
    RS_LIST(struct rs_variant) variants;
} rs_found_file;
typedef RS_LIST(rs_found_file) rs_found_files;

typedef struct {
    rs_arena *arena; /* for all that is needed only while planning */
    rs_model *problems;
    rs_found_files inputs;   /* those that were named or are in a named folder, in that order */
    rs_found_files projects; /* likewise the .xcodeproj and .xcworkspace folders; absolute */
    bool has_folder;         /* an ordinary folder was named */
    rs_names header_folders, rests_on; /* as in rs_plan; these are in the arena of `problems` */
    unsigned headers_checksum;

    /* Private. */
    const char *current_folder;
    bool relative; /* the user named a relative path */
    char **excluded;
    GPtrArray *tables;
    GHashTable *by_identity, *headers, *folders;
} rs_inventory;

/* `named` is rs_options.named. */
rs_inventory *rs_inventory_new(const char *const *named, rs_model *problems);
void rs_inventory_free(rs_inventory *inventory);

/* Adds a file, a project, or all that is in a folder. */
void rs_inventory_add(rs_inventory *inventory, const char *path);

/* The input at an absolute path that a project gives. NULL if there is no such file. */
rs_found_file *rs_inventory_find(rs_inventory *inventory, const char *path);

/* Whether --exclude matches the path or a folder above it. */
bool rs_is_excluded(const rs_inventory *inventory, const char *path);

void rs_inventory_add_header(rs_inventory *inventory, const char *path);
void rs_inventory_add_header_folder(rs_inventory *inventory, const char *folder);

/* Whether several of the headers that were added have this file name. */
bool rs_header_has_namesake(const rs_inventory *inventory, const char *name);

/* The text of a file that the plan then rests on, without its byte order mark. NULL if it cannot
 * be read, and `*fault` then says why. */
const char *rs_inventory_read(rs_inventory *inventory, const char *path, const char **fault);

/* The same for a path that the user did not name, which must be an ordinary file: a pipe in a
 * repository would never end. */
const char *rs_inventory_read_file(rs_inventory *inventory, const char *path, const char **fault);

/* An absolute path as the user would write it: from the current folder, if they did so. */
const char *rs_spell_path(const rs_inventory *inventory, const char *path);

/* These last as long as the inventory. rs_inventory_keep() frees `text`; a table's keys are
 * strings. */
const char *rs_inventory_keep(rs_inventory *inventory, char *text);
GHashTable *rs_inventory_table(rs_inventory *inventory);

/* One warning at `path`, "WHAT: A, B, C and 4 more", unless there are no names. */
void rs_warn_of_names(rs_inventory *inventory, const char *code, const char *path, const char *what,
                      const rs_names *names);

#endif
