/* Each function here recognises one of the forms that the rewriter gives to an expression. */
#include "read/rewritten/code/sends.h"

#include "read/rewritten/text/declarators.h"
#include "read/rewritten/text/heads.h"

static bool is_send_function(const rs_lexeme *token) {
    return token->kind == RS_LEXEME_WORD && rs_span_starts(token->text, "objc_msgSend");
}

bool rs_is_cast(const rs_lexeme *open, const rs_lexeme *end) {
    if (open->mark != '(' || !open->partner || open->partner + 1 >= end ||
        open[1].kind != RS_LEXEME_WORD)
        return false;
    const rs_lexeme *last = open->partner - 1, *operand = open->partner + 1;
    if (operand->kind != RS_LEXEME_MARK || last->mark == '*' || rs_is_qualifier(last) ||
        rs_is_builtin_type(last))
        return true;
    /* (T)(x) and (R (*)(int))&x are casts, and (f(x))(y) is a call. */
    return (operand->mark == '(' || operand->mark == '&') &&
           (last == open + 1 ? operand->mark == '('
                             : last->mark == ')' && last->partner &&
                                   last->partner[-1].mark == ')' && last->partner[-2].mark == '*');
}

rs_run rs_without_casts(rs_run expression) {
    while (expression.first < expression.end && rs_is_cast(expression.first, expression.end))
        expression.first = expression.first->partner + 1;
    return expression;
}

/* A literal's cast takes `Class` where other sends take `id`: ((R (*)(Class, SEL, int))... */
static bool casts_for_literal(const rs_lexeme *open) {
    const rs_lexeme *cast = open + 1;
    if (cast->mark != '(' || !cast->partner || !cast->partner[-1].partner)
        return false;
    return rs_match(cast->partner[-1].partner, "( Class , SEL") != NULL;
}

/* ((R (*)(id, SEL))(void *)objc_msgSend)(...)    __Stret0(...).s    objc_msgSend(...) */
static const rs_lexeme *argument_list(const rs_lexeme *token, rs_written_send *send) {
    const rs_lexeme *function = token->mark == '(' && token->partner ? token->partner - 1 : token;
    const rs_lexeme *open = rs_lexeme_after(token);
    if (open->mark != '(' || function->kind != RS_LEXEME_WORD)
        return NULL;
    bool helper = rs_span_starts(function->text, "__Stret");
    if (!helper && !is_send_function(function))
        return NULL;
    send->returns_struct = helper || rs_span_ends(function->text, "_stret");
    send->to_super = rs_span_find(function->text, "Super") != NULL;
    send->literal = function != token && casts_for_literal(token);
    return open;
}

/* (id)objc_getClass("K")    (__rw_objc_super){(id)self, ...}    &__rw_objc_super(...) */
static void read_receiver(rs_run receiver, rs_written_send *send) {
    for (const rs_lexeme *token = receiver.first; token < receiver.end; token++) {
        send->to_super |= rs_lexeme_among(token, "__rw_objc_super objc_super");
        if (send->to_super || token - receiver.first > 3 || rs_match(token, "( ("))
            break;
    }
    send->receiver = rs_without_casts(receiver);
    if (rs_match(send->receiver.first, "objc_getClass ( %s )") == receiver.end)
        send->class_name = send->receiver.first + 2;
}

/* Left of `?:` a property or a subscript is written twice, and the second copy lacks its start. */
static const rs_lexeme *past_second_copy(rs_run send) {
    rs_span text = rs_run_span(send);
    bool has_word = false;
    for (const rs_lexeme *token = send.end; token->kind != RS_LEXEME_NONE && token->mark != ';' &&
                                            token - send.end <= send.end - send.first + 1;
         token++) {
        size_t length = (size_t)(token[-1].text.end - text.end);
        if (has_word && token->mark == '?' && token[1].mark == ':' &&
            length < rs_span_length(text) && memcmp(text.end, text.end - length, length) == 0)
            return token;
        has_word |= token->kind == RS_LEXEME_WORD;
    }
    return send.end;
}

static bool plain_send_at(const rs_lexeme *token, rs_written_send *send) {
    const rs_lexeme *open = argument_list(token, send);
    if (!open)
        return false;
    const rs_lexeme *comma = open + 1;
    while (comma->kind != RS_LEXEME_NONE && comma != open->partner && comma->mark != ',' &&
           comma->mark != ';')
        comma = rs_lexeme_after(comma);
    const rs_lexeme *after = rs_match(comma, ", sel_registerName ( %s )");
    if (after) {
        send->selector = after[-2].text;
    } else if ((after = rs_match(comma, ", @ selector %("))) { /* as people simplify it */
        send->selector = (rs_span){comma[3].text.start, after[-1].text.start};
    } else {
        return false;
    }
    if (!open->partner || (after != open->partner && after->mark != ',')) {
        send->abandoned = true;
        send->end = after;
        return true;
    }
    read_receiver((rs_run){open + 1, comma}, send);
    send->arguments = (rs_run){MIN(after + 1, open->partner), open->partner};
    send->end = past_second_copy((rs_run){token, open->partner + 1});
    if (send->returns_struct && rs_match(send->end, ". s"))
        send->end += 2;
    return true;
}

