/* A model's life, its diagnostics, and the starting values of its parts. */
#include "model/build.h"

#include <string.h>

rs_model *rs_model_new(void) {
    rs_arena *arena = rs_arena_new();
    return RS_COPY(arena, (&(rs_model){.complete = true, .arena = arena}));
}

void rs_model_free(rs_model *model) {
    if (model)
        rs_arena_free(model->arena);
}

rs_class *rs_class_new(rs_arena *arena, const char *name) {
    rs_class class = {.name = name,
                      .inherited_size = RS_UNKNOWN,
                      .instance_start = RS_UNKNOWN,
                      .instance_size = RS_UNKNOWN};
    return RS_COPY(arena, &class);
}

rs_ivar *rs_ivar_new(rs_arena *arena, const char *name) {
    rs_ivar *ivar = RS_NEW(arena, rs_ivar);
    ivar->name = name;
    ivar->offset = ivar->size = ivar->alignment = ivar->bit_width = ivar->bit_offset = RS_UNKNOWN;
    return ivar;
}

void rs_add_to_checksum(uint64_t *checksum, const char *text, size_t length) {
    const uint64_t fnv_prime = 0x100000001b3;
    for (size_t i = 0; i < length; i++)
        if (!g_ascii_isspace(text[i]))
            *checksum = (*checksum ^ (unsigned char)text[i]) * fnv_prime;
}

void rs_report(rs_model *model, rs_severity severity, const char *code, rs_location location,
               const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    rs_diagnostic diagnostic = {severity, code, rs_format_list(model->arena, format, arguments),
                                location};
    va_end(arguments);
    RS_APPEND(model->arena, model->diagnostics, RS_COPY(model->arena, &diagnostic));
    if (severity == RS_ERROR)
        model->complete = false;
}

bool rs_names_contain(const rs_names *names, const char *name) {
    RS_EACH (item, *names)
        if (strcmp(item, name) == 0)
            return true;
    return false;
}

bool rs_is_source(const char *path) {
    return g_str_has_suffix(path, ".m") || g_str_has_suffix(path, ".mm") ||
           g_str_has_suffix(path, ".M");
}

bool rs_is_header(const char *path) {
    const char *suffix = strrchr(path, '.');
    return suffix && g_strv_contains((const char *[]){".h", ".hh", ".hpp", ".pch", NULL}, suffix);
}
