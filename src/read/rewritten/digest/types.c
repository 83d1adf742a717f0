/* Collects the types that restored declarations use, copies their definitions from the file into
 * the digest, and declares stand-ins for the rest. */
#include "read/rewritten/digest/types.h"

#include "read/clang/types.h"
#include "read/rewritten/digest/definitions.h"
#include "read/rewritten/text/declarators.h"

/* An encoding spells a struct out, so a few nested lines could ask for gigabytes. */
enum { HEAVIEST_TYPE = 1 << 18 };

/* A stronger claim on a name comes later. */
enum standing { LIKELY_CLASS, UNKNOWN, TYPE_PARAMETER, DEFINED, ALIAS, CLASS };

struct named {
    rs_span name;
    enum standing standing;
    struct definition *definition;
    size_t arity; /* of a generic class */
    const rs_span *aliased;
};

struct use {
    struct definition *definition;
    size_t times;
};

struct definition {
    const rs_span *text;
    rs_lexemes tokens;
    GArray *uses;
    bool is_block;  /* the rewriter turned its `^` into `*` */
    bool keep_body; /* of an enum */
    bool refused;
    size_t weight, depth;
};

struct rs_types {
    const rs_input *input;
    rs_definitions index;
    GHashTable *type_parameters; /* the set of their names */
    GHashTable *names;           /* to `named` */
    GPtrArray *name_order;
    GHashTable *protocol_stubs;
    GHashTable *by_text; /* to `definition` */
    GPtrArray *definitions;
    GHashTable *written_tags;
};

static void free_definition(gpointer data) {
    struct definition *freed = data;
    rs_lexemes_clear(&freed->tokens);
    g_array_unref(freed->uses);
    g_free(freed);
}

/* A class's own header is erased, but its categories repeat its parameters: K<__covariant T> (C) */
static void note_type_parameters(rs_types *types, const rs_heading *header) {
    const char *at = rs_skip_space(header->name.end, header->category.start);
    if (at == header->category.start || *at != '<')
        return;
    g_auto(rs_lexemes) tokens = rs_tokenize((rs_span){at + 1, header->category.start});
    for (rs_run item; rs_run_take(&tokens.all, ',', &item);) {
        rs_span name = item.first[rs_is_qualifier(item.first)].text;
        g_hash_table_add(types->type_parameters, RS_COPY(types->input->slices.memory, &name));
    }
}

rs_types *rs_types_new(const rs_input *input) {
    rs_types *types = g_new0(rs_types, 1);
    types->input = input;
    types->index = rs_definitions_new(&input->slices);
    GHashTable **sets[] = {&types->type_parameters, &types->names, &types->protocol_stubs,
                           &types->written_tags};
    for (size_t i = 0; i < G_N_ELEMENTS(sets); i++)
        *sets[i] = rs_span_table_new(NULL);
    types->name_order = g_ptr_array_new_with_free_func(g_free);
    types->by_text = g_hash_table_new(NULL, NULL);
    types->definitions = g_ptr_array_new_with_free_func(free_definition);
    RS_EACH_IN (rs_heading, header, input->slices.headers)
        if (header->kind == RS_DECLARED_CATEGORY || header->kind == RS_DECLARED_EXTENSION)
            note_type_parameters(types, header);
    return types;
}

void rs_types_free(rs_types *types) {
    GHashTable *tables[] = {types->type_parameters, types->names, types->protocol_stubs,
                            types->written_tags, types->by_text};
    for (size_t i = 0; i < G_N_ELEMENTS(tables); i++)
        g_hash_table_unref(tables[i]);
    g_ptr_array_unref(types->name_order);
    g_ptr_array_unref(types->definitions);
    rs_definitions_clear(&types->index);
    g_free(types);
}

/* ---- Finding what is needed ---- */

static struct definition *need_definition(rs_types *types, const rs_span *text) {
    struct definition *found = text ? g_hash_table_lookup(types->by_text, text) : NULL;
    if (found || !text)
        return found;
    found = g_new0(struct definition, 1);
    found->text = text;
    found->uses = g_array_new(FALSE, FALSE, sizeof(struct use));
    g_hash_table_insert(types->by_text, (void *)text, found);
    g_ptr_array_add(types->definitions, found);
    return found;
}

