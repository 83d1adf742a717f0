/* Making a model. Everything is allocated from the model, and freed with it. */
#ifndef RS_MODEL_BUILD_H
#define RS_MODEL_BUILD_H

#include <glib.h>
#include <rewrite-scan/model.h>

/* Brackets and type encodings nest no deeper than this. */
#define RS_MAX_DEPTH 256

rs_model *rs_model_new(void);

/* Keeps the memory of `part` alive as long as `model`, which may then point into it. */
void rs_model_retain(rs_model *model, const rs_model *part);

/* Zeroed. */
void *rs_alloc(rs_model *model, size_t size) G_GNUC_MALLOC __attribute__((returns_nonnull));
void *rs_duplicate(rs_model *model, const void *item, size_t size) __attribute__((returns_nonnull));

#define RS_NEW(model, type) ((type *)rs_alloc(model, sizeof(type)))
#define RS_COPY(model, item) ((__typeof__(item))rs_duplicate(model, item, sizeof *(item)))

/* Copies as valid UTF-8. rs_copy() passes NULL through. */
const char *rs_copy(rs_model *model, const char *text);
const char *rs_copy_range(rs_model *model, const char *text, size_t length);
const char *rs_format_text(rs_model *model, const char *format, ...) G_GNUC_PRINTF(2, 3);

/* A list's capacity follows from its count, so two lists that share `items` may not both grow. */
void *rs_make_room(rs_model *model, void *items, size_t count) __attribute__((returns_nonnull));
#define RS_APPEND(model, list, item)                                                               \
    ((list).items = rs_make_room(model, (void *)(list).items, (list).count),                       \
     (list).items[(list).count] = (item), (void)(list).count++)

/* These start with every number unknown. */
rs_class *rs_class_new(rs_model *model, const char *name);
rs_ivar *rs_ivar_new(rs_model *model, const char *name);

/* Adds a piece of text to a checksum, which starts at 0. White space does not count. */
void rs_add_to_checksum(uint64_t *checksum, const char *text, size_t length);

/* An error also clears `complete`. */
void rs_report(rs_model *model, rs_severity severity, const char *code, rs_location location,
               const char *format, ...) G_GNUC_PRINTF(5, 6);

bool rs_names_contain(const rs_names *names, const char *name);

#endif
