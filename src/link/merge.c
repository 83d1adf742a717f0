/* One model from several: every entity becomes an entry, entries of one name are settled against
 * each other, and those that are left are listed in link order. */
#include "link/merge.h"
#include "link/merge_rivals.h"
#include "link/programs.h"
#include "model/build.h"

#include <rewrite-scan/scan.h>
#include <string.h>

#define REPEATED SIZE_MAX

struct merger {
    rs_model *model;
    rs_arena *scratch;
    const char *folder;
    GHashTable *seen;     /* the files and diagnostics so far */
    GHashTable *rivals;   /* title to rs_listings */
    GHashTable *holders;  /* input and title to the definition that holds blocks and extensions */
    GHashTable *declared; /* the addresses of the declarations so far */
    GHashTable *dropped;  /* the blocks that went with their holder */
    RS_LIST(rs_block) blocks;
    rs_listings entries;
    size_t *inputs; /* for each file of the current part, its index in `model`, or REPEATED */
};

static const char *title_of(struct merger *merger, const char *kind, const char *name,
                            const char *category) {
    return category ? rs_format_text(merger->scratch, "%s %s (%s)", kind, name, category)
                    : rs_format_text(merger->scratch, "%s %s", kind, name ? name : "");
}

static rs_listings *rivals_of(struct merger *merger, const char *title) {
    rs_listings *rivals = g_hash_table_lookup(merger->rivals, title);
    if (!rivals) {
        rivals = RS_NEW(merger->scratch, rs_listings);
        g_hash_table_insert(merger->rivals, (void *)title, rivals);
    }
    return rivals;
}

static const char *holder_key(struct merger *merger, size_t input, const char *title) {
    return rs_format_text(merger->scratch, "%zu %s", input, title);
}

static rs_listing *find_holder(struct merger *merger, size_t input, const char *title) {
    return g_hash_table_lookup(merger->holders, holder_key(merger, input, title));
}

/* `draft.input` is an index into the current part's files. */
static rs_listing *add_entry(struct merger *merger, rs_listing draft) {
    rs_listing *entry = RS_COPY(merger->scratch, &draft);
    entry->input = merger->inputs[draft.input];
    if (entry->input == REPEATED)
        return entry;
    entry->file = merger->model->files.items[entry->input];
    rs_listings *rivals = rivals_of(merger, entry->title);
    RS_APPEND(merger->scratch, *rivals, entry);
    RS_APPEND(merger->scratch, merger->entries, entry);
    if (entry->definition)
        g_hash_table_insert(merger->holders, (void *)holder_key(merger, entry->input, entry->title),
                            entry);
    return entry;
}

static void add_files(struct merger *merger, const rs_model *part) {
    merger->inputs = rs_alloc(merger->scratch, part->files.count * sizeof *merger->inputs);
    for (size_t i = 0; i < part->files.count; i++) {
        rs_file *file = part->files.items[i];
        bool fresh =
            g_hash_table_add(merger->seen, g_canonicalize_filename(file->path, merger->folder));
        merger->inputs[i] = fresh ? merger->model->files.count : REPEATED;
        if (fresh)
            RS_APPEND(merger->model->arena, merger->model->files, file);
    }
}

/* The parts of a batch share the declarations that they have in common. */
static bool is_new(struct merger *merger, void *declaration) {
    return g_hash_table_add(merger->declared, declaration);
}

