/* The tables in shape.c must keep up with model.h, and a model must survive the trip through them.
 */
#include "model/build.h"
#include "model/codec.h"
#include "model/shape.h"
#include "model/terms.h"
#include "run.h"
#include "json/tree.h"

static size_t round_up(size_t offset, size_t alignment) {
    return (offset + alignment - 1) / alignment * alignment;
}

/* With nothing between the slots but padding, no member can be missing, short of a flag. */
static void assert_covered(const rs_shape *shape, GHashTable *seen) {
    if (!g_hash_table_add(seen, (void *)shape))
        return;
    size_t end = 0;
    for (size_t found = 0; found < shape->slot_count; found++) {
        const rs_slot *next = NULL;
        RS_EACH_SLOT (slot, shape)
            if (slot->offset >= end && (!next || slot->offset < next->offset))
                next = slot;
        ck_assert_msg(next && next->offset == round_up(end, MIN(next->size, sizeof(void *))),
                      "%s lacks the member at %zu", shape->name, end);
        end = next->offset + next->size;
        if (next->shape)
            assert_covered(next->shape, seen);
    }
    if (g_str_equal(shape->name, "term")) /* the rest is used only while a body is read */
        end += sizeof(rs_term) - offsetof(rs_term, size);
    if (shape == &rs_model_shape)
        end += sizeof(rs_model) - offsetof(rs_model, parts);
    ck_assert_msg(round_up(end, sizeof(void *)) == shape->size, "%s lacks its last member",
                  shape->name);
}

START_TEST(every_member_has_a_slot) {
    g_autoptr(GHashTable) seen = g_hash_table_new(NULL, NULL);
    assert_covered(&rs_model_shape, seen);
}
END_TEST

/* Gives every slot a value, unknown for some. */
static void *fill(rs_arena *arena, GRand *random, const rs_shape *shape, void *item) {
    RS_EACH_SLOT (slot, shape) {
        if (slot->use == RS_SLOT_INTERNAL)
            continue;
        int number = g_rand_int_range(random, 1, 1000);
        bool unknown = !slot->always_known && number % 5 == 0;
        const char *text = unknown ? NULL : rs_format_text(arena, "名\"%d", number);
        if (slot->kind == RS_SLOT_TEXT) {
            RS_SLOT_AT(const char *, item, slot) = text;
        } else if (slot->kind == RS_SLOT_VALUE) {
            *(rs_field *)item = (rs_field){"field", number % 2 ? text : NULL, INT64_MIN + number};
        } else if (slot->kind == RS_SLOT_FLAG) {
            RS_SLOT_AT(bool, item, slot) = number % 2;
        } else if (slot->kind == RS_SLOT_WORD || slot->kind == RS_SLOT_POSITION) {
            RS_SLOT_AT(unsigned, item, slot) = number % (slot->words ? slot->word_count : 9);
        } else if (slot->kind == RS_SLOT_NUMBER) {
            RS_SLOT_AT(int64_t, item, slot) = unknown ? RS_UNKNOWN : INT64_MAX - number;
        } else if (slot->kind == RS_SLOT_INDEX) {
            RS_SLOT_AT(size_t, item, slot) = (size_t)number;
        } else if (slot->kind == RS_SLOT_LOCATION && !unknown) {
            rs_location *at = fill(arena, random, slot->shape, &RS_SLOT_AT(char, item, slot));
            at->file = number % 4 ? "often the same" : at->file;
        } else if (slot->kind == RS_SLOT_OBJECT && !unknown) {
            RS_SLOT_AT(void *, item, slot) =
                fill(arena, random, slot->shape, rs_alloc(arena, slot->shape->size));
        } else if (slot->kind == RS_SLOT_LIST) {
            rs_any_list *list = &RS_SLOT_AT(rs_any_list, item, slot);
            list->unknown = unknown;
            for (int i = 0; !unknown && i < number % 3; i++) {
                void *added = slot->shape ? fill(arena, random, slot->shape,
                                                 rs_alloc(arena, slot->shape->size))
                                          : (void *)text;
                RS_APPEND(arena, *list, added);
            }
        }
    }
    return item;
}