static struct named *need_name(rs_types *types, rs_span name, bool is_class) {
    struct named *found = rs_span_lookup(types->names, name);
    if (found)
        return found;
    found = g_new0(struct named, 1);
    found->name = name;
    g_hash_table_insert(types->names, &found->name, found);
    g_ptr_array_add(types->name_order, found);
    if (is_class || rs_headings_named(types->input->slices.classes, name) ||
        rs_span_is(name, "Protocol")) {
        found->standing = CLASS;
    } else if (rs_span_lookup(types->type_parameters, name)) {
        found->standing = TYPE_PARAMETER;
    } else {
        const rs_span *text = rs_find_typedef(&types->index, name);
        found->definition = need_definition(types, text ? text : rs_find_tag(&types->index, name));
        found->aliased = found->definition ? NULL : rs_find_alias(&types->index, name);
        found->standing = found->definition ? DEFINED : found->aliased ? ALIAS : LIKELY_CLASS;
        if (found->aliased)
            need_name(types, *found->aliased, true);
    }
    return found;
}

void rs_need_class(rs_types *types, rs_span name) {
    need_name(types, name, true)->standing = CLASS;
}

void rs_need_protocols(rs_types *types, rs_run names) {
    for (const rs_lexeme *name = names.first; name < names.end; name++)
        if (name->kind == RS_LEXEME_WORD)
            g_hash_table_add(types->protocol_stubs, (void *)&name->text);
}

/* K<P, Q> against K<id, T>. A parameter of an erased header shows only in its name. */
static bool lists_protocols(rs_types *types, const rs_lexeme *open) {
    const rs_lexeme *first = open + 1;
    if (!rs_match(first, "%w ,") && !rs_match(first, "%w >"))
        return false;
    if (rs_lexeme_among(open - 1, "id Class") ||
        rs_headings_named(types->input->slices.protocols, first->text))
        return true;
    if (rs_span_length(first->text) == 1 || rs_span_ends(first->text, "Type"))
        g_hash_table_add(types->type_parameters, (void *)&first->text);
    return !rs_is_builtin_type(first) && !rs_span_lookup(types->type_parameters, first->text) &&
           !rs_find_typedef(&types->index, first->text);
}

static size_t count_until(const rs_lexeme *token, const rs_lexeme *end, char stop) {
    size_t count = 1;
    for (; token < end && token->mark != stop;
         token = token->mark == '<' ? rs_skip_angles(token, end) : rs_lexeme_after(token))
        count += token->mark == ',';
    return count;
}

struct scan {
    rs_types *types;
    struct definition *user; /* NULL for a restored declaration */
    const rs_lexeme *end;
    bool retained;
    size_t angles;
};

static void note_use(const struct scan *scan, struct definition *used, const rs_lexeme *token) {
    enum { MOST_DECLARATORS = 2 * RS_MAX_EXPRESSION };
    if (!scan->user || !used)
        return;
    struct use noted = {used,
                        count_until(token, token + MIN(scan->end - token, MOST_DECLARATORS), ';')};
    g_array_append_val(scan->user->uses, noted);
}

static void scan_type_name(struct scan *scan, const rs_lexeme *token) {
    const rs_lexeme *after = token + 1;
    while (rs_is_qualifier(after))
        after++;
    bool retained = scan->retained || scan->angles ||
                    rs_lexeme_among(token - 1, "__strong __weak") ||
                    rs_lexeme_among(after + (after->mark == '*'), "__strong __weak") ||
                    rs_lexeme_among(token + 1, "__strong __weak");
    struct named *name = need_name(scan->types, token->text, false);
    if (name->standing <= UNKNOWN) {
        bool pointed = after->mark == '*';
        name->standing = after->mark == '<' || (pointed && retained) ? CLASS
                         : pointed                                   ? name->standing
                                                                     : UNKNOWN;
    }
    if (name->definition)
        name->definition->is_block |= retained || rs_lexeme_is(token, "dispatch_block_t");
    if (after->mark == '<' && !lists_protocols(scan->types, after))
        name->arity =
            MAX(name->arity,
                count_until(after + 1, after + MIN(scan->end - after, RS_MAX_EXPRESSION), '>'));
    note_use(scan, name->definition, token);
}

