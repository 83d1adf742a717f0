/* The rewriter's records and lists: which kinds there are, how each goes into the digest, and how
 * its cells come back. */
#include "read/rewritten/digest/tables.h"

#include <inttypes.h>

/* ---- The kinds of record, and their fields in both ABIs ---- */

enum { RS_MOST_FIELDS = 12 };

/* A field's name starts with `#` if it holds a number. Both lists end with NULL. */
typedef struct rs_layout {
    rs_table_kind kind;
    bool legacy;
    const char *head[RS_MOST_FIELDS + 1];
    const char *row[6]; /* a list's entries */
} rs_layout;

#define RO_START "#flags", "#instanceStart", "#instanceSize"
#define RO_END                                                                                     \
    "ivarLayout", "name", "baseMethods", "baseProtocols", "ivars", "weakIvarLayout", "properties"

static const rs_layout layouts[] = {
    {RS_TABLE_CLASS, false, {"isa", "superclass", "cache", "vtable", "ro"}},
    {RS_TABLE_CLASS_RO, false, {RO_START, RO_END}},
    {RS_TABLE_CLASS_RO, false, {RO_START, "#reserved", RO_END}},
    {RS_TABLE_CATEGORY,
     false,
     {"name", "cls", "instance_methods", "class_methods", "protocols", "properties"}},
    {RS_TABLE_PROTOCOL,
     false,
     {"isa", "protocol_name", "protocol_list", "instance_methods", "class_methods",
      "optionalInstanceMethods", "optionalClassMethods", "properties", "#size", "#flags",
      "extendedMethodTypes"}},
    {RS_TABLE_METHODS, false, {"#entsize", "#count"}, {"selector", "types", "imp"}},
    {RS_TABLE_IVARS,
     false,
     {"#entsize", "#count"},
     {"offset", "name", "type", "#alignment", "#size"}},
    {RS_TABLE_PROPERTIES, false, {"#entsize", "#count"}, {"name", "attributes"}},
    {RS_TABLE_PROTOCOLS, false, {"#count"}, {"item"}},
    {RS_TABLE_CATEGORY_ORDER, false, {NULL}, {"item"}},

    {RS_TABLE_CLASS,
     true,
     {"isa", "super_class_name", "name", "#version", "#info", "#instance_size", "ivars", "methods",
      "cache", "protocols", "ivar_layout", "ext"}},
    {RS_TABLE_CATEGORY,
     true,
     {"category_name", "class_name", "instance_methods", "class_methods", "protocols", "#size",
      "instance_properties"}},
    {RS_TABLE_PROTOCOL,
     true,
     {"isa", "protocol_name", "protocol_list", "instance_methods", "class_methods"}},
    {RS_TABLE_METHODS, true, {"next_method", "#count"}, {"selector", "types", "imp"}},
    {RS_TABLE_METHODS, true, {"#count"}, {"selector", "types"}},
    {RS_TABLE_IVARS, true, {"#count"}, {"name", "type", "#offset"}},
    {RS_TABLE_PROTOCOLS, true, {"next", "#count"}, {"item"}},
};

struct sign {
    const char *text;
    rs_table_kind kind; /* RS_TABLE_KINDS for a record that is of no use */
};

/* A class may be named INSTANCE_METHODS_X, so the type comes first. */
static const struct sign types[] = {
    {"_class_t", RS_TABLE_CLASS},          {"_objc_class", RS_TABLE_CLASS},
    {"_class_ro_t", RS_TABLE_CLASS_RO},    {"_category_t", RS_TABLE_CATEGORY},
    {"_objc_category", RS_TABLE_CATEGORY}, {"_protocol_t", RS_TABLE_PROTOCOL},
    {"_objc_protocol", RS_TABLE_PROTOCOL},
};

