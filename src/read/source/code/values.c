/* Reports each node to the rules of abi/values.h, and gives it the term for its value. */
#include "read/source/code/values.h"

#include "read/clang/types.h"
#include "read/source/code/sends.h"
#include "read/source/code/wording.h"

#include <string.h>

static rs_term_type term_type(CXType type) {
    CXType canonical = clang_getCanonicalType(type);
    if (canonical.kind == CXType_BlockPointer)
        return RS_TERM_OF_BLOCK;
    if (canonical.kind == CXType_ObjCObjectPointer)
        return rs_type_is_class_object(type) ? RS_TERM_OF_CLASS : RS_TERM_OF_ANY_TYPE;
    if (canonical.kind != CXType_Pointer)
        return RS_TERM_OF_ANY_TYPE;
    CXType pointee = clang_getPointeeType(canonical);
    if (pointee.kind == CXType_ObjCSel)
        return RS_TERM_OF_SELECTOR;
    return rs_cursor_is_named(clang_getTypeDeclaration(pointee), "objc_method")
               ? RS_TERM_OF_METHOD
               : RS_TERM_OF_ANY_TYPE;
}

/* ---- Variables ---- */

/* A block's parameters stand under its declaration, and that under the literal. */
static void declare(rs_flow *flow, rs_local_variable *local, rs_syntax *node) {
    local->held.type = term_type(clang_getCursorType(node->cursor));
    rs_syntax *owner = node->parent;
    const rs_syntax *literal = owner->parent;
    if (node->cursor.kind == CXCursor_VarDecl)
        rs_flow_assign(flow, &local->held, rs_term_new(flow, RS_TERM_NIL, 0, NULL), true);
    else if (!literal || literal->cursor.kind == CXCursor_BlockExpr)
        local->held.value = rs_term_parameter(flow, literal ? literal->term : NULL,
                                              owner->parameters++, local->held.type);
}

static rs_term *read_name(rs_flow *flow, rs_locals *locals, const rs_syntax *node) {
    const rs_local_variable *local = rs_locals_find(locals, node);
    if (local && local->declaration.kind == CXCursor_UnexposedDecl)
        return rs_term_new(flow,
                           node->cursor.kind == CXCursor_ObjCSelfExpr ? RS_TERM_SELF : RS_TERM_CMD,
                           term_type(clang_getCursorType(node->cursor)), NULL);
    return local ? local->held.value : NULL;
}

static rs_variable *variable_of(rs_locals *locals, const rs_syntax *node) {
    rs_local_variable *local = rs_locals_find(locals, rs_node_core(node));
    return local ? &local->held : NULL;
}

static void read_operator(rs_flow *flow, rs_locals *locals, rs_syntax *node) {
    enum CXTypeKind type = clang_getCanonicalType(clang_getCursorType(node->cursor)).kind;
    if ((type == CXType_ObjCObjectPointer || type == CXType_BlockPointer ||
         type == CXType_Pointer) &&
        rs_node_is_assignment(node)) {
        const rs_syntax *statement = node->parent;
        while (rs_node_is_implicit(statement))
            statement = statement->parent;
        rs_flow_assign(flow, variable_of(locals, node->first), node->last->term,
                       statement->cursor.kind == CXCursor_CompoundStmt);
        node->term = node->last->term;
    }
}

/* list[i], where i is a variable and no parameter, is taken for a loop over the list. */
static rs_term *read_element(rs_flow *flow, rs_locals *locals, const rs_syntax *node) {
    if (!node->first || !node->first->term || node->first->term->kind != RS_TERM_LITERAL)
        return NULL;
    const rs_local_variable *index = rs_locals_find(locals, rs_node_core(node->last));
    return index && index->declaration.kind == CXCursor_VarDecl
               ? rs_term_element(flow, node->first->term,
                                 rs_cursor_name(flow->memory, index->declaration))
               : NULL;
}

/* for (T item in collection) */
static void read_loop(rs_flow *flow, rs_locals *locals, const rs_syntax *collection) {
    const rs_syntax *item = collection->parent->first;
    item = item->cursor.kind == CXCursor_DeclStmt && item->first ? item->first : item;
    rs_flow_assign(
        flow, variable_of(locals, item),
        rs_term_element(flow, collection->term, rs_cursor_name(flow->memory, item->cursor)), true);
}

/* ---- Sends and calls ---- */

