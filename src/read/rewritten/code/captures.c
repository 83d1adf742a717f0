/* Captures are the fields of a block's struct after its header. The block's functions tell which of
 * them are objects, and stand in for a struct that was not pasted. */
#include "read/rewritten/code/captures.h"

#include "read/rewritten/text/declarators.h"
#include "read/rewritten/text/names.h"

/* What the block's other chunks add to its struct. */
struct evidence {
    const rs_code *code;
    GHashTable *structs;
    const rs_block *block;
    rs_lexemes func, copy;
    GHashTable *bound;    /* T name = __cself->name; */
    GHashTable *retained; /* _Block_object_assign(&dst->name, ...); */
    bool shows_helpers;   /* they are in the text, or it shows that there are none */
};

static rs_lexemes tokenize_body(const rs_chunk *function) {
    return rs_tokenize(function ? (rs_span){function->brace + 1, function->text.end}
                                : rs_span_of(""));
}

const char *rs_byref_variable(const rs_input *input, const rs_chunk *byref) {
    g_auto(rs_lexemes) tokens = rs_tokenize_inside(byref);
    const char *variable = NULL;
    for (rs_run fields = tokens.all, field; rs_run_take(&fields, ';', &field);) {
        const rs_lexeme *name = rs_declared_name(field, false);
        if (name && !rs_span_starts(name->text, "__"))
            variable = rs_type_text(input, field, (rs_run){field.end, field.end}, false);
    }
    return variable;
}

/* The __block variable is the struct's last field. */
static void read_byref(const struct evidence *evidence, const rs_lexeme *type,
                       rs_capture *capture) {
    const rs_input *input = evidence->code->input;
    const rs_chunk *chunk = rs_named_before(evidence->structs, type->text, type->text.start);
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
    g_auto(rs_lexemes) tokens = rs_tokenize_inside(chunk);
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

/* A captured block's field is `struct __block_impl *`; the local copy has its type. */
static const char *block_type(const rs_input *input, const struct evidence *evidence,
                              const rs_lexeme *name) {
    const rs_lexeme *statement = rs_span_lookup(evidence->bound, name->text);
    if (!statement)
        return NULL;
    rs_run declaration = {statement, rs_run_find((rs_run){statement, evidence->func.all.end}, '=')};
    return rs_read_parameter(input, declaration, true)->type;
}

static bool is_sent_to(const rs_body *body, const char *name) {
    for (size_t i = 0; body && i < body->sends.count; i++)
        if (strcmp(body->sends.items[i]->receiver, name) == 0)
            return true;
    return false;
}

static rs_capture *read_capture(const struct evidence *evidence, rs_run field,
                                const rs_lexeme *name) {
    static const rs_capture_kind by_ownership[] = {[RS_OWNERSHIP_STRONG] = RS_CAPTURE_STRONG,
                                                   [RS_OWNERSHIP_WEAK] = RS_CAPTURE_WEAK,
                                                   [RS_OWNERSHIP_UNRETAINED] =
                                                       RS_CAPTURE_UNRETAINED};
    const rs_input *input = evidence->code->input;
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
    bool is_object =
        is_block || rs_span_lookup(evidence->retained, name->text) ||
        (stars == 0 && rs_lexeme_is(type, "id")) ||
        (stars == 1 && rs_is_declared_class(&evidence->code->input->slices, type->text));
    bool may_be_object = !evidence->shows_helpers && stars == 1 && !rs_is_builtin_type(type) &&
                         !rs_lexeme_among(type - 1, "struct union enum");
    if (rs_span_starts(type->text, "__Block_byref_"))
        read_byref(evidence, type, capture);
    else if (capture->ownership != RS_OWNERSHIP_NONE)
        capture->kind = by_ownership[capture->ownership];
    else if (is_object || (may_be_object && (rs_lexeme_is(name, "self") ||
                                             is_sent_to(evidence->block->body, capture->name))))
        capture->kind = RS_CAPTURE_STRONG;
    else if (may_be_object)
        capture->kind = RS_CAPTURE_UNKNOWN;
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

/* `impl` and `Desc`, or their own fields, which authors write out in their place. */
static bool is_header_field(const rs_lexeme *name) {
    return rs_lexeme_among(name, "impl isa Flags flags Reserved reserved FuncPtr invoke Desc desc "
                                 "descriptor Block_size copy dispose");
}

static void add_capture(const struct evidence *evidence, rs_run field, rs_block *block) {
    const rs_lexeme *name = rs_declared_name(field, false);
    if (name)
        RS_APPEND(evidence->code->input->model->arena, block->captures,
                  read_capture(evidence, field, name));
}

static bool read_struct(const struct evidence *evidence, const rs_chunk *impl, rs_block *block) {
    g_auto(rs_lexemes) tokens = rs_tokenize_inside(impl);
    bool constructed = false, in_header = true;
    rs_run rest = tokens.all, field;
    while (rs_within_depth(evidence->code->input, &tokens) && rest.first < rest.end) {
        if (rs_span_find(rest.first->text, "_block_impl_") && rest.first[1].mark == '(') {
            constructed = true;
            rest.first = read_constructor(rest, block);
            continue;
        }
        rs_run_take(&rest, ';', &field);
        const rs_lexeme *name = rs_declared_name(field, false);
        if (!name)
            continue;
        if (!in_header || !is_header_field(name))
            add_capture(evidence, field, block);
        in_header &= is_header_field(name) && !rs_lexeme_among(name, "Desc desc descriptor");
    }
    block->captures.unknown =
        block->captures.count == 0 && !constructed && (tokens.elided || !impl->closed);
    return constructed;
}

static void read_bound_copies(const struct evidence *evidence, rs_block *block) {
    for (rs_run rest = evidence->func.all, statement; rs_run_take(&rest, ';', &statement);) {
        rs_run declaration = {statement.first, rs_run_find(statement, '=')};
        if (rs_match(declaration.end, "= __cself ->"))
            add_capture(evidence, declaration, block);
    }
    block->captures.unknown = block->captures.count == 0;
}

bool rs_read_captures(const rs_code *code, GHashTable *structs, const rs_block_chunks *chunks,
                      rs_block *block) {
    struct evidence evidence = {code, structs, block, tokenize_body(chunks->func),
                                tokenize_body(chunks->copy)};
    evidence.bound = mentions(evidence.func.all, "__cself ->");
    evidence.retained = mentions(evidence.copy.all, "dst ->");
    evidence.shows_helpers = code->input->slices.preamble_end || chunks->copy ||
                             (chunks->desc && !rs_span_find(chunks->desc->text, "copy"));
    bool constructed = chunks->impl && read_struct(&evidence, chunks->impl, block);
    if (!chunks->impl)
        read_bound_copies(&evidence, block);
    g_hash_table_unref(evidence.bound);
    g_hash_table_unref(evidence.retained);
    rs_lexemes_clear(&evidence.func);
    rs_lexemes_clear(&evidence.copy);
    return constructed;
}
