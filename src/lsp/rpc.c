/* Reading and writing frames: a Content-Length header, a blank line, and the JSON. */
#include "rpc.h"

#include <errno.h>
#include <poll.h>
#include <stdio.h>
#include <string.h>
#include <unistd.h>

enum { READ_SIZE = 1 << 16, MAX_HEADER_SIZE = 1 << 12, MAX_CONTENT_SIZE = 1 << 30 };

static const char header_end[] = "\r\n\r\n";

void lsp_inbox_clear(lsp_inbox *inbox) {
    if (inbox->bytes)
        g_string_free(inbox->bytes, TRUE);
    *inbox = (lsp_inbox){0};
}

bool lsp_input_arrives_within(int milliseconds) {
    return poll(&(struct pollfd){.fd = STDIN_FILENO, .events = POLLIN}, 1, milliseconds) > 0;
}

bool lsp_inbox_fill(lsp_inbox *inbox) {
    if (inbox->bytes && inbox->taken == inbox->bytes->len)
        lsp_inbox_clear(inbox);
    if (!inbox->bytes)
        inbox->bytes = g_string_new(NULL);
    g_string_erase(inbox->bytes, 0, (gssize)inbox->taken);
    inbox->taken = 0;

    lsp_input_arrives_within(-1); /* the editor may have made the pipe non-blocking */
    char chunk[READ_SIZE];
    ssize_t count = read(STDIN_FILENO, chunk, sizeof chunk);
    if (count <= 0)
        return count < 0 && (errno == EINTR || errno == EAGAIN);
    g_string_append_len(inbox->bytes, chunk, count);
    return true;
}

/* What follows `name` in a lower-cased header. It may stand anywhere, so that reading picks up
 * again behind the content of a frame whose length was wrong. */
static const char *header_value(const char *header, const char *name) {
    const char *found = g_strrstr(header, name);
    return found ? found + strlen(name) + strspn(found + strlen(name), " \t\"") : NULL;
}

static bool read_content_length(const char *header, size_t *length) {
    const char *value = header_value(header, "content-length:");
    if (!value || !g_ascii_isdigit(*value))
        return false;
    guint64 number = g_ascii_strtoull(value, NULL, 10);
    *length = (size_t)number;
    return number <= MAX_CONTENT_SIZE;
}

static bool declares_utf8(const char *header) {
    const char *charset = header_value(header, "charset=");
    return !charset || g_str_has_prefix(charset, "utf-8") || g_str_has_prefix(charset, "utf8");
}

/* The UTF-16 unit that `text` starts with as \uXXXX, or -1. */
static int escaped_unit(const char *text) {
    if (text[0] != '\\' || text[1] != 'u')
        return -1;
    int unit = 0;
    for (int i = 2; i < 6; i++) {
        if (!g_ascii_isxdigit(text[i]))
            return -1;
        unit = unit * 16 + g_ascii_xdigit_value(text[i]);
    }
    return unit;
}

/* cJSON ends a string at \u0000 and refuses a lone surrogate; either would put our copy of a
 * buffer out of step with the editor's. U+FFFD is one UTF-16 unit too. */
static void replace_unreadable_escapes(char *json) {
    for (char *at = strchr(json, '\\'); at && at[1]; at = strchr(at + 2, '\\')) {
        int unit = escaped_unit(at);
        if ((unit & 0xFC00) == 0xD800 && (escaped_unit(at + 6) & 0xFC00) == 0xDC00)
            at += 6;
        else if (unit == 0 || (unit & 0xF800) == 0xD800)
            memcpy(at + 2, (char[]){'F', 'F', 'F', 'D'}, 4);
    }
}

static cJSON *parse_content(const char *content, size_t length) {
    g_autofree char *json = g_utf8_make_valid(content, (gssize)length);
    replace_unreadable_escapes(json);
    return cJSON_ParseWithOpts(json, NULL, true);
}

