/* The tokenizer. It reads a short stretch of the input: code, the Objective-C that the rewriter
 * commented out, or the inside of a struct or a record, where authors write notes. */
#include "read/rewritten/text/lexemes.h"

#include "model/build.h"
#include "read/rewritten/text/trivia.h"

enum { PADDING = 4 };

enum subject { CODE, COMMENTED_SOURCE, FIELDS, CELLS };

struct lexer {
    rs_span text;
    const char *at;
    GArray *tokens;
    rs_lexeme next; /* gathers the flags of the token to come */
    enum subject subject;
    bool in_kept_comment; /* a block comment that holds Objective-C */
    bool endif_missing;
    const char *line_end; /* of the last line comment */
    const char *code_end; /* no note starts before this */
    size_t parentheses;   /* how many are open */
    const char *elided;
};

static void emit(struct lexer *lexer, rs_lexeme_kind kind, const char *end, char mark) {
    lexer->next.text = (rs_span){lexer->at, end};
    lexer->next.kind = kind;
    lexer->next.mark = mark;
    g_array_append_val(lexer->tokens, lexer->next);
    lexer->next = (rs_lexeme){0};
    lexer->at = end;
}

static void skip_to(struct lexer *lexer, const char *at) {
    lexer->at = at ? at : lexer->text.end;
    lexer->next.spaced = true;
}

static void uncomment_at(struct lexer *lexer, const char *at) {
    skip_to(lexer, at);
    lexer->next.uncommented = true;
}

static void line_comment(struct lexer *lexer, rs_span rest) {
    if (lexer->line_end <= rest.start)
        lexer->line_end = rs_line_end(rest);
    rs_span line = {rest.start, lexer->line_end};
    const char *declaration =
        lexer->subject == COMMENTED_SOURCE ? rs_commented_declaration(line) : NULL;
    /* A method is commented this way only if it fits the line; "// - see below" is a note. */
    if (declaration && (*declaration == '@' || rs_span_find((rs_span){declaration, line.end}, ";")))
        uncomment_at(lexer, declaration);
    else
        skip_to(lexer, line.end);
}

/* In C declarations, the rewriter puts the <P> of id<P> into a comment. */
static bool holds_protocols(rs_span rest) {
    const char *end = rs_span_starts(rest, "/*<") ? rs_block_comment_end(rest) : NULL;
    return end && end[-3] == '>';
}

static void block_comment(struct lexer *lexer, rs_span rest) {
    if (lexer->subject == COMMENTED_SOURCE && !lexer->in_kept_comment) {
        if (holds_protocols(rest)) {
            lexer->in_kept_comment = true;
            lexer->at += 2;
            return;
        }
        bool doubled = rs_span_starts(rest, "/**");
        const char *first = rs_skip_space(rest.start + (doubled ? 3 : 2), rest.end);
        bool at_sign = first < rest.end && *first == '@';
        rs_span word = rs_word_at(first + at_sign, rest.end);
        if (doubled ? !at_sign && rs_span_among(word, "interface implementation")
                    : at_sign && rs_span_among(word, "end optional required")) {
            lexer->in_kept_comment = true;
            uncomment_at(lexer, first);
            return;
        }
    }
    skip_to(lexer, rs_block_comment_end(rest));
}

static void directive(struct lexer *lexer, rs_span rest) {
    if (rs_disables_code(rest)) {
        const char *next = rs_skip_space(rs_line_end(rest), rest.end);
        if (lexer->subject == COMMENTED_SOURCE && next < rest.end &&
            (*next == '-' || *next == '+')) {
            uncomment_at(lexer, next);
            return;
        }
        const char *end = lexer->endif_missing ? NULL : rs_disabled_code_end(rest);
        if (end) {
            skip_to(lexer, end);
            return;
        }
        lexer->endif_missing = true;
    }
    skip_to(lexer, rs_directive_end(rest));
}

static void number(struct lexer *lexer, rs_span rest) {
    const char *end = rest.start;
    while (end < rest.end && (g_ascii_isalnum(*end) || *end == '.'))
        end++;
    emit(lexer, RS_LEXEME_NUMBER, end, 0);
}

/* ---- Authors' notes ---- */

static const rs_lexeme *last_token(const struct lexer *lexer) {
    return &g_array_index(lexer->tokens, rs_lexeme, lexer->tokens->len - 1);
}

static bool is_one_of(const char *at, const char *end, const char *marks) {
    return at < end && *at && strchr(marks, *at);
}

static const char *first_of(rs_span text, const char *marks) {
    while (text.start < text.end && !is_one_of(text.start, text.end, marks))
        text.start++;
    return text.start;
}

/* Whether `rest` is the tail of a declaration, such as `*name;` or `name[2];`. */
static bool lacks_a_type(rs_span rest) {
    rs_span word = rs_word_at(rs_skip_space(rest.start, rest.end), rest.end);
    return is_one_of(rs_skip_space(word.end, rest.end), rest.end,
                     rs_span_length(word) ? ";[:," : "*(;[:,");
}

/* int count; <-- copied here
 * A field starts with a word and reaches a `;`. Nearly always it has a line to itself. */
