/* The JSON Schema of the model, made from the tables that its JSON is made from. */
#include "json/tree.h"

#include <glib.h>
#include <rewrite-scan/json.h>

static void describe_shape(cJSON *schema, const rs_shape *shape, cJSON *definitions);

static cJSON *of_type(const char *type, const char *or_type) {
    cJSON *schema = cJSON_CreateObject();
    const char *both[] = {type, or_type};
    cJSON_AddItemToObject(schema, "type",
                          or_type ? cJSON_CreateStringArray(both, 2) : cJSON_CreateString(type));
    return schema;
}

static cJSON *at_least(int minimum, cJSON *schema) {
    cJSON_AddNumberToObject(schema, "minimum", minimum);
    return schema;
}

/* Defines the shape the first time that it is referred to. */
static cJSON *reference(const rs_shape *shape, cJSON *definitions) {
    if (!cJSON_HasObjectItem(definitions, shape->name))
        describe_shape(cJSON_AddObjectToObject(definitions, shape->name), shape, definitions);
    g_autofree char *pointer = g_strconcat("#/$defs/", shape->name, NULL);
    cJSON *schema = cJSON_CreateObject();
    cJSON_AddStringToObject(schema, "$ref", pointer);
    return schema;
}

static cJSON *or_null(cJSON *known) {
    cJSON *schema = cJSON_CreateObject();
    cJSON *choices = cJSON_AddArrayToObject(schema, "anyOf");
    cJSON_AddItemToArray(choices, known);
    cJSON_AddItemToArray(choices, of_type("null", NULL));
    return schema;
}

static cJSON *one_of_words(const rs_slot *slot) {
    cJSON *schema = cJSON_CreateObject();
    cJSON *words = cJSON_AddArrayToObject(schema, "enum");
    for (size_t i = 0; i < slot->word_count; i++)
        cJSON_AddItemToArray(words, rs_json_text(slot->words[i]));
    return schema;
}

static cJSON *slot_schema(const rs_slot *slot, cJSON *definitions) {
    const char *unknown = slot->always_known ? NULL : "null";
    switch (slot->kind) {
    case RS_SLOT_TEXT:
        return of_type("string", unknown);
    case RS_SLOT_FLAG:
    case RS_SLOT_ANSWER:
        return of_type("boolean", unknown);
    case RS_SLOT_NUMBER:
    case RS_SLOT_INDEX:
        return at_least(0, of_type("integer", unknown));
    case RS_SLOT_POSITION:
        return at_least(1, of_type("integer", unknown));
    case RS_SLOT_WORD:
        return one_of_words(slot);
    case RS_SLOT_VALUE:
        return of_type("string", "integer");
    case RS_SLOT_LOCATION:
    case RS_SLOT_OBJECT:
        return or_null(reference(slot->shape, definitions));
    case RS_SLOT_LIST: {
        cJSON *schema = of_type("array", unknown);
        cJSON *item = slot->shape ? reference(slot->shape, definitions) : of_type("string", NULL);
        cJSON_AddItemToObject(schema, "items", item);
        return schema;
    }
    case RS_SLOT_BYTES:
        break;
    }
    g_assert_not_reached();
}

static void add_key(cJSON *schema, const char *key, const char *description, cJSON *value,
                    bool required) {
    cJSON_AddStringToObject(value, "description", description);
    cJSON_AddItemToObject(cJSON_GetObjectItem(schema, "properties"), key, value);
    if (required)
        cJSON_AddItemToArray(cJSON_GetObjectItem(schema, "required"), rs_json_text(key));
}

static void describe_shape(cJSON *schema, const rs_shape *shape, cJSON *definitions) {
    cJSON_AddStringToObject(schema, "description", shape->description);
    cJSON_AddStringToObject(schema, "type", "object");
    cJSON_AddObjectToObject(schema, "properties");
    cJSON_AddArrayToObject(schema, "required");
    cJSON_AddFalseToObject(schema, "additionalProperties");
    if (shape == &rs_model_shape) {
        cJSON *version = cJSON_CreateObject();
        cJSON_AddNumberToObject(version, "const", RS_SCHEMA_VERSION);
        add_key(schema, "schema_version", "Goes up when a key is removed or changes its meaning.",
                version, true);
    }
    RS_EACH_SLOT (slot, shape)
        if (slot->use != RS_SLOT_INTERNAL)
            add_key(schema, slot->key, slot->description, slot_schema(slot, definitions),
                    slot->use == RS_SLOT_ALWAYS);
}

void rs_write_schema(bool compact, FILE *out) {
    cJSON *schema = cJSON_CreateObject(), *definitions = cJSON_CreateObject();
    cJSON_AddStringToObject(schema, "$schema", "https://json-schema.org/draft/2020-12/schema");
    cJSON_AddStringToObject(schema, "title", "rewrite-scan model");
    describe_shape(schema, &rs_model_shape, definitions);
    cJSON_AddItemToObject(schema, "$defs", definitions);
    rs_json_write(schema, compact, out);
}
