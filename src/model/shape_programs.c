/* The tables for the structs of program.h. */
#include "model/slots.h"

static const char *const linkages[] = {"linked", "maybe", "dropped"};
static const char *const orders[] = {"assumed", "given", "final"};

#define OWNER rs_linked_file
static const rs_slot linked_file_slots[] = {
    INPUT,
    TEXT(library, "The static library that it comes from."),
    WORD(linkage, linkages, "`maybe` if that is not known; `dropped` if the linker leaves it out."),
    FLAG(unordered, "Its place among the files of its own target is assumed."),
    INTERNAL(unit, TEXT, .always_known = false),
};
static const rs_shape linked_file_shape = SHAPE(linked_file, "An input's place in an image.");
#undef OWNER

#define OWNER rs_image
static const rs_slot image_slots[] = {
    TEXT(name, "Its target's or its file's. Null for loose files."),
    WORD(order, orders, "`given` by a project or a link list; `final` in a linked binary."),
    LIST(files, linked_file_shape, "In link order."),
    SLOT("needs", needs, LIST, "The images that it links, directly or not, which load before it."),
    NUMBER(load_rank, "`+load` runs image by image: by this number, then in the list's order."),
};
static const rs_shape image_shape = SHAPE(image, "What one link produces.");
#undef OWNER

#define OWNER rs_program
static const rs_slot program_slots[] = {
    TEXT(name, "Its target's. Null for loose files."),
    LIST(images, image_shape, "As their categories attach: a later one's win."),
};
const rs_shape rs_program_shape = SHAPE(program, "What runs as one process.");
#undef OWNER
