/* What the model keeps of the SDK's classes: the ancestors of the user's code, and those of their
 * methods that a category defines again. The SDK's members are many, so they are searched as text,
 * and only the few that match are given to libclang for their encodings. */
#include "read/rewritten/assemble/assembly.h"

#include "read/rewritten/digest/digest.h"
#include "read/rewritten/text/declarators.h"

struct known {
    const rs_heading *interface;
    GPtrArray *parts; /* the SDK's headings for it, and the protocols that they adopt */
    const char *superclass;
    rs_sdk_class *listed;
    GHashTable *wanted; /* "-frame", "+load" */
    bool reached;
};

struct relater {
    const rs_input *input;
    GHashTable *classes; /* from its rs_namesakes to a `known` */
    GPtrArray *reached;  /* of `known` */
};

static void free_known(gpointer data) {
    struct known *class = data;
    g_ptr_array_unref(class->parts);
    g_clear_pointer(&class->wanted, g_hash_table_unref);
    g_free(class);
}

static struct known *know_class(const rs_namesakes *namesakes) {
    struct known *class = g_new0(struct known, 1);
    class->parts = g_ptr_array_new();
    for (rs_heading *heading = namesakes->first; heading; heading = heading->next_namesake) {
        if (heading->forward || rs_is_implementation(heading))
            continue;
        if (heading->kind == RS_DECLARED_INTERFACE)
            class->interface = heading;
        if (heading->sdk)
            g_ptr_array_add(class->parts, heading);
    }
    return class;
}

/* ---- The hierarchy ---- */

/* NULL if the file does not define it. */
static struct known *find_class(const struct relater *relater, const char *name) {
    const rs_namesakes *namesakes =
        name ? rs_headings_named(relater->input->slices.classes, rs_span_of(name)) : NULL;
    if (!namesakes || !namesakes->definition)
        return NULL;
    if (!g_hash_table_contains(relater->classes, namesakes))
        g_hash_table_insert(relater->classes, (void *)namesakes, know_class(namesakes));
    return g_hash_table_lookup(relater->classes, namesakes);
}

static void list_ancestry(const struct relater *relater, const char *name) {
    const rs_input *input = relater->input;
    for (struct known *class; (class = find_class(relater, name)) && !class->reached;
         name = class->superclass) {
        g_autoptr(rs_container) container = rs_container_new(input, class->interface, NULL, false);
        class->superclass = container->superclass;
        class->reached = true;
        if (!class->interface->sdk)
            continue;
        /* Without Apple's attributes it may be a stand-in, with only some of the methods. */
        rs_sdk_class listed = {name, class->superclass, {.unknown = class->interface->doubtful}};
        class->listed = RS_COPY(input->model->arena, &listed);
        class->wanted = g_hash_table_new(g_str_hash, g_str_equal);
        RS_APPEND(input->model->arena, input->file->sdk_classes, class->listed);
        g_ptr_array_add(relater->reached, class);
    }
}

/* ---- The selectors that categories define ---- */

static void want(const struct relater *relater, struct known *class, const char *selector,
                 bool class_side) {
    if (selector)
        g_hash_table_add(class->wanted,
                         (void *)rs_format_text(relater->input->slices.memory, "%c%s",
                                                class_side ? '+' : '-', selector));
}

static void want_members(const struct relater *relater, const rs_category *category) {
    const rs_members *members = &category->members;
    struct known *class = find_class(relater, category->class_name);
    for (int step = 0; class && step < RS_MAX_DEPTH;
         step++, class = find_class(relater, class->superclass))
        for (int side = 0; side < 2 && class->listed; side++) {
            RS_EACH (method, *(side ? &members->class_methods : &members->instance_methods))
                want(relater, class, method->selector, side);
            RS_EACH (property, *(side ? &members->class_properties : &members->properties)) {
                want(relater, class, property->getter, side);
                want(relater, class, property->setter, side);
            }
        }
}

/* A word that any declaration of the selector holds: "-setFrame:" and "-frame" both give "rame". */
static rs_span clue_of(const char *signed_selector) {
    const char *selector = signed_selector + 1;
    rs_span clue = {selector, selector + strcspn(selector, ":")};
    if (rs_span_starts(clue, "set") && rs_span_length(clue) > strlen("setX"))
        clue.start += strlen("setX");
    return clue;
}

