/* Type encodings from libclang's types, by the rules of ASTContext::getObjCEncodingForTypeImpl. */
#include "read/clang/encoder.h"

#include "model/build.h"
#include "read/clang/attributes.h"
#include "read/clang/types.h"

#include <inttypes.h>
#include <string.h>

/* A few lines of nested structs can ask for gigabytes. */
enum { LONGEST_ENCODING = 1 << 20 };

enum {
    OUTERMOST = 1,
    EXPAND = 2,         /* a struct's members */
    EXPAND_POINTEE = 4, /* those of a struct that is pointed to */
    CLASS_NAMES = 8,
    FIELD_NAMES = 16, /* and the class names of fields */
    IN_STRUCT = 32,
    AS_WORD = 64, /* a typedef of a 32-bit long counts as int */
    TOP = OUTERMOST | EXPAND | EXPAND_POINTEE,
};

typedef struct {
    rs_arena *arena;
    GString *text;
    unsigned depth;
    bool unknown;
    bool hidden_parts; /* it met a C++ class with bases, a vtable or template arguments */
} encoder;

static void encode(encoder *, CXType type, unsigned options);

static void append(encoder *e, const char *text) {
    g_string_append(e->text, text);
}

static void append_taken(encoder *e, CXString text) {
    g_autofree char *owned = rs_take_owned_string(text);
    append(e, owned);
}

/* As clang 14 has it: under `nullable`, a typedef no longer counts as one. */
static bool is_typedef(CXType type) {
    return (type.kind == CXType_Elaborated ? rs_desugar(type) : type).kind == CXType_Typedef;
}

static const char *builtin_code(CXType type, unsigned options) {
    static const char *const codes[] = {
        [CXType_Void] = "v",       [CXType_Bool] = "B",     [CXType_Char_U] = "C",
        [CXType_UChar] = "C",      [CXType_Char16] = "S",   [CXType_Char32] = "I",
        [CXType_UShort] = "S",     [CXType_UInt] = "I",     [CXType_ULong] = "Q",
        [CXType_ULongLong] = "Q",  [CXType_UInt128] = "T",  [CXType_Char_S] = "c",
        [CXType_SChar] = "c",      [CXType_WChar] = "i",    [CXType_Short] = "s",
        [CXType_Int] = "i",        [CXType_Long] = "q",     [CXType_LongLong] = "q",
        [CXType_Int128] = "t",     [CXType_Float] = "f",    [CXType_Double] = "d",
        [CXType_LongDouble] = "D", [CXType_NullPtr] = "*",  [CXType_Half] = " ",
        [CXType_Float16] = " ",    [CXType_Float128] = " ",
    };
    enum CXTypeKind kind = clang_getCanonicalType(type).kind;
    bool as_int = (options & AS_WORD) && is_typedef(type);
    if (kind == CXType_Long && clang_Type_getSizeOf(type) == 4)
        return as_int ? "i" : "l";
    if (kind == CXType_ULong && clang_Type_getSizeOf(type) == 4)
        return as_int ? "I" : "L";
    return kind < G_N_ELEMENTS(codes) ? codes[kind] : NULL;
}

static bool is_const(CXType type) {
    return clang_isConstQualifiedType(clang_getCanonicalType(type));
}

/* `r` stands for a const target, or for the const of a typedef's own pointer. */
static void encode_const(encoder *e, CXType type, CXType pointee) {
    CXType target = clang_getCanonicalType(pointee);
    while (target.kind == CXType_Pointer)
        target = clang_getPointeeType(target);
    if (!is_const(is_typedef(type) ? type : target))
        return;
    bool after_in = g_str_has_suffix(e->text->str, "n");
    g_string_insert_c(e->text, (gssize)e->text->len - after_in, 'r');
}

/* The code of a pointer that is not written as `^` and its target. */
static const char *special_pointer(CXType pointee) {
    CXType target = clang_getCanonicalType(pointee);
    CXCursor name = clang_getTypeDeclaration(pointee);
    if (target.kind == CXType_Char_S || target.kind == CXType_Char_U ||
        target.kind == CXType_SChar || target.kind == CXType_UChar)
        return is_typedef(pointee) && rs_cursor_is_named(name, "BOOL") ? NULL : "*";
    if (target.kind != CXType_Record)
        return NULL;
    CXCursor record = clang_getTypeDeclaration(target);
    if (rs_cursor_is_named(record, "objc_class"))
        return "#";
    return rs_cursor_is_named(record, "objc_object") ? "@" : NULL;
}

