/* Hover: the Objective-C that a piece of text stands for, and its encoding piece by piece. */
#include "cursor.h"
#include "rpc.h"

#include <string.h>

enum { MAX_LISTED = 24 };

/* ---- Entities as Objective-C ---- */

/* Counts a line of a list, and says whether there is room for it. */
static bool has_room(GString *code, size_t *listed) {
    if (++*listed == MAX_LISTED + 1)
        g_string_append(code, "// ...\n");
    return *listed <= MAX_LISTED;
}

static void add_variable(GString *code, const char *type, const char *name) {
    if (!type)
        g_string_append_printf(code, "%s", name);
    else if (strpbrk(type, "(["))
        g_string_append_printf(code, "__typeof__(%s) %s", type, name);
    else
        g_string_append_printf(code, "%s%s%s", type, g_str_has_suffix(type, "*") ? "" : " ", name);
}

static void add_method(GString *code, const rs_method *method, bool class_side) {
    if (method->declaration)
        g_string_append_printf(code, "%s;", method->declaration);
    else
        g_string_append_printf(code, "%c %s;", class_side ? '+' : '-', method->selector);
}

static void add_ivar(GString *code, const rs_ivar *ivar) {
    add_variable(code, ivar->type, ivar->name);
    if (ivar->bit_width != RS_UNKNOWN)
        g_string_append_printf(code, " : %" G_GINT64_FORMAT, (gint64)ivar->bit_width);
    g_string_append_c(code, ';');
    if (ivar->offset != RS_UNKNOWN)
        g_string_append_printf(code, " // at offset %" G_GINT64_FORMAT, (gint64)ivar->offset);
}

static void add_capture(GString *code, const rs_capture *capture) {
    static const char *const kinds[] = {[RS_CAPTURE_VALUE] = "by value",
                                        [RS_CAPTURE_BYREF] = "by reference",
                                        [RS_CAPTURE_STRONG] = "and retained",
                                        [RS_CAPTURE_WEAK] = "weakly",
                                        [RS_CAPTURE_UNRETAINED] = "without a retain",
                                        [RS_CAPTURE_STATIC] = "by address, by the rewriter only",
                                        [RS_CAPTURE_UNKNOWN] =
                                            "in a way that the text does not show",
                                        [RS_CAPTURE_CONSTANT] = "by the rewriter only"};
    g_string_append(code, capture->kind == RS_CAPTURE_BYREF ? "__block " : "");
    add_variable(code, capture->type, capture->name);
    g_string_append_printf(code, "; // captured %s", kinds[capture->kind]);
}

static void add_declaration(GString *code, const lsp_entity *member) {
    if (member->kind == LSP_METHOD)
        add_method(code, member->method, member->class_side);
    else if (member->kind == LSP_IVAR)
        add_ivar(code, member->ivar);
    else if (member->kind == LSP_CAPTURE)
        add_capture(code, member->capture);
    else if (member->property->declaration)
        g_string_append_printf(code, "%s;", member->property->declaration);
    else
        g_string_append_printf(code, "@property %s;", member->name);
}

static void add_member(GString *code, const lsp_entity *member) {
    add_declaration(code, member);
    g_string_append_c(code, '\n');
}

static void add_block_head(GString *code, const rs_block *block) {
    static const char *const kinds[] = {
        [RS_BLOCK_UNKNOWN] = "", [RS_BLOCK_GLOBAL] = "global ", [RS_BLOCK_STACK] = "stack "};
    g_autofree char *place = lsp_block_place(block);
    g_string_append_printf(code, "%s // a %sblock", block->signature ? block->signature : "^",
                           kinds[block->kind]);
    if (place)
        g_string_append_printf(code, " in %s", place);
}

