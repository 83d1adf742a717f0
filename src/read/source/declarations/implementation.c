/* What the compiler makes of an @implementation: its methods, the ivars and accessors that it
 * synthesizes, and the layout. */
#include "read/source/declarations/implementation.h"

#include "model/build.h"
#include "read/source/declarations/ancestors.h"

#include <string.h>

/* Tables by name, for the instance side and for the class side. */
typedef struct {
    GHashTable *declarations, *definitions; /* selector to rs_method */
    GHashTable *accessors, *properties;     /* selector, or name, to rs_property */
} side;

typedef struct {
    rs_containers *containers;
    rs_model *model;
    const rs_declared *own; /* the @implementation */
    rs_members *members;
    side sides[2];
    /* For a class. */
    rs_class *class;
    bool arc, constructs, destructs;
    GHashTable *ivar_names;
    GPtrArray *synthesized; /* rs_ivar */
} builder;

static GHashTable *new_table(void) {
    return g_hash_table_new(g_str_hash, g_str_equal);
}

static void put(GHashTable *table, const char *key, const void *value) {
    if (key)
        g_hash_table_insert(table, (gpointer)key, (gpointer)value);
}

static rs_methods *methods_of(const rs_members *members, bool class_side) {
    return (rs_methods *)(class_side ? &members->class_methods : &members->instance_methods);
}

static builder begin(rs_containers *containers, CXCursor implementation, rs_members *members) {
    builder b = {containers, containers->parsed->model,
                 rs_containers_read(containers, implementation), members};
    for (int s = 0; s < 2; s++)
        b.sides[s] = (side){new_table(), new_table(), new_table(), new_table()};
    return b;
}

static void end(builder *b) {
    for (int s = 0; s < 2; s++) {
        g_hash_table_unref(b->sides[s].declarations);
        g_hash_table_unref(b->sides[s].definitions);
        g_hash_table_unref(b->sides[s].accessors);
        g_hash_table_unref(b->sides[s].properties);
    }
}

static bool defines_load(const builder *b) {
    return g_hash_table_contains(b->sides[true].definitions, "load");
}

/* ---- Methods ---- */

static void index_declarations(builder *b, const rs_declared *declared) {
    b->constructs |= declared->constructs_ivars;
    b->destructs |= declared->destructs_ivars;
    for (int s = 0; s < 2; s++)
        RS_EACH (method, *methods_of(&declared->members, s))
            if (!g_hash_table_contains(b->sides[s].declarations, method->selector))
                put(b->sides[s].declarations, method->selector, method);
}

static void index_protocols(builder *b) {
    g_autoptr(GPtrArray) protocols =
        rs_reached_protocols(&b->containers->folder, &b->members->protocols);
    for (guint i = 0; i < protocols->len; i++)
        index_declarations(b, protocols->pdata[i]);
}

static void index_properties(builder *b) {
    for (int s = 0; s < 2; s++)
        RS_EACH (property, *(s ? &b->members->class_properties : &b->members->properties)) {
            put(b->sides[s].properties, property->name, property);
            if (g_hash_table_contains(b->sides[s].accessors, property->getter))
                continue;
            put(b->sides[s].accessors, property->getter, property);
            put(b->sides[s].accessors, property->setter, property);
        }
}

static void link_to_declaration(const builder *b, const side *names, rs_method *method) {
    const rs_method *declaration = g_hash_table_lookup(names->declarations, method->selector);
    const rs_property *property = g_hash_table_lookup(names->accessors, method->selector);
    if (declaration) {
        method->declaration = declaration->declaration;
        method->origin = declaration->origin;
        method->declared_at = declaration->location;
        method->direct |= declaration->direct;
    } else if (property) {
        method->origin = property->origin;
        method->declared_at = property->location;
        method->direct |= property->direct;
    } else {
        method->direct |= b->own->direct_members;
    }
}

static void add_definitions(builder *b) {
    for (int s = 0; s < 2; s++)
        RS_EACH (method, *methods_of(&b->own->members, s)) {
            link_to_declaration(b, &b->sides[s], method);
            put(b->sides[s].definitions, method->selector, method);
            RS_APPEND(b->model->arena, *methods_of(b->members, s), method);
        }
}

/* ---- @synthesize and @dynamic, written or implied ---- */

static rs_ownership implied_ownership(const builder *b, CXCursor property) {
    unsigned written = clang_Cursor_getObjCPropertyAttributes(property, 0);
    CXType type = clang_getCursorType(property);
    if (written & CXObjCPropertyAttr_weak)
        return RS_OWNERSHIP_WEAK;
    if (!b->arc || !rs_type_is_retainable(type))
        return RS_OWNERSHIP_NONE;
    bool unretained = written & (CXObjCPropertyAttr_assign | CXObjCPropertyAttr_unsafe_unretained);
    return unretained ? RS_OWNERSHIP_UNRETAINED : RS_OWNERSHIP_STRONG;
}

