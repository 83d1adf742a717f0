/* Swift refers to a class of another file by a mangled symbol, and gives the runtime a name in an
 * older mangling, which abbreviates nothing. The grammar is in Swift's docs/ABI/Mangling.rst. */
#include "read/macho/swift.h"

#include <string.h>

enum { MOST_WORDS = 26, LONGEST_SYMBOL = 1024 };

typedef struct {
    const char *at;
    struct {
        const char *at;
        size_t length;
    } words[MOST_WORDS];
    size_t count;
} mangled_name;

/* "MyKit_2D" has the words My and Kit. One letter is none. */
static void note_words(mangled_name *name, const char *text, size_t length) {
    for (size_t start = 0, end; start < length; start = end) {
        end = start + 1;
        if (g_ascii_isdigit(text[start]) || text[start] == '_')
            continue;
        while (end < length && text[end] != '_' &&
               !(g_ascii_isupper(text[end]) && !g_ascii_isupper(text[end - 1])))
            end++;
        if (end - start > 1 && name->count < MOST_WORDS) {
            name->words[name->count].at = text + start;
            name->words[name->count++].length = end - start;
        }
    }
}

/* "4View"; or after a 0, "aB4View": earlier words by letter, the last as a capital, among texts. */
static bool take_identifier(mangled_name *name, GString *out) {
    bool abbreviated = *name->at == '0';
    name->at += abbreviated;
    do {
        for (; abbreviated && g_ascii_isalpha(*name->at); name->at++) {
            size_t word = (size_t)(g_ascii_tolower(*name->at) - 'a');
            if (word >= name->count)
                return false;
            g_string_append_len(out, name->words[word].at, (gssize)name->words[word].length);
            abbreviated = g_ascii_islower(*name->at);
        }
        if (*name->at == '0') {
            name->at++;
            break;
        }
        char *text = NULL;
        uint64_t length = g_ascii_isdigit(*name->at) ? g_ascii_strtoull(name->at, &text, 10) : 0;
        if (length == 0 || length > strlen(text))
            return false;
        g_string_append_len(out, text, (gssize)length);
        note_words(name, text, length);
        name->at = text + length;
    } while (abbreviated);
    return out->len > 0;
}

const char *rs_swift_runtime_name(rs_arena *arena, const char *symbol) {
    if (!g_str_has_prefix(symbol, "_$s") || strlen(symbol) > LONGEST_SYMBOL)
        return NULL;
    mangled_name name = {symbol + 3};
    g_autoptr(GString) module = g_string_new(NULL), class = g_string_new(NULL);
    if (!take_identifier(&name, module))
        return NULL;
    if (g_str_equal(name.at, "AACN")) /* it is named like its module */
        g_string_assign(class, module->str);
    else if (!take_identifier(&name, class) || !g_str_equal(name.at, "CN"))
        return NULL;
    return rs_format_text(arena, "_TtC%zu%s%zu%s", module->len, module->str, class->len,
                          class->str);
}
