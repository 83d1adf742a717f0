/* Listing a model's classes, members, blocks and sends as entities, and giving them titles. */
#include "entity.h"

typedef struct {
    GPtrArray *entities;
    bool with_details;
} listing;

static const rs_location *known(const rs_location *location) {
    return location && location->file ? location : NULL;
}

static lsp_entity *add(listing *list, const lsp_entity *parent, lsp_entity entity) {
    entity.parent = parent;
    entity.location = known(entity.location);
    entity.declared_at = known(entity.declared_at);
    entity.table_row = known(entity.table_row);
    if (parent) {
        entity.class_name = parent->class_name;
        entity.category = parent->category;
        entity.class_side |= parent->class_side;
        entity.sdk = parent->sdk;
    }
    lsp_entity *added = g_memdup2(&entity, sizeof entity);
    g_ptr_array_add(list->entities, added);
    return added;
}

static void add_body(listing *list, const lsp_entity *parent) {
    const rs_body *body = parent->body;
    if (!body || !list->with_details)
        return;
    RS_EACH (send, body->sends)
        add(list, parent,
            (lsp_entity){LSP_SEND, .send = send, .name = send->selector,
                         .location = &send->location});
    RS_EACH (string, body->strings)
        add(list, parent,
            (lsp_entity){LSP_STRING, .string = string, .location = &string->location});
    RS_EACH (association, body->associations)
        add(list, parent,
            (lsp_entity){LSP_ASSOCIATION, .association = association,
                         .location = &association->location});
}

static void add_record(listing *list, const lsp_entity *parent, const rs_record *record,
                       bool class_side) {
    if (!record || !list->with_details)
        return;
    parent = add(list, parent,
                 (lsp_entity){LSP_RECORD, .record = record, .name = record->symbol,
                              .class_side = class_side, .location = &record->location});
    RS_EACH (field, record->fields)
        add(list, parent,
            (lsp_entity){LSP_FIELD, .field = field, .name = field->name,
                         .location = &field->location});
}

static void add_methods(listing *list, const lsp_entity *parent, const rs_methods *methods,
                        bool class_side) {
    RS_EACH (method, *methods) {
        const lsp_entity *added =
            add(list, parent,
                (lsp_entity){LSP_METHOD, .method = method, .name = method->selector,
                             .class_side = class_side, .body = method->body,
                             .location = &method->location, .declared_at = &method->declared_at,
                             .table_row = &method->table_row});
        add_body(list, added);
    }
}

static void add_properties(listing *list, const lsp_entity *parent, const rs_properties *properties,
                           bool class_side) {
    RS_EACH (property, *properties)
        add(list, parent,
            (lsp_entity){LSP_PROPERTY, .property = property, .name = property->name,
                         .class_side = class_side, .location = &property->location,
                         .table_row = &property->table_row});
}

static void add_members(listing *list, const lsp_entity *parent) {
    const rs_members *members = parent->members;
    add_properties(list, parent, &members->class_properties, true);
    add_properties(list, parent, &members->properties, false);
    add_methods(list, parent, &members->class_methods, true);
    add_methods(list, parent, &members->instance_methods, false);
}

static void add_ivars(listing *list, const lsp_entity *parent, const rs_ivars *ivars) {
    RS_EACH (ivar, *ivars)
        add(list, parent,
            (lsp_entity){LSP_IVAR, .ivar = ivar, .name = ivar->name, .location = &ivar->location,
                         .table_row = &ivar->table_row});
}

static void add_class(listing *list, const rs_class *class) {
    const lsp_entity *added =
        add(list, NULL,
            (lsp_entity){LSP_CLASS, .class = class, .name = class->name, .class_name = class->name,
                         .implemented = class->implemented, .sdk = class->sdk,
                         .members = &class->members, .location = &class->location,
                         .declared_at = &class->declared_at});
    add_ivars(list, added, &class->ivars);
    add_members(list, added);
    add_record(list, added, class->record, false);
    add_record(list, added, class->ro_record, false);
    add_record(list, added, class->metaclass_record, true);
    add_record(list, added, class->metaclass_ro_record, true);
}

