/* Walks each item of the page's data once: drops what no view reads, turns paths into indexes, and
 * notes the lines to quote and the encodings to explain. */
#include "render/page/pack.h"

#include "render/page/excerpts.h"
#include "json/tree.h"

#include <glib.h>
#include <rewrite-scan/analysis.h>
#include <string.h>

struct rs_packer {
    const rs_model *model; /* whose files an `input` counts */
    rs_excerpts *excerpts;
    GHashTable *explained; /* the keys of `pieces`, borrowed from the model */
    cJSON *pieces;
    GHashTable *shared_indexes; /* by the text of each item of `shared` */
    cJSON *shared;
};

static const char *const unread_keys[] = {
    "column", "end_column",     "source_file",    "source_line", "parameters", "return_type",
    "length", "returns_struct", "receiver_class", "needs",       NULL,
};

/* The `location` of these spans a whole @implementation, or lies in what is quoted anyway. */
static const char *const unquoted_entities[] = {
    "definition", "categories", "strings", "utf16_strings", "diagnostics", NULL,
};

static bool is_needless(const cJSON *member) {
    if (cJSON_IsNull(member) || cJSON_IsFalse(member) ||
        g_strv_contains(unread_keys, member->string))
        return true;
    return strcmp(member->string, "departure") == 0 && strcmp(member->valuestring, "none") == 0;
}

static void explain(rs_packer *packing, const char *text, rs_pieces *(*explainer)(const char *)) {
    if (!g_hash_table_add(packing->explained, (char *)text))
        return;
    rs_pieces *explanation = explainer(text);
    if (!explanation)
        return;
    cJSON *list = cJSON_AddArrayToObject(packing->pieces, text);
    RS_EACH (piece, explanation->pieces) {
        cJSON *json = cJSON_CreateObject();
        cJSON_AddStringToObject(json, "text", piece->text);
        cJSON_AddStringToObject(json, "role", rs_piece_role_name(piece->role));
        if (piece->type || piece->value)
            cJSON_AddStringToObject(json, "value", piece->type ? piece->type : piece->value);
        cJSON_AddItemToArray(list, json);
    }
    rs_pieces_free(explanation);
}

/* The tree's numbers are raw text. Null gives 0. */
static uint32_t number_at(const cJSON *object, const char *key) {
    const cJSON *number = cJSON_GetObjectItemCaseSensitive(object, key);
    return cJSON_IsRaw(number) ? (uint32_t)g_ascii_strtoull(number->valuestring, NULL, 10) : 0;
}

static const char *path_of(const cJSON *location) {
    return cJSON_GetStringValue(cJSON_GetObjectItemCaseSensitive(location, "file"));
}

static void pack_location(rs_packer *packing, cJSON *location, const char *path, bool quoted) {
    uint32_t line = number_at(location, "line"), end_line = number_at(location, "end_line");
    if (quoted)
        rs_excerpts_want(packing->excerpts, path, line, end_line);
    if (end_line == line)
        cJSON_DeleteItemFromObjectCaseSensitive(location, "end_line");
    cJSON *member = cJSON_DetachItemFromObjectCaseSensitive(location, "member");
    size_t index = rs_excerpts_file_index(packing->excerpts, path, cJSON_GetStringValue(member));
    cJSON_Delete(member);
    cJSON_ReplaceItemInObjectCaseSensitive(location, "file", rs_json_integer((int64_t)index));
}

static void pack_input(rs_packer *packing, cJSON *object) {
    const rs_file *file = packing->model->files.items[number_at(object, "input")];
    size_t index = rs_excerpts_file_index(packing->excerpts, file->path, file->member);
    cJSON_ReplaceItemInObjectCaseSensitive(object, "input", rs_json_integer((int64_t)index));
}

/* Sends are most of a page. Source is quoted as it stands, so it needs no second wording of its
 * sends and strings; and of a send's place, the page uses only the line. */
