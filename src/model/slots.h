/* Shorthand for the tables that shape.h describes. */
#ifndef RS_MODEL_SLOTS_H
#define RS_MODEL_SLOTS_H

#include "model/shape.h"

#include <glib.h>

/* Each table defines OWNER as the struct that it describes. */
#define SLOT(key, member, kind, ...)                                                               \
    {                                                                                              \
        key, offsetof(OWNER, member), sizeof(((OWNER *)0)->member), RS_SLOT_##kind,                \
            .description = __VA_ARGS__                                                             \
    }

#define NAME(member, text) SLOT(#member, member, TEXT, text, .always_known = true)
#define TEXT(member, text) SLOT(#member, member, TEXT, text)
#define FLAG(member, text) SLOT(#member, member, FLAG, text, .always_known = true)
#define NUMBER(member, text) SLOT(#member, member, NUMBER, text)
#define POSITION(member, text) SLOT(#member, member, POSITION, text)
#define LOCATION(member, text) SLOT(#member, member, LOCATION, text, .shape = &rs_location_shape)
#define OBJECT(member, of, text) SLOT(#member, member, OBJECT, text, .shape = &(of))
#define LIST(member, of, text) SLOT(#member, member, LIST, text, .shape = &(of))
#define WORD(member, list, text)                                                                   \
    SLOT(#member, member, WORD, text, .words = (list), .word_count = G_N_ELEMENTS(list))
#define ANSWER(member, text) SLOT(#member, member, ANSWER, text)
#define INTERNAL(member, kind, ...)                                                                \
    SLOT(#member, member, kind, NULL, .use = RS_SLOT_INTERNAL, __VA_ARGS__)
#define BYTES(member) INTERNAL(member, BYTES, .always_known = true)
#define TOP_LIST(member, of, text)                                                                 \
    SLOT(#member, member, LIST, text, .shape = &(of), .always_known = true)

#define INPUT                                                                                      \
    SLOT("input", input, INDEX, "The index in `files` of the input that it comes from.",           \
         .always_known = true)

#define SHAPE(name, description)                                                                   \
    { #name, description, sizeof(OWNER), name##_slots, G_N_ELEMENTS(name##_slots) }

#endif