/* libclang does not show the ivar of `@synthesize x;`, so that one is read off the property. */
static const char *storage_for(builder *b, CXCursor synthesize, const rs_property *property) {
    CXCursor named = rs_child_of_kind(synthesize, CXCursor_MemberRef);
    CXCursor source = clang_getCursorReferenced(clang_Cursor_isNull(named) ? synthesize : named);
    rs_ivar *ivar = rs_read_ivar(&b->containers->walker, source);
    if (!ivar->name || !g_hash_table_add(b->ivar_names, (gpointer)ivar->name))
        return ivar->name;
    if (clang_Cursor_isNull(named) && ivar->ownership == RS_OWNERSHIP_NONE)
        ivar->ownership = implied_ownership(b, source);
    rs_doubt_ownership(ivar);
    ivar->origin = RS_ORIGIN_SYNTHESIZED;
    ivar->location = property->location;
    b->constructs |= rs_type_needs_construction(clang_getCursorType(source));
    b->destructs |= rs_type_needs_destruction(clang_getCursorType(source));
    g_ptr_array_add(b->synthesized, ivar);
    return ivar->name;
}

static void add_accessor(builder *b, CXCursor declaration, const rs_property *property,
                         bool setter) {
    const char *selector = setter ? property->setter : property->getter;
    if (!selector || g_hash_table_contains(b->sides[false].definitions, selector))
        return;
    rs_method *method = rs_make_accessor(b->model->arena, declaration, property, setter);
    put(b->sides[false].definitions, selector, method);
    RS_APPEND(b->model->arena, b->members->instance_methods, method);
}

/* `@synthesize executing = _executing;` in a subclass of NSOperation. The class gets the ivar and
 * the accessors, but does not list the property. */
static rs_property *inherited_property(builder *b, CXCursor directive) {
    rs_property *property =
        rs_read_property(&b->containers->walker, clang_getCursorReferenced(directive));
    property->location = rs_parsed_locate(clang_getCursorExtent(directive), b->containers->parsed);
    return property;
}

static void implement_property(builder *b, CXCursor directive) {
    CXCursor declaration = clang_getCursorReferenced(directive);
    if (declaration.kind != CXCursor_ObjCPropertyDecl)
        return;
    rs_property *property =
        g_hash_table_lookup(b->sides[rs_is_class_property(declaration)].properties,
                            rs_cursor_name(b->model->arena, declaration));
    property = property ? property : inherited_property(b, directive);
    if (directive.kind == CXCursor_ObjCDynamicDecl) {
        rs_implement_property(b->model->arena, property, NULL);
    } else if (b->class) {
        rs_implement_property(b->model->arena, property, storage_for(b, directive, property));
        add_accessor(b, declaration, property, false);
        add_accessor(b, declaration, property, true);
    }
}

/* 0 for what is written; then by `ranks`, and last the properties of protocols. */
static guint rank_of(CXCursor directive, GHashTable *ranks) {
    if (!clang_equalLocations(clang_getCursorLocation(directive), clang_getNullLocation()))
        return 0;
    g_autofree char *name = rs_take_owned_string(clang_getCursorSpelling(directive));
    guint rank = GPOINTER_TO_UINT(g_hash_table_lookup(ranks, name));
    return rank ? rank : G_MAXUINT;
}

static int by_rank(gconstpointer a, gconstpointer b, gpointer ranks) {
    guint left = rank_of(*(const CXCursor *)a, ranks), right = rank_of(*(const CXCursor *)b, ranks);
    return (left > right) - (left < right);
}

static void rank_properties(const builder *b, GHashTable *ranks, const rs_declared *declared) {
    RS_EACH (property, declared->members.properties) {
        bool needs_nothing = !property->setter &&
                             g_hash_table_contains(b->sides[false].definitions, property->getter);
        if (!needs_nothing && !g_hash_table_contains(ranks, property->name))
            put(ranks, property->name, GUINT_TO_POINTER(g_hash_table_size(ranks) + 1));
    }
}

/* Versions of clang disagree on where a read-only property with a written getter is synthesized
 * once an extension makes it writable. Here it is always at the extension, as in clang 14. */
