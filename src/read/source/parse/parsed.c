/* Listing what a translation unit holds: its files and whose they are, its declarations, its
 * errors. */
#include "read/source/parse/parsed.h"

#include "base/text.h"
#include "model/build.h"
#include "read/source/parse/text.h"
#include "read/source/recovery/messages.h"
#include "read/source/standin.h"

#include <string.h>

/* ---- Files ---- */

static char *identity_of(CXFile handle, const char *name) {
    CXFileUniqueID id = {0};
    clang_getFileUniqueID(handle, &id);
    return id.data[1] ? rs_identity_of(id.data[0], id.data[1]) : g_strdup(name);
}

/* With no path to show, it is not the user's. */
static rs_parsed_file *add_file(rs_parsed *parsed, const char *identity, const char *name,
                                const char *shown) {
    rs_parsed_file *file = RS_NEW(parsed->arena, rs_parsed_file);
    g_autofree char *absolute = g_canonicalize_filename(name, NULL);
    g_autofree char *folder = g_path_get_dirname(absolute);
    file->identity = (char *)rs_copy_bytes(parsed->arena, identity);
    file->name = rs_copy_bytes(parsed->arena, name);
    file->path = rs_copy(parsed->model->arena, shown ? shown : absolute);
    file->provenance = strcmp(folder, RS_MEMORY_FOLDER) == 0 ? RS_FROM_REPAIR
                       : shown                               ? RS_FROM_USER
                                                             : RS_FROM_SDK;
    g_hash_table_insert(parsed->by_path, file->identity, file);
    return file;
}

/* A handle that has not been listed is of a precompiled file, here or in the base. */
rs_parsed_file *rs_parsed_file_at(rs_parsed *parsed, CXSourceLocation location) {
    static rs_parsed_file nowhere = {.text = ""};
    CXFile handle = NULL;
    clang_getFileLocation(location, &handle, NULL, NULL, NULL);
    rs_parsed_file *file = handle ? g_hash_table_lookup(parsed->by_handle, handle) : &nowhere;
    if (file)
        return file;
    g_autofree char *name = rs_take_owned_string(clang_getFileName(handle));
    g_autofree char *identity = identity_of(handle, name);
    file = g_hash_table_lookup(parsed->by_path, identity);
    if (!file && parsed->base)
        file = g_hash_table_lookup(parsed->base->by_path, identity);
    if (!file) {
        file = add_file(parsed, identity, name, NULL);
        file->precompiled = true;
    }
    g_hash_table_insert(parsed->by_handle, handle, file);
    return file;
}

rs_provenance rs_provenance_of(rs_parsed *parsed, CXCursor cursor) {
    return rs_parsed_file_at(parsed, clang_getCursorLocation(cursor))->provenance;
}

/* To find such a file, libclang would load the place of every precompiled macro use. */
static const char *precompiled_text(rs_arena *arena, const char *name) {
    for (size_t i = 0; g_str_has_prefix(name, RS_STANDIN_FOLDER) && i < rs_standin_header_count;
         i++)
        if (strcmp(name + strlen(RS_STANDIN_FOLDER "/"), rs_standin_headers[i].path) == 0)
            return rs_standin_headers[i].text;
    g_autofree char *text = NULL;
    size_t length = 0;
    return g_file_get_contents(name, &text, &length, NULL) ? rs_duplicate(arena, text, length + 1)
                                                           : "";
}

const char *rs_parsed_text(rs_parsed *parsed, rs_parsed_file *file) {
    if (!file->text && file->precompiled) {
        bool is_ours = g_hash_table_lookup(parsed->by_path, file->identity) == file;
        file->text = precompiled_text(is_ours ? parsed->arena : parsed->base->arena, file->name);
    } else if (!file->text) {
        file->text = clang_getFileContents(parsed->unit, file->handle, NULL);
    }
    return file->text ? file->text : "";
}

typedef struct {
    rs_parsed *parsed;
    const rs_head *head;
    GHashTable *pieces;
} listing;

