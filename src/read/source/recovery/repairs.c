/* The guesses that have been made for one source, and the prelude that declares them. Whatever it
 * declares has a type that the model shows as null, so a wrong guess can lose but not invent. */
#include "read/source/recovery/repairs.h"

#include "read/clang/types.h"
#include "read/source/parse/text.h"
#include "read/source/recovery/messages.h"
#include "read/source/standin.h"
#include "toolchain/modules.h"

#include <string.h>

struct rs_repairs {
    bool standin;
    bool has_nsobject;  /* the SDK's, so the prelude can import it too */
    GPtrArray *imports; /* directives */
    GPtrArray *guesses; /* rs_guess, in the order met */
    GHashTable *by_key;
};

static void free_guess(gpointer guess) {
    g_free(((rs_guess *)guess)->name);
    g_free(guess);
}

rs_repairs *rs_repairs_new(bool standin) {
    rs_repairs *repairs = g_new0(rs_repairs, 1);
    repairs->standin = standin;
    repairs->imports = g_ptr_array_new_with_free_func(g_free);
    repairs->guesses = g_ptr_array_new_with_free_func(free_guess);
    repairs->by_key = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    return repairs;
}

void rs_repairs_free(rs_repairs *repairs) {
    g_ptr_array_unref(repairs->imports);
    g_ptr_array_unref(repairs->guesses);
    g_hash_table_unref(repairs->by_key);
    g_free(repairs);
}

/* ---- Imports that the source leaves to a prefix header, a module or a missing header ---- */

/* Takes over `lines`. */
static bool add_import(rs_repairs *repairs, char *lines) {
    bool is_new = !g_ptr_array_find_with_equal_func(repairs->imports, lines, g_str_equal, NULL);
    if (is_new)
        g_ptr_array_add(repairs->imports, lines);
    else
        g_free(lines);
    return is_new;
}

/* An `@import M;` that was not replaced before the parse, such as one that a macro wrote. */
static bool import_module(rs_repairs *repairs, const char *directive) {
    const char *name = rs_skip_blank(rs_skip_word(directive + (*directive == '@')));
    const char *end = rs_skip_word(name);
    while (*end == '.')
        end = rs_skip_word(end + 1);
    g_autofree char *module = g_strndup(name, (gsize)(end - name));
    return add_import(repairs, rs_imports_for_module(module));
}

/* The first stand-in header that mentions each identifier. */
static GHashTable *standin_words(void) {
    static GHashTable *words;
    if (words)
        return words;
    words = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    for (size_t i = rs_standin_header_count; i-- > 0;) {
        const rs_standin_header *header = &rs_standin_headers[i];
        for (const char *at = rs_skip_blank(header->text); *at; at = rs_skip_blank(at)) {
            g_hash_table_insert(words, rs_identifier_at(at), (gpointer)header->path);
            at = rs_skip_token(at);
        }
    }
    return words;
}

static const char *header_for(const rs_repairs *repairs, const char *name) {
    static const char *const plain_names[] = {"BOOL", "YES", "NO", "nil", "NULL", "IMP", NULL};
    bool is_sdk_name =
        rs_has_sdk_prefix(name) || strchr(name + 1, '_') || g_strv_contains(plain_names, name);
    const char *header = is_sdk_name ? g_hash_table_lookup(standin_words(), name) : NULL;
    if (!header || strstr(header, "Kit/") || strstr(header, "Quartz") || strstr(header, "runtime"))
        return header;
    return repairs->has_nsobject && !repairs->standin ? NULL : "Foundation/Foundation.h";
}

/* ---- Names ---- */

static void add_own_declarations(GArray *cursors, rs_parsed *parsed, const GArray *declarations) {
    RS_EACH_CURSOR (cursor, declarations) {
        if (rs_provenance_of(parsed, *cursor) != RS_FROM_USER)
            continue;
        g_array_append_val(cursors, *cursor);
        g_autoptr(GArray) constants =
            cursor->kind == CXCursor_EnumDecl ? rs_children(*cursor) : NULL;
        if (constants)
            g_array_append_vals(cursors, constants->data, constants->len);
    }
}

