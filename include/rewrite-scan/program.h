/* How the inputs are linked: programs and their images, and the targets that make them. Part of
 * model.h. */
#ifndef REWRITE_SCAN_PROGRAM_H
#define REWRITE_SCAN_PROGRAM_H

#include <rewrite-scan/basics.h>

#ifdef __cplusplus
extern "C" {
#endif

typedef enum {
    RS_LINKED,
    /* No project or link list has it; or it is a library's member that is linked only if another
     * file uses it. */
    RS_LINKED_MAYBE,
    RS_DROPPED /* a library's member that holds only categories, and there is no -ObjC */
} rs_linkage;

/* One input's place in an image. */
typedef struct {
    size_t input;        /* index into the model's files */
    const char *library; /* the static library that it comes from; NULL for the image's own */
    rs_linkage linkage;
    const char *unit; /* private: as in rs_file */
    /* Its place among the files of its own target is assumed, as in a synchronized folder. */
    bool unordered;
} rs_linked_file;

typedef enum {
    RS_ORDER_ASSUMED, /* it is only the order of the inputs */
    RS_ORDER_GIVEN,   /* by a project or a link list; the linker may still merge categories */
    RS_ORDER_FINAL    /* read from the linked binary */
} rs_order;

/* What one link produces: an executable, a dynamic library or a bundle. */
typedef struct {
    const char *name; /* its target's or its file's; NULL for loose files */
    rs_order order;
    RS_LIST(rs_linked_file) files; /* in link order */
    /* The images that it links, directly or not. They are known to load before it; of two images
     * where neither needs the other, the loader decides which attaches its categories first. */
    rs_names needs;
    int64_t load_rank; /* +load runs image by image: by this number, then in the list's order */
} rs_image;
typedef RS_LIST(rs_image) rs_images;

/* What runs as one process. Loose files are one program of one image. */
typedef struct {
    const char *name; /* NULL for loose files */
    rs_images images; /* as their categories attach: a later one's win */
} rs_program;
typedef RS_LIST(rs_program) rs_programs;

typedef enum {
    RS_TARGET_APP,
    RS_TARGET_EXTENSION,
    RS_TARGET_TOOL,
    RS_TARGET_TESTS,
    RS_TARGET_BUNDLE,
    RS_TARGET_DYNAMIC_LIBRARY,
    RS_TARGET_STATIC_LIBRARY
} rs_target_kind;

/* A target of an Xcode project, as it is built in one configuration. */
typedef struct {
    const char *name;
    const char *project; /* the path of its .xcodeproj */
    rs_target_kind kind;
    const char *product;  /* "App.app", "libKit.a" */
    const char *platform; /* "ios", "macos", "tvos", "watchos", "xros"; NULL if it is not said */
    const char *configuration;
    const char *host;    /* the target that a test bundle is loaded into; may be NULL */
    rs_names sources;    /* its Objective-C files, in order */
    rs_names links;      /* the names of targets and the paths of binaries, in order */
    rs_names unresolved; /* what it lists or links that cannot be read */
} rs_project_target;

typedef struct {
    RS_LIST(rs_project_target) targets;
    struct rs_model *problems; /* it has only `diagnostics` and `complete` */
} rs_project_targets;

/* The targets of the projects and workspaces in `inputs`, and those that they link. No source is
 * read. `named` is as in rs_options, and may be NULL. Never NULL. */
RS_API rs_project_targets *rs_list_targets(const char *const *inputs, size_t count,
                                           const char *const *named);

/* Accepts NULL. */
RS_API void rs_project_targets_free(rs_project_targets *list);

#ifdef __cplusplus
}
#endif

#endif
