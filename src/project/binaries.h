/* Compiled inputs in a plan: their units, and the images and programs that they make up. */
#ifndef RS_PROJECT_BINARIES_H
#define RS_PROJECT_BINARIES_H

#include "project/plan.h"

/* Whether an ordinary file of this name, met in a folder, is worth a look. */
bool rs_may_name_binary(const char *name);

/* Whether it is a binary, or a bundle that holds one. Another platform's archive counts only if it
 * is `named`. */
bool rs_is_binary_input(const char *path, bool named);

/* For what a target links: gives the unit of the binary that `path` stands for, which it adds to
 * the plan once, or NULL if there is none. `platform` is Xcode's name for the SDK ("iphoneos"); it
 * and `arch` may be NULL. `dynamic` tells whether it is an image of its own. */
rs_unit *rs_plan_linked_binary(rs_plan *plan, const char *path, const char *platform,
                               const char *arch, bool *dynamic);

/* For what is named, or `incidental`ly met in a folder, unless the plan has it already. An
 * executable or an app becomes a program, a dynamic library a loose image, and the rest loose. */
void rs_plan_binary(rs_plan *plan, const char *path, bool incidental);

/* Adds the images of the option "system". */
void rs_plan_system(rs_plan *plan);

#endif
