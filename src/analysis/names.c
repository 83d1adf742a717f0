/* How messages name classes, methods, hooks and lists of them. */
#include "analysis/names.h"

#include "model/build.h"

#include <string.h>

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

const char *rs_name_in_library(rs_arena *memory, const char *name, const char *library) {
    return library ? rs_format_text(memory, "%s of %s", name, library) : name;
}

const char *rs_name_site(rs_arena *memory, const rs_hook *hook) {
    if (!hook->site_class || !hook->site_selector)
        return hook->site_function ? hook->site_function : "a block";
    const char *owner = hook->site_category ? rs_format_text(memory, "%s(%s)", hook->site_class,
                                                             hook->site_category)
                                            : hook->site_class;
    return rs_name_method(memory, owner, hook->site_selector, hook->site_class_method);
}

static const char *name_hooked(rs_arena *memory, const char *class_name, const char *selector,
                               bool class_side) {
    if (class_name && selector)
        return rs_name_method(memory, class_name, selector, class_side);
    if (selector)
        return rs_format_text(memory, "%c%s of an unresolved class", class_side ? '+' : '-',
                              selector);
    return class_name ? rs_format_text(memory, "an unresolved method of %s", class_name)
                      : "an unresolved method";
}

const char *rs_name_hook(rs_arena *memory, const rs_hook *hook) {
    static const char *const verbs[] = {
        [RS_HOOK_EXCHANGE] = "exchanges", [RS_HOOK_REPLACE] = "replaces", [RS_HOOK_ADD] = "adds"};
    const char *text =
        rs_format_text(memory, "%s %s", verbs[hook->operation],
                       name_hooked(memory, hook->class_name, hook->selector, hook->class_side));
    if (!hook->other_selector)
        return text;
    return rs_format_text(
        memory, "%s %s %s", text, hook->operation == RS_HOOK_ADD ? "from" : "with",
        name_hooked(memory, hook->other_class ? hook->other_class : hook->class_name,
                    hook->other_selector, hook->class_side));
}

const rs_party *rs_lead_party(const rs_finding *finding) {
    RS_EACH (party, finding->parties)
        if (party->location.line > 0 && !party->sdk)
            return party;
    return finding->parties.items[0];
}

bool rs_has_prefix(const char *selector) {
    selector += strspn(selector, "_");
    return selector[strcspn(selector, "_:")] == '_';
}

const char *rs_name_list(rs_arena *memory, const rs_names *names, size_t limit) {
    g_autoptr(GString) list = g_string_new(NULL);
    for (size_t i = 0; i < names->count && i < limit; i++)
        g_string_append(g_string_append(list, i > 0 ? ", " : ""), names->items[i]);
    if (names->count > limit)
        g_string_append_printf(list, " and %zu more", names->count - limit);
    return rs_copy(memory, list->str);
}
