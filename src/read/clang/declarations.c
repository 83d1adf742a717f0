/* Reading an @interface, @protocol or @implementation from libclang, member by member and as it
 * is written. Both readers of text use this. */
#include "read/clang/declarations.h"

#include "abi/attributes.h"
#include "abi/signature.h"
#include "model/build.h"
#include "read/clang/attributes.h"
#include "read/clang/encoder.h"

#include <string.h>

static rs_location locate(const rs_walker *walker, CXCursor cursor) {
    return walker->locate(clang_getCursorExtent(cursor), walker->data);
}

/* None if a macro wrote the declaration's start. */
static GArray *written_tokens(CXCursor declaration, CXSourceLocation end) {
    CXTranslationUnit unit = clang_Cursor_getTranslationUnit(declaration);
    CXSourceLocation start = clang_getRangeStart(clang_getCursorExtent(declaration));
    bool written = clang_equalLocations(start, rs_spelling_of(unit, start));
    return rs_tokens(unit, written ? clang_getRange(start, end) : clang_getNullRange());
}

/* ---- Methods ---- */

/* The tokens in the parentheses of a method's result or of one parameter. */
typedef struct {
    size_t from, to;
} type_span;

/* One span for the sign and one for each colon; empty where no type is written. */
static GArray *type_spans(const GArray *tokens) {
    GArray *spans = g_array_new(false, false, sizeof(type_span));
    for (size_t at = 0; at < tokens->len && *rs_token_text(tokens, at) != '{'; at++) {
        bool opens = *rs_token_text(tokens, at + 1) == '(';
        size_t close = opens ? rs_closing_token(tokens, at + 1) : at;
        type_span span = {at + 2, opens ? close : at + 2};
        if (at == 0 || strcmp(rs_token_text(tokens, at), ":") == 0)
            g_array_append_val(spans, span);
        at = close;
    }
    return spans;
}

/* Words that a declaration should show, and that a type's name leaves out. */
static bool holds_qualifier(const GArray *tokens, type_span span) {
    static const char *const words[] = {
        "nullable", "nonnull", "null_unspecified", "_Nullable", "_Nonnull", "oneway", "in",
        "out",      "inout",   "bycopy",           "byref",     NULL};
    for (size_t at = span.from; at < span.to; at++)
        if (g_strv_contains(words, rs_token_text(tokens, at)))
            return true;
    return false;
}

/* Newer versions give `id` the kind of a typedef. */
static bool is_plain_id(CXType type) {
    return type.kind == CXType_ObjCId || (type.kind == CXType_Typedef &&
                                          rs_cursor_is_named(clang_getTypeDeclaration(type), "id"));
}

/* In a method, clang takes `id` for a type that it cannot parse, and marks nothing. */
static bool was_replaced(CXCursor owner, CXType type, type_span span) {
    return clang_isInvalidDeclaration(owner) ||
           (is_plain_id(type) && span.to > span.from &&
            clang_Cursor_isNull(rs_child_of_kind(owner, CXCursor_TypeRef)));
}

/* Fills in the types and the declaration. False if clang replaced one of the types. */
static bool read_signature(rs_arena *arena, CXCursor cursor, rs_method *method) {
    int count = clang_Cursor_getNumArguments(cursor);
    CXCursor last = count > 0 ? clang_Cursor_getArgument(cursor, (unsigned)count - 1) : cursor;
    g_autoptr(GArray) tokens = written_tokens(cursor, clang_getCursorLocation(last));
    g_autoptr(GArray) spans = type_spans(tokens);
    rs_method shown = {.selector = method->selector, .variadic = method->variadic};
    bool known = true;
    for (int i = 0; i <= count; i++) {
        CXCursor owner = i == 0 ? cursor : clang_Cursor_getArgument(cursor, (unsigned)i - 1);
        CXType type = i == 0 ? clang_getCursorResultType(cursor) : clang_getCursorType(owner);
        type_span span =
            (int)spans->len == count + 1 ? g_array_index(spans, type_span, i) : (type_span){0};
        bool replaced = span.to > span.from && was_replaced(owner, type, span);
        const char *written = replaced || holds_qualifier(tokens, span)
                                  ? rs_join_tokens(arena, tokens, span.from, span.to)
                                  : NULL;
        const char *name = replaced ? written : rs_type_name(arena, type);
        known = known && !replaced;
        if (i == 0) {
            method->return_type = name;
            shown.return_type = written ? written : name;
            continue;
        }
        rs_parameter parameter = {rs_field_name(arena, owner), name};
        RS_APPEND(arena, method->parameters, RS_COPY(arena, &parameter));
        parameter.type = written ? written : name;
        RS_APPEND(arena, shown.parameters, RS_COPY(arena, &parameter));
    }
    rs_method_decode(arena, &shown, cursor.kind == CXCursor_ObjCClassMethodDecl);
    method->declaration = shown.declaration;
    return known;
}

