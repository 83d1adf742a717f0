/* `show`: the model as headers. Each class is followed by its extensions and categories, and
 * comments say what a header could not: where a member came from, and what becomes of it. */
#include "render/text/show.h"

#include "analysis/hierarchy.h"
#include "analysis/names.h"

enum { NAMES_SHOWN = 8 };

typedef struct {
    rs_printer *p;
    const rs_model *model;
    rs_show_options options;
} listing;

/* Whose members are being listed. */
typedef struct {
    const rs_runtime_class *owner; /* NULL unless they are in its runtime lists */
    const char *category;          /* NULL in a class */
    bool has_tables;               /* the input shows the rewriter's */
    bool optional;                 /* an @optional is in force */
} container;

void rs_add_code(rs_printer *p, int indent, rs_text_cell code, const char *remark) {
    const char *comment = remark && *remark ? RS_TEXT(p, "// %s", remark) : NULL;
    rs_add_row(p, (rs_text_row){indent, {code, {comment, RS_DIM}}});
}

static const char *remark_on(rs_printer *p, const container *in, rs_origin origin,
                             rs_departure departure) {
    static const char *const origins[] = {[RS_ORIGIN_EXTENSION] = "extension",
                                          [RS_ORIGIN_PROTOCOL] = "protocol",
                                          [RS_ORIGIN_SYNTHESIZED] = "synthesized"};
    static const char *const departures[] = {
        [RS_DEPARTURE_LISTED_TWICE] = "the rewriter repeats it",
        [RS_DEPARTURE_RESTORED] = "the rewriter omits it",
        [RS_DEPARTURE_CORRECTED] = "the rewriter's table differs",
        [RS_DEPARTURE_ADDED] = "the rewriter omits it"};
    if (!in->owner)
        return NULL;
    return rs_joined(p, origins[origin], "; ", in->has_tables ? departures[departure] : NULL);
}

static void set_optional(rs_printer *p, container *in, bool optional) {
    if (optional != in->optional && !in->owner)
        rs_add_line(p, 0, RS_CYAN, optional ? "@optional" : "@required");
    in->optional = optional;
}

static void add_unknown(rs_printer *p, const container *in, const rs_members *members) {
    const char *lists[] = {members->protocols.unknown && in->owner ? "protocols" : NULL,
                           members->properties.unknown ? "properties" : NULL,
                           members->class_methods.unknown ? "class methods" : NULL,
                           members->instance_methods.unknown ? "instance methods" : NULL};
    const char *unknown = NULL;
    for (size_t i = 0; i < G_N_ELEMENTS(lists); i++)
        unknown = rs_joined(p, unknown, ", ", lists[i]);
    if (unknown)
        rs_add_line(p, 0, RS_YELLOW, RS_TEXT(p, "// Its %s are not in the input.", unknown));
}

static void add_properties(rs_printer *p, container *in, const rs_properties *properties) {
    RS_EACH (property, *properties) {
        const char *code = property->declaration ? RS_TEXT(p, "%s;", property->declaration)
                                                 : RS_TEXT(p, "@property ? %s;", property->name);
        const char *storage = property->dynamic           ? "@dynamic"
                              : in->owner && in->category ? "no ivar"
                                                          : NULL;
        set_optional(p, in, property->optional);
        rs_add_code(
            p, 0, (rs_text_cell){code},
            rs_joined(p, storage, "; ", remark_on(p, in, property->origin, property->departure)));
    }
}

static const char *replacement_of(rs_printer *p, const container *in, const rs_method *method,
                                  bool class_side) {
    if (method->direct)
        return "direct: in no runtime list";
    const rs_entry *winner =
        in->owner ? rs_find_method(in->owner, method->selector, class_side) : NULL;
    if (!winner || winner->method == method || rs_is_load(winner))
        return NULL;
    return RS_TEXT(p, "replaced by %s", rs_name_origin(p->memory, winner));
}

static const char *fate_of(rs_printer *p, const container *in, const rs_method *method,
                           bool class_side) {
    const char *replacement = replacement_of(p, in, method, class_side);
    if (replacement || !in->owner)
        return replacement;
    RS_EACH (hook, in->owner->hooks)
        if (rs_hook_changes(hook, in->owner->name, method->selector, class_side))
            return "swizzled";
    return NULL;
}

