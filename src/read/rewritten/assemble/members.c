/* The methods and properties of an implemented class or category. Each table row is joined to its
 * function and its declaration, and the properties that no table has are restored. */
#include "read/rewritten/assemble/parts.h"

#include "abi/encoding.h"
#include "abi/signature.h"
#include "read/rewritten/text/declarators.h"

/* ---- Encodings that the file does not bear out ---- */

/* The comments keep a block's `^`, and a typedef does not. */
static bool may_be_block(const char *encoding, const char *declaration) {
    return encoding && strstr(encoding, "^?") && !(declaration && strstr(declaration, "(*"));
}

static void clear_methods(const rs_assembly *assembly, const rs_methods *methods) {
    RS_EACH (method, *methods)
        if (assembly->input->file->pointer_size == RS_UNKNOWN ||
            may_be_block(method->encoding, method->declaration))
            method->encoding = NULL;
}

static void clear_properties(const rs_assembly *assembly, const rs_properties *properties) {
    RS_EACH (property, *properties) {
        if (!may_be_block(property->attributes, property->declaration) ||
            !g_str_has_prefix(property->attributes, "T^?"))
            continue;
        g_hash_table_insert(assembly->digest->restored.letters, (void *)property->name,
                            (void *)(property->attributes + strlen("T^?")));
        property->attributes = NULL;
    }
}

void rs_clear_doubtful_encodings(const rs_assembly *assembly, rs_members *members) {
    clear_methods(assembly, &members->instance_methods);
    clear_methods(assembly, &members->class_methods);
    clear_properties(assembly, &members->properties);
    clear_properties(assembly, &members->class_properties);
}

/* ---- Methods ---- */

/* The methods of one side, instance or class. */
typedef struct {
    rs_methods *list;
    GHashTable *by_selector;
    GHashTable *functions; /* from a method to its chunk */
    bool of_class;
} method_side;

enum { HIDDEN_PARAMETERS = 2 }; /* self and _cmd */

static bool takes_arguments_of(const rs_chunk *function, const char *selector) {
    size_t wanted = HIDDEN_PARAMETERS, count = 0;
    for (; *selector; selector++)
        wanted += *selector == ':';
    rs_function_head head;
    rs_run parameter;
    for (bool readable = rs_read_function_head(function, &head);
         readable && rs_take_parameter(&head.parameters, &parameter);)
        count += !rs_lexeme_is(parameter.first, "...");
    rs_lexemes_clear(&head.tokens);
    return count == wanted;
}

/* _I_A_B_c may be three methods. The @implementation around it decides, then the parameters. */
static const rs_chunk *find_function(const rs_assembly *assembly,
                                     const rs_implementation *implementation,
                                     const rs_method *method) {
    enum { MOST_NAMESAKES = 32 };
    const GPtrArray *namesakes =
        method->imp ? rs_span_lookup(assembly->functions, rs_span_of(method->imp)) : NULL;
    if (!namesakes)
        return NULL;
    bool bounded = implementation->container && namesakes->len > 1;
    guint first = bounded ? rs_count_up_to(namesakes, implementation->text.start) : 0;
    for (guint i = first; i < MIN(namesakes->len, first + MOST_NAMESAKES); i++) {
        const rs_chunk *function = namesakes->pdata[i];
        if (!g_hash_table_contains(assembly->code->methods, function) &&
            (namesakes->len == 1 || takes_arguments_of(function, method->selector)))
            return function;
    }
    return NULL;
}

/* Fills `list` from the table, and claims the functions. */
static method_side side_open(rs_assembly *assembly, const rs_implementation *implementation,
                             rs_methods *list, bool of_class) {
    method_side side = {list, rs_string_table_new(), g_hash_table_new(NULL, NULL), of_class};
    *list = rs_listed_methods(
        assembly,
        implementation->lists[of_class ? RS_LIST_CLASS_METHODS : RS_LIST_INSTANCE_METHODS]);
    RS_EACH (method, *list) {
        g_hash_table_insert(side.by_selector, (void *)method->selector, method);
        const rs_chunk *function = find_function(assembly, implementation, method);
        if (!function)
            continue;
        rs_method_name name = {implementation->class_name, implementation->category,
                               method->selector, of_class};
        g_hash_table_insert(assembly->code->methods, (void *)function,
                            RS_COPY(assembly->input->slices.memory, &name));
        g_hash_table_insert(side.functions, method, (void *)function);
        method->location = rs_locate(assembly->input, function->text);
    }
    return side;
}

static void side_clear(method_side *side) {
    g_hash_table_unref(side->by_selector);
    g_hash_table_unref(side->functions);
}
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(method_side, side_clear)

