/* A record's lists, and their rows as members. */
#ifndef RS_REWRITTEN_LISTS_H
#define RS_REWRITTEN_LISTS_H

#include "read/rewritten/assemble/assembly.h"

/* With no table the list is empty, unless it is unknown. */
typedef struct {
    const rs_table *table;
    bool unknown;
} rs_list;

/* The list that a field of `record` points to. Warns if the input does not hold it. */
rs_list rs_follow(const rs_assembly *assembly, const rs_table *record, const char *field,
                  rs_table_kind kind);

/* Each selector once, with its encoding, `imp` and table row. Not decoded. */
rs_methods rs_listed_methods(const rs_assembly *assembly, rs_list list);

/* With attributes and table row. Not decoded. */
rs_properties rs_listed_properties(const rs_assembly *assembly, rs_list list, rs_origin origin);

rs_names rs_listed_protocols(const rs_assembly *assembly, rs_list list);

/* Decode, and warn if the table's text makes no sense. */
void rs_decode_listed_method(const rs_assembly *assembly, rs_method *method, bool class_method);
void rs_decode_listed_property(const rs_assembly *assembly, rs_property *property);

/* The initializer as written. NULL for a NULL table. */
rs_record *rs_record_of(const rs_assembly *assembly, const rs_table *table);

#endif
