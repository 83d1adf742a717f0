/* The workspace's inputs linked into one program, and what the runtime makes of it. */
#ifndef RS_LSP_PROGRAM_H
#define RS_LSP_PROGRAM_H

#include "entity.h"
#include "workspace.h"

#include <rewrite-scan/analysis.h>

typedef struct {
    unsigned revision; /* of the workspace */
    rs_model *model;
    rs_runtime *runtime;
    GPtrArray *entities; /* without the details */
    GHashTable *classes; /* by name: a GPtrArray of rs_runtime_class */
} lsp_program;

lsp_program *lsp_program_new(const lsp_workspace *workspace);
void lsp_program_free(lsp_program *program);

/* The class of that name as `file` sees it, or NULL. */
const rs_runtime_class *lsp_program_class(const lsp_program *program, const char *name,
                                          const lsp_file *file);

/* Whether the file is part of the program: listed or open, and holding Objective-C. */
bool lsp_is_linked(const lsp_file *file);

/* "Person (Eat)". The caller frees it. */
char *lsp_entry_owner(const rs_entry *entry);

#endif
