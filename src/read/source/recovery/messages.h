/* What clang's errors say. libclang gives them only as text, and only messages.c matches that. */
#ifndef RS_READ_SOURCE_RECOVERY_MESSAGES_H
#define RS_READ_SOURCE_RECOVERY_MESSAGES_H

#include "read/source/parse/parsed.h"

typedef enum {
    RS_SAYS_SOMETHING_ELSE,
    RS_SAYS_MISSING_HEADER,
    RS_SAYS_MODULE_IMPORT,
    RS_SAYS_UNFINISHED,
    RS_SAYS_MANUAL_COUNTING, /* retain or release, under ARC */
    RS_SAYS_SYNTHESIZED_UNDECLARED,
    RS_SAYS_UNKNOWN_TYPE,
    RS_SAYS_UNKNOWN_METHOD_TYPE,
    RS_SAYS_UNKNOWN_RESULT_TYPE,
    RS_SAYS_UNKNOWN_PARAMETER_TYPES,
    RS_SAYS_UNKNOWN_CLASS,
    RS_SAYS_UNKNOWN_PROTOCOL,
    RS_SAYS_UNKNOWN_IN_ANGLES, /* a protocol or a type argument */
    RS_SAYS_RETAINED_NON_OBJECT,
    RS_SAYS_TYPEDEF_WITH_BODY,
    RS_SAYS_FUNCTION_WITHOUT_BODY,
    RS_SAYS_EXPECTED_TOKEN,
    /* These arise in expressions. */
    RS_SAYS_STRAY_AT,
    RS_SAYS_UNKNOWN_IDENTIFIER,
    RS_SAYS_UNKNOWN_PROPERTY,
    RS_SAYS_PROPERTY_OF_FORWARD_CLASS,
    RS_SAYS_NUMBER_USED_AS_BLOCK,
    RS_SAYS_BLOCK_ASSIGNED,  /* to a property that the prelude declares */
    RS_SAYS_NUMBER_EXPECTED, /* of such a property */
    RS_SAYS_WRONG_ARGUMENT,
    RS_SAYS_OBJECT_BOXED,
    RS_SAYS_NUMBER_IN_COLLECTION,
    RS_SAYS_BAD_BLOCK_HEAD,
    RS_SAYS_COUNT
} rs_says;

rs_says rs_error_says(const rs_parse_error *error);

/* The name or the type that the error is about, to g_free(). "" if it names none. */
char *rs_error_subject(const rs_parse_error *error);

/* Whether it is about the text itself, rather than about what its names mean. */
bool rs_is_syntax_error(const rs_parse_error *error);

/* Whether it is about a header or a module, and not about code. */
bool rs_is_about_import(const rs_parse_error *error);

/* The header that it says is missing, to g_free(); else NULL. */
char *rs_header_not_found(const rs_parse_error *error);

#endif
