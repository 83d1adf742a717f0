/* One pass through a function's tokens collects what it meets. Inside a send it also writes the
 * source back, to `out`. A block's function is read where its literal stands, so that it sees the
 * variables around it. */
#include "read/rewritten/code/bodies.h"

#include "abi/bodies.h"
#include "read/rewritten/code/fingerprint.h"
#include "read/rewritten/code/sends.h"
#include "read/rewritten/text/declarators.h"
#include "read/rewritten/text/heads.h"
#include "read/rewritten/text/names.h"

enum { DEEPEST_BLOCK = 32 }; /* one that is nested deeper is read by itself */

struct walker {
    rs_code *code;
    rs_model *model;
    const rs_chunk *function;
    const char *text; /* that the tokens are of: the function's body, or a mended copy */
    rs_scopes *scopes;
    rs_body *body;
};

static rs_body *read_body(rs_code *code, const rs_chunk *function, const rs_method *method,
                          rs_scopes *outer, const rs_term *block);
static void walk(struct walker *walker, rs_run run, GString *out);

static void put(GString *out, rs_span text) {
    if (out)
        g_string_append_len(out, text.start, (gssize)rs_span_length(text));
}

static void put_text(GString *out, const char *text) {
    put(out, rs_span_of(text));
}

static const char *in_input(const struct walker *walker, const char *at) {
    return walker->function->brace + (at - walker->text);
}

static rs_location locate(const struct walker *walker, const rs_lexeme *first,
                          const rs_lexeme *end) {
    rs_span span = rs_run_span((rs_run){first, end});
    return rs_locate(walker->code->input,
                     (rs_span){in_input(walker, span.start), in_input(walker, span.end)});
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

static rs_term *new_term(struct walker *walker, rs_term_kind kind, rs_term_type type,
                         const char *name) {
    return rs_term_new(&walker->scopes->flow, kind, type, name);
}

static void add_part(struct walker *walker, rs_term *term, rs_run expression) {
    rs_term_add(&walker->scopes->flow, term, rs_term_of(walker->scopes, expression));
}

/* For a send or a call that has all its parts. */
static void use(struct walker *walker, rs_term *term, rs_run expression) {
    if (rs_flow_use(term))
        rs_flow_record(&walker->scopes->flow, term,
                       locate(walker, expression.first, expression.end));
    rs_scopes_note_term(walker->scopes, expression, term);
}

static void add_send(struct walker *walker, rs_send send) {
    RS_APPEND(walker->model->arena, walker->body->sends, RS_COPY(walker->model->arena, &send));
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

static const char *literal_text(struct walker *walker, const rs_send *send, rs_run arguments,
                                rs_term *term) {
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
            add_part(walker, term, key);
            g_string_append(text, ": ");
        }
        item = rs_without_casts(item);
        bool boxed = !is_array && !is_dictionary && item.first->mark == '(' &&
                     item.first->partner == item.end - 1;
        walk(walker, boxed ? rs_inside(item.first) : item, text);
        add_part(walker, term, item);
    }
    g_string_append(text, is_array ? "]" : is_dictionary ? "}" : ")");
    return rs_copy_range(walker->model->arena, text->str, text->len);
}