static bool is_note_among_fields(const struct lexer *lexer, rs_span rest) {
    const rs_lexeme *last = last_token(lexer);
    if (last->kind != RS_LEXEME_NONE && last->mark != ';' && last->mark != '{' && last->mark != '}')
        return false;
    const char *stop = first_of(rest, ";{}/\n");
    if (!g_ascii_isalpha(*rest.start) && *rest.start != '_')
        return !is_one_of(stop, rest.end, rs_is_word_byte(*rest.start) ? ";" : "") &&
               !is_one_of(rest.start, rest.end, ";{}*~");
    rs_span words = {rest.start, stop};
    if (is_one_of(stop, rest.end, ";{}/") || lacks_a_type((rs_span){stop, rest.end}))
        return false;
    bool follows_field =
        last->mark == ';' && !rs_span_find((rs_span){last->text.end, rest.start}, "\n");
    return follows_field ||
           (first_of(words, "_*(=") == stop && rs_skip_space(first_of(words, " "), stop) < stop);
}

static bool can_start_cell(const struct lexer *lexer, rs_span rest) {
    rs_span word = rs_word_at(rest.start, rest.end);
    const char *telling = *rest.start == '(' ? rest.start + 1 : rest.start;
    while (telling < rest.end && g_ascii_isdigit(*telling))
        telling++;
    if (telling < rest.end && (unsigned char)*telling >= 0x80)
        return false;
    if (!rs_span_length(word))
        return is_one_of(rest.start, rest.end, "{},&(\"");
    return g_ascii_isdigit(*word.start) || *word.start == '_' || rs_span_starts(word, "OBJC_") ||
           rs_span_among(word, "sizeof NULL nil nullptr") || last_token(lexer)->mark == '&' ||
           last_token(lexer)->mark == ')' || is_one_of(word.end, rest.end, "(,}");
}

/* "Lamp",  the class's name */
static bool is_note_among_cells(struct lexer *lexer, rs_span rest) {
    if (lexer->parentheses || rest.start < lexer->code_end || can_start_cell(lexer, rest))
        return false;
    lexer->code_end = first_of(rest, "}\n");
    return !is_one_of(lexer->code_end, rest.end, "}");
}

/* Passes over a note, which runs to the end of its line, or an ellipsis and its separator. */
static bool skip_note(struct lexer *lexer, rs_span rest) {
    if (rs_span_starts(rest, "..") && !lexer->parentheses) {
        lexer->elided = lexer->elided ? lexer->elided : rest.start;
        while (is_one_of(rest.start, rest.end, ". \t"))
            rest.start++;
        const rs_lexeme *last = last_token(lexer);
        bool is_item = last->kind == RS_LEXEME_NONE || last->mark == ',' || last->mark == '{';
        skip_to(lexer, rest.start + (is_item && is_one_of(rest.start, rest.end, ",")));
        return true;
    }
    bool is_note = lexer->subject == FIELDS ? is_note_among_fields(lexer, rest)
                                            : is_note_among_cells(lexer, rest);
    if (is_note)
        skip_to(lexer, rs_line_end(rest));
    return is_note;
}

/* ---- Tokens ---- */

static void mark(struct lexer *lexer, rs_span rest) {
    if (lexer->in_kept_comment && rs_span_starts(rest, "**/")) {
        lexer->in_kept_comment = false;
        emit(lexer, RS_LEXEME_MARK, rest.start + 3, '}');
    } else if (lexer->in_kept_comment && rs_span_starts(rest, "*/")) {
        lexer->in_kept_comment = false;
        skip_to(lexer, rest.start + 2);
    } else if (rs_span_starts(rest, "->")) {
        emit(lexer, RS_LEXEME_MARK, rest.start + 2, 0);
    } else if (rs_span_starts(rest, "...")) {
        emit(lexer, RS_LEXEME_MARK, rest.start + 3, 0);
    } else {
        lexer->parentheses += (size_t)(*rest.start == '(');
        lexer->parentheses -= (size_t)(*rest.start == ')' && lexer->parentheses);
        emit(lexer, RS_LEXEME_MARK, rest.start + 1, *rest.start);
    }
}

static void step(struct lexer *lexer) {
    rs_span rest = {lexer->at, lexer->text.end};
    char c = *rest.start;
    if (g_ascii_isspace(c) || g_ascii_iscntrl(c))
        skip_to(lexer, rs_skip_space(rest.start + 1, rest.end));
    else if (rs_span_starts(rest, "//"))
        line_comment(lexer, rest);
    else if (rs_span_starts(rest, "/*"))
        block_comment(lexer, rest);
    else if (c == '#')
        directive(lexer, rest);
    else if (lexer->subject >= FIELDS && skip_note(lexer, rest))
        return;
    else if (g_ascii_isdigit(c))
        number(lexer, rest);
    else if (rs_is_word_byte(c))
        emit(lexer, RS_LEXEME_WORD, rs_word_at(rest.start, rest.end).end, 0);
    else if (c == '"' || c == '\'')
        emit(lexer, c == '"' ? RS_LEXEME_STRING : RS_LEXEME_CHARACTER, rs_literal_end(rest), 0);
    else
        mark(lexer, rest);
}

