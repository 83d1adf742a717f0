#include "read/source/code/bodies.h"

#include "abi/strings.h"
#include "model/build.h"
#include "read/source/code/associations.h"
#include "read/source/code/blocks.h"
#include "read/source/code/sends.h"
#include "read/source/code/wording.h"

#include <string.h>

typedef struct {
    rs_parsed *parsed;
    rs_model *model;
    rs_body *outermost;
    rs_locals locals;
    rs_associations associations;
    rs_blocks blocks;
} walker;

static rs_location locate(const walker *w, const rs_syntax *node) {
    return rs_parsed_locate(clang_getCursorExtent(node->cursor), w->parsed);
}

/* The spelling has the pieces joined, in quotes, and with C's escapes. */
static void read_string(const walker *w, rs_syntax *node, rs_body *body) {
    g_autofree char *spelling = rs_take_owned_string(clang_getCursorSpelling(node->cursor));
    g_autofree char *escaped = g_strndup(spelling + 1, strlen(spelling) - 2);
    /* g_strcompress() knows every escape but \a. */
    for (char *at = strchr(escaped, '\\'); at; at = strchr(at + 2, '\\'))
        at[1] = (char)(at[1] == 'a' ? '\a' : at[1]);
    g_autofree char *value = g_strcompress(escaped);
    rs_string string = {rs_copy(w->model->arena, value), .location = locate(w, node)};
    rs_measure_string(&string);
    RS_APPEND(w->model->arena, body->strings, RS_COPY(w->model->arena, &string));
    g_autoptr(GString) text = g_string_new(NULL);
    rs_append_string_literal(text, string.value);
    node->text = rs_copy(w->model->arena, text->str);
}

static void enter(walker *w, const rs_syntax *node) {
    if (node->cursor.kind == CXCursor_BlockExpr)
        rs_blocks_open(&w->blocks, node);
    rs_locals_declare(&w->locals, node, w->blocks.open->len);
}

static void leave(walker *w, rs_syntax *node) {
    enum CXCursorKind kind = node->cursor.kind;
    rs_body *body = rs_blocks_body(&w->blocks);
    body = body ? body : w->outermost;
    if (kind == CXCursor_BlockExpr) {
        node->is_global_block = rs_blocks_close(&w->blocks)->kind == RS_BLOCK_GLOBAL;
        node->text = "^{...}";
    } else if (kind == CXCursor_ObjCStringLiteral) {
        read_string(w, node, body);
    } else if (kind == CXCursor_VarDecl) {
        rs_locals_fold(&w->locals, node);
    } else if (kind == CXCursor_ObjCAutoreleasePoolStmt) {
        rs_location location = locate(w, node);
        RS_APPEND(w->model->arena, body->autorelease_pools, RS_COPY(w->model->arena, &location));
    }
    rs_read_sends(w->parsed, node, body);
    rs_associations_read(&w->associations, node, body);
    rs_blocks_note_use(&w->blocks, &w->locals, node);
}

static void walk(walker *w, rs_syntax *root) {
    for (rs_syntax *node = root->first; node;) {
        if (!node->inert)
            enter(w, node);
        if (node->first) {
            node = node->first;
            continue;
        }
        for (; node != root; node = node->parent) {
            if (!node->inert)
                leave(w, node);
            if (node->next)
                break;
        }
        node = node->next;
    }
}

rs_body *rs_read_source_body(rs_parsed *parsed, CXCursor declaration, const rs_block *owner,
                             bool arc) {
    rs_arena *memory = rs_arena_new();
    rs_syntax *root = rs_syntax_of(memory, declaration);
    walker w = {parsed, parsed->model, RS_NEW(parsed->model->arena, rs_body)};
    rs_locals_init(&w.locals, parsed);
    rs_associations_init(&w.associations, &w.locals);
    rs_blocks_init(&w.blocks, parsed, owner, arc);
    walk(&w, root);
    bool has_statements = root->last && clang_isStatement(root->last->cursor.kind);
    if (has_statements)
        rs_place_body(parsed, w.outermost, root->last);
    rs_associations_finish(&w.associations);
    rs_blocks_clear(&w.blocks);
    rs_locals_clear(&w.locals);
    rs_arena_free(memory);
    return has_statements ? w.outermost : NULL;
}
