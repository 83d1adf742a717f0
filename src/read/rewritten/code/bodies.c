#include "read/rewritten/code/bodies.h"

#include "abi/conventions.h"
#include "abi/sends.h"
#include "abi/strings.h"
#include "read/rewritten/code/sends.h"

/* One pass both collects what it meets and, where `out` is not NULL, writes the source back. */
struct walker {
    rs_code *code;
    rs_model *model;
    const rs_chunk *function;
    GHashTable *locals;
    rs_body *body;
    GHashTable *stored; /* from an association to the local that it stores */
};

static void walk(struct walker *walker, rs_run run, GString *out);

static void put(GString *out, rs_span text) {
    if (out)
        g_string_append_len(out, text.start, (gssize)rs_span_length(text));
}

static void put_text(GString *out, const char *text) {
    put(out, rs_span_of(text));
}

static rs_location locate(const struct walker *walker, const rs_lexeme *first,
                          const rs_lexeme *end) {
    return rs_locate(walker->code->input, rs_run_span((rs_run){first, end}));
}

static const char *keep_string(const struct walker *walker, rs_span literal) {
    g_autofree char *value = rs_string_value(literal);
    return rs_copy(walker->model->arena, value);
}

static const char *source_of(struct walker *walker, rs_run expression) {
    g_autoptr(GString) text = g_string_new(NULL);
    walk(walker, rs_without_casts(expression), text);
    return rs_copy_range(walker->model->arena, text->str, text->len);
}

/* ---- Sends ---- */

/* (const id *)__NSContainer_literal(2U, a, b).arr */
static rs_run take_elements(rs_run *arguments) {
    rs_run argument, count;
    if (!rs_run_take(arguments, ',', &argument))
        return *arguments;
    argument = rs_without_casts(argument);
    if (!rs_match(argument.first, "__NSContainer_literal %("))
        return argument;
    rs_run elements = rs_inside(argument.first + 1);
    rs_run_take(&elements, ',', &count);
    return elements;
}

static const char *literal_text(struct walker *walker, const rs_send *send, rs_run arguments) {
    g_autoptr(GString) text = g_string_new(NULL);
    bool is_array = strcmp(send->selector, "arrayWithObjects:count:") == 0;
    bool is_dictionary = strcmp(send->selector, "dictionaryWithObjects:forKeys:count:") == 0;
    rs_run values = take_elements(&arguments), item;
    rs_run keys = is_dictionary ? take_elements(&arguments) : (rs_run){values.end, values.end};
    g_string_append(text, is_array ? "@[" : is_dictionary ? "@{" : "@(");
    for (const char *separator = ""; rs_run_take(&values, ',', &item); separator = ", ") {
        rs_run key;
        g_string_append(text, separator);
        if (rs_run_take(&keys, ',', &key)) {
            walk(walker, rs_without_casts(key), text);
            g_string_append(text, ": ");
        }
        rs_hand_on(walker->locals, item);
        item = rs_without_casts(item);
        bool boxed = !is_array && !is_dictionary && item.first->mark == '(' &&
                     item.first->partner == item.end - 1;
        walk(walker, boxed ? rs_inside(item.first) : item, text);
    }
    g_string_append(text, is_array ? "]" : is_dictionary ? "}" : ")");
    return rs_copy_range(walker->model->arena, text->str, text->len);
}

static const char *message_text(struct walker *walker, const rs_send *send, rs_run arguments) {
    g_autoptr(GPtrArray) texts = g_ptr_array_new();
    for (rs_run argument; rs_run_take(&arguments, ',', &argument);) {
        rs_hand_on(walker->locals, argument);
        g_ptr_array_add(texts, (gpointer)source_of(walker, argument));
    }
    return rs_message_text(walker->model->arena, send, (const char *const *)texts->pdata,
                           texts->len);
}

