/* The headers that stand for a module. Most modules are frameworks with a header of their name. */
#include "toolchain/modules.h"

#include <glib.h>
#include <stdbool.h>
#include <string.h>

static const struct {
    const char *module, *headers;
} not_frameworks[] = {
    {"ObjectiveC", "objc/NSObject.h objc/runtime.h objc/message.h objc/objc-sync.h"},
    {"Darwin", "stdint.h stdio.h stdlib.h string.h math.h unistd.h pthread.h sys/types.h"},
    {"Dispatch", "dispatch/dispatch.h"},
    {"MachO", "mach-o/dyld.h mach-o/loader.h mach-o/getsect.h mach-o/nlist.h"},
    {"SQLite3", "sqlite3.h"},
    {"XPC", "xpc/xpc.h"},
    {"os", "os/log.h os/lock.h os/signpost.h"},
    {"zlib", "zlib.h"},
};

static void import_if_there(GString *lines, const char *header) {
    g_string_append_printf(lines, "#if __has_include(<%s>)\n#import <%s>\n#endif\n", header,
                           header);
}

/* A submodule may be a header that the umbrella leaves out, and is named after the end of its path:
 * UIKit.UIGestureRecognizerSubclass, Darwin.POSIX.sys.stat. */
char *rs_imports_for_module(const char *name) {
    g_auto(GStrv) parts = g_strsplit(*name ? name : ".", ".", -1);
    guint count = g_strv_length(parts);
    const char *listed = NULL;
    for (size_t i = 0; i < G_N_ELEMENTS(not_frameworks); i++)
        if (strcmp(not_frameworks[i].module, parts[0]) == 0)
            listed = not_frameworks[i].headers;

    GString *lines = g_string_new(NULL);
    g_auto(GStrv) headers = g_strsplit(listed ? listed : "", " ", -1);
    for (char **header = headers; *header; header++)
        import_if_there(lines, *header);
    if (!listed)
        g_string_append_printf(lines, "#import <%s/%s.h>\n", parts[0], parts[0]);
    if (count > 1) {
        g_autofree char *nested = g_strdup_printf("%s/%s.h", parts[count - 2], parts[count - 1]);
        import_if_there(lines, nested);
        if (strcmp(parts[0], "Darwin") == 0)
            import_if_there(lines, strchr(nested, '/') + 1);
    }
    return g_string_free(lines, false);
}