static void trim_body(rs_packer *packing, cJSON *body) {
    const char *path = path_of(cJSON_GetObjectItemCaseSensitive(body, "location"));
    bool reworded = path && rs_excerpts_is_rewritten(packing->excerpts, path);
    if (!reworded)
        cJSON_DeleteItemFromObjectCaseSensitive(body, "strings");
    cJSON *send;
    cJSON_ArrayForEach (send, cJSON_GetObjectItemCaseSensitive(body, "sends")) {
        if (!reworded)
            cJSON_DeleteItemFromObjectCaseSensitive(send, "expression");
        cJSON *location = cJSON_DetachItemFromObjectCaseSensitive(send, "location");
        cJSON_AddItemToObjectCS(send, "line", rs_json_integer(number_at(location, "line")));
        cJSON_Delete(location);
    }
}

/* `key` names the node, or the array that it is in; `parent` likewise names what holds it. */
static void pack(rs_packer *packing, cJSON *node, const char *key, const char *parent) {
    if (cJSON_IsString(node) && strcmp(key, "encoding") == 0)
        explain(packing, node->valuestring, rs_explain_encoding);
    if (cJSON_IsString(node) && strcmp(key, "attributes") == 0)
        explain(packing, node->valuestring, rs_explain_attributes);
    if (strcmp(key, "body") == 0)
        trim_body(packing, node);
    const char *path = path_of(node);
    if (path)
        pack_location(packing, node, path,
                      strcmp(key, "location") != 0 || !g_strv_contains(unquoted_entities, parent));
    if (cJSON_GetObjectItemCaseSensitive(node, "input"))
        pack_input(packing, node);

    for (cJSON *child = node->child, *next; child; child = next) {
        next = child->next;
        if (cJSON_IsArray(node))
            pack(packing, child, key, parent);
        else if (is_needless(child))
            cJSON_Delete(cJSON_DetachItemViaPointer(node, child));
        else
            pack(packing, child, child->string, key);
    }
}

rs_packer *rs_packer_new(const rs_model *model) {
    rs_packer *packing = g_new(rs_packer, 1);
    *packing = (rs_packer){model,
                           rs_excerpts_new(model),
                           g_hash_table_new(g_str_hash, g_str_equal),
                           cJSON_CreateObject(),
                           g_hash_table_new(g_str_hash, g_str_equal),
                           cJSON_CreateArray()};
    return packing;
}

void rs_packer_use(rs_packer *packing, const rs_model *model) {
    packing->model = model;
}

static char *print_and_delete(cJSON *tree) {
    char *text = cJSON_PrintUnformatted(tree);
    if (!text)
        g_error("out of memory");
    cJSON_Delete(tree);
    return text;
}

static cJSON *packed(rs_packer *packing, const char *key, cJSON *item) {
    pack(packing, item, key, "");
    char *text = print_and_delete(item);
    cJSON *raw = cJSON_CreateRaw(text);
    cJSON_free(text);
    return raw;
}

void rs_packer_append(rs_packer *packing, cJSON *list, cJSON *item) {
    cJSON_AddItemToArray(list, packed(packing, list->string, item));
}

cJSON *rs_packer_share(rs_packer *packing, const char *key, cJSON *item) {
    cJSON *raw = packed(packing, key, item);
    void *index;
    if (g_hash_table_lookup_extended(packing->shared_indexes, raw->valuestring, NULL, &index)) {
        cJSON_Delete(raw);
    } else {
        index = GUINT_TO_POINTER(g_hash_table_size(packing->shared_indexes));
        g_hash_table_insert(packing->shared_indexes, raw->valuestring, index);
        cJSON_AddItemToArray(packing->shared, raw);
    }
    return rs_json_integer(GPOINTER_TO_UINT(index));
}

char *rs_packer_finish(rs_packer *packing, cJSON *data) {
    cJSON_AddItemToObjectCS(data, "shared", packing->shared);
    cJSON_AddItemToObjectCS(data, "pieces", packing->pieces);
    cJSON_AddItemToObjectCS(data, "files", rs_excerpts_to_json(packing->excerpts));
    rs_excerpts_free(packing->excerpts);
    g_hash_table_unref(packing->explained);
    g_hash_table_unref(packing->shared_indexes);
    g_free(packing);
    return print_and_delete(data);
}
