/* One parse of a source file: its declarations, its errors, and whose each of its files is. */
#ifndef RS_READ_SOURCE_PARSE_PARSED_H
#define RS_READ_SOURCE_PARSE_PARSED_H

#include "read/clang/cursors.h"
#include "read/source/parse/head.h"

typedef enum {
    RS_FROM_SDK,
    RS_FROM_USER,
    RS_FROM_REPAIR /* declared by this program, in place of what it could not find */
} rs_provenance;

typedef struct {
    const char *path; /* the model's */
    rs_provenance provenance;
    char *identity;
    bool precompiled;
    /* For a file that was read as text. */
    CXFile handle;
    const char *name;           /* as clang has it */
    const rs_head_piece *piece; /* that led to it; NULL if the source did */
    bool unforeseen;            /* it is the user's, and the look at the imports missed it */

    const char *text; /* loaded by rs_parsed_text() */
} rs_parsed_file;

typedef struct {
    char *message, *category;
    CXSourceLocation location;
} rs_parse_error;

typedef struct rs_parsed {
    rs_model *model;
    CXTranslationUnit unit;
    rs_parsed_file *source; /* the main file */
    GArray *declarations;   /* CXCursor: those at file scope that are not precompiled */
    GArray *errors;         /* rs_parse_error; a precompiled one has no location */
    /* The first error in a header that is not the user's, with its place. Such errors mostly mean
     * that libclang is older than the SDK, and are not among `errors`. */
    const char *sdk_error;
    bool has_sdk_nsobject;
    /* What is precompiled, as another translation unit that many sources share. Its `declarations`
     * lack the SDK's, but for extensions. NULL if nothing precompiled bears on this source. */
    struct rs_parsed *base;
    struct rs_base_entities *entities; /* of a base, once they have been read */

    RS_LIST(rs_parsed_file) read; /* the files that were read as text, in order */
    rs_names included;            /* the names that directives gave, also through macros */
    rs_arena *arena;
    GHashTable *error_lines;         /* "12 path" */
    GHashTable *by_handle, *by_path; /* to rs_parsed_file; the second by its identity */
    GHashTable *categories;          /* class name to GArray of CXCursor */
} rs_parsed;

#define RS_EACH_ERROR(item, parsed)                                                                \
    for (const rs_parse_error *(item) = (const rs_parse_error *)(void *)(parsed)->errors->data;    \
         (item) &&                                                                                 \
         (item) < (const rs_parse_error *)(void *)(parsed)->errors->data + (parsed)->errors->len;  \
         (item)++)

/* Both take over `unit`. `pieces` maps the path of each piece that was read to its rs_head_piece.
 * `own` maps the identity of each file of the user's to its path; the second makes its own model.
 */
rs_parsed *rs_parsed_new(rs_model *model, CXTranslationUnit unit, rs_parsed *base,
                         const rs_head *head, GHashTable *pieces);
rs_parsed *rs_parsed_from_precompiled(CXTranslationUnit unit, GHashTable *own);
void rs_parsed_free(rs_parsed *parsed);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(rs_parsed, rs_parsed_free)

/* The file in which `location` stands or its macro is used. One with no path if there is none. */
rs_parsed_file *rs_parsed_file_at(rs_parsed *parsed, CXSourceLocation location);
rs_provenance rs_provenance_of(rs_parsed *parsed, CXCursor cursor);

/* Ends with NUL. "" for a place that is in no file. */
const char *rs_parsed_text(rs_parsed *parsed, rs_parsed_file *file);

/* `parsed` is an rs_parsed. */
rs_location rs_parsed_locate(CXSourceRange range, void *parsed);

/* Whether no declaration of the error's file comes before it. */
bool rs_error_opens_file(rs_parsed *parsed, const rs_parse_error *error);

/* Whether there is an error on one of its lines. */
bool rs_parsed_holds_error(const rs_parsed *parsed, rs_location place);

/* The @interface declarations of the class's categories and extensions, in order: an array of
 * CXCursor to unref. Precompiled ones belong to another translation unit. */
GArray *rs_parsed_categories(rs_parsed *parsed, const char *class_name);

/* The @interface that an @implementation of a class or category belongs to. Where the text has
 * none, it is one that clang made up, for which rs_interface_is_implied() holds. */
CXCursor rs_interface_of(CXCursor implementation);
bool rs_interface_is_implied(CXCursor implementation);

/* The reference to a category's class, and the definition of an @interface's superclass. Null
 * cursors where there is none. */
CXCursor rs_class_of(CXCursor category);
CXCursor rs_superclass_of(CXCursor interface);

#endif
