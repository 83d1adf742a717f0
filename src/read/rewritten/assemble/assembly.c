/* The order in which a file's model is assembled, and the warnings for parts that found no place in
 * it. */
#include "read/rewritten/assemble/parts.h"

#include "read/rewritten/text/heads.h"
#include "read/rewritten/text/names.h"

static const rs_declared *find_protocol(const char *name, void *protocols) {
    return g_hash_table_lookup(protocols, name);
}

static bool serves_a_class(const rs_chunk *function) {
    return rs_is_method_function(function->name) ||
           rs_span_starts(function->name, "OBJC_CLASS_SETUP_$_");
}

static bool repeats_a_selector(const rs_table *table) {
    g_autoptr(GHashTable) seen = rs_string_table_new();
    RS_EACH (row, table->rows)
        if (!g_hash_table_add(seen, (void *)rs_cell_text(row, "selector", RS_CELL_STRING)))
            return true;
    return false;
}

static bool is_in_implementation(const rs_input *input, const rs_chunk *function) {
    const GPtrArray *headings = input->slices.headers;
    guint count = rs_count_up_to(headings, function->brace);
    const rs_heading *last = count ? headings->pdata[count - 1] : NULL;
    return last && rs_is_implementation(last) && rs_span_holds(last->text, function->brace);
}

static void report_gaps(const rs_assembly *assembly, const GPtrArray *implementations) {
    const rs_input *input = assembly->input;
    RS_EACH_IN (rs_implementation, each, implementations) {
        if (each->category ? each->record != NULL : each->ro || (each->legacy && each->record))
            continue;
        g_autofree char *name = rs_owner_key(each->class_name, each->category);
        rs_report(assembly->model, RS_WARNING, "record-not-in-input", rs_locate(input, each->text),
                  "the record of %s is not in the input, so some of its lists are not known", name);
    }
    RS_EACH_IN (rs_table, table, assembly->digest->tables.all)
        if (table->understood && !table->claimed)
            rs_report(assembly->model, RS_WARNING, "table-without-owner",
                      rs_locate(input, table->chunk->text),
                      "no record in the input points to %s, so it is not in the model",
                      table->symbol);
    RS_EACH_IN (rs_chunk, function, input->slices.chunks[RS_CHUNK_FUNCTION])
        if (rs_is_method_function(function->name) && !is_in_implementation(input, function) &&
            !g_hash_table_contains(assembly->code->methods, function) &&
            rs_span_find((rs_span){function->text.start, function->brace}, "_cmd"))
            rs_report(assembly->model, RS_WARNING, "list-not-in-input",
                      rs_locate(input, function->text),
                      "no method list in the input has %s, so its class and selector are not known",
                      rs_keep(input, function->name));
    bool has_layout = false;
    RS_EACH (class, assembly->model->classes)
        has_layout |= class->instance_size > 0;
    if (has_layout && input->file->pointer_size == RS_UNKNOWN)
        rs_report(assembly->model, RS_NOTE, "pointer-size-assumed", rs_whole_file(input),
                  "nothing in the file shows its pointer size; offsets and sizes are those of a "
                  "64-bit target");
}

void rs_assemble(const rs_input *input, rs_digest *digest, rs_code *code, bool all) {
    g_autoptr(GHashTable) protocols = rs_string_table_new();
    g_autoptr(GHashTable) functions =
        rs_names_index(input->slices.chunks[RS_CHUNK_FUNCTION], serves_a_class);
    g_auto(rs_definitions) definitions = rs_definitions_new(&input->slices);
    rs_assembly assembly = {
        input,     input->model, digest,
        code,      all,          {input->model->arena, find_protocol, protocols},
        protocols, functions,    &definitions};
    RS_EACH_IN (rs_table, table, digest->tables.all)
        assembly.lists_twice =
            assembly.lists_twice || (table->kind == RS_TABLE_METHODS && repeats_a_selector(table));
    RS_EACH_IN (rs_container, container, digest->restored.containers)
        rs_clear_doubtful_encodings(&assembly, &container->declared->members);
    rs_define_protocols(&assembly);
    g_autoptr(GPtrArray) implementations = rs_find_implementations(&assembly);
    rs_add_classes(&assembly, implementations);
    rs_add_categories(&assembly, implementations);
    rs_add_protocols(&assembly);
    report_gaps(&assembly, implementations);
}
