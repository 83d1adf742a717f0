#include "workers/transport.h"

#include "model/build.h"
#include "model/shape.h"

#include <errno.h>
#include <string.h>
#include <sys/socket.h>

static bool send_all(int socket, const char *bytes, size_t length) {
    while (length > 0) {
        ssize_t sent = send(socket, bytes, length, MSG_NOSIGNAL);
        if (sent < 0 && errno != EINTR)
            return false;
        bytes += MAX(sent, 0);
        length -= (size_t)MAX(sent, 0);
    }
    return true;
}

static bool receive_all(int socket, char *bytes, size_t length) {
    while (length > 0) {
        ssize_t received = recv(socket, bytes, length, 0);
        if (received == 0 || (received < 0 && errno != EINTR))
            return false;
        bytes += MAX(received, 0);
        length -= (size_t)MAX(received, 0);
    }
    return true;
}

bool rs_send_bytes(int socket, const void *bytes, size_t length) {
    return send_all(socket, (const char *)&length, sizeof length) &&
           send_all(socket, bytes, length);
}

GBytes *rs_receive_bytes(int socket) {
    size_t length = 0;
    if (!receive_all(socket, (char *)&length, sizeof length))
        return NULL;
    g_autofree char *bytes = g_malloc(length);
    return receive_all(socket, bytes, length) ? g_bytes_new_take(g_steal_pointer(&bytes), length)
                                              : NULL;
}

/* A struct is its slots in order. A string is a mark, and if new its bytes and a NUL; a pointer is
 * a flag, and if set the struct; a list is its `unknown` flag, its count and its items. An item
 * that a header can hold starts with its length and its kind, and does not depend on what went
 * before. */
enum { NO_TEXT, NEW_TEXT, SAME_FILE };

static bool recurs(const rs_shape *shape) {
    return shape == &rs_class_shape || shape == &rs_category_shape ||
           shape == &rs_extension_shape || shape == &rs_protocol_shape ||
           shape == &rs_footprint_shape;
}

typedef struct {
    GString *bytes;
    const char *file; /* of the last location: most are in the same one */
} packer;

static void pack_bytes(packer *to, const void *bytes, size_t size) {
    g_string_append_len(to->bytes, bytes, (gssize)size);
}

static void pack_text(packer *to, const char *text) {
    g_string_append_c(to->bytes, text ? NEW_TEXT : NO_TEXT);
    if (text)
        pack_bytes(to, text, strlen(text) + 1);
}

static void pack_location(packer *to, const rs_location *location) {
    if (location->file && location->file == to->file)
        g_string_append_c(to->bytes, SAME_FILE);
    else
        pack_text(to, location->file);
    if (!location->file)
        return;
    to->file = location->file;
    uint32_t numbers[] = {location->line, location->column, location->end_line,
                          location->end_column, location->source_line};
    pack_bytes(to, numbers, sizeof numbers);
    pack_text(to, location->source_file);
    pack_text(to, location->member);
    pack_bytes(to, &location->offset, sizeof location->offset);
}

static void pack_struct(packer *to, const rs_shape *shape, const void *item);

static void pack_recurring(packer *to, const rs_shape *shape, const void *item) {
    size_t length = 0, start = to->bytes->len + sizeof length;
    pack_bytes(to, &length, sizeof length);
    g_string_append(to->bytes, shape->name);
    pack_struct(&(packer){to->bytes}, shape, item);
    length = to->bytes->len - start;
    memcpy(to->bytes->str + start - sizeof length, &length, sizeof length);
}

static void pack_list(packer *to, const rs_shape *shape, const rs_any_list *list) {
    pack_bytes(to, &list->unknown, sizeof list->unknown);
    pack_bytes(to, &list->count, sizeof list->count);
    RS_EACH (item, *list) {
        if (recurs(shape))
            pack_recurring(to, shape, item);
        else if (shape)
            pack_struct(to, shape, item);
        else
            pack_text(to, item);
    }
}

static void pack_struct(packer *to, const rs_shape *shape, const void *item) {
    RS_EACH_SLOT (slot, shape) {
        if (slot->kind == RS_SLOT_TEXT) {
            pack_text(to, RS_SLOT_AT(const char *, item, slot));
        } else if (slot->kind == RS_SLOT_VALUE) {
            const rs_field *field = item;
            pack_text(to, field->text);
            pack_bytes(to, &field->number, sizeof field->number);
        } else if (slot->kind == RS_SLOT_LOCATION) {
            pack_location(to, &RS_SLOT_AT(rs_location, item, slot));
        } else if (slot->kind == RS_SLOT_OBJECT) {
            const void *object = RS_SLOT_AT(void *, item, slot);
            g_string_append_c(to->bytes, (char)(object != NULL));
            if (object)
                pack_struct(to, slot->shape, object);
        } else if (slot->kind == RS_SLOT_LIST) {
            pack_list(to, slot->shape, &RS_SLOT_AT(rs_any_list, item, slot));
        } else {
            pack_bytes(to, &RS_SLOT_AT(char, item, slot), slot->size);
        }
    }
}

