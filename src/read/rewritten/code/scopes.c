/* Declarations, assignments and expressions, recognised by their shape alone. */
#include "read/rewritten/code/scopes.h"

#include "abi/encoding.h"
#include "read/rewritten/code/sends.h"
#include "read/rewritten/text/declarators.h"

enum { HIDDEN_SLOTS = 3, LONGEST_TYPE = 24 }; /* result, self and _cmd; tokens */

typedef struct {
    const rs_lexeme *end;
    rs_term *term;
} noted;

rs_scopes rs_scopes_new(const rs_input *input, rs_body *body) {
    return (rs_scopes){{input->model->arena, rs_arena_new(), body},
                       rs_span_table_new(NULL),
                       g_ptr_array_new(),
                       g_hash_table_new(NULL, NULL)};
}

void rs_scopes_clear(rs_scopes *scopes) {
    g_hash_table_unref(scopes->by_name);
    g_ptr_array_unref(scopes->declared);
    g_hash_table_unref(scopes->terms);
    rs_arena_free(scopes->flow.memory);
}

/* ---- Scopes ---- */

void rs_scopes_open(rs_scopes *scopes) {
    g_ptr_array_add(scopes->declared, NULL);
    rs_flow_enter_branch(&scopes->flow);
}

void rs_scopes_close(rs_scopes *scopes) {
    rs_flow_leave_branch(&scopes->flow);
    for (rs_local *local;
         scopes->declared->len &&
         (local = g_ptr_array_steal_index(scopes->declared, scopes->declared->len - 1));) {
        if (local->shadowed)
            g_hash_table_insert(scopes->by_name, &local->name, local->shadowed);
        else
            g_hash_table_remove(scopes->by_name, &local->name);
    }
}

rs_local *rs_local_named(const rs_scopes *scopes, const rs_lexeme *name) {
    bool is_member = name[-1].mark == '.' || rs_lexeme_is(name - 1, "->");
    return name->kind == RS_LEXEME_WORD && !is_member ? rs_span_lookup(scopes->by_name, name->text)
                                                      : NULL;
}

/* ---- Declarations ---- */

/* Backwards, past qualifiers, attributes and type arguments. */
static const rs_lexeme *type_word_before(const rs_lexeme *end) {
    const rs_lexeme *token = end - 1;
    for (int angles = 0; token->kind != RS_LEXEME_NONE && end - token < LONGEST_TYPE; token--) {
        angles += (token->mark == '>') - (token->mark == '<');
        if (token->mark == ')' && token->partner &&
            rs_lexeme_is(token->partner - 1, "__attribute__"))
            token = token->partner - 1;
        else if (angles <= 0 && token->mark != '<' && !rs_is_qualifier(token))
            return token;
    }
    return end - 1;
}

const rs_lexeme *rs_pointee_before(const rs_lexeme *end) {
    const rs_lexeme *last = type_word_before(end);
    if (last->mark != '*')
        return rs_lexeme_among(last, "id Class instancetype") ? last : NULL;
    last = type_word_before(last);
    return last->kind == RS_LEXEME_WORD && !rs_is_builtin_type(last) ? last : NULL;
}

/* TYPE name =    TYPE name[2] =    TYPE (*name)(...) = */
static const rs_lexeme *name_after_type(const rs_lexeme *mark) {
    const rs_lexeme *name = mark - 1;
    if (name->mark == ']' && name->partner)
        name = name->partner - 1;
    else if (name->mark == ')' && name->partner && name->partner[-1].mark == ')')
        name = name->partner - 2;
    if (name->kind != RS_LEXEME_WORD)
        return NULL;
    /* `a * b;` is a declaration only where a statement starts with it, and `*p = x` is none. */
    const rs_lexeme *type = type_word_before(name);
    bool in_parentheses = type->mark == '*' && type[-1].mark == '(' && name[1].mark == ')';
    while (type->mark == '*')
        type = type_word_before(type);
    if (in_parentheses || (type->mark == ')' && type->partner &&
                           rs_lexeme_among(type->partner - 1, "typeof __typeof __typeof__")))
        return name;
    const rs_lexeme *before = type_word_before(type);
    bool starts = before->kind != RS_LEXEME_MARK ? !rs_lexeme_is(before, "return")
                                                 : before->mark && strchr(";{}(:", before->mark);
    return type->kind == RS_LEXEME_WORD && starts &&
                   !rs_lexeme_among(type, "else return do goto throw delete")
               ? name
               : NULL;
}

