/* A C type is written round its name: what stands before it, then what stands after. */
#include "abi/encoding.h"
#include "abi/encoding_tree.h"
#include "model/build.h"

#include <inttypes.h>
#include <string.h>

static void put_type(GString *out, const rs_type *type, rs_excerpt name);

static void put_span(GString *out, rs_excerpt span) {
    g_string_append_len(out, span.at, (gssize)span.length);
}

static void put_space(GString *out) {
    if (out->len > 0 && !strchr("*^( ", out->str[out->len - 1]))
        g_string_append_c(out, ' ');
}

static void put_word(GString *out, const char *word) {
    put_space(out);
    g_string_append(out, word);
}

static void put_object(GString *out, const rs_type *type) {
    bool has_class = type->name.length > 0 && *type->name.at != '<';
    put_word(out, has_class ? "" : "id");
    /* "K<P><Q>" is K<P, Q> in source. */
    for (size_t i = 0; i < type->name.length; i++) {
        if (i + 1 < type->name.length && strncmp(type->name.at + i, "><", 2) == 0) {
            g_string_append(out, ", ");
            i++;
        } else {
            g_string_append_c(out, type->name.at[i]);
        }
    }
    if (has_class)
        put_word(out, "*");
}

static void put_record(GString *out, const rs_type *type) {
    put_word(out, type->code == '{' ? "struct " : "union ");
    if (type->name.length > 0 && *type->name.at != '?') {
        put_span(out, type->name);
        return;
    }
    g_string_append(out, type->extent > 1 ? "{ " : "{ ... ");
    RS_EACH_PART(member, type) {
        put_type(out, member, member->member);
        g_string_append(out, "; ");
    }
    g_string_append_c(out, '}');
}

static void put_before_name(GString *out, const rs_type *type) {
    const rs_type *part = type + 1;
    if (type->constant)
        put_word(out, "const");
    if (type->block && type->extent > 1) {
        put_before_name(out, part);
        put_word(out, "(^");
    } else if (type->block) {
        put_word(out, "id /* block */");
    } else if (type->code == '@') {
        put_object(out, type);
    } else if (type->code == '^' && part->code == '?') {
        put_word(out, "void /* function */ *");
    } else if (type->code == '^') {
        put_before_name(out, part);
        put_word(out, part->code == '[' ? "(*" : "*");
    } else if (type->code == '[') {
        put_before_name(out, part);
    } else if (type->code == 'j' || type->code == 'A') {
        put_word(out, type->code == 'j' ? "_Complex " : "_Atomic(");
        put_type(out, part, (rs_excerpt){0});
        g_string_append(out, type->code == 'j' ? "" : ")");
    } else if (type->code == '{' || type->code == '(') {
        put_record(out, type);
    } else if (type->code == 'b') {
        put_word(out, "unsigned int");
    } else if (type->code == RS_VECTOR) {
        put_word(out, "void /* vector */");
    } else {
        put_word(out, rs_scalar_of(type->code)->spelling);
    }
}

/* A block's parts are its result, the block itself, then the arguments. */
static void put_block_arguments(GString *out, const rs_type *block) {
    size_t index = 0;
    g_string_append(out, ")(");
    RS_EACH_PART(part, block) {
        if (index > 2)
            g_string_append(out, ", ");
        if (index++ >= 2)
            put_type(out, part, (rs_excerpt){0});
    }
    g_string_append(out, index > 2 ? ")" : "void)");
}

static void put_after_name(GString *out, const rs_type *type) {
    if (type->block && type->extent > 1)
        put_block_arguments(out, type);
    else if (type->code == '[')
        g_string_append_printf(out, "[%" PRId64 "]", type->count);
    else if (type->code == '^')
        g_string_append(out, type[1].code == '[' ? ")" : "");
    else
        return;
    put_after_name(out, type + 1);
}

static void put_type(GString *out, const rs_type *type, rs_excerpt name) {
    put_before_name(out, type);
    if (name.length > 0) {
        put_space(out);
        put_span(out, name);
    }
    put_after_name(out, type);
    if (type->code == 'b' && name.at)
        g_string_append_printf(out, " : %" PRId64, type->count);
}

const char *rs_encoding_spell(rs_arena *arena, const char *encoding, const char *name) {
    g_autofree rs_type *type = rs_type_parse(&encoding);
    if (!type || type->code == RS_VECTOR)
        return NULL;
    g_autoptr(GString) out = g_string_new(NULL);
    put_type(out, type, (rs_excerpt){name, name ? strlen(name) : 0});
    return rs_copy_range(arena, out->str, out->len);
}
