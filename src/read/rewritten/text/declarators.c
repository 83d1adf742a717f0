/* Finds the name and the type in a C declaration by its shape, and prints the type as clang would.
 */
#include "read/rewritten/text/declarators.h"

/* A type's text leaves these out. */
static const char annotations[] =
    "__strong __weak __unsafe_unretained __autoreleasing __block _Nullable "
    "_Nonnull _Null_unspecified _Nullable_result __nullable __nonnull";

const rs_lexeme *rs_skip_attributes(const rs_lexeme *token) {
    while (token[1].mark == '(' && token[1].partner &&
           rs_lexeme_among(token, "__attribute__ __attribute __declspec __asm __asm__"))
        token = token[1].partner + 1;
    return token;
}

bool rs_is_qualifier(const rs_lexeme *token) {
    return rs_lexeme_among(token,
                           "const volatile restrict __restrict struct union enum typedef static "
                           "extern inline register __extension__ __kindof "
                           "nullable nonnull null_unspecified in out inout bycopy byref oneway "
                           "__covariant __contravariant _Complex") ||
           rs_lexeme_among(token, annotations);
}

bool rs_is_builtin_type(const rs_lexeme *token) {
    return rs_lexeme_among(token,
                           "int void id char long short unsigned signed float double bool _Bool "
                           "Class SEL instancetype wchar_t char16_t char32_t __int128 __int128_t "
                           "__uint128_t _Float16 __fp16 __builtin_va_list _Atomic");
}

const rs_lexeme *rs_skip_angles(const rs_lexeme *token, const rs_lexeme *end) {
    for (int depth = 0; token < end; token = rs_lexeme_after(token))
        if ((depth += (token->mark == '<') - (token->mark == '>')) == 0)
            return token + 1;
    return end;
}

const rs_lexeme *rs_declared_name(rs_run declaration, bool continued) {
    bool has_type = continued;
    const rs_lexeme *token = declaration.first, *end = declaration.end;
    while ((token = rs_skip_attributes(token)) < end) {
        if (token->mark == '<') {
            token = rs_skip_angles(token, end);
        } else if (token->mark == '{' ||
                   rs_lexeme_among(token - 1, "typeof __typeof __typeof__ _Atomic")) {
            has_type = true;
            token = rs_lexeme_after(token);
        } else if (token->mark == ':' && (token[1].mark == ':' || token[-1].mark == ':' ||
                                          token[1].kind == RS_LEXEME_WORD)) {
            has_type = false; /* std::string, or an enum's fixed type */
            token++;
        } else if (token->mark == ')' || token->mark == '[' || token->mark == '=' ||
                   (token->mark == '(' && token[1].mark != '*' && token[1].mark != '^' &&
                    token[1].mark != '(' && !rs_match(token + 1, "%w ) ("))) {
            return NULL;
        } else if (token->kind != RS_LEXEME_WORD || rs_is_qualifier(token)) {
            token++;
        } else if (has_type && !(rs_is_builtin_type(token) && !rs_lexeme_is(token, "id"))) {
            return token;
        } else {
            has_type = true;
            token++;
        }
    }
    return NULL;
}

/* As clang prints types: "NSArray<K *> *const", "void (^)(int, id)", "int[3]". */
static bool space_between(const rs_lexeme *left, const rs_lexeme *right) {
    bool after_name = left->kind != RS_LEXEME_MARK || left->mark == '>';
    if (right->kind != RS_LEXEME_MARK)
        return after_name || left->mark == ',' || left->mark == ')';
    bool pointer = right->mark == '*' || right->mark == '^' || right->mark == '&';
    return left->mark == ',' || (after_name && (pointer || right->mark == '('));
}

const char *rs_type_text(const rs_input *input, rs_run declaration, rs_run omitted, bool as_block) {
    g_autoptr(GString) text = g_string_new(NULL);
    const rs_lexeme *last = NULL, *caret = NULL;
    for (const rs_lexeme *token = declaration.first; as_block && token < omitted.first; token++)
        if (token[-1].mark == '(' && token->mark == '*')
            caret = token;
    for (const rs_lexeme *token = declaration.first;
         (token = rs_skip_attributes(token)) < declaration.end; token++) {
        if ((token >= omitted.first && token < omitted.end) || rs_lexeme_among(token, annotations))
            continue;
        if (last && space_between(last, token))
            g_string_append_c(text, ' ');
        /* The rewriter prints C++, where () stands for (void). */
        if (token->mark == ')' && token[-1].mark == '(' && token[-2].mark == ')')
            g_string_append(text, "void");
        if (token == caret)
            g_string_append_c(text, '^');
        else
            g_string_append_len(text, token->text.start, (gssize)rs_span_length(token->text));
        last = token;
    }
    return text->len ? rs_copy_range(input->model->arena, text->str, text->len) : NULL;
}

rs_parameter *rs_read_parameter(const rs_input *input, rs_run declaration, bool as_block) {
    const rs_lexeme *name = rs_declared_name(declaration, false);
    rs_run omitted = name ? (rs_run){name, name + 1} : (rs_run){declaration.end, declaration.end};
    rs_parameter parameter = {name ? rs_keep(input, name->text) : NULL,
                              rs_type_text(input, declaration, omitted, as_block)};
    return RS_COPY(input->model->arena, &parameter);
}

rs_ownership rs_written_ownership(rs_run declaration) {
    const rs_lexeme *name = rs_declared_name(declaration, false);
    /* Only what follows the last `*` qualifies the variable itself. */
    for (const rs_lexeme *token = name ? name - 1 : NULL;
         token && token >= declaration.first && token->mark != '*'; token--) {
        if (rs_lexeme_is(token, "__strong"))
            return RS_OWNERSHIP_STRONG;
        if (rs_lexeme_is(token, "__weak"))
            return RS_OWNERSHIP_WEAK;
        if (rs_lexeme_is(token, "__unsafe_unretained"))
            return RS_OWNERSHIP_UNRETAINED;
    }
    return RS_OWNERSHIP_NONE;
}

bool rs_read_function_head(const rs_chunk *function, rs_function_head *head) {
    head->tokens = rs_tokenize((rs_span){function->text.start, function->brace});
    head->result = head->tokens.all;
    head->result.first += rs_lexeme_is(head->result.first, "static");
    for (const rs_lexeme *name = head->result.first; name < head->result.end; name++) {
        const rs_lexeme *after =
            name->text.start == function->name.start ? rs_match(name, "%w %(") : NULL;
        if (after) {
            head->declarator = (rs_run){name, after};
            head->parameters = rs_inside(name + 1);
            /* Only a result that is a block or a function pointer goes on after them. */
            while (after->mark == ')' && after->partner && rs_match(after + 1, "%("))
                after = rs_lexeme_after(after + 1);
            head->result.end = after;
            return true;
        }
    }
    return false;
}

bool rs_take_parameter(rs_run *list, rs_run *parameter) {
    if (list->first >= list->end)
        return false;
    const rs_lexeme *token = list->first;
    while (token < list->end && token->mark != ',')
        token = token->mark == '<' ? rs_skip_angles(token, list->end) : rs_lexeme_after(token);
    *parameter = (rs_run){list->first, MIN(token, list->end)};
    list->first = MIN(token + 1, list->end);
    return true;
}