/* The kind of cursor by which the source's own files declare each name. */
static GHashTable *declared_names(rs_parsed *parsed, bool with_values, bool *own_foundation) {
    GHashTable *names = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    g_autoptr(GArray) cursors = g_array_new(false, false, sizeof(CXCursor));
    if (parsed->base)
        add_own_declarations(cursors, parsed, parsed->base->declarations);
    add_own_declarations(cursors, parsed, parsed->declarations);
    RS_EACH_CURSOR (cursor, cursors) {
        enum CXCursorKind kind = cursor->kind;
        bool is_class = kind == CXCursor_ObjCInterfaceDecl || kind == CXCursor_ObjCClassRef;
        bool is_value = kind == CXCursor_EnumConstantDecl || kind == CXCursor_FunctionDecl ||
                        kind == CXCursor_VarDecl;
        /* clang's reading of an unknown type or macro can be a function or a variable too. */
        if (is_value ? !with_values && kind != CXCursor_EnumConstantDecl
                     : !is_class && kind != CXCursor_TypedefDecl)
            continue;
        char *name = rs_take_owned_string(clang_getCursorSpelling(*cursor));
        *own_foundation |= kind == CXCursor_ObjCInterfaceDecl && g_str_has_prefix(name, "NS") &&
                           g_hash_table_contains(standin_words(), name);
        if (kind != CXCursor_ObjCClassRef || !g_hash_table_contains(names, name))
            g_hash_table_insert(names, name, GUINT_TO_POINTER(kind));
        else
            g_free(name);
    }
    return names;
}

/* A name that the source does declare, further down, must not be declared otherwise. */
static bool fits_source(rs_guess *guess, GHashTable *declared) {
    enum CXCursorKind kind = GPOINTER_TO_UINT(g_hash_table_lookup(declared, guess->name));
    if (!kind || guess->kind >= RS_GUESS_PROTOCOL || guess->kind == RS_GUESS_RESULT_TYPE)
        return true;
    if (kind == CXCursor_ObjCClassRef && guess->kind == RS_GUESS_CLASS)
        return true;
    guess->kind = RS_GUESS_LATER_CLASS;
    return kind == CXCursor_ObjCClassRef || kind == CXCursor_ObjCInterfaceDecl;
}

static char *key_of(rs_guess_kind kind, const char *name) {
    int space = kind < RS_GUESS_PROTOCOL ? 0 : (int)MIN(kind, RS_GUESS_PROPERTY);
    return g_strdup_printf("%d %s", space, name);
}

const rs_guess *rs_repairs_guess_for(const rs_repairs *repairs, const char *name) {
    g_autofree char *key = key_of(RS_GUESS_CONSTANT, name);
    return g_hash_table_lookup(repairs->by_key, key);
}

/* Only the stand-in headers are known word for word. */
static bool may_be_in_sdk(const rs_repairs *repairs, const rs_guess *guess) {
    return !repairs->standin || g_hash_table_contains(standin_words(), guess->name);
}

static bool add_guess(rs_repairs *repairs, const rs_guess *guess) {
    g_autofree char *key = key_of(guess->kind, guess->name);
    rs_guess *known = g_hash_table_lookup(repairs->by_key, key);
    if (known) {
        bool stronger = guess->kind > known->kind && guess->basis != RS_NAMED_NEARBY;
        known->kind = stronger ? guess->kind : known->kind;
        known->basis = MIN(known->basis, guess->basis);
        bool is_due = known->can_wait && !guess->can_wait && guess->basis == RS_NAMED_BY_ERROR;
        known->can_wait &= !is_due;
        return (stronger && !guess->can_wait) || is_due;
    }
    if (guess->basis == RS_NAMED_AGAIN ||
        (guess->basis == RS_NAMED_NEARBY && may_be_in_sdk(repairs, guess)))
        return false;
    known = g_memdup2(guess, sizeof *guess);
    known->name = g_strdup(guess->name);
    g_ptr_array_add(repairs->guesses, known);
    g_hash_table_insert(repairs->by_key, g_steal_pointer(&key), known);
    return guess->basis == RS_NAMED_BY_ERROR && !guess->can_wait;
}

/* Without it, clang misreads a declaration, whose name then seems unknown too. */
static bool comes_first(const rs_guess *guess) {
    return guess->kind == RS_GUESS_RESULT_TYPE ||
           (guess->kind >= RS_GUESS_MACRO && guess->kind <= RS_GUESS_STATEMENT_MACRO);
}

/* clang takes a class whose @interface is in a missing header for a root class. */
static void guess_missing_interfaces(GArray *guesses, rs_parsed *parsed) {
    RS_EACH_CURSOR (cursor, parsed->declarations) {
        if (cursor->kind != CXCursor_ObjCImplementationDecl || !rs_interface_is_implied(*cursor) ||
            !clang_Cursor_isNull(
                rs_child_of_kind(rs_interface_of(*cursor), CXCursor_ObjCSuperClassRef)))
            continue;
        rs_guess guess = {rs_take_owned_string(clang_getCursorSpelling(*cursor)), RS_GUESS_CLASS};
        g_array_append_val(guesses, guess);
    }
}

