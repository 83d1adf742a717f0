/* Sorting the user's flags, leaving out those that libclang refuses, and adding defaults. */
#include "read/source/parse/settings.h"

#include "model/build.h"
#include "read/clang/cursors.h"
#include "toolchain/platform.h"

#include <string.h>

char *rs_name_in_framework(const char *name) {
    const char *slash = strchr(name, '/');
    return slash && slash > name
               ? g_strdup_printf("%.*s.framework/Headers%s", (int)(slash - name), name, slash)
               : NULL;
}

void rs_checksum_add(GChecksum *sum, const char *text) {
    g_checksum_update(sum, (const guchar *)text, (gssize)strlen(text) + 1);
}

static void add_all(GPtrArray *flags, const char *const *more) {
    for (; more && *more; more++)
        g_ptr_array_add(flags, (gpointer)*more);
}
#define ADD(flags, ...) add_all(flags, (const char *const[]){__VA_ARGS__, NULL})

static const char *keep_and_free(rs_compile_flags *settings, char *text) {
    g_autofree char *freed = text;
    return rs_copy_bytes(settings->arena, freed);
}

/* ---- Sorting the user's flags ---- */

static const rs_search_folder folder_flags[] = {
    {"-iquote", RS_QUOTED_ONLY},         {"-I", RS_ORDINARY},
    {"-F", RS_ORDINARY, true},           {"-isystem", RS_OF_SYSTEM},
    {"-iframework", RS_OF_SYSTEM, true}, {"-idirafter", RS_LAST_RESORT}};

/* The value of `-Ivalue` or `-I value`, past which `*at` then moves; NULL for another flag. */
static const char *take_value(const char *const **at, const char *name) {
    const char *const *word = *at + (strcmp(**at, "-Xclang") == 0 && (*at)[1]);
    if (!g_str_has_prefix(*word, name))
        return NULL;
    const char *value = *word + strlen(name);
    if (*value == '-' || g_str_has_prefix(value, "withsysroot"))
        return NULL;
    /* CMake writes "-Xclang -include -Xclang prefix.h". */
    while (value && (!*value || strcmp(value, "-Xclang") == 0))
        value = *++word;
    *at = value ? word + 1 : *at;
    return value;
}

static bool take_folder(rs_compile_flags *settings, const char *const **at) {
    for (size_t i = 0; i < G_N_ELEMENTS(folder_flags); i++) {
        rs_search_folder folder = folder_flags[i];
        if ((folder.path = take_value(at, folder.flag))) {
            RS_APPEND(settings->arena, settings->folders, RS_COPY(settings->arena, &folder));
            return true;
        }
    }
    return false;
}

/* Takes out folders, macros and includes. Gives the others, each with its values, as string lists.
 * Modules stay off: they would cost more than they save, and `@import` works without them. */
static GPtrArray *sort_flags(rs_compile_flags *settings, const char *const *at, rs_model *model) {
    GPtrArray *others = g_ptr_array_new();
    rs_arena *arena = settings->arena;
    for (const char *value; at && *at;) {
        if ((value = take_value(&at, "-D"))) {
            RS_APPEND(arena, settings->macros,
                      keep_and_free(settings, g_strconcat("-D", value, NULL)));
        } else if ((value = take_value(&at, "-U"))) {
            RS_APPEND(arena, settings->macros,
                      keep_and_free(settings, g_strconcat("-U", value, NULL)));
        } else if ((value = take_value(&at, "-include"))) {
            RS_APPEND(arena, settings->includes, value);
        } else if (**at == '@') {
            rs_report(
                model, RS_WARNING, "flag-ignored", (rs_location){model->files.items[0]->path},
                "read without the flags in %s; if a clean has removed that file, build again, "
                "or else give its flags after --",
                *at++ + 1);
        } else if (!take_folder(settings, &at)) {
            size_t count = 1 + (g_str_has_prefix(*at, "-X") && at[1]);
            while (at[count] && *at[count] != '-' && *at[count] != '@')
                count++;
            if (!g_str_has_prefix(*at, "-fmodule") && !g_str_has_suffix(*at, "modules"))
                g_ptr_array_add(others, (gpointer)rs_copy_words(arena, at, count));
            at += count;
        }
    }
    return others;
}

/* ---- Flags that this libclang refuses ---- */

