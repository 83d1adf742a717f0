/* The wording of sends and strings, and the sums that are made of a body. */
#include "abi/bodies.h"

#include <string.h>

const char *rs_message_text(rs_arena *arena, const rs_send *send, const char *const *arguments,
                            size_t count) {
    if (!send->selector)
        return count == 1 ? rs_format_text(arena, "%s[%s]", send->receiver, arguments[0])
                          : rs_format_text(arena, "%s[%s] = %s", send->receiver, arguments[1],
                                           arguments[0]);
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

/* The compiler stores a string that is not ASCII as UTF-16. */
rs_string *rs_string_new(rs_arena *arena, const char *value, rs_location location) {
    rs_string string = {value, value ? 0 : RS_UNKNOWN, value && !g_str_is_ascii(value), location};
    for (const char *at = value; at && *at; at = g_utf8_next_char(at))
        string.length += g_utf8_get_char(at) > 0xFFFF ? 2 : 1;
    return RS_COPY(arena, &string);
}

void rs_append_string_literal(GString *out, const char *value) {
    static const char raw[] = "\"\\\n\r\t", escaped[] = "\"\\nrt";
    g_string_append(out, "@\"");
    for (const char *at = value; *at; at++) {
        const char *special = strchr(raw, *at);
        if (special)
            g_string_append_c(out, '\\');
        g_string_append_c(out, special ? escaped[special - raw] : *at);
    }
    g_string_append_c(out, '"');
}

bool rs_body_uses_runtime(const rs_body *body) {
    return body->sends.count || body->strings.count || body->associations.count ||
           body->autorelease_pools.count || body->calls.count || body->sends.unknown;
}

uint64_t rs_fingerprint_of(const GString *meaning) {
    g_autofree char *sum = g_compute_checksum_for_string(G_CHECKSUM_MD5, meaning->str, -1);
    sum[2 * sizeof(uint64_t)] = '\0';
    return g_ascii_strtoull(sum, NULL, 16) | 1;
}
