/* An arena: memory that is handed out piece by piece and freed as a whole. */
#ifndef RS_BASE_ARENA_H
#define RS_BASE_ARENA_H

#include <glib.h>
#include <rewrite-scan/model.h>

rs_arena *rs_arena_new(void);
void rs_arena_free(rs_arena *arena); /* accepts NULL */
G_DEFINE_AUTOPTR_CLEANUP_FUNC(rs_arena, rs_arena_free)

/* Keeps `other` alive as long as `arena`, whose items may then point into it. */
void rs_arena_keep(rs_arena *arena, rs_arena *other);

/* The arena that holds `item`, among those that `arena` itself keeps; or NULL. */
rs_arena *rs_arena_lender(const rs_arena *arena, const void *item);

/* Zeroed. */
void *rs_alloc(rs_arena *arena, size_t size) G_GNUC_MALLOC __attribute__((returns_nonnull));
void *rs_duplicate(rs_arena *arena, const void *item, size_t size) __attribute__((returns_nonnull));

#define RS_NEW(arena, type) ((type *)rs_alloc(arena, sizeof(type)))
#define RS_COPY(arena, item) ((__typeof__(item))rs_duplicate(arena, item, sizeof *(item)))

/* Copies as valid UTF-8. rs_copy() passes NULL through. */
const char *rs_copy(rs_arena *arena, const char *text);
const char *rs_copy_range(rs_arena *arena, const char *text, size_t length);
const char *rs_format_text(rs_arena *arena, const char *format, ...) G_GNUC_PRINTF(2, 3);
const char *rs_format_list(rs_arena *arena, const char *format, va_list arguments)
    G_GNUC_PRINTF(2, 0);

/* These copy byte for byte, as paths and flags must be, and their lists end with NULL. The first
 * two pass NULL through. */
const char *rs_copy_bytes(rs_arena *arena, const char *text);
const char *const *rs_copy_word_list(rs_arena *arena, const char *const *words);
const char *const *rs_copy_words(rs_arena *arena, const char *const *words, size_t count);

/* A list's capacity follows from its count, so two lists that share `items` may not both grow. */
void *rs_alloc_list(rs_arena *arena, size_t count) __attribute__((returns_nonnull));
void *rs_make_room(rs_arena *arena, void *items, size_t count) __attribute__((returns_nonnull));
#define RS_APPEND(arena, list, item)                                                               \
    ((list).items = rs_make_room(arena, (void *)(list).items, (list).count),                       \
     (list).items[(list).count] = (item), (void)(list).count++)

#endif
