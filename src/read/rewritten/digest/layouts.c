#include "read/rewritten/digest/layouts.h"

#define RO_START "#flags", "#instanceStart", "#instanceSize"
#define RO_END                                                                                     \
    "ivarLayout", "name", "baseMethods", "baseProtocols", "ivars", "weakIvarLayout", "properties"

static const rs_layout layouts[] = {
    {RS_TABLE_CLASS, false, {"isa", "superclass", "cache", "vtable", "ro"}},
    {RS_TABLE_CLASS_RO, false, {RO_START, RO_END}},
    {RS_TABLE_CLASS_RO, false, {RO_START, "#reserved", RO_END}},
    {RS_TABLE_CATEGORY,
     false,
     {"name", "cls", "instance_methods", "class_methods", "protocols", "properties"}},
    {RS_TABLE_PROTOCOL,
     false,
     {"isa", "protocol_name", "protocol_list", "instance_methods", "class_methods",
      "optionalInstanceMethods", "optionalClassMethods", "properties", "#size", "#flags",
      "extendedMethodTypes"}},
    {RS_TABLE_METHODS, false, {"#entsize", "#count"}, {"selector", "types", "imp"}},
    {RS_TABLE_IVARS,
     false,
     {"#entsize", "#count"},
     {"offset", "name", "type", "#alignment", "#size"}},
    {RS_TABLE_PROPERTIES, false, {"#entsize", "#count"}, {"name", "attributes"}},
    {RS_TABLE_PROTOCOLS, false, {"#count"}, {"item"}},
    {RS_TABLE_CATEGORY_ORDER, false, {NULL}, {"item"}},

    {RS_TABLE_CLASS,
     true,
     {"isa", "super_class_name", "name", "#version", "#info", "#instance_size", "ivars", "methods",
      "cache", "protocols", "ivar_layout", "ext"}},
    {RS_TABLE_CATEGORY,
     true,
     {"category_name", "class_name", "instance_methods", "class_methods", "protocols", "#size",
      "instance_properties"}},
    {RS_TABLE_PROTOCOL,
     true,
     {"isa", "protocol_name", "protocol_list", "instance_methods", "class_methods"}},
    {RS_TABLE_METHODS, true, {"next_method", "#count"}, {"selector", "types", "imp"}},
    {RS_TABLE_METHODS, true, {"#count"}, {"selector", "types"}},
    {RS_TABLE_IVARS, true, {"#count"}, {"name", "type", "#offset"}},
    {RS_TABLE_PROTOCOLS, true, {"next", "#count"}, {"item"}},
};

struct sign {
    const char *text;
    rs_table_kind kind; /* RS_TABLE_KINDS for a record that is of no use */
};

/* A class may be named INSTANCE_METHODS_X, so the type comes first. */
static const struct sign types[] = {
    {"_class_t", RS_TABLE_CLASS},          {"_objc_class", RS_TABLE_CLASS},
    {"_class_ro_t", RS_TABLE_CLASS_RO},    {"_category_t", RS_TABLE_CATEGORY},
    {"_objc_category", RS_TABLE_CATEGORY}, {"_protocol_t", RS_TABLE_PROTOCOL},
    {"_objc_protocol", RS_TABLE_PROTOCOL},
};

