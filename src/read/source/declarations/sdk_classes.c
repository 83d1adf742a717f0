/* The SDK's classes that a source descends from or adds to. They have thousands of methods, so the
 * model keeps only those that one of the source's categories has too. */
#include "read/source/declarations/sdk_classes.h"

#include "model/build.h"
#include "read/clang/encoder.h"
#include "read/source/parse/settings.h"

bool rs_belongs_to_sdk(rs_parsed *parsed, CXCursor reference) {
    CXCursor definition = clang_getCursorDefinition(reference);
    return !clang_Cursor_isNull(definition) && rs_provenance_of(parsed, definition) == RS_FROM_SDK;
}

typedef struct {
    CXCursor interface;
    rs_sdk_class *listed;  /* NULL for a class of the user's */
    GHashTable *wanted[2]; /* selectors, of the instance side and the class side */
} ancestor;

static void free_ancestor(gpointer data) {
    ancestor *class = data;
    g_hash_table_unref(class->wanted[false]);
    g_hash_table_unref(class->wanted[true]);
    g_free(class);
}

typedef struct {
    rs_parsed *parsed;
    rs_file *file;
    GHashTable *implemented; /* names of classes */
    GHashTable *ancestors;   /* by name */
} lister;

/* ---- The hierarchy ---- */

static CXCursor known_superclass(rs_parsed *parsed, CXCursor interface) {
    return rs_provenance_of(parsed, interface) == RS_FROM_REPAIR ? clang_getNullCursor()
                                                                 : rs_superclass_of(interface);
}

/* Adds the class and those above it, up to the first that was met before. */
static void list_ancestry(const lister *l, CXCursor interface) {
    rs_arena *arena = l->parsed->model->arena;
    for (CXCursor above; !clang_Cursor_isNull(interface); interface = above) {
        const char *name = rs_cursor_name(arena, interface);
        if (g_hash_table_contains(l->ancestors, name))
            return;
        ancestor *class = g_new(ancestor, 1);
        *class = (ancestor){interface, .wanted = {g_hash_table_new(g_str_hash, g_str_equal),
                                                  g_hash_table_new(g_str_hash, g_str_equal)}};
        g_hash_table_insert(l->ancestors, (gpointer)name, class);
        above = known_superclass(l->parsed, interface);
        if (g_hash_table_contains(l->implemented, name) ||
            rs_provenance_of(l->parsed, interface) != RS_FROM_SDK)
            continue;
        class->listed = RS_NEW(arena, rs_sdk_class);
        class->listed->name = name;
        if (!clang_Cursor_isNull(above))
            class->listed->superclass = rs_cursor_name(arena, above);
        RS_APPEND(arena, l->file->sdk_classes, class->listed);
    }
}

/* ---- Methods ---- */

static void want(GHashTable *wanted, const rs_methods *methods, const rs_properties *properties) {
    RS_EACH (method, *methods)
        g_hash_table_add(wanted, (gpointer)method->selector);
    RS_EACH (property, *properties) {
        g_hash_table_add(wanted, (gpointer)property->getter);
        if (property->setter)
            g_hash_table_add(wanted, (gpointer)property->setter);
    }
}

static void want_selectors_of(const lister *l, const rs_category *category) {
    const rs_members *members = &category->members;
    ancestor *class = g_hash_table_lookup(l->ancestors, category->class_name);
    for (guint left = g_hash_table_size(l->ancestors); class && left > 0; left--) {
        if (class->listed) {
            want(class->wanted[false], &members->instance_methods, &members->properties);
            want(class->wanted[true], &members->class_methods, &members->class_properties);
        }
        g_autofree char *above = rs_take_owned_string(
            clang_getCursorSpelling(known_superclass(l->parsed, class->interface)));
        class = g_hash_table_lookup(l->ancestors, above);
    }
}

static bool is_stand_in(rs_parsed *parsed, CXCursor cursor) {
    const char *path = rs_parsed_file_at(parsed, clang_getCursorLocation(cursor))->path;
    return !path || g_str_has_prefix(path, RS_MEMORY_FOLDER);
}

