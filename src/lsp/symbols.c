/* The outline of a document, the workspace's symbols, and the SDK text that folds away. */
#include "request.h"
#include "rpc.h"

#include <string.h>

/* The protocol's SymbolKind, chosen as clangd does. */
static int symbol_kind(const lsp_entity *entity) {
    enum { CLASS = 5, METHOD = 6, PROPERTY = 7, FIELD = 8, INTERFACE = 11, FUNCTION = 12 };
    static const int kinds[] = {
        [LSP_CLASS] = CLASS,        [LSP_CATEGORY] = INTERFACE, [LSP_EXTENSION] = INTERFACE,
        [LSP_PROTOCOL] = INTERFACE, [LSP_BLOCK] = FUNCTION,     [LSP_METHOD] = METHOD,
        [LSP_PROPERTY] = PROPERTY,  [LSP_IVAR] = FIELD,         [LSP_CAPTURE] = FIELD};
    return kinds[entity->kind];
}

static const char *symbol_detail(const lsp_entity *entity) {
    switch (entity->kind) {
    case LSP_CLASS:
        return entity->class->superclass;
    case LSP_BLOCK:
        return entity->block->signature;
    case LSP_METHOD:
        return entity->method->declaration;
    case LSP_PROPERTY:
        return entity->property->type;
    case LSP_IVAR:
        return entity->ivar->type;
    case LSP_CAPTURE:
        return entity->capture->type;
    default:
        return NULL;
    }
}

/* A class's lists repeat what its extensions and protocols declare. */
static bool is_borrowed(const lsp_entity *entity) {
    if (entity->kind != LSP_PROPERTY && entity->kind != LSP_IVAR)
        return false;
    rs_origin origin = entity->kind == LSP_IVAR ? entity->ivar->origin : entity->property->origin;
    return (origin == RS_ORIGIN_EXTENSION && entity->parent->kind != LSP_EXTENSION) ||
           (origin == RS_ORIGIN_PROTOCOL && entity->parent->kind != LSP_PROTOCOL);
}

static bool is_symbol(const lsp_entity *entity) {
    return entity->kind < LSP_FUNCTION && !entity->sdk && entity->name && *entity->name &&
           !is_borrowed(entity);
}

/* In source a block has no name: the model's is the one that the rewriter would give. */
static bool is_nameless_block(lsp_session *session, const lsp_entity *entity) {
    return entity->kind == LSP_BLOCK && entity->location &&
           lsp_workspace_file(session->workspace, entity->location->file)->kind != LSP_FILE_OTHER;
}

static char *symbol_title(lsp_session *session, const lsp_entity *entity) {
    if (!is_nameless_block(session, entity))
        return lsp_title(entity);
    g_autofree char *place = lsp_block_place(entity->block);
    return g_strconcat("block", place ? " in " : NULL, place, NULL);
}

static cJSON *new_symbol(lsp_session *session, const lsp_entity *entity) {
    cJSON *symbol = cJSON_CreateObject();
    g_autofree char *title = symbol_title(session, entity);
    cJSON_AddStringToObject(symbol, "name", title);
    cJSON_AddNumberToObject(symbol, "kind", symbol_kind(entity));
    return symbol;
}

static cJSON *symbol_information(lsp_session *session, const lsp_entity *entity,
                                 const rs_location *location) {
    cJSON *symbol = new_symbol(session, entity);
    cJSON_AddItemToObject(symbol, "location", lsp_entity_location(session, entity, location));
    if (entity->parent) {
        g_autofree char *container = symbol_title(session, entity->parent);
        cJSON_AddStringToObject(symbol, "containerName", container);
    }
    return symbol;
}

static cJSON *document_symbol(const lsp_request *request, const lsp_entity *entity,
                              const rs_location *location) {
    const lsp_text *text = request->text;
    cJSON *symbol = new_symbol(request->session, entity);
    if (symbol_detail(entity))
        cJSON_AddStringToObject(symbol, "detail", symbol_detail(entity));
    cJSON_AddItemToObject(symbol, "range", lsp_text_range(text, lsp_text_span(text, location)));
    cJSON_AddItemToObject(symbol, "selectionRange",
                          lsp_text_range(text, lsp_entity_anchor(text, entity, location)));
    return symbol;
}

/* Where the entity stands in the request's document, or NULL. */
static const rs_location *place_in_document(const lsp_request *request, const lsp_entity *entity) {
    if (request->file->kind != LSP_FILE_OTHER && lsp_is_synthesized(entity))
        return NULL;
    if (lsp_is_in(request->session, entity->location, request->file))
        return entity->location;
    return lsp_is_in(request->session, entity->declared_at, request->file) ? entity->declared_at
                                                                           : NULL;
}

typedef struct {
    const lsp_entity *entity;
    const rs_location *location;
    size_t group_start, start; /* offsets of its parent, or of itself if it has none; its own */
    const lsp_entity *group;
} outline_item;

static int compare_offsets(size_t a, size_t b) {
    return (a > b) - (a < b);
}

