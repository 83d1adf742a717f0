/* The fields of each kind of record, in both ABIs. */
#ifndef RS_REWRITTEN_LAYOUTS_H
#define RS_REWRITTEN_LAYOUTS_H

#include "read/rewritten/digest/tables.h"

enum { RS_MOST_FIELDS = 12 };

/* A field's name starts with `#` if it holds a number. Both lists end with NULL. */
typedef struct rs_layout {
    rs_table_kind kind;
    bool legacy;
    const char *head[RS_MOST_FIELDS + 1];
    const char *row[6]; /* a list's entries */
} rs_layout;

/* What the record is, by its type or else its name. False for one that the model has no use for. */
bool rs_kind_of_record(const rs_chunk *record, rs_table_kind *kind);

/* Whether its name is nearly, but not quite, one that the rewriter gives. */
bool rs_is_garbled(const rs_chunk *record);

/* NULL if no record of that kind has so many cells before its rows. */
const rs_layout *rs_layout_for(const rs_chunk *record, rs_table_kind kind, size_t head_cells,
                               bool sized);

size_t rs_field_count(const char *const *fields);

#endif
