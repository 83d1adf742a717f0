#include "program.h"

#include <string.h>

bool lsp_is_linked(const lsp_file *file) {
    return (file->rank > 0 || file->open) && file->kind != LSP_FILE_HEADER &&
           lsp_holds_objective_c(file);
}

/* A file that no folder lists is linked last. */
static int compare_link_order(const void *left, const void *right) {
    const lsp_file *a = *(lsp_file *const *)left, *b = *(lsp_file *const *)right;
    size_t rank_a = a->rank ? a->rank : SIZE_MAX, rank_b = b->rank ? b->rank : SIZE_MAX;
    if (rank_a != rank_b)
        return rank_a < rank_b ? -1 : 1;
    return strcmp(a->path, b->path);
}

static rs_model *merge(const lsp_workspace *workspace) {
    g_autoptr(GPtrArray) inputs = g_ptr_array_new();
    LSP_EACH (lsp_file, file, workspace->files)
        if (lsp_is_linked(file))
            g_ptr_array_add(inputs, file);
    g_ptr_array_sort(inputs, compare_link_order);
    g_autoptr(GPtrArray) models = g_ptr_array_new();
    LSP_EACH (lsp_file, file, inputs)
        g_ptr_array_add(models, file->model);
    return rs_model_merge((const rs_model *const *)models->pdata, models->len);
}

lsp_program *lsp_program_new(const lsp_workspace *workspace) {
    lsp_program *program = g_new0(lsp_program, 1);
    program->revision = workspace->revision;
    program->model = merge(workspace);
    program->runtime = rs_runtime_new(program->model);
    program->entities = lsp_entities(program->model, false);
    program->classes =
        g_hash_table_new_full(g_str_hash, g_str_equal, NULL, (GDestroyNotify)g_ptr_array_unref);
    RS_EACH (class, program->runtime->classes) {
        GPtrArray *namesakes = g_hash_table_lookup(program->classes, class->name);
        if (!namesakes) {
            namesakes = g_ptr_array_new();
            g_hash_table_insert(program->classes, (void *)class->name, namesakes);
        }
        g_ptr_array_add(namesakes, (void *)class);
    }
    return program;
}

void lsp_program_free(lsp_program *program) {
    if (!program)
        return;
    g_hash_table_unref(program->classes);
    g_ptr_array_unref(program->entities);
    rs_runtime_free(program->runtime);
    rs_model_free(program->model);
    g_free(program);
}

static size_t shared_prefix(const char *a, const char *b) {
    size_t length = 0;
    while (b && a[length] && a[length] == b[length])
        length++;
    return length;
}

/* How close the class's nearest part lies to `path`. */
static size_t closeness(const rs_runtime_class *class, const char *path) {
    size_t best = class->definition ? shared_prefix(path, class->definition->location.file) : 0;
    RS_EACH (category, class->categories)
        best = MAX(best, shared_prefix(path, category->location.file));
    return best;
}

const rs_runtime_class *lsp_program_class(const lsp_program *program, const char *name,
                                          const lsp_file *file) {
    const GPtrArray *namesakes = name ? g_hash_table_lookup(program->classes, name) : NULL;
    if (!namesakes)
        return NULL;
    const rs_runtime_class *best = NULL;
    LSP_EACH (const rs_runtime_class, class, namesakes)
        if (!best || closeness(class, file->path) > closeness(best, file->path))
            best = class;
    return best;
}

char *lsp_entry_owner(const rs_entry *entry) {
    return lsp_owner_title(entry->owner->name, entry->category ? entry->category->name : NULL);
}
