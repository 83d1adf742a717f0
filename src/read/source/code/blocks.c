/* Block literals. libclang does not say what one captures, so that is worked out from the names
 * that it uses. */
#include "read/source/code/blocks.h"

#include "abi/attributes.h"
#include "model/build.h"
#include "read/clang/attributes.h"
#include "read/clang/types.h"
#include "read/source/code/wording.h"

#include <string.h>

/* A variable that a block uses from outside. `self` and `this` may have no rs_local_variable. */
typedef struct {
    const void *key;
    rs_capture capture;
    size_t depth;
    bool may_fold;
} use;

typedef struct {
    rs_block *block;
    GArray *own, *inner;  /* use: by its own statements, and by the blocks in it */
    GHashTable *keys;     /* of `own` */
    GPtrArray *children;  /* rs_block */
    bool uses_undeclared; /* a name that may be an ivar, or a macro that uses anything */
} open_block;

static const char self_key[] = "self", this_key[] = "this";

static void free_open_block(gpointer data) {
    open_block *open = data;
    g_array_unref(open->own);
    g_array_unref(open->inner);
    g_hash_table_unref(open->keys);
    g_ptr_array_unref(open->children);
    g_free(open);
}

void rs_blocks_init(rs_blocks *blocks, rs_parsed *parsed, const rs_block *owner, bool arc) {
    *blocks = (rs_blocks){parsed, owner, arc, g_ptr_array_new_with_free_func(free_open_block)};
}

void rs_blocks_clear(rs_blocks *blocks) {
    g_ptr_array_unref(blocks->open);
}

static open_block *innermost(const rs_blocks *blocks) {
    return blocks->open->len > 0 ? blocks->open->pdata[blocks->open->len - 1] : NULL;
}

rs_body *rs_blocks_body(const rs_blocks *blocks) {
    return innermost(blocks) ? innermost(blocks)->block->body : NULL;
}

/* NULL for a type that was inferred from something undeclared. */
static const char *type_name(rs_arena *arena, CXType type) {
    const char *name = rs_type_name(arena, type);
    if (strstr(name, "typeof") && !rs_type_is_unknown(type))
        name = rs_type_name(arena, clang_getCanonicalType(type));
    return strstr(name, RS_UNKNOWN_TYPE) || strchr(name, '<') == name ? NULL : name;
}

/* ---- Captures ---- */

/* The layout that the Block ABI gives a __block variable. */
static rs_byref *byref_of(rs_arena *arena, const rs_capture *capture, CXType type) {
    enum { HEADER_FIELDS = 4 };
    static const rs_parameter fields[] = {
        {"__isa", "void *"},
        {"__forwarding", "void *"},
        {"__flags", "int"},
        {"__size", "int"},
        {"__Block_byref_id_object_copy", "void (*)(void *, void *)"},
        {"__Block_byref_id_object_dispose", "void (*)(void *)"}};
    rs_byref *byref = RS_NEW(arena, rs_byref);
    byref->location = capture->location;
    byref->has_helpers = rs_type_is_retainable(type) ? capture->ownership != RS_OWNERSHIP_UNRETAINED
                                                     : rs_type_needs_destruction(type);
    for (size_t i = 0; i < (byref->has_helpers ? G_N_ELEMENTS(fields) : HEADER_FIELDS); i++)
        RS_APPEND(arena, byref->fields, rs_duplicate(arena, &fields[i], sizeof *fields));
    rs_parameter variable = {capture->name, capture->type};
    RS_APPEND(arena, byref->fields, RS_COPY(arena, &variable));
    return byref;
}

/* Without ARC, the qualifier leaves no trace in the type. */
static bool is_written_unretained(rs_parsed *parsed, CXCursor variable) {
    CXSourceLocation name = clang_getCursorLocation(variable);
    const char *text = rs_parsed_text(parsed, rs_parsed_file_at(parsed, name));
    unsigned start = rs_offset_of(clang_getRangeStart(clang_getCursorExtent(variable)));
    return *text && start < rs_offset_of(name) &&
           g_strstr_len(text + start, rs_offset_of(name) - start, "__unsafe_unretained");
}

