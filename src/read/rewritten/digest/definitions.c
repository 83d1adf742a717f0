/* Finds the text that defines a typedef, a struct, an enumerator or an alias, without parsing the
 * file. */
#include "read/rewritten/digest/definitions.h"

#include "model/build.h"
#include "read/rewritten/text/lexemes.h"

static const char keyword[] = "typedef";

static const char *find_keyword(const rs_slices *slices, const char *from) {
    return rs_span_find((rs_span){from, slices->text.end}, keyword);
}

rs_definitions rs_definitions_new(const rs_slices *slices) {
    return (rs_definitions){.slices = slices, .next_typedef = slices->text.start};
}

void rs_definitions_clear(rs_definitions *definitions) {
    g_clear_pointer(&definitions->typedefs, g_hash_table_unref);
    g_clear_pointer(&definitions->tags, g_hash_table_unref);
    g_clear_pointer(&definitions->aliases, g_hash_table_unref);
    g_clear_pointer(&definitions->enumerators, g_hash_table_unref);
}

static void add_first(const rs_definitions *definitions, GHashTable *table, rs_span name,
                      const rs_span *text) {
    if (rs_span_length(name) && !rs_span_lookup(table, name))
        g_hash_table_insert(table, RS_COPY(definitions->slices->memory, &name), (void *)text);
}

/* A whole word, outside comments. */
static bool is_live_keyword(const rs_slices *slices, rs_span statement) {
    enum { LONGEST_INDENT = 200 };
    const char *at = statement.start;
    if ((at > slices->text.start && rs_is_word_byte(at[-1])) ||
        !rs_span_is(rs_word_at(at, statement.end), keyword))
        return false;
    for (const char *c = at; c > slices->text.start && c[-1] != '\n' && at - c < LONGEST_INDENT;
         c--)
        if (c[-1] == '/' && *c == '/')
            return false;
    guint count = rs_count_up_to(slices->disabled, at);
    return !count || !rs_span_holds(*(const rs_span *)slices->disabled->pdata[count - 1], at);
}

static const char *past_group(const char *at, const char *end, char close) {
    char open = *at;
    for (size_t depth = 0; at < end; at++)
        if ((depth += (size_t)(*at == open) - (size_t)(*at == close)) == 0)
            return at + 1;
    return end;
}

/* The names of a typedef are the last words before a comma, a bracket or its end:
 *     typedef struct S { ... } A, *B __attribute__((packed));    typedef void (*C)(int x); */
static void index_typedef(rs_definitions *definitions, rs_span statement) {
    rs_span *text = RS_COPY(definitions->slices->memory, &statement);
    rs_span last = {0};
    const char *at = statement.start + strlen(keyword), *end = statement.end;
    while ((at = rs_skip_space(at, end)) < end && *at != ';') {
        rs_span word = rs_word_at(at, end);
        const char *next = rs_skip_space(at + 1, end);
        if (rs_span_length(word)) {
            last = rs_span_starts(word, "__attribute") ? last : word;
            at = word.end;
        } else if (*at == '{' || *at == '<' || *at == '[') {
            at = past_group(at, end, (char)(*at + 2)); /* ASCII has each closing bracket two on */
        } else if (*at == '(' && next < end && *next != '*' && *next != '^') {
            at = past_group(at, end, ')');
        } else if (*at++ == ',') {
            add_first(definitions, definitions->typedefs, last, text);
        }
    }
    text->end = at;
    if (at < end)
        add_first(definitions, definitions->typedefs, last, text);
}

const rs_span *rs_find_typedef(rs_definitions *definitions, rs_span name) {
    const rs_slices *slices = definitions->slices;
    if (!definitions->typedefs) {
        definitions->typedefs = rs_span_table_new(NULL);
        definitions->next_typedef = find_keyword(slices, slices->text.start);
    }
    const rs_span *found = rs_span_lookup(definitions->typedefs, name);
    while (!found && definitions->next_typedef) {
        const char *start = definitions->next_typedef;
        const char *next = definitions->next_typedef =
            find_keyword(slices, start + strlen(keyword));
        rs_span statement = {start, next ? next : slices->text.end};
        bool is_class = rs_span_starts(statement, "typedef struct objc_object ") ||
                        rs_span_starts(statement, "typedef struct {} ");
        if (is_class || !is_live_keyword(slices, statement))
            continue;
        index_typedef(definitions, statement);
        found = rs_span_lookup(definitions->typedefs, name);
    }
    return found;
}

const rs_span *rs_find_tag(rs_definitions *definitions, rs_span name) {
    if (!definitions->tags) {
        definitions->tags = rs_span_table_new(NULL);
        for (int kind = RS_CHUNK_STRUCT; kind <= RS_CHUNK_ENUM; kind++)
            RS_EACH_IN (rs_chunk, chunk, definitions->slices->chunks[kind])
                if (chunk->closed)
                    add_first(definitions, definitions->tags, chunk->name, &chunk->text);
    }
    return rs_span_lookup(definitions->tags, name);
}

const rs_span *rs_find_enumerator(rs_definitions *definitions, rs_span name) {
    if (definitions->enumerators)
        return rs_span_lookup(definitions->enumerators, name);
    definitions->enumerators = rs_span_table_new(NULL);
    RS_EACH_IN (rs_chunk, chunk, definitions->slices->chunks[RS_CHUNK_ENUM]) {
        g_auto(rs_lexemes) tokens = rs_tokenize((rs_span){chunk->brace + 1, chunk->text.end});
        for (rs_run item; chunk->closed && rs_run_take(&tokens.all, ',', &item);)
            add_first(definitions, definitions->enumerators, item.first->text, &chunk->text);
    }
    return rs_span_lookup(definitions->enumerators, name);
}

/* @compatibility_alias Alias Class; */
const rs_span *rs_find_alias(rs_definitions *definitions, rs_span name) {
    static const char directive[] = "@compatibility_alias";
    if (definitions->aliases)
        return rs_span_lookup(definitions->aliases, name);
    definitions->aliases = rs_span_table_new(NULL);
    rs_span rest = definitions->slices->text;
    for (const char *at; (at = rs_span_find(rest, directive));) {
        rs_span alias = rs_word_at(rs_skip_space(at + strlen(directive), rest.end), rest.end);
        rs_span class = rs_word_at(rs_skip_space(alias.end, rest.end), rest.end);
        if (rs_span_length(class))
            add_first(definitions, definitions->aliases, alias,
                      RS_COPY(definitions->slices->memory, &class));
        rest.start = class.end;
    }
    return rs_span_lookup(definitions->aliases, name);
}
