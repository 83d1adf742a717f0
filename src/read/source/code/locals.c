/* A function's variables, and which of them the compiler folds, so that a block need not capture
 * them. */
#include "read/source/code/locals.h"

#include "read/clang/types.h"
#include "read/source/code/sends.h"

#include <string.h>

void rs_locals_init(rs_locals *locals, rs_parsed *parsed) {
    *locals = (rs_locals){parsed, g_hash_table_new_full(NULL, NULL, NULL, g_free)};
}

void rs_locals_clear(rs_locals *locals) {
    g_hash_table_unref(locals->by_declaration);
}

static rs_local_variable *add(rs_locals *locals, CXCursor declaration, size_t depth) {
    rs_local_variable *variable = g_new(rs_local_variable, 1);
    *variable = (rs_local_variable){declaration, depth, g_hash_table_size(locals->by_declaration)};
    g_hash_table_insert(locals->by_declaration, (gpointer)declaration.data[0], variable);
    return variable;
}

void rs_locals_declare(rs_locals *locals, const rs_syntax *node, size_t depth) {
    CXCursor cursor = node->cursor;
    if (cursor.kind == CXCursor_ParmDecl ||
        (cursor.kind == CXCursor_VarDecl && clang_Cursor_hasVarDeclExternalStorage(cursor) != 1))
        add(locals, cursor, depth)->held.is_static =
            clang_Cursor_hasVarDeclGlobalStorage(cursor) == 1;
}

rs_local_variable *rs_locals_find(rs_locals *locals, const rs_syntax *node) {
    if (node->cursor.kind == CXCursor_VarDecl || node->cursor.kind == CXCursor_ParmDecl)
        return g_hash_table_lookup(locals->by_declaration, node->cursor.data[0]);
    if (node->cursor.kind != CXCursor_DeclRefExpr && node->cursor.kind != CXCursor_ObjCSelfExpr)
        return NULL;
    CXCursor declaration = clang_getCursorReferenced(node->cursor);
    rs_local_variable *variable = g_hash_table_lookup(locals->by_declaration, declaration.data[0]);
    /* `self` and `_cmd` are declared by the compiler. */
    bool is_implied =
        declaration.kind == CXCursor_UnexposedDecl &&
        (node->cursor.kind == CXCursor_ObjCSelfExpr || rs_cursor_is_named(declaration, "_cmd"));
    return !variable && is_implied ? add(locals, declaration, 0) : variable;
}

/* C declares an unknown function at its first call, with no text of its own. */
bool rs_names_undeclared(rs_parsed *parsed, const rs_syntax *node) {
    if (node->cursor.kind != CXCursor_DeclRefExpr)
        return false;
    CXCursor declaration = clang_getCursorReferenced(node->cursor);
    bool is_implied = clang_getCursorType(declaration).kind == CXType_FunctionNoProto &&
                      clang_Range_isNull(clang_getCursorExtent(declaration));
    return is_implied || rs_provenance_of(parsed, declaration) == RS_FROM_REPAIR;
}

/* ---- Constants ---- */

static bool is_const(CXCursor variable) {
    return clang_isConstQualifiedType(clang_getCanonicalType(clang_getCursorType(variable)));
}

static bool has_address_taken(const rs_syntax *node) {
    if (node->parent->cursor.kind != CXCursor_UnaryOperator)
        return clang_getArrayElementType(clang_getCanonicalType(clang_getCursorType(node->cursor)))
                   .kind != CXType_Invalid;
    CXSourceLocation start = rs_node_start(node->parent);
    g_autofree char *token = rs_read_token(rs_node_unit(node), &start);
    return strcmp(token, "&") == 0;
}

static rs_local_constancy constancy_of_name(rs_locals *locals, const rs_syntax *node) {
    CXCursor declaration = clang_getCursorReferenced(node->cursor);
    const rs_local_variable *local = rs_locals_find(locals, node);
    if (rs_provenance_of(locals->parsed, declaration) == RS_FROM_REPAIR)
        return RS_LOCAL_MAY_FOLD;
    if (!local && declaration.kind != CXCursor_VarDecl)
        return RS_LOCAL_FOLDS;
    if (has_address_taken(node))
        return !local || local->held.is_static ? RS_LOCAL_FOLDS : RS_LOCAL_VARIES;
    if (local)
        return local->constancy;
    bool has_value = !clang_Cursor_isNull(clang_Cursor_getVarDeclInitializer(declaration));
    return has_value && is_const(declaration) ? RS_LOCAL_FOLDS : RS_LOCAL_VARIES;
}

static bool runs_code(const rs_syntax *node) {
    enum CXCursorKind kind = node->cursor.kind;
    return node->send || (kind == CXCursor_BlockExpr && !node->is_global_block) ||
           kind == CXCursor_CallExpr || kind == CXCursor_StmtExpr ||
           kind == CXCursor_ObjCSelectorExpr;
}

static bool evaluates(CXCursor variable) {
    CXEvalResult result = clang_Cursor_Evaluate(variable);
    CXEvalResultKind kind = result ? clang_EvalResult_getKind(result) : CXEval_UnExposed;
    clang_EvalResult_dispose(result);
    return kind == CXEval_Int || kind == CXEval_Float;
}

/* libclang evaluates numbers. An address or a struct is constant if all its parts are. */
static rs_local_constancy constancy_of(rs_locals *locals, const rs_syntax *declaration) {
    const rs_syntax *value = declaration->last;
    rs_local_constancy least = RS_LOCAL_FOLDS;
    for (const rs_syntax *node = value; node && least != RS_LOCAL_VARIES;
         node = rs_node_after(node, value, node->is_global_block)) {
        enum CXCursorKind kind = node->cursor.kind;
        bool is_name = kind == CXCursor_DeclRefExpr || kind == CXCursor_ObjCSelfExpr;
        rs_local_constancy part = is_name           ? constancy_of_name(locals, node)
                                  : runs_code(node) ? RS_LOCAL_VARIES
                                                    : RS_LOCAL_FOLDS;
        least = node->inert ? least : MIN(least, part);
    }
    return least == RS_LOCAL_VARIES && evaluates(declaration->cursor) ? RS_LOCAL_FOLDS : least;
}

void rs_locals_fold(rs_locals *locals, const rs_syntax *node) {
    rs_local_variable *variable = rs_locals_find(locals, node);
    if (variable && rs_node_initializer(node) && is_const(node->cursor))
        variable->constancy = constancy_of(locals, node);
}
