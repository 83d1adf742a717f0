/* Styled, aligned, printable text. Everything that goes to a terminal passes through here. */
#ifndef RS_RENDER_TEXT_PRINTER_H
#define RS_RENDER_TEXT_PRINTER_H

#include "model/build.h"

#include <rewrite-scan/text.h>

typedef enum { RS_PLAIN, RS_BOLD, RS_DIM, RS_RED, RS_GREEN, RS_YELLOW, RS_CYAN } rs_style;

typedef struct {
    const char *text; /* NULL is empty */
    rs_style style;
    bool right_aligned;
} rs_text_cell;

enum { RS_MAX_CELLS = 4 };

/* Cells are aligned with those of the other rows up to the next rs_print_table(). */
typedef struct {
    int indent;
    rs_text_cell cells[RS_MAX_CELLS];
} rs_text_row;

typedef struct {
    FILE *out;
    bool colour;
    bool started;     /* a paragraph has been printed */
    rs_arena *memory; /* for the texts that RS_TEXT() makes */
    GArray *rows;
} rs_printer;

#define RS_TEXT(printer, ...) rs_format_text((printer)->memory, __VA_ARGS__)

rs_printer rs_printer_new(bool colour, FILE *out);
void rs_printer_clear(rs_printer *printer);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(rs_printer, rs_printer_clear)

void rs_print(rs_printer *printer, rs_style style, const char *text);
void rs_end_line(rs_printer *printer);

void rs_add_row(rs_printer *printer, rs_text_row row);
void rs_add_line(rs_printer *printer, int indent, rs_style style, const char *text);

/* Prints the rows that have been added. */
void rs_print_table(rs_printer *printer);

/* Prints them, and then a blank line unless nothing has been printed. */
void rs_start_paragraph(rs_printer *printer);

/* "Person.m:12", the position in the source if line markers give it; in a binary
 * "libKit.a(Person.o)+0x1c8"; or "". */
const char *rs_place(rs_printer *printer, const rs_location *location);

/* "1 file", "2 classes": `plural` is what to add. */
const char *rs_counted(rs_printer *printer, size_t count, const char *noun, const char *plural);

/* "a, b", where either may be NULL. */
const char *rs_joined(rs_printer *printer, const char *one, const char *separator,
                      const char *other);

#endif
