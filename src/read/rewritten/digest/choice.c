#include "read/rewritten/digest/choice.h"

#include "read/rewritten/text/names.h"

struct chooser {
    rs_restored *restored;
    const rs_tables *tables;
    GHashTable *groups;
    GHashTable *classes, *protocols; /* from a name to the header that defines it */
    GHashTable *texts;               /* of the containers taken, since joined files repeat them */
};

static size_t ivar_text_length(const rs_heading *header) {
    return header->ivars ? rs_span_length(header->ivars->text) : 0;
}

/* Of two definitions of a class, the one made with its implementation shows more ivars. */
static void index_definitions(struct chooser *chooser, const GPtrArray *headers) {
    RS_EACH_IN (rs_heading, header, headers) {
        if (header->forward ||
            (header->kind != RS_DECLARED_INTERFACE && header->kind != RS_DECLARED_PROTOCOL))
            continue;
        GHashTable *table =
            header->kind == RS_DECLARED_PROTOCOL ? chooser->protocols : chooser->classes;
        const rs_heading *earlier = rs_span_lookup(table, header->name);
        if (!earlier || ivar_text_length(header) > ivar_text_length(earlier))
            g_hash_table_insert(table, &header->name, header);
    }
}

static void take(struct chooser *chooser, const rs_heading *header, bool members) {
    rs_restored *restored = chooser->restored;
    if (!header || !g_hash_table_add(chooser->texts, (void *)&header->text))
        return;
    rs_container *container = rs_container_new(restored->input, header, chooser->groups, members);
    g_ptr_array_add(restored->containers, container);
    if (header->kind == RS_DECLARED_INTERFACE || header->kind == RS_DECLARED_PROTOCOL)
        g_hash_table_insert(header->kind == RS_DECLARED_PROTOCOL ? restored->protocols
                                                                 : restored->interfaces,
                            (void *)&header->name, container);
}

/* A superclass for its ivars, and an adopted protocol if no table describes it. */
static void take_foundations(struct chooser *chooser, const rs_container *container) {
    if (container->superclass)
        take(chooser, rs_span_lookup(chooser->classes, rs_span_of(container->superclass)), false);
    for (const rs_lexeme *name = container->protocols.first;
         name && name < container->protocols.end; name++) {
        g_autofree char *symbol = g_strdup_printf(
            "_OBJC_PROTOCOL_%.*s", (int)rs_span_length(name->text), name->text.start);
        if (name->kind == RS_LEXEME_WORD &&
            !rs_table_named(chooser->tables, RS_TABLE_PROTOCOL, symbol))
            take(chooser, rs_span_lookup(chooser->protocols, name->text), true);
    }
}

static gint by_position(gconstpointer one, gconstpointer other) {
    const char *a = (*(rs_container *const *)one)->header->text.start;
    const char *b = (*(rs_container *const *)other)->header->text.start;
    return (a > b) - (a < b);
}

void rs_choose_containers(rs_restored *restored, const rs_tables *tables, bool all) {
    const rs_slices *slices = &restored->input->slices;
    g_autoptr(GHashTable) groups =
        rs_names_index(slices->chunks[RS_CHUNK_STRUCT], rs_is_bit_field_group);
    g_autoptr(GHashTable) classes = rs_span_table_new(NULL);
    g_autoptr(GHashTable) protocols = rs_span_table_new(NULL);
    g_autoptr(GHashTable) texts = rs_span_table_new(NULL);
    struct chooser chooser = {restored, tables, groups, classes, protocols, texts};
    index_definitions(&chooser, slices->headers);
    RS_EACH_IN (rs_heading, header, slices->headers) {
        bool defines =
            header->kind == RS_DECLARED_INTERFACE || header->kind == RS_DECLARED_PROTOCOL;
        GHashTable *definitions = header->kind == RS_DECLARED_PROTOCOL ? protocols : classes;
        if ((all || !header->sdk || header->bare || (header->doubtful && !defines)) &&
            (!defines || rs_span_lookup(definitions, header->name) == header))
            take(&chooser, header, true);
    }
    RS_EACH_IN (rs_container, container, restored->containers)
        if (all || !container->header->doubtful || container->header->kind == RS_DECLARED_INTERFACE)
            take_foundations(&chooser, container);
    g_ptr_array_sort(restored->containers, by_position);
}
