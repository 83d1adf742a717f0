/* Packing and unpacking by the tables of shape.h.
 *
 *   model    = VERSION struct
 *   struct   = each slot in order
 *   number   = 7 bits a byte, the lowest first; the top bit says that more follow
 *   text     = 0 for NULL | 1 for the last location's file | length + 2, the bytes, NUL
 *   pointer  = 0 | 1 struct
 *   list     = count * 2 + unknown, then the items
 *   item     = text | struct, or for a kind that can be shared: 0 struct | 1 hash
 *   blob     = hash, length, struct
 *
 * Other values are as they lie in memory, so the bytes are for this machine alone. */
#include "model/codec.h"

#include "model/build.h"
#include "model/shape.h"

#include <string.h>

enum { VERSION = 1 };
enum { NO_TEXT, SAME_FILE, FIRST_LENGTH };

rs_hash rs_hash_of(const void *bytes, size_t length) {
    g_autoptr(GChecksum) sum = g_checksum_new(G_CHECKSUM_MD5);
    g_checksum_update(sum, length ? bytes : "", (gssize)length);
    rs_hash hash;
    g_checksum_get_digest(sum, (guint8 *)&hash, &(gsize){sizeof hash});
    return hash;
}

guint rs_hash_hash(gconstpointer hash) {
    return (guint)((const rs_hash *)hash)->halves[0];
}

gboolean rs_hash_equal(gconstpointer one, gconstpointer other) {
    return memcmp(one, other, sizeof(rs_hash)) == 0;
}

static bool can_be_shared(const rs_shape *shape) {
    return shape == &rs_class_shape || shape == &rs_category_shape ||
           shape == &rs_extension_shape || shape == &rs_protocol_shape ||
           shape == &rs_footprint_shape;
}

/* ---- Packing ---- */

struct rs_sender {
    rs_arena *arena;
    GHashTable *written;  /* of rs_hash */
    GHashTable *borrowed; /* from an item that several models point to, to its rs_hash */
    GHashTable *lenders;  /* the arenas of those items, kept so that no address is used again */
};

typedef struct {
    rs_sender *sender;
    const rs_model *model;
    GString *bytes, *blobs;
    const char *file; /* of the last location: most are in the same one */
} output;

rs_sender *rs_sender_new(void) {
    rs_sender *sender = g_new(rs_sender, 1);
    *sender = (rs_sender){rs_arena_new(), g_hash_table_new(rs_hash_hash, rs_hash_equal),
                          g_hash_table_new(NULL, NULL), g_hash_table_new(NULL, NULL)};
    return sender;
}

void rs_sender_free(rs_sender *sender) {
    g_hash_table_unref(sender->written);
    g_hash_table_unref(sender->borrowed);
    g_hash_table_unref(sender->lenders);
    rs_arena_free(sender->arena);
    g_free(sender);
}

static void put_bytes(GString *to, const void *bytes, size_t size) {
    g_string_append_len(to, bytes, (gssize)size);
}

static void put_number(GString *to, uint64_t number) {
    for (; number >= 0x80; number >>= 7)
        g_string_append_c(to, (char)(number | 0x80));
    g_string_append_c(to, (char)number);
}

static void put_text(GString *to, const char *text) {
    size_t length = text ? strlen(text) : 0;
    put_number(to, text ? length + FIRST_LENGTH : NO_TEXT);
    if (text)
        put_bytes(to, text, length + 1);
}

static void pack_struct(output *to, const rs_shape *shape, const void *item, size_t first_slot);

static void pack_location(output *to, const rs_location *location) {
    if (location->file && g_strcmp0(location->file, to->file) == 0)
        put_number(to->bytes, SAME_FILE);
    else
        put_text(to->bytes, location->file);
    if (!location->file)
        return;
    to->file = location->file;
    pack_struct(to, &rs_location_shape, location, 1);
}

