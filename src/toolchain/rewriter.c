/* Running `clang -rewrite-objc`. The steps are run one by one, rather than by the driver:
 *   1. Compile the source as what it is. This settles ARC, and gives errors at their real lines.
 *   2. Preprocess it, and change what the rewriter would crash on (workarounds.c).
 *   3. Rewrite that text, under a name made from the source's: constant strings are named after it.
 * As the driver does, 2 and 3 take the source for C++, unless it is only valid as C.
 *
 * Whatever clang is to read that is not on disk, it gets as a file that is open and already
 * deleted. So nothing is left behind, however this process ends. */
#include "base/options.h"
#include "read/input.h"
#include "read/source/standin.h"
#include "toolchain/compilers.h"
#include "toolchain/modules.h"
#include "toolchain/platform.h"
#include "toolchain/process.h"
#include "toolchain/workarounds.h"

#include <errno.h>
#include <rewrite-scan/toolchain.h>
#include <stdio.h>
#include <string.h>
#include <unistd.h>

#define STANDIN_FOLDER "/<rewrite-scan>"

enum { ERRORS_SHOWN = 10 };

typedef struct {
    const char *source;
    char *path; /* the source, spelt so that clang cannot take it for a flag */
    bool is_cxx;
    char *compiler;
    GPtrArray *flags; /* the user's; ends with NULL */
    const char *target, *runtime, *sdk;
    const char *memory;    /* the flag that turns on ARC, or stands in its place */
    GPtrArray *more_flags; /* ours, which follow the user's */
    GArray *descriptors;   /* int: the deleted files */
    GHashTable *replaced;  /* the paths whose text those stand for */
    unsigned seconds;      /* after which the rewriter is taken to hang */
    char **rewriter;       /* its command, without input and output */
    rs_process last;       /* its last run */
    GStrvBuilder *details, *inputs;
    char *output, *summary;
} rewrite_job;

static bool G_GNUC_PRINTF(2, 3) fail(rewrite_job *job, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    if (!job->summary)
        job->summary = g_strdup_vprintf(format, arguments);
    va_end(arguments);
    return false;
}

static void G_GNUC_PRINTF(2, 3) say(rewrite_job *job, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    g_autofree char *line = g_strdup_vprintf(format, arguments);
    va_end(arguments);
    g_strv_builder_add(job->details, line);
}

/* ---- Running clang ---- */

static const char *const *flags_of(const rewrite_job *job) {
    return (const char *const *)job->flags->pdata;
}

static bool given(const rewrite_job *job, const char *flag) {
    return g_strv_contains(flags_of(job), flag);
}

static void add_all(GPtrArray *command, const char *const *arguments) {
    for (; *arguments; arguments++)
        g_ptr_array_add(command, g_strdup(*arguments));
}
#define ADD(command, ...) add_all(command, (const char *[]){__VA_ARGS__, NULL})

static rs_process run(const rewrite_job *job, GPtrArray *command, unsigned seconds) {
    g_ptr_array_add(command, NULL);
    /* On macOS, /dev/fd/N shares its position with N. */
    for (guint i = 0; i < job->descriptors->len; i++)
        lseek(g_array_index(job->descriptors, int, i), 0, SEEK_SET);
    return rs_process_run((const char *const *)command->pdata, job->descriptors, seconds);
}

static rs_process run_driver(const rewrite_job *job, const char *const *step) {
    g_autoptr(GPtrArray) command = g_ptr_array_new_with_free_func(g_free);
    ADD(command, job->compiler, "-target", job->target, job->runtime, job->memory, "-fblocks");
    add_all(command, flags_of(job));
    for (guint i = 0; i < job->more_flags->len; i++)
        ADD(command, job->more_flags->pdata[i]);
    ADD(command, "-w", "-fno-modules", "-fno-crash-diagnostics", "-fno-caret-diagnostics",
        "-fno-color-diagnostics");
    add_all(command, step);
    return run(job, command, RS_DEFAULT_TIMEOUT);
}
#define DRIVER(job, ...) run_driver(job, (const char *[]){__VA_ARGS__, NULL})