static void scan_constants(const struct scan *scan, rs_run expression) {
    for (const rs_lexeme *token = expression.first; token < expression.end; token++) {
        if (token->kind != RS_LEXEME_WORD || rs_is_builtin_type(token) ||
            rs_lexeme_is(token, "sizeof"))
            continue;
        struct definition *used =
            need_definition(scan->types, rs_find_enumerator(&scan->types->index, token->text));
        if (used)
            used->keep_body = true;
        else
            used = need_definition(scan->types, rs_find_typedef(&scan->types->index, token->text));
        note_use(scan, used, token);
    }
}

/* struct S    enum E : T { ... } */
static const rs_lexeme *scan_tag(struct scan *scan, const rs_lexeme *keyword) {
    const rs_lexeme *name = rs_skip_attributes(keyword + 1), *token = name;
    if (name->kind == RS_LEXEME_WORD)
        token++;
    bool is_enum = rs_lexeme_is(keyword, "enum");
    bool fixed = is_enum && token->mark == ':' && token[1].kind == RS_LEXEME_WORD;
    if (fixed && !rs_is_builtin_type(token + 1))
        scan_type_name(scan, token + 1);
    if (name != token && token->mark != '{' && !fixed)
        note_use(scan, need_definition(scan->types, rs_find_tag(&scan->types->index, name->text)),
                 name);
    if (fixed)
        for (token += 2; rs_is_builtin_type(token);)
            token++;
    return is_enum && token->mark == '{' ? rs_lexeme_after(token) : token;
}

static bool is_keyword(const rs_lexeme *token) {
    return rs_is_qualifier(token) ||
           rs_lexeme_among(token,
                           "public private protected package virtual explicit friend mutable "
                           "constexpr operator IBOutlet IBInspectable __unused");
}

/* A type's name is the first word of a declaration that is no keyword. */
static void scan_declarations(struct scan *scan, const rs_lexeme *token) {
    bool expect_type = true;
    size_t parentheses = 0;
    while ((token = rs_skip_attributes(token)) < scan->end) {
        const rs_lexeme *next = token + 1;
        if (rs_lexeme_among(token, "struct union enum class")) {
            next = scan_tag(scan, token);
            expect_type = false;
        } else if (token->kind == RS_LEXEME_WORD && !is_keyword(token)) {
            if (expect_type && !rs_is_builtin_type(token) &&
                !rs_lexeme_among(token, "IBAction typeof __typeof __typeof__"))
                scan_type_name(scan, token);
            expect_type = scan->retained = false;
        } else if (token->mark == '<' && lists_protocols(scan->types, token)) {
            next = rs_skip_angles(token, scan->end);
            rs_need_protocols(scan->types, (rs_run){token, next});
        } else if (token->mark == '[') {
            next = rs_lexeme_after(token);
            scan_constants(scan, (rs_run){token, next});
        } else if (token->mark == ':' && !expect_type && token[1].kind == RS_LEXEME_WORD &&
                   token[-1].mark != ':') {
            scan_constants(scan, (rs_run){token + 1, token + 2});
        } else if (token->mark && !strchr("@:~", token->mark)) {
            parentheses +=
                (size_t)(token->mark == '(') - (size_t)(token->mark == ')' && parentheses);
            scan->angles +=
                (size_t)(token->mark == '<') - (size_t)(token->mark == '>' && scan->angles);
            expect_type = strchr("({;<", token->mark) ||
                          (token->mark == ',' && (parentheses || scan->angles));
        }
        token = next;
    }
}

void rs_need_types(rs_types *types, rs_run declarations, bool retained) {
    struct scan scan = {types, NULL, declarations.end, retained, 0};
    scan_declarations(&scan, declarations.first);
}

