#include "json/tree.h"

#include <glib.h>
#include <inttypes.h>
#include <rewrite-scan/json.h>

cJSON *rs_json_text(const char *text) {
    return text ? cJSON_CreateStringReference(text) : cJSON_CreateNull();
}

cJSON *rs_json_integer(int64_t number) {
    char digits[sizeof "-9223372036854775808"];
    snprintf(digits, sizeof digits, "%" PRId64, number);
    return cJSON_CreateRaw(digits);
}

static cJSON *integer_unless(int64_t number, int64_t unknown) {
    return number == unknown ? cJSON_CreateNull() : rs_json_integer(number);
}

cJSON *rs_json_location(const rs_location *location) {
    return rs_json_entity(&rs_location_shape, location->file ? location : NULL);
}

static cJSON *list_tree(const rs_shape *shape, const rs_any_list *list) {
    if (list->unknown)
        return cJSON_CreateNull();
    cJSON *array = cJSON_CreateArray();
    RS_EACH (item, *list)
        cJSON_AddItemToArray(array, shape ? rs_json_entity(shape, item) : rs_json_text(item));
    return array;
}

static cJSON *slot_tree(const rs_slot *slot, const void *entity) {
    switch (slot->kind) {
    case RS_SLOT_TEXT:
        return rs_json_text(RS_SLOT_AT(const char *, entity, slot));
    case RS_SLOT_FLAG:
        return cJSON_CreateBool(RS_SLOT_AT(bool, entity, slot));
    case RS_SLOT_NUMBER:
        return integer_unless(RS_SLOT_AT(int64_t, entity, slot), RS_UNKNOWN);
    case RS_SLOT_POSITION:
        return integer_unless(RS_SLOT_AT(uint32_t, entity, slot), 0);
    case RS_SLOT_INDEX:
        return rs_json_integer((int64_t)RS_SLOT_AT(size_t, entity, slot));
    case RS_SLOT_WORD: {
        unsigned word = RS_SLOT_AT(unsigned, entity, slot);
        g_assert(word < slot->word_count);
        return rs_json_text(slot->words[word]);
    }
    case RS_SLOT_VALUE: {
        const rs_field *field = entity;
        return field->text ? rs_json_text(field->text) : rs_json_integer(field->number);
    }
    case RS_SLOT_LOCATION:
        return rs_json_location(&RS_SLOT_AT(rs_location, entity, slot));
    case RS_SLOT_OBJECT:
        return rs_json_entity(slot->shape, RS_SLOT_AT(void *, entity, slot));
    case RS_SLOT_LIST:
        return list_tree(slot->shape, &RS_SLOT_AT(rs_any_list, entity, slot));
    }
    g_assert_not_reached();
}

cJSON *rs_json_entity(const rs_shape *shape, const void *entity) {
    if (!entity)
        return cJSON_CreateNull();
    cJSON *object = cJSON_CreateObject();
    if (shape == &rs_model_shape)
        cJSON_AddItemToObjectCS(object, "schema_version", rs_json_integer(RS_SCHEMA_VERSION));
    RS_EACH_SLOT (slot, shape) {
        cJSON_AddItemToObjectCS(object, slot->key, slot_tree(slot, entity));
    }
    return object;
}

cJSON *rs_json_model(const rs_model *model) {
    return rs_json_entity(&rs_model_shape, model);
}

void rs_json_write(cJSON *tree, bool compact, FILE *out) {
    char *text = compact ? cJSON_PrintUnformatted(tree) : cJSON_Print(tree);
    if (!text)
        g_error("out of memory");
    fputs(text, out);
    fputc('\n', out);
    cJSON_free(text);
    cJSON_Delete(tree);
}

void rs_write_json(const rs_model *model, bool compact, FILE *out) {
    rs_json_write(rs_json_model(model), compact, out);
}
