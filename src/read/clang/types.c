/* What a libclang type is called, how large it is, and who owns a value of it. */
#include "read/clang/types.h"

#include "model/build.h"

#include <limits.h>
#include <string.h>

/* ---- Names ---- */

static bool is_dropped_qualifier(const char *word, size_t length) {
    static const char *const dropped[] = {"_Nonnull",         "_Nullable",          "__strong",
                                          "_Nullable_result", "_Null_unspecified",  "__weak",
                                          "__autoreleasing",  "__unsafe_unretained"};
    for (size_t i = 0; *word == '_' && i < G_N_ELEMENTS(dropped); i++)
        if (strlen(dropped[i]) == length && memcmp(dropped[i], word, length) == 0)
            return true;
    return false;
}

/* Each libclang has its own way to say "struct K::(unnamed at a.m:4:45)". Gives the end. */
static const char *skip_unnamed(const char *at) {
    const char *scope_end = at;
    while (rs_is_word_byte(*scope_end) || *scope_end == ':')
        scope_end++;
    if (scope_end > at && scope_end[-1] != ':')
        return NULL;
    if (!g_str_has_prefix(scope_end, "(unnamed ") && !g_str_has_prefix(scope_end, "(anonymous "))
        return NULL;
    for (const char *end = strchr(scope_end, ')'); end; end = strchr(end + 1, ')'))
        if (g_ascii_isdigit(end[-1]) && end[1] != ':')
            return end + 1;
    return NULL;
}

/* Appends a word, or for a dropped one closes the gap. Gives where to go on. */
static const char *append_word(GString *name, const char *word) {
    const char *end = word;
    while (rs_is_word_byte(*end))
        end++;
    if (!is_dropped_qualifier(word, (size_t)(end - word))) {
        g_string_append_len(name, word, end - word);
        return end;
    }
    bool after_space = name->len > 0 && name->str[name->len - 1] == ' ';
    bool after_sigil = name->len > 1 && strchr("*^", name->str[name->len - 2]);
    if (after_space && (*end != ' ' || after_sigil))
        g_string_truncate(name, name->len - 1);
    return end + (*end == ' ');
}

const char *rs_type_name(rs_arena *arena, CXType type) {
    g_autofree char *spelling = rs_take_owned_string(clang_getTypeSpelling(type));
    g_autoptr(GString) name = g_string_new(NULL);
    for (const char *at = spelling; *at;) {
        const char *unnamed_end = skip_unnamed(at);
        if (unnamed_end) {
            g_string_append(name, "{...}");
            at = unnamed_end;
        } else if (rs_is_word_byte(*at)) {
            at = append_word(name, at);
        } else if (at[0] == ' ' && at[1] == ' ') {
            at++;
        } else {
            g_string_append_c(name, *at++);
        }
    }
    /* C and C++ spell these differently. */
    g_string_replace(name, ")()", ")(void)", 0);
    if (g_str_has_prefix(name->str, "_Bool") && !rs_is_word_byte(name->str[strlen("_Bool")]))
        g_string_replace(name, "_Bool", "bool", 1);
    return rs_copy(arena, name->str);
}

/* ---- Structure ---- */

CXType rs_desugar(CXType type) {
    CXType canonical = clang_getCanonicalType(type);
    if (type.kind == CXType_Typedef)
        return clang_getTypedefDeclUnderlyingType(clang_getTypeDeclaration(type));
    if (type.kind == CXType_Attributed)
        return clang_Type_getModifiedType(type);
    if (type.kind == CXType_Elaborated)
        return clang_Type_getNamedType(type);
    return type.kind == canonical.kind ? (CXType){.kind = CXType_Invalid} : canonical;
}

CXType rs_shape_of(CXType type) {
    for (CXType next = rs_desugar(type); next.kind != CXType_Invalid; next = rs_desugar(type))
        type = next;
    return type;
}

