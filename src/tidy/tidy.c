/* What `tidy` keeps. The text is cut into passages: each of the user's interfaces, and each
 * declaration outside the SDK's part. Some are kept for their own sake, and the rest if a kept one
 * names them. */
#include "read/input.h"
#include "read/rewritten/damage.h"
#include "read/rewritten/reader.h"
#include "read/rewritten/text/declarators.h"
#include "read/rewritten/text/heads.h"
#include "read/rewritten/text/sdk.h"
#include "tidy/printer.h"

#include <errno.h>
#include <rewrite-scan/tidy.h>

typedef struct {
    rs_run tokens;
    const rs_chunk *chunk;     /* the last that it holds, or NULL */
    const rs_heading *heading; /* that it is, or stands in; or NULL */
    rs_span comments;          /* in an implementation: the text before it */
    enum { DECLARATION, INTERFACE, COMMENTS } kind;
    bool wanted; /* for its own sake */
    bool sdk;    /* a type of the SDK: only an interface that names it needs it */
    bool kept;
} passage;
typedef RS_LIST(passage) passages;

struct rs_tidier {
    GBytes *text;
    rs_input input;
    rs_model *problems; /* its arena holds the passages and the results */
    GArray *tokens;     /* of rs_lexemes */
    passages passages;
    GHashTable *chunks;  /* by their opening brace */
    GHashTable *by_name; /* the passages that declare each name */
    rs_tidy_names names;
    size_t next_sdk_range;
};

/* ---- Cutting ---- */

static bool is_in_sdk(rs_tidier *tidier, const char *at) {
    const rs_locations *ranges = &tidier->input.file->sdk_ranges;
    uint32_t line = rs_locate(&tidier->input, (rs_span){at, at}).line;
    while (tidier->next_sdk_range < ranges->count &&
           ranges->items[tidier->next_sdk_range]->end_line < line)
        tidier->next_sdk_range++;
    return tidier->next_sdk_range < ranges->count &&
           ranges->items[tidier->next_sdk_range]->line <= line;
}

static rs_run keep_tokens(rs_tidier *tidier, rs_lexemes tokens) {
    g_array_append_val(tidier->tokens, tokens);
    rs_within_depth(&tidier->input, &tokens);
    return tokens.too_deep ? (rs_run){tokens.all.first, tokens.all.first} : tokens.all;
}

static passage *add_passage(rs_tidier *tidier, passage draft) {
    passage *added = RS_COPY(tidier->problems->arena, &draft);
    RS_APPEND(tidier->problems->arena, tidier->passages, added);
    return added;
}

static void declare(rs_tidier *tidier, passage *declaring, const rs_span *name) {
    passages *known = rs_span_lookup(tidier->by_name, *name);
    if (!known)
        g_hash_table_insert(tidier->by_name, (void *)name,
                            known = RS_NEW(tidier->problems->arena, passages));
    RS_APPEND(tidier->problems->arena, *known, declaring);
}

/* The definitions of the runtime's own structs, which every output has, and the code and lists
 * that register its records at launch. */
static bool is_housekeeping(const rs_chunk *chunk) {
    static const char *const starts[] = {
        "OBJC_CLASS_SETUP",     "OBJC_CATEGORY_SETUP", "L_OBJC_LABEL_", "_OBJC_IMAGE_INFO",
        "_OBJC_LABEL_PROTOCOL", "_OBJC_SYMBOLS",       "_OBJC_MODULES"};
    for (size_t i = 0; i < G_N_ELEMENTS(starts); i++)
        if (rs_span_starts(chunk->name, starts[i]))
            return true;
    return chunk->kind == RS_CHUNK_STRING ||
           rs_span_among(chunk->name, "_prop_t _objc_method _protocol_t _ivar_t _class_ro_t "
                                      "_class_t _category_t _objc_ivar _objc_class _objc_category "
                                      "_objc_protocol _protocol_methods __block_impl objc_object");
}

static bool holds_objective_c(rs_run tokens) {
    for (const rs_lexeme *token = tokens.first; token < tokens.end; token++)
        if (token->kind == RS_LEXEME_WORD &&
            (rs_span_starts(token->text, "objc_msgSend") ||
             rs_span_starts(token->text, "__NSConstantStringImpl_") ||
             rs_span_find(token->text, "_block_impl_") ||
             rs_lexeme_among(
                 token, "__AtAutoreleasePool objc_setAssociatedObject objc_getAssociatedObject")))
            return true;
    return false;
}

