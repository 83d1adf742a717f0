/* The lists, names and locations that every result is made of. */
#ifndef REWRITE_SCAN_BASICS_H
#define REWRITE_SCAN_BASICS_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

#ifdef __cplusplus
extern "C" {
#endif

#define RS_API __attribute__((visibility("default")))
#define RS_UNKNOWN (-1)

/* `unknown` says that the input refers to the list and does not hold it; `count` is then 0. */
#define RS_LIST(type)                                                                              \
    struct {                                                                                       \
        __typeof__(type) **items;                                                                  \
        size_t count;                                                                              \
        bool unknown;                                                                              \
    }

/* RS_EACH (method, category->members.instance_methods) puts(method->selector); */
// NOLINTBEGIN(bugprone-macro-parentheses): g++ warns of them round a declared name
#define RS_EACH(item, list)                                                                        \
    for (__typeof__(**(list).items) **item##_at = (list).items, *item = NULL;                      \
         item##_at && item##_at < (list).items + (list).count && ((item) = *item##_at, true);      \
         item##_at++)
// NOLINTEND(bugprone-macro-parentheses)

typedef RS_LIST(const char) rs_names;

/* The memory behind a result. */
typedef struct rs_arena rs_arena;

/* Lines and columns start at 1, columns count bytes, and the end is just past the last byte. */
typedef struct {
    const char *file;
    uint32_t line, column, end_line, end_column;
    /* Where the text stood before rewriting, if the file has line markers. */
    const char *source_file;
    uint32_t source_line;
    /* In a binary, whose lines are 0: the archive's member, and the bytes from the file's start. */
    const char *member;
    uint64_t offset;
} rs_location;
typedef RS_LIST(rs_location) rs_locations;

typedef enum { RS_NOT_KNOWN, RS_NO, RS_YES } rs_answer;

#ifdef __cplusplus
}
#endif

#endif