/* Document order, with each parent right before its children. The sort is stable. */
static int compare_items(const void *left, const void *right) {
    const outline_item *a = left, *b = right;
    if (a->group != b->group)
        return compare_offsets(a->group_start, b->group_start);
    if (!a->entity->parent != !b->entity->parent)
        return a->entity->parent ? 1 : -1;
    return compare_offsets(a->start, b->start);
}

static GArray *outline_items(const lsp_request *request) {
    GArray *items = g_array_new(FALSE, FALSE, sizeof(outline_item));
    outline_item item = {0};
    LSP_EACH (const lsp_entity, entity, request->entities) {
        const rs_location *location = is_symbol(entity) ? place_in_document(request, entity) : NULL;
        if (!location || (entity->parent && entity->parent != item.group))
            continue;
        item.entity = entity;
        item.location = location;
        item.start = lsp_text_span(request->text, location).start;
        if (!entity->parent) {
            item.group = entity;
            item.group_start = item.start;
        }
        g_array_append_val(items, item);
    }
    g_array_sort(items, compare_items);
    return items;
}

cJSON *lsp_document_symbols(lsp_request *request) {
    bool nested = lsp_client_can(request->session,
                                 "textDocument.documentSymbol.hierarchicalDocumentSymbolSupport");
    g_autoptr(GArray) items = outline_items(request);
    cJSON *symbols = cJSON_CreateArray(), *children = NULL;
    for (guint i = 0; i < items->len; i++) {
        const outline_item *item = &g_array_index(items, outline_item, i);
        cJSON *symbol = nested ? document_symbol(request, item->entity, item->location)
                               : symbol_information(request->session, item->entity, item->location);
        cJSON_AddItemToArray(nested && item->entity->parent ? children : symbols, symbol);
        if (nested && !item->entity->parent)
            children = cJSON_AddArrayToObject(symbol, "children");
    }
    return symbols;
}

typedef enum { WHOLE, PREFIX, INSIDE, SCATTERED, NO_MATCH } match;

/* The protocol asks for a loose match: the query's characters in order. Both are case-folded. */
static match match_of(const char *title, const char *query) {
    const char *name = strspn(query, "+-<") ? title : title + strspn(title, "+-<");
    if (g_str_has_prefix(name, query))
        return strchr(":>", name[strlen(query)]) ? WHOLE : PREFIX;
    if (strstr(title, query))
        return INSIDE;
    for (; *title && *query; title = g_utf8_next_char(title))
        if (g_utf8_get_char(title) == g_utf8_get_char(query))
            query = g_utf8_next_char(query);
    return *query ? NO_MATCH : SCATTERED;
}

static bool is_workspace_symbol(lsp_session *session, const lsp_entity *entity) {
    /* What an extension declares is found where the class defines it. */
    bool declaration = entity->kind == LSP_METHOD && entity->parent->kind == LSP_EXTENSION;
    return is_symbol(entity) && entity->location && !declaration && entity->kind != LSP_CAPTURE &&
           !lsp_is_synthesized(entity) && !is_nameless_block(session, entity);
}

cJSON *lsp_workspace_symbols(lsp_request *request) {
    g_autofree char *query = g_utf8_casefold(lsp_string(request->params, "query"), -1);
    GQueue found[NO_MATCH] = {G_QUEUE_INIT};
    LSP_EACH (const lsp_entity, entity, lsp_session_whole(request->session)->entities) {
        if (!is_workspace_symbol(request->session, entity))
            continue;
        g_autofree char *title = lsp_title(entity), *folded = g_utf8_casefold(title, -1);
        match quality = match_of(folded, query);
        if (quality != NO_MATCH)
            g_queue_push_tail(&found[quality], (void *)entity);
    }
    cJSON *symbols = cJSON_CreateArray();
    for (match quality = WHOLE; quality < NO_MATCH; quality++)
        for (const lsp_entity *entity = NULL; (entity = g_queue_pop_head(&found[quality]));)
            cJSON_AddItemToArray(symbols,
                                 symbol_information(request->session, entity, entity->location));
    return symbols;
}

cJSON *lsp_folding_ranges(lsp_request *request) {
    cJSON *ranges = cJSON_CreateArray();
    if (!request->file->model)
        return ranges;
    bool labelled =
        lsp_client_can(request->session, "textDocument.foldingRange.foldingRange.collapsedText");
    RS_EACH (input, request->file->model->files) {
        RS_EACH (location, input->sdk_ranges) {
            lsp_span span = lsp_text_span(request->text, location);
            size_t first = lsp_text_line_at(request->text, span.start);
            size_t last = lsp_text_line_at(request->text, span.end);
            /* Folds hide whole lines, so one that is partly the user's stays out. */
            first += lsp_text_line(request->text, first).start < span.start;
            lsp_span last_line = lsp_text_line(request->text, last);
            size_t past = last + (span.end >= last_line.end && span.end > last_line.start);
            if (past <= first + 1)
                continue;
            cJSON *range = lsp_add_object(ranges);
            cJSON_AddNumberToObject(range, "startLine", (double)first);
            cJSON_AddNumberToObject(range, "endLine", (double)(past - 1));
            cJSON_AddStringToObject(range, "kind", "imports");
            if (labelled)
                cJSON_AddStringToObject(range, "collapsedText", "SDK");
        }
    }
    return ranges;
}
