/* The compiler gives a class one list of each kind, made from its @interface, its extensions and
 * its protocols. These are its rules for what goes in, and in which order. */
#include "abi/fold.h"

#include "abi/layout.h"
#include "model/build.h"

#include <inttypes.h>
#include <string.h>

static const rs_declared_list no_extensions;

static GHashTable *new_name_set(void) {
    return g_hash_table_new(g_str_hash, g_str_equal);
}

static bool add_name(GHashTable *set, const char *name) {
    return g_hash_table_add(set, (gpointer)name);
}

/* ---- Protocols ---- */

static const rs_declared *find_protocol(const rs_fold_context *folder, const char *name) {
    return folder->find_protocol(name, folder->data);
}

static bool is_non_runtime(const rs_fold_context *folder, const char *name) {
    const rs_declared *protocol = find_protocol(folder, name);
    return protocol && protocol->non_runtime;
}

/* Depth first, each protocol before those that it inherits, and none that is in `seen`. Only
 * non-runtime protocols are looked into if `stop_at_runtime`. */
static GPtrArray *reach(const rs_fold_context *folder, const rs_names *roots, GHashTable *seen,
                        bool stop_at_runtime) {
    GPtrArray *reached = g_ptr_array_new();
    g_autoptr(GPtrArray) pending = g_ptr_array_new();
    for (const rs_names *next = roots;;) {
        for (size_t i = next ? next->count : 0; i-- > 0;)
            g_ptr_array_add(pending, (gpointer)next->items[i]);
        if (pending->len == 0)
            return reached;
        const char *name = g_ptr_array_steal_index(pending, pending->len - 1);
        next = NULL;
        if (!add_name(seen, name))
            continue;
        g_ptr_array_add(reached, (gpointer)name);
        const rs_declared *protocol = find_protocol(folder, name);
        if (protocol && (protocol->non_runtime || !stop_at_runtime))
            next = &protocol->members.protocols;
    }
}

static void add_implied(const rs_fold_context *folder, const rs_names *roots, GHashTable *implied) {
    g_ptr_array_unref(reach(folder, roots, implied, false));
}

GPtrArray *rs_reached_protocols(const rs_fold_context *folder, const rs_names *names) {
    g_autoptr(GHashTable) seen = new_name_set();
    g_autoptr(GPtrArray) reached = reach(folder, names, seen, false);
    GPtrArray *protocols = g_ptr_array_new();
    for (guint i = 0; i < reached->len; i++) {
        const rs_declared *protocol = find_protocol(folder, reached->pdata[i]);
        if (protocol)
            g_ptr_array_add(protocols, (gpointer)protocol);
    }
    return protocols;
}

/* Each extension puts in front those of its protocols that the class does not yet conform to. */
static rs_names adopted_protocols(const rs_fold_context *folder, const rs_declared *primary,
                                  const rs_declared_list *extensions) {
    g_autoptr(GHashTable) conformed = new_name_set();
    g_autoptr(GPtrArray) reversed = g_ptr_array_new();
    for (size_t i = primary ? 0 : 1; i <= extensions->count; i++) {
        const rs_names *names = &(i == 0 ? primary : extensions->items[i - 1])->members.protocols;
        for (size_t n = names->count; n-- > 0;)
            if (!g_hash_table_contains(conformed, names->items[n]))
                g_ptr_array_add(reversed, (gpointer)names->items[n]);
        if (i < extensions->count)
            add_implied(folder, names, conformed);
    }
    rs_names adopted = {0};
    for (guint i = reversed->len; i-- > 0;)
        RS_APPEND(folder->arena, adopted, reversed->pdata[i]);
    return adopted;
}

/* A non-runtime protocol gives way to the nearest runtime ones that it inherits, unless another
 * entry implies those. */