static void encode_pointer(encoder *e, CXType type, CXType pointee, unsigned options) {
    if (clang_getPointeeType(clang_getCanonicalType(type)).kind == CXType_ObjCSel) {
        append(e, ":");
        return;
    }
    if (options & OUTERMOST)
        encode_const(e, type, pointee);
    const char *special = special_pointer(pointee);
    append(e, special ? special : "^");
    if (!special)
        encode(e, pointee, AS_WORD | (options & EXPAND_POINTEE ? EXPAND : 0));
}

static void encode_array(encoder *e, CXType array, unsigned options) {
    bool as_pointer = array.kind == CXType_IncompleteArray && !(options & IN_STRUCT);
    if (as_pointer)
        append(e, "^");
    else
        g_string_append_printf(e->text, "[%lld", MAX(clang_getArraySize(array), 0));
    encode(e, clang_getArrayElementType(array), options & (EXPAND | FIELD_NAMES));
    append(e, as_pointer ? "" : "]");
}

static void encode_field(encoder *e, CXCursor field, unsigned options) {
    e->unknown |= clang_isInvalidDeclaration(field);
    if (clang_Cursor_isBitField(field))
        g_string_append_printf(e->text, "b%d", clang_getFieldDeclBitWidth(field));
    else
        encode(e, clang_getCursorType(field), options);
}

static bool has_hidden_parts(CXType record, CXCursor declaration) {
    g_autoptr(GArray) members = rs_children(declaration);
    RS_EACH_CURSOR (member, members)
        if (member->kind == CXCursor_CXXBaseSpecifier || clang_CXXMethod_isVirtual(*member))
            return true;
    return clang_Type_getNumTemplateArguments(record) >= 0;
}

static void encode_record(encoder *e, CXType record, unsigned options) {
    CXCursor declaration = clang_getTypeDeclaration(record);
    bool is_union = declaration.kind == CXCursor_UnionDecl;
    e->hidden_parts |= has_hidden_parts(record, declaration);
    append(e, is_union ? "(" : "{");
    if (rs_cursor_starts_at_name(declaration))
        append(e, "?");
    else
        append_taken(e, clang_getCursorSpelling(declaration));
    if (options & EXPAND) {
        append(e, "=");
        g_autoptr(GArray) fields = rs_fields(record);
        RS_EACH_CURSOR (field, fields) {
            if (options & FIELD_NAMES) {
                const char *name = rs_field_name(e->arena, *field);
                g_string_append_printf(e->text, "\"%s\"", name ? name : "");
            }
            encode_field(e, *field, EXPAND | IN_STRUCT | AS_WORD | (options & FIELD_NAMES));
        }
    }
    append(e, is_union ? ")" : "}");
}

static void append_runtime_name(encoder *e, CXCursor declaration) {
    const char *name = rs_runtime_name(e->arena, declaration);
    append(e, name ? name : rs_cursor_name(e->arena, declaration));
}

static void encode_object(encoder *e, CXType pointer, unsigned options) {
    CXType object = clang_getPointeeType(clang_getCanonicalType(pointer));
    CXCursor class = clang_getTypeDeclaration(object);
    bool has_class = class.kind == CXCursor_ObjCInterfaceDecl;
    if (!has_class && clang_Type_getObjCObjectBaseType(object).kind == CXType_ObjCClass) {
        append(e, "#");
        return;
    }
    e->unknown |= has_class && rs_class_is_unknown(class);
    append(e, "@");
    /* The canonical type sorts its protocols. */
    CXType written = rs_shape_of(clang_getPointeeType(pointer));
    if (clang_Type_getNumObjCProtocolRefs(written) == 0)
        written = object;
    unsigned protocols = clang_Type_getNumObjCProtocolRefs(written);
    if (!(options & (CLASS_NAMES | FIELD_NAMES)) || (!has_class && protocols == 0))
        return;
    append(e, "\"");
    if (has_class)
        append_runtime_name(e, class);
    for (unsigned i = 0; i < protocols; i++) {
        append(e, "<");
        append_runtime_name(e, clang_Type_getObjCProtocolDecl(written, i));
        append(e, ">");
    }
    append(e, "\"");
}

/* An enum counts as int unless its type is fixed, which only its printed form shows. */
static void encode_enum(encoder *e, CXCursor declaration) {
    g_autofree char *head = rs_printed_head(declaration);
    if (strstr(head, " : "))
        encode(e, clang_getEnumDeclIntegerType(declaration), 0);
    else
        append(e, "i");
}