static void add_head(GString *code, const lsp_entity *container) {
    g_autofree char *title = lsp_title(container);
    if (container->kind == LSP_BLOCK)
        add_block_head(code, container->block);
    else if (container->kind == LSP_PROTOCOL)
        g_string_append_printf(code, "@protocol %s", container->name);
    else
        g_string_append_printf(code, "@interface %s", title);
    if (container->kind == LSP_CLASS && container->class->superclass)
        g_string_append_printf(code, " : %s", container->class->superclass);
    if (container->members && container->members->protocols.count > 0) {
        const char *separator = " <";
        RS_EACH (protocol, container->members->protocols) {
            g_string_append_printf(code, "%s%s", separator, protocol);
            separator = ", ";
        }
        g_string_append_c(code, '>');
    }
    g_string_append_c(code, '\n');
}

/* With a `table`, only the members whose rows it holds. */
static void add_container(GString *code, const lsp_request *request, const lsp_entity *container,
                          const rs_location *table) {
    add_head(code, container);
    size_t listed = 0;
    LSP_EACH (const lsp_entity, member, request->entities)
        if (member->parent == container && member->kind < LSP_FUNCTION &&
            (table ? lsp_table_holds(table, member) : !lsp_is_synthesized(member)) &&
            has_room(code, &listed))
            add_member(code, member);
}

static void add_field(GString *code, const lsp_request *request, const lsp_entity *entity) {
    const rs_field *field = entity->field;
    g_string_append_printf(code, "// %s.%s = ", entity->parent->name, field->name);
    if (field->text)
        g_string_append_printf(code, "%s\n", field->text);
    else
        g_string_append_printf(code, "%" G_GINT64_FORMAT "\n", (gint64)field->number);
    add_container(code, request, entity->parent->parent, &field->target);
}

static void add_send(GString *code, const lsp_request *request, const lsp_entity *send) {
    if (send->send->expression)
        g_string_append_printf(code, "%s\n", send->send->expression);
    g_autoptr(GPtrArray) entries = lsp_definitions(request, send, false);
    size_t listed = 0;
    LSP_EACH (const rs_entry, entry, entries) {
        if (!has_room(code, &listed))
            break;
        g_autofree char *owner = lsp_entry_owner(entry);
        add_method(code, entry->method, entry->class_side);
        g_string_append_printf(code, " // %s%s\n", owner,
                               entry->winner == entry ? "" : ", replaced");
    }
    const lsp_entity *declared = listed == 0 ? lsp_declaration_of_send(request, send) : NULL;
    if (declared) {
        g_autofree char *owner = lsp_title(declared->parent);
        add_declaration(code, declared);
        g_string_append_printf(code, " // %s\n", owner);
    }
}

static void add_association(GString *code, const rs_association *association) {
    static const char *const functions[] = {[RS_ASSOCIATION_SET] = "objc_setAssociatedObject",
                                            [RS_ASSOCIATION_GET] = "objc_getAssociatedObject",
                                            [RS_ASSOCIATION_REMOVE] =
                                                "objc_removeAssociatedObjects"};
    g_autofree char *arguments = g_strjoin(", ", association->object, association->key,
                                           association->value, association->policy, NULL);
    g_string_append_printf(code, "%s(%s)\n", functions[association->operation], arguments);
}

static void add_string(GString *code, const rs_string *string) {
    g_string_append(code, "@\"");
    for (const char *at = string->value; at && *at; at++) {
        g_autofree char *escaped = *at & 0x80 ? NULL : g_strescape((char[]){*at, '\0'}, NULL);
        g_string_append_len(code, escaped ? escaped : at, escaped ? -1 : 1);
    }
    g_string_append(code, "\"\n");
}

static void add_entity(GString *code, const lsp_request *request, const lsp_entity *entity) {
    if (!entity->parent) {
        add_container(code, request, entity, NULL);
    } else if (entity->kind == LSP_RECORD) {
        add_container(code, request, entity->parent, NULL);
    } else if (entity->kind == LSP_FIELD) {
        add_field(code, request, entity);
    } else if (entity->kind == LSP_SEND) {
        add_send(code, request, entity);
    } else if (entity->kind == LSP_STRING) {
        add_string(code, entity->string);
    } else if (entity->kind == LSP_ASSOCIATION) {
        add_association(code, entity->association);
    } else {
        add_head(code, entity->parent);
        add_member(code, entity);
    }
}

