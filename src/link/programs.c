/* Which files make up each program, and in which order. A plan speaks of units, and was made
 * before they were read. Here each unit gives way to its files, of which an archive has many, and
 * what they hold settles which of a library's members the linker takes. */
#include "link/programs.h"

#include "model/build.h"

/* What a file defines. */
enum { CATEGORY = 1 << 0, CLASS = 1 << 1 };

typedef struct {
    rs_model *model;
    const rs_link_plan *plan;
    GHashTable *inputs;   /* a unit's key to the GArray of its files' indices */
    GHashTable *contents; /* an rs_file to what it defines; made when first needed */
    bool *placed;         /* for each file */
} placer;

static void mark(GHashTable *contents, rs_file *file, unsigned what) {
    unsigned known = GPOINTER_TO_UINT(g_hash_table_lookup(contents, file));
    g_hash_table_insert(contents, file, GUINT_TO_POINTER(known | what));
}

/* The parts are asked, because the whole lists a repeated definition only once. */
static GHashTable *list_contents(const rs_model *model) {
    GHashTable *contents = g_hash_table_new(NULL, NULL);
    RS_EACH (part, model->parts) {
        RS_EACH (class, part->classes)
            if (class->implemented)
                mark(contents, part->files.items[class->input], CLASS);
        RS_EACH (category, part->categories)
            if (category->implemented)
                mark(contents, part->files.items[category->input], CATEGORY);
    }
    return contents;
}

/* Without -ObjC, a member is linked only to supply a symbol, and a category has none. */
static rs_linkage linkage_on_demand(placer *placing, const rs_file *file) {
    if (!placing->contents)
        placing->contents = list_contents(placing->model);
    unsigned defines = GPOINTER_TO_UINT(g_hash_table_lookup(placing->contents, file));
    return defines == CATEGORY && file->defines_symbols != RS_YES ? RS_DROPPED : RS_LINKED_MAYBE;
}

static void add_file(placer *placing, rs_image *image, rs_linked_file file) {
    RS_APPEND(placing->model->arena, image->files, RS_COPY(placing->model->arena, &file));
}

static rs_image without_files(const rs_image *image) {
    return (rs_image){image->name, image->order, .needs = image->needs,
                      .load_rank = image->load_rank};
}

/* An image of which nothing was read is left out. */
static void add_images(placer *placing, rs_program *program, const rs_images *planned) {
    rs_model *model = placing->model;
    RS_EACH (draft, *planned) {
        rs_image image = without_files(draft);
        RS_EACH (unit, draft->files) {
            const GArray *inputs = g_hash_table_lookup(placing->inputs, unit->unit);
            for (guint i = 0; inputs && i < inputs->len; i++) {
                rs_linked_file file = *unit;
                file.input = g_array_index(inputs, size_t, i);
                if (file.linkage == RS_DROPPED)
                    file.linkage = linkage_on_demand(placing, model->files.items[file.input]);
                add_file(placing, &image, file);
            }
        }
        if (image.files.count > 0)
            RS_APPEND(model->arena, program->images, RS_COPY(model->arena, &image));
    }
}

static void mark_unit(placer *placing, const char *key, bool placed) {
    const GArray *inputs = g_hash_table_lookup(placing->inputs, key);
    for (guint i = 0; inputs && i < inputs->len; i++)
        placing->placed[g_array_index(inputs, size_t, i)] = placed;
}

static void mark_placed(placer *placing, const rs_images *planned) {
    RS_EACH (image, *planned)
        RS_EACH (file, image->files)
            mark_unit(placing, file->unit, true);
}

/* Loose files go last, where libraries are linked: into the last of the program's own images,
 * which start at `first_own`. */
static void add_loose_files(placer *placing, rs_program *program, size_t first_own) {
    rs_model *model = placing->model;
    rs_image *image =
        program->images.count > first_own ? program->images.items[program->images.count - 1] : NULL;
    g_autoptr(GHashTable) own = g_hash_table_new(g_str_hash, g_str_equal);
    int64_t last_rank = 0;
    RS_EACH (other, program->images) {
        last_rank = MAX(last_rank, other->load_rank);
        RS_EACH (file, other->files)
            g_hash_table_add(own, (void *)model->files.items[file->input]->path);
    }
    for (size_t i = 0; i < model->files.count; i++) {
        if (placing->placed[i] || g_hash_table_contains(own, model->files.items[i]->path))
            continue;
        if (!image || image->order == RS_ORDER_FINAL) {
            image = RS_COPY(model->arena, &(rs_image){.load_rank = last_rank});
            RS_APPEND(model->arena, program->images, image);
        }
        const rs_file *file = model->files.items[i];
        bool assumed = image->order == RS_ORDER_ASSUMED && !program->name;
        add_file(placing, image,
                 (rs_linked_file){i, file->member ? file->path : NULL,
                                  assumed ? RS_LINKED : RS_LINKED_MAYBE, file->unit});
    }
}