/* The bodies of a source with errors are parsed without ARC, which then adds no qualifier. */
static rs_ownership ownership_of(const rs_blocks *blocks, CXCursor variable) {
    CXType type = clang_getCursorType(variable);
    rs_ownership ownership = rs_type_ownership(type);
    if (ownership != RS_OWNERSHIP_NONE || !rs_type_is_retainable(type))
        return ownership;
    if (is_written_unretained(blocks->parsed, variable) ||
        (blocks->arc && rs_type_is_class_object(type)))
        return RS_OWNERSHIP_UNRETAINED;
    return blocks->arc ? RS_OWNERSHIP_STRONG : RS_OWNERSHIP_NONE;
}

static rs_capture_kind capture_kind(const rs_local_variable *variable, rs_ownership ownership) {
    if (variable->held.is_static)
        return RS_CAPTURE_STATIC;
    if (rs_has_attribute(variable->declaration, "blocks"))
        return RS_CAPTURE_BYREF;
    if (variable->constancy == RS_LOCAL_FOLDS)
        return RS_CAPTURE_CONSTANT;
    if (ownership == RS_OWNERSHIP_NONE &&
        (clang_isInvalidDeclaration(variable->declaration) ||
         rs_type_is_unknown(clang_getCursorType(variable->declaration))))
        return RS_CAPTURE_UNKNOWN;
    if (ownership == RS_OWNERSHIP_WEAK || ownership == RS_OWNERSHIP_UNRETAINED)
        return ownership == RS_OWNERSHIP_WEAK ? RS_CAPTURE_WEAK : RS_CAPTURE_UNRETAINED;
    return rs_type_is_retainable(clang_getCursorType(variable->declaration)) ? RS_CAPTURE_STRONG
                                                                             : RS_CAPTURE_VALUE;
}

static use use_of_variable(const rs_blocks *blocks, const rs_local_variable *variable) {
    rs_model *model = blocks->parsed->model;
    CXCursor declaration = variable->declaration;
    CXType type = clang_getCursorType(declaration);
    rs_capture capture = {
        .name = rs_cursor_name(model->arena, declaration),
        .type = clang_isInvalidDeclaration(declaration) ? NULL : type_name(model->arena, type),
        .ownership = ownership_of(blocks, declaration),
        .location = rs_parsed_locate(clang_getCursorExtent(declaration), blocks->parsed)};
    capture.kind = capture_kind(variable, capture.ownership);
    capture.by_reference = capture.kind == RS_CAPTURE_BYREF;
    if (capture.by_reference)
        capture.byref = byref_of(model->arena, &capture, type);
    return (use){variable, capture, variable->depth, variable->constancy == RS_LOCAL_MAY_FOLD};
}

static use use_of_self(const rs_blocks *blocks) {
    const rs_block *owner = blocks->owner;
    rs_capture self = {.name = self_key, .type = "Class", .kind = RS_CAPTURE_STRONG};
    if (!owner->class_method)
        self.type = rs_format_text(blocks->parsed->model->arena, "%s *", owner->class_name);
    if (blocks->arc)
        self.ownership = owner->class_method ? RS_OWNERSHIP_UNRETAINED : RS_OWNERSHIP_STRONG;
    if (self.ownership == RS_OWNERSHIP_UNRETAINED)
        self.kind = RS_CAPTURE_UNRETAINED;
    return (use){self_key, self};
}

/* libclang does not visit a `this` that is only implied. */
static bool uses_this(const rs_syntax *node) {
    if (node->cursor.kind != CXCursor_MemberRefExpr || node->first)
        return node->cursor.kind == CXCursor_CXXThisExpr;
    enum CXCursorKind member = clang_getCursorReferenced(node->cursor).kind;
    return member == CXCursor_FieldDecl || member == CXCursor_CXXMethod;
}