/* The value for -remap-file that has clang read `text` as `path`, to g_free(). NULL on failure. */
static char *stand_for(rewrite_job *job, const char *path, const char *text) {
    g_autoptr(GError) error = NULL;
    g_autofree char *name = NULL;
    int descriptor = g_file_open_tmp("rewrite-scan-XXXXXX", &name, &error);
    if (descriptor < 0) {
        fail(job, "%s", error->message);
        return NULL;
    }
    unlink(name);
    g_array_append_val(job->descriptors, descriptor);
    if (dprintf(descriptor, "%s", text) < 0) {
        fail(job, "cannot write a file in %s: %s", g_get_tmp_dir(), g_strerror(errno));
        return NULL;
    }
    return g_strdup_printf("%s;/dev/fd/%d", path, descriptor);
}

static bool replace_file(rewrite_job *job, const char *path, const char *text) {
    g_autofree char *remap = stand_for(job, path, text);
    if (remap)
        ADD(job->more_flags, "-Xclang", "-remap-file", "-Xclang", remap);
    g_hash_table_add(job->replaced, g_strdup(path));
    return remap != NULL;
}

static bool crashed(const rs_process *clang) {
    /* The driver catches the signal that ends its front end, and reports it. */
    return clang->signalled || (!clang->succeeded && (strstr(clang->errors, "due to signal") ||
                                                      strstr(clang->errors, "\nStack dump:")));
}

/* An array of strings. */
static GPtrArray *errors_of(const rs_process *clang) {
    GPtrArray *errors = g_ptr_array_new_with_free_func(g_free);
    g_auto(GStrv) lines = g_strsplit(clang->errors, "\n", -1);
    for (char **line = lines; *line; line++)
        if (strstr(*line, "error: ") || !clang->started)
            ADD(errors, *line);
    return errors;
}

static bool refuse(rewrite_job *job, const rs_process *clang, const char *what) {
    if (crashed(clang))
        return fail(job, "%s %s on %s, and no single body is the cause", job->compiler,
                    clang->timed_out ? "hung" : "crashed", job->source);
    g_autoptr(GPtrArray) errors = errors_of(clang);
    for (guint i = 0; i < MIN(errors->len, ERRORS_SHOWN); i++)
        say(job, "%s", (const char *)errors->pdata[i]);
    if (!job->sdk && strstr(job->target, "-apple-"))
        say(job, "note: no Apple SDK was found, and the headers that stand in for it declare only "
                 "the common names; see `rewrite-scan doctor`");
    if (strstr(clang->errors, "file not found"))
        say(job, "note: if the header is yours, name its folder after `--`, as in `-- -I DIR`");
    return fail(job, "%s cannot %s %s", job->compiler, what, job->source);
}

/* ---- What to run it with ---- */

/* A name that starts with - is a flag to clang, and one that starts with @ a file of flags. */
static char *as_operand(const char *path) {
    return g_strconcat(*path == '-' || *path == '@' ? "./" : "", path, NULL);
}

static bool check_source(rewrite_job *job) {
    if (!rs_is_source(job->source))
        return fail(job, "%s is not a .m or .mm file", job->source);
    g_autoptr(GBytes) text = rs_load_input(job->source);
    rs_model *refusal =
        text ? rs_refuse_unfit(job->source, text) : rs_refuse_unloaded(job->source, errno);
    if (refusal) {
        fail(job, "%s: %s", job->source, refusal->diagnostics.items[0]->message);
        rs_model_free(refusal);
        return false;
    }
    job->is_cxx = !g_str_has_suffix(job->source, ".m");
    job->path = as_operand(job->source);
    g_strv_builder_add(job->inputs, job->source);
    return true;
}

static bool use_compiler(rewrite_job *job, const char *name) {
    job->compiler = g_find_program_in_path(name);
    if (!job->compiler)
        return fail(job, "there is no program %s", name);
    return rs_has_rewriter(job->compiler) || fail(job, "%s was built without the rewriter", name);
}

static bool find_compiler(rewrite_job *job) {
    g_auto(GStrv) compilers = rs_find_compilers();
    for (char **compiler = compilers; *compiler && !job->compiler; compiler++)
        if (rs_has_rewriter(*compiler))
            job->compiler = g_strdup(*compiler);
    return job->compiler ||
           fail(job,
                "found no clang that has the rewriter; `rewrite-scan doctor` says what to install");
}

static const rs_platform *choose_platform(const rewrite_job *job, bool use_sdks) {
    g_autoptr(GPtrArray) folders = g_ptr_array_new();
    for (const char *const *flag = flags_of(job); *flag; flag++)
        if (g_str_has_prefix(*flag, "-I") && ((*flag)[2] || flag[1]))
            g_ptr_array_add(folders, (gpointer)((*flag)[2] ? *flag + 2 : flag[1]));
    g_autoptr(rs_survey) survey = rs_survey_new((const char *const *)folders->pdata, folders->len);
    rs_kits kits = {0};
    rs_survey_source(survey, job->source, &kits);
    return rs_choose_platform(kits, use_sdks);
}

