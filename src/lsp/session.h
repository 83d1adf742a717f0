/* What the server knows of one editor and its workspace. */
#ifndef RS_LSP_SESSION_H
#define RS_LSP_SESSION_H

#include "entity.h"
#include "workspace.h"

#include <rewrite-scan/analysis.h>

/* The workspace's models, merged. */
typedef struct {
    unsigned revision; /* of the workspace */
    rs_model *model;
    rs_runtime *runtime;
    GPtrArray *entities;  /* without the details */
    GHashTable *runtimes; /* by lsp_file: that of its program */
} lsp_whole;

typedef struct {
    cJSON *capabilities; /* the editor's */
    const rs_check_options *check_options;
    lsp_workspace *workspace;
    lsp_whole whole;
} lsp_session;

void lsp_session_clear(lsp_session *session);

#define LSP_WATCHES_FILES "workspace.didChangeWatchedFiles.dynamicRegistration"
#define LSP_REFRESHES_LENSES "workspace.codeLens.refreshSupport"

/* Whether the editor has the capability at a dotted path. */
bool lsp_client_can(const lsp_session *session, const char *path);

/* These are made of the models that are there now, and valid until the workspace changes. */
const lsp_whole *lsp_session_whole(lsp_session *session);
const rs_runtime *lsp_runtime_of(lsp_session *session, lsp_file *file); /* of its program */

/* The class that `file` means by that name, or NULL. */
const rs_runtime_class *lsp_class_named(lsp_session *session, const char *name, lsp_file *file);

/* Whether the file gets diagnostics: it is listed or open, and holds Objective-C. */
bool lsp_is_checked(const lsp_file *file);

/* "Person (Eat)". The caller frees it. */
char *lsp_entry_owner(const rs_entry *entry);

/* Whether `location`, which may be NULL, lies in `file`. */
bool lsp_is_in(lsp_session *session, const rs_location *location, const lsp_file *file);

/* The part of `location` to select: the rewriter's `symbol`, or else the first word of `name`, or
 * else its first line. Both may be NULL. */
lsp_span lsp_anchor(const lsp_text *text, const rs_location *location, const char *symbol,
                    const char *name);
lsp_span lsp_entity_anchor(const lsp_text *text, const lsp_entity *entity,
                           const rs_location *location);

/* The protocol's Location: of a span, of an anchor, and of a method's definition. */
cJSON *lsp_span_location(lsp_session *session, lsp_file *file, lsp_span span);
cJSON *lsp_location(lsp_session *session, const rs_location *location, const char *symbol,
                    const char *name);
cJSON *lsp_entity_location(lsp_session *session, const lsp_entity *entity,
                           const rs_location *location);
/* NULL where the model has no place for it. */
cJSON *lsp_method_location(lsp_session *session, const rs_method *method);

#endif
