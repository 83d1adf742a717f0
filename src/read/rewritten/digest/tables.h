/* The metadata records. Each goes into the unit under a type of our own that names its fields,
 * without the casts and ill-formed expressions that would make libclang drop its initializer. */
#ifndef RS_REWRITTEN_TABLES_H
#define RS_REWRITTEN_TABLES_H

#include "read/clang/cursors.h"
#include "read/rewritten/digest/buffer.h"
#include "read/rewritten/text/input.h"

typedef enum {
    RS_TABLE_CLASS, /* or a metaclass */
    RS_TABLE_CLASS_RO,
    RS_TABLE_CATEGORY,
    RS_TABLE_PROTOCOL,
    RS_TABLE_METHODS,
    RS_TABLE_IVARS,
    RS_TABLE_PROPERTIES,
    RS_TABLE_PROTOCOLS,
    RS_TABLE_CATEGORY_ORDER,
    RS_TABLE_KINDS
} rs_table_kind;

typedef enum { RS_CELL_NUMBER, RS_CELL_STRING, RS_CELL_SYMBOL, RS_CELL_EXPRESSION } rs_cell_kind;

typedef struct {
    const char *name; /* the field's */
    rs_cell_kind kind;
    const char *text; /* NULL for a number */
    int64_t number;
    rs_span span;
} rs_cell;

typedef struct {
    rs_cell *cells;
    size_t count;
    rs_span span;
} rs_row;

typedef struct {
    const rs_chunk *chunk;
    const char *symbol;
    rs_table_kind kind;
    bool legacy;
    bool understood; /* if not, it has been reported, and has no cells */
    bool elided;     /* an author has left some of it out */
    bool claimed;    /* some class, category or protocol has taken it */
    rs_row head;
    RS_LIST(rs_row) rows;
    const struct rs_layout *layout;
    size_t written_rows;
} rs_table;

typedef struct {
    const rs_input *input;
    GPtrArray *all; /* in the order of the text */
    GHashTable *by_symbol[RS_TABLE_KINDS];
    bool has_reserved_field; /* only x86-64 has one */
} rs_tables;

/* What the record is, by its type or else its name. False for one that the model has no use for. */
bool rs_kind_of_record(const rs_chunk *record, rs_table_kind *kind);

/* Whether its name is nearly, but not quite, one that the rewriter gives. */
bool rs_is_garbled(const rs_chunk *record);

/* Writes the records into the unit. */
rs_tables rs_tables_write(const rs_input *input, rs_buffer *buffer);
void rs_tables_clear(rs_tables *tables);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(rs_tables, rs_tables_clear)

/* Fills them from the parsed unit's top-level cursors, and reports those that did not come back. */
void rs_tables_read(rs_tables *tables, const rs_buffer *buffer, const GArray *cursors);

/* NULL if the input does not hold it. */
rs_table *rs_table_named(const rs_tables *tables, rs_table_kind kind, const char *symbol);

/* NULL if the row has no such field. `names` are separated by spaces, for the two ABIs. */
const rs_cell *rs_cell_named(const rs_row *row, const char *names);

/* The text of a cell of that kind, or NULL. */
const char *rs_cell_text(const rs_row *row, const char *names, rs_cell_kind kind);

/* RS_UNKNOWN unless the cell is a number. */
int64_t rs_cell_number(const rs_row *row, const char *names);

#endif
