/* The rewriter turns declarations into comments. This picks the user's, writes them into the digest
 * as Objective-C again, and reads back what libclang makes of them. */
#include "read/rewritten/digest/restored.h"

#include "read/clang/declarations.h"
#include "read/clang/encoder.h"
#include "read/rewritten/digest/types.h"
#include "read/rewritten/text/declarators.h"
#include "read/rewritten/text/names.h"

/* ---- Which containers ---- */

struct chooser {
    rs_restored *restored;
    const rs_tables *tables;
    GHashTable *groups;
    GHashTable *texts; /* of the containers taken, since joined files repeat them */
};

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
    const rs_slices *slices = &chooser->restored->input->slices;
    if (container->superclass)
        take(chooser, rs_definition_named(slices->classes, rs_span_of(container->superclass)),
             false);
    for (const rs_lexeme *name = container->protocols.first;
         name && name < container->protocols.end; name++) {
        g_autofree char *symbol = g_strdup_printf(
            "_OBJC_PROTOCOL_%.*s", (int)rs_span_length(name->text), name->text.start);
        if (name->kind == RS_LEXEME_WORD &&
            !rs_table_named(chooser->tables, RS_TABLE_PROTOCOL, symbol))
            take(chooser, rs_definition_named(slices->protocols, name->text), true);
    }
}

static gint by_position(gconstpointer one, gconstpointer other) {
    const char *a = (*(rs_container *const *)one)->header->text.start;
    const char *b = (*(rs_container *const *)other)->header->text.start;
    return (a > b) - (a < b);
}

/* Fills `containers`, `interfaces` and `protocols`. */
static void choose_containers(rs_restored *restored, const rs_tables *tables, bool all) {
    const rs_slices *slices = &restored->input->slices;
    g_autoptr(GHashTable) groups =
        rs_names_index(slices->chunks[RS_CHUNK_STRUCT], rs_is_bit_field_group);
    g_autoptr(GHashTable) texts = rs_span_table_new(NULL);
    struct chooser chooser = {restored, tables, groups, texts};
    RS_EACH_IN (rs_heading, header, slices->headers) {
        bool defines =
            header->kind == RS_DECLARED_INTERFACE || header->kind == RS_DECLARED_PROTOCOL;
        if ((all || !header->sdk || header->bare || (header->doubtful && !defines)) &&
            (!defines || header->namesakes->definition == header))
            take(&chooser, header, true);
    }
    RS_EACH_IN (rs_container, container, restored->containers)
        if (all || !container->header->doubtful || container->header->kind == RS_DECLARED_INTERFACE)
            take_foundations(&chooser, container);
    g_ptr_array_sort(restored->containers, by_position);
}

/* ---- Into the unit ---- */

static const char apart_prefix[] = "__rs_members_";

/* One container of the unit, which starts at `offset`. */
struct written {
    size_t offset;
    rs_declared **result;
};

struct writer {
    rs_restored *restored;
    rs_types *types;
    rs_buffer *buffer;
    GHashTable *stubbed; /* classes that have categories here, and no @interface */
};

static bool is_sound(rs_run run) {
    return rs_is_balanced(run) && rs_fits_parser(run);
}

/* The legacy rewriter expands no macros: - (id)init NS_DESIGNATED_INITIALIZER; */
static rs_run without_trailing_macros(rs_run member) {
    for (const rs_lexeme *token = member.first + 2; token < member.end;
         token = rs_lexeme_after(token)) {
        bool is_macro = token->kind == RS_LEXEME_WORD && token[-1].kind == RS_LEXEME_WORD &&
                        token > member.first + 3 && rs_span_find(token->text, "_");
        for (const char *c = token->text.start; is_macro && c < token->text.end; c++)
            is_macro = g_ascii_isupper(*c) || g_ascii_isdigit(*c) || *c == '_';
        bool names_property =
            member.first->mark == '@' &&
            !rs_declared_name(
                (rs_run){rs_lexeme_after(member.first + 1 + (member.first[2].mark == '(')), token},
                false);
        if (is_macro && !names_property && token[1].mark != ':')
            return (rs_run){member.first, token};
    }
    return member;
}

static void need_member(rs_types *types, rs_run member) {
    if (member.first->mark != '@') {
        for (const rs_lexeme *token = member.first;
             (token = rs_skip_attributes(token)) < member.end; token = rs_lexeme_after(token))
            if (token->mark == '(')
                rs_need_types(types, rs_inside(token), false);
        return;
    }
    const rs_lexeme *type = member.first + 2;
    bool retained = false;
    if (type < member.end && type->mark == '(')
        for (const rs_lexeme *end = rs_lexeme_after(type); type < end; type++)
            retained |= rs_lexeme_among(type, "copy retain strong weak");
    rs_need_types(types, (rs_run){type, member.end}, retained);
}