/* Whether it parses an empty file with them, and says nothing. */
static bool are_accepted(GPtrArray *flags) {
    static GHashTable *answers;
    answers = answers ? answers : g_hash_table_new(g_str_hash, g_str_equal);
    g_ptr_array_add(flags, NULL);
    g_autofree char *key = g_strjoinv("\n", (char **)flags->pdata);
    gpointer accepted = NULL;
    /* There can be only one precompiled header, and it is this program's. */
    if (!strstr(key, "\n-include-pch") &&
        !g_hash_table_lookup_extended(answers, key, NULL, &accepted)) {
        struct CXUnsavedFile empty = {RS_MEMORY_FOLDER "/empty.m", "", 0};
        CXTranslationUnit unit = rs_parse(&empty, 1, (const char *const *)flags->pdata, 0);
        accepted = GINT_TO_POINTER(unit && clang_getNumDiagnostics(unit) == 0);
        clang_disposeTranslationUnit(unit);
        g_hash_table_insert(answers, g_steal_pointer(&key), accepted);
    }
    g_ptr_array_set_size(flags, (int)flags->len - 1);
    return accepted != NULL;
}

/* With another target or SDK the result would be another program's, so these always stay. */
static bool is_essential(const char *const *flag) {
    return rs_target_in(flag) || rs_sdk_in(flag) || strcmp(*flag, "-arch") == 0 ||
           strcmp(*flag, "-imacros") == 0;
}

static void add_accepted(GPtrArray *flags, const GPtrArray *others, rs_model *model) {
    for (guint i = 0; i < others->len; i++)
        if (is_essential(others->pdata[i]))
            add_all(flags, others->pdata[i]);
    guint essential = flags->len;
    for (guint i = 0; i < others->len; i++)
        if (!is_essential(others->pdata[i]))
            add_all(flags, others->pdata[i]);
    if (flags->len == essential || are_accepted(flags))
        return;
    g_ptr_array_set_size(flags, (int)essential);
    bool is_their_fault = are_accepted(flags);
    for (guint i = 0; i < others->len && is_their_fault; i++) {
        guint before = flags->len;
        if (is_essential(others->pdata[i]))
            continue;
        add_all(flags, others->pdata[i]);
        if (are_accepted(flags))
            continue;
        g_ptr_array_set_size(flags, (int)before);
        g_autofree char *text = g_strjoinv(" ", others->pdata[i]);
        rs_report(model, RS_NOTE, "flag-ignored", (rs_location){model->files.items[0]->path},
                  "read without %s, which this libclang does not accept", text);
    }
}

/* ---- Defaults ---- */

static bool holds(const char *folder, const char *name) {
    g_autofree char *path = folder ? g_build_filename(folder, name, NULL) : NULL;
    return path && g_file_test(path, G_FILE_TEST_EXISTS);
}

/* clang's own headers (stdarg.h), which libclang does not find by itself once it is packaged. */
static const char *resource_folder(void) {
    static char *found;
    if (found || rs_libclang_problem())
        return found;
    g_autofree char *versions = g_build_filename(rs_libclang_folder(), "clang", NULL);
    g_autoptr(GDir) listing = g_dir_open(versions, 0, NULL);
    for (const char *name; !found && listing && (name = g_dir_read_name(listing));) {
        g_autofree char *folder = g_build_filename(versions, name, NULL);
        if (holds(folder, "include/stdarg.h"))
            found = g_steal_pointer(&folder);
    }
    return found;
}

/* What the user's flags settle. */
typedef struct {
    bool target, runtime, arc_stated;
    bool host; /* they are for this machine's own headers or runtime, such as GNUstep's */
} given;

static given read_given(rs_compile_flags *settings, const char *const *flags) {
    const char *target = rs_target_in(flags);
    given user = {target != NULL, .host = target && !strstr(target, "apple")};
    for (const char *const *flag = flags; *flag; flag++) {
        user.target |= strcmp(*flag, "-arch") == 0;
        user.runtime |= g_str_has_prefix(*flag, "-fobjc-runtime");
        user.host |= g_str_has_prefix(*flag, "-fobjc-runtime=g") ||
                     g_str_has_prefix(*flag, "/usr/include") || strstr(*flag, "-I/usr/include") ||
                     strstr(*flag, "GNUstep");
        if (strcmp(*flag, "-fobjc-arc") == 0 || strcmp(*flag, "-fno-objc-arc") == 0) {
            user.arc_stated = true;
            settings->arc = strcmp(*flag, "-fobjc-arc") == 0;
        }
    }
    return user;
}

static int by_rank(gconstpointer a, gconstpointer b, G_GNUC_UNUSED gpointer data) {
    return (int)(*(rs_search_folder *const *)a)->rank - (int)(*(rs_search_folder *const *)b)->rank;
}

