/* What a file's preprocessor directives say, as far as that shows without preprocessing it. */
#ifndef RS_READ_SOURCE_PARSE_DIRECTIVES_H
#define RS_READ_SOURCE_PARSE_DIRECTIVES_H

#include "base/arena.h"

typedef enum {
    RS_IMPORTS,  /* #import <name> */
    RS_INCLUDES, /* #include "name" */
    RS_MENTIONS, /* __has_include(<name>), #define HEADER "name.h" */
    RS_MODULE,   /* @import name; the imports that stand for it come next */
    RS_DEFINES,  /* #define name, #undef name */
    RS_TESTS     /* #ifdef name, #if name > 1 */
} rs_directive_kind;

/* An include guard and `#ifdef __OBJC__` do not count as conditions. */
typedef enum {
    RS_ALWAYS,
    RS_BY_PLATFORM, /* #if TARGET_OS_IPHONE, #ifdef __cplusplus */
    RS_SOMETIMES
} rs_condition;

typedef struct {
    rs_directive_kind kind;
    const char *name;
    bool angled;
    rs_condition condition;
    bool leading; /* only imports come before it */
} rs_directive;

typedef struct {
    RS_LIST(rs_directive) all;
    const char *guard; /* the macro of its include guard, or NULL */
    bool computed;     /* it has an `#include MACRO` */
    /* The text with `#import"UIKit"` for each `@import UIKit;`, so that nothing moves. NULL if it
     * has none on a line of its own. */
    const char *without_modules;
} rs_directives;

#define RS_NAMES_HEADER(directive) ((directive)->kind <= RS_MENTIONS)

/* A NUL follows the `length` bytes of `text`. */
rs_directives rs_read_directives(rs_arena *arena, const char *text, size_t length);

#endif
