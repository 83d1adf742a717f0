#include "read/source/recovery/repairs.h"

#include "abi/conventions.h"
#include "read/clang/types.h"
#include "read/source/parse/text.h"
#include "read/source/recovery/guesses.h"
#include "read/source/standin.h"

#include <string.h>

struct rs_repairs {
    bool standin;
    bool has_nsobject;  /* the SDK's, so the prelude can import it too */
    GPtrArray *imports; /* header names */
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

bool rs_is_module_error(const rs_parse_error *error) {
    return g_str_has_prefix(error->message, "use of '@import'");
}

char *rs_missing_header(rs_parsed *parsed, const rs_parse_error *error) {
    if (rs_is_module_error(error)) {
        const char *at = rs_text_at_error(parsed, error);
        g_autofree char *module = rs_word_at(rs_skip_blank(rs_skip_word(at + (*at == '@'))));
        return g_strdup_printf("%s/%s.h", module, module);
    }
    return g_str_has_suffix(error->message, "' file not found") ? rs_quoted_name(error->message)
                                                                : NULL;
}

static bool add_import(rs_repairs *repairs, const char *header) {
    if (!header || g_ptr_array_find_with_equal_func(repairs->imports, header, g_str_equal, NULL))
        return false;
    g_ptr_array_add(repairs->imports, g_strdup(header));
    return true;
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
            g_hash_table_insert(words, rs_word_at(at), (gpointer)header->path);
            at = rs_skip_token(at);
        }
    }
    return words;
}

static const char *header_for(const rs_repairs *repairs, const char *name) {
    static const char *const plain_names[] = {"BOOL", "YES", "NO", "nil", "NULL", "IMP", NULL};
    bool is_sdk_name = rs_sdk_prefix_length(name, strlen(name)) > 0 || strchr(name + 1, '_') ||
                       g_strv_contains(plain_names, name);
    const char *header = is_sdk_name ? g_hash_table_lookup(standin_words(), name) : NULL;
    if (!header || strstr(header, "Kit/") || strstr(header, "Quartz") || strstr(header, "runtime"))
        return header;
    return repairs->has_nsobject && !repairs->standin ? NULL : "Foundation/Foundation.h";
}

/* ---- Names ---- */

