/* `explain --json`, and the parts that it shares with `check --format json`. */
#include "json/analysis.h"

#include "analysis/hierarchy.h"
#include "analysis/selection.h"
#include "json/members.h"

#include <rewrite-scan/json.h>

cJSON *rs_json_analysis_head(const rs_model *model) {
    cJSON *root = cJSON_CreateObject();
    rs_json_put_count(root, "schema_version", RS_SCHEMA_VERSION);
    rs_json_put_flag(root, "complete", model->complete);
    rs_json_put_flag(root, "link_order_given", model->link_order_given);
    cJSON *files = rs_json_put_array(root, "files");
    RS_EACH (file, model->files)
        cJSON_AddItemToArray(files, rs_json_entity(&rs_file_shape, file));
    cJSON *diagnostics = rs_json_put_array(root, "diagnostics");
    RS_EACH (diagnostic, model->diagnostics)
        cJSON_AddItemToArray(diagnostics, rs_json_entity(&rs_diagnostic_shape, diagnostic));
    return root;
}

static const char *category_name(const rs_category *category) {
    return category ? category->name : NULL;
}

static cJSON *origin_tree(const rs_entry *entry) {
    if (!entry)
        return cJSON_CreateNull();
    cJSON *object = cJSON_CreateObject();
    rs_json_put_text(object, "class", entry->owner->name);
    rs_json_put_text(object, "category", category_name(entry->category));
    return object;
}

static void put_method(cJSON *object, const rs_method *method) {
    rs_json_put_text(object, "encoding", method->encoding);
    rs_json_put_text(object, "declaration", method->declaration);
    rs_json_put(object, "location", rs_json_location(&method->location));
}

cJSON *rs_json_definition(const rs_entry *entry) {
    cJSON *object = origin_tree(entry);
    if (entry)
        put_method(object, entry->method);
    return object;
}

void rs_json_put_certainty(cJSON *object, const rs_entry *winner) {
    static const char *const doubts[] = {NULL, "order", "linkage", "linker"};
    rs_json_put(object, "winner_certain",
                winner ? cJSON_CreateBool(winner->doubt == RS_DOUBT_NONE) : cJSON_CreateNull());
    rs_json_put_text(object, "depends_on", winner ? doubts[winner->doubt] : NULL);
    rs_json_put(object, "challenger", rs_json_definition(winner ? winner->challenger : NULL));
}

static void add_entry(cJSON *array, const rs_entry *entry) {
    cJSON *object = rs_json_append_object(array);
    bool wins = entry->winner == entry;
    rs_json_put_text(object, entry->method ? "selector" : "name", entry->name);
    rs_json_put_text(object, "category", category_name(entry->category));
    rs_json_put_flag(object, "wins", wins);
    if (!entry->method && !entry->property)
        return;
    rs_json_put(object, "hidden_by", origin_tree(wins ? NULL : entry->winner));
    cJSON *hides = rs_json_put_array(object, "hides");
    RS_EACH (hidden, entry->hides)
        cJSON_AddItemToArray(hides, origin_tree(hidden));
    rs_json_put(object, "overrides", origin_tree(entry->inherited));
    rs_origin origin = entry->method ? entry->method->origin : entry->property->origin;
    rs_json_put_flag(object, "from_extension", origin == RS_ORIGIN_EXTENSION);
    if (entry->method) {
        put_method(object, entry->method);
        if (entry->hides.count > 0)
            rs_json_put_certainty(object, entry);
    } else {
        rs_json_put_text(object, "attributes", entry->property->attributes);
        rs_json_put_text(object, "declaration", entry->property->declaration);
        rs_json_put(object, "location", rs_json_location(&entry->property->location));
    }
}

static void put_entries(cJSON *object, const char *key, const rs_entries *entries,
                        const rs_selection *selection) {
    cJSON *array = rs_json_put_array(object, key);
    RS_EACH (entry, *entries)
        if (rs_selection_has_entry(selection, entry))
            add_entry(array, entry);
}

/* One program's part of the document. Its inputs are numbered as in the whole model. */
typedef struct {
    const rs_selection *selection;
    GHashTable *inputs; /* by rs_file */
} part;

static cJSON *add_item(cJSON *array, const part *from) {
    cJSON *object = rs_json_append_object(array);
    rs_json_put_text(object, "target", rs_target_of(from->selection->runtime));
    return object;
}

static void put_input(cJSON *object, const part *from, size_t input) {
    const rs_files *files = &from->selection->runtime->model->files;
    if (input < files->count)
        input = GPOINTER_TO_SIZE(g_hash_table_lookup(from->inputs, files->items[input]));
    rs_json_put_count(object, "input", input);
}

static void add_hook(cJSON *array, const part *from, const rs_hook *hook) {
    cJSON *object = rs_json_entity(&rs_hook_shape, hook);
    cJSON_DeleteItemFromObjectCaseSensitive(object, "input");
    put_input(object, from, hook->input);
    rs_json_put_text(object, "target", rs_target_of(from->selection->runtime));
    cJSON_AddItemToArray(array, object);
}

