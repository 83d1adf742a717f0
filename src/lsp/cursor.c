/* Finding the entity at a position: by the rewriter's symbol that stands there, or else by the
 * innermost text around it. */
#include "cursor.h"

#include <string.h>

/* ---- By the word under the cursor ---- */

/* Whether `word` is the parts joined. Symbols are built and compared, never split, as _I_A_b_c may
 * be -[A b_c] or -[A (b) c]. */
static bool is_joined(const char *word, const char *const *parts) {
    for (; *parts; word += strlen(*parts++))
        if (!g_str_has_prefix(word, *parts))
            return false;
    return !*word;
}
#define IS_JOINED(word, ...) is_joined(word, (const char *[]){__VA_ARGS__, NULL})

static bool is_symbol_of(const lsp_entity *entity, const char *word) {
    switch (entity->kind) {
    case LSP_METHOD:
        return g_strcmp0(entity->method->imp, word) == 0;
    case LSP_IVAR:
        return IS_JOINED(word, "OBJC_IVAR_$_", entity->class_name, "$", entity->name);
    case LSP_FIELD:
        return entity->field->target.file && g_strcmp0(entity->field->text, word) == 0;
    case LSP_RECORD:
    case LSP_BLOCK:
        return g_strcmp0(entity->name, word) == 0;
    default:
        return false;
    }
}

/* __F_block_impl_n has __F_block_desc_n, __F_block_desc_n_DATA and __global_F_block_impl_n. */
static bool is_block_helper(const rs_block *block, const char *word) {
    const char *role = g_strrstr(block->name, "_impl_");
    if (!role || !g_str_has_prefix(word, "__"))
        return false;
    g_autofree char *stem = g_strndup(block->name, (size_t)(role - block->name));
    const char *number = role + strlen("_impl_");
    return g_strcmp0(block->invoke, word) == 0 || g_strcmp0(block->copy_helper, word) == 0 ||
           g_strcmp0(block->dispose_helper, word) == 0 || IS_JOINED(word, stem, "_desc_", number) ||
           IS_JOINED(word, stem, "_desc_", number, "_DATA") ||
           IS_JOINED(word, "__global", block->name + 1);
}

static bool has_prefix_among(const char *word, const char *const *prefixes, const char *name) {
    for (; *prefixes; prefixes++)
        if (IS_JOINED(word, *prefixes, name))
            return true;
    return false;
}

static bool is_helper_of(const lsp_entity *entity, const char *word) {
    static const char *const of_class[] = {"OBJC_CLASS_SETUP_$_", "OBJC_CLASS_$_",
                                           "OBJC_METACLASS_$_",   "_REWRITER_typedef_",
                                           "_objc_exc_",          NULL};
    static const char *const of_protocol[] = {"_OBJC_PROTOCOL_",
                                              "_OBJC_LABEL_PROTOCOL_$_",
                                              "_OBJC_PROTOCOL_REFERENCE_$_",
                                              "_OBJC_PROTOCOL_REFS_",
                                              "_OBJC_PROTOCOL_PROPERTIES_",
                                              "_OBJC_PROTOCOL_METHOD_TYPES_",
                                              "_OBJC_PROTOCOL_INSTANCE_METHODS_",
                                              "_OBJC_PROTOCOL_CLASS_METHODS_",
                                              "_OBJC_PROTOCOL_OPT_INSTANCE_METHODS_",
                                              "_OBJC_PROTOCOL_OPT_CLASS_METHODS_",
                                              NULL};
    switch (entity->kind) {
    case LSP_CLASS:
        return has_prefix_among(word, of_class, entity->name) ||
               IS_JOINED(word, entity->name, "_IMPL") || IS_JOINED(word, entity->name, "_IVARS");
    case LSP_CATEGORY:
        return IS_JOINED(word, "OBJC_CATEGORY_SETUP_$_", entity->class_name, "_$_", entity->name);
    case LSP_PROTOCOL:
        return has_prefix_among(word, of_protocol, entity->name);
    case LSP_BLOCK:
        return is_block_helper(entity->block, word);
    case LSP_CAPTURE:
        return entity->capture->byref && g_strcmp0(entity->capture->byref->name, word) == 0;
    default:
        return false;
    }
}

static bool is_name_of(const lsp_entity *entity, const char *word) {
    return (entity->kind == LSP_CLASS || entity->kind == LSP_PROTOCOL) &&
           strcmp(entity->name, word) == 0;
}

