#include "read/rewritten/assemble/methods.h"

#include "abi/encoding.h"
#include "abi/signature.h"
#include "read/rewritten/text/declarators.h"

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

rs_method_side rs_side_open(rs_assembly *assembly, const rs_implementation *implementation,
                            rs_methods *list, bool of_class) {
    rs_method_side side = {list, rs_string_table_new(), g_hash_table_new(NULL, NULL), of_class};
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

void rs_side_clear(rs_method_side *side) {
    g_hash_table_unref(side->by_selector);
    g_hash_table_unref(side->functions);
}

rs_method *rs_side_find(const rs_method_side *side, const char *selector) {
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

bool rs_is_synthesized(const rs_assembly *assembly, const rs_method_side *side,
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

static void take_property(const rs_assembly *assembly, const rs_method_side *side,
                          const rs_property *property, bool setter) {
    rs_method *method = rs_side_find(side, setter ? property->setter : property->getter);
    if (!method)
        return;
    bool synthesized = property->ivar && rs_is_synthesized(assembly, side, method, property->ivar);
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

void rs_side_finish(rs_assembly *assembly, const rs_implementation *implementation,
                    rs_method_side *side, const rs_properties *properties,
                    const rs_declared_list *declarations) {
    bool interface_known = false;
    RS_EACH (declared, *declarations) {
        interface_known |= declared->kind == (implementation->category ? RS_DECLARED_CATEGORY
                                                                       : RS_DECLARED_INTERFACE);
        RS_EACH (declaration, *(side->of_class ? &declared->members.class_methods
                                               : &declared->members.instance_methods)) {
            rs_method *method = rs_side_find(side, declaration->selector);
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
