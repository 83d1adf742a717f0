/* Sends and constant strings. libclang shows only a send in brackets as one; for the other forms
 * the selector is chosen as the compiler chooses it. */
#include "read/source/code/sends.h"

#include "abi/bodies.h"
#include "model/build.h"
#include "read/clang/types.h"
#include "read/source/code/locals.h"
#include "read/source/code/wording.h"

#include <string.h>

static bool is_struct(CXType type) {
    return clang_getCanonicalType(type).kind == CXType_Record;
}

static const rs_send *add_send(rs_parsed *parsed, rs_body *body, const rs_syntax *node,
                               rs_send send) {
    send.location = rs_parsed_locate(clang_getCursorExtent(node->cursor), parsed);
    rs_send *added = RS_COPY(parsed->model->arena, &send);
    RS_APPEND(parsed->model->arena, body->sends, added);
    return added;
}

/* ---- Brackets ---- */

/* `[super m]` or `super.p`, but not `[super.p m]`. */
static bool goes_to_super(const rs_syntax *node) {
    CXTranslationUnit unit = rs_node_unit(node);
    CXSourceLocation at = rs_node_start(node);
    bool is_message = node->cursor.kind == CXCursor_ObjCMessageExpr;
    if (is_message)
        g_free(rs_read_token(unit, &at));
    g_autofree char *word = rs_read_token(unit, &at);
    g_autofree char *next = strcmp(word, "super") == 0 ? rs_read_token(unit, &at) : NULL;
    return next && (is_message ? *next != '.' : !node->first);
}

/* NULL for `super`, and for a class by name. */
static const rs_syntax *receiver_of(const rs_syntax *node) {
    enum CXTypeKind type = clang_getCanonicalType(clang_Cursor_getReceiverType(node->cursor)).kind;
    bool to_class = type == CXType_ObjCInterface || type == CXType_ObjCObject;
    return to_class || goes_to_super(node) ? NULL : node->first;
}

/* The class that an object pointer or a class's name stands for, without type arguments. */
static const char *class_name(rs_arena *arena, CXType type) {
    type = clang_getCanonicalType(type);
    if (type.kind == CXType_ObjCObjectPointer)
        type = clang_getPointeeType(type);
    CXCursor class = clang_getTypeDeclaration(type);
    return class.kind == CXCursor_ObjCInterfaceDecl ? rs_cursor_name(arena, class) : "";
}

static const char *static_class(rs_arena *arena, const rs_syntax *receiver) {
    const char *name = class_name(arena, rs_value_type(receiver));
    bool is_class = *name && !g_str_has_prefix(name, RS_UNKNOWN_TYPE);
    return is_class ? name : NULL;
}

static rs_send addressed(rs_parsed *parsed, const rs_syntax *node, const rs_syntax *receiver) {
    if (receiver)
        return (rs_send){.receiver = rs_wording_of(parsed, receiver, node),
                         .receiver_class = static_class(parsed->model->arena, receiver)};
    if (goes_to_super(node))
        return (rs_send){.receiver = "super", .to_super = true};
    CXType class = clang_Cursor_getReceiverType(node->cursor);
    return (rs_send){.receiver = class_name(parsed->model->arena, class), .to_class = true};
}

/* A cursor is named after its method, so one that nothing declares has no name. */
static const char *selector_of(rs_arena *arena, const rs_syntax *message, bool has_arguments) {
    const char *name = rs_cursor_name(arena, message->cursor);
    if (*name)
        return name;
    g_autoptr(GString) selector = g_string_new(NULL);
    for (unsigned i = 0;; i++) {
        CXSourceRange piece = clang_Cursor_getSpellingNameRange(message->cursor, i, 0);
        if (clang_Range_isNull(piece))
            return rs_copy(arena, selector->str);
        CXSourceLocation at = clang_getRangeStart(piece);
        g_autofree char *word = rs_read_token(rs_node_unit(message), &at);
        g_string_append(selector, *word == ':' ? "" : word);
        g_string_append(selector, has_arguments ? ":" : "");
    }
}

static void read_message(rs_parsed *parsed, rs_syntax *node, rs_body *body) {
    const rs_syntax *receiver = receiver_of(node);
    rs_send send = addressed(parsed, node, receiver);
    send.returns_struct = is_struct(clang_getCursorType(node->cursor));
    g_autoptr(GPtrArray) arguments = g_ptr_array_new();
    for (const rs_syntax *child = receiver ? receiver->next : node->first; child;
         child = child->next)
        g_ptr_array_add(arguments, (gpointer)rs_wording_of(parsed, child, node));
    send.selector = selector_of(parsed->model->arena, node, arguments->len > 0);
    send.expression = rs_message_text(parsed->model->arena, &send,
                                      (const char *const *)arguments->pdata, arguments->len);
    node->send = add_send(parsed, body, node, send);
}

