#include "read/rewritten/assemble/sdk_classes.h"

#include "read/rewritten/digest/containers.h"
#include "read/rewritten/text/declarators.h"

struct known {
    const rs_heading *interface; /* NULL if the file has only additions to it */
    GPtrArray *sdk_headers;
    GHashTable *getters; /* made on first use */
    bool listed;
};

static void free_known(gpointer data) {
    struct known *class = data;
    g_ptr_array_unref(class->sdk_headers);
    g_clear_pointer(&class->getters, g_hash_table_unref);
    g_free(class);
}

static GHashTable *index_classes(const rs_slices *slices) {
    GHashTable *classes = rs_span_table_new(free_known);
    RS_EACH_IN (rs_heading, header, slices->headers) {
        if (header->forward || header->kind == RS_DECLARED_PROTOCOL || rs_is_implementation(header))
            continue;
        struct known *class = rs_span_lookup(classes, header->name);
        if (!class) {
            class = g_new0(struct known, 1);
            class->sdk_headers = g_ptr_array_new();
            g_hash_table_insert(classes, &header->name, class);
        }
        if (header->kind == RS_DECLARED_INTERFACE)
            class->interface = header;
        if (header->sdk)
            g_ptr_array_add(class->sdk_headers, header);
    }
    return classes;
}

static const char *superclass_of(const rs_input *input, const struct known *class) {
    if (!class->interface)
        return NULL;
    g_autoptr(rs_container) container = rs_container_new(input, class->interface, NULL, false);
    return container->superclass;
}

static void list_ancestors(const rs_input *input, GHashTable *classes, const char *name) {
    for (struct known *class;
         name && (class = rs_span_lookup(classes, rs_span_of(name))) && !class->listed;) {
        class->listed = true;
        rs_sdk_class listed = {name, superclass_of(input, class)};
        if (class->interface && class->interface->sdk)
            RS_APPEND(input->model->arena, input->file->sdk_classes,
                      RS_COPY(input->model->arena, &listed));
        name = listed.superclass;
    }
}

/* - (T)name;    @property (getter=name) T other;    @property T name; */
static const rs_lexeme *getter_of(rs_run member) {
    if (member.first->mark == '-') {
        const rs_lexeme *name = rs_match(member.first, "- %(");
        return name && name[1].mark != ':' ? name : NULL;
    }
    if (!rs_match(member.first, "@ property"))
        return NULL;
    const rs_lexeme *token = member.first + 2;
    if (rs_match(token, "%("))
        for (const rs_lexeme *end = token->partner; token <= end; token++)
            if (rs_match(token, "getter = %w"))
                return token + 2;
    return rs_declared_name((rs_run){token, member.end}, false);
}

static GHashTable *index_getters(const rs_input *input, const struct known *class) {
    GHashTable *getters = rs_span_table_new(NULL);
    RS_EACH_IN (rs_heading, header, class->sdk_headers) {
        g_autoptr(rs_container) container = rs_container_new(input, header, NULL, true);
        for (guint i = 0; i < container->members->len; i++) {
            const rs_lexeme *name = getter_of(g_array_index(container->members, rs_run, i));
            if (name)
                g_hash_table_add(getters, (void *)RS_COPY(input->slices.memory, &name->text));
        }
    }
    return getters;
}

static bool sdk_declares(const rs_input *input, GHashTable *classes, const char *class_name,
                         const char *getter) {
    enum { MOST_ANCESTORS = 32 };
    for (int step = 0; class_name && step < MOST_ANCESTORS; step++) {
        struct known *class = rs_span_lookup(classes, rs_span_of(class_name));
        if (!class)
            break;
        if (!class->getters)
            class->getters = index_getters(input, class);
        if (rs_span_lookup(class->getters, rs_span_of(getter)))
            return true;
        class_name = superclass_of(input, class);
    }
    return false;
}

/* Reading the SDK's members is slow, and matters only where the category has no getter. */
static void mark_properties(const rs_input *input, GHashTable *classes,
                            const rs_category *category) {
    g_autoptr(GHashTable) defined = g_hash_table_new(g_str_hash, g_str_equal);
    RS_EACH (method, category->members.instance_methods)
        g_hash_table_add(defined, (void *)method->selector);
    RS_EACH (property, category->members.properties)
        property->redeclares_sdk =
            property->getter && !g_hash_table_contains(defined, property->getter) &&
            sdk_declares(input, classes, category->class_name, property->getter);
}

void rs_relate_to_sdk(const rs_input *input) {
    if (!input->model->classes.count && !input->model->categories.count)
        return;
    g_autoptr(GHashTable) classes = index_classes(&input->slices);
    RS_EACH (class, input->model->classes)
        if (class->implemented)
            list_ancestors(input, classes, class->superclass);
    RS_EACH (category, input->model->categories) {
        rs_span name = rs_span_of(category->class_name);
        const struct known *class = rs_span_lookup(classes, name);
        category->on_sdk_class =
            class && class->interface ? class->interface->sdk
                                      : rs_sdk_prefix_length(name.start, rs_span_length(name)) > 0;
        if (category->implemented) {
            list_ancestors(input, classes, category->class_name);
            mark_properties(input, classes, category);
        }
    }
}
