/* How the inputs are linked: programs, and their images. Part of model.h. */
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

#ifdef __cplusplus
}
#endif

#endif
