/* A class's ivars. K_IMPL has their order and types, the table their encodings and sizes, and a
 * commented ivar block their attributes; any of the three may be missing. */
#include "read/rewritten/assemble/parts.h"

#include "abi/encoding.h"

static const char group_mark[] = "__GRBF_";

static GHashTable *index_ivars(const rs_ivars *ivars) {
    GHashTable *by_name = rs_string_table_new();
    RS_EACH (ivar, *ivars)
        if (ivar->name)
            g_hash_table_insert(by_name, (void *)ivar->name, ivar);
    return by_name;
}

static rs_ivar *bit_field(const rs_assembly *assembly, const char *name, const char *encoding) {
    rs_ivar *ivar = rs_ivar_new(assembly->model->arena, *name ? name : NULL);
    ivar->bit_width = (int64_t)MIN(g_ascii_strtoull(encoding + 1, NULL, 10), UINT16_MAX);
    ivar->encoding = rs_format_text(assembly->model->arena, "b%d", (int)ivar->bit_width);
    return ivar;
}

/* {K__T_1="a"b1""b0"c"b3} shows names and widths, and no types. */
static void add_group(const rs_assembly *assembly, rs_ivars *ivars, const char *encoding,
                      rs_location row) {
    g_auto(GStrv) parts = g_strsplit(encoding, "\"", -1);
    for (char **part = parts; part[0] && part[1] && part[2] && *part[2] == 'b'; part += 2) {
        rs_ivar *ivar = bit_field(assembly, rs_copy(assembly->model->arena, part[1]), part[2]);
        ivar->departure = RS_DEPARTURE_UNGROUPED;
        ivar->location = ivar->table_row = row;
        RS_APPEND(assembly->model->arena, *ivars, ivar);
    }
}

static void add_row(const rs_assembly *assembly, rs_ivars *ivars, const rs_row *row) {
    enum { LARGEST_LOG = 30 };
    const char *name = rs_cell_text(row, "name", RS_CELL_STRING),
               *encoding = rs_cell_text(row, "type", RS_CELL_STRING);
    rs_location location = rs_locate(assembly->input, row->span);
    if (strstr(name, group_mark)) {
        add_group(assembly, ivars, encoding, location);
        return;
    }
    rs_ivar *ivar = *encoding == 'b' ? bit_field(assembly, name, encoding)
                                     : rs_ivar_new(assembly->model->arena, name);
    int64_t log = rs_cell_number(row, "alignment");
    ivar->encoding = encoding;
    ivar->type = rs_encoding_spell(assembly->model->arena, encoding, NULL);
    ivar->location = ivar->table_row = location;
    if (log != RS_UNKNOWN && log <= LARGEST_LOG) {
        ivar->size = rs_cell_number(row, "size");
        ivar->alignment = INT64_C(1) << log;
    } else if (!rs_encoding_measure(encoding, assembly->digest->target.pointer_size, &ivar->size,
                                    &ivar->alignment)) {
        ivar->size = ivar->alignment = RS_UNKNOWN;
    }
    RS_APPEND(assembly->model->arena, *ivars, ivar);
}

static rs_ivars listed_ivars(const rs_assembly *assembly, rs_list list) {
    rs_ivars ivars = {.unknown = list.unknown};
    if (list.table)
        RS_EACH (row, list.table->rows)
            add_row(assembly, &ivars, row);
    return ivars;
}

static const char *as_block(rs_arena *arena, const char *type) {
    const char *pointer = type ? strstr(type, "(*") : NULL;
    return pointer ? rs_format_text(arena, "%.*s(^%s", (int)(pointer - type), type, pointer + 2)
                   : type;
}

static void take_row(rs_arena *arena, rs_ivar *ivar, const rs_ivar *row) {
    if (g_strcmp0(ivar->encoding, "^?") == 0 && strcmp(row->encoding, "@?") == 0)
        ivar->type = as_block(arena, ivar->type);
    ivar->type = ivar->type ? ivar->type : row->type;
    ivar->encoding = row->encoding;
    ivar->table_row = row->table_row;
    ivar->departure = row->departure;
    if (row->size != RS_UNKNOWN) {
        ivar->size = row->size;
        ivar->alignment = row->alignment;
    }
}

/* K_IMPL has the order, the types and the unnamed bit-fields. If it lacks one of the table's
 * ivars, somebody has edited it, and the table counts alone. */