static bool holds_a_clue(rs_span text, GHashTable *wanted) {
    enum { WORTH_SEARCHING = 64 }; /* beyond that many, tokenizing is quicker */
    GHashTableIter each;
    g_hash_table_iter_init(&each, wanted);
    for (gpointer selector; g_hash_table_iter_next(&each, &selector, NULL);) {
        rs_span clue = clue_of(selector);
        if (g_hash_table_size(wanted) > WORTH_SEARCHING ||
            memmem(text.start, rs_span_length(text), clue.start, rs_span_length(clue)))
            return true;
    }
    return false;
}

static void append_word(GString *text, rs_span word) {
    g_string_append_len(text, word.start, (gssize)rs_span_length(word));
}

/* - (T)name;    + (T)name:(A)a with:(B)b; */
static bool is_wanted_method(rs_run member, GHashTable *wanted) {
    g_autoptr(GString) selector = g_string_new_len(member.first->text.start, 1);
    const rs_lexeme *first = member.first + 1;
    first = rs_skip_attributes(first->mark == '(' ? rs_lexeme_after(first) : first);
    for (const rs_lexeme *token = first; token < member.end; token = rs_lexeme_after(token))
        if (token == first || token->mark == ':' || (token[1].mark == ':' && !token->mark))
            append_word(selector, token->text);
    return g_hash_table_contains(wanted, selector->str);
}

/* @property (class, getter=isOn, setter=turn:) T on; Whether a setter exists is left to libclang.
 */
static bool is_wanted_property(rs_run member, GHashTable *wanted) {
    const rs_lexeme *type = member.first + 2, *getter = NULL, *setter = NULL;
    char sign = '-';
    if (rs_match(type, "%("))
        for (const rs_lexeme *end = type->partner; type <= end; type++) {
            sign = (char)(rs_lexeme_is(type, "class") && type[-1].mark != '=' ? '+' : sign);
            getter = rs_match(type, "getter = %w") ? type + 2 : getter;
            setter = rs_match(type, "setter = %w") ? type + 2 : setter;
        }
    rs_run declarators = {type, member.end}, declarator;
    for (bool later = false; rs_take_parameter(&declarators, &declarator); later = true) {
        const rs_lexeme *name = rs_declared_name(declarator, later);
        if (!name)
            continue;
        g_autoptr(GString) read = g_string_new_len(&sign, 1);
        g_autoptr(GString) write = g_string_new_len(&sign, 1);
        append_word(read, (getter ? getter : name)->text);
        if (!setter)
            g_string_append_printf(write, "set%c", g_ascii_toupper(*name->text.start));
        append_word(write, setter ? setter->text : (rs_span){name->text.start + 1, name->text.end});
        if (g_hash_table_contains(wanted, read->str) ||
            g_hash_table_contains(wanted, g_string_append_c(write, ':')->str))
            return true;
    }
    return false;
}

/* A file with UIKit is not for macOS, and one with AppKit not for iOS. */
static bool is_unavailable(const struct relater *relater, rs_run member) {
    for (const rs_lexeme *token = member.first; token < member.end; token++)
        if (rs_match(token, "( ( unavailable") ||
            (rs_match(token, "( ios , unavailable") && !find_class(relater, "NSResponder")) ||
            (rs_match(token, "( %w , unavailable") && rs_lexeme_among(token + 1, "macos macosx") &&
             !find_class(relater, "UIResponder")))
            return true;
    return false;
}

static bool is_wanted(const struct relater *relater, rs_run member, GHashTable *wanted) {
    return (member.first->mark == '@' ? is_wanted_property : is_wanted_method)(member, wanted) &&
           !is_unavailable(relater, member);
}

/* The heading with only the wanted members, or NULL if it has none. */
static rs_container *wanted_part(const struct relater *relater, const rs_heading *heading,
                                 GHashTable *wanted) {
    if (!holds_a_clue(heading->text, wanted))
        return NULL;
    g_autoptr(rs_container) container = rs_container_new(relater->input, heading, NULL, true);
    guint kept = 0, found = 0;
    for (guint i = 0; i < container->members->len; i++) {
        rs_run member = g_array_index(container->members, rs_run, i);
        bool is_section = rs_is_section(member);
        if (!is_section && !is_wanted(relater, member, wanted))
            continue;
        g_array_index(container->members, rs_run, kept++) = member;
        found += !is_section;
    }
    g_array_set_size(container->members, kept);
    return found ? g_steal_pointer(&container) : NULL;
}

