/* The decoders of type encodings and of property attributes. */
#include "abi/encoding.h"
#include "abi/attributes.h"
#include "abi/signature.h"
#include "model/build.h"
#include "target.h"

#include <rewrite-scan/analysis.h>
#include <string.h>

static void check_type(rs_arena *arena, const char *encoding) {
    size_t length = rs_encoding_length(encoding);
    g_assert(length <= strlen(encoding));
    const char *spelled = rs_encoding_spell(arena, encoding, "name");
    g_assert(!spelled || g_utf8_validate(spelled, -1, NULL));
    int64_t size, alignment;
    if (rs_encoding_measure(encoding, 8, &size, &alignment))
        g_assert(size >= 0 && alignment > 0 && size % alignment == 0);
    g_assert(rs_encodings_agree(encoding, encoding, false));
    const char *rest = encoding + length;
    g_assert(rs_encodings_agree(encoding, rest, true) == rs_encodings_agree(rest, encoding, true));
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    rs_arena *arena = rs_arena_new();
    const char *text = size ? rs_copy_range(arena, (const char *)data, size) : "";
    check_type(arena, text);
    rs_method method = {.selector = "with:and:", .encoding = text};
    if (rs_method_decode(arena, &method, false))
        g_assert(method.declaration && method.parameters.count >= 2);
    rs_property property = {.name = "name", .attributes = text};
    if (rs_property_decode(arena, &property, false))
        g_assert(property.declaration && property.getter);
    rs_pieces_free(rs_explain_encoding(text));
    rs_pieces_free(rs_explain_attributes(text));
    rs_arena_free(arena);
    return 0;
}
