/* The model as cJSON trees, for documents that embed it or parts of it.
 *
 * A tree borrows the model's strings, so print it before the model is freed. Its numbers are raw
 * nodes: those are exact at 64 bits, and cJSON prints its own through sprintf and sscanf. */
#ifndef RS_JSON_TREE_H
#define RS_JSON_TREE_H

#include "model/shape.h"

#include <cJSON.h>
#include <stdio.h>

/* rs_json_entity(&rs_method_shape, method). NULL gives null. */
cJSON *rs_json_entity(const rs_shape *shape, const void *entity);

/* Null if it has no file. */
cJSON *rs_json_slot(const rs_slot *slot, const void *entity);
cJSON *rs_json_location(const rs_location *location);

/* Borrows `text`. NULL gives null. */
cJSON *rs_json_text(const char *text);
cJSON *rs_json_integer(int64_t number);

/* Prints the tree and a newline, and deletes the tree. */
void rs_json_write(cJSON *tree, bool compact, FILE *out);

#endif
