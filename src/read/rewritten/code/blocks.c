#include "read/rewritten/code/blocks.h"

#include "read/rewritten/code/captures.h"
#include "read/rewritten/text/declarators.h"
#include "read/rewritten/text/heads.h"
#include "read/rewritten/text/names.h"

struct entry {
    rs_block *block;
    rs_block_pieces chunks;
    rs_span stem;
    const rs_literal *literal;
    struct entry *parent;
    GHashTable *captures; /* from name to rs_capture */
    bool doubtful;        /* it captures something that may be a constant */
    bool placed;
};

struct reader {
    rs_code *code;
    rs_capture_context context;
    GHashTable *functions; /* see rs_names_index() */
    GPtrArray *entries;
    GHashTable *by_piece; /* from a block's struct or function to its entry */
};

static void free_entry(gpointer data) {
    g_hash_table_unref(((struct entry *)data)->captures);
    g_free(data);
}

static bool is_block_function(const rs_chunk *chunk) {
    return rs_span_starts(chunk->name, "__") && rs_span_find(chunk->name, "_block_");
}

static const rs_chunk *find_function(const struct reader *reader, const struct entry *entry,
                                     rs_span number, const char *part) {
    g_autofree char *name =
        g_strdup_printf("__%.*s_block_%s_%.*s", (int)rs_span_length(entry->stem), entry->stem.start,
                        part, (int)rs_span_length(number), number.start);
    const rs_chunk *impl = entry->chunks.impl;
    const rs_chunk *found = rs_named_after(reader->functions, rs_span_of(name), impl->brace);
    /* It may belong to another struct of the same name. */
    return found && rs_named_before(reader->context.structs, impl->name, found->brace) == impl
               ? found
               : NULL;
}

/* static int __f_block_func_0(struct __f_block_impl_0 *__cself, int x) gives "int (^)(int x)". */
static const char *read_signature(const rs_input *input, const rs_chunk *func) {
    rs_function_head head;
    const char *result = rs_read_function_head(func, &head)
                             ? rs_type_text(input, head.result, head.declarator, false)
                             : NULL;
    const char *signature = NULL;
    if (result) {
        rs_run self, none = {head.result.end, head.result.end};
        rs_run_take(&head.parameters, ',', &self);
        const char *parameters = rs_type_text(input, head.parameters, none, false);
        signature = rs_format_text(input->model->arena, "%s%s(^)(%s)", result,
                                   g_str_has_suffix(result, "*") ? "" : " ",
                                   parameters ? parameters : "void");
    }
    rs_lexemes_clear(&head.tokens);
    return signature;
}

static const char *name_of(const rs_input *input, const rs_chunk *chunk) {
    return chunk ? rs_keep(input, chunk->name) : NULL;
}

/* Whether the struct of that name before it is the rewriter's own. */
static bool mimics_a_block(const struct reader *reader, const rs_chunk *impl) {
    const rs_chunk *earlier =
        rs_named_before(reader->context.structs, impl->name, impl->text.start - 1);
    return earlier != impl && rs_span_find(earlier->text, "_NSConcrete");
}

static void read_block(struct reader *reader, const rs_chunk *impl) {
    const rs_input *input = reader->code->input;
    struct entry found = {.chunks.impl = impl};
    rs_span number;
    if (!rs_split_block_name(impl->name, "impl", &found.stem, &number))
        return;
    found.chunks.func = find_function(reader, &found, number, "func");
    found.chunks.copy = find_function(reader, &found, number, "copy");
    found.chunks.dispose = find_function(reader, &found, number, "dispose");
    rs_block *block = found.block = RS_NEW(input->model->arena, rs_block);
    /* An author's look-alike has no constructor, and no function of its own. */
    if (!rs_read_captures(&reader->context, &found.chunks, block) &&
        (!found.chunks.func || mimics_a_block(reader, impl)))
        return;
    block->name = name_of(input, impl);
    block->invoke = name_of(input, found.chunks.func);
    block->copy_helper = name_of(input, found.chunks.copy);
    block->dispose_helper = name_of(input, found.chunks.dispose);
    block->location = rs_locate(input, impl->text);
    found.captures = g_hash_table_new(g_str_hash, g_str_equal);
    RS_EACH (capture, block->captures)
        g_hash_table_insert(found.captures, (void *)capture->name, capture);

    struct entry *added = g_memdup2(&found, sizeof found);
    g_ptr_array_add(reader->entries, added);
    g_hash_table_insert(reader->by_piece, (void *)impl, added);
    if (found.chunks.func) {
        block->signature = read_signature(input, found.chunks.func);
        block->body = rs_read_body(reader->code, found.chunks.func, NULL);
        g_hash_table_insert(reader->by_piece, (void *)found.chunks.func, added);
    }
    RS_APPEND(input->model->arena, input->model->blocks, block);
}

