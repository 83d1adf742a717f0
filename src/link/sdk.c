/* A reader sees one file, in which UIFoo looks like a class of UIKit. Here all the files are known,
 * so this is where a class is finally the SDK's or the user's. */
#include "link/sdk.h"

#include "abi/conventions.h"
#include "model/build.h"

#include <string.h>

/* ---- Whose a declaration is ---- */

/* A doubtful category or extension is the user's if its class is, and otherwise is not listed. */
#define SETTLE(list, own)                                                                          \
    do {                                                                                           \
        size_t kept = 0;                                                                           \
        RS_EACH (addition, list) {                                                                 \
            bool is_own = g_hash_table_contains(own, addition->class_name);                        \
            addition->sdk &= !is_own;                                                              \
            if (is_own || !addition->doubtful)                                                     \
                (list).items[kept++] = addition;                                                   \
        }                                                                                          \
        (list).count = kept;                                                                       \
    } while (0)

/* ---- Properties that a category declares again ---- */

static const rs_sdk_class *find_sdk_class(const rs_file *file, const char *name) {
    RS_EACH (class, file->sdk_classes)
        if (strcmp(class->name, name) == 0)
            return class;
    return NULL;
}

/* The selectors on one side of a class and of its ancestors, as far as `file` lists them. */
static GHashTable *sdk_selectors(GHashTable *own_classes, const rs_file *file, const char *name,
                                 bool class_side) {
    GHashTable *selectors = g_hash_table_new(g_str_hash, g_str_equal);
    for (int step = 0; name && step < RS_MAX_DEPTH; step++) {
        const rs_sdk_class *class = find_sdk_class(file, name);
        const rs_class *own = g_hash_table_lookup(own_classes, name);
        if (class && !own)
            RS_EACH (method, class->methods)
                if (method->class_side == class_side)
                    g_hash_table_add(selectors, (void *)method->selector);
        name = own ? own->superclass : class ? class->superclass : NULL;
    }
    return selectors;
}

static bool lacks_accessor(GHashTable *defined, const rs_property *property) {
    return !property->dynamic && property->getter &&
           (!g_hash_table_contains(defined, property->getter) ||
            (property->setter && !g_hash_table_contains(defined, property->setter)));
}

static void mark_redeclared(GHashTable *own_classes, rs_model *model, rs_category *category,
                            bool class_side) {
    rs_members *members = &category->members;
    rs_properties *properties = class_side ? &members->class_properties : &members->properties;
    if (!properties->count)
        return;
    g_autoptr(GHashTable) in_sdk = sdk_selectors(own_classes, model->files.items[category->input],
                                                 category->class_name, class_side);
    if (!g_hash_table_size(in_sdk))
        return;
    g_autoptr(GHashTable) defined = g_hash_table_new(g_str_hash, g_str_equal);
    RS_EACH (method, *(class_side ? &members->class_methods : &members->instance_methods))
        g_hash_table_add(defined, (void *)method->selector);
    rs_properties copies = {0}; /* the originals are the unit's */
    RS_EACH (property, *properties) {
        rs_property *copy = RS_COPY(model->arena, property);
        copy->redeclares_sdk =
            lacks_accessor(defined, property) && g_hash_table_contains(in_sdk, property->getter);
        RS_APPEND(model->arena, copies, copy);
    }
    *properties = copies;
}

void rs_link_sdk(rs_model *model) {
    g_autoptr(GHashTable) own = g_hash_table_new(g_str_hash, g_str_equal);
    g_autoptr(GHashTable) sdk = g_hash_table_new(g_str_hash, g_str_equal);
    RS_EACH (class, model->classes)
        if (!class->sdk)
            g_hash_table_insert(own, (void *)class->name, class);
    RS_EACH (file, model->files)
        RS_EACH (class, file->sdk_classes)
            g_hash_table_add(sdk, (void *)class->name);
    SETTLE(model->categories, own);
    SETTLE(model->extensions, own);
    /* A binary defines each protocol that it uses, whoever declared it. */
    RS_EACH (protocol, model->protocols)
        if (!protocol->defined ||
            !(model->files.items[protocol->input]->shows & RS_SHOWS_DECLARATIONS))
            protocol->sdk |= rs_is_sdk_name(protocol->name);
    RS_EACH (category, model->categories) {
        const char *name = category->class_name;
        category->on_sdk_class =
            !g_hash_table_contains(own, name) &&
            (category->on_sdk_class || g_hash_table_contains(sdk, name) || rs_is_sdk_name(name));
        for (int side = 0; side < 2 && category->implemented; side++)
            mark_redeclared(own, model, category, side);
    }
}
