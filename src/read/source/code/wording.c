/* The text of expressions. What is written in place is copied from the file; what a macro's
 * definition holds is put together from the tree. */
#include "read/source/code/wording.h"

#include "model/build.h"
#include "read/source/parse/text.h"

#include <string.h>

typedef struct {
    const rs_parsed_file *file;
    const char *start, *end;
} stretch;

static stretch stretch_of(rs_parsed *parsed, const rs_syntax *node) {
    CXSourceRange range = clang_getCursorExtent(node->cursor);
    CXSourceLocation start = clang_getRangeStart(range), end = clang_getRangeEnd(range);
    rs_parsed_file *file = rs_parsed_file_at(parsed, start);
    const char *text = rs_parsed_text(parsed, file);
    if (!*text || rs_parsed_file_at(parsed, end) != file || rs_offset_of(end) < rs_offset_of(start))
        return (stretch){file, text, text};
    return (stretch){file, text + rs_offset_of(start), text + rs_offset_of(end)};
}

/* False for what starts in a macro's definition, true for what starts in its arguments. */
static bool is_written_in_place(rs_parsed *parsed, const rs_syntax *node) {
    CXSourceLocation start = rs_node_start(node), spelled = rs_spelling_of(parsed->unit, start);
    return rs_offset_of(start) == rs_offset_of(spelled) &&
           rs_parsed_file_at(parsed, start) == rs_parsed_file_at(parsed, spelled);
}

static void append_code(GString *out, const char *at, const char *end) {
    while (at < end) {
        const char *code = rs_skip_blank(at);
        if (code > at)
            g_string_append_c(out, ' ');
        at = code < end ? MIN(rs_skip_token(code), end) : code;
        g_string_append_len(out, code, at - code);
    }
}

static bool is_one_macro_argument(stretch text) {
    int depth = 0;
    for (const char *at = text.start; at < text.end && depth >= 0;
         at = rs_skip_blank(rs_skip_token(at))) {
        depth += (strchr("([{", *at) != NULL) - (strchr(")]}", *at) != NULL);
        if (*at == ',' && depth == 0)
            return false;
    }
    return depth == 0;
}

static void append_written(GString *out, rs_parsed *parsed, const rs_syntax *node, stretch text) {
    for (const rs_syntax *inner = node; inner; inner = rs_node_after(inner, node, inner->text)) {
        if (!inner->text || !is_written_in_place(parsed, inner))
            continue;
        stretch part = stretch_of(parsed, inner);
        if (part.file != text.file || part.start < text.start || part.end > text.end)
            continue;
        append_code(out, text.start, part.start);
        g_string_append(out, inner->text);
        text.start = part.end;
    }
    append_code(out, text.start, text.end);
}

/* The spelling has the pieces joined, in quotes, and with C's escapes. */
const char *rs_string_value_of(rs_arena *arena, const rs_syntax *literal) {
    g_autofree char *spelling = rs_take_owned_string(clang_getCursorSpelling(literal->cursor));
    char *escaped = spelling + strcspn(spelling, "\"");
    if (strlen(escaped) < 2)
        return "";
    escaped[strlen(escaped) - 1] = '\0';
    /* g_strcompress() knows every escape but \a. */
    for (char *at = strchr(escaped, '\\'); at; at = strchr(at + 2, '\\'))
        at[1] = (char)(at[1] == 'a' ? '\a' : at[1]);
    g_autofree char *value = g_strcompress(escaped + 1);
    return rs_copy(arena, value);
}

/* ---- Selectors: libclang gives only their tokens, as they are spelled ---- */

/* The items of "(a, f(b, c))", without white space. */
static GPtrArray *items_in_parentheses(const char *at) {
    GPtrArray *items = g_ptr_array_new_with_free_func(g_free);
    g_autoptr(GString) item = g_string_new(NULL);
    int depth = *at == '(';
    for (at = rs_skip_blank(at + depth); depth > 0 && *at; at = rs_skip_blank(rs_skip_token(at))) {
        depth += (*at == '(') - (*at == ')');
        if (depth == 0 || (depth == 1 && *at == ',')) {
            g_ptr_array_add(items, g_strdup(item->str));
            g_string_truncate(item, 0);
        } else {
            g_string_append_len(item, at, rs_skip_token(at) - at);
        }
    }
    return items;
}

/* The NAME of the `#define NAME` that `at` stands in, or NULL. */
static const char *macro_around(const char *text, const char *at) {
    for (; at > text; at--) {
        const char *last = at - 1 - (at - 1 > text && at[-1] == '\n');
        last -= last > text && *last == '\r';
        if (at[-1] == '\n' && *last != '\\')
            break;
    }
    at = rs_skip_blank(at);
    const char *word = *at == '#' ? rs_skip_blank(at + 1) : "";
    return g_str_has_prefix(word, "define") ? rs_skip_blank(rs_skip_word(word)) : NULL;
}

static const char *text_at(rs_parsed *parsed, CXSourceLocation location, const char **start) {
    *start = rs_parsed_text(parsed, rs_parsed_file_at(parsed, location));
    return *start + (**start ? rs_offset_of(location) : 0);
}

