/* Making a model. All that it holds comes from its arena, and is freed with it. */
#ifndef RS_MODEL_BUILD_H
#define RS_MODEL_BUILD_H

#include "base/arena.h"

/* Brackets and type encodings nest no deeper than this. */
#define RS_MAX_DEPTH 256

rs_model *rs_model_new(void);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(rs_model, rs_model_free)

/* These start with every number unknown. */
rs_class *rs_class_new(rs_arena *arena, const char *name);
rs_ivar *rs_ivar_new(rs_arena *arena, const char *name);

/* Adds a piece of text to a checksum, which starts at 0. White space does not count. */
void rs_add_to_checksum(uint64_t *checksum, const char *text, size_t length);

/* An error also clears `complete`. */
void rs_report(rs_model *model, rs_severity severity, const char *code, rs_location location,
               const char *format, ...) G_GNUC_PRINTF(5, 6);

bool rs_names_contain(const rs_names *names, const char *name);

#endif
