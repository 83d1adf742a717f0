/* What the text of a source shows, and a parse with repairs still gets wrong: members that only a
 * missing header declares, and the work of macros that nothing defines. */
#include "read/source/recovery/doubts.h"

#include "model/build.h"
#include "read/clang/types.h"
#include "read/source/parse/text.h"
#include "read/source/recovery/messages.h"

#include <stdlib.h>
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
    ivar->ownership = RS_OWNERSHIP_UNKNOWN;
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
        if (rs_error_says(error) != RS_SAYS_SYNTHESIZED_UNDECLARED)
            continue;
        g_autofree char *name = rs_error_subject(error);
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
        g_autofree char *word = rs_identifier_at(at);
        if (in_macro && *word)
            g_hash_table_add(words, g_strdup_printf("%s(%s) %s", class_name, name, word));
        const rs_guess *guess = *word ? rs_repairs_guess_for(repairs, word) : NULL;
        in_macro = in_macro ? *at != ')' : guess && guess->kind == RS_GUESS_FUNCTION_MACRO;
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
        if (!category->implemented)
            continue;
        mark(category, &category->members.properties, words);
        mark(category, &category->members.class_properties, words);
    }
}

/* ---- @strongify(self) ---- */

/* C takes an undefined `StrongSelf(self);` for a call, with no error. */
static bool is_undefined_strong_macro(rs_parsed *parsed, const char *text, const char *at) {
    g_autofree char *word = g_ascii_strdown(at, rs_skip_word(at) - at);
    if (!strstr(word, "strong") || *rs_skip_blank(rs_skip_word(at)) != '(')
        return false;
    CXCursor use = clang_getCursor(
        parsed->unit,
        clang_getLocationForOffset(parsed->unit, parsed->source->handle, (unsigned)(at - text)));
    return use.kind == CXCursor_DeclRefExpr &&
           clang_getCursorType(clang_getCursorReferenced(use)).kind == CXType_FunctionNoProto;
}

/* A macro may use or hide any variable, and a name that is not the SDK's may be an ivar, or a local
 * that a macro declares. */
static bool may_change_captures(const rs_repairs *repairs, const char *at) {
    g_autofree char *word = rs_identifier_at(at);
    const rs_guess *guess = *word ? rs_repairs_guess_for(repairs, word) : NULL;
    return guess && (guess->kind >= RS_GUESS_MACRO ||
                     (guess->kind <= RS_GUESS_FUNCTION && !rs_has_sdk_prefix(word)));
}

/* Where the source has such a name: the offsets, in order. */
static GArray *doubtful_places(rs_parsed *parsed, const rs_repairs *repairs) {
    GArray *offsets = g_array_new(false, false, sizeof(unsigned));
    const char *text = rs_parsed_text(parsed, parsed->source);
    for (const char *at = rs_skip_blank(text); *at; at = rs_skip_blank(rs_skip_token(at))) {
        unsigned offset = (unsigned)(at - text);
        if (rs_is_word_byte(*at) && (at == text || at[-1] != '.') &&
            (may_change_captures(repairs, at) || is_undefined_strong_macro(parsed, text, at)))
            g_array_append_val(offsets, offset);
    }
    return offsets;
}

/* For bsearch(): 0 if the offset lies between the two in `range`. */
static int compare_with_range(const void *range, const void *offset) {
    const unsigned *ends = range, at = *(const unsigned *)offset;
    return (at < ends[0]) - (at >= ends[1]);
}

void rs_doubt_captures(rs_parsed *parsed, const rs_repairs *repairs) {
    if (parsed->model->blocks.count == 0)
        return;
    g_autoptr(GArray) places = doubtful_places(parsed, repairs);
    RS_EACH (block, parsed->model->blocks) {
        rs_location at = block->location;
        if (places->len == 0 || g_strcmp0(at.file, parsed->source->path) != 0)
            continue;
        CXFile file = parsed->source->handle;
        unsigned range[] = {
            rs_offset_of(clang_getLocation(parsed->unit, file, at.line, at.column)),
            rs_offset_of(clang_getLocation(parsed->unit, file, at.end_line, at.end_column))};
        if (!bsearch(range, places->data, places->len, sizeof *range, compare_with_range))
            continue;
        block->captures.count = 0;
        block->captures.unknown = true;
        block->kind = block->kind == RS_BLOCK_STACK ? RS_BLOCK_STACK : RS_BLOCK_UNKNOWN;
    }
}

/* ---- __strong typeof(weakSelf) strongSelf ---- */

typedef struct {
    rs_parsed *parsed;
    GHashTable *ownerships; /* by variable_key() */
    GHashTable *seen;       /* expressions */
} variables;

/* One macro can declare several variables. */
static char *variable_key(const char *name, rs_location place) {
    return g_strdup_printf("%s %u:%u", name, place.line, place.column);
}

static enum CXChildVisitResult note_variable(CXCursor cursor, G_GNUC_UNUSED CXCursor parent,
                                             CXClientData data) {
    const variables *found = data;
    /* libclang visits the `a` of `a ?: b` three times. */
    if (clang_isExpression(cursor.kind) && !g_hash_table_add(found->seen, (gpointer)cursor.data[1]))
        return CXChildVisit_Continue;
    bool is_variable = cursor.kind == CXCursor_VarDecl || cursor.kind == CXCursor_ParmDecl;
    rs_ownership ownership =
        is_variable ? rs_type_ownership(clang_getCursorType(cursor)) : RS_OWNERSHIP_NONE;
    if (ownership != RS_OWNERSHIP_NONE) {
        g_autofree char *name = rs_take_owned_string(clang_getCursorSpelling(cursor));
        rs_location place = rs_parsed_locate(clang_getCursorExtent(cursor), found->parsed);
        g_hash_table_insert(found->ownerships, variable_key(name, place),
                            GINT_TO_POINTER(ownership));
    }
    return CXChildVisit_Recurse;
}

/* Without ARC, clang ignores `__strong`, and `__unsafe_unretained` leaves no trace in a type. */
void rs_restore_ownership(rs_parsed *with_arc) {
    static const rs_capture_kind kinds[] = {[RS_OWNERSHIP_STRONG] = RS_CAPTURE_STRONG,
                                            [RS_OWNERSHIP_WEAK] = RS_CAPTURE_WEAK,
                                            [RS_OWNERSHIP_UNRETAINED] = RS_CAPTURE_UNRETAINED};
    if (with_arc->model->blocks.count == 0)
        return;
    g_autoptr(GHashTable) ownerships = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    g_autoptr(GHashTable) seen = g_hash_table_new(NULL, NULL);
    RS_EACH_CURSOR (cursor, with_arc->declarations)
        if (rs_parsed_file_at(with_arc, clang_getCursorLocation(*cursor)) == with_arc->source)
            clang_visitChildren(*cursor, note_variable, &(variables){with_arc, ownerships, seen});
    RS_EACH (block, with_arc->model->blocks)
        RS_EACH (capture, block->captures) {
            g_autofree char *key = variable_key(capture->name, capture->location);
            rs_ownership ownership = GPOINTER_TO_INT(g_hash_table_lookup(ownerships, key));
            if (!ownership || !capture->ownership || capture->ownership >= G_N_ELEMENTS(kinds) ||
                g_strcmp0(capture->location.file, with_arc->source->path) != 0)
                continue;
            if (capture->kind == kinds[capture->ownership])
                capture->kind = kinds[ownership];
            capture->ownership = ownership;
        }
}
