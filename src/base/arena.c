/* Arenas hand out memory from chunks that double in size, and count their references. */
#include "base/arena.h"

#include <stdalign.h>
#include <string.h>
#include <sys/mman.h>
#include <unistd.h>

enum { FIRST_CHUNK = 1 << 10, LARGEST_CHUNK = 1 << 20, FIRST_CAPACITY = 2 };

typedef struct chunk {
    struct chunk *earlier;
    size_t size;
    char bytes[];
} chunk;

struct rs_arena {
    chunk *latest;
    GPtrArray *kept; /* other arenas */
    char *free_at;
    size_t room, next_chunk;
};

rs_arena *rs_arena_new(void) {
    rs_arena *arena = g_atomic_rc_box_new0(rs_arena);
    arena->kept = g_ptr_array_new_with_free_func((GDestroyNotify)rs_arena_free);
    arena->next_chunk = FIRST_CHUNK;
    return arena;
}

static void clear_arena(gpointer data) {
    rs_arena *arena = data;
    for (chunk *earlier; arena->latest; arena->latest = earlier) {
        earlier = arena->latest->earlier;
        g_free(arena->latest);
    }
    g_ptr_array_unref(arena->kept);
}

void rs_arena_free(rs_arena *arena) {
    if (arena)
        g_atomic_rc_box_release_full(arena, clear_arena);
}

void rs_arena_keep(rs_arena *arena, rs_arena *other) {
    g_ptr_array_add(arena->kept, g_atomic_rc_box_acquire(other));
}

rs_arena *rs_arena_lender(const rs_arena *arena, const void *item) {
    for (guint i = 0; i < arena->kept->len; i++) {
        rs_arena *kept = arena->kept->pdata[i];
        for (const chunk *at = kept->latest; at; at = at->earlier)
            if ((uintptr_t)item - (uintptr_t)at->bytes < at->size)
                return kept;
    }
    return NULL;
}

void *rs_alloc(rs_arena *arena, size_t size) {
    size = (MAX(size, 1) + alignof(int64_t) - 1) & ~(alignof(int64_t) - 1);
    if (size > arena->room) {
        arena->room = MAX(size, arena->next_chunk);
        arena->next_chunk = MIN(arena->next_chunk * 2, LARGEST_CHUNK);
        chunk *added = g_malloc0(sizeof *added + arena->room);
#ifdef MADV_POPULATE_WRITE /* one call costs less than a fault for each page */
        if (arena->room == LARGEST_CHUNK)
            madvise((char *)added - (uintptr_t)added % (uintptr_t)getpagesize(), arena->room,
                    MADV_POPULATE_WRITE);
#endif
        added->earlier = arena->latest;
        added->size = arena->room;
        arena->latest = added;
        arena->free_at = added->bytes;
    }
    void *memory = arena->free_at;
    arena->free_at += size;
    arena->room -= size;
    return memory;
}

void *rs_duplicate(rs_arena *arena, const void *item, size_t size) {
    return memcpy(rs_alloc(arena, size), item, size);
}

const char *rs_copy_range(rs_arena *arena, const char *text, size_t length) {
    if (length == 0)
        return "";
    if (g_utf8_validate_len(text, length, NULL))
        return memcpy(rs_alloc(arena, length + 1), text, length);
    g_autofree char *valid = g_utf8_make_valid(text, (gssize)length);
    return rs_duplicate(arena, valid, strlen(valid) + 1);
}

const char *rs_copy(rs_arena *arena, const char *text) {
    return text ? rs_copy_range(arena, text, strlen(text)) : NULL;
}

const char *rs_format_list(rs_arena *arena, const char *format, va_list arguments) {
    g_autofree char *text = g_strdup_vprintf(format, arguments);
    return rs_copy(arena, text);
}

const char *rs_format_text(rs_arena *arena, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    const char *text = rs_format_list(arena, format, arguments);
    va_end(arguments);
    return text;
}

const char *rs_copy_bytes(rs_arena *arena, const char *text) {
    return text ? rs_duplicate(arena, text, strlen(text) + 1) : NULL;
}

const char *const *rs_copy_word_list(rs_arena *arena, const char *const *words) {
    return words ? rs_copy_words(arena, words, g_strv_length((char **)words)) : NULL;
}

const char *const *rs_copy_words(rs_arena *arena, const char *const *words, size_t count) {
    const char **copy = rs_alloc(arena, (count + 1) * sizeof *copy);
    for (size_t i = 0; i < count; i++)
        copy[i] = rs_copy_bytes(arena, words[i]);
    return copy;
}

void *rs_alloc_list(rs_arena *arena, size_t count) {
    size_t capacity = FIRST_CAPACITY;
    while (capacity < count)
        capacity *= 2;
    return rs_alloc(arena, capacity * sizeof(void *));
}

void *rs_make_room(rs_arena *arena, void *items, size_t count) {
    if (!items)
        return rs_alloc(arena, FIRST_CAPACITY * sizeof(void *));
    bool full = count >= FIRST_CAPACITY && (count & (count - 1)) == 0;
    if (!full)
        return items;
    return memcpy(rs_alloc(arena, 2 * count * sizeof(void *)), items, count * sizeof(void *));
}