bool rs_send_model(int socket, const rs_model *model) {
    g_autoptr(GString) bytes = g_string_new(NULL);
    pack_struct(&(packer){bytes}, &rs_model_shape, model);
    return rs_send_bytes(socket, bytes->str, bytes->len);
}

struct rs_commons {
    rs_arena *storage;
    GHashTable *entities; /* by their packed bytes */
};

rs_commons *rs_commons_new(void) {
    rs_commons *commons = g_new(rs_commons, 1);
    *commons =
        (rs_commons){rs_arena_new(), g_hash_table_new_full(g_bytes_hash, g_bytes_equal,
                                                           (GDestroyNotify)g_bytes_unref, NULL)};
    return commons;
}

void rs_commons_free(rs_commons *commons) {
    if (!commons)
        return;
    rs_arena_free(commons->storage);
    g_hash_table_unref(commons->entities);
    g_free(commons);
}

typedef struct {
    rs_arena *arena;
    const char *at;
    rs_commons *commons;
    const char *file;
} unpacker;

static void unpack_bytes(unpacker *from, void *bytes, size_t size) {
    memcpy(bytes, from->at, size);
    from->at += size;
}

static const char *unpack_text(unpacker *from) {
    char mark = *from->at++;
    if (mark != NEW_TEXT)
        return mark == SAME_FILE ? from->file : NULL;
    size_t size = strlen(from->at) + 1;
    char *text = rs_alloc(from->arena, size);
    unpack_bytes(from, text, size);
    return text;
}

static void unpack_location(unpacker *from, rs_location *location) {
    const char *file = unpack_text(from);
    if (!file)
        return;
    uint32_t numbers[5];
    unpack_bytes(from, numbers, sizeof numbers);
    from->file = file;
    const char *source_file = unpack_text(from);
    *location = (rs_location){file,       numbers[0],  numbers[1], numbers[2],
                              numbers[3], source_file, numbers[4]};
    location->member = unpack_text(from);
    unpack_bytes(from, &location->offset, sizeof location->offset);
}

static void *unpack_struct(unpacker *from, const rs_shape *shape, void *item);

static void *unpack_new(unpacker *from, const rs_shape *shape) {
    return unpack_struct(from, shape, rs_alloc(from->arena, shape->size));
}

static void *unpack_recurring(unpacker *from, const rs_shape *shape) {
    size_t length = 0;
    unpack_bytes(from, &length, sizeof length);
    const char *kind = from->at, *start = kind + strlen(shape->name);
    from->at += length;
    if (!from->commons)
        return unpack_new(&(unpacker){from->arena, start}, shape);
    g_autoptr(GBytes) packed = g_bytes_new(kind, length);
    void *entity = g_hash_table_lookup(from->commons->entities, packed);
    if (!entity) {
        entity = unpack_new(&(unpacker){from->commons->storage, start}, shape);
        g_hash_table_insert(from->commons->entities, g_steal_pointer(&packed), entity);
    }
    return entity;
}

static void unpack_list(unpacker *from, const rs_shape *shape, rs_any_list *list) {
    size_t count = 0;
    unpack_bytes(from, &list->unknown, sizeof list->unknown);
    unpack_bytes(from, &count, sizeof count);
    while (list->count < count) {
        char *item = recurs(shape) ? unpack_recurring(from, shape)
                     : shape       ? unpack_new(from, shape)
                                   : (char *)unpack_text(from);
        RS_APPEND(from->arena, *list, item);
    }
}

static void *unpack_struct(unpacker *from, const rs_shape *shape, void *item) {
    RS_EACH_SLOT (slot, shape) {
        if (slot->kind == RS_SLOT_TEXT) {
            RS_SLOT_AT(const char *, item, slot) = unpack_text(from);
        } else if (slot->kind == RS_SLOT_VALUE) {
            rs_field *field = item;
            field->text = unpack_text(from);
            unpack_bytes(from, &field->number, sizeof field->number);
        } else if (slot->kind == RS_SLOT_LOCATION) {
            unpack_location(from, &RS_SLOT_AT(rs_location, item, slot));
        } else if (slot->kind == RS_SLOT_OBJECT) {
            if (*from->at++)
                RS_SLOT_AT(void *, item, slot) = unpack_new(from, slot->shape);
        } else if (slot->kind == RS_SLOT_LIST) {
            unpack_list(from, slot->shape, &RS_SLOT_AT(rs_any_list, item, slot));
        } else {
            unpack_bytes(from, &RS_SLOT_AT(char, item, slot), slot->size);
        }
    }
    return item;
}

rs_model *rs_unpack_model(GBytes *received, rs_commons *commons) {
    rs_model *model = rs_model_new();
    if (commons)
        rs_arena_keep(model->arena, commons->storage);
    return unpack_struct(&(unpacker){model->arena, g_bytes_get_data(received, NULL), commons},
                         &rs_model_shape, model);
}
