/* Finds each class and category that the file implements, from whichever of its parts are there:
 * the commented @implementation, the records, or only a list. */
#include "read/rewritten/assemble/parts.h"

struct finder {
    const rs_assembly *assembly;
    const rs_tables *tables;
    GPtrArray *found;
    GHashTable *by_key;
};

/* How each list is named after its owner: the prefix, the class, the separator, the category. */
static const struct convention {
    const char *prefix, *separator;
    rs_list_slot slot;
} conventions[] = {
    {"_OBJC_$_CATEGORY_INSTANCE_METHODS_", "_$_", RS_LIST_INSTANCE_METHODS},
    {"_OBJC_$_CATEGORY_CLASS_METHODS_", "_$_", RS_LIST_CLASS_METHODS},
    {"_OBJC_CATEGORY_PROTOCOLS_$_", "_$_", RS_LIST_PROTOCOLS},
    {"_OBJC_$_PROP_LIST_", "_$_", RS_LIST_PROPERTIES},
    {"_OBJC_$_INSTANCE_METHODS_", NULL, RS_LIST_INSTANCE_METHODS},
    {"_OBJC_$_CLASS_METHODS_", NULL, RS_LIST_CLASS_METHODS},
    {"_OBJC_CLASS_PROTOCOLS_$_", NULL, RS_LIST_PROTOCOLS},
    {"_OBJC_$_PROP_LIST_", NULL, RS_LIST_PROPERTIES},
    {"_OBJC_$_INSTANCE_VARIABLES_", NULL, RS_LIST_IVARS},
    {"_OBJC_CATEGORY_INSTANCE_METHODS_", "_", RS_LIST_INSTANCE_METHODS},
    {"_OBJC_CATEGORY_CLASS_METHODS_", "_", RS_LIST_CLASS_METHODS},
    {"_OBJC_CATEGORY_PROTOCOLS_", "_", RS_LIST_PROTOCOLS},
    {"_OBJC_INSTANCE_METHODS_", NULL, RS_LIST_INSTANCE_METHODS},
    {"_OBJC_CLASS_METHODS_", NULL, RS_LIST_CLASS_METHODS},
    {"_OBJC_CLASS_PROTOCOLS_", NULL, RS_LIST_PROTOCOLS},
    {"_OBJC_INSTANCE_VARIABLES_", NULL, RS_LIST_IVARS},
};

static const rs_table_kind kind_of_slot[] = {RS_TABLE_METHODS, RS_TABLE_METHODS, RS_TABLE_PROTOCOLS,
                                             RS_TABLE_PROPERTIES, RS_TABLE_IVARS};

char *rs_owner_key(const char *class_name, const char *category) {
    return category ? g_strdup_printf("%s(%s)", class_name, category) : g_strdup(class_name);
}

static rs_implementation *owner(struct finder *finder, const char *class_name, const char *category,
                                rs_span text) {
    g_autofree char *key = rs_owner_key(class_name, category);
    rs_implementation *found = g_hash_table_lookup(finder->by_key, key);
    if (found)
        return found;
    found = g_new(rs_implementation, 1);
    *found = (rs_implementation){class_name, category, .text = text};
    for (int slot = 0; slot < RS_LIST_SLOTS; slot++)
        found->lists[slot].unknown = true;
    g_hash_table_insert(finder->by_key, g_steal_pointer(&key), found);
    g_ptr_array_add(finder->found, found);
    return found;
}

static const char *after(const char *text, const char *prefix) {
    return g_str_has_prefix(text, prefix) && text[strlen(prefix)] ? text + strlen(prefix) : NULL;
}

/* K_$_C. Both names may hold the separator, so `class_name` decides where it is known. */
static rs_implementation *category_owner(struct finder *finder, const char *names,
                                         const char *separator, const char *class_name,
                                         rs_span text) {
    const char *rest = names && class_name ? after(names, class_name) : NULL;
    const char *split = rest && after(rest, separator) ? rest
                        : names                        ? strstr(names + 1, separator)
                                                       : NULL;
    if (!split || !after(split, separator))
        return NULL;
    return owner(finder,
                 rs_copy_range(finder->assembly->model->arena, names, (size_t)(split - names)),
                 after(split, separator), text);
}

static void follow(const struct finder *finder, rs_implementation *into, const rs_table *record,
                   rs_list_slot slot, const char *field) {
    into->lists[slot] = rs_follow(finder->assembly, record, field, kind_of_slot[slot]);
}

static rs_implementation *add_category_record(struct finder *finder, const rs_table *table) {
    const rs_row *head = &table->head;
    /* The modern record's `name` is the class's. */
    rs_implementation *found =
        table->legacy
            ? owner(finder, rs_cell_text(head, "class_name", RS_CELL_STRING),
                    rs_cell_text(head, "category_name", RS_CELL_STRING), table->chunk->text)
            : category_owner(finder, after(table->symbol, "_OBJC_$_CATEGORY_"), "_$_",
                             rs_cell_text(head, "name", RS_CELL_STRING), table->chunk->text);
    if (!found)
        return NULL;
    found->record = table;
    follow(finder, found, table, RS_LIST_INSTANCE_METHODS, "instance_methods");
    follow(finder, found, table, RS_LIST_CLASS_METHODS, "class_methods");
    follow(finder, found, table, RS_LIST_PROTOCOLS, "protocols");
    if (!table->legacy)
        follow(finder, found, table, RS_LIST_PROPERTIES, "properties");
    return found;
}

