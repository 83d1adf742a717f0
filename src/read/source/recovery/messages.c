/* Every message of clang's that the source reader acts on. The wording is the same in libclang 14,
 * 19 and 22, except where a row says otherwise. */
#include "read/source/recovery/messages.h"

#include "read/source/recovery/repairs.h"

#include <string.h>

typedef struct {
    rs_says says;
    const char *part, *other_part; /* the message holds both */
    size_t subject;                /* which of its quotations that is, without the `aka` ones */
    const char *category;          /* the start of the error's */
} message;

/* The first row that fits counts. */
static const message messages[] = {
    /* clang goes on with the header that it suggests. */
    {RS_SAYS_SOMETHING_ELSE, "' file not found", "instead"},
    {RS_SAYS_SOMETHING_ELSE, "' file not found", "did you mean"},
    {RS_SAYS_MISSING_HEADER, "' file not found"},
    {RS_SAYS_MODULE_IMPORT, "use of '@import'"},

    {RS_SAYS_UNFINISHED, "missing '@end'"},
    {RS_SAYS_UNFINISHED, "expected method body"},
    {RS_SAYS_UNFINISHED, "extraneous closing brace"},

    {RS_SAYS_MANUAL_COUNTING, "'release'", .category = "ARC"},
    {RS_SAYS_MANUAL_COUNTING, "'retain'", .category = "ARC"},
    {RS_SAYS_MANUAL_COUNTING, "'autorelease'", .category = "ARC"},
    {RS_SAYS_MANUAL_COUNTING, "'dealloc'", .category = "ARC"},
    {RS_SAYS_MANUAL_COUNTING, "'retainCount'", .category = "ARC"},
    {RS_SAYS_MANUAL_COUNTING, "'NSAutoreleasePool'", .category = "ARC"},
    {RS_SAYS_MANUAL_COUNTING, "", .category = "ARC and @properties"},

    {RS_SAYS_SYNTHESIZED_UNDECLARED, "property implementation must have its declaration"},
    {RS_SAYS_UNKNOWN_TYPE, "unknown type name"},
    {RS_SAYS_UNKNOWN_METHOD_TYPE, "expected a type"},
    /* Name (^block)(void) */
    {RS_SAYS_UNKNOWN_RESULT_TYPE, "function cannot return function type"},
    {RS_SAYS_UNKNOWN_RESULT_TYPE, "type name requires a specifier"},
    /* void (^block)(Name) */
    {RS_SAYS_UNKNOWN_PARAMETER_TYPES, "a parameter list without types"},
    {RS_SAYS_UNKNOWN_CLASS, "cannot find interface declaration for"},
    {RS_SAYS_UNKNOWN_CLASS, "for undefined class"},
    {RS_SAYS_UNKNOWN_CLASS, "attempting to use the forward class"},
    {RS_SAYS_UNKNOWN_PROTOCOL, "cannot find protocol declaration for"},
    {RS_SAYS_UNKNOWN_IN_ANGLES, "no type or protocol named"},
    {RS_SAYS_RETAINED_NON_OBJECT, "attribute must be of object type"},
    {RS_SAYS_TYPEDEF_WITH_BODY, "function definition declared 'typedef'"},
    {RS_SAYS_FUNCTION_WITHOUT_BODY, "expected function body after function declarator"},

    {RS_SAYS_STRAY_AT, "unexpected '@' in program"},
    {RS_SAYS_UNKNOWN_IDENTIFIER, "use of undeclared identifier"},
    {RS_SAYS_UNKNOWN_PROPERTY, "' not found on object of type"},
    {RS_SAYS_PROPERTY_OF_FORWARD_CLASS, "' cannot be found in forward class object", .subject = 1},
    /* sending 'void (^)(void)' to parameter of incompatible type 'Name' (aka 'int') */
    {RS_SAYS_NUMBER_USED_AS_BLOCK, "called object type", "(aka 'int')"},
    {RS_SAYS_NUMBER_USED_AS_BLOCK, "(aka 'int') ", "(^"},
    {RS_SAYS_NUMBER_USED_AS_BLOCK, "(^", "(aka 'int')", .subject = 1},
    {RS_SAYS_BLOCK_ASSIGNED, "assigning to '" RS_ANY_SCALAR, "(^"},
    {RS_SAYS_NUMBER_EXPECTED, "sending '" RS_UNKNOWN_RESULT, "'double'"},
    {RS_SAYS_NUMBER_EXPECTED, "sending '" RS_UNKNOWN_RESULT, "'float'"},
    {RS_SAYS_NUMBER_EXPECTED, "passing '" RS_UNKNOWN_RESULT, "'double'"},
    {RS_SAYS_SOMETHING_ELSE, "sending '" RS_UNKNOWN_RESULT},
    {RS_SAYS_WRONG_ARGUMENT, "sending '", "to parameter of "},
    {RS_SAYS_OBJECT_BOXED, "used in a boxed expression"},
    {RS_SAYS_NUMBER_IN_COLLECTION, "collection element of type"},
    {RS_SAYS_BAD_BLOCK_HEAD, "type-id cannot have a name"},

    {RS_SAYS_EXPECTED_TOKEN, "expected "},
    {RS_SAYS_SOMETHING_ELSE, ""},
};

static const message *row_for(const rs_parse_error *error) {
    const message *row = messages;
    while (!strstr(error->message, row->part) ||
           (row->other_part && !strstr(error->message, row->other_part)) ||
           (row->category && !g_str_has_prefix(error->category, row->category)))
        row++;
    return row;
}

rs_says rs_error_says(const rs_parse_error *error) {
    return row_for(error)->says;
}

char *rs_error_subject(const rs_parse_error *error) {
    g_auto(GStrv) parts = g_strsplit(error->message, "'", -1);
    size_t left = row_for(error)->subject;
    for (char **before = parts; before[0] && before[1]; before += 2)
        if (!g_str_has_suffix(*before, "(aka ") && left-- == 0)
            return g_strdup(before[1]);
    return g_strdup("");
}

bool rs_is_syntax_error(const rs_parse_error *error) {
    return !*error->category || g_str_has_prefix(error->category, "Lexical") ||
           g_str_has_prefix(error->category, "User-Defined") ||
           g_str_has_prefix(error->category, "Parse");
}

bool rs_is_about_import(const rs_parse_error *error) {
    rs_says says = rs_error_says(error);
    return says == RS_SAYS_MISSING_HEADER || says == RS_SAYS_MODULE_IMPORT;
}

/* The name may hold a quote itself. */
char *rs_header_not_found(const rs_parse_error *error) {
    if (rs_error_says(error) != RS_SAYS_MISSING_HEADER)
        return NULL;
    const char *start = strchr(error->message, '\''), *end = strrchr(error->message, '\'');
    return g_strndup(start + 1, (gsize)MAX(end - start - 1, 0));
}