static rs_names runtime_protocols(const rs_fold_context *folder, const rs_names *adopted) {
    rs_names listed = {0}, ghosts = {0};
    RS_EACH (name, *adopted)
        if (is_non_runtime(folder, name))
            RS_APPEND(folder->arena, ghosts, name);
        else
            RS_APPEND(folder->arena, listed, name);
    if (ghosts.count == 0)
        return listed;
    g_autoptr(GHashTable) seen = new_name_set();
    g_autoptr(GHashTable) implied = new_name_set();
    g_autoptr(GPtrArray) nearest = reach(folder, &ghosts, seen, true);
    add_implied(folder, &listed, implied);
    for (guint i = 0; i < nearest->len; i++) {
        const rs_declared *protocol = find_protocol(folder, nearest->pdata[i]);
        if (protocol && !protocol->non_runtime)
            add_implied(folder, &protocol->members.protocols, implied);
    }
    for (guint i = 0; i < nearest->len; i++) {
        const char *name = nearest->pdata[i];
        if (!is_non_runtime(folder, name) && !g_hash_table_contains(implied, name))
            RS_APPEND(folder->arena, listed, name);
    }
    return listed;
}

/* ---- Properties ---- */

/* Of several declarations of one name, the first in `sources` counts. */
static rs_properties folded_properties(rs_arena *arena, const GPtrArray *sources, bool of_class) {
    rs_properties folded = {0};
    g_autoptr(GHashTable) seen = new_name_set();
    for (guint i = 0; i < sources->len; i++) {
        const rs_members *members = &((const rs_declared *)sources->pdata[i])->members;
        RS_EACH (property, *(of_class ? &members->class_properties : &members->properties))
            if (add_name(seen, property->name))
                RS_APPEND(arena, folded, RS_COPY(arena, property));
    }
    return folded;
}

void rs_fold(const rs_fold_context *folder, rs_members *members, const rs_declared *primary,
             const rs_declared_list *extensions) {
    extensions = extensions ? extensions : &no_extensions;
    rs_names adopted = adopted_protocols(folder, primary, extensions);
    members->protocols = runtime_protocols(folder, &adopted);

    g_autoptr(GPtrArray) sources = g_ptr_array_new();
    for (size_t i = extensions->count; i-- > 0;)
        g_ptr_array_add(sources, extensions->items[i]);
    if (primary)
        g_ptr_array_add(sources, (gpointer)primary);
    g_ptr_array_extend_and_steal(sources, rs_reached_protocols(folder, &adopted));
    members->properties = folded_properties(folder->arena, sources, false);
    members->class_properties = folded_properties(folder->arena, sources, true);
}

/* `D` stands before `N`, `G` and `S`. Work from the end, since a C++ type may hold commas. */
static size_t dynamic_position(const char *attributes) {
    size_t end = strlen(attributes);
    for (const char *letter = "SGN"; *letter; letter++) {
        const char *comma = g_strrstr_len(attributes, (gssize)end, ",");
        if (comma && comma[1] == *letter)
            end = (size_t)(comma - attributes);
    }
    return end;
}

void rs_implement_property(rs_arena *arena, rs_property *property, const char *ivar) {
    const char *attributes = property->attributes;
    bool already_implemented = property->ivar || property->dynamic;
    if (already_implemented)
        return;
    property->ivar = ivar;
    property->dynamic = !ivar;
    if (attributes && ivar) {
        property->attributes = rs_format_text(arena, "%s,V%s", attributes, ivar);
    } else if (attributes) {
        size_t at = dynamic_position(attributes);
        property->attributes =
            rs_format_text(arena, "%.*s,D%s", (int)at, attributes, attributes + at);
    }
}

static void drop_unimplemented(rs_properties *properties) {
    size_t kept = 0;
    RS_EACH (property, *properties)
        if (property->origin != RS_ORIGIN_PROTOCOL || property->ivar || property->dynamic)
            properties->items[kept++] = property;
    properties->count = kept;
}

void rs_drop_unimplemented_protocol_properties(rs_members *members) {
    drop_unimplemented(&members->properties);
    drop_unimplemented(&members->class_properties);
}

/* ---- Classes ---- */

static void add_ivar_method(rs_arena *arena, rs_class *class, const char *selector,
                            bool returns_self, int64_t pointer_size) {
    rs_method method = {.selector = selector,
                        .return_type = returns_self ? "id" : "void",
                        .origin = RS_ORIGIN_SYNTHESIZED,
                        .departure = RS_DEPARTURE_ADDED,
                        .location = class->location};
    method.declaration = rs_format_text(arena, "- (%s)%s", method.return_type, selector);
    if (pointer_size != RS_UNKNOWN)
        method.encoding = rs_format_text(arena, "%c%" PRId64 "@0:%" PRId64,
                                         returns_self ? '@' : 'v', 2 * pointer_size, pointer_size);
    RS_APPEND(arena, class->members.instance_methods, RS_COPY(arena, &method));
}

