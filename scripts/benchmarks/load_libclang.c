/* The floor under every libclang tool: a program that loads the library and ends. */
#include <clang-c/Index.h>

int main(void) {
    clang_disposeString(clang_getClangVersion());
    return 0;
}
