/* Under an umbrella header every source declares the same thousands of entities. So those of
 * precompiled headers are read once, and each source reads again only those that it changes. */
#include "read/source/declarations/entities.h"

#include "model/build.h"
#include "read/source/code/definitions.h"
#include "read/source/declarations/ancestors.h"
#include "read/source/declarations/implementation.h"
#include "read/source/declarations/sdk_classes.h"

/* A precompiled container, and what it gives: one of the four, or none. */
typedef struct {
    CXCursor cursor;
    const char *class_name; /* NULL for a protocol */
    rs_class *class;
    rs_category *category;
    rs_extension *extension;
    rs_protocol *protocol;
} base_entity;

/* It lives in the arena of the base's model. */
typedef struct rs_base_entities {
    RS_LIST(base_entity) declared;
    RS_LIST(rs_protocol) adopted; /* the SDK's, and those that are only declared */
    bool defines_symbols;
    bool has_code; /* its functions have been read */
} rs_base_entities;

typedef struct {
    rs_containers containers;
    rs_parsed *parsed;
    rs_model *model;
    bool arc, all;
    GHashTable *implemented_categories; /* by category_key() */
    GHashTable *listed_protocols;       /* names */
    GHashTable *shared_protocols;       /* the base's adopted ones, by name */
} reader;

static bool is_extension(CXCursor cursor) {
    return cursor.kind == CXCursor_ObjCCategoryDecl && rs_cursor_is_named(cursor, "");
}

/* The same for an @interface in the source's translation unit and in that of its base. */
static char *category_key(const reader *r, CXCursor interface) {
    CXSourceLocation at = clang_getCursorLocation(interface);
    g_autofree char *usr = rs_take_owned_string(clang_getCursorUSR(interface));
    return g_strdup_printf("%p %u %s", (void *)rs_parsed_file_at(r->parsed, at), rs_offset_of(at),
                           usr);
}

static const char *source_name_of(const rs_protocol *protocol) {
    return protocol->source_name ? protocol->source_name : protocol->name;
}

static void add_category(reader *r, rs_category *category, CXCursor cursor) {
    category->on_sdk_class =
        rs_belongs_to_sdk(r->parsed, rs_class_of(cursor)) &&
        !rs_containers_parts(&r->containers, rs_class_of(cursor))->lineage.implemented;
    RS_APPEND(r->model->arena, r->model->categories, category);
}

static void read_implemented(reader *r, CXCursor cursor) {
    if (is_extension(cursor)) {
        g_array_append_val(rs_containers_parts(&r->containers, rs_class_of(cursor))->extensions,
                           cursor);
    } else if (cursor.kind == CXCursor_ObjCImplementationDecl) {
        rs_class *class = rs_implement_class(&r->containers, cursor, r->arc);
        RS_APPEND(r->model->arena, r->model->classes, class);
    } else if (cursor.kind == CXCursor_ObjCCategoryImplDecl) {
        add_category(r, rs_implement_category(&r->containers, cursor), cursor);
        g_hash_table_add(r->implemented_categories, category_key(r, rs_interface_of(cursor)));
    }
}

static void add_protocol(reader *r, rs_protocol *protocol) {
    g_hash_table_add(r->listed_protocols, (gpointer)source_name_of(protocol));
    RS_APPEND(r->model->arena, r->model->protocols, protocol);
}

static bool is_implemented(reader *r, CXCursor cursor) {
    if (cursor.kind == CXCursor_ObjCInterfaceDecl)
        return rs_containers_parts(&r->containers, cursor)->lineage.implemented;
    if (cursor.kind != CXCursor_ObjCCategoryDecl)
        return cursor.kind != CXCursor_ObjCProtocolDecl;
    g_autofree char *key = category_key(r, cursor);
    return g_hash_table_contains(r->implemented_categories, key);
}

