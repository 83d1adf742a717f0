/* Adding members to a cJSON object. Keys are literals, and texts are borrowed. */
#ifndef RS_JSON_MEMBERS_H
#define RS_JSON_MEMBERS_H

#include "json/tree.h"

static inline cJSON *rs_json_put(cJSON *object, const char *key, cJSON *value) {
    cJSON_AddItemToObjectCS(object, key, value);
    return value;
}

static inline void rs_json_put_text(cJSON *object, const char *key, const char *text) {
    rs_json_put(object, key, rs_json_text(text));
}

static inline void rs_json_put_flag(cJSON *object, const char *key, bool flag) {
    rs_json_put(object, key, cJSON_CreateBool(flag));
}

static inline void rs_json_put_count(cJSON *object, const char *key, size_t count) {
    rs_json_put(object, key, rs_json_integer((int64_t)count));
}

static inline cJSON *rs_json_put_array(cJSON *object, const char *key) {
    return rs_json_put(object, key, cJSON_CreateArray());
}

static inline cJSON *rs_json_put_object(cJSON *object, const char *key) {
    return rs_json_put(object, key, cJSON_CreateObject());
}

static inline cJSON *rs_json_append_object(cJSON *array) {
    cJSON *object = cJSON_CreateObject();
    cJSON_AddItemToArray(array, object);
    return object;
}

#endif
