/* Spells out what a method does in two parts. Its text as clang prints it has no layout, comments
 * or macros, and its tree says what each name stands for. */
#include "read/source/code/fingerprint.h"

#include "abi/bodies.h"
#include "read/clang/types.h"
#include "read/source/parse/text.h"

#include <string.h>

static void append_number(GString *out, int64_t number) {
    g_string_append_printf(out, " %" G_GINT64_FORMAT, (gint64)number);
}

static void append_taken(GString *out, CXString text) {
    g_string_append_c(out, ' ');
    g_string_append(out, clang_getCString(text));
    clang_disposeString(text);
}

static void append_type(GString *out, CXType type) {
    append_taken(out, clang_getTypeSpelling(clang_getCanonicalType(type)));
}

static bool append_constant(GString *out, CXCursor cursor) {
    CXEvalResult value = clang_Cursor_Evaluate(cursor);
    CXEvalResultKind kind = value ? clang_EvalResult_getKind(value) : CXEval_UnExposed;
    if (kind == CXEval_Int)
        append_number(out, clang_EvalResult_getAsLongLong(value));
    else if (kind == CXEval_Float)
        g_string_append_printf(out, " %a", clang_EvalResult_getAsDouble(value));
    clang_EvalResult_dispose(value);
    return kind == CXEval_Int || kind == CXEval_Float;
}

/* False for a name that may mean something else in another file. */
static bool append_global(GString *out, rs_parsed *parsed, const rs_syntax *node) {
    CXCursor declaration = clang_getCursorReferenced(node->cursor);
    rs_provenance provenance = rs_provenance_of(parsed, declaration);
    if (rs_names_undeclared(parsed, node))
        return false;
    append_taken(out, clang_getCursorSpelling(declaration));
    if (provenance == RS_FROM_SDK)
        return true;
    if (declaration.kind == CXCursor_EnumConstantDecl)
        return append_constant(out, node->cursor);
    if (clang_getCursorLinkage(declaration) == CXLinkage_External)
        return true;
    return declaration.kind == CXCursor_VarDecl &&
           clang_isConstQualifiedType(clang_getCursorType(declaration)) &&
           node->parent->cursor.kind != CXCursor_UnaryOperator && append_constant(out, declaration);
}

/* `names` gets those of the locals. */
static bool append_node(GString *out, rs_locals *locals, const rs_syntax *node, GHashTable *names) {
    if (node->send)
        g_string_append_printf(out, " [%s %s]", node->send->to_class ? node->send->receiver : "",
                               node->send->selector ? node->send->selector : "");
    const rs_local_variable *local = rs_locals_find(locals, node);
    switch (node->cursor.kind) {
    case CXCursor_BlockExpr: /* clang prints no block's statements */
        return false;
    case CXCursor_ParmDecl:
    case CXCursor_VarDecl:
        g_hash_table_add(names, rs_take_owned_string(clang_getCursorSpelling(node->cursor)));
        append_type(out, clang_getCursorType(node->cursor));
        return local && !clang_isInvalidDeclaration(node->cursor);
    case CXCursor_CStyleCastExpr:
    case CXCursor_CompoundLiteralExpr:
        append_type(out, clang_getCursorType(node->cursor));
        return true;
    case CXCursor_UnaryExpr:
        return append_constant(out, node->cursor);
    case CXCursor_MemberRefExpr:
        append_taken(out, clang_getCursorSpelling(node->cursor));
        return true;
    case CXCursor_DeclRefExpr:
        if (local)
            append_number(out, (int64_t)local->number);
        return local || append_global(out, locals->parsed, node);
    default:
        return true;
    }
}

/* The tree has told the locals apart, so their names are left out. In `.x`, `->x` and
 * `@selector(x)` a word is no local. */
static bool append_printed(GString *out, CXCursor method, GHashTable *names) {
    g_autofree char *printed = rs_take_owned_string(clang_getCursorPrettyPrinted(method, NULL));
    const char *at = strchr(printed, '{');
    for (const char *end; at && *at; at = end) {
        end = g_str_has_prefix(at, "@selector(") ? at + strcspn(at, ")") : rs_skip_token(at);
        g_autofree char *word = rs_is_word_byte(*at) ? g_strndup(at, (gsize)(end - at)) : NULL;
        if (word &&
            g_strv_contains(
                (const char *[]){"__func__", "__FUNCTION__", "__PRETTY_FUNCTION__", NULL}, word))
            return false;
        if (word && at[-1] != '.' && at[-1] != '>' && g_hash_table_contains(names, word))
            g_string_append_c(out, '#');
        else
            g_string_append_len(out, at, end - at);
    }
    return at != NULL;
}

uint64_t rs_source_fingerprint(rs_locals *locals, const rs_syntax *method, bool arc) {
    g_autoptr(GString) meaning = g_string_new(arc ? "arc" : "");
    g_autoptr(GHashTable) names = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    append_type(meaning, clang_getCursorResultType(method->cursor));
    enum { MOST_NODES = 4000 }; /* clang prints by recursion */
    size_t count = 0;
    for (const rs_syntax *node = method->first; node; node = rs_node_after(node, method, false))
        if (++count > MOST_NODES || !append_node(meaning, locals, node, names))
            return 0;
    return append_printed(meaning, method->cursor, names) && !strstr(meaning->str, RS_UNKNOWN_TYPE)
               ? rs_fingerprint_of(meaning)
               : 0;
}