static rs_method *read_method(const rs_walker *walker, CXCursor cursor) {
    rs_method *method = RS_NEW(walker->arena, rs_method);
    method->selector = rs_cursor_name(walker->arena, cursor);
    method->variadic = clang_Cursor_isVariadic(cursor);
    method->optional = clang_Cursor_isObjCOptional(cursor);
    method->direct = rs_has_attribute(cursor, "objc_direct");
    method->location = locate(walker, cursor);
    if (read_signature(walker->arena, cursor, method))
        method->encoding = rs_encode_method(walker->arena, cursor);
    return method;
}

rs_method *rs_make_accessor(rs_arena *arena, CXCursor declaration, const rs_property *property,
                            bool setter) {
    rs_method method = {.selector = setter ? property->setter : property->getter,
                        .return_type = setter ? "void" : property->type,
                        .direct = property->direct,
                        .origin = RS_ORIGIN_SYNTHESIZED,
                        .location = property->location,
                        .declared_at = property->location};
    rs_parameter value = {property->name, property->type};
    if (setter)
        RS_APPEND(arena, method.parameters, RS_COPY(arena, &value));
    rs_method_decode(arena, &method, false);
    method.encoding = rs_encode_accessor(arena, declaration, setter);
    return RS_COPY(arena, &method);
}

/* ---- Properties ---- */

static bool has_flag(CXCursor property, CXObjCPropertyAttrKind flag) {
    return clang_Cursor_getObjCPropertyAttributes(property, 0) & flag;
}

bool rs_is_class_property(CXCursor property) {
    return has_flag(property, CXObjCPropertyAttr_class);
}

/* libclang has no flag for `direct`, but prints it: "@property(direct, nonatomic) int x". */
static bool is_direct_property(CXCursor property) {
    g_autofree char *text = rs_take_owned_string(clang_getCursorPrettyPrinted(property, NULL));
    const char *list = strstr(text, "@property(");
    return list && (g_str_has_prefix(list, "@property(direct") ||
                    g_str_has_prefix(list, "@property(class, direct"));
}

/* "(nonatomic, copy) ", in the author's order; "" if there is no list. */
static const char *written_attributes(rs_arena *arena, const GArray *tokens) {
    if (*rs_token_text(tokens, 2) != '(')
        return "";
    g_autoptr(GString) list = g_string_new(NULL);
    size_t close = rs_closing_token(tokens, 2);
    for (size_t at = 2; at <= close; at++) {
        const char *text = rs_token_text(tokens, at);
        g_string_append(list, *text == ',' ? ", " : text);
    }
    return rs_format_text(arena, "%s ", list->str);
}

static const char *property_declaration(rs_arena *arena, CXCursor cursor, rs_property *property) {
    g_autoptr(GArray) tokens = written_tokens(cursor, clang_getCursorLocation(cursor));
    if (tokens->len > 0 && !property->type)
        return rs_join_tokens(arena, tokens, 0, tokens->len);
    if (tokens->len == 0 && rs_property_decode(arena, property, rs_is_class_property(cursor)))
        return property->declaration;
    return rs_format_text(
        arena, "@property %s%s", written_attributes(arena, tokens),
        rs_declarator(arena, property->type ? property->type : "?", property->name));
}

rs_property *rs_read_property(const rs_walker *walker, CXCursor cursor) {
    rs_arena *arena = walker->arena;
    rs_property *property = RS_NEW(arena, rs_property);
    property->name = rs_cursor_name(arena, cursor);
    property->attributes = rs_encode_property(arena, cursor);
    if (!clang_isInvalidDeclaration(cursor))
        property->type = rs_type_name(arena, clang_getCursorType(cursor));
    property->getter = rs_take_string(arena, clang_Cursor_getObjCPropertyGetterName(cursor));
    if (!has_flag(cursor, CXObjCPropertyAttr_readonly))
        property->setter = rs_take_string(arena, clang_Cursor_getObjCPropertySetterName(cursor));
    property->direct = is_direct_property(cursor);
    property->optional = clang_Cursor_isObjCOptional(cursor);
    property->location = locate(walker, cursor);
    property->declaration = property_declaration(arena, cursor, property);
    return property;
}