static size_t distance(const lsp_request *request, const rs_location *location) {
    if (!lsp_is_in(request->session, location, request->file))
        return SIZE_MAX;
    lsp_span span = lsp_text_span(request->text, location);
    if (request->offset < span.start)
        return span.start - request->offset;
    return request->offset < span.end ? 0 : request->offset - span.end + 1;
}

static size_t entity_distance(const lsp_request *request, const lsp_entity *entity) {
    size_t least = MIN(distance(request, entity->location), distance(request, entity->table_row));
    if (entity->kind == LSP_BLOCK)
        return MIN(least, distance(request, &entity->block->literal));
    return least;
}

/* Symbols can clash, as those of blocks in a class and in its category do: the nearest counts. */
static const lsp_entity *find_nearest(const lsp_request *request, const char *word,
                                      bool (*accepts)(const lsp_entity *, const char *)) {
    const lsp_entity *best = NULL;
    LSP_EACH (const lsp_entity, entity, request->entities)
        if (accepts(entity, word) &&
            (!best || entity_distance(request, entity) < entity_distance(request, best)))
            best = entity;
    return best;
}

static bool is_record_symbol(const lsp_entity *entity, const char *word) {
    return entity->kind == LSP_RECORD && is_symbol_of(entity, word);
}

/* The model has the place where a constant string is used, and there stands its symbol. */
static const lsp_entity *find_string(const lsp_request *request, const char *word) {
    if (!g_str_has_prefix(word, "__NSConstantStringImpl_"))
        return NULL;
    LSP_EACH (const lsp_entity, entity, request->entities) {
        if (entity->kind != LSP_STRING || !entity->location)
            continue;
        lsp_span use = lsp_text_span(request->text, entity->location);
        if (!lsp_span_is_empty(lsp_text_find_word(request->text, use, word)))
            return entity;
    }
    return NULL;
}

/* In a block's body, a captured variable under its own name. */
static const lsp_entity *find_capture(const lsp_request *request, const char *word) {
    const lsp_entity *innermost = NULL;
    LSP_EACH (const lsp_entity, entity, request->entities) {
        const rs_body *body = entity->kind == LSP_CAPTURE ? entity->parent->body : NULL;
        if (!body || g_strcmp0(entity->name, word) != 0 || distance(request, &body->location) > 0)
            continue;
        /* Blocks nest in source, and there the inner one starts later. */
        if (!innermost ||
            lsp_text_span(request->text, &body->location).start >
                lsp_text_span(request->text, &innermost->parent->body->location).start)
            innermost = entity;
    }
    return innermost;
}

/* The rewriter lists an accessor twice, and the model knows only the first row. */
static const lsp_entity *find_repeated_row(const lsp_request *request, lsp_span *row) {
    const char *bytes = request->text->bytes->str;
    *row = lsp_text_line(request->text, lsp_text_line_at(request->text, request->offset));
    const char *close = memchr(bytes + row->start, '}', row->end - row->start);
    if (!close || bytes[row->start + strspn(bytes + row->start, " \t")] != '{')
        return NULL;
    g_autofree char *word =
        lsp_text_copy(request->text, lsp_text_word(request->text, (size_t)(close - bytes)));
    const lsp_entity *entity = find_nearest(request, word, is_symbol_of);
    return entity && entity->kind == LSP_METHOD ? entity : NULL;
}

/* ---- By the text around the cursor ---- */

/* The text on which the cursor means the entity: a definition up to its body, or the first line of
 * a class, category or protocol. */
static lsp_span head(const lsp_text *text, const lsp_entity *entity, const rs_location *location) {
    lsp_span span = lsp_text_span(text, location);
    if (entity->members)
        span.end = MIN(span.end, lsp_text_line(text, lsp_text_line_at(text, span.start)).end);
    if (entity->body && entity->body->location.file) {
        size_t brace = lsp_text_span(text, &entity->body->location).start;
        span.end = lsp_span_holds(span, brace) ? brace : span.end;
    }
    return span;
}

/* Keeps the innermost; of equals the first, which is a class's member before an extension's. */
static void consider(const lsp_request *request, lsp_cursor *best, const lsp_entity *entity,
                     const rs_location *location, lsp_place place) {
    if (distance(request, location) > 0)
        return;
    lsp_span span = head(request->text, entity, location);
    if (lsp_span_holds(span, request->offset) &&
        (!best->entity || span.end - span.start < best->span.end - best->span.start))
        *best = (lsp_cursor){entity, place, span};
}