static const char *message_text(struct walker *walker, const rs_send *send, rs_run arguments,
                                rs_term *term) {
    g_autoptr(GPtrArray) texts = g_ptr_array_new();
    for (rs_run argument; rs_run_take(&arguments, ',', &argument);) {
        g_ptr_array_add(texts, (gpointer)source_of(walker, argument));
        add_part(walker, term, argument);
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
    rs_term *term =
        new_term(walker, written.literal ? RS_TERM_LITERAL : RS_TERM_SEND, 0, send.selector);
    if (!written.literal)
        rs_term_add(&walker->scopes->flow, term,
                    send.to_super ? new_term(walker, RS_TERM_SELF, 0, NULL)
                    : send.to_class
                        ? new_term(walker, RS_TERM_NAME, RS_TERM_OF_CLASS, send.receiver)
                        : rs_term_of(walker->scopes, written.receiver));
    send.expression =
        (written.literal ? literal_text : message_text)(walker, &send, written.arguments, term);
    add_send(walker, send);
    rs_run whole = {token, written.end};
    use(walker, term, whole);
    if (strcmp(send.selector, "objectAtIndexedSubscript:") == 0)
        rs_scopes_note_term(
            walker->scopes, whole,
            rs_term_of_element(walker->scopes, written.receiver, written.arguments));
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
    add_send(walker, send);
    rs_scopes_assign(walker->scopes, rs_scopes_declare(walker->scopes, token + 1), collection,
                     rs_term_of(walker->scopes, collection));
    return written.end;
}

/* ---- Getters that the rewriter left as written ----
 * It does that to the value of a setter, where a conversion follows: (long)b.next.y, (K *)list[0]
 */

struct property {
    rs_span name, getter;
    rs_span type; /* the last word before any type arguments */
};

static rs_span word_before(rs_span line, const char *end) {
    while (end > line.start && !rs_is_word_byte(end[-1]))
        end--;
    rs_span word = {end, end};
    while (word.start > line.start && rs_is_word_byte(word.start[-1]))
        word.start--;
    return word;
}

/* @property (getter=isOn) BOOL on __attribute__((...)); */
static void note_property(rs_code *code, rs_span line) {
    const char *attributes = rs_span_find(line, "__attribute__"), *end = rs_span_find(line, ";");
    rs_span name = word_before(line, attributes ? attributes : end ? end : line.end);
    rs_span head = {line.start, name.start};
    const char *custom = rs_span_find(head, "getter"), *arguments = rs_span_find(head, "<");
    custom = custom ? rs_span_find((rs_span){custom, head.end}, "=") : NULL;
    struct property found = {
        name, custom ? rs_word_at(rs_skip_space(custom + 1, line.end), line.end) : name,
        word_before(line, arguments ? arguments : head.end)};
    struct property *added = RS_COPY(code->input->slices.memory, &found);
    g_hash_table_insert(code->properties, &added->name, added);
}

/* The receiver's class is seldom known, so the last property of that name counts. */
static struct property property_named(rs_code *code, rs_span name) {
    if (!code->properties) {
        code->properties = rs_span_table_new(NULL);
        for (rs_span rest = code->input->slices.text;
             (rest.start = rs_span_find(rest, "@property")); rest.start = rs_line_end(rest))
            note_property(code, (rs_span){rest.start, rs_line_end(rest)});
    }
    const struct property *found = rs_span_lookup(code->properties, name);
    return found ? *found : (struct property){name, name};
}

/* The class or `id` that an operand is declared with, if it starts at `token` and is a variable, an
 * ivar or a send. `*end` follows the operand. */
static rs_span type_of_operand(const struct walker *walker, const rs_lexeme *token,
                               const rs_lexeme **end) {
    const rs_lexeme *pointee = NULL;
    const rs_local *local = rs_local_named(walker->scopes, token);
    rs_written_send send;
    *end = rs_lexeme_after(token);
    if (local)
        return local->type;
    if (rs_byref_use_at(token) && token[1].mark == '(')
        return rs_span_of("id");
    if (token->mark != '(' || !token->partner)
        return (rs_span){0};
    if (rs_match(token, "( * %( ( ( char * )")) {
        pointee = rs_pointee_before(token[2].partner - 1);
    } else if (rs_match(token, "( %(") && token[1].partner[-1].partner &&
               rs_send_at(token, &send) && token[1].partner[-1].partner[-1].partner) {
        pointee = rs_pointee_before(token[1].partner[-1].partner[-1].partner);
        *end = send.end;
    }
    return pointee ? pointee->text : (rs_span){0};
}

static bool is_object(const struct walker *walker, rs_span type) {
    return rs_span_length(type) &&
           (rs_span_is(type, "id") || rs_is_declared_class(&walker->code->input->slices, type));
}

/* By the type of the collection, or else of the index. NULL if the text shows neither. */
static const char *subscript_selector(const struct walker *walker, rs_span type, rs_run index) {
    static const char keyed[] = "objectForKeyedSubscript:", indexed[] = "objectAtIndexedSubscript:";
    if (rs_span_ends(type, "Dictionary") || rs_span_ends(type, "Array"))
        return rs_span_ends(type, "Array") ? indexed : keyed;
    if (rs_match(index.first, "( NSString * ) &") || rs_match(index.first, "@ %s"))
        return keyed;
    const rs_lexeme *end, *first = rs_without_casts(index).first;
    if (rs_span_length(type_of_operand(walker, first, &end)))
        return end == index.end ? keyed : NULL;
    return first->kind == RS_LEXEME_NUMBER ||
                   (end == index.end && rs_local_named(walker->scopes, first))
               ? indexed
               : NULL;
}

static const rs_lexeme *read_getters(struct walker *walker, rs_run run, GString *out) {
    const rs_lexeme *token = run.first, *link;
    if (token[-1].mark == '.' || rs_lexeme_is(token - 1, "->"))
        return NULL;
    rs_span type = type_of_operand(walker, token, &link);
    if (link >= run.end || (link->mark != '.' && link->mark != '['))
        return NULL;
    bool to_class = token->kind == RS_LEXEME_WORD && link->mark == '.' &&
                    !rs_local_named(walker->scopes, token) && is_object(walker, token->text);
    bool has_key = rs_match(link, "[ ( NSString * ) &") != NULL;
    if (!to_class && !has_key &&
        !(link->mark == '.' ? rs_span_length(type) > 0 : is_object(walker, type)))
        return NULL;
    rs_send send = {.expression = source_of(walker, (rs_run){token, link})};
    rs_term *term = to_class ? new_term(walker, RS_TERM_NAME, RS_TERM_OF_CLASS, send.expression)
                             : rs_term_of(walker->scopes, (rs_run){token, link});
    for (int links = 0; links < RS_MAX_DEPTH && link < run.end &&
                        (rs_match(link, ". %w") || (link->mark == '[' && link->partner));
         links++) {
        bool is_dot = link->mark == '.';
        const char *key = is_dot ? NULL : source_of(walker, rs_inside(link));
        struct property property =
            is_dot ? property_named(walker->code, link[1].text) : (struct property){0};
        send = (rs_send){.receiver = send.expression,
                         .selector = is_dot ? rs_keep(walker->code->input, property.getter)
                                            : subscript_selector(walker, type, rs_inside(link)),
                         .to_class = to_class};
        link = is_dot ? link + 2 : link->partner + 1;
        send.expression = rs_message_text(walker->model->arena, &send, &key, !is_dot);
        send.location = locate(walker, token, link);
        add_send(walker, send);
        rs_term *receiver = term;
        term = new_term(walker, RS_TERM_SEND, 0, send.selector);
        rs_term_add(&walker->scopes->flow, term, receiver);
        use(walker, term, (rs_run){token, link});
        to_class = false;
        type = property.type;
    }
    put_text(out, send.expression);
    return link;
}

/* ---- Strings, blocks and calls ---- */

/* __NSConstantStringImpl_<path>_n = {isa, flags, "bytes", count} */
static rs_string *read_constant_string(const rs_input *input, const rs_chunk *chunk) {
    g_auto(rs_lexemes) fields = rs_tokenize((rs_span){chunk->brace, chunk->text.end});
    const rs_lexeme *field = fields.all.first;
    while (field < fields.all.end && field->kind != RS_LEXEME_STRING)
        field++;
    g_autofree char *value = field < fields.all.end ? rs_string_value(field->text) : NULL;
    return rs_string_new(input->model->arena, rs_copy(input->model->arena, value),
                         rs_locate(input, chunk->text));
}

/* (NSString *)&__NSConstantStringImpl_<path>_n, or as people simplify it, @"text" */
static const rs_lexeme *read_string(struct walker *walker, const rs_lexeme *token, GString *out) {
    const rs_lexeme *name = rs_match(token, "( %w * ) &");
    name = name ? name : token + (token->mark == '&' || token->mark == '@');
    bool is_simplified = token->mark == '@' && name->kind == RS_LEXEME_STRING;
    if (!is_simplified && !rs_span_starts(name->text, "__NSConstantStringImpl_"))
        return NULL;
    const char *value = is_simplified ? keep_string(walker, name->text)
                                      : rs_span_lookup(walker->code->strings, name->text);
    RS_APPEND(walker->model->arena, walker->body->strings,
              rs_string_new(walker->model->arena, value, locate(walker, token, name + 1)));
    rs_scopes_note_term(walker->scopes, (rs_run){token, name + 1},
                        new_term(walker, RS_TERM_NAME, 0, value));
    if (out)
        rs_append_string_literal(out, value ? value : "...");
    return name + 1;
}

static void read_block_function(struct walker *walker, const rs_literal *literal,
                                const rs_term *block) {
    rs_span stem, number;
    rs_split_block_name(literal->name, "impl", &stem, &number);
    g_autofree char *name = rs_block_part_name(stem, "func", number);
    const rs_chunk *function =
        rs_named_before(walker->code->block_functions, rs_span_of(name), literal->at);
    if (function && walker->scopes->depth < DEEPEST_BLOCK &&
        !g_hash_table_contains(walker->code->block_bodies, function))
        read_body(walker->code, function, NULL, walker->scopes, block);
}

static const rs_lexeme *read_block_literal(struct walker *walker, const rs_lexeme *token,
                                           GString *out) {
    const rs_lexeme *end, *name = rs_block_literal_at(token, &end);
    if (!name)
        return NULL;
    rs_arena *memory = walker->code->input->slices.memory;
    rs_literal literal = {name->text, walker->function, .location = locate(walker, token, end),
                          .at = in_input(walker, name->text.start), .depth = walker->scopes->depth};
    rs_run arguments = rs_inside(name + 1);
    for (rs_run argument; rs_run_take(&arguments, ',', &argument);) {
        const rs_lexeme *variable = argument.end - 1;
        if (variable->kind != RS_LEXEME_WORD)
            continue;
        const rs_local *local = rs_local_named(walker->scopes, variable);
        rs_passed passed = {
            rs_copy_range(memory, variable->text.start, rs_span_length(variable->text)),
            variable[-1].mark == '&', local ? local->constancy : RS_VARIES,
            local ? local->depth : 0};
        RS_APPEND(memory, literal.passed, RS_COPY(memory, &passed));
        rs_flow_keep(local ? local->held.value : NULL);
    }
    g_ptr_array_add(walker->code->literals, RS_COPY(memory, &literal));
    rs_term *block = rs_term_block(&walker->scopes->flow);
    read_block_function(walker, &literal, block);
    rs_scopes_note_term(walker->scopes, (rs_run){token, end}, block);
    put_text(out, "^{...}");
    return end;
}

/* Given the `)` of    f(a, b)    or of    ((T)((__block_impl *)v)->FuncPtr)((__block_impl *)v, a,
 * b) */
static void note_call(struct walker *walker, const rs_lexeme *close) {
    const rs_lexeme *callee = close->partner - 1;
    rs_run arguments = rs_inside(close->partner), argument;
    const char *name = NULL;
    if (callee->mark == ')' && callee->partner && rs_lexeme_is(callee - 1, "FuncPtr") &&
        rs_run_take(&arguments, ',', &argument)) {
        const rs_term *block = rs_term_of(walker->scopes, argument);
        name = block && block->kind == RS_TERM_BLOCK ? block->name : NULL;
        callee = callee->partner;
    } else if (callee->kind != RS_LEXEME_WORD || rs_is_builtin_type(callee) ||
               rs_lexeme_among(callee, "if for while switch return sizeof typeof __typeof catch "
                                       "__typeof__ __attribute__ else case __builtin_expect")) {
        return;
    } else if (!rs_local_named(walker->scopes, callee)) {
        name = rs_copy_range(walker->scopes->flow.memory, callee->text.start,
                             rs_span_length(callee->text));
    }
    rs_term *call = new_term(walker, RS_TERM_CALL, 0, name);
    while (rs_run_take(&arguments, ',', &argument))
        add_part(walker, call, argument);
    use(walker, call, (rs_run){callee, close + 1});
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
    if (!rs_span_starts(token->text, "objc_") || !rs_match(token, "%w %("))
        return NULL;
    g_autofree char *function = g_strndup(token->text.start, rs_span_length(token->text));
    if (!rs_association_operation_of(function, &association.operation))
        return NULL;
    const char **slots[] = {&association.object, &association.key, &association.value,
                            &association.policy};
    rs_run arguments = rs_inside(token + 1), argument;
    rs_term *value = NULL;
    put(out, token->text);
    put_text(out, "(");
    for (size_t i = 0; i < G_N_ELEMENTS(slots) && rs_run_take(&arguments, ',', &argument); i++) {
        *slots[i] = source_of(walker, argument);
        if (slots[i] == &association.value)
            value = rs_term_of(walker->scopes, argument);
        put_text(out, i ? ", " : "");
        put_text(out, *slots[i]);
    }
    put_text(out, ")");
    association.policy = association.policy ? policy_name(association.policy) : NULL;
    association.location = locate(walker, token, arguments.end + 1);
    rs_association *added = RS_COPY(walker->model->arena, &association);
    RS_APPEND(walker->model->arena, walker->body->associations, added);
    rs_flow_store(&walker->scopes->flow, added, value);
    return arguments.end + 1;
}

/* { __AtAutoreleasePool __autoreleasepool; ... } */
static void note_pool(struct walker *walker, const rs_lexeme *token) {
    if (!rs_match(token, "{ __AtAutoreleasePool %w ;"))
        return;
    rs_location location = locate(walker, token, rs_lexeme_after(token));
    walker->code->has_pool = true;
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
        note_call(walker, end - 1);
    } else if ((end = rs_byref_use_at(token)) ||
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

/* ---- The walk ---- */

/* An assignment whose value the walk has not yet passed. In `a = b = c`, both end with `c`. */
struct assignment {
    rs_local *declared;
    rs_run value;
    struct assignment *outer;
};

static bool is_assignment(const rs_lexeme *token) {
    return token->mark == '=' && token[1].mark != '=' &&
           (!token[-1].mark || strchr(")]", token[-1].mark));
}

static struct assignment *start_assignment(struct walker *walker, const rs_lexeme *equals,
                                           struct assignment *outer) {
    const rs_lexeme *end = equals + 1;
    while (end->kind != RS_LEXEME_NONE && !(end->mark && strchr(";,)]}", end->mark)) &&
           !is_assignment(end))
        end = rs_lexeme_after(end);
    struct assignment started = {
        rs_scopes_declare(walker->scopes, equals), {equals + 1, end}, outer};
    return RS_COPY(walker->scopes->flow.memory, &started);
}

static struct assignment *end_assignments(struct walker *walker, struct assignment *pending,
                                          const rs_lexeme *token) {
    while (pending && pending->value.end <= token && !is_assignment(pending->value.end)) {
        rs_term *term = rs_term_of(walker->scopes, pending->value);
        const rs_lexeme *end = pending->value.end;
        for (; pending && pending->value.end == end; pending = pending->outer) {
            rs_scopes_assign(walker->scopes, pending->declared, pending->value, term);
            end = pending->value.first - 1;
        }
    }
    return pending;
}

static void note_mark(struct walker *walker, const rs_lexeme *token) {
    if (token->mark == ';' || token->mark == ',') {
        rs_scopes_declare(walker->scopes, token);
    } else if (token->mark == ')' && token->partner) {
        note_call(walker, token);
    } else if (token->mark == '{') {
        rs_scopes_open(walker->scopes);
        if (!token->partner)
            note_pool(walker, token);
    } else if (token->mark == '}' && token->partner) {
        rs_scopes_close(walker->scopes);
        note_pool(walker, token->partner);
    }
}

static void walk(struct walker *walker, rs_run run, GString *out) {
    struct assignment *pending = NULL;
    for (const rs_lexeme *token = run.first, *next; token < run.end; token = next) {
        pending = end_assignments(walker, pending, token);
        if (token > run.first && token->spaced)
            put_text(out, " ");
        bool may_start =
            token->kind == RS_LEXEME_WORD || (token->mark && strchr("(&@", token->mark));
        if (may_start &&
            ((out && (next = read_getters(walker, (rs_run){token, run.end}, out))) ||
             (next = read_send(walker, token, out)) || (next = read_string(walker, token, out)) ||
             (next = read_block_literal(walker, token, out)) ||
             (next = read_association(walker, token, out)) ||
             (next = read_enumeration(walker, token)) ||
             (out && (next = write_respelled(walker, token, out)))))
            continue;
        if (is_assignment(token))
            pending = start_assignment(walker, token, pending);
        else
            note_mark(walker, token);
        put(out, token->text);
        next = token + 1;
    }
    end_assignments(walker, pending, run.end);
}

/* `outer` and `block` are given for a block whose literal is being read. */
static rs_body *read_body(rs_code *code, const rs_chunk *function, const rs_method *method,
                          rs_scopes *outer, const rs_term *block) {
    const rs_input *input = code->input;
    rs_span text = {function->brace, function->text.end}, stem, number;
    rs_span mended = code->has_byrefs ? rs_without_stray_braces(input->slices.memory, text) : text;
    g_auto(rs_lexemes) tokens = rs_tokenize(mended);
    rs_body *body = rs_within_depth(input, &tokens) ? RS_NEW(input->model->arena, rs_body) : NULL;
    bool is_block = rs_split_block_name(function->name, "func", &stem, &number);
    if (is_block)
        g_hash_table_insert(code->block_bodies, (void *)function, body);
    if (!body)
        return NULL;
    body->location = rs_locate(input, text);
    /* Only the braces are left of a body on which the rewriter fails. */
    if (rs_match(tokens.all.first, "{ }") &&
        rs_span_find(text, "rewrite-scan left this body out")) {
        body->sends.unknown = body->strings.unknown = true;
        body->associations.unknown = body->autorelease_pools.unknown = true;
        return body;
    }
    /* A constant string's symbol holds the name of a temporary file. */
    for (const rs_lexeme *token = tokens.all.first; token < tokens.all.end; token++)
        if (!rs_span_starts(token->text, "__NSConstantStringImpl_"))
            rs_add_to_checksum(&body->checksum, token->text.start, rs_span_length(token->text));

    rs_scopes own = outer ? (rs_scopes){0} : rs_scopes_new(input, body);
    rs_scopes *scopes = outer ? outer : &own;
    scopes->depth += is_block;
    rs_scopes_open(scopes);
    rs_scopes_add_parameters(scopes, function, method,
                             is_block && !block ? rs_term_block(&scopes->flow) : block);
    walk(&(struct walker){code, input->model, function, mended.start, scopes, body}, tokens.all,
         NULL);
    if (method)
        body->fingerprint = rs_rewritten_fingerprint(code, function, tokens.all);
    rs_scopes_close(scopes);
    scopes->depth -= is_block;
    if (!outer) {
        rs_flow_finish(&own.flow);
        rs_scopes_clear(&own);
    }
    return body;
}

rs_body *rs_read_body(rs_code *code, const rs_chunk *function, const rs_method *method) {
    void *body = NULL;
    return g_hash_table_lookup_extended(code->block_bodies, function, NULL, &body)
               ? body
               : read_body(code, function, method, NULL, NULL);
}

static bool is_block_function(const rs_chunk *chunk) {
    return rs_span_starts(chunk->name, "__") && rs_span_find(chunk->name, "_block_");
}

/* From the user's first function on. */
static rs_span own_code(const rs_slices *slices) {
    RS_EACH_IN (rs_chunk, function, slices->chunks[RS_CHUNK_FUNCTION])
        if (!function->sdk)
            return (rs_span){function->text.start, slices->text.end};
    return (rs_span){slices->text.end, slices->text.end};
}

rs_code rs_code_open(const rs_input *input) {
    const rs_slices *slices = &input->slices;
    rs_code code = {input,
                    .strings = rs_span_table_new(NULL),
                    .literals = g_ptr_array_new(),
                    .methods = g_hash_table_new(NULL, NULL),
                    .block_functions =
                        rs_names_index(slices->chunks[RS_CHUNK_FUNCTION], is_block_function),
                    .block_bodies = g_hash_table_new(NULL, NULL),
                    .functions = rs_span_table_new(NULL),
                    .has_byrefs = slices->preamble_end && rs_has_byrefs(own_code(slices))};
    RS_EACH_IN (rs_chunk, chunk, slices->chunks[RS_CHUNK_STRING]) {
        rs_string *string = read_constant_string(input, chunk);
        g_hash_table_insert(code.strings, &chunk->name, (void *)string->value);
        RS_APPEND(input->model->arena, input->file->strings, string);
    }
    RS_EACH_IN (rs_chunk, chunk, slices->chunks[RS_CHUNK_FUNCTION])
        if (!chunk->sdk)
            g_hash_table_insert(code.functions, &chunk->name, chunk);
    return code;
}

void rs_code_clear(rs_code *code) {
    g_hash_table_unref(code->strings);
    g_ptr_array_unref(code->literals);
    g_hash_table_unref(code->methods);
    g_hash_table_unref(code->block_functions);
    g_hash_table_unref(code->block_bodies);
    g_hash_table_unref(code->functions);
    g_clear_pointer(&code->properties, g_hash_table_unref);
}
