/* Protocols, from their commented declarations or else from their tables. */
#include "read/rewritten/assemble/parts.h"

#include "abi/conventions.h"

static const struct {
    const char *field;
    bool of_class, optional;
} method_lists[] = {{"instance_methods", false, false},
                    {"class_methods", true, false},
                    {"optionalInstanceMethods", false, true},
                    {"optionalClassMethods", true, true}};

/* The tables list a property's accessors, and the model does not. */
static void add_listed_methods(rs_assembly *assembly, const rs_table *table, rs_members *members) {
    g_autoptr(GHashTable) accessors = rs_string_table_new();
    RS_EACH (property, members->properties) {
        g_hash_table_insert(accessors, (void *)(property->getter ? property->getter : ""),
                            property);
        g_hash_table_insert(accessors, (void *)(property->setter ? property->setter : ""),
                            property);
    }
    for (size_t i = 0; i < G_N_ELEMENTS(method_lists); i++) {
        bool of_class = method_lists[i].of_class;
        rs_methods *into = of_class ? &members->class_methods : &members->instance_methods;
        rs_methods listed = rs_listed_methods(
            assembly, rs_follow(assembly, table, method_lists[i].field, RS_TABLE_METHODS));
        into->unknown |= listed.unknown;
        RS_EACH (method, listed) {
            rs_property *property =
                of_class ? NULL : g_hash_table_lookup(accessors, method->selector);
            method->optional = method_lists[i].optional;
            method->origin = RS_ORIGIN_PROTOCOL;
            rs_decode_listed_method(assembly, method, of_class);
            if (property)
                property->optional = method->optional;
            else
                RS_APPEND(assembly->model->arena, *into, method);
        }
        if (into->unknown)
            *into = (rs_methods){.unknown = true};
    }
}

static rs_declared *from_table(rs_assembly *assembly, const rs_table *table) {
    rs_declared *protocol = RS_NEW(assembly->model->arena, rs_declared);
    rs_members *members = &protocol->members;
    protocol->kind = RS_DECLARED_PROTOCOL;
    protocol->name = rs_cell_text(&table->head, "protocol_name", RS_CELL_STRING);
    protocol->location = rs_locate(assembly->input, table->chunk->text);
    members->protocols = rs_listed_protocols(
        assembly, rs_follow(assembly, table, "protocol_list", RS_TABLE_PROTOCOLS));
    members->properties = rs_listed_properties(
        assembly, rs_follow(assembly, table, "properties", RS_TABLE_PROPERTIES),
        RS_ORIGIN_PROTOCOL);
    RS_EACH (property, members->properties)
        rs_decode_listed_property(assembly, property);
    add_listed_methods(assembly, table, members);
    /* No table has class properties, and the legacy ones have only methods. */
    members->class_properties.unknown = true;
    members->properties.unknown |= table->legacy;
    members->protocols.unknown |= table->legacy;
    return protocol;
}

static void take_encodings(const rs_methods *declared, const rs_methods *listed) {
    g_autoptr(GHashTable) by_selector = rs_string_table_new();
    RS_EACH (method, *listed)
        g_hash_table_insert(by_selector, (void *)method->selector, method);
    RS_EACH (method, *declared) {
        const rs_method *row = g_hash_table_lookup(by_selector, method->selector);
        if (row) {
            method->encoding = row->encoding;
            method->table_row = row->table_row;
        }
    }
}

static void take_attributes(const rs_properties *declared, const rs_properties *listed) {
    g_autoptr(GHashTable) by_name = rs_string_table_new();
    RS_EACH (property, *listed)
        g_hash_table_insert(by_name, (void *)property->name, property);
    RS_EACH (property, *declared) {
        const rs_property *row = g_hash_table_lookup(by_name, property->name);
        if (row) {
            property->attributes = row->attributes;
            property->table_row = row->table_row;
        }
    }
}

/* The rewriter makes up an empty table for a protocol that has only `@protocol P;`. */
static bool is_forward_only(const rs_slices *slices, rs_span name) {
    const rs_namesakes *namesakes = rs_headings_named(slices->protocols, name);
    return namesakes && !namesakes->definition;
}

