/* Every entity of every unit becomes a listing. Listings of one kind and name are settled against
 * each other, and those that are left enter the model in link order. */
#include "link/merge.h"

#include "link/identity.h"
#include "model/build.h"

#include <string.h>

#define NOT_TAKEN SIZE_MAX

/* In the order in which they are settled. A holder is a function that is known only by its blocks.
 */
typedef enum { CLASS, CATEGORY, PROTOCOL, FUNCTION, HOLDER, EXTENSION, KIND_COUNT } entity_kind;

typedef struct listing listing;
typedef RS_LIST(listing) listings;

struct listing {
    entity_kind kind;
    const char *name, *category;
    void *entity;
    size_t input;
    const rs_location *location;
    bool definition; /* false for what gives way to a definition */
    rs_makeup makeup;
    const listing *owner; /* an extension's class, if its unit implements that */
    listings *namesakes;
    bool dropped;
};

typedef struct {
    rs_model *model;
    rs_arena *scratch;
    GHashTable *inputs;    /* from an rs_file to its index */
    GHashTable *namesakes; /* the first listing of each kind and name */
    GHashTable *defined;   /* the current part's definitions, likewise */
    GHashTable *declared;  /* the addresses of the declarations so far, which units share */
    size_t *part_inputs;   /* for each file of the current part, its index, or NOT_TAKEN */
    GPtrArray *listings[KIND_COUNT];
    GPtrArray *blocks; /* listings whose owner is what they stand in */
    bool is_loose;     /* nothing says that any two files are linked together */
} merger;

static guint hash_title(gconstpointer item) {
    const listing *listed = item;
    return g_str_hash(listed->name) * 31 +
           (listed->category ? g_str_hash(listed->category) : listed->kind);
}

static gboolean same_title(gconstpointer one, gconstpointer other) {
    const listing *a = one, *b = other;
    return a->kind == b->kind && strcmp(a->name, b->name) == 0 &&
           g_strcmp0(a->category, b->category) == 0;
}

static bool shows(const merger *m, const listing *listed, rs_shows what) {
    return m->model->files.items[listed->input]->shows & what;
}

/* ---- Listing ---- */

static listing *find_defined(const merger *m, entity_kind kind, const char *name,
                             const char *category) {
    return g_hash_table_lookup(m->defined, &(listing){kind, name ? name : "", category});
}

/* `draft.input` is an index into the current part's files. */
static listing *add(merger *m, listing draft) {
    draft.input = m->part_inputs[draft.input];
    if (draft.input == NOT_TAKEN)
        return NULL;
    listing *added = RS_COPY(m->scratch, &draft), *first = g_hash_table_lookup(m->namesakes, added);
    added->namesakes = first ? first->namesakes : RS_NEW(m->scratch, listings);
    if (!first)
        g_hash_table_add(m->namesakes, added);
    RS_APPEND(m->scratch, *added->namesakes, added);
    g_ptr_array_add(m->listings[added->kind], added);
    if (added->definition)
        g_hash_table_add(m->defined, added);
    return added;
}

static bool is_new(merger *m, void *declaration, size_t input) {
    return m->part_inputs[input] != NOT_TAKEN && g_hash_table_add(m->declared, declaration);
}

static void add_containers(merger *m, const rs_model *part) {
    RS_EACH (class, part->classes)
        if (is_new(m, class, class->input))
            add(m, (listing){CLASS,
                             class->name,
                             NULL,
                             class,
                             class->input,
                             &class->location,
                             class->implemented,
                             {class->superclass, &class->ivars, &class->members}});
    RS_EACH (category, part->categories)
        if (is_new(m, category, category->input))
            add(m, (listing){CATEGORY,
                             category->class_name,
                             category->name,
                             category,
                             category->input,
                             &category->location,
                             category->implemented,
                             {.members = &category->members}});
    /* SDKs differ, and a binary has only what it uses, so neither is a rival of another. */
    RS_EACH (protocol, part->protocols)
        if (is_new(m, protocol, protocol->input))
            add(m,
                (listing){PROTOCOL,
                          protocol->name,
                          NULL,
                          protocol,
                          protocol->input,
                          &protocol->location,
                          protocol->defined && !protocol->sdk &&
                              (part->files.items[protocol->input]->shows & RS_SHOWS_DECLARATIONS),
                          {.members = &protocol->members}});
    RS_EACH (extension, part->extensions) {
        const listing *owner = find_defined(m, CLASS, extension->class_name, NULL);
        if (owner || is_new(m, extension, extension->input))
            add(m, (listing){EXTENSION,
                             extension->class_name,
                             NULL,
                             extension,
                             extension->input,
                             &extension->location,
                             false,
                             {NULL, &extension->ivars, &extension->members},
                             owner});
    }
}