/* libclang shows the accessors that a property implies as methods too. One that is unavailable on
 * the platform is only there for the sake of another. */
static void list_if_wanted(rs_parsed *parsed, const ancestor *class, CXCursor part,
                           CXCursor method) {
    rs_arena *arena = parsed->model->arena;
    bool class_side = method.kind == CXCursor_ObjCClassMethodDecl;
    g_autofree char *name = rs_take_owned_string(clang_getCursorSpelling(method));
    const char *selector = g_hash_table_lookup(class->wanted[class_side], name);
    if (!selector || clang_getCursorAvailability(method) == CXAvailability_NotAvailable)
        return;
    rs_sdk_method listed = {selector, rs_encode_method(arena, method), class_side,
                            .optional = clang_Cursor_isObjCOptional(method)};
    if (part.kind == CXCursor_ObjCCategoryDecl)
        listed.category = rs_cursor_name(arena, part);
    else if (part.kind == CXCursor_ObjCProtocolDecl)
        listed.protocol = rs_cursor_name(arena, part);
    if (!is_stand_in(parsed, method))
        listed.location = rs_parsed_locate(clang_getCursorExtent(method), parsed);
    RS_APPEND(arena, class->listed->methods, RS_COPY(arena, &listed));
}

/* From the @interface, then from the SDK's categories, then from the protocols of either. */
static void list_methods(rs_parsed *parsed, const ancestor *class) {
    class->listed->methods.unknown = is_stand_in(parsed, class->interface);
    if (g_hash_table_size(class->wanted[false]) + g_hash_table_size(class->wanted[true]) == 0)
        return;
    g_autoptr(GHashTable) seen = g_hash_table_new(g_str_hash, g_str_equal);
    g_autoptr(GArray) parts = rs_parsed_categories(parsed, class->listed->name);
    g_array_prepend_vals(parts, &class->interface, 1);
    for (guint i = 0; i < parts->len; i++) {
        CXCursor part = g_array_index(parts, CXCursor, i);
        if (rs_provenance_of(parsed, part) != RS_FROM_SDK)
            continue;
        g_autoptr(GArray) children = rs_children(part);
        RS_EACH_CURSOR (child, children) {
            if (child->kind == CXCursor_ObjCProtocolRef &&
                g_hash_table_add(seen, (gpointer)rs_cursor_name(parsed->model->arena, *child))) {
                CXCursor protocol = clang_getCursorDefinition(*child);
                g_array_append_val(parts, protocol);
            } else if (child->kind == CXCursor_ObjCInstanceMethodDecl ||
                       child->kind == CXCursor_ObjCClassMethodDecl) {
                list_if_wanted(parsed, class, part, *child);
            }
        }
    }
}

void rs_list_sdk_classes(rs_parsed *parsed, rs_file *file) {
    g_autoptr(GHashTable) implemented = g_hash_table_new(g_str_hash, g_str_equal);
    g_autoptr(GHashTable) ancestors =
        g_hash_table_new_full(g_str_hash, g_str_equal, NULL, free_ancestor);
    lister l = {parsed, file, implemented, ancestors};
    RS_EACH (class, parsed->model->classes)
        if (class->implemented)
            g_hash_table_add(implemented, (gpointer) class->name);
    RS_EACH_CURSOR (cursor, parsed->declarations) {
        if (cursor->kind == CXCursor_ObjCCategoryImplDecl)
            list_ancestry(&l, clang_getCursorDefinition(rs_class_of(*cursor)));
        else if (cursor->kind == CXCursor_ObjCImplementationDecl)
            list_ancestry(&l, rs_interface_of(*cursor));
    }
    RS_EACH (category, parsed->model->categories)
        if (category->implemented)
            want_selectors_of(&l, category);
    RS_EACH (listed, file->sdk_classes)
        list_methods(parsed, g_hash_table_lookup(ancestors, listed->name));
}