static void need_members(rs_types *types, const rs_container *container) {
    for (guint i = 0; i < container->members->len; i++) {
        rs_run member = g_array_index(container->members, rs_run, i);
        if (member.end->mark == ';' && is_sound(member))
            need_member(types, without_trailing_macros(member));
    }
}

static void need_container(rs_types *types, rs_container *container) {
    if (container->header->kind != RS_DECLARED_PROTOCOL)
        rs_need_class(types, container->header->name);
    if (container->protocols.first)
        rs_need_protocols(types, container->protocols);
    if (container->ivars.first && is_sound(container->ivars))
        rs_need_types(types, container->ivars, false);
    for (guint i = 0; i < container->fields->len; i++) {
        rs_run field = g_array_index(container->fields, rs_field_run, i).run;
        if (is_sound(field))
            rs_need_types(types, field, false);
    }
    need_members(types, container);
}

static void write_sound(const struct writer *writer, rs_run run, const char *ending) {
    if (!run.first || !is_sound(run))
        return;
    rs_put_declarations(writer->types, writer->buffer, run);
    rs_put(writer->buffer, ending);
}

static void begin(const struct writer *writer, rs_declared **result) {
    struct written entry = {writer->buffer->text->len, result};
    g_array_append_val(writer->restored->written, entry);
}

static void begin_holder(const struct writer *writer, const rs_container *container,
                         rs_declared **result) {
    begin(writer, result);
    rs_put_for(writer->buffer, "@interface", container->header->text);
    g_string_append_printf(writer->buffer->text, " __rs_ivars_%u {\n",
                           writer->restored->written->len);
}

/* K_IMPL holds the extensions' ivars too, so it cannot be the class's own ivar block. */
static void write_fields(const struct writer *writer, rs_container *container) {
    begin_holder(writer, container, &container->declared_fields);
    for (guint i = 0; i < container->fields->len; i++)
        write_sound(writer, g_array_index(container->fields, rs_field_run, i).run, ";\n");
    rs_put(writer->buffer, "} @end\n");
}

/* Superclasses are left out, since the layout is worked out apart from the unit. */
static void write_header(const struct writer *writer, const rs_container *container) {
    const rs_heading *header = container->header;
    rs_buffer *buffer = writer->buffer;
    write_sound(writer, container->attributes, "");
    rs_put_for(buffer, header->kind == RS_DECLARED_PROTOCOL ? "@protocol " : "@interface ",
               header->text);
    if (header->kind == RS_DECLARED_INTERFACE) {
        rs_write_class_name(writer->types, buffer, header->name);
    } else {
        rs_put_name(buffer, header->name);
    }
    if (header->kind == RS_DECLARED_CATEGORY || header->kind == RS_DECLARED_EXTENSION) {
        rs_put(buffer, " (");
        rs_put_name(buffer, header->category);
        rs_put(buffer, ")");
    }
    write_sound(writer, container->protocols, "");
    if (container->ivars.first) {
        rs_put(buffer, " {\n");
        write_sound(writer, container->ivars, "");
        rs_put(buffer, "}");
    }
    rs_put(buffer, "\n");
}

static void write_members(const struct writer *writer, const rs_container *container) {
    rs_buffer *buffer = writer->buffer;
    for (guint i = 0; i < container->members->len; i++) {
        rs_run member = g_array_index(container->members, rs_run, i);
        if (rs_is_section(member)) {
            write_sound(writer, member, "\n");
        } else if (member.end->mark == ';' && is_sound(member)) {
            rs_put_declarations(writer->types, buffer, without_trailing_macros(member));
            rs_put_declarations(writer->types, buffer, (rs_run){member.end, member.end + 1});
        }
    }
    rs_put(buffer, "@end\n");
}

