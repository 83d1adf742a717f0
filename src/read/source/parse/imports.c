/* Following a step's imports from header to header, and making the files that clang needs for them.
 */
#include "read/source/parse/imports.h"

#include "toolchain/modules.h"

#include <string.h>

enum { MOST_DEPTH = 200 /* clang's */, MOST_SHARED_STEPS = 1000 };

static GHashTable *shared_steps; /* by the earlier step's address and the text */

typedef struct {
    const rs_imports *imports;
    rs_step *step;
    GChecksum *sum;
    unsigned depth;
} look;

static const char *keep(const look *l, const char *text) {
    return rs_copy_bytes(l->step->arena, text);
}

const char *rs_step_own_path(const rs_step *step, const char *identity) {
    const char *path = NULL;
    for (; step && !path; step = step->earlier)
        path = g_hash_table_lookup(step->own, identity);
    return path;
}

/* ---- Files in memory ---- */

static void give(const look *l, const char *path, const char *text, size_t length) {
    if (!g_hash_table_contains(l->step->in_memory, path))
        g_hash_table_insert(l->step->in_memory, g_strdup(path), g_bytes_new(text, length));
}

static void shut_out(const look *l, const char *path) {
    static const char text[] = "#error an #include names this pipe or device, or this file outside "
                               "the inputs and the search path that is no header\n";
    give(l, path, text, strlen(text));
    rs_checksum_add(l->sum, path);
}

/* What `#include MACRO` names is not known here, but clang tells files apart by their inodes. */
static void shut_out_devices(const look *l) {
    static const char *const devices[] = {"/dev/zero", "/dev/full", "/dev/random", "/dev/urandom",
                                          "/dev/tty"};
    for (size_t i = 0; i < G_N_ELEMENTS(devices); i++)
        shut_out(l, devices[i]);
}

static char *directive_for(const char *keyword, const char *path) {
    return g_strdup_printf(strchr(path, '"') ? "#%s <%s>\n" : "#%s \"%s\"\n", keyword, path);
}

static char *forwarder_path(const rs_directive *directive) {
    return g_build_filename(directive->angled ? RS_ANGLED_FOLDER : RS_QUOTED_FOLDER,
                            directive->name, NULL);
}

rs_found_header rs_step_find(const rs_imports *imports, const rs_step *step,
                             const rs_directive *directive, const char *importer) {
    rs_found_header found =
        rs_find_header(imports->settings, directive->name, directive->angled, importer);
    g_autofree char *path = found.where && found.forwarded ? forwarder_path(directive) : NULL;
    for (; path && step; step = step->earlier) {
        const rs_found_header *chosen = g_hash_table_lookup(step->forwarders, path);
        found = chosen ? *chosen : found;
    }
    return found;
}

/* clang takes an absolute name as it is, so that is where its forwarder goes. */
static void forward(const look *l, const rs_directive *directive, rs_found_header found) {
    g_autofree char *path = forwarder_path(directive), *target = rs_absolute_path(found.path);
    g_autofree char *text =
        directive_for(directive->kind == RS_IMPORTS ? "import" : "include", target);
    give(l, g_path_is_absolute(directive->name) ? directive->name : path, text, strlen(text));
    rs_checksum_add(l->sum, target);
    g_hash_table_insert(l->step->forwarders, g_steal_pointer(&path),
                        RS_COPY(l->step->arena, &found));
}

static void give_module(const look *l, const char *name) {
    g_autofree char *path = g_build_filename(RS_QUOTED_FOLDER, name, NULL);
    g_autofree char *text = rs_imports_for_module(name);
    give(l, path, text, strlen(text));
}

/* ---- Following directives ---- */

int rs_weight_of_framework(const char *name) {
    static const char *const heaviest[] = {"iostream",
                                           "sstream",
                                           "queue",
                                           "deque",
                                           "array",
                                           "set",
                                           "unordered_set",
                                           "mutex",
                                           "map",
                                           "unordered_map",
                                           "algorithm",
                                           "vector",
                                           "list",
                                           "functional",
                                           "memory",
                                           "string",
                                           "Foundation/Foundation.h",
                                           "AppKit/AppKit.h",
                                           "Cocoa/Cocoa.h",
                                           "UIKit/UIKit.h"};
    int weight = G_N_ELEMENTS(heaviest);
    while (weight > 0 && strcmp(name, heaviest[weight - 1]) != 0)
        weight--;
    return weight;
}

const char *rs_framework_header(rs_found_header found, const char *name) {
    if (found.where != RS_FOUND_IN_SDK)
        return NULL;
    if (!g_str_has_prefix(found.path, RS_STANDIN_FOLDER))
        return !found.forwarded &&
                       (strstr(found.path, ".framework/") || rs_weight_of_framework(name) > 0)
                   ? name
                   : NULL;
    name = found.path + strlen(RS_STANDIN_FOLDER "/");
    return g_ascii_isupper(*name) && strchr(name, '/') ? name : NULL;
}

