/* Skipping comments, words, literals and directives in source text. */
#include "read/source/parse/text.h"

#include "read/clang/cursors.h"

#include <string.h>

const char *rs_skip_blank(const char *at) {
    for (;;) {
        if (g_ascii_isspace(*at) || (at[0] == '\\' && g_ascii_isspace(at[1]))) {
            at++;
        } else if (at[0] == '/' && at[1] == '/') {
            at += strcspn(at, "\r\n");
        } else if (at[0] == '/' && at[1] == '*') {
            const char *end = strstr(at + 2, "*/");
            at = end ? end + 2 : at + strlen(at);
        } else {
            return at;
        }
    }
}

const char *rs_skip_word(const char *at) {
    while (rs_is_word_byte(*at))
        at++;
    return at;
}

static const char *skip_literal(const char *at) {
    char quote = *at++;
    while (*at && *at != quote && *at != '\n')
        at += at[0] == '\\' && at[1] ? 2 : 1;
    return at + (*at == quote);
}

char *rs_identifier_at(const char *at) {
    return g_strndup(at, g_ascii_isdigit(*at) ? 0 : (gsize)(rs_skip_word(at) - at));
}

const char *rs_skip_token(const char *at) {
    return *at == '"' || *at == '\'' ? skip_literal(at) : MAX(rs_skip_word(at), at + 1);
}

const char *rs_skip_directive(const char *at) {
    while (*at && *at != '\n' && *at != '\r') {
        if (*at == '\\' && at[1])
            at += g_str_has_prefix(at + 1, "\r\n") ? 3 : 2;
        else if (*at == '"')
            at = skip_literal(at);
        else if (at[0] == '/' && at[1] == '*')
            at = strstr(at + 2, "*/") ? strstr(at + 2, "*/") + 2 : at + strlen(at);
        else
            at++;
    }
    return at;
}
