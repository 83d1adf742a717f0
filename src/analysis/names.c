#include "analysis/names.h"

#include "model/build.h"

const char *rs_name_container(rs_model *memory, const char *class_name, const char *category) {
    return category ? rs_format_text(memory, "%s (%s)", class_name, category) : class_name;
}

const char *rs_name_origin(rs_model *memory, const rs_entry *entry) {
    return rs_name_container(memory, entry->owner->name,
                             entry->category ? entry->category->name : NULL);
}

const char *rs_name_method(rs_model *memory, const char *class_name, const char *selector,
                           bool class_side) {
    return rs_format_text(memory, "%c[%s %s]", class_side ? '+' : '-', class_name, selector);
}
