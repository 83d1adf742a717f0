/* Small steps over the C interface of libclang, which both readers of text need. */
#include "read/clang/cursors.h"

#include "model/build.h"

#include <string.h>

static const char *const safety_flags[] = {
    "-w",
    "-Wno-everything", /* also the warnings that count as errors by default */
    "-ferror-limit=0",
    "-fno-spell-checking",
    ("-fbracket-depth=" G_STRINGIFY(RS_MAX_DEPTH)),
    "-Xclang",
    "-disable-pragma-debug-crash",
    "--cuda-path=/dev/null", /* or the driver searches the disk for GPU tools */
    "--rocm-path=/dev/null",
};

CXTranslationUnit rs_parse(const struct CXUnsavedFile *files, size_t count,
                           const char *const *flags, unsigned options) {
    CXIndex index = rs_libclang_index();
    if (!index)
        return NULL;
    g_autoptr(GPtrArray) arguments = g_ptr_array_new();
    for (; *flags; flags++)
        g_ptr_array_add(arguments, (gpointer)*flags);
    for (size_t i = 0; i < G_N_ELEMENTS(safety_flags); i++)
        g_ptr_array_add(arguments, (gpointer)safety_flags[i]);
    CXTranslationUnit unit = NULL;
    enum CXErrorCode error =
        clang_parseTranslationUnit2(index, files[0].Filename, (const char *const *)arguments->pdata,
                                    (int)arguments->len, (struct CXUnsavedFile *)files,
                                    (unsigned)count, options | CXTranslationUnit_KeepGoing, &unit);
    return error == CXError_Success ? unit : NULL;
}

static const char *characters(CXString text) {
    const char *bytes = clang_getCString(text);
    return bytes ? bytes : "";
}

const char *rs_take_string(rs_arena *arena, CXString text) {
    const char *copy = rs_copy(arena, characters(text));
    clang_disposeString(text);
    return copy;
}

char *rs_take_owned_string(CXString text) {
    char *copy = g_strdup(characters(text));
    clang_disposeString(text);
    return copy;
}

const char *rs_cursor_name(rs_arena *arena, CXCursor cursor) {
    return rs_take_string(arena, clang_getCursorSpelling(cursor));
}

char *rs_printed_head(CXCursor declaration) {
    CXPrintingPolicy policy = clang_getCursorPrintingPolicy(declaration);
    clang_PrintingPolicy_setProperty(policy, CXPrintingPolicy_TerseOutput, true);
    clang_PrintingPolicy_setProperty(policy, CXPrintingPolicy_SuppressInitializers, true);
    char *text = rs_take_owned_string(clang_getCursorPrettyPrinted(declaration, policy));
    clang_PrintingPolicy_dispose(policy);
    return text;
}

bool rs_cursor_starts_at_name(CXCursor cursor) {
    return clang_equalLocations(clang_getCursorLocation(cursor),
                                clang_getRangeStart(clang_getCursorExtent(cursor)));
}

bool rs_cursor_is_named(CXCursor cursor, const char *name) {
    CXString spelling = clang_getCursorSpelling(cursor);
    bool same = strcmp(characters(spelling), name) == 0;
    clang_disposeString(spelling);
    return same;
}

static enum CXChildVisitResult collect(CXCursor cursor, G_GNUC_UNUSED CXCursor parent,
                                       CXClientData children) {
    g_array_append_val(children, cursor);
    return CXChildVisit_Continue;
}

GArray *rs_children(CXCursor parent) {
    GArray *children = g_array_new(false, false, sizeof(CXCursor));
    clang_visitChildren(parent, collect, children);
    return children;
}

static enum CXChildVisitResult match_kind(CXCursor cursor, G_GNUC_UNUSED CXCursor parent,
                                          CXClientData data) {
    CXCursor *wanted = data;
    if (cursor.kind != wanted->kind)
        return CXChildVisit_Continue;
    *wanted = cursor;
    return CXChildVisit_Break;
}

CXCursor rs_child_of_kind(CXCursor parent, enum CXCursorKind kind) {
    CXCursor wanted = {.kind = kind};
    return clang_visitChildren(parent, match_kind, &wanted) ? wanted : clang_getNullCursor();
}

unsigned rs_offset_of(CXSourceLocation location) {
    unsigned offset = 0;
    clang_getFileLocation(location, NULL, NULL, NULL, &offset);
    return offset;
}

static bool first_token(CXTranslationUnit unit, CXSourceLocation at, CXToken *first) {
    CXToken *tokens = NULL;
    unsigned count = 0;
    clang_tokenize(unit, clang_getRange(at, at), &tokens, &count);
    if (count > 0)
        *first = tokens[0];
    clang_disposeTokens(unit, tokens, count);
    return count > 0;
}

char *rs_read_token(CXTranslationUnit unit, CXSourceLocation *at) {
    for (CXToken token; first_token(unit, *at, &token);) {
        *at = clang_getRangeEnd(clang_getTokenExtent(unit, token));
        if (clang_getTokenKind(token) != CXToken_Comment)
            return rs_take_owned_string(clang_getTokenSpelling(unit, token));
    }
    return g_strdup("");
}

CXSourceLocation rs_spelling_of(CXTranslationUnit unit, CXSourceLocation location) {
    CXToken token;
    return first_token(unit, location, &token) ? clang_getTokenLocation(unit, token) : location;
}

static void clear_token(gpointer token) {
    g_free(((rs_token *)token)->text);
}

GArray *rs_tokens(CXTranslationUnit unit, CXSourceRange range) {
    CXToken *raw = NULL;
    unsigned count = 0;
    clang_tokenize(unit, range, &raw, &count);
    GArray *tokens = g_array_sized_new(false, false, sizeof(rs_token), count);
    g_array_set_clear_func(tokens, clear_token);
    for (unsigned i = 0; i < count; i++) {
        if (clang_getTokenKind(raw[i]) == CXToken_Comment)
            continue;
        CXSourceRange extent = clang_getTokenExtent(unit, raw[i]);
        rs_token token = {rs_take_owned_string(clang_getTokenSpelling(unit, raw[i])),
                          clang_getTokenKind(raw[i]), rs_offset_of(clang_getRangeStart(extent)),
                          rs_offset_of(clang_getRangeEnd(extent))};
        g_array_append_val(tokens, token);
    }
    clang_disposeTokens(unit, raw, count);
    return tokens;
}

const char *rs_token_text(const GArray *tokens, size_t index) {
    return index < tokens->len ? g_array_index(tokens, rs_token, index).text : "";
}

size_t rs_closing_token(const GArray *tokens, size_t open) {
    size_t at = open;
    for (size_t depth = 0; at < tokens->len; at++) {
        const char *text = rs_token_text(tokens, at);
        if (strpbrk(text, "([{") == text)
            depth++;
        else if (strpbrk(text, ")]}") == text && --depth == 0)
            break;
    }
    return at;
}

const char *rs_join_tokens(rs_arena *arena, const GArray *tokens, size_t from, size_t to) {
    g_autoptr(GString) text = g_string_new(NULL);
    for (size_t i = from; i < to && i < tokens->len; i++) {
        const rs_token *token = &g_array_index(tokens, rs_token, i);
        if (i > from && token->start > token[-1].end)
            g_string_append_c(text, ' ');
        g_string_append(text, token->text);
    }
    return rs_copy(arena, text->str);
}
