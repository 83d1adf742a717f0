/* The model as JSON, by the tables of shape.h. */
#include "json/tree.h"

#include <glib.h>
#include <inttypes.h>
#include <rewrite-scan/json.h>
#include <string.h>

/* For a tree that will only be printed. Most of a model is locations, and as nodes they would take
 * most of the time, memory and lines; so each is one raw node. So is each top-level entity, which
 * leaves only one entity's nodes alive at a time. */
struct printing {
    bool compact;
    GHashTable *quoted; /* a file name's address, to the name as JSON */
    GString *line;
};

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

static char *print_and_delete(cJSON *tree, bool compact) {
    char *text = compact ? cJSON_PrintUnformatted(tree) : cJSON_Print(tree);
    if (!text)
        g_error("out of memory");
    cJSON_Delete(tree);
    return text;
}

static const char *quoted(struct printing *printing, const char *file) {
    char *text = g_hash_table_lookup(printing->quoted, file);
    if (!text) {
        text = print_and_delete(rs_json_text(file), true);
        g_hash_table_insert(printing->quoted, (void *)file, text);
    }
    return text;
}

static char *put_position(char *at, size_t position) {
    char digits[sizeof "18446744073709551615"] = {0}, *first = digits + sizeof digits - 1;
    for (; position; position /= 10)
        *--first = (char)('0' + position % 10);
    return stpcpy(at, *first ? first : "null");
}

static bool is_shown(const rs_slot *slot, const void *entity) {
    if (slot->use != RS_SLOT_IF_KNOWN)
        return slot->use == RS_SLOT_ALWAYS;
    return slot->kind == RS_SLOT_TEXT ? RS_SLOT_AT(const char *, entity, slot) != NULL
                                      : RS_SLOT_AT(size_t, entity, slot) != 0;
}

static cJSON *printed_location(struct printing *printing, const rs_location *location) {
    enum { ROOM_PER_SLOT = 64 }; /* for a key, its punctuation and a number */
    g_string_set_size(printing->line, ROOM_PER_SLOT * rs_location_shape.slot_count +
                                          strlen(quoted(printing, location->file)) +
                                          strlen(quoted(printing, location->source_file)) +
                                          strlen(quoted(printing, location->member)));
    char *start = printing->line->str, *at = start;
    RS_EACH_SLOT (slot, &rs_location_shape) {
        if (!is_shown(slot, location))
            continue;
        at = stpcpy(at, at == start ? "{\"" : printing->compact ? ",\"" : ", \"");
        at = stpcpy(stpcpy(at, slot->key), printing->compact ? "\":" : "\": ");
        if (slot->kind == RS_SLOT_TEXT)
            at = stpcpy(at, quoted(printing, RS_SLOT_AT(const char *, location, slot)));
        else if (slot->kind == RS_SLOT_INDEX)
            at = put_position(at, RS_SLOT_AT(size_t, location, slot));
        else
            at = put_position(at, RS_SLOT_AT(uint32_t, location, slot));
    }
    stpcpy(at, "}");
    return cJSON_CreateRaw(start);
}

/* cJSON indents by depth, so the entity is printed as deep as it will stand, in two arrays. */
static cJSON *printed_entity(const struct printing *printing, cJSON *entity) {
    cJSON *outer = cJSON_CreateArray(), *inner = cJSON_CreateArray();
    cJSON_AddItemToArray(inner, entity);
    cJSON_AddItemToArray(outer, inner);
    char *text = print_and_delete(outer, printing->compact);
    text[strlen(text) - strlen("]]")] = '\0';
    cJSON *raw = cJSON_CreateRaw(text + strlen("[["));
    cJSON_free(text);
    return raw;
}

/* In these, `printing` is NULL for a tree of ordinary nodes. */
static cJSON *entity_tree(struct printing *printing, const rs_shape *shape, const void *entity);

static cJSON *list_tree(struct printing *printing, const rs_slot *slot, const rs_any_list *list,
                        bool top_level) {
    if (list->unknown)
        return cJSON_CreateNull();
    cJSON *array = cJSON_CreateArray();
    RS_EACH (item, *list) {
        cJSON *tree = slot->shape ? entity_tree(printing, slot->shape, item) : rs_json_text(item);
        cJSON_AddItemToArray(array, printing && top_level ? printed_entity(printing, tree) : tree);
    }
    return array;
}

static cJSON *slot_tree(struct printing *printing, const rs_slot *slot, const void *entity,
                        bool top_level) {
    switch (slot->kind) {
    case RS_SLOT_TEXT:
        return rs_json_text(RS_SLOT_AT(const char *, entity, slot));
    case RS_SLOT_FLAG:
        return cJSON_CreateBool(RS_SLOT_AT(bool, entity, slot));
    case RS_SLOT_ANSWER: {
        rs_answer answer = RS_SLOT_AT(rs_answer, entity, slot);
        return answer == RS_NOT_KNOWN ? cJSON_CreateNull() : cJSON_CreateBool(answer == RS_YES);
    }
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
        return entity_tree(printing, slot->shape, &RS_SLOT_AT(rs_location, entity, slot));
    case RS_SLOT_OBJECT:
        return entity_tree(printing, slot->shape, RS_SLOT_AT(void *, entity, slot));
    case RS_SLOT_LIST:
        return list_tree(printing, slot, &RS_SLOT_AT(rs_any_list, entity, slot), top_level);
    case RS_SLOT_BYTES:
        break;
    }
    g_assert_not_reached();
}

static cJSON *entity_tree(struct printing *printing, const rs_shape *shape, const void *entity) {
    bool location = shape == &rs_location_shape, top_level = shape == &rs_model_shape;
    if (!entity || (location && !((const rs_location *)entity)->file))
        return cJSON_CreateNull();
    if (location && printing)
        return printed_location(printing, entity);
    cJSON *object = cJSON_CreateObject();
    if (top_level)
        cJSON_AddItemToObjectCS(object, "schema_version", rs_json_integer(RS_SCHEMA_VERSION));
    RS_EACH_SLOT (slot, shape)
        if (is_shown(slot, entity))
            cJSON_AddItemToObjectCS(object, slot->key,
                                    slot_tree(printing, slot, entity, top_level));
    return object;
}

cJSON *rs_json_entity(const rs_shape *shape, const void *entity) {
    return entity_tree(NULL, shape, entity);
}

cJSON *rs_json_slot(const rs_slot *slot, const void *entity) {
    return slot_tree(NULL, slot, entity, false);
}

cJSON *rs_json_location(const rs_location *location) {
    return rs_json_entity(&rs_location_shape, location);
}

void rs_json_write(cJSON *tree, bool compact, FILE *out) {
    char *text = print_and_delete(tree, compact);
    fputs(text, out);
    fputc('\n', out);
    cJSON_free(text);
}

void rs_write_json(const rs_model *model, bool compact, FILE *out) {
    g_autoptr(GHashTable) files = g_hash_table_new_full(NULL, NULL, NULL, cJSON_free);
    g_autoptr(GString) line = g_string_new(NULL);
    struct printing printing = {compact, files, line};
    rs_json_write(entity_tree(&printing, &rs_model_shape, model), compact, out);
}