static rs_ivars join(const rs_assembly *assembly, const rs_ivars *fields, const rs_ivars *listed) {
    g_autoptr(GHashTable) by_name = index_ivars(fields);
    RS_EACH (row, *listed)
        if (row->name && !g_hash_table_contains(by_name, row->name))
            return *listed;
    RS_EACH (row, *listed)
        if (row->name)
            take_row(assembly->model->arena, g_hash_table_lookup(by_name, row->name), row);
    /* Without ARC's qualifiers, a block looks like a function pointer. */
    RS_EACH (ivar, *fields)
        if (!ivar->table_row.file && !assembly->digest->target.arc &&
            g_strcmp0(ivar->encoding, "^?") == 0)
            ivar->encoding = NULL;
    return *fields;
}

/* A commented ivar block keeps what K_IMPL drops: attributes, protocols, a block's caret. */
static void take_block(GHashTable *by_name, const rs_declared *block, rs_origin origin) {
    RS_EACH (declared, block->ivars) {
        rs_ivar *ivar = declared->name ? g_hash_table_lookup(by_name, declared->name) : NULL;
        if (!ivar)
            continue;
        ivar->origin = origin;
        ivar->location = declared->location;
        ivar->type = declared->type ? declared->type : ivar->type;
        if (declared->size != RS_UNKNOWN && ivar->size == RS_UNKNOWN)
            ivar->size = declared->size;
        if (declared->size == ivar->size)
            ivar->alignment = MAX(ivar->alignment, declared->alignment);
        if (declared->ownership != RS_OWNERSHIP_NONE)
            ivar->ownership = declared->ownership;
        if (ivar->table_row.file) {
            declared->encoding = ivar->encoding;
            declared->size = ivar->size;
            declared->alignment = ivar->alignment;
        }
    }
}

rs_ivars rs_assemble_ivars(const rs_assembly *assembly, const rs_container *interface,
                           const rs_implementation *implementation,
                           const rs_declared_list *extensions) {
    rs_ivars ivars = listed_ivars(assembly, implementation ? implementation->lists[RS_LIST_IVARS]
                                                           : (rs_list){0});
    if (interface && interface->declared_fields) {
        RS_EACH (field, interface->declared_fields->ivars)
            field->origin = RS_ORIGIN_UNKNOWN;
        ivars = join(assembly, &interface->declared_fields->ivars, &ivars);
    } else if (interface && (interface->header->ivars || interface->header->ended)) {
        ivars.unknown = false;
    }
    g_autoptr(GHashTable) by_name = index_ivars(&ivars);
    if (extensions)
        RS_EACH (extension, *extensions)
            take_block(by_name, extension, RS_ORIGIN_EXTENSION);
    if (implementation && implementation->container)
        take_block(by_name, implementation->container->declared, RS_ORIGIN_IMPLEMENTATION);
    return ivars;
}

/* The order is interface, extensions, implementation, synthesized. An ivar that backs a property
 * and could stand in the first group or in the last keeps an unknown origin. */
void rs_infer_ivar_origins(const rs_class *class) {
    g_autoptr(GHashTable) backing = rs_string_table_new();
    RS_EACH (property, class->members.properties)
        if (property->ivar)
            g_hash_table_add(backing, (void *)property->ivar);
    size_t first_commented = 0, declared = 0;
    while (first_commented < class->ivars.count &&
           class->ivars.items[first_commented]->origin == RS_ORIGIN_UNKNOWN)
        first_commented++;
    for (size_t i = 0; i < class->ivars.count; i++) {
        const rs_ivar *ivar = class->ivars.items[i];
        if (i <= first_commented && (!ivar->name || ivar->origin != RS_ORIGIN_UNKNOWN ||
                                     !g_hash_table_contains(backing, ivar->name)))
            declared = i + 1;
    }
    for (size_t i = 0; i < class->ivars.count && !class->members.properties.unknown; i++) {
        rs_ivar *ivar = class->ivars.items[i];
        if (ivar->origin == RS_ORIGIN_UNKNOWN && (i < declared || i > first_commented))
            ivar->origin = i < declared ? RS_ORIGIN_INTERFACE : RS_ORIGIN_SYNTHESIZED;
    }
}

