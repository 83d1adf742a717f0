/* The steps are run one by one, rather than as one `clang -rewrite-objc`:
 *   1. Compile the source as what it is. This settles ARC, and gives errors at their real lines.
 *   2. Preprocess it into a file named after it. The rewriter names constant strings after its
 *      input, and the driver's own temporary file has a new name on every run.
 *   3. Rewrite that file.
 * As the driver does, 2 and 3 first take the source for C++. Where it is only valid as C, they
 * are repeated with `-cc1`, since the driver has no way to ask for that. */
#include "toolchain/rewriter.h"

#include "toolchain/compilers.h"
#include "toolchain/platform.h"
#include "toolchain/refusals.h"

#include <string.h>

typedef struct {
    const char *source;
    const char *const *flags;
    char *text;
    char *compiler;
    char *path; /* the source, spelt so that clang cannot take it for a flag */
    bool is_cxx;
    rs_platform platform;
    const char *memory; /* the flag that turns on ARC, or stands in its place */
    rs_scratch *work, *headers;
    GStrvBuilder *details, *inputs;
    char *output, *summary;
} rewrite_job;

static bool G_GNUC_PRINTF(2, 3) fail(rewrite_job *job, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    job->summary = g_strdup_vprintf(format, arguments);
    va_end(arguments);
    return false;
}

static bool given(const rewrite_job *job, const char *flag) {
    return g_strv_contains(job->flags, flag);
}

static void add_all(GPtrArray *command, const char *const *arguments) {
    for (; *arguments; arguments++)
        g_ptr_array_add(command, (void *)*arguments);
}
#define ADD(command, ...) add_all(command, (const char *[]){__VA_ARGS__, NULL})

static rs_process run_command(GPtrArray *command, const char *folder) {
    g_ptr_array_add(command, NULL);
    return rs_process_run((const char *const *)command->pdata, folder);
}

static rs_process run_driver(const rewrite_job *job, const char *folder, const char *const *step) {
    g_autoptr(GPtrArray) command = g_ptr_array_new();
    ADD(command, job->compiler, "-target", job->platform.target, job->platform.runtime, job->memory,
        "-fblocks");
    if (job->platform.sdk)
        ADD(command, "-isysroot", job->platform.sdk);
    add_all(command, job->flags);
    /* The host's C library is not written for an Apple target. */
    if (job->headers && strstr(job->platform.target, "-apple-"))
        ADD(command, "-nostdlibinc");
    if (job->headers)
        ADD(command, "-idirafter", job->headers);
    ADD(command, "-w", "-fno-crash-diagnostics", "-fno-caret-diagnostics",
        "-fno-color-diagnostics");
    add_all(command, step);
    return run_command(command, folder);
}
#define DRIVER(job, folder, ...) run_driver(job, folder, (const char *[]){__VA_ARGS__, NULL})

static rs_process rewrite_as_c(const rewrite_job *job, const char *input) {
    g_auto(rs_process) triple = DRIVER(job, NULL, "-print-effective-triple");
    g_autoptr(GPtrArray) command = g_ptr_array_new();
    ADD(command, job->compiler, "-cc1", "-triple", g_strchomp(triple.output), job->platform.runtime,
        job->memory, "-fblocks", "-fobjc-exceptions", "-fexceptions", "-w",
        "-fno-caret-diagnostics");
    if (given(job, "-fms-extensions"))
        ADD(command, "-fms-extensions");
    if (given(job, "-g"))
        ADD(command, "-debug-info-kind=standalone");
    ADD(command, "-rewrite-objc", "-x", "objective-c", input, "-o", "-");
    return run_command(command, job->work);
}

/* A name that starts with - is a flag to clang, and one that starts with @ a file of flags. */
static char *as_operand(const char *path) {
    return g_strconcat(*path == '-' || *path == '@' ? "./" : "", path, NULL);
}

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

static rs_process preprocess_and_rewrite(rewrite_job *job, bool as_cxx) {
    g_autofree char *stem = g_path_get_basename(job->source);
    *strrchr(stem, '.') = '\0';
    g_autofree char *name = g_strconcat(stem, ".mi", NULL);
    g_autofree char *input = as_operand(name);
    g_autofree char *file = g_build_filename(job->work, name, NULL);
    rs_process preprocessed =
        DRIVER(job, NULL, "-E", "-H", "-x", as_cxx ? "objective-c++" : "objective-c", job->path,
               "-o", file, given(job, "-g") ? NULL : "-P");
    if (!preprocessed.succeeded)
        return preprocessed;
    note_headers(job, preprocessed.errors);
    rs_process_clear(&preprocessed);
    if (!as_cxx)
        return rewrite_as_c(job, input);
    return DRIVER(job, job->work, "-rewrite-objc", "-x", "objective-c++-cpp-output", input, "-o",
                  "-");
}