cJSON *lsp_inbox_take(lsp_inbox *inbox) {
    for (;;) {
        const char *start = inbox->bytes->str + inbox->taken;
        size_t available = inbox->bytes->len - inbox->taken;
        const char *end = memmem(start, available, header_end, strlen(header_end));
        if (!end) {
            inbox->taken += available - MIN(available, MAX_HEADER_SIZE);
            return NULL;
        }
        size_t header_size = (size_t)(end - start) + strlen(header_end), length = 0;
        g_autofree char *valid = g_utf8_make_valid(start, end - start);
        g_autofree char *header = g_ascii_strdown(valid, -1);
        if (!read_content_length(header, &length)) {
            inbox->taken += header_size;
            lsp_refuse(NULL, LSP_PARSE_ERROR, "the header needs a Content-Length of up to 1 GB");
            continue;
        }
        if (available - header_size < length)
            return NULL;
        inbox->taken += header_size + length;
        cJSON *message = declares_utf8(header) ? parse_content(start + header_size, length) : NULL;
        if (message)
            return message;
        lsp_refuse(NULL, LSP_PARSE_ERROR, "the content is not JSON in UTF-8");
    }
}

/* A failed write means that the editor has gone, which the end of input then shows. */
static void write_all(const char *bytes, size_t length) {
    while (length > 0) {
        ssize_t count = write(STDOUT_FILENO, bytes, length);
        if (count >= 0) {
            bytes += count;
            length -= (size_t)count;
        } else if (errno == EAGAIN || errno == EINTR) {
            poll(&(struct pollfd){.fd = STDOUT_FILENO, .events = POLLOUT}, 1, -1);
        } else {
            return;
        }
    }
}

static void send_message(cJSON *message) {
    cJSON_AddStringToObject(message, "jsonrpc", "2.0");
    char *content = cJSON_PrintUnformatted(message);
    g_autofree char *frame =
        g_strdup_printf("Content-Length: %zu%s%s", strlen(content), header_end, content);
    write_all(frame, strlen(frame));
    cJSON_free(content);
    cJSON_Delete(message);
}

static cJSON *new_response(const cJSON *id) {
    cJSON *response = cJSON_CreateObject();
    cJSON_AddItemToObject(response, "id", id ? cJSON_Duplicate(id, false) : cJSON_CreateNull());
    return response;
}

void lsp_reply(const cJSON *id, cJSON *result) {
    cJSON *response = new_response(id);
    cJSON_AddItemToObject(response, "result", result ? result : cJSON_CreateNull());
    send_message(response);
}

void lsp_refuse(const cJSON *id, lsp_error code, const char *reason) {
    cJSON *response = new_response(id);
    cJSON *error = cJSON_AddObjectToObject(response, "error");
    cJSON_AddNumberToObject(error, "code", code);
    cJSON_AddStringToObject(error, "message", reason);
    send_message(response);
}

static cJSON *new_call(const char *method, cJSON *params) {
    cJSON *call = cJSON_CreateObject();
    cJSON_AddStringToObject(call, "method", method);
    if (params)
        cJSON_AddItemToObject(call, "params", params);
    return call;
}

void lsp_notify(const char *method, cJSON *params) {
    send_message(new_call(method, params));
}

void lsp_show_message(rs_severity severity, const char *message) {
    cJSON *params = cJSON_CreateObject();
    cJSON_AddNumberToObject(params, "type", lsp_severity(severity));
    cJSON_AddStringToObject(params, "message", message);
    lsp_notify("window/showMessage", params);
}

int lsp_ask(const char *method, cJSON *params) {
    static int last_id;
    cJSON *call = new_call(method, params);
    cJSON_AddNumberToObject(call, "id", ++last_id);
    send_message(call);
    return last_id;
}

const cJSON *lsp_member(const cJSON *object, const char *path) {
    g_auto(GStrv) names = g_strsplit(path, ".", -1);
    for (char **name = names; *name; name++)
        object = cJSON_IsObject(object) ? cJSON_GetObjectItemCaseSensitive(object, *name) : NULL;
    return object;
}

const char *lsp_string(const cJSON *object, const char *path) {
    return cJSON_GetStringValue(lsp_member(object, path));
}

cJSON *lsp_add_object(cJSON *array) {
    cJSON *object = cJSON_CreateObject();
    cJSON_AddItemToArray(array, object);
    return object;
}
