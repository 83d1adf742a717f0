#include "link/merge_outline.h"

#include <inttypes.h>
#include <string.h>

/* One line for each member. They are sorted at the end, as the readers list in different orders. */
typedef struct {
    GPtrArray *lines;
    bool whole;
} outline;

static GString *add_line(outline *to, const char *kind, const char *name) {
    GString *line = g_string_new(kind);
    g_ptr_array_add(to->lines, g_string_append(line, name ? name : ""));
    return line;
}

static void add_word(GString *line, const char *word) {
    g_string_append(g_string_append_c(line, '\t'), word ? word : "");
}

static void add_body(const outline *to, GString *line, const rs_body *body) {
    if (!body)
        return;
    RS_EACH (send, body->sends)
        add_word(line, to->whole && send->expression ? send->expression : send->selector);
    if (!to->whole)
        return;
    g_string_append_printf(line, "\t%" PRIx64, body->checksum);
    RS_EACH (string, body->strings)
        add_word(line, string->value);
    RS_EACH (association, body->associations) {
        add_word(line, association->key);
        add_word(line, association->value);
        add_word(line, association->policy);
    }
}

static void add_methods(outline *to, const char *kind, const rs_methods *methods) {
    RS_EACH (method, *methods) {
        if (to->whole) {
            GString *line = add_line(to, kind, method->selector);
            add_word(line, method->encoding);
            add_body(to, line, method->body);
        } else if (!g_str_has_prefix(method->selector, ".cxx_")) { /* these depend on ARC */
            add_line(to, kind, method->selector);
        }
    }
}

static void add_properties(outline *to, const char *kind, const rs_properties *properties) {
    RS_EACH (property, *properties)
        add_word(add_line(to, kind, property->name), to->whole ? property->attributes : NULL);
}

static void add_members(outline *to, const rs_members *members) {
    add_methods(to, "-", &members->instance_methods);
    add_methods(to, "+", &members->class_methods);
    add_properties(to, "-property ", &members->properties);
    add_properties(to, "+property ", &members->class_properties);
    RS_EACH (protocol, members->protocols)
        add_line(to, "adopts ", protocol);
}

static void add_ivars(outline *to, const rs_ivars *ivars) {
    GString *line = add_line(to, "ivars", NULL);
    RS_EACH (ivar, *ivars) {
        add_word(line, ivar->name);
        add_word(line, to->whole ? ivar->encoding : NULL);
    }
}

static void add_block(outline *to, const rs_block *block) {
    GString *line = add_line(to, "block ", block->name);
    if (!to->whole)
        return;
    add_word(line, block->signature);
    RS_EACH (capture, block->captures) {
        add_word(line, capture->name);
        add_word(line, capture->type);
        g_string_append_printf(line, "\t%d", (int)capture->kind);
    }
    add_body(to, line, block->body);
}

static int compare_lines(const void *a, const void *b) {
    return strcmp((*(GString *const *)a)->str, (*(GString *const *)b)->str);
}

char *rs_outline(const rs_content *content, rs_outline_detail detail) {
    g_autoptr(GPtrArray) lines = g_ptr_array_new();
    outline to = {lines, detail == RS_OUTLINE_WHOLE};
    add_line(&to, "superclass ", content->superclass);
    add_body(&to, add_line(&to, "body", NULL), content->body);
    if (content->ivars)
        add_ivars(&to, content->ivars);
    if (content->members)
        add_members(&to, content->members);
    RS_EACH (block, content->blocks)
        add_block(&to, block);

    g_ptr_array_sort(lines, compare_lines);
    GString *text = g_string_new(NULL);
    for (guint i = 0; i < lines->len; i++) {
        g_autofree char *line = g_string_free(lines->pdata[i], FALSE);
        g_string_append_c(g_string_append(text, line), '\n');
    }
    return g_string_free(text, FALSE);
}