/* "int *" gives "int". */
static const char *pointee(rs_arena *arena, const char *type) {
    const char *star = type ? strrchr(type, '*') : NULL;
    if (!star)
        return type;
    bool bracketed = star > type && star[-1] == '(' && star[1] == ')';
    g_autofree char *text =
        g_strdup_printf("%.*s%s", (int)(star - type) - bracketed, type, star + 1 + bracketed);
    return rs_copy(arena, g_strchomp(text));
}

/* The literal's arguments tell a static's address and a constant from a value. An inner block is
 * handed the outer one's copies. */
static void refine_captures(rs_arena *arena, struct entry *entry) {
    RS_EACH (passed, entry->literal->passed) {
        rs_capture *capture = g_hash_table_lookup(entry->captures, passed->name);
        const rs_capture *outer =
            entry->parent ? g_hash_table_lookup(entry->parent->captures, passed->name) : NULL;
        if (!capture || capture->by_reference || !capture->type)
            continue;
        const char *star = strrchr(capture->type, '*');
        bool is_const =
            star ? strstr(star, "const") != NULL : g_str_has_prefix(capture->type, "const ");
        if (passed->by_address || (outer && outer->kind == RS_CAPTURE_STATIC)) {
            capture->kind = RS_CAPTURE_STATIC;
            capture->type = pointee(arena, capture->type);
        } else if (outer ? outer->kind == RS_CAPTURE_CONSTANT
                         : is_const && passed->constancy == RS_CONSTANT) {
            capture->kind = RS_CAPTURE_CONSTANT;
        } else if (is_const &&
                   (outer ? entry->parent->doubtful : passed->constancy == RS_MAY_BE_CONSTANT)) {
            entry->doubtful = true;
            g_hash_table_remove(entry->captures, capture->name);
        }
    }
}

static void place(const struct reader *reader, struct entry *entry) {
    const rs_input *input = reader->code->input;
    rs_block *block = entry->block;
    const rs_chunk *function = entry->literal ? entry->literal->function : NULL;
    const rs_method_name *method = g_hash_table_lookup(reader->code->methods, function);
    if (entry->parent) {
        const rs_block *outer = entry->parent->block;
        block->parent = outer->name;
        block->function = outer->function;
        block->class_name = outer->class_name;
        block->category = outer->category;
        block->selector = outer->selector;
        block->class_method = outer->class_method;
    } else if (method) {
        block->class_name = method->class_name;
        block->category = method->category;
        block->selector = method->selector;
        block->class_method = method->class_method;
    } else {
        block->function = rs_keep(input, function && rs_span_length(function->name) ? function->name
                                                                                    : entry->stem);
    }
    if (entry->literal) {
        block->literal = entry->literal->location;
        refine_captures(input->model->arena, entry);
    }
}

/* Outer blocks first, without recursion. */
static void place_all(const struct reader *reader) {
    g_autoptr(GPtrArray) chain = g_ptr_array_new();
    RS_EACH_IN (struct entry, inner, reader->entries) {
        for (struct entry *at = inner; at && !at->placed; at = at->parent) {
            at->placed = true;
            g_ptr_array_add(chain, at);
        }
        while (chain->len)
            place(reader, g_ptr_array_steal_index(chain, chain->len - 1));
    }
}

