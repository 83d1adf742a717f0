/* The things in a model that an editor can point at, in one shape. */
#ifndef RS_LSP_ENTITY_H
#define RS_LSP_ENTITY_H

#include <glib.h>
#include <rewrite-scan/model.h>

typedef enum {
    LSP_CLASS,
    LSP_CATEGORY,
    LSP_EXTENSION,
    LSP_PROTOCOL,
    LSP_BLOCK,
    LSP_METHOD,
    LSP_PROPERTY,
    LSP_IVAR,
    LSP_CAPTURE,
    /* The details, which no outline lists. */
    LSP_FUNCTION,
    LSP_RECORD,
    LSP_FIELD,
    LSP_SEND,
    LSP_STRING,
    LSP_ASSOCIATION
} lsp_kind;

typedef struct lsp_entity {
    lsp_kind kind;
    const struct lsp_entity *parent;
    union {
        const rs_class *class;
        const rs_method *method;
        const rs_property *property;
        const rs_ivar *ivar;
        const rs_block *block;
        const rs_capture *capture;
        const rs_record *record;
        const rs_field *field;
        const rs_send *send;
        const rs_string *string;
        const rs_association *association;
    };
    const char *name; /* the selector of a method or send; the class's name for an extension */
    /* What it is part of. `class_name` is NULL in a protocol or a C function. */
    const char *class_name, *category;
    bool class_side, sdk;
    bool implemented;          /* of a class or category */
    const rs_members *members; /* of a class, category, extension or protocol */
    const rs_body *body;
    /* NULL where the model has none. */
    const rs_location *location, *declared_at, *table_row;
} lsp_entity;

/* Each entity precedes its children. The list borrows from the model. */
GPtrArray *lsp_entities(const rs_model *model, bool with_details);

/* Walks a GPtrArray, which must not grow meanwhile. */
#define LSP_EACH(type, item, array)                                                                \
    for (__typeof__(type) **item##_at = (void *)(array)->pdata, *(item) = NULL;                    \
         item##_at && (void **)item##_at < (array)->pdata + (array)->len &&                        \
         ((item) = *item##_at, true);                                                              \
         item##_at++)

/* Whether it is a method that a class or category implements. */
bool lsp_is_definition(const lsp_entity *entity);

/* A member that the compiler made, and that has no text of its own in source. */
bool lsp_is_synthesized(const lsp_entity *entity);

/* Its name in a list, such as "Person (Eat)" or "-run". The caller frees this and those below. */
char *lsp_title(const lsp_entity *entity);
/* "Person (Eat)". */
char *lsp_owner_title(const char *class_name, const char *category);
/* "-[Person (Eat) run]" or "main"; NULL if it is not known. */
char *lsp_block_place(const rs_block *block);

#endif