/* `extern int x;` and `void f(int);` say nothing that a definition does not. */
static bool only_announces(rs_run tokens, const rs_lexeme *name) {
    if (rs_run_find(tokens, '=') < tokens.end || rs_lexeme_is(tokens.first, "typedef"))
        return rs_match(tokens.first, "typedef struct objc_object %w ;");
    return !name || rs_lexeme_among(tokens.first, "extern __OBJC_RW_DLLIMPORT") ||
           name[1].mark == '(';
}

static void add_declaration(rs_tidier *tidier, passage draft) {
    rs_run tokens = draft.tokens;
    const rs_chunk *chunk = draft.chunk;
    const rs_lexeme *name =
        chunk && chunk->kind != RS_CHUNK_STRUCT
            ? NULL
            : rs_declared_name(
                  (rs_run){tokens.first, MIN(rs_run_find(tokens, '='), rs_run_find(tokens, ';'))},
                  false);
    bool generated = chunk && (chunk->kind == RS_CHUNK_RECORD || rs_is_generated(chunk));
    if (chunk ? is_housekeeping(chunk) || rs_span_starts(chunk->name, "_objc_exc_")
              : only_announces(tokens, name))
        return;
    const rs_chunk *namesake = chunk && chunk->kind == RS_CHUNK_STRUCT
                                   ? rs_span_lookup(tidier->names.structs, chunk->name)
                                   : NULL;
    draft.sdk = (chunk && chunk->sdk) || (generated && namesake && namesake->sdk) ||
                (!generated && !draft.heading && is_in_sdk(tidier, tokens.end[-1].text.start));
    bool is_type = rs_lexeme_is(tokens.first, "typedef") ||
                   (chunk && chunk->kind == RS_CHUNK_STRUCT && !generated);
    if (rs_match(tokens.first, "typedef struct { }") ||
        (draft.sdk && (!is_type || (name && rs_is_builtin_type(name)))))
        return;
    draft.wanted = !draft.sdk && (generated || holds_objective_c(tokens) ||
                                  (chunk && chunk->kind == RS_CHUNK_FUNCTION &&
                                   (draft.heading || rs_span_is(chunk->name, "main"))));
    passage *added = add_passage(tidier, draft);
    if (chunk && rs_span_length(chunk->name))
        declare(tidier, added, &chunk->name);
    if (name)
        declare(tidier, added, &name->text);
    for (const rs_lexeme *token = tokens.first; token + 1 < tokens.end;
         token++) /* an enum's constants, and `} name` */
        if (token[1].kind == RS_LEXEME_WORD && chunk &&
            (token->mark == '}'
                 ? chunk->kind != RS_CHUNK_FUNCTION
                 : chunk->kind == RS_CHUNK_ENUM && (token->mark == '{' || token->mark == ',')))
            declare(tidier, added, &token[1].text);
}

/* In an article, prose may stand before a declaration. That starts on the line of its first brace.
 */
static const rs_lexeme *past_prose(const rs_lexeme *first, const rs_lexeme *brace) {
    for (const rs_lexeme *token = brace - 1; token >= first; token--)
        if (token->mark == '`' || (unsigned char)*token->text.start >= 0x80 ||
            ((token->mark == ':' || token->mark == '.') && token + 1 < brace &&
             memchr(token->text.end, '\n', (size_t)(token[1].text.start - token->text.end)))) {
            const char *line_end = rs_line_end((rs_span){token->text.start, brace->text.start});
            while (token < brace && token->text.start < line_end)
                token++;
            return token < brace ? token : first;
        }
    return first;
}

