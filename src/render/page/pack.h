/* Making the page's data small, and able to stand without the inputs. */
#ifndef RS_RENDER_PAGE_PACK_H
#define RS_RENDER_PAGE_PACK_H

#include <cJSON.h>
#include <rewrite-scan/model.h>

/* Drops the nulls, the falses and the keys that no view reads, and gives each location the index
 * of its file. Adds "files", with the lines that the views quote, and "pieces", which explains
 * each encoding and attribute string once. */
void rs_page_pack(cJSON *data, const rs_model *model);

#endif
