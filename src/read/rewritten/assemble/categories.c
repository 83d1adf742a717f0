#include "read/rewritten/assemble/categories.h"

#include "read/rewritten/assemble/members.h"

static rs_category *implemented_category(rs_assembly *assembly,
                                         const rs_implementation *implementation,
                                         const rs_declared *interface) {
    rs_category *category = RS_NEW(assembly->model->arena, rs_category);
    category->class_name = implementation->class_name;
    category->name = implementation->category;
    category->implemented = true;
    category->record = rs_record_of(assembly, implementation->record);
    category->symbol = category->record ? category->record->symbol : NULL;
    category->location = rs_locate(assembly->input, implementation->text);
    category->declared_at = interface ? interface->location : (rs_location){0};
    rs_assemble_members(assembly, implementation, interface, NULL, NULL, &category->members);
    category->has_load = rs_defines_load(&category->members);
    return category;
}

void rs_add_categories(rs_assembly *assembly, const GPtrArray *implementations) {
    rs_model *model = assembly->model;
    const GPtrArray *containers = assembly->unit->restored.containers;
    g_autoptr(GHashTable) interfaces = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    g_autoptr(GHashTable) implemented = g_hash_table_new(NULL, NULL);
    RS_EACH_IN (rs_container, container, containers)
        if (container->header->kind == RS_DECLARED_CATEGORY)
            g_hash_table_replace(
                interfaces, rs_owner_key(container->declared->name, container->declared->category),
                container->declared);
    RS_EACH_IN (rs_implementation, implementation, implementations) {
        if (!implementation->category)
            continue;
        g_autofree char *key = rs_owner_key(implementation->class_name, implementation->category);
        rs_declared *interface = g_hash_table_lookup(interfaces, key);
        g_hash_table_add(implemented, interface);
        RS_APPEND(model->arena, model->categories,
                  implemented_category(assembly, implementation, interface));
    }
    RS_EACH_IN (rs_container, container, containers) {
        if (container->header->kind != RS_DECLARED_CATEGORY ||
            g_hash_table_contains(implemented, container->declared))
            continue;
        rs_category *category = rs_declared_category(&assembly->folder, container->declared);
        category->sdk = container->header->sdk;
        category->doubtful = container->header->doubtful && !assembly->all;
        RS_APPEND(model->arena, model->categories, category);
    }
}
