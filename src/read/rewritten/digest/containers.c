/* Takes one commented @interface, @protocol or @implementation apart into runs of tokens: its
 * attributes, protocols, ivars and members. */
#include "read/rewritten/digest/containers.h"

#include "read/rewritten/text/declarators.h"
#include "read/rewritten/text/names.h"

static void clear_tokens(gpointer tokens) {
    rs_lexemes_clear(tokens);
}

static rs_run keep_tokens(const rs_input *input, rs_container *container, rs_lexemes tokens) {
    g_array_append_val(container->token_sets, tokens);
    return rs_within_depth(input, &tokens) ? tokens.all : (rs_run){tokens.all.end, tokens.all.end};
}

bool rs_is_bit_field_group(const rs_chunk *chunk) {
    return chunk->closed && rs_span_find(chunk->name, "__T_");
}

/* struct K_IMPL { struct S_IMPL S_IVARS; int a; struct K__T_1 K__GRBF_1; }; */
static void read_fields(const rs_input *input, rs_container *container, const rs_chunk *chunk,
                        GHashTable *groups) {
    rs_lexemes tokens = rs_tokenize_inside(chunk);
    rs_run fields = keep_tokens(input, container, tokens);
    container->elided |= tokens.elided != NULL;
    for (rs_run field; rs_run_take(&fields, ';', &field);) {
        if (tokens.elided && field.first->text.start > tokens.elided && !container->first_adrift)
            container->first_adrift = field.first->text.start;
        const rs_lexeme *type = field.first + rs_lexeme_is(field.first, "struct"), *name = type + 1;
        bool plain = rs_match(type, "%w %w") == field.end;
        const rs_chunk *group = groups && plain && rs_span_find(name->text, "__GRBF_")
                                    ? rs_named_before(groups, type->text, chunk->brace)
                                    : NULL;
        rs_field_run kept = {field, groups == NULL};
        if (group)
            read_fields(input, container, group, NULL);
        else if (plain && rs_span_ends(type->text, "_IMPL") && !container->superclass &&
                 !container->fields->len)
            container->superclass =
                rs_keep(input, (rs_span){type->text.start, type->text.end - strlen("_IMPL")});
        else if (field.first < field.end && field.end->mark == ';')
            g_array_append_val(container->fields, kept);
    }
}

/* Attributes of the erased or commented header stay behind as code. */
static void read_attributes(rs_container *container) {
    enum { LONGEST_LEAD = 1024 };
    const rs_heading *header = container->header;
    rs_span lead = {header->lead, header->text.start};
    if (rs_span_length(lead) > LONGEST_LEAD)
        lead.start = rs_line_end((rs_span){lead.end - LONGEST_LEAD, lead.end});
    rs_lexemes tokens = rs_tokenize(lead);
    g_array_append_val(container->token_sets, tokens);
    const rs_lexeme *first = tokens.all.end;
    while (first[-1].mark == ')' && first[-1].partner &&
           rs_lexeme_is(first[-1].partner - 1, "__attribute__"))
        first = first[-1].partner - 1;
    container->attributes = (rs_run){first, tokens.all.end};
    for (; first < tokens.all.end; first++) {
        container->root |= rs_lexeme_is(first, "objc_root_class");
        container->direct_members |= rs_lexeme_is(first, "objc_direct_members");
    }
}

/* @interface K<T> (C) <P, Q> { ivars }    @protocol P <Q>    @implementation K : S { ivars } */
static const rs_lexeme *read_header(const rs_input *input, rs_container *container, rs_run all) {
    const rs_heading *header = container->header;
    const rs_lexeme *token = all.first;
    while (token < all.end && token->text.start < header->category.end)
        token++;
    token += token->mark == ')';
    if (rs_is_implementation(header) && rs_match(token, ": %w")) {
        container->superclass = rs_keep(input, token[1].text);
        token += 2;
    }
    if (token->mark == '<') {
        container->protocols = (rs_run){token, rs_skip_angles(token, all.end)};
        token = container->protocols.end;
    }
    if (token->mark == '{' && token->partner) {
        container->ivars = rs_inside(token);
        token = token->partner + 1;
    }
    return token;
}

/* @synthesize a, b = store;    @dynamic (class) c; */
static void read_backings(const rs_input *input, rs_container *container, rs_run statement) {
    bool dynamic = rs_lexeme_is(statement.first + 1, "dynamic");
    rs_run names = {statement.first + 2, statement.end};
    bool of_class = rs_match(names.first, "( class )") != NULL;
    names.first += of_class ? 3 : 0;
    for (rs_run item; rs_run_take(&names, ',', &item);) {
        if (item.first->kind != RS_LEXEME_WORD)
            continue;
        const rs_lexeme *ivar = rs_match(item.first, "%w = %w") ? item.first + 2 : item.first;
        rs_backing backing = {rs_keep(input, item.first->text),
                              dynamic ? NULL : rs_keep(input, ivar->text), of_class};
        RS_APPEND(input->slices.memory, container->backings,
                  RS_COPY(input->slices.memory, &backing));
    }
}

/* Up to its `;`. It falls short of that if the next member, or the end, comes first. */
static const rs_lexeme *member_end(const rs_lexeme *first, const rs_lexeme *end) {
    const rs_lexeme *token = first + 1;
    while (token < end && token->mark != ';' && token->mark != '@' && !token->uncommented)
        token = rs_lexeme_after(token);
    return MIN(token, end);
}

/* Whatever else stands between the members is C, or somebody's prose. A class property is left
 * without a comment, but where the `@end` is missing, such a line may be an article's source. */
static void read_members(const rs_input *input, rs_container *container, rs_run rest) {
    for (const rs_lexeme *token = rest.first, *next; token < rest.end; token = next) {
        next = token + 1;
        bool keyword = token->mark == '@';
        bool is_method = token->uncommented && (token->mark == '-' || token->mark == '+');
        if (rs_is_implementation(container->header)) {
            if (keyword && rs_lexeme_among(next, "synthesize dynamic"))
                read_backings(input, container,
                              (rs_run){token, next = member_end(token, rest.end)});
        } else if (is_method || (keyword && (token->uncommented || container->header->ended) &&
                                 rs_lexeme_among(next, "property optional required"))) {
            next = is_method || rs_lexeme_is(next, "property") ? member_end(token, rest.end)
                                                               : token + 2;
            rs_run member = {token, next};
            g_array_append_val(container->members, member);
        }
    }
}

rs_container *rs_container_new(const rs_input *input, const rs_heading *header, GHashTable *groups,
                               bool members) {
    rs_container *container = g_new0(rs_container, 1);
    container->header = header;
    container->members = g_array_new(FALSE, FALSE, sizeof(rs_run));
    container->fields = g_array_new(FALSE, FALSE, sizeof(rs_field_run));
    container->token_sets = g_array_new(FALSE, FALSE, sizeof(rs_lexemes));
    g_array_set_clear_func(container->token_sets, clear_tokens);
    if (header->ivars)
        read_fields(input, container, header->ivars, groups);
    read_attributes(container);
    if (!members)
        return container;
    rs_run all = keep_tokens(input, container, rs_tokenize_restoring(header->text));
    if (header->kind != RS_DECLARED_INTERFACE)
        all.first = read_header(input, container, all);
    read_members(input, container, all);
    return container;
}

void rs_container_free(rs_container *container) {
    g_array_unref(container->members);
    g_array_unref(container->fields);
    g_array_unref(container->token_sets);
    g_free(container);
}