static bool uses_self(const rs_syntax *node) {
    return node->cursor.kind == CXCursor_ObjCSelfExpr || (node->send && node->send->to_super);
}

void rs_blocks_note_use(rs_blocks *blocks, rs_locals *locals, const rs_syntax *node) {
    open_block *open = innermost(blocks);
    if (!open)
        return;
    open->uses_undeclared |= rs_names_undeclared(blocks->parsed, node);
    const rs_local_variable *variable = rs_locals_find(locals, node);
    const void *key = blocks->owner->class_name && uses_self(node)      ? self_key
                      : uses_this(node)                                 ? this_key
                      : variable && variable->depth < blocks->open->len ? (const void *)variable
                                                                        : NULL;
    if (!key || !g_hash_table_add(open->keys, (gpointer)key))
        return;
    if (variable)
        rs_flow_keep(variable->held.value);
    use found = key == self_key   ? use_of_self(blocks)
                : key == this_key ? (use){this_key, {.name = this_key}}
                                  : use_of_variable(blocks, variable);
    g_array_append_val(open->own, found);
}

/* In the rewriter's order: by first use, a block's own before those of the blocks in it, and the
 * __block variables last. */
static void list_captures(rs_arena *arena, open_block *open) {
    for (guint i = 0; i < open->inner->len; i++)
        if (g_hash_table_add(open->keys, (gpointer)g_array_index(open->inner, use, i).key))
            g_array_append_val(open->own, g_array_index(open->inner, use, i));
    for (int by_reference = false; by_reference <= true; by_reference++)
        for (guint i = 0; i < open->own->len; i++) {
            rs_capture *capture = &g_array_index(open->own, use, i).capture;
            if (capture->by_reference == by_reference)
                RS_APPEND(arena, open->block->captures, RS_COPY(arena, capture));
        }
}

/* An error may have taken a capture with it. */
static rs_block_kind compiled_kind(const rs_blocks *blocks, const open_block *open) {
    bool doubtful = open->uses_undeclared;
    for (guint i = 0; i < open->own->len; i++) {
        const use *each = &g_array_index(open->own, use, i);
        if (each->capture.kind == RS_CAPTURE_STATIC || each->capture.kind == RS_CAPTURE_CONSTANT)
            continue;
        if (!each->may_fold || each->capture.by_reference)
            return RS_BLOCK_STACK;
        doubtful = true;
    }
    return doubtful || rs_parsed_holds_error(blocks->parsed, open->block->location)
               ? RS_BLOCK_UNKNOWN
               : RS_BLOCK_GLOBAL;
}

/* ---- The block ---- */

static bool has_unknown_type(const rs_blocks *blocks, const rs_syntax *value) {
    const rs_syntax *node = rs_node_core(value);
    if (node->cursor.kind == CXCursor_ObjCMessageExpr)
        return !clang_isDeclaration(clang_getCursorReferenced(node->cursor).kind);
    for (; node; node = node->first)
        if (rs_names_undeclared(blocks->parsed, node))
            return true;
    return false;
}

/* Where no result type is written, clang takes it from what the block returns. */
static bool infers_unknown_result(const rs_blocks *blocks, const rs_syntax *literal) {
    CXSourceLocation at = rs_node_start(literal);
    g_free(rs_read_token(blocks->parsed->unit, &at));
    g_autofree char *after_caret = rs_read_token(blocks->parsed->unit, &at);
    for (const rs_syntax *node = literal->first; node && !rs_is_word_byte(*after_caret);
         node = rs_node_after(node, literal, node->cursor.kind == CXCursor_BlockExpr))
        if (node->cursor.kind == CXCursor_ReturnStmt && node->first &&
            has_unknown_type(blocks, node->first))
            return true;
    return false;
}

