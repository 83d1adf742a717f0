/* The findings of `check`, and what went wrong in reading, as the editor's diagnostics. */
#ifndef RS_LSP_DIAGNOSTICS_H
#define RS_LSP_DIAGNOSTICS_H

#include "session.h"

/* Checks the settled workspace, and tells the editor of each file whose diagnostics changed. */
void lsp_publish_diagnostics(lsp_session *session);

#endif