/* A file of the user's names it other than in angle brackets, and it is no system header. */
static bool is_users(rs_parsed *parsed, CXFile handle, CXSourceLocation directive) {
    rs_parsed_file *importer = rs_parsed_file_at(parsed, directive);
    return importer->provenance == RS_FROM_USER &&
           rs_parsed_text(parsed, importer)[rs_offset_of(directive)] != '<' &&
           !clang_Location_isInSystemHeader(clang_getLocation(parsed->unit, handle, 1, 1));
}

/* Whose a file is depends on no later step, so that a layer says the same for every source. */
static void list_file(CXFile handle, CXSourceLocation *stack, unsigned depth, CXClientData data) {
    const listing *l = data;
    rs_parsed *parsed = l->parsed;
    if (g_hash_table_contains(parsed->by_handle, handle))
        return;
    g_autofree char *name = rs_take_owned_string(clang_getFileName(handle));
    g_autofree char *identity = identity_of(handle, name);
    const rs_head_piece *piece = g_hash_table_lookup(l->pieces, name);
    piece = piece || depth == 0 ? piece : rs_parsed_file_at(parsed, *stack)->piece;
    const rs_step *step = !piece        ? l->head->steps.items[l->head->steps.count - 1]
                          : piece->step ? piece->step
                                        : l->head->first;
    const char *shown = rs_step_own_path(step, identity);
    bool unforeseen = !shown && depth > 0 && !g_str_has_prefix(name, RS_MEMORY_FOLDER) &&
                      is_users(parsed, handle, *stack);
    rs_parsed_file *file = add_file(parsed, identity, name, unforeseen ? name : shown);
    file->handle = handle;
    file->piece = piece;
    file->unforeseen = unforeseen;
    g_hash_table_insert(parsed->by_handle, handle, file);
    RS_APPEND(parsed->arena, parsed->read, file);
}

/* ---- Declarations ---- */

static void index_category(rs_parsed *parsed, CXCursor category) {
    const char *name = rs_cursor_name(parsed->arena, rs_class_of(category));
    GArray *categories = g_hash_table_lookup(parsed->categories, name);
    if (!categories) {
        categories = g_array_new(false, false, sizeof(CXCursor));
        g_hash_table_insert(parsed->categories, (gpointer)name, categories);
    }
    g_array_append_val(categories, category);
}

static enum CXChildVisitResult list_declaration(CXCursor cursor, G_GNUC_UNUSED CXCursor parent,
                                                CXClientData data) {
    rs_parsed *parsed = data;
    /* libclang 14 does not expose `extern "C"`. */
    if (cursor.kind == CXCursor_LinkageSpec || cursor.kind == CXCursor_UnexposedDecl)
        return CXChildVisit_Recurse;
    if (cursor.kind == CXCursor_InclusionDirective)
        RS_APPEND(parsed->arena, parsed->included, rs_cursor_name(parsed->arena, cursor));
    if (clang_isPreprocessing(cursor.kind))
        return CXChildVisit_Continue;
    if (cursor.kind == CXCursor_ObjCCategoryDecl)
        index_category(parsed, cursor);
    if (cursor.kind == CXCursor_ObjCInterfaceDecl && rs_cursor_is_named(cursor, "NSObject"))
        parsed->has_sdk_nsobject = rs_provenance_of(parsed, cursor) == RS_FROM_SDK;
    bool is_base = !parsed->source;
    if (!is_base || (cursor.kind == CXCursor_ObjCCategoryDecl && rs_cursor_is_named(cursor, "")) ||
        rs_provenance_of(parsed, cursor) != RS_FROM_SDK)
        g_array_append_val(parsed->declarations, cursor);
    return CXChildVisit_Continue;
}

/* ---- Errors ---- */

static void clear_error(gpointer data) {
    rs_parse_error *error = data;
    g_free(error->message);
    g_free(error->category);
}