/* What stands in the unit's own file is in no other unit. */
static bool is_from_header(const rs_model *model, const rs_shape *shape, const void *item) {
    RS_EACH_SLOT (slot, shape) {
        if (slot->kind == RS_SLOT_LOCATION) {
            const char *file = RS_SLOT_AT(rs_location, item, slot).file;
            return file && model->files.count && strcmp(file, model->files.items[0]->path) != 0;
        }
    }
    return true;
}

static const rs_hash *pack_blob(const output *to, const rs_shape *shape, const void *item) {
    rs_sender *sender = to->sender;
    g_autoptr(GString) bytes = g_string_new(NULL);
    pack_struct(&(output){sender, to->model, bytes}, shape, item, 0);
    rs_hash hash = rs_hash_of(bytes->str, bytes->len),
            *kept = g_hash_table_lookup(sender->written, &hash);
    if (!kept) {
        g_hash_table_add(sender->written, kept = RS_COPY(sender->arena, &hash));
        put_bytes(to->blobs, &hash, sizeof hash);
        put_number(to->blobs, bytes->len);
        put_bytes(to->blobs, bytes->str, bytes->len);
    }
    rs_arena *lender = rs_arena_lender(to->model->arena, item);
    if (lender && g_hash_table_add(sender->lenders, lender))
        rs_arena_keep(sender->arena, lender);
    if (lender)
        g_hash_table_insert(sender->borrowed, (void *)item, kept);
    return kept;
}

static void pack_shareable(output *to, const rs_shape *shape, const void *item) {
    const rs_hash *hash = g_hash_table_lookup(to->sender->borrowed, item);
    if (!hash && is_from_header(to->model, shape, item))
        hash = pack_blob(to, shape, item);
    put_number(to->bytes, hash != NULL);
    if (hash)
        put_bytes(to->bytes, hash, sizeof *hash);
    else
        pack_struct(to, shape, item, 0);
}

static void pack_list(output *to, const rs_shape *shape, const rs_any_list *list) {
    put_number(to->bytes, list->count * 2 + list->unknown);
    RS_EACH (item, *list) {
        if (can_be_shared(shape))
            pack_shareable(to, shape, item);
        else if (shape)
            pack_struct(to, shape, item, 0);
        else
            put_text(to->bytes, item);
    }
}

static void pack_struct(output *to, const rs_shape *shape, const void *item, size_t first_slot) {
    for (const rs_slot *slot = shape->slots + first_slot; slot < shape->slots + shape->slot_count;
         slot++) {
        switch (slot->kind) {
        case RS_SLOT_TEXT:
            put_text(to->bytes, RS_SLOT_AT(const char *, item, slot));
            break;
        case RS_SLOT_FLAG:
            put_number(to->bytes, RS_SLOT_AT(bool, item, slot));
            break;
        case RS_SLOT_POSITION:
        case RS_SLOT_WORD:
        case RS_SLOT_ANSWER:
            put_number(to->bytes, RS_SLOT_AT(uint32_t, item, slot));
            break;
        case RS_SLOT_NUMBER: /* one more, so that RS_UNKNOWN is short */
        case RS_SLOT_INDEX:
            put_number(to->bytes, RS_SLOT_AT(uint64_t, item, slot) + 1);
            break;
        case RS_SLOT_VALUE:
            put_text(to->bytes, ((const rs_field *)item)->text);
            put_number(to->bytes, (uint64_t)((const rs_field *)item)->number);
            break;
        case RS_SLOT_LOCATION:
            pack_location(to, &RS_SLOT_AT(rs_location, item, slot));
            break;
        case RS_SLOT_OBJECT:
            put_number(to->bytes, RS_SLOT_AT(void *, item, slot) != NULL);
            if (RS_SLOT_AT(void *, item, slot))
                pack_struct(to, slot->shape, RS_SLOT_AT(void *, item, slot), 0);
            break;
        case RS_SLOT_LIST:
            pack_list(to, slot->shape, &RS_SLOT_AT(rs_any_list, item, slot));
            break;
        case RS_SLOT_BYTES:
            put_bytes(to->bytes, &RS_SLOT_AT(char, item, slot), slot->size);
        }
    }
}

