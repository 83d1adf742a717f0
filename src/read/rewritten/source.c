/* An article shows a class's source and then its rewriting. The source goes to the source reader
 * as a text of its own, with each token where the article has it. Where both show one thing, the
 * rewriting counts, and the source fills its gaps. */
#include "read/rewritten/source.h"

#include "read/rewritten/damage.h"
#include "read/rewritten/digest/buffer.h"
#include "read/rewritten/text/heads.h"
#include "read/source/reader.h"

/* ---- The text ---- */

struct quoter {
    const rs_input *input;
    GString *text;     /* NULL until there is some source */
    GHashTable *taken; /* from a title, such as "@interface K (C)" or "main", to its first text */
    GHashTable *repeated; /* those texts, once another version has been reported */
};

/* "@interface K", "@implementation K (C)". NULL for an extension, of which there may be several. */
static char *title_of(const rs_input *input, const rs_lexeme *at_sign) {
    const rs_lexeme *name = at_sign + 2;
    if (rs_match(name + 1, "( )"))
        return NULL;
    const char *title = rs_keep(input, at_sign[1].text);
    if (rs_match(name + 1, "( %w )"))
        return g_strdup_printf("@%s %s (%s)", title, rs_keep(input, name->text),
                               rs_keep(input, name[2].text));
    return g_strdup_printf("@%s %s", title, rs_keep(input, name->text));
}

/* Only tokens are copied, so no directive or pragma of the input's reaches libclang. */
static void copy_tokens(struct quoter *quoter, rs_run run) {
    const rs_spellings *spellings = &quoter->input->slices.spellings;
    rs_span original = spellings->original;
    if (!quoter->text) {
        quoter->text = g_string_sized_new(rs_span_length(original));
        for (const char *at = original.start; at < original.end; at++)
            g_string_append_c(quoter->text, *at == '\n' ? '\n' : ' ');
    }
    for (const rs_lexeme *token = run.first; token < run.end; token++) {
        bool is_ellipsis =
            rs_lexeme_is(token, "...") && token[-1].mark != ',' && token[1].mark != ')';
        bool is_digraph = token->mark == '%' && token[1].mark == ':';
        if (!is_ellipsis && !is_digraph && rs_is_harmless(token))
            memcpy(quoter->text->str +
                       (rs_original_place(spellings, token->text.start) - original.start),
                   token->text.start, rs_span_length(token->text));
    }
}

static void take(struct quoter *quoter, rs_run run, const char *title) {
    const rs_input *input = quoter->input;
    rs_span text = rs_run_span(run);
    rs_location location = rs_locate(input, text);
    const rs_span *first = title ? g_hash_table_lookup(quoter->taken, title) : NULL;
    if (title && !first)
        g_hash_table_insert(quoter->taken, g_strdup(title), RS_COPY(input->slices.memory, &text));
    if (!rs_is_balanced(run) || !rs_fits_parser(run))
        rs_report(input->model, RS_WARNING, "source-not-read", location,
                  "this Objective-C source is not read: its brackets do not match, or an "
                  "expression is over %d tokens long",
                  RS_MAX_EXPRESSION);
    else if (!first)
        copy_tokens(quoter, run);
    else if (!rs_span_same(*first, text) && g_hash_table_add(quoter->repeated, (void *)first))
        rs_report(input->model, RS_WARNING, "source-not-read", location,
                  "the text has several versions of %s, and only the first is read", title);
}

static bool holds_objective_c(rs_run run) {
    for (const rs_lexeme *token = run.first; token < run.end; token++)
        if (token->mark == '@' || rs_match(token, "^ {") || rs_match(token, "( ^") ||
            rs_match(token, "^ %( {") || rs_match(token, "[ %w %w"))
            return true;
    return false;
}

static void take_functions(struct quoter *quoter) {
    const rs_input *input = quoter->input;
    const rs_slices *slices = &input->slices;
    g_autoptr(GHashTable) rewritten = rs_span_table_new(NULL);
    for (rs_chunk_kind kind = RS_CHUNK_STRUCT; kind <= RS_CHUNK_FUNCTION; kind++)
        RS_EACH_IN (rs_chunk, chunk, slices->chunks[kind]) {
            rs_span name = chunk->name, number;
            if (rs_split_block_name(chunk->name, "impl", &name, &number) ||
                rs_split_block_name(chunk->name, "func", &name, &number) ||
                rs_is_generated(chunk) || rs_holds_rewriting(chunk->text))
                g_hash_table_add(rewritten, RS_COPY(slices->memory, &name));
        }
    RS_EACH_IN (rs_chunk, function, slices->chunks[RS_CHUNK_FUNCTION]) {
        if (function->sdk || !function->closed || rs_is_generated(function) ||
            rs_span_lookup(rewritten, function->name))
            continue;
        rs_span text = function->text; /* it starts at the name */
        while (text.start > slices->text.start &&
               (g_ascii_isalnum(text.start[-1]) || strchr("_* \t", text.start[-1])))
            text.start--;
        g_auto(rs_lexemes) tokens = rs_tokenize(text);
        if (holds_objective_c(tokens.all))
            take(quoter, tokens.all, rs_keep(input, function->name));
    }
}