/* ---- Ivars ---- */

rs_ivar *rs_read_ivar(const rs_walker *walker, CXCursor declaration) {
    rs_arena *arena = walker->arena;
    CXType type = clang_getCursorType(declaration);
    rs_ivar *ivar = rs_ivar_new(arena, rs_field_name(arena, declaration));
    ivar->location = locate(walker, declaration);
    if (clang_isInvalidDeclaration(declaration)) {
        g_autoptr(GArray) tokens =
            written_tokens(declaration, clang_getCursorLocation(declaration));
        if (declaration.kind == CXCursor_ObjCIvarDecl && tokens->len > 1)
            ivar->type = rs_join_tokens(arena, tokens, 0, tokens->len - 1);
        return ivar;
    }
    ivar->encoding = rs_encode_ivar(arena, declaration);
    ivar->type = rs_type_name(arena, type);
    ivar->size = rs_type_size(type);
    if (ivar->size != RS_UNKNOWN)
        ivar->alignment = rs_field_alignment(declaration);
    if (clang_Cursor_isBitField(declaration))
        ivar->bit_width = clang_getFieldDeclBitWidth(declaration);
    ivar->ownership = rs_type_ownership(type);
    return ivar;
}

/* ---- Containers ---- */

bool rs_is_container(CXCursor cursor) {
    return cursor.kind == CXCursor_ObjCInterfaceDecl || cursor.kind == CXCursor_ObjCCategoryDecl ||
           cursor.kind == CXCursor_ObjCProtocolDecl ||
           cursor.kind == CXCursor_ObjCImplementationDecl ||
           cursor.kind == CXCursor_ObjCCategoryImplDecl;
}

static rs_declared_kind kind_of(CXCursor container, const char *name) {
    switch (container.kind) {
    case CXCursor_ObjCInterfaceDecl:
        return RS_DECLARED_INTERFACE;
    case CXCursor_ObjCCategoryDecl:
        return *name ? RS_DECLARED_CATEGORY : RS_DECLARED_EXTENSION;
    case CXCursor_ObjCProtocolDecl:
        return RS_DECLARED_PROTOCOL;
    case CXCursor_ObjCImplementationDecl:
        return RS_DECLARED_IMPLEMENTATION;
    default:
        return RS_DECLARED_CATEGORY_IMPLEMENTATION;
    }
}

static rs_origin origin_of(const rs_declared *declared) {
    static const rs_origin origins[] = {
        [RS_DECLARED_INTERFACE] = RS_ORIGIN_INTERFACE,
        [RS_DECLARED_EXTENSION] = RS_ORIGIN_EXTENSION,
        [RS_DECLARED_CATEGORY] = RS_ORIGIN_CATEGORY,
        [RS_DECLARED_PROTOCOL] = RS_ORIGIN_PROTOCOL,
        [RS_DECLARED_IMPLEMENTATION] = RS_ORIGIN_IMPLEMENTATION,
        [RS_DECLARED_CATEGORY_IMPLEMENTATION] = RS_ORIGIN_IMPLEMENTATION,
    };
    return origins[declared->kind];
}

static void add_method(const rs_walker *walker, rs_declared *declared, CXCursor cursor) {
    if (rs_cursor_starts_at_name(cursor))
        return;
    rs_method *method = read_method(walker, cursor);
    method->origin = origin_of(declared);
    if (method->origin != RS_ORIGIN_IMPLEMENTATION) {
        method->declared_at = method->location;
        method->direct |= declared->direct_members;
    }
    rs_methods *list = cursor.kind == CXCursor_ObjCClassMethodDecl
                           ? &declared->members.class_methods
                           : &declared->members.instance_methods;
    RS_APPEND(walker->arena, *list, method);
}

static void add_property(const rs_walker *walker, rs_declared *declared, CXCursor cursor) {
    rs_property *property = rs_read_property(walker, cursor);
    property->origin = origin_of(declared);
    rs_properties *list = rs_is_class_property(cursor) ? &declared->members.class_properties
                                                       : &declared->members.properties;
    RS_APPEND(walker->arena, *list, property);
}

static void add_ivar(const rs_walker *walker, rs_declared *declared, CXCursor cursor) {
    rs_ivar *ivar = rs_read_ivar(walker, cursor);
    ivar->origin = origin_of(declared);
    RS_APPEND(walker->arena, declared->ivars, ivar);
    declared->constructs_ivars |= rs_type_needs_construction(clang_getCursorType(cursor));
    /* An object's own ownership is in the ivar, where a reader may yet correct it. */
    declared->destructs_ivars |= !rs_type_is_retainable(clang_getCursorType(cursor)) &&
                                 rs_type_needs_destruction(clang_getCursorType(cursor));
}

