/* Writes the page: its fixed text, round the data that data.d.ts describes. The data holds each
 * program's classes, +load calls, swizzles and findings, and the lines that they quote. */
#include "render/page/excerpts.h"
#include "render/page/pack.h"
#include "json/members.h"

#include <glib.h>
#include <rewrite-scan/page.h>
#include <rewrite-scan/tidy.h>
#include <string.h>

/* assemble.py makes these from page.html. */
extern const unsigned char rs_page_before_data[], rs_page_after_data[];

/* The classes of one program, each after its superclass. */
typedef struct {
    GHashTable *indexes; /* by rs_runtime_class */
    GHashTable *places;  /* of each rs_category among its class's: the last to attach is 0 */
    cJSON *json;
    rs_packer *packing;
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
        cJSON_AddItemToArray(categories, rs_packer_share(table->packing, "categories", list));
    }
    if (owner->definition)
        rs_json_put(json, "definition",
                    rs_packer_share(table->packing, "definition",
                                    rs_json_entity(&rs_class_shape, owner->definition)));
    put_rank(json, CLASS_LIST, owner->definition ? owner->definition->input : 0);
}

static void put_declarations(class_table *table, cJSON *json, const rs_runtime_class *owner) {
    cJSON *list = rs_json_put_array(json, "declared_categories");
    RS_EACH (category, owner->declared_categories)
        if (!category->sdk)
            cJSON_AddItemToArray(list,
                                 rs_packer_share(table->packing, list->string,
                                                 rs_json_entity(&rs_category_shape, category)));
    list = rs_json_put_array(json, "extensions");
    RS_EACH (extension, owner->extensions)
        if (!extension->sdk)
            cJSON_AddItemToArray(list,
                                 rs_packer_share(table->packing, list->string,
                                                 rs_json_entity(&rs_extension_shape, extension)));
}

static const char *doubt_name(rs_doubt doubt) {
    return doubt == RS_DOUBT_LINKER ? "linker" : doubt == RS_DOUBT_LINKAGE ? "linkage" : "order";
}

/* The winners that the inputs do not decide, in the given order of files. */
static void put_doubts(const class_table *table, cJSON *json, const rs_side *side) {
    cJSON *doubts = rs_json_put_array(json, "doubts");
    RS_EACH (entry, side->methods) {
        if (entry->doubt == RS_DOUBT_NONE)
            continue;
        cJSON *doubt = rs_json_append_object(doubts);
        rs_json_put_text(doubt, "selector", entry->name);
        rs_json_put_text(doubt, "why", doubt_name(entry->doubt));
        rs_json_put(doubt, "challenger", index_of(table->places, entry->challenger->category));
    }
}

/* Where a lookup goes on from this side, and what the runtime itself answers there. */
static cJSON *side_json(const class_table *table, const rs_runtime_class *owner, bool class_side) {
    bool root_metaclass = owner->root && class_side;
    cJSON *json = cJSON_CreateObject();
    const rs_side *side = class_side ? &owner->class_side : &owner->instance_side;
    rs_json_put_flag(json, "complete", side->complete);
    put_doubts(table, json, side);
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
    put_lists(table, json, owner);
    put_declarations(table, json, owner);
    rs_json_put(json, "instance_side", side_json(table, owner, false));
    rs_json_put(json, "class_side", side_json(table, owner, true));
    rs_packer_append(table->packing, table->json, json);
}

static void add_class_and_ancestors(class_table *table, const rs_runtime_class *owner) {
    g_autoptr(GPtrArray) missing = g_ptr_array_new();
    for (; owner && !g_hash_table_contains(table->indexes, owner); owner = owner->superclass)
        g_ptr_array_add(missing, (void *)owner);
    for (size_t i = missing->len; i-- > 0;)
        add_class(table, missing->pdata[i]);
}

/* The platform's binaries hold thousands of classes that are not the user's concern. */
static bool has_users_code(const rs_model *model, const rs_runtime_class *owner) {
    RS_EACH (category, owner->categories)
        if (!model->files.items[category->input]->system)
            return true;
    return owner->implemented && !model->files.items[owner->definition->input]->system;
}

/* Pasted `K_IMPL` structs give a layout with no code. The SDK's count only if there is nothing
 * else. */
static bool is_lone_struct(const rs_runtime *runtime, const rs_class *definition) {
    return !definition->implemented && definition->instance_size != RS_UNKNOWN &&
           (runtime->model->files.items[definition->input]->shows & RS_SHOWS_RECORDS) &&
           (!definition->sdk || runtime->classes.count == 0);
}

static void add_named(class_table *table, const rs_runtime *runtime, const char *name,
                      size_t input) {
    add_class_and_ancestors(
        table, rs_runtime_class_named(runtime, name, runtime->model->files.items[input]->path));
}