/* ---- The rewriter's own words, which stand for no entity of the model ---- */

/* A `*` in a pattern matches any text. */
static const struct {
    const char *pattern, *meaning;
} words[] = {
    {"_category_t", "a category: lists that the runtime puts in front of its class's own"},
    {"_class_t", "a class or a metaclass"},
    {"_class_ro_t", "what is fixed at compile time about a class; extensions are folded into it"},
    {"_protocol_t", "a protocol"},
    {"_objc_method", "one method: its selector, its type encoding and its function"},
    {"_ivar_t", "one ivar: its offset's address, name, encoding, log2 of its alignment, and size"},
    {"_prop_t", "one property: its name and attributes; it holds no storage and no accessor"},
    {"L_OBJC_LABEL_CLASS_$", "the classes of this file, for the runtime to register"},
    {"L_OBJC_LABEL_CATEGORY_$", "the categories of this file, in the order in which they attach"},
    {"_OBJC_LABEL_NONLAZY_CLASS_$", "the classes that implement +load"},
    {"_OBJC_LABEL_NONLAZY_CATEGORY_$", "the categories that implement +load"},
    {"OBJC_CLASS_SETUP", "functions that link the class records; the compiler emits none"},
    {"OBJC_CATEGORY_SETUP", "functions that set each category's class; the compiler emits none"},
    {"_OBJC_IMAGE_INFO", "the version and flags that the runtime reads from each image"},
    {"__rw_objc_super", "a send to super: the receiver, and the class at which the lookup starts"},
    {"__AtAutoreleasePool", "@autoreleasepool: pushes a pool here, and pops it at the scope's end"},
    {"__block_impl", "the start of every block: its class, its flags and the function to call"},
    {"FuncPtr", "a block's function; it takes the block as its first argument"},
    {"__cself", "the block itself, which holds what it captured"},
    {"__forwarding",
     "where a __block variable lives now: on the stack, or on the heap once copied"},
    {"__Block_byref_id_object_copy*", "takes a __block object along when it moves to the heap"},
    {"__Block_byref_id_object_dispose*", "lets go of a __block object when its storage is freed"}};

/* The name in a symbol of a class that the model does not hold, as it is the SDK's. */
static char *class_named_by(const char *word) {
    static const char *const affixes[][2] = {
        {"OBJC_CLASS_$_", ""}, {"OBJC_METACLASS_$_", ""}, {"", "_IMPL"}, {"", "_IVARS"}};
    for (size_t i = 0; i < G_N_ELEMENTS(affixes); i++) {
        size_t prefix = strlen(affixes[i][0]), both = prefix + strlen(affixes[i][1]);
        if (strlen(word) > both && g_str_has_prefix(word, affixes[i][0]) &&
            g_str_has_suffix(word, affixes[i][1]))
            return g_strndup(word + prefix, strlen(word) - both);
    }
    return NULL;
}

/* Lines of Objective-C or comment that explain `word`, or NULL. */
static char *explain_word(const char *word) {
    if (!g_utf8_validate(word, -1, NULL))
        return NULL;
    for (size_t i = 0; i < G_N_ELEMENTS(words); i++)
        if (g_pattern_match_simple(words[i].pattern, word))
            return g_strdup_printf("// %s\n", words[i].meaning);
    g_autofree char *class_name = class_named_by(word);
    return class_name ? g_strdup_printf("@class %s;\n", class_name) : NULL;
}

/* Ordinary C++ may use the same words for something else. */
static bool add_word(GString *code, const lsp_request *request, lsp_span *span) {
    if (request->file->kind != LSP_FILE_OTHER || !lsp_holds_objective_c(request->file))
        return false;
    lsp_span under = lsp_text_word(request->text, request->offset);
    g_autofree char *word = lsp_text_copy(request->text, under);
    g_autofree char *explanation = explain_word(word);
    if (!explanation)
        return false;
    g_string_append(code, explanation);
    *span = under;
    return true;
}