static void add_containers(struct merger *merger, const rs_model *part) {
    RS_EACH (class, part->classes)
        if (class->implemented || is_new(merger, class))
            add_entry(merger,
                      (rs_listing){RS_RIVAL_CLASS, title_of(merger, "class", class->name, NULL),
                                   class, class->input, .location = class->location,
                                   .definition = class->implemented,
                                   .content = {class->superclass, &class->ivars, &class->members}});
    RS_EACH (category, part->categories)
        if (category->implemented || is_new(merger, category))
            add_entry(
                merger,
                (rs_listing){RS_RIVAL_CATEGORY,
                             title_of(merger, "category", category->class_name, category->name),
                             category, category->input, .location = category->location,
                             .definition = category->implemented,
                             .content.members = &category->members});
    /* SDKs differ, so one of theirs is no rival of another. */
    RS_EACH (protocol, part->protocols)
        if (is_new(merger, protocol))
            add_entry(merger,
                      (rs_listing){RS_RIVAL_PROTOCOL,
                                   title_of(merger, "protocol", protocol->name, NULL), protocol,
                                   protocol->input, .location = protocol->location,
                                   .definition = protocol->defined && !protocol->sdk,
                                   .content.members = &protocol->members});
    RS_EACH (extension, part->extensions) {
        const char *name = extension->class_name;
        rs_listing *entry = add_entry(
            merger, (rs_listing){RS_RIVAL_EXTENSION, title_of(merger, "extension", name, NULL),
                                 extension, extension->input, .location = extension->location,
                                 .content = {NULL, &extension->ivars, &extension->members}});
        entry->owner = find_holder(merger, entry->input, title_of(merger, "class", name, NULL));
    }
}

/* A function does not name its input. One in a header is put down to the part's first file. */
static void add_functions(struct merger *merger, const rs_model *part) {
    g_autoptr(GHashTable) inputs = g_hash_table_new(g_str_hash, g_str_equal);
    for (size_t i = 0; i < part->files.count; i++)
        g_hash_table_insert(inputs, (void *)part->files.items[i]->path, GSIZE_TO_POINTER(i));
    RS_EACH (function, part->functions) {
        const char *file = function->location.file;
        size_t input = file ? GPOINTER_TO_SIZE(g_hash_table_lookup(inputs, file)) : 0;
        add_entry(merger, (rs_listing){RS_RIVAL_FUNCTION,
                                       title_of(merger, "function", function->name, NULL), function,
                                       input, .location = function->location, .definition = true,
                                       .content.body = function->body});
    }
}

/* A block is part of what it stands in, and is kept or dropped with that. */
static void add_block(struct merger *merger, const rs_block *block) {
    size_t input = merger->inputs[block->input];
    if (input == REPEATED)
        return;
    const char *title = block->class_name ? title_of(merger, block->category ? "category" : "class",
                                                     block->class_name, block->category)
                                          : title_of(merger, "function", block->function, NULL);
    rs_listing *holder = find_holder(merger, input, title);
    if (!holder) {
        title = title_of(merger, "blocks in", title, NULL);
        holder = find_holder(merger, input, title);
    }
    if (!holder)
        holder = add_entry(merger, (rs_listing){RS_RIVAL_FUNCTION, title, NULL, block->input,
                                                .location = block->location, .definition = true});
    rs_block *copy = RS_COPY(merger->model->arena, (rs_block *)block);
    copy->input = input;
    RS_APPEND(merger->scratch, holder->content.blocks, copy);
    RS_APPEND(merger->scratch, merger->blocks, copy);
}

static void add_diagnostic(struct merger *merger, rs_diagnostic *diagnostic) {
    const rs_location *at = &diagnostic->location;
    g_autofree char *path = g_canonicalize_filename(at->file ? at->file : "", merger->folder);
    if (g_hash_table_add(merger->seen, g_strdup_printf("%s %u:%u %s %s", diagnostic->code, at->line,
                                                       at->column, path, diagnostic->message)))
        RS_APPEND(merger->model->arena, merger->model->diagnostics, diagnostic);
}

static void add_part(struct merger *merger, const rs_model *part) {
    merger->model->complete &= part->complete;
    add_files(merger, part);
    add_containers(merger, part);
    add_functions(merger, part);
    RS_EACH (block, part->blocks)
        add_block(merger, block);
    RS_EACH (diagnostic, part->diagnostics)
        add_diagnostic(merger, diagnostic);
}

static void warn_of_duplicates(struct merger *merger, const rs_listings *rivals) {
    const rs_listing *first = NULL;
    RS_EACH (entry, *rivals) {
        if (entry->dropped || !entry->definition || entry->kind == RS_RIVAL_FUNCTION)
            continue;
        if (!first) {
            first = entry;
            continue;
        }
        rs_diagnostic warning = {
            RS_WARNING, "duplicate-definition",
            rs_format_text(merger->model->arena,
                           "%s has a different definition in %s; both are kept", entry->title,
                           first->file->path),
            entry->location.file ? entry->location : (rs_location){entry->file->path}};
        add_diagnostic(merger, RS_COPY(merger->model->arena, &warning));
    }
}

