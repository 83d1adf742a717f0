/* Making the page's data small, and able to stand without the inputs. */
#ifndef RS_RENDER_PAGE_PACK_H
#define RS_RENDER_PAGE_PACK_H

#include <cJSON.h>
#include <rewrite-scan/model.h>

typedef struct rs_packer rs_packer;

rs_packer *rs_packer_new(const rs_model *model);

/* Appends `item` to `list`, a member of the data, without its nulls, its falses and the keys that
 * no view reads, and with each location naming its file by index. It is printed at once and
 * deleted, since a tree takes many times the memory of its text. */
void rs_packer_append(rs_packer *packing, cJSON *list, cJSON *item);

/* Adds "files", with the lines that the items refer to, and "pieces", which explains each of
 * their encodings and attribute strings once. Frees the packer. */
void rs_packer_finish(rs_packer *packing, cJSON *data);

#endif