/* NULL for a NULL selector too. */
static rs_method *side_find(const method_side *side, const char *selector) {
    return selector ? g_hash_table_lookup(side->by_selector, selector) : NULL;
}

/* { return (*(T *)((char *)self + OBJC_IVAR_$_K$x)); }, the same as an assignment, or a call of
 * objc_getProperty or objc_setProperty. The rewriter keeps each statement on the brace's line. */
static bool has_accessor_body(const rs_chunk *function, const char *ivar) {
    g_auto(rs_lexemes) tokens = rs_tokenize((rs_span){function->brace, function->text.end});
    const rs_lexeme *first = tokens.all.first + 1;
    if (rs_span_find((rs_span){function->brace, first->text.start}, "\n"))
        return false;
    if (rs_match(first, "objc_setProperty") || rs_match(first, "typedef"))
        return rs_span_find(function->text, "etProperty") != NULL;
    bool returns = rs_lexeme_is(first, "return");
    const rs_lexeme *place = first + returns;
    if (!rs_match(place, returns ? "%( ; }" : "%( = %w ; }"))
        return false;
    g_autofree char *ending = g_strconcat("$", ivar, NULL);
    return rs_span_ends(place->partner[-2].text, ending);
}

/* Whether the compiler made the method, for a property that `ivar` backs. */
static bool is_synthesized(const rs_assembly *assembly, const method_side *side,
                           const rs_method *method, const char *ivar) {
    if (!method || assembly->lists_twice)
        return method && method->departure == RS_DEPARTURE_LISTED_TWICE;
    const rs_chunk *function = g_hash_table_lookup(side->functions, method);
    return function && has_accessor_body(function, ivar);
}

static bool is_block_slot(const rs_slots *slots, size_t index) {
    return index < slots->count && g_str_has_prefix(slots->items[index]->type, "@?");
}

static void take_function_types(const rs_assembly *assembly, rs_method *method,
                                const rs_chunk *function) {
    rs_slots slots = {0};
    if (strstr(method->encoding, "@?") &&
        !rs_encoding_split(assembly->model->arena, method->encoding, &slots))
        slots.count = 0;
    rs_function_head head;
    if (rs_read_function_head(function, &head) && takes_arguments_of(function, method->selector)) {
        method->return_type =
            rs_type_text(assembly->input, head.result, head.declarator, is_block_slot(&slots, 0));
        rs_run parameter;
        for (size_t slot = 1; rs_take_parameter(&head.parameters, &parameter); slot++) {
            if (rs_lexeme_is(parameter.first, "..."))
                method->variadic = true;
            else if (slot > HIDDEN_PARAMETERS)
                RS_APPEND(
                    assembly->model->arena, method->parameters,
                    rs_read_parameter(assembly->input, parameter, is_block_slot(&slots, slot)));
        }
    }
    rs_lexemes_clear(&head.tokens);
}

static void take_declaration(rs_method *method, rs_method *declaration) {
    declaration->encoding = method->encoding;
    method->direct |= declaration->direct;
    if (method->declared_at.file)
        return;
    method->origin = declaration->origin;
    method->declared_at = declaration->location;
    if (declaration->table_row.file)
        return;
    method->declaration = declaration->declaration;
    method->return_type = declaration->return_type;
    method->parameters = declaration->parameters;
    method->variadic = declaration->variadic;
}

static void take_property(const rs_assembly *assembly, const method_side *side,
                          const rs_property *property, bool setter) {
    rs_method *method = side_find(side, setter ? property->setter : property->getter);
    if (!method)
        return;
    bool synthesized = property->ivar && is_synthesized(assembly, side, method, property->ivar);
    method->direct |= property->direct;
    if (!method->declared_at.file) {
        method->origin = property->origin;
        method->declared_at = property->location;
    }
    if (!synthesized)
        return;
    method->origin = RS_ORIGIN_SYNTHESIZED;
    rs_parameter value = {property->name, property->type};
    method->parameters = (rs_parameters){0};
    method->return_type = setter ? "void" : property->type;
    method->declaration = NULL;
    if (setter)
        RS_APPEND(assembly->model->arena, method->parameters,
                  RS_COPY(assembly->model->arena, &value));
}

/* Gives each method its origin, declaration and body. `declarations` are searched in order, and
 * each of them gets the table's encodings in return. */