static void encode_shape(encoder *e, CXType type, unsigned options) {
    CXType shape = rs_shape_of(type);
    switch (shape.kind) {
    case CXType_Pointer:
    case CXType_LValueReference:
    case CXType_RValueReference:
        encode_pointer(e, type, clang_getPointeeType(shape), options);
        break;
    case CXType_ConstantArray:
    case CXType_IncompleteArray:
    case CXType_VariableArray:
        encode_array(e, shape, options);
        break;
    case CXType_Record:
        encode_record(e, clang_getCanonicalType(shape), options);
        break;
    case CXType_ObjCObjectPointer:
        encode_object(e, shape, options);
        break;
    case CXType_Enum:
        encode_enum(e, clang_getTypeDeclaration(shape));
        break;
    case CXType_Complex:
        append(e, "j");
        encode(e, clang_getElementType(shape), 0);
        break;
    case CXType_Atomic:
        append(e, "A");
        encode(e, clang_Type_getValueType(shape), 0);
        break;
    case CXType_FunctionProto:
    case CXType_FunctionNoProto:
        append(e, "?");
        break;
    case CXType_BlockPointer:
        append(e, "@?");
        break;
    case CXType_Vector:
    case CXType_ExtVector:
    case CXType_MemberPointer:
        break;
    default:
        e->unknown = true;
    }
}

static void encode(encoder *e, CXType type, unsigned options) {
    e->unknown = e->unknown || e->depth > RS_MAX_DEPTH || e->text->len > LONGEST_ENCODING ||
                 rs_type_is_unknown(type);
    if (e->unknown)
        return;
    const char *code = builtin_code(type, options);
    e->depth++;
    if (code)
        append(e, code);
    else
        encode_shape(e, type, options);
    e->depth--;
}

static encoder begin(rs_arena *arena, CXCursor declaration) {
    return (encoder){arena, g_string_new(NULL), .unknown = clang_isInvalidDeclaration(declaration)};
}

static const char *finish(encoder *e) {
    const char *text = e->unknown ? NULL : rs_copy(e->arena, e->text->str);
    g_string_free(e->text, true);
    return text;
}

/* libclang encodes what it does not show of a C++ class, though never with field names. */
static void prefer_libclang(encoder *e, CXCursor declaration) {
    if (!e->hidden_parts || e->unknown)
        return;
    g_string_truncate(e->text, 0);
    append_taken(e, clang_getDeclObjCTypeEncoding(declaration));
}

const char *rs_encode_ivar(rs_arena *arena, CXCursor declaration) {
    encoder e = begin(arena, declaration);
    encode_field(&e, declaration, TOP | FIELD_NAMES);
    e.unknown |= e.hidden_parts && declaration.kind == CXCursor_ObjCPropertyDecl;
    prefer_libclang(&e, declaration);
    return finish(&e);
}

/* ---- Methods ---- */

typedef struct {
    CXType type; /* invalid for a `void` result */
    unsigned qualifiers;
} slot;

static bool decays(CXType type) {
    enum CXTypeKind kind = clang_getCanonicalType(type).kind;
    return kind == CXType_IncompleteArray || kind == CXType_VariableArray ||
           kind == CXType_FunctionProto || kind == CXType_FunctionNoProto;
}

static void encode_slot(encoder *e, slot argument) {
    /* In the order of CXObjCDeclQualifierKind's bits. */
    static const char qualifier_codes[] = "nNoORV";
    for (unsigned bit = 0; qualifier_codes[bit]; bit++)
        if (argument.qualifiers & (1U << bit))
            g_string_append_c(e->text, qualifier_codes[bit]);
    CXType shape = rs_shape_of(argument.type), element = clang_getArrayElementType(shape);
    if (argument.type.kind == CXType_Invalid)
        append(e, "v");
    else if (!decays(shape))
        encode(e, argument.type, TOP);
    else if (element.kind == CXType_Invalid)
        append(e, "^?");
    else
        encode_pointer(e, shape, element, TOP);
}

static int64_t argument_size(encoder *e, CXType type, int64_t pointer_size) {
    enum CXTypeKind kind = clang_getCanonicalType(type).kind;
    if (decays(type) || kind == CXType_ConstantArray || kind == CXType_LValueReference ||
        kind == CXType_RValueReference)
        return pointer_size;
    int64_t size = rs_type_size(type);
    e->unknown |= size == RS_UNKNOWN;
    bool is_integer = (kind >= CXType_Bool && kind <= CXType_Int128) || kind == CXType_Enum;
    return is_integer ? MAX(size, 4) : size;
}

