/* Loading an input, and refusing one that no reader could use. */
#include "read/input.h"

#include "base/text.h"
#include "model/build.h"
#include "read/macho/reader.h"

#include <errno.h>
#include <fcntl.h>
#include <poll.h>
#include <string.h>
#include <unistd.h>

enum { LIMIT_MB = 512, LIMIT = LIMIT_MB << 20, SNIFFED = 8000, PIPE_CHUNK = 64 << 10 };

static bool is_standard_input(const char *path) {
    return strcmp(path, RS_STANDARD_INPUT) == 0;
}

const char *rs_input_name(const char *path) {
    return is_standard_input(path) ? "<stdin>" : path;
}

bool rs_stat_input(const char *path, struct stat *file) {
    return (is_standard_input(path) ? fstat(STDIN_FILENO, file) : stat(path, file)) == 0;
}

char *rs_file_identity(const char *path) {
    struct stat file;
    if (!rs_stat_input(path, &file))
        return NULL;
    return g_strdup_printf("%jx:%jx", (uintmax_t)file.st_dev, (uintmax_t)file.st_ino);
}

static bool holds_zero(const char *text, size_t length) {
    return length > 0 && memchr(text, '\0', MIN(length, SNIFFED));
}

/* Stops as soon as what it has will be refused: a device may never end. */
static GBytes *read_stream(int fd) {
    g_autoptr(GString) text = g_string_new(NULL);
    char chunk[PIPE_CHUNK];
    while (text->len <= LIMIT && (!holds_zero(text->str, text->len) ||
                                  rs_is_binary(RS_STANDARD_INPUT, text->str, text->len))) {
        ssize_t length = read(fd, chunk, sizeof chunk);
        if (length == 0)
            break;
        if (length > 0)
            g_string_append_len(text, chunk, length);
        else if (errno == EAGAIN)
            poll(&(struct pollfd){fd, POLLIN}, 1, -1);
        else if (errno != EINTR)
            return NULL;
    }
    return g_string_free_to_bytes(g_steal_pointer(&text));
}

static GBytes *load_descriptor(int fd) {
    struct stat file;
    if (fstat(fd, &file) != 0)
        return NULL;
    if (!S_ISREG(file.st_mode) || lseek(fd, 0, SEEK_CUR) != 0)
        return read_stream(fd);
    if (file.st_size > LIMIT) {
        errno = EFBIG;
        return NULL;
    }
    g_autofree char *bytes = g_malloc((size_t)file.st_size + 1);
    size_t length = 0;
    for (ssize_t more = 1; more != 0 && length < (size_t)file.st_size;
         length += (size_t)MAX(more, 0))
        if ((more = read(fd, bytes + length, (size_t)file.st_size - length)) < 0 && errno != EINTR)
            return NULL;
    return g_bytes_new_take(g_steal_pointer(&bytes), length);
}

GBytes *rs_map_input(const char *path) {
    g_autoptr(GMappedFile) mapped = g_mapped_file_new(path, FALSE, NULL);
    return mapped ? g_mapped_file_get_bytes(mapped) : NULL;
}

GBytes *rs_load_input(const char *path) {
    if (is_standard_input(path))
        return load_descriptor(STDIN_FILENO);
    int fd = open(path, O_RDONLY | O_CLOEXEC);
    if (fd < 0)
        return NULL;
    GBytes *text = load_descriptor(fd);
    int error = errno;
    close(fd);
    errno = error;
    return text;
}

GBytes *rs_load_start(const char *path) {
    char start[SNIFFED];
    struct stat file;
    int fd =
        stat(path, &file) == 0 && S_ISREG(file.st_mode) ? open(path, O_RDONLY | O_CLOEXEC) : -1;
    ssize_t length = fd < 0 ? 0 : read(fd, start, sizeof start);
    if (fd >= 0)
        close(fd);
    return g_bytes_new(start, (size_t)MAX(length, 0));
}

rs_model *rs_refuse(const char *path, const char *code, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    g_autofree char *message = g_strdup_vprintf(format, arguments);
    va_end(arguments);
    rs_model *model = rs_model_new();
    rs_file file = {.path = rs_copy(model->arena, rs_input_name(path)), .pointer_size = RS_UNKNOWN};
    RS_APPEND(model->arena, model->files, RS_COPY(model->arena, &file));
    rs_report(model, RS_ERROR, code, (rs_location){file.path}, "%s", message);
    return model;
}

rs_model *rs_refuse_unloaded(const char *path, int error) {
    if (error == ENOENT || error == ENOTDIR)
        return rs_refuse(path, "missing-input",
                         "no such file or folder; check the path, and quote it if it has spaces");
    if (error == EFBIG)
        return rs_refuse(path, "input-too-large",
                         "larger than the limit of %d MB; give each file by itself, not joined",
                         LIMIT_MB);
    return rs_refuse(path, "unreadable-input", "cannot be read: %s; check %s", g_strerror(error),
                     error == EACCES ? "its permissions" : "that it is an ordinary file");
}

/* A byte order mark, or ASCII with every other byte zero. */
static bool is_utf16(const unsigned char *text, size_t length) {
    if (length >= 2 && MIN(text[0], text[1]) == 0xFE && MAX(text[0], text[1]) == 0xFF)
        return true;
    enum { ENOUGH = 8 };
    if (length < ENOUGH)
        return false;
    for (size_t i = 0, letter = text[0] == 0; i < ENOUGH; i += 2)
        if (text[i + !letter] != 0 ||
            !(g_ascii_isprint(text[i + letter]) || g_ascii_isspace(text[i + letter])))
            return false;
    return true;
}

static bool is_blank(const char *text, size_t length) {
    size_t at = rs_byte_order_mark_length(text, length);
    while (at < length && g_ascii_isspace(text[at]))
        at++;
    return at == length;
}

rs_model *rs_refuse_unfit(const char *path, GBytes *text) {
    size_t length = 0;
    const char *bytes = g_bytes_get_data(text, &length);
    if (length > LIMIT)
        return rs_refuse_unloaded(path, EFBIG);
    if (is_blank(bytes, length))
        return rs_refuse(path, "empty-input", "the file is empty; %s",
                         rs_is_source(path) ? "leave it out, or delete it"
                                            : "make it again with `clang -rewrite-objc`, or give "
                                              "the .m file in its place");
    if (is_utf16((const unsigned char *)bytes, length))
        return rs_refuse(path, "utf16-input",
                         "the file is UTF-16, which clang does not read; save it as UTF-8, or "
                         "convert it with `iconv -f UTF-16 -t UTF-8`");
    if (holds_zero(bytes, length))
        return rs_refuse(path, "binary-input",
                         "the file is binary, and of no kind that can be read; give a .m file, a "
                         "Mach-O file, or the .cpp that "
                         "`clang -rewrite-objc` writes");
    return NULL;
}