/* The first that fits counts. */
static const struct sign prefixes[] = {
    {"_OBJC_$_INSTANCE_METHODS_", RS_TABLE_METHODS},
    {"_OBJC_$_CLASS_METHODS_", RS_TABLE_METHODS},
    {"_OBJC_$_CATEGORY_INSTANCE_METHODS_", RS_TABLE_METHODS},
    {"_OBJC_$_CATEGORY_CLASS_METHODS_", RS_TABLE_METHODS},
    {"_OBJC_INSTANCE_METHODS_", RS_TABLE_METHODS},
    {"_OBJC_CLASS_METHODS_", RS_TABLE_METHODS},
    {"_OBJC_CATEGORY_INSTANCE_METHODS_", RS_TABLE_METHODS},
    {"_OBJC_CATEGORY_CLASS_METHODS_", RS_TABLE_METHODS},
    {"_OBJC_PROTOCOL_INSTANCE_METHODS_", RS_TABLE_METHODS},
    {"_OBJC_PROTOCOL_CLASS_METHODS_", RS_TABLE_METHODS},
    {"_OBJC_PROTOCOL_OPT_", RS_TABLE_METHODS},
    {"_OBJC_$_INSTANCE_VARIABLES_", RS_TABLE_IVARS},
    {"_OBJC_INSTANCE_VARIABLES_", RS_TABLE_IVARS},
    {"_OBJC_$_PROP_LIST_", RS_TABLE_PROPERTIES},
    {"_OBJC_PROTOCOL_PROPERTIES_", RS_TABLE_PROPERTIES},
    {"_OBJC_CLASS_PROTOCOLS_", RS_TABLE_PROTOCOLS},
    {"_OBJC_CATEGORY_PROTOCOLS_", RS_TABLE_PROTOCOLS},
    {"_OBJC_PROTOCOL_REFS_", RS_TABLE_PROTOCOLS},
    {"_OBJC_PROTOCOL_METHOD_TYPES_", RS_TABLE_KINDS},
    {"L_OBJC_LABEL_CATEGORY_$", RS_TABLE_CATEGORY_ORDER},
    {"_OBJC_CLASS_RO_$_", RS_TABLE_CLASS_RO},
    {"_OBJC_METACLASS_RO_$_", RS_TABLE_CLASS_RO},
    {"OBJC_CLASS_$_", RS_TABLE_CLASS},
    {"OBJC_METACLASS_$_", RS_TABLE_CLASS},
    {"_OBJC_CLASS_", RS_TABLE_CLASS},
    {"_OBJC_METACLASS_", RS_TABLE_CLASS},
    {"_OBJC_$_CATEGORY_", RS_TABLE_CATEGORY},
    {"_OBJC_CATEGORY_", RS_TABLE_CATEGORY},
    {"_OBJC_PROTOCOL_", RS_TABLE_PROTOCOL},
};

static bool find_kind(const rs_chunk *record, rs_table_kind *kind) {
    for (size_t i = 0; i < G_N_ELEMENTS(types); i++) {
        *kind = types[i].kind;
        if (rs_span_is(record->type, types[i].text))
            return true;
    }
    for (size_t i = 0; i < G_N_ELEMENTS(prefixes); i++) {
        *kind = prefixes[i].kind;
        if (rs_span_starts(record->name, prefixes[i].text))
            return true;
    }
    return false;
}

/* Every modern symbol has a `$`, except a protocol's. */
static bool lost_its_dollars(const rs_chunk *record) {
    if (rs_span_find(record->name, "$"))
        return rs_span_find(record->name, "_$_") == NULL && !rs_span_ends(record->name, "_$");
    rs_span inside = {rs_skip_space(record->brace + 1, record->text.end), record->text.end};
    return !rs_span_starts(record->name, "_OBJC_PROTOCOL_") &&
           (rs_span_among(record->type, "_category_t _class_ro_t _class_t") ||
            rs_span_starts(inside, "sizeof"));
}

bool rs_is_garbled(const rs_chunk *record) {
    rs_table_kind kind;
    if (find_kind(record, &kind))
        return lost_its_dollars(record);
    return rs_span_find(record->name, "_METHODS") || rs_span_find(record->name, "_VARIABLES") ||
           rs_span_find(record->name, "PROP_LIST") || rs_span_starts(record->name, "_OBJC__") ||
           rs_span_starts(record->name, "_OBJC_$");
}