/* In `#define HOOK(name) ... @selector(xy_##name)`, the argument of the use replaces `name`. */
const char *rs_selector_named_by(rs_parsed *parsed, rs_arena *arena, const rs_syntax *node) {
    const char *text, *use = text_at(parsed, rs_node_start(node), &text);
    const char *at = text_at(parsed, rs_spelling_of(parsed->unit, rs_node_start(node)), &text);
    const char *macro = at != use ? macro_around(text, at) : NULL;
    size_t length = macro ? (size_t)(rs_skip_word(macro) - macro) : 0;
    bool is_used_here = macro && rs_skip_word(use) == use + length && !memcmp(use, macro, length);
    g_autoptr(GPtrArray) parameters = items_in_parentheses(macro ? macro + length : "");
    g_autoptr(GPtrArray) arguments =
        items_in_parentheses(is_used_here ? rs_skip_blank(use + length) : "");
    g_autoptr(GString) name = g_string_new(NULL);
    at = strchr(at, '(');
    while (at && *(at = rs_skip_blank(rs_skip_token(at))) && *at != ')') {
        g_autofree char *word = g_strndup(at, (gsize)(rs_skip_token(at) - at));
        guint index = 0;
        if (!g_ptr_array_find_with_equal_func(parameters, word, g_str_equal, &index))
            g_string_append(name, *word == '#' ? "" : word);
        else if (index < arguments->len)
            g_string_append(name, arguments->pdata[index]);
        else
            return NULL;
    }
    return name->len ? rs_copy(arena, name->str) : NULL;
}

/* ---- Operands ---- */

static void append_operand(GString *out, rs_parsed *parsed, const rs_syntax *node, bool in_macro);

static void append_call(GString *out, rs_parsed *parsed, const rs_syntax *call) {
    append_operand(out, parsed, call->first, true);
    g_string_append_c(out, '(');
    for (const rs_syntax *argument = call->first->next; argument; argument = argument->next) {
        append_operand(out, parsed, argument, true);
        g_string_append(out, argument->next ? ", " : "");
    }
    g_string_append_c(out, ')');
}

/* &key, -1 */
static bool is_prefix_operator(const rs_syntax *node) {
    return node->cursor.kind == CXCursor_UnaryOperator && node->first && !node->first->first &&
           !clang_equalLocations(rs_node_start(node), rs_node_start(node->first));
}

/* libclang does not tell where an expression ends in a macro's definition. */
static void append_outline(GString *out, rs_parsed *parsed, const rs_syntax *operand) {
    const rs_syntax *node = rs_node_core(operand);
    enum CXCursorKind kind = node->cursor.kind;
    enum CXTypeKind type = clang_getCanonicalType(clang_getCursorType(operand->cursor)).kind;
    bool is_number = kind >= CXCursor_IntegerLiteral && kind <= CXCursor_CharacterLiteral;
    bool is_pointer =
        type == CXType_Pointer || type == CXType_ObjCObjectPointer || type == CXType_BlockPointer;
    if (node != rs_node_without_casts(operand) &&
        (node->text || is_written_in_place(parsed, node))) {
        append_operand(out, parsed, node, true);
    } else if (kind == CXCursor_GNUNullExpr || (kind == CXCursor_IntegerLiteral && is_pointer)) {
        g_string_append(out, "nil");
    } else if (kind == CXCursor_DeclRefExpr || kind == CXCursor_ObjCSelfExpr ||
               (kind == CXCursor_MemberRefExpr && node->first &&
                rs_node_core(node->first)->cursor.kind == CXCursor_ObjCSelfExpr)) {
        g_string_append(out, rs_cursor_name(parsed->model->arena, node->cursor));
    } else if (kind == CXCursor_ObjCSelectorExpr && node->term && node->term->name) {
        g_string_append_printf(out, "@selector(%s)", node->term->name);
    } else if (is_number || is_prefix_operator(node)) {
        CXSourceLocation at = rs_node_start(node);
        g_autofree char *token = rs_read_token(parsed->unit, &at);
        g_string_append(out, token);
        if (!is_number)
            append_operand(out, parsed, node->first, true);
    } else if (kind == CXCursor_CallExpr && node->first &&
               rs_node_core(node->first)->cursor.kind == CXCursor_DeclRefExpr) {
        append_call(out, parsed, node);
    } else {
        g_string_append(out, "...");
    }
}

static void append_operand(GString *out, rs_parsed *parsed, const rs_syntax *node, bool in_macro) {
    const rs_syntax *bare = rs_node_without_casts(node);
    if (bare->text) {
        g_string_append(out, bare->text);
        return;
    }
    stretch text = stretch_of(parsed, bare);
    if (text.start < text.end &&
        (!in_macro || (is_written_in_place(parsed, bare) && is_one_macro_argument(text))))
        append_written(out, parsed, bare, text);
    else
        append_outline(out, parsed, node);
}

const char *rs_wording_of(rs_parsed *parsed, const rs_syntax *operand, const rs_syntax *whole) {
    g_autoptr(GString) out = g_string_new(NULL);
    append_operand(out, parsed, operand, !is_written_in_place(parsed, whole));
    return rs_copy(parsed->model->arena, out->str);
}

void rs_place_body(rs_parsed *parsed, rs_body *body, const rs_syntax *statements) {
    stretch text = stretch_of(parsed, statements);
    body->location = rs_parsed_locate(clang_getCursorExtent(statements->cursor), parsed);
    g_autoptr(GString) code = g_string_new(NULL);
    append_code(code, text.start, text.end);
    rs_add_to_checksum(&body->checksum, code->str, code->len);
}
