#include "abi/sends.h"

#include "model/build.h"

#include <string.h>

const char *rs_message_text(rs_arena *arena, const rs_send *send, const char *const *arguments,
                            size_t count) {
    g_autoptr(GString) text = g_string_new("[");
    g_string_append(text, send->receiver);
    const char *rest = send->selector;
    for (size_t i = 0; i < count; i++) {
        const char *colon = strchr(rest, ':');
        g_string_append(text, colon ? " " : ", ");
        g_string_append_len(text, rest, colon ? colon + 1 - rest : 0);
        g_string_append(text, arguments[i]);
        rest = colon ? colon + 1 : rest;
    }
    return rs_format_text(arena, "%s%s%s]", text->str, *rest ? " " : "", rest);
}

const char *rs_enumeration_text(rs_arena *arena, const rs_send *send) {
    static const char *const arguments[] = {"&state", "buffer", "16"};
    return rs_message_text(arena, send, arguments, G_N_ELEMENTS(arguments));
}