static lsp_cursor find_innermost(const lsp_request *request) {
    lsp_cursor best = {0};
    LSP_EACH (const lsp_entity, entity, request->entities) {
        bool in_source = request->file->kind != LSP_FILE_OTHER;
        if (entity->kind == LSP_FUNCTION ||
            (in_source && (entity->kind == LSP_STRING || lsp_is_synthesized(entity))))
            continue;
        consider(request, &best, entity, entity->table_row, LSP_ON_ROW);
        consider(request, &best, entity, entity->location, LSP_ON_ITSELF);
        if (!lsp_is_synthesized(entity))
            consider(request, &best, entity, entity->declared_at, LSP_ON_DECLARATION);
        if (entity->kind == LSP_BLOCK)
            consider(request, &best, entity, &entity->block->literal, LSP_ON_NAME);
    }
    return best;
}

/* The cast before a field's value and the comment after it belong to that field. */
static lsp_cursor find_field_on_line(const lsp_request *request, lsp_cursor record) {
    size_t line = lsp_text_line_at(request->text, request->offset), least = SIZE_MAX;
    lsp_cursor best = record;
    LSP_EACH (const lsp_entity, field, request->entities) {
        if (field->parent != record.entity || distance(request, field->location) >= least)
            continue;
        lsp_span span = lsp_text_span(request->text, field->location);
        if (lsp_text_line_at(request->text, span.start) == line) {
            least = distance(request, field->location);
            best = (lsp_cursor){field, LSP_ON_ITSELF, span};
        }
    }
    return best;
}

/* In source, a variable inside a send is not the send. `x.age = 1` sends setAge:. */
static bool spells_selector(const char *word, const char *selector) {
    g_auto(GStrv) pieces = g_strsplit(selector ? selector : "", ":", -1);
    for (char **piece = pieces; *piece; piece++)
        if (strcmp(*piece, word) == 0 ||
            (g_str_has_prefix(*piece, "set") && g_ascii_strcasecmp(*piece + 3, word) == 0))
            return true;
    return !*word;
}

static lsp_cursor find_by_symbol(const lsp_request *request, lsp_span span, const char *word) {
    const lsp_entity *entity = find_nearest(request, word, is_record_symbol);
    entity = entity ? entity : find_nearest(request, word, is_symbol_of);
    if (!entity) {
        entity = find_nearest(request, word, is_helper_of);
        return (lsp_cursor){entity ? entity : find_string(request, word), LSP_ON_HELPER, span};
    }
    if (distance(request, entity->table_row) == 0)
        return (lsp_cursor){entity, LSP_ON_ROW, span};
    bool itself = distance(request, entity->location) == 0;
    return (lsp_cursor){entity, itself ? LSP_ON_ITSELF : LSP_ON_NAME, span};
}

lsp_cursor lsp_cursor_at(const lsp_request *request) {
    bool rewritten = request->file->kind == LSP_FILE_OTHER;
    lsp_span span = lsp_text_word(request->text, request->offset);
    g_autofree char *word = lsp_text_copy(request->text, span);
    lsp_cursor found = rewritten ? find_by_symbol(request, span, word) : (lsp_cursor){0};
    if (found.entity)
        return found;

    found = find_innermost(request);
    if (found.entity && found.entity->kind == LSP_RECORD)
        found = find_field_on_line(request, found);
    const lsp_entity *named = find_nearest(request, word, is_name_of);
    bool in_table = found.entity && (found.place == LSP_ON_ROW || found.entity->kind == LSP_FIELD);
    if (named && named != found.entity && !in_table)
        return (lsp_cursor){named, LSP_ON_NAME, span};
    bool on_selector =
        found.entity && found.entity->kind == LSP_SEND && spells_selector(word, found.entity->name);
    const lsp_entity *capture = on_selector ? NULL : find_capture(request, word);
    if (capture)
        return (lsp_cursor){capture, LSP_ON_NAME, span};
    if (!found.entity && rewritten) {
        found.entity = find_repeated_row(request, &found.span);
        found.place = LSP_ON_ROW;
    }
    if (found.entity && found.entity->kind == LSP_SEND && !rewritten && !on_selector)
        return (lsp_cursor){0};
    return found;
}

bool lsp_table_holds(const rs_location *table, const lsp_entity *entity) {
    const rs_location *row = entity->table_row;
    return row && table->file && table->line <= row->line && row->line <= table->end_line;
}