static char *printed(const rs_model *model) {
    cJSON *tree = rs_json_entity(&rs_model_shape, model);
    char *text = cJSON_PrintUnformatted(tree);
    cJSON_Delete(tree);
    return text;
}

START_TEST(a_model_arrives_as_it_was_sent) {
    g_autoptr(GRand) random = g_rand_new_with_seed((guint32)_i);
    g_autoptr(rs_model) sent = rs_model_new();
    fill(sent->arena, random, &rs_model_shape, sent);
    g_autofree char *before = printed(sent);
    g_autoptr(GString) bytes = g_string_new(NULL), blobs = g_string_new(NULL),
                       none = g_string_new(NULL);
    rs_sender *sender = rs_sender_new();
    rs_pack_model(sender, sent, bytes, blobs);
    rs_pack_model(sender, sent, g_string_truncate(bytes, 0), none);
    rs_sender_free(sender);
    ck_assert_uint_eq(none->len, 0);

    rs_commons *commons = rs_commons_new();
    if (blobs->len > 0)
        ck_assert_ptr_null(rs_unpack_model(commons, bytes->str, bytes->len, NULL));
    ck_assert(rs_commons_add(commons, blobs->str, blobs->len, NULL));
    g_autoptr(rs_model) arrived = rs_unpack_model(commons, bytes->str, bytes->len, NULL);
    for (size_t length = 0; length < bytes->len; length += 1 + bytes->len / 200) {
        ck_assert_ptr_null(rs_unpack_model(commons, bytes->str, length, NULL));
        bytes->str[length] ^= 0x55; /* it may still be a model, but must not be read past its end */
        rs_model_free(rs_unpack_model(commons, bytes->str, bytes->len, NULL));
        bytes->str[length] ^= 0x55;
    }
    rs_commons_free(commons);
    g_autofree char *after = printed(arrived);
    ck_assert(g_str_equal(before, after));
}
END_TEST

START_TEST(what_a_header_declares_is_held_once) {
    rs_commons *commons = rs_commons_new();
    rs_model *arrived[2];
    for (int i = 0; i < 2; i++) {
        g_autoptr(rs_model) sent = rs_model_new();
        RS_APPEND(sent->arena, sent->files, RS_COPY(sent->arena, &(rs_file){i ? "a.m" : "b.m"}));
        RS_APPEND(sent->arena, sent->classes, rs_class_new(sent->arena, "K"));
        sent->classes.items[0]->location.file = "K.h";
        g_autoptr(GString) bytes = g_string_new(NULL), blobs = g_string_new(NULL);
        rs_sender *sender = rs_sender_new();
        rs_pack_model(sender, sent, bytes, blobs);
        rs_sender_free(sender);
        ck_assert(rs_commons_add(commons, blobs->str, blobs->len, NULL));
        arrived[i] = rs_unpack_model(commons, bytes->str, bytes->len, NULL);
    }
    rs_commons_free(commons);
    ck_assert_ptr_eq(arrived[0]->classes.items[0], arrived[1]->classes.items[0]);
    rs_model_free(arrived[0]);
    ck_assert_str_eq(arrived[1]->classes.items[0]->name, "K");
    rs_model_free(arrived[1]);
}
END_TEST

START_TEST(integers_are_exact) {
    static const struct {
        int64_t number;
        const char *digits;
    } cases[] = {{0, "0"},
                 {-1, "-1"},
                 {5000000000000001, "5000000000000001"},
                 {INT64_MIN, "-9223372036854775808"},
                 {INT64_MAX, "9223372036854775807"}};
    for (size_t i = 0; i < G_N_ELEMENTS(cases); i++) {
        cJSON *node = rs_json_integer(cases[i].number);
        g_autofree char *text = cJSON_Print(node);
        ck_assert_str_eq(text, cases[i].digits);
        cJSON_Delete(node);
    }
}
END_TEST

int main(void) {
    TCase *cases = tcase_create("shape");
    tcase_set_timeout(cases, 120);
    tcase_add_test(cases, every_member_has_a_slot);
    tcase_add_loop_test(cases, a_model_arrives_as_it_was_sent, 0, 10);
    tcase_add_test(cases, what_a_header_declares_is_held_once);
    tcase_add_test(cases, integers_are_exact);
    return run_tests("shape", cases);
}