static rs_term *use(rs_flow *flow, rs_locals *locals, rs_term *term, const rs_syntax *node,
                    const rs_syntax *parts) {
    for (; parts; parts = parts->next)
        rs_term_add(flow, term, parts->term);
    if (rs_flow_use(term))
        rs_flow_record(flow, term,
                       rs_parsed_locate(clang_getCursorExtent(node->cursor), locals->parsed));
    return term;
}

/* The SDK also writes one as `typedef NSUInteger Name; enum {...};`, and the stand-in always does.
 */
static bool is_enum(CXType type) {
    CXCursor name = clang_getTypeDeclaration(type);
    CXCursor meant = clang_getTypeDeclaration(clang_getTypedefDeclUnderlyingType(name));
    return clang_getCanonicalType(type).kind == CXType_Enum ||
           (clang_Location_isInSystemHeader(clang_getCursorLocation(name)) &&
            (rs_cursor_is_named(meant, "NSInteger") || rs_cursor_is_named(meant, "NSUInteger")));
}

/* An enum, `!a` or `a > b`. */
static bool is_small_number(const rs_syntax *node) {
    node = rs_node_core(node);
    CXSourceLocation start = rs_node_start(node);
    g_autofree char *token = node->cursor.kind == CXCursor_BinaryOperator ? rs_node_operator(node)
                             : node->cursor.kind == CXCursor_UnaryOperator
                                 ? rs_read_token(rs_node_unit(node), &start)
                                 : NULL;
    static const char *const tests[] = {"!", "==", "!=", "<", ">", "<=", ">=", "&&", "||", NULL};
    return is_enum(rs_value_type(node)) ||
           clang_getCursorReferenced(node->cursor).kind == CXCursor_EnumConstantDecl ||
           (token && g_strv_contains(tests, token));
}

static rs_term *read_send(rs_flow *flow, rs_locals *locals, const rs_syntax *node) {
    const rs_send *send = node->send;
    enum CXCursorKind kind = node->cursor.kind;
    if (kind == CXCursor_BinaryOperator)
        rs_flow_keep(node->last->term);
    if (kind != CXCursor_ObjCMessageExpr && kind != CXCursor_MemberRefExpr &&
        kind != CXCursor_UnexposedExpr)
        return NULL;
    if (g_strcmp0(send->selector, "objectAtIndexedSubscript:") == 0)
        return read_element(flow, locals, node);
    /* Boxed, it is a tagged pointer: there is no object that could die. */
    if (send->selector && g_str_has_prefix(send->selector, "numberWith") && node->last &&
        is_small_number(node->last))
        return NULL;
    bool is_literal = send->to_class && kind == CXCursor_UnexposedExpr;
    rs_term *term = rs_term_new(flow, is_literal ? RS_TERM_LITERAL : RS_TERM_SEND,
                                term_type(rs_value_type(node)), send->selector);
    if (send->to_super)
        rs_term_add(flow, term, rs_term_new(flow, RS_TERM_SELF, 0, NULL));
    else if (send->to_class && !is_literal)
        rs_term_add(flow, term, rs_term_new(flow, RS_TERM_NAME, RS_TERM_OF_CLASS, send->receiver));
    else if (!node->first)
        return term->kind == RS_TERM_LITERAL ? term : NULL;
    return use(flow, locals, term, node, node->first);
}

/* The name counts first, since its value is made up where no header declares it. */
static const char *policy_of(rs_arena *arena, const rs_syntax *argument) {
    CXCursor core = rs_node_core(argument)->cursor;
    if (clang_getCursorReferenced(core).kind == CXCursor_EnumConstantDecl) {
        const char *name = rs_cursor_name(arena, core);
        if (g_str_has_prefix(name, "OBJC_ASSOCIATION_"))
            return name;
    }
    CXEvalResult value = clang_Cursor_Evaluate(argument->cursor);
    const char *name = value && clang_EvalResult_getKind(value) == CXEval_Int
                           ? rs_association_policy_name(clang_EvalResult_getAsLongLong(value))
                           : NULL;
    clang_EvalResult_dispose(value);
    return name;
}

static rs_association *read_association(rs_flow *flow, rs_parsed *parsed, const rs_syntax *call,
                                        rs_association_operation operation) {
    rs_association *association = RS_COPY(flow->arena, &(rs_association){operation});
    association->location = rs_parsed_locate(clang_getCursorExtent(call->cursor), parsed);
    const char **texts[] = {&association->object, &association->key, &association->value};
    const rs_syntax *argument = call->first->next, *last = NULL;
    for (size_t i = 0; argument && i < G_N_ELEMENTS(texts); i++, argument = argument->next) {
        *texts[i] = rs_wording_of(parsed, argument, call);
        last = argument;
    }
    association->policy = argument ? policy_of(flow->arena, argument) : NULL;
    if (last && association->value)
        rs_flow_store(flow, association, last->term);
    return association;
}

