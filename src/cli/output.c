#include "output.h"

#include "terminal.h"

#include <errno.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

static int cannot_write(const char *name, const char *reason) {
    return cli_fail("cannot write %s: %s", name, reason);
}

int cli_flush(FILE *out, const char *name, int status) {
    if (fflush(out) != 0 || ferror(out)) {
        if (errno != EPIPE)
            status = cannot_write(name, g_strerror(errno));
        clearerr(out);
    }
    return status;
}

static bool same_file(const struct stat *a, const struct stat *b) {
    return a->st_dev == b->st_dev && a->st_ino == b->st_ino;
}

static bool path_is(const char *path, const struct stat *file) {
    struct stat other;
    return path && stat(path, &other) == 0 && same_file(&other, file);
}

static bool descriptor_is(int fd, const struct stat *file) {
    struct stat other;
    return fstat(fd, &other) == 0 && same_file(&other, file);
}

static bool was_read(const struct stat *file, const rs_model *model) {
    bool found = false;
    RS_EACH (input, model->files)
        found |= path_is(input->path, file);
    RS_EACH (class, model->classes)
        found |= path_is(class->declared_at.file, file);
    RS_EACH (category, model->categories)
        found |= path_is(category->declared_at.file, file);
    RS_EACH (extension, model->extensions)
        found |= path_is(extension->location.file, file);
    RS_EACH (protocol, model->protocols)
        found |= path_is(protocol->location.file, file);
    return found;
}

/* A folder's code is input even where the model shows no trace of it, as with a header of macros.
 */
static bool is_code_in(const char *folder, const char *real_path) {
    static const char *const suffixes[] = {".m", ".mm", ".cpp", ".h", ".pch"};
    g_autofree char *real_folder = realpath(folder, NULL);
    if (!real_folder || !g_str_has_prefix(real_path, real_folder) ||
        real_path[strlen(real_folder)] != '/')
        return false;
    for (size_t i = 0; i < G_N_ELEMENTS(suffixes); i++)
        if (g_str_has_suffix(real_path, suffixes[i]))
            return true;
    return false;
}

static bool is_input(const char *real_path, const struct stat *file, const cli_arguments *arguments,
                     const rs_model *model) {
    for (char **input = arguments->inputs; *input; input++)
        if (strcmp(*input, "-") == 0 ? descriptor_is(STDIN_FILENO, file)
                                     : path_is(*input, file) || is_code_in(*input, real_path))
            return true;
    const char *build = arguments->build_folder;
    g_autofree char *database = build ? g_build_filename(build, RS_COMPILE_COMMANDS, NULL) : NULL;
    return path_is(arguments->link_order, file) || path_is(build, file) ||
           path_is(database, file) || was_read(file, model);
}

static bool nothing_was_read(const rs_model *model) {
    return !model->complete && !model->classes.count && !model->categories.count &&
           !model->extensions.count && !model->protocols.count && !model->blocks.count &&
           !model->functions.count;
}

static int render_to(FILE *out, const cli_arguments *arguments, const rs_model *model) {
    const char *no_colour = g_getenv("NO_COLOR");
    cli_job job = {.model = model,
                   .class_name = arguments->class_name,
                   .compact = arguments->compact,
                   .colour = cli_is_terminal(fileno(out)) && !(no_colour && *no_colour),
                   .out = out};
    return arguments->command->render(&job);
}

/* A device or a pipe has no old content to protect. */
static int render_to_device(const cli_arguments *arguments, const rs_model *model) {
    FILE *out = fopen(arguments->output, "w");
    if (!out)
        return cannot_write(arguments->output, g_strerror(errno));
    int status = cli_flush(out, arguments->output, render_to(out, arguments, model));
    fclose(out);
    return status;
}

static int render_to_file(const char *path, int mode, const cli_arguments *arguments,
                          const rs_model *model) {
    g_autofree char *text = NULL;
    size_t length = 0;
    FILE *out = open_memstream(&text, &length);
    if (!out)
        return cannot_write(arguments->output, g_strerror(errno));
    int status = cli_flush(out, arguments->output, render_to(out, arguments, model));
    fclose(out);
    g_autoptr(GError) error = NULL;
    if ((status != CLI_FAILED || length > 0) &&
        !g_file_set_contents_full(path, text, (gssize)length, G_FILE_SET_CONTENTS_CONSISTENT, mode,
                                  &error))
        return cannot_write(arguments->output, error->message);
    return status;
}

static int replace_file(const struct stat *old, const cli_arguments *arguments,
                        const rs_model *model) {
    const char *output = arguments->output;
    g_autofree char *real_path = realpath(output, NULL);
    if (real_path && is_input(real_path, old, arguments, model))
        return cli_fail("%s is an input, and is left as it is; give -o another name", output);
    if (!real_path || access(real_path, W_OK) != 0)
        return cannot_write(output, g_strerror(errno));
    if (nothing_was_read(model))
        return cli_fail("nothing was read, so %s is left as it is", output);
    return render_to_file(real_path, (int)(old->st_mode & 0777), arguments, model);
}

int cli_render(const cli_arguments *arguments, const rs_model *model) {
    const char *output = arguments->output;
    struct stat old;
    bool exists = output && stat(output, &old) == 0;
    if (!output || strcmp(output, "-") == 0 || (exists && descriptor_is(STDOUT_FILENO, &old)))
        return cli_flush(stdout, "standard output", render_to(stdout, arguments, model));
    if (exists && S_ISREG(old.st_mode))
        return replace_file(&old, arguments, model);
    if (exists || g_file_test(output, G_FILE_TEST_IS_SYMLINK))
        return render_to_device(arguments, model);
    return render_to_file(output, 0666, arguments, model);
}
