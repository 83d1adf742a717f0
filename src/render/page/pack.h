/* Making the page's data small, and able to stand without the inputs. */
#ifndef RS_RENDER_PAGE_PACK_H
#define RS_RENDER_PAGE_PACK_H

#include <cJSON.h>
#include <rewrite-scan/model.h>

typedef struct rs_packer rs_packer;

rs_packer *rs_packer_new(const rs_model *model);

/* The items that follow come from this model: the packer's own, or one of its programs'. */
void rs_packer_use(rs_packer *packing, const rs_model *model);

/* Appends `item` to `list`, a member of the data, without its nulls, its falses and the keys that
 * no view reads, and with each location and `input` naming its file by the page's index. It is
 * printed at once and deleted, since a tree takes many times the memory of its text. */
void rs_packer_append(rs_packer *packing, cJSON *list, cJSON *item);

/* Likewise, but gives its index in "shared", where equal items are one: programs share most of
 * their classes. `key` is the member that it belongs in. */
cJSON *rs_packer_share(rs_packer *packing, const char *key, cJSON *item);

/* Adds "shared"; "files", with the lines that the items refer to; and "pieces", which explains each
 * encoding and attribute string once. Frees the packer and the data, and gives the data's text, for
 * cJSON_free(). */
char *rs_packer_finish(rs_packer *packing, cJSON *data);

#endif