static bool has_framework(const rs_step *step, const char *name) {
    for (; step; step = step->earlier)
        RS_EACH (known, step->frameworks)
            if (strcmp(known, name) == 0)
                return true;
    return false;
}

static void note_framework(const look *l, const char *name) {
    if (has_framework(l->step, name))
        return;
    RS_APPEND(l->step->arena, l->step->frameworks, keep(l, name));
    l->step->defined_early = l->step->defined.count;
}

static void note_macro(const look *l, const rs_directive *directive, const void *file) {
    rs_step *step = l->step;
    GHashTable *table = directive->kind == RS_TESTS ? step->testers : step->definers;
    const void *before = g_hash_table_lookup(table, directive->name);
    g_hash_table_insert(table, (gpointer)directive->name,
                        (gpointer)(before && before != file ? step : file));
    if (directive->kind == RS_DEFINES && !g_hash_table_contains(step->testers, directive->name))
        RS_APPEND(step->arena, step->defined, directive->name);
}

/* NULL if the header is not the user's. It is if the inputs have it, or if a file of the user's
 * names it in quotes and it is not in a system folder. */
static const char *path_to_show(rs_found_header found, const rs_directive *directive) {
    if (found.where == RS_FOUND_BESIDE && !g_path_is_absolute(directive->name) &&
        !strstr(directive->name, "..") && !g_file_test(found.path, G_FILE_TEST_IS_SYMLINK))
        return found.path;
    const char *among_inputs = rs_path_among_inputs(found.path);
    return among_inputs || directive->angled || found.where >= RS_FOUND_IN_SYSTEM ? among_inputs
                                                                                  : found.path;
}

static void look_into(look *l, const rs_directives *directives, const char *path,
                      rs_condition condition);

static void enter(look *l, const rs_directive *directive, rs_found_header found,
                  rs_condition condition) {
    bool is_allowed = rs_may_include(l->imports->settings, found.path);
    const rs_header_file *file = is_allowed ? rs_header_file_at(found.path) : NULL;
    if (!is_allowed)
        shut_out(l, found.path);
    if (!file)
        return;
    bool is_new = !rs_step_own_path(l->step, file->identity);
    const char *shown = is_new ? path_to_show(found, directive) : NULL;
    if (file->directives.without_modules && (shown || !is_new))
        give(l, found.path, file->directives.without_modules, file->size);
    if (!shown || l->depth == MOST_DEPTH)
        return;
    g_hash_table_insert(l->step->own, (gpointer)file->identity, (gpointer)shown);
    rs_checksum_add(l->sum, shown);
    rs_checksum_add(l->sum, file->version);
    l->depth++;
    look_into(l, &file->directives, found.path, condition);
    l->depth--;
}

static void follow(look *l, const rs_directive *directive, const char *importer,
                   rs_condition condition) {
    bool may_leave_sdk = strstr(directive->name, "..");
    rs_found_header found = rs_step_find(l->imports, l->step, directive, importer);
    const char *framework = rs_framework_header(found, directive->name);
    if (found.where && found.forwarded)
        forward(l, directive, found);
    /* Only the SDK of the right platform has UIKit, and only that for C++ has <vector>. */
    bool is_likely =
        framework && !l->imports->settings->standin && rs_weight_of_framework(framework) > 0;
    if (framework && condition <= (is_likely ? RS_BY_PLATFORM : RS_ALWAYS))
        note_framework(l, framework);
    if (found.where && (found.where != RS_FOUND_IN_SDK || may_leave_sdk))
        enter(l, directive, found, condition);
    rs_checksum_add(l->sum, found.where ? found.path : "");
}

/* Conditions are not worked out: a header too many does no harm. */
static void look_into(look *l, const rs_directives *directives, const char *path,
                      rs_condition condition) {
    if (directives->computed)
        shut_out_devices(l);
    RS_EACH (directive, directives->all) {
        if (RS_NAMES_HEADER(directive))
            follow(l, directive, path, MAX(condition, directive->condition));
        else if (directive->kind == RS_MODULE)
            give_module(l, directive->name);
        else
            note_macro(l, directive, directives);
    }
}

/* ---- Steps ---- */

static void free_step(gpointer data) {
    rs_step *step = data;
    GHashTable *tables[] = {step->own, step->forwarders, step->in_memory, step->definers,
                            step->testers};
    for (size_t i = 0; i < G_N_ELEMENTS(tables); i++)
        g_hash_table_unref(tables[i]);
    g_free(step->key);
    rs_arena_free(step->arena);
    g_free(step);
}

