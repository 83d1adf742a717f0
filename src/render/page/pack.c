#include "render/page/pack.h"

#include "render/page/excerpts.h"
#include "json/tree.h"

#include <glib.h>
#include <rewrite-scan/analysis.h>
#include <string.h>

struct rs_packer {
    rs_excerpts *excerpts;
    GHashTable *explained; /* the keys of `pieces`, borrowed from the model */
    cJSON *pieces;
};

static const char *const unread_keys[] = {
    "column",      "end_column", "source_file",    "source_line", "parameters",
    "return_type", "length",     "returns_struct", NULL,
};

/* The `location` of these spans a whole @implementation, or lies in what is quoted anyway. */
static const char *const unquoted_entities[] = {
    "definition", "categories", "sends", "strings", "diagnostics", NULL,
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
static uint32_t line_at(const cJSON *location, const char *key) {
    const cJSON *number = cJSON_GetObjectItemCaseSensitive(location, key);
    return cJSON_IsRaw(number) ? (uint32_t)g_ascii_strtoull(number->valuestring, NULL, 10) : 0;
}

static void pack_location(rs_packer *packing, cJSON *location, const char *path, bool quoted) {
    uint32_t line = line_at(location, "line"), end_line = line_at(location, "end_line");
    if (quoted)
        rs_excerpts_want(packing->excerpts, path, line, end_line);
    if (end_line == line)
        cJSON_DeleteItemFromObjectCaseSensitive(location, "end_line");
    size_t index = rs_excerpts_file_index(packing->excerpts, path);
    cJSON_ReplaceItemInObjectCaseSensitive(location, "file", rs_json_integer((int64_t)index));
}

/* `key` names the node, or the array that it is in; `parent` likewise names what holds it. */
static void pack(rs_packer *packing, cJSON *node, const char *key, const char *parent) {
    if (cJSON_IsString(node) && strcmp(key, "encoding") == 0)
        explain(packing, node->valuestring, rs_explain_encoding);
    if (cJSON_IsString(node) && strcmp(key, "attributes") == 0)
        explain(packing, node->valuestring, rs_explain_attributes);
    const char *path = cJSON_GetStringValue(cJSON_GetObjectItemCaseSensitive(node, "file"));
    if (path)
        pack_location(packing, node, path,
                      strcmp(key, "location") != 0 || !g_strv_contains(unquoted_entities, parent));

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
    *packing = (rs_packer){rs_excerpts_new(model), g_hash_table_new(g_str_hash, g_str_equal),
                           cJSON_CreateObject()};
    return packing;
}

void rs_packer_append(rs_packer *packing, cJSON *list, cJSON *item) {
    pack(packing, item, list->string, "");
    char *text = cJSON_PrintUnformatted(item);
    if (!text)
        g_error("out of memory");
    cJSON_Delete(item);
    cJSON_AddItemToArray(list, cJSON_CreateRaw(text));
    cJSON_free(text);
}

void rs_packer_finish(rs_packer *packing, cJSON *data) {
    cJSON_AddItemToObjectCS(data, "pieces", packing->pieces);
    cJSON_AddItemToObjectCS(data, "files", rs_excerpts_to_json(packing->excerpts));
    rs_excerpts_free(packing->excerpts);
    g_hash_table_unref(packing->explained);
    g_free(packing);
}