bool rs_kind_of_record(const rs_chunk *record, rs_table_kind *kind) {
    return find_kind(record, kind) && *kind != RS_TABLE_KINDS && !lost_its_dollars(record);
}

static size_t field_count(const char *const *fields) {
    size_t count = 0;
    while (fields[count])
        count++;
    return count;
}

/* NULL if no record of that kind has so many cells before its rows. */
static const rs_layout *layout_for(const rs_chunk *record, rs_table_kind kind, size_t head_cells,
                                   bool sized) {
    /* Every modern symbol has a `$`, except a protocol's. */
    bool modern_name = rs_span_find(record->name, "_$") != NULL;
    const rs_layout *found = NULL;
    for (const rs_layout *layout = layouts; layout < layouts + G_N_ELEMENTS(layouts); layout++)
        if (layout->kind == kind && field_count(layout->head) == head_cells &&
            (!found || !(modern_name || sized)))
            found = layout;
    return found;
}

static const char unit_prefix[] = "__rs_table_";

G_GNUC_PRINTF(3, 4)
static void refuse(const rs_tables *tables, rs_table *table, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    g_autofree char *reason = g_strdup_vprintf(format, arguments);
    va_end(arguments);
    table->layout = NULL;
    rs_report(tables->input->model, RS_ERROR, "table-not-understood",
              rs_locate(tables->input, table->chunk->text),
              "cannot read %s: %s; restore it, or run the rewriter again", table->symbol, reason);
}

/* ---- Into the unit ---- */

static void write_fields(rs_buffer *buffer, const char *const *fields) {
    for (; *fields; fields++)
        g_string_append_printf(buffer->text,
                               **fields == '#' ? "unsigned long long %s; " : "const void *%s; ",
                               *fields + (**fields == '#'));
}

static void write_type(rs_buffer *buffer, const rs_table *table) {
    const rs_layout *layout = table->layout;
    rs_put(buffer, "const struct { ");
    write_fields(buffer, layout->head);
    if (layout->row[0] && layout->row[1]) {
        rs_put(buffer, "struct { ");
        write_fields(buffer, layout->row);
        rs_put(buffer, "} ");
    } else if (layout->row[0]) {
        rs_put(buffer, "const void *");
    }
    if (layout->row[0])
        g_string_append_printf(buffer->text, "rows[%zu]; ", table->written_rows + 1);
    rs_put(buffer, "} ");
}

/* What is left of a cell without its casts is one token. Each symbol becomes the same array, and
 * is read back through the map, so that none needs a declaration of its own. */
static void write_cells(rs_buffer *buffer, rs_run run) {
    for (const rs_lexeme *token = run.first, *next; token < run.end; token = next) {
        next = token + 1;
        if (token->mark == '(' || token->mark == '&') {
            next = rs_lexeme_after(token);
        } else if (token->kind == RS_LEXEME_WORD && next->mark == '(') {
            next = rs_lexeme_after(next);
            rs_put_for(buffer, "sizeof(char)", rs_run_span((rs_run){token, next}));
        } else if (token->kind == RS_LEXEME_WORD) {
            rs_put_for(buffer,
                       rs_lexeme_among(token, "NULL nil nullptr __null") ? "0" : "__rs_symbol",
                       token->text);
        } else {
            rs_put_token(buffer, token);
            rs_put(buffer, token->mark == '}' ? "\n" : "");
        }
    }
}

static size_t count_items(rs_run list) {
    size_t count = 0;
    for (rs_run item; rs_run_take(&list, ',', &item);)
        count++;
    return count;
}

static bool is_list(const rs_table *table) {
    return table->kind >= RS_TABLE_METHODS;
}

