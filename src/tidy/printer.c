/* First some tokens are marked to be left out; then the rest is printed, a statement on each line.
 * A cast goes only where the value is the same without it. */
#include "tidy/printer.h"

#include "read/rewritten/text/declarators.h"

enum { INDENT = 4 };

typedef enum {
    STATEMENTS, /* or the fields of a struct */
    CELLS,      /* a record's: one on each line */
    ROWS,       /* a table's, likewise */
    INLINE
} brace_style;

typedef struct {
    GString *out;
    rs_run all;
    const rs_tidy_names *names;
    bool is_record;
    bool *ends_cast;   /* for each token */
    bool *omitted;     /* for each token */
    GPtrArray *fields; /* the record's names for its cells, as lexemes */
    GArray *styles;    /* of the open braces; INLINE stands for a round bracket too */
    unsigned depth, cells;
    bool space_due, break_due;
} printer;

/* ---- What is left out ---- */

static void omit(const printer *p, const rs_lexeme *first, const rs_lexeme *end) {
    for (; first < end && first < p->all.end; first++)
        p->omitted[first - p->all.first] = true;
}

static bool is_omitted(const printer *p, const rs_lexeme *token) {
    return token >= p->all.first && token < p->all.end && p->omitted[token - p->all.first];
}

static bool opens(const printer *p, const rs_lexeme *token, char mark) {
    return token < p->all.end && token->mark == mark && token->partner > token &&
           token->partner < p->all.end;
}

static bool is_keyword(const rs_lexeme *token) {
    return rs_lexeme_among(token, "return else do case throw");
}

/* Whether a round bracket that follows `token` holds arguments or a condition. */
static bool takes_arguments(const printer *p, const rs_lexeme *token) {
    return token >= p->all.first &&
           ((token->kind == RS_LEXEME_WORD && !is_keyword(token)) || token->mark == ']' ||
            (token->mark == ')' && !is_omitted(p, token) && !p->ends_cast[token - p->all.first]));
}

/* (R (*)(id, SEL)) */
static bool names_function_pointer(rs_run type) {
    for (const rs_lexeme *token = type.first; token < type.end; token++)
        if (token > type.first && (rs_match(token, "( * ) (") || rs_match(token, "( * ( * ) (") ||
                                   rs_match(token, "( ^ ) (")))
            return true;
    return false;
}

/* By its shape alone: words, stars and what stands in <>. */
static bool is_cast(const printer *p, const rs_lexeme *open) {
    if (!opens(p, open, '(') || open[1].kind != RS_LEXEME_WORD || takes_arguments(p, open - 1))
        return false;
    rs_run type = rs_inside(open);
    const rs_lexeme *next = open->partner + 1;
    bool is_pointer =
        type.end[-1].mark == '*' ||
        rs_lexeme_among(type.end - 1, "id Class SEL __strong __weak _Nullable _Nonnull");
    if (type.first[1].mark != ')' && names_function_pointer(type) &&
        !rs_lexeme_is(type.first, "sizeof"))
        return type.end[-1].mark == ')' || type.end[-1].kind == RS_LEXEME_WORD;
    for (const rs_lexeme *token = type.first; token < type.end; token++)
        if (token->kind != RS_LEXEME_WORD &&
            !(token->mark && strchr(is_pointer ? "*<>,:" : ":", token->mark)))
            return false;
    return is_pointer || (next->kind != RS_LEXEME_MARK && next < p->all.end) || next->mark == '(';
}

/* Past one operand: `&x`, `f(a)->b[2]`, `(a + b)`. */
static const rs_lexeme *past_operand(const printer *p, const rs_lexeme *token) {
    while (token < p->all.end && token->mark && strchr("&*-!", token->mark))
        token++;
    if (token >= p->all.end)
        return p->all.end;
    for (token = rs_lexeme_after(token); token < p->all.end; token = rs_lexeme_after(token)) {
        bool goes_on = token->kind != RS_LEXEME_MARK ||
                       (token->mark && strchr("([{", token->mark)) ||
                       (token->mark == '&' && token[-1].mark == ')');
        if (token->mark == '.' || rs_lexeme_is(token, "->"))
            token++;
        else if (!goes_on)
            break;
    }
    return MIN(token, p->all.end);
}

static bool ends_item(const rs_lexeme *token) {
    return token->mark && strchr(",;)}", token->mark);
}

/* The last token before this one that is printed. */
static const rs_lexeme *shown_before(const printer *p, const rs_lexeme *token) {
    for (token--; is_omitted(p, token);)
        token--;
    return token;
}

