/* The slicer. It stops only at braces, comments, quotes, directives and `@`, and so finds the
 * chunks, headings and line markers of a file in one quick pass. */
#include "read/rewritten/text/slices.h"

#include "model/build.h"
#include "read/rewritten/text/headings.h"
#include "read/rewritten/text/heads.h"
#include "read/rewritten/text/trivia.h"

struct slicer {
    rs_slices *slices;
    const char *end;
    rs_heading_tracker headers;
    rs_chunk *open; /* the chunk whose braces are being counted */
    size_t depth;
    size_t local_struct; /* the depth of the struct inside `open` that is being read, or 0 */
    const char *after_brace;
    rs_span *gaps; /* the comments, literals and directives since then */
    size_t gap_count, gap_room;
    bool endif_missing;
    GHashTable *system_files; /* their quoted names in line markers */
};

/* The quote and the hash sign; the apostrophe and the slash; `@`; the braces, and all above them.
 */
#define IS_NOTABLE(c) ((((c) | 1) == '#') | (((c) | 8) == '/') | ((c) == '@') | ((c) >= '{'))
#define ARE_NOTABLE(at) IS_NOTABLE(rs_vector_at(at))

static const char *next_notable(const char *at, const char *end) {
    enum { READ_AHEAD = 2048 }; /* the processor itself stops at the end of each page */
    for (; end - at >= RS_STRIDE; at += RS_STRIDE) {
        __builtin_prefetch(at + MIN(end - at, READ_AHEAD));
        uint64_t notable = RS_STRIDE_BITS(ARE_NOTABLE, at);
        if (notable)
            return at + __builtin_ctzll(notable);
    }
    while (at < end && !IS_NOTABLE((unsigned char)*at))
        at++;
    return at;
}

static const char *skip_gap(struct slicer *slicer, const char *start, const char *end) {
    if (slicer->gap_count == slicer->gap_room) {
        slicer->gap_room = MAX(64, slicer->gap_room * 2);
        slicer->gaps = g_renew(rs_span, slicer->gaps, slicer->gap_room);
    }
    slicer->gaps[slicer->gap_count++] = (rs_span){start, end};
    return end;
}

static const char *skip_disabled(struct slicer *slicer, const char *start, const char *end) {
    rs_span span = {start, end};
    g_ptr_array_add(slicer->slices->disabled, RS_COPY(slicer->slices->memory, &span));
    return skip_gap(slicer, start, end);
}

/* ---- Line markers ---- */

/* # 12 "file.m" 1 3    or    #line 12 "file.m" */
static void add_marker(struct slicer *slicer, rs_span line, rs_span number) {
    const char *quote = rs_skip_blanks(number.end, line.end);
    if (quote == line.end || *quote != '"' || rs_span_length(number) > strlen("999999999"))
        return;
    rs_marker marker = {.at = line.end,
                        .file = {quote, rs_literal_end((rs_span){quote, line.end})}};
    for (const char *digit = number.start; digit < number.end && g_ascii_isdigit(*digit); digit++)
        marker.line = marker.line * 10 + (uint32_t)(*digit - '0');
    rs_marker *added = RS_COPY(slicer->slices->memory, &marker);
    if (rs_span_find((rs_span){marker.file.end, line.end}, "3"))
        g_hash_table_add(slicer->system_files, &added->file);
    added->system =
        rs_span_lookup(slicer->system_files, marker.file) != NULL; /* #line has no flag */
    g_ptr_array_add(slicer->slices->markers, added);
}

static void lose_line_count(struct slicer *slicer, const char *at) {
    GPtrArray *markers = slicer->slices->markers;
    const rs_marker *last = markers->len ? markers->pdata[markers->len - 1] : NULL;
    if (!last || !last->line)
        return;
    rs_marker lost = {at, last->file, 0, last->system};
    g_ptr_array_add(markers, RS_COPY(slicer->slices->memory, &lost));
}

/* ---- Braces ---- */

static void close_chunk(struct slicer *slicer, const char *end, bool closed) {
    if (!slicer->open)
        return;
    slicer->open->text.end = end;
    slicer->open->closed = closed;
    slicer->open = NULL;
    slicer->depth = slicer->local_struct = 0;
}

/* Whether `chunk` shows that the open one was never closed. */
static bool interrupts(const struct slicer *slicer, const rs_chunk *chunk, bool typed) {
    if (chunk->kind == RS_CHUNK_RECORD || chunk->kind == RS_CHUNK_STRING || rs_is_generated(chunk))
        return chunk->kind != RS_CHUNK_STRUCT || !rs_span_ends(chunk->name, "_IMPL");
    return typed && slicer->open->kind != RS_CHUNK_STRUCT && !slicer->local_struct;
}

