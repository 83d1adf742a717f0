/* What the server knows of one editor and its workspace. */
#ifndef RS_LSP_SESSION_H
#define RS_LSP_SESSION_H

#include "program.h"

typedef struct {
    cJSON *capabilities; /* the editor's */
    const rs_check_options *check_options;
    lsp_workspace *workspace;
    lsp_program *program;
} lsp_session;

/* Whether the editor has the capability at a dotted path. */
bool lsp_client_can(const lsp_session *session, const char *path);

/* The program made of the models that are there now. Valid until the workspace changes. */
const lsp_program *lsp_session_program(lsp_session *session);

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