/* The first name of `TYPE a = x, *b`, given the comma; NULL if that is no declaration. */
static const rs_lexeme *first_declared(const rs_lexeme *comma) {
    enum { LONGEST_LIST = 64 };
    const rs_lexeme *token = comma, *mark = comma;
    for (int i = 0; i < LONGEST_LIST && token->kind != RS_LEXEME_NONE; i++) {
        token--;
        if (token->mark == ';' || token->mark == '{' || token->mark == '}' || token->mark == '(')
            return token->mark != '(' || rs_lexeme_is(token - 1, "for") ? name_after_type(mark)
                                                                        : NULL;
        if (token->mark == '=' || token->mark == ',')
            mark = token;
        else if (token->partner && token->partner < token)
            token = token->partner;
    }
    return NULL;
}

const rs_lexeme *rs_declared_before(const rs_lexeme *mark) {
    const rs_lexeme *name = mark - 1, *before = name - 1 - (name[-1].mark == '*');
    if (name->kind == RS_LEXEME_WORD && before->mark == ',')
        return first_declared(before) ? name : NULL;
    return mark->mark != ',' || first_declared(mark) ? name_after_type(mark) : NULL;
}

static rs_local *add(rs_scopes *scopes, const rs_lexeme *name) {
    const rs_lexeme *first = name[-1].mark == ',' ? first_declared(name - 1) : NULL;
    const rs_lexeme *word = type_word_before(first ? first : name);
    const rs_lexeme *pointee = rs_pointee_before(name);
    rs_local local = {name->text, .depth = scopes->depth,
                      .shadowed = rs_span_lookup(scopes->by_name, name->text)};
    if (name[1].mark != '[') {
        local.type = pointee ? pointee->text : local.type;
        local.held.type = rs_term_type_named(word->text.start, rs_span_length(word->text));
    }
    rs_local *added = RS_COPY(scopes->flow.memory, &local);
    g_hash_table_insert(scopes->by_name, &added->name, added);
    g_ptr_array_add(scopes->declared, added);
    return added;
}

void rs_scopes_add_parameters(rs_scopes *scopes, const rs_chunk *function, const rs_method *method,
                              const rs_term *block) {
    rs_flow *flow = &scopes->flow;
    rs_slots slots = {0};
    if (method && method->encoding && strstr(method->encoding, "@?"))
        rs_encoding_split(flow->memory, method->encoding, &slots);
    rs_function_head head;
    bool readable = rs_read_function_head(function, &head);
    rs_run parameter;
    for (size_t index = 0; readable && rs_take_parameter(&head.parameters, &parameter);) {
        const rs_lexeme *name = rs_declared_name(parameter, false);
        if (!name || rs_lexeme_is(name, "__cself")) {
            index += !name;
            continue;
        }
        rs_variable *held = &add(scopes, name)->held;
        size_t slot = HIDDEN_SLOTS + index;
        if (method && index == 0 && rs_lexeme_among(name, "self _cmd")) {
            rs_term_kind kind = rs_lexeme_is(name, "self") ? RS_TERM_SELF : RS_TERM_CMD;
            held->value = rs_term_new(flow, kind, held->type, NULL);
            continue;
        }
        if (slot < slots.count && g_str_has_prefix(slots.items[slot]->type, "@?"))
            held->type = RS_TERM_OF_BLOCK;
        held->value = rs_term_parameter(flow, block, index++, held->type);
    }
    rs_lexemes_clear(&head.tokens);
}

