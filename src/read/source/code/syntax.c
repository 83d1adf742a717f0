/* Builds the tree, and answers the questions about a node that libclang has no call for. */
#include "read/source/code/syntax.h"

#include "model/build.h"

#include <string.h>

typedef struct {
    rs_arena *memory;
    rs_syntax *current;
    GHashTable *seen;
} builder;

/* libclang's cursors for one statement differ by how it was reached; this pointer does not. */
static const void *identity(CXCursor cursor) {
    return cursor.data[!clang_isDeclaration(cursor.kind)];
}

/* Any expression under a declaration is part of its type, unless it is the initializer. */
static bool is_in_declared_type(CXCursor expression, CXCursor declaration) {
    if (declaration.kind == CXCursor_VarDecl)
        return identity(clang_Cursor_getVarDeclInitializer(declaration)) != identity(expression) &&
               clang_getCursorType(declaration).kind != CXType_VariableArray;
    return declaration.kind != CXCursor_Constructor && declaration.kind != CXCursor_FieldDecl &&
           clang_isDeclaration(declaration.kind);
}

static bool is_cast(enum CXCursorKind kind) {
    return kind == CXCursor_CStyleCastExpr || kind == CXCursor_ObjCBridgedCastExpr;
}

static void add_child(rs_syntax *parent, rs_syntax *child) {
    /* In `(typeof(a))b` the operand comes last. */
    enum CXCursorKind kind = parent->cursor.kind;
    if (is_cast(kind) || kind == CXCursor_CompoundLiteralExpr)
        parent->last = NULL;
    child->parent = parent;
    *(parent->last ? &parent->last->next : &parent->first) = child;
    parent->last = child;
}

static enum CXChildVisitResult visit(CXCursor cursor, CXCursor parent, CXClientData data) {
    builder *b = data;
    if (clang_isReference(cursor.kind) || clang_isAttribute(cursor.kind))
        return CXChildVisit_Continue;
    while (b->current->parent && identity(b->current->cursor) != identity(parent))
        b->current = b->current->parent;
    rs_syntax *node = RS_NEW(b->memory, rs_syntax);
    node->cursor = cursor;
    node->inert = cursor.kind == CXCursor_UnaryExpr ||
                  (parent.kind == CXCursor_GenericSelectionExpr && !b->current->first) ||
                  (clang_isExpression(cursor.kind) && is_in_declared_type(cursor, parent)) ||
                  !g_hash_table_add(b->seen, (gpointer)identity(cursor));
    add_child(b->current, node);
    if (node->inert)
        return CXChildVisit_Continue;
    b->current = node;
    return CXChildVisit_Recurse;
}

rs_syntax *rs_syntax_of(rs_arena *memory, CXCursor declaration) {
    rs_syntax *root = RS_NEW(memory, rs_syntax);
    root->cursor = declaration;
    g_autoptr(GHashTable) seen = g_hash_table_new(NULL, NULL);
    clang_visitChildren(declaration, visit, &(builder){memory, root, seen});
    return root;
}

rs_syntax *rs_node_after(const rs_syntax *node, const rs_syntax *root, bool skip) {
    if (node->first && !skip)
        return node->first;
    while (node != root && !node->next)
        node = node->parent;
    return node == root ? NULL : node->next;
}

CXSourceLocation rs_node_start(const rs_syntax *node) {
    return clang_getRangeStart(clang_getCursorExtent(node->cursor));
}

CXTranslationUnit rs_node_unit(const rs_syntax *node) {
    return clang_Cursor_getTranslationUnit(node->cursor);
}

const rs_syntax *rs_node_initializer(const rs_syntax *node) {
    bool has_one = node->cursor.kind == CXCursor_VarDecl &&
                   !clang_Cursor_isNull(clang_Cursor_getVarDeclInitializer(node->cursor));
    return has_one ? node->last : NULL;
}

bool rs_node_is_enumerated(const rs_syntax *node) {
    const rs_syntax *parent = node->parent;
    return parent->cursor.kind == CXCursor_ObjCForCollectionStmt && node == parent->first->next;
}

bool rs_node_is_implicit(const rs_syntax *node) {
    return node->cursor.kind == CXCursor_UnexposedExpr && node->first && !node->first->next &&
           clang_equalLocations(rs_node_start(node), rs_node_start(node->first));
}

const rs_syntax *rs_node_without_casts(const rs_syntax *node) {
    while ((is_cast(node->cursor.kind) && node->first) || rs_node_is_implicit(node))
        node = node->first;
    return node;
}

const rs_syntax *rs_node_core(const rs_syntax *node) {
    node = rs_node_without_casts(node);
    while (node->cursor.kind == CXCursor_ParenExpr && node->first)
        node = rs_node_without_casts(node->first);
    return node;
}

/* Reads past `a.b[c]` and any parentheses that close after it. */
static char *token_after_operand(CXTranslationUnit unit, CXSourceLocation at) {
    for (int depth = 0;;) {
        char *token = rs_read_token(unit, &at);
        bool opens = *token == '[' || *token == '(', closes = *token == ']' || *token == ')';
        bool goes_on = opens || closes || depth > 0 || rs_is_word_byte(*token) || *token == '.' ||
                       strcmp(token, "->") == 0;
        if (!goes_on || !*token)
            return token;
        depth = MAX(depth + opens - closes, 0);
        g_free(token);
    }
}

char *rs_node_operator(const rs_syntax *node) {
    /* A property's cursor stands at its name. If that is a macro's argument, the operator is found
     * from the receiver. */
    CXCursor operand = rs_node_core(node->first)->cursor;
    char *token = token_after_operand(rs_node_unit(node), clang_getCursorLocation(operand));
    if (*token != ',' && *token != ';')
        return token;
    g_free(token);
    return token_after_operand(rs_node_unit(node), rs_node_start(node));
}

bool rs_node_is_assignment(const rs_syntax *node) {
    g_autofree char *token =
        node->cursor.kind == CXCursor_BinaryOperator ? rs_node_operator(node) : NULL;
    return g_strcmp0(token, "=") == 0;
}