static void side_finish(rs_assembly *assembly, const rs_implementation *implementation,
                        method_side *side, const rs_properties *properties,
                        const rs_declared_list *declarations) {
    bool interface_known = false;
    RS_EACH (declared, *declarations) {
        interface_known |= declared->kind == (implementation->category ? RS_DECLARED_CATEGORY
                                                                       : RS_DECLARED_INTERFACE);
        RS_EACH (declaration, *(side->of_class ? &declared->members.class_methods
                                               : &declared->members.instance_methods)) {
            rs_method *method = side_find(side, declaration->selector);
            if (method && declared->kind != RS_DECLARED_PROTOCOL)
                take_declaration(method, declaration);
            else if (method && !method->declared_at.file)
                take_declaration(method, RS_COPY(assembly->model->arena, declaration));
        }
    }
    RS_EACH (property, *properties) {
        take_property(assembly, side, property, false);
        take_property(assembly, side, property, true);
    }
    RS_EACH (method, *side->list) {
        const rs_chunk *function = g_hash_table_lookup(side->functions, method);
        if (method->departure == RS_DEPARTURE_LISTED_TWICE)
            method->origin = RS_ORIGIN_SYNTHESIZED;
        if (method->origin == RS_ORIGIN_UNKNOWN &&
            (interface_known || (implementation->container && !implementation->legacy))) {
            method->origin = RS_ORIGIN_IMPLEMENTATION;
            method->direct = implementation->container && implementation->container->direct_members;
        }
        if (function && !method->return_type)
            take_function_types(assembly, method, function);
        if (!method->declaration)
            rs_decode_listed_method(assembly, method, side->of_class);
        if (function && method->origin != RS_ORIGIN_SYNTHESIZED)
            method->body = rs_read_body(assembly->code, function, method);
    }
}

/* ---- Properties ---- */

struct owner {
    rs_assembly *assembly;
    const rs_implementation *implementation;
    GHashTable *ivars;    /* by name */
    GHashTable *listed;   /* the table's properties, by name */
    GHashTable *backings; /* by property name, one table for each side */
    GHashTable *class_backings;
};

/* The @interface as the tables know it, with the author's spelling where the comments have it. */
static rs_declared listed_interface(const struct owner *owner, const rs_declared *interface) {
    const rs_assembly *assembly = owner->assembly;
    const rs_implementation *implementation = owner->implementation;
    rs_declared primary = interface ? *interface : (rs_declared) { 0 };
    /* A class's own header is erased; a category's is not. */
    if (!implementation->lists[RS_LIST_PROTOCOLS].unknown)
        primary.members.protocols =
            rs_listed_protocols(assembly, implementation->lists[RS_LIST_PROTOCOLS]);
    primary.members.properties =
        rs_listed_properties(assembly, implementation->lists[RS_LIST_PROPERTIES],
                             implementation->category ? RS_ORIGIN_CATEGORY : RS_ORIGIN_INTERFACE);
    RS_EACH (property, primary.members.properties)
        g_hash_table_insert(owner->listed, (void *)property->name, property);
    if (interface)
        RS_EACH (declared, interface->members.properties) {
            rs_property *property = g_hash_table_lookup(owner->listed, declared->name);
            if (!property) {
                RS_APPEND(assembly->model->arena, primary.members.properties, declared);
                continue;
            }
            property->declaration = declared->declaration;
            property->type = declared->type;
            property->direct = declared->direct;
            property->location = declared->location;
        }
    RS_EACH (property, primary.members.properties)
        if (property->table_row.file)
            rs_decode_listed_property(assembly, property);
    return primary;
}

/* With no @synthesize, the ivar is `_name`, and exists only if the compiler made an accessor. */
static const char *implied_ivar(const struct owner *owner, const method_side *side,
                                const rs_property *property) {
    g_autofree char *name = g_strconcat("_", property->name, NULL);
    const rs_ivar *ivar = g_hash_table_lookup(owner->ivars, name);
    bool made =
        ivar && (is_synthesized(owner->assembly, side, side_find(side, property->getter), name) ||
                 is_synthesized(owner->assembly, side, side_find(side, property->setter), name));
    return made ? ivar->name : NULL;
}

/* An ivar's encoding has an object's class, and a getter's has a struct without member names. */
static const char *listed_type(const struct owner *owner, const method_side *side,
                               const rs_property *property, const char *ivar_name) {
    const rs_ivar *ivar = ivar_name ? g_hash_table_lookup(owner->ivars, ivar_name) : NULL;
    const rs_method *getter = side_find(side, property->getter);
    if (ivar && ivar->encoding && (*ivar->encoding == '@' || !strchr(ivar->encoding, '"')))
        return ivar->encoding;
    size_t length = getter ? rs_encoding_length(getter->encoding) : 0;
    bool lacks_class = length == 1 && *getter->encoding == '@';
    return length && !lacks_class
               ? rs_copy_range(owner->assembly->model->arena, getter->encoding, length)
               : NULL;
}