/* ---- Encodings, and the whole answer ---- */

static rs_pieces *explain_row(const lsp_entity *member) {
    if (member->kind != LSP_PROPERTY)
        return rs_explain_encoding(member->kind == LSP_METHOD ? member->method->encoding
                                                              : member->ivar->encoding);
    const rs_property *property = member->property;
    return rs_explain_attributes(property->table_attributes ? property->table_attributes
                                                            : property->attributes);
}

/* An encoding outside any method's row, such as "v24@0:8@\"NSString\"16" in a protocol's types. */
static rs_pieces *explain_literal(const lsp_request *request, lsp_span *span) {
    *span = lsp_text_literal(request->text, request->offset);
    g_autofree char *literal = lsp_text_copy(request->text, *span);
    g_autofree char *value = strstr(literal, "@0:") ? g_strcompress(literal) : NULL;
    return value && g_utf8_validate(value, -1, NULL) ? rs_explain_encoding(value) : NULL;
}

static void add_pieces(GString *table, const rs_pieces *pieces) {
    RS_EACH (piece, pieces->pieces)
        g_string_append_printf(table, "%-3s  %s\n", piece->text, piece->meaning);
}

static bool takes_markdown(const lsp_session *session) {
    const cJSON *format = NULL;
    cJSON_ArrayForEach (format,
                        lsp_member(session->capabilities, "textDocument.hover.contentFormat"))
        if (g_strcmp0(cJSON_GetStringValue(format), "markdown") == 0)
            return true;
    return false;
}

/* In Markdown all text from the input stands in a fence that it cannot close. */
static void add_section(GString *value, const GString *section, const char *language,
                        bool markdown) {
    if (section->len == 0)
        return;
    g_string_append(value, value->len > 0 ? "\n" : "");
    if (!markdown) {
        g_string_append(value, section->str);
        return;
    }
    size_t longest = 2;
    for (const char *run = section->str; (run = strchr(run, '`')); run += strspn(run, "`"))
        longest = MAX(longest, strspn(run, "`"));
    g_autofree char *fence = g_strnfill(longest + 1, '`');
    g_string_append_printf(value, "%s%s\n%s%s\n", fence, language, section->str, fence);
}

cJSON *lsp_hover(lsp_request *request) {
    lsp_cursor cursor = lsp_cursor_at(request);
    g_autoptr(GString) code = g_string_new(NULL), table = g_string_new(NULL);
    rs_pieces *pieces = NULL;
    /* In a block's struct, a word such as FuncPtr is explained rather than the whole block. */
    bool vague =
        !cursor.entity || (cursor.entity->kind == LSP_BLOCK && cursor.place == LSP_ON_ITSELF);
    bool explained = vague && add_word(code, request, &cursor.span);
    if (!explained && cursor.entity) {
        add_entity(code, request, cursor.entity);
        pieces = cursor.place == LSP_ON_ROW ? explain_row(cursor.entity) : NULL;
    } else if (!explained) {
        pieces = explain_literal(request, &cursor.span);
    }
    if (pieces)
        add_pieces(table, pieces);
    rs_pieces_free(pieces);

    bool markdown = takes_markdown(request->session);
    g_autoptr(GString) value = g_string_new(NULL);
    add_section(value, code, "objc", markdown);
    add_section(value, table, "text", markdown);
    if (value->len == 0)
        return NULL;
    cJSON *hover = cJSON_CreateObject();
    cJSON *contents = cJSON_AddObjectToObject(hover, "contents");
    cJSON_AddStringToObject(contents, "kind", markdown ? "markdown" : "plaintext");
    cJSON_AddStringToObject(contents, "value", g_strchomp(value->str));
    cJSON_AddItemToObject(hover, "range", lsp_text_range(request->text, cursor.span));
    return hover;
}