static bool use_stand_in_headers(rewrite_job *job) {
    /* The host's C library is not written for an Apple target. */
    if (strstr(job->target, "-apple-"))
        ADD(job->more_flags, "-nostdlibinc");
    ADD(job->more_flags, "-idirafter", STANDIN_FOLDER);
    for (size_t i = 0; i < rs_standin_header_count; i++) {
        g_autofree char *path = g_build_filename(STANDIN_FOLDER, rs_standin_headers[i].path, NULL);
        if (!replace_file(job, path, rs_standin_headers[i].text))
            return false;
    }
    return true;
}

static bool settle_platform(rewrite_job *job, const char *const *flags, bool use_sdks) {
    job->flags = rs_flags_without_sdk(flags);
    bool legacy = flags && g_strv_contains(flags, "-rewrite-legacy-objc");
    g_ptr_array_add(job->flags, NULL);
    const rs_platform *platform = rs_platform_in(flags);
    platform = platform ? platform : choose_platform(job, use_sdks);
    job->target = rs_target_in(flags) ? rs_target_in(flags) : platform->target;
    job->runtime = legacy ? "-fobjc-runtime=macosx-fragile-10.6" : platform->runtime;
    for (const char *const *flag = flags_of(job); *flag; flag++)
        if (g_str_has_prefix(*flag, "-fobjc-runtime="))
            job->runtime = *flag;
    if (!use_sdks)
        return use_stand_in_headers(job);

    const char *named = rs_sdk_in(flags) ? rs_sdk_in(flags) : rs_sdkroot();
    if (named && rs_sdk_problem(named))
        return fail(job, "the SDK %s, which %s names, %s", named,
                    rs_sdk_in(flags) ? "-isysroot" : "SDKROOT", rs_sdk_problem(named));
    job->sdk = rs_sdk_in(flags) ? named : rs_find_sdk(platform, NULL);
    if (!job->sdk)
        return use_stand_in_headers(job);
    ADD(job->more_flags, "-isysroot", job->sdk);
    g_autofree char *cxx_headers = rs_cxx_headers_of(job->sdk);
    if (cxx_headers)
        ADD(job->more_flags, "-stdlib++-isystem", cxx_headers);
    return true;
}

/* ---- Compiling ---- */

/* The lines after it keep their numbers. */
static gboolean import_headers(const GMatchInfo *match, GString *result, G_GNUC_UNUSED void *data) {
    g_autofree char *module = g_match_info_fetch(match, 1);
    g_autofree char *imports = rs_imports_for_module(module);
    int end = 0;
    unsigned line = 1;
    g_match_info_fetch_pos(match, 0, NULL, &end);
    for (int i = 0; i < end; i++)
        line += g_match_info_get_string(match)[i] == '\n';
    g_string_append_printf(result, "\n%s#line %u\n", imports, line);
    return false;
}

/* The rewriter knows nothing of what a module declares. So each file in which clang met an @import
 * is read with #import in its place. False if there is no new such file. */
static bool replace_module_imports(rewrite_job *job, const rs_process *clang) {
    g_autoptr(GRegex) error = g_regex_new("^(.+):\\d+:\\d+: error: use of '@import'",
                                          G_REGEX_RAW | G_REGEX_MULTILINE, 0, NULL);
    g_autoptr(GRegex) import =
        g_regex_new("(?://.*|/\\*(?s:.*?)\\*/|\"(?:[^\"\\\\\\n]|\\\\.)*+\")(*SKIP)(*FAIL)|"
                    "@import\\s+([\\w.]+)\\s*;",
                    G_REGEX_RAW, 0, NULL);
    g_autoptr(GMatchInfo) match = NULL;
    bool any = false;
    for (g_regex_match(error, clang->errors, 0, &match); g_match_info_matches(match);
         g_match_info_next(match, NULL)) {
        g_autofree char *path = g_match_info_fetch(match, 1), *text = NULL;
        if (g_hash_table_contains(job->replaced, path) || strchr(path, ';') ||
            !g_file_test(path, G_FILE_TEST_IS_REGULAR) ||
            !g_file_get_contents(path, &text, NULL, NULL))
            continue;
        g_autofree char *changed =
            g_regex_replace_eval(import, text, -1, 0, 0, import_headers, NULL, NULL);
        any |= changed && replace_file(job, path, changed);
        say(job, "%s: note: the rewriter cannot follow @import, so it got #import instead", path);
    }
    return any;
}

