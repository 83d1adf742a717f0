/* The parser of type encodings. It puts a type and its parts into one array, in text order. */
#include "abi/encoding_tree.h"

#include "model/build.h"

#include <string.h>

static const rs_scalar scalars[128] = {
    ['c'] = {"char", 1},
    ['C'] = {"unsigned char", 1},
    ['s'] = {"short", 2},
    ['S'] = {"unsigned short", 2},
    ['i'] = {"int", 4},
    ['I'] = {"unsigned int", 4},
    ['l'] = {"long", 4},
    ['L'] = {"unsigned long", 4},
    ['q'] = {"long long", 8},
    ['Q'] = {"unsigned long long", 8},
    ['t'] = {"__int128", 16},
    ['T'] = {"unsigned __int128", 16},
    ['f'] = {"float", 4},
    ['d'] = {"double", 8},
    ['D'] = {"long double", 0},
    [' '] = {"_Float16", 2},
    ['B'] = {"BOOL", 1},
    ['v'] = {"void", 0},
    ['?'] = {"void /* unknown */", 0},
    ['*'] = {"char *", RS_POINTER_SIZED},
    ['#'] = {"Class", RS_POINTER_SIZED},
    [':'] = {"SEL", RS_POINTER_SIZED},
};

const rs_scalar *rs_scalar_of(char code) {
    unsigned char index = (unsigned char)code;
    return index < G_N_ELEMENTS(scalars) && scalars[index].spelling ? &scalars[index] : NULL;
}

typedef struct {
    const char *at;
    GArray *nodes;
    unsigned depth;
} parser;

static bool parse_type(parser *p, rs_excerpt member);

static bool accept(parser *p, char expected) {
    if (*p->at != expected)
        return false;
    p->at++;
    return true;
}

static bool is_one_of(char c, const char *set) {
    return c != '\0' && strchr(set, c);
}

static bool parse_count(parser *p, int64_t *count) {
    const char *start = p->at;
    for (*count = 0; g_ascii_isdigit(*p->at); p->at++)
        if (__builtin_mul_overflow(*count, 10, count) ||
            __builtin_add_overflow(*count, *p->at - '0', count))
            return false;
    return p->at > start;
}

static bool parse_quoted(parser *p, rs_excerpt *text) {
    const char *end = strchr(p->at + 1, '"');
    if (!end)
        return false;
    *text = (rs_excerpt){p->at + 1, (size_t)(end - p->at - 1)};
    p->at = end + 1;
    return true;
}

/* @?  or  @?<v@?i> */
static bool parse_block(parser *p) {
    if (!accept(p, '<'))
        return true;
    while (!accept(p, '>')) {
        const char *start = p->at;
        if (!parse_type(p, (rs_excerpt){0}) || p->at == start)
            return false;
    }
    return true;
}

/* @  or  @"K<P>". Among named members, a name that a type follows is the next member's. */
static bool parse_class_name(parser *p, rs_type *type, bool among_names) {
    const char *start = p->at;
    if (*start != '"')
        return true;
    if (!parse_quoted(p, &type->name))
        return false;
    if (among_names && !is_one_of(*p->at, "\"})")) {
        type->name = (rs_excerpt){0};
        p->at = start;
    }
    return true;
}

/* A C++ name may hold anything between angle brackets: {function<void (int)>=...}. */
static bool parse_tag(parser *p, rs_type *type, char closer) {
    type->name.at = p->at;
    for (size_t angles = 0; angles > 0 || (*p->at != '=' && *p->at != closer); p->at++) {
        if (*p->at == '\0')
            return false;
        if (*p->at == '<')
            angles++;
        else if (*p->at == '>' && angles > 0)
            angles--;
    }
    type->name.length = (size_t)(p->at - type->name.at);
    return true;
}

/* {Tag}  or  {Tag=dd}  or  {Tag="x"d"y"d} */
static bool parse_record(parser *p, rs_type *type, char closer) {
    if (!parse_tag(p, type, closer))
        return false;
    accept(p, '=');
    while (!accept(p, closer)) {
        const char *start = p->at;
        rs_excerpt member = {0};
        if (*p->at == '"' && !parse_quoted(p, &member))
            return false;
        if (!parse_type(p, member) || p->at == start)
            return false;
    }
    return true;
}

static bool parse_parts(parser *p, rs_type *type) {
    switch (type->code) {
    case '^':
    case 'j':
    case 'A':
        return parse_type(p, type->member);
    case '[':
        return parse_count(p, &type->count) && parse_type(p, (rs_excerpt){0}) && accept(p, ']');
    case 'b':
        return parse_count(p, &type->count);
    case '{':
        return parse_record(p, type, '}');
    case '(':
        return parse_record(p, type, ')');
    case '@':
        type->block = accept(p, '?');
        return type->block ? parse_block(p) : parse_class_name(p, type, type->member.at);
    default:
        return type->code == RS_VECTOR || rs_scalar_of(type->code);
    }
}

static bool parse_type(parser *p, rs_excerpt member) {
    if (p->depth > RS_MAX_DEPTH)
        return false;
    rs_type type = {.member = member};
    for (; is_one_of(*p->at, "rnNoORV"); p->at++)
        type.constant |= *p->at == 'r';
    if (*p->at != '\0' && !is_one_of(*p->at, "0123456789]})>\","))
        type.code = *p->at++;

    guint index = p->nodes->len;
    g_array_append_val(p->nodes, type);
    p->depth++;
    bool parsed = parse_parts(p, &type);
    p->depth--;
    type.extent = p->nodes->len - index;
    g_array_index(p->nodes, rs_type, index) = type;
    return parsed;
}

rs_type *rs_type_parse(const char **cursor) {
    parser p = {*cursor, g_array_new(false, false, sizeof(rs_type)), 0};
    bool parsed = parse_type(&p, (rs_excerpt){0});
    if (parsed)
        *cursor = p.at;
    return (rs_type *)(void *)g_array_free(p.nodes, !parsed);
}