static bool has_error_in_head(const rs_blocks *blocks, const rs_block *block) {
    rs_location head = block->location;
    head.end_line = block->body->location.line;
    return rs_parsed_holds_error(blocks->parsed, head);
}

/* Under the literal stands a declaration, and under that the parameters and the body. */
static const char *signature_of(rs_arena *arena, const rs_syntax *literal) {
    CXType function = clang_getPointeeType(clang_getCursorType(literal->cursor));
    const char *result = type_name(arena, clang_getResultType(function));
    g_autoptr(GString) list = g_string_new(NULL);
    for (const rs_syntax *node = literal->first->first; node; node = node->next) {
        if (node->cursor.kind != CXCursor_ParmDecl)
            continue;
        const char *type = type_name(arena, clang_getCursorType(node->cursor));
        if (!type || clang_isInvalidDeclaration(node->cursor))
            return NULL;
        g_string_append(list, list->len > 0 ? ", " : "");
        const char *name = rs_field_name(arena, node->cursor);
        g_string_append(list, name ? rs_declarator(arena, type, name) : type);
    }
    if (list->len > 0 && clang_isFunctionTypeVariadic(function))
        g_string_append(list, ", ...");
    g_autofree char *core = g_strdup_printf("(^)(%s)", list->len > 0 ? list->str : "void");
    return result ? rs_declarator(arena, result, core) : NULL;
}

void rs_blocks_open(rs_blocks *blocks, const rs_syntax *literal) {
    rs_model *model = blocks->parsed->model;
    rs_block *block = rs_duplicate(model->arena, blocks->owner, sizeof *block);
    block->location = rs_parsed_locate(clang_getCursorExtent(literal->cursor), blocks->parsed);
    block->literal = block->location;
    block->body = RS_NEW(model->arena, rs_body);
    if (literal->first && literal->first->last) {
        rs_place_body(blocks->parsed, block->body, literal->first->last);
        if (!has_error_in_head(blocks, block) && !infers_unknown_result(blocks, literal))
            block->signature = signature_of(model->arena, literal);
    }
    open_block *open = g_new(open_block, 1);
    *open = (open_block){block, g_array_new(false, false, sizeof(use)),
                         g_array_new(false, false, sizeof(use)), g_hash_table_new(NULL, NULL),
                         g_ptr_array_new()};
    g_ptr_array_add(blocks->open, open);
}

/* __<function>_block_impl_<n>, or __<class>__<selector>_block_impl_<n> with `_` for each colon. */
static const char *rewriter_name(rs_blocks *blocks) {
    const rs_block *owner = blocks->owner;
    g_autofree char *stem = owner->class_name
                                ? g_strconcat(owner->class_name, "__", owner->selector, NULL)
                                : g_strdup(owner->function);
    return rs_format_text(blocks->parsed->model->arena, "__%s_block_impl_%zu",
                          g_strdelimit(stem, ":", '_'), blocks->count++);
}

const rs_block *rs_blocks_close(rs_blocks *blocks) {
    rs_model *model = blocks->parsed->model;
    open_block *open = g_ptr_array_steal_index(blocks->open, blocks->open->len - 1);
    open_block *outer = innermost(blocks);
    rs_block *block = open->block;
    list_captures(model->arena, open);
    block->kind = compiled_kind(blocks, open);
    block->captures.unknown = block->kind == RS_BLOCK_UNKNOWN && block->captures.count == 0;
    block->name = rewriter_name(blocks);
    for (guint i = 0; i < open->children->len; i++)
        ((rs_block *)open->children->pdata[i])->parent = block->name;
    RS_APPEND(model->arena, model->blocks, block);
    for (guint i = 0; outer && i < open->own->len; i++)
        if (g_array_index(open->own, use, i).depth < blocks->open->len)
            g_array_append_val(outer->inner, g_array_index(open->own, use, i));
    if (outer) {
        g_ptr_array_add(outer->children, block);
        outer->uses_undeclared |= open->uses_undeclared;
    }
    free_open_block(open);
    return block;
}