/* A list's rows stand in braces of their own, except a modern list of pointers. */
static void measure(const rs_tables *tables, rs_table *table, rs_run cells) {
    const rs_lexeme *rows = rs_run_find(cells, '{');
    size_t head = count_items((rs_run){cells.first, rows});
    if (rows < cells.end) {
        table->written_rows = count_items(rs_inside(rows));
    } else if (table->kind == RS_TABLE_PROTOCOLS || table->kind == RS_TABLE_CATEGORY_ORDER) {
        table->written_rows = head - MIN(head, table->kind == RS_TABLE_PROTOCOLS);
        head -= table->written_rows;
    }
    /* With an ellipsis among its cells, there is no telling which field each is. */
    if (table->elided && !is_list(table))
        return;
    table->layout =
        layout_for(table->chunk, table->kind, head, rs_lexeme_is(cells.first, "sizeof"));
    if (!table->layout && !table->elided)
        refuse(tables, table, "it has %zu fields, and the rewriter writes no such record", head);
}

static bool same_tokens(rs_run run, const rs_chunk *other) {
    g_auto(rs_lexemes) tokens = rs_tokenize_inside(other);
    bool same = tokens.all.end - tokens.all.first == run.end - run.first;
    for (ptrdiff_t i = 0; same && i < run.end - run.first; i++)
        same = rs_span_same(run.first[i].text, tokens.all.first[i].text);
    return same;
}

static void write_table(rs_tables *tables, rs_buffer *buffer, rs_table *table) {
    const rs_chunk *chunk = table->chunk;
    g_auto(rs_lexemes) tokens = rs_tokenize_inside(chunk);
    rs_table *namesake = rs_table_named(tables, table->kind, table->symbol);
    table->elided = tokens.elided != NULL;
    if (namesake && namesake->elided && !table->elided) { /* a sketch, and then the whole */
        namesake->layout = NULL;
        namesake->elided = false;
        namesake->claimed = true;
    } else if (namesake) {
        if (chunk->closed && !table->elided && table->kind != RS_TABLE_CATEGORY_ORDER &&
            !same_tokens(tokens.all, namesake->chunk))
            refuse(tables, table,
                   "an earlier record of that name differs, so two files may have been joined");
        return;
    }
    g_hash_table_insert(tables->by_symbol[table->kind], (void *)table->symbol, table);
    g_ptr_array_add(tables->all, table);
    if (!chunk->closed || !rs_within_depth(tables->input, &tokens))
        return;
    if (!rs_is_balanced(tokens.all))
        refuse(tables, table, "its brackets do not match");
    else if (!rs_fits_parser(tokens.all))
        refuse(tables, table, "an expression is over %d tokens long, which is the limit",
               RS_MAX_EXPRESSION);
    else
        measure(tables, table, tokens.all);
    if (!table->layout)
        return;
    table->legacy = table->layout->legacy;
    tables->has_reserved_field |=
        table->kind == RS_TABLE_CLASS_RO && strcmp(table->layout->head[3], "#reserved") == 0;
    write_type(buffer, table);
    g_string_append_printf(buffer->text, "%s%u =", unit_prefix, tables->all->len - 1);
    rs_put_for(buffer, "{", (rs_span){chunk->brace, chunk->brace + 1});
    write_cells(buffer, tokens.all);
    rs_put(buffer, "};\n");
}

rs_tables rs_tables_write(const rs_input *input, rs_buffer *buffer) {
    rs_tables tables = {.input = input, .all = g_ptr_array_new()};
    for (int kind = 0; kind < RS_TABLE_KINDS; kind++)
        tables.by_symbol[kind] = g_hash_table_new(g_str_hash, g_str_equal);
    rs_put(buffer, "extern char __rs_symbol[];\n");
    RS_EACH_IN (rs_chunk, chunk, input->slices.chunks[RS_CHUNK_RECORD]) {
        rs_table table = {.chunk = chunk};
        if (!rs_kind_of_record(chunk, &table.kind))
            continue;
        table.symbol = rs_keep(input, chunk->name);
        write_table(&tables, buffer, RS_COPY(input->slices.memory, &table));
    }
    return tables;
}

void rs_tables_clear(rs_tables *tables) {
    g_ptr_array_unref(tables->all);
    for (int kind = 0; kind < RS_TABLE_KINDS; kind++)
        g_hash_table_unref(tables->by_symbol[kind]);
}

