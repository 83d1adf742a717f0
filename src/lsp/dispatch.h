/* Which definitions can answer a method's or a send's selector. */
#ifndef RS_LSP_DISPATCH_H
#define RS_LSP_DISPATCH_H

#include "request.h"

/* A list of rs_entry: the winner, what it hides, and then the same for each superclass. With
 * `overrides`, those of subclasses follow. Where the receiver's class is not known, it holds
 * those of every class; where its ancestors are not, those that categories add to the SDK. */
GPtrArray *lsp_definitions(const lsp_request *request, const lsp_entity *entity, bool overrides);

/* The method or property that the document declares for a send, or NULL. */
const lsp_entity *lsp_declaration_of_send(const lsp_request *request, const lsp_entity *send);

#endif