static void add_classes(class_table *table, const rs_runtime *runtime, const char *class_name) {
    const rs_model *model = runtime->model;
    RS_EACH (owner, runtime->classes)
        if (class_name ? is_wanted(owner->name, class_name) : has_users_code(model, owner))
            add_class_and_ancestors(table, owner);
    RS_EACH (category, model->categories)
        if (!category->implemented && !category->sdk && is_wanted(category->class_name, class_name))
            add_named(table, runtime, category->class_name, category->input);
    RS_EACH (definition, model->classes)
        if (is_lone_struct(runtime, definition) && is_wanted(definition->name, class_name))
            add_named(table, runtime, definition->name, definition->input);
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
    RS_EACH (load, runtime->load_order) {
        if (!load->category || !g_hash_table_contains(table->indexes, load->owner))
            continue;
        cJSON *json = load_json(table, load->owner, load->category, NULL);
        rs_json_put_flag(json, "may_fold", load->may_fold);
        rs_packer_append(table->packing, loads, json);
    }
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
    rs_json_put_flag(json, "same_body", finding->same_body);
    cJSON *rivals = rs_json_put_array(json, "rivals");
    RS_EACH (rival, finding->rivals) {
        if (rival->sdk || !g_hash_table_contains(table->indexes, rival->entry->owner))
            continue;
        cJSON *item = rs_json_append_object(rivals);
        put_owner(item, table, rival->entry->owner, rival->entry->category);
        rs_json_put_text(item, "written_in", rival->entry->method->category);
    }
    cJSON *others = rs_json_put_array(json, "others");
    RS_EACH (party, finding->parties) {
        if (finding->parties.count < 2 || (party->entry && !party->sdk))
            continue;
        cJSON *other = rs_json_append_object(others);
        rs_json_put_text(other, "name", party->name);
        rs_json_put_text(other, "library", party->library);
        rs_json_put(other, "location", rs_json_location(&party->location));
    }
    return json;
}

static void put_findings(cJSON *json, const class_table *table, const rs_runtime *runtime,
                         const char *class_name) {
    rs_check_options every_rule = {.class_name = class_name};
    for (size_t rule = 0; rule < RS_RULE_COUNT; rule++)
        every_rule.rules[rule] = RS_SWITCH_ON;
    rs_findings *findings = rs_check(runtime, &every_rule);
    cJSON *list = rs_json_put_array(json, "findings");
    RS_EACH (finding, findings->findings)
        rs_packer_append(table->packing, list, finding_json(table, finding));
    rs_findings_free(findings);
}

/* ---- Rewritten code ---- */

/* A function that the rewriter made. `json` says whose code it is. */
typedef struct {
    cJSON *json;
    const char *name;
} rewriting;

static void add_rewriting(GArray *all, cJSON *json, const char *name, const rs_location *code) {
    rs_json_put(json, "location", rs_json_location(code));
    g_array_append_val(all, ((rewriting){json, name ? name : ""}));
}

static cJSON *method_json(const char *class_name, const char *category, const char *selector,
                          bool class_side) {
    cJSON *json = cJSON_CreateObject();
    rs_json_put_text(json, "class", class_name);
    rs_json_put_text(json, "category", category);
    rs_json_put_text(json, "selector", selector);
    rs_json_put_flag(json, "class_method", class_side);
    return json;
}

/* A method has a function unless only its table row was pasted, or only the compiler makes it. */
static void add_rewritten_methods(GArray *all, const char *class_name, const char *category,
                                  const rs_members *members) {
    for (int class_side = 0; class_side <= 1; class_side++)
        RS_EACH (method, class_side ? members->class_methods : members->instance_methods)
            if (method->body || (method->imp && method->location.line != method->table_row.line))
                add_rewriting(all, method_json(class_name, category, method->selector, class_side),
                              method->imp, &method->location);
}

/* Taken from the file's own model: where its source is an input too, the whole keeps only that. */
static void add_rewritten_unit(GArray *all, const rs_model *unit, const char *class_name) {
    RS_EACH (definition, unit->classes)
        if (definition->implemented && is_wanted(definition->name, class_name))
            add_rewritten_methods(all, definition->name, NULL, &definition->members);
    RS_EACH (category, unit->categories)
        if (category->implemented && is_wanted(category->class_name, class_name))
            add_rewritten_methods(all, category->class_name, category->name, &category->members);
    RS_EACH (function, unit->functions) {
        if (class_name)
            break;
        cJSON *json = cJSON_CreateObject();
        rs_json_put_text(json, "function", function->name);
        add_rewriting(all, json, function->name, &function->location);
    }
    RS_EACH (block, unit->blocks) {
        if (!block->body || !is_wanted(block->class_name, class_name))
            continue;
        cJSON *json =
            method_json(block->class_name, block->category, block->selector, block->class_method);
        rs_json_put_text(json, "function", block->function);
        rs_json_put_text(json, "block", block->name);
        add_rewriting(all, json, block->invoke, &block->body->location);
    }
}