/* ---- Out of the unit ---- */

struct reader {
    const rs_input *input;
    const rs_buffer *buffer;
};

static rs_span origin_of(const struct reader *reader, CXCursor cursor) {
    CXSourceRange extent = clang_getCursorExtent(cursor);
    return rs_buffer_origin(reader->buffer, rs_offset_of(clang_getRangeStart(extent)),
                            rs_offset_of(clang_getRangeEnd(extent)));
}

/* Spaced as the rewriter does it, and without comments. */
static const char *expression_text(const rs_input *input, rs_span span) {
    g_auto(rs_lexemes) tokens = rs_tokenize(span);
    g_autoptr(GString) text = g_string_new(NULL);
    for (const rs_lexeme *token = tokens.all.first; token < tokens.all.end; token++) {
        if (token[-1].mark == ',' || (token[-1].kind == RS_LEXEME_WORD && !token->mark))
            g_string_append_c(text, ' ');
        g_string_append_len(text, token->text.start, (gssize)rs_span_length(token->text));
    }
    return rs_copy(input->model->arena, text->str);
}

static bool read_cell(const struct reader *reader, CXCursor cursor, rs_cell *cell) {
    while (cursor.kind == CXCursor_UnexposedExpr) {
        g_autoptr(GArray) operands = rs_children(cursor);
        if (operands->len != 1)
            return false;
        cursor = g_array_index(operands, CXCursor, 0);
    }
    cell->span = origin_of(reader, cursor);
    if (cursor.kind == CXCursor_StringLiteral) {
        g_autofree char *spelling = rs_take_owned_string(clang_getCursorSpelling(cursor));
        g_autofree char *value = rs_string_value(rs_span_of(spelling));
        cell->kind = RS_CELL_STRING;
        cell->text = rs_copy(reader->input->model->arena, value);
    } else if (cursor.kind == CXCursor_IntegerLiteral) {
        CXEvalResult result = clang_Cursor_Evaluate(cursor);
        unsigned long long number = result ? clang_EvalResult_getAsUnsigned(result) : ULLONG_MAX;
        clang_EvalResult_dispose(result);
        cell->number = (int64_t)(number & UINT32_MAX);
        return number <= UINT32_MAX;
    } else {
        cell->kind = cursor.kind == CXCursor_DeclRefExpr ? RS_CELL_SYMBOL : RS_CELL_EXPRESSION;
        cell->text = expression_text(reader->input, cell->span);
        return cursor.kind == CXCursor_DeclRefExpr || cursor.kind == CXCursor_UnaryExpr;
    }
    return true;
}

static bool read_cells(const struct reader *reader, const CXCursor *cursors,
                       const char *const *fields, rs_row *row) {
    row->count = field_count(fields);
    row->cells = rs_alloc(reader->input->slices.memory, row->count * sizeof(rs_cell));
    for (size_t i = 0; i < row->count; i++) {
        row->cells[i].name = fields[i] + (*fields[i] == '#');
        if (!read_cell(reader, cursors[i], &row->cells[i]))
            return false;
    }
    return true;
}

static bool read_row(const struct reader *reader, rs_table *table, CXCursor cursor) {
    const char *const *fields = table->layout->row;
    rs_arena *memory = reader->input->slices.memory;
    rs_row *row = RS_NEW(memory, rs_row);
    row->span = origin_of(reader, cursor);
    RS_APPEND(memory, table->rows, row);
    if (!fields[1])
        return read_cells(reader, &cursor, fields, row);
    g_autoptr(GArray) cells = rs_children(cursor);
    return cursor.kind == CXCursor_InitListExpr && cells->len == field_count(fields) &&
           read_cells(reader, &g_array_index(cells, CXCursor, 0), fields, row);
}

