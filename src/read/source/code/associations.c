#include "read/source/code/associations.h"

#include "model/build.h"
#include "read/clang/types.h"
#include "read/source/code/sends.h"
#include "read/source/code/wording.h"

#include <string.h>

void rs_associations_init(rs_associations *associations, rs_locals *locals) {
    *associations = (rs_associations){locals, g_hash_table_new(NULL, NULL)};
}

void rs_associations_finish(rs_associations *associations) {
    GHashTableIter each;
    g_hash_table_iter_init(&each, associations->stored_locals);
    for (gpointer association, local; g_hash_table_iter_next(&each, &association, &local);)
        if (((rs_local_variable *)local)->handed_on)
            ((rs_association *)association)->value_kind = RS_VALUE_OTHER;
    g_hash_table_unref(associations->stored_locals);
}

/* ---- What a value is ---- */

static bool is_class(const rs_syntax *receiver) {
    const rs_send *send = rs_node_core(receiver)->send;
    return rs_type_is_class_object(rs_value_type(receiver)) ||
           (send && g_strcmp0(send->selector, "class") == 0);
}

static bool makes_object(const rs_syntax *node) {
    const rs_send *send = node->send;
    bool is_literal = send->expression[0] == '@';
    if (is_literal || clang_getCursorReferenced(node->cursor).kind == CXCursor_ObjCPropertyDecl)
        return is_literal;
    bool to_class = send->to_class || (!send->to_super && node->first && is_class(node->first));
    return rs_selector_makes_object(send->selector, to_class);
}

static rs_value_kind kind_of_one(rs_locals *locals, const rs_syntax *value) {
    if (value->send && makes_object(value))
        return RS_VALUE_FRESH;
    const rs_local_variable *local = rs_locals_find(locals, value);
    if (value->cursor.kind == CXCursor_DeclRefExpr && (!local || local->is_static))
        return RS_VALUE_OTHER;
    if (clang_getCanonicalType(rs_value_type(value)).kind == CXType_BlockPointer)
        return RS_VALUE_BLOCK;
    return local ? local->holds : RS_VALUE_OTHER;
}

/* Looks through `?:` and `autorelease`. `*source` is the local that it comes from, or NULL. */
static rs_value_kind kind_of(rs_locals *locals, const rs_syntax *value,
                             rs_local_variable **source) {
    g_autoptr(GPtrArray) pending = g_ptr_array_new();
    g_ptr_array_add(pending, (gpointer)value);
    rs_value_kind kind = RS_VALUE_OTHER;
    for (guint i = 0; i < pending->len && kind == RS_VALUE_OTHER; i++) {
        const rs_syntax *node = rs_node_core(pending->pdata[i]);
        *source = rs_locals_find(locals, node);
        if (node->cursor.kind == CXCursor_ConditionalOperator && node->first) {
            for (rs_syntax *branch = node->first->next; branch; branch = branch->next)
                g_ptr_array_add(pending, branch);
        } else if (node->send && node->first && !g_strcmp0(node->send->selector, "autorelease")) {
            g_ptr_array_add(pending, node->first);
        } else {
            kind = kind_of_one(locals, node);
        }
    }
    return kind;
}

static void hand_on(rs_locals *locals, const rs_syntax *value) {
    rs_local_variable *local = rs_locals_find(locals, rs_node_core(value));
    if (local)
        local->handed_on = true;
}

static void note_assignment(rs_locals *locals, const rs_syntax *target, const rs_syntax *value) {
    rs_local_variable *local = rs_locals_find(locals, target), *source = NULL;
    rs_value_kind kind = kind_of(locals, value, &source);
    if (source)
        source->handed_on = true;
    if (local)
        local->holds = source && kind == RS_VALUE_FRESH ? RS_VALUE_OTHER : kind;
}

/* The arguments of a message, a literal's elements, and the receiver of `retain`. */
static void note_send(rs_locals *locals, const rs_syntax *node) {
    const rs_send *send = node->send;
    bool keeps_first = send->to_class || send->to_super || !g_strcmp0(send->selector, "retain");
    for (const rs_syntax *part = node->first; part; part = part->next)
        if (keeps_first || part != node->first)
            hand_on(locals, part);
}

static void note_stored(rs_associations *associations, rs_association *association,
                        const rs_syntax *value) {
    rs_local_variable *source = NULL;
    association->value_kind = kind_of(associations->locals, value, &source);
    if (!source)
        return;
    if (g_strcmp0(association->policy, rs_association_policy_name(0)) != 0)
        source->handed_on = true;
    else if (association->value_kind == RS_VALUE_FRESH)
        g_hash_table_insert(associations->stored_locals, association, source);
}

/* ---- The calls ---- */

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

static void read_call(rs_associations *associations, const rs_syntax *call, rs_body *body) {
    static const char *const functions[] = {[RS_ASSOCIATION_SET] = "objc_setAssociatedObject",
                                            [RS_ASSOCIATION_GET] = "objc_getAssociatedObject",
                                            [RS_ASSOCIATION_REMOVE] =
                                                "objc_removeAssociatedObjects"};
    g_autofree char *name = rs_take_owned_string(clang_getCursorSpelling(call->cursor));
    size_t operation = 0;
    while (operation < G_N_ELEMENTS(functions) && strcmp(name, functions[operation]) != 0)
        operation++;
    if (operation == G_N_ELEMENTS(functions) || !call->first)
        return;
    rs_parsed *parsed = associations->locals->parsed;
    rs_association *association = RS_NEW(parsed->model->arena, rs_association);
    association->operation = (rs_association_operation)operation;
    association->location = rs_parsed_locate(clang_getCursorExtent(call->cursor), parsed);
    const char **texts[] = {&association->object, &association->key, &association->value};
    const rs_syntax *argument = call->first->next, *last = NULL;
    for (size_t i = 0; argument && i < G_N_ELEMENTS(texts); i++, argument = argument->next) {
        *texts[i] = rs_wording_of(parsed, argument, call);
        last = argument;
    }
    association->policy = argument ? policy_of(parsed->model->arena, argument) : NULL;
    if (association->value)
        note_stored(associations, association, last);
    RS_APPEND(parsed->model->arena, body->associations, association);
}

void rs_associations_read(rs_associations *associations, const rs_syntax *node, rs_body *body) {
    rs_locals *locals = associations->locals;
    enum CXCursorKind kind = node->cursor.kind;
    if (node->send)
        note_send(locals, node);
    else if (kind == CXCursor_CallExpr)
        read_call(associations, node, body);
    if ((kind != CXCursor_VarDecl && kind != CXCursor_BinaryOperator) ||
        !rs_type_is_retainable(clang_getCursorType(node->cursor)))
        return;
    if (rs_node_initializer(node))
        note_assignment(locals, node, node->last);
    else if (rs_node_is_assignment(node))
        note_assignment(locals, rs_node_core(node->first), node->last);
}