/* The attributes after a struct's closing brace belong to it. */
static rs_span with_attributes(const rs_types *types, rs_span text) {
    enum { LONGEST_ATTRIBUTES = 120 };
    rs_span after = {rs_skip_space(text.end, types->input->slices.text.end),
                     types->input->slices.text.end};
    after.end = after.start + MIN(after.end - after.start, LONGEST_ATTRIBUTES);
    const char *close = rs_span_starts(after, "__attribute__") ? rs_span_find(after, "));") : NULL;
    return (rs_span){text.start, close ? close + 2 : text.end};
}

static void read_definitions(rs_types *types) {
    RS_EACH_IN (struct definition, next, types->definitions) {
        next->tokens = rs_tokenize_restoring(with_attributes(types, *next->text));
        rs_run all = next->tokens.all;
        next->refused = !rs_is_balanced(all) || !rs_fits_parser(all);
        for (const rs_lexeme *token = all.first; token < all.end; token++)
            next->refused |= rs_lexeme_is(token, "template") || token->mark == '@';
        struct scan scan = {types, next, all.end, false, 0};
        if (!next->refused)
            scan_declarations(&scan, all.first);
    }
}

static gint by_position(gconstpointer one, gconstpointer other) {
    const rs_span *a = (*(struct definition *const *)one)->text,
                  *b = (*(struct definition *const *)other)->text;
    return (a->start > b->start) - (a->start < b->start);
}

static void weigh(rs_types *types) {
    GPtrArray *sorted = types->definitions;
    g_ptr_array_sort(sorted, by_position);
    RS_EACH_IN (struct definition, each, sorted) {
        each->weight = 1;
        for (guint i = 0; i < each->uses->len; i++) {
            const struct use *used = &g_array_index(each->uses, struct use, i);
            if (used->definition == each || used->definition->refused)
                continue;
            each->weight += used->definition->weight * used->times;
            each->depth = MAX(each->depth, used->definition->depth + 1);
        }
        each->weight += (size_t)(each->tokens.all.end - each->tokens.all.first) / 3;
        each->refused |= each->weight > HEAVIEST_TYPE || each->depth > RS_MAX_DEPTH;
    }
    /* typedef Done Finished; passes what is known of Finished on to Done. */
    for (guint i = sorted->len; i-- > 0;) {
        const struct definition *alias = sorted->pdata[i];
        if (alias->is_block && alias->uses->len == 1 && !rs_span_find(*alias->text, "("))
            g_array_index(alias->uses, struct use, 0).definition->is_block = true;
    }
}

/* ---- Writing ---- */

static bool bears_on_model(rs_run attribute) {
    for (const rs_lexeme *token = attribute.first; token < attribute.end; token++)
        if (rs_lexeme_among(token, "objc_direct objc_direct_members objc_runtime_name "
                                   "objc_root_class objc_nonlazy_class "
                                   "weak_import objc_non_runtime_protocol objc_ownership NSObject "
                                   "aligned __aligned__ packed "
                                   "__packed__ mode __mode__ vector_size __vector_size__ "
                                   "ext_vector_type __ext_vector_type__"))
            return true;
    return false;
}

/* The rewriter repeats the definition of a struct that an ivar block holds. */
static const rs_lexeme *repeated_body(rs_types *types, const rs_lexeme *keyword) {
    const rs_lexeme *name = rs_skip_attributes(keyword + 1);
    if (!rs_lexeme_among(keyword, "struct union enum") || !rs_match(name, "%w %{"))
        return NULL;
    return g_hash_table_add(types->written_tags, (void *)&name->text) ? NULL : name + 1;
}