static bool read_table(const struct reader *reader, rs_table *table, CXCursor variable) {
    CXCursor initializer = rs_child_of_kind(variable, CXCursor_InitListExpr);
    if (clang_Cursor_isNull(initializer))
        return false;
    g_autoptr(GArray) cells = rs_children(initializer);
    size_t head = field_count(table->layout->head);
    if (cells->len < head || !read_cells(reader, (const CXCursor *)(void *)cells->data,
                                         table->layout->head, &table->head))
        return false;
    g_array_remove_range(cells, 0, (guint)head);
    bool braced =
        cells->len == 1 && g_array_index(cells, CXCursor, 0).kind == CXCursor_InitListExpr;
    g_autoptr(GArray) rows =
        braced ? rs_children(g_array_index(cells, CXCursor, 0)) : g_array_ref(cells);
    if (rows->len != table->written_rows || (rows->len && !table->layout->row[0]))
        return false;
    RS_EACH_CURSOR (row, rows)
        if (!read_row(reader, table, *row))
            return false;
    return true;
}

static bool has_its_texts(const rs_table *table) {
    static const char texts[] =
        "selector types name type attributes category_name class_name protocol_name";
    for (size_t r = 0; r <= table->rows.count; r++) {
        const rs_row *row = r < table->rows.count ? table->rows.items[r] : &table->head;
        for (const rs_cell *cell = row->cells; cell < row->cells + row->count; cell++)
            if (cell->kind != (strcmp(cell->name, "item") == 0 ? RS_CELL_SYMBOL : RS_CELL_STRING) &&
                (rs_span_among(rs_span_of(cell->name), texts) || strcmp(cell->name, "item") == 0))
                return false;
    }
    return true;
}

static void account_for(const rs_tables *tables, rs_table *table) {
    if (table->elided)
        rs_report(tables->input->model, RS_WARNING, "left-out",
                  rs_locate(tables->input, table->chunk->text),
                  table->understood
                      ? "%s has an ellipsis, so it may have more entries than are listed"
                      : "%s has an ellipsis, so its fields are not known",
                  table->symbol);
    if (!table->understood) {
        table->head.count = table->rows.count = 0;
        if (table->layout && !table->elided)
            refuse(tables, table, "it holds something that the rewriter does not write");
        return;
    }
    int64_t count = rs_cell_number(&table->head, "count");
    if (!table->elided && count != RS_UNKNOWN && (size_t)count != table->rows.count) {
        rs_report(tables->input->model, RS_WARNING, "list-count-mismatch",
                  rs_locate(tables->input, table->chunk->text),
                  "%s declares %" PRId64 " entries but holds %zu", table->symbol, count,
                  table->rows.count);
    }
}

void rs_tables_read(rs_tables *tables, const rs_buffer *buffer, const GArray *cursors) {
    struct reader reader = {tables->input, buffer};
    RS_EACH_CURSOR (cursor, cursors) {
        guint index;
        if (cursor->kind != CXCursor_VarDecl ||
            !rs_is_numbered(*cursor, unit_prefix, tables->all->len, &index))
            continue;
        rs_table *table = tables->all->pdata[index];
        if (table->layout && !table->head.cells)
            table->understood = read_table(&reader, table, *cursor) && has_its_texts(table);
    }
    RS_EACH_IN (rs_table, table, tables->all)
        account_for(tables, table);
}

rs_table *rs_table_named(const rs_tables *tables, rs_table_kind kind, const char *symbol) {
    return symbol ? g_hash_table_lookup(tables->by_symbol[kind], symbol) : NULL;
}

const rs_cell *rs_cell_named(const rs_row *row, const char *names) {
    for (size_t i = 0; i < row->count; i++)
        if (rs_span_among(rs_span_of(row->cells[i].name), names))
            return &row->cells[i];
    return NULL;
}

const char *rs_cell_text(const rs_row *row, const char *names, rs_cell_kind kind) {
    const rs_cell *cell = rs_cell_named(row, names);
    return cell && cell->kind == kind ? cell->text : NULL;
}

int64_t rs_cell_number(const rs_row *row, const char *names) {
    const rs_cell *cell = rs_cell_named(row, names);
    return cell && cell->kind == RS_CELL_NUMBER ? cell->number : RS_UNKNOWN;
}