bool rs_type_is_unknown(CXType type) {
    for (; type.kind != CXType_Invalid; type = rs_desugar(type)) {
        if (type.kind != CXType_Typedef && type.kind != CXType_Record && type.kind != CXType_Enum)
            continue;
        CXCursor declaration = clang_getTypeDeclaration(type);
        if (clang_isInvalidDeclaration(declaration) ||
            rs_cursor_is_named(declaration, RS_UNKNOWN_TYPE))
            return true;
        if (type.kind == CXType_Enum)
            return rs_type_is_unknown(clang_getEnumDeclIntegerType(declaration));
    }
    return false;
}

static enum CXChildVisitResult find_marker(CXCursor child, G_GNUC_UNUSED CXCursor parent,
                                           CXClientData unknown) {
    *(bool *)unknown =
        child.kind == CXCursor_ObjCSuperClassRef && rs_cursor_is_named(child, RS_UNKNOWN_CLASS);
    return child.kind == CXCursor_TemplateTypeParameter ? CXChildVisit_Continue
                                                        : CXChildVisit_Break;
}

bool rs_class_is_unknown(CXCursor interface) {
    bool unknown = false;
    clang_visitChildren(interface, find_marker, &unknown);
    return unknown || rs_cursor_is_named(interface, RS_UNKNOWN_CLASS);
}

static enum CXVisitorResult collect_field(CXCursor field, CXClientData fields) {
    g_array_append_val(fields, field);
    return CXVisit_Continue;
}

GArray *rs_fields(CXType record) {
    GArray *fields = g_array_new(false, false, sizeof(CXCursor));
    clang_Type_visitFields(record, collect_field, fields);
    return fields;
}

/* libclang shows a template's members, and not those of its instances. */
static GArray *members_of(CXType record) {
    CXCursor declaration = clang_getTypeDeclaration(record);
    CXCursor pattern = clang_getSpecializedCursorTemplate(declaration);
    return rs_children(clang_Cursor_isNull(pattern) ? declaration
                                                    : clang_getCursorDefinition(pattern));
}

static void add_parts(GArray *pending, CXType record) {
    g_autoptr(GArray) parts = rs_fields(record);
    g_autoptr(GArray) members = members_of(record);
    RS_EACH_CURSOR (member, members)
        if (member->kind == CXCursor_CXXBaseSpecifier)
            g_array_append_val(parts, *member);
    RS_EACH_CURSOR (part, parts) {
        CXType type = clang_getCursorType(*part);
        g_array_append_val(pending, type);
    }
}

/* Asks `test` of the type and of everything that a value of it holds in place. */
static bool any_part(CXType whole, bool (*test)(CXType)) {
    g_autoptr(GHashTable) seen = g_hash_table_new(NULL, NULL);
    g_autoptr(GArray) pending = g_array_new(false, false, sizeof(CXType));
    g_array_append_val(pending, whole);
    for (guint i = 0; i < pending->len; i++) {
        CXType type = g_array_index(pending, CXType, i), shape = rs_shape_of(type);
        CXType element = clang_getArrayElementType(shape);
        if (test(type))
            return true;
        if (element.kind != CXType_Invalid)
            g_array_append_val(pending, element);
        else if (shape.kind == CXType_Record &&
                 g_hash_table_add(seen, clang_getCanonicalType(shape).data[0]))
            add_parts(pending, shape);
    }
    return false;
}

int64_t rs_type_size(CXType type) {
    if (any_part(type, rs_type_is_unknown))
        return RS_UNKNOWN;
    if (clang_getCanonicalType(type).kind == CXType_IncompleteArray)
        return 0;
    long long size = clang_Type_getSizeOf(type);
    return size < 0 ? RS_UNKNOWN : size;
}

int64_t rs_pointer_size(CXTranslationUnit unit) {
    CXTargetInfo target = clang_getTranslationUnitTargetInfo(unit);
    int bits = clang_TargetInfo_getPointerWidth(target);
    clang_TargetInfo_dispose(target);
    return bits / CHAR_BIT;
}