static void add_implied_folder(rs_compile_flags *settings, const char *root, const char *path) {
    if (!root)
        return;
    rs_search_folder folder = {NULL, RS_OF_SDK, g_str_has_suffix(path, "Frameworks"),
                               keep_and_free(settings, g_build_filename(root, path, NULL))};
    RS_APPEND(settings->arena, settings->folders, RS_COPY(settings->arena, &folder));
}

static void complete_folders(rs_compile_flags *settings, const char *sdk, bool is_cxx) {
    settings->standin = !holds(sdk, "usr/include") && !holds(sdk, "System/Library/Frameworks");
    RS_EACH (folder, settings->folders)
        settings->standin = settings->standin &&
                            !holds(folder->path, folder->of_frameworks ? "Foundation.framework"
                                                                       : "Foundation/NSObject.h");
    add_implied_folder(settings, is_cxx ? sdk : NULL, "usr/include/c++/v1");
    add_implied_folder(settings, resource_folder(), "include");
    add_implied_folder(settings, sdk, "usr/include");
    add_implied_folder(settings, sdk, "System/Library/Frameworks");
    g_qsort_with_data(settings->folders.items, (int)settings->folders.count, sizeof(void *),
                      by_rank, NULL);
}

void rs_settings_init(rs_compile_flags *settings, const rs_request *request, rs_model *model) {
    static const char *const none[] = {NULL};
    const char *const *given_flags = request->unit->flags ? request->unit->flags : none;
    const char *sdk = rs_sdk_in(given_flags);
    *settings = (rs_compile_flags){rs_arena_new()};
    g_autoptr(GPtrArray) others = sort_flags(settings, given_flags, model);
    given user = read_given(settings, given_flags);
    bool is_cxx = g_str_has_suffix(request->path, ".mm") || g_str_has_suffix(request->path, ".M");
    complete_folders(settings, sdk, is_cxx);
    settings->names_prefix_header = settings->includes.count > 0 || user.arc_stated;
    settings->arc_assumed = !user.arc_stated && !user.target && !user.host;
    settings->arc |= settings->arc_assumed;

    g_autoptr(GPtrArray) flags = g_ptr_array_new();
    ADD(flags, "-x", is_cxx ? "objective-c++" : "objective-c", "-fblocks", "-fobjc-exceptions",
        "-fpch-instantiate-templates");
    /* A result must not depend on when it was made. */
    ADD(flags, "-D__DATE__=\"--- -- ----\"", "-D__TIME__=\"--:--:--\"",
        "-D__TIMESTAMP__=\"--- --- -- --:--:-- ----\"");
    if (resource_folder())
        ADD(flags, "-resource-dir", resource_folder());
    if (!sdk && !user.host)
        ADD(flags, "-nostdlibinc");
    if (!user.target && !user.host)
        ADD(flags, "-target", rs_default_target(given_flags));
    else if (!user.target && !user.runtime)
        ADD(flags, "-fobjc-runtime=macosx-11.0");
    add_accepted(flags, others, model);
    for (guint i = 0; i < flags->len; i++)
        RS_APPEND(settings->arena, settings->flags, flags->pdata[i]);

    g_autoptr(GChecksum) sum = g_checksum_new(G_CHECKSUM_MD5);
    rs_checksum_add(sum, is_cxx ? "c++" : "c");
    for (const char *const *flag = given_flags; *flag; flag++)
        rs_checksum_add(sum, *flag);
    settings->key = rs_copy(settings->arena, g_checksum_get_string(sum));
}

void rs_settings_clear(rs_compile_flags *settings) {
    rs_arena_free(settings->arena);
}

void rs_add_basic_flags(GPtrArray *flags, const rs_compile_flags *settings, rs_arc_mode mode) {
    RS_EACH (flag, settings->flags)
        ADD(flags, flag);
    if (settings->arc && mode != RS_ARC_ON)
        ADD(flags, "-fno-objc-arc", "-fobjc-weak");
    if (mode == RS_ARC_PRETENDED)
        ADD(flags, "-D__has_feature(x)=(__rs_has_##x || __has_extension(x))",
            "-D__rs_has_objc_arc");
    if (mode == RS_ARC_ON && settings->arc_assumed)
        ADD(flags, "-fobjc-arc");
    ADD(flags, "-iquote", RS_QUOTED_FOLDER, "-idirafter", RS_STANDIN_FOLDER, "-idirafter",
        RS_ANGLED_FOLDER);
}

void rs_add_folder_flags(GPtrArray *flags, const rs_compile_flags *settings) {
    RS_EACH (folder, settings->folders)
        if (folder->flag)
            ADD(flags, folder->flag, folder->path);
}
