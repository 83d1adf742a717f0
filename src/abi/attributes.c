/* Reading a property's attribute string, and wording the declaration that it stands for. */
#include "abi/attributes.h"

#include "abi/encoding.h"
#include "model/build.h"

#include <string.h>

bool rs_attributes_split(rs_arena *arena, const char *attributes, rs_names *items) {
    *items = (rs_names){0};
    if (!attributes || *attributes != 'T')
        return false;
    /* The type ends by its grammar, since a C++ name may hold a comma. A vector's is empty. */
    size_t length = 1 + rs_encoding_length(attributes + 1);
    for (const char *at = attributes; length > 0; length = strcspn(at, ",")) {
        RS_APPEND(arena, *items, rs_copy_range(arena, at, length));
        at += length;
        if (*at != ',')
            return *at == '\0';
        at++;
    }
    return false;
}

/* ---- Declarators ---- */

/* Past the brackets that open at `at`. */
static const char *skip_brackets(const char *at) {
    size_t depth = 0;
    do {
        if (strchr("<({", *at))
            depth++;
        else if (strchr(">)}", *at))
            depth--;
        at++;
    } while (*at && depth > 0);
    return at;
}

/* The name goes before the first `)` or `[` that is not inside generic arguments, a struct's body
 * or the operand of a word such as _Atomic. */
static size_t name_position(const char *type) {
    const char *at = type;
    while (*at && *at != ')' && *at != '[') {
        bool declarator = *at == '(' && at[1] && strchr("*^&", at[1]);
        at = strchr("<({", *at) && !declarator ? skip_brackets(at) : at + 1;
    }
    return (size_t)(at - type);
}

const char *rs_declarator(rs_arena *arena, const char *type, const char *name) {
    size_t position = name_position(type);
    bool joined = position == 0 || strchr("*^& ", type[position - 1]);
    return rs_format_text(arena, "%.*s%s%s%s", (int)position, type, joined ? "" : " ", name,
                          type + position);
}

/* ---- Properties ---- */

/* What follows each letter; NULL where the letter is absent. */
typedef const char *attribute_values[128];

static void put_attribute(GString *out, bool present, const char *word, const char *value) {
    if (present)
        g_string_append_printf(out, "%s%s%s", out->len > 0 ? ", " : "", word, value ? value : "");
}

static const char *declare(rs_arena *arena, const rs_property *property, attribute_values given,
                           bool class_property) {
    g_autoptr(GString) list = g_string_new(NULL);
    bool unowned_object = *given['T'] == '@' && !given['R'] && !given['C'] && !given['&'] &&
                          !given['W']; /* ARC would take it for strong */
    put_attribute(list, class_property, "class", NULL);
    put_attribute(list, property->direct, "direct", NULL);
    put_attribute(list, given['N'], "nonatomic", NULL);
    put_attribute(list, given['R'], "readonly", NULL);
    put_attribute(list, given['C'], "copy", NULL);
    put_attribute(list, given['&'], "strong", NULL);
    put_attribute(list, given['W'], "weak", NULL);
    put_attribute(list, unowned_object, "assign", NULL);
    put_attribute(list, given['G'], "getter=", given['G']);
    put_attribute(list, given['S'], "setter=", given['S']);
    const char *named = rs_declarator(arena, property->type ? property->type : "?", property->name);
    return list->len > 0 ? rs_format_text(arena, "@property (%s) %s", list->str, named)
                         : rs_format_text(arena, "@property %s", named);
}

static const char *default_setter(rs_arena *arena, const char *name) {
    return *name ? rs_format_text(arena, "set%c%s:", g_ascii_toupper(*name), name + 1) : NULL;
}

bool rs_property_decode(rs_arena *arena, rs_property *property, bool class_property) {
    rs_names items;
    if (!rs_attributes_split(arena, property->attributes, &items))
        return false;
    attribute_values given = {['T'] = ""};
    RS_EACH (item, items)
        if (g_ascii_isgraph(*item))
            given[(unsigned char)*item] = item + 1;

    if (!property->type)
        property->type = rs_encoding_spell(arena, given['T'], NULL);
    if (!property->getter)
        property->getter = given['G'] ? given['G'] : property->name;
    if (!property->setter && !given['R'])
        property->setter = given['S'] ? given['S'] : default_setter(arena, property->name);
    if (!property->ivar)
        property->ivar = given['V'];
    property->dynamic |= given['D'] != NULL;
    property->optional |= given['?'] != NULL;
    if (!property->declaration)
        property->declaration = declare(arena, property, given, class_property);
    return true;
}