/* ---- Ownership ---- */

bool rs_type_is_retainable(CXType type) {
    enum CXTypeKind kind = clang_getCanonicalType(type).kind;
    return kind == CXType_ObjCObjectPointer || kind == CXType_BlockPointer;
}

bool rs_type_is_class_object(CXType type) {
    CXType object = clang_getPointeeType(clang_getCanonicalType(type));
    g_autofree char *name =
        rs_take_owned_string(clang_getTypeSpelling(clang_Type_getObjCObjectBaseType(object)));
    return rs_type_is_retainable(type) && strcmp(name, "Class") == 0;
}

static rs_ownership qualifier_in(const char *text, size_t length) {
    if (g_strstr_len(text, (gssize)length, "__weak"))
        return RS_OWNERSHIP_WEAK;
    if (g_strstr_len(text, (gssize)length, "__unsafe_unretained"))
        return RS_OWNERSHIP_UNRETAINED;
    return g_strstr_len(text, (gssize)length, "__strong") ? RS_OWNERSHIP_STRONG : RS_OWNERSHIP_NONE;
}

/* libclang gives qualifiers only in the spelling: "__weak id", "K *__weak", "void (^__weak)(id)".
 * A block's own follow the last of the carets that precede the first closing parenthesis. */
rs_ownership rs_type_ownership(CXType type) {
    CXType whole = clang_getCanonicalType(type), element = whole;
    while (clang_getArrayElementType(element).kind != CXType_Invalid)
        element = clang_getArrayElementType(element);
    if (!rs_type_is_retainable(element))
        return RS_OWNERSHIP_NONE;
    g_autofree char *spelling = rs_take_owned_string(clang_getTypeSpelling(whole));
    const char *own = spelling;
    size_t angles = 0, length = 0;
    for (const char *at = spelling; *at && (angles > 0 || *at != ')'); at++) {
        angles += (size_t)((*at == '<') - (*at == '>'));
        if (angles == 0 && (*at == '^' || *at == '*'))
            own = at;
        length = (size_t)(at + 1 - own);
    }
    return qualifier_in(own, length);
}

static bool has_member(CXType type, bool (*test)(CXCursor)) {
    if (clang_getCanonicalType(type).kind != CXType_Record)
        return false;
    g_autoptr(GArray) members = members_of(clang_getCanonicalType(type));
    RS_EACH_CURSOR (member, members)
        if (test(*member))
            return true;
    return false;
}

static bool has_initializer(CXCursor field) {
    g_autofree char *text = rs_take_owned_string(clang_getCursorPrettyPrinted(field, NULL));
    return strstr(text, " = ") || g_str_has_suffix(text, "}");
}

static bool runs_at_construction(CXCursor member) {
    if (member.kind == CXCursor_Constructor)
        return clang_CXXConstructor_isDefaultConstructor(member) &&
               !clang_CXXMethod_isDefaulted(member);
    return member.kind == CXCursor_FieldDecl ? has_initializer(member)
                                             : clang_CXXMethod_isVirtual(member);
}

static bool runs_at_destruction(CXCursor member) {
    return member.kind == CXCursor_Destructor &&
           (!clang_CXXMethod_isDefaulted(member) || clang_CXXMethod_isVirtual(member));
}

static bool constructs(CXType type) {
    return has_member(type, runs_at_construction);
}

static bool destructs(CXType type) {
    rs_ownership ownership = rs_type_ownership(type);
    return ownership == RS_OWNERSHIP_STRONG || ownership == RS_OWNERSHIP_WEAK ||
           has_member(type, runs_at_destruction);
}

bool rs_type_needs_construction(CXType type) {
    return !clang_isPODType(type) && any_part(type, constructs);
}

bool rs_type_needs_destruction(CXType type) {
    return any_part(type, destructs);
}