static void restore_property(const struct owner *owner, const method_side *side,
                             rs_property *property) {
    rs_model *model = owner->assembly->model;
    const rs_property *listed =
        side->of_class ? NULL : g_hash_table_lookup(owner->listed, property->name);
    if (listed && property->origin != RS_ORIGIN_EXTENSION)
        return;
    const rs_backing *backing = g_hash_table_lookup(
        side->of_class ? owner->class_backings : owner->backings, property->name);
    bool implies_ivar = !backing && !side->of_class && property->origin != RS_ORIGIN_PROTOCOL;
    const char *ivar = backing        ? backing->ivar
                       : implies_ivar ? implied_ivar(owner, side, property)
                                      : NULL;
    const char *letters =
        g_hash_table_lookup(owner->assembly->digest->restored.letters, property->name);
    const char *type =
        letters && !property->attributes ? listed_type(owner, side, property, ivar) : NULL;
    if (type)
        property->attributes = rs_format_text(model->arena, "T%s%s", type, letters);
    if (backing || ivar)
        rs_implement_property(model->arena, property, ivar);
    property->table_row = listed ? listed->table_row : (rs_location){0};
    if (!listed) {
        property->departure = RS_DEPARTURE_RESTORED;
    } else if (g_strcmp0(listed->attributes, property->attributes) != 0) {
        property->departure = RS_DEPARTURE_CORRECTED;
        property->table_attributes = listed->attributes;
    }
}

static rs_declared_list declarations_of(const rs_assembly *assembly, const rs_declared *interface,
                                        const rs_declared_list *extensions,
                                        const rs_names *protocols) {
    rs_arena *memory = assembly->input->slices.memory;
    rs_declared_list declarations = {0};
    if (interface)
        RS_APPEND(memory, declarations, (rs_declared *)interface);
    if (extensions)
        RS_EACH (extension, *extensions)
            RS_APPEND(memory, declarations, extension);
    g_autoptr(GHashTable) seen = rs_string_table_new();
    rs_reach_protocols(assembly, protocols, seen, &declarations);
    return declarations;
}

/* What only the comments hold is unknown if they are gone. A modern @implementation that has no
 * @interface before it had none. */
static void note_unknown_lists(const rs_implementation *implementation,
                               const rs_declared *interface, rs_members *members) {
    bool comments_gone = !interface && (!implementation->container || implementation->legacy);
    members->properties.unknown = comments_gone &&
                                  implementation->lists[RS_LIST_PROPERTIES].unknown &&
                                  members->properties.count == 0;
    if (implementation->lists[RS_LIST_PROTOCOLS].unknown &&
        !(interface && implementation->category))
        members->protocols = (rs_names){.unknown = true};
    members->class_properties.unknown = comments_gone && members->class_properties.count == 0;
}

void rs_assemble_members(rs_assembly *assembly, const rs_implementation *implementation,
                         const rs_declared *interface, const rs_declared_list *extensions,
                         const rs_ivars *ivars, rs_members *members) {
    g_autoptr(GHashTable) ivar_names = rs_string_table_new();
    g_autoptr(GHashTable) listed = rs_string_table_new();
    g_autoptr(GHashTable) backings = rs_string_table_new();
    g_autoptr(GHashTable) class_backings = rs_string_table_new();
    struct owner owner = {assembly, implementation, ivar_names, listed, backings, class_backings};
    if (ivars)
        RS_EACH (ivar, *ivars)
            if (ivar->name)
                g_hash_table_insert(ivar_names, (void *)ivar->name, ivar);
    if (implementation->container)
        RS_EACH (backing, implementation->container->backings)
            g_hash_table_insert(backing->of_class ? class_backings : backings,
                                (void *)backing->property, backing);

    g_auto(method_side) instance =
        side_open(assembly, implementation, &members->instance_methods, false);
    g_auto(method_side) meta = side_open(assembly, implementation, &members->class_methods, true);
    rs_declared primary = listed_interface(&owner, interface);
    rs_fold(&assembly->folder, members, &primary, extensions);
    /* `@dynamic x;` may name a class property too. */
    RS_EACH (property, members->properties) {
        restore_property(&owner, &instance, property);
        g_hash_table_remove(backings, property->name);
    }
    RS_EACH (property, members->class_properties) {
        if (g_hash_table_contains(backings, property->name))
            g_hash_table_insert(class_backings, (void *)property->name,
                                g_hash_table_lookup(backings, property->name));
        restore_property(&owner, &meta, property);
    }

    rs_declared_list declarations =
        declarations_of(assembly, interface, extensions, &members->protocols);
    side_finish(assembly, implementation, &instance, &members->properties, &declarations);
    side_finish(assembly, implementation, &meta, &members->class_properties, &declarations);
    rs_drop_unimplemented_protocol_properties(members);
    note_unknown_lists(implementation, interface, members);
}

bool rs_defines_load(const rs_members *members) {
    RS_EACH (method, members->class_methods)
        if (strcmp(method->selector, "load") == 0)
            return true;
    return false;
}