static GArray *list_errors(CXTranslationUnit unit) {
    GArray *errors = g_array_new(false, false, sizeof(rs_parse_error));
    g_array_set_clear_func(errors, clear_error);
    /* Asking the unit for each would build the whole set anew each time. */
    CXDiagnosticSet set = clang_getDiagnosticSetFromTU(unit);
    for (unsigned i = 0; i < clang_getNumDiagnosticsInSet(set); i++) {
        CXDiagnostic diagnostic = clang_getDiagnosticInSet(set, i);
        if (clang_getDiagnosticSeverity(diagnostic) < CXDiagnostic_Error)
            continue;
        rs_parse_error error = {rs_take_owned_string(clang_getDiagnosticSpelling(diagnostic)),
                                rs_take_owned_string(clang_getDiagnosticCategoryText(diagnostic)),
                                clang_getDiagnosticLocation(diagnostic)};
        g_array_append_val(errors, error);
    }
    return errors;
}

static char *line_key(const char *file, uint32_t line) {
    return g_strdup_printf("%u %s", line, file ? file : "");
}

bool rs_parsed_holds_error(const rs_parsed *parsed, rs_location place) {
    for (uint32_t line = place.line; parsed->errors->len > 0 && line <= place.end_line; line++) {
        g_autofree char *key = line_key(place.file, line);
        if (g_hash_table_contains(parsed->error_lines, key))
            return true;
    }
    return false;
}

static void sort_out_errors(rs_parsed *parsed) {
    for (guint i = parsed->errors->len; i-- > 0;) {
        rs_parse_error *error = &g_array_index(parsed->errors, rs_parse_error, i);
        const rs_parsed_file *file = rs_parsed_file_at(parsed, error->location);
        rs_location place =
            rs_parsed_locate(clang_getRange(error->location, error->location), parsed);
        /* An import that the head has taken over fails as if it were on the command line. */
        if (file->provenance == RS_FROM_REPAIR && file->piece && file->piece->step)
            error->location = clang_getNullLocation();
        g_hash_table_add(parsed->error_lines, line_key(place.file, place.line));
        if (file->provenance != RS_FROM_SDK || !file->path ||
            g_str_has_prefix(file->path, RS_MEMORY_FOLDER) || rs_is_about_import(error))
            continue;
        parsed->sdk_error =
            rs_format_text(parsed->arena, "%s:%u: %s", file->path, place.line, error->message);
        g_array_remove_index(parsed->errors, i);
    }
}

bool rs_error_opens_file(rs_parsed *parsed, const rs_parse_error *error) {
    rs_parsed_file *file = rs_parsed_file_at(parsed, error->location);
    const char *text = rs_parsed_text(parsed, file), *at = rs_skip_blank(text);
    const char *end = text + (*text ? rs_offset_of(error->location) : 0);
    while (at < end && *at && *at != ';' && *at != '@')
        at = rs_skip_blank(*at == '#' ? rs_skip_directive(at) : rs_skip_token(at));
    return at >= end;
}

/* ---- The whole ---- */

static rs_parsed *begin(rs_model *model, CXTranslationUnit unit, rs_parsed *base) {
    rs_parsed *parsed = g_new(rs_parsed, 1);
    *parsed = (rs_parsed){
        .model = model,
        .unit = unit,
        .declarations = g_array_new(false, false, sizeof(CXCursor)),
        .errors = list_errors(unit),
        .base = base,
        .arena = rs_arena_new(),
        .error_lines = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL),
        .by_handle = g_hash_table_new(NULL, NULL),
        .by_path = g_hash_table_new(g_str_hash, g_str_equal),
        .categories =
            g_hash_table_new_full(g_str_hash, g_str_equal, NULL, (GDestroyNotify)g_array_unref),
    };
    return parsed;
}