/* `struct Name;` and `typedef struct Name *Ref;` mean it to be opaque. */
static bool is_declared_opaque(rs_parsed *parsed, CXCursor record) {
    CXSourceLocation name = clang_getCursorLocation(record);
    const char *text = rs_parsed_text(parsed, rs_parsed_file_at(parsed, name));
    const char *at = text + (*text ? rs_offset_of(name) : 0), *line = at;
    while (line > text && line[-1] != '\n')
        line--;
    return *rs_skip_blank(rs_skip_word(at)) == ';' || g_strstr_len(line, at - line, "typedef");
}

/* `struct Name *` is no error where nothing defines the struct, and is encoded as if that had no
 * members. It may be declared anywhere in a method's head, so the text is searched for it. */
static void guess_structs(GArray *guesses, rs_parsed *parsed, rs_parsed_file *file,
                          bool lacks_header) {
    const char *text = rs_parsed_text(parsed, file);
    for (const char *at = text; (at = strstr(at, "struct "));) {
        at = rs_skip_blank(at + strlen("struct"));
        CXCursor record = clang_getCanonicalCursor(clang_getCursorReferenced(
            clang_getCursor(parsed->unit, clang_getLocationForOffset(parsed->unit, file->handle,
                                                                     (unsigned)(at - text)))));
        if (record.kind != CXCursor_StructDecl ||
            !clang_Cursor_isNull(clang_getCursorDefinition(record)) ||
            rs_provenance_of(parsed, record) != RS_FROM_USER ||
            (!lacks_header && is_declared_opaque(parsed, record)))
            continue;
        rs_guess guess = {rs_take_owned_string(clang_getCursorSpelling(record)), RS_GUESS_STRUCT};
        g_array_append_val(guesses, guess);
    }
}

bool rs_repairs_learn(rs_repairs *repairs, rs_parsed *parsed, bool for_bodies) {
    bool learned = false, lacks_header = false, own_foundation = false;
    RS_EACH_ERROR (error, parsed) {
        rs_says says = rs_error_says(error);
        lacks_header |= says == RS_SAYS_MISSING_HEADER;
        learned |= says == RS_SAYS_MODULE_IMPORT &&
                   import_module(repairs, rs_text_at_error(parsed, error));
    }
    g_autoptr(GArray) guesses = rs_guess_names(parsed, for_bodies);
    bool lacks_structs = lacks_header || (repairs->standin && parsed->has_sdk_nsobject);
    RS_EACH (file, parsed->read)
        if (lacks_structs && !for_bodies && file->provenance == RS_FROM_USER)
            guess_structs(guesses, parsed, file, lacks_header);
    if (lacks_header)
        guess_missing_interfaces(guesses, parsed);
    if (guesses->len == 0)
        return learned;
    g_autoptr(GHashTable) declared = declared_names(parsed, for_bodies, &own_foundation);
    repairs->has_nsobject = parsed->has_sdk_nsobject;

    /* Imports go before all guesses: what seemed unknown may be in them. */
    rs_guess *all = (rs_guess *)(void *)guesses->data;
    for (guint i = 0; i < guesses->len && !own_foundation; i++) {
        bool is_sure = all[i].basis == RS_NAMED_BY_ERROR && all[i].kind <= RS_GUESS_PROTOCOL;
        const char *header = is_sure ? header_for(repairs, all[i].name) : NULL;
        learned |= header && add_import(repairs, g_strdup_printf("#import <%s>\n", header));
    }
    for (int first = true; first >= false && !learned; first--)
        for (guint i = 0; i < guesses->len; i++)
            if (comes_first(&all[i]) == first && fits_source(&all[i], declared))
                learned |= add_guess(repairs, &all[i]);
    return learned;
}

/* ---- The prelude ---- */

/* `$` stands for the name. Methods and properties are written apart. */
static const char *const patterns[] = {
    [RS_GUESS_CONSTANT] = "enum { $ = 0x7000 + __LINE__ };\n",
    [RS_GUESS_VARIABLE] = "extern " RS_UNKNOWN_RESULT " *$;\n",
    [RS_GUESS_FUNCTION] = "#ifdef __cplusplus\nid $(...);\n#endif\n",
    [RS_GUESS_LIKELY_CLASS] = "@interface $ : " RS_UNKNOWN_CLASS " @end\n",
    [RS_GUESS_TYPE] = "typedef " RS_UNKNOWN_TYPE " $;\n",
    [RS_GUESS_RESULT_TYPE] = "typedef " RS_UNKNOWN_TYPE " $;\n",
    [RS_GUESS_OBJECT_TYPE] = "typedef " RS_UNKNOWN_CLASS " *$;\n",
    [RS_GUESS_BLOCK_TYPE] = "typedef id $;\n",
    [RS_GUESS_CLASS] = "@interface $ : " RS_UNKNOWN_ANCESTOR " @end\n",
    [RS_GUESS_LATER_CLASS] = "@class $;\n",
    [RS_GUESS_MACRO] = "#ifndef $\n#define $\n#endif\n",
    [RS_GUESS_FUNCTION_MACRO] = "#ifndef $\n#define $(...)\n#endif\n",
    [RS_GUESS_ENUM_MACRO] = "#define $(type, name) " RS_UNKNOWN_TYPE " name; enum\n",
    [RS_GUESS_STATEMENT_MACRO] = "#define $(...) try {} @finally {}\n",
    [RS_GUESS_PROTOCOL] = "@protocol $;\n",
    [RS_GUESS_STRUCT] = "struct $ { " RS_UNKNOWN_TYPE " __rs_member; };\n",
    [RS_GUESS_METHOD] = "",
    [RS_GUESS_PROPERTY] = "",
    [RS_GUESS_BLOCK_PROPERTY] = "",
    [RS_GUESS_NUMBER_PROPERTY] = "",
};