void rs_pack_model(rs_sender *sender, const rs_model *model, GString *bytes, GString *blobs) {
    put_number(bytes, VERSION);
    pack_struct(&(output){sender, model, bytes, blobs}, &rs_model_shape, model, 0);
}

/* ---- Unpacking. Texts are not copied: they point into the bytes, which are in the arena. ---- */

struct rs_commons {
    rs_arena *arena;
    GHashTable *blobs; /* of rs_blob, by their hash */
};

/* Once it is damaged, all that is read from it is zero. */
typedef struct {
    const char *at, *end;
    rs_arena *arena;
    rs_commons *commons;
    GPtrArray *used;
    const char *file;
    unsigned depth;
    bool damaged;
} input;

static void expect(input *from, bool condition) {
    if (!condition) {
        from->damaged = true;
        from->at = from->end;
    }
}

/* NULL if there are not that many. */
static const char *take_bytes(input *from, uint64_t size) {
    expect(from, size <= (size_t)(from->end - from->at));
    if (from->damaged)
        return NULL;
    from->at += size;
    return from->at - size;
}

static void take_value(input *from, void *value, size_t size) {
    const char *bytes = take_bytes(from, size);
    if (!from->damaged)
        memcpy(value, bytes, size);
}

static uint64_t take_number(input *from) {
    uint64_t number = 0;
    for (unsigned shift = 0; from->at < from->end && shift < 64; shift += 7) {
        unsigned char byte = (unsigned char)*from->at++;
        number |= (uint64_t)(byte & 0x7f) << shift;
        if (byte < 0x80)
            return number;
    }
    expect(from, false);
    return 0;
}

static uint32_t take_below(input *from, uint64_t limit) {
    uint64_t number = take_number(from);
    expect(from, number < limit);
    return from->damaged ? 0 : (uint32_t)number;
}

static const char *take_text(input *from) {
    uint64_t mark = take_number(from);
    if (mark < FIRST_LENGTH)
        return mark == SAME_FILE ? from->file : NULL;
    const char *text = take_bytes(from, mark - FIRST_LENGTH + 1);
    expect(from, !from->damaged && text[mark - FIRST_LENGTH] == '\0');
    return text;
}

rs_commons *rs_commons_new(void) {
    rs_commons *commons = g_new(rs_commons, 1);
    *commons = (rs_commons){rs_arena_new(), g_hash_table_new(rs_hash_hash, rs_hash_equal)};
    return commons;
}

void rs_commons_free(rs_commons *commons) {
    rs_arena_free(commons->arena);
    g_hash_table_unref(commons->blobs);
    g_free(commons);
}

bool rs_commons_add(rs_commons *commons, const char *blobs, size_t length, const rs_hash *pack) {
    input from = {blobs, blobs + length};
    while (from.at < from.end) {
        rs_blob blob = {.record = from.at};
        take_value(&from, &blob.hash, sizeof blob.hash);
        take_bytes(&from, take_number(&from));
        if (from.damaged)
            return false;
        blob.length = (size_t)(from.at - blob.record);
        rs_blob *known = g_hash_table_lookup(commons->blobs, &blob.hash);
        if (!known) {
            blob.record = rs_duplicate(commons->arena, blob.record, blob.length);
            g_hash_table_add(commons->blobs, known = RS_COPY(commons->arena, &blob));
        }
        known->pack = known->pack ? known->pack : pack;
    }
    return true;
}

static void *unpack_struct(input *from, const rs_shape *shape, void *item, size_t first_slot);

static void *unpack_new(input *from, const rs_shape *shape) {
    return unpack_struct(from, shape, rs_alloc(from->arena, shape->size), 0);
}