/* A class's entries come before those of the extensions that follow it, but maybe not before the
 * first extension of that name, so extensions wait for a round of their own. */
static void settle(struct merger *merger, bool extensions) {
    RS_EACH (entry, merger->entries) {
        const rs_listings *rivals = rivals_of(merger, entry->title);
        if (rivals->items[0] == entry && (entry->kind == RS_RIVAL_EXTENSION) == extensions) {
            rs_settle_rivals(rivals, merger->folder);
            warn_of_duplicates(merger, rivals);
        }
    }
}

/* One input may know a declared class's superclass, or that it is the user's, and another not. */
static void complete_declaration(rs_class *class, const rs_listings *rivals) {
    RS_EACH (rival, *rivals) {
        const rs_class *other = rival->entity;
        class->sdk &= other->sdk;
        if (!class->superclass && !class->root) {
            class->superclass = other->superclass;
            class->root = other->root;
        }
    }
}

#define KEEP(list)                                                                                 \
    do {                                                                                           \
        RS_APPEND(model->arena, model->list,                                                       \
                  rs_duplicate(model->arena, entry->entity, sizeof **model->list.items));          \
        model->list.items[model->list.count - 1]->input = entry->input;                            \
    } while (0)

static void list_entry(struct merger *merger, const rs_listing *entry) {
    rs_model *model = merger->model;
    switch (entry->kind) {
    case RS_RIVAL_CLASS:
        KEEP(classes);
        if (!entry->definition)
            complete_declaration(model->classes.items[model->classes.count - 1],
                                 rivals_of(merger, entry->title));
        break;
    case RS_RIVAL_CATEGORY:
        KEEP(categories);
        break;
    case RS_RIVAL_PROTOCOL:
        KEEP(protocols);
        break;
    case RS_RIVAL_FUNCTION:
        RS_APPEND(model->arena, model->functions, entry->entity);
        break;
    case RS_RIVAL_EXTENSION:
        KEEP(extensions);
        break;
    }
}

static void list_what_is_left(struct merger *merger) {
    RS_EACH (entry, merger->entries) {
        if (entry->dropped)
            RS_EACH (block, entry->content.blocks)
                g_hash_table_add(merger->dropped, (void *)block);
        else if (entry->entity)
            list_entry(merger, entry);
    }
    RS_EACH (block, merger->blocks)
        if (!g_hash_table_contains(merger->dropped, block))
            RS_APPEND(merger->model->arena, merger->model->blocks, block);
}

static void claim_implemented_classes(rs_model *model) {
    g_autoptr(GHashTable) implemented = g_hash_table_new(g_str_hash, g_str_equal);
    RS_EACH (class, model->classes)
        if (class->implemented)
            g_hash_table_add(implemented, (void *)class->name);
    RS_EACH (category, model->categories)
        if (g_hash_table_contains(implemented, category->class_name))
            category->on_sdk_class = false;
}

void rs_merge_parts(rs_model *model, G_GNUC_UNUSED const rs_files *order) {
    g_autofree char *folder = g_get_current_dir();
    g_autoptr(GHashTable) seen = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    g_autoptr(GHashTable) rivals = g_hash_table_new(g_str_hash, g_str_equal);
    g_autoptr(GHashTable) holders = g_hash_table_new(g_str_hash, g_str_equal);
    g_autoptr(GHashTable) declared = g_hash_table_new(NULL, NULL);
    g_autoptr(GHashTable) dropped = g_hash_table_new(NULL, NULL);
    struct merger merger = {model,  rs_arena_new(), folder,   seen,
                            rivals, holders,        declared, dropped};
    if (model->plan)
        add_part(&merger, model->plan->problems);
    RS_EACH (part, model->parts)
        add_part(&merger, part);
    settle(&merger, false);
    settle(&merger, true);
    list_what_is_left(&merger);
    claim_implemented_classes(merger.model);
    rs_arena_free(merger.scratch);
}