/* The rewriter leaves some brackets open, and so do people. A parenthesis that is still open at
 * the end of its statement, or inside a group that closes, stays without a partner. */
static bool pair_brackets(rs_lexeme *first, const rs_lexeme *end) {
    rs_lexeme *open[RS_MAX_DEPTH];
    size_t depth = 0;
    for (rs_lexeme *token = first; token < end; token++) {
        char c = token->mark;
        if (c == '(' || c == '[' || c == '{') {
            if (depth == RS_MAX_DEPTH)
                return false;
            open[depth++] = token;
        } else if (c == ';') {
            while (depth && open[depth - 1]->mark != '{' &&
                   !rs_lexeme_is(open[depth - 1] - 1, "for"))
                depth--;
        } else if (c == ')' || c == ']' || c == '}') {
            int wanted = c == ')' ? '(' : c == ']' ? '[' : '{';
            size_t at = depth;
            while (at && open[at - 1]->mark != wanted && open[at - 1]->mark != '{')
                at--;
            if (at && open[at - 1]->mark == wanted) {
                depth = at - 1;
                token->partner = open[depth];
                open[depth]->partner = token;
            }
        }
    }
    return true;
}

static void pad(GArray *tokens, const char *at) {
    rs_lexeme none = {.text = {at, at}};
    for (int i = 0; i < PADDING; i++)
        g_array_append_val(tokens, none);
}

static rs_lexemes tokenize(rs_span text, enum subject subject) {
    struct lexer lexer = {.text = text,
                          .at = text.start,
                          .subject = subject,
                          .line_end = text.start,
                          .code_end = text.start};
    lexer.tokens = g_array_sized_new(FALSE, FALSE, sizeof(rs_lexeme), 64);
    pad(lexer.tokens, text.start);
    while (lexer.at < text.end)
        step(&lexer);
    pad(lexer.tokens, text.end);

    rs_lexeme *first = &g_array_index(lexer.tokens, rs_lexeme, PADDING);
    rs_lexeme *end = &g_array_index(lexer.tokens, rs_lexeme, lexer.tokens->len - PADDING);
    bool too_deep = !pair_brackets(first, end);
    for (rs_lexeme *token = first; too_deep && token < end; token++)
        token->partner = NULL;
    return (rs_lexemes){{first, end}, too_deep, lexer.tokens, lexer.elided};
}

rs_lexemes rs_tokenize(rs_span text) {
    return tokenize(text, CODE);
}

rs_lexemes rs_tokenize_restoring(rs_span text) {
    return tokenize(text, COMMENTED_SOURCE);
}

rs_lexemes rs_tokenize_inside(const rs_chunk *chunk) {
    if (!chunk)
        return tokenize(rs_span_of(""), CODE);
    return tokenize((rs_span){chunk->brace + 1, chunk->text.end - chunk->closed},
                    chunk->kind == RS_CHUNK_RECORD ? CELLS : FIELDS);
}

void rs_lexemes_clear(rs_lexemes *tokens) {
    g_clear_pointer(&tokens->storage, g_array_unref);
}

const rs_lexeme *rs_run_find(rs_run run, char mark) {
    const rs_lexeme *token = run.first;
    while (token < run.end && token->mark != mark)
        token = rs_lexeme_after(token);
    return MIN(token, run.end);
}

bool rs_run_take(rs_run *list, char separator, rs_run *item) {
    if (list->first >= list->end)
        return false;
    *item = (rs_run){list->first, rs_run_find(*list, separator)};
    list->first = MIN(item->end + 1, list->end);
    return true;
}

static bool matches_wildcard(const rs_lexeme *token, char wildcard) {
    switch (wildcard) {
    case 'w':
        return token->kind == RS_LEXEME_WORD;
    case 's':
        return token->kind == RS_LEXEME_STRING;
    case 'n':
        return token->kind == RS_LEXEME_NUMBER;
    default:
        return token->mark == wildcard && token->partner;
    }
}

const rs_lexeme *rs_match(const rs_lexeme *token, const char *pattern) {
    while (*pattern) {
        bool wildcard = *pattern == '%';
        if (token->kind == RS_LEXEME_NONE || (!wildcard && *token->text.start != *pattern))
            return NULL;
        rs_span item = {pattern, pattern + strcspn(pattern, " ")};
        if (wildcard ? !matches_wildcard(token, pattern[1]) : !rs_span_same(token->text, item))
            return NULL;
        token = wildcard ? rs_lexeme_after(token) : token + 1;
        pattern = item.end + (*item.end == ' ');
    }
    return token;
}

char *rs_string_value(rs_span literal) {
    /* An unclosed string may end in a lone backslash, which g_strcompress() complains of. */
    bool closed = rs_span_length(literal) >= 2 && literal.end[-1] == '"';
    g_autofree char *escaped = g_strndup(literal.start + 1, rs_span_length(literal) - 1 - closed);
    size_t length = strlen(escaped), kept = length;
    while (kept && escaped[kept - 1] == '\\')
        kept--;
    escaped[length - (length - kept) % 2] = '\0';
    return g_strcompress(escaped);
}