static const rs_lexeme *read_send(struct walker *walker, const rs_lexeme *token, GString *out) {
    rs_written_send written;
    if (!rs_send_at(token, &written))
        return NULL;
    /* A loop over a collection repeats its send at the end. */
    if (written.abandoned || rs_lexeme_is(written.receiver.first, "l_collection"))
        return written.end;
    rs_send send = {.receiver = written.to_super     ? "super"
                                : written.class_name ? keep_string(walker, written.class_name->text)
                                                     : source_of(walker, written.receiver),
                    .selector = keep_string(walker, written.selector),
                    .to_class = written.class_name != NULL,
                    .to_super = written.to_super,
                    .returns_struct = written.returns_struct,
                    .location = locate(walker, token, written.end)};
    send.expression =
        (written.literal ? literal_text : message_text)(walker, &send, written.arguments);
    RS_APPEND(walker->model->arena, walker->body->sends, RS_COPY(walker->model->arena, &send));
    put_text(out, send.expression);
    return written.end;
}

/* for (x in c) starts with    id l_collection = (id) c; _WIN_NSUInteger limit = SEND; */
static const rs_lexeme *read_enumeration(struct walker *walker, const rs_lexeme *token) {
    const rs_lexeme *start = rs_match(token, "l_collection =");
    if (!start)
        return NULL;
    rs_run collection = {start, start};
    while (collection.end->kind != RS_LEXEME_NONE && collection.end->mark != ';' &&
           collection.end->mark != '=')
        collection.end = rs_lexeme_after(collection.end);
    const rs_lexeme *first = rs_match(collection.end, "; _WIN_NSUInteger limit =");
    rs_written_send written;
    if (!first || !rs_send_at(first, &written))
        return NULL;
    rs_send send = {.receiver = source_of(walker, collection),
                    .selector = keep_string(walker, written.selector),
                    .location = locate(walker, first, written.end)};
    send.expression = rs_enumeration_text(walker->model->arena, &send);
    RS_APPEND(walker->model->arena, walker->body->sends, RS_COPY(walker->model->arena, &send));
    return written.end;
}

/* ---- Strings, blocks and associations ---- */

/* (NSString *)&__NSConstantStringImpl_<path>_n, defined as {isa, flags, "bytes", count} */
static const rs_lexeme *read_string(struct walker *walker, const rs_lexeme *token, GString *out) {
    const rs_lexeme *name = rs_match(token, "( %w * ) &");
    name = name ? name : token + (token->mark == '&');
    if (!rs_span_starts(name->text, "__NSConstantStringImpl_"))
        return NULL;
    rs_string string = {.length = RS_UNKNOWN, .location = locate(walker, token, name + 1)};
    const rs_chunk *chunk = rs_span_lookup(walker->code->strings, name->text);
    if (chunk) {
        g_auto(rs_lexemes) fields = rs_tokenize((rs_span){chunk->brace, chunk->text.end});
        for (const rs_lexeme *field = fields.all.first; field < fields.all.end && !string.value;
             field++)
            if (field->kind == RS_LEXEME_STRING)
                string.value = keep_string(walker, field->text);
    }
    if (string.value)
        rs_measure_string(&string);
    RS_APPEND(walker->model->arena, walker->body->strings, RS_COPY(walker->model->arena, &string));
    if (out)
        rs_append_string_literal(out, string.value ? string.value : "...");
    return name + 1;
}

static const rs_lexeme *read_block_literal(struct walker *walker, const rs_lexeme *token,
                                           GString *out) {
    const rs_lexeme *end, *name = rs_block_literal_at(token, &end);
    if (!name)
        return NULL;
    rs_arena *memory = walker->code->input->slices.memory;
    rs_literal literal = {name->text, walker->function, .location = locate(walker, token, end)};
    rs_run arguments = rs_inside(name + 1);
    for (rs_run argument; rs_run_take(&arguments, ',', &argument);) {
        const rs_lexeme *variable = argument.end - 1;
        if (variable->kind != RS_LEXEME_WORD)
            continue;
        const rs_local *local = rs_span_lookup(walker->locals, variable->text);
        rs_passed passed = {
            rs_copy_range(memory, variable->text.start, rs_span_length(variable->text)),
            variable[-1].mark == '&', local ? local->constancy : RS_VARIES};
        RS_APPEND(memory, literal.passed, RS_COPY(memory, &passed));
    }
    g_ptr_array_add(walker->code->literals, RS_COPY(memory, &literal));
    put_text(out, "^{...}");
    return end;
}