static void add_stray(struct slicer *slicer, const char *brace) {
    enum { LONGEST_HEAD = 300 };
    const char *floor = brace - MIN(brace - slicer->after_brace, LONGEST_HEAD);
    rs_span line = {brace, brace};
    while (line.start > floor && g_ascii_isspace(line.start[-1]))
        line.start--;
    while (line.start > floor && line.start[-1] != '\n')
        line.start--;
    g_ptr_array_add(slicer->slices->strays, RS_COPY(slicer->slices->memory, &line));
}

static void open_brace(struct slicer *slicer, const char *at) {
    bool typed;
    rs_chunk chunk =
        rs_read_head((rs_span){slicer->after_brace, at}, slicer->gaps, slicer->gap_count, &typed);
    if (chunk.kind == RS_CHUNK_NONE && !slicer->open && slicer->headers.implementation) {
        rs_span head = rs_without_leftover((rs_span){slicer->after_brace, at});
        size_t gaps = slicer->gap_count;
        while (gaps && slicer->gaps[gaps - 1].end > head.end)
            gaps--;
        chunk = rs_read_head(head, slicer->gaps, gaps, &typed);
        chunk.brace = at;
    }
    if (slicer->open && !interrupts(slicer, &chunk, typed)) {
        if (++slicer->depth > RS_MAX_DEPTH && !slicer->slices->too_deep)
            slicer->slices->too_deep = at;
        if (chunk.kind == RS_CHUNK_STRUCT && !slicer->local_struct)
            slicer->local_struct = slicer->depth;
        return;
    }
    /* Other braces at file scope are not counted: extern "C", a namespace, prose. */
    if (chunk.kind == RS_CHUNK_NONE) {
        add_stray(slicer, at);
        return;
    }
    close_chunk(slicer, chunk.text.start, false);
    slicer->open = RS_COPY(slicer->slices->memory, &chunk);
    slicer->depth = 1;
    g_ptr_array_add(slicer->slices->chunks[chunk.kind], slicer->open);
    if (chunk.kind == RS_CHUNK_STRUCT && rs_span_length(chunk.name))
        rs_offer_ivars(&slicer->headers, slicer->open);
    if (chunk.kind == RS_CHUNK_FUNCTION || rs_is_generated(&chunk))
        lose_line_count(slicer, at);
}

static void close_brace(struct slicer *slicer, const char *at) {
    if (slicer->local_struct == slicer->depth)
        slicer->local_struct = 0;
    if (slicer->open && --slicer->depth == 0)
        close_chunk(slicer, at + 1, true);
}

/* ---- Source ---- */

/* @interface K :    @implementation K (    @protocol P <    but not `@protocol P;`, nor prose. */
static bool opens_source(rs_span keyword, const char *end) {
    if (!rs_span_among(keyword, "interface implementation protocol"))
        return false;
    rs_span name = rs_word_at(rs_skip_blanks(keyword.end, end), end);
    const char *next = rs_skip_blanks(name.end, end);
    return rs_span_length(name) && next < end && strchr(":({<@/-+\r\n", *next);
}

/* From an `@` outside any comment up to its `@end`. */
static const char *source(struct slicer *slicer, const char *start) {
    rs_span keyword = rs_word_at(start + 1, slicer->end), text = {start, NULL};
    if (!opens_source(keyword, slicer->end))
        return keyword.end;
    for (const char *at = keyword.end; (at = memchr(at, '@', (size_t)(slicer->end - at)));) {
        rs_span word = rs_word_at(at + 1, slicer->end), before = {start, at};
        if (opens_source(word, slicer->end) && !rs_span_ends(before, "//"))
            break;
        if (rs_span_is(word, "end") && !rs_span_ends(before, "//") &&
            !rs_span_ends(before, "// ") && !rs_span_ends(before, "/* ")) {
            text.end = word.end;
            break;
        }
        at = word.end;
    }
    if (!text.end || rs_holds_rewriting(text) || rs_span_find(text, "_IVARS;"))
        return keyword.end;
    close_chunk(slicer, start, false);
    g_ptr_array_add(slicer->slices->sources, RS_COPY(slicer->slices->memory, &text));
    return skip_gap(slicer, start, text.end);
}

/* ---- Comments and directives ---- */

static void open_commented(struct slicer *slicer, const char *start, rs_span keyword) {
    bool in_record = slicer->open && slicer->open->kind == RS_CHUNK_RECORD;
    if (!in_record && rs_open_commented(&slicer->headers, start, keyword) && slicer->open &&
        slicer->open->kind == RS_CHUNK_FUNCTION && !rs_span_is(keyword, "protocol"))
        close_chunk(slicer, start, false);
}

