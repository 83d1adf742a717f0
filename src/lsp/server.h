/* The language server: LSP 3.17 on standard input and output.
 *
 * It has one thread. Worker processes read the files, so a slow or crashing read holds up only
 * the requests on that file. */
#ifndef RS_LSP_SERVER_H
#define RS_LSP_SERVER_H

#include <rewrite-scan/analysis.h>
#include <rewrite-scan/scan.h>

typedef struct {
    const rs_options *options;
    const rs_check_options *check_options;
    /* Called with the workspace's first folder, or ".", before those two are used. It may change
     * them, and gives what is wrong, to g_free(); or NULL. */
    char *(*configure)(const char *folder, void *data);
    void *data;
} lsp_setup;

/* Serves one editor, and gives the exit status: 0 if it asked for a shutdown, else 1. */
int lsp_serve(const lsp_setup *setup);

#endif
