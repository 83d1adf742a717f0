/* The tables in shape.c must keep up with model.h, and a model must survive the trip through them.
 */
#include "model/build.h"
#include "model/shape.h"
#include "run.h"
#include "workers/transport.h"
#include "json/tree.h"

#include <sys/socket.h>
#include <unistd.h>

static size_t round_up(size_t offset, size_t alignment) {
    return (offset + alignment - 1) / alignment * alignment;
}

/* With nothing between the slots but padding, no member can be missing, short of a flag. */
static void assert_covered(const rs_shape *shape) {
    size_t end = 0;
    RS_EACH_SLOT (slot, shape) {
        ck_assert_msg(slot->offset == round_up(end, MIN(slot->size, sizeof(void *))),
                      "%s lacks a member before %s", shape->name, slot->key);
        end = slot->offset + slot->size;
        if (slot->shape)
            assert_covered(slot->shape);
    }
    if (shape == &rs_model_shape)
        end += sizeof(rs_model) - offsetof(rs_model, parts);
    ck_assert_msg(round_up(end, sizeof(void *)) == shape->size, "%s lacks its last member",
                  shape->name);
}

START_TEST(every_member_has_a_slot) {
    assert_covered(&rs_model_shape);
}
END_TEST

/* Gives every slot a value, unknown for some. */
static void *fill(rs_arena *arena, GRand *random, const rs_shape *shape, void *item) {
    RS_EACH_SLOT (slot, shape) {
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

static void *send_and_free(void *data) {
    void **job = data;
    ck_assert(rs_send_model(GPOINTER_TO_INT(job[0]), job[1]));
    rs_model_free(job[1]);
    return NULL;
}

START_TEST(a_model_arrives_as_it_was_sent) {
    g_autoptr(GRand) random = g_rand_new_with_seed((guint32)_i);
    rs_model *sent = rs_model_new();
    g_autofree char *before = printed(fill(sent->arena, random, &rs_model_shape, sent));
    int ends[2];
    ck_assert_int_eq(socketpair(AF_UNIX, SOCK_STREAM, 0, ends), 0);
    void *job[] = {GINT_TO_POINTER(ends[0]), sent};
    GThread *sender = g_thread_new("sender", send_and_free, job);
    g_autoptr(GBytes) received = rs_receive_bytes(ends[1]);
    g_thread_join(sender);

    rs_commons *commons = _i % 2 ? rs_commons_new() : NULL;
    rs_model *earlier = rs_unpack_model(received, commons);
    rs_model *arrived = rs_unpack_model(received, commons);
    for (size_t i = 0; i < arrived->classes.count; i++)
        ck_assert_int_eq(arrived->classes.items[i] == earlier->classes.items[i], commons != NULL);
    rs_model_free(earlier);
    rs_commons_free(commons);
    g_autofree char *after = printed(arrived);
    ck_assert(g_str_equal(before, after));
    rs_model_free(arrived);
    close(ends[0]);
    ck_assert_ptr_null(rs_receive_bytes(ends[1]));
    close(ends[1]);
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
    tcase_add_test(cases, integers_are_exact);
    return run_tests("shape", cases);
}