static void add_methods(const listing *l, container *in, const rs_members *members,
                        bool class_side) {
    rs_printer *p = l->p;
    const rs_methods *methods = rs_methods_of(members, class_side);
    RS_EACH (method, *methods) {
        const char *code = method->declaration
                               ? RS_TEXT(p, "%s;", method->declaration)
                               : RS_TEXT(p, "%c (?)%s;", class_side ? '+' : '-', method->selector);
        set_optional(p, in, method->optional);
        const char *origin = method->category && g_strcmp0(method->category, in->category) != 0
                                 ? RS_TEXT(p, "merged from (%s)", method->category)
                                 : remark_on(p, in, method->origin, method->departure);
        rs_add_code(p, 0, (rs_text_cell){code},
                    rs_joined(p, fate_of(p, in, method, class_side), "; ", origin));
        if (l->options.bodies)
            rs_add_body(p, method->body);
    }
}

static void add_members(const listing *l, container in, const rs_members *members) {
    add_unknown(l->p, &in, members);
    add_properties(l->p, &in, &members->class_properties);
    add_properties(l->p, &in, &members->properties);
    add_methods(l, &in, members, true);
    add_methods(l, &in, members, false);
    rs_add_line(l->p, 0, RS_BOLD, "@end");
}

static void add_heading(rs_printer *p, const char *title, const rs_members *members, bool brace,
                        const char *kind, const rs_location *location) {
    if (members->protocols.count > 0)
        title =
            RS_TEXT(p, "%s <%s>", title, rs_name_list(p->memory, &members->protocols, SIZE_MAX));
    const char *place = location->file ? rs_place(p, location) : NULL;
    rs_start_paragraph(p);
    rs_add_code(p, 0, (rs_text_cell){brace ? RS_TEXT(p, "%s {", title) : title, RS_BOLD},
                rs_joined(p, kind, ", ", place));
    rs_print_table(p);
}

static void add_declared_ivars(rs_printer *p, const rs_ivars *ivars) {
    RS_EACH (ivar, *ivars)
        rs_add_line(p, RS_INDENT, RS_PLAIN, rs_ivar_declaration(p, ivar));
    if (ivars->count > 0)
        rs_add_line(p, 0, RS_BOLD, "}");
}

static bool has_tables(const listing *l, size_t input) {
    return l->model->files.items[input]->shows & RS_SHOWS_RECORDS;
}

static void add_class(const listing *l, const rs_runtime_class *owner) {
    rs_printer *p = l->p;
    const rs_class *class = owner->definition;
    const char *name = rs_joined(p, class->name, " : ", class->superclass);
    const char *kind = class->runtime_name ? RS_TEXT(p, "%s at run time", class->runtime_name)
                       : class->swift      ? "Swift"
                                           : NULL;
    add_heading(p, RS_TEXT(p, "@interface %s", name), &class->members, class->ivars.count > 0,
                rs_joined(p, class->implemented ? NULL : "declared only", ", ", kind),
                &class->location);
    if (class->ivars.unknown)
        rs_add_line(p, 0, RS_YELLOW, "// Its ivars are not in the input.");
    if (class->ivars.count > 0 && (class->implemented || class->instance_size != RS_UNKNOWN))
        rs_add_layout(p, class, l->model->files.items[class->input]->pointer_size);
    else
        add_declared_ivars(p, &class->ivars);
    rs_print_table(p);
    container in = {class->implemented ? owner : NULL, NULL, has_tables(l, class->input)};
    add_members(l, in, &class->members);
}

static void add_extension(const listing *l, const rs_extension *extension) {
    add_heading(l->p, RS_TEXT(l->p, "@interface %s ()", extension->class_name), &extension->members,
                extension->ivars.count > 0, "extension", &extension->location);
    add_declared_ivars(l->p, &extension->ivars);
    add_members(l, (container){0}, &extension->members);
}

static void add_category(const listing *l, const rs_runtime_class *owner,
                         const rs_category *category) {
    add_heading(l->p, RS_TEXT(l->p, "@interface %s (%s)", category->class_name, category->name),
                &category->members, false, category->implemented ? "category" : "declared only",
                &category->location);
    container in = {category->implemented ? owner : NULL, category->name ? category->name : "",
                    has_tables(l, category->input)};
    add_members(l, in, &category->members);
}

/* Says which slice of each binary is listed. */
static void add_binaries(const listing *l) {
    const char *previous = NULL;
    RS_EACH (file, l->model->files) {
        if (file->arch && !file->system && g_strcmp0(file->path, previous) != 0)
            rs_add_line(l->p, 0, RS_DIM,
                        RS_TEXT(l->p, "// %s: %s", file->path,
                                rs_joined(l->p, file->arch, ", ", file->platform)));
        previous = file->path;
    }
}