static bool is_linked_already(const rs_program *program) {
    RS_EACH (image, program->images)
        if (image->order != RS_ORDER_FINAL)
            return false;
    return program->images.count > 0;
}

static void add_program(placer *placing, const rs_program *planned) {
    rs_program program = {planned->name};
    bool takes_loose = !is_linked_already(planned);
    add_images(placing, &program, &placing->plan->system_images);
    size_t system = program.images.count;
    if (takes_loose)
        add_images(placing, &program, &placing->plan->loose_images);
    size_t first_own = program.images.count;
    add_images(placing, &program, &planned->images);
    if (takes_loose)
        add_loose_files(placing, &program, first_own);
    /* The platform's binaries are a program only if there is nothing else. */
    bool last_chance = planned->images.count == 0 && placing->model->programs.count == 0;
    if (program.images.count > (last_chance ? 0 : system))
        RS_APPEND(placing->model->arena, placing->model->programs,
                  RS_COPY(placing->model->arena, &program));
}

void rs_place_in_programs(rs_model *model) {
    static const rs_link_plan no_plan;
    g_autoptr(GHashTable) inputs =
        g_hash_table_new_full(g_str_hash, g_str_equal, NULL, (GDestroyNotify)g_array_unref);
    for (size_t i = 0; i < model->files.count; i++) {
        const char *key = model->files.items[i]->unit;
        if (!key)
            continue;
        if (!g_hash_table_contains(inputs, key))
            g_hash_table_insert(inputs, (void *)key, g_array_new(FALSE, FALSE, sizeof i));
        g_array_append_vals(g_hash_table_lookup(inputs, key), &i, 1);
    }
    bool *placed = rs_alloc(model->arena, model->files.count * sizeof *placed);
    placer placing = {model, model->plan ? model->plan : &no_plan, inputs, .placed = placed};
    mark_placed(&placing, &placing.plan->system_images);
    mark_placed(&placing, &placing.plan->loose_images);
    RS_EACH (planned, placing.plan->programs)
        mark_placed(&placing, &planned->images);
    RS_EACH (key, placing.plan->unclaimed)
        mark_unit(&placing, key, false);

    bool loose_taken = false;
    RS_EACH (planned, placing.plan->programs) {
        add_program(&placing, planned);
        loose_taken |= !is_linked_already(planned);
    }
    if (!loose_taken)
        add_program(&placing, &(rs_program){0});
    g_clear_pointer(&placing.contents, g_hash_table_unref);
}

/* Of a file that two images have, the later copy's categories win. */
rs_files rs_files_of_program(rs_arena *arena, const rs_model *model, const rs_program *program) {
    size_t *copies = rs_alloc(arena, model->files.count * sizeof *copies);
    RS_EACH (image, program->images)
        RS_EACH (file, image->files)
            copies[file->input] += file->linkage != RS_DROPPED;
    rs_files files = {0};
    RS_EACH (image, program->images)
        RS_EACH (file, image->files)
            if (file->linkage != RS_DROPPED && --copies[file->input] == 0)
                RS_APPEND(arena, files, model->files.items[file->input]);
    return files;
}

void rs_adopt_program(rs_model *linked, const rs_model *model, const rs_program *program) {
    g_autoptr(GHashTable) inputs = g_hash_table_new(NULL, NULL);
    for (size_t i = 0; i < linked->files.count; i++)
        g_hash_table_insert(inputs, linked->files.items[i], GSIZE_TO_POINTER(i));
    rs_program *own = RS_COPY(linked->arena, &(rs_program){program->name});
    RS_EACH (image, program->images) {
        rs_image *copy = RS_NEW(linked->arena, rs_image);
        *copy = without_files(image);
        RS_EACH (file, image->files) {
            void *input = NULL;
            if (file->linkage == RS_DROPPED ||
                !g_hash_table_lookup_extended(inputs, model->files.items[file->input], NULL,
                                              &input))
                continue;
            rs_linked_file *placed = RS_COPY(linked->arena, file);
            placed->input = GPOINTER_TO_SIZE(input);
            RS_APPEND(linked->arena, copy->files, placed);
        }
        RS_APPEND(linked->arena, own->images, copy);
    }
    RS_APPEND(linked->arena, linked->programs, own);
}
