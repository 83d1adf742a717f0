/* The short form of the model: a few of each entity's keys, and each member on one line. */
#include "json/tree.h"

#include <glib.h>
#include <rewrite-scan/json.h>

#define MEMBERS "protocols instance_methods class_methods properties class_properties"

static const struct {
    const char *shape, *keys;
    bool one_line;
} forms[] = {
    {"model", "complete classes categories extensions protocols blocks"},
    {"class", "name superclass implemented ivars " MEMBERS},
    {"category", "class name implemented " MEMBERS},
    {"extension", "class ivars " MEMBERS},
    {"protocol", "name " MEMBERS},
    {"block", "name kind signature invoke captures"},
    {"method", "selector encoding imp", true},
    {"property", "name attributes", true},
    {"ivar", "name encoding offset", true},
    {"capture", "name type kind", true},
};

static cJSON *brief_entity(const rs_shape *shape, const void *entity, bool compact);

static cJSON *brief_list(const rs_shape *shape, const rs_any_list *list, bool compact) {
    cJSON *array = list->unknown ? cJSON_CreateNull() : cJSON_CreateArray();
    RS_EACH (item, *list)
        cJSON_AddItemToArray(array, brief_entity(shape, item, compact));
    return array;
}

/* cJSON puts a list's items on one line, so the line break is part of the item. */
static cJSON *on_its_own_line(cJSON *object) {
    char *text = cJSON_PrintUnformatted(object);
    g_autofree char *line = g_strconcat("\n\t\t\t\t", text, NULL);
    cJSON_free(text);
    cJSON_Delete(object);
    return cJSON_CreateRaw(line);
}

static cJSON *brief_entity(const rs_shape *shape, const void *entity, bool compact) {
    size_t form = 0;
    while (!g_str_equal(forms[form].shape, shape->name))
        form++;
    cJSON *object = cJSON_CreateObject();
    g_auto(GStrv) keys = g_strsplit(forms[form].keys, " ", -1);
    for (char **key = keys; *key; key++)
        RS_EACH_SLOT (slot, shape)
            if (g_str_equal(slot->key, *key))
                cJSON_AddItemToObjectCS(
                    object, slot->key,
                    slot->kind == RS_SLOT_LIST && slot->shape
                        ? brief_list(slot->shape, &RS_SLOT_AT(rs_any_list, entity, slot), compact)
                        : rs_json_slot(slot, entity));
    return forms[form].one_line && !compact ? on_its_own_line(object) : object;
}

void rs_write_brief_json(const rs_model *model, bool compact, FILE *out) {
    rs_json_write(brief_entity(&rs_model_shape, model, compact), compact, out);
}