static void write_run(rs_types *types, rs_buffer *buffer, rs_run run, bool as_block,
                      bool enum_bodies) {
    const rs_lexeme *dropped = NULL;
    bool in_enum = false;
    for (const rs_lexeme *token = run.first, *next; token < run.end; token = next) {
        next = token + 1;
        const rs_lexeme *attribute = rs_match(token, "%w %(");
        const rs_lexeme *repeated = repeated_body(types, token);
        dropped = repeated ? repeated : dropped;
        in_enum =
            rs_lexeme_is(token, "enum") || (in_enum && token->mark != ';' && token->mark != '}');
        if (attribute && rs_skip_attributes(token) != token &&
            !bears_on_model((rs_run){token, attribute})) {
            next = attribute;
        } else if (token == dropped) {
            next = rs_lexeme_after(token);
        } else if (token->mark == '{' && token->partner && in_enum && !enum_bodies) {
            rs_put_token(buffer, token);
            next = token->partner;
        } else if (token->mark == '*' && token[-1].mark == '(' &&
                   (as_block || rs_lexeme_among(next, "__strong __weak"))) {
            rs_put_for(buffer, "^", token->text);
            as_block = false;
        } else {
            rs_put_token(buffer, token);
            rs_put(buffer, token->mark == ';' ? "\n" : "");
        }
    }
}

void rs_put_declarations(rs_types *types, rs_buffer *buffer, rs_run run) {
    write_run(types, buffer, run, false, true);
}

void rs_write_class_name(const rs_types *types, rs_buffer *buffer, rs_span name) {
    const struct named *class = rs_span_lookup(types->names, name);
    rs_put_name(buffer, name);
    for (size_t i = 0; class && i < class->arity; i++)
        g_string_append_printf(buffer->text, "%c__rs_T%zu%s", i ? ',' : '<', i,
                               i + 1 == class->arity ? ">" : "");
}

static void write_stub(const rs_types *types, rs_buffer *buffer, const struct named *name) {
    static const char *const around[][2] = {
        [LIKELY_CLASS] = {"@interface ", " : " RS_UNKNOWN_CLASS " @end\n"},
        [UNKNOWN] = {"typedef " RS_UNKNOWN_TYPE " ", ";\n"},
        [TYPE_PARAMETER] = {"typedef id ", ";\n"},
        [CLASS] = {"@class ", ";\n"},
    };
    enum standing standing =
        name->standing == DEFINED && name->definition->refused ? UNKNOWN : name->standing;
    if (standing == DEFINED || standing == ALIAS)
        return;
    rs_put(buffer, around[standing][0]);
    if (standing == CLASS)
        rs_write_class_name(types, buffer, name->name);
    else
        rs_put_name(buffer, name->name);
    rs_put(buffer, around[standing][1]);
}

static void write_alias(rs_buffer *buffer, const struct named *name) {
    rs_put(buffer, "@compatibility_alias ");
    rs_put_name(buffer, name->name);
    rs_put(buffer, " ");
    rs_put_name(buffer, *name->aliased);
    rs_put(buffer, ";\n");
}

void rs_write_types(rs_types *types, rs_buffer *buffer) {
    read_definitions(types);
    weigh(types);
    rs_put(buffer, RS_UNKNOWN_PRELUDE "typedef bool _Bool;\n");
    GHashTableIter stubs;
    g_hash_table_iter_init(&stubs, types->protocol_stubs);
    for (gpointer name; g_hash_table_iter_next(&stubs, &name, NULL);) {
        rs_put(buffer, "@protocol ");
        rs_put_name(buffer, *(const rs_span *)name);
        rs_put(buffer, ";\n");
    }
    RS_EACH_IN (struct named, name, types->name_order)
        write_stub(types, buffer, name);
    RS_EACH_IN (struct named, name, types->name_order)
        if (name->standing == ALIAS)
            write_alias(buffer, name);
    /* A struct or an enum may stand inside a typedef, which then brings it. */
    const char *written_up_to = NULL;
    RS_EACH_IN (struct definition, each, types->definitions) {
        if (each->refused || (written_up_to && each->text->start < written_up_to))
            continue;
        const struct definition *inner = each_index + 1 < types->definitions->len
                                             ? types->definitions->pdata[each_index + 1]
                                             : each;
        bool keep_body =
            each->keep_body || (inner->keep_body && rs_span_holds(*each->text, inner->text->start));
        write_run(types, buffer, each->tokens.all, each->is_block, keep_body);
        rs_put(buffer, ";\n");
        written_up_to = each->text->end;
    }
}
