/* toolchain.h's entry points, which join src/toolchain to libclang and the stand-in headers. */
#include "read/input.h"
#include "read/source/standin.h"
#include "toolchain/compilers.h"
#include "toolchain/process.h"
#include "toolchain/rewriter.h"
#include "toolchain/sdk.h"

#include <clang-c/Index.h>
#include <errno.h>

static bool write_standin_headers(const rs_scratch *scratch, GError **error) {
    for (size_t i = 0; i < rs_standin_header_count; i++)
        if (!rs_scratch_write(scratch, rs_standin_headers[i].path, rs_standin_headers[i].text,
                              error))
            return false;
    return true;
}

static rs_model *refuse_source(const char *path) {
    g_autoptr(GBytes) text = rs_load_input(path);
    return text ? rs_refuse_unfit(path, text) : rs_refuse_unloaded(path, errno);
}

rs_rewriting *rs_rewrite(const char *source, const char *compiler, const char *const *flags) {
    rs_model *refusal = rs_is_source(source) ? refuse_source(source) : NULL;
    if (refusal) {
        rs_rewriting *rewriting = g_new(rs_rewriting, 1);
        *rewriting = (rs_rewriting){
            .summary = g_strdup_printf("%s: %s", source, refusal->diagnostics.items[0]->message),
            .details = g_new0(char *, 1),
            .inputs = g_new0(char *, 1)};
        rs_model_free(refusal);
        return rewriting;
    }
    return rs_run_rewriter(source, compiler, flags, write_standin_headers);
}

rs_toolchain *rs_toolchain_find(void) {
    rs_toolchain *toolchain = g_new0(rs_toolchain, 1);
    CXString version = clang_getClangVersion();
    toolchain->libclang = g_strdup(clang_getCString(version));
    clang_disposeString(version);

    g_auto(GStrv) paths = rs_find_compilers();
    toolchain->compiler_count = g_strv_length(paths);
    toolchain->compilers = g_new(rs_compiler, toolchain->compiler_count);
    for (size_t i = 0; paths[i]; i++)
        toolchain->compilers[i] = (rs_compiler){
            .path = g_strdup(paths[i]),
            .version = rs_process_first_line((const char *[]){paths[i], "--version", NULL}),
            .has_rewriter = rs_has_rewriter(paths[i]),
        };
    toolchain->ios_sdk = rs_find_sdk("iphoneos");
    toolchain->macos_sdk = rs_find_sdk("macosx");
    return toolchain;
}

void rs_toolchain_free(rs_toolchain *toolchain) {
    if (!toolchain)
        return;
    for (size_t i = 0; i < toolchain->compiler_count; i++) {
        g_free(toolchain->compilers[i].path);
        g_free(toolchain->compilers[i].version);
    }
    g_free(toolchain->compilers);
    g_free(toolchain->libclang);
    g_free(toolchain->ios_sdk);
    g_free(toolchain->macos_sdk);
    g_free(toolchain);
}