/* Its @implementation may add ivars after those that are declared, so its size is not known. */
static rs_class *declared_class(reader *r, CXCursor cursor, const rs_declared *interface) {
    rs_declared_list extensions = rs_containers_extensions(&r->containers, cursor);
    rs_class *class = rs_declared_class(&r->containers.folder, interface, &extensions);
    rs_fold_ivars(r->model->arena, &class->ivars, interface, &extensions);
    rs_place_declared(&r->containers, class, cursor);
    return class;
}

static void read_declared_only(reader *r, CXCursor cursor) {
    rs_provenance provenance = rs_provenance_of(r->parsed, cursor);
    bool sdk = provenance == RS_FROM_SDK &&
               !(is_extension(cursor) &&
                 rs_containers_parts(&r->containers, rs_class_of(cursor))->lineage.implemented);
    if (provenance == RS_FROM_REPAIR || (sdk && !r->all) || is_implemented(r, cursor))
        return;
    const rs_declared *declared = rs_containers_read(&r->containers, cursor);
    if (declared->kind == RS_DECLARED_INTERFACE) {
        rs_class *class = declared_class(r, cursor, declared);
        class->sdk = sdk;
        RS_APPEND(r->model->arena, r->model->classes, class);
    } else if (declared->kind == RS_DECLARED_EXTENSION) {
        rs_extension *extension = rs_declared_extension(r->model->arena, declared);
        extension->sdk = sdk;
        RS_APPEND(r->model->arena, r->model->extensions, extension);
    } else if (declared->kind == RS_DECLARED_CATEGORY) {
        rs_category *category = rs_declared_category(&r->containers.folder, declared);
        category->sdk = sdk;
        add_category(r, category, cursor);
    } else if (!g_hash_table_contains(r->listed_protocols, declared->name)) {
        rs_protocol *protocol = rs_declared_protocol(r->model->arena, declared);
        protocol->sdk = sdk;
        add_protocol(r, protocol);
    }
}

static void add_adopted(reader *r, const rs_members *members) {
    const rs_fold_context *folder = &r->containers.folder;
    RS_EACH (name, members->protocols) {
        if (g_hash_table_contains(r->listed_protocols, name))
            continue;
        rs_protocol *shared = g_hash_table_lookup(r->shared_protocols, name);
        const CXCursor *known = shared ? NULL : rs_containers_protocol(&r->containers, name);
        if (shared)
            add_protocol(r, shared);
        if (!known)
            continue;
        CXCursor reference = *known;
        const rs_declared *declared = folder->find_protocol(name, folder->data);
        rs_protocol *protocol = declared ? rs_declared_protocol(r->model->arena, declared)
                                         : RS_NEW(r->model->arena, rs_protocol);
        protocol->sdk = rs_belongs_to_sdk(r->parsed, reference);
        if (!declared) {
            protocol->name = name;
            protocol->location = rs_parsed_locate(
                clang_getCursorExtent(clang_getCursorReferenced(reference)), r->parsed);
        }
        add_protocol(r, protocol);
    }
}

/* The SDK's, and those that are only declared. The list of protocols grows meanwhile. */
static void add_adopted_protocols(reader *r) {
    RS_EACH (class, r->model->classes)
        add_adopted(r, &class->members);
    RS_EACH (category, r->model->categories)
        add_adopted(r, &category->members);
    RS_EACH (extension, r->model->extensions)
        add_adopted(r, &extension->members);
    for (size_t i = 0; i < r->model->protocols.count; i++)
        add_adopted(r, &r->model->protocols.items[i]->members);
}

static void begin(reader *r, rs_parsed *parsed, bool arc, bool all) {
    *r = (reader){.parsed = parsed,
                  .model = parsed->model,
                  .arc = arc,
                  .all = all,
                  .implemented_categories =
                      g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL),
                  .listed_protocols = g_hash_table_new(g_str_hash, g_str_equal),
                  .shared_protocols = g_hash_table_new(g_str_hash, g_str_equal)};
    rs_containers_init(&r->containers, parsed);
}