static GArray *property_directives(const builder *b, CXCursor implementation,
                                   const rs_declared *interface,
                                   const rs_declared_list *extensions) {
    GArray *directives = g_array_new(false, false, sizeof(CXCursor));
    g_autoptr(GArray) children = rs_children(implementation);
    RS_EACH_CURSOR (child, children)
        if (child->kind == CXCursor_ObjCSynthesizeDecl || child->kind == CXCursor_ObjCDynamicDecl)
            g_array_append_val(directives, *child);
    g_autoptr(GHashTable) ranks = new_table();
    if (interface)
        rank_properties(b, ranks, interface);
    for (size_t i = extensions->count; i-- > 0;)
        rank_properties(b, ranks, extensions->items[i]);
    g_array_sort_with_data(directives, by_rank, ranks);
    return directives;
}

static void add_members(builder *b, CXCursor implementation, const rs_declared *interface,
                        const rs_declared_list *extensions) {
    if (interface)
        index_declarations(b, interface);
    RS_EACH (extension, *extensions)
        index_declarations(b, extension);
    rs_fold(&b->containers->folder, b->members, interface, extensions);
    index_protocols(b);
    index_properties(b);
    add_definitions(b);
    g_autoptr(GArray) directives = property_directives(b, implementation, interface, extensions);
    RS_EACH_CURSOR (directive, directives)
        implement_property(b, *directive);
    rs_drop_unimplemented_protocol_properties(b->members);
}

/* ---- Classes and categories ---- */

/* One of unknown size comes first, and so leaves every later offset unknown. */
static int by_size(gconstpointer a, gconstpointer b) {
    int64_t left = (*(rs_ivar *const *)a)->size, right = (*(rs_ivar *const *)b)->size;
    return (left > right) - (left < right);
}

static const rs_declared *describe_class(builder *b, CXCursor implementation) {
    CXCursor cursor = rs_interface_of(implementation);
    if (clang_Cursor_isNull(cursor) ||
        rs_provenance_of(b->containers->parsed, cursor) == RS_FROM_REPAIR)
        return NULL;
    const rs_declared *interface = rs_containers_read(b->containers, cursor);
    rs_describe_class(b->class, interface);
    if (rs_interface_is_implied(implementation))
        b->class->declared_at = (rs_location){0};
    return interface;
}

/* With the @interface missing, an empty list only says that nothing was seen. */
static void admit_missing_interface(rs_class *class) {
    class->ivars.unknown = class->ivars.count == 0;
    class->members.protocols.unknown = class->members.protocols.count == 0;
    class->members.properties.unknown = class->members.properties.count == 0;
    class->members.class_properties.unknown = class->members.class_properties.count == 0;
}

rs_class *rs_implement_class(rs_containers *containers, CXCursor implementation, bool arc) {
    rs_model *model = containers->parsed->model;
    rs_class *class = rs_class_new(model->arena, rs_cursor_name(model->arena, implementation));
    g_autoptr(GHashTable) ivar_names = new_table();
    g_autoptr(GPtrArray) synthesized = g_ptr_array_new();
    builder b = begin(containers, implementation, &class->members);
    b.class = class;
    b.arc = arc;
    b.ivar_names = ivar_names;
    b.synthesized = synthesized;

    const rs_declared *interface = describe_class(&b, implementation);
    rs_declared_list extensions = rs_containers_extensions(containers, implementation);
    rs_fold_ivars(model->arena, &class->ivars, interface, &extensions);
    rs_fold_ivars(model->arena, &class->ivars, b.own, NULL);
    RS_EACH (ivar, class->ivars)
        put(ivar_names, ivar->name, ivar);
    add_members(&b, implementation, interface, &extensions);
    g_ptr_array_sort(synthesized, by_size);
    for (guint i = 0; i < synthesized->len; i++)
        RS_APPEND(model->arena, class->ivars, synthesized->pdata[i]);

    class->implemented = true;
    class->location = b.own->location;
    class->has_load = defines_load(&b);
    class->nonlazy |= class->has_load || b.own->nonlazy;
    rs_place_implemented(containers, class, rs_interface_of(implementation));
    rs_add_ivar_methods(model->arena, class, b.constructs || b.own->constructs_ivars,
                        b.destructs || b.own->destructs_ivars,
                        rs_pointer_size(containers->parsed->unit));
    if (!interface)
        admit_missing_interface(class);
    end(&b);
    return class;
}

rs_category *rs_implement_category(rs_containers *containers, CXCursor implementation) {
    rs_category *category = RS_NEW(containers->parsed->model->arena, rs_category);
    builder b = begin(containers, implementation, &category->members);
    const rs_declared *interface =
        rs_interface_is_implied(implementation)
            ? NULL
            : rs_containers_read(containers, rs_interface_of(implementation));
    add_members(&b, implementation, interface, &(rs_declared_list){0});
    category->class_name = b.own->name;
    category->name = b.own->category;
    category->implemented = true;
    category->has_load = defines_load(&b);
    category->location = b.own->location;
    if (interface)
        category->declared_at = interface->location;
    end(&b);
    return category;
}
