#include "read/rewritten/assemble/members.h"

#include "abi/encoding.h"
#include "read/rewritten/assemble/methods.h"
#include "read/rewritten/assemble/protocols.h"

/* The comments keep a block's `^`, and a typedef does not. */
static bool may_be_block(const char *encoding, const char *declaration) {
    return encoding && strstr(encoding, "^?") && !(declaration && strstr(declaration, "(*"));
}

static void clear_methods(const rs_assembly *assembly, const rs_methods *methods) {
    RS_EACH (method, *methods)
        if (assembly->input->file->pointer_size == RS_UNKNOWN ||
            may_be_block(method->encoding, method->declaration))
            method->encoding = NULL;
}

static void clear_properties(const rs_assembly *assembly, const rs_properties *properties) {
    RS_EACH (property, *properties) {
        if (!may_be_block(property->attributes, property->declaration) ||
            !g_str_has_prefix(property->attributes, "T^?"))
            continue;
        g_hash_table_insert(assembly->unit->restored.letters, (void *)property->name,
                            (void *)(property->attributes + strlen("T^?")));
        property->attributes = NULL;
    }
}

void rs_clear_doubtful_encodings(const rs_assembly *assembly, rs_members *members) {
    clear_methods(assembly, &members->instance_methods);
    clear_methods(assembly, &members->class_methods);
    clear_properties(assembly, &members->properties);
    clear_properties(assembly, &members->class_properties);
}

struct owner {
    rs_assembly *assembly;
    const rs_implementation *implementation;
    GHashTable *ivars;    /* by name */
    GHashTable *listed;   /* the table's properties, by name */
    GHashTable *backings; /* by property name, one table for each side */
    GHashTable *class_backings;
};

/* The @interface as the tables know it, with the author's spelling where the comments have it. */
static rs_declared listed_interface(const struct owner *owner, const rs_declared *interface) {
    const rs_assembly *assembly = owner->assembly;
    const rs_implementation *implementation = owner->implementation;
    rs_declared primary = interface ? *interface : (rs_declared) { 0 };
    /* A class's own header is erased; a category's is not. */
    if (!implementation->lists[RS_LIST_PROTOCOLS].unknown)
        primary.members.protocols =
            rs_listed_protocols(assembly, implementation->lists[RS_LIST_PROTOCOLS]);
    primary.members.properties =
        rs_listed_properties(assembly, implementation->lists[RS_LIST_PROPERTIES],
                             implementation->category ? RS_ORIGIN_CATEGORY : RS_ORIGIN_INTERFACE);
    RS_EACH (property, primary.members.properties)
        g_hash_table_insert(owner->listed, (void *)property->name, property);
    if (interface)
        RS_EACH (declared, interface->members.properties) {
            rs_property *property = g_hash_table_lookup(owner->listed, declared->name);
            if (!property) {
                RS_APPEND(assembly->model->arena, primary.members.properties, declared);
                continue;
            }
            property->declaration = declared->declaration;
            property->type = declared->type;
            property->direct = declared->direct;
            property->location = declared->location;
        }
    RS_EACH (property, primary.members.properties)
        if (property->table_row.file)
            rs_decode_listed_property(assembly, property);
    return primary;
}

/* With no @synthesize, the ivar is `_name`, and exists only if the compiler made an accessor. */
static const char *implied_ivar(const struct owner *owner, const rs_method_side *side,
                                const rs_property *property) {
    g_autofree char *name = g_strconcat("_", property->name, NULL);
    const rs_ivar *ivar = g_hash_table_lookup(owner->ivars, name);
    bool made =
        ivar &&
        (rs_is_synthesized(owner->assembly, side, rs_side_find(side, property->getter), name) ||
         rs_is_synthesized(owner->assembly, side, rs_side_find(side, property->setter), name));
    return made ? ivar->name : NULL;
}

/* An ivar's encoding has an object's class, and a getter's has a struct without member names. */
static const char *listed_type(const struct owner *owner, const rs_method_side *side,
                               const rs_property *property, const char *ivar_name) {
    const rs_ivar *ivar = ivar_name ? g_hash_table_lookup(owner->ivars, ivar_name) : NULL;
    const rs_method *getter = rs_side_find(side, property->getter);
    if (ivar && ivar->encoding && (*ivar->encoding == '@' || !strchr(ivar->encoding, '"')))
        return ivar->encoding;
    size_t length = getter ? rs_encoding_length(getter->encoding) : 0;
    bool lacks_class = length == 1 && *getter->encoding == '@';
    return length && !lacks_class
               ? rs_copy_range(owner->assembly->model->arena, getter->encoding, length)
               : NULL;
}

