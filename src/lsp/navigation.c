/* Go to definition, and go to implementation. */
#include "cursor.h"

#include <string.h>

/* A NULL location is left out. */
static cJSON *list_of(cJSON *location) {
    cJSON *list = cJSON_CreateArray();
    cJSON_AddItemToArray(list, location);
    return list;
}

/* A line marker holds the path as it was given to clang, in a folder that the file does not
 * record and perhaps on another machine. This tries ever shorter ends of it in the file's folder
 * and those above, and then every source that has its name. */
static lsp_file *find_source(const lsp_request *request, const char *marked) {
    lsp_workspace *workspace = request->session->workspace;
    if (g_path_is_absolute(marked) && g_file_test(marked, G_FILE_TEST_IS_REGULAR))
        return lsp_workspace_file(workspace, marked);
    for (const char *tail = marked; tail; tail = strchr(tail + 1, '/')) {
        g_autofree char *folder = g_strdup(request->file->path);
        for (char *slash = NULL; (slash = strrchr(folder, '/'));) {
            *slash = '\0';
            g_autofree char *path = g_build_filename("/", folder, tail, NULL);
            if (g_file_test(path, G_FILE_TEST_IS_REGULAR))
                return lsp_workspace_file(workspace, path);
        }
    }
    g_autofree char *name = g_path_get_basename(marked), *ending = g_strconcat("/", name, NULL);
    lsp_file *only = NULL;
    LSP_EACH (lsp_file, file, workspace->files) {
        if (file->rank == 0 || !g_str_has_suffix(file->path, ending))
            continue;
        if (only)
            return NULL;
        only = file;
    }
    return only;
}

static cJSON *source_of(const lsp_request *request, const lsp_entity *entity) {
    const rs_location *location = entity->location;
    lsp_file *source =
        location && location->source_line ? find_source(request, location->source_file) : NULL;
    if (!source)
        return NULL;
    rs_location line = {source->path, location->source_line, 1, location->source_line, UINT32_MAX};
    return lsp_entity_location(request->session, entity, &line);
}

/* The cursor is on the definition already, so this leads to the source that it was rewritten from,
 * or else to its declaration. */
static cJSON *step_beyond(const lsp_request *request, const lsp_entity *entity) {
    cJSON *source = source_of(request, entity);
    if (source)
        return source;
    const rs_location *next = entity->declared_at ? entity->declared_at : entity->location;
    return lsp_entity_location(request->session, entity, next);
}

/* The rewriter defines a helper before it uses it; a block's follow the block's struct. */
static cJSON *helper_definition(const lsp_request *request, const lsp_cursor *cursor) {
    const lsp_entity *entity = cursor->entity;
    lsp_span rest = {0, request->text->bytes->len};
    if (entity->kind == LSP_BLOCK && entity->location)
        rest.start = lsp_text_span(request->text, entity->location).end;
    g_autofree char *word = lsp_text_copy(request->text, cursor->span);
    lsp_span first = lsp_text_find_word(request->text, rest, word);
    if (!lsp_span_is_empty(first) && first.start != cursor->span.start)
        return lsp_span_location(request->session, request->file, first);
    cJSON *source = entity->kind == LSP_BLOCK ? source_of(request, entity) : NULL;
    return source ? source : lsp_entity_location(request->session, entity, entity->location);
}

/* A record's field leads to the table that it points at. From that table's name, the next step is
 * the methods or properties that it lists. */
static cJSON *field_definitions(const lsp_request *request, const lsp_entity *entity) {
    const rs_field *field = entity->field;
    const lsp_entity *owner = entity->parent->parent;
    bool on_table = field->target.file &&
                    lsp_span_holds(lsp_text_span(request->text, &field->target), request->offset);
    if (field->target.file && !on_table)
        return list_of(lsp_location(request->session, &field->target, field->text, NULL));
    cJSON *list = cJSON_CreateArray();
    LSP_EACH (const lsp_entity, member, request->entities)
        if (member->parent == owner && lsp_table_holds(&field->target, member))
            cJSON_AddItemToArray(list,
                                 lsp_entity_location(request->session, member, member->location));
    if (!list->child)
        cJSON_AddItemToArray(list, lsp_entity_location(request->session, owner, owner->location));
    return list;
}

static const rs_runtime_class *class_of(const lsp_request *request, const lsp_entity *entity) {
    return lsp_class_named(request->session, entity->class_name, request->file);
}

