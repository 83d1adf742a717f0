#include "link/hooks.h"

#include <glib.h>

void rs_link_hooks(G_GNUC_UNUSED rs_model *model) {}
