/* Walks each of the user's methods and functions once, and hands every node to the files beside
 * this one: for its sends, its value, and what it makes a block capture. */
#include "read/source/code/definitions.h"

#include "abi/bodies.h"
#include "read/source/code/blocks.h"
#include "read/source/code/fingerprint.h"
#include "read/source/code/sends.h"
#include "read/source/code/values.h"
#include "read/source/code/wording.h"

/* ---- One body ---- */

typedef struct {
    rs_parsed *parsed;
    rs_body *outermost;
    bool has_statements; /* a variable's initializer has none, but its blocks do */
    rs_locals locals;
    rs_flow flow;
    rs_blocks blocks;
} walker;

static void enter(walker *w, rs_syntax *node) {
    if (node->cursor.kind == CXCursor_BlockExpr) {
        rs_blocks_open(&w->blocks, node);
        if (!w->has_statements && w->blocks.open->len == 1)
            w->flow.body = rs_blocks_body(&w->blocks);
    }
    rs_locals_declare(&w->locals, node, w->blocks.open->len);
    rs_values_enter(&w->flow, &w->locals, node);
}

static void leave(walker *w, rs_syntax *node) {
    enum CXCursorKind kind = node->cursor.kind;
    rs_arena *arena = w->parsed->model->arena;
    rs_body *body = rs_blocks_body(&w->blocks);
    body = body ? body : w->outermost;
    if (kind == CXCursor_BlockExpr) {
        node->is_global_block = rs_blocks_close(&w->blocks)->kind == RS_BLOCK_GLOBAL;
        node->text = "^{...}";
    } else if (kind == CXCursor_VarDecl) {
        rs_locals_fold(&w->locals, node);
    } else if (kind == CXCursor_ObjCAutoreleasePoolStmt) {
        rs_location location = rs_parsed_locate(clang_getCursorExtent(node->cursor), w->parsed);
        RS_APPEND(arena, body->autorelease_pools, RS_COPY(arena, &location));
    }
    rs_read_sends(w->parsed, node, body);
    rs_values_leave(&w->flow, &w->locals, node, body);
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

/* Adds its blocks to the model; `owner` holds only where they stand. NULL if `declaration` has no
 * statements. */
static rs_body *read_body(rs_parsed *parsed, CXCursor declaration, const rs_block *owner,
                          bool arc) {
    g_autoptr(rs_arena) memory = rs_arena_new();
    rs_syntax *root = rs_syntax_of(memory, declaration);
    rs_body *body = RS_NEW(parsed->model->arena, rs_body);
    walker w = {parsed, body, root->last && clang_isStatement(root->last->cursor.kind),
                .flow = {parsed->model->arena, memory, body, .without_arc = !arc}};
    rs_locals_init(&w.locals, parsed);
    rs_blocks_init(&w.blocks, parsed, owner, arc);
    walk(&w, root);
    rs_flow_finish(&w.flow);
    if (w.has_statements)
        rs_place_body(parsed, body, root->last);
    if (w.has_statements && owner->selector && !rs_parsed_holds_error(parsed, body->location))
        body->fingerprint = rs_source_fingerprint(&w.locals, root, arc);
    rs_blocks_clear(&w.blocks);
    rs_locals_clear(&w.locals);
    return w.has_statements ? body : NULL;
}

/* ---- The definitions of a file ---- */

typedef struct {
    rs_parsed *parsed;
    bool arc;
    GHashTable *methods; /* "-K(C) selector" to rs_method */
} reader;

static char *method_key(const rs_block *place) {
    return g_strdup_printf("%c%s(%s) %s", place->class_method ? '+' : '-', place->class_name,
                           place->category ? place->category : "", place->selector);
}

static void index_methods(const reader *r, const rs_members *members, rs_block place) {
    for (int side = 0; side < 2; side++) {
        place.class_method = side;
        RS_EACH (method, *(side ? &members->class_methods : &members->instance_methods)) {
            place.selector = method->selector;
            g_hash_table_insert(r->methods, method_key(&place), method);
        }
    }
}

static void read_method(const reader *r, CXCursor cursor, CXCursor implementation) {
    rs_model *model = r->parsed->model;
    bool in_category = implementation.kind == CXCursor_ObjCCategoryImplDecl;
    CXCursor class = in_category ? rs_class_of(implementation) : implementation;
    rs_block place = {.class_name = rs_cursor_name(model->arena, class),
                      .category = in_category ? rs_cursor_name(model->arena, implementation) : NULL,
                      .selector = rs_cursor_name(model->arena, cursor),
                      .class_method = cursor.kind == CXCursor_ObjCClassMethodDecl};
    g_autofree char *key = method_key(&place);
    rs_method *method = g_hash_table_lookup(r->methods, key);
    if (method && method->origin != RS_ORIGIN_SYNTHESIZED && !method->body)
        method->body = read_body(r->parsed, cursor, &place, r->arc);
}

/* Also a variable, whose initializer may hold blocks. */
static void read_function(const reader *r, CXCursor cursor) {
    rs_model *model = r->parsed->model;
    size_t blocks = model->blocks.count;
    rs_block place = {.function = rs_cursor_name(model->arena, cursor)};
    rs_body *body = read_body(r->parsed, cursor, &place, r->arc);
    if (!body || (!rs_body_uses_runtime(body) && model->blocks.count == blocks))
        return;
    rs_function function = {place.function, body,
                            rs_parsed_locate(clang_getCursorExtent(cursor), r->parsed)};
    RS_APPEND(model->arena, model->functions, RS_COPY(model->arena, &function));
}

static enum CXChildVisitResult visit(CXCursor cursor, CXCursor parent, CXClientData data) {
    switch (cursor.kind) {
    case CXCursor_ObjCInstanceMethodDecl:
    case CXCursor_ObjCClassMethodDecl:
        if (parent.kind == CXCursor_ObjCImplementationDecl ||
            parent.kind == CXCursor_ObjCCategoryImplDecl)
            read_method(data, cursor, parent);
        return CXChildVisit_Continue;
    case CXCursor_FunctionDecl:
    case CXCursor_FunctionTemplate:
    case CXCursor_CXXMethod:
    case CXCursor_Constructor:
    case CXCursor_Destructor:
    case CXCursor_ConversionFunction:
    case CXCursor_VarDecl:
        if (clang_isCursorDefinition(cursor))
            read_function(data, cursor);
        return CXChildVisit_Continue;
    case CXCursor_ObjCImplementationDecl:
    case CXCursor_ObjCCategoryImplDecl:
    case CXCursor_Namespace:
    case CXCursor_LinkageSpec:
    case CXCursor_UnexposedDecl:
    case CXCursor_StructDecl:
    case CXCursor_ClassDecl:
    case CXCursor_ClassTemplate:
    case CXCursor_ClassTemplatePartialSpecialization:
        return CXChildVisit_Recurse;
    default:
        return CXChildVisit_Continue;
    }
}

void rs_read_definitions(rs_parsed *parsed, bool arc) {
    g_autoptr(GHashTable) methods = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    reader r = {parsed, arc, methods};
    RS_EACH (class, parsed->model->classes)
        if (class->implemented)
            index_methods(&r, &class->members, (rs_block){.class_name = class->name});
    RS_EACH (category, parsed->model->categories)
        if (category->implemented)
            index_methods(
                &r, &category->members,
                (rs_block){.class_name = category->class_name, .category = category->name});
    RS_EACH_CURSOR (cursor, parsed->declarations)
        if (rs_provenance_of(parsed, *cursor) == RS_FROM_USER &&
            visit(*cursor, clang_getNullCursor(), &r) == CXChildVisit_Recurse)
            clang_visitChildren(*cursor, visit, &r);
}