static const char *block_comment(struct slicer *slicer, const char *at) {
    const char *end = rs_block_comment_end((rs_span){at, slicer->end});
    if (!end) {
        slicer->slices->open_comment = at;
        end = slicer->end;
    }
    bool doubled = rs_span_starts((rs_span){at, end}, "/**");
    const char *first = rs_skip_space(at + (doubled ? 3 : 2), end);
    if (doubled) {
        rs_span keyword = rs_word_at(first, end);
        bool kept = rs_span_ends((rs_span){first, end}, "**/") || slicer->slices->open_comment;
        if (kept && rs_span_among(keyword, "interface implementation"))
            open_commented(slicer, at, keyword);
    } else if (rs_span_starts((rs_span){first, end}, "@end") &&
               rs_skip_space(first + strlen("@end"), end) + strlen("*/") == end) {
        rs_end_interface(&slicer->headers, end);
        lose_line_count(slicer, end);
        return end;
    }
    return skip_disabled(slicer, at, end);
}

/* Where line breaks were lost, one of the rewriter's comments or directives swallows the code. */
static void note_joined(struct slicer *slicer, rs_span line) {
    static const char *const starts[] = {"// &OBJC_",
                                         "// bound by",
                                         "// by ref",
                                         "// @implementation",
                                         "// (void *)&_objc_empty",
                                         "#ifndef __OBJC2__",
                                         "#ifndef _REWRITER_typedef_"};
    const char *close = slicer->open ? rs_span_find(line, "};") : NULL;
    if (close && rs_span_find((rs_span){close, line.end}, "struct ") &&
        !slicer->slices->joined_line)
        slicer->slices->joined_line = line.start;
    for (size_t i = 0; i < G_N_ELEMENTS(starts) && !slicer->slices->joined_line; i++)
        if (rs_span_starts(line, starts[i]) && (rs_span_find(line, *line.start == '#'    ? "#define"
                                                                   : starts[i][3] == '@' ? "_cmd"
                                                                                         : "}")))
            slicer->slices->joined_line = line.start;
}

/* One line may hold several declarations, each behind slashes of its own, and an `@end`. */
static const char *line_comment(struct slicer *slicer, const char *start) {
    const char *end = rs_line_end((rs_span){start, slicer->end});
    if (slicer->open || rs_span_starts((rs_span){start, end}, "// @impl"))
        note_joined(slicer, (rs_span){start, end});
    for (const char *at = start; at && at < end; at = memchr(at, '/', (size_t)(end - at))) {
        rs_span rest = {at, end};
        if (rs_span_starts(rest, "// - (") || rs_span_starts(rest, "// @property")) {
            at += strlen("// "); /* the commonest, and of no interest here */
            continue;
        }
        const char *declaration =
            rs_span_starts(rest, "//") ? rs_commented_declaration(rest) : NULL;
        if (declaration) {
            rs_span keyword = rs_word_at(declaration + 1, *declaration == '@' ? end : declaration);
            if (rs_span_is(keyword, "end")) {
                rs_end_implementation(&slicer->headers, keyword.end);
                return skip_gap(slicer, start, keyword.end); /* code may follow */
            }
            if (rs_span_is(keyword, "interface") || rs_span_is(keyword, "implementation") ||
                rs_span_is(keyword, "protocol"))
                open_commented(slicer, at, keyword);
            at = declaration;
        } else if (rs_span_starts(rest, "/* @end */")) {
            at += strlen("/* @end */");
            rs_end_interface(&slicer->headers, at);
            lose_line_count(slicer, at);
        } else if (rs_span_starts(rest, "/** i")) {
            skip_gap(slicer, start, at);
            return block_comment(slicer, at);
        } else if (rs_span_starts(rest, "//")) {
            break;
        } else {
            at++;
        }
    }
    return skip_gap(slicer, start, end);
}

static const char *directive(struct slicer *slicer, const char *at) {
    rs_span rest = {at, slicer->end};
    rs_span name = rs_directive_name(rest);
    rs_span line = {at, rs_directive_end(rest)};
    const char *after = rs_skip_blanks(name.end, line.end);
    if (rs_span_is(name, "ifndef")) {
        static const char guard[] = "_REWRITER_typedef_";
        rs_span operand = rs_word_at(after, line.end);
        if (rs_skip_space(operand.end, line.end) < line.end)
            note_joined(slicer, line);
        if (rs_span_starts(operand, guard) && rs_span_length(operand) > strlen(guard)) {
            lose_line_count(slicer, at);
            rs_open_typedef_block(&slicer->headers, at,
                                  (rs_span){operand.start + strlen(guard), operand.end});
        }
        slicer->slices->modern_preamble |= rs_span_is(operand, "__OBJC2__");
    } else if (rs_span_is(name, "define")) {
        if (!slicer->slices->headers->len &&
            rs_span_among(rs_word_at(after, line.end), "__OBJC_RW_DLLIMPORT __OFFSETOFIVAR__"))
            slicer->slices->preamble_end = line.end;
    } else if (rs_span_is(name, "line")) {
        add_marker(slicer, line, rs_word_at(after, line.end));
    } else if (rs_span_length(name) && g_ascii_isdigit(*name.start)) {
        add_marker(slicer, line, name);
    } else if (!slicer->endif_missing && rs_disables_code(rest)) {
        const char *end = rs_disabled_code_end(rest);
        lose_line_count(slicer, line.end);
        if (end)
            return skip_disabled(slicer, at, end);
        slicer->endif_missing = true;
    }
    return skip_gap(slicer, at, line.end);
}

