/* Each block's struct and functions are read together, and then joined to the literal that makes
 * it, which says where it stands. Where the rewriter's captures are not the compiler's, they are
 * corrected. */
#include "read/rewritten/code/blocks.h"

#include "read/rewritten/code/captures.h"
#include "read/rewritten/code/sends.h"
#include "read/rewritten/text/declarators.h"
#include "read/rewritten/text/heads.h"
#include "read/rewritten/text/names.h"

struct entry {
    rs_block *block;
    rs_span stem;
    const rs_literal *literal;
    struct entry *parent;
    GHashTable *captures; /* from name to rs_capture */
    bool doubtful;        /* it captures something that may be a constant */
    bool placed;
};

struct reader {
    rs_code *code;
    bool arc;
    GHashTable *structs; /* see rs_names_index() */
    GPtrArray *entries;
    GHashTable *by_chunk; /* from a block's struct or function to its entry */
    GHashTable *unlisted; /* from the name of a block whose struct is not there to its entry */
};

static void free_entry(gpointer data) {
    g_hash_table_unref(((struct entry *)data)->captures);
    g_free(data);
}

/* ---- A block's own chunks ---- */

/* The first of that name after `first`, unless it belongs to another block of the same name. */
static const rs_chunk *find_part(const struct reader *reader, const rs_chunk *first, rs_span stem,
                                 const char *part, rs_span number) {
    g_autofree char *name = rs_block_part_name(stem, part, number);
    GHashTable *own =
        first->kind == RS_CHUNK_STRUCT ? reader->structs : reader->code->block_functions;
    const rs_chunk *found =
        rs_named_after(strcmp(part, "desc") == 0 ? reader->structs : reader->code->block_functions,
                       rs_span_of(name), first->brace);
    return found && rs_named_before(own, first->name, found->brace) == first ? found : NULL;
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

/* To look inside a block, authors declare a struct like the rewriter's in their own source. It has
 * no constructor, and no function of its own. In an excerpt, a real one looks the same. */
static bool is_look_alike(const struct reader *reader, const rs_block_chunks *chunks) {
    const rs_chunk *earlier =
        rs_named_before(reader->structs, chunks->impl->name, chunks->impl->text.start - 1);
    return reader->code->input->slices.preamble_end &&
           (!chunks->func ||
            (earlier != chunks->impl && rs_span_find(earlier->text, "_NSConcrete")));
}

static struct entry *add_entry(struct reader *reader, rs_block *block, rs_span stem) {
    struct entry entry = {block, stem, .captures = g_hash_table_new(g_str_hash, g_str_equal)};
    RS_EACH (capture, block->captures)
        g_hash_table_insert(entry.captures, (void *)capture->name, capture);
    struct entry *added = g_memdup2(&entry, sizeof entry);
    g_ptr_array_add(reader->entries, added);
    RS_APPEND(reader->code->input->model->arena, reader->code->input->model->blocks, block);
    return added;
}

/* `first` is the block's struct, or its function where only that was pasted. */
static void read_block(struct reader *reader, const rs_chunk *first) {
    const rs_input *input = reader->code->input;
    bool has_struct = first->kind == RS_CHUNK_STRUCT;
    rs_span stem, number;
    if (first->sdk ||
        !rs_split_block_name(first->name, has_struct ? "impl" : "func", &stem, &number))
        return;
    rs_block_chunks chunks = {has_struct ? first : NULL,
                              has_struct ? find_part(reader, first, stem, "func", number) : first,
                              find_part(reader, first, stem, "desc", number),
                              find_part(reader, first, stem, "copy", number),
                              find_part(reader, first, stem, "dispose", number)};
    g_autofree char *name = rs_block_part_name(stem, "impl", number);
    if (!has_struct && rs_named_before(reader->structs, rs_span_of(name), first->brace))
        return;
    rs_block *block = RS_NEW(input->model->arena, rs_block);
    if (chunks.func) {
        block->signature = read_signature(input, chunks.func);
        block->body = rs_read_body(reader->code, chunks.func, NULL);
    }
    if (!rs_read_captures(reader->code, reader->structs, &chunks, block) && has_struct &&
        is_look_alike(reader, &chunks))
        return;
    block->name = rs_copy(input->model->arena, name);
    block->invoke = name_of(input, chunks.func);
    block->copy_helper = name_of(input, chunks.copy);
    block->dispose_helper = name_of(input, chunks.dispose);
    block->location = rs_locate(input, first->text);
    struct entry *entry = add_entry(reader, block, stem);
    g_hash_table_insert(reader->by_chunk, (void *)first, entry);
    if (chunks.func)
        g_hash_table_insert(reader->by_chunk, (void *)chunks.func, entry);
    if (!has_struct)
        g_hash_table_insert(reader->unlisted, (void *)block->name, entry);
}

/* ---- What the literals add ---- */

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

/* The literal's arguments tell a static's address and a constant from a value. */
static void refine_captures(rs_arena *arena, struct entry *entry) {
    RS_EACH (passed, entry->literal->passed) {
        rs_capture *capture = g_hash_table_lookup(entry->captures, passed->name);
        if (!capture || capture->by_reference || !capture->type)
            continue;
        const char *star = strrchr(capture->type, '*');
        bool is_const =
            star ? strstr(star, "const") != NULL : g_str_has_prefix(capture->type, "const ");
        if (passed->by_address) {
            capture->kind = RS_CAPTURE_STATIC;
            capture->type = pointee(arena, capture->type);
        } else if (is_const && passed->constancy == RS_CONSTANT) {
            capture->kind = RS_CAPTURE_CONSTANT;
        } else if (is_const && passed->constancy == RS_MAY_BE_CONSTANT) {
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

/* ---- What the rewriter forgets to capture ---- */

/* The __block variables stay last. */
static void add_capture(rs_arena *arena, struct entry *entry, rs_capture capture) {
    if (g_hash_table_contains(entry->captures, capture.name) || entry->block->captures.unknown)
        return;
    capture.departure = RS_DEPARTURE_ADDED;
    capture.location = (rs_location){0};
    rs_capture *added = RS_COPY(arena, &capture);
    g_hash_table_insert(entry->captures, (void *)added->name, added);
    RS_APPEND(arena, entry->block->captures, added);
    rs_capture **at = &entry->block->captures.items[entry->block->captures.count - 1];
    for (; !added->by_reference && at > entry->block->captures.items && at[-1]->by_reference; at--)
        *at = at[-1];
    *at = added;
}

/* A send to super needs self, in its block and in those around it. */
static void add_self(rs_arena *arena, struct entry *entry) {
    const rs_block *block = entry->block;
    rs_capture self = {.name = "self", .kind = RS_CAPTURE_STRONG};
    if (block->class_name)
        self.type =
            block->class_method ? "Class" : rs_format_text(arena, "%s *", block->class_name);
    for (size_t depth = 0; entry && depth < RS_MAX_DEPTH; entry = entry->parent, depth++)
        add_capture(arena, entry, self);
}

/* An outer block lacks a variable that an inner one uses only in dot syntax or a subscript. */
static void add_to_outer_blocks(rs_arena *arena, const struct entry *inner) {
    RS_EACH (passed, inner->literal->passed) {
        const rs_capture *capture = g_hash_table_lookup(inner->captures, passed->name);
        struct entry *outer = inner->parent;
        for (size_t depth = inner->literal->depth; capture && outer && depth > passed->depth;
             depth--, outer = outer->parent)
            add_capture(arena, outer, *capture);
    }
}

/* The rewriter writes no qualifier on a captured block, on a type with protocols, or on the self of
 * a class method, which only ARC makes const. ARC does not retain a Class. */
static void add_ownership(const rs_block *block, bool arc) {
    RS_EACH (capture, block->captures) {
        bool is_const_class = g_strcmp0(capture->type, "const Class") == 0;
        if (capture->kind != RS_CAPTURE_STRONG || capture->ownership != RS_OWNERSHIP_NONE ||
            !(arc || (is_const_class && strcmp(capture->name, "self") == 0)))
            continue;
        bool is_class = is_const_class || g_strcmp0(capture->type, "Class") == 0;
        capture->kind = is_class ? RS_CAPTURE_UNRETAINED : RS_CAPTURE_STRONG;
        capture->ownership = is_class ? RS_OWNERSHIP_UNRETAINED : RS_OWNERSHIP_STRONG;
        capture->type = is_class ? "Class" : capture->type;
    }
}

static rs_block_kind compiled_kind(const struct entry *entry) {
    bool doubtful = entry->doubtful || entry->block->captures.unknown;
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

/* ---- The file's blocks ---- */

static struct entry *made_by(struct reader *reader, const rs_literal *literal) {
    const rs_input *input = reader->code->input;
    const rs_chunk *impl = rs_named_before(reader->structs, literal->name, literal->at);
    if (impl)
        return g_hash_table_lookup(reader->by_chunk, impl);
    const char *name = rs_keep(input, literal->name);
    struct entry *entry = g_hash_table_lookup(reader->unlisted, name);
    if (!entry) {
        rs_span stem, number;
        rs_split_block_name(literal->name, "impl", &stem, &number);
        rs_block block = {name, .captures.unknown = true, .location = literal->location};
        entry = add_entry(reader, RS_COPY(input->model->arena, &block), stem);
        g_hash_table_insert(reader->unlisted, (void *)name, entry);
    }
    return entry;
}

static void join(struct reader *reader) {
    rs_arena *arena = reader->code->input->model->arena;
    RS_EACH_IN (rs_literal, literal, reader->code->literals) {
        struct entry *made = made_by(reader, literal);
        if (made && !made->literal) {
            made->literal = literal;
            made->parent = g_hash_table_lookup(reader->by_chunk, literal->function);
        }
    }
    place_all(reader);
    RS_EACH_IN (struct entry, each, reader->entries) {
        if (each->literal)
            add_to_outer_blocks(arena, each);
        if (each->block->body)
            RS_EACH (send, each->block->body->sends)
                if (send->to_super)
                    add_self(arena, each);
    }
    RS_EACH_IN (struct entry, each, reader->entries) {
        add_ownership(each->block, reader->arc);
        each->block->kind = compiled_kind(each);
    }
}

/* An excerpt may hold a helper struct without the code that uses it. The model has no place for
 * that, so a note says what it is. */
static void explain_lone_structs(const rs_code *code) {
    const rs_input *input = code->input;
    g_autoptr(GHashTable) captured = g_hash_table_new(g_str_hash, g_str_equal);
    RS_EACH (block, input->model->blocks)
        RS_EACH (capture, block->captures)
            if (capture->byref)
                g_hash_table_add(captured, (void *)capture->byref->name);
    RS_EACH_IN (rs_chunk, chunk, input->slices.chunks[RS_CHUNK_STRUCT]) {
        const char *name = rs_keep(input, chunk->name);
        if (g_str_has_prefix(name, "__Block_byref_") && !g_hash_table_contains(captured, name)) {
            const char *variable = rs_byref_variable(input, chunk);
            rs_report(input->model, RS_NOTE, "helper-struct", rs_locate(input, chunk->text),
                      "%s holds a __block variable%s%s. Every use goes through its __forwarding "
                      "pointer, which leads to the copy on the heap once a block that captures it "
                      "is copied. No such block is in this text",
                      name, variable ? ", " : "", variable ? variable : "");
        } else if (strcmp(name, "__AtAutoreleasePool") == 0 && !code->has_pool) {
            rs_report(input->model, RS_NOTE, "helper-struct", rs_locate(input, chunk->text),
                      "__AtAutoreleasePool stands for @autoreleasepool. Its constructor calls "
                      "objc_autoreleasePoolPush() where the scope starts, and its destructor "
                      "objc_autoreleasePoolPop() where it ends. No such scope is in this text");
        }
    }
}

static bool is_block_struct(const rs_chunk *chunk) {
    return rs_span_starts(chunk->name, "__") && rs_span_find(chunk->name, "lock_");
}

void rs_read_blocks(rs_code *code, bool arc) {
    const rs_slices *slices = &code->input->slices;
    g_autoptr(GHashTable) structs =
        rs_names_index(slices->chunks[RS_CHUNK_STRUCT], is_block_struct);
    g_autoptr(GHashTable) by_chunk = g_hash_table_new(NULL, NULL);
    g_autoptr(GHashTable) unlisted = g_hash_table_new(g_str_hash, g_str_equal);
    g_autoptr(GPtrArray) entries = g_ptr_array_new_with_free_func(free_entry);
    struct reader reader = {code, arc, structs, entries, by_chunk, unlisted};
    /* An outer block follows those in it, and reading it reads theirs in its scope. */
    for (guint i = slices->chunks[RS_CHUNK_FUNCTION]->len; i-- > 0;) {
        const rs_chunk *function = slices->chunks[RS_CHUNK_FUNCTION]->pdata[i];
        rs_span stem, number;
        if (!function->sdk && rs_split_block_name(function->name, "func", &stem, &number))
            rs_read_body(code, function, NULL);
    }
    RS_EACH_IN (rs_chunk, chunk, slices->chunks[RS_CHUNK_STRUCT])
        read_block(&reader, chunk);
    RS_EACH_IN (rs_chunk, chunk, slices->chunks[RS_CHUNK_FUNCTION])
        read_block(&reader, chunk);
    join(&reader);
    if (!slices->preamble_end)
        explain_lone_structs(code);
}