static look begin_step(const rs_imports *imports, const rs_step *earlier, const char *text) {
    look l = {imports, g_new(rs_step, 1), g_checksum_new(G_CHECKSUM_MD5)};
    *l.step = (rs_step){earlier,
                        .own = g_hash_table_new(g_str_hash, g_str_equal),
                        .forwarders = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL),
                        .in_memory = g_hash_table_new_full(g_str_hash, g_str_equal, g_free,
                                                           (GDestroyNotify)g_bytes_unref),
                        .definers = g_hash_table_new(g_str_hash, g_str_equal),
                        .testers = g_hash_table_new(g_str_hash, g_str_equal),
                        .arena = rs_arena_new()};
    l.step->text = keep(&l, text);
    rs_checksum_add(l.sum, text);
    return l;
}

static rs_step *end_step(const look *l) {
    l->step->key = g_strdup(g_checksum_get_string(l->sum));
    g_checksum_free(l->sum);
    return l->step;
}

/* By its path, unless clang searches for it: that decides whether it is a system header. */
static bool is_named_by_path(const rs_directive *directive, rs_found_header found) {
    return !directive->angled &&
           (found.where == RS_FOUND_BESIDE || found.where == RS_FOUND_IN_INPUTS);
}

static char *text_of(const rs_directive *directive, rs_found_header found) {
    const char *keyword = directive->kind == RS_IMPORTS ? "import" : "include";
    if (directive->angled)
        return g_strdup_printf("#%s <%s>\n", keyword, directive->name);
    g_autofree char *path =
        is_named_by_path(directive, found) ? rs_absolute_path(found.path) : NULL;
    return directive_for(keyword, path ? path : directive->name);
}

const rs_step *rs_step_of(rs_imports *imports, const rs_step *earlier,
                          const rs_directive *directive, const char *importer) {
    rs_found_header found = rs_step_find(imports, earlier, directive, importer);
    g_autofree char *text = text_of(directive, found);
    const char *shown =
        found.where && found.where != RS_FOUND_IN_SDK ? path_to_show(found, directive) : NULL;
    g_autofree char *key =
        g_strdup_printf("%p %s%s", (const void *)earlier, text, shown ? shown : "");
    rs_step *step = g_hash_table_lookup(shared_steps, key);
    if (step)
        return step;
    look l = begin_step(imports, earlier, text);
    if (!is_named_by_path(directive, found))
        follow(&l, directive, importer, RS_ALWAYS);
    else
        enter(&l, directive, found, RS_ALWAYS);
    g_hash_table_insert(shared_steps, g_steal_pointer(&key), l.step);
    return end_step(&l);
}

const rs_step *rs_last_step(rs_imports *imports, const rs_step *earlier) {
    look l = begin_step(imports, earlier, "");
    look_into(&l, &imports->directives, imports->request->path, RS_ALWAYS);
    g_ptr_array_add(imports->unshared, l.step);
    return end_step(&l);
}

static void take_first_step(rs_imports *imports) {
    const char *path = imports->extra->len ? imports->request->path : "";
    g_autofree char *key = g_strjoin("\n", imports->settings->key, path, imports->extra->str, NULL);
    if ((imports->first = g_hash_table_lookup(shared_steps, key)))
        return;
    look l = begin_step(imports, NULL, "");
    rs_directives *extra = RS_NEW(l.step->arena, rs_directives);
    *extra = rs_read_directives(l.step->arena, imports->extra->str, imports->extra->len);
    look_into(&l, extra, path, RS_SOMETIMES);
    g_hash_table_insert(shared_steps, g_steal_pointer(&key), l.step);
    imports->first = end_step(&l);
}

bool rs_imports_init(rs_imports *imports, const rs_request *request,
                     const rs_compile_flags *settings) {
    bool may_have_changed = rs_headers_begin(request);
    if (!shared_steps)
        shared_steps = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, free_step);
    if (may_have_changed || g_hash_table_size(shared_steps) > MOST_SHARED_STEPS)
        g_hash_table_remove_all(shared_steps);
    char *text =
        memcpy(rs_alloc(settings->arena, request->length + 1), request->text, request->length);
    *imports =
        (rs_imports){settings, request, rs_read_directives(settings->arena, text, request->length),
                     g_string_new(NULL), .unshared = g_ptr_array_new_with_free_func(free_step)};
    take_first_step(imports);
    return may_have_changed;
}

void rs_imports_clear(rs_imports *imports) {
    g_string_free(imports->extra, true);
    g_ptr_array_unref(imports->unshared);
}

/* The forwarders of angled names are searched for quoted ones too. */
bool rs_imports_add(rs_imports *imports, const char *name, const char *importer) {
    g_autofree char *line = g_strdup_printf("#include <%s>\n", name);
    if (strstr(imports->extra->str, line) ||
        !rs_find_header(imports->settings, name, true, importer).where)
        return false;
    g_string_append(imports->extra, line);
    take_first_step(imports);
    return true;
}
