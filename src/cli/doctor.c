/* `doctor`: says which libclang, compilers and SDKs there are, and how to get what is missing. */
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

static void print_sdks(const rs_toolchain *toolchain) {
    printf("iOS SDK: %s\n", toolchain->ios_sdk ? toolchain->ios_sdk : "none found");
    printf("macOS SDK: %s\n", toolchain->macos_sdk ? toolchain->macos_sdk : "none found");
    if (toolchain->named_sdk)
        printf("Named SDK: %s%s%s\n", toolchain->named_sdk,
               toolchain->named_sdk_problem ? ", which " : "",
               toolchain->named_sdk_problem ? toolchain->named_sdk_problem : "");
    if (toolchain->xcrun_error)
        printf("xcrun says: %s\n", toolchain->xcrun_error);
}

static void advise_on_sdks(const rs_toolchain *toolchain) {
    if (toolchain->named_sdk && !toolchain->named_sdk_problem)
        return;
    if (!toolchain->ios_sdk && !toolchain->macos_sdk)
        puts(
            "With no Apple SDK, small built-in headers stand in for Foundation and the runtime.\n"
            "For the real ones, install Xcode, or name an SDK with `-- -isysroot DIR` or SDKROOT.");
    if (toolchain->xcrun_error)
        puts("The iOS SDK comes only with Xcode. If that is installed, have xcrun use it:\n"
             "  sudo xcode-select --switch /Applications/Xcode.app");
}

static int doctor(char **arguments, const rs_options *options, const char *output G_GNUC_UNUSED) {
    if (arguments[0])
        return cli_fail("doctor takes no input; see 'rewrite-scan doctor --help'");
    rs_toolchain *toolchain = rs_toolchain_find_with(options);
    printf("libclang: %s\n",
           toolchain->libclang ? toolchain->libclang : toolchain->libclang_problem);
    const rs_compiler *chosen = print_compilers(toolchain);
    print_sdks(toolchain);

    puts(toolchain->libclang ? "\nReading .cpp and .m files works: it needs only libclang."
                             : "\nReading .cpp and .m files needs libclang: see the first line.");
    if (chosen)
        printf("`rewrite-scan rewrite` works, with %s.\n", chosen->path);
    else
        puts("`rewrite-scan rewrite` needs a clang that has the rewriter. To get one:\n"
             "  Debian, Ubuntu:  sudo apt-get install clang-19\n"
             "  macOS:           brew install llvm@19");
    advise_on_sdks(toolchain);
    rs_toolchain_free(toolchain);
    return CLI_DONE;
}

const cli_command cli_doctor = {
    .name = "doctor",
    .summary = "Say which compilers and SDKs were found, and what to install.",
    .examples = "rewrite-scan doctor\n"
                "rewrite-scan doctor -- -isysroot iPhoneOS.sdk\n",
    .run = doctor,
};