static void put_additions(cJSON *object, const part *from, const rs_runtime_class *class) {
    cJSON *categories = rs_json_put_array(object, "categories");
    RS_EACH (category, class->categories) {
        cJSON *item = rs_json_append_object(categories);
        rs_json_put_text(item, "name", category->name);
        put_input(item, from, category->input);
        rs_json_put_text(item, "library",
                         rs_placement_of(from->selection->runtime, category->input)->library);
        rs_json_put(item, "location", rs_json_location(&category->location));
    }
    cJSON *extensions = rs_json_put_array(object, "extensions");
    RS_EACH (extension, class->extensions)
        rs_json_put(rs_json_append_object(extensions), "location",
                    rs_json_location(&extension->location));
}

static void add_class(cJSON *array, const part *from, const rs_runtime_class *class) {
    cJSON *object = add_item(array, from);
    const rs_class *definition = class->definition;
    rs_json_put_text(object, "name", class->name);
    rs_json_put_text(object, "superclass", rs_superclass_name(class));
    rs_json_put_flag(object, "root", class->root);
    rs_json_put_flag(object, "implemented", class->implemented);
    rs_json_put_flag(object, "complete",
                     class->instance_side.complete && class->class_side.complete);
    rs_json_put_flag(object, "shares_name", class->shares_name);
    rs_json_put(object, "location",
                definition ? rs_json_location(&definition->location) : cJSON_CreateNull());
    put_additions(object, from, class);
    put_entries(object, "instance_methods", &class->instance_side.methods, from->selection);
    put_entries(object, "class_methods", &class->class_side.methods, from->selection);
    put_entries(object, "properties", &class->instance_side.properties, from->selection);
    put_entries(object, "class_properties", &class->class_side.properties, from->selection);
    put_entries(object, "protocols", &class->protocols, from->selection);
    rs_json_put(object, "initialize", rs_json_definition(class->initialize));
    rs_json_put_flag(object, "initialize_certain", class->initialize_certain);
}

static void add_load(cJSON *array, const part *from, const rs_load *load) {
    cJSON *object = add_item(array, from);
    rs_json_put_text(object, "image", load->image->name);
    rs_json_put_flag(object, "may_fold", load->may_fold);
    rs_json_put_text(object, "class", load->owner->name);
    rs_json_put_text(object, "category", category_name(load->category));
    rs_json_put(object, "location",
                load->method ? rs_json_location(&load->method->location) : cJSON_CreateNull());
}

static void add_lookup(cJSON *array, const part *from, const rs_lookup *lookup) {
    static const char *const outcomes[] = {"found", "unrecognized", "not_in_input", "built_in"};
    cJSON *object = add_item(array, from);
    rs_json_put_text(object, "class", lookup->steps.items[0]->owner->name);
    rs_json_put(object, "selector", cJSON_CreateString(from->selection->selector));
    rs_json_put_flag(object, "class_method", lookup->steps.items[0]->class_side);
    cJSON *steps = rs_json_put_array(object, "steps");
    RS_EACH (step, lookup->steps) {
        cJSON *item = rs_json_append_object(steps);
        rs_json_put_text(item, "class", step->owner->name);
        rs_json_put_flag(item, "metaclass", step->class_side);
        rs_json_put_count(item, "categories_missed", step->categories_missed);
        rs_json_put_flag(item, "found", step->found);
    }
    rs_json_put_text(object, "outcome", outcomes[lookup->outcome]);
    rs_json_put(object, "winner", rs_json_definition(lookup->found));
    rs_json_put_certainty(object, lookup->found);
    rs_json_put_text(object, "unseen", lookup->unseen ? lookup->unseen->name : NULL);
    cJSON *forwarders = rs_json_put_array(object, "forwarders");
    RS_EACH (entry, lookup->forwarders) {
        cJSON *item = rs_json_definition(entry);
        rs_json_put_text(item, "selector", entry->name);
        cJSON_AddItemToArray(forwarders, item);
    }
    cJSON *hooks = rs_json_put_array(object, "hooks");
    RS_EACH (hook, lookup->hooks)
        add_hook(hooks, from, hook);
}

static cJSON *explanation_document(const rs_runtime *runtime, const rs_explain_options *options) {
    cJSON *root = rs_json_analysis_head(runtime->model);
    cJSON *classes = rs_json_put_array(root, "classes");
    cJSON *loads = rs_json_put_array(root, "load_order");
    cJSON *lookups = rs_json_put_array(root, "lookups");
    cJSON *hooks = rs_json_put_array(root, "hooks");
    g_autoptr(GHashTable) inputs = g_hash_table_new(NULL, NULL);
    for (size_t i = 0; i < runtime->model->files.count; i++)
        g_hash_table_insert(inputs, runtime->model->files.items[i], GSIZE_TO_POINTER(i));
    for (size_t i = 0; i < rs_program_count(runtime); i++) {
        g_auto(rs_selection) selection = rs_select(rs_runtime_of_program(runtime, i), options);
        part from = {&selection, inputs};
        RS_EACH (class, selection.classes)
            add_class(classes, &from, class);
        RS_EACH (load, selection.loads)
            add_load(loads, &from, load);
        RS_EACH (lookup, selection.lookups)
            add_lookup(lookups, &from, lookup);
        RS_EACH (hook, selection.hooks)
            add_hook(hooks, &from, hook);
    }
    return root;
}

void rs_write_explanation_json(const rs_runtime *runtime, const rs_explain_options *options,
                               bool compact, FILE *out) {
    rs_json_write(explanation_document(runtime, options), compact, out);
}