static rs_term *read_call(rs_flow *flow, rs_locals *locals, const rs_syntax *call, rs_body *body) {
    if (!call->first)
        return NULL;
    const rs_term *callee = call->first->term;
    const char *name = callee && callee->kind == RS_TERM_BLOCK ? callee->name : NULL;
    if (clang_getCursorReferenced(call->cursor).kind == CXCursor_FunctionDecl)
        name = rs_cursor_name(flow->memory, call->cursor);
    rs_association_operation operation;
    if (rs_association_operation_of(name, &operation))
        RS_APPEND(flow->arena, body->associations,
                  read_association(flow, locals->parsed, call, operation));
    return use(flow, locals, rs_term_new(flow, RS_TERM_CALL, 0, name), call, call->first->next);
}

/* ---- Any node ---- */

static rs_term *named(rs_flow *flow, rs_term_type type, const char *name) {
    return name ? rs_term_new(flow, RS_TERM_NAME, type, name) : NULL;
}

static rs_term *term_of(rs_flow *flow, rs_locals *locals, const rs_syntax *node, rs_body *body) {
    const rs_syntax *first = node->first;
    switch (node->cursor.kind) {
    case CXCursor_DeclRefExpr:
    case CXCursor_ObjCSelfExpr:
        return read_name(flow, locals, node);
    case CXCursor_ObjCSelectorExpr:
        return rs_term_new(flow, RS_TERM_NAME, RS_TERM_OF_SELECTOR,
                           rs_selector_named_by(locals->parsed, flow->memory, node));
    case CXCursor_StringLiteral:
        return named(flow, RS_TERM_OF_ANY_TYPE, rs_string_value_of(flow->memory, node));
    case CXCursor_IntegerLiteral:
    case CXCursor_GNUNullExpr:
    case CXCursor_CXXNullPtrLiteralExpr:
        return rs_term_new(flow, RS_TERM_NIL, 0, NULL);
    case CXCursor_InitListExpr:
        return use(flow, locals, rs_term_new(flow, RS_TERM_LITERAL, 0, NULL), node, first);
    case CXCursor_ArraySubscriptExpr:
        return read_element(flow, locals, node);
    case CXCursor_CallExpr:
        return read_call(flow, locals, node, body);
    case CXCursor_ConditionalOperator:
        return first && first->next ? rs_term_either(flow, first->next->term, node->last->term)
                                    : NULL;
    case CXCursor_UnexposedExpr:
        /* The `a` of `a ?: b` is visited three times. */
        if (first && first->next && first->next->next && first->next->next->next == node->last)
            return rs_term_either(flow, first->term, node->last->term);
        return first && !first->next ? first->term : NULL;
    case CXCursor_ObjCStringLiteral:
    case CXCursor_ParenExpr:
    case CXCursor_CStyleCastExpr:
    case CXCursor_ObjCBridgedCastExpr:
        return first ? first->term : NULL;
    default:
        return node->term;
    }
}

void rs_values_enter(rs_flow *flow, rs_locals *locals, rs_syntax *node) {
    enum CXCursorKind kind = node->cursor.kind;
    if (kind == CXCursor_CompoundStmt) {
        rs_flow_enter_branch(flow);
    } else if (kind == CXCursor_BlockExpr) {
        node->term = rs_term_block(flow);
    } else if (kind == CXCursor_VarDecl || kind == CXCursor_ParmDecl) {
        rs_local_variable *local = rs_locals_find(locals, node);
        if (local)
            declare(flow, local, node);
    }
}

void rs_values_leave(rs_flow *flow, rs_locals *locals, rs_syntax *node, rs_body *body) {
    enum CXCursorKind kind = node->cursor.kind;
    if (node->send)
        node->term = read_send(flow, locals, node);
    else if (kind == CXCursor_CompoundStmt)
        rs_flow_leave_branch(flow);
    else if (kind == CXCursor_BinaryOperator)
        read_operator(flow, locals, node);
    else if (rs_node_initializer(node))
        rs_flow_assign(flow, variable_of(locals, node), node->last->term, true);
    else
        node->term = term_of(flow, locals, node, body);
    if (rs_node_is_enumerated(node))
        read_loop(flow, locals, node);
}
