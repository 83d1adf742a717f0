/* `explain`: first what is contested or hooked and the +load sequence, then each class's merged
 * lists. Each program is explained on its own. */
#include "analysis/hierarchy.h"
#include "analysis/names.h"
#include "analysis/selection.h"
#include "render/text/lookup.h"

#include <stdlib.h>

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
    if (rs_hidden_in_sdk(entry))
        RS_APPEND(p->memory, hidden, "the SDK's");
    const char *text =
        hidden.count ? RS_TEXT(p, "wins; hides %s", rs_name_list(p->memory, &hidden, NAMES_SHOWN))
                     : NULL;
    if (entry->proviso && entry->doubt != RS_DOUBT_ORDER)
        text = rs_joined(p, text, "; ", entry->proviso);
    RS_EACH (hook, entry->owner->hooks)
        if (entry->method &&
            rs_hook_changes(hook, entry->owner->name, entry->name, entry->class_side))
            text =
                rs_joined(p, text, "; ", RS_TEXT(p, "hooked by %s", rs_name_site(p->memory, hook)));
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

/* Programs share libraries. A class whose text has been printed once is not printed again. */
static bool print_class_once(rs_printer *p, const rs_runtime_class *class, GHashTable *printed) {
    rs_print_table(p);
    char *text = NULL;
    size_t length = 0;
    rs_printer draft = *p;
    draft.out = open_memstream(&text, &length);
    if (!draft.out)
        g_error("out of memory");
    print_class(&draft, class);
    rs_print_table(&draft);
    fclose(draft.out);
    if (!g_hash_table_add(printed, text))
        return false;
    rs_start_paragraph(p);
    fputs(text, p->out);
    p->started = true;
    return true;
}

/* ---- What matters most ---- */

static void add_rival(rs_printer *p, const rs_runtime *runtime, const rs_entry *entry,
                      rs_text_cell result) {
    const char *library = rs_placement_of(runtime, rs_input_of(entry))->library;
    const char *name = rs_name_in_library(p->memory, rs_name_origin(p->memory, entry), library);
    rs_add_row(p,
               (rs_text_row){4, {{name}, result, {rs_place(p, &entry->method->location), RS_DIM}}});
}

static void add_contest(rs_printer *p, const rs_runtime *runtime, const rs_entry *winner) {
    rs_add_line(p, 2, RS_CYAN,
                rs_name_method(p->memory, winner->owner->name, winner->name, winner->class_side));
    add_rival(p, runtime, winner, (rs_text_cell){"wins", RS_GREEN});
    RS_EACH (loser, winner->hides)
        add_rival(p, runtime, loser,
                  (rs_text_cell){rs_may_win(loser) ? "may win" : "hidden", RS_YELLOW});
    rs_add_hidden_in_sdk(p, winner, "hidden");
    if (winner->proviso)
        rs_add_line(p, 4, RS_DIM, RS_TEXT(p, "The first wins %s.", winner->proviso));
}

static void add_repeats(rs_printer *p, size_t count, const char *what) {
    if (count > 0)
        rs_add_line(p, 2, RS_DIM, RS_TEXT(p, "%s as above.", rs_counted(p, count, what, "s")));
}

/* What a later program shares with an earlier one, as tests do with their app, is only counted.
 * `told` has a key for each contest and hook, with the runtime that first had it. */
static bool is_told(GHashTable *told, const rs_selection *selection, const char *key) {
    const rs_runtime *first = g_hash_table_lookup(told, key);
    if (!first)
        g_hash_table_insert(told, g_strdup(key), (gpointer)selection->runtime);
    return first && first != selection->runtime;
}

static const char *contest_key(rs_printer *p, const rs_entry *winner) {
    const char *key =
        RS_TEXT(p, "%s %s %d", winner->name, rs_place(p, &winner->method->location), winner->doubt);
    g_autoptr(GString) whole = g_string_new(key);
    RS_EACH (loser, winner->hides)
        g_string_append_printf(whole, " %s", rs_place(p, &loser->method->location));
    return RS_TEXT(p, "%s", whole->str);
}

