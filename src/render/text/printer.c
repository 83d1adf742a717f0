/* Styled, aligned, printable text, and the ways of writing a place and a count. */
#include "render/text/printer.h"

#include <inttypes.h>

/* A longer cell pushes on its own row and leaves the others alone. */
enum { WIDEST_COLUMN = 52, GAP = 2 };

#define SPELLED_OUT "<U+%04X>"

void rs_write_printable(const char *text, FILE *out) {
    g_autofree char *repaired =
        g_utf8_validate(text, -1, NULL) ? NULL : g_utf8_make_valid(text, -1);
    const char *run = repaired ? repaired : text, *at = run;
    for (; *at; at = g_utf8_next_char(at)) {
        if (g_ascii_isprint(*at) || g_unichar_isprint(g_utf8_get_char(at)))
            continue;
        fwrite(run, 1, (size_t)(at - run), out);
        fprintf(out, SPELLED_OUT, g_utf8_get_char(at));
        run = g_utf8_next_char(at);
    }
    fwrite(run, 1, (size_t)(at - run), out);
}

/* In terminal columns, as rs_write_printable() writes it. */
static size_t width_of(const char *text) {
    size_t width = 0;
    for (; text && *text; text = g_utf8_next_char(text)) {
        gunichar character = g_utf8_get_char(text);
        if (g_ascii_isprint(*text))
            width++;
        else if (!g_unichar_isprint(character))
            width += (size_t)snprintf(NULL, 0, SPELLED_OUT, character);
        else if (!g_unichar_iszerowidth(character))
            width += g_unichar_iswide(character) ? 2 : 1;
    }
    return width;
}

rs_printer rs_printer_new(bool colour, FILE *out) {
    return (rs_printer){out, colour, false, rs_arena_new(),
                        g_array_new(false, false, sizeof(rs_text_row))};
}

void rs_printer_clear(rs_printer *printer) {
    g_array_unref(printer->rows);
    rs_arena_free(printer->memory);
}

void rs_print(rs_printer *printer, rs_style style, const char *text) {
    static const char *const codes[] = {[RS_BOLD] = "1",   [RS_DIM] = "2",     [RS_RED] = "1;31",
                                        [RS_GREEN] = "32", [RS_YELLOW] = "33", [RS_CYAN] = "36"};
    bool styled = printer->colour && style != RS_PLAIN && *text;
    if (styled)
        fprintf(printer->out, "\033[%sm", codes[style]);
    rs_write_printable(text, printer->out);
    if (styled)
        fputs("\033[0m", printer->out);
}

void rs_end_line(rs_printer *printer) {
    fputc('\n', printer->out);
    printer->started = true;
}

void rs_add_row(rs_printer *printer, rs_text_row row) {
    g_array_append_val(printer->rows, row);
}

void rs_add_line(rs_printer *printer, int indent, rs_style style, const char *text) {
    rs_add_row(printer, (rs_text_row){indent, {{text, style}}});
}

static size_t count_cells(const rs_text_row *row) {
    size_t count = RS_MAX_CELLS;
    while (count > 0 && !(row->cells[count - 1].text && *row->cells[count - 1].text))
        count--;
    return count;
}

static size_t cell_width(const rs_text_row *row, size_t column) {
    return width_of(row->cells[column].text) + (column == 0 ? (size_t)row->indent : 0);
}

static void print_row(rs_printer *printer, const rs_text_row *row, const size_t *widths) {
    size_t count = count_cells(row), spaces = (size_t)row->indent;
    for (size_t column = 0; column < count; column++) {
        const rs_text_cell *cell = &row->cells[column];
        size_t width = cell_width(row, column);
        size_t slack = widths[column] - MIN(width, widths[column]);
        fprintf(printer->out, "%*s", (int)(spaces + (cell->right_aligned ? slack : 0)), "");
        rs_print(printer, cell->style, cell->text ? cell->text : "");
        spaces = GAP + (cell->right_aligned ? 0 : slack);
    }
    rs_end_line(printer);
}

void rs_print_table(rs_printer *printer) {
    const rs_text_row *rows = (const rs_text_row *)(void *)printer->rows->data;
    size_t widths[RS_MAX_CELLS] = {0};
    for (guint i = 0; i < printer->rows->len; i++) {
        for (size_t column = 0; column + 1 < count_cells(&rows[i]); column++) {
            size_t width = cell_width(&rows[i], column);
            if (width <= WIDEST_COLUMN)
                widths[column] = MAX(widths[column], width);
        }
    }
    for (guint i = 0; i < printer->rows->len; i++)
        print_row(printer, &rows[i], widths);
    g_array_set_size(printer->rows, 0);
}

void rs_start_paragraph(rs_printer *printer) {
    rs_print_table(printer);
    if (printer->started)
        rs_end_line(printer);
}

const char *rs_place(rs_printer *printer, const rs_location *location) {
    if (location->source_file && location->source_line)
        return RS_TEXT(printer, "%s:%u", location->source_file, location->source_line);
    if (!location->file)
        return "";
    if (location->line > 0)
        return RS_TEXT(printer, "%s:%u", location->file, location->line);
    const char *file = location->member
                           ? RS_TEXT(printer, "%s(%s)", location->file, location->member)
                           : location->file;
    return location->offset ? RS_TEXT(printer, "%s+0x%" PRIx64, file, location->offset) : file;
}

const char *rs_counted(rs_printer *printer, size_t count, const char *noun, const char *plural) {
    return RS_TEXT(printer, "%zu %s%s", count, noun, count == 1 ? "" : plural);
}

const char *rs_joined(rs_printer *printer, const char *one, const char *separator,
                      const char *other) {
    if (one && other)
        return RS_TEXT(printer, "%s%s%s", one, separator, other);
    return one ? one : other;
}