void rs_add_ivar_methods(rs_arena *arena, rs_class *class, bool constructs, bool destructs,
                         int64_t pointer_size) {
    RS_EACH (ivar, class->ivars)
        destructs |= ivar->ownership == RS_OWNERSHIP_STRONG || ivar->ownership == RS_OWNERSHIP_WEAK;
    if (destructs)
        add_ivar_method(arena, class, ".cxx_destruct", false, pointer_size);
    if (constructs)
        add_ivar_method(arena, class, ".cxx_construct", true, pointer_size);
}

void rs_describe_class(rs_class *class, const rs_declared *interface) {
    class->superclass = interface->superclass;
    class->runtime_name = interface->runtime_name;
    class->root = interface->root;
    class->nonlazy |= interface->nonlazy;
    class->weak_import = interface->weak_import;
    class->declared_at = interface->location;
}

void rs_fold_ivars(rs_arena *arena, rs_ivars *ivars, const rs_declared *interface,
                   const rs_declared_list *extensions) {
    size_t count = extensions ? extensions->count : 0;
    for (size_t i = interface ? 0 : 1; i <= count; i++) {
        const rs_declared *part = i == 0 ? interface : extensions->items[count - i];
        RS_EACH (ivar, part->ivars)
            RS_APPEND(arena, *ivars, RS_COPY(arena, ivar));
        if (part->kind != RS_DECLARED_IMPLEMENTATION)
            rs_close_bit_fields(arena, ivars);
    }
}

static void add_methods(rs_arena *arena, rs_methods *into, const rs_methods *methods,
                        GHashTable *seen) {
    RS_EACH (method, *methods)
        if (add_name(seen, method->selector))
            RS_APPEND(arena, *into, method);
}

rs_class *rs_declared_class(const rs_fold_context *folder, const rs_declared *interface,
                            const rs_declared_list *extensions) {
    rs_arena *arena = folder->arena;
    extensions = extensions ? extensions : &no_extensions;
    rs_class *class = rs_class_new(arena, interface->name);
    rs_describe_class(class, interface);
    class->location = interface->location;
    g_autoptr(GHashTable) instance_side = new_name_set();
    g_autoptr(GHashTable) class_side = new_name_set();
    rs_members *members = &class->members;
    for (size_t i = 0; i <= extensions->count; i++) {
        const rs_declared *part = i == 0 ? interface : extensions->items[i - 1];
        add_methods(arena, &members->instance_methods, &part->members.instance_methods,
                    instance_side);
        add_methods(arena, &members->class_methods, &part->members.class_methods, class_side);
    }
    rs_fold(folder, members, interface, extensions);
    rs_drop_unimplemented_protocol_properties(members);
    return class;
}

rs_category *rs_declared_category(const rs_fold_context *folder, const rs_declared *interface) {
    rs_category category = {.class_name = interface->name,
                            .name = interface->category,
                            .members = interface->members,
                            .location = interface->location,
                            .declared_at = interface->location};
    rs_fold(folder, &category.members, interface, NULL);
    rs_drop_unimplemented_protocol_properties(&category.members);
    return RS_COPY(folder->arena, &category);
}

rs_extension *rs_declared_extension(rs_arena *arena, const rs_declared *extension) {
    rs_extension entity = {.class_name = extension->name,
                           .members = extension->members,
                           .location = extension->location};
    RS_EACH (ivar, extension->ivars)
        if (ivar->name)
            RS_APPEND(arena, entity.ivars, ivar);
    return RS_COPY(arena, &entity);
}

rs_protocol *rs_declared_protocol(rs_arena *arena, const rs_declared *protocol) {
    rs_protocol entity = {.name = protocol->runtime_name ? protocol->runtime_name : protocol->name,
                          .source_name = protocol->runtime_name ? protocol->name : NULL,
                          .defined = true,
                          .non_runtime = protocol->non_runtime,
                          .members = protocol->members,
                          .location = protocol->location};
    return RS_COPY(arena, &entity);
}
