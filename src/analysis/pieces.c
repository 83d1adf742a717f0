/* Encodings and property attributes, piece by piece. */
#include "abi/attributes.h"
#include "abi/encoding.h"
#include "model/build.h"

#include <rewrite-scan/analysis.h>
#include <string.h>

static const struct {
    const char *name;
    char letter;         /* of a property attribute */
    const char *meaning; /* of a property attribute; its value, if any, follows */
} roles[] = {
    [RS_PIECE_RESULT] = {"result"},
    [RS_PIECE_FRAME_SIZE] = {"frame_size"},
    [RS_PIECE_SELF] = {"self"},
    [RS_PIECE_CMD] = {"cmd"},
    [RS_PIECE_ARGUMENT] = {"argument"},
    [RS_PIECE_OFFSET] = {"offset"},
    [RS_PIECE_TYPE] = {"type"},
    [RS_PIECE_OPTIONAL] = {"optional", '?', "@optional in its protocol"},
    [RS_PIECE_READONLY] = {"readonly", 'R', "readonly"},
    [RS_PIECE_COPY] = {"copy", 'C', "copy"},
    [RS_PIECE_RETAIN] = {"retain", '&', "strong (retain)"},
    [RS_PIECE_WEAK] = {"weak", 'W', "weak"},
    [RS_PIECE_DYNAMIC] = {"dynamic", 'D', "@dynamic: the compiler makes no accessors"},
    [RS_PIECE_NONATOMIC] = {"nonatomic", 'N', "nonatomic"},
    [RS_PIECE_GETTER] = {"getter", 'G', "the getter is "},
    [RS_PIECE_SETTER] = {"setter", 'S', "the setter is "},
    [RS_PIECE_IVAR] = {"ivar", 'V', "stored in the ivar "},
    [RS_PIECE_OTHER] = {"other", '\0', "an attribute that clang does not write"},
};

const char *rs_piece_role_name(rs_piece_role role) {
    return roles[role].name;
}

static rs_pieces *new_pieces(void) {
    rs_arena *memory = rs_arena_new();
    rs_pieces *pieces = RS_NEW(memory, rs_pieces);
    pieces->memory = memory;
    return pieces;
}

void rs_pieces_free(rs_pieces *pieces) {
    if (pieces)
        rs_arena_free(pieces->memory);
}

static rs_piece *add_piece(rs_pieces *pieces, rs_piece_role role, const char *text) {
    rs_piece piece = {text, role, .argument = RS_UNKNOWN};
    rs_piece *added = RS_COPY(pieces->memory, &piece);
    RS_APPEND(pieces->memory, pieces->pieces, added);
    return added;
}

static rs_piece *add_type(rs_pieces *pieces, rs_piece_role role, const char *encoding,
                          const char *phrase) {
    rs_piece *piece = add_piece(pieces, role, encoding);
    piece->type = rs_encoding_spell(pieces->memory, encoding, NULL);
    piece->meaning = rs_format_text(pieces->memory, "%s %s", phrase,
                                    piece->type ? piece->type : "a vector, which has no encoding");
    return piece;
}

static void add_result(rs_pieces *pieces, const rs_encoded_slot *slot) {
    add_type(pieces, RS_PIECE_RESULT, slot->type, "returns");
    if (*slot->number)
        add_piece(pieces, RS_PIECE_FRAME_SIZE, slot->number)->meaning =
            rs_format_text(pieces->memory, "the arguments take %s bytes", slot->number);
}

static void add_argument(rs_pieces *pieces, const rs_encoded_slot *slot, size_t argument) {
    rs_arena *memory = pieces->memory;
    rs_piece_role role = argument == 0   ? RS_PIECE_SELF
                         : argument == 1 ? RS_PIECE_CMD
                                         : RS_PIECE_ARGUMENT;
    const char *name = argument == 0   ? "self"
                       : argument == 1 ? "_cmd"
                                       : rs_format_text(memory, "argument %zu", argument - 1);
    add_type(pieces, role, slot->type, rs_format_text(memory, "%s is", name))->argument =
        (int64_t)argument;
    if (!*slot->number)
        return;
    rs_piece *offset = add_piece(pieces, RS_PIECE_OFFSET, slot->number);
    offset->argument = (int64_t)argument;
    offset->meaning = rs_format_text(memory, "%s starts at byte %s", name, slot->number);
}

static rs_pieces *unless_empty(rs_pieces *pieces) {
    if (pieces->pieces.count > 0)
        return pieces;
    rs_pieces_free(pieces);
    return NULL;
}

rs_pieces *rs_explain_encoding(const char *encoding) {
    if (!encoding || !*encoding)
        return NULL;
    rs_pieces *pieces = new_pieces();
    rs_slots slots;
    if (rs_encoding_length(encoding) == strlen(encoding)) {
        add_type(pieces, RS_PIECE_TYPE, rs_copy(pieces->memory, encoding), "the type is");
    } else if (rs_encoding_split(pieces->memory, encoding, &slots)) {
        add_result(pieces, slots.items[0]);
        for (size_t i = 1; i < slots.count; i++)
            add_argument(pieces, slots.items[i], i - 1);
    }
    return unless_empty(pieces);
}

static void add_attribute(rs_pieces *pieces, const char *item) {
    if (*item == 'T') {
        add_type(pieces, RS_PIECE_TYPE, item + 1, "the type is")->text = item;
        return;
    }
    rs_piece_role role = RS_PIECE_OPTIONAL;
    while (role < RS_PIECE_OTHER && roles[role].letter != *item)
        role++;
    rs_piece *piece = add_piece(pieces, role, item);
    piece->value = strchr("GSV", *item) ? item + 1 : NULL;
    piece->meaning = rs_format_text(pieces->memory, "%s%s", roles[role].meaning,
                                    piece->value ? piece->value : "");
}

rs_pieces *rs_explain_attributes(const char *attributes) {
    rs_pieces *pieces = new_pieces();
    rs_names items;
    if (rs_attributes_split(pieces->memory, attributes, &items))
        RS_EACH (item, items)
            add_attribute(pieces, item);
    return unless_empty(pieces);
}