static const char *step(struct slicer *slicer, const char *at) {
    rs_span rest = {at, slicer->end};
    switch (*at) {
    case '/':
        return rs_span_starts(rest, "//")   ? line_comment(slicer, at)
               : rs_span_starts(rest, "/*") ? block_comment(slicer, at)
                                            : at + 1;
    case '#':
        return rs_starts_line(slicer->slices->text.start, at) ? directive(slicer, at) : at + 1;
    case '{':
        open_brace(slicer, at);
        break;
    case '}':
        close_brace(slicer, at);
        break;
    case '"':
    case '\'':
        return skip_gap(slicer, at, rs_literal_end(rest));
    case '@':
        return source(slicer, at);
    case '~':
        if (!rs_span_starts(rest, RS_FENCE) || !rs_starts_line(slicer->slices->text.start, at))
            return at + 1;
        close_chunk(slicer, at, false);
        break;
    default:
        slicer->slices->has_foreign_letter |= (unsigned char)*at >= 0x80;
        return at + 1;
    }
    slicer->gap_count = 0;
    slicer->after_brace = at + 1;
    return at + 1;
}

static rs_slices slice(rs_span text) {
    rs_slices slices = {.text = text,
                        .headers = g_ptr_array_new(),
                        .classes = rs_span_table_new(NULL),
                        .protocols = rs_span_table_new(NULL),
                        .markers = g_ptr_array_new(),
                        .disabled = g_ptr_array_new(),
                        .sources = g_ptr_array_new(),
                        .strays = g_ptr_array_new(),
                        .memory = rs_arena_new()};
    for (int kind = 0; kind < RS_CHUNK_KINDS; kind++)
        slices.chunks[kind] = g_ptr_array_new();
    g_autoptr(GHashTable) system_files = rs_span_table_new(NULL);
    struct slicer slicer = {.slices = &slices,
                            .end = text.end,
                            .headers = {.slices = &slices, .last_end = text.start},
                            .after_brace = text.start,
                            .system_files = system_files};
    for (const char *at = text.start; (at = next_notable(at, text.end)) < text.end;)
        at = step(&slicer, at);
    close_chunk(&slicer, text.end, false);
    rs_finish_headings(&slicer.headers);
    slices.tail = (rs_span){slicer.after_brace, text.end};
    g_free(slicer.gaps);
    return slices;
}

static bool starts_as_written(rs_span text) {
    enum { PREAMBLE_LENGTH = 8000 };
    text.end = text.start + MIN(rs_span_length(text), PREAMBLE_LENGTH);
    return rs_span_starts(text, "#ifndef __OBJC2__") && rs_span_find(text, "extern \"C\"");
}

static bool has_been_retyped(const rs_slices *slices) {
    RS_EACH_IN (rs_chunk, record, slices->chunks[RS_CHUNK_RECORD])
        if (rs_span_find(record->text, "&amp;"))
            return true;
    return slices->has_foreign_letter || slices->open_comment;
}

rs_slices rs_slice(rs_span text) {
    rs_spellings spellings = {text};
    /* A file straight from the rewriter is megabytes long, and has nothing to respell. */
    if (starts_as_written(text)) {
        rs_slices slices = slice(text);
        slices.spellings = spellings;
        if (!has_been_retyped(&slices))
            return slices;
        rs_slices_clear(&slices);
    }
    rs_slices slices = slice(rs_respell(&spellings));
    slices.spellings = spellings;
    return slices;
}

void rs_slices_clear(rs_slices *slices) {
    rs_spellings_clear(&slices->spellings);
    g_ptr_array_unref(slices->strays);
    for (int kind = 0; kind < RS_CHUNK_KINDS; kind++)
        g_ptr_array_unref(slices->chunks[kind]);
    g_ptr_array_unref(slices->headers);
    g_hash_table_unref(slices->classes);
    g_hash_table_unref(slices->protocols);
    g_ptr_array_unref(slices->markers);
    g_ptr_array_unref(slices->disabled);
    g_ptr_array_unref(slices->sources);
    rs_arena_free(slices->memory);
}