static rs_process compile_with(rewrite_job *job, const char *memory) {
    job->memory = memory;
    for (;;) {
        rs_process clang = DRIVER(job, "-fsyntax-only", job->path, "-o", "-");
        if (clang.succeeded || !replace_module_imports(job, &clang))
            return clang;
        rs_process_clear(&clang);
    }
}

/* ARC as in Xcode, unless the source or the flags rule it out. -fobjc-weak allows __weak without.
 */
static bool settle_memory_management(rewrite_job *job) {
    /* The legacy runtime has neither. */
    bool legacy = strstr(job->runtime, "-fragile");
    const char *without_arc = legacy ? "-fno-objc-weak" : "-fobjc-weak";
    bool manual = legacy || given(job, "-fno-objc-arc");
    g_auto(rs_process) first = compile_with(job, manual ? without_arc : "-fobjc-arc");
    if (first.succeeded || manual || given(job, "-fobjc-arc"))
        return first.succeeded || refuse(job, &first, "compile");
    g_auto(rs_process) second = compile_with(job, without_arc);
    g_autoptr(GPtrArray) with = errors_of(&first);
    g_autoptr(GPtrArray) without = errors_of(&second);
    return second.succeeded || refuse(job, without->len < with->len ? &second : &first, "compile");
}

/* ---- Rewriting ---- */

/* -H prints each header as dots, a space and its escaped path. */
static void note_headers(rewrite_job *job, const char *listing) {
    g_auto(GStrv) lines = g_strsplit(listing, "\n", -1);
    for (char **line = lines; *line; line++) {
        size_t dots = strspn(*line, ".");
        g_autofree char *path =
            dots && (*line)[dots] == ' ' ? g_strcompress(*line + dots + 1) : NULL;
        if (path)
            g_strv_builder_add(job->inputs, path);
    }
}

/* NULL on failure, which `last` then describes. */
static char *preprocess(rewrite_job *job, const char *language, bool markers, unsigned *unboxed) {
    rs_process_clear(&job->last);
    job->last =
        DRIVER(job, "-E", "-H", "-x", language, job->path, "-o", "-", markers ? NULL : "-P");
    note_headers(job, job->last.errors);
    return job->last.succeeded ? rs_unbox_strings(job->last.output, unboxed) : NULL;
}

/* The driver runs the rewriter only on C++, and only on a file that exists. So it is asked how it
 * would check such a text, which -### prints as ` "clang" "-cc1" ... "-fsyntax-only" ... "-"`. */
static bool find_rewriter_command(rewrite_job *job, const char *language) {
    g_autofree char *preprocessed = g_strconcat(language, "-cpp-output", NULL);
    rs_process_clear(&job->last);
    job->last = DRIVER(job, "-###", "-fsyntax-only", "-x", preprocessed, "-");
    const char *line = strstr(job->last.errors, "\n \"");
    g_clear_pointer(&job->rewriter, g_strfreev);
    int count = 0;
    if (!line || !g_shell_parse_argv(line, &count, &job->rewriter, NULL))
        return false;
    g_clear_pointer(&job->rewriter[count - 1], g_free);
    return true;
}

static bool try_rewriter(const char *text, void *data) {
    rewrite_job *job = data;
    g_autofree char *stem = g_strdelimit(g_path_get_basename(job->source), ";", '_');
    *strrchr(stem, '.') = '\0';
    g_autofree char *name = g_strconcat(stem, ".mi", NULL), *input = as_operand(name);
    g_autofree char *remap = stand_for(job, input, text);
    if (!remap)
        return false;
    g_autoptr(GPtrArray) command = g_ptr_array_new_with_free_func(g_free);
    ADD(command, job->compiler);
    for (char **word = job->rewriter + 1; *word; word++)
        ADD(command, strcmp(*word, "-fsyntax-only") == 0 ? "-rewrite-objc" : *word);
    ADD(command, "-remap-file", remap, input, "-o", "-");
    rs_process_clear(&job->last);
    job->last = run(job, command, job->seconds);
    guint newest = job->descriptors->len - 1;
    close(g_array_index(job->descriptors, int, newest));
    g_array_set_size(job->descriptors, newest);
    return job->last.succeeded;
}

static bool rewrite_as(rewrite_job *job, const char *language, unsigned *unboxed) {
    g_autofree char *text = preprocess(job, language, given(job, "-g"), unboxed);
    return text && find_rewriter_command(job, language) && try_rewriter(text, job);
}

