/* Spells out a method's tokens, with numbers for its variables and text for its constant strings.
 * Macros are already expanded. A word that is not known to mean the same in every file, such as a
 * static variable or an enumerator, leaves the method without a fingerprint. */
#include "read/rewritten/code/fingerprint.h"

#include "abi/bodies.h"
#include "read/rewritten/text/declarators.h"

static const char common_words[] =
    "return if else for while do switch case default break continue true false __null nullptr "
    "self _cmd BOOL NSInteger NSUInteger CGFloat CGRect CGPoint CGSize UIEdgeInsets NSRange "
    "NSTimeInterval CGAffineTransform CGColorRef __rw_objc_super __attribute__ objc_ownership "
    "strong weak none";

static bool means_the_same(const rs_code *code, const rs_lexeme *word) {
    if (word[-1].mark == '.' || rs_lexeme_is(word - 1, "->") || rs_is_builtin_type(word) ||
        rs_is_qualifier(word) || rs_lexeme_among(word, common_words) ||
        rs_is_declared_class(&code->input->slices, word->text) ||
        rs_span_starts(word->text, "OBJC_") || rs_span_starts(word->text, "objc_msgSend"))
        return true;
    /* A function that the file does not define is one and the same in the program. */
    return word[1].mark == '(' && !rs_span_lookup(code->functions, word->text) &&
           !rs_span_find(word->text, "_block_") && !rs_lexeme_is(word, "sizeof");
}

static void number_variable(GHashTable *numbers, const rs_lexeme *name) {
    if (name && !rs_lexeme_among(name, "self _cmd") && !rs_span_lookup(numbers, name->text))
        g_hash_table_insert(numbers, (void *)&name->text,
                            GUINT_TO_POINTER(g_hash_table_size(numbers) + 1));
}

static bool append_tokens(GString *out, const rs_code *code, rs_run tokens, GHashTable *numbers) {
    for (const rs_lexeme *token = tokens.first; token < tokens.end; token++) {
        if (token[1].mark == '=' || token[1].mark == ';')
            number_variable(numbers, rs_declared_before(token + 1) == token ? token : NULL);
        bool is_member = token[-1].mark == '.' || rs_lexeme_is(token - 1, "->");
        guint number = is_member ? 0 : GPOINTER_TO_UINT(rs_span_lookup(numbers, token->text));
        if (number) {
            g_string_append_printf(out, " #%u", number);
        } else if (rs_span_starts(token->text, "__NSConstantStringImpl_")) {
            const char *value = rs_span_lookup(code->strings, token->text);
            if (!value)
                return false;
            rs_append_string_literal(out, value);
        } else if (rs_span_starts(token->text, "__Stret")) {
            g_string_append(out, " __Stret");
        } else if (token->kind == RS_LEXEME_WORD && !means_the_same(code, token)) {
            return false;
        } else {
            /* `a + +b` is not `a++ b`, but `a + b` is `a+b`. */
            bool joined = token->mark && token[-1].mark == token->mark && !token->spaced &&
                          strchr("+-&|<>", token->mark);
            g_string_append_printf(out, "%s%.*s", joined ? "" : " ",
                                   (int)rs_span_length(token->text), token->text.start);
        }
    }
    return true;
}

uint64_t rs_rewritten_fingerprint(const rs_code *code, const rs_chunk *function, rs_run body) {
    g_autoptr(GString) meaning = g_string_new(NULL);
    g_autoptr(GHashTable) numbers = rs_span_table_new(NULL);
    rs_function_head head;
    bool known = rs_read_function_head(function, &head) && function->closed;
    for (rs_run rest = head.parameters, one; known && rs_take_parameter(&rest, &one);)
        number_variable(numbers, rs_declared_name(one, false));
    known =
        known &&
        append_tokens(meaning, code, (rs_run){head.result.first, head.declarator.first}, numbers) &&
        append_tokens(meaning, code, head.parameters, numbers) &&
        append_tokens(meaning, code, body, numbers) && !strstr(meaning->str, " ...");
    rs_lexemes_clear(&head.tokens);
    return known ? rs_fingerprint_of(meaning) : 0;
}