static void restore_property(const struct owner *owner, const rs_method_side *side,
                             rs_property *property) {
    rs_model *model = owner->assembly->model;
    const rs_property *listed =
        side->of_class ? NULL : g_hash_table_lookup(owner->listed, property->name);
    if (listed && property->origin != RS_ORIGIN_EXTENSION)
        return;
    const rs_backing *backing = g_hash_table_lookup(
        side->of_class ? owner->class_backings : owner->backings, property->name);
    bool implies_ivar = !backing && !side->of_class && property->origin != RS_ORIGIN_PROTOCOL;
    const char *ivar = backing        ? backing->ivar
                       : implies_ivar ? implied_ivar(owner, side, property)
                                      : NULL;
    const char *letters =
        g_hash_table_lookup(owner->assembly->unit->restored.letters, property->name);
    const char *type =
        letters && !property->attributes ? listed_type(owner, side, property, ivar) : NULL;
    if (type)
        property->attributes = rs_format_text(model->arena, "T%s%s", type, letters);
    if (backing || ivar)
        rs_implement_property(model->arena, property, ivar);
    property->table_row = listed ? listed->table_row : (rs_location){0};
    if (!listed) {
        property->departure = RS_DEPARTURE_RESTORED;
    } else if (g_strcmp0(listed->attributes, property->attributes) != 0) {
        property->departure = RS_DEPARTURE_CORRECTED;
        property->table_attributes = listed->attributes;
    }
}

static rs_declared_list declarations_of(const rs_assembly *assembly, const rs_declared *interface,
                                        const rs_declared_list *extensions,
                                        const rs_names *protocols) {
    rs_arena *memory = assembly->input->slices.memory;
    rs_declared_list declarations = {0};
    if (interface)
        RS_APPEND(memory, declarations, (rs_declared *)interface);
    if (extensions)
        RS_EACH (extension, *extensions)
            RS_APPEND(memory, declarations, extension);
    g_autoptr(GHashTable) seen = rs_string_table_new();
    rs_reach_protocols(assembly, protocols, seen, &declarations);
    return declarations;
}

/* What only the comments hold is unknown if they are gone. A modern @implementation that has no
 * @interface before it had none. */
static void note_unknown_lists(const rs_implementation *implementation,
                               const rs_declared *interface, rs_members *members) {
    bool comments_gone = !interface && (!implementation->container || implementation->legacy);
    members->properties.unknown = comments_gone &&
                                  implementation->lists[RS_LIST_PROPERTIES].unknown &&
                                  members->properties.count == 0;
    if (implementation->lists[RS_LIST_PROTOCOLS].unknown &&
        !(interface && implementation->category))
        members->protocols = (rs_names){.unknown = true};
    members->class_properties.unknown = comments_gone && members->class_properties.count == 0;
}

void rs_assemble_members(rs_assembly *assembly, const rs_implementation *implementation,
                         const rs_declared *interface, const rs_declared_list *extensions,
                         const rs_ivars *ivars, rs_members *members) {
    g_autoptr(GHashTable) ivar_names = rs_string_table_new();
    g_autoptr(GHashTable) listed = rs_string_table_new();
    g_autoptr(GHashTable) backings = rs_string_table_new();
    g_autoptr(GHashTable) class_backings = rs_string_table_new();
    struct owner owner = {assembly, implementation, ivar_names, listed, backings, class_backings};
    if (ivars)
        RS_EACH (ivar, *ivars)
            if (ivar->name)
                g_hash_table_insert(ivar_names, (void *)ivar->name, ivar);
    if (implementation->container)
        RS_EACH (backing, implementation->container->backings)
            g_hash_table_insert(backing->of_class ? class_backings : backings,
                                (void *)backing->property, backing);

    g_auto(rs_method_side) instance =
        rs_side_open(assembly, implementation, &members->instance_methods, false);
    g_auto(rs_method_side) meta =
        rs_side_open(assembly, implementation, &members->class_methods, true);
    rs_declared primary = listed_interface(&owner, interface);
    rs_fold(&assembly->folder, members, &primary, extensions);
    /* `@dynamic x;` may name a class property too. */
    RS_EACH (property, members->properties) {
        restore_property(&owner, &instance, property);
        g_hash_table_remove(backings, property->name);
    }
    RS_EACH (property, members->class_properties) {
        if (g_hash_table_contains(backings, property->name))
            g_hash_table_insert(class_backings, (void *)property->name,
                                g_hash_table_lookup(backings, property->name));
        restore_property(&owner, &meta, property);
    }

    rs_declared_list declarations =
        declarations_of(assembly, interface, extensions, &members->protocols);
    rs_side_finish(assembly, implementation, &instance, &members->properties, &declarations);
    rs_side_finish(assembly, implementation, &meta, &members->class_properties, &declarations);
    rs_drop_unimplemented_protocol_properties(members);
    note_unknown_lists(implementation, interface, members);
}

bool rs_defines_load(const rs_members *members) {
    RS_EACH (method, members->class_methods)
        if (strcmp(method->selector, "load") == 0)
            return true;
    return false;
}