/* ---- Properties and subscripts ---- */

/* Until its use makes a getter or a setter of it, such an expression has a placeholder type. */
static bool is_access(const rs_syntax *node) {
    enum CXCursorKind kind = node->cursor.kind;
    bool has_two_parts = node->first && node->first->next == node->last;
    if (node->inert ||
        (kind != CXCursor_MemberRefExpr && (kind != CXCursor_UnexposedExpr || !has_two_parts)))
        return false;
    CXType type = clang_getCursorType(node->cursor);
    if (type.kind != CXType_Unexposed)
        return false;
    g_autofree char *spelling = rs_take_owned_string(clang_getTypeSpelling(type));
    return strcmp(spelling, "<pseudo-object type>") == 0;
}

static bool is_integer(CXType type) {
    enum CXTypeKind kind = clang_getCanonicalType(type).kind;
    return kind == CXType_Enum || (kind >= CXType_Bool && kind <= CXType_Int128);
}

/* A property's cursor refers to the property or to one of its accessors, which has the type. */
CXType rs_value_type(const rs_syntax *node) {
    const rs_syntax *inner = node;
    while (inner->cursor.kind == CXCursor_ParenExpr && inner->first)
        inner = inner->first;
    if (inner->cursor.kind != CXCursor_MemberRefExpr || !is_access(inner))
        return clang_getCursorType(node->cursor);
    CXCursor declaration = clang_getCursorReferenced(inner->cursor);
    if (declaration.kind == CXCursor_ObjCPropertyDecl)
        return clang_getCursorType(declaration);
    return clang_Cursor_getNumArguments(declaration) > 0
               ? clang_getCursorType(clang_Cursor_getArgument(declaration, 0))
               : clang_getCursorResultType(declaration);
}

/* NULL for a subscript whose index is of unknown type. */
static const char *accessor_name(rs_parsed *parsed, const rs_syntax *access, bool setter) {
    rs_arena *arena = parsed->model->arena;
    if (access->cursor.kind != CXCursor_MemberRefExpr) {
        if (rs_names_undeclared(parsed, rs_node_core(access->last)) ||
            rs_type_is_unknown(rs_value_type(access->last)))
            return NULL;
        bool indexed = is_integer(rs_value_type(access->last));
        if (setter)
            return indexed ? "setObject:atIndexedSubscript:" : "setObject:forKeyedSubscript:";
        return indexed ? "objectAtIndexedSubscript:" : "objectForKeyedSubscript:";
    }
    CXCursor declaration = clang_getCursorReferenced(access->cursor);
    if (declaration.kind == CXCursor_ObjCPropertyDecl)
        return rs_take_string(arena, setter ? clang_Cursor_getObjCPropertySetterName(declaration)
                                            : clang_Cursor_getObjCPropertyGetterName(declaration));
    const char *name = rs_cursor_name(arena, declaration);
    if (setter || !strchr(name, ':'))
        return name;
    CXSourceLocation at = clang_getCursorLocation(access->cursor);
    g_autofree char *written = rs_read_token(rs_node_unit(access), &at);
    return rs_copy(arena, written);
}

/* A getter if `value` is NULL. */
static const rs_send *add_access(rs_parsed *parsed, rs_body *body, const rs_syntax *access,
                                 const rs_syntax *whole, const char *value) {
    bool is_subscript = access->cursor.kind != CXCursor_MemberRefExpr;
    rs_send send = addressed(parsed, access, access->first);
    send.selector = accessor_name(parsed, access, value != NULL);
    send.returns_struct = !value && !is_subscript && is_struct(rs_value_type(access));
    const char *arguments[] = {value,
                               is_subscript ? rs_wording_of(parsed, access->last, access) : NULL};
    send.expression = rs_message_text(parsed->model->arena, &send, arguments + !value,
                                      (size_t)is_subscript + (value != NULL));
    return add_send(parsed, body, whole, send);
}

static bool is_assigned_to(const rs_syntax *access) {
    while (access->parent->cursor.kind == CXCursor_ParenExpr)
        access = access->parent;
    return access->parent->first == access && rs_node_is_assignment(access->parent);
}

/* The `++` or `--` on either side of the operand; NULL for another operator. */
static char *step_operator(const rs_syntax *node) {
    CXSourceLocation start = rs_node_start(node);
    bool is_postfix = clang_equalLocations(start, rs_node_start(node->first));
    g_autofree char *token =
        is_postfix ? rs_node_operator(node) : rs_read_token(rs_node_unit(node), &start);
    return strcmp(token, "++") == 0 || strcmp(token, "--") == 0 ? g_steal_pointer(&token) : NULL;
}