static void add_category(listing *list, const rs_category *category) {
    const lsp_entity *added =
        add(list, NULL,
            (lsp_entity){LSP_CATEGORY, .name = category->name, .class_name = category->class_name,
                         .category = category->name, .implemented = category->implemented,
                         .sdk = category->sdk, .members = &category->members,
                         .location = &category->location, .declared_at = &category->declared_at});
    add_members(list, added);
    add_record(list, added, category->record, false);
}

static void add_extension(listing *list, const rs_extension *extension) {
    const lsp_entity *added =
        add(list, NULL,
            (lsp_entity){LSP_EXTENSION, .name = extension->class_name,
                         .class_name = extension->class_name, .sdk = extension->sdk,
                         .members = &extension->members, .location = &extension->location});
    add_ivars(list, added, &extension->ivars);
    add_members(list, added);
}

static void add_protocol(listing *list, const rs_protocol *protocol) {
    const lsp_entity *added =
        add(list, NULL,
            (lsp_entity){LSP_PROTOCOL, .name = protocol->name, .sdk = protocol->sdk,
                         .members = &protocol->members, .location = &protocol->location});
    add_members(list, added);
}

static void add_block(listing *list, const rs_block *block) {
    const lsp_entity *added =
        add(list, NULL,
            (lsp_entity){LSP_BLOCK, .block = block, .name = block->name,
                         .class_name = block->class_name, .category = block->category,
                         .class_side = block->class_method, .body = block->body,
                         .location = &block->location});
    RS_EACH (capture, block->captures)
        add(list, added,
            (lsp_entity){LSP_CAPTURE, .capture = capture, .name = capture->name,
                         .location = &capture->location});
    add_body(list, added);
}

static void add_function(listing *list, const rs_function *function) {
    if (!list->with_details)
        return;
    const lsp_entity *added =
        add(list, NULL,
            (lsp_entity){LSP_FUNCTION, .name = function->name, .body = function->body,
                         .location = &function->location});
    add_body(list, added);
}

GPtrArray *lsp_entities(const rs_model *model, bool with_details) {
    listing list = {g_ptr_array_new_with_free_func(g_free), with_details};
    if (!model)
        return list.entities;
    RS_EACH (class, model->classes)
        add_class(&list, class);
    RS_EACH (category, model->categories)
        add_category(&list, category);
    RS_EACH (extension, model->extensions)
        add_extension(&list, extension);
    RS_EACH (protocol, model->protocols)
        add_protocol(&list, protocol);
    RS_EACH (block, model->blocks)
        add_block(&list, block);
    RS_EACH (function, model->functions)
        add_function(&list, function);
    return list.entities;
}

bool lsp_is_definition(const lsp_entity *entity) {
    return entity->kind == LSP_METHOD && entity->parent->implemented;
}

bool lsp_is_synthesized(const lsp_entity *entity) {
    return (entity->kind == LSP_METHOD && entity->method->origin == RS_ORIGIN_SYNTHESIZED) ||
           (entity->kind == LSP_IVAR && entity->ivar->origin == RS_ORIGIN_SYNTHESIZED);
}

char *lsp_owner_title(const char *class_name, const char *category) {
    return category ? g_strdup_printf("%s (%s)", class_name, category) : g_strdup(class_name);
}

char *lsp_block_place(const rs_block *block) {
    if (!block->selector || !block->class_name)
        return g_strdup(block->function);
    g_autofree char *owner = lsp_owner_title(block->class_name, block->category);
    return g_strdup_printf("%c[%s %s]", block->class_method ? '+' : '-', owner, block->selector);
}

char *lsp_title(const lsp_entity *entity) {
    switch (entity->kind) {
    case LSP_CLASS:
    case LSP_CATEGORY:
        return lsp_owner_title(entity->class_name, entity->category);
    case LSP_EXTENSION:
        return lsp_owner_title(entity->class_name, "");
    case LSP_PROTOCOL:
        return g_strdup_printf("<%s>", entity->name);
    case LSP_METHOD:
        return g_strdup_printf("%c%s", entity->class_side ? '+' : '-', entity->name);
    default:
        return g_strdup(entity->name);
    }
}