rs_parsed *rs_parsed_from_precompiled(CXTranslationUnit unit, GHashTable *own) {
    rs_parsed *parsed = begin(rs_model_new(), unit, NULL);
    GHashTableIter each;
    g_hash_table_iter_init(&each, own);
    for (gpointer identity, path; g_hash_table_iter_next(&each, &identity, &path);)
        add_file(parsed, identity, path, path)->precompiled = true;
    clang_visitChildren(clang_getTranslationUnitCursor(unit), list_declaration, parsed);
    return parsed;
}

rs_parsed *rs_parsed_new(rs_model *model, CXTranslationUnit unit, rs_parsed *base,
                         const rs_head *head, GHashTable *pieces) {
    rs_parsed *parsed = begin(model, unit, base);
    g_autofree char *name = rs_take_owned_string(clang_getTranslationUnitSpelling(unit));
    CXFile handle = clang_getFile(unit, name);
    g_autofree char *identity = identity_of(handle, name);
    parsed->source = add_file(parsed, identity, name, name);
    parsed->source->handle = handle;
    g_hash_table_insert(parsed->by_handle, handle, parsed->source);
    RS_APPEND(parsed->arena, parsed->read, parsed->source);
    clang_getInclusions(unit, list_file, &(listing){parsed, head, pieces});
    clang_visitChildren(clang_getTranslationUnitCursor(unit), list_declaration, parsed);
    sort_out_errors(parsed);
    return parsed;
}

void rs_parsed_free(rs_parsed *parsed) {
    g_array_unref(parsed->declarations);
    g_array_unref(parsed->errors);
    g_hash_table_unref(parsed->error_lines);
    g_hash_table_unref(parsed->by_handle);
    g_hash_table_unref(parsed->by_path);
    g_hash_table_unref(parsed->categories);
    rs_arena_free(parsed->arena);
    clang_disposeTranslationUnit(parsed->unit);
    g_free(parsed);
}

static void position_of(rs_parsed *parsed, CXSourceLocation location, uint32_t *line,
                        uint32_t *column) {
    clang_getFileLocation(location, NULL, line, column, NULL);
    if (*line == 1 && *column > 1)
        *column -= (uint32_t)rs_byte_order_mark_length(
            rs_parsed_text(parsed, rs_parsed_file_at(parsed, location)), *column - 1);
}

rs_location rs_parsed_locate(CXSourceRange range, void *parsed) {
    CXSourceLocation start = clang_getRangeStart(range), end = clang_getRangeEnd(range);
    const rs_parsed_file *file = rs_parsed_file_at(parsed, start);
    rs_location location = {0};
    if (!file->path || file->provenance == RS_FROM_REPAIR)
        return location;
    if (rs_parsed_file_at(parsed, end) != file || rs_offset_of(end) < rs_offset_of(start))
        end = start;
    location.file = file->path;
    position_of(parsed, start, &location.line, &location.column);
    position_of(parsed, end, &location.end_line, &location.end_column);
    return location;
}

GArray *rs_parsed_categories(rs_parsed *parsed, const char *class_name) {
    GArray *categories = g_array_new(false, false, sizeof(CXCursor));
    for (; parsed; parsed = parsed->base) {
        const GArray *more = g_hash_table_lookup(parsed->categories, class_name);
        if (more)
            g_array_prepend_vals(categories, more->data, more->len);
    }
    return categories;
}

CXCursor rs_interface_of(CXCursor implementation) {
    return clang_getCanonicalCursor(implementation);
}

bool rs_interface_is_implied(CXCursor implementation) {
    CXCursor interface = rs_interface_of(implementation);
    return clang_Cursor_isNull(interface) ||
           clang_equalLocations(clang_getCursorLocation(interface),
                                clang_getCursorLocation(implementation));
}

CXCursor rs_class_of(CXCursor category) {
    return rs_child_of_kind(category, CXCursor_ObjCClassRef);
}

CXCursor rs_superclass_of(CXCursor interface) {
    return clang_getCursorDefinition(rs_child_of_kind(interface, CXCursor_ObjCSuperClassRef));
}