/* A send to super needs self, which the rewriter forgets to capture. */
static void add_self(rs_arena *arena, struct entry *entry) {
    for (; entry && !g_hash_table_contains(entry->captures, "self"); entry = entry->parent) {
        const rs_block *block = entry->block;
        rs_capture self = {
            .name = "self", .kind = RS_CAPTURE_STRONG, .departure = RS_DEPARTURE_ADDED};
        if (block->class_name)
            self.type =
                block->class_method ? "Class" : rs_format_text(arena, "%s *", block->class_name);
        rs_capture *added = RS_COPY(arena, &self);
        RS_APPEND(arena, entry->block->captures, added);
        g_hash_table_insert(entry->captures, "self", added);
    }
}

static rs_block_kind compiled_kind(const struct entry *entry) {
    bool doubtful = entry->doubtful;
    RS_EACH (capture, entry->block->captures) {
        if (capture->kind == RS_CAPTURE_STATIC || capture->kind == RS_CAPTURE_CONSTANT ||
            !g_hash_table_contains(entry->captures, capture->name))
            continue;
        /* Without the literal, a pointer may be a static's address. */
        if (entry->literal || capture->kind != RS_CAPTURE_VALUE || !capture->type ||
            !(strchr(capture->type, '*') || g_str_has_prefix(capture->type, "const ")))
            return RS_BLOCK_STACK;
        doubtful = true;
    }
    return doubtful ? RS_BLOCK_UNKNOWN : RS_BLOCK_GLOBAL;
}

static void join(struct reader *reader) {
    rs_model *model = reader->code->input->model;
    RS_EACH_IN (rs_literal, literal, reader->code->literals) {
        const rs_chunk *impl =
            rs_named_before(reader->context.structs, literal->name, literal->name.start);
        struct entry *made = g_hash_table_lookup(reader->by_piece, impl);
        if (made && !made->literal) {
            made->literal = literal;
            made->parent = g_hash_table_lookup(reader->by_piece, literal->function);
        }
    }
    place_all(reader);
    RS_EACH_IN (struct entry, each, reader->entries)
        if (each->block->body)
            RS_EACH (send, each->block->body->sends)
                if (send->to_super)
                    add_self(model->arena, each);
    RS_EACH_IN (struct entry, each, reader->entries)
        each->block->kind = compiled_kind(each);
}

static bool is_block_struct(const rs_chunk *chunk) {
    return rs_span_starts(chunk->name, "__") && rs_is_generated(chunk);
}

/* The rewriter writes no qualifier on a captured block, nor on a type with protocols. */
static void own_captures(const rs_model *model) {
    RS_EACH (block, model->blocks)
        RS_EACH (capture, block->captures)
            if (capture->kind == RS_CAPTURE_STRONG)
                capture->ownership = RS_OWNERSHIP_STRONG;
}

void rs_read_blocks(rs_code *code, bool arc) {
    const rs_slices *slices = &code->input->slices;
    g_autoptr(GHashTable) structs =
        rs_names_index(slices->chunks[RS_CHUNK_STRUCT], is_block_struct);
    if (g_hash_table_size(structs) == 0)
        return;
    g_autoptr(GHashTable) functions =
        rs_names_index(slices->chunks[RS_CHUNK_FUNCTION], is_block_function);
    g_autoptr(GHashTable) classes = rs_span_table_new(NULL);
    g_autoptr(GHashTable) by_piece = g_hash_table_new(NULL, NULL);
    g_autoptr(GPtrArray) entries = g_ptr_array_new_with_free_func(free_entry);
    RS_EACH_IN (rs_heading, header, slices->headers)
        if (header->kind == RS_DECLARED_INTERFACE)
            g_hash_table_add(classes, &header->name);
    struct reader reader = {code, {code->input, structs, classes}, functions, entries, by_piece};
    RS_EACH_IN (rs_chunk, chunk, slices->chunks[RS_CHUNK_STRUCT])
        read_block(&reader, chunk);
    join(&reader);
    if (arc)
        own_captures(code->input->model);
}