void rs_define_protocols(rs_assembly *assembly) {
    RS_EACH_IN (rs_container, container, assembly->digest->restored.containers)
        if (container->header->kind == RS_DECLARED_PROTOCOL)
            g_hash_table_insert(assembly->protocols, (void *)container->declared->name,
                                container->declared);
    RS_EACH_IN (rs_table, table, assembly->digest->tables.all) {
        if (table->kind != RS_TABLE_PROTOCOL || !table->understood)
            continue;
        table->claimed = true;
        rs_declared *listed = from_table(assembly, table);
        const rs_declared *declared = g_hash_table_lookup(assembly->protocols, listed->name);
        if (declared) {
            take_encodings(&declared->members.instance_methods, &listed->members.instance_methods);
            take_encodings(&declared->members.class_methods, &listed->members.class_methods);
            take_attributes(&declared->members.properties, &listed->members.properties);
        } else if (listed->members.instance_methods.count ||
                   !is_forward_only(&assembly->input->slices, rs_span_of(listed->name))) {
            g_hash_table_insert(assembly->protocols, (void *)listed->name, listed);
        }
    }
}

void rs_reach_protocols(const rs_assembly *assembly, const rs_names *names, GHashTable *seen,
                        rs_declared_list *reached) {
    for (size_t next = reached->count; names;
         names = next < reached->count ? &reached->items[next++]->members.protocols : NULL)
        RS_EACH (name, *names) {
            rs_declared *protocol = g_hash_table_add(seen, (void *)name)
                                        ? g_hash_table_lookup(assembly->protocols, name)
                                        : NULL;
            if (protocol)
                RS_APPEND(assembly->input->slices.memory, *reached, protocol);
        }
}

static int by_place(const void *one, const void *other) {
    const rs_protocol *a = *(rs_protocol *const *)one, *b = *(rs_protocol *const *)other;
    if (a->location.line != b->location.line)
        return a->location.line < b->location.line ? -1 : 1;
    return strcmp(a->name, b->name);
}

static rs_protocol *entity(const rs_assembly *assembly, const char *name) {
    const rs_declared *declared = g_hash_table_lookup(assembly->protocols, name);
    rs_protocol undefined = {.name = name,
                             .members = {{.unknown = true},
                                         {.unknown = true},
                                         {.unknown = true},
                                         {.unknown = true},
                                         {.unknown = true}}};
    rs_protocol *protocol = declared ? rs_declared_protocol(assembly->model->arena, declared)
                                     : RS_COPY(assembly->model->arena, &undefined);
    const rs_heading *heading =
        rs_definition_named(assembly->input->slices.protocols, rs_span_of(name));
    protocol->sdk = heading ? heading->sdk : rs_is_sdk_name(name);
    return protocol;
}

void rs_add_protocols(const rs_assembly *assembly) {
    rs_model *model = assembly->model;
    g_autoptr(GHashTable) wanted = rs_string_table_new();
    rs_declared_list reached = {0};
    rs_names defined = {0};
    GHashTableIter each;
    g_hash_table_iter_init(&each, assembly->protocols);
    for (gpointer name; g_hash_table_iter_next(&each, &name, NULL);)
        RS_APPEND(assembly->input->slices.memory, defined, name);
    rs_reach_protocols(assembly, &defined, wanted, &reached);
    RS_EACH (class, model->classes)
        rs_reach_protocols(assembly, &class->members.protocols, wanted, &reached);
    RS_EACH (category, model->categories)
        if (!category->doubtful)
            rs_reach_protocols(assembly, &category->members.protocols, wanted, &reached);
    RS_EACH (extension, model->extensions)
        if (!extension->doubtful)
            rs_reach_protocols(assembly, &extension->members.protocols, wanted, &reached);
    g_hash_table_iter_init(&each, wanted);
    for (gpointer name; g_hash_table_iter_next(&each, &name, NULL);)
        RS_APPEND(model->arena, model->protocols, entity(assembly, name));
    if (model->protocols.count)
        qsort(model->protocols.items, model->protocols.count, sizeof *model->protocols.items,
              by_place);
}
