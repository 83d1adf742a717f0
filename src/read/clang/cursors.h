/* Parsing with libclang, and its cursors, strings and tokens. For one thread only. */
#ifndef RS_READ_CLANG_CURSORS_H
#define RS_READ_CLANG_CURSORS_H

#include "abi/conventions.h"
#include "read/clang/library.h"

#include <glib.h>
#include <rewrite-scan/model.h>

/* Parses files[0]; the others stand in for files on disk. `flags` ends with NULL, and `options`
 * are CXTranslationUnit_Flags. Errors never stop the parse, and warnings are off.
 * NULL if libclang crashed or refused the flags. Release with clang_disposeTranslationUnit().
 * With -nostdinc and an Apple -target, libclang looks at no other file. */
CXTranslationUnit rs_parse(const struct CXUnsavedFile *files, size_t count,
                           const char *const *flags, unsigned options);

/* Both dispose of `text`. Free the second's result with g_free(). */
const char *rs_take_string(rs_arena *arena, CXString text);
char *rs_take_owned_string(CXString text);

const char *rs_cursor_name(rs_arena *arena, CXCursor cursor);
bool rs_cursor_is_named(CXCursor cursor, const char *name);

/* The declaration as clang prints it, without members, body or initializer. To g_free(). */
char *rs_printed_head(CXCursor declaration);

/* True of what has no name of its own in the text: an unnamed struct, an implied accessor. */
bool rs_cursor_starts_at_name(CXCursor cursor);

/* An array of CXCursor. */
GArray *rs_children(CXCursor parent);
/* A null cursor if there is none. */
CXCursor rs_child_of_kind(CXCursor parent, enum CXCursorKind kind);

/* g_autoptr(GArray) children = rs_children(parent); RS_EACH_CURSOR (child, children) use(*child);
 */
#define RS_EACH_CURSOR(item, array)                                                                \
    for (const CXCursor *(item) = (const CXCursor *)(void *)(array)->data;                         \
         (item) && (item) < (const CXCursor *)(void *)(array)->data + (array)->len; (item)++)

/* The byte offset in its file; for text from a macro, that of the macro's use or argument. */
unsigned rs_offset_of(CXSourceLocation location);

/* The token that is spelled at or after `*at`, be it in a macro's definition; `*at` moves past it.
 * "" at the end of the file. Free with g_free(). */
char *rs_read_token(CXTranslationUnit unit, CXSourceLocation *at);

/* Where the token at `location` is spelled: the same place, unless a macro produced it. */
CXSourceLocation rs_spelling_of(CXTranslationUnit unit, CXSourceLocation location);

typedef struct {
    char *text;
    CXTokenKind kind;
    unsigned start, end; /* byte offsets */
} rs_token;

/* An array of rs_token: what is spelled in `range`, without comments. */
GArray *rs_tokens(CXTranslationUnit unit, CXSourceRange range);

/* "" past the end. */
const char *rs_token_text(const GArray *tokens, size_t index);

/* The index of the token that closes the bracket at `open`; failing that, the count. */
size_t rs_closing_token(const GArray *tokens, size_t open);

/* Tokens `from` up to `to`, with one space wherever the text has a gap. */
const char *rs_join_tokens(rs_arena *arena, const GArray *tokens, size_t from, size_t to);

#endif