static void encode_signature(encoder *e, CXCursor declaration, slot result, const slot *arguments,
                             int count) {
    int64_t pointer_size = rs_pointer_size(clang_Cursor_getTranslationUnit(declaration));
    int64_t offset = 2 * pointer_size;
    encode_slot(e, result);
    gssize total_at = (gssize)e->text->len;
    g_string_append_printf(e->text, "@0:%" PRId64, pointer_size);
    for (int i = 0; i < count && !e->unknown; i++) {
        encode_slot(e, arguments[i]);
        g_string_append_printf(e->text, "%" PRId64, offset);
        offset += argument_size(e, arguments[i].type, pointer_size);
    }
    g_autofree char *total = g_strdup_printf("%" PRId64, offset);
    g_string_insert(e->text, total_at, total);
}

/* Whether the text gives the parameter a nullability, by a word or by the region that it is in. */
static bool has_own_nullability(CXCursor parameter) {
    CXFile file = NULL;
    unsigned offset = 0;
    clang_getFileLocation(clang_getCursorLocation(parameter), &file, NULL, NULL, &offset);
    const char *text =
        file ? clang_getFileContents(clang_Cursor_getTranslationUnit(parameter), file, NULL) : NULL;
    const char *colon = text ? g_strrstr_len(text, offset, ":") : NULL;
    if (!colon)
        return false;
    gssize length = text + offset - colon;
    const char *region = g_strrstr_len(text, offset, "_ASSUME_NONNULL_");
    return g_strstr_len(colon, length, "null") || g_strstr_len(colon, length, "_Null") ||
           (region && g_str_has_prefix(region, "_ASSUME_NONNULL_BEGIN"));
}

/* A definition takes over the nullability of its declaration, but a parameter is encoded as it is
 * written. That matters only to a C pointer. */
static CXType written_type(CXCursor method, CXCursor parameter) {
    CXType type = clang_getCursorType(parameter);
    bool may_be_inherited = type.kind == CXType_Attributed && clang_isCursorDefinition(method) &&
                            clang_getCanonicalType(type).kind == CXType_Pointer &&
                            is_const(clang_getPointeeType(clang_getCanonicalType(type)));
    return may_be_inherited && !has_own_nullability(parameter) ? rs_desugar(type) : type;
}

const char *rs_encode_method(rs_arena *arena, CXCursor method) {
    encoder e = begin(arena, method);
    int count = MAX(clang_Cursor_getNumArguments(method), 0);
    slot *arguments = g_new(slot, (gsize)count);
    for (int i = 0; i < count; i++) {
        CXCursor parameter = clang_Cursor_getArgument(method, (unsigned)i);
        e.unknown |= clang_isInvalidDeclaration(parameter);
        arguments[i] =
            (slot){written_type(method, parameter), clang_Cursor_getObjCDeclQualifiers(parameter)};
    }
    slot result = {clang_getCursorResultType(method), clang_Cursor_getObjCDeclQualifiers(method)};
    encode_signature(&e, method, result, arguments, count);
    g_free(arguments);
    prefer_libclang(&e, method);
    return finish(&e);
}

/* ---- Properties ---- */

/* Where "T...,R,N" ends its type. Only a struct or a union can hold a comma. */
static size_t type_end(const char *attributes) {
    size_t end = strlen(attributes);
    while (end > 0 && attributes[end - 1] != '}' && attributes[end - 1] != ')')
        end--;
    return end + strcspn(attributes + end, ",");
}

const char *rs_encode_property(rs_arena *arena, CXCursor property) {
    encoder e = begin(arena, property);
    append(&e, "T");
    encode(&e, clang_getCursorType(property), TOP | CLASS_NAMES);
    if (e.unknown)
        return finish(&e);
    g_autofree char *whole = rs_take_owned_string(clang_getDeclObjCTypeEncoding(property));
    size_t end = type_end(whole);
    if (e.hidden_parts)
        g_string_append_len(g_string_truncate(e.text, 0), whole, (gssize)end);
    append(&e, whole + end + (g_str_has_prefix(whole + end, ",?") ? 2 : 0));
    return finish(&e);
}

const char *rs_encode_accessor(rs_arena *arena, CXCursor property, bool setter) {
    encoder e = begin(arena, property);
    slot value = {clang_getCursorType(property), 0}, nothing = {{.kind = CXType_Invalid}, 0};
    if (clang_getCanonicalType(value.type).kind == CXType_Atomic)
        value.type = clang_Type_getValueType(rs_shape_of(value.type));
    encode_signature(&e, property, setter ? nothing : value, &value, setter);
    if (e.hidden_parts && !e.unknown) {
        g_autofree char *whole = rs_take_owned_string(clang_getDeclObjCTypeEncoding(property));
        encoder own = begin(arena, property);
        encode(&own, value.type, TOP);
        whole[type_end(whole)] = '\0';
        g_string_replace(e.text, finish(&own), whole + 1, 1);
    }
    return finish(&e);
}