/* A legacy class record is its own `ro`. */
static rs_implementation *add_class_record(struct finder *finder, const rs_table *table) {
    bool is_ro = table->kind == RS_TABLE_CLASS_RO;
    const char *of_class = after(table->symbol, table->legacy ? "_OBJC_CLASS_"
                                                : is_ro       ? "_OBJC_CLASS_RO_$_"
                                                              : "OBJC_CLASS_$_");
    const char *of_meta = after(table->symbol, table->legacy ? "_OBJC_METACLASS_"
                                               : is_ro       ? "_OBJC_METACLASS_RO_$_"
                                                             : "OBJC_METACLASS_$_");
    if (!of_class && !of_meta)
        return NULL;
    rs_implementation *found =
        owner(finder, of_class ? of_class : of_meta, NULL, table->chunk->text);
    *(of_class ? (is_ro ? &found->ro : &found->record) : (is_ro ? &found->meta_ro : &found->meta)) =
        table;
    if (!is_ro && !table->legacy)
        return found;
    follow(finder, found, table, of_class ? RS_LIST_INSTANCE_METHODS : RS_LIST_CLASS_METHODS,
           "baseMethods methods");
    if (of_class) {
        follow(finder, found, table, RS_LIST_PROTOCOLS, "baseProtocols protocols");
        follow(finder, found, table, RS_LIST_IVARS, "ivars");
    }
    if (of_class && !table->legacy)
        follow(finder, found, table, RS_LIST_PROPERTIES, "properties");
    return found;
}

/* Of a record with an ellipsis, only the name tells anything. */
static void add_named_owner(struct finder *finder, const rs_table *table) {
    const char *class_name = after(table->symbol, "_OBJC_CLASS_RO_$_");
    class_name = class_name ? class_name : after(table->symbol, "OBJC_CLASS_$_");
    if (class_name)
        owner(finder, class_name, NULL, table->chunk->text);
    else
        category_owner(finder, after(table->symbol, "_OBJC_$_CATEGORY_"), "_$_", NULL,
                       table->chunk->text);
}

static void add_record(struct finder *finder, rs_table *table) {
    bool is_class = table && (table->kind == RS_TABLE_CLASS || table->kind == RS_TABLE_CLASS_RO);
    if (!table || table->claimed || (!is_class && table->kind != RS_TABLE_CATEGORY))
        return;
    if (!table->understood) {
        if (table->elided)
            add_named_owner(finder, table);
        return;
    }
    rs_implementation *found =
        is_class ? add_class_record(finder, table) : add_category_record(finder, table);
    table->claimed = found != NULL;
    if (found)
        found->legacy = table->legacy;
}

static void offer_list(rs_implementation *into, rs_table *table, rs_list_slot slot) {
    if (!into || !table || !table->understood || table->claimed || !into->lists[slot].unknown)
        return;
    table->claimed = true;
    into->lists[slot] = (rs_list){.table = table};
}

static void seek_lists(const struct finder *finder, rs_implementation *into) {
    for (const struct convention *named = conventions;
         named < conventions + G_N_ELEMENTS(conventions); named++) {
        if (!into->lists[named->slot].unknown || !named->separator != !into->category)
            continue;
        g_autofree char *symbol =
            g_strconcat(named->prefix, into->class_name, named->separator, into->category, NULL);
        offer_list(into, rs_table_named(finder->tables, kind_of_slot[named->slot], symbol),
                   named->slot);
    }
}

/* A list that was pasted without its record names its owner. */
static void add_lone_list(struct finder *finder, rs_table *table) {
    for (const struct convention *named = conventions;
         named < conventions + G_N_ELEMENTS(conventions); named++) {
        const char *names = after(table->symbol, named->prefix);
        if (!names || table->claimed || !table->understood ||
            table->kind != kind_of_slot[named->slot])
            continue;
        bool ambiguous = named->separator &&
                         strstr(names, named->separator) != g_strrstr(names, named->separator);
        if (!ambiguous)
            offer_list(named->separator ? category_owner(finder, names, named->separator, NULL,
                                                         table->chunk->text)
                                        : owner(finder, names, NULL, table->chunk->text),
                       table, named->slot);
    }
}

GPtrArray *rs_find_implementations(const rs_assembly *assembly) {
    const rs_tables *tables = &assembly->digest->tables;
    g_autoptr(GHashTable) by_key = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    struct finder finder = {assembly, tables, g_ptr_array_new_with_free_func(g_free), by_key};
    RS_EACH_IN (rs_container, container, assembly->digest->restored.containers) {
        if (!rs_is_implementation(container->header))
            continue;
        rs_implementation *found = owner(&finder, container->declared->name,
                                         container->declared->category, container->header->text);
        found->container = found->container ? found->container : container;
    }
    RS_EACH_IN (rs_table, table, tables->all) {
        if (table->kind != RS_TABLE_CATEGORY_ORDER)
            continue;
        table->claimed = true;
        RS_EACH (row, table->rows)
            add_record(&finder, rs_table_named(tables, RS_TABLE_CATEGORY,
                                               rs_cell_text(row, "item", RS_CELL_SYMBOL)));
    }
    RS_EACH_IN (rs_table, table, tables->all)
        add_record(&finder, table);
    RS_EACH_IN (rs_implementation, each, finder.found)
        seek_lists(&finder, each);
    RS_EACH_IN (rs_table, table, tables->all)
        add_lone_list(&finder, table);
    return finder.found;
}
