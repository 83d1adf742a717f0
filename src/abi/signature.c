/* Wording a method's declaration, from its encoding and from whatever its author wrote. */
#include "abi/signature.h"

#include "abi/encoding.h"
#include "model/build.h"

#include <string.h>

/* The result, self and _cmd. */
enum { IMPLICIT_SLOTS = 3 };

static size_t count_arguments(const char *selector) {
    size_t count = 0;
    for (; *selector; selector++)
        count += *selector == ':';
    return count;
}

/* The qualifiers of distributed objects are part of a method's declaration, not of a C type. */
static const char *spell_slot(rs_arena *arena, const rs_encoded_slot *slot) {
    static const char codes[] = "nNoORV";
    static const char *const words[] = {"in ", "inout ", "out ", "bycopy ", "byref ", "oneway "};
    const char *type = rs_encoding_spell(arena, slot->type, NULL);
    size_t qualifiers = strspn(slot->type, "rnNoORV");
    for (size_t i = G_N_ELEMENTS(words); type && i-- > 0;)
        if (memchr(slot->type, codes[i], qualifiers))
            type = rs_format_text(arena, "%s%s", words[i], type);
    return type;
}

static void take_types(rs_arena *arena, rs_method *method, const rs_slots *slots) {
    if (!method->return_type)
        method->return_type = spell_slot(arena, slots->items[0]);
    for (size_t i = 0; i + IMPLICIT_SLOTS < slots->count; i++) {
        if (i == method->parameters.count)
            RS_APPEND(arena, method->parameters, RS_NEW(arena, rs_parameter));
        rs_parameter *parameter = method->parameters.items[i];
        if (!parameter->type)
            parameter->type = spell_slot(arena, slots->items[i + IMPLICIT_SLOTS]);
    }
    method->parameters.unknown = false;
}

static const char *or_unknown(const char *type) {
    return type ? type : "?";
}

static const char *declare(rs_arena *arena, const rs_method *method, bool class_method) {
    g_autoptr(GString) out = g_string_append(g_string_sized_new(200), class_method ? "+ (" : "- (");
    g_string_append(g_string_append(out, or_unknown(method->return_type)), ")");
    const char *keyword = method->selector;
    size_t index = 0;
    for (const char *colon; (colon = strchr(keyword, ':')); keyword = colon + 1, index++) {
        rs_parameter parameter = {0};
        if (index < method->parameters.count)
            parameter = *method->parameters.items[index];
        g_string_append(out, index > 0 ? " " : "");
        g_string_append_len(out, keyword, colon + 1 - keyword);
        g_string_append(g_string_append_c(out, '('), or_unknown(parameter.type));
        g_string_append_c(out, ')');
        if (parameter.name)
            g_string_append(out, parameter.name);
        else if (index < 9) /* without printf, as a binary has hundreds of thousands */
            g_string_append_c(g_string_append(out, "arg"), (char)('1' + index));
        else
            g_string_append_printf(out, "arg%zu", index + 1);
    }
    g_string_append(g_string_append(out, keyword), method->variadic ? ", ..." : "");
    return rs_copy_range(arena, out->str, out->len);
}

bool rs_method_decode(rs_arena *arena, rs_method *method, bool class_method) {
    rs_slots slots;
    bool fits = method->encoding && rs_encoding_split(arena, method->encoding, &slots) &&
                slots.count == IMPLICIT_SLOTS + count_arguments(method->selector);
    if (fits)
        take_types(arena, method, &slots);
    if (fits || method->return_type || method->parameters.count > 0)
        method->declaration = declare(arena, method, class_method);
    return fits || !method->encoding;
}