/* ---- The two models ---- */

#define FILL(list, other)                                                                          \
    do {                                                                                           \
        if ((list).unknown)                                                                        \
            (list) = (other);                                                                      \
    } while (0)

/* `alike` says that both list what is implemented, or both what is declared. */
static void fill_members(rs_members *members, const rs_members *source, bool alike) {
    FILL(members->protocols, source->protocols);
    FILL(members->properties, source->properties);
    FILL(members->class_properties, source->class_properties);
    if (alike) {
        FILL(members->instance_methods, source->instance_methods);
        FILL(members->class_methods, source->class_methods);
    }
}

static void fill_class(rs_class *class, const rs_class *source) {
    bool alike = class->implemented == source->implemented;
    fill_members(&class->members, &source->members, alike);
    class->has_load |= source->has_load;
    class->nonlazy |= source->nonlazy;
    if (!class->superclass && !class->root) {
        class->superclass = source->superclass;
        class->root = source->root;
    }
    if (!class->declared_at.file)
        class->declared_at = source->declared_at;
    if (!alike || class->instance_size != RS_UNKNOWN ||
        (!class->ivars.unknown && class->ivars.count != source->ivars.count))
        return;
    class->ivars = source->ivars;
    class->inherited_size = source->inherited_size;
    class->instance_start = source->instance_start;
    class->instance_size = source->instance_size;
    class->layout_rests_on = source->layout_rests_on;
}

/* From "class K", "category K(C)" and so on to what the rewriter's output gave. */
struct joiner {
    rs_model *model;
    rs_arena *memory;
    GHashTable *shown;
};

/* What the model already has under that title. If nothing, `entity` is that from now on. */
static void *namesake(const struct joiner *joiner, void *entity, const char *kind, const char *name,
                      const char *category) {
    const char *title = rs_format_text(joiner->memory, "%s %s(%s)", kind, name ? name : "",
                                       category ? category : "");
    void *found = g_hash_table_lookup(joiner->shown, title);
    if (!found && entity)
        g_hash_table_insert(joiner->shown, (void *)title, entity);
    return found;
}

static void note_shown(const struct joiner *joiner, const rs_file *file) {
    const rs_model *model = joiner->model;
    RS_EACH (class, model->classes)
        namesake(joiner, class, "class", class->name, NULL);
    RS_EACH (category, model->categories)
        namesake(joiner, category, "category", category->class_name, category->name);
    RS_EACH (extension, model->extensions)
        namesake(joiner, extension, "extension", extension->class_name, NULL);
    RS_EACH (protocol, model->protocols)
        namesake(joiner, protocol, "protocol", protocol->name, NULL);
    RS_EACH (block, model->blocks)
        namesake(joiner, block, "block", block->name, NULL);
    RS_EACH (function, model->functions)
        namesake(joiner, function, "function", function->name, NULL);
    RS_EACH (class, file->sdk_classes)
        namesake(joiner, class, "SDK", class->name, NULL);
}

static void join_containers(const struct joiner *joiner, const rs_model *source) {
    rs_model *model = joiner->model;
    RS_EACH (class, source->classes) {
        rs_class *shown = namesake(joiner, NULL, "class", class->name, NULL);
        if (!shown)
            RS_APPEND(model->arena, model->classes, class);
        else if (class->implemented && !shown->implemented)
            *shown = *class;
        else
            fill_class(shown, class);
    }
    RS_EACH (category, source->categories) {
        rs_category *shown =
            namesake(joiner, NULL, "category", category->class_name, category->name);
        if (!shown) {
            RS_APPEND(model->arena, model->categories, category);
        } else if (category->implemented && !shown->implemented) {
            *shown = *category;
        } else {
            fill_members(&shown->members, &category->members,
                         shown->implemented == category->implemented);
            shown->has_load |= category->has_load;
        }
    }
    RS_EACH (extension, source->extensions)
        if (!namesake(joiner, NULL, "extension", extension->class_name, NULL))
            RS_APPEND(model->arena, model->extensions, extension);
    RS_EACH (protocol, source->protocols) {
        rs_protocol *shown = namesake(joiner, NULL, "protocol", protocol->name, NULL);
        if (!shown)
            RS_APPEND(model->arena, model->protocols, protocol);
        else if (!shown->defined)
            *shown = *protocol;
        else
            fill_members(&shown->members, &protocol->members, true);
    }
}

