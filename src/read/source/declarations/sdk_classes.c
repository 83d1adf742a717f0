#include "read/source/declarations/sdk_classes.h"

#include "model/build.h"

#include <string.h>

bool rs_belongs_to_sdk(rs_parsed *parsed, CXCursor reference) {
    CXCursor definition = clang_getCursorDefinition(reference);
    rs_provenance provenance =
        clang_Cursor_isNull(definition) ? RS_FROM_REPAIR : rs_provenance_of(parsed, definition);
    if (provenance != RS_FROM_REPAIR)
        return provenance == RS_FROM_SDK;
    g_autofree char *name = rs_take_owned_string(clang_getCursorSpelling(reference));
    return rs_sdk_prefix_length(name, strlen(name)) > 0;
}

/* ---- The hierarchy ---- */

static void list_ancestry(rs_parsed *parsed, rs_file *file, CXCursor class, GHashTable *seen) {
    while (!clang_Cursor_isNull(class)) {
        const char *name = rs_cursor_name(parsed->model->arena, class);
        if (!g_hash_table_add(seen, (gpointer)name))
            return;
        CXCursor superclass = rs_provenance_of(parsed, class) == RS_FROM_REPAIR
                                  ? clang_getNullCursor()
                                  : rs_superclass_of(class);
        rs_sdk_class listed = {name, clang_Cursor_isNull(superclass)
                                         ? NULL
                                         : rs_cursor_name(parsed->model->arena, superclass)};
        if (rs_belongs_to_sdk(parsed, class))
            RS_APPEND(parsed->model->arena, file->sdk_classes,
                      RS_COPY(parsed->model->arena, &listed));
        class = superclass;
    }
}

void rs_list_sdk_classes(rs_parsed *parsed, rs_file *file) {
    g_autoptr(GHashTable) seen = g_hash_table_new(g_str_hash, g_str_equal);
    RS_EACH (class, parsed->model->classes)
        if (class->implemented)
            g_hash_table_add(seen, (gpointer) class->name);
    RS_EACH_CURSOR (cursor, parsed->declarations) {
        if (cursor->kind == CXCursor_ObjCCategoryImplDecl)
            list_ancestry(parsed, file, clang_getCursorDefinition(rs_class_of(*cursor)), seen);
        else if (cursor->kind == CXCursor_ObjCImplementationDecl &&
                 rs_provenance_of(parsed, rs_interface_of(*cursor)) != RS_FROM_REPAIR)
            list_ancestry(parsed, file, rs_superclass_of(rs_interface_of(*cursor)), seen);
    }
}

/* ---- Properties that a category declares again ---- */

/* Those of one side that are not @dynamic and lack an accessor in the category. */
static GPtrArray *unimplemented(const rs_category *category, bool class_side) {
    const rs_members *members = &category->members;
    g_autoptr(GHashTable) defined = g_hash_table_new(g_str_hash, g_str_equal);
    RS_EACH (method, *(class_side ? &members->class_methods : &members->instance_methods))
        g_hash_table_add(defined, (gpointer)method->selector);
    GPtrArray *found = g_ptr_array_new();
    RS_EACH (property, *(class_side ? &members->class_properties : &members->properties))
        if (category->implemented && !property->dynamic &&
            (!g_hash_table_contains(defined, property->getter) ||
             (property->setter && !g_hash_table_contains(defined, property->setter))))
            g_ptr_array_add(found, property);
    return found;
}

bool rs_lacks_accessors(const rs_model *model) {
    RS_EACH (category, model->categories)
        for (int side = 0; side < 2; side++) {
            g_autoptr(GPtrArray) properties = unimplemented(category, side);
            if (properties->len > 0)
                return true;
        }
    return false;
}

/* A class's @interface and its categories' are each a part of it. */
typedef struct {
    GArray *parts;         /* CXCursor */
    GHashTable *selectors; /* "-frame": the SDK's, here and above. Made when first needed. */
} class_entry;

static void free_class_entry(gpointer data) {
    class_entry *entry = data;
    g_array_unref(entry->parts);
    g_clear_pointer(&entry->selectors, g_hash_table_unref);
    g_free(entry);
}

static class_entry *entry_of(GHashTable *classes, const char *name) {
    class_entry *entry = g_hash_table_lookup(classes, name);
    if (!entry) {
        entry = g_new0(class_entry, 1);
        entry->parts = g_array_new(false, false, sizeof(CXCursor));
        g_hash_table_insert(classes, g_strdup(name), entry);
    }
    return entry;
}

static GHashTable *index_classes(const rs_parsed *parsed) {
    GHashTable *classes = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, free_class_entry);
    RS_EACH_CURSOR (cursor, parsed->declarations) {
        bool is_category = cursor->kind == CXCursor_ObjCCategoryDecl;
        if (!is_category && cursor->kind != CXCursor_ObjCInterfaceDecl)
            continue;
        g_autofree char *name = rs_take_owned_string(
            clang_getCursorSpelling(is_category ? rs_class_of(*cursor) : *cursor));
        g_array_append_val(entry_of(classes, name)->parts, *cursor);
    }
    return classes;
}

static GHashTable *sdk_selectors(rs_parsed *parsed, GHashTable *classes, const class_entry *class) {
    GHashTable *selectors = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    g_autoptr(GHashTable) seen = g_hash_table_new(NULL, NULL);
    g_autoptr(GArray) pending = g_array_new(false, false, sizeof(CXCursor));
    g_array_append_vals(pending, class->parts->data, class->parts->len);
    for (guint i = 0; i < pending->len; i++) {
        CXCursor part = g_array_index(pending, CXCursor, i);
        if (!g_hash_table_add(seen, (gpointer)part.data[0]))
            continue;
        bool is_sdk = rs_provenance_of(parsed, part) == RS_FROM_SDK;
        g_autoptr(GArray) children = rs_children(part);
        RS_EACH_CURSOR (child, children) {
            g_autofree char *name = rs_take_owned_string(clang_getCursorSpelling(*child));
            bool class_side = child->kind == CXCursor_ObjCClassMethodDecl;
            if (child->kind == CXCursor_ObjCSuperClassRef) {
                const GArray *above = entry_of(classes, name)->parts;
                g_array_append_vals(pending, above->data, above->len);
            } else if (is_sdk && child->kind == CXCursor_ObjCProtocolRef) {
                CXCursor protocol = clang_getCursorDefinition(*child);
                g_array_append_val(pending, protocol);
            } else if (is_sdk && (class_side || child->kind == CXCursor_ObjCInstanceMethodDecl)) {
                g_hash_table_add(selectors, g_strconcat(class_side ? "+" : "-", name, NULL));
            }
        }
    }
    return selectors;
}

void rs_mark_sdk_redeclarations(rs_parsed *parsed) {
    g_autoptr(GHashTable) classes = index_classes(parsed);
    RS_EACH (category, parsed->model->categories)
        for (int side = 0; side < 2; side++) {
            g_autoptr(GPtrArray) properties = unimplemented(category, side);
            class_entry *class = entry_of(classes, category->class_name);
            if (properties->len > 0 && !class->selectors)
                class->selectors = sdk_selectors(parsed, classes, class);
            for (guint i = 0; i < properties->len; i++) {
                rs_property *property = properties->pdata[i];
                g_autofree char *getter = g_strconcat(side ? "+" : "-", property->getter, NULL);
                property->redeclares_sdk = g_hash_table_contains(class->selectors, getter);
            }
        }
}
