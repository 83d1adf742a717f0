#include "read/rewritten/code/locals.h"

#include "abi/conventions.h"
#include "abi/encoding.h"
#include "read/rewritten/code/sends.h"
#include "read/rewritten/text/declarators.h"

enum { HIDDEN_SLOTS = 3, LONGEST_TYPE = 16 }; /* result, self and _cmd; tokens */

/* Scopes are not followed: a name's latest declaration stands for all. */
static void add(GHashTable *locals, rs_local local) {
    rs_local *added = rs_span_lookup(locals, local.name);
    if (added) {
        local.handed_on = added->handed_on;
        *added = local;
    } else {
        added = g_memdup2(&local, sizeof local);
        g_hash_table_insert(locals, &added->name, added);
    }
}

static bool has_class_type(const rs_lexeme *name) {
    return rs_lexeme_is(name - 1 - rs_is_qualifier(name - 1), "Class");
}

GHashTable *rs_locals_new(const rs_input *input, const rs_chunk *function,
                          const rs_method *method) {
    GHashTable *locals = rs_span_table_new(g_free);
    rs_slots slots = {0};
    if (method && method->encoding && strstr(method->encoding, "@?"))
        rs_encoding_split(input->model->arena, method->encoding, &slots);
    rs_function_head head;
    bool readable = rs_read_function_head(function, &head);
    rs_run parameter;
    for (size_t slot = 1; readable && rs_take_parameter(&head.parameters, &parameter); slot++) {
        const rs_lexeme *name = rs_declared_name(parameter, false);
        bool is_block = slot >= HIDDEN_SLOTS && slot < slots.count &&
                        g_str_has_prefix(slots.items[slot]->type, "@?");
        if (name)
            add(locals, (rs_local){name->text, is_block ? RS_VALUE_BLOCK : RS_VALUE_OTHER,
                                   RS_VARIES, has_class_type(name)});
    }
    rs_lexemes_clear(&head.tokens);
    return locals;
}

static rs_run unwrap(rs_run expression) {
    for (;;) {
        expression = rs_without_casts(expression);
        if (expression.first->mark != '(' || expression.first->partner != expression.end - 1)
            return expression;
        expression = rs_inside(expression.first);
    }
}

rs_local *rs_local_of(GHashTable *locals, rs_run expression) {
    expression = unwrap(expression);
    return expression.first + 1 == expression.end ? rs_span_lookup(locals, expression.first->text)
                                                  : NULL;
}

void rs_hand_on(GHashTable *locals, rs_run expression) {
    rs_local *local = rs_local_of(locals, expression);
    if (local)
        local->handed_on = true;
}

/* [K m], [[x class] m], or a send to a variable of type Class */
static bool goes_to_class(GHashTable *locals, const rs_written_send *send) {
    rs_written_send inner;
    const rs_local *local = rs_local_of(locals, send->receiver);
    return send->class_name || (local && local->is_class) ||
           (rs_send_at(send->receiver.first, &inner) && rs_span_is(inner.selector, "\"class\""));
}

/* A ? B : C ? D : E is as fresh as any of its results. */
static rs_value_kind kind_of_choice(GHashTable *locals, rs_run rest) {
    rs_value_kind kind = RS_VALUE_OTHER;
    for (rs_run part; kind == RS_VALUE_OTHER && rs_run_take(&rest, ':', &part);) {
        for (const rs_lexeme *question; (question = rs_run_find(part, '?')) < part.end;)
            part.first = question + 1;
        kind = rs_value_kind_of(locals, part);
    }
    return kind;
}