static void join(const rs_input *input, const rs_model *source) {
    rs_model *model = input->model;
    g_autoptr(GHashTable) shown = g_hash_table_new(g_str_hash, g_str_equal);
    struct joiner joiner = {model, input->slices.memory, shown};
    rs_arena_keep(model->arena, source->arena);
    note_shown(&joiner, input->file);
    join_containers(&joiner, source);
    RS_EACH (block, source->blocks)
        if (!namesake(&joiner, NULL, "block", block->name, NULL))
            RS_APPEND(model->arena, model->blocks, block);
    RS_EACH (function, source->functions) {
        rs_function *same = namesake(&joiner, NULL, "function", function->name, NULL);
        if (same) /* this very text, which has no rewriting */
            *same = *function;
        else
            RS_APPEND(model->arena, model->functions, function);
    }
    RS_EACH (class, source->files.items[0]->sdk_classes)
        if (!namesake(&joiner, NULL, "SDK", class->name, NULL))
            RS_APPEND(model->arena, input->file->sdk_classes, class);
    /* An excerpt lacks its headers and seldom compiles, which is no fault of the input's. */
    RS_EACH (diagnostic, source->diagnostics)
        if (diagnostic->severity != RS_NOTE)
            rs_report(model, RS_WARNING, diagnostic->code, diagnostic->location, "%s",
                      diagnostic->message);
}

/* The legacy rewriter does not preprocess, and touches only what the compiler saw in the main file
 * itself. What else it copies may be switched off, so it is not read. */
static void report_left_as_written(const rs_input *input) {
    g_autoptr(GHashTable) implemented = g_hash_table_new(g_str_hash, g_str_equal);
    rs_arena *memory = input->slices.memory;
    RS_EACH (class, input->model->classes)
        if (class->implemented)
            g_hash_table_add(implemented,
                             (void *)rs_format_text(memory, "@implementation %s", class->name));
    RS_EACH (category, input->model->categories)
        if (category->implemented)
            g_hash_table_add(implemented,
                             (void *)rs_format_text(memory, "@implementation %s (%s)",
                                                    category->class_name, category->name));
    RS_EACH_IN (rs_span, text, input->slices.sources) {
        g_auto(rs_lexemes) tokens = rs_tokenize(*text);
        g_autofree char *title = title_of(input, tokens.all.first);
        if (title && g_str_has_prefix(title, "@implementation") &&
            !g_hash_table_contains(implemented, title))
            rs_report(input->model, RS_WARNING, "source-not-read", rs_locate(input, *text),
                      "the rewriter left %s as it was written, and made no records for it; give "
                      "the .m file to see it",
                      title);
    }
}

void rs_read_quoted_source(const rs_input *input, const rs_request *request) {
    const rs_slices *slices = &input->slices;
    if (slices->preamble_end && !slices->modern_preamble) {
        report_left_as_written(input);
        return;
    }
    g_autoptr(GHashTable) taken = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    g_autoptr(GHashTable) repeated = g_hash_table_new(NULL, NULL);
    struct quoter quoter = {input, NULL, taken, repeated};
    RS_EACH_IN (rs_span, text, slices->sources) {
        g_auto(rs_lexemes) tokens = rs_tokenize(*text);
        g_autofree char *title = title_of(input, tokens.all.first);
        /* Articles quote the SDK's root class too. */
        if (!title || !g_str_has_suffix(title, " NSObject"))
            take(&quoter, tokens.all, title);
    }
    if (!slices->preamble_end && !(slices->headers->len && rs_has_last_record(slices)))
        take_functions(&quoter);
    g_autoptr(GString) text = quoter.text;
    if (!text)
        return;
    static const char *const imports[] = {"-include", "Foundation/Foundation.h", "-include",
                                          "objc/runtime.h", NULL};
    rs_unit unit = {request->path, imports};
    rs_request quoted = {request->path, text->str, text->len, &unit};
    g_autoptr(rs_model) source = rs_read_source(&quoted);
    join(input, source);
}