/* `((R (*)(id, SEL))(void *)objc_msgSend)(` or `objc_msgSend(`. */
static bool holds_send_arguments(const rs_lexeme *open) {
    const rs_lexeme *name = open[-1].mark == ')' ? open - 2 : open - 1;
    return name->kind == RS_LEXEME_WORD && rs_span_starts(name->text, "objc_msgSend");
}

/* `around` is the bracket that the cast stands in, or NULL. */
static bool is_clutter(const printer *p, const rs_lexeme *cast, const rs_lexeme *around) {
    rs_run type = rs_inside(cast);
    const rs_lexeme *operand = cast->partner + 1, *before = shown_before(p, cast);
    if (p->is_record || names_function_pointer(type) || rs_match(type.first, "__block_impl *") ||
        rs_match(type.first, "id )") ||
        (operand->mark == '&' && rs_span_lookup(p->names->strings, operand[1].text)))
        return true;
    if (operand->mark == '(' && operand->partner &&
        rs_span_same(rs_run_span(type), rs_run_span(rs_inside(operand))))
        return true; /* the same cast twice */
    if (before < p->all.first || !(before->mark && strchr("(,={", before->mark)) ||
        !ends_item(past_operand(p, operand)))
        return false;
    bool in_parentheses =
        before == around && before->mark == '(' && !takes_arguments(p, shown_before(p, around));
    if (in_parentheses) /* as in `((struct S *)p)->x`, it may give the type its use */
        return rs_match(type.first, "void * )");
    return type.end[-1].mark == '*' || rs_match(type.first, "Class )") ||
           (around && holds_send_arguments(around));
}

/* Those that were there only for a cast. */
static void omit_parentheses(const printer *p, const rs_lexeme *open) {
    const rs_lexeme *first = open + 1, *before = shown_before(p, open);
    while (is_omitted(p, first))
        first++;
    bool whole_item = before->mark && strchr("(,={", before->mark) && ends_item(open->partner + 1);
    bool held_cast = first > open + 1 ||
                     (rs_match(open->partner - 2, "-> FuncPtr") && open->partner[1].mark == '(');
    if (!held_cast || takes_arguments(p, before) || past_operand(p, first) != open->partner ||
        (first->kind != RS_LEXEME_WORD && !whole_item))
        return;
    omit(p, open, open + 1);
    omit(p, open->partner, open->partner + 1);
}

/* `used`, `section` and the like say how it is linked, not what it is. */
static const rs_lexeme *past_linking_words(const rs_lexeme *token) {
    const rs_lexeme *end = rs_match(token, "__declspec %(");
    if (!end && rs_match(token, "__attribute__ ( (") &&
        rs_lexeme_among(token + 3, "used section __blocks__ visibility unused"))
        end = rs_lexeme_after(token + 1);
    return end ? end : rs_match(token, "extern %s");
}

static void mark_clutter(const printer *p) {
    g_autoptr(GPtrArray) brackets = g_ptr_array_new();
    for (const rs_lexeme *token = p->all.first; token < p->all.end; token++) {
        const rs_lexeme *around = brackets->len ? brackets->pdata[brackets->len - 1] : NULL;
        const rs_lexeme *end = past_linking_words(token);
        if (!end && is_cast(p, token)) {
            p->ends_cast[token->partner - p->all.first] = true;
            end = is_clutter(p, token, around) ? token->partner + 1 : NULL;
        }
        if (end) {
            omit(p, token, end);
            token = end - 1;
        } else if (around && token == around->partner) {
            g_ptr_array_set_size(brackets, (int)brackets->len - 1);
            if (token->mark == ')')
                omit_parentheses(p, around);
        } else if (token->partner > token) {
            g_ptr_array_add(brackets, (void *)token);
        }
    }
}

/* ---- Printing ---- */

static void put(printer *p, rs_span text) {
    if (p->break_due)
        g_string_append_printf(p->out, "\n%*s", (int)MIN(p->depth, 16) * INDENT, "");
    else if (p->space_due && p->out->len > 0 && !strchr("\n({ ", p->out->str[p->out->len - 1]))
        g_string_append_c(p->out, ' ');
    g_string_append_len(p->out, text.start, (gssize)rs_span_length(text));
    p->space_due = p->break_due = false;
}