/* What an operator stores in its first operand, whose getter is `old`; NULL if nothing. */
static const char *stored_value(rs_parsed *parsed, const rs_syntax *node, const char *old) {
    if (!old)
        return rs_node_is_assignment(node) ? rs_wording_of(parsed, node->last, node) : NULL;
    if (node->cursor.kind == CXCursor_CompoundAssignOperator) {
        g_autofree char *token = rs_node_operator(node);
        return rs_format_text(parsed->model->arena, "%s %.*s %s", old, (int)strcspn(token, "="),
                              token, rs_wording_of(parsed, node->last, node));
    }
    g_autofree char *step =
        node->cursor.kind == CXCursor_UnaryOperator ? step_operator(node) : NULL;
    return step ? rs_format_text(parsed->model->arena, "%s %c 1", old, *step) : NULL;
}

static void read_operator(rs_parsed *parsed, rs_syntax *node, rs_body *body) {
    const rs_syntax *access = node->first;
    while (access && access->cursor.kind == CXCursor_ParenExpr)
        access = access->first;
    const char *value =
        access && is_access(access) ? stored_value(parsed, node, access->text) : NULL;
    if (value)
        node->send = add_access(parsed, body, access, node, value);
}

/* ---- Literals ---- */

static bool is_literal_shaped(const rs_syntax *node) {
    return node->cursor.kind == CXCursor_UnexposedExpr && !node->inert &&
           clang_getCanonicalType(clang_getCursorType(node->cursor)).kind ==
               CXType_ObjCObjectPointer &&
           !(node->first && clang_equalLocations(rs_node_start(node), rs_node_start(node->first)));
}

/* The first byte of the token after the `@`; 0 for anything but a literal. */
static char literal_opener(const rs_syntax *node) {
    if (!is_literal_shaped(node))
        return 0;
    CXSourceLocation at = rs_node_start(node);
    g_autofree char *sign = rs_read_token(rs_node_unit(node), &at);
    g_autofree char *opener = rs_read_token(rs_node_unit(node), &at);
    return (char)(*sign == '@' ? *opener : 0);
}

static const char *number_name(CXType type) {
    static const char *const by_kind[] = {[CXType_Bool] = "Bool",
                                          [CXType_Char_U] = "UnsignedChar",
                                          [CXType_UChar] = "UnsignedChar",
                                          [CXType_UShort] = "UnsignedShort",
                                          [CXType_UInt] = "UnsignedInt",
                                          [CXType_ULong] = "UnsignedLong",
                                          [CXType_ULongLong] = "UnsignedLongLong",
                                          [CXType_Char_S] = "Char",
                                          [CXType_SChar] = "Char",
                                          [CXType_Short] = "Short",
                                          [CXType_Int] = "Int",
                                          [CXType_Long] = "Long",
                                          [CXType_LongLong] = "LongLong",
                                          [CXType_Float] = "Float",
                                          [CXType_Double] = "Double"};
    static const char *const by_name[][2] = {
        {"BOOL", "Bool"}, {"NSInteger", "Integer"}, {"NSUInteger", "UnsignedInteger"}};
    for (CXType sugar = type; sugar.kind != CXType_Invalid; sugar = rs_desugar(sugar))
        for (size_t i = 0; sugar.kind == CXType_Typedef && i < G_N_ELEMENTS(by_name); i++)
            if (rs_cursor_is_named(clang_getTypeDeclaration(sugar), by_name[i][0]))
                return by_name[i][1];
    enum CXTypeKind kind = clang_getCanonicalType(type).kind;
    return kind < G_N_ELEMENTS(by_kind) ? by_kind[kind] : NULL;
}

/* libclang does not show the method, so it is chosen as the compiler does, by the value's type.
 * NULL if that is not known. */
static const char *boxing_selector(rs_arena *arena, const rs_syntax *value) {
    /* In C, @YES is the number 1 converted to _Bool. */
    while (rs_node_is_implicit(value) && clang_getCursorType(value->cursor).kind != CXType_Bool)
        value = value->first;
    CXType type = rs_value_type(value);
    if (rs_type_is_unknown(type))
        return NULL;
    CXType canonical = clang_getCanonicalType(type);
    if (canonical.kind == CXType_Enum)
        type = clang_getEnumDeclIntegerType(clang_getTypeDeclaration(canonical));
    if (canonical.kind == CXType_Record)
        return "valueWithBytes:objCType:";
    if (canonical.kind == CXType_Pointer || clang_getArrayElementType(canonical).kind)
        return "stringWithUTF8String:";
    const char *name = value->cursor.kind == CXCursor_CharacterLiteral      ? "Char"
                       : value->cursor.kind == CXCursor_ObjCBoolLiteralExpr ? "Bool"
                                                                            : number_name(type);
    return name ? rs_format_text(arena, "numberWith%s:", name) : NULL;
}

