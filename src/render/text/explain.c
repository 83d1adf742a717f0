/* `explain`: each class's merged lists, and the +load sequence. */
#include "analysis/hierarchy.h"
#include "analysis/names.h"
#include "analysis/selection.h"
#include "render/text/lookup.h"

enum { NAMES_SHOWN = 6 };

static rs_text_cell verdict(rs_printer *p, const rs_entry *entry) {
    if (rs_is_load(entry))
        return (rs_text_cell){"every +load runs", RS_DIM};
    if (entry->winner != entry && !entry->method && !entry->property)
        return (rs_text_cell){"listed again", RS_DIM};
    if (entry->winner != entry)
        return (rs_text_cell){RS_TEXT(p, "hidden by %s", rs_name_origin(p->memory, entry->winner)),
                              RS_YELLOW};
    if (!entry->method && !entry->property)
        return (rs_text_cell){0};
    rs_names hidden = {0};
    RS_EACH (loser, entry->hides)
        RS_APPEND(p->memory, hidden, rs_name_origin(p->memory, loser));
    const char *text =
        hidden.count ? RS_TEXT(p, "wins; hides %s", rs_name_list(p->memory, &hidden, NAMES_SHOWN))
                     : NULL;
    if (entry->inherited)
        text = rs_joined(p, text, "; ",
                         RS_TEXT(p, "overrides %s", rs_name_origin(p->memory, entry->inherited)));
    if ((entry->method ? entry->method->origin : entry->property->origin) == RS_ORIGIN_EXTENSION)
        text = rs_joined(p, text, "; ", "from an extension");
    return (rs_text_cell){text, hidden.count ? RS_GREEN : RS_DIM};
}

static const char *signed_name(rs_printer *p, const rs_entry *entry) {
    return entry->method ? RS_TEXT(p, "%c%s", entry->class_side ? '+' : '-', entry->name)
                         : entry->name;
}

static void add_entries(rs_printer *p, const char *title, const rs_entries *entries) {
    if (entries->count > 0)
        rs_add_line(p, 2, RS_CYAN, title);
    RS_EACH (entry, *entries)
        rs_add_row(p, (rs_text_row){4,
                                    {{signed_name(p, entry)},
                                     {rs_name_origin(p->memory, entry)},
                                     verdict(p, entry)}});
}

static void add_heading(rs_printer *p, const rs_runtime_class *class) {
    const rs_class *definition = class->definition;
    const char *title = rs_joined(p, class->name, " : ", rs_superclass_name(class));
    const char *place = class->implemented ? rs_place(p, &definition->location)
                                           : "its own methods are not in the input";
    rs_add_row(p, (rs_text_row){0, {{title, RS_BOLD}, {place, RS_DIM}}});
    rs_print_table(p);
    if (class->shares_name)
        rs_add_line(p, 2, RS_YELLOW,
                    "Other classes have this name; a category goes with the one nearest its file.");
    if (class->implemented && !(class->instance_side.complete && class->class_side.complete))
        rs_add_line(p, 2, RS_YELLOW, "Some of its method lists are not in the input.");
    if (definition && definition->weak_import && class->categories.count > 0)
        rs_add_line(
            p, 2, RS_YELLOW,
            "Weakly linked: where it is missing, its categories and their +load are ignored.");
}

static void add_attach_order(rs_printer *p, const rs_runtime_class *class) {
    size_t number = 0;
    if (class->categories.count > 0)
        rs_add_line(p, 2, RS_CYAN,
                    "Categories, as they attach: each goes in front of what is there");
    RS_EACH (category, class->categories)
        rs_add_row(p, (rs_text_row){4,
                                    {{RS_TEXT(p, "%zu. %s", ++number, category->name)},
                                     {rs_place(p, &category->location), RS_DIM}}});
    RS_EACH (category, class->declared_categories)
        if (!category->sdk)
            rs_add_line(p, 2, RS_DIM,
                        RS_TEXT(p, "(%s) is declared and not implemented here, so it adds nothing.",
                                category->name));
    rs_print_table(p);
}

/* With only a category's file at hand, the class's @interface still hints at what is hidden. */
static void add_declared_rivals(rs_printer *p, const rs_runtime_class *class) {
    if (class->implemented || !class->definition)
        return;
    rs_names names = {0};
    for (int side = 0; side < 2; side++)
        RS_EACH (method, *rs_methods_of(&class->definition->members, side)) {
            const rs_entry *winner = rs_find_method(class, method->selector, side);
            if (winner && !rs_is_load(winner))
                RS_APPEND(p->memory, names, signed_name(p, winner));
        }
    if (names.count > 0)
        rs_add_line(p, 2, RS_YELLOW,
                    RS_TEXT(p, "Hidden too, if %s implements what it declares: %s.", class->name,
                            rs_name_list(p->memory, &names, NAMES_SHOWN)));
}

static void add_extensions(rs_printer *p, const rs_runtime_class *class) {
    if (class->extensions.count == 0)
        return;
    rs_add_line(p, 2, RS_CYAN, "Extensions");
    RS_EACH (extension, class->extensions)
        rs_add_line(p, 4, RS_DIM, rs_place(p, &extension->location));
    rs_add_line(p, 4, RS_PLAIN,
                "An extension is folded into the class's own lists at compile time.");
    rs_add_line(p, 4, RS_PLAIN, "It leaves nothing to attach, so it takes no part in this order.");
}