static bool print_contests(rs_printer *p, const rs_selection *selection, GHashTable *told) {
    bool any = false;
    size_t repeated = 0;
    RS_EACH (class, selection->classes)
        for (int side = 0; side < 2; side++)
            RS_EACH (entry, rs_side_of(class, side)->methods) {
                if (!rs_is_contested(selection->runtime, entry))
                    continue;
                if (!any) {
                    rs_start_paragraph(p);
                    rs_add_line(p, 0, RS_BOLD,
                                "Contested: of each method, only one definition runs");
                }
                any = true;
                if (is_told(told, selection, contest_key(p, entry)))
                    repeated++;
                else
                    add_contest(p, selection->runtime, entry);
            }
    add_repeats(p, repeated, "contested method");
    return any;
}

/* A trace shows the hooks that are resolved itself. */
static void print_hooks(rs_printer *p, const rs_selection *selection, GHashTable *told) {
    bool any = false;
    size_t repeated = 0;
    RS_EACH (hook, selection->hooks) {
        if (selection->selector && hook->class_name && hook->selector)
            continue;
        if (!any) {
            rs_start_paragraph(p);
            rs_add_line(p, 0, RS_BOLD,
                        selection->selector ? "Hooks that cannot be resolved, and may change it"
                                            : "Hooks: code that changes methods once it runs");
        }
        any = true;
        if (is_told(
                told, selection,
                RS_TEXT(p, "%s %s", rs_name_hook(p->memory, hook), rs_place(p, &hook->location))))
            repeated++;
        else
            rs_add_hook(p, 2, hook);
    }
    add_repeats(p, repeated, "hook");
}

static void print_loads(rs_printer *p, const rs_selection *selection) {
    if (selection->loads.count == 0)
        return;
    rs_start_paragraph(p);
    rs_add_line(p, 0, RS_BOLD, "+load, before main(): classes, superclass first, then categories");
    const rs_runtime *runtime = selection->runtime;
    bool by_image = runtime->program && runtime->program->images.count > 1;
    const rs_image *image = NULL;
    size_t number = 0;
    RS_EACH (load, selection->loads) {
        while (runtime->load_order.items[number++] != load)
            continue;
        if (by_image && load->image != image && load->image->name)
            rs_add_line(p, 2, RS_CYAN, RS_TEXT(p, "in %s", load->image->name));
        image = load->image;
        const char *name = rs_name_container(p->memory, load->owner->name,
                                             load->category ? load->category->name : NULL);
        rs_add_row(
            p, (rs_text_row){
                   by_image ? 4 : 2,
                   {{RS_TEXT(p, "%zu. %s", number, name)},
                    {load->method ? rs_place(p, &load->method->location) : NULL, RS_DIM},
                    {load->may_fold ? "among the classes, if the linker merges categories" : NULL,
                     RS_DIM}}});
    }
}

static void print_assumption(rs_printer *p, const rs_model *model) {
    bool assumed = model->programs.count == 0 && model->files.count > 1, partly = false;
    RS_EACH (program, model->programs)
        RS_EACH (image, program->images) {
            assumed |= image->order == RS_ORDER_ASSUMED && image->files.count > 1;
            RS_EACH (file, image->files)
                partly |= file->linkage == RS_LINKED_MAYBE || file->unordered;
        }
    if (!assumed && !partly)
        return;
    rs_start_paragraph(p);
    if (!assumed) {
        rs_add_line(p, 0, RS_DIM,
                    "The link order is partly assumed: nothing gives the place of some inputs.");
        return;
    }
    rs_add_line(p, 0, RS_DIM, "The link order is assumed to be the order of the inputs.");
    rs_add_line(p, 0, RS_DIM,
                "For the real one, give the Xcode project, or its LinkFileList with --link-order.");
}

/* ---- One selector ---- */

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
static void print_similar(rs_printer *p, const GArray *selections) {
    rs_names similar = {0};
    for (guint i = 0; i < selections->len; i++) {
        const rs_selection *selection = &g_array_index(selections, rs_selection, i);
        RS_EACH (lookup, selection->lookups)
            if (lookup->found || lookup->hooks.count > 0)
                return;
        RS_EACH (class, selection->classes) {
            add_similar(p, &similar, &class->instance_side, selection->selector);
            add_similar(p, &similar, &class->class_side, selection->selector);
        }
    }
    if (similar.count > 0)
        rs_add_line(p, 0, RS_PLAIN,
                    RS_TEXT(p, "Did you mean %s?", rs_name_list(p->memory, &similar, SIZE_MAX)));
}

