/* A build: one target for one platform and configuration. It has settings, sources and links. */
#ifndef RS_PROJECT_XCODE_BUILDS_H
#define RS_PROJECT_XCODE_BUILDS_H

#include "project/xcode/projects.h"
#include "project/xcode/settings.h"

/* Stands for the folder that Xcode builds into. Nothing is there. */
#define RS_BUILD_FOLDER "/.rewrite-scan-build"

typedef RS_LIST(struct rs_build) rs_builds;

typedef struct {
    rs_inventory *inventory;
    rs_projects projects;
    const char *target, *configuration, *arch, *sdk; /* that the user asks for; may be NULL */
    GHashTable *configs;                             /* the path of an .xcconfig to its lines */
    GHashTable *subfolders; /* what each search path that ends in ** stands for */
    rs_builds picked;       /* by the inputs and the options */
    rs_builds resolved;     /* those, and all that they link */
} rs_xcode;

typedef struct {
    const char *sdk, *simulator; /* as SDKROOT names them */
    const char *os;              /* as a target triple and a platform filter name it */
    const char *deployment_setting, *usual_version, *usual_arch;
} rs_xcode_platform;

typedef struct {
    rs_found_file *file;
    const char *const *flags;
    bool unordered; /* it comes from a synchronized folder */
    bool unlisted;  /* there is a link list, which lacks it */
} rs_build_source;

/* One library that a build links: another build's product, or else a binary on disk. */
typedef struct {
    struct rs_build *build;
    const char *path;
    bool forced;  /* -force_load */
    bool implied; /* only a dependency, which an import would link */
} rs_build_link;

typedef struct rs_build {
    rs_native_target *target;
    const rs_xcode_platform *platform; /* NULL if the project does not say */
    const char *configuration, *arch;
    rs_build_settings settings;
    rs_target_kind kind;
    const char *product; /* "libKit.a", "Kit.framework", "App.app" */
    bool lacks_config;   /* an .xcconfig other than CocoaPods' is missing */
    rs_names missing_configs;

    /* From rs_find_sources() and rs_find_links(). */
    bool resolved;
    RS_LIST(rs_build_source) sources; /* the Objective-C ones, in order */
    const char *prefix_header;
    RS_LIST(rs_build_link) links; /* in the linker's order */
    bool loads_objc;              /* -ObjC or -all_load */
    struct rs_build *host;        /* the app that a test bundle is loaded into */
    rs_names unresolved;          /* what it refers to that cannot be read */
} rs_build;

/* The target as it is built for a dependent on `platform`, or by itself if that is NULL. */
rs_build *rs_build_of(rs_xcode *xcode, rs_native_target *target, const rs_xcode_platform *platform);

/* Adds the names that `names` lacks. */
void rs_add_configurations(rs_arena *arena, const rs_project *project, rs_names *names);

/* A setting as one string, as a switch, and as a list. */
const char *rs_build_setting(rs_build *build, const char *name);
bool rs_build_is_on(rs_build *build, const char *name);
rs_names rs_build_words(rs_build *build, const char *name);

/* The absolute path for one that is relative to the project, or has variables. Paths in the SDK
 * start with '=', as for clang. */
const char *rs_build_path(rs_xcode *xcode, rs_build *build, const char *path);

/* The folders of a setting such as HEADER_SEARCH_PATHS. With `for_headers`, ** stands only for
 * those from which an import could name a header. */
rs_names rs_search_paths(rs_xcode *xcode, rs_build *build, const char *name, bool for_headers);

/* The second is for a path, which may be excluded or lie in a Pods folder that is not there. */
void rs_note_lack(rs_xcode *xcode, rs_build *build, rs_unresolved_kind kind, const char *name);
void rs_note_missing_file(rs_xcode *xcode, rs_build *build, rs_unresolved_kind kind,
                          const char *path);

typedef struct {
    const char *path;
    const rs_plist *reference; /* NULL in a synchronized folder */
    const char *flags;         /* its own; may be NULL */
} rs_build_file;
typedef RS_LIST(rs_build_file) rs_build_files;

/* The files that the target's phases of class `isa` hold for this build, and then all that its
 * synchronized folders hold. */
rs_build_files rs_files_of_phase(rs_xcode *xcode, rs_build *build, const char *isa);

/* sources.c and links.c fill in the rest of a build. */
void rs_find_sources(rs_xcode *xcode, rs_build *build);
void rs_find_links(rs_xcode *xcode, rs_build *build);

/* The flags of a source that has none of its own. */
const char *const *rs_shared_flags(rs_xcode *xcode, rs_build *build, bool cxx);

#endif
