/* Follows a record's pointers to its lists, and turns their rows into members of the model. */
#include "read/rewritten/assemble/parts.h"

#include "abi/attributes.h"
#include "abi/signature.h"

rs_list rs_follow(const rs_assembly *assembly, const rs_table *record, const char *field,
                  rs_table_kind kind) {
    const rs_cell *cell = rs_cell_named(&record->head, field);
    if (!cell || cell->kind == RS_CELL_NUMBER)
        return (rs_list){0};
    rs_table *table = rs_table_named(&assembly->digest->tables, kind, cell->text);
    if (!table) {
        rs_report(assembly->model, RS_WARNING, "list-not-in-input",
                  rs_locate(assembly->input, cell->span),
                  "%s is not in the input, so its entries are not known", cell->text);
        return (rs_list){.unknown = true};
    }
    table->claimed = true;
    return table->understood ? (rs_list){.table = table} : (rs_list){.unknown = true};
}

rs_methods rs_listed_methods(const rs_assembly *assembly, rs_list list) {
    rs_methods methods = {.unknown = list.unknown};
    if (!list.table)
        return methods;
    g_autoptr(GHashTable) seen = rs_string_table_new();
    RS_EACH (row, list.table->rows) {
        const char *selector = rs_cell_text(row, "selector", RS_CELL_STRING);
        rs_method *method = g_hash_table_lookup(seen, selector);
        if (method) {
            method->departure = RS_DEPARTURE_LISTED_TWICE;
            continue;
        }
        method = RS_NEW(assembly->model->arena, rs_method);
        method->selector = selector;
        method->encoding = rs_cell_text(row, "types", RS_CELL_STRING);
        method->imp = rs_cell_text(row, "imp", RS_CELL_SYMBOL);
        method->location = method->table_row = rs_locate(assembly->input, row->span);
        g_hash_table_insert(seen, (void *)selector, method);
        RS_APPEND(assembly->model->arena, methods, method);
    }
    return methods;
}

rs_properties rs_listed_properties(const rs_assembly *assembly, rs_list list, rs_origin origin) {
    rs_properties properties = {.unknown = list.unknown};
    if (!list.table)
        return properties;
    RS_EACH (row, list.table->rows) {
        rs_property property = {.name = rs_cell_text(row, "name", RS_CELL_STRING),
                                .attributes = rs_cell_text(row, "attributes", RS_CELL_STRING),
                                .origin = origin,
                                .table_row = rs_locate(assembly->input, row->span)};
        /* Only some compilers mark an optional property, and the model has a flag for it. */
        const char *mark = strstr(property.attributes, ",?");
        property.optional = mark != NULL;
        if (mark)
            property.attributes =
                rs_format_text(assembly->model->arena, "%.*s%s", (int)(mark - property.attributes),
                               property.attributes, mark + 2);
        property.location = property.table_row;
        RS_APPEND(assembly->model->arena, properties, RS_COPY(assembly->model->arena, &property));
    }
    return properties;
}

rs_names rs_listed_protocols(const rs_assembly *assembly, rs_list list) {
    static const char prefix[] = "_OBJC_PROTOCOL_";
    rs_names names = {.unknown = list.unknown};
    if (!list.table)
        return names;
    RS_EACH (row, list.table->rows) {
        const char *symbol = rs_cell_text(row, "item", RS_CELL_SYMBOL);
        RS_APPEND(assembly->model->arena, names,
                  symbol + (g_str_has_prefix(symbol, prefix) ? strlen(prefix) : 0));
    }
    return names;
}

void rs_decode_listed_method(const rs_assembly *assembly, rs_method *method, bool class_method) {
    if (!rs_method_decode(assembly->model->arena, method, class_method))
        rs_report(assembly->model, RS_WARNING, "bad-encoding", method->table_row,
                  "the types of %s do not fit it, or nest more than %d deep", method->selector,
                  RS_MAX_DEPTH);
}

void rs_decode_listed_property(const rs_assembly *assembly, rs_property *property) {
    if (!rs_property_decode(assembly->model->arena, property, false))
        rs_report(assembly->model, RS_WARNING, "bad-encoding", property->table_row,
                  "the attributes of %s do not decode, or nest more than %d deep", property->name,
                  RS_MAX_DEPTH);
}

static const rs_table *pointed_to(const rs_tables *tables, const rs_cell *cell) {
    const rs_table *table = NULL;
    /* Lists first: a category's symbol can be the same as another's list. */
    for (int kind = RS_TABLE_KINDS; !table && cell->kind == RS_CELL_SYMBOL && kind-- > 0;)
        table = rs_table_named(tables, (rs_table_kind)kind, cell->text);
    return table;
}

rs_record *rs_record_of(const rs_assembly *assembly, const rs_table *table) {
    if (!table)
        return NULL;
    const rs_input *input = assembly->input;
    rs_record record = {.symbol = table->symbol, .location = rs_locate(input, table->chunk->text)};
    for (const rs_cell *cell = table->head.cells; cell < table->head.cells + table->head.count;
         cell++) {
        const rs_table *target = pointed_to(&assembly->digest->tables, cell);
        rs_field field = {cell->name, cell->text, cell->number, rs_locate(input, cell->span),
                          target ? rs_locate(input, target->chunk->text) : (rs_location){0}};
        RS_APPEND(assembly->model->arena, record.fields, RS_COPY(assembly->model->arena, &field));
    }
    return RS_COPY(assembly->model->arena, &record);
}