static void write_container(const struct writer *writer, rs_container *container) {
    const rs_heading *header = container->header;
    rs_buffer *buffer = writer->buffer;
    if (container->fields->len)
        write_fields(writer, container);
    if (rs_is_implementation(header)) {
        if (!container->ivars.first)
            return;
        begin_holder(writer, container, &container->declared);
        write_sound(writer, container->ivars, "");
        rs_put(buffer, "} @end\n");
        return;
    }
    if (header->kind != RS_DECLARED_PROTOCOL &&
        !rs_span_lookup(writer->restored->interfaces, header->name) &&
        g_hash_table_add(writer->stubbed, (void *)&header->name)) {
        begin(writer, NULL);
        rs_put(buffer, "@interface ");
        rs_write_class_name(writer->types, buffer, header->name);
        rs_put(buffer, " @end\n");
    }
    begin(writer, &container->declared);
    write_header(writer, container);
    write_members(writer, container);
}

rs_restored rs_restored_write(const rs_input *input, const rs_tables *tables, bool all,
                              rs_buffer *buffer) {
    rs_restored restored = {input,
                            g_ptr_array_new_with_free_func((GDestroyNotify)rs_container_free),
                            rs_span_table_new(NULL),
                            rs_span_table_new(NULL),
                            g_hash_table_new(NULL, NULL),
                            g_array_new(FALSE, FALSE, sizeof(struct written))};
    choose_containers(&restored, tables, all);
    if (!restored.containers->len)
        return restored;
    g_autoptr(rs_types) types = rs_types_new(input);
    g_autoptr(GHashTable) stubbed = rs_span_table_new(NULL);
    struct writer writer = {&restored, types, buffer, stubbed};
    RS_EACH_IN (rs_container, container, restored.containers)
        need_container(types, container);
    rs_write_types(types, buffer);
    /* Classes first: somebody may have moved a category ahead of its class. */
    for (int pass = 0; pass < 2; pass++)
        RS_EACH_IN (rs_container, container, restored.containers)
            if ((container->header->kind == RS_DECLARED_INTERFACE) == (pass == 0))
                write_container(&writer, container);
    return restored;
}

void rs_write_members_apart(const rs_input *input, const GPtrArray *containers, rs_buffer *buffer) {
    g_autoptr(rs_types) types = rs_types_new(input);
    struct writer writer = {.types = types, .buffer = buffer};
    RS_EACH_IN (rs_container, container, containers)
        need_members(types, container);
    rs_write_types(types, buffer);
    RS_EACH_IN (rs_container, container, containers) {
        g_string_append_printf(buffer->text, "@protocol %s%u\n", apart_prefix, container_index);
        write_members(&writer, container);
    }
}

void rs_restored_clear(rs_restored *restored) {
    g_ptr_array_unref(restored->containers);
    g_hash_table_unref(restored->interfaces);
    g_hash_table_unref(restored->protocols);
    g_hash_table_unref(restored->letters);
    g_array_unref(restored->written);
}

/* ---- Out of the unit ---- */

struct locator {
    const rs_input *input;
    const rs_buffer *buffer;
    GHashTable *delivered; /* where the declarations that libclang gave back start in the input */
};

static rs_location locate(CXSourceRange range, void *data) {
    struct locator *locator = data;
    rs_span origin = rs_buffer_origin(locator->buffer, rs_offset_of(clang_getRangeStart(range)),
                                      rs_offset_of(clang_getRangeEnd(range)));
    g_hash_table_add(locator->delivered, (void *)origin.start);
    return rs_locate(locator->input, origin);
}

/* The one of `members` that `child` declares, if any. `seen` counts those so far on each side. */
static const rs_property *next_property(CXCursor child, const rs_members *members, size_t seen[2]) {
    if (child.kind != CXCursor_ObjCPropertyDecl)
        return NULL;
    bool of_class = rs_is_class_property(child);
    const rs_properties *list = of_class ? &members->class_properties : &members->properties;
    return seen[of_class] < list->count ? list->items[seen[of_class]++] : NULL;
}

/* A table may yet supply the type. */
static void keep_letters(rs_restored *restored, CXCursor cursor, const rs_members *members) {
    g_autoptr(GArray) children = rs_children(cursor);
    size_t seen[2] = {0, 0};
    RS_EACH_CURSOR (child, children) {
        const rs_property *property = next_property(*child, members, seen);
        if (!property || property->attributes)
            continue;
        g_autofree char *whole = rs_take_owned_string(clang_getDeclObjCTypeEncoding(*child));
        g_hash_table_insert(
            restored->letters, (void *)property->name,
            (void *)rs_copy(restored->input->model->arena, whole + strcspn(whole, ",")));
    }
}

