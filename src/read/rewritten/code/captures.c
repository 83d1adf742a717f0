#include "read/rewritten/code/captures.h"

#include "read/rewritten/text/declarators.h"
#include "read/rewritten/text/names.h"

static rs_lexemes tokenize_inside(const rs_chunk *chunk) {
    static const char nothing[] = "";
    return rs_tokenize(chunk ? (rs_span){chunk->brace + 1, chunk->text.end - chunk->closed}
                             : rs_span_of(nothing));
}

/* The __block variable is the struct's last field. */
static void read_byref(const rs_capture_context *context, const rs_lexeme *type,
                       rs_capture *capture) {
    const rs_input *input = context->input;
    const rs_chunk *chunk = rs_named_before(context->structs, type->text, type->text.start);
    capture->kind = RS_CAPTURE_BYREF;
    capture->by_reference = true;
    capture->type = NULL;
    capture->ownership = RS_OWNERSHIP_NONE;
    capture->byref = RS_NEW(input->model->arena, rs_byref);
    capture->byref->name = rs_keep(input, type->text);
    capture->byref->fields.unknown = !chunk;
    if (!chunk)
        return;
    capture->byref->location = rs_locate(input, chunk->text);
    g_auto(rs_lexemes) tokens = tokenize_inside(chunk);
    rs_run fields = tokens.all;
    for (rs_run field; rs_run_take(&fields, ';', &field);) {
        const rs_lexeme *name = rs_declared_name(field, false);
        if (!name)
            continue;
        bool is_helper = rs_span_starts(name->text, "__Block_byref_id_object_");
        /* Only objects and blocks get helpers, so with them a function pointer was a block. */
        rs_parameter *read =
            rs_read_parameter(input, field, capture->byref->has_helpers && !is_helper);
        RS_APPEND(input->model->arena, capture->byref->fields, read);
        capture->byref->has_helpers |= is_helper;
        if (strcmp(read->name, capture->name) == 0) {
            capture->type = read->type;
            capture->ownership = rs_written_ownership(field);
        }
    }
}

/* From a variable's name to the tokens that mention it first, among those that follow `after`. */
static GHashTable *mentions(rs_run run, const char *after) {
    GHashTable *found = rs_span_table_new(NULL);
    const rs_lexeme *statement = run.first;
    for (const rs_lexeme *token = run.first; token < run.end; token++) {
        const rs_lexeme *name = rs_match(token, after);
        if (name && !rs_span_lookup(found, name->text))
            g_hash_table_insert(found, (void *)&name->text, (void *)statement);
        if (token->mark == ';')
            statement = token + 1;
    }
    return found;
}

/* What the block's functions add to its struct. */
struct evidence {
    rs_lexemes func, copy;
    GHashTable *bound;    /* T name = __cself->name; */
    GHashTable *retained; /* _Block_object_assign(&dst->name, ...); */
};

/* A captured block's field is `struct __block_impl *`; the local copy has its type. */
static const char *block_type(const rs_input *input, const struct evidence *evidence,
                              const rs_lexeme *name) {
    const rs_lexeme *statement = rs_span_lookup(evidence->bound, name->text);
    if (!statement)
        return NULL;
    rs_run declaration = {statement, rs_run_find((rs_run){statement, evidence->func.all.end}, '=')};
    return rs_read_parameter(input, declaration, true)->type;
}

static rs_capture *read_capture(const rs_capture_context *context, const struct evidence *evidence,
                                rs_run field, const rs_lexeme *name) {
    static const rs_capture_kind by_ownership[] = {[RS_OWNERSHIP_STRONG] = RS_CAPTURE_STRONG,
                                                   [RS_OWNERSHIP_WEAK] = RS_CAPTURE_WEAK,
                                                   [RS_OWNERSHIP_UNRETAINED] =
                                                       RS_CAPTURE_UNRETAINED};
    const rs_input *input = context->input;
    rs_capture *capture = RS_NEW(input->model->arena, rs_capture);
    capture->name = rs_keep(input, name->text);
    capture->type = rs_read_parameter(input, field, false)->type;
    capture->ownership = rs_written_ownership(field);
    capture->location = rs_locate(input, rs_run_span(field));
    const rs_lexeme *type = field.first;
    while (type < name && rs_is_qualifier(type))
        type++;
    size_t stars = 0;
    for (const rs_lexeme *token = name - 1; token > type && token->mark != '>'; token--)
        stars += token->mark == '*';
    bool is_block = rs_lexeme_is(type, "__block_impl");
    if (is_block)
        capture->type = block_type(input, evidence, name);
    /* An outer block's helpers may leave out what only an inner one uses, so the type counts too.
     */
    bool is_object = is_block || rs_span_lookup(evidence->retained, name->text) ||
                     (stars == 0 && rs_lexeme_is(type, "id")) ||
                     (stars == 1 && rs_span_lookup(context->classes, type->text));
    if (rs_span_starts(type->text, "__Block_byref_"))
        read_byref(context, type, capture);
    else if (capture->ownership != RS_OWNERSHIP_NONE)
        capture->kind = by_ownership[capture->ownership];
    else if (is_object)
        capture->kind = RS_CAPTURE_STRONG;
    return capture;
}

/* NAME(void *fp, ...) : a(_a) { impl.isa = &_NSConcreteStackBlock; ... } */
static const rs_lexeme *read_constructor(rs_run rest, rs_block *block) {
    const rs_lexeme *open = rs_run_find(rest, '{');
    const rs_lexeme *end = open < rest.end ? rs_lexeme_after(open) : rest.end;
    for (const rs_lexeme *token = open; token < end; token++)
        if (rs_lexeme_among(token, "_NSConcreteStackBlock _NSConcreteGlobalBlock"))
            block->written_kind =
                rs_lexeme_is(token, "_NSConcreteStackBlock") ? RS_BLOCK_STACK : RS_BLOCK_GLOBAL;
    return end;
}

bool rs_read_captures(const rs_capture_context *context, const rs_block_pieces *chunks,
                      rs_block *block) {
    const rs_input *input = context->input;
    g_auto(rs_lexemes) tokens = tokenize_inside(chunks->impl);
    struct evidence evidence = {.func = tokenize_inside(chunks->func),
                                .copy = tokenize_inside(chunks->copy)};
    evidence.bound = mentions(evidence.func.all, "__cself ->");
    evidence.retained = mentions(evidence.copy.all, "dst ->");
    bool constructed = false;
    rs_run rest = tokens.all, field;
    while (rs_within_depth(input, &tokens) && rest.first < rest.end) {
        if (rs_span_same(rest.first->text, chunks->impl->name) && rest.first[1].mark == '(') {
            constructed = true;
            rest.first = read_constructor(rest, block);
            continue;
        }
        rs_run_take(&rest, ';', &field);
        const rs_lexeme *name = rs_declared_name(field, false);
        bool is_header =
            name && (rs_lexeme_is(name, "Desc") || rs_match(name - 1, "__block_impl impl"));
        if (name && !is_header)
            RS_APPEND(input->model->arena, block->captures,
                      read_capture(context, &evidence, field, name));
    }
    g_hash_table_unref(evidence.bound);
    g_hash_table_unref(evidence.retained);
    rs_lexemes_clear(&evidence.func);
    rs_lexemes_clear(&evidence.copy);
    return constructed;
}
