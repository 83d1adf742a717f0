/* Classes, extensions and categories, implemented or only declared, and the classes' layouts. */
#include "read/rewritten/assemble/parts.h"

#include "abi/lineage.h"
#include "read/rewritten/text/names.h"

enum { RO_ROOT = 2 };

static const char class_prefix[] = "OBJC_CLASS_$_";

struct entry {
    const char *name;
    const rs_container *interface;
    const rs_implementation *implementation;
    rs_declared_list extensions;
    rs_class *class; /* NULL if there are only extensions */
    rs_lineage lineage;
};

struct classes {
    rs_assembly *assembly;
    GHashTable *by_name;
    GPtrArray *entries;
};

static struct entry *entry_for(struct classes *classes, const char *name) {
    struct entry *found = g_hash_table_lookup(classes->by_name, name);
    if (!found) {
        found = RS_NEW(classes->assembly->input->slices.memory, struct entry);
        found->name = name;
        g_hash_table_insert(classes->by_name, (void *)name, found);
        g_ptr_array_add(classes->entries, found);
    }
    return found;
}

static const char *find_superclass(const rs_assembly *assembly, const struct entry *entry) {
    const rs_implementation *implementation = entry->implementation;
    const rs_table *record = implementation->record;
    if (record && record->legacy)
        return rs_cell_text(&record->head, "super_class_name", RS_CELL_STRING);
    g_autofree char *name = g_strconcat("OBJC_CLASS_SETUP_$_", entry->name, NULL);
    const rs_chunk *setup =
        rs_named_before(assembly->functions, rs_span_of(name), assembly->input->slices.text.end);
    if (setup) {
        g_auto(rs_lexemes) tokens = rs_tokenize(setup->text);
        for (const rs_lexeme *token = tokens.all.first; token < tokens.all.end; token++)
            if (rs_span_starts(token->text, class_prefix) &&
                rs_match(token + 1, ". superclass = & %w") &&
                rs_span_starts(token[5].text, class_prefix))
                return rs_keep(
                    assembly->input,
                    (rs_span){token[5].text.start + strlen(class_prefix), token[5].text.end});
    }
    if (entry->interface && entry->interface->superclass)
        return entry->interface->superclass;
    if (implementation->container && implementation->container->superclass)
        return implementation->container->superclass;
    /* The record itself has it only in a comment:    0, // &OBJC_CLASS_$_S, */
    const char *noted =
        record
            ? rs_span_find((rs_span){record->chunk->brace, record->chunk->text.end}, class_prefix)
            : NULL;
    return noted ? rs_keep(assembly->input,
                           rs_word_at(noted + strlen(class_prefix), record->chunk->text.end))
                 : NULL;
}

static rs_class *implemented_class(rs_assembly *assembly, const struct entry *entry) {
    const rs_implementation *implementation = entry->implementation;
    const rs_declared *interface = entry->interface ? entry->interface->declared : NULL;
    rs_class *class = rs_class_new(assembly->model->arena, entry->name);
    if (interface)
        rs_describe_class(class, interface);
    class->implemented = true;
    class->location = rs_locate(assembly->input, implementation->text);
    class->superclass = find_superclass(assembly, entry);
    int64_t flags =
        implementation->ro ? rs_cell_number(&implementation->ro->head, "flags") : RS_UNKNOWN;
    if (flags != RS_UNKNOWN)
        class->root = flags & RO_ROOT;
    else if (implementation->legacy && implementation->record)
        class->root = !class->superclass;
    class->superclass = class->root ? NULL : class->superclass;
    class->record = rs_record_of(assembly, implementation->record);
    class->metaclass_record = rs_record_of(assembly, implementation->meta);
    class->ro_record = rs_record_of(assembly, implementation->ro);
    class->metaclass_ro_record = rs_record_of(assembly, implementation->meta_ro);
    class->ivars =
        rs_assemble_ivars(assembly, entry->interface, implementation, &entry->extensions);
    rs_assemble_members(assembly, implementation, interface, &entry->extensions, &class->ivars,
                        &class->members);
    rs_qualify_ivars(class, assembly->digest->target.arc);
    class->has_load = rs_defines_load(&class->members);
    class->nonlazy |= class->has_load;
    if (!class->members.instance_methods.unknown && !implementation->legacy)
        rs_add_cxx_methods(assembly, class, entry->interface);
    return class;
}