/* The program holds a method once, though X.m and X.cpp both define it: stay in this file. */
static const rs_method *local_twin(const lsp_request *request, const GPtrArray *namesakes,
                                   const rs_entry *entry) {
    LSP_EACH (const lsp_entity, entity, namesakes)
        if (strcmp(entity->class_name, entry->owner->name) == 0 &&
            g_strcmp0(entity->category, entry->category ? entry->category->name : NULL) == 0 &&
            entity->class_side == entry->class_side && class_of(request, entity) == entry->owner)
            return entity->method;
    return entry->method;
}

static cJSON *entry_locations(const lsp_request *request, const GPtrArray *entries) {
    const char *selector = ((const rs_entry *)entries->pdata[0])->name;
    g_autoptr(GPtrArray) namesakes = g_ptr_array_new();
    LSP_EACH (const lsp_entity, entity, request->entities)
        if (lsp_is_definition(entity) && g_strcmp0(entity->name, selector) == 0 &&
            lsp_is_in(request->session, entity->location, request->file))
            g_ptr_array_add(namesakes, (void *)entity);
    cJSON *list = cJSON_CreateArray();
    LSP_EACH (const rs_entry, entry, entries)
        cJSON_AddItemToArray(
            list, lsp_method_location(request->session, local_twin(request, namesakes, entry)));
    return list;
}

/* The definitions that a send or a declared method can reach, or else its declaration. */
static cJSON *method_definitions(const lsp_request *request, const lsp_entity *entity,
                                 bool overrides) {
    g_autoptr(GPtrArray) entries = lsp_definitions(request, entity, overrides);
    if (entries->len > 0)
        return entry_locations(request, entries);
    const lsp_entity *declared =
        entity->kind == LSP_SEND ? lsp_declaration_of_send(request, entity) : entity;
    return list_of(declared ? lsp_entity_location(request->session, declared, declared->location)
                            : source_of(request, entity));
}

static cJSON *class_location(const lsp_request *request, const rs_runtime_class *class) {
    return class && class->implemented
               ? lsp_location(request->session, &class->definition->location, NULL, class->name)
               : NULL;
}

/* A send, or a class or method that the document only declares. */
static cJSON *definitions_elsewhere(lsp_request *request, const lsp_entity *entity) {
    request->deferred =
        !request->has_workspace && !lsp_workspace_is_settled(request->session->workspace);
    if (request->deferred)
        return NULL;
    if (entity->kind != LSP_CLASS)
        return method_definitions(request, entity, false);
    cJSON *found = class_location(request, class_of(request, entity));
    return list_of(found ? found : lsp_entity_location(request->session, entity, entity->location));
}

cJSON *lsp_definition(lsp_request *request) {
    lsp_cursor cursor = lsp_cursor_at(request);
    const lsp_entity *entity = cursor.entity;
    if (!entity)
        return NULL;
    if (cursor.place == LSP_ON_HELPER)
        return list_of(helper_definition(request, &cursor));
    if (entity->kind == LSP_FIELD)
        return field_definitions(request, entity);
    if (entity->kind == LSP_SEND || (entity->kind == LSP_CLASS && !entity->implemented) ||
        (entity->kind == LSP_METHOD && !lsp_is_definition(entity)))
        return definitions_elsewhere(request, entity);
    if (cursor.place == LSP_ON_ITSELF && entity->kind != LSP_RECORD)
        return list_of(step_beyond(request, entity));
    if (cursor.place == LSP_ON_ITSELF)
        entity = entity->parent;
    return list_of(lsp_entity_location(request->session, entity, entity->location));
}

/* A class is implemented in parts: its categories, the last attached first, and itself. */
static cJSON *class_parts(const lsp_request *request, const rs_runtime_class *class) {
    cJSON *list = cJSON_CreateArray();
    for (size_t i = class ? class->categories.count : 0; i-- > 0;) {
        const rs_category *category = class->categories.items[i];
        cJSON_AddItemToArray(
            list, lsp_location(request->session, &category->location, NULL, category->name));
    }
    cJSON_AddItemToArray(list, class_location(request, class));
    return list;
}

cJSON *lsp_implementation(lsp_request *request) {
    const lsp_entity *entity = lsp_cursor_at(request).entity;
    if (!entity)
        return NULL;
    if (entity->kind == LSP_METHOD || entity->kind == LSP_PROPERTY || entity->kind == LSP_SEND)
        return method_definitions(request, entity, true);
    bool names_class = entity->members || entity->kind == LSP_RECORD || entity->kind == LSP_FIELD;
    return names_class ? class_parts(request, class_of(request, entity)) : NULL;
}