static void add_protocols(const listing *l) {
    rs_names by_name_only = {0};
    RS_EACH (protocol, l->model->protocols)
        if (!protocol->defined || (protocol->sdk && !l->options.sdk_protocols))
            RS_APPEND(l->p->memory, by_name_only, protocol->name);
    if (by_name_only.count > 0)
        rs_add_line(
            l->p, 0, RS_BOLD,
            RS_TEXT(l->p, "@protocol %s;", rs_name_list(l->p->memory, &by_name_only, SIZE_MAX)));
    RS_EACH (protocol, l->model->protocols) {
        if (!protocol->defined || (protocol->sdk && !l->options.sdk_protocols))
            continue;
        add_heading(l->p, RS_TEXT(l->p, "@protocol %s", protocol->name), &protocol->members, false,
                    protocol->non_runtime ? "not at run time" : NULL, &protocol->location);
        add_members(l, (container){0}, &protocol->members);
    }
}

static bool is_in_input(const listing *l, size_t input, const rs_location *location) {
    return g_strcmp0(location->file, l->model->files.items[input]->path) == 0;
}

/* The inputs neither implement nor declare any part of it: it comes in with their headers. */
static bool is_merely_imported(const listing *l, const rs_runtime_class *class) {
    const rs_class *definition = class->definition;
    bool own = class->implemented || class->categories.count > 0 ||
               (definition && is_in_input(l, definition->input, &definition->location));
    RS_EACH (extension, class->extensions)
        own |= is_in_input(l, extension->input, &extension->location);
    RS_EACH (category, class->declared_categories)
        own |= is_in_input(l, category->input, &category->location);
    return !own;
}

static void add_imported(const listing *l, rs_names *names, const rs_runtime_class *class) {
    rs_arena *memory = l->p->memory;
    if (class->definition)
        RS_APPEND(memory, *names, class->name);
    else if (class->extensions.count > 0)
        RS_APPEND(memory, *names, rs_name_container(memory, class->name, ""));
    RS_EACH (category, class->declared_categories)
        RS_APPEND(memory, *names, rs_name_container(memory, class->name, category->name));
}

/* Gives the names of what it leaves out. */
static rs_names add_classes(const listing *l) {
    rs_names imported = {0};
    rs_runtime *runtime = rs_runtime_new(l->model);
    RS_EACH (node, ((const rs_hierarchy *)runtime)->nodes) {
        const rs_runtime_class *class = &node->class;
        if (!l->options.imported && is_merely_imported(l, class)) {
            add_imported(l, &imported, class);
            continue;
        }
        if (class->definition)
            add_class(l, class);
        RS_EACH (extension, class->extensions)
            add_extension(l, extension);
        RS_EACH (category, class->categories)
            add_category(l, class, category);
        RS_EACH (category, class->declared_categories)
            add_category(l, class, category);
    }
    rs_runtime_free(runtime);
    return imported;
}

static void add_functions(const listing *l) {
    RS_EACH (function, l->model->functions) {
        const rs_body *body = function->body;
        if (!body ||
            body->sends.count + body->associations.count + body->autorelease_pools.count == 0)
            continue;
        rs_start_paragraph(l->p);
        rs_add_code(l->p, 0,
                    (rs_text_cell){function->name ? RS_TEXT(l->p, "%s()", function->name)
                                                  : "Statements outside a function",
                                   RS_BOLD},
                    rs_place(l->p, &function->location));
        rs_add_body(l->p, function->body);
    }
}

void rs_write_declarations(const rs_model *model, const rs_show_options *options, bool colour,
                           FILE *out) {
    g_auto(rs_printer) printer = rs_printer_new(colour, out);
    listing l = {&printer, model, options ? *options : (rs_show_options){0}};
    add_binaries(&l);
    add_protocols(&l);
    rs_names imported = add_classes(&l);
    if (l.options.bodies)
        add_functions(&l);
    rs_add_hooks(&printer, model);
    rs_add_blocks(&printer, model, l.options.bodies);
    rs_print_table(&printer);
    if (!printer.started && model->complete)
        rs_add_line(&printer, 0, RS_DIM,
                    model->functions.count > 0 && !l.options.bodies
                        ? "// No class, category or block. --bodies shows what the functions send."
                        : "// No class, category or block. --all shows the SDK's.");
    if (imported.count > 0)
        rs_add_line(&printer, 0, RS_DIM,
                    RS_TEXT(&printer, "// Imported: %s. --class shows one.",
                            rs_name_list(printer.memory, &imported, NAMES_SHOWN)));
    rs_print_table(&printer);
}