/* The kind of cursor by which the source's own files declare each name. */
static GHashTable *declared_names(rs_parsed *parsed, bool *own_foundation) {
    GHashTable *names = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    g_autoptr(GArray) cursors = g_array_new(false, false, sizeof(CXCursor));
    RS_EACH_CURSOR (cursor, parsed->declarations) {
        if (rs_provenance_of(parsed, *cursor) != RS_FROM_USER)
            continue;
        g_array_append_val(cursors, *cursor);
        g_autoptr(GArray) constants =
            cursor->kind == CXCursor_EnumDecl ? rs_children(*cursor) : NULL;
        if (constants)
            g_array_append_vals(cursors, constants->data, constants->len);
    }
    RS_EACH_CURSOR (cursor, cursors) {
        enum CXCursorKind kind = cursor->kind;
        bool is_class = kind == CXCursor_ObjCInterfaceDecl || kind == CXCursor_ObjCClassRef;
        if (!is_class && kind != CXCursor_TypedefDecl && kind != CXCursor_EnumConstantDecl)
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
    int space = kind < RS_GUESS_PROTOCOL ? ' ' : kind == RS_GUESS_PROTOCOL ? '<' : '.';
    return g_strdup_printf("%c%s", space, name);
}

bool rs_repairs_has_function_macro(const rs_repairs *repairs, const char *name) {
    g_autofree char *key = key_of(RS_GUESS_FUNCTION_MACRO, name);
    const rs_guess *guess = g_hash_table_lookup(repairs->by_key, key);
    return guess && guess->kind == RS_GUESS_FUNCTION_MACRO;
}

static bool add_guess(rs_repairs *repairs, const rs_guess *guess) {
    g_autofree char *key = key_of(guess->kind, guess->name);
    rs_guess *known = g_hash_table_lookup(repairs->by_key, key);
    if (known) {
        bool stronger = guess->kind > known->kind;
        known->kind = MAX(known->kind, guess->kind);
        return stronger;
    }
    if (guess->kind == RS_GUESS_OBJECT_TYPE || guess->kind == RS_GUESS_BLOCK_TYPE)
        return false;
    known = g_new(rs_guess, 1);
    *known = (rs_guess){g_strdup(guess->name), guess->kind, guess->for_bodies};
    g_ptr_array_add(repairs->guesses, known);
    g_hash_table_insert(repairs->by_key, g_steal_pointer(&key), known);
    return true;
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

static bool has_sdk_nsobject(rs_parsed *parsed) {
    RS_EACH_CURSOR (cursor, parsed->declarations)
        if (cursor->kind == CXCursor_ObjCInterfaceDecl && rs_cursor_is_named(*cursor, "NSObject"))
            return rs_provenance_of(parsed, *cursor) == RS_FROM_SDK;
    return parsed->has_precompiled;
}

bool rs_repairs_learn(rs_repairs *repairs, rs_parsed *parsed, bool for_bodies) {
    bool learned = false, lacks_header = false, own_foundation = false;
    RS_EACH_ERROR (error, parsed) {
        g_autofree char *header = rs_missing_header(parsed, error);
        lacks_header |= header != NULL;
        learned |= rs_is_module_error(error) && add_import(repairs, header);
    }
    g_autoptr(GArray) guesses = rs_guess_names(parsed, for_bodies);
    g_autoptr(GHashTable) declared = declared_names(parsed, &own_foundation);
    if (lacks_header)
        guess_missing_interfaces(guesses, parsed);
    repairs->has_nsobject = has_sdk_nsobject(parsed);

    /* Imports go before all guesses: what seemed unknown may be in them. */
    rs_guess *all = (rs_guess *)(void *)guesses->data;
    for (guint i = 0; i < guesses->len && !own_foundation; i++)
        learned |= add_import(repairs, header_for(repairs, all[i].name));
    for (int first = true; first >= false && !learned; first--)
        for (guint i = 0; i < guesses->len; i++)
            if (comes_first(&all[i]) == first && fits_source(&all[i], declared))
                learned |= add_guess(repairs, &all[i]);
    return learned;
}

/* ---- The prelude ---- */

/* `$` stands for the name. Properties are written apart. */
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
    [RS_GUESS_PROPERTY] = "",
    [RS_GUESS_NUMBER_PROPERTY] = "",
};

static void append_guess(GString *prelude, const rs_guess *guess) {
    for (const char *at = patterns[guess->kind]; *at; at++)
        if (*at == '$')
            g_string_append(prelude, guess->name);
        else
            g_string_append_c(prelude, *at);
}

/* Dot syntax also takes a pair of plain methods, on the class or on an instance. */
static void append_accessors(GString *prelude, const rs_repairs *repairs) {
    g_string_append(prelude, "@protocol __rs_accessors\n");
    for (guint i = 0; i < repairs->guesses->len; i++) {
        const rs_guess *guess = repairs->guesses->pdata[i];
        bool is_number = guess->kind == RS_GUESS_NUMBER_PROPERTY;
        for (const char *sign = "-+"; guess->kind >= RS_GUESS_PROPERTY && *sign; sign++)
            g_string_append_printf(prelude, "%c (%s)%s; %c (void)set%c%s:%sx;\n", *sign,
                                   is_number ? RS_UNKNOWN_TYPE : RS_UNKNOWN_RESULT " *",
                                   guess->name, *sign, g_ascii_toupper(*guess->name),
                                   guess->name + 1, is_number ? "(double)" : "");
    }
    g_string_append(prelude, "@end\n@interface " RS_UNKNOWN_CLASS " (A) <__rs_accessors> @end\n");
    if (repairs->has_nsobject)
        g_string_append(prelude, "#import <Foundation/Foundation.h>\n"
                                 "@interface NSObject (__rs) <__rs_accessors> @end\n");
}

char *rs_repairs_prelude(const rs_repairs *repairs) {
    if (repairs->imports->len == 0 && repairs->guesses->len == 0)
        return NULL;
    GString *prelude = g_string_new(NULL);
    for (guint i = 0; i < repairs->imports->len; i++)
        g_string_append_printf(prelude, "#import <%s>\n", (const char *)repairs->imports->pdata[i]);
    g_string_append(prelude, RS_UNKNOWN_PRELUDE
                    "@interface " RS_UNKNOWN_ANCESTOR " : " RS_UNKNOWN_CLASS " @end\n"
                    "@interface " RS_UNKNOWN_RESULT " : " RS_UNKNOWN_CLASS " @end\n");
    bool has_properties = false;
    for (guint i = 0; i < repairs->guesses->len; i++) {
        const rs_guess *guess = repairs->guesses->pdata[i];
        append_guess(prelude, guess);
        has_properties |= guess->kind >= RS_GUESS_PROPERTY;
    }
    if (has_properties)
        append_accessors(prelude, repairs);
    return g_string_free(prelude, false);
}

GPtrArray *rs_repairs_names(const rs_repairs *repairs, bool for_bodies) {
    GPtrArray *names = g_ptr_array_new();
    for (guint i = 0; i < repairs->guesses->len; i++) {
        const rs_guess *guess = repairs->guesses->pdata[i];
        if (guess->for_bodies == for_bodies && guess->kind != RS_GUESS_LATER_CLASS)
            g_ptr_array_add(names, guess->name);
    }
    return names;
}
