/* Replacing the names of adopted protocols by those that objc_runtime_name gives them. */
#include "abi/runtime_names.h"

#include "model/build.h"

/* Lists may share their items, so this makes a new one. */
static void rename_in(rs_arena *arena, GHashTable *renamed, rs_names *names) {
    rs_names listed = {.unknown = names->unknown};
    RS_EACH (name, *names) {
        const char *runtime_name = g_hash_table_lookup(renamed, name);
        RS_APPEND(arena, listed, runtime_name ? runtime_name : name);
    }
    *names = listed;
}

void rs_list_protocols_by_runtime_name(rs_model *model) {
    g_autoptr(GHashTable) renamed = g_hash_table_new(g_str_hash, g_str_equal);
    RS_EACH (protocol, model->protocols)
        if (protocol->source_name)
            g_hash_table_insert(renamed, (void *)protocol->source_name, (void *)protocol->name);
    if (g_hash_table_size(renamed) == 0)
        return;
    RS_EACH (class, model->classes)
        rename_in(model->arena, renamed, &class->members.protocols);
    RS_EACH (category, model->categories)
        rename_in(model->arena, renamed, &category->members.protocols);
    RS_EACH (extension, model->extensions)
        rename_in(model->arena, renamed, &extension->members.protocols);
    RS_EACH (protocol, model->protocols)
        rename_in(model->arena, renamed, &protocol->members.protocols);
}