static void add_child(const rs_walker *walker, rs_declared *declared, CXCursor child) {
    rs_arena *arena = walker->arena;
    switch (child.kind) {
    case CXCursor_ObjCInstanceMethodDecl:
    case CXCursor_ObjCClassMethodDecl:
        add_method(walker, declared, child);
        break;
    case CXCursor_ObjCPropertyDecl:
        add_property(walker, declared, child);
        break;
    case CXCursor_ObjCIvarDecl:
        add_ivar(walker, declared, child);
        break;
    case CXCursor_ObjCSuperClassRef:
        declared->superclass = rs_cursor_name(arena, child);
        break;
    case CXCursor_ObjCClassRef: /* a category's class; later ones are type arguments */
        if (!declared->name)
            declared->name = rs_cursor_name(arena, child);
        break;
    default:
        break;
    }
}

/* Whether the protocol stands in the angle brackets that follow a type's name. */
static bool qualifies(CXCursor type, CXCursor protocol) {
    /* In `K<T> : Box<T> <P>`, clang gives P the place of the second T. */
    if (rs_offset_of(clang_getCursorLocation(protocol)) <=
        rs_offset_of(clang_getCursorLocation(type)))
        return false;
    g_autoptr(GArray) between =
        rs_tokens(clang_Cursor_getTranslationUnit(type),
                  clang_getRange(clang_getCursorLocation(type), clang_getCursorLocation(protocol)));
    for (size_t at = 0; at < between->len; at++)
        if (*rs_token_text(between, at) == '>')
            return false;
    return true;
}

/* In `@interface K : Box<id<P>> <Q>` libclang visits P too. What is adopted is the last list. */
static void add_protocols(rs_arena *arena, rs_declared *declared, CXCursor container,
                          const GArray *children) {
    g_autoptr(GArray) references = g_array_new(false, false, sizeof(CXCursor));
    CXCursor argument = clang_getNullCursor();
    CXSourceLocation superclass =
        clang_getCursorLocation(rs_child_of_kind(container, CXCursor_ObjCSuperClassRef));
    RS_EACH_CURSOR (child, children) {
        bool is_type = child->kind == CXCursor_TypeRef || child->kind == CXCursor_ObjCClassRef;
        if (is_type && container.kind == CXCursor_ObjCInterfaceDecl &&
            !clang_equalLocations(clang_getCursorLocation(*child), superclass)) {
            argument = *child;
            g_array_set_size(references, 0);
        } else if (child->kind == CXCursor_ObjCProtocolRef) {
            g_array_append_val(references, *child);
        }
    }
    RS_EACH_CURSOR (reference, references)
        if (clang_Cursor_isNull(argument) || !qualifies(argument, *reference))
            RS_APPEND(arena, declared->members.protocols, rs_cursor_name(arena, *reference));
}

static void read_attributes(rs_arena *arena, rs_declared *declared, CXCursor container) {
    declared->runtime_name = rs_runtime_name(arena, container);
    declared->nonlazy = rs_has_attribute(container, "objc_nonlazy_class");
    declared->weak_import = rs_has_attribute(container, "weak_import");
    declared->non_runtime = rs_has_attribute(container, "objc_non_runtime_protocol");
    declared->direct_members = rs_has_attribute(container, "objc_direct_members");
}

rs_declared *rs_read_declared(const rs_walker *walker, CXCursor container) {
    rs_arena *arena = walker->arena;
    rs_declared *declared = RS_NEW(arena, rs_declared);
    const char *name = rs_cursor_name(arena, container);
    declared->kind = kind_of(container, name);
    declared->location = locate(walker, container);
    if (declared->kind == RS_DECLARED_CATEGORY ||
        declared->kind == RS_DECLARED_CATEGORY_IMPLEMENTATION)
        declared->category = name;
    else if (declared->kind != RS_DECLARED_EXTENSION)
        declared->name = name;
    read_attributes(arena, declared, container);
    g_autoptr(GArray) children = rs_children(container);
    RS_EACH_CURSOR (child, children)
        add_child(walker, declared, *child);
    add_protocols(arena, declared, container, children);
    declared->root = declared->kind == RS_DECLARED_INTERFACE && !declared->superclass;
    if (!declared->name)
        declared->name = "";
    return declared;
}
