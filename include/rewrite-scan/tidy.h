/* The user's part of rewriter output, cleaned for reading. docs/tidy.md says what is changed. */
#ifndef REWRITE_SCAN_TIDY_H
#define REWRITE_SCAN_TIDY_H

#include <rewrite-scan/model.h>

#ifdef __cplusplus
extern "C" {
#endif

typedef struct rs_tidier rs_tidier;

/* Opens the file at `path`, or "-"; if `text` is not NULL, a copy of that in its place. It needs no
 * libclang. Never NULL. */
RS_API rs_tidier *rs_tidier_new(const char *path, const char *text, size_t length);
RS_API void rs_tidier_free(rs_tidier *tidier); /* accepts NULL */

/* A model that holds only what is wrong with the file. It lives as long as the tidier, as do the
 * texts below. */
RS_API const rs_model *rs_tidier_problems(const rs_tidier *tidier);

/* All of the user's part or, if `class_name` is not NULL, what belongs to that class and its
 * categories. Empty if there is nothing. */
RS_API const char *rs_tidy_file(rs_tidier *tidier, const char *class_name);

/* One function, struct or record, such as "_I_Animal_Behavior_eat". NULL if there is none. */
RS_API const char *rs_tidy_definition(rs_tidier *tidier, const char *name);

#ifdef __cplusplus
}
#endif

#endif
