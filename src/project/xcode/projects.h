/* Xcode projects as they stand on disk: their objects, their files, and which others they see. */
#ifndef RS_PROJECT_XCODE_PROJECTS_H
#define RS_PROJECT_XCODE_PROJECTS_H

#include "project/inventory.h"
#include "project/xcode/plist.h"

/* What a project may refer to that cannot be read. */
typedef enum {
    RS_UNRESOLVED_PODS,
    RS_UNRESOLVED_LIBRARY,
    RS_UNRESOLVED_PACKAGE,
    RS_UNRESOLVED_FILE,
    RS_UNRESOLVED_SWIFT,
    RS_UNRESOLVED_KINDS
} rs_unresolved_kind;

/* A PBXFileSystemSynchronizedRootGroup: a folder whose files the project does not list. */
typedef struct {
    const rs_plist *object;
    const char *path;
    rs_names files; /* relative to it, in sorted order */
} rs_synchronized;

typedef struct {
    struct rs_project *project;
    const rs_plist *object;
    const char *name;
    RS_LIST(struct rs_build) builds; /* one for each platform that it is needed for */
    bool linked, placed;             /* by another target; in a program */
} rs_native_target;

typedef struct rs_project {
    const char *path, *folder; /* X.xcodeproj and the folder that holds it; absolute */
    const rs_plist *root;      /* the PBXProject */
    bool wanted;               /* it is an input, and not just seen by one */
    RS_LIST(rs_native_target) targets;
    RS_LIST(rs_synchronized) synchronized;
    rs_names headers;
    RS_LIST(struct rs_project) sees; /* those nested in it, and those of its workspaces */
    rs_names unresolved[RS_UNRESOLVED_KINDS];
    /* Private. */
    GHashTable *objects, *parent_folders;
} rs_project;
typedef RS_LIST(rs_project) rs_projects;

/* The inventory's projects, those of its workspaces, and those that they see. Each that is damaged
 * is an error in the inventory's problems. */
rs_projects rs_load_projects(rs_inventory *inventory);

/* The object whose identifier is the text of `reference`. Accepts NULL, and may give NULL. */
const rs_plist *rs_project_object(const rs_project *project, const rs_plist *reference);

/* Whether the object is of that class. Accepts NULL. */
bool rs_object_is(const rs_plist *object, const char *isa);

/* The absolute path of a file or a group. It starts with a variable, as in $(SDKROOT)/usr/lib, if
 * the settings decide it. */
const char *rs_object_path(rs_inventory *inventory, const rs_project *project,
                           const rs_plist *object);

void rs_report_flaw(rs_inventory *inventory, const char *path, rs_flaw flaw);

/* rs_report_unresolved() gives one warning for each kind, with each name once. */
void rs_note_unresolved(rs_inventory *inventory, rs_project *project, rs_unresolved_kind kind,
                        const char *name);
void rs_report_unresolved(rs_inventory *inventory, const rs_projects *projects);

#endif