static void add_initialize(rs_printer *p, const rs_runtime_class *class) {
    const rs_entry *entry = class->initialize;
    if (!entry)
        return;
    rs_add_line(p, 2, RS_CYAN,
                "+initialize, sent before its first message and after its superclass's");
    rs_add_line(
        p, 4, RS_PLAIN,
        RS_TEXT(p, "The one in %s runs%s%s.", rs_name_origin(p->memory, entry),
                entry->owner == class ? "" : RS_TEXT(p, " again, for %s", class->name),
                class->initialize_certain ? "" : ", unless code outside the input has one"));
}

static void print_class(rs_printer *p, const rs_runtime_class *class) {
    rs_start_paragraph(p);
    add_heading(p, class);
    add_attach_order(p, class);
    add_entries(p, "Instance methods, in lookup order", &class->instance_side.methods);
    add_entries(p, "Class methods, in lookup order", &class->class_side.methods);
    add_declared_rivals(p, class);
    add_entries(p, "Properties", &class->instance_side.properties);
    add_entries(p, "Class properties", &class->class_side.properties);
    add_entries(p, "Protocols", &class->protocols);
    add_extensions(p, class);
    add_initialize(p, class);
}

static void print_loads(rs_printer *p, const rs_runtime *runtime, const rs_selection *selection) {
    size_t number = 0, shown = 0;
    RS_EACH (load, runtime->load_order) {
        number++;
        if (!rs_selection_has_class(selection, load->owner))
            continue;
        if (shown++ == 0) {
            rs_start_paragraph(p);
            rs_add_line(p, 0, RS_BOLD,
                        "+load, before main(): classes, superclass first, then categories");
        }
        const char *name = rs_name_container(p->memory, load->owner->name,
                                             load->category ? load->category->name : NULL);
        const char *place = load->method ? rs_place(p, &load->method->location) : NULL;
        rs_add_row(p, (rs_text_row){2, {{RS_TEXT(p, "%zu. %s", number, name)}, {place, RS_DIM}}});
    }
}

static void print_assumption(rs_printer *p, const rs_model *model) {
    if (model->link_order_given || model->files.count < 2)
        return;
    rs_start_paragraph(p);
    RS_EACH (diagnostic, model->diagnostics) {
        if (g_str_equal(diagnostic->code, "link-order-mismatch")) {
            rs_add_line(p, 0, RS_DIM,
                        "The link order is partly assumed: the list does not place every input.");
            return;
        }
    }
    rs_add_line(p, 0, RS_DIM, "The link order is assumed to be the order of the inputs.");
    rs_add_line(p, 0, RS_DIM, "For the real one, give Xcode's LinkFileList with --link-order.");
}

static void add_similar(rs_printer *p, rs_names *similar, const rs_side *side, const char *start) {
    RS_EACH (entry, side->methods) {
        if (similar->count == NAMES_SHOWN || !g_str_has_prefix(entry->name, start))
            continue;
        const char *name = signed_name(p, entry);
        if (!rs_names_contain(similar, name))
            RS_APPEND(p->memory, *similar, name);
    }
}

/* For a forgotten colon, or the wrong sign. */
static void print_similar(rs_printer *p, const rs_runtime *runtime, const rs_selection *selection) {
    RS_EACH (lookup, selection->lookups)
        if (lookup->found)
            return;
    rs_names similar = {0};
    RS_EACH (class, runtime->classes) {
        if (!rs_selection_has_class(selection, class))
            continue;
        add_similar(p, &similar, &class->instance_side, selection->selector);
        add_similar(p, &similar, &class->class_side, selection->selector);
    }
    if (similar.count > 0)
        rs_add_line(p, 0, RS_PLAIN,
                    RS_TEXT(p, "Did you mean %s?", rs_name_list(p->memory, &similar, SIZE_MAX)));
}

void rs_write_explanation(const rs_runtime *runtime, const rs_explain_options *options, bool colour,
                          FILE *out) {
    g_auto(rs_selection) selection = rs_select(runtime, options);
    g_auto(rs_printer) printer = rs_printer_new(colour, out);
    rs_printer *p = &printer;
    if (selection.selector) {
        RS_EACH (lookup, selection.lookups)
            rs_print_lookup(p, lookup, selection.selector, selection.class_name);
        if (selection.lookups.count == 0)
            rs_add_line(p, 0, RS_PLAIN,
                        RS_TEXT(p,
                                "No method list has '%s'. Add --class NAME to follow the search.",
                                options->selector));
        print_similar(p, runtime, &selection);
    } else {
        RS_EACH (class, selection.classes)
            print_class(p, class);
        if (selection.classes.count == 0 && runtime->model->complete)
            rs_add_line(p, 0, RS_PLAIN, "The inputs implement no class and no category.");
    }
    if (!selection.selector || g_str_equal(selection.selector, "load"))
        print_loads(p, runtime, &selection);
    print_assumption(p, runtime->model);
    rs_print_table(p);
}