/* A block is part of what it stands in, and is kept or dropped with that. */
static void add_block(merger *m, rs_block *block) {
    const char *name = block->class_name ? block->class_name
                       : block->function ? block->function
                                         : "";
    entity_kind kind = !block->class_name ? FUNCTION : block->category ? CATEGORY : CLASS;
    listing *holder = find_defined(m, kind, name, block->category);
    holder = holder ? holder : find_defined(m, HOLDER, name, block->category);
    holder = holder ? holder
                    : add(m, (listing){HOLDER, name, block->category, NULL, block->input,
                                       &block->location, true});
    if (!holder)
        return;
    RS_APPEND(m->scratch, holder->makeup.blocks, block);
    g_ptr_array_add(
        m->blocks, RS_COPY(m->scratch,
                           (&(listing){.entity = block, .input = holder->input, .owner = holder})));
}

static void add_part(merger *m, const rs_model *part) {
    m->part_inputs = rs_alloc(m->scratch, part->files.count * sizeof *m->part_inputs);
    bool any = false;
    for (size_t i = 0; i < part->files.count; i++) {
        rs_file *file = part->files.items[i];
        bool taken = g_hash_table_contains(m->inputs, file);
        m->part_inputs[i] =
            taken ? GPOINTER_TO_SIZE(g_hash_table_lookup(m->inputs, file)) : NOT_TAKEN;
        g_hash_table_remove(m->inputs, file); /* a part may be given twice */
        any |= taken;
    }
    if (!any)
        return;
    g_hash_table_remove_all(m->defined);
    add_containers(m, part);
    RS_EACH (function, part->functions) /* only a unit of one file has any */
        if (is_new(m, function, 0))
            add(m, (listing){FUNCTION,
                             function->name ? function->name : "",
                             NULL,
                             function,
                             0,
                             &function->location,
                             true,
                             {.body = function->body}});
    RS_EACH (block, part->blocks)
        add_block(m, block);
}

/* ---- Settling ---- */

/* The ways in which a listing can repeat another. */
enum { SAME_PLACE = 1 << 0, SAME_WHOLE = 1 << 1, SAME_NAMES = 1 << 2 };

/* NULL if the listing cannot be compared in that way. */
static char *likeness(const listing *listed, unsigned way) {
    const rs_location *at = listed->location;
    if (way != SAME_PLACE)
        return g_strdup_printf(
            "%u %" G_GINT64_MODIFIER "x", way,
            (guint64)rs_makeup_checksum(&listed->makeup,
                                        way == SAME_WHOLE ? RS_COMPARE_WHOLE : RS_COMPARE_NAMES));
    if (!at->file || !at->line)
        return NULL;
    g_autofree char *path = g_canonicalize_filename(at->file, NULL);
    return g_strdup_printf("%s:%u:%u", path, at->line, at->column);
}

/* Drops the listing if it is like one in `kept`, of another input, in any of the `fatal` ways.
 * Otherwise later ones can be compared with it in the `lasting` ways. */
static void enter(GHashTable *kept, listing *listed, unsigned fatal, unsigned lasting) {
    g_autoptr(GPtrArray) keys = g_ptr_array_new_with_free_func(g_free);
    for (unsigned way = SAME_PLACE; way <= SAME_NAMES && !listed->dropped; way <<= 1) {
        g_autofree char *key = way & (fatal | lasting) ? likeness(listed, way) : NULL;
        const listing *first = key ? g_hash_table_lookup(kept, key) : NULL;
        listed->dropped = first && (way & fatal) && first->input != listed->input;
        if (key && !first && (way & lasting))
            g_ptr_array_add(keys, g_steal_pointer(&key));
    }
    for (guint i = 0; i < keys->len && !listed->dropped; i++)
        g_hash_table_insert(kept, g_steal_pointer(&keys->pdata[i]), listed);
}