static void *unpack_blob(input *from, const rs_shape *shape) {
    rs_hash hash = {{0}};
    take_value(from, &hash, sizeof hash);
    rs_blob *blob = from->commons ? g_hash_table_lookup(from->commons->blobs, &hash) : NULL;
    if (blob && !blob->item) {
        input inner = {blob->record + sizeof hash, blob->record + blob->length,
                       from->commons->arena};
        take_number(&inner);
        blob->item = unpack_new(&inner, shape);
        blob->shape = inner.damaged ? NULL : shape;
    }
    expect(from, blob && blob->shape == shape);
    if (blob && from->used)
        g_ptr_array_add(from->used, blob);
    return blob ? blob->item : NULL;
}

static void unpack_list(input *from, const rs_shape *shape, rs_any_list *list) {
    uint64_t head = take_number(from), count = head / 2;
    list->unknown = head % 2;
    expect(from, count <= (size_t)(from->end - from->at));
    if (count == 0 || from->damaged)
        return;
    list->items = rs_alloc_list(from->arena, count);
    bool shareable = can_be_shared(shape);
    while (list->count < count && !from->damaged) {
        char *item = shareable && take_number(from) ? unpack_blob(from, shape)
                     : shape                        ? unpack_new(from, shape)
                                                    : (char *)take_text(from);
        list->items[list->count++] = item;
    }
}

static void unpack_location(input *from, rs_location *location) {
    location->file = take_text(from);
    if (!location->file)
        return;
    from->file = location->file;
    unpack_struct(from, &rs_location_shape, location, 1);
}

static void *unpack_struct(input *from, const rs_shape *shape, void *item, size_t first_slot) {
    expect(from, ++from->depth <= 4 * RS_MAX_DEPTH);
    for (const rs_slot *slot = shape->slots + first_slot; slot < shape->slots + shape->slot_count;
         slot++) {
        switch (slot->kind) {
        case RS_SLOT_TEXT:
            RS_SLOT_AT(const char *, item, slot) = take_text(from);
            break;
        case RS_SLOT_FLAG:
            RS_SLOT_AT(bool, item, slot) = take_below(from, 2);
            break;
        case RS_SLOT_POSITION:
            RS_SLOT_AT(uint32_t, item, slot) = (uint32_t)take_number(from);
            break;
        case RS_SLOT_WORD:
            RS_SLOT_AT(uint32_t, item, slot) = take_below(from, slot->word_count);
            break;
        case RS_SLOT_ANSWER:
            RS_SLOT_AT(uint32_t, item, slot) = take_below(from, RS_YES + 1);
            break;
        case RS_SLOT_NUMBER:
        case RS_SLOT_INDEX:
            RS_SLOT_AT(uint64_t, item, slot) = take_number(from) - 1;
            break;
        case RS_SLOT_VALUE:
            ((rs_field *)item)->text = take_text(from);
            ((rs_field *)item)->number = (int64_t)take_number(from);
            break;
        case RS_SLOT_LOCATION:
            unpack_location(from, &RS_SLOT_AT(rs_location, item, slot));
            break;
        case RS_SLOT_OBJECT:
            if (take_number(from))
                RS_SLOT_AT(void *, item, slot) = unpack_new(from, slot->shape);
            break;
        case RS_SLOT_LIST:
            unpack_list(from, slot->shape, &RS_SLOT_AT(rs_any_list, item, slot));
            break;
        case RS_SLOT_BYTES:
            take_value(from, &RS_SLOT_AT(char, item, slot), slot->size);
        }
    }
    from->depth--;
    return item;
}

rs_model *rs_unpack_model(rs_commons *commons, const char *bytes, size_t length, GPtrArray *used) {
    g_autoptr(rs_model) model = rs_model_new();
    rs_arena_keep(model->arena, commons->arena);
    const char *own = rs_duplicate(model->arena, bytes, length);
    input from = {own, own + length, model->arena, commons, used};
    expect(&from, take_number(&from) == VERSION);
    unpack_struct(&from, &rs_model_shape, model, 0);
    return from.damaged || from.at != from.end ? NULL : g_steal_pointer(&model);
}
