/* Narrowing a model to one class. */
#include "model/build.h"

#include <rewrite-scan/scan.h>
#include <string.h>

bool rs_model_has_class(const rs_model *model, const char *name) {
    rs_model *selected = rs_model_select(model, name);
    bool found = selected->classes.count || selected->categories.count ||
                 selected->extensions.count || selected->blocks.count;
    rs_model_free(selected);
    return found;
}

static void adopt(GHashTable *adopted, GPtrArray *pending, const rs_members *members) {
    RS_EACH (name, members->protocols)
        if (g_hash_table_add(adopted, (void *)name))
            g_ptr_array_add(pending, (void *)name);
}

static void select_protocols(rs_model *selected, const rs_model *model) {
    g_autoptr(GHashTable) adopted = g_hash_table_new(g_str_hash, g_str_equal);
    g_autoptr(GHashTable) by_name = g_hash_table_new(g_str_hash, g_str_equal);
    g_autoptr(GPtrArray) pending = g_ptr_array_new();
    RS_EACH (protocol, model->protocols)
        g_hash_table_insert(by_name, (void *)protocol->name, protocol);
    RS_EACH (class, selected->classes)
        adopt(adopted, pending, &class->members);
    RS_EACH (category, selected->categories)
        adopt(adopted, pending, &category->members);
    RS_EACH (extension, selected->extensions)
        adopt(adopted, pending, &extension->members);
    for (guint i = 0; i < pending->len; i++) {
        const rs_protocol *protocol = g_hash_table_lookup(by_name, pending->pdata[i]);
        if (protocol)
            adopt(adopted, pending, &protocol->members);
    }
    RS_EACH (protocol, model->protocols)
        if (g_hash_table_contains(adopted, protocol->name))
            RS_APPEND(selected->arena, selected->protocols, protocol);
}

rs_model *rs_model_select(const rs_model *model, const char *class_name) {
    rs_model *selected = rs_model_new();
    rs_arena_keep(selected->arena, model->arena);
    selected->complete = model->complete;
    selected->link_order_given = model->link_order_given;
    selected->files = model->files;
    selected->programs = model->programs;
    selected->diagnostics = model->diagnostics;
    RS_EACH (class, model->classes)
        if (strcmp(class->name, class_name) == 0)
            RS_APPEND(selected->arena, selected->classes, class);
    RS_EACH (category, model->categories)
        if (strcmp(category->class_name, class_name) == 0)
            RS_APPEND(selected->arena, selected->categories, category);
    RS_EACH (extension, model->extensions)
        if (strcmp(extension->class_name, class_name) == 0)
            RS_APPEND(selected->arena, selected->extensions, extension);
    RS_EACH (block, model->blocks)
        if (g_strcmp0(block->class_name, class_name) == 0)
            RS_APPEND(selected->arena, selected->blocks, block);
    RS_EACH (hook, model->hooks)
        if (g_strcmp0(hook->class_name, class_name) == 0)
            RS_APPEND(selected->arena, selected->hooks, hook);
    select_protocols(selected, model);
    return selected;
}