/* The first that fits counts. */
static const struct sign prefixes[] = {
    {"_OBJC_$_INSTANCE_METHODS_", RS_TABLE_METHODS},
    {"_OBJC_$_CLASS_METHODS_", RS_TABLE_METHODS},
    {"_OBJC_$_CATEGORY_INSTANCE_METHODS_", RS_TABLE_METHODS},
    {"_OBJC_$_CATEGORY_CLASS_METHODS_", RS_TABLE_METHODS},
    {"_OBJC_INSTANCE_METHODS_", RS_TABLE_METHODS},
    {"_OBJC_CLASS_METHODS_", RS_TABLE_METHODS},
    {"_OBJC_CATEGORY_INSTANCE_METHODS_", RS_TABLE_METHODS},
    {"_OBJC_CATEGORY_CLASS_METHODS_", RS_TABLE_METHODS},
    {"_OBJC_PROTOCOL_INSTANCE_METHODS_", RS_TABLE_METHODS},
    {"_OBJC_PROTOCOL_CLASS_METHODS_", RS_TABLE_METHODS},
    {"_OBJC_PROTOCOL_OPT_", RS_TABLE_METHODS},
    {"_OBJC_$_INSTANCE_VARIABLES_", RS_TABLE_IVARS},
    {"_OBJC_INSTANCE_VARIABLES_", RS_TABLE_IVARS},
    {"_OBJC_$_PROP_LIST_", RS_TABLE_PROPERTIES},
    {"_OBJC_PROTOCOL_PROPERTIES_", RS_TABLE_PROPERTIES},
    {"_OBJC_CLASS_PROTOCOLS_", RS_TABLE_PROTOCOLS},
    {"_OBJC_CATEGORY_PROTOCOLS_", RS_TABLE_PROTOCOLS},
    {"_OBJC_PROTOCOL_REFS_", RS_TABLE_PROTOCOLS},
    {"_OBJC_PROTOCOL_METHOD_TYPES_", RS_TABLE_KINDS},
    {"L_OBJC_LABEL_CATEGORY_$", RS_TABLE_CATEGORY_ORDER},
    {"_OBJC_CLASS_RO_$_", RS_TABLE_CLASS_RO},
    {"_OBJC_METACLASS_RO_$_", RS_TABLE_CLASS_RO},
    {"OBJC_CLASS_$_", RS_TABLE_CLASS},
    {"OBJC_METACLASS_$_", RS_TABLE_CLASS},
    {"_OBJC_CLASS_", RS_TABLE_CLASS},
    {"_OBJC_METACLASS_", RS_TABLE_CLASS},
    {"_OBJC_$_CATEGORY_", RS_TABLE_CATEGORY},
    {"_OBJC_CATEGORY_", RS_TABLE_CATEGORY},
    {"_OBJC_PROTOCOL_", RS_TABLE_PROTOCOL},
};

static bool find_kind(const rs_chunk *record, rs_table_kind *kind) {
    for (size_t i = 0; i < G_N_ELEMENTS(types); i++) {
        *kind = types[i].kind;
        if (rs_span_is(record->type, types[i].text))
            return true;
    }
    for (size_t i = 0; i < G_N_ELEMENTS(prefixes); i++) {
        *kind = prefixes[i].kind;
        if (rs_span_starts(record->name, prefixes[i].text))
            return true;
    }
    return false;
}

/* Every modern symbol has a `$`, except a protocol's. */
static bool lost_its_dollars(const rs_chunk *record) {
    if (rs_span_find(record->name, "$"))
        return rs_span_find(record->name, "_$_") == NULL && !rs_span_ends(record->name, "_$");
    rs_span inside = {rs_skip_space(record->brace + 1, record->text.end), record->text.end};
    return !rs_span_starts(record->name, "_OBJC_PROTOCOL_") &&
           (rs_span_among(record->type, "_category_t _class_ro_t _class_t") ||
            rs_span_starts(inside, "sizeof"));
}

bool rs_is_garbled(const rs_chunk *record) {
    rs_table_kind kind;
    if (find_kind(record, &kind))
        return lost_its_dollars(record);
    return rs_span_find(record->name, "_METHODS") || rs_span_find(record->name, "_VARIABLES") ||
           rs_span_find(record->name, "PROP_LIST") || rs_span_starts(record->name, "_OBJC__") ||
           rs_span_starts(record->name, "_OBJC_$");
}

bool rs_kind_of_record(const rs_chunk *record, rs_table_kind *kind) {
    return find_kind(record, kind) && *kind != RS_TABLE_KINDS && !lost_its_dollars(record);
}

size_t rs_field_count(const char *const *fields) {
    size_t count = 0;
    while (fields[count])
        count++;
    return count;
}

const rs_layout *rs_layout_for(const rs_chunk *record, rs_table_kind kind, size_t head_cells,
                               bool sized) {
    /* Every modern symbol has a `$`, except a protocol's. */
    bool modern_name = rs_span_find(record->name, "_$") != NULL;
    const rs_layout *found = NULL;
    for (const rs_layout *layout = layouts; layout < layouts + G_N_ELEMENTS(layouts); layout++)
        if (layout->kind == kind && rs_field_count(layout->head) == head_cells &&
            (!found || !(modern_name || sized)))
            found = layout;
    return found;
}
