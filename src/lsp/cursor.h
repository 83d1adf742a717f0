/* What a position in a document points at (cursor.c), and which definitions a selector there can
 * reach (dispatch.c). */
#ifndef RS_LSP_CURSOR_H
#define RS_LSP_CURSOR_H

#include "request.h"

typedef enum {
    LSP_ON_ITSELF,      /* the head of the entity's own text */
    LSP_ON_DECLARATION, /* its declaration */
    LSP_ON_ROW,         /* its row in a table */
    LSP_ON_NAME,        /* its name, or the rewriter's symbol for it, somewhere else */
    LSP_ON_HELPER       /* a symbol of the rewriter's that serves it and that the model omits */
} lsp_place;

typedef struct {
    const lsp_entity *entity; /* NULL if there is nothing */
    lsp_place place;
    lsp_span span;
} lsp_cursor;

lsp_cursor lsp_cursor_at(const lsp_request *request);

/* Whether a table, the `target` of a field, holds the entity's row. */
bool lsp_table_holds(const rs_location *table, const lsp_entity *entity);

/* A list of rs_entry: the winner, what it hides, and then the same for each superclass. With
 * `overrides`, those of subclasses follow. Where the receiver's class is not known, it holds
 * those of every class; where its ancestors are not, those that categories add to the SDK. */
GPtrArray *lsp_definitions(const lsp_request *request, const lsp_entity *entity, bool overrides);

/* The method or property that the document declares for a send, or NULL. */
const lsp_entity *lsp_declaration_of_send(const lsp_request *request, const lsp_entity *send);

#endif