static const char *policy_name(const char *policy) {
    char *end;
    int64_t number = g_ascii_strtoll(policy, &end, 0);
    if (end > policy && !end[strspn(end, "uUlL")])
        return rs_association_policy_name(number);
    return g_str_has_prefix(policy, "OBJC_ASSOCIATION_") ? policy : NULL;
}

static const rs_lexeme *read_association(struct walker *walker, const rs_lexeme *token,
                                         GString *out) {
    rs_association association = {0};
    if (rs_match(token, "objc_getAssociatedObject %("))
        association.operation = RS_ASSOCIATION_GET;
    else if (rs_match(token, "objc_removeAssociatedObjects %("))
        association.operation = RS_ASSOCIATION_REMOVE;
    else if (!rs_match(token, "objc_setAssociatedObject %("))
        return NULL;
    const char **slots[] = {&association.object, &association.key, &association.value,
                            &association.policy};
    rs_run arguments = rs_inside(token + 1), argument;
    rs_local *local = NULL;
    put(out, token->text);
    put_text(out, "(");
    for (size_t i = 0; i < G_N_ELEMENTS(slots) && rs_run_take(&arguments, ',', &argument); i++) {
        *slots[i] = source_of(walker, argument);
        if (slots[i] == &association.value) {
            association.value_kind = rs_value_kind_of(walker->locals, argument);
            local = rs_local_of(walker->locals, argument);
        }
        put_text(out, i ? ", " : "");
        put_text(out, *slots[i]);
    }
    put_text(out, ")");
    association.policy = association.policy ? policy_name(association.policy) : NULL;
    association.location = locate(walker, token, arguments.end + 1);
    rs_association *added = RS_COPY(walker->model->arena, &association);
    RS_APPEND(walker->model->arena, walker->body->associations, added);
    if (local) {
        local->handed_on |= g_strcmp0(association.policy, rs_association_policy_name(0)) != 0;
        g_hash_table_insert(walker->stored, added, local);
    }
    return arguments.end + 1;
}

/* { __AtAutoreleasePool __autoreleasepool; ... } */
static void note_pool(struct walker *walker, const rs_lexeme *token) {
    if (!rs_match(token, "{ __AtAutoreleasePool %w ;"))
        return;
    rs_location location = locate(walker, token, rs_lexeme_after(token));
    RS_APPEND(walker->model->arena, walker->body->autorelease_pools,
              RS_COPY(walker->model->arena, &location));
}

/* ---- Spellings that only the text of an expression needs undone ---- */

/* (*(T *)((char *)self + OBJC_IVAR_$_K$name)) */
static const rs_lexeme *write_ivar(struct walker *walker, const rs_lexeme *token, GString *out) {
    const rs_lexeme *object = rs_match(token, "( * %( ( ( char * )");
    if (!object || !token->partner)
        return NULL;
    const rs_lexeme *offset = token->partner - 2;
    if (offset <= object || offset[-1].mark != '+' || !rs_span_starts(offset->text, "OBJC_IVAR_$_"))
        return NULL;
    if (rs_match(object, "self +") != offset) {
        walk(walker, (rs_run){object, offset - 1}, out);
        put_text(out, "->");
    }
    rs_span name = {offset->text.end, offset->text.end};
    while (name.start[-1] != '$')
        name.start--;
    put(out, name);
    return token->partner + 1;
}

