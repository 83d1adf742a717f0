#include "render/page/data.h"

#include "render/page/pack.h"
#include "json/members.h"

#include <glib.h>

/* The classes on the page, each after its superclass. */
typedef struct {
    GHashTable *indexes; /* by rs_runtime_class */
    cJSON *json;
    rs_packer *packing;
    GHashTable *places; /* of each rs_category among its class's: the last to attach is 0 */
} class_table;

/* Null if the table lacks the key. */
static cJSON *index_of(GHashTable *indexes, const void *key) {
    void *index;
    if (!g_hash_table_lookup_extended(indexes, key, NULL, &index))
        return cJSON_CreateNull();
    return rs_json_integer((int64_t)GPOINTER_TO_SIZE(index));
}

static void give_next_index(GHashTable *indexes, const void *key) {
    g_hash_table_insert(indexes, (void *)key, GUINT_TO_POINTER(g_hash_table_size(indexes)));
}

static bool is_wanted(const char *name, const char *class_name) {
    return !class_name || g_strcmp0(name, class_name) == 0;
}

/* ---- Order ---- */

/* The page sorts by stage, then by the position of `input` times `direction`, and keeps the given
 * order among equals. That is all that it knows of how the order of files matters. */
typedef struct {
    int stage, direction;
} rank;

static const rank CATEGORY_LIST = {0, -1}, CLASS_LIST = {1, 0};
static const rank CLASS_LOAD = {0, 1}, CATEGORY_LOAD = {1, 1};

static void put_rank(cJSON *object, rank order, size_t input) {
    cJSON *json = rs_json_put_object(object, "rank");
    rs_json_put(json, "stage", rs_json_integer(order.stage));
    rs_json_put(json, "direction", rs_json_integer(order.direction));
    rs_json_put_count(json, "input", input);
}

/* ---- Classes ---- */

static void put_lists(class_table *table, cJSON *json, const rs_runtime_class *owner) {
    cJSON *categories = rs_json_put_array(json, "categories");
    for (size_t i = owner->categories.count; i-- > 0;) {
        const rs_category *category = owner->categories.items[i];
        g_hash_table_insert(table->places, (void *)category,
                            GSIZE_TO_POINTER(owner->categories.count - 1 - i));
        cJSON *list = rs_json_entity(&rs_category_shape, category);
        put_rank(list, CATEGORY_LIST, category->input);
        cJSON_AddItemToArray(categories, list);
    }
    rs_json_put(json, "definition", rs_json_entity(&rs_class_shape, owner->definition));
    put_rank(json, CLASS_LIST, owner->definition ? owner->definition->input : 0);
}

static void put_declarations(class_table *table, cJSON *json, const rs_runtime_class *owner) {
    cJSON *categories = rs_json_put_array(json, "declared_categories");
    RS_EACH (category, owner->declared_categories)
        if (!category->sdk) {
            g_hash_table_add(table->places, (void *)category);
            cJSON_AddItemToArray(categories, rs_json_entity(&rs_category_shape, category));
        }
    cJSON *extensions = rs_json_put_array(json, "extensions");
    RS_EACH (extension, owner->extensions)
        if (!extension->sdk)
            cJSON_AddItemToArray(extensions, rs_json_entity(&rs_extension_shape, extension));
}

/* Where a lookup goes on from this side, and what the runtime itself answers there. */
static cJSON *side_json(const class_table *table, const rs_runtime_class *owner, bool class_side) {
    bool root_metaclass = owner->root && class_side;
    cJSON *json = cJSON_CreateObject();
    rs_json_put_flag(json, "complete",
                     (class_side ? owner->class_side : owner->instance_side).complete);
    rs_json_put(json, "next", index_of(table->indexes, root_metaclass ? owner : owner->superclass));
    rs_json_put_flag(json, "next_class_side", class_side && !root_metaclass);
    if (root_metaclass) {
        rs_lookup *lookup = rs_lookup_new(owner, "initialize", true);
        if (!lookup->found)
            rs_json_put_text(json, "built_in", "initialize");
        rs_lookup_free(lookup);
    }
    return json;
}

static void add_class(class_table *table, const rs_runtime_class *owner) {
    give_next_index(table->indexes, owner);
    cJSON *json = cJSON_CreateObject();
    rs_json_put_text(json, "name", owner->name);
    rs_json_put(json, "superclass", index_of(table->indexes, owner->superclass));
    rs_json_put_flag(json, "root", owner->root);
    rs_json_put_flag(json, "implemented", owner->implemented);
    rs_json_put(json, "instance_side", side_json(table, owner, false));
    rs_json_put(json, "class_side", side_json(table, owner, true));
    put_lists(table, json, owner);
    put_declarations(table, json, owner);
    rs_packer_append(table->packing, table->json, json);
}

static void add_class_and_ancestors(class_table *table, const rs_runtime_class *owner) {
    g_autoptr(GPtrArray) missing = g_ptr_array_new();
    for (; owner && !g_hash_table_contains(table->indexes, owner); owner = owner->superclass)
        g_ptr_array_add(missing, (void *)owner);
    for (size_t i = missing->len; i-- > 0;)
        add_class(table, missing->pdata[i]);
}

/* Categories that are only declared, on a class that has no code in the inputs. */
static void put_stray_declarations(cJSON *data, const class_table *table, const rs_model *model,
                                   const char *class_name) {
    cJSON *list = rs_json_put_array(data, "declared_categories");
    RS_EACH (category, model->categories)
        if (!category->implemented && !category->sdk &&
            is_wanted(category->class_name, class_name) &&
            !g_hash_table_contains(table->places, category))
            rs_packer_append(table->packing, list, rs_json_entity(&rs_category_shape, category));
}