static void report_lost(const rs_input *input, const rs_container *container, rs_run run) {
    rs_span text = rs_run_span(run);
    bool too_long = !rs_fits_parser(run);
    if (container->header->doubtful)
        return;
    rs_report(input->model, container->header->sdk ? RS_WARNING : RS_ERROR,
              too_long ? "too-deep" : "declaration-not-understood", rs_locate(input, text),
              "cannot read this declaration in %s: %s", rs_keep(input, container->header->name),
              too_long ? "an expression is over " G_STRINGIFY(
                             RS_MAX_EXPRESSION) " tokens long, which is the limit"
                       : "it is cut short, or is not Objective-C");
}

static void account_for(const struct locator *locator, rs_container *container) {
    const rs_input *input = locator->input;
    const rs_heading *header = container->header;
    for (guint i = 0; i < container->members->len; i++) {
        rs_run member = g_array_index(container->members, rs_run, i);
        if (!rs_is_section(member) &&
            !g_hash_table_contains(locator->delivered, member.first->text.start))
            report_lost(input, container, member);
    }
    for (guint i = 0; i < container->fields->len; i++) {
        rs_run field = g_array_index(container->fields, rs_field_run, i).run;
        if (!is_sound(field))
            report_lost(input, container, field);
    }
    if (container->ivars.first && !is_sound(container->ivars))
        report_lost(input, container, container->ivars);
    if (!container->declared)
        container->declared = RS_NEW(input->model->arena, rs_declared);
    rs_declared *declared = container->declared;
    declared->kind = header->kind;
    declared->name = rs_keep(input, header->name);
    declared->category = rs_span_length(header->category) ? rs_keep(input, header->category) : NULL;
    declared->superclass = container->superclass;
    declared->root = container->root;
    declared->location = rs_locate(input, header->text);
}

void rs_restored_read(rs_restored *restored, const rs_buffer *buffer, const GArray *cursors) {
    g_autoptr(GHashTable) delivered = g_hash_table_new(NULL, NULL);
    struct locator locator = {restored->input, buffer, delivered};
    rs_walker walker = {restored->input->model->arena, locate, &locator};
    const GArray *entries = restored->written;
    guint passed = 0;
    RS_EACH_CURSOR (cursor, cursors) {
        if (!rs_is_container(*cursor))
            continue;
        size_t offset = rs_offset_of(clang_getCursorLocation(*cursor));
        while (passed < entries->len &&
               g_array_index(entries, struct written, passed).offset <= offset)
            passed++;
        rs_declared **result =
            passed ? g_array_index(entries, struct written, passed - 1).result : NULL;
        if (!result || *result)
            continue;
        *result = rs_read_declared(&walker, *cursor);
        keep_letters(restored, *cursor, &(*result)->members);
    }
    RS_EACH_IN (rs_container, container, restored->containers)
        account_for(&locator, container);
}

static void add_method(rs_arena *arena, rs_container *container, rs_sdk_method method) {
    if (method.selector)
        RS_APPEND(arena, container->methods, RS_COPY(arena, &method));
}

static void read_methods(const rs_walker *walker, CXCursor cursor, rs_container *container) {
    rs_arena *arena = walker->arena;
    const rs_members *members = &rs_read_declared(walker, cursor)->members;
    for (int side = 0; side < 2; side++)
        RS_EACH (method, *(side ? &members->class_methods : &members->instance_methods))
            add_method(arena, container,
                       (rs_sdk_method){method->selector, method->encoding, side,
                                       .optional = method->optional, .location = method->location});
    g_autoptr(GArray) children = rs_children(cursor);
    size_t seen[2] = {0, 0};
    RS_EACH_CURSOR (child, children) {
        const rs_property *property = next_property(*child, members, seen);
        for (int setter = 0; property && setter < 2; setter++)
            add_method(arena, container,
                       (rs_sdk_method){setter ? property->setter : property->getter,
                                       rs_encode_accessor(arena, *child, setter),
                                       rs_is_class_property(*child), .optional = property->optional,
                                       .location = property->location});
    }
}

void rs_read_members_apart(const rs_input *input, const GPtrArray *containers,
                           const rs_buffer *buffer, const GArray *cursors) {
    g_autoptr(GHashTable) delivered = g_hash_table_new(NULL, NULL);
    struct locator locator = {input, buffer, delivered};
    rs_walker walker = {input->model->arena, locate, &locator};
    RS_EACH_CURSOR (cursor, cursors) {
        guint index;
        if (cursor->kind == CXCursor_ObjCProtocolDecl &&
            rs_is_numbered(*cursor, apart_prefix, containers->len, &index))
            read_methods(&walker, *cursor, containers->pdata[index]);
    }
}
