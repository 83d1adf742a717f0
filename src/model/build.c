#include "model/build.h"

#include <stdalign.h>
#include <string.h>

enum { FIRST_CHUNK = 8 << 10, LARGEST_CHUNK = 1 << 20, FIRST_CAPACITY = 2 };

struct rs_storage {
    GPtrArray *chunks;
    GPtrArray *retained; /* other models' storage */
    char *free_at;
    size_t room, next_chunk;
};

static void clear_storage(gpointer data) {
    struct rs_storage *storage = data;
    g_ptr_array_unref(storage->chunks);
    g_ptr_array_unref(storage->retained);
}

static void release_storage(gpointer storage) {
    g_atomic_rc_box_release_full(storage, clear_storage);
}

rs_model *rs_model_new(void) {
    rs_model *model = g_new0(rs_model, 1);
    model->complete = true;
    model->storage = g_atomic_rc_box_new0(struct rs_storage);
    model->storage->chunks = g_ptr_array_new_with_free_func(g_free);
    model->storage->retained = g_ptr_array_new_with_free_func(release_storage);
    model->storage->next_chunk = FIRST_CHUNK;
    return model;
}

void rs_model_free(rs_model *model) {
    if (!model)
        return;
    release_storage(model->storage);
    g_free(model);
}

void rs_model_retain(rs_model *model, const rs_model *part) {
    g_ptr_array_add(model->storage->retained, g_atomic_rc_box_acquire(part->storage));
}

void *rs_alloc(rs_model *model, size_t size) {
    struct rs_storage *storage = model->storage;
    size = (MAX(size, 1) + alignof(int64_t) - 1) & ~(alignof(int64_t) - 1);
    if (size > storage->room) {
        storage->room = MAX(size, storage->next_chunk);
        storage->next_chunk = MIN(storage->next_chunk * 2, LARGEST_CHUNK);
        storage->free_at = g_malloc0(storage->room);
        g_ptr_array_add(storage->chunks, storage->free_at);
    }
    void *memory = storage->free_at;
    storage->free_at += size;
    storage->room -= size;
    return memory;
}

void *rs_duplicate(rs_model *model, const void *item, size_t size) {
    return memcpy(rs_alloc(model, size), item, size);
}

const char *rs_copy_range(rs_model *model, const char *text, size_t length) {
    if (length == 0)
        return "";
    if (g_utf8_validate_len(text, length, NULL))
        return memcpy(rs_alloc(model, length + 1), text, length);
    g_autofree char *valid = g_utf8_make_valid(text, (gssize)length);
    return rs_duplicate(model, valid, strlen(valid) + 1);
}

const char *rs_copy(rs_model *model, const char *text) {
    return text ? rs_copy_range(model, text, strlen(text)) : NULL;
}

G_GNUC_PRINTF(2, 0)
static const char *format_list(rs_model *model, const char *format, va_list arguments) {
    g_autofree char *text = g_strdup_vprintf(format, arguments);
    return rs_copy(model, text);
}

const char *rs_format_text(rs_model *model, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    const char *text = format_list(model, format, arguments);
    va_end(arguments);
    return text;
}

void *rs_make_room(rs_model *model, void *items, size_t count) {
    if (!items)
        return rs_alloc(model, FIRST_CAPACITY * sizeof(void *));
    bool full = count >= FIRST_CAPACITY && (count & (count - 1)) == 0;
    if (!full)
        return items;
    return memcpy(rs_alloc(model, 2 * count * sizeof(void *)), items, count * sizeof(void *));
}

rs_class *rs_class_new(rs_model *model, const char *name) {
    rs_class class = {.name = name,
                      .inherited_size = RS_UNKNOWN,
                      .instance_start = RS_UNKNOWN,
                      .instance_size = RS_UNKNOWN};
    return RS_COPY(model, &class);
}

rs_ivar *rs_ivar_new(rs_model *model, const char *name) {
    rs_ivar *ivar = RS_NEW(model, rs_ivar);
    ivar->name = name;
    ivar->offset = ivar->size = ivar->alignment = ivar->bit_width = ivar->bit_offset = RS_UNKNOWN;
    return ivar;
}

void rs_add_to_checksum(uint64_t *checksum, const char *text, size_t length) {
    const uint64_t fnv_prime = 0x100000001b3;
    for (size_t i = 0; i < length; i++)
        if (!g_ascii_isspace(text[i]))
            *checksum = (*checksum ^ (unsigned char)text[i]) * fnv_prime;
}

void rs_report(rs_model *model, rs_severity severity, const char *code, rs_location location,
               const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    rs_diagnostic diagnostic = {severity, code, format_list(model, format, arguments), location};
    va_end(arguments);
    RS_APPEND(model, model->diagnostics, RS_COPY(model, &diagnostic));
    if (severity == RS_ERROR)
        model->complete = false;
}

bool rs_names_contain(const rs_names *names, const char *name) {
    RS_EACH (item, *names)
        if (strcmp(item, name) == 0)
            return true;
    return false;
}
