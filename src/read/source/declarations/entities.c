#include "read/source/declarations/entities.h"

#include "model/build.h"
#include "read/source/declarations/ancestors.h"
#include "read/source/declarations/implementation.h"
#include "read/source/declarations/sdk_classes.h"

typedef struct {
    rs_containers containers;
    rs_parsed *parsed;
    rs_model *model;
    bool arc, all;
    GHashTable *implemented_categories; /* their @interface declarations */
    GHashTable *listed_protocols;       /* names */
} reader;

static bool is_extension(CXCursor cursor) {
    return cursor.kind == CXCursor_ObjCCategoryDecl && rs_cursor_is_named(cursor, "");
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
        g_hash_table_add(r->implemented_categories, (gpointer)rs_interface_of(cursor).data[0]);
    }
}

static void add_protocol(reader *r, rs_protocol *protocol) {
    g_hash_table_add(r->listed_protocols,
                     (gpointer)(protocol->source_name ? protocol->source_name : protocol->name));
    RS_APPEND(r->model->arena, r->model->protocols, protocol);
}

static bool is_implemented(reader *r, CXCursor cursor) {
    if (cursor.kind == CXCursor_ObjCInterfaceDecl)
        return rs_containers_parts(&r->containers, cursor)->lineage.implemented;
    return cursor.kind == CXCursor_ObjCImplementationDecl ||
           cursor.kind == CXCursor_ObjCCategoryImplDecl ||
           g_hash_table_contains(r->implemented_categories, cursor.data[0]);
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
        const CXCursor *known = rs_containers_protocol(&r->containers, name);
        if (!known || g_hash_table_contains(r->listed_protocols, name))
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

void rs_read_entities(rs_parsed *parsed, bool arc, bool all) {
    g_autoptr(GHashTable) implemented_categories = g_hash_table_new(NULL, NULL);
    g_autoptr(GHashTable) listed_protocols = g_hash_table_new(g_str_hash, g_str_equal);
    reader r = {.parsed = parsed,
                .model = parsed->model,
                .arc = arc,
                .all = all,
                .implemented_categories = implemented_categories,
                .listed_protocols = listed_protocols};
    rs_containers_init(&r.containers, parsed);
    RS_EACH_CURSOR (cursor, parsed->declarations)
        read_implemented(&r, *cursor);
    RS_EACH_CURSOR (cursor, parsed->declarations)
        if (rs_is_container(*cursor))
            read_declared_only(&r, *cursor);
    add_adopted_protocols(&r);
    rs_containers_clear(&r.containers);
}