/* K_IMPL has no qualifier on a block or on a type with protocols, but a property shows it. */
void rs_qualify_ivars(const rs_class *class, bool arc) {
    g_autoptr(GHashTable) attributes = rs_string_table_new();
    RS_EACH (property, class->members.properties)
        if (property->ivar && property->attributes)
            g_hash_table_insert(attributes, (void *)property->ivar, (void *)property->attributes);
    RS_EACH (ivar, class->ivars) {
        if (!ivar->name || !ivar->encoding || *ivar->encoding != '@')
            continue;
        const char *letters = g_hash_table_lookup(attributes, ivar->name);
        bool assigned =
            letters && !strstr(letters, ",C") && !strstr(letters, ",&") && !strstr(letters, ",R");
        if (letters && strstr(letters, ",W"))
            ivar->ownership = RS_OWNERSHIP_WEAK;
        else if (arc && assigned)
            ivar->ownership = RS_OWNERSHIP_UNRETAINED;
        else if (arc && ivar->ownership == RS_OWNERSHIP_NONE)
            ivar->ownership = RS_OWNERSHIP_STRONG;
    }
}

/* ---- Ivars that are C++ objects ---- */

/* libclang is given no templates and no namespaces. But a table's encoding names each struct that
 * an ivar holds, behind whatever typedefs, and the struct's text shows what it runs. */
struct needs {
    rs_definitions *definitions;
    GHashTable *seen; /* the structs' texts */
    bool constructs, destructs;
};

/* K(), K(int a = 0) or ~K(), unless it is `= default` or `= delete`. */
static bool runs_without_arguments(const rs_lexeme *name, const rs_lexeme *end) {
    if (!rs_match(name, "%w %("))
        return false;
    rs_run parameters = rs_inside(name + 1), first;
    if (rs_run_take(&parameters, ',', &first) && !rs_match(first.first, "void )") &&
        rs_run_find(first, '=') == first.end)
        return false;
    const rs_lexeme *after = rs_lexeme_after(name + 1);
    while (after < end && after->mark != ';' && after->mark != '{' && after->mark != '=')
        after = rs_lexeme_after(after);
    return after->mark != '=';
}

/* False if the structs that it holds make no difference. */
static bool add_struct_needs(struct needs *needs, rs_span name, int depth) {
    static const char owners[] =
        "basic_string vector deque list forward_list map multimap set multiset unordered_map "
        "unordered_multimap unordered_set unordered_multiset unique_ptr shared_ptr weak_ptr";
    bool is_template = *name.end == '<';
    if (is_template && (rs_span_among(name, owners) || rs_span_is(name, "function"))) {
        needs->constructs = needs->destructs = true;
        return false;
    }
    needs->constructs |= is_template && rs_span_among(name, "pair tuple optional");
    const rs_span *text = rs_find_tag(needs->definitions, name);
    if (!text || depth == RS_MAX_DEPTH || !g_hash_table_add(needs->seen, (void *)text))
        return true;
    g_auto(rs_lexemes) tokens = rs_tokenize(*text);
    const rs_lexeme *brace = rs_run_find(tokens.all, '{');
    for (const rs_lexeme *base = rs_run_find(tokens.all, ':'); base < brace; base++)
        if (base->kind == RS_LEXEME_WORD)
            add_struct_needs(needs, base->text, depth + 1);
    for (const rs_lexeme *token = brace + 1; token < tokens.all.end;
         token = rs_lexeme_after(token)) {
        needs->constructs |= rs_lexeme_is(token, "virtual");
        if (rs_span_same(token->text, name) && runs_without_arguments(token, tokens.all.end))
            *(token[-1].mark == '~' ? &needs->destructs : &needs->constructs) = true;
    }
    return true;
}

static const char *past_struct(const char *at) {
    for (int depth = 0; *at; at++)
        if ((depth += (*at == '{') - (*at == '}')) == 0)
            return at + 1;
    return at;
}

/* {Holder="items"{vector<int>="begin"^i}"next"^{Holder}} */
static void add_encoding_needs(struct needs *needs, const char *encoding) {
    const char *end = encoding + strlen(encoding);
    for (const char *at = encoding; (at = strchr(at, '{'));) {
        bool pointed_to = at > encoding && at[-1] == '^';
        at = !pointed_to && add_struct_needs(needs, rs_word_at(at + 1, end), 0) ? at + 1
                                                                                : past_struct(at);
    }
}

void rs_add_cxx_methods(rs_assembly *assembly, rs_class *class, const rs_container *interface) {
    const rs_declared *fields = interface ? interface->declared_fields : NULL;
    g_autoptr(GHashTable) seen = g_hash_table_new(NULL, NULL);
    struct needs needs = {assembly->definitions, seen, fields && fields->constructs_ivars,
                          fields && fields->destructs_ivars};
    RS_EACH (ivar, class->ivars)
        if (ivar->encoding)
            add_encoding_needs(&needs, ivar->encoding);
    rs_add_ivar_methods(assembly->model->arena, class, needs.constructs, needs.destructs,
                        assembly->input->file->pointer_size);
}