/* A declaration ends at its semicolon, and a function at its closing brace. */
static void cut_declarations(rs_tidier *tidier, rs_span text, const rs_heading *implementation) {
    rs_run all = keep_tokens(tidier, rs_tokenize(text));
    const char *done = text.start;
    passage next = {{all.first}, .heading = implementation};
    for (const rs_lexeme *token = all.first; token < all.end;) {
        bool linkage = rs_match(token, "extern %s {") != NULL;
        const rs_chunk *chunk =
            token->mark == '{' ? g_hash_table_lookup(tidier->chunks, token->text.start) : NULL;
        if (chunk && !next.chunk)
            next.tokens.first = past_prose(next.tokens.first, token);
        next.chunk = chunk ? chunk : next.chunk;
        bool ends = token->mark == ';' || (chunk && chunk->kind == RS_CHUNK_FUNCTION),
             strays = linkage || token->mark == '}';
        token = linkage ? token + 3 : token->mark == '{' ? rs_lexeme_after(token) : token + 1;
        if (!ends && !strays && !(token >= all.end && next.chunk))
            continue;
        if (implementation)
            add_passage(tidier, (passage){.heading = implementation,
                                          .comments = {done, next.tokens.first->text.start},
                                          COMMENTS,
                                          true});
        next.tokens.end = MIN(token, all.end);
        done = next.tokens.end[-1].text.end;
        if (!strays && next.tokens.end - next.tokens.first > 1)
            add_declaration(tidier, next);
        next = (passage){{token}, .heading = implementation};
    }
    if (implementation)
        add_passage(
            tidier,
            (passage){.heading = implementation, .comments = {done, text.end}, COMMENTS, true});
}

/* A protocol's attributes stay in front of its comment, on the line above or the same one. */
static const char *with_attributes(const rs_heading *heading, const char *limit) {
    const char *start = heading->text.start;
    while (start > limit && g_ascii_isspace(start[-1]))
        start--;
    while (start > limit && start[-1] != '\n')
        start--;
    rs_span line = {rs_skip_space(start, heading->text.start), heading->text.start};
    return heading->kind == RS_DECLARED_PROTOCOL && rs_span_starts(line, "__attribute__") &&
                   !rs_span_find(line, ";")
               ? line.start
               : heading->text.start;
}

static void cut(rs_tidier *tidier) {
    const rs_slices *slices = &tidier->input.slices;
    for (int kind = RS_CHUNK_RECORD; kind < RS_CHUNK_KINDS; kind++) {
        RS_EACH_IN (rs_chunk, chunk, slices->chunks[kind]) {
            g_hash_table_insert(tidier->chunks, (void *)chunk->brace, chunk);
            GHashTable *names =
                kind == RS_CHUNK_STRING ? tidier->names.strings : tidier->names.structs;
            if ((kind == RS_CHUNK_STRING || kind == RS_CHUNK_STRUCT) &&
                !g_hash_table_contains(names, &chunk->name))
                g_hash_table_insert(names, &chunk->name, chunk);
        }
    }
    const char *at = slices->preamble_end ? slices->preamble_end : slices->text.start;
    RS_EACH_IN (rs_heading, heading, slices->headers) {
        if (heading->forward || heading->text.start < at)
            continue;
        const char *start = heading->sdk ? heading->text.start : with_attributes(heading, at);
        cut_declarations(tidier, (rs_span){at, start}, NULL);
        /* An excerpt may lack an @end. */
        at = heading->ended   ? heading->text.end
             : heading->ivars ? heading->ivars->text.end
                              : rs_line_end((rs_span){heading->name.end, heading->text.end});
        rs_span text = {start, at};
        if (rs_is_implementation(heading))
            cut_declarations(tidier, text, heading);
        else if (!heading->sdk)
            add_passage(tidier, (passage){keep_tokens(tidier, rs_tokenize_restoring(text)),
                                          heading->ivars, heading, text, INTERFACE, true});
    }
    cut_declarations(tidier, (rs_span){at, slices->text.end}, NULL);
}

/* ---- Choosing ---- */

/* OBJC_CLASS_$_K, _OBJC_$_CATEGORY_K_$_Name; in the legacy ABI _OBJC_CLASS_K,
 * _OBJC_CATEGORY_K_Name. These name the class's other records. */
