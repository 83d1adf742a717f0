/* The headers that stand for a module, since sources are read and rewritten without modules. */
#ifndef RS_TOOLCHAIN_MODULES_H
#define RS_TOOLCHAIN_MODULES_H

/* The directives that do what `@import NAME;` does, each line ended. To g_free(). */
char *rs_imports_for_module(const char *name);

#endif
