/* A source's @interface and @protocol declarations, each read once, when it is first needed. */
#include "read/source/declarations/containers.h"

#include "model/build.h"

#include <string.h>

static const rs_declared *find_protocol(const char *name, void *containers) {
    const CXCursor *reference = rs_containers_protocol(containers, name);
    CXCursor definition = reference ? clang_getCursorDefinition(*reference) : clang_getNullCursor();
    return clang_Cursor_isNull(definition) ? NULL : rs_containers_read(containers, definition);
}

static void free_parts(gpointer data) {
    rs_class_parts *parts = data;
    g_array_unref(parts->extensions);
    g_free(parts);
}

void rs_containers_init(rs_containers *containers, rs_parsed *parsed) {
    *containers = (rs_containers){
        .parsed = parsed,
        .walker = {parsed->model->arena, rs_parsed_locate, parsed},
        .folder = {parsed->model->arena, find_protocol, containers},
        .declared = g_hash_table_new(NULL, NULL),
        .protocols = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, g_free),
        .classes = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, free_parts),
    };
}

void rs_containers_clear(rs_containers *containers) {
    g_hash_table_unref(containers->declared);
    g_hash_table_unref(containers->protocols);
    g_hash_table_unref(containers->classes);
}

/* clang makes up a type or skips an attribute after an error, and does not mark the member. */
static void distrust_errors(const rs_containers *containers, const rs_declared *declared) {
    RS_EACH (property, declared->members.properties)
        if (rs_parsed_holds_error(containers->parsed, property->location))
            property->attributes = NULL;
    RS_EACH (property, declared->members.class_properties)
        if (rs_parsed_holds_error(containers->parsed, property->location))
            property->attributes = NULL;
    RS_EACH (ivar, declared->ivars)
        if (rs_parsed_holds_error(containers->parsed, ivar->location)) {
            ivar->encoding = NULL;
            ivar->size = ivar->alignment = RS_UNKNOWN;
        }
}

void rs_doubt_ownership(rs_ivar *ivar) {
    if (ivar->size == RS_UNKNOWN && ivar->ownership == RS_OWNERSHIP_NONE)
        ivar->ownership = RS_OWNERSHIP_UNKNOWN;
}

static void note_protocols(rs_containers *containers, CXCursor container) {
    g_autoptr(GArray) children = rs_children(container);
    RS_EACH_CURSOR (child, children)
        if (child->kind == CXCursor_ObjCProtocolRef)
            g_hash_table_insert(containers->protocols,
                                rs_take_owned_string(clang_getCursorSpelling(*child)),
                                g_memdup2(child, sizeof *child));
}

const rs_declared *rs_containers_read(rs_containers *containers, CXCursor container) {
    rs_declared *declared = g_hash_table_lookup(containers->declared, container.data[0]);
    if (declared)
        return declared;
    declared = rs_read_declared(&containers->walker, container);
    g_hash_table_insert(containers->declared, (gpointer)container.data[0], declared);
    if (declared->members.protocols.count > 0)
        note_protocols(containers, container);
    if (containers->parsed->errors->len > 0)
        distrust_errors(containers, declared);
    RS_EACH (ivar, declared->ivars)
        rs_doubt_ownership(ivar);
    return declared;
}

rs_class_parts *rs_containers_parts(rs_containers *containers, CXCursor class) {
    g_autofree char *name = rs_take_owned_string(clang_getCursorSpelling(class));
    rs_class_parts *parts = g_hash_table_lookup(containers->classes, name);
    if (parts)
        return parts;
    parts = g_new0(rs_class_parts, 1);
    parts->extensions = g_array_new(false, false, sizeof(CXCursor));
    g_hash_table_insert(containers->classes, g_steal_pointer(&name), parts);
    return parts;
}

rs_declared_list rs_containers_extensions(rs_containers *containers, CXCursor class) {
    rs_declared_list list = {0};
    const GArray *extensions = rs_containers_parts(containers, class)->extensions;
    RS_EACH_CURSOR (extension, extensions) {
        rs_declared *declared = (rs_declared *)rs_containers_read(containers, *extension);
        RS_APPEND(containers->parsed->model->arena, list, declared);
    }
    return list;
}

const CXCursor *rs_containers_protocol(const rs_containers *containers, const char *name) {
    return g_hash_table_lookup(containers->protocols, name);
}