bool rs_send_at(const rs_lexeme *token, rs_written_send *send) {
    *send = (rs_written_send){0};
    /* The legacy ABI writes a struct's send twice: (sizeof(T) <= 8 ? SEND : SEND_STRET) */
    const rs_lexeme *choice = token->partner ? rs_match(token, "( sizeof %( < = %n ?") : NULL;
    if (choice && plain_send_at(choice, send) && send->end->mark == ':') {
        send->returns_struct = true;
        send->end = token->partner + 1;
        return true;
    }
    *send = (rs_written_send){0};
    return plain_send_at(token, send);
}

const rs_lexeme *rs_block_literal_at(const rs_lexeme *token, const rs_lexeme **end) {
    bool wrapped = token->mark == '(' && token->partner && token[1].mark == '(' && token[1].partner;
    const rs_lexeme *name = wrapped ? token[1].partner + 1 : token;
    name += name->mark == '&';
    rs_span stem, number;
    if (name->kind != RS_LEXEME_WORD || !rs_split_block_name(name->text, "impl", &stem, &number))
        return NULL;
    const rs_lexeme *after = rs_match(name, "%w %(");
    bool is_constructor = rs_match(name, "%w ( void *") || rs_match(name, "%w ( ... ) {");
    if (!after || is_constructor || (wrapped && after != token->partner))
        return NULL;
    *end = after + wrapped;
    return name;
}

char *rs_block_part_name(rs_span stem, const char *part, rs_span number) {
    return g_strdup_printf("__%.*s_block_%s_%.*s", (int)rs_span_length(stem), stem.start, part,
                           (int)rs_span_length(number), number.start);
}

/* ---- __block variables ---- */

const rs_lexeme *rs_byref_use_at(const rs_lexeme *token) {
    const rs_lexeme *arrow = token->mark == '(' ? rs_lexeme_after(token + 1) : NULL;
    return arrow && (arrow->mark == '.' || rs_lexeme_is(arrow, "->"))
               ? rs_match(arrow + 1, "__forwarding -> %w )")
               : NULL;
}

bool rs_starts_byref(const rs_lexeme *brace) {
    const rs_lexeme *type = rs_match(brace, "{ ( void * ) 0 , (");
    return type && rs_span_starts(type->text, "__Block_byref_");
}

static const char byref_start[] = "{(void*)0,(__Block_byref_";

bool rs_has_byrefs(rs_span text) {
    return rs_span_find(text, byref_start) != NULL;
}

/* Copies `text` to `to` without each `}` that stands in a word or in parentheses, or in a string of
 * an initializer that it fails to close. A statement keeps its length, with `}` or spaces. */
static void drop_stray_braces(rs_span text, char *to) {
    enum { BYREF = 'b' };
    char open[RS_MAX_DEPTH + 1] = {0}, quote = 0, *in_string = NULL;
    size_t depth = 0, dropped = 0;
    for (const char *at = text.start; at < text.end; at++) {
        bool splits_word = at > text.start && at + 1 < text.end && rs_is_word_byte(at[-1]) &&
                           rs_is_word_byte(at[1]);
        if (quote) {
            in_string = *at == '}' ? to : in_string;
            quote = (char)(*at == quote || *at == '\n' ? 0 : quote);
            if (*at == '\\' && at + 1 < text.end)
                *to++ = *at++;
        } else if (*at == '"' || *at == '\'') {
            quote = *at;
        } else if (*at == '}' && (open[depth] == '(' || splits_word)) {
            dropped++;
            continue;
        } else if ((*at == '(' || *at == '{') && depth < RS_MAX_DEPTH) {
            open[++depth] =
                (char)(rs_span_starts((rs_span){at, text.end}, byref_start) ? BYREF : *at);
        } else if (*at == ')' ? open[depth] == '(' : *at == '}' && depth > 0) {
            depth--;
        } else if (*at == ';') {
            if (open[depth] == BYREF && !dropped && in_string) {
                memmove(in_string, in_string + 1, (size_t)(--to - in_string));
                dropped++;
            }
            memset(to, ' ', dropped);
            to += dropped;
            if (open[depth] == BYREF && dropped)
                to[-1] = '}';
            while (open[depth] == BYREF || open[depth] == '(')
                depth--;
            dropped = 0;
            in_string = NULL;
        }
        *to++ = *at;
    }
    memset(to, ' ', dropped);
}

rs_span rs_without_stray_braces(rs_arena *arena, rs_span body) {
    char *copy = rs_alloc(arena, rs_span_length(body));
    drop_stray_braces(body, copy);
    return (rs_span){copy, copy + rs_span_length(body)};
}
