#include "rewritten/assemble/classes.h"

#include "rewritten/assemble/ivars.h"
#include "rewritten/assemble/members.h"
#include "rewritten/assemble/sizes.h"
#include "rewritten/text/names.h"

enum { RO_ROOT = 2 };

static const char class_prefix[] = "OBJC_CLASS_$_";

struct classes {
    rs_assembly *assembly;
    GHashTable *by_name;
    GPtrArray *entries;
};

static rs_class_entry *entry_for(struct classes *classes, const char *name) {
    rs_class_entry *found = g_hash_table_lookup(classes->by_name, name);
    if (!found) {
        found = RS_NEW(classes->assembly->input->slices.memory, rs_class_entry);
        found->name = name;
        g_hash_table_insert(classes->by_name, (void *)name, found);
        g_ptr_array_add(classes->entries, found);
    }
    return found;
}

static const char *find_superclass(const rs_assembly *assembly, const rs_class_entry *entry) {
    const rs_implementation *implementation = entry->implementation;
    const rs_table *record = implementation->record;
    if (record && record->legacy)
        return rs_cell_text(&record->head, "super_class_name", RS_CELL_STRING);
    g_autofree char *name = g_strconcat("OBJC_CLASS_SETUP_$_", entry->name, NULL);
    const rs_piece *setup =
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
            ? rs_span_find((rs_span){record->piece->brace, record->piece->text.end}, class_prefix)
            : NULL;
    return noted ? rs_keep(assembly->input,
                           rs_word_at(noted + strlen(class_prefix), record->piece->text.end))
                 : NULL;
}

static rs_class *implemented_class(rs_assembly *assembly, const rs_class_entry *entry) {
    const rs_implementation *implementation = entry->implementation;
    const rs_declared *interface = entry->interface ? entry->interface->declared : NULL;
    rs_class *class = rs_class_new(assembly->model, entry->name);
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
    rs_qualify_ivars(class, assembly->unit->target.arc);
    class->has_load = rs_defines_load(&class->members);
    class->nonlazy |= class->has_load;
    const rs_declared *fields = entry->interface ? entry->interface->declared_fields : NULL;
    if (!class->members.instance_methods.unknown && !implementation->legacy)
        rs_add_ivar_methods(assembly->model, class, fields && fields->constructs_ivars,
                            fields && fields->destructs_ivars, assembly->input->file->pointer_size);
    return class;
}

static rs_class *declared_class(const rs_assembly *assembly, const rs_class_entry *entry) {
    rs_class *class =
        rs_declared_class(&assembly->folder, entry->interface->declared, &entry->extensions);
    class->sdk = entry->interface->header->sdk;
    class->ivars = rs_assemble_ivars(assembly, entry->interface, NULL, &entry->extensions);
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

static void lay_out_all(struct classes *classes, const GPtrArray *implementations) {
    const rs_target *target = &classes->assembly->unit->target;
    RS_EACH_IN (rs_class_entry, each, classes->entries) {
        if (!each->class)
            continue;
        const char *superclass = each->class->superclass;
        rs_class_entry *parent =
            superclass ? g_hash_table_lookup(classes->by_name, superclass) : NULL;
        each->parent = parent && parent->class ? parent : NULL;
        rs_infer_ivar_origins(each->class);
    }
    RS_EACH_IN (rs_implementation, implementation, implementations)
        if (!implementation->category)
            rs_lay_out_entry(target, entry_for(classes, implementation->class_name));
    RS_EACH_IN (rs_class_entry, each, classes->entries)
        if (each->class && !each->implementation)
            rs_lay_out_entry(target, each);
}

static void add_extension(const struct classes *classes, const rs_container *container) {
    rs_model *model = classes->assembly->model;
    rs_extension *extension = rs_declared_extension(model, container->declared);
    extension->sdk = container->header->sdk;
    RS_APPEND(model, model->extensions, extension);
}

void rs_add_classes(rs_assembly *assembly, const GPtrArray *implementations) {
    g_autoptr(GHashTable) by_name = rs_string_table_new();
    g_autoptr(GPtrArray) entries = g_ptr_array_new();
    struct classes classes = {assembly, by_name, entries};
    RS_EACH_IN (rs_container, container, assembly->unit->restored.containers) {
        if (container->header->kind == RS_DECLARED_INTERFACE) {
            entry_for(&classes, container->declared->name)->interface = container;
        } else if (container->header->kind == RS_DECLARED_EXTENSION) {
            rs_class_entry *extended = entry_for(&classes, container->declared->name);
            RS_APPEND(assembly->input->slices.memory, extended->extensions, container->declared);
            add_extension(&classes, container);
        }
    }
    RS_EACH_IN (rs_implementation, implementation, implementations)
        if (!implementation->category)
            entry_for(&classes, implementation->class_name)->implementation = implementation;
    RS_EACH_IN (rs_class_entry, each, entries)
        each->class = each->implementation ? implemented_class(assembly, each)
                      : each->interface    ? declared_class(assembly, each)
                                           : NULL;
    lay_out_all(&classes, implementations);
    /* Implemented ones in the order of their implementations, which is that of their +load. */
    RS_EACH_IN (rs_class_entry, each, entries)
        if (each->class && !each->implementation && (assembly->all || !each->class->sdk))
            RS_APPEND(assembly->model, assembly->model->classes, each->class);
    RS_EACH_IN (rs_implementation, implementation, implementations)
        if (!implementation->category)
            RS_APPEND(assembly->model, assembly->model->classes,
                      entry_for(&classes, implementation->class_name)->class);
}
