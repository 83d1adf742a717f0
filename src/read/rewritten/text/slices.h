/* The slicer: one pass that finds where things stand in a rewritten file. It interprets none of
 * them, and relies on no first line, last line or exact white space. */
#ifndef RS_REWRITTEN_SLICES_H
#define RS_REWRITTEN_SLICES_H

#include "abi/declared.h"
#include "read/rewritten/text/spellings.h"

typedef enum {
    RS_CHUNK_NONE,
    RS_CHUNK_RECORD, /* _OBJC_... = { ... } */
    RS_CHUNK_STRING, /* __NSConstantStringImpl_... = { ... } */
    RS_CHUNK_STRUCT, /* or a union */
    RS_CHUNK_ENUM,
    RS_CHUNK_FUNCTION,
    RS_CHUNK_KINDS
} rs_chunk_kind;

/* Something at file scope that has braces. */
typedef struct {
    rs_span text; /* up to the closing brace. A record and a C function start at the name */
    rs_span name; /* empty for an anonymous struct or enum */
    rs_span type; /* of a record, if it has one word for it: _category_t */
    const char *brace;
    rs_chunk_kind kind;
    bool closed;
    bool sdk; /* set by rs_separate_sdk() */
} rs_chunk;

/* An `@interface`, `@protocol` or `@implementation`, or what the rewriter left of it. */
typedef struct rs_heading {
    rs_span text; /* up to its `@end`; failing that, up to the next header */
    rs_span name, category;
    rs_span prefix; /* of its name, if it has one; set by rs_separate_sdk() */
    rs_declared_kind kind;
    bool ended;
    bool bare;     /* there is only its K_IMPL, which somebody has quoted */
    bool forward;  /* only `@class K;` or `@protocol P;` */
    bool sdk;      /* set by rs_separate_sdk() */
    bool doubtful; /* `sdk` only by the name of its class, which another file may implement */
    const rs_chunk *ivars; /* an interface's K_IMPL */
    const char *lead;      /* attributes may stand from here to its start */
    struct rs_namesakes *namesakes;
    struct rs_heading *next_namesake;
} rs_heading;

/* The headings of one class, its categories' included, or those of one protocol. */
typedef struct rs_namesakes {
    rs_span name;
    rs_heading *first;
    const rs_heading *definition; /* the first of those that show the most ivars, or NULL */
    bool is_declared_class;       /* there is an @interface or a @class */
} rs_namesakes;

/* From `at` on, the text comes from `file`. `line` is the source line of the text's next line, or
 * 0 where the rewriter has added or removed lines since the last line marker. */
typedef struct {
    const char *at;
    rs_span file; /* quoted */
    uint32_t line;
    bool system;
} rs_marker;

/* Every array is in the order of the text. */
typedef struct {
    rs_span text; /* in its plain spelling */
    rs_spellings spellings;
    GPtrArray *chunks[RS_CHUNK_KINDS];
    GPtrArray *headers;
    GHashTable *classes, *protocols; /* from a name to its rs_namesakes */
    GPtrArray *markers;
    GPtrArray *disabled; /* of rs_span: block comments and `#if 0` regions */
    GPtrArray *sources;  /* of rs_span: Objective-C that the rewriter did not touch */
    GPtrArray *strays;   /* of rs_span: the line before each brace that opens no chunk */
    rs_span tail;        /* what follows the last brace */
    const char *open_comment, *too_deep, *joined_line; /* where, or NULL */
    const char *preamble_end; /* of its last #define; NULL if there is none */
    bool modern_preamble;
    bool has_foreign_letter; /* outside comments and strings */
    rs_arena *memory;
} rs_slices;

rs_slices rs_slice(rs_span text);

void rs_slices_clear(rs_slices *slices);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(rs_slices, rs_slices_clear)

#define RS_EACH_IN(type, item, array)                                                              \
    for (guint item##_index = 0, item##_once = 1; item##_once; item##_once = 0)                    \
        for (__typeof__(type) *(item) = NULL;                                                      \
             item##_index < (array)->len && ((item) = (array)->pdata[item##_index], true);         \
             item##_index++)

/* `table` is `classes` or `protocols`. NULL if no heading has that name. */
static inline const rs_namesakes *rs_headings_named(GHashTable *table, rs_span name) {
    const rs_namesakes *found = rs_span_lookup(table, name);
    return found && found->first ? found : NULL;
}

static inline const rs_heading *rs_definition_named(GHashTable *table, rs_span name) {
    const rs_namesakes *found = rs_headings_named(table, name);
    return found ? found->definition : NULL;
}

static inline bool rs_is_declared_class(const rs_slices *slices, rs_span name) {
    const rs_namesakes *found = rs_headings_named(slices->classes, name);
    return found && found->is_declared_class;
}

static inline bool rs_is_definition(const rs_heading *heading) {
    return !heading->forward &&
           (heading->kind == RS_DECLARED_INTERFACE || heading->kind == RS_DECLARED_PROTOCOL);
}

static inline bool rs_is_implementation(const rs_heading *header) {
    return header->kind == RS_DECLARED_IMPLEMENTATION ||
           header->kind == RS_DECLARED_CATEGORY_IMPLEMENTATION;
}

#endif