/* ---- The whole ---- */

/* Only where there are several. */
static void add_program(rs_printer *p, const GArray *selections, guint index, const char *what) {
    if (selections->len < 2)
        return;
    const char *target = rs_target_of(g_array_index(selections, rs_selection, index).runtime);
    rs_start_paragraph(p);
    rs_add_line(p, 0, RS_BOLD,
                target ? RS_TEXT(p, "== Target %s%s ==", target, what)
                       : RS_TEXT(p, "== Program %u%s ==", index + 1, what));
}

static void print_traces(rs_printer *p, const GArray *selections, const char *asked) {
    g_autoptr(GHashTable) told = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    bool any = false;
    for (guint i = 0; i < selections->len; i++) {
        const rs_selection *selection = &g_array_index(selections, rs_selection, i);
        bool loads = g_str_equal(selection->selector, "load") && selection->loads.count > 0;
        if (selection->lookups.count > 0 || selection->hooks.count > 0 || loads)
            add_program(p, selections, i, "");
        RS_EACH (lookup, selection->lookups)
            rs_print_lookup(p, lookup, selection->selector, selection->class_name);
        any |= selection->lookups.count > 0;
        print_hooks(p, selection, told);
        if (loads)
            print_loads(p, selection);
    }
    if (!any)
        rs_add_line(
            p, 0, RS_PLAIN,
            RS_TEXT(p, "No method list has '%s'. Add --class NAME to follow the search.", asked));
    print_similar(p, selections);
}

static void print_leads(rs_printer *p, const GArray *selections) {
    g_autoptr(GHashTable) told = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    for (guint i = 0; i < selections->len; i++) {
        const rs_selection *selection = &g_array_index(selections, rs_selection, i);
        if (selection->class_name && selection->classes.count == 0 && !selection->contested)
            continue;
        add_program(p, selections, i, "");
        if (!print_contests(p, selection, told) && (selection->contested || selections->len > 1))
            rs_add_line(p, 0, RS_PLAIN, "No method is contested.");
        print_hooks(p, selection, told);
        print_loads(p, selection);
    }
}

static void print_lists(rs_printer *p, const GArray *selections) {
    g_autoptr(GHashTable) printed = g_hash_table_new_full(g_str_hash, g_str_equal, free, NULL);
    for (guint i = 0; i < selections->len; i++) {
        const rs_selection *selection = &g_array_index(selections, rs_selection, i);
        if (selection->classes.count > 0)
            add_program(p, selections, i, ": its classes");
        size_t repeated = 0;
        RS_EACH (class, selection->classes)
            repeated += !print_class_once(p, class, printed);
        if (repeated == 0)
            continue;
        rs_start_paragraph(p);
        rs_add_line(p, 0, RS_DIM,
                    RS_TEXT(p, "%s as above.", rs_counted(p, repeated, "class", "es")));
    }
}

void rs_write_explanation(const rs_runtime *runtime, const rs_explain_options *options, bool colour,
                          FILE *out) {
    g_autoptr(GArray) selections = g_array_new(false, false, sizeof(rs_selection));
    g_array_set_clear_func(selections, (GDestroyNotify)rs_selection_clear);
    size_t classes = 0;
    for (size_t i = 0; i < rs_program_count(runtime); i++) {
        rs_selection selection = rs_select(rs_runtime_of_program(runtime, i), options);
        classes += selection.classes.count;
        g_array_append_val(selections, selection);
    }
    g_auto(rs_printer) printer = rs_printer_new(colour, out);
    rs_printer *p = &printer;
    if (options && options->selector) {
        print_traces(p, selections, options->selector);
    } else if (g_array_index(selections, rs_selection, 0).contested) {
        print_leads(p, selections);
    } else {
        if (classes == 0 && runtime->model->complete)
            rs_add_line(p, 0, RS_PLAIN, "The inputs implement no class and no category.");
        print_leads(p, selections);
        print_lists(p, selections);
    }
    print_assumption(p, runtime->model);
    rs_print_table(p);
}