rs_value_kind rs_value_kind_of(GHashTable *locals, rs_run expression) {
    expression = unwrap(expression);
    const rs_lexeme *end;
    if (expression.first >= expression.end)
        return RS_VALUE_OTHER;
    if (rs_run_find(expression, '?') < expression.end)
        return kind_of_choice(locals, expression);
    if (rs_block_literal_at(expression.first, &end))
        return end == expression.end ? RS_VALUE_BLOCK : RS_VALUE_OTHER;
    const rs_local *local = rs_local_of(locals, expression);
    if (local)
        return local->value_kind;
    rs_written_send send;
    if (!rs_send_at(expression.first, &send) || send.abandoned || send.end != expression.end)
        return RS_VALUE_OTHER;
    g_autofree char *selector = rs_string_value(send.selector);
    if (strcmp(selector, "autorelease") == 0)
        return rs_value_kind_of(locals, send.receiver);
    bool fresh = send.literal || rs_selector_makes_object(selector, goes_to_class(locals, &send));
    return fresh ? RS_VALUE_FRESH : RS_VALUE_OTHER;
}

static rs_constancy constancy_of(GHashTable *locals, rs_run initializer) {
    rs_constancy constancy = RS_CONSTANT;
    for (const rs_lexeme *token = initializer.first; token < initializer.end; token++) {
        if (rs_match(token, "sizeof %(") || rs_match(token, "( %w * ) &") ||
            rs_match(token, "( %w ) {")) {
            token = rs_lexeme_after(token + (token->mark != '(')) - 1;
        } else if (token->kind == RS_LEXEME_WORD && !rs_is_builtin_type(token) &&
                   !rs_is_qualifier(token) &&
                   !rs_lexeme_among(token, "true false __null nullptr __objc_yes __objc_no") &&
                   !rs_span_starts(token->text, "__NSConstantStringImpl_")) {
            const rs_local *local = rs_span_lookup(locals, token->text);
            if (token[1].mark == '(')
                return RS_VARIES;
            constancy = MIN(constancy, local ? local->constancy : RS_MAY_BE_CONSTANT);
        }
    }
    return constancy;
}

/* TYPE name =    or    TYPE (*name)(...) = */
static const rs_lexeme *declared_before(const rs_lexeme *equals) {
    const rs_lexeme *name = equals - 1;
    if (name->mark == ')' && name->partner && name->partner[-1].mark == ')')
        name = name->partner - 2;
    bool typed = name[-1].mark == '*' ||
                 (name[-1].kind == RS_LEXEME_WORD && !rs_lexeme_among(name - 1, "else return do"));
    return name->kind == RS_LEXEME_WORD && typed ? name : NULL;
}

static void declare(GHashTable *locals, const rs_lexeme *name, rs_run initializer) {
    rs_local local = {name->text, .is_class = has_class_type(name)};
    bool is_const = false;
    for (const rs_lexeme *word = name - 1;
         word->kind != RS_LEXEME_NONE && name - word < LONGEST_TYPE && word->mark != ';' &&
         word->mark != '{' && word->mark != '}';
         word--) {
        local.is_static |= rs_lexeme_is(word, "static");
        is_const |= rs_lexeme_is(word, "const");
    }
    local.value_kind = local.is_static ? RS_VALUE_OTHER : rs_value_kind_of(locals, initializer);
    local.constancy = is_const && initializer.first < initializer.end
                          ? constancy_of(locals, initializer)
                          : RS_VARIES;
    add(locals, local);
}

void rs_note_local(GHashTable *locals, const rs_lexeme *token) {
    if (token[1].mark == '=' || (token[-1].mark && !strchr(")]", token[-1].mark)))
        return;
    rs_run value = {token + 1, token + 1};
    while (value.end->kind != RS_LEXEME_NONE &&
           !(value.end->mark && strchr(";,)}=", value.end->mark)))
        value.end = rs_lexeme_after(value.end);
    rs_hand_on(locals, value);
    const rs_lexeme *name = declared_before(token);
    bool is_member = token[-2].mark == '.' || rs_lexeme_is(token - 2, "->");
    rs_local *assigned = is_member ? NULL : rs_span_lookup(locals, token[-1].text);
    if (name)
        declare(locals, name, value);
    else if (assigned && !assigned->is_static)
        assigned->value_kind = rs_value_kind_of(locals, value);
}

void rs_note_empty_local(GHashTable *locals, const rs_lexeme *token) {
    const rs_lexeme *name = declared_before(token);
    if (name)
        declare(locals, name, (rs_run){token, token});
}