/* The next comment in `gap`, which moves past it; or an empty span. Directives are passed over. */
static rs_span take_comment(rs_span *gap) {
    for (const char *at = gap->start; at + 1 < gap->end; at++) {
        if (*at == '#') {
            at = rs_line_end((rs_span){at, gap->end}) - 1;
        } else if (at[0] == '/' && (at[1] == '/' || at[1] == '*')) {
            const char *close =
                at[1] == '*' ? rs_span_find((rs_span){at + 2, gap->end}, "*/") : NULL;
            gap->start = close ? close + 2 : rs_line_end((rs_span){at, gap->end});
            rs_span comment = {at, gap->start};
            while (g_ascii_isspace(comment.end[-1]))
                comment.end--;
            return comment;
        }
    }
    return (rs_span){0};
}

void rs_print_tidy_comments(GString *out, rs_span gap) {
    for (rs_span comment; (comment = take_comment(&gap)).start;)
        g_string_append_c(g_string_append_len(out, comment.start, (gssize)rs_span_length(comment)),
                          '\n');
}

/* One that ended a line still does. */
static void put_comments(printer *p, rs_span gap) {
    for (rs_span rest = gap, comment; (comment = take_comment(&rest)).start;) {
        bool break_due = p->break_due,
             own_line = memchr(gap.start, '\n', (size_t)(comment.start - gap.start)) ||
                        comment.start[1] == '*';
        p->break_due &= own_line;
        p->space_due = true;
        put(p, comment);
        p->break_due = comment.start[1] == '/' || (break_due && !own_line);
        p->space_due = true;
    }
}

/* The third cell of {__CFConstantStringClassReference, 0x000007c8, "text", 4}. */
static bool put_constant_string(printer *p, const rs_chunk *string) {
    g_auto(rs_lexemes) cells = rs_tokenize_inside(string);
    const rs_lexeme *literal = cells.all.first;
    while (literal < cells.all.end && literal->kind != RS_LEXEME_STRING)
        literal++;
    if (literal == cells.all.end)
        return false;
    g_autofree char *value = rs_string_value(literal->text);
    char as_they_are[129] = {0};
    for (int i = 0; i < 128 && g_utf8_validate(value, -1, NULL); i++)
        as_they_are[i] = (char)(0x80 + i);
    g_autofree char *escaped = g_strescape(value, as_they_are);
    g_autofree char *text = g_strconcat("@\"", escaped, "\"", NULL);
    put(p, rs_span_of(text));
    return true;
}

static brace_style innermost(const printer *p) {
    return p->styles->len ? g_array_index(p->styles, brace_style, p->styles->len - 1) : STATEMENTS;
}

/* static int _I_K_age(K * self, SEL _cmd) { return (*(int *)((char *)self + OBJC_IVAR_$_K$_age)); }
 */
static bool is_accessor_body(const printer *p, const rs_lexeme *brace) {
    if (!brace->partner || brace->partner + 1 != p->all.end || brace[-1].mark != ')')
        return false;
    rs_span body = {brace->text.start, brace->partner->text.end};
    return !memchr(body.start, '\n', (size_t)(brace[1].text.start - body.start)) &&
           (rs_span_find(body, "OBJC_IVAR_$_") || rs_span_find(body, "__OFFSETOFIVAR__"));
}

static brace_style style_of(const printer *p, const rs_lexeme *brace) {
    if (brace->mark != '{' || brace[1].mark == '}')
        return INLINE;
    if (p->is_record && brace[-1].mark == '=')
        return CELLS;
    if (innermost(p) == CELLS)
        return brace[1].mark == '{' && brace[1].partner && brace[1].partner[1].mark == ',' ? ROWS
                                                                                           : INLINE;
    rs_run inside = brace->partner ? rs_inside(brace) : p->all;
    /* A synthesized accessor is told by its first statement being on its brace's line. */
    if (is_accessor_body(p, brace))
        return INLINE;
    bool has_statement =
        rs_run_find(inside, ';') < inside.end ||
        (inside.end[-1].mark == '}' && brace[-1].mark != '=' && innermost(p) == STATEMENTS);
    return has_statement ? STATEMENTS : INLINE;
}

static void put_field_name(printer *p) {
    if (p->cells >= p->fields->len)
        return;
    const rs_lexeme *name = p->fields->pdata[p->cells++];
    g_autofree char *label =
        g_strdup_printf("/* %.*s */", (int)rs_span_length(name->text), name->text.start);
    put(p, rs_span_of(label));
    p->space_due = true;
}

