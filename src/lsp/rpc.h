/* JSON-RPC on standard input and output, in the base protocol's frames. */
#ifndef RS_LSP_RPC_H
#define RS_LSP_RPC_H

#include <cJSON.h>
#include <glib.h>
#include <rewrite-scan/model.h>

typedef enum {
    LSP_PARSE_ERROR = -32700,
    LSP_INVALID_REQUEST = -32600,
    LSP_METHOD_NOT_FOUND = -32601,
    LSP_INVALID_PARAMS = -32602,
    LSP_NOT_INITIALIZED = -32002,
    LSP_REQUEST_CANCELLED = -32800,
    LSP_CONTENT_MODIFIED = -32801
} lsp_error;

/* Bytes read and not yet taken. All zero to start with. */
typedef struct {
    GString *bytes;
    size_t taken;
} lsp_inbox;

void lsp_inbox_clear(lsp_inbox *inbox);
bool lsp_input_arrives_within(int milliseconds);

/* Reads once, and may block. False at the end of input. */
bool lsp_inbox_fill(lsp_inbox *inbox);

/* The next whole message, or NULL. A frame that holds no JSON gets its error reply here. */
cJSON *lsp_inbox_take(lsp_inbox *inbox);

/* These take over `result` and `params`. NULL is a null result or id, or no parameters. */
void lsp_reply(const cJSON *id, cJSON *result);
void lsp_refuse(const cJSON *id, lsp_error code, const char *reason);
void lsp_notify(const char *method, cJSON *params);
void lsp_show_message(rs_severity severity, const char *message);
/* Gives the id that the response will carry. */
int lsp_ask(const char *method, cJSON *params);

static inline int lsp_severity(rs_severity severity) {
    return severity == RS_ERROR ? 1 : severity == RS_WARNING ? 2 : 3;
}

/* The member at a dotted path such as "textDocument.uri", or NULL. */
const cJSON *lsp_member(const cJSON *object, const char *path);
const char *lsp_string(const cJSON *object, const char *path);

/* Appends an empty object to an array, and gives it. */
cJSON *lsp_add_object(cJSON *array);

#endif