static bool is_declared_with(const rs_lexeme *name, const char *qualifier) {
    for (const rs_lexeme *word = name - 1;
         word->kind != RS_LEXEME_NONE && name - word < LONGEST_TYPE && word->mark != ';' &&
         word->mark != '{' && word->mark != '}';
         word--)
        if (rs_lexeme_is(word, qualifier))
            return true;
    return false;
}

rs_local *rs_scopes_declare(rs_scopes *scopes, const rs_lexeme *mark) {
    const rs_lexeme *name = rs_declared_before(mark);
    /* A block's function starts with a copy of each capture: T name = __cself->name; */
    bool is_captured = rs_match(mark, "= __cself ->") != NULL;
    if (!name || (is_captured && rs_local_named(scopes, name)))
        return NULL;
    rs_local *local = add(scopes, name);
    local->depth -= is_captured && local->depth > 0;
    local->held.is_static = is_declared_with(name, "static");
    local->constancy = mark->mark == '=' && !is_captured && is_declared_with(name, "const")
                           ? RS_CONSTANT
                           : RS_VARIES;
    if (mark->mark != '=')
        rs_flow_assign(&scopes->flow, &local->held,
                       rs_term_new(&scopes->flow, RS_TERM_NIL, 0, NULL), true);
    return local;
}

/* ---- Expressions ---- */

void rs_scopes_note_term(rs_scopes *scopes, rs_run expression, rs_term *term) {
    g_hash_table_insert(scopes->terms, (void *)expression.first->text.start,
                        RS_COPY(scopes->flow.memory, (&(noted){expression.end, term})));
}

/* `name`, or for a __block variable (name.__forwarding->name) */
static rs_local *local_in(const rs_scopes *scopes, rs_run expression) {
    const rs_lexeme *first = expression.first;
    if (rs_byref_use_at(first) == expression.end)
        return rs_span_lookup(scopes->by_name, expression.end[-2].text);
    return first + 1 == expression.end ? rs_local_named(scopes, first) : NULL;
}

/* A ? B : C ? D : E    A ? : B */
static rs_term *term_of_choice(rs_scopes *scopes, rs_run rest) {
    rs_term *choice = rs_term_new(&scopes->flow, RS_TERM_NIL, 0, NULL);
    for (rs_run part; rs_run_take(&rest, ':', &part);) {
        for (const rs_lexeme *question; (question = rs_run_find(part, '?')) < part.end;)
            part = question + 1 == part.end ? (rs_run){part.first, question}
                                            : (rs_run){question + 1, part.end};
        choice = rs_term_either(&scopes->flow, choice, rs_term_of(scopes, part));
    }
    return choice;
}

/* {a, b}. A __block variable's initializer ends with its value, if it has one:
 *     {(void*)0, (__Block_byref_v_0 *)&v, 0, sizeof(__Block_byref_v_0), VALUE} */
static rs_term *term_of_braces(rs_scopes *scopes, rs_run items) {
    bool is_byref = rs_starts_byref(items.first - 1);
    rs_term *list = rs_term_new(&scopes->flow, RS_TERM_LITERAL, 0, NULL), *last = NULL;
    for (rs_run item; rs_run_take(&items, ',', &item);) {
        last = rs_term_of(scopes, item);
        if (!is_byref)
            rs_term_add(&scopes->flow, list, last);
        else if (rs_lexeme_is(item.first, "sizeof") ||
                 rs_span_starts(item.first->text, "__Block_byref_"))
            last = rs_term_new(&scopes->flow, RS_TERM_NIL, 0, NULL);
    }
    rs_flow_use(list);
    return is_byref ? last : list;
}