static void put_token(printer *p, const rs_lexeme *token) {
    brace_style style = innermost(p);
    bool closes = token->partner && token->partner < token && token->partner >= p->all.first;
    if (closes) {
        g_array_set_size(p->styles, p->styles->len - 1);
        p->depth -= style != INLINE;
        p->break_due |= style != INLINE;
        p->space_due = token[-1].mark == ';';
    } else if (token->mark == '{' && style_of(p, token) != INLINE) {
        p->space_due = true;
    }
    p->space_due &= token->mark != ',' && token->mark != ';';
    put(p, token->text);
    if (token->partner > token) {
        brace_style opened = style_of(p, token);
        g_array_append_val(p->styles, opened);
        p->depth += opened != INLINE;
        p->break_due = opened != INLINE;
        if (opened == INLINE && is_accessor_body(p, token))
            g_string_append_c(p->out, ' ');
    } else if (token->mark == ',' || token->mark == ';') {
        p->space_due = true;
        p->break_due = token->mark == ';' ? style == STATEMENTS : style == CELLS || style == ROWS;
    } else if (closes && style == STATEMENTS) {
        /* `} else`, `} while`, `};` and `} name =` go on. */
        const rs_lexeme *opener = token->partner - 1;
        bool declares = opener->mark != ')' && (rs_lexeme_among(opener, "struct union") ||
                                                rs_lexeme_among(opener - 1, "struct union"));
        p->break_due = !declares && !ends_item(token + 1) &&
                       !rs_lexeme_among(token + 1, "else catch") && !rs_lexeme_is(opener, "do");
        p->space_due = true;
    }
}

/* ---- Records ---- */

static void list_fields(GPtrArray *fields, rs_run members) {
    for (rs_run member; rs_run_take(&members, ';', &member);) {
        const rs_lexeme *name = rs_declared_name(member, false);
        if (name)
            g_ptr_array_add(fields, (void *)name);
    }
}

/* static struct / *_method_list_t* / { FIELDS } NAME: the comment becomes the type's name. Gives
 * the token to go on from. */
static const rs_lexeme *put_list_type(printer *p) {
    const rs_lexeme *keyword = p->all.first + rs_lexeme_is(p->all.first, "static");
    if (!rs_lexeme_is(keyword, "struct") || !opens(p, keyword + 1, '{'))
        return p->all.first;
    rs_span comment = take_comment(&(rs_span){keyword->text.end, keyword[1].text.start});
    if (!rs_span_starts(comment, "/*_") || !rs_span_ends(comment, "*/"))
        return p->all.first;
    list_fields(p->fields, rs_inside(keyword + 1));
    put(p, rs_span_of("static struct "));
    put(p, (rs_span){comment.start + 2, comment.end - 2});
    p->space_due = true;
    return keyword[1].partner + 1;
}

void rs_print_tidy(GString *out, rs_run declaration, const rs_chunk *record,
                   const rs_tidy_names *names) {
    g_autoptr(rs_arena) scratch = rs_arena_new();
    size_t count = (size_t)(declaration.end - declaration.first);
    bool *omitted = rs_alloc(scratch, count), *ends_cast = rs_alloc(scratch, count);
    g_autoptr(GPtrArray) fields = g_ptr_array_new();
    g_autoptr(GArray) styles = g_array_new(false, false, sizeof(brace_style));
    printer p = {out, declaration, names, record != NULL, ends_cast, omitted, fields, styles};
    mark_clutter(&p);
    g_auto(rs_lexemes) type =
        rs_tokenize_inside(record ? rs_span_lookup(names->structs, record->type) : NULL);
    const rs_lexeme *start = record ? put_list_type(&p) : declaration.first;
    if (fields->len == 0 && record && record->text.start[rs_span_length(record->name) + 1] != '[')
        list_fields(fields, type.all);

    bool cell_due = false;
    for (const rs_lexeme *token = start; token < declaration.end; token++) {
        if (token > start)
            put_comments(&p, (rs_span){token[-1].text.end, token->text.start});
        p.space_due |= token->spaced && token > declaration.first &&
                       !(is_omitted(&p, token - 1) && token[-1].mark == ')' && token[-1].partner &&
                         token[-1].partner[-1].kind != RS_LEXEME_WORD);
        if (is_omitted(&p, token))
            continue;
        if (cell_due && token->mark != '}')
            put_field_name(&p);
        const rs_chunk *string =
            token->mark == '&' ? rs_span_lookup(names->strings, token[1].text) : NULL;
        if (string && put_constant_string(&p, string))
            token++;
        else
            put_token(&p, token);
        cell_due = innermost(&p) == CELLS && (token->mark == '{' || token->mark == ',');
    }
    g_string_append_c(out, '\n');
}