/* Names will not do: two libraries may each have an NSString (Extension). */
static void put_owner(cJSON *json, const class_table *table, const rs_runtime_class *owner,
                      const rs_category *category) {
    rs_json_put(json, "class", index_of(table->indexes, owner));
    rs_json_put(json, "category", index_of(table->places, category));
}

/* ---- +load ---- */

static bool is_nonlazy(const rs_runtime_class *owner) {
    return owner->implemented && (owner->definition->nonlazy || owner->definition->has_load);
}

/* `after` is the class whose load must come first, or NULL. */
static cJSON *load_json(const class_table *table, const rs_runtime_class *owner,
                        const rs_category *category, const rs_runtime_class *after) {
    cJSON *json = cJSON_CreateObject();
    put_owner(json, table, owner, category);
    rs_json_put_flag(json, "called", category || owner->definition->has_load);
    put_rank(json, category ? CATEGORY_LOAD : CLASS_LOAD,
             category ? category->input : owner->definition->input);
    rs_json_put(json, "after", index_of(table->indexes, after));
    return json;
}

/* A non-lazy class with no +load is listed too, since it brings its superclasses' forward. */
static void put_loads(cJSON *data, const class_table *table, const rs_runtime *runtime) {
    cJSON *loads = rs_json_put_array(data, "loads");
    RS_EACH (owner, runtime->classes) {
        if (!is_nonlazy(owner) || !g_hash_table_contains(table->indexes, owner))
            continue;
        const rs_runtime_class *ancestor = owner->superclass;
        while (ancestor && !is_nonlazy(ancestor))
            ancestor = ancestor->superclass;
        rs_packer_append(table->packing, loads, load_json(table, owner, NULL, ancestor));
    }
    RS_EACH (load, runtime->load_order)
        if (load->category && g_hash_table_contains(table->indexes, load->owner))
            rs_packer_append(table->packing, loads,
                             load_json(table, load->owner, load->category, NULL));
}

/* ---- Findings ---- */

static cJSON *finding_json(const class_table *table, const rs_finding *finding) {
    cJSON *json = cJSON_CreateObject();
    rs_json_put_text(json, "rule", rs_rule_describe(finding->rule)->name);
    rs_json_put_text(json, "severity", rs_severity_name(finding->severity));
    rs_json_put_text(json, "class", finding->class_name);
    rs_json_put_text(json, "category", finding->category);
    rs_json_put_text(json, "selector", finding->selector);
    rs_json_put_flag(json, "class_side", finding->class_side);
    rs_json_put_text(json, "property", finding->property);
    rs_json_put_text(json, "function", finding->function);
    rs_json_put_text(json, "key", finding->key);
    rs_json_put(json, "location", rs_json_location(&finding->location));
    cJSON *rivals = rs_json_put_array(json, "rivals");
    RS_EACH (rival, finding->rivals)
        put_owner(rs_json_append_object(rivals), table, rival->entry->owner,
                  rival->entry->category);
    return json;
}

/* ---- The whole ---- */

static void put_code(cJSON *data, rs_packer *packing, const rs_model *model,
                     const char *class_name) {
    cJSON *blocks = rs_json_put_array(data, "blocks");
    RS_EACH (block, model->blocks)
        if (is_wanted(block->class_name, class_name))
            rs_packer_append(packing, blocks, rs_json_entity(&rs_block_shape, block));
    cJSON *functions = rs_json_put_array(data, "functions");
    RS_EACH (function, model->functions)
        if (!class_name)
            rs_packer_append(packing, functions, rs_json_entity(&rs_function_shape, function));
    cJSON *hooks = rs_json_put_array(data, "hooks");
    RS_EACH (hook, model->hooks)
        if (is_wanted(hook->class_name, class_name) || is_wanted(hook->site_class, class_name))
            rs_packer_append(packing, hooks, rs_json_entity(&rs_hook_shape, hook));
}

cJSON *rs_page_data(const rs_findings *findings, const char *class_name) {
    const rs_runtime *runtime = findings->runtime;
    const rs_model *model = runtime->model;
    cJSON *data = cJSON_CreateObject();
    rs_json_put_flag(data, "complete", model->complete);
    rs_json_put_flag(data, "link_order_given", model->link_order_given);
    rs_json_put_count(data, "input_count", model->files.count);

    g_autoptr(GHashTable) indexes = g_hash_table_new(NULL, NULL);
    g_autoptr(GHashTable) places = g_hash_table_new(NULL, NULL);
    rs_packer *packing = rs_packer_new(model);
    class_table table = {indexes, rs_json_put_array(data, "classes"), packing, places};
    RS_EACH (owner, runtime->classes)
        if (is_wanted(owner->name, class_name))
            add_class_and_ancestors(&table, owner);
    put_stray_declarations(data, &table, model, class_name);
    put_loads(data, &table, runtime);
    put_code(data, packing, model, class_name);

    cJSON *list = rs_json_put_array(data, "findings");
    RS_EACH (finding, findings->findings)
        rs_packer_append(packing, list, finding_json(&table, finding));
    list = rs_json_put_array(data, "diagnostics");
    RS_EACH (diagnostic, model->diagnostics)
        rs_packer_append(packing, list, rs_json_entity(&rs_diagnostic_shape, diagnostic));
    rs_packer_finish(packing, data);
    return data;
}