static rs_class *declared_class(const rs_assembly *assembly, const struct entry *entry) {
    rs_class *class =
        rs_declared_class(&assembly->folder, entry->interface->declared, &entry->extensions);
    class->sdk = entry->interface->header->sdk;
    class->ivars = rs_assemble_ivars(assembly, entry->interface, NULL, &entry->extensions);
    class->root |= entry->interface->header->bare && !rs_may_hide_ivars(entry->name);
    /* They were in the header that the rewriter erased. */
    class->members.protocols = (rs_names){.unknown = true};
    if (!entry->interface->header->ended && !entry->interface->members->len) {
        rs_members *members = &class->members;
        members->instance_methods.unknown = !members->instance_methods.count;
        members->class_methods.unknown = !members->class_methods.count;
        members->properties.unknown = !members->properties.count;
        members->class_properties.unknown = !members->class_properties.count;
    }
    return class;
}

/* The rewriter leaves the superclass out of K_IMPL, and writes no K_IMPL, where there are no ivars
 * to put in. */
static bool inherits_no_ivars(const struct entry *entry) {
    if (entry->class->root)
        return true;
    const rs_container *interface = entry->interface;
    const rs_table *ro = entry->implementation ? entry->implementation->ro : NULL;
    if (!interface || interface->superclass)
        return false;
    return interface->header->ivars || !ro || rs_cell_number(&ro->head, "instanceSize") == 0;
}

/* K_IMPL holds every ivar. Those that the @implementation adds or synthesizes come last. */
static rs_ivars declared_ivars(const struct entry *entry) {
    rs_ivars ivars = entry->class->ivars;
    for (; entry->implementation && ivars.count; ivars.count--) {
        const rs_ivar *last = ivars.items[ivars.count - 1];
        if (!last->name || last->origin == RS_ORIGIN_INTERFACE ||
            last->origin == RS_ORIGIN_EXTENSION)
            break;
    }
    return ivars;
}

static void link_to_parent(const struct classes *classes, struct entry *entry) {
    const char *superclass = entry->class->superclass;
    struct entry *parent = superclass ? g_hash_table_lookup(classes->by_name, superclass) : NULL;
    bool may_hide = superclass && rs_may_hide_ivars(superclass);
    int64_t size = inherits_no_ivars(entry)  ? 0
                   : superclass && !may_hide ? classes->assembly->digest->target.pointer_size
                                             : RS_UNKNOWN;
    entry->lineage = (rs_lineage){entry->name, parent && parent->class ? &parent->lineage : NULL};
    entry->lineage.inherited = (rs_class_end){size, may_hide ? superclass : NULL};
    /* Copies, since a layout writes its offsets into them. */
    rs_arena *memory = classes->assembly->input->slices.memory;
    rs_ivars declared = declared_ivars(entry);
    entry->lineage.ivars.unknown = declared.unknown;
    RS_EACH (ivar, declared)
        RS_APPEND(memory, entry->lineage.ivars, RS_COPY(memory, ivar));
}

/* A K_IMPL that is quoted by itself is meant as the whole object, unless part of it is left out. */
static bool is_whole_struct(const struct entry *entry) {
    return !entry->implementation && entry->interface && entry->interface->header->bare &&
           !entry->interface->elided;
}

static void lay_out_all(struct classes *classes, const GPtrArray *implementations) {
    rs_bit_field_rule rule = classes->assembly->digest->target.bit_field_rule;
    RS_EACH_IN (struct entry, each, classes->entries)
        if (each->class) {
            rs_infer_ivar_origins(each->class);
            link_to_parent(classes, each);
        }
    RS_EACH_IN (rs_implementation, implementation, implementations) {
        if (implementation->category)
            continue;
        struct entry *entry = entry_for(classes, implementation->class_name);
        rs_lay_out_implemented(classes->assembly->model->arena, &entry->lineage, entry->class,
                               rule);
    }
    RS_EACH_IN (struct entry, each, classes->entries)
        if (is_whole_struct(each))
            rs_lay_out_implemented(classes->assembly->model->arena, &each->lineage, each->class,
                                   rule);
        else if (each->class && !each->implementation)
            rs_lay_out_declared(&each->lineage, each->class, rule);
}

/* What follows an ellipsis in K_IMPL may lie anywhere. */
static void forget_offsets(rs_class *class, rs_location from) {
    class->instance_size = RS_UNKNOWN;
    RS_EACH (ivar, class->ivars)
        if (ivar->location.line > from.line ||
            (ivar->location.line == from.line && ivar->location.column >= from.column))
            ivar->offset = ivar->bit_offset = RS_UNKNOWN;
}