static bool refuse(rewrite_job *job, const rs_process *clang, const char *what) {
    if (rs_clang_crashed(clang)) {
        rs_explain_crash(job->source, job->text, job->details);
        return fail(job, "%s crashed on %s", job->compiler, job->source);
    }
    rs_explain_errors(clang, job->details);
    if (job->headers && strstr(job->text, "#import <"))
        g_strv_builder_add(job->details, "note: no Apple SDK was found, and the headers that stand "
                                         "in for it declare only the common names");
    return fail(job, "%s cannot %s %s", job->compiler, what, job->source);
}

static rs_process compile_with(rewrite_job *job, const char *memory) {
    job->memory = memory;
    return DRIVER(job, NULL, "-fsyntax-only", job->path, "-o", "-");
}

/* ARC as in Xcode, unless the source or the flags rule it out. -fobjc-weak allows __weak without.
 */
static bool settle_memory_management(rewrite_job *job) {
    /* The legacy runtime has neither. */
    bool legacy = strstr(job->platform.runtime, "-fragile");
    const char *without_arc = legacy ? "-fno-objc-weak" : "-fobjc-weak";
    bool manual = legacy || given(job, "-fno-objc-arc");
    g_auto(rs_process) first = compile_with(job, manual ? without_arc : "-fobjc-arc");
    if (first.succeeded || manual || given(job, "-fobjc-arc"))
        return first.succeeded || refuse(job, &first, "compile");
    g_auto(rs_process) second = compile_with(job, without_arc);
    return second.succeeded ||
           refuse(job, rs_count_errors(&second) < rs_count_errors(&first) ? &second : &first,
                  "compile");
}

static bool rewrite(rewrite_job *job) {
    g_auto(rs_process) clang = preprocess_and_rewrite(job, true);
    bool as_c = !clang.succeeded && !job->is_cxx;
    if (as_c) {
        rs_process_clear(&clang);
        clang = preprocess_and_rewrite(job, false);
    }
    if (!clang.succeeded)
        return refuse(job, &clang, "rewrite");
    job->output = g_steal_pointer(&clang.output);
    job->summary = g_strdup_printf("%s -target %s %s %s, %s%s%s", job->compiler,
                                   job->platform.target, job->platform.runtime, job->memory,
                                   job->platform.sdk ? "SDK " : "no Apple SDK",
                                   job->platform.sdk ? job->platform.sdk : "",
                                   as_c ? ", as C because it is not valid C++" : "");
    return true;
}

static bool read_source(rewrite_job *job) {
    job->is_cxx = g_str_has_suffix(job->source, ".mm");
    if (!rs_is_source(job->source))
        return fail(job, "%s is not a .m or .mm file", job->source);
    g_autoptr(GError) error = NULL;
    if (!g_file_get_contents(job->source, &job->text, NULL, &error))
        return fail(job, "%s", error->message);
    job->path = as_operand(job->source);
    g_strv_builder_add(job->inputs, job->source);
    return true;
}

static bool use_compiler(rewrite_job *job, const char *name) {
    g_autofree char *path = g_find_program_in_path(name);
    if (!path)
        return fail(job, "there is no program %s", name);
    job->compiler = g_canonicalize_filename(path, NULL);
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

static bool prepare_folders(rewrite_job *job, rs_write_headers *write_headers) {
    g_autoptr(GError) error = NULL;
    job->platform = rs_choose_platform(job->text, job->flags);
    job->work = rs_scratch_new(&error);
    if (job->work && !job->platform.sdk && (job->headers = rs_scratch_new(&error)))
        write_headers(job->headers, &error);
    return !error || fail(job, "%s", error->message);
}

static rs_rewriting *finish(rewrite_job *job) {
    rs_rewriting *rewriting = g_new(rs_rewriting, 1);
    *rewriting = (rs_rewriting){job->output, job->summary, g_strv_builder_end(job->details),
                                g_strv_builder_end(job->inputs)};
    g_strv_builder_unref(job->details);
    g_strv_builder_unref(job->inputs);
    g_clear_pointer(&job->work, rs_scratch_free);
    g_clear_pointer(&job->headers, rs_scratch_free);
    g_free(job->platform.sdk);
    g_free(job->path);
    g_free(job->compiler);
    g_free(job->text);
    return rewriting;
}

rs_rewriting *rs_run_rewriter(const char *source, const char *compiler, const char *const *flags,
                              rs_write_headers *write_headers) {
    static const char *const none[] = {NULL};
    rewrite_job job = {.source = source,
                       .flags = flags ? flags : none,
                       .details = g_strv_builder_new(),
                       .inputs = g_strv_builder_new()};
    if (read_source(&job) && (compiler ? use_compiler(&job, compiler) : find_compiler(&job)) &&
        prepare_folders(&job, write_headers) && settle_memory_management(&job))
        rewrite(&job);
    return finish(&job);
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