static void adopt(const struct relater *relater, struct known *class, rs_span name) {
    const rs_namesakes *namesakes = rs_headings_named(relater->input->slices.protocols, name);
    rs_heading *protocol = NULL;
    for (rs_heading *each = namesakes ? namesakes->first : NULL; each; each = each->next_namesake)
        protocol = each->sdk && !each->forward ? each : protocol;
    if (protocol && class->parts->len < G_MAXINT16 &&
        !g_ptr_array_find(class->parts, protocol, NULL))
        g_ptr_array_add(class->parts, protocol);
}

/* // @interface K (C) <P, Q>. A class's own list is erased, but NSObject's is well known. */
static void adopt_protocols(const struct relater *relater, struct known *class) {
    if (rs_span_among(class->interface->name, "NSObject NSProxy"))
        adopt(relater, class, rs_span_of("NSObject"));
    RS_EACH_IN (rs_heading, part, class->parts) {
        if (part->kind == RS_DECLARED_INTERFACE)
            continue;
        g_auto(rs_lexemes) tokens = rs_tokenize(
            (rs_span){part->category.end,
                      rs_line_end((rs_span){part->category.end, relater->input->slices.text.end})});
        const rs_lexeme *open = tokens.all.first + (tokens.all.first->mark == ')');
        for (const rs_lexeme *name = open + 1;
             open->mark == '<' && name < tokens.all.end && name->mark != '>'; name++)
            adopt(relater, class, name->text);
    }
}

/* ---- Their declarations ---- */

static void list_method(const rs_input *input, const struct known *class, const rs_heading *part,
                        rs_sdk_method method) {
    g_autofree char *key = g_strdup_printf("%c%s", method.class_side ? '+' : '-',
                                           method.selector ? method.selector : "");
    if (!g_hash_table_contains(class->wanted, key))
        return;
    /* The rewriter gives a typedef of a block the `*` of a function pointer. */
    if (input->file->pointer_size == RS_UNKNOWN ||
        (method.encoding && strstr(method.encoding, "^?")))
        method.encoding = NULL;
    if (part->kind == RS_DECLARED_PROTOCOL)
        method.protocol = rs_keep(input, part->name);
    else if (part->kind != RS_DECLARED_INTERFACE)
        method.category = rs_keep(input, part->category);
    RS_APPEND(input->model->arena, class->listed->methods, RS_COPY(input->model->arena, &method));
}

static void find_methods(const struct relater *relater, const rs_target *target) {
    const rs_input *input = relater->input;
    g_autoptr(GPtrArray) parts = g_ptr_array_new();
    g_autoptr(GPtrArray) owners = g_ptr_array_new();
    RS_EACH_IN (struct known, class, relater->reached) {
        if (!g_hash_table_size(class->wanted))
            continue;
        adopt_protocols(relater, class);
        RS_EACH_IN (rs_heading, heading, class->parts) {
            rs_container *part = wanted_part(relater, heading, class->wanted);
            if (part) {
                g_ptr_array_add(parts, part);
                g_ptr_array_add(owners, class);
            }
        }
    }
    if (parts->len)
        rs_digest_methods(input, target, parts);
    RS_EACH_IN (rs_container, part, parts) {
        RS_EACH (method, part->methods)
            list_method(input, owners->pdata[part_index], part->header, *method);
        rs_container_free(part);
    }
}

void rs_relate_to_sdk(const rs_input *input, const rs_target *target) {
    if (!input->model->classes.count && !input->model->categories.count)
        return;
    g_autoptr(GHashTable) classes = g_hash_table_new_full(NULL, NULL, NULL, free_known);
    g_autoptr(GPtrArray) reached = g_ptr_array_new();
    struct relater relater = {input, classes, reached};
    RS_EACH (class, input->model->classes)
        if (class->implemented)
            list_ancestry(&relater, class->superclass);
    RS_EACH (category, input->model->categories) {
        const struct known *class = find_class(&relater, category->class_name);
        category->on_sdk_class = class && class->interface->sdk;
        if (category->implemented) {
            list_ancestry(&relater, category->class_name);
            want_members(&relater, category);
        }
    }
    find_methods(&relater, target);
}
