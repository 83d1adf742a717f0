/* Finding an option in a list of "name=value". */
#include "base/options.h"

#include <glib.h>
#include <string.h>

static const char *value_in(const char *option, const char *name) {
    if (!g_str_has_prefix(option, name))
        return NULL;
    const char *rest = option + strlen(name);
    return *rest == '=' ? rest + 1 : *rest ? NULL : rest;
}

const char *rs_option(const char *const *named, const char *name) {
    const char *last = NULL;
    for (; named && *named; named++)
        if (value_in(*named, name))
            last = value_in(*named, name);
    return last;
}

char **rs_option_values(const char *const *named, const char *name) {
    g_autoptr(GStrvBuilder) values = g_strv_builder_new();
    for (; named && *named; named++)
        if (value_in(*named, name))
            g_strv_builder_add(values, value_in(*named, name));
    return g_strv_builder_end(values);
}

bool rs_path_matches(char **globs, const char *path) {
    g_autofree char *here = *globs ? g_get_current_dir() : NULL;
    g_autofree char *absolute = *globs ? g_canonicalize_filename(path, here) : NULL;
    for (; *globs; globs++) {
        /* Outside the current folder, only such a glob can mean anything. */
        bool floats = **globs == '*' && !g_str_has_prefix(absolute, here);
        g_autofree char *glob = floats ? g_strdup(*globs) : g_canonicalize_filename(*globs, here);
        g_autofree char *below = g_build_filename(glob, "*", NULL);
        if (g_pattern_match_simple(glob, absolute) || g_pattern_match_simple(below, absolute))
            return true;
    }
    return false;
}