static const rs_lexeme *write_respelled(struct walker *walker, const rs_lexeme *token,
                                        GString *out) {
    const rs_lexeme *end;
    if ((end = rs_match(token, "sel_registerName ( %s )"))) {
        g_autofree char *selector = rs_string_value(token[2].text);
        g_string_append_printf(out, "@selector(%s)", selector);
    } else if ((end = rs_match(token, "( %w -> __forwarding -> %w )")) ||
               (end = rs_match(token, "( %w . __forwarding -> %w )")) ||
               (end = rs_match(token, "( ( struct %w * ) self ) -> %w"))) {
        put(out, end[end[-1].mark ? -2 : -1].text);
    } else if ((end = rs_match(token, "( ( bool ) %n )")) ||
               (end = rs_match(token, "( ( signed char ) %n )"))) {
        if (!rs_lexeme_is(end - 2, "0") && !rs_lexeme_is(end - 2, "1"))
            return NULL;
        put_text(out, rs_lexeme_is(end - 2, "1") ? "YES" : "NO");
    } else if ((end = rs_match(token, "__null"))) {
        put_text(out, "nil");
    } else {
        end = write_ivar(walker, token, out);
    }
    return end;
}

static void walk(struct walker *walker, rs_run run, GString *out) {
    for (const rs_lexeme *token = run.first, *next; token < run.end; token = next) {
        if (token > run.first && token->spaced)
            put_text(out, " ");
        bool may_start = token->mark == '(' || token->mark == '&' || token->kind == RS_LEXEME_WORD;
        if (may_start &&
            ((next = read_send(walker, token, out)) || (next = read_string(walker, token, out)) ||
             (next = read_block_literal(walker, token, out)) ||
             (next = read_association(walker, token, out)) ||
             (next = read_enumeration(walker, token)) ||
             (out && (next = write_respelled(walker, token, out)))))
            continue;
        if (token->mark == '=')
            rs_note_local(walker->locals, token);
        else if (token->mark == ';')
            rs_note_empty_local(walker->locals, token);
        else if (token->mark == '}' && token->partner)
            note_pool(walker, token->partner);
        else if (token->mark == '{' && !token->partner)
            note_pool(walker, token);
        put(out, token->text);
        next = token + 1;
    }
}

rs_body *rs_read_body(rs_code *code, const rs_chunk *function, const rs_method *method) {
    const rs_input *input = code->input;
    rs_span text = {function->brace, function->text.end};
    g_auto(rs_lexemes) tokens = rs_tokenize(text);
    if (!rs_within_depth(input, &tokens))
        return NULL;
    g_autoptr(GHashTable) locals = rs_locals_new(input, function, method);
    g_autoptr(GHashTable) stored = g_hash_table_new(NULL, NULL);
    struct walker walker = {
        code, input->model, function, locals, RS_NEW(input->model->arena, rs_body), stored};
    walker.body->location = rs_locate(input, text);
    /* A constant string's symbol holds the name of a temporary file. */
    for (const rs_lexeme *token = tokens.all.first; token < tokens.all.end; token++)
        if (!rs_span_starts(token->text, "__NSConstantStringImpl_"))
            rs_add_to_checksum(&walker.body->checksum, token->text.start,
                               rs_span_length(token->text));
    walk(&walker, tokens.all, NULL);
    RS_EACH (association, walker.body->associations) {
        const rs_local *local = g_hash_table_lookup(stored, association);
        if (local && local->handed_on && association->value_kind == RS_VALUE_FRESH &&
            !g_strcmp0(association->policy, rs_association_policy_name(0)))
            association->value_kind = RS_VALUE_OTHER;
    }
    return walker.body;
}

rs_code rs_code_open(const rs_input *input) {
    rs_code code = {input, rs_span_table_new(NULL), g_ptr_array_new(),
                    g_hash_table_new(NULL, NULL)};
    RS_EACH_IN (rs_chunk, chunk, input->slices.chunks[RS_CHUNK_STRING])
        g_hash_table_insert(code.strings, &chunk->name, chunk);
    return code;
}

void rs_code_clear(rs_code *code) {
    g_hash_table_unref(code->strings);
    g_ptr_array_unref(code->literals);
    g_hash_table_unref(code->methods);
}