static bool is_record_of(const rs_chunk *record, const char *class_name) {
    static const char *const forms[][2] = {{"OBJC_CLASS_$_", ""},
                                           {"OBJC_METACLASS_$_", ""},
                                           {"_OBJC_CLASS_", ""},
                                           {"_OBJC_$_CATEGORY_", "_$_"},
                                           {"_OBJC_CATEGORY_", "_"}};
    for (size_t i = 0; i < G_N_ELEMENTS(forms); i++) {
        g_autofree char *name = g_strconcat(forms[i][0], class_name, forms[i][1], NULL);
        if (*forms[i][1] ? rs_span_starts(record->name, name) : rs_span_is(record->name, name))
            return true;
    }
    return false;
}

static bool is_wanted(const passage *candidate, const char *class_name) {
    if (!class_name || !candidate->wanted)
        return candidate->wanted;
    if (candidate->heading)
        return candidate->heading->kind != RS_DECLARED_PROTOCOL &&
               rs_span_is(candidate->heading->name, class_name);
    const rs_chunk *chunk = candidate->chunk;
    if (!chunk || chunk->kind == RS_CHUNK_RECORD)
        return chunk && is_record_of(chunk, class_name);
    g_autofree char *ivars = g_strconcat(class_name, "_IMPL", NULL);
    return rs_span_is(chunk->name, ivars);
}

static void keep(GPtrArray *pending, passage *chosen) {
    if (!chosen->kept)
        g_ptr_array_add(pending, chosen);
    chosen->kept = true;
}

/* The encodings of what an interface only declares follow from its types, the SDK's too. */
static void keep_named(const rs_tidier *tidier, GPtrArray *pending, const passage *user,
                       rs_span name) {
    const passages *named = rs_span_lookup(tidier->by_name, name);
    for (size_t i = 0; named && i < named->count; i++)
        if (!named->items[i]->sdk || user->sdk || user->kind == INTERFACE)
            keep(pending, named->items[i]);
}

static void choose(const rs_tidier *tidier, const char *class_name) {
    g_autoptr(GPtrArray) pending = g_ptr_array_new();
    RS_EACH (candidate, tidier->passages) {
        candidate->kept = false;
        if (is_wanted(candidate, class_name))
            keep(pending, candidate);
    }
    const passage *interface = NULL;
    bool shows_pointer_size = false;
    for (guint i = 0; i < pending->len; i++) {
        const passage *user = pending->pdata[i];
        for (const rs_lexeme *token = user->tokens.first; token < user->tokens.end; token++) {
            if (token->kind == RS_LEXEME_WORD && token[-1].mark != '.' &&
                !rs_lexeme_is(token - 1, "->"))
                keep_named(tidier, pending, user, token->text);
            shows_pointer_size |=
                token->kind == RS_LEXEME_STRING && rs_span_find(token->text, "@0:");
        }
        interface = user->kind == INTERFACE ? user : interface;
    }
    if (interface && !shows_pointer_size)
        keep_named(tidier, pending, interface, rs_span_of("NSInteger"));
}

/* ---- Writing ---- */

static void write_declaration(const rs_tidier *tidier, const passage *kept, GString *out) {
    const rs_chunk *record =
        kept->chunk && kept->chunk->kind == RS_CHUNK_RECORD ? kept->chunk : NULL;
    rs_print_tidy(out, kept->tokens, record, &tidier->names);
}

/* Its comments are the declarations, so it stays line for line. A struct of ivars makes the
 * `#ifndef _REWRITER_typedef_K` block before it needless. */
static void write_interface(const passage *kept, GString *out) {
    rs_span rest = kept->comments;
    const char *block_end = kept->chunk && *rest.start == '#'
                                ? rs_span_find((rs_span){rest.start, kept->chunk->brace}, "#endif")
                                : NULL;
    if (block_end)
        rest.start = block_end + strlen("#endif");
    for (; rest.start < rest.end; rest.start = rs_line_end(rest) + 1) {
        const char *end = rs_line_end(rest), *start = rs_skip_space(rest.start, end);
        while (end > start && g_ascii_isspace(end[-1]))
            end--;
        rs_span line = {start, end};
        bool is_marker = rs_span_starts(line, "#line") || rs_span_starts(line, "# ") ||
                         rs_span_starts(line, "#pragma");
        if (start == end || is_marker ||
            rs_span_starts(line, "extern \"C\" unsigned long OBJC_IVAR_"))
            continue;
        bool indented = start > rest.start && !strchr("/}", *start) && end[-1] != '{';
        g_string_append_printf(out, "%s%.*s\n", indented ? "    " : "", (int)(end - start), start);
    }
    if (!kept->heading->ended && kept->chunk)
        g_string_insert_c(out, (gssize)out->len - 1, ';');
}