/* The rewriter can give two functions one name, and the name then finds no certain tidy text. */
static void append_tidied(rs_packer *packing, cJSON *list, const GArray *all, const char *path) {
    g_autoptr(GHashTable) seen = g_hash_table_new(g_str_hash, g_str_equal);
    g_autoptr(GHashTable) repeated = g_hash_table_new(g_str_hash, g_str_equal);
    const rewriting *first = (const rewriting *)(void *)all->data;
    for (guint i = 0; i < all->len; i++)
        if (!g_hash_table_add(seen, (char *)first[i].name))
            g_hash_table_add(repeated, (char *)first[i].name);
    rs_tidier *tidier = rs_can_read_again(path) ? rs_tidier_new(path, NULL, 0) : NULL;
    for (guint i = 0; i < all->len; i++) {
        if (tidier && !g_hash_table_contains(repeated, first[i].name))
            rs_json_put_text(first[i].json, "tidy", rs_tidy_definition(tidier, first[i].name));
        rs_packer_append(packing, list, first[i].json);
    }
    rs_tidier_free(tidier);
}

static void put_rewritings(cJSON *data, rs_packer *packing, const rs_model *model,
                           const char *class_name) {
    cJSON *list = rs_json_put_array(data, "rewritings");
    cJSON *strings = rs_json_put_array(data, "utf16_strings");
    RS_EACH (unit, model->parts) {
        if (unit->files.count != 1 || !(unit->files.items[0]->shows & RS_SHOWS_RECORDS))
            continue;
        g_autoptr(GArray) all = g_array_new(false, false, sizeof(rewriting));
        add_rewritten_unit(all, unit, class_name);
        append_tidied(packing, list, all, unit->files.items[0]->path);
        RS_EACH (string, unit->files.items[0]->strings)
            if (string->utf16 && !class_name)
                rs_packer_append(packing, strings, rs_json_entity(&rs_string_shape, string));
    }
}

/* ---- The whole ---- */

static void put_runtime(cJSON *json, rs_packer *packing, const rs_runtime *runtime,
                        const char *class_name) {
    g_autoptr(GHashTable) indexes = g_hash_table_new(NULL, NULL);
    g_autoptr(GHashTable) places = g_hash_table_new(NULL, NULL);
    class_table table = {indexes, places, rs_json_put_array(json, "classes"), packing};
    rs_packer_use(packing, runtime->model);
    add_classes(&table, runtime, class_name);
    put_loads(json, &table, runtime);
    put_findings(json, &table, runtime, class_name);
    cJSON *hooks = rs_json_put_array(json, "hooks");
    RS_EACH (hook, runtime->model->hooks)
        rs_packer_append(packing, hooks, rs_json_entity(&rs_hook_shape, hook));
}

/* What is the same in every program. */
static void put_model(cJSON *data, rs_packer *packing, const rs_model *model,
                      const char *class_name) {
    rs_packer_use(packing, model);
    rs_json_put_flag(data, "complete", model->complete);
    rs_json_put_count(data, "input_count", model->files.count);
    cJSON *list = rs_json_put_array(data, "programs");
    RS_EACH (program, model->programs)
        rs_packer_append(packing, list, rs_json_entity(&rs_program_shape, program));
    list = rs_json_put_array(data, "blocks");
    RS_EACH (block, model->blocks)
        if (is_wanted(block->class_name, class_name))
            rs_packer_append(packing, list, rs_json_entity(&rs_block_shape, block));
    list = rs_json_put_array(data, "functions");
    RS_EACH (function, model->functions)
        if (!class_name)
            rs_packer_append(packing, list, rs_json_entity(&rs_function_shape, function));
    list = rs_json_put_array(data, "diagnostics");
    RS_EACH (diagnostic, model->diagnostics)
        rs_packer_append(packing, list, rs_json_entity(&rs_diagnostic_shape, diagnostic));
}

/* Only "<" can end a script element or change how it is parsed, and in JSON it occurs only inside
 * strings, where an escape means the same. */
static void write_inside_script(const char *json, FILE *out) {
    for (const char *bracket; (bracket = strchr(json, '<')); json = bracket + 1) {
        fwrite(json, 1, (size_t)(bracket - json), out);
        fputs("\\u003c", out);
    }
    fputs(json, out);
}

void rs_write_page(const rs_runtime *runtime, const char *class_name, FILE *out) {
    const rs_model *model = runtime->model;
    cJSON *data = cJSON_CreateObject();
    rs_packer *packing = rs_packer_new(model);
    put_model(data, packing, model, class_name);
    put_rewritings(data, packing, model, class_name);
    cJSON *runtimes = rs_json_put_array(data, "runtimes");
    for (size_t i = 0; i < MAX(model->programs.count, 1); i++)
        put_runtime(rs_json_append_object(runtimes), packing, rs_runtime_of_program(runtime, i),
                    class_name);
    char *json = rs_packer_finish(packing, data);

    fputs((const char *)rs_page_before_data, out);
    write_inside_script(json, out);
    fputs((const char *)rs_page_after_data, out);
    cJSON_free(json);
}
