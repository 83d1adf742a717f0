/* libclang has no cursor for most attributes, so these are read from their tokens, or from the
 * declaration as clang prints it. */
#include "read/clang/attributes.h"

#include "model/build.h"

#include <string.h>

/* What a bare `aligned` asks for on Apple targets. */
enum { LARGEST_ALIGNMENT = 16 };

typedef struct {
    const char *name;
    CXCursor found;
} search;

static bool is_spelled(CXCursor attribute, const char *name) {
    CXSourceLocation start = clang_getCursorLocation(attribute);
    g_autofree char *token = rs_read_token(clang_Cursor_getTranslationUnit(attribute), &start);
    const char *word = token + strspn(token, "_");
    return g_str_has_prefix(word, name) &&
           (!word[strlen(name)] || strcmp(word + strlen(name), "__") == 0);
}

/* Attributes come before a declaration's other children. */
static enum CXChildVisitResult match(CXCursor child, G_GNUC_UNUSED CXCursor parent,
                                     CXClientData data) {
    search *wanted = data;
    if (!clang_isAttribute(child.kind))
        return CXChildVisit_Break;
    if (child.kind != CXCursor_UnexposedAttr || !is_spelled(child, wanted->name))
        return CXChildVisit_Continue;
    wanted->found = child;
    return CXChildVisit_Break;
}

static CXCursor find_attribute(CXCursor declaration, const char *name) {
    search wanted = {name, clang_getNullCursor()};
    if (clang_Cursor_hasAttrs(declaration))
        clang_visitChildren(declaration, match, &wanted);
    return wanted.found;
}

bool rs_has_attribute(CXCursor declaration, const char *name) {
    return !clang_Cursor_isNull(find_attribute(declaration, name));
}

/* The symbol holds the name even where macros put it together. */
static const char *name_in_symbol(rs_arena *arena, CXCursor class) {
    CXStringSet *symbols = clang_Cursor_getObjCManglings(class);
    if (!symbols)
        return NULL;
    const char *prefix_end =
        symbols->Count > 0 ? strstr(clang_getCString(symbols->Strings[0]), "_$_") : NULL;
    const char *name = prefix_end ? rs_copy(arena, prefix_end + strlen("_$_")) : NULL;
    clang_disposeStringSet(symbols);
    return name;
}

const char *rs_runtime_name(rs_arena *arena, CXCursor declaration) {
    CXCursor attribute = find_attribute(declaration, "objc_runtime_name");
    if (clang_Cursor_isNull(attribute))
        return NULL;
    const char *name = name_in_symbol(arena, declaration);
    if (name)
        return name;
    g_autoptr(GArray) tokens =
        rs_tokens(clang_Cursor_getTranslationUnit(attribute), clang_getCursorExtent(attribute));
    /* The string is the attribute's argument, or else that of the macro which ends the range. */
    const char *literal = rs_token_text(tokens, 2);
    if (*literal != '"')
        literal = rs_token_text(tokens, tokens->len - 2);
    return *literal == '"' ? rs_copy_range(arena, literal + 1, strlen(literal) - 2) : NULL;
}

/* From the declaration as clang prints it, with macros expanded: `aligned(16)`, `_Alignas(16)`. */
static int64_t requested_alignment(CXCursor field) {
    g_autofree char *text = rs_take_owned_string(clang_getCursorPrettyPrinted(field, NULL));
    static const char *const spellings[] = {"((aligned", "_Alignas", "alignas"};
    for (size_t i = 0; i < G_N_ELEMENTS(spellings); i++) {
        const char *at = g_strrstr(text, spellings[i]);
        if (!at)
            continue;
        at += strlen(spellings[i]);
        if (*at != '(')
            return LARGEST_ALIGNMENT;
        char *end = NULL;
        int64_t value = g_ascii_strtoll(at + strspn(at, "("), &end, 0);
        return value > 0 && end[strspn(end, "UL")] == ')' ? value : RS_UNKNOWN;
    }
    return RS_UNKNOWN;
}

int64_t rs_field_alignment(CXCursor field) {
    CXType type = clang_getCursorType(field);
    int64_t natural = clang_Type_getAlignOf(type);
    if (natural <= 0)
        return RS_UNKNOWN;
    if (!clang_Cursor_hasAttrs(field))
        return natural;
    if (!clang_Cursor_isNull(rs_child_of_kind(field, CXCursor_PackedAttr)))
        natural = 1;
    if (clang_Cursor_isNull(rs_child_of_kind(field, CXCursor_AlignedAttr)))
        return natural;
    int64_t requested = requested_alignment(field);
    return requested == RS_UNKNOWN ? RS_UNKNOWN : MAX(natural, requested);
}

const char *rs_field_name(rs_arena *arena, CXCursor field) {
    const char *name = rs_cursor_name(arena, field);
    /* Newer versions say "S::(anonymous union at a.m:4:60)". */
    return *name && !strchr(name, '(') ? name : NULL;
}