rs_term *rs_term_of(rs_scopes *scopes, rs_run expression) {
    rs_flow *flow = &scopes->flow;
    if (expression.first >= expression.end)
        return NULL;
    if (rs_run_find(expression, '?') < expression.end)
        return term_of_choice(scopes, expression);
    for (;; expression.first = expression.first->partner + 1) {
        const noted *found = g_hash_table_lookup(scopes->terms, expression.first->text.start);
        if (found && found->end == expression.end)
            return found->term;
        if (!rs_is_cast(expression.first, expression.end))
            break;
    }
    const rs_lexeme *first = expression.first;
    const rs_local *local = local_in(scopes, expression);
    if (local)
        return local->held.value;
    if (first->partner == expression.end - 1)
        return first->mark == '{' ? term_of_braces(scopes, rs_inside(first))
                                  : rs_term_of(scopes, rs_inside(first));
    if (first + 1 < expression.end && rs_match(first, "%w =") && first[2].mark != '=')
        return rs_term_of(scopes, (rs_run){first, first + 1});
    if (rs_match(first, "%w [ %w ]") == expression.end)
        return rs_term_of_element(scopes, (rs_run){first, first + 1}, rs_inside(first + 1));
    if (first + 1 != expression.end)
        return NULL;
    if (first->kind == RS_LEXEME_STRING) {
        g_autofree char *text = rs_string_value(first->text);
        return rs_term_new(flow, RS_TERM_NAME, 0, rs_copy(flow->memory, text));
    }
    return first->kind == RS_LEXEME_NUMBER || rs_lexeme_among(first, "__null nullptr nil")
               ? rs_term_new(flow, RS_TERM_NIL, 0, NULL)
               : NULL;
}

rs_term *rs_term_of_element(rs_scopes *scopes, rs_run list, rs_run index) {
    const rs_local *counter = local_in(scopes, rs_without_casts(index));
    const rs_term *value = counter ? counter->held.value : NULL;
    if (!counter || (value && value->kind == RS_TERM_PARAMETER))
        return NULL;
    return rs_term_element(
        &scopes->flow, rs_term_of(scopes, list),
        rs_copy_range(scopes->flow.memory, counter->name.start, rs_span_length(counter->name)));
}

/* ---- Assignments ---- */

static rs_constancy constancy_of(const rs_scopes *scopes, rs_run initializer) {
    rs_constancy constancy = RS_CONSTANT;
    for (const rs_lexeme *token = initializer.first; token < initializer.end; token++) {
        if (rs_match(token, "sizeof %(") || rs_match(token, "( %w * ) &") ||
            rs_match(token, "( %w ) {")) {
            token = rs_lexeme_after(token + (token->mark != '(')) - 1;
        } else if (token->kind == RS_LEXEME_WORD && !rs_is_builtin_type(token) &&
                   !rs_is_qualifier(token) &&
                   !rs_lexeme_among(token, "true false __null nullptr __objc_yes __objc_no") &&
                   !rs_span_starts(token->text, "__NSConstantStringImpl_")) {
            const rs_local *local = rs_local_named(scopes, token);
            if (token[1].mark == '(')
                return RS_VARIES;
            constancy = MIN(constancy, local ? local->constancy : RS_MAY_BE_CONSTANT);
        }
    }
    return constancy;
}

void rs_scopes_assign(rs_scopes *scopes, rs_local *declared, rs_run value, rs_term *term) {
    const rs_lexeme *equals = value.first - 1, *target = equals - 1;
    if (rs_match(value.first, "__cself ->"))
        return;
    if (declared) {
        if (declared->constancy == RS_CONSTANT)
            declared->constancy = constancy_of(scopes, value);
        rs_flow_assign(&scopes->flow, &declared->held, term, true);
        return;
    }
    target = target->mark == ')' && target->partner ? target->partner : target;
    rs_local *local = target[-1].mark == '*' ? NULL : local_in(scopes, (rs_run){target, equals});
    /* A loop over a collection sets its variable with
     *     item = (T)enumState.itemsPtr[counter++];    and at the end    item = ((T)0); */
    if (local && rs_match(rs_without_casts(value).first, "enumState . itemsPtr")) {
        const rs_local *collection = rs_span_lookup(scopes->by_name, rs_span_of("l_collection"));
        term = rs_term_element(
            &scopes->flow, collection ? collection->held.value : NULL,
            rs_copy_range(scopes->flow.memory, local->name.start, rs_span_length(local->name)));
    }
    rs_flow_assign(&scopes->flow, local ? &local->held : NULL, term,
                   target[-1].mark && strchr(";{}", target[-1].mark));
}