/* Two categories both attach, and equal text may mean different things in them. Two equal classes
 * are a fault in a program, but among loose files they are copies of one example. */
static unsigned ways_to_repeat(const merger *m, const listing *listed) {
    if (listed->kind == PROTOCOL) /* a file shows its types only if it uses it */
        return SAME_PLACE | SAME_NAMES;
    bool stays = listed->kind == CATEGORY ||
                 (listed->kind == CLASS && !(m->is_loose && shows(m, listed, RS_SHOWS_BODIES)));
    return stays ? SAME_PLACE : SAME_PLACE | SAME_WHOLE;
}

/* Source goes first, since its lines are the ones that people edit. The readers differ in detail,
 * so between them equal names are enough. */
static void settle_definitions(const merger *m, GHashTable *kept, const listings *namesakes) {
    bool originals = false, others = false;
    RS_EACH (listed, *namesakes) {
        listed->dropped = !listed->definition;
        *(shows(m, listed, RS_SHOWS_ORIGINAL) ? &originals : &others) |= listed->definition;
    }
    for (int original = 1; original >= 0; original--) {
        RS_EACH (listed, *namesakes) {
            if (listed->dropped || shows(m, listed, RS_SHOWS_ORIGINAL) != original)
                continue;
            unsigned ways = ways_to_repeat(m, listed);
            unsigned across = originals && others && (ways & SAME_WHOLE) ? SAME_NAMES : 0;
            enter(kept, listed, original ? ways : ways | across, original ? ways | across : ways);
        }
    }
}

/* An extension goes with the implementation that it is folded into. Many files declare an
 * extension, or a category (Private), of their own. */
static void settle_additions(GHashTable *kept, const listings *namesakes) {
    RS_EACH (listed, *namesakes) {
        if (listed->owner && listed->owner->dropped)
            listed->dropped = true;
        else if (listed->owner)
            enter(kept, listed, SAME_PLACE, SAME_PLACE | SAME_NAMES);
    }
    RS_EACH (listed, *namesakes)
        if (!listed->owner)
            enter(kept, listed, SAME_PLACE | SAME_NAMES, SAME_PLACE | SAME_NAMES);
}

static size_t member_count(const listing *listed) {
    const rs_members *members = listed->makeup.members;
    return members->instance_methods.count + members->class_methods.count +
           members->protocols.count + members->properties.count + members->class_properties.count +
           (listed->makeup.ivars ? listed->makeup.ivars->count : 0) +
           (listed->kind == PROTOCOL && ((const rs_protocol *)listed->entity)->defined);
}

static void keep_fullest(const listings *namesakes) {
    listing *fullest = namesakes->items[0];
    RS_EACH (listed, *namesakes) {
        listed->dropped = true;
        if (member_count(listed) > member_count(fullest))
            fullest = listed;
    }
    fullest->dropped = false;
}

static void settle(const merger *m, const listings *namesakes) {
    g_autoptr(GHashTable) kept = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    entity_kind kind = namesakes->items[0]->kind;
    size_t definitions = 0;
    RS_EACH (listed, *namesakes)
        definitions += listed->definition;
    if (definitions > 1)
        settle_definitions(m, kept, namesakes);
    else if (definitions == 1)
        RS_EACH (listed, *namesakes)
            listed->dropped = !listed->definition;
    else if (kind == CATEGORY || kind == EXTENSION)
        settle_additions(kept, namesakes);
    else
        keep_fullest(namesakes);
}

/* ---- Different definitions under one name ---- */

static void warn_of(merger *m, const listing *first, const listing *second) {
    static const char *const kinds[] = {"class", "category", "protocol"};
    const rs_files *files = &m->model->files;
    g_autofree char *category =
        second->category ? g_strdup_printf(" (%s)", second->category) : g_strdup("");
    rs_report(m->model, RS_WARNING, "duplicate-definition",
              second->location->file ? *second->location
                                     : (rs_location){files->items[second->input]->path},
              "%s %s%s has a different definition in %s; both are kept", kinds[second->kind],
              second->name, category, files->items[first->input]->path);
}