static void add_extension(const struct classes *classes, const rs_container *container) {
    rs_model *model = classes->assembly->model;
    rs_extension *extension = rs_declared_extension(model->arena, container->declared);
    extension->sdk = container->header->sdk;
    extension->doubtful = container->header->doubtful && !classes->assembly->all;
    RS_APPEND(model->arena, model->extensions, extension);
}

void rs_add_classes(rs_assembly *assembly, const GPtrArray *implementations) {
    g_autoptr(GHashTable) by_name = rs_string_table_new();
    g_autoptr(GPtrArray) entries = g_ptr_array_new();
    struct classes classes = {assembly, by_name, entries};
    RS_EACH_IN (rs_container, container, assembly->digest->restored.containers) {
        if (container->header->kind == RS_DECLARED_INTERFACE) {
            entry_for(&classes, container->declared->name)->interface = container;
        } else if (container->header->kind == RS_DECLARED_EXTENSION) {
            struct entry *extended = entry_for(&classes, container->declared->name);
            RS_APPEND(assembly->input->slices.memory, extended->extensions, container->declared);
            add_extension(&classes, container);
        }
    }
    RS_EACH_IN (rs_implementation, implementation, implementations)
        if (!implementation->category)
            entry_for(&classes, implementation->class_name)->implementation = implementation;
    RS_EACH_IN (struct entry, each, entries)
        each->class = each->implementation ? implemented_class(assembly, each)
                      : each->interface    ? declared_class(assembly, each)
                                           : NULL;
    lay_out_all(&classes, implementations);
    RS_EACH_IN (struct entry, each, entries)
        if (each->class && each->interface && each->interface->first_adrift &&
            !(each->implementation && each->implementation->lists[RS_LIST_IVARS].table))
            forget_offsets(each->class,
                           rs_locate(assembly->input, (rs_span){each->interface->first_adrift,
                                                                each->interface->first_adrift}));
    /* Implemented ones in the order of their implementations, which is that of their +load. */
    RS_EACH_IN (struct entry, each, entries)
        if (each->class && !each->implementation &&
            (assembly->all || !each->class->sdk || each->interface->header->bare))
            RS_APPEND(assembly->model->arena, assembly->model->classes, each->class);
    RS_EACH_IN (rs_implementation, implementation, implementations)
        if (!implementation->category)
            RS_APPEND(assembly->model->arena, assembly->model->classes,
                      entry_for(&classes, implementation->class_name)->class);
}

/* ---- Categories ---- */

static rs_category *implemented_category(rs_assembly *assembly,
                                         const rs_implementation *implementation,
                                         const rs_declared *interface) {
    rs_category *category = RS_NEW(assembly->model->arena, rs_category);
    category->class_name = implementation->class_name;
    category->name = implementation->category;
    category->implemented = true;
    category->record = rs_record_of(assembly, implementation->record);
    category->symbol = category->record ? category->record->symbol : NULL;
    category->location = rs_locate(assembly->input, implementation->text);
    category->declared_at = interface ? interface->location : (rs_location){0};
    rs_assemble_members(assembly, implementation, interface, NULL, NULL, &category->members);
    category->has_load = rs_defines_load(&category->members);
    return category;
}

void rs_add_categories(rs_assembly *assembly, const GPtrArray *implementations) {
    rs_model *model = assembly->model;
    const GPtrArray *containers = assembly->digest->restored.containers;
    g_autoptr(GHashTable) interfaces = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    g_autoptr(GHashTable) implemented = g_hash_table_new(NULL, NULL);
    RS_EACH_IN (rs_container, container, containers)
        if (container->header->kind == RS_DECLARED_CATEGORY)
            g_hash_table_replace(
                interfaces, rs_owner_key(container->declared->name, container->declared->category),
                container->declared);
    RS_EACH_IN (rs_implementation, implementation, implementations) {
        if (!implementation->category)
            continue;
        g_autofree char *key = rs_owner_key(implementation->class_name, implementation->category);
        rs_declared *interface = g_hash_table_lookup(interfaces, key);
        g_hash_table_add(implemented, interface);
        RS_APPEND(model->arena, model->categories,
                  implemented_category(assembly, implementation, interface));
    }
    RS_EACH_IN (rs_container, container, containers) {
        if (container->header->kind != RS_DECLARED_CATEGORY ||
            g_hash_table_contains(implemented, container->declared))
            continue;
        rs_category *category = rs_declared_category(&assembly->folder, container->declared);
        category->sdk = container->header->sdk;
        category->doubtful = container->header->doubtful && !assembly->all;
        RS_APPEND(model->arena, model->categories, category);
    }
}