static void append_guess(GString *prelude, const rs_guess *guess) {
    for (const char *at = patterns[guess->kind]; *at; at++)
        if (*at == '$')
            g_string_append(prelude, guess->name);
        else
            g_string_append_c(prelude, *at);
}

/* Dot syntax also takes a pair of plain methods. */
static void append_method(GString *prelude, const rs_guess *guess, char sign) {
    bool is_number = guess->kind == RS_GUESS_NUMBER_PROPERTY;
    g_string_append_printf(prelude, "%c (%s)%s;\n", sign,
                           is_number ? RS_UNKNOWN_TYPE : RS_UNKNOWN_RESULT " *", guess->name);
    if (guess->kind != RS_GUESS_METHOD)
        g_string_append_printf(prelude, "%c (void)set%c%s:(%s)x;\n", sign,
                               g_ascii_toupper(*guess->name), guess->name + 1,
                               guess->kind == RS_GUESS_BLOCK_PROPERTY ? "id" : RS_ANY_SCALAR);
}

/* Every class gets them, on both sides. */
static void append_methods(GString *prelude, const rs_repairs *repairs) {
    if (repairs->has_nsobject)
        g_string_append(prelude, "#import <Foundation/Foundation.h>\n");
    g_string_append(prelude, "#ifdef __cplusplus\ntypedef bool " RS_ANY_SCALAR ";\n"
                             "#else\ntypedef _Bool " RS_ANY_SCALAR ";\n#endif\n"
                             "@protocol __rs_methods\n");
    for (guint i = 0; i < repairs->guesses->len; i++) {
        const rs_guess *guess = repairs->guesses->pdata[i];
        for (const char *sign = "-+"; guess->kind >= RS_GUESS_METHOD && *sign; sign++)
            append_method(prelude, guess, *sign);
    }
    g_string_append(prelude, "@end\n@interface " RS_UNKNOWN_CLASS " (A) <__rs_methods> @end\n");
    if (repairs->has_nsobject)
        g_string_append(prelude, "@interface NSObject (__rs) <__rs_methods> @end\n");
}

char *rs_repairs_prelude(const rs_repairs *repairs) {
    if (repairs->imports->len == 0 && repairs->guesses->len == 0)
        return NULL;
    GString *prelude = g_string_new(NULL);
    for (guint i = 0; i < repairs->imports->len; i++)
        g_string_append(prelude, repairs->imports->pdata[i]);
    g_string_append(prelude, RS_UNKNOWN_PRELUDE
                    "@interface " RS_UNKNOWN_ANCESTOR " : " RS_UNKNOWN_CLASS " @end\n"
                    "@interface " RS_UNKNOWN_RESULT " : " RS_UNKNOWN_CLASS " @end\n");
    bool has_methods = false;
    for (guint i = 0; i < repairs->guesses->len; i++) {
        const rs_guess *guess = repairs->guesses->pdata[i];
        append_guess(prelude, guess);
        has_methods |= guess->kind >= RS_GUESS_METHOD;
    }
    if (has_methods)
        append_methods(prelude, repairs);
    return g_string_free(prelude, false);
}

GPtrArray *rs_repairs_names(const rs_repairs *repairs, bool for_bodies) {
    GPtrArray *names = g_ptr_array_new();
    for (guint i = 0; i < repairs->guesses->len; i++) {
        const rs_guess *guess = repairs->guesses->pdata[i];
        if (guess->for_bodies == for_bodies && guess->kind != RS_GUESS_LATER_CLASS &&
            guess->kind != RS_GUESS_METHOD && guess->basis == RS_NAMED_BY_ERROR)
            g_ptr_array_add(names, guess->name);
    }
    return names;
}