static bool rewrite_past_crashes(rewrite_job *job, const char *language, unsigned *unboxed) {
    g_autofree char *text = preprocess(job, language, true, unboxed);
    g_autofree char *changed =
        text ? rs_get_past_crashes(text, given(job, "-g"), try_rewriter, job, job->details) : NULL;
    return changed && try_rewriter(changed, job);
}

/* A crash may come before the first error. */
static bool is_valid_cxx(rewrite_job *job) {
    if (!crashed(&job->last))
        return false;
    g_auto(rs_process) clang = DRIVER(job, "-fsyntax-only", "-x", "objective-c++", job->path);
    return clang.succeeded;
}

static bool rewrite(rewrite_job *job) {
    unsigned unboxed = 0;
    bool done = rewrite_as(job, "objective-c++", &unboxed);
    bool as_c = !done && !job->is_cxx && !is_valid_cxx(job);
    const char *language = as_c ? "objective-c" : "objective-c++";
    done = done || (as_c && rewrite_as(job, language, &unboxed)) ||
           (job->rewriter && rewrite_past_crashes(job, language, &unboxed));
    if (!done || job->summary)
        return refuse(job, &job->last, "rewrite");
    if (unboxed > 0)
        say(job,
            "%s: note: @(\"...\"), as in NSAssert, crashes the rewriter, so the output has "
            "@\"...\" in %u place%s",
            job->source, unboxed, unboxed == 1 ? "" : "s");
    job->output = g_steal_pointer(&job->last.output);
    job->summary =
        g_strdup_printf("%s -target %s %s %s, %s%s%s", job->compiler, job->target, job->runtime,
                        job->memory, job->sdk ? "SDK " : "no Apple SDK", job->sdk ? job->sdk : "",
                        as_c ? ", as C because it is not valid C++" : "");
    return true;
}

static rs_rewriting *finish(rewrite_job *job) {
    rs_rewriting *rewriting = g_new(rs_rewriting, 1);
    *rewriting = (rs_rewriting){job->output, job->summary, g_strv_builder_end(job->details),
                                g_strv_builder_end(job->inputs)};
    g_strv_builder_unref(job->details);
    g_strv_builder_unref(job->inputs);
    for (guint i = 0; i < job->descriptors->len; i++)
        close(g_array_index(job->descriptors, int, i));
    g_array_unref(job->descriptors);
    g_hash_table_unref(job->replaced);
    g_ptr_array_unref(job->more_flags);
    g_clear_pointer(&job->flags, g_ptr_array_unref);
    g_strfreev(job->rewriter);
    rs_process_clear(&job->last);
    g_free(job->path);
    g_free(job->compiler);
    return rewriting;
}

/* Rewriting takes about as long as compiling. */
static unsigned patience_after(gint64 microseconds) {
    enum { LEAST_SECONDS = 10, TIMES = 20 };
    return LEAST_SECONDS + (unsigned)(TIMES * microseconds / G_USEC_PER_SEC);
}

rs_rewriting *rs_rewrite_with(const char *source, const char *compiler, const rs_options *options) {
    options = options ? options : &(rs_options){0};
    rewrite_job job = {.source = source,
                       .more_flags = g_ptr_array_new_with_free_func(g_free),
                       .descriptors = g_array_new(false, false, sizeof(int)),
                       .replaced = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL),
                       .details = g_strv_builder_new(),
                       .inputs = g_strv_builder_new()};
    bool ready = check_source(&job) &&
                 (compiler ? use_compiler(&job, compiler) : find_compiler(&job)) &&
                 settle_platform(&job, options->clang_flags, !rs_option(options->named, "no-sdk"));
    gint64 start = g_get_monotonic_time();
    if (ready && settle_memory_management(&job)) {
        job.seconds =
            options->timeout ? options->timeout : patience_after(g_get_monotonic_time() - start);
        rewrite(&job);
    }
    return finish(&job);
}

rs_rewriting *rs_rewrite(const char *source, const char *compiler, const char *const *flags) {
    return rs_rewrite_with(source, compiler, &(rs_options){.clang_flags = flags});
}

void rs_rewriting_free(rs_rewriting *rewriting) {
    if (!rewriting)
        return;
    g_free(rewriting->text);
    g_free(rewriting->summary);
    g_strfreev(rewriting->details);
    g_strfreev(rewriting->inputs);
    g_free(rewriting);
}
