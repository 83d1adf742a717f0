/* What `show` says about code: the sends in a body, swizzles, and blocks with their captures. */
#include "abi/attributes.h"
#include "analysis/names.h"
#include "render/text/show.h"

/* ---- Bodies ---- */

typedef struct {
    uint32_t line, column;
    const char *text;
} event;

static gint compare_events(gconstpointer one, gconstpointer other) {
    const event *a = one, *b = other;
    if (a->line != b->line)
        return a->line < b->line ? -1 : 1;
    return (a->column > b->column) - (a->column < b->column);
}

static void add_event(GArray *events, uint32_t line, uint32_t column, const char *text) {
    event happened = {line, column, text};
    g_array_append_val(events, happened);
}

static const char *or_unknown(const char *text) {
    return text ? text : "?";
}

static const char *association_call(rs_printer *p, const rs_association *call) {
    const char *object = or_unknown(call->object), *key = or_unknown(call->key);
    if (call->operation == RS_ASSOCIATION_SET)
        return RS_TEXT(p, "objc_setAssociatedObject(%s, %s, %s, %s)", object, key,
                       or_unknown(call->value), or_unknown(call->policy));
    if (call->operation == RS_ASSOCIATION_GET)
        return RS_TEXT(p, "objc_getAssociatedObject(%s, %s)", object, key);
    return RS_TEXT(p, "objc_removeAssociatedObjects(%s)", object);
}

/* In the order in which they happen: a call where it ends, a pool where it starts. */
void rs_add_body(rs_printer *p, const rs_body *body) {
    if (!body)
        return;
    g_autoptr(GArray) events = g_array_new(false, false, sizeof(event));
    RS_EACH (pool, body->autorelease_pools)
        add_event(events, pool->line, pool->column, "@autoreleasepool");
    RS_EACH (send, body->sends)
        add_event(events, send->location.end_line, send->location.end_column,
                  send->expression ? send->expression
                                   : RS_TEXT(p, "[%s %s]", or_unknown(send->receiver),
                                             or_unknown(send->selector)));
    RS_EACH (call, body->associations)
        add_event(events, call->location.end_line, call->location.end_column,
                  association_call(p, call));
    g_array_sort(events, compare_events);
    for (guint i = 0; i < events->len; i++)
        rs_add_line(p, RS_INDENT, RS_GREEN, g_array_index(events, event, i).text);
}

static void add_group(rs_printer *p, const char **previous, const char *heading) {
    if (g_strcmp0(heading, *previous) != 0) {
        rs_start_paragraph(p);
        rs_add_line(p, 0, RS_DIM, heading);
    }
    *previous = heading;
}

/* ---- Swizzles ---- */

void rs_add_hooks(rs_printer *p, const rs_model *model) {
    const char *previous = NULL;
    RS_EACH (hook, model->hooks) {
        add_group(p, &previous, RS_TEXT(p, "// Swizzles in %s", rs_name_site(p->memory, hook)));
        rs_add_code(p, 0, (rs_text_cell){rs_name_hook(p->memory, hook)},
                    rs_place(p, &hook->location));
    }
}

/* ---- Blocks ---- */

static void add_capture(rs_printer *p, const rs_capture *capture) {
    static const char *const kinds[] = {
        [RS_CAPTURE_VALUE] = "by value",
        [RS_CAPTURE_BYREF] = "by reference",
        [RS_CAPTURE_STRONG] = "strong",
        [RS_CAPTURE_WEAK] = "weak",
        [RS_CAPTURE_UNRETAINED] = "unretained",
        [RS_CAPTURE_STATIC] = "a static: only the rewriter captures it",
        [RS_CAPTURE_CONSTANT] = "a constant: only the rewriter captures it",
        [RS_CAPTURE_UNKNOWN] = "strong if it is an object, which the text does not show"};
    const char *remark = kinds[capture->kind];
    if (capture->kind == RS_CAPTURE_BYREF && capture->ownership == RS_OWNERSHIP_WEAK)
        remark = "weak, by reference";
    const char *code = RS_TEXT(p, "%s%s;", capture->by_reference ? "__block " : "",
                               rs_declarator(p->memory, or_unknown(capture->type), capture->name));
    rs_add_code(p, RS_INDENT, (rs_text_cell){code},
                rs_joined(p, remark, ", in ", capture->byref ? capture->byref->name : NULL));
}

static const char *block_kind(const rs_block *block) {
    if (block->kind == RS_BLOCK_GLOBAL)
        return block->written_kind == RS_BLOCK_STACK ? "global; the rewriter says stack" : "global";
    return block->kind == RS_BLOCK_STACK ? "stack" : NULL;
}

static const char *home_of(rs_printer *p, const rs_block *block) {
    if (!block->class_name || !block->selector)
        return or_unknown(block->function);
    return rs_name_method(p->memory,
                          rs_name_container(p->memory, block->class_name, block->category),
                          block->selector, block->class_method);
}

static void add_block(rs_printer *p, const rs_block *block, bool with_body) {
    const char *type = block->signature ? block->signature : "? (^)(?)";
    const char *parent = block->parent ? RS_TEXT(p, "inside %s", block->parent) : NULL;
    rs_add_code(p, 0, (rs_text_cell){rs_declarator(p->memory, type, block->name), RS_BOLD},
                rs_joined(p, block_kind(block), "; ", parent));
    RS_EACH (capture, block->captures)
        add_capture(p, capture);
    if (with_body)
        rs_add_body(p, block->body);
}

void rs_add_blocks(rs_printer *p, const rs_model *model, bool bodies) {
    const char *previous = NULL;
    RS_EACH (block, model->blocks) {
        add_group(p, &previous,
                  RS_TEXT(p, "// Blocks in %s, %s", home_of(p, block),
                          model->files.items[block->input]->path));
        add_block(p, block, bodies);
    }
}
