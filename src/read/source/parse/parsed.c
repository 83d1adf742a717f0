#include "read/source/parse/parsed.h"

#include "model/build.h"
#include "read/source/parse/settings.h"
#include "read/source/parse/text.h"

#include <string.h>

typedef struct {
    rs_parsed *parsed;
    GHashTable *own;
} listing;

static rs_parsed_file *add_file(rs_parsed *parsed, CXFile handle, GHashTable *own) {
    g_autofree char *name = rs_take_owned_string(clang_getFileName(handle));
    char *key = g_canonicalize_filename(name, NULL);
    const char *shown = own ? g_hash_table_lookup(own, key) : NULL;
    rs_parsed_file *file = g_hash_table_lookup(parsed->by_path, key);
    if (file) {
        g_free(key);
    } else {
        file = g_new0(rs_parsed_file, 1);
        file->handle = handle;
        file->path = rs_copy(parsed->model->arena, shown ? shown : name);
        file->provenance = shown ? RS_FROM_USER : RS_FROM_SDK;
        file->precompiled = !own;
        g_hash_table_insert(parsed->by_path, key, file);
    }
    g_hash_table_insert(parsed->by_handle, handle, file);
    return file;
}

rs_parsed_file *rs_parsed_file_at(rs_parsed *parsed, CXSourceLocation location) {
    static rs_parsed_file nowhere = {.text = ""};
    CXFile handle = NULL;
    clang_getFileLocation(location, &handle, NULL, NULL, NULL);
    if (!handle)
        return &nowhere;
    rs_parsed_file *file = g_hash_table_lookup(parsed->by_handle, handle);
    return file ? file : add_file(parsed, handle, NULL);
}

rs_provenance rs_provenance_of(rs_parsed *parsed, CXCursor cursor) {
    return rs_parsed_file_at(parsed, clang_getCursorLocation(cursor))->provenance;
}

const char *rs_parsed_text(rs_parsed *parsed, rs_parsed_file *file) {
    if (!file->text)
        file->text = clang_getFileContents(parsed->unit, file->handle, NULL);
    return file->text ? file->text : "";
}

/* A header is the user's if -include names it, if it is in the input's folders, or if
 * a file of the user's names it other than in angle brackets. */
static bool is_users(rs_parsed *parsed, CXSourceLocation directive) {
    rs_parsed_file *importer = rs_parsed_file_at(parsed, directive);
    if (!importer->path)
        return true;
    return importer->provenance == RS_FROM_USER &&
           rs_parsed_text(parsed, importer)[rs_offset_of(directive)] != '<';
}

static bool is_system(CXTranslationUnit unit, CXFile handle) {
    return clang_Location_isInSystemHeader(clang_getLocation(unit, handle, 1, 1));
}

static void list_file(CXFile handle, CXSourceLocation *stack, unsigned depth, CXClientData data) {
    const listing *files = data;
    rs_parsed *parsed = files->parsed;
    if (g_hash_table_contains(parsed->by_handle, handle))
        return;
    rs_parsed_file *file = add_file(parsed, handle, files->own);
    g_autofree char *folder = g_path_get_dirname(file->path);
    if (strcmp(folder, RS_MEMORY_FOLDER) == 0)
        file->provenance = RS_FROM_REPAIR;
    else if (depth > 0 && is_users(parsed, *stack) && !is_system(parsed->unit, handle))
        file->provenance = RS_FROM_USER;
    parsed->sdk_files += file->provenance == RS_FROM_SDK;
}

static enum CXChildVisitResult list_declaration(CXCursor cursor, G_GNUC_UNUSED CXCursor parent,
                                                CXClientData declarations) {
    /* libclang 14 does not expose `extern "C"`. */
    if (cursor.kind == CXCursor_LinkageSpec || cursor.kind == CXCursor_UnexposedDecl)
        return CXChildVisit_Recurse;
    if (!clang_isPreprocessing(cursor.kind))
        g_array_append_val(declarations, cursor);
    return CXChildVisit_Continue;
}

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

rs_parsed *rs_parsed_new(rs_model *model, CXTranslationUnit unit, GHashTable *own) {
    rs_parsed *parsed = g_new(rs_parsed, 1);
    *parsed = (rs_parsed){
        .model = model,
        .unit = unit,
        .declarations = g_array_new(false, false, sizeof(CXCursor)),
        .errors = list_errors(unit),
        .error_lines = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL),
        .by_handle = g_hash_table_new(NULL, NULL),
        .by_path = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, g_free),
    };
    g_autofree char *name = rs_take_owned_string(clang_getTranslationUnitSpelling(unit));
    parsed->source = add_file(parsed, clang_getFile(unit, name), own);
    parsed->source->provenance = RS_FROM_USER;
    clang_getInclusions(unit, list_file, &(listing){parsed, own});
    clang_visitChildren(clang_getTranslationUnitCursor(unit), list_declaration,
                        parsed->declarations);
    RS_EACH_ERROR (error, parsed) {
        CXSourceLocation at = error->location;
        rs_location place = rs_parsed_locate(clang_getRange(at, at), parsed);
        g_hash_table_add(parsed->error_lines, line_key(place.file, place.line));
    }
    return parsed;
}

void rs_parsed_free(rs_parsed *parsed) {
    g_array_unref(parsed->declarations);
    g_array_unref(parsed->errors);
    g_hash_table_unref(parsed->error_lines);
    g_hash_table_unref(parsed->by_handle);
    g_hash_table_unref(parsed->by_path);
    clang_disposeTranslationUnit(parsed->unit);
    g_free(parsed);
}

static void position_of(rs_parsed *parsed, CXSourceLocation location, uint32_t *line,
                        uint32_t *column) {
    clang_getFileLocation(location, NULL, line, column, NULL);
    size_t mark = strlen(RS_BYTE_ORDER_MARK);
    if (*line == 1 && *column > mark &&
        strncmp(rs_parsed_text(parsed, rs_parsed_file_at(parsed, location)), RS_BYTE_ORDER_MARK,
                mark) == 0)
        *column -= (uint32_t)mark;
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
    RS_EACH_CURSOR (cursor, parsed->declarations)
        if (cursor->kind == CXCursor_ObjCCategoryDecl &&
            rs_cursor_is_named(rs_class_of(*cursor), class_name))
            g_array_append_val(categories, *cursor);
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
