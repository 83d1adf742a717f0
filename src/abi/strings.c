#include "abi/strings.h"

#include <string.h>

/* The compiler stores a string that is not ASCII as UTF-16. */
void rs_measure_string(rs_string *string) {
    string->utf16 = !g_str_is_ascii(string->value);
    string->length = 0;
    for (const char *at = string->value; *at; at = g_utf8_next_char(at))
        string->length += g_utf8_get_char(at) > 0xFFFF ? 2 : 1;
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