static const char *elements_text(rs_parsed *parsed, const rs_syntax *literal, bool in_pairs) {
    g_autoptr(GString) text = g_string_new(NULL);
    bool is_key = in_pairs;
    for (const rs_syntax *item = literal->first; item; item = item->next) {
        g_string_append(text, rs_wording_of(parsed, item, literal));
        g_string_append(text, !item->next ? "" : is_key ? ": " : ", ");
        is_key = in_pairs && !is_key;
    }
    return rs_format_text(parsed->model->arena, in_pairs ? "@{%s}" : "@[%s]", text->str);
}

static void read_string(rs_parsed *parsed, rs_syntax *node, const rs_syntax *bytes, rs_body *body) {
    rs_arena *arena = parsed->model->arena;
    const char *value = rs_string_value_of(arena, bytes);
    rs_location location = rs_parsed_locate(clang_getCursorExtent(node->cursor), parsed);
    RS_APPEND(arena, body->strings, rs_string_new(arena, value, location));
    g_autoptr(GString) text = g_string_new(NULL);
    rs_append_string_literal(text, value);
    node->text = rs_copy(arena, text->str);
}

/* The compiler makes a constant string of @("x"), though not of @(__func__), which libclang shows
 * as an unexposed array round a string. */
static const rs_syntax *boxed_string(const rs_syntax *node) {
    do
        node = node->first;
    while (node && (node->cursor.kind == CXCursor_ParenExpr ||
                    (node->cursor.kind == CXCursor_UnexposedExpr && node->first == node->last &&
                     clang_getCursorType(node->cursor).kind == CXType_Pointer)));
    return node && node->cursor.kind == CXCursor_StringLiteral ? node : NULL;
}

static void read_literal(rs_parsed *parsed, rs_syntax *node, rs_body *body) {
    char opener = literal_opener(node);
    rs_send send = {.to_class = true};
    if (opener == '(' && boxed_string(node)) {
        read_string(parsed, node, boxed_string(node), body);
        return;
    }
    if (opener == '[' || opener == '{') {
        send.selector =
            opener == '[' ? "arrayWithObjects:count:" : "dictionaryWithObjects:forKeys:count:";
        send.expression = elements_text(parsed, node, opener == '{');
    } else if (opener && node->first) {
        const rs_syntax *value = rs_node_without_casts(node->first);
        if (value->cursor.kind == CXCursor_ParenExpr && value->first)
            value = value->first;
        send.selector = boxing_selector(parsed->model->arena, node->first);
        send.expression =
            rs_format_text(parsed->model->arena, "@(%s)", rs_wording_of(parsed, value, node));
    } else {
        return;
    }
    send.receiver = class_name(parsed->model->arena, clang_getCursorType(node->cursor));
    node->send = add_send(parsed, body, node, send);
}

/* ---- for (item in collection) body ---- */

static void read_enumeration(rs_parsed *parsed, const rs_syntax *collection, rs_body *body) {
    rs_send send = {.receiver = rs_wording_of(parsed, collection, collection->parent),
                    .receiver_class = static_class(parsed->model->arena, collection),
                    .selector = "countByEnumeratingWithState:objects:count:"};
    send.expression = rs_enumeration_text(parsed->model->arena, &send);
    add_send(parsed, body, collection, send);
}

void rs_read_sends(rs_parsed *parsed, rs_syntax *node, rs_body *body) {
    enum CXCursorKind kind = node->cursor.kind;
    if (kind == CXCursor_ObjCMessageExpr)
        read_message(parsed, node, body);
    else if (kind == CXCursor_ObjCStringLiteral)
        read_string(parsed, node, node, body);
    else if (kind == CXCursor_BinaryOperator || kind == CXCursor_CompoundAssignOperator ||
             kind == CXCursor_UnaryOperator)
        read_operator(parsed, node, body);
    else if (!is_access(node))
        read_literal(parsed, node, body);
    else if (!is_assigned_to(node))
        node->send = add_access(parsed, body, node, node, NULL);
    if (node->send)
        node->text = node->send->expression;
    if (rs_node_is_enumerated(node))
        read_enumeration(parsed, node, body);
}
