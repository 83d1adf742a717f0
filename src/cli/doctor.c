#include "command.h"

#include <rewrite-scan/toolchain.h>

static const char *ability(const rs_compiler *compiler) {
    if (!compiler->version)
        return "does not run";
    return compiler->has_rewriter ? "has the rewriter" : "built without the rewriter";
}

/* Gives the one that `rewrite` will use, or NULL. */
static const rs_compiler *print_compilers(const rs_toolchain *toolchain) {
    const rs_compiler *chosen = NULL;
    if (toolchain->compiler_count == 0)
        puts("clang: none found");
    for (size_t i = 0; i < toolchain->compiler_count; i++) {
        const rs_compiler *compiler = &toolchain->compilers[i];
        printf("%s: %s", compiler->path, ability(compiler));
        if (compiler->version)
            printf(" (%s)", compiler->version);
        putchar('\n');
        if (!chosen && compiler->has_rewriter)
            chosen = compiler;
    }
    return chosen;
}

static int doctor(char **arguments, const rs_options *options G_GNUC_UNUSED,
                  const char *output G_GNUC_UNUSED) {
    if (arguments[0])
        return cli_fail("doctor takes no input; see 'rewrite-scan doctor --help'");
    rs_toolchain *toolchain = rs_toolchain_find();
    printf("libclang: %s\n", toolchain->libclang);
    const rs_compiler *chosen = print_compilers(toolchain);
    printf("iOS SDK: %s\n", toolchain->ios_sdk ? toolchain->ios_sdk : "none found");
    printf("macOS SDK: %s\n\n", toolchain->macos_sdk ? toolchain->macos_sdk : "none found");

    puts("Reading .cpp and .m files works: it needs only libclang.");
    if (chosen)
        printf("`rewrite-scan rewrite` works, with %s.\n", chosen->path);
    else
        puts("`rewrite-scan rewrite` needs a clang that has the rewriter. To get one:\n"
             "  Debian, Ubuntu:  sudo apt-get install clang-19\n"
             "  macOS:           brew install llvm@19");
    if (!toolchain->ios_sdk && !toolchain->macos_sdk)
        puts("With no Apple SDK, small built-in headers stand in for Foundation and the runtime.\n"
             "For the real ones, install Xcode, or name an SDK with `-- -isysroot DIR`.");
    rs_toolchain_free(toolchain);
    return CLI_DONE;
}

const cli_command cli_doctor = {
    .name = "doctor",
    .summary = "Say which compilers and SDKs were found, and what to install.",
    .examples = "rewrite-scan doctor\n",
    .run = doctor,
};
