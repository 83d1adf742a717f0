/* Writing a result: to standard output, or to a file that is replaced whole and is no input. */
#include "output.h"

#include "rules.h"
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

static bool is_named(const struct stat *file, const char *const *inputs) {
    for (; *inputs; inputs++)
        if (strcmp(*inputs, "-") == 0 ? descriptor_is(STDIN_FILENO, file) : path_is(*inputs, file))
            return true;
    return false;
}

bool cli_is_code(const char *path) {
    g_autofree char *real = realpath(path, NULL);
    return real && (rs_is_source(real) || rs_is_header(real) || g_str_has_suffix(real, ".cpp"));
}

static bool is_setting(const struct stat *file, const cli_arguments *arguments) {
    const char *build = arguments->build_folder;
    g_autofree char *database = build ? g_build_filename(build, RS_COMPILE_COMMANDS, NULL) : NULL;
    return path_is(arguments->link_order, file) || path_is(build, file) ||
           path_is(database, file) || path_is(arguments->settings_path, file) ||
           path_is(cli_baseline_path(), file);
}

static int spare_input(const char *output) {
    return cli_fail("%s is an input, and is left as it is; give -o another name", output);
}

static bool is_standard_output(const char *output) {
    struct stat file;
    return !output || strcmp(output, "-") == 0 ||
           (stat(output, &file) == 0 && descriptor_is(STDOUT_FILENO, &file));
}

static int write_stream(FILE *out, const char *name, const char *text, size_t length) {
    fwrite(text, 1, length, out);
    return cli_flush(out, name, CLI_DONE);
}

/* A device, a pipe or a link that leads nowhere has no old content to protect. */
static int write_in_place(const char *output, const char *text, size_t length) {
    FILE *out = fopen(output, "w");
    if (!out)
        return cannot_write(output, g_strerror(errno));
    int status = write_stream(out, output, text, length);
    fclose(out);
    return status;
}

int cli_write(const char *output, const char *const *inputs, const char *text, size_t length) {
    if (is_standard_output(output))
        return write_stream(stdout, "standard output", text, length);
    struct stat old;
    bool exists = stat(output, &old) == 0;
    if (exists ? !S_ISREG(old.st_mode) : g_file_test(output, G_FILE_TEST_IS_SYMLINK))
        return write_in_place(output, text, length);
    if (exists && is_named(&old, inputs))
        return spare_input(output);

    /* What a link leads to is replaced, not the link. */
    g_autofree char *path = exists ? realpath(output, NULL) : g_strdup(output);
    g_autofree char *folder = path ? g_path_get_dirname(path) : NULL;
    if (!path || access(exists ? path : folder, W_OK) != 0)
        return cannot_write(output, g_strerror(errno));
    g_autoptr(GError) error = NULL;
    mode_t mode = exists ? old.st_mode & 0777 : 0666;
    if (!g_file_set_contents_full(path, text, (gssize)length, G_FILE_SET_CONTENTS_CONSISTENT,
                                  (int)mode, &error))
        return cannot_write(output, error->message);
    if (exists)
        chmod(path, mode); /* the umask has taken some of it */
    return CLI_DONE;
}

bool cli_model_is_empty(const rs_model *model) {
    return !model->classes.count && !model->categories.count && !model->extensions.count &&
           !model->protocols.count && !model->blocks.count && !model->functions.count;
}

static int render_to(FILE *out, const cli_arguments *arguments, const rs_model *model) {
    const char *no_colour = g_getenv("NO_COLOR");
    cli_job job = {.model = model,
                   .class_name = arguments->class_name,
                   .all = arguments->options.all,
                   .compact = arguments->compact,
                   .quiet = arguments->quiet,
                   .colour = cli_is_terminal(fileno(out)) && !(no_colour && *no_colour),
                   .out = out};
    return arguments->command->render(&job);
}

int cli_render(const cli_arguments *arguments, const rs_model *model) {
    const char *output = arguments->output;
    if (is_standard_output(output))
        return cli_flush(stdout, "standard output", render_to(stdout, arguments, model));
    struct stat old;
    if (stat(output, &old) == 0 && S_ISREG(old.st_mode)) {
        if (is_setting(&old, arguments) || was_read(&old, model))
            return spare_input(output);
        /* A header of macros leaves no trace in the model, and `-o *.m` names no output. */
        if (old.st_size > 0 && cli_is_code(output))
            return cli_fail("%s is code, and is left as it is; give -o another name", output);
        if (!model->complete && cli_model_is_empty(model))
            return cli_fail("nothing was read, so %s is left as it is", output);
    }

    g_autofree char *text = NULL;
    size_t length = 0;
    FILE *out = open_memstream(&text, &length);
    if (!out)
        return cannot_write(output, g_strerror(errno));
    int status = render_to(out, arguments, model);
    bool whole = !ferror(out);
    if (fclose(out) != 0 || !whole)
        return cannot_write(output, g_strerror(ENOMEM));
    if (status == CLI_FAILED && length == 0)
        return status;
    int written = cli_write(output, (const char *const *)arguments->inputs, text, length);
    return written == CLI_DONE ? status : written;
}