const char *rs_tidy_file(rs_tidier *tidier, const char *class_name) {
    choose(tidier, class_name);
    g_autoptr(GString) out = g_string_new(NULL);
    g_autoptr(GString) text = g_string_new(NULL);
    bool last_was_long = false, last_was_comment = false;
    RS_EACH (kept, tidier->passages) {
        g_string_truncate(text, 0);
        if (kept->kept && kept->kind == INTERFACE)
            write_interface(kept, text);
        else if (kept->kept && kept->kind == COMMENTS)
            rs_print_tidy_comments(text, kept->comments);
        else if (kept->kept)
            write_declaration(tidier, kept, text);
        if (text->len == 0)
            continue;
        bool is_long = strchr(text->str, '\n')[1] || kept->kind == INTERFACE,
             is_end = g_str_has_prefix(text->str, "// @end");
        if (out->len > 0 && !last_was_comment && !is_end &&
            (is_long || last_was_long || kept->kind == COMMENTS))
            g_string_append_c(out, '\n');
        g_string_append(out, text->str);
        last_was_comment = kept->kind == COMMENTS && !g_str_has_suffix(text->str, "// @end\n");
        last_was_long = is_long || kept->kind == COMMENTS;
    }
    return rs_copy(tidier->problems->arena, out->str);
}

const char *rs_tidy_definition(rs_tidier *tidier, const char *name) {
    const passages *named = rs_span_lookup(tidier->by_name, rs_span_of(name));
    if (!named)
        return NULL;
    g_autoptr(GString) out = g_string_new(NULL);
    write_declaration(tidier, named->items[0], out);
    return rs_copy(tidier->problems->arena, out->str);
}

/* ---- Opening ---- */

static rs_model *refuse(const char *path, GBytes *text) {
    rs_model *refusal = text ? rs_refuse_unfit(path, text) : rs_refuse_unloaded(path, errno);
    if (refusal || rs_looks_rewritten(g_bytes_get_data(text, NULL), g_bytes_get_size(text)))
        return refusal;
    return rs_refuse(path, "not-rewriter-output",
                     "nothing in it was written by the Objective-C rewriter; make that with "
                     "`rewrite-scan rewrite X.m`");
}

rs_tidier *rs_tidier_new(const char *path, const char *text, size_t length) {
    rs_tidier *tidier = g_new0(rs_tidier, 1);
    tidier->tokens = g_array_new(false, false, sizeof(rs_lexemes));
    g_array_set_clear_func(tidier->tokens, (GDestroyNotify)rs_lexemes_clear);
    tidier->chunks = g_hash_table_new(NULL, NULL);
    tidier->by_name = rs_span_table_new(NULL);
    tidier->names = (rs_tidy_names){rs_span_table_new(NULL), rs_span_table_new(NULL)};
    tidier->text = text ? g_bytes_new(text, length) : rs_load_input(path);
    tidier->problems = refuse(path, tidier->text);
    if (tidier->problems)
        return tidier;
    const char *bytes = g_bytes_get_data(tidier->text, &length);
    tidier->input = rs_input_open(rs_input_name(path), (rs_span){bytes, bytes + length});
    tidier->problems = tidier->input.model;
    if (rs_refuse_garbled(&tidier->input))
        return tidier;
    rs_report_damage(&tidier->input);
    rs_separate_sdk(&tidier->input);
    cut(tidier);
    return tidier;
}

const rs_model *rs_tidier_problems(const rs_tidier *tidier) {
    return tidier->problems;
}

void rs_tidier_free(rs_tidier *tidier) {
    if (!tidier)
        return;
    g_array_unref(tidier->tokens);
    g_hash_table_unref(tidier->chunks);
    g_hash_table_unref(tidier->by_name);
    g_hash_table_unref(tidier->names.strings);
    g_hash_table_unref(tidier->names.structs);
    if (tidier->input.model)
        rs_input_clear(&tidier->input);
    rs_model_free(tidier->problems);
    g_bytes_unref(tidier->text);
    g_free(tidier);
}