static void end(reader *r) {
    rs_containers_clear(&r->containers);
    g_hash_table_unref(r->implemented_categories);
    g_hash_table_unref(r->listed_protocols);
    g_hash_table_unref(r->shared_protocols);
}

/* `int x;` at file scope is only a tentative definition, but the object file has the symbol. */
static bool defines_symbols(const GArray *declarations) {
    RS_EACH_CURSOR (cursor, declarations) {
        bool is_variable = cursor->kind == CXCursor_VarDecl;
        if ((!is_variable && cursor->kind != CXCursor_FunctionDecl) ||
            clang_getCursorLinkage(*cursor) != CXLinkage_External ||
            clang_Cursor_isFunctionInlined(*cursor))
            continue;
        if (clang_isCursorDefinition(*cursor) ||
            (is_variable && !clang_Cursor_hasVarDeclExternalStorage(*cursor)))
            return true;
    }
    return false;
}

/* ---- Precompiled headers ---- */

#define ADDED(list)                                                                                \
    (model->list.count > before.list.count ? model->list.items[before.list.count] : NULL)

static base_entity read_base_entity(reader *r, CXCursor cursor) {
    const rs_model *model = r->model, before = *model;
    read_declared_only(r, cursor);
    CXCursor class = cursor.kind == CXCursor_ObjCCategoryDecl ? rs_class_of(cursor) : cursor;
    return (base_entity){
        cursor,
        cursor.kind == CXCursor_ObjCProtocolDecl ? NULL : rs_cursor_name(model->arena, class),
        ADDED(classes),
        ADDED(categories),
        ADDED(extensions),
        ADDED(protocols)};
}

static rs_base_entities *entities_of(rs_parsed *base) {
    if (base->entities)
        return base->entities;
    rs_model *model = base->model;
    rs_base_entities *entities = base->entities = RS_NEW(model->arena, rs_base_entities);
    reader r;
    begin(&r, base, false, false);
    RS_EACH_CURSOR (cursor, base->declarations)
        read_implemented(&r, *cursor);
    RS_EACH_CURSOR (cursor, base->declarations) {
        if (!rs_is_container(*cursor))
            continue;
        base_entity entity = read_base_entity(&r, *cursor);
        RS_APPEND(model->arena, entities->declared, RS_COPY(model->arena, &entity));
    }
    size_t declared_protocols = model->protocols.count;
    add_adopted_protocols(&r);
    for (size_t i = declared_protocols; i < model->protocols.count; i++)
        RS_APPEND(model->arena, entities->adopted, model->protocols.items[i]);
    entities->defines_symbols = defines_symbols(base->declarations);
    end(&r);
    return entities;
}

/* What the source itself does to the entities of its base. */
typedef struct {
    GHashTable *classes;     /* names of those that it implements or extends, and of subclasses */
    GHashTable *categorized; /* names of the classes of its implemented categories */
    bool everything;
} changes;

static void note_change(const reader *r, changes *changed, CXCursor cursor) {
    rs_arena *arena = r->parsed->arena;
    if (cursor.kind == CXCursor_ObjCImplementationDecl) {
        g_hash_table_add(changed->classes, (gpointer)rs_cursor_name(arena, cursor));
    } else if (cursor.kind == CXCursor_ObjCCategoryImplDecl) {
        g_hash_table_add(changed->categorized,
                         (gpointer)rs_cursor_name(arena, rs_class_of(cursor)));
    } else if (is_extension(cursor)) {
        g_hash_table_add(changed->classes, (gpointer)rs_cursor_name(arena, rs_class_of(cursor)));
        /* The base does not list the SDK's classes, and so not all that descend from this one. */
        changed->everything |=
            !clang_Cursor_isNull(rs_child_of_kind(cursor, CXCursor_ObjCIvarDecl)) &&
            rs_belongs_to_sdk(r->parsed, rs_class_of(cursor));
    }
}

