#include "read/source/recovery/undeclared_members.h"

#include "model/build.h"
#include "read/source/parse/text.h"
#include "read/source/recovery/guesses.h"

#include <string.h>

static const char *word_of(rs_arena *arena, const char *at) {
    return rs_copy_range(arena, at, (size_t)(rs_skip_word(at) - at));
}

/* ---- @synthesize and @dynamic ---- */

static bool has_ivar(const rs_class *class, const char *name) {
    RS_EACH (ivar, class->ivars)
        if (strcmp(ivar->name, name) == 0)
            return true;
    return false;
}

static bool has_method(const rs_class *class, const char *selector) {
    RS_EACH (method, class->members.instance_methods)
        if (strcmp(method->selector, selector) == 0)
            return true;
    return false;
}

static void add_storage(rs_arena *arena, rs_class *class, const rs_property *property) {
    rs_method getter = {.selector = property->getter,
                        .origin = RS_ORIGIN_SYNTHESIZED,
                        .location = property->location};
    if (!has_method(class, getter.selector))
        RS_APPEND(arena, class->members.instance_methods, RS_COPY(arena, &getter));
    if (has_ivar(class, property->ivar))
        return;
    rs_ivar *ivar = rs_ivar_new(arena, property->ivar);
    ivar->origin = RS_ORIGIN_SYNTHESIZED;
    ivar->location = property->location;
    /* The compiler sorts synthesized ivars by size, so this one may precede the others. */
    RS_EACH (other, class->ivars)
        if (other->origin == RS_ORIGIN_SYNTHESIZED)
            other->offset = RS_UNKNOWN;
    RS_APPEND(arena, class->ivars, ivar);
    class->ivars.unknown = false;
    class->instance_size = RS_UNKNOWN;
}

static void add_property(rs_parsed *parsed, rs_class *class, const rs_parse_error *error) {
    rs_model *model = parsed->model;
    const char *text = rs_parsed_text(parsed, rs_parsed_file_at(parsed, error->location));
    const char *name = text + (*text ? rs_offset_of(error->location) : 0), *keyword = name;
    while (keyword > text && *keyword != '@' && *keyword != ';' && *keyword != '(')
        keyword--;
    const char *next = rs_skip_blank(rs_skip_word(name));
    rs_property property = {
        .name = word_of(model->arena, name),
        .dynamic = g_str_has_prefix(keyword, "@dynamic"),
        .location = rs_parsed_locate(clang_getRange(error->location, error->location), parsed)};
    property.getter = property.name;
    if (g_str_has_prefix(keyword, "@synthesize")) {
        property.ivar =
            *next == '=' ? word_of(model->arena, rs_skip_blank(next + 1)) : property.name;
        add_storage(model->arena, class, &property);
    } else if (!property.dynamic) {
        return;
    }
    RS_APPEND(model->arena, class->members.properties, RS_COPY(model->arena, &property));
    class->members.properties.unknown = false;
}

void rs_add_undeclared_properties(rs_parsed *parsed) {
    g_autoptr(GHashTable) classes = g_hash_table_new(g_str_hash, g_str_equal);
    RS_EACH (class, parsed->model->classes)
        if (class->implemented)
            g_hash_table_insert(classes, (gpointer) class->name, class);
    RS_EACH_ERROR (error, parsed) {
        if (!g_str_has_prefix(error->message, "property implementation must have its declaration"))
            continue;
        g_autofree char *name = rs_quoted_name(error->message);
        rs_class *class = g_hash_table_lookup(classes, name);
        if (class)
            add_property(parsed, class, error);
    }
}

/* ---- SYNTHESIZE(name, setName) ---- */

/* "Class(Category) word", for each word in the arguments of a macro that nothing defines. */
static void note_arguments(rs_parsed *parsed, const rs_repairs *repairs, CXCursor category,
                           GHashTable *words) {
    CXSourceRange extent = clang_getCursorExtent(category);
    CXSourceLocation start = clang_getRangeStart(extent);
    const char *text = rs_parsed_text(parsed, rs_parsed_file_at(parsed, start));
    const char *end = text + rs_offset_of(clang_getRangeEnd(extent));
    const char *class_name = rs_cursor_name(parsed->model->arena, rs_class_of(category));
    const char *name = rs_cursor_name(parsed->model->arena, category);
    bool in_macro = false;
    for (const char *at = text + (*text ? rs_offset_of(start) : 0); *at && at < end;
         at = rs_skip_blank(rs_skip_token(at))) {
        g_autofree char *word = rs_word_at(at);
        if (in_macro && *word)
            g_hash_table_add(words, g_strdup_printf("%s(%s) %s", class_name, name, word));
        in_macro = in_macro ? *at != ')' : rs_repairs_has_function_macro(repairs, word);
    }
}

static void mark(const rs_category *category, const rs_properties *properties, GHashTable *words) {
    RS_EACH (property, *properties) {
        g_autofree char *key =
            g_strdup_printf("%s(%s) %s", category->class_name, category->name, property->name);
        property->in_unknown_macro = g_hash_table_contains(words, key);
    }
}

void rs_mark_properties_in_macros(rs_parsed *parsed, const rs_repairs *repairs) {
    g_autoptr(GHashTable) words = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    RS_EACH_CURSOR (cursor, parsed->declarations)
        if (cursor->kind == CXCursor_ObjCCategoryImplDecl)
            note_arguments(parsed, repairs, *cursor, words);
    RS_EACH (category, parsed->model->categories) {
        mark(category, &category->members.properties, words);
        mark(category, &category->members.class_properties, words);
    }
}
