#include "analysis/names.h"

#include "model/build.h"

const char *rs_name_container(rs_arena *memory, const char *class_name, const char *category) {
    return category ? rs_format_text(memory, "%s (%s)", class_name, category) : class_name;
}

const char *rs_name_origin(rs_arena *memory, const rs_entry *entry) {
    return rs_name_container(memory, entry->owner->name,
                             entry->category ? entry->category->name : NULL);
}

const char *rs_name_method(rs_arena *memory, const char *class_name, const char *selector,
                           bool class_side) {
    return rs_format_text(memory, "%c[%s %s]", class_side ? '+' : '-', class_name, selector);
}

const char *rs_name_list(rs_arena *memory, const rs_names *names, size_t limit) {
    g_autoptr(GString) list = g_string_new(NULL);
    for (size_t i = 0; i < names->count && i < limit; i++)
        g_string_append(g_string_append(list, i > 0 ? ", " : ""), names->items[i]);
    if (names->count > limit)
        g_string_append_printf(list, " and %zu more", names->count - limit);
    return rs_copy(memory, list->str);
}
