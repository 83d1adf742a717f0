/* The floor under every libclang tool: a program that loads the library and ends. */
#include <dlfcn.h>

int main(void) {
    return dlopen(LIBCLANG_FILE, RTLD_LAZY) ? 0 : 2;
}
