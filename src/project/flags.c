/* The part of a build's command line that bears on what a source means.
 *
 * Flags are kept by name, never dropped by name: no list of those that write a file or load a
 * plug-in would stay whole. */
#include "project/flags.h"

#include "base/text.h"

#include <stdbool.h>
#include <string.h>

enum { MOST_RESPONSE_FILES = 64 };

typedef enum {
    SWITCH,   /* a word that starts like this */
    VALUE,    /* the value is joined to it, or is the next word */
    PATH,     /* likewise, and is relative to the command's folder */
    INCLUDED, /* likewise, or else found on the search path */
    SYSROOT,  /* likewise, and may be of another machine */
    IGNORED   /* dropped with its value, which could pass for a flag */
} flag_kind;

/* The first match counts. */
static const struct {
    const char *start;
    flag_kind kind;
} known_flags[] = {
    {"-include-pch", IGNORED},
    {"-mllvm", IGNORED},
    {"-Xlinker", IGNORED},
    {"-Xassembler", IGNORED},
    {"-Xanalyzer", IGNORED},
    {"-I", PATH},
    {"-F", PATH},
    {"-isystem", PATH},
    {"-iquote", PATH},
    {"-idirafter", PATH},
    {"-iframework", PATH},
    {"-ivfsoverlay", PATH},
    {"-include", INCLUDED},
    {"-imacros", INCLUDED},
    {"-isysroot", SYSROOT},
    {"--sysroot=", SYSROOT},
    {"--sysroot", SYSROOT},
    {"-D", VALUE},
    {"-U", VALUE},
    {"-x", VALUE},
    {"-target", VALUE},
    {"--target=", VALUE},
    {"-arch", VALUE},
    {"-std=", SWITCH},
    {"-stdlib=", SWITCH},
    {"@", SWITCH}, /* a response file that could not be read, for the reader to name */
    {"-nostdinc", SWITCH},
    {"-O", SWITCH},
    {"-m32", SWITCH},
    {"-m64", SWITCH},
    {"-mmacos", SWITCH},
    {"-mios", SWITCH},
    {"-miphone", SWITCH},
    {"-mtvos", SWITCH},
    {"-mappletv", SWITCH},
    {"-mwatch", SWITCH},
    {"-mms-bitfields", SWITCH},
    {"-fobjc-", SWITCH},
    {"-fno-objc-", SWITCH},
    {"-fblocks", SWITCH},
    {"-fgnu-runtime", SWITCH},
    {"-fconstant-string-class=", SWITCH},
    {"-fapplication-extension", SWITCH},
    {"-fms-extensions", SWITCH},
    {"-fdeclspec", SWITCH},
    {"-fpascal-strings", SWITCH},
    {"-fexceptions", SWITCH},
    {"-fno-exceptions", SWITCH},
    {"-fno-rtti", SWITCH},
    {"-fshort-", SWITCH},
    {"-fsigned-char", SWITCH},
    {"-funsigned-char", SWITCH},
    {"-fpack-struct", SWITCH},
};

/* Xcode keeps the flags that a target's files share in an @file. */
static void expand(GPtrArray *expanded, char **words, const char *folder, int *files_left) {
    for (; *words; words++) {
        if (**words != '@') {
            g_ptr_array_add(expanded, g_strdup(*words));
            continue;
        }
        g_autofree char *path = g_canonicalize_filename(*words + 1, folder), *text = NULL;
        g_auto(GStrv) inner = NULL;
        if ((*files_left)-- > 0 && g_file_test(path, G_FILE_TEST_IS_REGULAR) &&
            g_file_get_contents(path, &text, NULL, NULL) &&
            g_shell_parse_argv(
                g_strdelimit(text + rs_byte_order_mark_length(text, strlen(text)), "\r", ' '), NULL,
                &inner, NULL))
            expand(expanded, inner, folder, files_left);
        else if (!text || *g_strstrip(text))
            g_ptr_array_add(expanded, g_strconcat("@", path, NULL));
    }
}

static void add_with_value(GPtrArray *flags, const char *name, flag_kind kind, const char *value,
                           const char *folder) {
    /* "=/usr/include" is under the sysroot. */
    bool relative = kind != VALUE && value[0] != '=' && !g_path_is_absolute(value);
    g_autofree char *path = relative ? g_build_filename(folder, value, NULL) : g_strdup(value);
    bool passes_for_flag = value[0] == '-' || value[0] == '@';
    if (kind == IGNORED || passes_for_flag ||
        (kind == SYSROOT && !g_file_test(path, G_FILE_TEST_IS_DIR)))
        return;
    if (kind != INCLUDED || g_file_test(path, G_FILE_TEST_EXISTS))
        value = path;
    if (g_str_has_suffix(name, "=")) {
        g_ptr_array_add(flags, g_strconcat(name, value, NULL));
    } else {
        g_ptr_array_add(flags, g_strdup(name));
        g_ptr_array_add(flags, g_strdup(value));
    }
}

void rs_add_meaningful_flags(GPtrArray *flags, char **words, const char *folder) {
    g_autoptr(GPtrArray) expanded = g_ptr_array_new_with_free_func(g_free);
    expand(expanded, words, folder, &(int){MOST_RESPONSE_FILES});
    for (guint i = 0; i < expanded->len; i++) {
        const char *word = expanded->pdata[i];
        size_t known = 0;
        while (known < G_N_ELEMENTS(known_flags) &&
               !g_str_has_prefix(word, known_flags[known].start))
            known++;
        if (known == G_N_ELEMENTS(known_flags))
            continue;
        if (known_flags[known].kind == SWITCH) {
            g_ptr_array_add(flags, g_strdup(word));
            continue;
        }
        const char *value = word + strlen(known_flags[known].start);
        /* CMake writes "-Xclang -include -Xclang prefix.h". */
        while ((!*value || strcmp(value, "-Xclang") == 0) && ++i < expanded->len)
            value = expanded->pdata[i];
        if (i < expanded->len)
            add_with_value(flags, known_flags[known].start, known_flags[known].kind, value, folder);
    }
}