static bool is_changed(changes *changed, const base_entity *entity) {
    if (!entity->class_name || changed->everything)
        return changed->everything;
    const char *superclass = entity->class ? entity->class->superclass : NULL;
    if (superclass && g_hash_table_contains(changed->classes, superclass))
        g_hash_table_add(changed->classes, (gpointer)entity->class_name);
    return g_hash_table_contains(changed->classes, entity->class_name) ||
           (entity->category && g_hash_table_contains(changed->categorized, entity->class_name));
}

static void add_base_entities(reader *r, const rs_base_entities *entities) {
    rs_model *model = r->model;
    g_autoptr(GHashTable) classes = g_hash_table_new(g_str_hash, g_str_equal);
    g_autoptr(GHashTable) categorized = g_hash_table_new(g_str_hash, g_str_equal);
    changes changed = {classes, categorized};
    RS_EACH (protocol, entities->adopted)
        g_hash_table_insert(r->shared_protocols, (gpointer)source_name_of(protocol), protocol);
    RS_EACH_CURSOR (cursor, r->parsed->declarations)
        note_change(r, &changed, *cursor);
    RS_EACH (entity, entities->declared) {
        if (is_changed(&changed, entity))
            read_declared_only(r, entity->cursor);
        else if (entity->class)
            RS_APPEND(model->arena, model->classes, entity->class);
        else if (entity->category)
            RS_APPEND(model->arena, model->categories, entity->category);
        else if (entity->extension)
            RS_APPEND(model->arena, model->extensions, entity->extension);
        else if (entity->protocol)
            add_protocol(r, entity->protocol);
    }
}

#define COPY_ITEMS(list)                                                                           \
    for (size_t i = 0; i < (list).count; i++)                                                      \
    (list).items[i] = RS_COPY(model->arena, (list).items[i])

/* Lists of protocols are later rewritten to runtime names, and shared entities must not change. */
static void unshare_if_renamed(rs_model *model) {
    bool is_renamed = false;
    RS_EACH (protocol, model->protocols)
        is_renamed |= protocol->source_name != NULL;
    if (!is_renamed)
        return;
    COPY_ITEMS(model->classes);
    COPY_ITEMS(model->categories);
    COPY_ITEMS(model->extensions);
    COPY_ITEMS(model->protocols);
}

void rs_add_precompiled_code(rs_parsed *parsed, bool arc) {
    rs_parsed *base = parsed->base;
    rs_model *model = parsed->model;
    if (!base)
        return;
    if (!entities_of(base)->has_code)
        rs_read_definitions(base, arc);
    base->entities->has_code = true;
    RS_EACH (function, base->model->functions)
        RS_APPEND(model->arena, model->functions, function);
    RS_EACH (block, base->model->blocks)
        RS_APPEND(model->arena, model->blocks, block);
}

/* ---- The whole ---- */

void rs_read_entities(rs_parsed *parsed, bool arc, bool all) {
    const rs_base_entities *base =
        parsed->base ? entities_of(parsed->base) : &(rs_base_entities){0};
    reader r;
    begin(&r, parsed, arc, all);
    RS_EACH (entity, base->declared)
        if (entity->cursor.kind == CXCursor_ObjCCategoryDecl && !entity->category)
            read_implemented(&r, entity->cursor);
    RS_EACH_CURSOR (cursor, parsed->declarations)
        read_implemented(&r, *cursor);
    add_base_entities(&r, base);
    RS_EACH_CURSOR (cursor, parsed->declarations)
        if (rs_is_container(*cursor))
            read_declared_only(&r, *cursor);
    add_adopted_protocols(&r);
    unshare_if_renamed(parsed->model);
    parsed->model->files.items[0]->defines_symbols =
        base->defines_symbols || defines_symbols(parsed->declarations) ? RS_YES : RS_NO;
    end(&r);
}