/* Only among loose files. In a program, the rules of `check` say what follows from them. */
static void warn_of_duplicates(merger *m, const listings *namesakes) {
    const listing *first = NULL;
    uint64_t first_sum = 0;
    RS_EACH (listed, *namesakes) {
        if (listed->dropped || !listed->definition || !shows(m, listed, RS_SHOWS_BODIES))
            continue;
        uint64_t sum = rs_makeup_checksum(&listed->makeup, RS_COMPARE_WHOLE);
        if (first && sum != first_sum)
            warn_of(m, first, listed);
        first_sum = first ? first_sum : sum;
        first = first ? first : listed;
    }
}

/* ---- Entering the model ---- */

/* One input may know a declared class's superclass, or that it is the user's, and another not. */
static void complete_declaration(rs_class *class, const listings *namesakes) {
    RS_EACH (listed, *namesakes) {
        const rs_class *other = listed->entity;
        class->sdk &= other->sdk;
        if (!class->superclass && !class->root) {
            class->superclass = other->superclass;
            class->root = other->root;
        }
    }
}

static int compare_inputs(const void *a, const void *b) {
    size_t first = (*(const listing *const *)a)->input,
           second = (*(const listing *const *)b)->input;
    return (first > second) - (first < second);
}

/* Appends a copy of each entity that is left, and runs `finish` on it. */
#define KEEP(list, from, finish)                                                                   \
    g_ptr_array_sort(from, compare_inputs);                                                        \
    for (guint i = 0; i < (from)->len; i++) {                                                      \
        const listing *listed = (from)->pdata[i];                                                  \
        if (listed->dropped || (listed->owner && listed->owner->dropped))                          \
            continue;                                                                              \
        __typeof__(*model->list.items) copy =                                                      \
            rs_duplicate(model->arena, listed->entity, sizeof *copy);                              \
        RS_APPEND(model->arena, model->list, copy);                                                \
        finish;                                                                                    \
    }

static void keep_what_is_left(const merger *m) {
    rs_model *model = m->model;
    KEEP(classes, m->listings[CLASS], {
        copy->input = listed->input;
        if (!listed->definition)
            complete_declaration(copy, listed->namesakes);
    })
    KEEP(categories, m->listings[CATEGORY], copy->input = listed->input)
    KEEP(extensions, m->listings[EXTENSION], copy->input = listed->input)
    KEEP(protocols, m->listings[PROTOCOL], copy->input = listed->input)
    KEEP(blocks, m->blocks, copy->input = listed->input)
    KEEP(functions, m->listings[FUNCTION], (void)copy)
}

void rs_merge_entities(rs_model *model, bool warns) {
    g_autoptr(rs_arena) scratch = rs_arena_new();
    g_autoptr(GHashTable) inputs = g_hash_table_new(NULL, NULL),
                          declared = g_hash_table_new(NULL, NULL);
    g_autoptr(GHashTable) namesakes = g_hash_table_new(hash_title, same_title),
                          defined = g_hash_table_new(hash_title, same_title);
    g_autoptr(GPtrArray) blocks = g_ptr_array_new();
    merger m = {model,   scratch,  inputs,           namesakes,
                defined, declared, .blocks = blocks, .is_loose = true};
    RS_EACH (program, model->programs)
        RS_EACH (image, program->images)
            m.is_loose &= !program->name && image->order == RS_ORDER_ASSUMED;
    for (size_t i = 0; i < model->files.count; i++)
        g_hash_table_insert(inputs, model->files.items[i], GSIZE_TO_POINTER(i));
    RS_EACH (file, model->derived_files)
        g_hash_table_remove(inputs, file);
    for (int kind = 0; kind < KIND_COUNT; kind++)
        m.listings[kind] = g_ptr_array_new();

    RS_EACH (part, model->parts)
        add_part(&m, part);
    for (int kind = 0; kind < KIND_COUNT; kind++) {
        for (guint i = 0; i < m.listings[kind]->len; i++) {
            const listing *listed = m.listings[kind]->pdata[i];
            if (listed->namesakes->count < 2 || listed->namesakes->items[0] != listed)
                continue;
            settle(&m, listed->namesakes);
            if (warns && m.is_loose && kind <= PROTOCOL)
                warn_of_duplicates(&m, listed->namesakes);
        }
    }
    keep_what_is_left(&m);
    for (int kind = 0; kind < KIND_COUNT; kind++)
        g_ptr_array_unref(m.listings[kind]);
}
